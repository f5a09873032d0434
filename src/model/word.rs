//! Words in a file that no use or definition explains, and the keys that tie them to the symbols they may mean.

use itertools::Itertools;
use strum::FromRepr;

use super::{Key, Position, name_parts};

/// A built name is filed under this many parts of each of its ends.
const PARTS_KEPT: usize = 2;

/// One such word. Only its key is kept, so the index holds no value of a settings file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Word {
    pub key: Key,
    pub position: Position,
    pub form: Form,
    /// The innermost symbol around it, by its place in the file.
    pub from: u32,
}

/// Where a word stands. The earlier, the more it looks like a use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, FromRepr)]
#[repr(u8)]
pub enum Form {
    /// In source code that could not be parsed.
    Unparsed,
    /// In code that no grammar reads, such as a template's expression.
    Embedded,
    /// A name in parsed code that makes no site, such as one in an attribute.
    Stray,
    /// In other text that no grammar reads, or in a data file.
    Text,
    String,
    /// A named argument or a key, which can only mean data.
    Label,
    /// In its file's list of exports, such as `__all__`.
    Listed,
}

impl Key {
    /// The key of a name however it is spelled: `@size`, `:size`, `$size` and `size=` may all be one member.
    pub fn of_name(name: &str) -> Self {
        Self::of(0, name.trim_start_matches([':', '$', '&', '@', '#']).trim_end_matches(['?', '!', '=']))
    }

    /// The key of a name in a language that ignores case.
    pub fn of_any_case(name: &str) -> Self {
        Self::of(3, &name.to_ascii_lowercase())
    }

    /// The key of the last parts of a path or a dotted name, whichever separator they have.
    pub fn of_path(parts: &[&str]) -> Self {
        parts.iter().fold(Self(1), |key, part| Self::of(key.0.into(), part.trim_start_matches('_')))
    }

    /// The key of a name that is built around a hole, as `"visit_" + kind` has the start `visit_` and no end.
    pub fn of_built(start: &str, end: &str) -> Self {
        let end = name_parts(end).collect_vec();
        built(&name_parts(start).take(PARTS_KEPT).collect_vec(), &end[end.len().saturating_sub(PARTS_KEPT)..])
    }

    /// The keys of the built names that could come to `name`. `"on" + event` builds `onClick`, and not `once`.
    pub fn building(name: &str) -> impl Iterator<Item = Self> {
        let parts = name_parts(name).collect_vec();
        let (count, ends) = (parts.len(), (0..=PARTS_KEPT).cartesian_product(0..=PARTS_KEPT));
        let ends = ends.filter(move |(start, end)| (1..count).contains(&(start + end)));
        ends.map(move |(start, end)| built(&parts[..start], &parts[count - end..]))
    }
}

fn built(start: &[&str], end: &[&str]) -> Key {
    start.iter().chain(&["*"]).chain(end).fold(Key(2), |key, part| Key::of(key.0.into(), part))
}

/// Whether a name has several parts, as `closing_soon` and `closingSoon` do. Such a name is rarely written by chance.
pub fn is_compound(name: &str) -> bool {
    let name = name.as_bytes();
    name.contains(&b'_') || name.windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hole_stands_for_whole_parts() {
        let builds = |start, end, name| Key::building(name).contains(&Key::of_built(start, end));
        assert!(builds("on", "", "onClick") && builds("visit_", "", "visit_call") && builds("", "_done", "call_done"));
        assert!(builds("get_", "_display", "get_kind_display") && builds("do_get_all_", "", "do_get_all_rows"));
        assert!(
            !builds("on", "", "once") && !builds("visit_", "", "visitor") && !builds("get_", "_display", "get_kind")
        );
    }
}
