//! One symbol as numbered lines, at each level of detail from its name to its body.

use std::fmt::Write;

use itertools::Itertools;

use crate::analysis::Text;
use crate::analysis::reading::{Sources, without_long_doc};
use crate::model::Kind;
use crate::snapshot::{Graph, SymbolView};

/// The most characters shown of one line.
const LONGEST_LINE: usize = 200;
/// The most lines of an excerpt, beside the one with the name.
const EXCERPT_LINES: usize = 8;
/// The most members that an excerpt of a class or file lists.
const EXCERPT_MEMBERS: usize = 12;
/// How many lines a passage has before and after a key line.
const AROUND: u32 = 4;

/// Its name; its signature; the `key_lines`, best first; and its body, with long documentation cut short.
pub fn versions(graph: &Graph, sources: &Sources<'_>, symbol: SymbolView<'_>, key_lines: &[u32]) -> Vec<String> {
    let last = symbol.end_line();
    let Some(text) = symbol.file().map(|file| sources.text(file)) else {
        return vec![format!("{}\n", symbol.id_text())];
    };
    let title = |detail: &str| title(symbol, detail);
    let doc = match first_sentence(symbol.doc()) {
        doc if doc.is_empty() || doc == symbol.name() => String::new(),
        doc => format!("  {doc}\n"),
    };
    let signature = format!("{}{}| {}\n{doc}", title(", signature only"), symbol.line(), clip(symbol.signature()));

    let is_holder = !symbol.kind().is_function() && symbol.kind() != Kind::Section;
    let members = symbol.children().into_iter().map(|id| graph.symbol(id));
    let members = members.filter(|member| is_holder && member.path() == symbol.path()).map(SymbolView::line);
    let picked = key_lines.iter().copied().unique().take(EXCERPT_LINES).chain(members.take(EXCERPT_MEMBERS));
    let picked = picked.chain([symbol.line()]).sorted().dedup().collect_vec();
    let excerpt = match picked[..] {
        [_] => signature.clone(),
        _ => format!("{}{doc}{}", title(", in part"), numbered(&text, &without_small_gaps(&picked), last)),
    };
    let body = title("") + &numbered(&text, &without_long_doc(&text, symbol), last);
    let versions = [title(", not shown"), signature, excerpt];
    // A short body may cost less than an account of it.
    versions
        .into_iter()
        .map(|version| if body.len() <= version.len() { body.clone() } else { version })
        .chain([body.clone()])
        .collect()
}

/// The stretches of a long function around its `key_lines`.
pub fn passages(sources: &Sources<'_>, symbol: SymbolView<'_>, key_lines: &[u32]) -> Option<String> {
    let text = sources.text(symbol.file()?);
    let keys = &key_lines[..key_lines.len().min(EXCERPT_LINES)];
    let is_near = |&number: &u32| number == symbol.line() || keys.iter().any(|key| key.abs_diff(number) <= AROUND);
    let picked = without_long_doc(&text, symbol).into_iter().filter(is_near).collect_vec();
    let lines = numbered(&text, &without_small_gaps(&picked), symbol.end_line());
    (!keys.is_empty()).then(|| title(symbol, ", in part") + &lines)
}

/// Adds each line that alone would be left out between two others.
fn without_small_gaps(numbers: &[u32]) -> Vec<u32> {
    let gaps = numbers.iter().tuple_windows().filter(|&(a, b)| b - a == 2).map(|(a, _)| a + 1);
    numbers.iter().copied().merge(gaps).collect()
}

/// The line above a symbol's source.
pub fn title(symbol: SymbolView<'_>, detail: &str) -> String {
    format!("{} {} {}-{}{detail}\n", symbol.kind(), symbol.qualified(), symbol.start_line(), symbol.end_line())
}

/// The lines, with a mark wherever some are left out before `last`. Blank lines go unmarked.
fn numbered(text: &Text, numbers: &[u32], last: u32) -> String {
    let mut out = String::new();
    for (at, &number) in numbers.iter().enumerate() {
        let (line, next) = (text.line(number).trim_end(), numbers.get(at + 1).map_or(last + 1, |&next| next));
        if !line.is_empty() {
            let _ = writeln!(out, "{number}| {}", clip(line));
        }
        if (number + 1..next).any(|skipped| !text.line(skipped).trim().is_empty()) {
            out.push_str("…\n");
        }
    }
    out
}

pub fn first_sentence(doc: &str) -> String {
    clip(doc.split_inclusive(". ").next().unwrap_or_default().trim())
}

pub fn clip(line: &str) -> String {
    crate::model::clip(line, LONGEST_LINE).into_owned()
}

/// `path:line`.
pub fn place(symbol: SymbolView<'_>) -> String {
    format!("{}:{}", symbol.path().unwrap_or_default(), symbol.line())
}
