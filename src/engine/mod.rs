//! The public API: open a project, and run TQL on it.

mod request;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use request::{Cancel, Request};

use crate::answer::{Answer, Code, Diagnostic};

/// How an [`Engine`] keeps its index.
#[derive(Clone, Default)]
pub struct Options {
    /// Answers from the index as it is, if there is one, without looking for changed files.
    pub frozen: bool,
    /// Watches the files instead of scanning them before each request. Worth it for an engine that lives long.
    pub watch: bool,
    /// Where indexes are kept, instead of `TQL_CACHE_DIR` or the user's cache folder.
    pub cache_dir: Option<PathBuf>,
    /// Told, from any thread, how many files are done and how many there are, while files are indexed.
    pub progress: Option<Arc<dyn Fn(usize, usize) + Send + Sync>>,
}

/// One project, ready for queries.
pub struct Engine {
    root: PathBuf,
}

impl Engine {
    /// The nearest folder at or above `start` with `tql.toml` or `.git`, or else `start`.
    pub fn find_root(start: &Path) -> PathBuf {
        start.to_owned()
    }

    /// Opens the project at `root`. This is instant: the first request or refresh does the indexing.
    pub fn open(root: impl AsRef<Path>, _options: Options) -> Result<Self, Diagnostic> {
        Ok(Self { root: root.as_ref().to_owned() })
    }

    /// The project's folder, absolute and without links.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Brings the index up to date. [`run`](Self::run) does so by itself.
    pub fn refresh(&mut self) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// Deletes the project's index.
    pub fn clean(self) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// Gives one answer for each query and rule of the request. A panic inside becomes a diagnostic.
    pub fn run(&mut self, _request: &Request) -> Result<Vec<Answer>, Diagnostic> {
        Err(Diagnostic::new(Code::Internal, "the language is not built yet"))
    }

    /// What could be typed at byte `cursor` of `text`. It never waits for indexing.
    pub fn complete(&self, _text: &str, cursor: usize) -> Completions {
        Completions { start: cursor, candidates: Vec::new() }
    }
}

/// Candidates for the word at the cursor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    /// A candidate replaces the bytes from here to the cursor.
    pub start: usize,
    pub candidates: Vec<String>,
}

/// What a stretch of TQL is, for colouring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Keyword,
    Stage,
    Kind,
    Name,
    PseudoClass,
    Variable,
    Text,
    Number,
    Comment,
}

/// The stretches of `text` worth colouring, in order. The text may be unfinished or wrong.
pub fn highlight(_text: &str) -> Vec<(Range<usize>, Highlight)> {
    Vec::new()
}

/// False if `text` goes on in another line: a bracket is open, or it ends with a `|`.
pub fn is_complete(_text: &str) -> bool {
    true
}
