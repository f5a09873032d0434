//! The findings that the base of a branch had already, wherever they are now.

use std::cell::OnceCell;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::allow::Comments;
use super::baseline::Known;
use crate::analysis::Codebase;
use crate::analysis::change::{How, changed};
use crate::answer::{Code, Diagnostic, Finding, Row, Subject, Value};
use crate::history::{Fallback, Rev};
use crate::query::plan::Statement;
use crate::query::run::{Context, findings_of};

pub struct Since<'a> {
    code: Codebase<'a>,
    pub base: Rev,
    /// Today's id of each file and symbol that was renamed or moved.
    renames: OnceCell<FxHashMap<String, String>>,
}

impl<'a> Since<'a> {
    pub fn new(code: Codebase<'a>, since: &str) -> Result<Self, Diagnostic> {
        Ok(Self { code, base: code.repositories()?.base(Some(since), Fallback::Tip)?, renames: OnceCell::new() })
    }

    /// For each finding of a rule, whether the base had it and it is no worse now.
    pub fn were_there(
        &self,
        cx: &Context,
        rule: (&str, &Statement),
        findings: &[Finding],
    ) -> Result<Vec<bool>, Diagnostic> {
        if findings.is_empty() {
            return Ok(Vec::new());
        }
        let renames = self.renames()?;
        let today = |id: &str| match (renames.get(id), id.split_once("::")) {
            (Some(new), _) => new.clone(),
            (None, Some((file, name))) => format!("{}::{name}", renames.get(file).map_or(file, String::as_str)),
            (None, None) => id.to_owned(),
        };
        let old = self.findings(cx, rule)?.iter().map(|it| renamed(it, &|id| unnumbered(&today(id)))).collect_vec();
        let new = findings.iter().map(|it| renamed(it, &unnumbered)).collect_vec();

        // Of equal findings, the one whose line reads otherwise is the new one.
        let line = |it: &Finding| (it.row.finding_key(), it.row.place().map(|place| place.text.trim().to_owned()));
        let lines: FxHashSet<_> = old.iter().map(line).collect();
        let (mut known, mut were_there) = (Known::of(&old), vec![false; new.len()]);
        let groups = old.iter().map(|it| members(&it.row)).collect_vec();
        let holders = groups.iter().flat_map(|group| group.iter().map(move |&member| (member, group))).into_group_map();
        for at in (0..new.len()).sorted_by_cached_key(|&at| !lines.contains(&line(&new[at]))) {
            // What is left of a cycle that shrank is no new one.
            let group = members(&new[at].row);
            let mut former = group.iter().take(1).filter_map(|member| holders.get(member)).flatten();
            were_there[at] =
                known.claim(&new[at]) || former.any(|old| old.len() > group.len() && old.is_superset(&group));
        }
        Ok(were_there)
    }

    /// Those that a comment allowed do not count, so that removing the comment brings them up.
    fn findings(&self, cx: &Context, (rule, statement): (&str, &Statement)) -> Result<Vec<Finding>, Diagnostic> {
        let version = self.code.version(&self.base)?;
        let mut found = match cx.at(&version, |then| findings_of(then, statement)) {
            Err(fault) if fault.code != Code::Cancelled => {
                cx.check()?;
                cx.note(format!(
                    "all findings count as new, since the rule fails at {}: {}",
                    version.name, fault.message
                ));
                Vec::new()
            }
            found => found?,
        };
        let mut comments = Comments::new(self.code.at(&version));
        found.retain(|finding| !finding.rows().any(|row| comments.allow(rule, row)));
        Ok(found)
    }

    fn renames(&self) -> Result<&FxHashMap<String, String>, Diagnostic> {
        if let Some(known) = self.renames.get() {
            return Ok(known);
        }
        let changes = changed(self.code, &self.base)?.list.into_iter();
        let renames = changes.filter(|change| matches!(change.how, How::Renamed | How::Moved));
        let renames = renames.filter_map(|it| Some((it.former?.id(), self.code.graph.symbol(it.symbol?).id_text())));
        Ok(self.renames.get_or_init(|| renames.collect()))
    }
}

fn members(row: &Row) -> FxHashSet<&str> {
    let Some(Value::List(members)) = row.field("members") else { return FxHashSet::default() };
    members.iter().filter_map(Value::as_str).collect()
}

/// Overloads are numbered in order, so a new one renumbers the others.
fn unnumbered(id: &str) -> String {
    id.rsplit_once('~').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(id, |(name, _)| name).to_owned()
}

/// The finding with each id and path as `rename` gives it.
fn renamed(finding: &Finding, rename: &dyn Fn(&str) -> String) -> Finding {
    fn in_value(value: &Value, rename: &dyn Fn(&str) -> String) -> Value {
        match value {
            Value::Text(text) => rename(text).into(),
            Value::List(items) => items.iter().map(|item| in_value(item, rename)).collect(),
            other => other.clone(),
        }
    }
    let mut finding = finding.clone();
    for row in std::iter::once(&mut finding.row).chain(&mut finding.also) {
        let ids = match &mut row.subject {
            Subject::Symbol(symbol) => [Some(&mut symbol.id), None],
            Subject::Site(site) => [Some(&mut site.from), site.usage.as_mut().and_then(|usage| usage.to.as_mut())],
            Subject::Record { id, .. } => [id.as_mut(), None],
        };
        ids.into_iter().flatten().for_each(|id| *id = rename(id));
        row.fields.iter_mut().for_each(|(_, value)| *value = in_value(value, rename));
    }
    finding
}
