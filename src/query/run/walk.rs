//! The one traversal, under `follow`, `paths`, `cycles` and the pseudo-classes that walk.

use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::Context;
use crate::analysis::quality::is_code;
use crate::model::{EdgeKind, Evidence, FOLLOWED, Kind, Marks, SiteFlags};
use crate::query::Result;
use crate::query::plan::{Args, Depth};
use crate::snapshot::{Direction, Graph, SiteView, SymbolId};
use crate::walk::{Course, Links, REMOTE, Search, Step, Way};

/// Which steps a walk may take.
#[derive(Clone, Copy)]
pub struct Walker<'a> {
    pub edges: &'a [EdgeKind],
    pub direction: Direction,
    pub min_confidence: u8,
    pub dispatch: bool,
    /// Whether a call that only value flow explains is a site to list. If not, it is a gap.
    pub flow: bool,
    /// Sites with any of these are left out.
    pub without: SiteFlags,
    /// So are these.
    pub excepted: Option<&'a RoaringBitmap>,
    /// Whether a path may have a link or a redirect anywhere. If not, only as its first edge: every page links to
    /// others, and serving it runs none of them.
    pub browses: bool,
}

/// How far a walk goes with a step.
#[derive(PartialEq)]
enum Passage {
    Open,
    /// It gets to the step's end, but not past it.
    Last,
    Closed,
}

impl<'a> Walker<'a> {
    pub fn new(edges: &'a [EdgeKind], direction: Direction) -> Self {
        let (without, excepted, browses) = (SiteFlags::empty(), None, false);
        Self { edges, direction, min_confidence: FOLLOWED, dispatch: true, flow: true, without, excepted, browses }
    }

    /// Takes `min_confidence`, `dispatch`, `flow`, `type_only` and `deferred` from `args`, where it has them.
    #[must_use]
    pub fn configured(mut self, args: &Args) -> Self {
        let turned_off = |name| args.has(name) && !args.flag(name);
        if args.has("min_confidence") {
            self.min_confidence = args.hundredths("min_confidence");
        }
        self.dispatch = !turned_off("dispatch");
        self.flow = !turned_off("flow");
        self.without.set(SiteFlags::TYPE_ONLY, turned_off("type_only"));
        self.without.set(SiteFlags::DEFERRED, turned_off("deferred"));
        self
    }

    #[must_use]
    pub fn except(self, sites: &'a RoaringBitmap) -> Self {
        Self { excepted: Some(sites).filter(|sites| !sites.is_empty()), ..self }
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

    pub fn course(&self) -> Course<'a> {
        let Self { edges, direction, dispatch, .. } = *self;
        Course { edges, direction, min_confidence: self.min_confidence.max(REMOTE), dispatch }
    }

    /// Whether a site is sure enough to be a row.
    pub fn is_sure_of(&self, site: SiteView) -> bool {
        site.confidence() >= self.min_confidence && (self.flow || site.evidence() != Evidence::Flow)
    }

    pub fn leaves_out(&self, site: SiteView) -> bool {
        site.flags().intersects(self.without) || self.excepted.is_some_and(|sites| sites.contains(site.id().0))
    }

    /// The symbols whose edges are those of `node`.
    pub fn symbols_of(&self, graph: &Graph, node: SymbolId) -> std::ops::Range<u32> {
        let file = self.between_files().then(|| graph.symbol(node).file()).flatten();
        file.map_or(node.0..node.0 + 1, |file| file.symbols())
    }

    /// Visits each step from the node `from`, in no set order.
    pub fn steps(&self, links: &Links, from: SymbolId, mut visit: impl FnMut(Step)) {
        let (graph, is_choosy) = (links.graph, !self.without.is_empty() || self.excepted.is_some());
        for symbol in self.symbols_of(graph, from) {
            links.steps(SymbolId(symbol), self.course(), |step| {
                let is_left_out = is_choosy && step.site().is_some_and(|it| self.leaves_out(graph.site(it)));
                let symbol = self.node(graph, step.symbol);
                if !is_left_out && step.confidence >= self.min_confidence && !(self.between_files() && symbol == from) {
                    visit(Step { symbol, ..step });
                }
            });
        }
    }

    /// Those of `symbols` with a step that passes `test`.
    pub fn having_step(&self, cx: &Context, symbols: &RoaringBitmap, test: impl Fn(Step) -> bool) -> RoaringBitmap {
        let has_step = |&symbol: &u32| {
            let mut found = false;
            for start in self.starts(cx.graph, &RoaringBitmap::from([symbol])) {
                self.steps(&cx.links, SymbolId(start), |step| found = found || test(step));
            }
            found
        };
        symbols.iter().filter(has_step).collect()
    }

    /// Where one step leads from any of the nodes `from`.
    pub fn neighbours(&self, cx: &Context, from: impl IntoIterator<Item = u32>) -> RoaringBitmap {
        let mut found = Vec::new();
        from.into_iter().for_each(|node| self.steps(&cx.links, SymbolId(node), |step| found.push(step.symbol.0)));
        set_of(found)
    }

    /// For a step from `from`, which lies `depth` steps from the start.
    fn passage(&self, graph: &Graph, (from, depth): (SymbolId, u32), step: Step) -> Passage {
        let target = if self.direction == Direction::Out { step.symbol } else { from };
        let is_navigation = || step.site().is_some_and(|site| graph.site(site).is_navigation());
        let only_points = match self.between_files() {
            true => step.site().is_some_and(|site| is_manifest_entry(graph.site(site))),
            false => !self.browses && graph.symbol(target).kind() == Kind::Route && is_navigation(),
        };
        match self.direction {
            _ if !only_points => Passage::Open,
            Direction::In => Passage::Last,
            Direction::Out if depth == 0 => Passage::Open,
            Direction::Out => Passage::Closed,
        }
    }

    /// The nodes whose shortest path from `symbols`, of at least one edge, has a length within `depth`.
    pub fn reach(&self, cx: &Context, symbols: &RoaringBitmap, depth: Depth) -> Result<RoaringBitmap> {
        let mut frontier = self.starts(cx.graph, symbols);
        let (links, mut expanded) = (cx.links.for_one_walk(), frontier.clone());
        let (mut seen, mut kept) = (RoaringBitmap::new(), RoaringBitmap::new());
        for length in 1..=depth.most {
            cx.check()?;
            let (mut open, mut last) = (Vec::new(), Vec::new());
            for node in frontier.iter().map(SymbolId) {
                self.steps(&links, node, |step| match self.passage(cx.graph, (node, length - 1), step) {
                    Passage::Open => open.push(step.symbol.0),
                    Passage::Last => last.push(step.symbol.0),
                    Passage::Closed => {}
                });
            }
            let mut arrived = set_of(open);
            frontier = &arrived - &expanded;
            expanded |= &frontier;
            arrived.extend(last);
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
    ) -> Result<FxHashMap<SymbolId, Way>> {
        let (links, mut search) = (cx.links.for_one_walk(), Search::new(cx.graph));
        let mut frontier: Vec<_> = starts.iter().map(|start| (SymbolId(start), 0, 1.0)).collect();
        let (mut missing, mut expanded) = (wanted.map(RoaringBitmap::len), starts.clone());
        for depth in 1..=most {
            let mut onward = Vec::new();
            // Of the symbols that share a key only the first crosses it, so the order must not depend on their numbers.
            if self.min_confidence < FOLLOWED {
                frontier.sort_by_cached_key(|&(symbol, ..)| cx.graph.order(symbol));
            }
            for &from in &frontier {
                cx.check()?;
                self.steps(&links, from.0, |step| {
                    let passage = self.passage(cx.graph, (from.0, from.1), step);
                    let is_new = passage != Passage::Closed && search.take(from, step);
                    if is_new && wanted.is_some_and(|wanted| wanted.contains(step.symbol.0)) {
                        missing = missing.map(|missing| missing - 1);
                    }
                    onward.extend((passage == Passage::Open && expanded.insert(step.symbol.0)).then_some(step.symbol));
                });
            }
            frontier = onward.into_iter().map(|node| (node, depth, search.ways[&node].confidence)).collect();
            if frontier.is_empty() || missing == Some(0) {
                break;
            }
        }
        Ok(search.ways)
    }
}

/// Whether a manifest names a program here. Code that imports `package.json` for its version loads none of those.
pub fn is_manifest_entry(site: SiteView) -> bool {
    site.flags().contains(SiteFlags::ENTRY) && !is_code(&site.file())
}

fn set_of(mut ids: Vec<u32>) -> RoaringBitmap {
    ids.sort_unstable();
    ids.into_iter().collect()
}
