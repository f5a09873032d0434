//! Shortest paths and cycles.

use itertools::Itertools;
use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;
use roaring::RoaringBitmap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::edges::{DEFERRED, DISPATCH, EXCEPT, MIN_CONFIDENCE, TYPE_ONLY};
use super::{Gives, Param, ParamType, Stage, Takes, Vocabulary};
use crate::answer::Value;
use crate::model::Kind;
use crate::query::Result;
use crate::query::plan::{Args, RowKind, Type};
use crate::query::run::gaps::Adds;
use crate::query::run::{Context, Item, Rows, Walker, check_size, is_manifest_entry};
use crate::snapshot::{Direction, Graph, SiteId, SymbolId};
use crate::walk::{Trace, Way};

pub static VOCABULARY: Vocabulary = Vocabulary {
    title: "Paths and cycles",
    pseudo_classes: &[],
    fields: &[],
    stages: &[
        Stage {
            name: "paths",
            params: &[
                Param::required("to", ParamType::Symbols),
                Param::optional("from", ParamType::Symbols),
                Param::default("edges", ParamType::Edges, "calls"),
                Param::default("nearest", ParamType::Flag, "false"),
                MIN_CONFIDENCE,
                DISPATCH,
                TYPE_ONLY,
                DEFERRED,
                EXCEPT,
            ],
            takes: Takes::SymbolsOrProject,
            gives: Gives::New(
                RowKind::Record,
                &[("path", Type::Path), ("length", Type::Position), ("confidence", Type::Measure)],
            ),
            doc: "A shortest path from each row to each symbol of `to` that it reaches, or only to the `nearest`, as \
                  ids. `length` counts edges. The shortest come first. `paths(from=Q, ..)` is `Q | paths(..)`.",
            example: "#submit | paths(to=#open_db)",
            run: paths,
        },
        Stage {
            name: "cycles",
            params: &[
                Param::default("edges", ParamType::Edges, "imports"),
                MIN_CONFIDENCE,
                DISPATCH,
                Param::default("type_only", ParamType::Flag, "false"),
                Param::default("deferred", ParamType::Flag, "false"),
                EXCEPT,
            ],
            takes: Takes::SymbolsOrProject,
            gives: Gives::New(
                RowKind::Record,
                &[("members", Type::Path), ("size", Type::Measure), ("cycle", Type::Path)],
            ),
            doc: "The groups of rows in which each reaches every other (strongly connected components), with a \
                  shortest `cycle` of each. One symbol alone counts if it has an edge to itself. Type-only and \
                  deferred imports count only on request.",
            example: "cycles(calls)",
            run: cycles,
        },
    ],
};

struct Path {
    symbols: Vec<SymbolId>,
    first_site: Option<SiteId>,
    confidence: f64,
}

impl Path {
    /// The way by which a search in `direction` reached `end`, in the direction of the edges.
    fn to(end: SymbolId, reached: &FxHashMap<SymbolId, Way>, direction: Direction) -> Option<Self> {
        let last = reached.get(&end)?;
        let ways =
            std::iter::successors(Some(last), |way| reached.get(&way.via).filter(|_| way.depth > 1)).collect_vec();
        let mut symbols = [end].into_iter().chain(ways.iter().map(|way| way.via)).collect_vec();
        let first = if direction == Direction::Out { ways[ways.len() - 1] } else { last };
        if direction == Direction::Out {
            symbols.reverse();
        }
        Some(Self { symbols, first_site: first.trace.and_then(Trace::site), confidence: last.rounded_confidence() })
    }

    /// A finding about a path is reported where its first edge is written.
    fn item(&self) -> Item {
        self.first_site.map_or(Item::Symbol(self.symbols[0]), Item::Use)
    }
}

pub fn ids(graph: &Graph, symbols: &[SymbolId]) -> Value {
    symbols.iter().map(|&symbol| graph.symbol(symbol).id_text()).collect()
}

fn paths(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let (graph, except) = (cx.graph, cx.exceptions(args)?);
    let forwards = Walker::new(args.edges("edges"), Direction::Out).configured(args).except(&except);
    let starts = match args.has("from") {
        true if args.opens => cx.symbols(args.selector("from"))?,
        true => cx.matching(args.selector("from"), &rows.symbol_set(graph))?,
        false => rows.symbol_set(graph),
    };
    let starts = forwards.nodes(graph, &starts);
    // A page's button may lie in a part that it includes. What a route reaches, though, is what one request runs.
    let forwards = Walker { browses: starts.is_disjoint(&graph.of_kind(Kind::Route)), ..forwards };
    let ends = forwards.reversed().starts(graph, &cx.symbols(args.selector("to"))?);
    let singly = |set: &RoaringBitmap| set.iter().map(|id| RoaringBitmap::from([id])).collect_vec();
    let (walker, searches, wanted) = match args.flag("nearest") {
        true => (forwards.reversed(), vec![ends.clone()], &starts),
        false if ends.len() < starts.len() => (forwards.reversed(), singly(&ends), &starts),
        false => (forwards, singly(&starts), &ends),
    };
    let (mut paths, mut steps) = (Vec::new(), 0);
    for from in &searches {
        let reached = walker.search(cx, from, u32::MAX, Some(wanted))?;
        for &end in reached.keys().filter(|end| wanted.contains(end.0)) {
            steps += reached[&end].depth as usize;
            check_size(steps, 1)?;
            paths.extend(Path::to(end, &reached, walker.direction));
        }
    }
    if paths.is_empty() && !cx.is_repeating() && starts.len() == 1 {
        let back = forwards.reversed().search(cx, &starts, u32::MAX, None)?;
        if cx.symbols(args.selector("to"))?.iter().any(|end| back.contains_key(&SymbolId(end))) {
            cx.note("there is a path the other way round");
        }
    }
    let most = if args.flag("nearest") { starts.len() } else { starts.len().saturating_mul(ends.len()) };
    if cx.open_account() && (paths.len() as u64) < most {
        cx.doubt_paths(forwards, &starts, &ends)?;
    }
    paths.sort_by_cached_key(|Path { symbols, .. }| {
        (symbols.len(), graph.order(symbols[0]), graph.order(symbols[symbols.len() - 1]))
    });
    let measures = paths.iter().map(|path| (path.item(), [(path.symbols.len() - 1).into(), path.confidence.into()]));
    let rows = Rows::table(["length", "confidence"], measures);
    Ok(rows.with_lazy_column("path", move |cx, row| Ok(ids(cx.graph, &paths[row].symbols))))
}

/// An edge holds its first site.
type Network = DiGraphMap<SymbolId, Option<SiteId>, FxBuildHasher>;

fn cycles(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let (graph, except) = (cx.graph, cx.exceptions(args)?);
    let walker = Walker::new(args.edges("edges"), Direction::Out).configured(args).except(&except);
    let nodes = walker.nodes(graph, &rows.symbol_set(graph));
    let mut network = Network::default();
    // Edges go in by row order, so that ties between cycles fall the same way in any index.
    for from in graph.in_order(&nodes) {
        cx.check()?;
        let mut steps = Vec::new();
        walker.steps(&cx.links, from, |step| steps.extend(nodes.contains(step.symbol.0).then_some(step)));
        steps.retain(|step| !step.site().is_some_and(|site| is_manifest_entry(graph.site(site))));
        steps.sort_by_key(|step| (graph.order(step.symbol), step.trace.map(|trace| trace.order(graph))));
        for step in steps.into_iter().dedup_by(|a, b| a.symbol == b.symbol) {
            network.add_edge(from, step.symbol, step.site());
        }
    }
    cx.doubt_uses_of(walker, cx.in_order(&nodes), Adds::Unknown, |user, gap| {
        nodes.contains(user.0) && gap.trace().and_then(Trace::site).is_some()
    })?;
    // Kosaraju's, because petgraph's Tarjan recurses as deep as the longest chain.
    let mut groups = kosaraju_scc(&network);
    groups.retain(|group| group.len() > 1 || network.contains_edge(group[0], group[0]));
    groups.iter_mut().for_each(|group| group.sort_by_key(|&member| graph.order(member)));
    groups.sort_by_key(|group| graph.order(group[0]));
    let record = |group: &Vec<SymbolId>| {
        let cycle = shortest_cycle(cx, &network, group)?;
        let site = network.edge_weight(cycle[0], cycle[1]).copied().flatten();
        let item = site.map_or(Item::Symbol(cycle[0]), Item::Use);
        Ok((item, [ids(graph, group), group.len().into(), ids(graph, &cycle)]))
    };
    let records: Result<Vec<_>> = groups.iter().map(record).collect();
    Ok(Rows::table(["members", "size", "cycle"], records?))
}

/// A shortest cycle through two or more of `group`, or else its only member's own. It ends where it starts.
fn shortest_cycle(cx: &Context, network: &Network, group: &[SymbolId]) -> Result<Vec<SymbolId>> {
    let mut allowed: RoaringBitmap = group.iter().map(|member| member.0).collect();
    let mut best: Option<Vec<SymbolId>> = None;
    for &start in group {
        cx.check()?;
        // Every cycle through `start` is seen now, so later searches can do without it.
        allowed.remove(start.0);
        let mut before = FxHashMap::default();
        let mut frontier = vec![start];
        for _ in 2..best.as_ref().map_or(usize::MAX, |best| best.len() - 1) {
            let steps = frontier.iter().flat_map(|&from| network.neighbors(from).map(move |to| (from, to)));
            let fresh = steps.filter(|&(from, to)| {
                allowed.contains(to.0) && !before.contains_key(&to) && before.insert(to, from).is_none()
            });
            frontier = fresh.map(|(_, to)| to).collect();
            if let Some(&last) = frontier.iter().find(|&&last| network.contains_edge(last, start)) {
                let back = std::iter::successors(Some(last), |node| before.get(node).copied());
                best = Some([start].into_iter().chain(back).collect_vec().into_iter().rev().collect());
                break;
            }
            if frontier.is_empty() {
                break;
            }
        }
    }
    Ok(best.unwrap_or_else(|| vec![group[0]; 2]))
}
