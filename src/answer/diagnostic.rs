//! Why a request could not run, as data.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use strum::{Display, IntoStaticStr};

/// TQL text, and the name under which errors show it. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    /// A path, or a word such as `query`.
    pub name: Arc<str>,
    pub text: Arc<str>,
    /// The file that it was read from, beside which `use` looks. Without one, `use` starts at the root.
    pub path: Option<Arc<Path>>,
}

impl Script {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: text.into(), path: None }
    }
}

/// An error, with the fix where one is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: Code,
    pub message: String,
    /// What to write or do instead.
    pub hint: Option<String>,
    /// The faulty text first. If that lies in a definition, the place that used it follows.
    pub labels: Vec<Label>,
}

/// A stretch of a script. The script may be a megabyte on one line, so show only a window of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub script: Script,
    /// In bytes, on character boundaries. It is empty where something is missing.
    pub span: Range<usize>,
    /// A few words to put beside it, or none.
    pub text: &'static str,
}

impl Label {
    /// The line and column where the span starts, from 1.
    pub fn position(&self) -> (usize, usize) {
        let before = &self.script.text[..self.span.start];
        let line = before.rsplit('\n').next().unwrap_or_default();
        (before.matches('\n').count() + 1, line.chars().count() + 1)
    }
}

/// The kind of an error, for programs to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Display, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Code {
    /// The text is not TQL.
    Syntax,
    /// No stage, pseudo-class, field, kind, variable or rule has that name.
    UnknownName,
    /// An argument is missing, surplus or of the wrong sort.
    Argument,
    /// A stage cannot take the rows that it is given.
    Shape,
    /// A definition is recursive or clashes with another.
    Definition,
    /// A name or path that has to match something does not.
    NoMatch,
    /// A rule cannot be trusted, because files in its scope were not indexed.
    Incomplete,
    /// A stated limit was passed.
    Limit,
    Cancelled,
    /// Git history is missing or too shallow.
    History,
    /// A file, folder or the index could not be read or written.
    Io,
    /// A fault in tql itself.
    Internal,
}

impl Diagnostic {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), hint: None, labels: Vec::new() }
    }

    /// Adds the fix.
    #[must_use]
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Points at `span`, unless the diagnostic already points somewhere.
    #[must_use]
    pub fn at(mut self, script: &Script, span: Range<usize>) -> Self {
        if self.labels.is_empty() {
            self.labels.push(Label { script: script.clone(), span, text: "" });
        }
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, "; {hint}"))
    }
}

impl std::error::Error for Diagnostic {}
