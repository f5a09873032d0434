//! Running a part of a plan on the project as it was at a commit.

use std::mem::take;
use std::sync::Arc;

use itertools::Itertools;

use super::answer::make;
use super::{Context, Item, Rows, Setting, gaps, verdict};
use crate::analysis::Version;
use crate::answer::Row;
use crate::history::{Fallback, Rev};
use crate::query::Result;
use crate::query::plan::Query;

/// What a row of another commit is about.
pub struct Past {
    pub version: Arc<Version>,
    pub item: Item,
}

impl std::fmt::Debug for Past {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} at {}", self.item, self.version.name)
    }
}

impl Context<'_> {
    /// The commit to compare with. Stages further on take it for the one that deleted rows are from.
    pub fn base(&self, since: Option<&str>, fallback: Fallback) -> Result<Rev> {
        let base = self.codebase().repositories()?.base(since, fallback)?;
        base.notes.iter().for_each(|note| self.note(note));
        Ok(self.base.borrow_mut().insert(base).clone())
    }

    /// The version that the statement has compared with, or else that of `HEAD` if there is one.
    pub fn compared(&self) -> Result<Option<Arc<Version>>> {
        let base = self.base.borrow().clone().or_else(|| self.codebase().repositories().ok()?.commit("HEAD").ok());
        let version = base.map(|base| self.codebase().version(&base)).transpose();
        self.check().and(Ok(version?))
    }

    /// Runs `work` on `version`. Its notes and gaps stay there.
    pub fn at<T>(&self, version: &Version, work: impl FnOnce(&Context) -> T) -> T {
        work(&Context::new(&Setting { code: self.codebase().at(version), ..*self.setting }))
    }

    /// The rows that `query` had in `version`. A gap there is one here too.
    pub fn rows_at(&self, version: &Version, query: &Query) -> Result<Vec<(Item, Row)>> {
        self.at(version, |then| {
            self.sought.borrow_mut().retain(|anchor| then.anchored(anchor).is_ok_and(|found| found.is_empty()));
            let rows = then.whole_rows(query);
            let rows = then.check().and(rows)?;
            let (mut account, mut own) = (then.account.take(), self.account.borrow_mut());
            account.doubts = gaps::distinct(then, take(&mut account.doubts));
            own.is_open |= account.is_open;
            let gaps = || verdict::gaps_in_words(then, &account).map(|gaps| format!("at {}, {gaps}", version.name));
            own.in_past = own.in_past.take().or_else(gaps);
            Ok(rows)
        })
    }

    /// The rows of `query`, with all their fields read.
    pub fn whole_rows(&self, query: &Query) -> Result<Vec<(Item, Row)>> {
        let (rows, fields) = (self.rows(query)?, query.schema.added.iter().map(|(name, _)| name.clone()).collect_vec());
        Ok(rows.items(self.graph).zip(make(self, &rows, query.schema.kind, &fields, false)?).collect())
    }

    /// Replaces the value of each row of another commit by what `read` gives there.
    pub(super) fn read_past<T>(
        &self,
        rows: &Rows,
        mut values: Vec<T>,
        read: impl Fn(&Context, &Rows) -> Result<Vec<T>>,
    ) -> Result<Vec<T>> {
        for run in rows.past().into_group_map_by(|(_, past)| Arc::as_ptr(&past.version)).into_values() {
            let old = Rows::list(run.iter().map(|(_, past)| past.item.clone()));
            let read = self.at(&run[0].1.version, |then| read(then, &old))?;
            run.iter().zip(read).for_each(|((row, _), value)| values[*row] = value);
        }
        Ok(values)
    }
}
