//! How lately and how often symbols changed.

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use roaring::RoaringBitmap;

use super::Codebase;
use crate::history::{Depth, Error, History, Question, Timelines};
use crate::model::Kind;
use crate::snapshot::SymbolId;

/// The timelines of those `symbols` that lie in a repository, over the last `days` or all time.
pub fn timelines(
    code: Codebase<'_>,
    symbols: &RoaringBitmap,
    days: Option<u32>,
    depth: Depth,
) -> Result<Timelines, Error> {
    let history = code.memo.get(0, Mutex::<History>::default);
    let mut history = history.lock().unwrap_or_else(PoisonError::into_inner);
    let Codebase { tree, graph, cancel, .. } = code;
    history.timelines(Question { tree, graph, cache: &code.cache(), cancel, days, depth }, symbols.iter().map(SymbolId))
}

/// Those among `symbols` that are in the most changed tenth of their file's symbols of the same sort.
pub fn hotspots(code: Codebase<'_>, symbols: &RoaringBitmap, days: u32) -> Result<RoaringBitmap, Error> {
    let graph = code.graph;
    let files = symbols.iter().filter_map(|id| graph.symbol(SymbolId(id)).file()).unique_by(|file| file.id());
    let neighbours: RoaringBitmap = files.flat_map(|file| file.symbols()).collect();
    let timelines = timelines(code, &neighbours, Some(days), Depth::All)?;
    // A class changes whenever a method does, so it would always beat them.
    let peers = timelines.iter().into_group_map_by(|&(&id, _)| {
        let symbol = graph.symbol(id);
        let sort = match symbol.kind() {
            kind if kind.is_function() => Kind::Function,
            kind if kind.is_class() => Kind::Class,
            kind => kind,
        };
        (symbol.path(), sort)
    });
    let hottest = peers.into_values().flat_map(|peers| {
        let tenth = peers.len().div_ceil(10);
        let changed = peers.into_iter().filter(|(_, timeline)| timeline.churn() > 0);
        changed.sorted_by_key(|&(id, timeline)| (Reverse(timeline.churn()), timeline.age(), id)).take(tenth)
    });
    Ok(hottest.map(|(id, _)| id.0).collect::<RoaringBitmap>() & symbols)
}
