//! What follows from the symbols that answer a question: their chains of calls, key lines and users.

use itertools::Itertools;
use roaring::RoaringBitmap;

use super::Sources;
use super::explore_ranking::{Call, Exploration};
use crate::analysis::reach::direct_uses;
use crate::analysis::search::Match;
use crate::model::Marks;
use crate::snapshot::{Graph, SymbolId, SymbolView};

/// The sure users of a symbol.
pub struct BlastRadius {
    /// Tests aside.
    pub users: Vec<SymbolId>,
    /// How many files hold those.
    pub files: usize,
    pub tests: usize,
}

impl Exploration {
    /// Leaves out the least relevant symbol.
    pub fn drop_last(&mut self) {
        let dropped = self.symbols.pop();
        self.anchors.retain(|&anchor| Some(anchor) != dropped);
        self.leads.retain(|&lead| Some(lead) != dropped);
        self.calls.retain(|call| Some(call.from) != dropped && Some(call.to) != dropped);
    }

    /// The lines of a symbol that matter, best first: its calls of the others, then those with the rarest terms.
    pub fn key_lines(&self, graph: &Graph, sources: &Sources<'_>, symbol: SymbolView<'_>, terms: &[Match]) -> Vec<u32> {
        let calls = self.calls.iter().filter(|call| call.from == symbol.id());
        let mut lines = calls.map(|call| graph.site(call.site).position().line).collect_vec();
        if symbol.kind().is_function() {
            for term in terms.iter().sorted_by(|a, b| b.weight.total_cmp(&a.weight)) {
                let with_term = sources.lines_where(symbol, |line| line.to_lowercase().contains(term.stem()));
                lines.extend(with_term.into_iter().take(2));
            }
        }
        lines
    }

    /// The calls as chains, each call once, from the start and then from those that nothing here calls.
    pub fn chains(&self) -> Vec<Vec<SymbolId>> {
        let (mut left, mut chains) = (self.calls.clone(), Vec::<Vec<_>>::new());
        while let Some(any) = left.first().copied() {
            let is_first = |call: &&Call| !left.iter().any(|other| other.to == call.from);
            let start = left.iter().find(|call| Some(call.from) == self.start);
            let onward = || left.iter().find(|call| chains.iter().flatten().contains(&call.from));
            let mut chain = vec![start.or_else(onward).or_else(|| left.iter().find(is_first)).unwrap_or(&any).from];
            while let Some(next) = left.iter().position(|call| Some(&call.from) == chain.last()) {
                chain.push(left.remove(next).to);
            }
            chains.push(chain);
        }
        chains
    }

    /// The symbols as they are read: the flow from its start, then the others.
    pub fn in_order(&self) -> Vec<SymbolId> {
        let all = self.chains().into_iter().flatten().chain(self.symbols.iter().copied()).unique();
        all.sorted_by_key(|id| self.leads.contains(id)).collect()
    }
}

pub fn blast_radius(graph: &Graph, symbol: SymbolId) -> BlastRadius {
    let all: RoaringBitmap = direct_uses(graph, symbol).iter().map(|step| step.symbol.0).collect();
    let (tests, users): (Vec<_>, Vec<_>) =
        all.iter().map(SymbolId).partition(|&user| graph.symbol(user).marks().contains(Marks::TEST));
    let files = users.iter().map(|&user| graph.symbol(user).path()).unique().count();
    BlastRadius { users, files, tests: tests.len() }
}
