//! What a project carries without using it, and uses without declaring it: files and dependencies.
//!
//! A wrong finding gets something deleted that was needed. So each has a confidence, and one with any sign of use stays
//! below what queries show unasked.

pub mod dependencies;
pub mod files;
mod imports;
mod loading;
mod packages;
mod signs;
pub mod undeclared;

use crate::languages::{Ecosystem, Language};
use crate::snapshot::FileView;

// In hundredths.
const SURE: u8 = 90;
/// It rests on how names are usually chosen, or on the project being an application.
const LIKELY: u8 = 60;
const DOUBTFUL: u8 = 30;

/// Something found, with how sure that is and why.
pub struct Judged<T> {
    pub what: T,
    /// In hundredths.
    pub confidence: u8,
    pub reason: String,
}

/// Findings, and what could not be looked at.
pub struct Report<T> {
    pub found: Vec<Judged<T>>,
    pub unchecked: Vec<String>,
}

fn ecosystem_of(file: FileView) -> Option<Ecosystem> {
    Language::named(file.language()).and_then(Ecosystem::of)
}

/// Whether `name` is `start`, or goes on from it after `separator`.
fn is_under(name: &str, start: &str, separator: char) -> bool {
    name.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with(separator))
}
