//! Answers that are meant to be read: laid out as text, and fitted to a budget.

mod context;
mod explore;
mod listing;
mod outline;
mod overview;
mod page;
mod story;

pub use context::context;
pub use explore::explore;
pub use outline::outline;
pub use overview::overview;

use crate::snapshot::SymbolId;

/// A text, and the symbols that it is about.
pub struct Reading {
    pub text: String,
    pub symbols: Vec<SymbolId>,
}
