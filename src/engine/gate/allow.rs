//! `tql: allow(rule)` comments, in any language's way of writing one.

use std::collections::HashMap;

use crate::analysis::Codebase;
use crate::analysis::comments::outside_strings;
use crate::analysis::syntax::language_of;
use crate::answer::{Row, Subject};

const MARK: &str = "tql:";
/// What a comment's opening ends with: `#`, `//`, `/*`, `--`, `%`, `;`, `{`.
const COMMENT_MARKS: [char; 7] = ['#', '/', '*', '-', '%', ';', '{'];
/// What comments, decorators and attributes start with.
const PREAMBLE_MARKS: [char; 7] = ['#', '/', '*', '-', '%', '@', '['];

/// The files that findings lie in, each read once. Only those that hold such a comment are kept.
pub struct Comments<'a> {
    code: Codebase<'a>,
    lines: HashMap<String, Vec<Line>>,
}

struct Line {
    /// The rules that a comment on it allows.
    allowed: Vec<String>,
    /// Whether it is a comment, a decorator or an attribute.
    is_preamble: bool,
    /// A comment that follows code speaks of that line alone.
    follows_code: bool,
}

impl<'a> Comments<'a> {
    pub fn new(code: Codebase<'a>) -> Self {
        Self { code, lines: HashMap::new() }
    }

    /// Whether a comment allows the row: on its line, on the line above, or among a symbol's comments and decorators.
    pub fn allow(&mut self, rule: &str, row: &Row) -> bool {
        let Some(place) = row.place() else { return false };
        let lines = self.lines.entry(place.file.clone()).or_insert_with(|| read(self.code, &place.file));
        let Some((own, above)) = lines.get(..place.line as usize).and_then(<[_]>::split_last) else { return false };
        let reach = if matches!(row.subject, Subject::Site(_)) { 1 } else { usize::MAX };
        let preamble = above.iter().rev().take(reach).take_while(|line| line.is_preamble);
        preamble.filter(|line| !line.follows_code).chain([own]).flat_map(|line| &line.allowed).any(|name| name == rule)
    }
}

fn read(code: Codebase, path: &str) -> Vec<Line> {
    let text = code.tree.text(path).unwrap_or_default();
    let marks = text.match_indices(MARK).map(|(start, _)| start);
    let marks = marks.filter(|&start| text[..start].trim_end_matches([' ', '\t']).ends_with(COMMENT_MARKS)).collect();
    let marks = outside_strings(code.graph.file_at(path).and_then(language_of), &text, marks);
    if marks.is_empty() {
        return Vec::new();
    }
    let (mut marks, mut end) = (marks.into_iter().peekable(), 0);
    let line = |line: &str| {
        let start = end;
        end += line.len();
        let on_line: Vec<_> =
            std::iter::from_fn(|| marks.next_if(|&mark| mark < end)).map(|mark| mark - start).collect();
        Line {
            allowed: on_line.iter().filter_map(|&mark| names(&line[mark..])).flatten().map(str::to_owned).collect(),
            is_preamble: line.trim_start().trim_start_matches(['<', '!', '{']).starts_with(PREAMBLE_MARKS),
            follows_code: on_line.first().is_some_and(|&mark| line[..mark].contains(char::is_alphanumeric)),
        }
    };
    text.split_inclusive('\n').map(line).collect()
}

/// The rules in `tql: allow(a, b)`, if `text` starts so.
fn names(text: &str) -> Option<impl Iterator<Item = &str>> {
    let (names, _) = text[MARK.len()..].trim_start().strip_prefix("allow(")?.split_once(')')?;
    Some(names.split(',').map(str::trim))
}
