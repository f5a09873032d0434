//! TQL: text is [parsed](parse), [bound](bind) into a [plan], [optimised](optimise) and [run].
//!
//! The words of the language are declared in [`builtins`] and in the standard library, `tql/*.tql`. Each module uses
//! only those before it: `parse`, `plan`, `run`, `present`, `builtins`, `definitions`, `manual`, `bind`.

pub mod assist;
pub mod bind;
pub mod builtins;
pub mod definitions;
pub mod limits;
pub mod manual;
pub mod near;
pub mod optimise;
pub mod parse;
pub mod plan;
mod present;
pub mod run;

pub type Result<T> = std::result::Result<T, crate::answer::Diagnostic>;

/// A number with its noun: `1 file`, `2 files`.
pub(crate) fn counted<N: std::fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}
