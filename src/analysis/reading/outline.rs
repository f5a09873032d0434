//! Signatures as a tree, without bodies.

use std::fmt::Write;

use roaring::RoaringBitmap;

use super::Reading;
use super::listing::clip;
use crate::model::Kind;
use crate::snapshot::{Graph, SymbolId};

/// Each of `symbols` and what it holds, under the path of its file.
pub fn outline(graph: &Graph, symbols: &RoaringBitmap) -> Reading {
    let mut all = symbols - graph.externals();
    let mut waiting: Vec<u32> = all.iter().collect();
    while let Some(id) = waiting.pop() {
        let symbol = graph.symbol(SymbolId(id));
        // A file's outline has what is written there, also where that is a member of a type elsewhere.
        let written = symbol.file().filter(|_| symbol.kind() == Kind::File).into_iter().flat_map(|file| file.symbols());
        let members = written.chain(symbol.children().into_iter().map(|member| member.0));
        waiting.extend(members.filter(|&member| all.insert(member)));
    }

    let (mut text, mut last_path) = (String::new(), None);
    for symbol in graph.in_order(&all).map(|id| graph.symbol(id)) {
        if last_path != symbol.path() {
            last_path = symbol.path();
            let _ = writeln!(text, "# {}", symbol.path().unwrap_or_default());
        }
        if symbol.kind() == Kind::File {
            continue;
        }
        let holders = std::iter::successors(symbol.enclosing(), |&holder| graph.symbol(holder).enclosing());
        let depth =
            holders.filter(|&holder| all.contains(holder.0) && graph.symbol(holder).kind() != Kind::File).count();
        let (first, last) = (symbol.start_line(), symbol.end_line());
        let lines = if first == last { first.to_string() } else { format!("{first}-{last}") };
        let signature = if symbol.signature().is_empty() { symbol.name() } else { symbol.signature() };
        // Where the tree does not show the owner, the line has to.
        let owner = symbol.qualified().strip_suffix(symbol.name()).and_then(|owner| owner.strip_suffix('.'));
        let owner = owner.filter(|_| depth == 0).map(|owner| format!("  (in {owner})")).unwrap_or_default();
        let _ = writeln!(text, "{:indent$}{lines} {}{owner}", "", clip(signature), indent = 2 * depth);
    }
    Reading { text, symbols: graph.in_order(&all).collect() }
}
