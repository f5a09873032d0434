//! Runs plans over a graph.

mod anchors;
mod answer;
pub mod catalog;
mod context;
mod exceptions;
mod expr;
mod findings;
pub mod gaps;
mod measures;
mod misses;
mod packages;
mod past;
mod rows;
mod scope;
mod select;
mod texts;
mod verdict;
mod walk;

pub use anchors::{files_ending_with, tidy_path};
pub use answer::{BRANCH_NAMES, Page, RowSink, access, answer, branches, drawable, findings_of};
pub use context::{Caches, Context, Setting};
pub use packages::imported_names;
pub use past::Past;
pub use rows::{Deleted, Found, Item, Rows, Spot, innermost};
pub use walk::{Walker, is_manifest_entry};

use super::plan::{Gives, Op, PlanStep, Query, Takes};
use super::{Result, counted, limits};
use crate::answer::{Code, Diagnostic};

impl Context<'_> {
    /// The rows of a query that is an argument.
    pub fn rows(&self, query: &Query) -> Result<Rows> {
        let key = query.shared.or(self.is_repeating().then_some(std::ptr::from_ref(query).addr()));
        if let Some(rows) = key.and_then(|key| self.remembered.borrow().get(&key).cloned()) {
            return Ok(rows);
        }
        let rows = self.repeated(0, || self.run(&query.steps, Rows::none()))?;
        if let Some(key) = key {
            self.remembered.borrow_mut().insert(key, rows.clone());
        }
        Ok(rows)
    }

    /// The same for a query that was not checked with its statement, so that the names which it misses count as gaps.
    pub fn rows_with_misses(&self, query: &Query) -> Result<Rows> {
        self.missing
            .borrow()
            .iter()
            .for_each(|name| self.doubt_uses_of_name(name, |path| scope::concerns(self, query, path)));
        self.run(&query.steps, Rows::none())
    }

    fn run(&self, steps: &[PlanStep], rows: Rows) -> Result<Rows> {
        let mark = self.doubt_count();
        let rows = steps.iter().try_fold(rows, |rows, step| self.step(step, rows, mark));
        self.settle(mark);
        rows
    }

    /// Runs one step of a query whose gaps start at `mark`.
    fn step(&self, step: &PlanStep, mut rows: Rows, mark: usize) -> Result<Rows> {
        self.check()?;
        (rows.document, rows.summary, rows.leading) = (None, None, None);
        match &step.op {
            Op::Stage(stage, args) if matches!(stage.name, "where" | "exclude") => {
                self.filter_doubts(mark..self.doubt_count(), args.expr("test"), stage.name == "where")?;
            }
            Op::Stage(stage, _) if matches!(stage.name, "sort" | "add") => {}
            _ => self.settle(mark),
        }
        let rows = match &step.op {
            Op::Select(selector) => self.matching(selector, self.everything()).map(Rows::symbols),
            Op::Rows(query) => self.rows(query),
            Op::Stage(stage, args) => {
                let stage = &self.setting.catalog[*stage];
                let needs_graph = stage.takes != Takes::Any && !matches!(stage.gives, Gives::Same(_));
                if let past @ 1.. = rows
                    .past()
                    .filter(|_| needs_graph && !matches!(stage.name, "impact" | "affected" | "follow"))
                    .count()
                {
                    self.note(format!(
                        "`{}` leaves out {}; put it inside `diff(..)`",
                        stage.name,
                        counted(past, "deleted row")
                    ));
                }
                let takes_project = args.opens && stage.takes != Takes::Nothing;
                (stage.run)(self, args, if takes_project { Rows::symbols(self.graph.symbols()) } else { rows })
            }
        };
        let within_limits = |rows: Rows| check_size(rows.len(), rows.width()).map(|()| rows);
        rows.and_then(within_limits).map_err(|error| match error.code {
            Code::Cancelled => error,
            _ => step.origin.locate(error),
        })
    }
}

/// Fails if so many rows of so many added fields are past the limit.
pub fn check_size(rows: usize, width: usize) -> Result<()> {
    if rows > limits::ROWS || rows.saturating_mul(width) > limits::CELLS {
        let message = format!("more than the limit of {} rows or {} values", limits::ROWS, limits::CELLS);
        return Err(Diagnostic::new(Code::Limit, message).hint("narrow the query, for example with `:in(folder)`"));
    }
    Ok(())
}
