//! The baseline file: what each rule may find, how often, and how bad it may be. It is sorted, with one entry a line.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;

use crate::answer::{Code, Diagnostic, Finding, Measure, Row, Subject};
use crate::model::EdgeKind;
use crate::workspace;

/// Users commit these files, so every later release must read every earlier version.
const VERSION: u64 = 2;
const SHOWN: usize = 5;

pub struct Baseline {
    path: PathBuf,
    /// By rule.
    rules: BTreeMap<String, Entries>,
}

/// By [`Row::finding_key`].
type Entries = BTreeMap<String, Entry>;
/// By name.
type Measures = BTreeMap<String, f64>;

#[derive(Deserialize)]
struct Stored {
    #[serde(rename = "version")]
    _version: u64,
    rules: BTreeMap<String, Entries>,
}

/// The findings of one key.
#[derive(Clone, Deserialize)]
#[serde(untagged)]
enum Entry {
    /// How many there are. Version 1 has only this form.
    Counted(usize),
    Measured(Vec<Measures>),
}

/// One rule's entries that no finding has claimed yet.
#[derive(Default)]
pub struct Known {
    left: Entries,
    /// Findings that are known, but were not as bad: by key, what grew.
    worse: BTreeMap<String, String>,
    /// How many findings have a measure that their entry lacks.
    unmeasured: usize,
}

impl Baseline {
    /// A file that is no baseline is refused even for an update, which would overwrite it.
    pub fn open(path: &Path, may_be_missing: bool) -> Result<Self, Diagnostic> {
        let refuse =
            |why: String| Diagnostic::new(Code::Io, format!("cannot use the baseline {}: {why}", path.display()));
        let rules = match workspace::read_file(path) {
            Ok(bytes) => parse(&workspace::decode_text(&bytes)).map_err(refuse)?,
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(refuse(error.to_string())),
            Err(_) if may_be_missing => BTreeMap::new(),
            Err(_) => return Err(refuse("it does not exist".to_owned()).hint("--update-baseline makes it")),
        };
        Ok(Self { path: path.to_owned(), rules })
    }

    pub fn known(&self, rule: &str) -> Known {
        Known { left: self.rules.get(rule).cloned().unwrap_or_default(), ..Known::default() }
    }

    /// Replaces one rule's entries. Those of other rules stay, since other scripts may share the file.
    pub fn record(&mut self, rule: &str, findings: &[Finding]) {
        self.rules.insert(rule.to_owned(), Known::of(findings).left);
        self.rules.retain(|_, entries| !entries.is_empty());
    }

    pub fn unused_note(&self, ran: &[String]) -> Option<String> {
        let unused = self.rules.keys().filter(|rule| !ran.contains(rule)).join(", ");
        (!unused.is_empty()).then(|| format!("the baseline also has entries for rules that did not run: {unused}"))
    }

    pub fn save(&self) -> Result<(), Diagnostic> {
        let entries = |entries: &Entries| object(entries.iter().map(|(key, entry)| (key, entry.written())), "    ");
        let rules = object(self.rules.iter().map(|(rule, all)| (rule, entries(all))), "  ");
        workspace::replace_file(&self.path, format!("{{\n  \"version\": {VERSION},\n  \"rules\": {rules}\n}}\n"))
            .map_err(|error| Diagnostic::new(Code::Io, format!("cannot write {}: {error}", self.path.display())))
    }
}

fn parse(text: &str) -> Result<BTreeMap<String, Entries>, String> {
    let value: serde_json::Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
    if let Some(version) = value["version"].as_u64().filter(|&version| version > VERSION) {
        return Err(format!("a newer tql wrote it, in version {version}"));
    }
    serde_json::from_value(value).map(|stored: Stored| stored.rules).map_err(|error| error.to_string())
}

/// A JSON object with one member a line, which merges well.
fn object<'a>(members: impl Iterator<Item = (&'a String, String)>, indent: &str) -> String {
    match members.map(|(key, value)| format!("{indent}  {}: {value}", json!(key))).join(",\n") {
        lines if lines.is_empty() => "{}".to_owned(),
        lines => format!("{{\n{lines}\n{indent}}}"),
    }
}

/// Rounded, so that the last digits of a ratio cannot differ between two runs.
fn stored(measure: &Measure) -> f64 {
    (measure.value * 1e6).round() / 1e6
}

impl Entry {
    fn written(&self) -> String {
        let one =
            |measures: &Measures| measures.iter().map(|(name, value)| format!("{}: {value}", json!(name))).join(", ");
        match self {
            Self::Counted(count) => count.to_string(),
            Self::Measured(all) => {
                format!("[{}]", all.iter().map(|measures| format!("{{{}}}", one(measures))).join(", "))
            }
        }
    }

    fn is_used_up(&self) -> bool {
        matches!(self, Self::Counted(0)) || matches!(self, Self::Measured(all) if all.is_empty())
    }
}

impl Known {
    pub fn of(findings: &[Finding]) -> Self {
        let rows = findings.iter().flat_map(Finding::measured_rows).map(|(row, measures)| {
            (row.finding_key(), measures.iter().map(|measure| (measure.name.clone(), stored(measure))).collect())
        });
        let entry = |all: Vec<Measures>| match all.iter().all(Measures::is_empty) {
            true => Entry::Counted(all.len()),
            false => Entry::Measured(all),
        };
        Self {
            left: rows.into_group_map().into_iter().map(|(key, all)| (key, entry(all))).collect(),
            ..Self::default()
        }
    }

    /// Uses up entries for the finding, and tells whether they cover it.
    pub fn claim(&mut self, finding: &Finding) -> bool {
        let (mut files, mut others) = (Vec::new(), Vec::new());
        for (row, measures) in finding.measured_rows() {
            let is_file = matches!(&row.subject, Subject::Site(site) if site.usage.as_ref().is_some_and(|it| it.edge == EdgeKind::Imports));
            if is_file { &mut files } else { &mut others }.push(self.claim_row(row, measures));
        }
        // An import stays the same when the package that it loads gains a file.
        (files.is_empty() || files.contains(&true)) && !others.contains(&false)
    }

    fn claim_row(&mut self, row: &Row, measures: &[Measure]) -> bool {
        let key = row.finding_key();
        let all = match self.left.get_mut(&key).filter(|entry| !entry.is_used_up()) {
            None => return false,
            Some(Entry::Counted(left)) => {
                *left -= 1;
                self.unmeasured += usize::from(!measures.is_empty());
                return true;
            }
            Some(Entry::Measured(all)) => all,
        };
        // For each measure that is past its limit, what it was, and by how much it is better now.
        let margins = |then: &Measures| {
            let past =
                measures.iter().filter(|now| now.is_past_limit).filter_map(|now| Some((now, *then.get(&now.name)?)));
            past.map(|(now, then)| {
                (now, then, if now.higher_is_worse { then - stored(now) } else { stored(now) - then })
            })
            .collect_vec()
        };
        let grown = |then: &Measures| margins(then).into_iter().find(|(.., margin)| *margin < 0.0);
        let slack = |index: &usize| margins(&all[*index]).iter().map(|(.., margin)| margin).sum::<f64>();
        // Of several findings with one key, each takes the tightest entry, and leaves the wider ones to the worse.
        match (0..all.len()).filter(|&index| grown(&all[index]).is_none()).min_by(|a, b| slack(a).total_cmp(&slack(b)))
        {
            Some(index) => {
                let then = all.remove(index);
                self.unmeasured += usize::from(measures.iter().any(|now| !then.contains_key(&now.name)));
                true
            }
            None => {
                let growth =
                    grown(&all[0]).map(|(now, then, _)| format!("{} from {then} to {}", now.name, stored(now)));
                self.worse.extend(growth.map(|growth| (key, growth)));
                false
            }
        }
    }

    /// What grew worse, what cannot be held to a measure, and the entries that were left unclaimed.
    pub fn notes(&self) -> Vec<String> {
        let worse = listed(self.worse.iter().map(|(key, growth)| format!("{key} {growth}").trim_start().to_owned()));
        let stale = self.left.iter().filter(|(key, entry)| !entry.is_used_up() && !self.worse.contains_key(*key));
        let stale = listed(stale.map(|(key, _)| key.clone()));
        let notes = [
            worse.map(|worse| format!("worse than in the baseline: {worse}")),
            (self.unmeasured > 0).then(|| {
                format!(
                    "the baseline has no measure for {}, which may have grown; --update-baseline adds them",
                    self.unmeasured
                )
            }),
            stale.map(|stale| format!("in the baseline but no longer found: {stale} (--update-baseline drops them)")),
        ];
        notes.into_iter().flatten().collect()
    }
}

fn listed(items: impl Iterator<Item = String>) -> Option<String> {
    let items = items.collect_vec();
    let more = if items.len() > SHOWN { format!(" and {} more", items.len() - SHOWN) } else { String::new() };
    (!items.is_empty()).then(|| format!("{}{more}", items.iter().take(SHOWN).join("; ")))
}
