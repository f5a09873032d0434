//! What a change may break: the walks behind `impact` and `affected`.
//!
//! Both go against the edges, by the steps of `dependents`. `impact` takes the sure ones first, and then errs on the
//! side of too much. `affected` weighs each by the chance that a test takes it.

mod chances;
mod dependents;
mod former;
mod impact;
mod kinship;
mod likeliest;
mod packages;
mod selection;
mod twins;
mod uses;

use itertools::Itertools;
use roaring::RoaringBitmap;

use self::dependents::Dependents;
pub use self::former::{Absent, Use, former_uses};
pub use self::impact::{Impact, impact};
pub use self::selection::{Chosen, Selection, affected};
pub use self::uses::{dependents, direct_uses, tested};
use super::Codebase;
use crate::model::Kind;
use crate::snapshot::{Graph, SymbolId};
use crate::walk::{Label, Search, Step, Way};

/// Where a change starts.
#[derive(Clone)]
pub enum Seed {
    /// A symbol, with all its members.
    Symbol(SymbolId),
    /// A symbol that was deleted or renamed, or a file that is not in the graph.
    Absent(Absent),
    /// A manifest or a lock file, with the packages that changed in it if nothing else did.
    Requirements { path: String, packages: Option<Vec<String>> },
}

/// A symbol that the change reaches, by its shortest sure way if it has one, and else by its shortest.
#[derive(Clone, Copy, Debug)]
pub struct Reached {
    pub symbol: SymbolId,
    /// Its `via` is the symbol itself for a seed, and for a user of what is gone.
    pub way: Way,
    pub is_sure: bool,
}

/// The seeds and all that they reach: first the sure ones, and within each group the nearest first.
fn walk(code: Codebase<'_>, seeds: &[Seed]) -> Vec<Reached> {
    let (graph, absent, changed) = (code.graph, absent(seeds), with_members(code.graph, seeds));
    let (former, dependents) = (former_uses(code, &absent), Dependents::new(code, &changed));
    let (mut search, mut settled) = (Search::new(graph), changed.clone());
    let start = |symbol| Way { depth: 0, confidence: 1.0, via: symbol, label: Label::Changed, trace: None };
    search.ways.extend(changed.iter().map(|id| (SymbolId(id), start(SymbolId(id)))));
    let mut levels = vec![graph.in_order(&changed).collect_vec()];
    let mut sure = RoaringBitmap::new();
    for is_sure in [true, false] {
        for depth in 0.. {
            let Some(level) = levels.get(depth).filter(|_| !code.cancel.is_cancelled()) else { break };
            let mut arrived = Vec::new();
            let mut take = |from: (SymbolId, u32, f64), step: Step, search: &mut Search| {
                arrived.extend((!settled.contains(step.symbol.0) && search.take(from, step)).then_some(step.symbol));
            };
            for (absent, former) in absent.iter().zip(&former).filter(|_| depth == 0) {
                dependents
                    .of_absent(absent, former, is_sure, &mut |step| take((step.symbol, 0, 1.0), step, &mut search));
            }
            if depth == 0 && !is_sure {
                packages::users(code, seeds, &mut |step| take((step.symbol, 0, 1.0), step, &mut search));
            }
            for &via in level.iter().take_while(|_| !code.cancel.is_cancelled()) {
                let from = search.at(via);
                dependents.of(via, search.ways[&via], is_sure, &mut |step| take(from, step, &mut search));
            }
            settled.extend(arrived.iter().map(|symbol| symbol.0));
            if !arrived.is_empty() {
                levels.resize(levels.len().max(depth + 2), Vec::new());
                levels[depth + 1].extend(arrived.into_iter().sorted_by_cached_key(|&symbol| graph.order(symbol)));
            }
        }
        if is_sure {
            sure.clone_from(&settled);
        }
    }
    let reached = |symbol: SymbolId| Reached { symbol, way: search.ways[&symbol], is_sure: sure.contains(symbol.0) };
    levels.into_iter().flatten().map(reached).sorted_by_key(|reached| !reached.is_sure).collect()
}

fn absent(seeds: &[Seed]) -> Vec<&Absent> {
    seeds.iter().filter_map(|seed| if let Seed::Absent(absent) = seed { Some(absent) } else { None }).collect()
}

/// The seeds that are in the graph, and all that they hold.
pub fn with_members(graph: &Graph, seeds: &[Seed]) -> RoaringBitmap {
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
