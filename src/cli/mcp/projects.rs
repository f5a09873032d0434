//! The engines that a server keeps open: one for its root, and a few for folders under it.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use crate::answer::{Code, Diagnostic};
use crate::engine::{Engine, Options};

/// Each open engine holds a watcher and a mapped index.
const MOST_OPEN: usize = 4;

pub struct Projects {
    root: PathBuf,
    options: Options,
    /// The most recently used comes last.
    open: Mutex<Vec<Engine>>,
    /// Files done and files in all, while an index is built.
    progress: Arc<[AtomicUsize; 2]>,
}

impl Projects {
    /// `root` is absolute and without links.
    pub fn new(root: &Path, frozen: bool) -> Self {
        let progress = Arc::<[AtomicUsize; 2]>::default();
        let shared = progress.clone();
        let listener = move |done, total| {
            shared[0].fetch_max(done, Relaxed);
            shared[1].store(total, Relaxed);
        };
        let options = Options { frozen, watch: !frozen, progress: Some(Arc::new(listener)), ..Options::default() };
        Self { root: root.to_owned(), options, open: Mutex::default(), progress }
    }

    /// Indexes ahead of the first query, but not a folder that is no project, where a client may merely have started.
    pub fn warm_up(&self) {
        if [".git", "tql.toml"].iter().any(|marker| self.root.join(marker).exists()) {
            // The first query meets the same error, and has someone to tell.
            let _ = self.with(None, Engine::refresh);
        }
    }

    /// Runs `work` on the engine for `folder`, or for the root. Requests take turns.
    pub fn with<T>(
        &self,
        folder: Option<&str>,
        work: impl FnOnce(&mut Engine) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let root = folder.map_or_else(|| Ok(self.root.clone()), |folder| self.inside(folder))?;
        // The engine is out of the list while it works, so a panic drops it and leaves the list sound.
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let mut engine = match open.iter().position(|engine| engine.root() == root) {
            Some(index) => open.remove(index),
            None => Engine::open(root, self.options.clone())?,
        };
        let outcome = work(&mut engine);
        self.progress.iter().for_each(|count| count.store(0, Relaxed));
        if open.len() == MOST_OPEN {
            open.remove(0);
        }
        open.push(engine);
        outcome
    }

    /// Files done and files in all, if an index is being built.
    pub fn indexing(&self) -> Option<(usize, usize)> {
        let [done, total] = self.progress.each_ref().map(|count| count.load(Relaxed));
        (total > 0).then_some((done, total))
    }

    /// Missing and outside folders get one answer, so that it tells nothing about the rest of the machine.
    fn inside(&self, folder: &str) -> Result<PathBuf, Diagnostic> {
        let path = dunce::canonicalize(self.root.join(folder)).ok();
        path.filter(|path| path.starts_with(&self.root) && path.is_dir()).ok_or_else(|| {
            Diagnostic::new(Code::Argument, format!("`root` is no folder under {}", self.root.display()))
                .hint("leave it out to query the whole project")
        })
    }
}
