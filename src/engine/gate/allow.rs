//! `tql: allow(rule)` comments, in any language's way of writing one.

use std::collections::HashMap;

use itertools::Itertools;
use rayon::prelude::*;

use crate::analysis::Codebase;
use crate::analysis::comments::outside_strings;
use crate::analysis::syntax::language_of;
use crate::answer::{Place, Row, Subject};
use crate::languages::is_prose;
use crate::model::clip;

const MARK: &str = "tql:";
const LONGEST_LINE: usize = 400;
/// What a comment's opening ends with: `#`, `//`, `/*`, `--`, `%`, `;`, `{`.
const COMMENT_MARKS: [char; 7] = ['#', '/', '*', '-', '%', ';', '{'];
/// What comments, decorators and attributes start with.
const PREAMBLE_MARKS: [char; 7] = ['#', '/', '*', '-', '%', '@', '['];

/// The files that findings lie in, each read once. Only those that hold such a comment are kept.
pub struct Comments<'a> {
    code: Codebase<'a>,
    lines: HashMap<String, Vec<Line>>,
}

/// One rule in one comment.
pub struct Allowance {
    pub rule: String,
    pub place: Place,
}

struct Line {
    /// What a comment on it allows, and whether that has excused a finding.
    allowed: Vec<(Allowance, bool)>,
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
        let Some((own, above)) = lines.get_mut(..place.line as usize).and_then(<[_]>::split_last_mut) else {
            return false;
        };
        let reach = if matches!(row.subject, Subject::Site(_)) { 1 } else { usize::MAX };
        let preamble = above.iter_mut().rev().take(reach).take_while(|line| line.is_preamble);
        let near = preamble.filter(|line| !line.follows_code).chain([own]).flat_map(|line| &mut line.allowed);
        near.filter(|(allowance, _)| allowance.rule == rule).map(|(_, is_used)| *is_used = true).count() > 0
    }

    /// Those in the whole project that have allowed no row, in path order. A document may only be showing one.
    pub fn unused(mut self) -> Vec<Allowance> {
        let (code, files) = (self.code, self.code.graph.files());
        let files = files.filter(|file| file.language() != "markdown" && !is_prose(file.path()));
        let files = files.map(|file| (file.path(), self.lines.remove(file.path()))).collect_vec();
        let lines = files.into_par_iter().flat_map_iter(|(path, lines)| lines.unwrap_or_else(|| read(code, path)));
        lines.flat_map_iter(|line| line.allowed).filter(|(_, is_used)| !is_used).map(|(unused, _)| unused).collect()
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
    let may_quote = code.graph.file_at(path).is_some_and(|file| !file.may_hold_secrets());
    let (mut marks, mut end) = (marks.into_iter().peekable(), 0);
    let line = |(line, number): (&str, u32)| {
        let start = end;
        end += line.len();
        let on_line: Vec<_> =
            std::iter::from_fn(|| marks.next_if(|&mark| mark < end)).map(|mark| mark - start).collect();
        let allowance = |name: &str| {
            let column = line[..name.as_ptr().addr() - line.as_ptr().addr()].chars().count() as u32 + 1;
            let text = if may_quote { clip(line.trim_end(), LONGEST_LINE).into_owned() } else { String::new() };
            (
                Allowance { rule: name.to_owned(), place: Place { file: path.to_owned(), line: number, column, text } },
                false,
            )
        };
        Line {
            allowed: on_line.iter().filter_map(|&mark| names(&line[mark..])).flatten().map(allowance).collect(),
            is_preamble: line.trim_start().trim_start_matches(['<', '!', '{']).starts_with(PREAMBLE_MARKS),
            follows_code: on_line.first().is_some_and(|&mark| line[..mark].contains(char::is_alphanumeric)),
        }
    };
    text.split_inclusive('\n').zip(1..).map(line).collect()
}

/// The rules in `tql: allow(a, b)`, if `text` starts so.
fn names(text: &str) -> Option<impl Iterator<Item = &str>> {
    let (names, _) = text[MARK.len()..].trim_start().strip_prefix("allow(")?.split_once(')')?;
    Some(names.split(',').map(str::trim))
}
