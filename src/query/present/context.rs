//! The page that one reads before editing a symbol.

use itertools::Itertools;

use super::Reading;
use super::listing::{clip, first_sentence, place, versions};
use super::page::{LONGEST_LIST, Page, list};
use crate::analysis::Codebase;
use crate::analysis::past::timelines;
use crate::analysis::reading::{Neighbours, Sources, TEST_DEPTH, neighbours};
use crate::history::{Depth, Timeline};
use crate::model::{Kind, Marks};
use crate::query::counted;
use crate::snapshot::{Graph, SiteView, SymbolId, SymbolView};

/// How far back commits are looked for.
const RECENT_DAYS: u32 = 180;
/// The bytes that one symbol needs for an account that is of any use.
const LEAST_EACH: usize = 600;

/// The definition, callers, callees, tests, notes and recent commits of as many of `symbols` as fit in `budget` bytes.
pub fn context(code: Codebase<'_>, symbols: &[SymbolId], budget: usize) -> Reading {
    let (graph, sources) = (code.graph, Sources::new(code));
    let (shown, rest) = symbols.split_at(symbols.len().min((budget / LEAST_EACH).max(1)));
    let history = timelines(code, &shown.iter().map(|id| id.0).collect(), Some(RECENT_DAYS), Depth::All);
    let mut page = Page::default();
    for (turn, &id) in shown.iter().enumerate() {
        let symbol = graph.symbol(id);
        page.fixed(format!(
            "{}# {}\n",
            if turn > 0 { "\n" } else { "" },
            symbol.path().unwrap_or("outside the project")
        ));
        // The definition is what was asked for, so it gets its body before any list grows.
        page.flexible(
            0,
            versions(graph, &sources, symbol, &[])
                .into_iter()
                .enumerate()
                .filter(|(level, _)| *level != 2)
                .map(|(_, text)| text)
                .collect(),
        );
        let commits = history.as_ref().ok().and_then(|timelines| timelines.get(&id)).map(commits).unwrap_or_default();
        let near = neighbours(graph, id);
        let titles = |symbols: &[SymbolId]| symbols.iter().map(|&id| titled(graph.symbol(id))).collect_vec();
        let sections = [
            (if symbol.kind().is_function() { "Callers" } else { "Users" }, uses(graph, &sources, &near.uses)),
            ("Callees", callees(graph, &near.callees)),
            ("Overrides", titles(&near.overridden)),
            ("Overridden by", titles(&near.overriders)),
            ("Subtypes", titles(&near.subtypes)),
            ("Tests", titles(&near.tests)),
            ("Notes", near.notes.iter().map(|&id| note(graph.symbol(id))).collect()),
            ("Recent commits", commits),
        ];
        for (title, lines) in &sections {
            page.flexible(turn + 1, list(title, lines));
        }
        page.fixed(gaps(symbol, &near));
    }
    if let Err(error) = history {
        page.fixed(format!("No commits are shown: {error}.\n"));
    }
    if !rest.is_empty() {
        page.fixed(format!(
            "\nNo room for {}; `skip({}) | context` goes on.\n",
            counted(rest.len(), "more symbol"),
            shown.len()
        ));
    }
    Reading { text: page.fit(budget), symbols: shown.to_vec() }
}

fn note(section: SymbolView<'_>) -> String {
    format!("{} {}  {}", place(section), section.name(), first_sentence(section.doc())).trim_end().to_owned()
}

/// Each use with its line. The files of those that no list would show are not read.
fn uses(graph: &Graph, sources: &Sources<'_>, sites: &[SiteView<'_>]) -> Vec<String> {
    let lines = sites.iter().enumerate().map(|(nth, site)| {
        let (file, line, user) = (site.file(), site.position().line, graph.symbol(site.from()));
        let text = if nth < LONGEST_LIST { clip(sources.text(file).line(line).trim()) } else { String::new() };
        let user = if user.kind() == Kind::File { String::new() } else { format!("{} ", user.qualified()) };
        format!("{}:{line} {user}| {text}", file.path())
    });
    lines.collect()
}

/// The project's own, then the outside ones on one line.
fn callees(graph: &Graph, callees: &[SymbolId]) -> Vec<String> {
    let (own, outside): (Vec<_>, Vec<_>) =
        callees.iter().map(|&id| graph.symbol(id)).partition(|callee| callee.file().is_some());
    let outside = (!outside.is_empty())
        .then(|| clip(&format!("outside: {}", outside.iter().map(|callee| callee.qualified()).join(", "))));
    own.into_iter().map(|callee| format!("{} {}", place(callee), clip(callee.signature()))).chain(outside).collect()
}

fn titled(symbol: SymbolView<'_>) -> String {
    match symbol.kind() {
        Kind::File | Kind::External | Kind::Setting => symbol.id_text(),
        _ => format!("{} {}", place(symbol), symbol.qualified()),
    }
}

fn commits(timeline: &Timeline) -> Vec<String> {
    let committed = timeline.commits.iter().map(|commit| {
        clip(&format!(
            "{:.8} {} ago, {}: {}",
            commit.id.to_string(),
            counted(commit.age(), "day"),
            commit.author,
            commit.subject
        ))
    });
    timeline.uncommitted.then(|| "uncommitted edits".to_owned()).into_iter().chain(committed).collect()
}

/// What an empty list does and does not mean.
fn gaps(symbol: SymbolView<'_>, near: &Neighbours<'_>) -> String {
    let (guessed, is_test) = (near.guessed_calls, symbol.marks().contains(Marks::TEST));
    let gaps = [
        (near.uses.is_empty() && !is_test).then(|| "No sure use outside tests.\n".to_owned()),
        (guessed > 0).then(|| {
            format!("{} by name alone; `callers(min_confidence=0)` has them.\n", counted(guessed, "possible call"))
        }),
        (near.tests.is_empty() && !is_test)
            .then(|| format!("No test within {TEST_DEPTH} calls; `affected` looks further.\n")),
    ];
    gaps.into_iter().flatten().collect()
}
