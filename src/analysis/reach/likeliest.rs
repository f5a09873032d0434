//! The likeliest way from each symbol to a change, by Dijkstra's search. A way's `confidence` is its chance here.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::chances::Chances;
use super::dependents::Dependents;
use super::{Seed, Use, absent, packages, with_members};
use crate::analysis::Codebase;
use crate::languages::{folder_of, folders_above};
use crate::model::{EdgeKind, Evidence, Kind, Marks};
use crate::snapshot::{Direction, Graph, SymbolId, SymbolView};
use crate::walk::{Label, POSSIBLE, Step, Trace, Way, is_test_run};
use crate::workspace::is_under;

/// A way is followed while it has this part of the chance of the best way to a test. No other sign makes up for less.
const HOPELESS: f64 = 1e-4;
/// The chance that a test requests a route under an address that could not be read, if it is among the nearest tests
/// that make requests, and if it is not.
const REQUESTED_NEARBY: f64 = 0.17;
const REQUESTED_FROM_AFAR: f64 = 0.02;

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
    /// What resolved uses with one target lead to.
    pub plain: RoaringBitmap,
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
                searcher.take(id, way, step, chances.of(symbol, way, &step, 0));
            }
        };
        if !ends.contains(id.0) {
            dependents.of(id, way, true, &mut visit);
        }
    }
    let plain = std::mem::take(&mut searcher.ways);
    plain.iter().for_each(|(&id, &way)| searcher.offer(id, way));

    let (mut least, mut is_cut, mut requests) = (None, false, Requests::new(graph));
    while let Some((id, way)) = searcher.next() {
        let symbol = graph.symbol(id);
        let is_test = || symbol.marks().contains(Marks::TEST) && symbol.file().is_some_and(|it| is_test_run(graph, it));
        if least.is_none() && !quest.is_exhaustive && (ends.contains(id.0) || is_test()) {
            least = Some(way.confidence * HOPELESS);
        }
        if least.is_some_and(|least| way.confidence < least) {
            is_cut = true;
            if !plain.contains_key(&id) {
                searcher.ways.remove(&id);
            }
        } else if !ends.contains(id.0) {
            let mut steps = Vec::new();
            dependents.of(id, way, false, &mut |step| steps.push(step));
            let spellers = steps.iter().filter(|step| step.label == Label::String).map(|step| step.symbol);
            let spellings = spellers.unique().count();
            steps.into_iter().for_each(|step| searcher.take(id, way, step, chances.of(symbol, way, &step, spellings)));
            if may_serve_any_request(graph, symbol, way) {
                for (test, chance) in requests.guess(symbol.path().unwrap_or_default()) {
                    searcher.take(id, way, Step::unwritten(test, POSSIBLE, Label::Nearby), chance);
                }
            }
        }
    }
    Ways { by_symbol: searcher.ways, plain: plain.keys().map(|id| id.0).collect(), is_cut }
}

/// The tests that make requests, for what may serve any of them.
struct Requests<'g> {
    graph: &'g Graph,
    tests: OnceCell<RoaringBitmap>,
    /// The folders that were asked about. Their first way was their best.
    seen: FxHashSet<&'g str>,
}

impl<'g> Requests<'g> {
    fn new(graph: &'g Graph) -> Self {
        Self { graph, tests: OnceCell::new(), seen: FxHashSet::default() }
    }

    /// Each with the chance that its requests get to the file at `path`. A repository may hold several applications.
    fn guess(&mut self, path: &'g str) -> Vec<(SymbolId, f64)> {
        let graph = self.graph;
        if !self.seen.insert(folder_of(path)) {
            return Vec::new();
        }
        let tests = self.tests.get_or_init(|| requesting_tests(graph, graph.of_kind(Kind::Route))).iter().map(SymbolId);
        let lies_in = |test, folder| graph.symbol(test).path().is_some_and(|path| is_under(path, folder));
        let home =
            folders_above(path).find(|folder| tests.clone().any(|test| lies_in(test, folder))).unwrap_or_default();
        tests.map(|test| (test, if lies_in(test, home) { REQUESTED_NEARBY } else { REQUESTED_FROM_AFAR })).collect()
    }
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
