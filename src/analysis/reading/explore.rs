//! What follows from the symbols that answer a question: their chains of calls, key lines and users.

use itertools::Itertools;
use roaring::RoaringBitmap;

use super::explore_ranking::{Call, Exploration};
use super::{Sources, without_long_doc};
use crate::analysis::reach::direct_uses;
use crate::analysis::search::Match;
use crate::model::Marks;
use crate::snapshot::{Graph, SymbolId, SymbolView};

/// How many lines of a symbol are picked for their words.
const WORDY_LINES: usize = 2;
/// How comments start, and what one counts for: alone in an excerpt, it is half a sentence.
const COMMENTS: [&str; 5] = ["#", "//", "/*", "*", "--"];
const COMMENT_WORTH: f32 = 0.3;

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

    /// The lines of a symbol that matter, best first: its calls of the others, then those with most of the question.
    pub fn key_lines(&self, graph: &Graph, sources: &Sources<'_>, symbol: SymbolView<'_>, terms: &[Match]) -> Vec<u32> {
        let line = |call: &Call| match call.site {
            Some(site) => graph.site(site).position().line,
            None => graph.symbol(call.to).line(),
        };
        let mut lines = self.calls.iter().filter(|call| call.from == symbol.id()).map(line).collect_vec();
        let Some(text) = symbol.file().map(|file| sources.text(file)) else { return lines };
        let worth = |number| {
            let line = text.line(number).trim_start().to_lowercase();
            let worth: f32 = terms.iter().filter(|term| line.contains(term.stem())).map(|term| term.weight).sum();
            if COMMENTS.iter().any(|start| line.starts_with(start)) { worth * COMMENT_WORTH } else { worth }
        };
        let body = without_long_doc(&text, symbol).into_iter();
        let body = body.filter(|&number| number > symbol.line() && !lines.contains(&number));
        let scored = body.map(|number| (worth(number), number)).filter(|&(worth, _)| worth > 0.0);
        let best = scored.k_smallest_by(WORDY_LINES, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        lines.extend(best.map(|(_, number)| number));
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
