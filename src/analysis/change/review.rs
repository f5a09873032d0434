//! How risky each change is, and why.

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::namesakes::means_namesake;
use super::{Change, How};
use crate::analysis::api::{self, ApiChange, api_changes};
use crate::analysis::reach::{Use, dependents, direct_uses, former_uses, tested};
use crate::analysis::runs::Runs;
use crate::analysis::{Codebase, Places, Reason, Risk, Version};
use crate::languages::is_prose;
use crate::model::{EdgeKind, Evidence, Kind, Marks};
use crate::snapshot::{Direction, Graph, SymbolId, SymbolView};
use crate::walk::{Links, POSSIBLE, Subject, Trace};

/// How many steps away a dependent still counts as in the blast radius.
const BLAST_DEPTH: u32 = 3;
/// A blast radius above this needs a second look.
const WIDE: u64 = 25;
/// A function is hard to test above this complexity.
const COMPLEX: u16 = 10;

/// One change, judged.
pub struct Finding {
    pub change: Change,
    pub verdict: Risk,
    pub reasons: Vec<Reason>,
    /// The symbols that surely depend on it nearby, tests aside.
    pub blast: u64,
    /// The tests that surely reach it within the same distance.
    pub tests: u64,
}

/// The findings, the riskiest first.
pub struct Review {
    pub findings: Vec<Finding>,
    pub verdict: Risk,
}

struct Reviewer<'a> {
    code: Codebase<'a>,
    graph: &'a Graph,
    old: &'a Graph,
    runs: Option<&'a Runs>,
    tests: RoaringBitmap,
    tested: RoaringBitmap,
    changed: RoaringBitmap,
}

pub fn review(code: Codebase<'_>, then: &Arc<Version>, changes: Vec<Change>, runs: Option<&Runs>) -> Review {
    let graph = code.graph;
    let changed = changes.iter().filter_map(|change| Some(change.symbol?.0)).collect();
    let reviewer = Reviewer {
        code,
        graph,
        old: &then.graph,
        runs,
        tests: graph.marked(Marks::TEST),
        tested: tested(code, runs),
        changed,
    };
    let absent = changes.iter().map(|change| change.absent(Some(then))).collect_vec();
    let mut former = former_uses(code, &absent.iter().flatten().collect_vec()).into_iter();
    let former =
        absent.iter().map(|absent| absent.as_ref().and_then(|_| former.next()).unwrap_or_default()).collect_vec();

    let breaks = breaks(code, then, &changes);
    let judge = |((change, uses), breaks): ((Change, Vec<Use>), _)| reviewer.judge(change, &uses, breaks);
    let mut findings: Vec<_> = changes.into_par_iter().zip(former).zip(breaks).map(judge).collect();
    findings.sort_by_key(|finding| std::cmp::Reverse((finding.verdict, finding.blast)));
    Review { verdict: findings.first().map_or(Risk::Safe, |finding| finding.verdict), findings }
}

type Reasons = Vec<(Risk, Reason)>;

/// For each change, how it breaks the API. A break that no change is about goes to the first in the file that offered the name.
fn breaks(code: Codebase<'_>, then: &Version, changes: &[Change]) -> Vec<Reasons> {
    let mut reasons = changes.iter().map(|_| Reasons::new()).collect_vec();
    let (mut by_id, mut by_path) = (FxHashMap::default(), FxHashMap::default());
    for (at, change) in changes.iter().enumerate().rev() {
        by_id.extend(change.symbol.map(|id| (code.graph.symbol(id).id_text(), at)));
        by_id.extend(change.former.as_ref().map(|former| (former.id(), at)));
        by_path.extend(change.former.as_ref().map(|former| (former.path.as_str(), at)));
        by_path.insert(change.place(code.graph).0, at);
    }
    let all = if changes.is_empty() { Vec::new() } else { api_changes(code.at(then), code) };
    for ApiChange { subject, path, differences, .. } in all.into_iter().filter(ApiChange::is_breaking) {
        let symbol = subject.view([&then.graph, code.graph]);
        let at = by_id.get(&symbol.id_text()).or(by_path.get(&*path)).copied().unwrap_or(0);
        for difference in differences.into_iter().filter(api::Difference::is_breaking) {
            let risk = if matches!(difference, api::Difference::Unrouted(_)) { Risk::Review } else { Risk::Caution };
            reasons[at].push((risk, Reason::BreaksApi(symbol.name().to_owned(), difference)));
        }
    }
    reasons
}

impl Reviewer<'_> {
    fn judge(&self, change: Change, former: &[Use], mut reasons: Reasons) -> Finding {
        if change.breaks_syntax {
            reasons.push((Risk::Unsafe, Reason::NewSyntaxErrors));
        }
        if let Some(count) = change.packages.as_ref().map(Vec::len) {
            reasons.push((if count == 0 { Risk::Safe } else { Risk::Caution }, Reason::Packages(count)));
        } else if change.how == How::Unanalysed {
            let is_prose = change.former.as_ref().is_some_and(|file| is_prose(&file.path));
            reasons.push((if is_prose { Risk::Safe } else { Risk::Caution }, Reason::Unanalysed));
        }
        self.judge_loss(&change, former, &mut reasons);

        let broken: RoaringBitmap =
            former.iter().filter(|found| found.is_dangling).map(|found| found.trace.from(self.graph).0).collect();
        let mut near = dependents(self.graph, &broken, BLAST_DEPTH - 1) | broken;
        near |= dependents(self.graph, &change.symbol.iter().map(|id| id.0).collect(), BLAST_DEPTH);
        let (blast, tests) = (near.difference_len(&self.tests), near.intersection_len(&self.tests));
        if let Some(symbol) = change.symbol.map(|id| self.graph.symbol(id)) {
            self.judge_edit(&change, symbol, blast, &mut reasons);
        }
        if reasons.is_empty() {
            reasons.push((Risk::Safe, self.why_safe(&change, &near)));
        }
        reasons.sort_by_key(|&(verdict, _)| std::cmp::Reverse(verdict));
        let verdict = reasons.first().map_or(Risk::Safe, |&(verdict, _)| verdict);
        Finding { change, verdict, reasons: reasons.into_iter().map(|(_, reason)| reason).collect(), blast, tests }
    }

    /// For a change with nothing against it, given what depends on it nearby.
    fn why_safe(&self, change: &Change, near: &RoaringBitmap) -> Reason {
        let Some(symbol) = change.symbol.map(|id| self.graph.symbol(id)) else { return Reason::NoUsesLeft };
        let id = symbol.id_text();
        let ran = self.runs.into_iter().flat_map(|runs| runs.tests_of(&id));
        let ran = ran.map(|file| self.graph.symbol(file).id_text()).sorted().collect_vec();
        match ran.first() {
            _ if self.tests.contains(symbol.id().0) => Reason::IsTest,
            _ if change.absent(None).is_some() => Reason::NoUsesLeft,
            Some(first) => Reason::Ran(ran.len(), first.clone()),
            None if symbol.kind().is_function() => {
                let tests = (near & &self.tests).into_iter().map(SymbolId);
                Reason::Tested(tests.min_by_key(|&id| self.graph.order(id)).map(|id| self.graph.symbol(id).id_text()))
            }
            None if change.how == How::Added => Reason::IsNew,
            None => Reason::NarrowBlast(near.difference_len(&self.tests)),
        }
    }

    /// For a name that is gone.
    fn judge_loss(&self, change: &Change, former: &[Use], reasons: &mut Reasons) {
        let Some((gone, was)) = change.absent(None).zip(change.former.as_ref()) else { return };
        let (dangling, doubtful): (Vec<&Use>, Vec<&Use>) = former.iter().partition(|found| found.is_dangling);
        let name = was.symbol.name.clone();
        let is_unresolved = |trace: &Trace| {
            trace.site().is_none_or(|site| {
                self.graph.site(site).target().is_none_or(|to| {
                    to.kind() == Kind::External && self.graph.site(site).evidence() == Evidence::Convention
                })
            })
        };
        let doubtful = doubtful.iter().map(|found| found.trace).filter(is_unresolved);
        let doubtful = doubtful.filter(|&trace| !means_namesake(self.code, trace, &gone));
        if let Some(places) = self.places(dangling.iter().map(|found| found.trace)) {
            reasons.push((Risk::Unsafe, Reason::StillUsed(name, places)));
        } else if let Some(places) = self.places(doubtful) {
            reasons.push((Risk::Review, Reason::MayStillBeUsed(name, places)));
        } else if was.symbol.marks.contains(Marks::TEST | Marks::ENTRY) && change.how == How::Deleted {
            reasons.push((Risk::Caution, Reason::TestGone));
        } else if was.symbol.marks.intersects(Marks::EXPORTED | Marks::ENTRY)
            && !matches!(was.symbol.kind, Kind::Section | Kind::Key)
            && !is_test_file(&was.path, self.graph)
            && !reasons.iter().any(|(_, reason)| matches!(reason, Reason::BreaksApi(..)))
        {
            reasons.push((Risk::Caution, Reason::WasPublic(name)));
        }
    }

    /// For what is there now.
    fn judge_edit(&self, change: &Change, symbol: SymbolView<'_>, blast: u64, reasons: &mut Reasons) {
        let (id, was) = (symbol.id(), change.former.as_ref().map(|former| &former.symbol));
        if self.tests.contains(id.0) {
            return;
        }
        let takes_all_calls = || {
            let former = change.former.as_ref().and_then(|former| self.old.symbol_with_id(&former.id()));
            // An override would have to take the new parameters too.
            self.graph.sites_at(id, EdgeKind::Overrides, Direction::In).next().is_none()
                && former.is_some_and(|old| api::only_gained_options([self.old, self.graph], old, id))
        };
        if change.how == How::Signature
            && (symbol.kind().is_function() || symbol.kind().is_class())
            && !takes_all_calls()
        {
            let untouched =
                direct_uses(self.graph, id).into_iter().filter(|step| !self.changed.contains(step.symbol.0));
            if let Some(places) = self.places(untouched.filter_map(|step| step.site).map(Trace::Site)) {
                reasons.push((Risk::Review, Reason::UsesUnchanged(places)));
            } else if let Some(places) = self.places(self.mentions(symbol)) {
                reasons.push((Risk::Review, Reason::MentionsUnchanged(places)));
            }
        }
        let is_edit = matches!(change.how, How::Signature | How::Body);
        if is_edit && blast > WIDE && symbol.kind() != Kind::File {
            reasons.push((Risk::Review, Reason::WideBlast(blast)));
        }
        if symbol.kind().is_function() && (is_edit || change.how == How::Added) && !self.tested.contains(id.0) {
            let is_recorded = self.runs.is_some_and(|runs| runs.idle.contains(id.0));
            reasons.push((Risk::Caution, if is_recorded { Reason::NeverRan } else { Reason::Untested }));
        }
        let (before, after) = (was.map_or(0, |was| was.metrics.complexity), symbol.metrics().complexity);
        if after > before.max(COMPLEX) {
            reasons.push((Risk::Caution, Reason::ComplexityRose(after)));
        }
        if symbol.kind() == Kind::Key {
            reasons.push((Risk::Caution, Reason::Setting(self.places(self.mentions(symbol)))));
        }
    }

    /// The likely mentions of a symbol in code that did not change.
    fn mentions(&self, symbol: SymbolView<'_>) -> impl Iterator<Item = Trace> {
        let mut found = Vec::new();
        Links::new(self.graph).mentions(&Subject::of(self.graph, symbol), &EdgeKind::DEPENDS, |mention| {
            found.extend((mention.confidence >= POSSIBLE).then_some(mention.trace));
        });
        found.into_iter().filter(|trace| !self.changed.contains(trace.from(self.graph).0))
    }

    fn places(&self, traces: impl Iterator<Item = Trace>) -> Option<Places> {
        let places = traces.map(|trace| trace.place(self.graph)).map(|(file, position)| (file.path(), position.line));
        let places = places.sorted().dedup().collect_vec();
        let &(path, line) = places.first()?;
        Some(Places { path: path.to_owned(), line, more: places.len() - 1 })
    }
}

fn is_test_file(path: &str, graph: &Graph) -> bool {
    let is_test = |id: SymbolId| graph.symbol(id).marks().contains(Marks::TEST);
    graph.file_at(path).is_some_and(|file| is_test(file.symbol()))
}
