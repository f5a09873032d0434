//! UML sequence diagrams, in Mermaid: calls in the order in which they are written.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::mermaid::{document, escape};
use super::subjects::Subjects;
use super::symbols::{label, lineage};
use crate::answer::Link;
use crate::model::{EdgeKind, FOLLOWED, Kind};
use crate::snapshot::{Direction, EdgeStep, SymbolId};

/// How many calls deep a lone function is followed.
const DEPTH: usize = 3;

/// Several rows give the calls among them. One row gives all that it calls in the project.
pub fn diagram(subjects: &Subjects, most: usize) -> (String, Vec<String>) {
    let among = (subjects.symbols.len() > 1).then(|| subjects.symbols.iter().copied().collect());
    let mut trace = Trace {
        subjects,
        among,
        left: most,
        is_cut: false,
        entered: FxHashSet::default(),
        parties: Vec::new(),
        lines: Vec::new(),
    };
    let called: FxHashSet<_> =
        subjects.symbols.iter().flat_map(|&symbol| trace.calls(symbol)).map(|step| step.symbol).collect();
    // Those that nothing calls go first. The others start a trace only if they lie on a cycle.
    for &start in subjects.symbols.iter().sorted_by_key(|symbol| called.contains(symbol)) {
        if !trace.entered.contains(&start)
            && (subjects.symbols.len() == 1 || !trace.calls(start).is_empty())
            && trace.spend()
        {
            let party = trace.party(start);
            trace.lines.push(format!("Note over p{party}: {}", escape(subjects.graph.symbol(start).name())));
            trace.enter(start, 1);
        }
    }
    let mut notes = Vec::from_iter(trace.is_cut.then(|| format!("drew the first {most} steps; narrow the query")));
    notes.extend(
        trace
            .lines
            .is_empty()
            .then(|| "no row calls another; give one function, or a walk such as `callees`".to_owned()),
    );
    let parties = trace.parties.iter().enumerate();
    let parties = parties
        .map(|(index, &party)| format!("participant p{index} as {}", escape(label(subjects.graph.symbol(party)))));
    (document(["sequenceDiagram".to_owned()].into_iter().chain(parties).chain(trace.lines).collect(), &notes), notes)
}

struct Trace<'a> {
    subjects: &'a Subjects<'a>,
    among: Option<FxHashSet<SymbolId>>,
    /// How many more steps may be drawn.
    left: usize,
    is_cut: bool,
    entered: FxHashSet<SymbolId>,
    /// The classes and files that have a lifeline.
    parties: Vec<SymbolId>,
    lines: Vec<String>,
}

impl Trace<'_> {
    /// Draws a function's calls, the first time that it is reached.
    fn enter(&mut self, caller: SymbolId, depth: usize) {
        if self.among.is_none() && depth > DEPTH || !self.entered.insert(caller) {
            return;
        }
        for EdgeStep { symbol: callee, confidence, .. } in self.calls(caller) {
            if !self.spend() {
                return;
            }
            let (from, to) = (self.party(caller), self.party(callee));
            let link = Link { from, to, edge: EdgeKind::Calls, confidence, count: 1, is_walked: false };
            let arrow = if link.is_doubtful() { "-->>" } else { "->>" };
            let name = escape(self.subjects.graph.symbol(callee).name());
            self.lines.push(format!("p{}{arrow}+p{}: {name}()", link.from, link.to));
            self.enter(callee, depth + 1);
            self.lines.push(format!("deactivate p{}", link.to));
        }
    }

    /// The first call of each callee that is to be drawn, in source order.
    fn calls(&self, caller: SymbolId) -> Vec<EdgeStep> {
        let graph = self.subjects.graph;
        let mut steps = Vec::new();
        graph.steps(caller, EdgeKind::Calls, Direction::Out, self.among.is_some(), |step| steps.push(step));
        steps.retain(|step| {
            let is_wanted = self
                .among
                .as_ref()
                .map_or(graph.symbol(step.symbol).file().is_some(), |among| among.contains(&step.symbol));
            is_wanted && (step.confidence >= FOLLOWED || self.subjects.is_walked(caller, step.symbol))
        });
        steps.sort_by_key(|step| (step.site.map(|site| graph.site(site).position()), graph.order(step.symbol)));
        steps.into_iter().unique_by(|step| step.symbol).collect()
    }

    fn party(&mut self, symbol: SymbolId) -> usize {
        let graph = self.subjects.graph;
        let has_lifeline = |kind: Kind| kind.is_class() || kind == Kind::File;
        let party = lineage(graph, symbol).find(|&owner| has_lifeline(graph.symbol(owner).kind())).unwrap_or(symbol);
        self.parties.iter().position(|&known| known == party).unwrap_or_else(|| {
            self.parties.push(party);
            self.parties.len() - 1
        })
    }

    fn spend(&mut self) -> bool {
        self.is_cut |= self.left == 0;
        self.left = self.left.saturating_sub(1);
        !self.is_cut
    }
}
