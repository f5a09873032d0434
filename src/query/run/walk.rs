//! The one traversal, under `follow`, `paths`, `cycles` and the pseudo-classes that walk.

use std::collections::hash_map::Entry;

use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::Context;
use crate::model::{EdgeKind, Marks, SiteFlags};
use crate::query::Result;
use crate::query::plan::{Args, Depth};
use crate::snapshot::{Direction, Graph, SiteId, Step, SymbolId};

/// In hundredths. Sites below it are not followed unless a query says so.
const DEFAULT_CONFIDENCE: u8 = 50;

/// Which steps a walk may take.
#[derive(Clone, Copy)]
pub struct Walker<'a> {
    pub edges: &'a [EdgeKind],
    pub direction: Direction,
    pub min_confidence: u8,
    pub dispatch: bool,
    /// Sites with any of these are left out.
    pub without: SiteFlags,
}

/// How a walk came to a symbol: by the most confident of the shortest paths.
#[derive(Clone, Copy)]
pub struct Reached {
    pub depth: u32,
    pub confidence: f64,
    /// The symbol before, and the site between the two.
    pub via: SymbolId,
    pub site: Option<SiteId>,
}

impl Reached {
    /// The confidence without the noise that products leave in the last digits.
    pub fn rounded_confidence(&self) -> f64 {
        (self.confidence * 1e4).round() / 1e4
    }
}

impl<'a> Walker<'a> {
    pub fn new(edges: &'a [EdgeKind], direction: Direction) -> Self {
        Self { edges, direction, min_confidence: DEFAULT_CONFIDENCE, dispatch: true, without: SiteFlags::empty() }
    }

    /// Takes `min_confidence`, `dispatch`, `type_only` and `deferred` from `args`, where it has them.
    #[must_use]
    pub fn configured(mut self, args: &Args) -> Self {
        let turned_off = |name| args.has(name) && !args.flag(name);
        if args.has("min_confidence") {
            self.min_confidence = args.hundredths("min_confidence");
        }
        self.dispatch = !turned_off("dispatch");
        self.without.set(SiteFlags::TYPE_ONLY, turned_off("type_only"));
        self.without.set(SiteFlags::DEFERRED, turned_off("deferred"));
        self
    }

    #[must_use]
    pub fn reversed(self) -> Self {
        Self { direction: self.direction.reversed(), ..self }
    }

    /// A walk over imports alone goes from file to file, wherever in a file the import is written.
    pub fn between_files(&self) -> bool {
        self.edges == [EdgeKind::Imports]
    }

    /// The symbol that stands for `symbol` in this walk.
    pub fn node(&self, graph: &Graph, symbol: SymbolId) -> SymbolId {
        match self.between_files().then(|| graph.symbol(symbol).file()) {
            Some(Some(file)) => file.symbol(),
            _ => symbol,
        }
    }

    pub fn nodes(&self, graph: &Graph, symbols: &RoaringBitmap) -> RoaringBitmap {
        match self.between_files() {
            true => symbols.iter().map(|symbol| self.node(graph, SymbolId(symbol)).0).collect(),
            false => symbols.clone(),
        }
    }

    /// The nodes from which to walk for `symbols`. What calls a constructor counts as calling its class.
    pub fn starts(&self, graph: &Graph, symbols: &RoaringBitmap) -> RoaringBitmap {
        let mut nodes = self.nodes(graph, symbols);
        if self.direction == Direction::In && self.edges.contains(&EdgeKind::Calls) {
            let classes = symbols.iter().map(SymbolId).filter(|&symbol| graph.symbol(symbol).kind().is_class());
            nodes.extend(classes.flat_map(|class| graph.constructors(class)).map(|constructor| constructor.0));
        }
        nodes
    }

    /// The class that a step to `symbol` arrives at as well: the mirror of [`starts`](Self::starts).
    fn class_also_reached(&self, graph: &Graph, symbol: SymbolId) -> Option<SymbolId> {
        let symbol = graph.symbol(symbol);
        let calls = self.direction == Direction::Out && self.edges.contains(&EdgeKind::Calls);
        let class = (calls && symbol.marks().contains(Marks::CONSTRUCTOR)).then(|| symbol.parent())?;
        class.filter(|&class| graph.symbol(class).kind().is_class())
    }

    /// Visits each step from the node `from`, in no set order.
    pub fn steps(&self, cx: &Context, from: SymbolId, mut visit: impl FnMut(Step)) {
        let graph = cx.graph;
        let between_files = self.between_files();
        let file = between_files.then(|| graph.symbol(from).file()).flatten();
        for symbol in file.map_or(from.0..from.0 + 1, |file| file.symbols()) {
            for &edge in self.edges {
                graph.steps(SymbolId(symbol), edge, self.direction, self.dispatch, |step| {
                    let left_out = |site| !self.without.is_empty() && graph.site(site).flags().intersects(self.without);
                    let symbol = self.node(graph, step.symbol);
                    if step.site.is_some_and(left_out) || between_files && symbol == from {
                    } else if step.confidence < self.min_confidence {
                        cx.passed_over.borrow_mut().extend(step.site.map(|site| site.0));
                    } else {
                        visit(Step { symbol, ..step });
                    }
                });
            }
        }
    }

    /// Those of `symbols` with a step that passes `test`.
    pub fn having_step(&self, cx: &Context, symbols: &RoaringBitmap, test: impl Fn(Step) -> bool) -> RoaringBitmap {
        let has_step = |&symbol: &u32| {
            let mut found = false;
            for start in self.starts(cx.graph, &RoaringBitmap::from([symbol])) {
                self.steps(cx, SymbolId(start), |step| found = found || test(step));
            }
            found
        };
        symbols.iter().filter(has_step).collect()
    }

    /// Where one step leads from any of the nodes `from`.
    pub fn neighbours(&self, cx: &Context, from: impl IntoIterator<Item = u32>) -> RoaringBitmap {
        let mut found = Vec::new();
        from.into_iter().for_each(|node| self.steps(cx, SymbolId(node), |step| found.push(step.symbol.0)));
        found.sort_unstable();
        found.into_iter().collect()
    }

    /// The nodes whose shortest path from `symbols`, of at least one edge, has a length within `depth`.
    pub fn reach(&self, cx: &Context, symbols: &RoaringBitmap, depth: Depth) -> Result<RoaringBitmap> {
        let mut frontier = self.starts(cx.graph, symbols);
        let mut expanded = frontier.clone();
        let (mut seen, mut kept) = (RoaringBitmap::new(), RoaringBitmap::new());
        for length in 1..=depth.most {
            cx.check()?;
            let mut arrived = self.neighbours(cx, &frontier);
            frontier = &arrived - &expanded;
            expanded |= &frontier;
            let classes = arrived.iter().filter_map(|node| self.class_also_reached(cx.graph, SymbolId(node)));
            arrived |= classes.map(|class| class.0).collect::<RoaringBitmap>();
            if length >= depth.least {
                kept |= &arrived - &seen;
            }
            seen |= arrived;
            if frontier.is_empty() {
                break;
            }
        }
        Ok(kept)
    }

    /// How each node within `most` steps of the nodes `starts` is reached. It ends early once all of `wanted` are.
    pub fn search(
        &self,
        cx: &Context,
        starts: &RoaringBitmap,
        most: u32,
        wanted: Option<&RoaringBitmap>,
    ) -> Result<FxHashMap<SymbolId, Reached>> {
        let mut reached = FxHashMap::<SymbolId, Reached>::default();
        let mut frontier: Vec<_> = starts.iter().map(|start| (SymbolId(start), 1.0)).collect();
        let mut missing = wanted.map(RoaringBitmap::len);
        // Ties go to the earlier place, never to the smaller number, which depends on the index's past.
        let place = |way: &Reached| (way.site.map(|site| cx.graph.site_order(site)), cx.graph.order(way.via));
        for depth in 1..=most {
            cx.check()?;
            let mut arrived = Vec::new();
            for &(via, so_far) in &frontier {
                self.steps(cx, via, |step| {
                    let confidence = so_far * f64::from(step.confidence) / 100.0;
                    let way = Reached { depth, confidence, via, site: step.site };
                    match reached.entry(step.symbol) {
                        Entry::Vacant(entry) => {
                            entry.insert(way);
                            arrived.push(step.symbol);
                        }
                        Entry::Occupied(mut entry) => {
                            let known = entry.get();
                            let order =
                                || confidence.total_cmp(&known.confidence).then_with(|| place(known).cmp(&place(&way)));
                            if known.depth == depth && order().is_gt() {
                                entry.insert(way);
                            }
                        }
                    }
                });
            }
            if let Some((missing, wanted)) = missing.as_mut().zip(wanted) {
                *missing -= arrived.iter().filter(|node| wanted.contains(node.0)).count() as u64;
            }
            arrived.retain(|node| !starts.contains(node.0));
            frontier = arrived.into_iter().map(|node| (node, reached[&node].confidence)).collect();
            if frontier.is_empty() || missing == Some(0) {
                break;
            }
        }
        Ok(reached)
    }
}
