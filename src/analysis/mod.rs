//! Algorithms over the graph and the source text. They give plain data, and know nothing of TQL or of layout.

pub mod api;
pub mod architecture;
pub mod change;
mod codebase;
pub mod comments;
pub mod grep;
pub mod past;
pub mod quality;
pub mod rank;
pub mod reach;
pub mod reading;
mod risk;
pub mod runs;
pub mod search;
pub mod syntax;
mod text;
pub mod unused;
mod versions;

pub use codebase::{Codebase, Memo};
pub use risk::{Places, Reason, Risk};
pub use text::Text;
pub use versions::{Version, Versions};
