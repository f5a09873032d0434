//! What to run, and within which bounds.

use std::path::Path;
use std::time::Duration;

use super::Gate;
use crate::answer::{Diagnostic, Script};
use crate::model::Cancel;
use crate::query::bind::read_script;

/// One run of TQL.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Run in order, as one program. With none, the rules in the repository's `.tql/` run.
    pub scripts: Vec<Script>,
    /// The git revision to answer for, in place of the work tree. Definitions and rules are still today's.
    pub rev: Option<String>,
    /// Values for `$name`. They are never read as TQL.
    pub args: Vec<(String, String)>,
    /// The most rows to make for each answer.
    pub limit: Option<usize>,
    /// How many rows of each answer to pass over.
    pub offset: usize,
    /// The characters that a document such as `explore`'s should fit in.
    pub budget: Option<usize>,
    /// Lets the `stdin` source read the process's standard input.
    pub stdin: bool,
    /// Keeps `use` to files under the root, for requests that an agent wrote.
    pub confined: bool,
    /// Keeps the request's `let`, `def` and rules for later requests, as a REPL does.
    pub remember: bool,
    /// The request fails once it has run for this long, or else for five minutes. Indexing does not count.
    pub timeout: Option<Duration>,
    /// Runs the plan as it is written. The rows are the same, so this is for checking the optimiser.
    pub unoptimised: bool,
    /// Which findings of rules are excused.
    pub gate: Gate,
    /// Gives each answer an [`Illustration`](crate::answer::Illustration).
    pub illustrate: bool,
    pub cancel: Cancel,
}

impl Request {
    /// A request to run `text`.
    pub fn query(text: &str) -> Self {
        Self { scripts: vec![Script::new("query", text)], ..Self::default() }
    }

    /// A request to run the scripts at `paths`.
    pub fn files(paths: &[impl AsRef<Path>]) -> Result<Self, Diagnostic> {
        let scripts = paths.iter().map(AsRef::as_ref).map(|path| read_script(path, &path.display().to_string()));
        Ok(Self { scripts: scripts.collect::<Result<_, _>>()?, ..Self::default() })
    }
}
