//! Finds symbols by words: in their own text, in their file's text and path, and in the commits that changed them.

mod commits;
mod evidence;
mod exact;
mod index;
mod postings;
mod segment;
mod terms;

use std::sync::Arc;

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

pub use self::commits::{Absence, Reading};
use self::evidence::{Evidence, rarity};
pub use self::exact::exactly_named;
use self::index::{Index, SHORTEST_PREFIX};
use self::postings::Posting;
pub use self::terms::words;
use self::terms::{Term, key, stem, terms};
use super::Codebase;
use crate::model::{EdgeKind, FOLLOWED};
use crate::snapshot::{Direction, Graph, SymbolId, SymbolView};

/// How many of the best matches are looked at more closely, for their place in the graph.
const FINALISTS: usize = 100;
/// Uses past this many add nothing to a symbol's score.
const WELL_USED: usize = 30;
/// The share that a score grows by if the symbol is well used, and if it calls the best match or is called by it.
const USE_WORTH: f32 = 0.02;
const NEIGHBOUR_WORTH: f32 = 0.05;
/// How much a symbol is about a word of its path.
const PATH_STRENGTH: f32 = 0.4;

/// A symbol that matches.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub symbol: SymbolId,
    pub score: f32,
    /// The part of the score that does not come from its file or its neighbours.
    pub own: f32,
}

/// One term of a question, and the symbols that have it.
pub struct Match {
    term: Term,
    /// What it counts for: more if it is rare.
    pub weight: f32,
    postings: Vec<Posting>,
}

impl Match {
    /// What all forms of the word start with: `retr` for `retry` and `retries`.
    pub fn stem(&self) -> &str {
        self.term.stem.strip_suffix('i').filter(|stem| stem.len() >= SHORTEST_PREFIX).unwrap_or(&self.term.stem)
    }

    /// How much a symbol's own text, or else its path, is about it, from 0 to 1.
    pub fn strength(&self, symbol: SymbolView<'_>) -> f32 {
        let of = |id: SymbolId| Some(self.postings[self.postings.binary_search_by_key(&id.0, |it| it.id).ok()?]);
        let is_in_path = symbol.file().and_then(|file| of(file.symbol())).is_some_and(|file| file.in_path);
        of(symbol.id()).map_or(0.0, Posting::strength).max(if is_in_path { PATH_STRENGTH } else { 0.0 })
    }
}

/// The hits of a question, best first, and its terms.
pub struct Found {
    pub hits: Vec<Hit>,
    pub matches: Vec<Match>,
    /// The words that nothing has, and how many others there are.
    pub unknown: Vec<String>,
    pub known: usize,
    /// Why history was left out.
    pub absence: Option<Absence>,
    /// How many files had changed since they were indexed, so that only their names and docs were searched.
    pub unread: usize,
}

/// Every symbol that something speaks for. Only the first `ordered` need be in order.
pub fn search(code: Codebase<'_>, question: &str, ordered: usize) -> Found {
    // History is read while the words are indexed.
    let reading = Reading::start(code);
    let index = index(code);
    let (past, absence) = reading.finish(code);

    let in_commits = |key| past.as_ref().is_some_and(|past| past.subjects.postings.get(key).next().is_some());
    let look_up = |term: Term| {
        let postings = index.matches(&term);
        Match { weight: term.worth() * rarity(postings.len(), index.symbols), term, postings }
    };
    let terms = terms(question, |key| index.get(key).next().is_some() || in_commits(key));
    let is_known = |found: &Match| !found.postings.is_empty() || in_commits(key(&found.term.stem));
    let (matches, unknown): (Vec<_>, Vec<_>) = terms.into_iter().map(look_up).partition(is_known);

    let mut evidence = Evidence::of_text(code, &index, &matches);
    if let Some(past) = &past {
        evidence.add_commits(code, past, &matches);
    }
    Found {
        hits: rank(code.graph, question, evidence.hits(), ordered),
        known: matches.iter().filter(|found| !found.term.is_pair).count(),
        unknown: unknown.into_iter().filter(|it| !it.term.is_pair).map(|it| it.term.written).collect(),
        matches,
        absence,
        unread: index.unread,
    }
}

/// Builds the index of words, or brings it up to date.
pub fn prepare(code: Codebase<'_>) {
    index(code);
}

/// The files whose own text has some form of the `word`, by their symbols.
pub fn files_with(code: Codebase<'_>, word: &str) -> RoaringBitmap {
    let index = index(code);
    let places = index.get(key(&stem(word))).filter(|it| it.count > 0).map(|it| index.file_of[it.id as usize]);
    places.dedup().map(|place| index.files[place as usize].symbols.start).collect()
}

fn index(code: Codebase<'_>) -> Arc<Index> {
    code.remember(|| Index::new(code))
}

/// Puts exact names first, then the best hits after a look at the graph, then the rest.
fn rank(graph: &Graph, question: &str, mut hits: Vec<Hit>, ordered: usize) -> Vec<Hit> {
    let by_score =
        |a: &Hit, b: &Hit| b.score.total_cmp(&a.score).then_with(|| graph.order(a.symbol).cmp(&graph.order(b.symbol)));
    let exact = exactly_named(graph, question);
    let mut finalists = hits.extract_if(.., |hit| exact.contains(hit.symbol.0)).collect_vec();
    let ordered = ordered.max(FINALISTS).min(hits.len());
    if ordered < hits.len() {
        hits.select_nth_unstable_by(ordered, by_score);
    }
    hits[..ordered].sort_unstable_by(by_score);

    finalists.extend(hits.drain(..FINALISTS.min(ordered)));
    let neighbours = best_neighbours(graph, &finalists);
    for (hit, neighbour) in finalists.iter_mut().zip(neighbours) {
        let used = (uses(graph, hit.symbol) as f32).ln_1p() / (WELL_USED as f32).ln_1p();
        hit.score *= 1.0 + USE_WORTH * used + NEIGHBOUR_WORTH * neighbour;
    }
    let best = finalists.iter().map(|hit| hit.score).fold(0.0, f32::max);
    finalists.iter_mut().filter(|hit| exact.contains(hit.symbol.0)).for_each(|hit| hit.score += best);
    finalists.sort_unstable_by(by_score);
    hits.splice(..0, finalists);
    hits
}

/// For each hit, the best score among those that it calls or is called by, as a share of the best of all.
fn best_neighbours(graph: &Graph, hits: &[Hit]) -> Vec<f32> {
    let places: FxHashMap<_, _> = hits.iter().enumerate().map(|(place, hit)| (hit.symbol, place)).collect();
    let (best, mut shares) = (hits.iter().map(|hit| hit.score).fold(0.0, f32::max), vec![0f32; hits.len()]);
    for (from, hit) in hits.iter().enumerate() {
        let calls =
            graph.sites_at(hit.symbol, EdgeKind::Calls, Direction::Out).filter(|it| it.confidence() >= FOLLOWED);
        for &to in calls.filter_map(|call| places.get(&call.to()?)).filter(|&&to| to != from) {
            shares[from] = shares[from].max(hits[to].score / best);
            shares[to] = shares[to].max(hit.score / best);
        }
    }
    shares
}

fn uses(graph: &Graph, symbol: SymbolId) -> usize {
    let sites = EdgeKind::DEPENDS_IN_CODE.into_iter().flat_map(|edge| graph.sites_at(symbol, edge, Direction::In));
    sites.filter(|site| site.confidence() >= FOLLOWED).take(WELL_USED).count()
}
