//! What a change may break: the walk behind `impact` and `affected`.
//!
//! It errs on the side of too much. Besides every edge at any confidence, it follows the uses that leave no edge:
//! `links` has them all.

mod impact;
mod implicit;
mod links;
mod loading;
mod names;
mod selection;
mod uses;

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

pub use self::impact::{Impact, impact};
pub use self::links::Why;
use self::links::{Link, Links};
pub use self::selection::{Selection, affected, is_test_run};
pub use self::uses::{SURE, Use, dependents, direct_uses, former_uses, relatives, tested};
use super::Codebase;
use crate::model::Kind;
use crate::snapshot::{Graph, SiteId, SymbolId};

/// Where a change starts.
#[derive(Clone, Debug)]
pub enum Seed {
    /// A symbol, with all its members.
    Symbol(SymbolId),
    /// A symbol that was deleted or renamed, or a file that is not in the graph.
    Absent(Absent),
}

/// A name that the graph does not have.
#[derive(Clone, Debug)]
pub struct Absent {
    pub path: String,
    pub name: String,
    pub qualified: String,
    pub kind: Kind,
}

impl Absent {
    /// The qualified name of what it was a member of.
    fn owner(&self) -> Option<&str> {
        self.qualified.strip_suffix(&self.name)?.strip_suffix('.').filter(|_| self.kind != Kind::File)
    }
}

/// A symbol that the change reaches, by its shortest way.
#[derive(Clone, Copy, Debug)]
pub struct Reached {
    pub symbol: SymbolId,
    /// 0 for a seed.
    pub depth: u32,
    pub confidence: f64,
    /// The symbol before it on the way; none for a seed or a former user.
    pub via: Option<SymbolId>,
    pub site: Option<SiteId>,
    pub why: Why,
}

/// The seeds and all that they reach, nearest first.
fn walk(code: Codebase<'_>, seeds: &[Seed]) -> Vec<Reached> {
    let graph = code.graph;
    let absent = absent(seeds);
    let former = former_uses(code, &absent);
    let mut seen = with_members(graph, seeds);
    let links = Links::new(code, &seen);
    let start = |symbol| Reached { symbol, depth: 0, confidence: 1.0, via: None, site: None, why: Why::Changed };
    let mut reached = graph.in_order(&seen).map(start).collect_vec();
    let mut level = 0..reached.len();
    for depth in 1.. {
        let mut next = FxHashMap::<SymbolId, Reached>::default();
        let mut offer = |from: Option<&Reached>, link: Link| {
            if seen.contains(link.symbol.0) {
                return;
            }
            let confidence = from.map_or(1.0, |from| from.confidence) * f64::from(link.confidence) / 100.0;
            let via = from.map(|from| from.symbol);
            let new = Reached { symbol: link.symbol, depth, confidence, via, site: link.site, why: link.why };
            let tie = |way: &Reached| (way.site.is_none(), way.site.map(|site| graph.site_order(site)), way.why);
            let best = next.entry(link.symbol).or_insert(new);
            if confidence > best.confidence || (confidence == best.confidence && tie(&new) < tie(best)) {
                *best = new;
            }
        };
        for (absent, former) in absent.iter().zip(&former).filter(|_| depth == 1) {
            links.of_absent(absent, former, &mut |link| offer(None, link));
        }
        for from in &reached[level] {
            links.of(from.symbol, depth == 1, &mut |link| offer(Some(from), link));
        }
        if next.is_empty() || code.cancel.is_cancelled() {
            break;
        }
        seen.extend(next.keys().map(|symbol| symbol.0));
        level = reached.len()..reached.len() + next.len();
        reached.extend(next.into_values().sorted_by_cached_key(|new| graph.order(new.symbol)));
    }
    reached
}

fn absent(seeds: &[Seed]) -> Vec<&Absent> {
    seeds.iter().filter_map(|seed| if let Seed::Absent(absent) = seed { Some(absent) } else { None }).collect()
}

/// The seeds that are in the graph, and all that they hold.
fn with_members(graph: &Graph, seeds: &[Seed]) -> RoaringBitmap {
    let mut all = RoaringBitmap::new();
    let present = seeds.iter().filter_map(|seed| if let Seed::Symbol(id) = seed { Some(*id) } else { None });
    let mut waiting = present.collect_vec();
    while let Some(id) = waiting.pop() {
        let symbol = graph.symbol(id);
        if all.insert(id.0) {
            waiting.extend(symbol.children());
            // A method written here may be a member of a type written elsewhere.
            let file = symbol.file().filter(|_| symbol.kind() == Kind::File);
            waiting.extend(file.into_iter().flat_map(|file| file.symbols()).map(SymbolId));
        }
    }
    all
}
