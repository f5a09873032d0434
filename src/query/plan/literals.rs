//! Text that is read both while a query is bound and while it runs.

use regex::Regex;
use strum::IntoEnumIterator;

use crate::answer::{Code, Diagnostic};
use crate::model::Kind;
use crate::query::Result;

/// The kinds that `.name` selects.
pub fn kinds_named(name: &str) -> Option<Vec<Kind>> {
    let exact: Kind = name.parse().ok()?;
    let family = match exact {
        Kind::Function => Kind::is_function,
        Kind::Class => Kind::is_class,
        Kind::Interface => Kind::is_interface,
        _ => return Some(vec![exact]),
    };
    Some(Kind::iter().filter(|&kind| family(kind)).collect())
}

/// Compiles a regex that a user wrote.
pub fn regex(pattern: &str) -> Result<Regex> {
    Regex::new(pattern).map_err(|error| {
        let text = error.to_string();
        let reason = text.lines().last().unwrap_or_default().trim_start_matches("error: ");
        Diagnostic::new(Code::Argument, format!("invalid regex: {reason}"))
            .hint("`.*` is any text, and a backslash makes punctuation plain, as in `\\(`")
    })
}
