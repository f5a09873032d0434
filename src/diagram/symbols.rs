//! Pictures whose boxes are symbols. A box takes over the edges of all that it contains.

use std::iter;

use rustc_hash::FxHashMap;

use super::Size;
use super::folders::folder_of;
use super::subjects::{Links, Subjects, Use, cap_note};
use crate::answer::{Link, Node, Picture};
use crate::model::Kind;
use crate::snapshot::{Graph, SymbolId, SymbolView};

/// The first of `symbols`, as nodes in the same order.
pub fn picture(subjects: &Subjects, symbols: &[SymbolId], most: Size) -> Picture {
    let graph = subjects.graph;
    let drawn = &symbols[..symbols.len().min(most.boxes)];
    let indices: FxHashMap<_, _> = drawn.iter().copied().zip(0..).collect();
    let node_of = |symbol| lineage(graph, symbol).find_map(|symbol| indices.get(&symbol).copied());
    let mut links = Links::default();
    subjects.uses(drawn, |Use { from, to, edge, confidence, dispatched }| {
        if dispatched && !indices.contains_key(&to) {
            return;
        }
        let is_recursion = from == to && indices.contains_key(&from);
        if let (Some(from), Some(to)) = (node_of(from), node_of(to))
            && (from != to || is_recursion)
        {
            let is_walked = subjects.is_walked(drawn[from], drawn[to]);
            links.add(Link { from, to, edge, confidence, count: 1, is_walked });
        }
    });
    let nodes = drawn.iter().map(|&symbol| node(graph.symbol(symbol))).collect();
    let notes = Vec::from_iter(cap_note(most.boxes, symbols.len(), "symbols"));
    links.finish(Picture { nodes, notes, ..Picture::default() }, most)
}

/// The symbol, then each that it is a member of.
pub fn lineage(graph: &Graph, symbol: SymbolId) -> impl Iterator<Item = SymbolId> {
    iter::successors(Some(symbol), |&symbol| graph.symbol(symbol).parent())
}

/// The name by which a box knows a symbol, given that it stands in its folder.
pub fn label(symbol: SymbolView<'_>) -> &str {
    if symbol.kind() == Kind::File { symbol.name() } else { symbol.qualified() }
}

fn node(symbol: SymbolView) -> Node {
    Node {
        id: symbol.id_text(),
        label: label(symbol).to_owned(),
        kind: symbol.kind(),
        group: symbol.path().map(folder_of).unwrap_or_default().to_owned(),
        extent: symbol.path().map(|path| (path.to_owned(), symbol.start_line().max(1), symbol.end_line())),
    }
}
