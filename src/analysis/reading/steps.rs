//! The steps that control can take between the project's functions.

use std::cell::RefCell;
use std::rc::Rc;

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use crate::model::{EdgeKind, FOLLOWED, Kind};
use crate::snapshot::{Direction, Graph, SiteId, SymbolId};
use crate::walk::is_use;

/// Where steps lead, each with its first site.
type Ends = Rc<[(SymbolId, SiteId)]>;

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

    fn find(&self, symbol: SymbolId, direction: Direction) -> Ends {
        let (graph, mut steps) = (self.graph, Vec::new());
        for edge in EdgeKind::IN_EXPRESSIONS {
            graph.steps(symbol, edge, direction, true, |step| {
                let to = if direction == Direction::Out { step.symbol } else { symbol };
                let is_sure = step.confidence >= FOLLOWED && step.symbol != symbol;
                // To name a route is to make a link, and not to follow it.
                let may_run = || edge == EdgeKind::Calls || graph.symbol(to).kind().is_function();
                if is_sure && !self.aside.contains(step.symbol.0) && self.runs(step.symbol) && may_run() {
                    steps.extend(
                        step.site.filter(|&site| is_use(graph, graph.site(site))).map(|site| (step.symbol, site)),
                    );
                }
            });
        }
        steps.sort_by_cached_key(|&(symbol, site)| (graph.site_order(site), graph.order(symbol)));
        steps.into_iter().unique_by(|&(symbol, _)| symbol).collect()
    }
}
