//! How one part of a project reaches another by way of code that lies in none.

use std::collections::VecDeque;

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use crate::snapshot::{Graph, SiteId, SiteView, SymbolId};

/// Sets of symbols that share none, by their numbers.
#[derive(Default)]
pub struct Parts {
    pub each: Vec<RoaringBitmap>,
    pub all: RoaringBitmap,
    numbers: FxHashMap<u32, usize>,
}

impl Parts {
    /// Adds a part, without what earlier ones hold.
    pub fn push(&mut self, symbols: &RoaringBitmap) {
        let own = symbols - &self.all;
        self.numbers.extend(own.iter().map(|id| (id, self.each.len())));
        self.all |= &own;
        self.each.push(own);
    }

    pub fn of(&self, symbol: SymbolId) -> Option<usize> {
        self.numbers.get(&symbol.0).copied()
    }
}

/// The uses that enter, cross and leave the code between the parts.
pub struct Between<'a> {
    graph: &'a Graph,
    parts: &'a Parts,
    /// Whether a file is one stop, whichever of its symbols is used.
    by_file: bool,
    /// For each part, the first use of each stop from each of its own.
    exits: Vec<Vec<(SiteId, SymbolId, SymbolId)>>,
    /// For each part, the stops that use it, with what they use.
    entries: Vec<Vec<(SymbolId, SymbolId)>>,
    users: FxHashMap<SymbolId, Vec<SymbolId>>,
    used: FxHashMap<SymbolId, Vec<SymbolId>>,
}

/// The shortest ways to one part.
pub struct Ways {
    /// For each stop that leads there, the next one, or the end.
    next: FxHashMap<SymbolId, (SymbolId, bool)>,
}

impl<'a> Between<'a> {
    /// Takes `sites` in row order, so that ties between chains fall the same way in any index.
    pub fn new(graph: &'a Graph, parts: &'a Parts, by_file: bool, sites: impl Iterator<Item = SiteView<'a>>) -> Self {
        let (count, (users, used)) = (parts.each.len(), Default::default());
        let (exits, entries) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        let mut between = Self { graph, parts, by_file, exits, entries, users, used };
        let step = |site: SiteView| {
            let ends = [site.from(), site.to()?];
            Some((site.id(), ends.map(|end| parts.of(end)), ends.map(|end| between.stop(end))))
        };
        for (site, sides, [from, to]) in sites.filter_map(step).unique_by(|step| (step.1, step.2)).collect_vec() {
            match sides {
                [Some(part), None] => between.exits[part].push((site, from, to)),
                [None, Some(part)] => between.entries[part].push((from, to)),
                [None, None] => {
                    between.users.entry(to).or_default().push(from);
                    between.used.entry(from).or_default().push(to);
                }
                [Some(_), Some(_)] => {}
            }
        }
        between
    }

    /// What stands for `symbol` in a chain.
    pub fn stop(&self, symbol: SymbolId) -> SymbolId {
        self.graph.symbol(symbol).file().filter(|_| self.by_file).map_or(symbol, |file| file.symbol())
    }

    pub fn ways_to(&self, part: usize) -> Ways {
        let (mut next, mut waiting) = (FxHashMap::default(), VecDeque::new());
        waiting.extend(self.entries[part].iter().map(|&(stop, end)| (stop, end, true)));
        while let Some((stop, after, is_last)) = waiting.pop_front() {
            next.entry(stop).or_insert_with(|| {
                waiting.extend(self.users.get(&stop).into_iter().flatten().map(|&user| (user, stop, false)));
                (after, is_last)
            });
        }
        Ways { next }
    }

    /// Each use by which `part` sets out on one of `ways`, with the chain from its start to its end.
    pub fn chains(&self, part: usize, ways: &Ways) -> Vec<(SiteId, Vec<SymbolId>)> {
        let chain = |&(site, from, first): &(SiteId, SymbolId, SymbolId)| {
            let rest = std::iter::successors(Some(ways.next.get(&first)?), |(stop, is_last)| {
                ways.next.get(stop).filter(|_| !is_last)
            });
            Some((site, [from, first].into_iter().chain(rest.map(|(stop, _)| *stop)).collect()))
        };
        self.exits[part].iter().filter_map(chain).collect()
    }

    /// The stops that these parts lead to.
    pub fn ahead_of(&self, parts: impl Iterator<Item = usize>) -> RoaringBitmap {
        let mut waiting = parts.flat_map(|part| &self.exits[part]).map(|exit| exit.2).collect_vec();
        let mut reached = RoaringBitmap::new();
        while let Some(stop) = waiting.pop() {
            if reached.insert(stop.0) {
                waiting.extend(self.used.get(&stop).into_iter().flatten());
            }
        }
        reached
    }

    /// The symbols of the stops on `ways`.
    pub fn behind(&self, ways: &Ways) -> RoaringBitmap {
        let symbols = ways.next.keys().flat_map(|&stop| {
            let file = self.graph.symbol(stop).file().filter(|_| self.by_file);
            file.map_or(stop.0..stop.0 + 1, |file| file.symbols())
        });
        symbols.collect::<RoaringBitmap>() - &self.parts.all
    }
}
