//! What a running statement can reach: the graph, the files, caches, and the answer's notes.

use std::cell::{Cell, OnceCell, RefCell};
use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::Rows;
use super::catalog::Catalog;
use super::gaps::Account;
use super::texts::Texts;
use crate::analysis::{Codebase, Memo, Text};
use crate::answer::{Code, Diagnostic, Place};
use crate::history::Rev;
use crate::model::{Cancel, Position, clip};
use crate::query::plan::{Anchor, Snippet};
use crate::query::{Result, counted};
use crate::snapshot::{FileView, Graph};
use crate::walk::Links;

/// The characters of one line that a row shows at most.
const LONGEST_LINE: usize = 400;

/// What stays the same for all the statements of a request.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub root: &'a Path,
    pub code: Codebase<'a>,
    /// The one that the statements were bound with.
    pub catalog: &'a Catalog,
    /// Whether a stage has this name, be it built in or a `def`.
    pub is_stage: &'a dyn Fn(&str) -> bool,
    /// The characters that a document should fit in.
    pub budget: Option<usize>,
    /// Standard input, once read. `None` where there is none to read.
    pub stdin: Option<&'a OnceCell<String>>,
    /// Why the index scans before each answer, though it was to watch.
    pub watch_failure: Option<&'static str>,
    /// Runs out after `timeout`.
    pub cancel: &'a Cancel,
    pub timeout: Duration,
    /// Whether the runner may choose the cheaper of two ways.
    pub optimise: bool,
    pub caches: &'a Caches,
}

/// What an engine keeps between requests, so as not to compute it again.
#[derive(Default)]
pub struct Caches {
    pub analyses: Memo,
    texts: Mutex<Texts>,
}

pub struct Context<'a> {
    pub graph: &'a Graph,
    pub links: Links<'a>,
    pub setting: &'a Setting<'a>,
    pub(super) notes: RefCell<Vec<String>>,
    pub(super) next: RefCell<Option<String>>,
    pub(super) account: RefCell<Account>,
    /// The statement's names and paths, but for those that matched at another commit.
    pub(super) sought: RefCell<Vec<Rc<Anchor>>>,
    /// The commit that it last compared with.
    pub(super) base: RefCell<Option<Rev>>,
    /// The names in the statement that no symbol has.
    pub(super) missing: RefCell<Vec<String>>,
    /// For how many rows the stages now running are run, one by one; 0 outside `count(..)`.
    pub(super) repeats: Cell<usize>,
    /// By [`Query::shared`](crate::query::plan::Query::shared), or by the address of a part of the plan.
    pub(super) remembered: RefCell<FxHashMap<usize, Rows>>,
    pub(super) matched: RefCell<FxHashMap<usize, Rc<RoaringBitmap>>>,
    pub(super) measured: RefCell<Vec<Arc<str>>>,
    everything: OnceCell<RoaringBitmap>,
}

impl<'a> Context<'a> {
    pub fn new(setting: &'a Setting<'a>) -> Self {
        let graph = setting.code.graph;
        Self {
            graph,
            links: Links::new(graph),
            setting,
            notes: RefCell::default(),
            next: RefCell::default(),
            account: RefCell::default(),
            sought: RefCell::default(),
            base: RefCell::default(),
            missing: RefCell::default(),
            repeats: Cell::new(0),
            remembered: RefCell::default(),
            matched: RefCell::default(),
            measured: RefCell::default(),
            everything: OnceCell::new(),
        }
    }

    /// Fails once the request is cancelled or out of time. Call it in every long loop.
    pub fn check(&self) -> Result<()> {
        match self.setting.cancel {
            cancel if !cancel.is_cancelled() => Ok(()),
            cancel if cancel.is_overdue() => {
                let message = format!("the query ran past its limit of {:?}", self.setting.timeout);
                Err(Diagnostic::new(Code::Limit, message).hint("narrow it first, for example with `:in(folder)`"))
            }
            _ => Err(Diagnostic::new(Code::Cancelled, "cancelled")),
        }
    }

    /// Tells the reader something, once.
    pub fn note(&self, note: impl Into<String>) {
        const MOST: usize = 20;
        let (note, mut notes) = (note.into(), self.notes.borrow_mut());
        if notes.len() < MOST && !notes.contains(&note) {
            notes.push(note);
        }
    }

    /// Offers a query. The first offer stands, and the engine drops one that cannot run by itself.
    pub fn suggest(&self, query: impl Into<String>) {
        self.next.borrow_mut().get_or_insert_with(|| query.into());
    }

    /// The added fields that a baseline will read. They must last to the end, whether shown or not.
    pub fn measured_columns(&self) -> Vec<Arc<str>> {
        self.measured.borrow().clone()
    }

    /// Offers the query that `part` ends, with one more stage.
    pub fn suggest_after(&self, part: &Snippet, stage: &str) {
        let (written, script) = (part.written(), part.written().script());
        if script.path.is_none() && script.text[written.span.end..].trim_end_matches([';', ' ', '\n']).is_empty() {
            self.suggest(format!("{} | {stage}", script.text[..written.span.end].trim()));
        }
    }

    /// Says so if code of the project could not even be searched for words.
    pub fn note_unread_files(&self) {
        let mut unread = self.graph.skipped_code();
        unread.retain(|(path, _)| self.graph.file_at(path).is_none());
        if let Some((first, why)) = unread.first() {
            self.note(format!(
                "{} could not be searched for uses, such as {first} ({why})",
                counted(unread.len(), "skipped file")
            ));
        }
    }

    /// Whether stages are running for one row of many, where advice about that row would be noise.
    pub fn is_repeating(&self) -> bool {
        self.repeats.get() > 0
    }

    pub(super) fn repeated<T>(&self, repeats: usize, work: impl FnOnce() -> T) -> T {
        let before = self.repeats.replace(repeats);
        let result = work();
        self.repeats.set(before);
        result
    }

    /// The project's symbols and the outside ones.
    pub fn everything(&self) -> &RoaringBitmap {
        self.everything.get_or_init(|| self.graph.symbols() | self.graph.externals())
    }

    /// What analyses take. Its memo keeps their results from one request to the next.
    pub fn codebase(&self) -> Codebase<'a> {
        Codebase { cancel: self.setting.cancel, ..self.setting.code }
    }

    /// The text of an indexed file, unless it can no longer be read.
    pub fn text(&self, file: FileView) -> Option<Arc<Text>> {
        self.setting.caches.texts.lock().unwrap_or_else(PoisonError::into_inner).get(self.setting.code, file)
    }

    /// A position with the text of its line.
    pub fn place(&self, file: FileView, position: Position) -> Place {
        let text =
            self.text(file).map(|text| clip(text.line(position.line), LONGEST_LINE).into_owned()).unwrap_or_default();
        Place { file: file.path().into(), line: position.line, column: position.column, text }
    }
}
