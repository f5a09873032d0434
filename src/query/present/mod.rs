//! What analyses find, in words: pages that are fitted to a budget, and the reasons for a verdict.

mod context;
mod explore;
mod listing;
mod outline;
mod overview;
mod page;
mod reasons;

pub use context::context;
pub use explore::explore;
pub use outline::outline;
pub use overview::overview;
pub use reasons::{api_difference, reason};

use crate::snapshot::SymbolId;

/// A text, and the symbols that it is about.
pub struct Reading {
    pub text: String,
    pub symbols: Vec<SymbolId>,
}
