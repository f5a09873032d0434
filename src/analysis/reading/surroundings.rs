//! What goes with a flow: the tests that run it, and the templates and settings that it uses.

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::flow::Flows;
use super::steps::is_step;
use crate::analysis::search::Found;
use crate::model::{EdgeKind, Evidence, FOLLOWED, Kind, Marks};
use crate::snapshot::{Direction, Graph, SiteView, SymbolId};
use crate::walk::{is_test_case, sites_at};

/// How many calls away a test may be.
const FARTHEST: usize = 5;
/// The search for tests does not go on from more symbols than this.
const WIDEST: u64 = 200;
/// What a test with all the question's words gains. Calling the flow's best member is worth 1.
const WORDS_WORTH: f32 = 3.0;

/// A test that surely reaches a part of a flow.
pub struct Covering {
    pub test: SymbolId,
    /// The best member that it reaches.
    pub reached: SymbolId,
    /// In calls.
    pub distance: usize,
}

/// The tests nearest to the `members`, of which the first count most.
pub fn covering_tests(graph: &Graph, found: &Found, flows: &Flows<'_>, members: &[SymbolId]) -> Vec<Covering> {
    let (tests, mut reaching) = (graph.marked(Marks::TEST), FxHashMap::default());
    for (place, &member) in members.iter().enumerate().filter(|(_, member)| !tests.contains(member.0)) {
        let (distance, nearest) = nearest_tests(graph, &tests, member).unwrap_or_default();
        for test in nearest {
            let (nearness, _) = reaching.entry(test).or_insert((0.0, Covering { test, reached: member, distance }));
            *nearness += 1.0 / ((place + 1) as f32 * (distance as f32).sqrt());
        }
    }
    let worth = |(test, (nearness, covering)): (SymbolId, (f32, Covering))| {
        let words = flows.cover(&mut vec![0.0; found.matches.len()], test);
        (nearness + WORDS_WORTH * words, covering)
    };
    let order = |covering: &Covering| graph.order(covering.test);
    let scored = reaching.into_iter().map(worth);
    scored.sorted_by(|a, b| b.0.total_cmp(&a.0).then_with(|| order(&a.1).cmp(&order(&b.1)))).map(|it| it.1).collect()
}

/// The nearest test cases that reach `symbol`, and their distance. A file stands for cases that have no name.
fn nearest_tests(graph: &Graph, tests: &RoaringBitmap, symbol: SymbolId) -> Option<(usize, Vec<SymbolId>)> {
    let is_file = |id| graph.symbol(id).kind() == Kind::File;
    let (mut seen, mut frontier) = (RoaringBitmap::from([symbol.0]), RoaringBitmap::from([symbol.0]));
    for depth in 1..=FARTHEST {
        let mut reached = RoaringBitmap::new();
        for (id, edge) in frontier.iter().cartesian_product(EdgeKind::IN_EXPRESSIONS) {
            graph.steps(SymbolId(id), edge, Direction::In, true, |step| {
                let is_sure = step.confidence >= FOLLOWED && step.site.is_some_and(|it| is_step(graph, it));
                if is_sure && seen.insert(step.symbol.0) {
                    reached.insert(step.symbol.0);
                }
            });
        }
        let cases = (&reached & tests).into_iter().map(SymbolId);
        let cases = cases.filter(|&id| is_test_case(graph.symbol(id)) || is_file(id)).collect_vec();
        if !cases.is_empty() {
            return Some((depth, cases));
        }
        if reached.len() > WIDEST {
            break;
        }
        frontier = reached.into_iter().filter(|&id| !is_file(SymbolId(id))).collect();
    }
    None
}

/// The first use of each setting, and of each file that a link leads to, by any of `symbols`.
pub fn resources<'g>(graph: &'g Graph, symbols: &[SymbolId]) -> Vec<SiteView<'g>> {
    let is_resource = |site: &SiteView| match site.target().map(|target| target.kind()) {
        Some(Kind::Setting) => true,
        Some(Kind::File) => site.evidence() == Evidence::Link,
        _ => false,
    };
    let used = |&symbol: &SymbolId| {
        let sites = sites_at(graph, symbol, &EdgeKind::DEPENDS, Direction::Out);
        let sites = sites.filter(|site| site.confidence() >= FOLLOWED).filter(is_resource);
        sites.sorted_by_key(|site| graph.site_order(site.id()))
    };
    symbols.iter().flat_map(used).unique_by(|site| site.to()).collect()
}
