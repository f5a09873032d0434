//! From a question to the source that answers it, the calls that join that source, and what depends on it.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Reading;
use super::listing::{passages, place, title, versions};
use super::page::{Page, list};
use crate::analysis::Codebase;
use crate::analysis::reading::{self, BlastRadius, CANDIDATES, Covering, Exploration, Sources};
use crate::analysis::search::Found;
use crate::model::Kind;
use crate::query::counted;
use crate::snapshot::{FileView, Graph, SiteView, SymbolId, SymbolView};

/// How many further matches are named.
const RUNNERS_UP: usize = 8;
/// How many tests are named.
const TESTS: usize = 2;
/// In bytes. A longer body waits until the shorter ones have their room.
const LONG_BODY: usize = 2000;

/// The answer in at most `budget` bytes, from what a search for the question `found`; nothing if it found nothing.
pub fn explore(code: Codebase<'_>, question: &str, found: &Found, budget: usize) -> Option<Reading> {
    let sources = Sources::new(code);
    let mut chosen = reading::explore(code.graph, question, found);
    loop {
        let page = lay_out(code.graph, &sources, &chosen, found);
        if page.least() <= budget || chosen.symbols.len() <= 1 {
            return (!chosen.symbols.is_empty())
                .then(|| Reading { text: page.fit(budget), symbols: chosen.in_order() });
        }
        // What is dropped is then counted among the other matches.
        chosen.drop_last();
    }
}

fn lay_out(graph: &Graph, sources: &Sources<'_>, chosen: &Exploration, found: &Found) -> Page {
    let mut page = Page::default();
    let name = |&id: &SymbolId| match graph.symbol(id) {
        route if route.kind() == Kind::Route => route.name(),
        symbol => symbol.qualified(),
    };
    let chains = chosen.chains().iter().map(|chain| chain.iter().map(name).join(" → ")).collect_vec();
    page.flexible(0, list("Calls", &chains).split_off(2));

    let order = chosen.in_order();
    let turns = chosen.symbols.iter().enumerate().map(|(turn, &id)| (turn, graph.symbol(id)));
    let by_file = turns.into_group_map_by(|(_, symbol)| symbol.path().unwrap_or_default());
    for path in order.iter().map(|&id| graph.symbol(id).path().unwrap_or_default()).unique() {
        let symbols = &by_file[path];
        page.fixed(format!("\n# {path}\n"));
        for &(turn, symbol) in symbols.iter().sorted_by_key(|(_, symbol)| symbol.id()) {
            if symbol.file().is_some_and(FileView::may_hold_secrets) {
                page.flexible(turn, vec![title(symbol, ", not shown")]);
                continue;
            }
            let key_lines = chosen.key_lines(graph, sources, symbol, &found.matches);
            let mut versions = versions(graph, sources, symbol, &key_lines);
            if versions.get(3).is_some_and(|body| body.len() > LONG_BODY) {
                let passages = passages(sources, symbol, &key_lines).filter(|it| it.len() > versions[2].len());
                versions.insert(3, passages.unwrap_or_else(|| versions[2].clone()));
                // A whole file or class is too much to read for a few words in it.
                if !symbol.kind().is_function() && chosen.leads.contains(&symbol.id()) {
                    versions.pop();
                }
            }
            // The body of a class would repeat its members that are shown, and that of a function its callbacks.
            let inner = symbols.iter().filter(|(_, other)| other.enclosing() == Some(symbol.id()));
            let repeated: usize = inner.map(|&(_, other)| lines(other).count()).sum();
            // A route that a file's place declares has the lines of its handler.
            let is_twin = |other: SymbolView| other.kind().is_function() && lines(other) == lines(symbol);
            match symbol.kind().is_function() {
                false if symbols.iter().any(|&(_, other)| is_twin(other)) => versions.truncate(2),
                false if repeated > 0 => versions.truncate(2),
                true if repeated > lines(symbol).count() / 2 => versions.truncate(3),
                _ => {}
            }
            // The flow gets its bodies before a lead gets more than its signature.
            if chosen.leads.contains(&symbol.id()) {
                versions.splice(1..1, vec![versions[1].clone(); 2]);
            }
            page.flexible(turn, versions);
        }
    }

    page.fixed("\n".to_owned());
    let flow = order.into_iter().filter(|id| !chosen.leads.contains(id)).collect_vec();
    let (settings, templates): (Vec<_>, Vec<_>) = reading::resources(graph, &flow)
        .into_iter()
        .partition(|site| site.target().is_some_and(|it| it.file().is_none()));
    for (title, sites) in [("Templates", templates), ("Settings", settings)] {
        let line =
            |site: SiteView| format!("{}, in {}", site.target().map_or("", |it| it.qualified()), name(&site.from()));
        page.flexible(0, list(title, &sites.into_iter().map(line).collect_vec()));
    }
    let test = |&Covering { test, reached, distance }: &Covering| {
        let test = graph.symbol(test);
        let named = if test.kind() == Kind::File {
            name(&test.id()).to_owned()
        } else {
            format!("{} {}", place(test), test.qualified())
        };
        format!("{named}, {} from {}", counted(distance, "call"), name(&reached))
    };
    page.flexible(0, list("Nearest tests", &chosen.tests.iter().take(TESTS).map(test).collect_vec()));
    page.flexible(
        0,
        list("Blast radius", &chosen.anchors.iter().map(|&anchor| blast_radius(graph, anchor)).collect_vec()),
    );
    let others = found.hits.iter().filter(|hit| !chosen.symbols.contains(&hit.symbol));
    let count = others.clone().count();
    let others = others.take(CANDIDATES).filter(|hit| !chosen.aside.contains(hit.symbol.0));
    let others = others.map(|hit| graph.symbol(hit.symbol));
    let named =
        |most| others.clone().take(most).map(|symbol| format!("\n  {} {}", place(symbol), symbol.qualified())).join("");
    let version = |most| {
        if count == 0 {
            String::new()
        } else {
            format!("Other matches: {count}, which `search` lists{}\n", named(most))
        }
    };
    page.flexible(usize::MAX, [0, 0, RUNNERS_UP / 2, RUNNERS_UP].map(version).into());
    page
}

fn lines(symbol: SymbolView<'_>) -> RangeInclusive<u32> {
    symbol.start_line()..=symbol.end_line()
}

fn blast_radius(graph: &Graph, symbol: SymbolId) -> String {
    let BlastRadius { users, files, tests } = reading::blast_radius(graph, symbol);
    let users = match users[..] {
        [] => "no sure user".to_owned(),
        [only] => format!("used by {}", graph.symbol(only).qualified()),
        _ => format!("{} in {}", counted(users.len(), "user"), counted(files, "file")),
    };
    let tests = if tests == 0 { String::new() } else { format!("; {}", counted(tests, "test")) };
    format!("{}: {users}{tests}", graph.symbol(symbol).qualified())
}
