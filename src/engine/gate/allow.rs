//! `tql: allow(rule)` comments, found by their form alone so that they work in every language.

use std::collections::HashMap;
use std::path::Path;

use crate::answer::{Row, Subject};
use crate::workspace;

/// What a comment's opening ends with: `#`, `//`, `/*`, `--`, `%`, `;`, `{`.
const COMMENT_MARKS: [char; 7] = ['#', '/', '*', '-', '%', ';', '{'];
/// What comments, decorators and attributes start with.
const PREAMBLE_MARKS: [char; 7] = ['#', '/', '*', '-', '%', '@', '['];

/// The files that findings lie in, each read once. Only those that hold such a comment are kept.
pub struct Comments<'a> {
    root: &'a Path,
    lines: HashMap<String, Vec<String>>,
}

impl<'a> Comments<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self { root, lines: HashMap::new() }
    }

    /// Whether a comment allows the row: on its line, on the line above, or among a symbol's comments and decorators.
    pub fn allow(&mut self, rule: &str, row: &Row) -> bool {
        let Some(place) = row.place() else { return false };
        let lines = self.lines.entry(place.file.clone()).or_insert_with(|| {
            let text = workspace::read_text(self.root, &place.file).ok().filter(|text| text.contains("tql:"));
            text.iter().flat_map(|text| text.lines()).map(str::to_owned).collect()
        });
        let Some((own, above)) = lines.get(..place.line as usize).and_then(<[_]>::split_last) else { return false };
        let reach = if matches!(row.subject, Subject::Site(_)) { 1 } else { usize::MAX };
        let is_preamble =
            |line: &&String| line.trim_start().trim_start_matches(['<', '!', '{']).starts_with(PREAMBLE_MARKS);
        // A comment that follows code speaks of that line alone.
        let alone = above.iter().rev().take(reach).take_while(is_preamble);
        lead(own, rule).is_some()
            || alone.filter_map(|line| lead(line, rule)).any(|lead| !lead.contains(char::is_alphanumeric))
    }
}

/// What stands before the comment, if the line has one that allows `rule`.
fn lead<'l>(line: &'l str, rule: &str) -> Option<&'l str> {
    line.match_indices("tql:").find_map(|(start, mark)| {
        let (names, _) = line[start + mark.len()..].trim_start().strip_prefix("allow(")?.split_once(')')?;
        let lead = line[..start].trim_end();
        (lead.ends_with(COMMENT_MARKS) && names.split(',').any(|name| name.trim() == rule)).then_some(lead)
    })
}
