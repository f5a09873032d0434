//! The integration tests: one binary, so that the crate is linked once, with a module per area.

mod index;
mod language;
mod runs;
mod scenarios;
pub mod support;

mod architecture;
mod cli;
mod commits;
mod examples;
mod formats;
mod gaps;
mod gate;
mod git;
mod grammars;
mod install;
mod markdown;
mod mcp;
mod quality;
mod repl;
mod resolution;
mod routes;
mod syntax;
mod translations;
#[cfg(unix)]
mod tutorial;
#[cfg(unix)]
mod viewers;
