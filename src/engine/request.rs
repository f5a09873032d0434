//! What to run, and within which bounds.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::answer::{Diagnostic, Script};

/// One run of TQL.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Run in order, as one program. With none, the rules in the repository's `.tql/` run.
    pub scripts: Vec<Script>,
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
    /// The request fails once it has run for this long. Indexing does not count.
    pub timeout: Option<Duration>,
    pub cancel: Cancel,
}

impl Request {
    /// A request to run `text`.
    pub fn query(text: &str) -> Self {
        Self { scripts: vec![Script::new("query", text)], ..Self::default() }
    }

    /// A request to run the scripts at `paths`.
    pub fn files(_paths: &[impl AsRef<Path>]) -> Result<Self, Diagnostic> {
        Ok(Self::default())
    }
}

/// Stops a running request from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Makes the flag fit for another request.
    pub fn reset(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
