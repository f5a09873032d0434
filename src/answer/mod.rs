//! What a query gives back: plain data that can be shown without the graph.

mod diagnostic;
pub mod difference;
mod finding;
mod illustration;
mod picture;
mod row;
mod value;

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use strum::{Display, IntoStaticStr};

pub use diagnostic::{Code, Diagnostic, Label, Script};
pub use finding::{Finding, Measure, Pin};
pub use illustration::{Chart, Excerpt, Illustration, Revision, Tile};
pub use picture::{Link, Node, Picture};
pub use row::{Row, SiteRow, Subject, SymbolRow, UseRow};
pub use value::{Place, Value};

/// Output draws attention to a confidence below this: text shows it, and a diagram dashes the arrow.
pub const SURE: f64 = 0.85;

/// What turns a budget in tokens into one in text.
pub(crate) const BYTES_PER_TOKEN: usize = 4;

/// The result of one query or rule.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    pub verdict: Verdict,
    /// One short line, such as `3 symbols`.
    pub summary: String,
    pub shape: Shape,
    /// The names that [`Row::entries`] gives for every row, known also when there are none.
    pub columns: Vec<String>,
    /// The rows that were asked for: at most the request's `limit`, from its `offset` on.
    pub rows: Vec<Row>,
    /// How many rows there are in all.
    pub total: usize,
    /// So many of all the rows are sure and come first. Text shows these under the verdict, and counts the rest.
    pub leading: Option<usize>,
    /// For a rule, or an answer that follows edges: whether no gap could add a row. If false, a note says what could.
    pub complete: Option<bool>,
    /// How many rows come before `rows`.
    pub offset: usize,
    /// Ready-made text. Output for people shows it in place of the rows; output for machines shows both.
    pub document: Option<Document>,
    /// What the reader should know: why there are no rows, what was passed over.
    pub notes: Vec<String>,
    /// A runnable query that would help.
    pub next: Option<String>,
    /// Set when the rows are a rule's findings.
    pub rule: Option<Rule>,
    /// For a rule, where a report shows each of `rows`.
    pub pins: Vec<Pin>,
    /// Why a rule, or a file of rules, could not run while others did.
    pub fault: Option<Box<Diagnostic>>,
    /// Set when the request asked for it.
    pub illustration: Option<Box<Illustration>>,
}

impl Answer {
    /// Stands in the place of what could not run.
    pub fn faulty(rule: Option<Rule>, fault: Diagnostic) -> Self {
        let summary = fault.message.clone();
        Self { verdict: Verdict::Error, summary, rule, fault: Some(Box::new(fault)), ..Self::default() }
    }

    pub fn has_column(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column == name)
    }

    /// Whether more rows follow the ones given.
    pub fn truncated(&self) -> bool {
        self.offset + self.rows.len() < self.total
    }

    /// Whether this is a `deny` rule with findings.
    pub fn fails(&self) -> bool {
        self.total > 0 && self.rule.as_ref().is_some_and(|rule| rule.level == Level::Deny)
    }
}

/// An answer in one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Display, IntoStaticStr)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum Verdict {
    #[default]
    Info,
    NotFound,
    Safe,
    Caution,
    Warn,
    Review,
    Unsafe,
    /// It stands for a [`Diagnostic`].
    Error,
}

/// What the rows of an answer are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Shape {
    /// A definition, a file, or something outside the project.
    #[default]
    Symbol,
    /// One place in the source.
    Site,
    /// Named values and nothing else.
    Record,
}

/// Text that a stage has laid out itself: help, a plan, a diagram.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub notation: Notation,
    pub text: String,
}

/// How to read a [`Document`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Notation {
    Text,
    Mermaid,
    Dot,
}

/// A `deny` or `warn` statement.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Rule {
    pub name: String,
    pub level: Level,
    /// The `///` comment above it, or nothing.
    pub doc: String,
    /// The file and line where it is written.
    #[serde(skip)]
    pub source: Option<(Arc<Path>, u32)>,
}

/// What a rule's findings do to the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    /// They fail it.
    Deny,
    /// They are only reported.
    Warn,
}
