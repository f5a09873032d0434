//! Which symbols answer a question, and the calls that join them.

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use crate::analysis::reach::SURE;
use crate::analysis::search::{Found, exactly_named, words};
use crate::model::{EdgeKind, Kind, Marks};
use crate::snapshot::{Direction, Graph, SiteId, SymbolId};

/// How many of the best matches lend their weight to their neighbours.
const CANDIDATES: usize = 40;
/// The most symbols that are chosen for matching the question.
const ANCHORS: usize = 6;
/// A match below this share of the best is not worth showing.
const LEAST_SHARE: f32 = 0.5;
/// The most calls between two chosen symbols, and on the way in to one.
const LONGEST_PATH: usize = 4;
/// A symbol with more neighbours than this is a utility, and says nothing about any of them.
const HUB: usize = 40;
/// The most symbols that are looked at in search of a path.
const SEARCHED: usize = 400;

/// A call from one symbol of the story to another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Call {
    pub from: SymbolId,
    pub to: SymbolId,
    pub site: SiteId,
}

/// The symbols to show, the most relevant first.
pub struct Story {
    pub symbols: Vec<SymbolId>,
    /// Those that were chosen for matching; the others lie on the way between or to them.
    pub anchors: Vec<SymbolId>,
    pub calls: Vec<Call>,
}

struct Teller<'a> {
    graph: &'a Graph,
    scores: FxHashMap<SymbolId, f32>,
    /// Tests and generated code, unless the best match is one.
    aside: RoaringBitmap,
}

impl Story {
    pub fn new(graph: &Graph, question: &str, found: &Found) -> Self {
        let mut aside = graph.marked(Marks::TEST | Marks::GENERATED);
        if found.hits.first().is_some_and(|best| aside.contains(best.symbol.0)) {
            aside.clear();
        }
        let scores = found.hits.iter().map(|hit| (hit.symbol, hit.score)).collect();
        let teller = Teller { graph, scores, aside };
        let named = teller.named(question);
        let matching = teller.matching(found);
        let anchors = named.iter().chain(&matching).copied().unique().take(ANCHORS.max(named.len())).collect_vec();

        let (mut symbols, mut calls) = (Vec::new(), Vec::new());
        for (place, &anchor) in anchors.iter().enumerate() {
            let mut paths = teller.paths(anchor, &anchors);
            paths.extend(if place < 2 { teller.way_in(anchor) } else { Vec::new() });
            symbols.push(anchor);
            symbols.extend(paths.iter().flat_map(|call| [call.to, call.from]));
            calls.extend(paths);
        }
        let calls = calls.into_iter().unique_by(|call| (call.from, call.to)).collect();
        Self { symbols: symbols.into_iter().unique().collect(), anchors, calls }
    }

    /// The calls as chains, each call once, from those that nothing here calls.
    pub fn chains(&self) -> Vec<Vec<SymbolId>> {
        let (mut left, mut chains) = (self.calls.clone(), Vec::new());
        while let Some(any) = left.first().copied() {
            let is_first = |call: &&Call| !left.iter().any(|other| other.to == call.from);
            let mut chain = vec![left.iter().find(is_first).unwrap_or(&any).from];
            while let Some(next) = left.iter().position(|call| Some(&call.from) == chain.last()) {
                chain.push(left.remove(next).to);
            }
            chains.push(chain);
        }
        chains
    }
}

impl Teller<'_> {
    /// The symbols that the question names as code does: `full_dispatch`, `Flask.run`, `QuerySet`.
    fn named(&self, question: &str) -> Vec<SymbolId> {
        let tokens =
            question.split_whitespace().map(|token| token.trim_matches(|c: char| !c.is_alphanumeric() && c != '_'));
        let names = tokens.filter(|token| words(token).count() > 1).chain([question]);
        let best = |name| {
            let all = exactly_named(self.graph, name).into_iter().map(SymbolId).map(|id| (id, self.score(id)));
            let all = self.best_first(all);
            all.iter().take(2).filter(|(_, score)| *score >= all[0].1 * LEAST_SHARE).map(|&(id, _)| id).collect_vec()
        };
        names.flat_map(best).unique().collect()
    }

    /// The best matches, where a match among matches beats one that stands alone.
    fn matching(&self, found: &Found) -> Vec<SymbolId> {
        let candidates = found.hits.iter().filter(|hit| !self.aside.contains(hit.symbol.0)).take(CANDIDATES);
        let mut support = FxHashMap::<SymbolId, f32>::default();
        for hit in candidates {
            support.entry(hit.symbol).or_default();
            for direction in [Direction::In, Direction::Out] {
                let edges = [EdgeKind::Calls, EdgeKind::References];
                let near =
                    edges.into_iter().flat_map(|edge| self.steps(hit.symbol, edge, direction)).map(|(near, _)| near);
                let near = near.unique().collect_vec();
                for &symbol in near.iter().filter(|_| near.len() <= HUB) {
                    *support.entry(symbol).or_default() += hit.score / (near.len() as f32).sqrt();
                }
            }
        }
        let best = found.hits.first().map_or(1.0, |hit| hit.score);
        let weigh = |(symbol, support): (SymbolId, f32)| {
            // A question is about what code does, and a function shows that best.
            let worth = match self.graph.symbol(symbol).kind() {
                kind if kind.is_function() || kind == Kind::Route => 1.0,
                kind if kind.is_class() => 0.8,
                _ => 0.6,
            };
            (symbol, worth * (self.score(symbol) + 0.6 * best * support / (support + best)))
        };
        let ranked = self.best_first(support.into_iter().map(weigh));
        let good =
            ranked.iter().take_while(|(_, score)| *score >= ranked[0].1 * LEAST_SHARE).map(|&(symbol, _)| symbol);
        // Five overrides of one method say less than five different ones.
        let mut namesakes = FxHashMap::<&str, usize>::default();
        good.filter(|&symbol| {
            *namesakes.entry(self.graph.symbol(symbol).name()).and_modify(|seen| *seen += 1).or_insert(1) <= 2
        })
        .collect()
    }

    /// The calls on the shortest paths from `start` to each of `goals`.
    fn paths(&self, start: SymbolId, goals: &[SymbolId]) -> Vec<Call> {
        let (mut ways, mut frontier) = (FxHashMap::<SymbolId, Call>::default(), vec![start]);
        for _ in 0..LONGEST_PATH {
            let mut next = Vec::new();
            for from in frontier.into_iter().filter(|from| *from == start || !goals.contains(from)) {
                for (to, site) in self.steps(from, EdgeKind::Calls, Direction::Out) {
                    if to != start && ways.len() < SEARCHED && !ways.contains_key(&to) {
                        ways.insert(to, Call { from, to, site });
                        next.push(to);
                    }
                }
            }
            frontier = next;
        }
        goals
            .iter()
            .flat_map(|goal| std::iter::successors(ways.get(goal), |call| ways.get(&call.from)))
            .copied()
            .collect()
    }

    /// The calls that lead to `goal`, as far back as one caller stands out.
    fn way_in(&self, goal: SymbolId) -> Vec<Call> {
        let mut way: Vec<Call> = Vec::new();
        while way.len() < LONGEST_PATH {
            let to = way.last().map_or(goal, |call| call.from);
            let callers = self.steps(to, EdgeKind::Calls, Direction::In);
            let is_new = |from: SymbolId| from != goal && way.iter().all(|call| call.from != from);
            let functions = callers
                .iter()
                .map(|&(from, _)| from)
                .filter(|&from| self.graph.symbol(from).kind().is_function() && is_new(from));
            let from = match self.best_first(functions.map(|from| (from, self.score(from))))[..] {
                [(only, _)] => only,
                [(best, score), (_, second), ..] if score * LEAST_SHARE > second => best,
                _ => break,
            };
            way.extend(callers.iter().find(|&&(caller, _)| caller == from).map(|&(_, site)| Call { from, to, site }));
        }
        way
    }

    /// The project's symbols one sure step away, each with its first site, in source order.
    fn steps(&self, symbol: SymbolId, edge: EdgeKind, direction: Direction) -> Vec<(SymbolId, SiteId)> {
        let (graph, mut steps) = (self.graph, Vec::new());
        graph.steps(symbol, edge, direction, true, |step| {
            let is_code = || !matches!(graph.symbol(step.symbol).kind(), Kind::External | Kind::File | Kind::Section);
            if step.confidence >= SURE && step.symbol != symbol && !self.aside.contains(step.symbol.0) && is_code() {
                steps.extend(step.site.map(|site| (step.symbol, site)));
            }
        });
        steps.sort_by_cached_key(|&(symbol, site)| (graph.site_order(site), graph.order(symbol)));
        steps.into_iter().unique_by(|&(symbol, _)| symbol).collect()
    }

    fn score(&self, symbol: SymbolId) -> f32 {
        self.scores.get(&symbol).copied().unwrap_or_default()
    }

    fn best_first(&self, scored: impl Iterator<Item = (SymbolId, f32)>) -> Vec<(SymbolId, f32)> {
        scored
            .sorted_by(|a, b| b.1.total_cmp(&a.1).then_with(|| self.graph.order(a.0).cmp(&self.graph.order(b.0))))
            .collect()
    }
}
