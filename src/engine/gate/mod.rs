//! Which of a rule's rows count as findings: not those allowed in a comment, known to a baseline, or there before a branch.

mod allow;
mod baseline;
mod since;
mod unused;

use std::path::PathBuf;

use itertools::Itertools;

use self::allow::Comments;
use self::baseline::Baseline;
use self::since::Since;
pub use self::unused::UnusedAllows;
use crate::analysis::Codebase;
use crate::answer::{Answer, Diagnostic, Finding};
use crate::query::plan::Statement;
use crate::query::run::Context;

/// What a request excuses, besides the findings that a `tql: allow(rule)` comment does.
#[derive(Clone, Debug, Default)]
pub struct Gate {
    /// A file of findings that are known and put up with.
    pub baseline: Option<PathBuf>,
    /// Writes today's findings to the baseline, instead of comparing them with it.
    pub update_baseline: bool,
    /// A git revision: only findings that its merge base did not have count.
    pub since: Option<String>,
    pub unused_allows: UnusedAllows,
}

/// A [`Gate`] at work on one request.
pub(super) struct Sieve<'a> {
    gate: &'a Gate,
    code: Codebase<'a>,
    comments: Comments<'a>,
    baseline: Option<Baseline>,
    since: Option<Since<'a>>,
}

impl<'a> Sieve<'a> {
    pub fn new(gate: &'a Gate, code: Codebase<'a>) -> Result<Self, Diagnostic> {
        let baseline = gate.baseline.as_ref().map(|path| Baseline::open(path, gate.update_baseline)).transpose()?;
        let since = gate.since.as_ref().map(|since| Since::new(code, since)).transpose()?;
        Ok(Self { gate, code, comments: Comments::new(code), baseline, since })
    }

    /// Whether findings need their measures, which may be costly.
    pub fn needs_measures(&self) -> bool {
        self.baseline.is_some() || self.since.is_some()
    }

    /// Takes the excused findings out, and gives notes on how many they were.
    pub fn sift(
        &mut self,
        cx: &Context,
        (rule, statement): (&str, &Statement),
        findings: &mut Vec<Finding>,
    ) -> Result<Vec<String>, Diagnostic> {
        let is_allowed = |finding: &Finding| finding.rows().filter(|row| self.comments.allow(rule, row)).count() > 0;
        let mut notes = Vec::from_iter(excuse(findings, "allowed by a comment", is_allowed));
        // Both see all findings, or one that is old in both ways would excuse a new one like it.
        let were_there = self.since.as_ref().map(|since| since.were_there(cx, (rule, statement), findings));
        let mut were_there = were_there.transpose()?.unwrap_or_default();
        if let Some(baseline) = &mut self.baseline {
            if self.gate.update_baseline {
                baseline.record(rule, findings);
            }
            let mut known = baseline.known(rule);
            let is_known = findings.iter().map(|finding| known.claim(finding)).collect_vec();
            were_there =
                were_there.into_iter().zip(&is_known).filter(|(_, known)| !**known).map(|(old, _)| old).collect();
            let mut is_known = is_known.into_iter();
            notes.extend(excuse(findings, "in the baseline", |_| is_known.next() == Some(true)));
            notes.extend(known.notes());
        }
        if let Some(since) = &self.gate.since {
            let mut were_there = were_there.into_iter();
            notes.extend(excuse(findings, &format!("already in {since}"), |_| were_there.next() == Some(true)));
        }
        Ok(notes)
    }

    /// Once every rule has run, accounts for the rest of the comments and of the baseline, and writes that if it was
    /// updated. `are_all` says that the rules were the project's.
    pub fn finish(self, answers: &mut Vec<Answer>, are_all: bool) -> Result<(), Diagnostic> {
        unused::report(self.code, self.comments, self.gate.unused_allows, are_all, answers);
        if let Some(last) = answers.last_mut() {
            last.notes.extend(self.since.into_iter().flat_map(|since| since.base.notes));
        }
        let Some(baseline) = self.baseline else { return Ok(()) };
        let ran: Vec<_> = answers.iter().filter_map(|answer| Some(answer.rule.as_ref()?.name.clone())).collect();
        // After a fault, the other rules may have run on half their definitions.
        let is_sound = answers.iter().all(|answer| answer.fault.is_none());
        if let Some(last) = answers.last_mut() {
            last.notes.extend(baseline.unused_note(&ran));
            if self.gate.update_baseline && !is_sound {
                last.notes.push("the baseline is left as it was, since not every rule could run".to_owned());
            }
        }
        if self.gate.update_baseline && is_sound { baseline.save() } else { Ok(()) }
    }
}

fn excuse(findings: &mut Vec<Finding>, reason: &str, mut is_excused: impl FnMut(&Finding) -> bool) -> Option<String> {
    let before = findings.len();
    findings.retain(|finding| !is_excused(finding));
    (findings.len() < before).then(|| format!("{} {reason}", before - findings.len()))
}
