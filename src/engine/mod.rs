//! The public API: open a project, and run TQL on it.
//!
//! ```
//! use tql::engine::{Engine, Options, Request};
//!
//! # let (project, cache) = (tempfile::tempdir()?, tempfile::tempdir()?);
//! # std::fs::write(project.path().join("db.py"), "def save(): ...\ndef submit(): save()\n")?;
//! # let (root, cache_dir) = (project.path(), Some(cache.path().to_owned()));
//! let mut engine = Engine::open(root, Options { cache_dir, ..Options::default() })?;
//! let answers = engine.run(&Request::query("#save | callers"))?;
//! assert_eq!(answers[0].rows[0].symbol_id(), Some("db.py::submit"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod design;
mod examples;
mod gate;
pub mod grammars;
mod illustrate;
mod import;
mod pins;
mod program;
mod request;
mod row_sink;
mod save;

use std::cell::OnceCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use examples::{Trial, Trials};
pub use gate::{Gate, UnusedAllows};
pub use import::Import;
pub(crate) use pins::repository_path;
pub use request::Request;
pub use save::LastQuery;

use self::gate::Sieve;
use self::program::Program;
use self::row_sink::{RequestSink, Stream};
use crate::analysis::Versions;
use crate::answer::{Answer, Code, Diagnostic, Row};
pub(crate) use crate::history::LOCATIONS as GIT_LOCATIONS;
pub use crate::index::Cleaned;
use crate::index::{self, Freshness, Index, Progress, Storage};
pub use crate::model::{Cancel, Task};
pub use crate::query::assist::{Completions, Highlight, highlight, is_complete};
use crate::query::builtins::CATALOG;
use crate::query::definitions::Definitions;
pub use crate::query::manual::{examples, reference};
use crate::query::plan::Namespace;
use crate::query::run::{self, Caches, Context, Page, Setting};
use crate::query::{assist, limits};
pub(crate) use crate::workspace::{other_worktrees, replace_file};
use crate::{languages, snapshot, workspace};

/// A plan nested to the limit runs in less stack than this. On a thread with less left, it gets a stack of its own.
const STACK_BYTES: usize = 4 << 20;

/// How an [`Engine`] keeps its index.
#[derive(Clone, Default)]
pub struct Options {
    /// Answers from the index as it is, if there is one, without looking for changed files.
    pub frozen: bool,
    /// Watches the files instead of scanning them before each request. Worth it for an engine that lives long.
    pub watch: bool,
    /// Nobody named the root, so it is not indexed if it is the home folder, one above it, or `/`.
    pub root_is_guessed: bool,
    /// A cancelled request still finishes the index, so that a client which gives up early gets there in the end.
    pub finish_indexing: bool,
    /// Where indexes are kept, instead of `TQL_CACHE_DIR` or the user's cache folder.
    pub cache_dir: Option<PathBuf>,
    /// Told, from any thread, how many files are done and how many there are, while files are indexed.
    pub progress: Option<Arc<dyn Fn(usize, usize) + Send + Sync>>,
}

/// One project, ready for queries.
pub struct Engine {
    index: Index,
    progress: Option<Arc<dyn Fn(usize, usize) + Send + Sync>>,
    is_too_wide: bool,
    finish_indexing: bool,
    /// What requests have asked to be remembered.
    session: Definitions,
    caches: Caches,
}

impl Engine {
    /// The nearest folder at or above `start` with `tql.toml` or `.git`, or else `start`.
    pub fn find_root(start: &Path) -> PathBuf {
        workspace::find_root(start)
    }

    /// Whether `folder` is the user's home folder, one above it, or `/`.
    pub fn is_too_wide(folder: &Path) -> bool {
        workspace::is_too_wide(folder)
    }

    /// Where indexes are kept, unless [`Options`] name another folder.
    pub fn user_cache() -> Option<PathBuf> {
        Storage::UserCache.folder()
    }

    /// Opens the project at `root`. This is instant: the first request or refresh does the indexing.
    pub fn open(root: impl AsRef<Path>, options: Options) -> Result<Self, Diagnostic> {
        let freshness = match options {
            Options { frozen: true, .. } => Freshness::Frozen,
            Options { watch: true, .. } => Freshness::Watch,
            _ => Freshness::Scan,
        };
        let storage = options.cache_dir.map_or(Storage::UserCache, Storage::Folder);
        let index = Index::open(root.as_ref(), index::Options { freshness, storage })?;
        let is_too_wide = options.root_is_guessed && workspace::is_too_wide(index.root());
        let Options { progress, finish_indexing, .. } = options;
        Ok(Self {
            index,
            progress,
            is_too_wide,
            finish_indexing,
            session: Definitions::default(),
            caches: Caches::default(),
        })
    }

    /// The project's folder, absolute and without links.
    pub fn root(&self) -> &Path {
        self.index.root()
    }

    /// Brings the index up to date. [`run`](Self::run) does so by itself.
    pub fn refresh(&mut self) -> Result<(), Diagnostic> {
        self.check_root()?;
        Ok(self.index.read(&|done| report(&self.progress, done), &Cancel::default(), |_, _| ())?)
    }

    fn check_root(&self) -> Result<(), Diagnostic> {
        if !self.is_too_wide {
            return Ok(());
        }
        let message = format!("{} is not a project, and may hold private files", self.root().display());
        Err(Diagnostic::new(Code::Argument, message).hint("run tql in a project's folder, or name this one with `-C`"))
    }

    /// Deletes the project's index, or with `all` every project's. Gives how many indexes and bytes that was.
    pub fn clean(mut self, all: bool) -> Result<Cleaned, Diagnostic> {
        self.index.clean(all).map_err(|error| Diagnostic::new(Code::Io, format!("cannot delete the index: {error}")))
    }

    /// Gives one answer for each query and rule of the request. A panic inside becomes a diagnostic.
    ///
    /// A rule that cannot run does not stop the others: its answer has a [`fault`](Answer::fault).
    pub fn run(&mut self, request: &Request) -> Result<Vec<Answer>, Diagnostic> {
        self.guarded(request, None)
    }

    /// As [`run`](Self::run), but if the request is one query, hands its rows to `sink` in batches as they are made,
    /// and leaves them out of the answer. An error from `sink` ends the request.
    pub fn stream(
        &mut self,
        request: &Request,
        mut sink: impl FnMut(&[Row]) -> Result<(), Diagnostic>,
    ) -> Result<Vec<Answer>, Diagnostic> {
        self.guarded(request, Some(Stream::new(&mut sink)))
    }

    fn guarded(&mut self, request: &Request, stream: Option<Stream>) -> Result<Vec<Answer>, Diagnostic> {
        let attempt =
            AssertUnwindSafe(|| stacker::maybe_grow(STACK_BYTES, STACK_BYTES, || self.answer(request, stream)));
        catch_unwind(attempt).unwrap_or_else(|panic| {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            let message = format!("tql failed on this request: {}", cause.unwrap_or("no cause is known"));
            Err(Diagnostic::new(Code::Internal, message).hint("this is a bug in tql; other requests are not affected"))
        })
    }

    /// What could be typed at byte `cursor` of `text`. It never waits for indexing.
    pub fn complete(&self, text: &str, cursor: usize) -> Completions {
        let (mut definitions, ..) = program::project(self.root());
        definitions.extend(&self.session);
        let typed = text.get(..cursor).unwrap_or(text);
        snapshot::guard(|| assist::complete(typed, &definitions, self.index.graph())).unwrap_or_default()
    }

    fn answer(&mut self, request: &Request, stream: Option<Stream>) -> Result<Vec<Answer>, Diagnostic> {
        // A query may name a language that was just added.
        languages::added::reload(self.root());
        let program = Program::compile(self.root(), &self.session, request)?;
        let stream = stream.filter(|_| program.is_single());
        let mut answers = program.help().map_or_else(|| self.execute(&program, request, stream), Ok)?;
        for answer in answers.iter_mut().filter(|answer| illustrate::grades_the_project(answer)) {
            let by_file = Request {
                scripts: Request::query(illustrate::GRADED_FILES).scripts,
                limit: None,
                gate: Gate::default(),
                ..request.clone()
            };
            let graded =
                self.execute(&Program::compile(self.root(), &program.definitions, &by_file)?, &by_file, None)?;
            if let Some(illustration) = &mut answer.illustration {
                illustration.by_file = graded.into_iter().next();
            }
        }
        if let Some(first) = answers.first_mut() {
            first.notes.extend(program.notes.into_iter().chain(self.index.notices()));
        }
        if request.remember && answers.iter().all(|answer| answer.fault.is_none()) {
            self.session.extend(&program.own);
        }
        for answer in &mut answers {
            answer.next =
                answer.next.take().and_then(|next| program::runnable(self.root(), &self.session, request, &next));
        }
        Ok(answers)
    }

    fn execute(
        &mut self,
        program: &Program,
        request: &Request,
        mut stream: Option<Stream>,
    ) -> Result<Vec<Answer>, Diagnostic> {
        self.check_root()?;
        let cancel = if self.finish_indexing { Cancel::default() } else { request.cancel.clone() };
        let (stdin, timeout) = (OnceCell::new(), request.timeout.unwrap_or(limits::TIME));
        let page = Page { offset: request.offset, limit: request.limit };
        let progress = |done| report(&self.progress, done);
        self.index.read(&progress, &cancel, |index, graph| {
            let versions = Versions::new(index, graph, &progress);
            let work = versions.work(&self.caches.analyses, &cancel);
            let rev = request.rev.as_ref().map(|name| work.repositories()?.commit(name)).transpose()?;
            let version = rev.as_ref().map(|rev| work.checkout(rev)).transpose()?;
            let code = version.as_ref().map_or(work, |version| work.at(version));
            let setting = Setting {
                root: index.root(),
                code,
                catalog: &CATALOG,
                is_stage: &|name| program.definitions.names(Namespace::Stage).contains(&name),
                budget: request.budget,
                stdin: request.stdin.then_some(&stdin),
                watch_failure: index.watch_failure(),
                cancel: &request.cancel.within(timeout),
                timeout,
                optimise: !request.unoptimised,
                caches: &self.caches,
            };
            let mut row_sink = RequestSink::new(Sieve::new(&request.gate, code)?, stream.as_mut());
            let mut answers = Vec::new();
            for statement in &program.statements {
                let cx = Context::new(&setting);
                let mut answer = match run::answer(&cx, statement, page, &mut row_sink) {
                    Err(fault) if statement.rule.is_some() && !program.is_single() && fault.code != Code::Cancelled => {
                        Answer::faulty(statement.rule.clone(), fault)
                    }
                    outcome => outcome?,
                };
                if answer.total > 0 {
                    answer.notes.extend(design::notes(statement, &setting, &program.definitions)?);
                }
                if let Some(rule) = &answer.rule {
                    answer.pins = pins::pins(rule, &answer.rows, code);
                }
                if request.illustrate {
                    answer.illustration = Some(Box::new(illustrate::illustrate(&answer, statement.origin.text(), &cx)));
                }
                answers.push(answer);
            }
            if let Some((first, rev)) = answers.first_mut().zip(rev) {
                first.notes.extend(rev.notes);
            }
            answers.extend(program.faults.iter().cloned());
            row_sink.sieve.finish(&mut answers, request.scripts.is_empty()).map(|()| answers)
        })?
    }
}

fn report(listener: &Option<Arc<dyn Fn(usize, usize) + Send + Sync>>, progress: Progress) {
    if let Some(listener) = listener.as_ref().filter(|_| progress.phase == index::Phase::Parsing) {
        listener(progress.done, progress.total);
    }
}

impl From<index::Error> for Diagnostic {
    fn from(error: index::Error) -> Self {
        let message = error.to_string();
        match error {
            index::Error::Cancelled => Self::new(Code::Cancelled, message),
            index::Error::Config(error) => Self { hint: error.hint, ..Self::new(Code::Syntax, message) },
            _ => Self::new(Code::Io, message),
        }
    }
}
