//! Regular expressions over the indexed files.

use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;
use regex::Regex;
use roaring::RoaringBitmap;

use super::Codebase;
use crate::model::Position;
use crate::snapshot::{FileView, SymbolId};
use crate::syntax::Lines;

/// The most characters of a match that are kept.
const LONGEST_MATCH: usize = 400;

/// A stretch of source text.
#[derive(Clone, Debug)]
pub struct Match {
    /// The innermost symbol around its start.
    pub symbol: SymbolId,
    pub position: Position,
    pub end_line: u32,
    pub text: String,
}

/// The matches in some files, by file and line, and the files that could not be searched.
pub struct Matches<T> {
    pub found: Vec<T>,
    pub unread: Vec<String>,
}

/// One file's text, and the symbols in it that were asked about.
pub(super) struct Haystack<'a> {
    pub file: FileView<'a>,
    pub text: &'a str,
    lines: Lines<'a>,
    owner: &'a dyn Fn(u32) -> SymbolId,
    /// In lines, by start, none inside another.
    scope: Vec<(u32, u32)>,
}

impl Haystack<'_> {
    /// The match of these bytes, if it starts in one of the symbols.
    pub fn locate(&self, bytes: Range<usize>) -> Option<Match> {
        let position = self.lines.position(bytes.start as u32);
        let around = self.scope.partition_point(|&(first, _)| first <= position.line).checked_sub(1)?;
        (position.line <= self.scope[around].1).then(|| Match {
            symbol: (self.owner)(position.line),
            position,
            end_line: self.lines.line(bytes.end.saturating_sub(1).max(bytes.start) as u32),
            text: clipped(self.text.get(bytes).unwrap_or_default()),
        })
    }
}

pub(super) fn clipped(text: &str) -> String {
    crate::model::clip(text, LONGEST_MATCH).into_owned()
}

/// The files that hold `symbols`, in path order.
pub fn files_of<'a>(code: Codebase<'a>, symbols: &RoaringBitmap) -> Vec<FileView<'a>> {
    code.graph.files().filter(|file| symbols.range_cardinality(file.symbols()) > 0).collect()
}

/// Runs `search` on each of `files`, on all cores. It gives nothing for a file that it cannot read.
pub(super) fn scan<T: Send>(
    code: Codebase<'_>,
    files: Vec<FileView<'_>>,
    symbols: &RoaringBitmap,
    may_match: impl Fn(&str) -> bool + Sync,
    search: impl Fn(&Haystack<'_>) -> Option<Vec<T>> + Sync,
) -> Matches<T> {
    let in_file = |file: FileView<'_>| {
        let text = code.text(file).ok().filter(|_| !code.cancel.is_cancelled())?.replace("\r\n", "\n");
        if !may_match(&text) {
            return Some(Vec::new());
        }
        let asked = symbols.range(file.symbols()).map(|id| code.graph.symbol(SymbolId(id)));
        let spans = asked.map(|symbol| {
            if symbol.id() == file.symbol() { (1, u32::MAX) } else { (symbol.start_line(), symbol.end_line()) }
        });
        let scope =
            spans.sorted().coalesce(|a, b| if b.0 <= a.1 { Ok((a.0, a.1.max(b.1))) } else { Err((a, b)) }).collect();
        search(&Haystack { file, text: &text, lines: Lines::new(&text), owner: &code.owners(file), scope })
    };
    let results: Vec<_> =
        files.into_par_iter().map(|file| in_file(file).ok_or_else(|| file.path().to_owned())).collect();
    let (found, unread): (Vec<_>, Vec<_>) = results.into_iter().partition_result();
    Matches { found: found.into_iter().flatten().collect(), unread }
}

/// The first match on each line of `symbols`. The pattern must be in multi-line mode.
pub fn grep(code: Codebase<'_>, symbols: &RoaringBitmap, pattern: &Regex) -> Matches<Match> {
    // Only a pattern that asks for a line break crosses one, so `^\s*def` finds the line that it seems to.
    let crosses_lines = ["\\n", "\n", "(?s"].iter().any(|sign| pattern.as_str().contains(sign));
    let search = |haystack: &Haystack<'_>| {
        if crosses_lines {
            let found = pattern.find_iter(haystack.text).filter_map(|found| haystack.locate(found.range()));
            return Some(found.dedup_by(|a, b| a.position.line == b.position.line).collect());
        }
        let mut end = 0;
        let on_line = |line: &str| {
            let start = end;
            end = start + line.len() + 1;
            pattern.find(line).and_then(|found| haystack.locate(start + found.start()..start + found.end()))
        };
        Some(haystack.text.split_terminator('\n').filter_map(on_line).collect())
    };
    scan(code, files_of(code, symbols), symbols, |text| pattern.is_match(text), search)
}
