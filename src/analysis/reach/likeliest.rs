//! The likeliest way from each symbol to a change, by Dijkstra's search. A way's `confidence` is its chance here.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::chances::Chances;
use super::dependents::Dependents;
use super::{Seed, Use, absent, packages, with_members};
use crate::analysis::Codebase;
use crate::model::{EdgeKind, Evidence, Kind, Marks};
use crate::snapshot::{Direction, Graph, SymbolId, SymbolView};
use crate::walk::{Label, POSSIBLE, Step, Trace, Way, is_test_run};

/// A way with less chance than this is not followed...
const UNLIKELY: f64 = 0.04;
/// ...unless it has this part of the chance of the best way to a test.
const PART_OF_BEST: f64 = 0.1;

/// What a search is for.
pub(super) struct Quest<'a> {
    pub seeds: &'a [Seed],
    /// The uses of each seed that is absent.
    pub former: &'a [Vec<Use>],
    /// It follows the unlikely ways too.
    pub is_exhaustive: bool,
}

/// What a search found.
#[derive(Default)]
pub(super) struct Ways {
    pub by_symbol: FxHashMap<SymbolId, Way>,
    /// Some ways were too unlikely to follow.
    pub is_cut: bool,
}

/// It sorts by the bits of its chance, which sort as that does. Ties go by depth and place, never by number.
type Waiting = (u64, Reverse<(u32, u64)>, SymbolId);

struct Searcher<'g> {
    code: Codebase<'g>,
    ways: FxHashMap<SymbolId, Way>,
    waiting: BinaryHeap<Waiting>,
}

/// Searches from the seeds, and from `more` starts. It gets to the symbols in `ends`, but not past them.
pub(super) fn search<'g>(
    code: Codebase<'g>,
    quest: &Quest<'g>,
    more: &[(SymbolId, Way)],
    ends: &RoaringBitmap,
) -> Ways {
    let (graph, changed) = (code.graph, with_members(code.graph, quest.seeds));
    let is_file = |seed: &Seed| match seed {
        Seed::Symbol(id) => graph.symbol(*id).kind() == Kind::File,
        Seed::Absent(absent) => absent.kind == Kind::File,
        Seed::Requirements { .. } => true,
    };
    let (dependents, chances) = (Dependents::new(code, &changed), Chances::new(graph, quest.seeds.iter().any(is_file)));
    let mut searcher = Searcher { code, ways: FxHashMap::default(), waiting: BinaryHeap::new() };
    let start = |via| Way { depth: 0, confidence: 1.0, via, label: Label::Changed, trace: None };
    changed.iter().map(SymbolId).for_each(|id| searcher.offer(id, start(id)));
    let mut first = |step: Step| searcher.take(step.symbol, start(step.symbol), step, 1.0);
    for (absent, former) in absent(quest.seeds).into_iter().zip(quest.former) {
        dependents.of_absent(absent, former, false, &mut first);
    }
    packages::users(code, quest.seeds, &mut first);
    more.iter().for_each(|&(id, way)| searcher.offer(id, way));

    // Plain edges are followed to their end, however many branches lie on the way.
    while let Some((id, way)) = searcher.next() {
        let symbol = graph.symbol(id);
        let mut visit = |step: Step| {
            if chances.is_plain(symbol, way, &step) {
                searcher.take(id, way, step, chances.of(symbol, way, &step));
            }
        };
        if !ends.contains(id.0) {
            dependents.of(id, way, true, &mut visit);
        }
    }
    let plain = std::mem::take(&mut searcher.ways);
    plain.iter().for_each(|(&id, &way)| searcher.offer(id, way));

    let (mut least, mut is_cut, mut has_guessed_requests) = (None, false, false);
    while let Some((id, way)) = searcher.next() {
        let symbol = graph.symbol(id);
        let is_test = || symbol.marks().contains(Marks::TEST) && symbol.file().is_some_and(|it| is_test_run(graph, it));
        if least.is_none() && !quest.is_exhaustive && (ends.contains(id.0) || is_test()) {
            least = Some(UNLIKELY.min(way.confidence * PART_OF_BEST));
        }
        if least.is_some_and(|least| way.confidence < least) {
            is_cut = true;
            if !plain.contains_key(&id) {
                searcher.ways.remove(&id);
            }
        } else if !ends.contains(id.0) {
            let mut visit = |step: Step| searcher.take(id, way, step, chances.of(symbol, way, &step));
            dependents.of(id, way, false, &mut visit);
            if !has_guessed_requests && may_serve_any_request(graph, symbol, way) {
                has_guessed_requests = true;
                let tests = requesting_tests(graph, graph.of_kind(Kind::Route));
                tests.iter().for_each(|test| visit(Step::unwritten(SymbolId(test), POSSIBLE, Label::Nearby)));
            }
        }
    }
    Ways { by_symbol: searcher.ways, is_cut }
}

/// A route that no test is seen to request may be requested under an address that could not be read. And code that a
/// setting names, as it does middleware, is run by the framework.
fn may_serve_any_request(graph: &Graph, symbol: SymbolView<'_>, way: Way) -> bool {
    let is_link = |site| graph.site(site).evidence() == Evidence::Link;
    let is_spelled = || way.label == Label::String || way.trace.and_then(Trace::site).is_some_and(is_link);
    match symbol.kind() {
        _ if symbol.marks().contains(Marks::TEST) => false,
        Kind::Route => requesting_tests(graph, [symbol.id().0]).is_empty(),
        Kind::Variable | Kind::Constant | Kind::Key => {
            let named = graph.symbol(way.via).kind();
            (named.is_class() || named.is_function()) && is_spelled()
        }
        _ => false,
    }
}

fn requesting_tests(graph: &Graph, routes: impl IntoIterator<Item = u32>) -> RoaringBitmap {
    let requesters = graph.neighbours(&routes.into_iter().collect(), EdgeKind::Calls, Direction::In, false, 0);
    requesters.into_iter().filter(|&id| graph.symbol(SymbolId(id)).marks().contains(Marks::TEST)).collect()
}

impl Searcher<'_> {
    fn take(&mut self, via: SymbolId, way: Way, step: Step, chance: f64) {
        let confidence = way.confidence * chance;
        self.offer(step.symbol, Way { depth: way.depth + 1, confidence, via, label: step.label, trace: step.trace });
    }

    fn offer(&mut self, id: SymbolId, way: Way) {
        let merit = |way: &Way| (way.confidence.to_bits(), Reverse((way.depth, way.label)));
        if self.ways.get(&id).is_none_or(|known| merit(&way) > merit(known)) {
            self.ways.insert(id, way);
            self.waiting.push((way.confidence.to_bits(), Reverse((way.depth, self.code.graph.order(id))), id));
        }
    }

    fn next(&mut self) -> Option<(SymbolId, Way)> {
        loop {
            let (chance, _, id) = self.waiting.pop().filter(|_| !self.code.cancel.is_cancelled())?;
            if let Some(&way) = self.ways.get(&id).filter(|way| way.confidence.to_bits() == chance) {
                return Some((id, way));
            }
        }
    }
}
