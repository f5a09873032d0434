//! The words that are written in Rust. Each is declared once, here, for the binder, `help`, completion and the
//! reference page alike.
//!
//! To add some, write a module with a [`Vocabulary`] and list it below. What can be a `def` belongs in `tql/` instead.

mod architecture;
mod changes;
mod clones;
mod diagrams;
mod edges;
mod fields;
mod functions;
mod gaps;
mod groups;
mod health;
mod history;
mod paths;
mod patterns;
mod quality;
mod reading;
mod rows;
mod sources;
mod structure;
mod time;
mod unused;

pub use fields::{edge_names, kind_names, language_names};
pub use functions::{AGGREGATES, FUNCTIONS};

use super::plan::{Aggregate, Cost, Expr, Function, Gives, Param, ParamType, PlanStep, Takes};
use super::run::catalog::{Catalog, Field, PseudoClass, Read, Relation, Stage, Test, Vocabulary};

/// In the order of the manual.
pub static CATALOG: Catalog = Catalog {
    vocabularies: &[
        &structure::VOCABULARY,
        &fields::VOCABULARY,
        &rows::VOCABULARY,
        &groups::VOCABULARY,
        &edges::VOCABULARY,
        &paths::VOCABULARY,
        &gaps::VOCABULARY,
        &reading::VOCABULARY,
        &patterns::VOCABULARY,
        &history::VOCABULARY,
        &changes::VOCABULARY,
        &time::VOCABULARY,
        &architecture::VOCABULARY,
        &quality::VOCABULARY,
        &clones::VOCABULARY,
        &unused::VOCABULARY,
        &health::VOCABULARY,
        &diagrams::VOCABULARY,
        &sources::VOCABULARY,
    ],
};

/// `where(test)`.
pub fn filter(test: Expr) -> PlanStep {
    PlanStep::filter(CATALOG.stage(rows::WHERE.name).expect("`where` is in the catalog"), test)
}
