//! The steps that control can take between the project's functions.

use std::cell::RefCell;
use std::rc::Rc;

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{EdgeKind, FOLLOWED, Kind, Marks};
use crate::snapshot::{Direction, Graph, SiteId, SymbolId};
use crate::walk::is_use;

/// A function with this many lines, with those of its callees, counts in full.
const BUSY_LINES: u32 = 20;

/// Where steps lead, each with its first site. That to a callback has none.
type Ends = Rc<[(SymbolId, Option<SiteId>)]>;

/// Sure calls, and the uses that hand a function over to be called. Each symbol's are looked up once.
pub struct Steps<'g> {
    pub graph: &'g Graph,
    /// No step leads to these.
    pub aside: RoaringBitmap,
    known: RefCell<FxHashMap<(SymbolId, Direction), Ends>>,
}

impl<'g> Steps<'g> {
    pub fn new(graph: &'g Graph, aside: RoaringBitmap) -> Self {
        Self { graph, aside, known: RefCell::default() }
    }

    /// In source order.
    pub fn at(&self, symbol: SymbolId, direction: Direction) -> Ends {
        self.known.borrow_mut().entry((symbol, direction)).or_insert_with(|| self.find(symbol, direction)).clone()
    }

    /// Whether control can be in a symbol.
    pub fn runs(&self, symbol: SymbolId) -> bool {
        let kind = self.graph.symbol(symbol).kind();
        kind.is_function() || kind == Kind::Route
    }

    /// From 0 for an accessor to 1 for a function with much to do, in its own lines or in those of what it calls.
    pub fn work(&self, symbol: SymbolId) -> f32 {
        let (mut reached, mut lines) = (vec![symbol], 0);
        for next in 0..BUSY_LINES {
            let Some(&id) = reached.get(next as usize) else { break };
            let function = self.graph.symbol(id);
            lines += function.end_line().saturating_sub(function.line());
            if lines >= BUSY_LINES {
                return 1.0;
            }
            let callees = self.at(id, Direction::Out);
            reached.extend(callees.iter().map(|&(callee, _)| callee).filter(|it| !reached.contains(it)).collect_vec());
        }
        lines as f32 / BUSY_LINES as f32
    }

    fn find(&self, symbol: SymbolId, direction: Direction) -> Ends {
        let graph = self.graph;
        let mut steps = self.uses(symbol, direction);
        if direction == Direction::Out {
            // An abstract method says nothing where the call also leads to one with a body.
            let is_abstract = |id| graph.symbol(id).marks().contains(Marks::ABSTRACT);
            let with_body: FxHashSet<_> = steps.iter().filter(|step| !is_abstract(step.0)).map(|step| step.1).collect();
            steps.retain(|&(callee, site)| !is_abstract(callee) || !with_body.contains(&site));
        }
        steps.sort_by_cached_key(|&(symbol, site)| (graph.site_order(site), graph.order(symbol)));
        let callbacks = match direction {
            Direction::Out => graph.symbol(symbol).children().into_iter().filter(|&id| self.is_callback(id)).collect(),
            Direction::In => Vec::from_iter(graph.symbol(symbol).enclosing().filter(|_| self.is_callback(symbol))),
        };
        let steps = steps.into_iter().map(|(end, site)| (end, Some(site)));
        steps.chain(callbacks.into_iter().map(|end| (end, None))).unique_by(|&(end, _)| end).collect()
    }

    /// Whether it is a method of an object that a function makes for a library to call, as `run` in `new Runnable() {..}`.
    fn is_callback(&self, symbol: SymbolId) -> bool {
        let method = self.graph.symbol(symbol);
        method.kind() == Kind::Method
            && method.enclosing().is_some_and(|maker| self.runs(maker))
            && !self.aside.contains(symbol.0)
            && self.uses(symbol, Direction::In).is_empty()
    }

    fn uses(&self, symbol: SymbolId, direction: Direction) -> Vec<(SymbolId, SiteId)> {
        let (graph, mut steps) = (self.graph, Vec::new());
        for edge in EdgeKind::IN_EXPRESSIONS {
            graph.steps(symbol, edge, direction, true, |step| {
                let to = if direction == Direction::Out { step.symbol } else { symbol };
                let is_sure = step.confidence >= FOLLOWED && step.symbol != symbol;
                // To name a route is to make a link, and not to follow it.
                let may_run = || edge == EdgeKind::Calls || graph.symbol(to).kind().is_function();
                if is_sure && !self.aside.contains(step.symbol.0) && self.runs(step.symbol) && may_run() {
                    steps.extend(step.site.filter(|&site| is_step(graph, site)).map(|site| (step.symbol, site)));
                }
            });
        }
        steps
    }
}

/// Whether control goes on through a site. After a link or a redirect, another request starts.
pub fn is_step(graph: &Graph, site: SiteId) -> bool {
    let site = graph.site(site);
    is_use(graph, site) && !site.is_navigation()
}
