//! Which symbols answer a question, and the calls that join them.

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::aside::aside;
use super::flow::{Flow, Flows};
use super::steps::Steps;
use super::surroundings::{Covering, covering_tests};
use crate::analysis::search::{Found, Hit, exactly_named, words};
use crate::model::Kind;
use crate::snapshot::{Direction, Graph, SiteId, SymbolId};

/// Among how many of the best matches the leads are chosen. A search must have put so many in order.
pub const CANDIDATES: usize = 100;
/// So many of the best matches are shown wherever they are, and so is the best one in each of so many files.
const LEADS: usize = 3;
const LEADING_FILES: usize = 5;
/// How many symbols of a second flow are shown. More are if the two flows then have no more than `BOTH_FLOWS`.
const SKETCH: usize = 3;
const BOTH_FLOWS: usize = 13;
/// A match below this share of the best is not worth showing.
const LEAST_SHARE: f32 = 0.5;
/// The most calls between two symbols that the question names.
const LONGEST_PATH: usize = 4;
/// The most symbols that are looked at in search of such a path.
const SEARCHED: usize = 400;
/// How the words start that ask about a page, and not about what its form does.
const SHOWING: [&str; 5] = ["show", "display", "render", "view", "get"];

/// A call from one chosen symbol to another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Call {
    pub from: SymbolId,
    pub to: SymbolId,
    /// None if `to` is a callback that is written in `from`.
    pub site: Option<SiteId>,
}

/// The symbols that answer a question.
pub struct Exploration {
    /// The most relevant first.
    pub symbols: Vec<SymbolId>,
    /// Those that the question names, and the function that the flow is about.
    pub anchors: Vec<SymbolId>,
    /// Those that match well, but are no part of the flow.
    pub leads: Vec<SymbolId>,
    /// Where the flow starts.
    pub start: Option<SymbolId>,
    pub calls: Vec<Call>,
    /// The best first.
    pub tests: Vec<Covering>,
    /// What was not asked for.
    pub aside: RoaringBitmap,
}

/// Chooses among what a search for the `question` has `found`.
pub fn explore(graph: &Graph, question: &str, found: &Found) -> Exploration {
    let steps = Steps::new(graph, aside(graph, found));
    let flows = Flows::new(&steps, found);
    let hits = found.hits.iter().take(CANDIDATES).filter(|hit| !steps.aside.contains(hit.symbol.0)).collect_vec();
    let least = hits.first().map_or(0.0, |best| best.score * LEAST_SHARE);
    let good = hits.into_iter().take_while(|hit| hit.score >= least).collect_vec();

    let named = named(&steps, question, found);
    let (flow, rival) = flows.best(&named);
    let between = named.iter().filter(|_| named.len() > 1).flat_map(|&from| paths(&steps, from, &named)).collect_vec();

    // What matches best stays longest when room is short.
    let first = good.first().map(|hit| hit.symbol).filter(|&id| steps.runs(id) || flow.members.is_empty());
    let is_route = |id| graph.symbol(id).kind() == Kind::Route;
    let parts = flows.parts(&flow, &[&named[..], &flow.joined, &flow.way_in].concat());
    let subject = flow.joined.iter().chain(&parts).copied().find(|&id| !is_route(id)).or(flow.start).or(first);
    let anchors = named.iter().copied().chain(subject).unique().collect_vec();
    let wants_page = words(question).any(|word| SHOWING.iter().any(|start| word.to_lowercase().starts_with(start)));
    let acting = |id| if wants_page || named.contains(&id) { id } else { submission(&steps, id).unwrap_or(id) };
    let core = [&anchors[..], first.as_slice(), &between, &flow.joined, &flow.way_in, &parts].concat();
    let core = core.into_iter().map(acting).unique().collect_vec();
    let rival = rival.map(|rival| sketch(&flows, &rival, BOTH_FLOWS.saturating_sub(core.len())));
    let leads = leads(graph, found, &good, &core).into_iter().chain(rival.into_iter().flatten());
    let leads = leads.map(acting).filter(|id| !core.contains(id)).unique().collect_vec();
    let symbols = [&core[..], &leads].concat();
    let tested = flow.members.iter().filter(|&&member| flows.is_telling(member));
    let tested = anchors.iter().chain(tested).copied().unique().collect_vec();
    Exploration {
        tests: covering_tests(graph, found, &flows, &tested),
        start: flow.start.map(acting),
        calls: calls_among(&steps, &symbols),
        aside: steps.aside.clone(),
        symbols,
        anchors,
        leads,
    }
}

/// For the GET route of a handler that also takes its own form, the route that the form is sent to.
fn submission(steps: &Steps<'_>, route: SymbolId) -> Option<SymbolId> {
    let address = |id, method: &str| {
        let symbol = Some(steps.graph.symbol(id)).filter(|symbol| symbol.kind() == Kind::Route)?;
        symbol.name().strip_prefix(method)
    };
    let page = address(route, "GET ")?;
    let callees = |id| steps.at(id, Direction::Out).iter().map(|&(callee, _)| callee).collect_vec();
    let handlers = callees(route);
    let others = steps.at(*handlers.first()?, Direction::In);
    others.iter().map(|&(id, _)| id).find(|&id| address(id, "POST ") == Some(page) && callees(id) == handlers)
}

/// The symbols that the question names as code does: `full_dispatch`, `Flask.run`, `QuerySet`.
fn named(steps: &Steps<'_>, question: &str, found: &Found) -> Vec<SymbolId> {
    let tokens =
        question.split_whitespace().map(|token| token.trim_matches(|c: char| !c.is_alphanumeric() && c != '_'));
    let best = |name| {
        let all = exactly_named(steps.graph, name);
        let all = if all.is_subset(&steps.aside) && all.len() == 1 { all } else { all - &steps.aside };
        let order = |hit: &Hit| steps.graph.order(hit.symbol);
        let all = found.hits.iter().filter(|hit| all.contains(hit.symbol.0));
        let all = all.k_smallest_by(2, |a, b| b.score.total_cmp(&a.score).then(order(a).cmp(&order(b)))).collect_vec();
        all.iter().filter(|hit| hit.score >= all[0].score * LEAST_SHARE).map(|hit| hit.symbol).collect_vec()
    };
    tokens.filter(|token| words(token).count() > 1).chain([question]).flat_map(best).unique().collect()
}

/// The best matches, and the best of each of the best files that has no `shown` symbol.
fn leads(graph: &Graph, found: &Found, good: &[&Hit], shown: &[SymbolId]) -> Vec<SymbolId> {
    let path = |id| graph.symbol(id).path();
    let good = good.iter().map(|hit| hit.symbol);
    let by_file = good.clone().unique_by(|&id| path(id)).take(LEADING_FILES);
    let by_file = by_file.filter(|&id| shown.iter().all(|&other| path(other) != path(id)));
    // A file says less than the best match in it.
    let inner = |id: SymbolId| {
        let symbols = graph.symbol(id).file().filter(|file| file.symbol() == id)?.symbols();
        let hits = found.hits.iter().filter(|hit| symbols.contains(&hit.symbol.0) && hit.symbol != id);
        hits.max_by(|a, b| a.score.total_cmp(&b.score).then(b.symbol.cmp(&a.symbol))).map(|hit| hit.symbol)
    };
    good.take(LEADS).chain(by_file).map(|id| inner(id).unwrap_or(id)).collect()
}

/// The first few symbols of a flow and what calls them, then as much more of it as makes `room` symbols.
fn sketch(flows: &Flows<'_>, flow: &Flow, room: usize) -> Vec<SymbolId> {
    let (first, rest) = flow.joined.split_at(flow.joined.len().min(SKETCH));
    let mut sketch = first.to_vec();
    sketch.extend(flows.way_in(flows.top(first[0], first)).first());
    let more = [rest, &flow.way_in, &flows.parts(flow, &flow.joined)].concat();
    sketch.extend(more.into_iter().take(room.saturating_sub(sketch.len())));
    sketch
}

/// The symbols on the shortest paths from `start` to each of `goals`. Only a path's last call may be virtual.
fn paths(steps: &Steps<'_>, start: SymbolId, goals: &[SymbolId]) -> Vec<SymbolId> {
    let (mut callers, mut frontier) = (FxHashMap::default(), vec![start]);
    for _ in 0..LONGEST_PATH {
        let mut next = Vec::new();
        for from in frontier {
            for &(to, site) in steps.at(from, Direction::Out).iter() {
                if to != start && callers.len() < SEARCHED && !callers.contains_key(&to) {
                    callers.insert(to, from);
                    let is_direct = site.is_none_or(|site| steps.graph.site(site).to() == Some(to));
                    next.extend((is_direct && !goals.contains(&to)).then_some(to));
                }
            }
        }
        frontier = next;
    }
    goals.iter().flat_map(|goal| std::iter::successors(callers.get(goal), |from| callers.get(from))).copied().collect()
}

/// The direct calls among `symbols`, by caller and then in source order.
fn calls_among(steps: &Steps<'_>, symbols: &[SymbolId]) -> Vec<Call> {
    let calls = |&from| steps.at(from, Direction::Out).iter().map(|&(to, site)| Call { from, to, site }).collect_vec();
    symbols.iter().filter(|&&from| steps.runs(from)).flat_map(calls).filter(|call| symbols.contains(&call.to)).collect()
}
