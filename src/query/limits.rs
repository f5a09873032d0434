//! The stated limits of a request. All lie far above real use, and `docs/language.md` lists them.

use std::time::Duration;

use crate::answer::{Code, Diagnostic};

/// The size of one script.
pub const SCRIPT_BYTES: usize = 1 << 20;
/// How deep brackets, combinators, operators, definitions and `use` may nest.
pub const NESTING: usize = 200;
/// The operands and operators of one expression.
pub const EXPRESSION_TOKENS: usize = 4000;
/// The text that a request may come to once every use of a definition is written out.
pub const EXPANDED_BYTES: usize = 8 << 20;
/// What each stage, selector part and argument adds to that size, beyond its text.
pub const BYTES_PER_PART: usize = 100;
/// What a regex adds, since a short one can compile to much.
pub const BYTES_PER_REGEX: usize = 16 << 10;
/// The rows between two stages, which bounds memory.
pub const ROWS: usize = 20_000_000;
/// The fields of those rows, in all.
pub const CELLS: usize = 100_000_000;
/// How long a request may run, unless it says otherwise.
pub const TIME: Duration = Duration::from_secs(300);

pub fn script_too_long(name: &str) -> Diagnostic {
    Diagnostic::new(Code::Limit, format!("{name} is longer than the limit of {} MB", SCRIPT_BYTES >> 20))
}

pub fn nested_too_deeply() -> Diagnostic {
    Diagnostic::new(Code::Limit, format!("the query is nested deeper than the limit of {NESTING} levels"))
}

/// The commits of one `trend`.
pub const COMMITS: usize = 500;
