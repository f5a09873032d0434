//! Which of a rule's rows count as findings: not those allowed in a comment, known to a baseline, or in old code.

mod allow;
mod baseline;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use self::allow::Comments;
use self::baseline::Baseline;
use crate::answer::{Answer, Diagnostic, Row, Subject, Value};
use crate::history;
use crate::snapshot::Graph;

/// What a request excuses, besides the findings that a `tql: allow(rule)` comment does.
#[derive(Clone, Debug, Default)]
pub struct Gate {
    /// A file of findings that are known and put up with.
    pub baseline: Option<PathBuf>,
    /// Writes today's findings to the baseline, instead of comparing them with it.
    pub update_baseline: bool,
    /// A git revision: only findings on lines that changed since its merge base count.
    pub since: Option<String>,
}

type ChangedLines = BTreeMap<String, Vec<RangeInclusive<u32>>>;

/// A [`Gate`] at work on one request.
pub(super) struct Sieve<'a> {
    gate: &'a Gate,
    comments: Comments<'a>,
    baseline: Option<Baseline>,
    changed: Option<ChangedLines>,
}

impl<'a> Sieve<'a> {
    pub fn new(gate: &'a Gate, root: &'a Path, graph: &Graph) -> Result<Self, Diagnostic> {
        let baseline = gate.baseline.as_ref().map(|path| Baseline::open(path, gate.update_baseline)).transpose()?;
        let paths = || graph.files().map(|file| file.path());
        let changed = gate.since.as_ref().map(|since| history::changed_lines(root, paths(), since)).transpose()?;
        Ok(Self { gate, comments: Comments::new(root), baseline, changed })
    }

    /// Takes the excused rows out, and gives notes on how many they were.
    pub fn sift(&mut self, rule: &str, rows: &mut Vec<Row>) -> Vec<String> {
        let mut notes = Vec::from_iter(excuse(rows, "allowed by a comment", |row| self.comments.allow(rule, row)));
        if let Some(baseline) = &mut self.baseline {
            if self.gate.update_baseline {
                baseline.record(rule, rows);
            }
            let mut known = baseline.known(rule);
            notes.extend(excuse(rows, "in the baseline", |row| known.claim(row)));
            notes.extend(known.stale_note());
        }
        if let (Some(changed), Some(since)) = (&self.changed, &self.gate.since) {
            notes.extend(excuse(rows, &format!("in code unchanged since {since}"), |row| !is_changed(row, changed)));
        }
        notes
    }

    /// Once every rule has run, accounts for the rest of the baseline, and writes it if it was updated.
    pub fn finish(self, answers: &mut [Answer]) -> Result<(), Diagnostic> {
        let Some(baseline) = self.baseline else { return Ok(()) };
        let ran: Vec<_> = answers.iter().filter_map(|answer| Some(answer.rule.as_ref()?.name.clone())).collect();
        if let Some(last) = answers.last_mut() {
            last.notes.extend(baseline.unused_note(&ran));
        }
        if self.gate.update_baseline { baseline.save() } else { Ok(()) }
    }
}

fn excuse(rows: &mut Vec<Row>, reason: &str, mut is_excused: impl FnMut(&Row) -> bool) -> Option<String> {
    let before = rows.len();
    rows.retain(|row| !is_excused(row));
    (rows.len() < before).then(|| format!("{} {reason}", before - rows.len()))
}

/// A finding that has no place in the source cannot be shown to be old, and so counts.
fn is_changed(row: &Row, changed: &ChangedLines) -> bool {
    let mut files = row.members().map(|id| id.split_once("::").map_or(id, |(file, _)| file)).peekable();
    if files.peek().is_some() {
        return files.any(|file| changed.contains_key(file));
    }
    let Some(place) = row.place() else { return true };
    let Some(lines) = changed.get(&place.file) else { return false };
    let last = match &row.subject {
        Subject::Symbol(symbol) => symbol.end_line.max(place.line),
        Subject::Site(_) => row.field("end_line").and_then(Value::as_f64).map_or(place.line, |line| line as u32),
        // A record does not know where the symbol that it was made from ends.
        Subject::Record { .. } => u32::MAX,
    };
    lines.iter().any(|lines| *lines.start() <= last && place.line <= *lines.end())
}
