//! The uses that the graph is sure of, on which verdicts rest.

use std::collections::VecDeque;

use itertools::Itertools;
use roaring::RoaringBitmap;

use crate::analysis::Codebase;
use crate::analysis::runs::Runs;
use crate::model::{EdgeKind, FOLLOWED, Kind, Marks};
use crate::snapshot::{Direction, EdgeStep, Graph, SymbolId};
use crate::walk::{is_test_run, is_use};

/// The sure uses of a symbol by other code, in source order. Constructing a class uses it.
pub fn direct_uses(graph: &Graph, symbol: SymbolId) -> Vec<EdgeStep> {
    let mut steps = Vec::new();
    each_use(graph, symbol, |step| steps.push(step));
    steps.sort_by_cached_key(|step| step.site.map(|site| graph.site_order(site)));
    steps.dedup_by_key(|step| step.site);
    steps
}

fn each_use(graph: &Graph, symbol: SymbolId, mut visit: impl FnMut(EdgeStep)) {
    // Code that may run a test double's method does not depend on it.
    let dispatch = !graph.symbol(symbol).marks().contains(Marks::TEST);
    let constructors = graph.symbol(symbol).kind().is_class().then(|| graph.constructors(symbol));
    for target in constructors.into_iter().flatten().chain([symbol]) {
        for edge in EdgeKind::DEPENDS {
            graph.steps(target, edge, Direction::In, dispatch, |step| {
                if is_sure_use(graph, step) && step.symbol != symbol {
                    visit(step);
                }
            });
        }
    }
}

fn is_sure_use(graph: &Graph, step: EdgeStep) -> bool {
    step.confidence >= FOLLOWED && step.site.is_some_and(|site| is_use(graph, graph.site(site)))
}

/// What surely depends on `symbols`, within `depth` steps. A file is counted, but does not pass the change on.
pub fn dependents(graph: &Graph, symbols: &RoaringBitmap, depth: u32) -> RoaringBitmap {
    let (mut seen, mut frontier) = (symbols.clone(), symbols.iter().map(SymbolId).collect_vec());
    for _ in 0..depth {
        let mut next = Vec::new();
        for symbol in frontier {
            each_use(graph, symbol, |step| next.extend(seen.insert(step.symbol.0).then_some(step.symbol)));
        }
        next.retain(|&symbol| graph.symbol(symbol).kind() != Kind::File);
        if next.is_empty() {
            break;
        }
        frontier = next;
    }
    seen - symbols
}

/// What tests surely reach by calls and references, or ran in the `runs`. A file or class is tested where one of its
/// members is.
pub fn tested(code: Codebase<'_>, runs: Option<&Runs>) -> RoaringBitmap {
    struct Reached(RoaringBitmap);
    let (graph, tests) = (code.graph, code.graph.marked(Marks::TEST));
    let by_graph = code.remember(|| Reached(reached_from(graph, tests.clone())));
    let mut tested = by_graph.0.clone();
    if let Some(runs) = runs {
        // A function that never ran may still be run by other tests, or by code that was edited since.
        let cases = (&tests - &runs.recorded)
            .into_iter()
            .filter(|&id| graph.symbol(SymbolId(id)).file().is_some_and(|file| is_test_run(graph, file)));
        let unknown = cases.collect::<RoaringBitmap>() | ((&tests | &runs.covered) & &runs.edited);
        tested = (tested - &runs.idle) | reached_from(graph, unknown) | &runs.covered;
    }
    tested -= &tests;
    for symbol in tested.clone() {
        let mut holder = graph.symbol(SymbolId(symbol)).parent();
        while let Some(id) = holder.filter(|id| tested.insert(id.0)) {
            holder = graph.symbol(id).parent();
        }
    }
    tested - graph.externals() - tests
}

fn reached_from(graph: &Graph, mut reached: RoaringBitmap) -> RoaringBitmap {
    let mut waiting: VecDeque<_> = reached.iter().map(|id| (SymbolId(id), 0)).collect();
    while let Some((symbol, depth)) = waiting.pop_front() {
        // A test may request the address that a function gives it, but follows no page's links.
        let is_taken = |step: EdgeStep| depth <= 1 || step.site.is_none_or(|site| !graph.site(site).is_navigation());
        for edge in EdgeKind::IN_EXPRESSIONS {
            graph.steps(symbol, edge, Direction::Out, true, |step| {
                if !reached.contains(step.symbol.0) && is_sure_use(graph, step) && is_taken(step) {
                    reached.insert(step.symbol.0);
                    waiting.push_back((step.symbol, depth + 1));
                }
            });
        }
    }
    reached
}
