//! Syntax trees as flat arrays, and tree-sitter's query language over them.
//!
//! tree-sitter parses; the matching is done here. Its own query engine needs up to a second to compile a language's
//! patterns, which every edit would pay, and walks a tree more slowly than these arrays are read.

mod dense;
mod kinds;
mod lines;
mod matcher;
mod parser;
mod pattern;
mod reparse;
mod split;
mod tree;

pub use dense::dense;
pub use lines::Lines;
pub use matcher::Capture;
pub use pattern::{Pattern, PatternError, Patterns};
pub use reparse::Reparser;
pub use split::Splitter;
pub use tree::{NodeId, Tree};
