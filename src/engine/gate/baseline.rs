//! The baseline file: how often each rule may find each thing. It is sorted, with one entry a line.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::answer::{Code, Diagnostic, Row};
use crate::workspace;

/// Users commit these files, so every later release must read every earlier version.
const VERSION: u64 = 1;
const STALE_SHOWN: usize = 5;

pub struct Baseline {
    path: PathBuf,
    stored: Stored,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    /// By rule, then by [`Row::finding_key`].
    rules: BTreeMap<String, BTreeMap<String, usize>>,
}

/// One rule's entries that no finding has claimed yet.
pub struct Known(BTreeMap<String, usize>);

impl Baseline {
    /// A file that is no baseline is refused even for an update, which would overwrite it.
    pub fn open(path: &Path, may_be_missing: bool) -> Result<Self, Diagnostic> {
        let refuse =
            |why: String| Diagnostic::new(Code::Io, format!("cannot use the baseline {}: {why}", path.display()));
        let stored = match workspace::read_file(path) {
            Ok(bytes) => parse(&workspace::decode_text(&bytes)).map_err(refuse)?,
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(refuse(error.to_string())),
            Err(_) if may_be_missing => Stored { version: VERSION, rules: BTreeMap::new() },
            Err(_) => return Err(refuse("it does not exist".to_owned()).hint("--update-baseline makes it")),
        };
        Ok(Self { path: path.to_owned(), stored })
    }

    pub fn known(&self, rule: &str) -> Known {
        Known(self.stored.rules.get(rule).cloned().unwrap_or_default())
    }

    /// Replaces one rule's entries. Those of other rules stay, since other scripts may share the file.
    pub fn record(&mut self, rule: &str, findings: &[Row]) {
        self.stored.rules.insert(rule.to_owned(), findings.iter().map(Row::finding_key).counts().into_iter().collect());
        self.stored.rules.retain(|_, entries| !entries.is_empty());
    }

    pub fn unused_note(&self, ran: &[String]) -> Option<String> {
        let unused = self.stored.rules.keys().filter(|rule| !ran.contains(rule)).join(", ");
        (!unused.is_empty()).then(|| format!("the baseline also has entries for rules that did not run: {unused}"))
    }

    pub fn save(&self) -> Result<(), Diagnostic> {
        let text = serde_json::to_string_pretty(&self.stored).expect("maps of strings serialise") + "\n";
        workspace::replace_file(&self.path, &text)
            .map_err(|error| Diagnostic::new(Code::Io, format!("cannot write {}: {error}", self.path.display())))
    }
}

fn parse(text: &str) -> Result<Stored, String> {
    let value: serde_json::Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
    match value["version"].as_u64() {
        Some(version) if version > VERSION => Err(format!("a newer tql wrote it, in version {version}")),
        _ => serde_json::from_value(value).map_err(|error| error.to_string()),
    }
}

impl Known {
    /// Uses up an entry for the row, if one is left.
    pub fn claim(&mut self, row: &Row) -> bool {
        self.0.get_mut(&row.finding_key()).filter(|left| **left > 0).map(|left| *left -= 1).is_some()
    }

    /// Names the entries that were left unclaimed.
    pub fn stale_note(&self) -> Option<String> {
        let stale = self.0.iter().filter(|&(_, &left)| left > 0).map(|(key, _)| key).collect_vec();
        let more =
            if stale.len() > STALE_SHOWN { format!(" and {} more", stale.len() - STALE_SHOWN) } else { String::new() };
        let shown = stale.iter().take(STALE_SHOWN).join("; ");
        (!stale.is_empty())
            .then(|| format!("in the baseline but no longer found: {shown}{more} (--update-baseline drops them)"))
    }
}
