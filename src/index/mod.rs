//! Keeps a project's snapshot true to its files.
//!
//! A refresh lists the files (`workspace`), compares them with the snapshot (`survey`), parses and resolves what
//! differs (`update`), and puts the new layer in the cache (`store`). A commit and a new worktree start from the snapshot
//! of a relative (`seed`).

mod cache;
mod corpus;
mod frameworks;
mod manifests;
mod replay;
mod runners;
mod seed;
mod sources;
mod stat_cache;
mod store;
mod survey;
mod update;

pub use corpus::decode as decode_facts;
pub use manifests::catalog;
pub use replay::{explain_sites, replay, symbol_at};
pub use sources::language_of;

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub use cache::{Cleaned, Storage};

use self::cache::Cache;
use self::corpus::Recent;
use self::sources::Sources;
use self::stat_cache::StatCache;
use self::store::Store;
use self::survey::Survey;
use self::update::Update;
use crate::dependencies::{Vigil, remove_interfaces};
use crate::languages::{Language, added};
use crate::model::Cancel;
use crate::snapshot::{Damaged, Graph, guard};
use crate::workspace::{ConfigError, Remember, Scan, Scanner, SourceTree, Stamp, Watcher};

/// An update of fewer bytes is over too soon for processes to take turns.
const SHARED_WORK: u64 = 1 << 20;
const WORKER_STACK: usize = 16 << 20;

/// How an index learns of changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Freshness {
    /// Looks at every file before each answer. Right for one command.
    #[default]
    Scan,
    /// Listens to the file system, and scans where that cannot be trusted. Right for a long-lived process.
    Watch,
    /// Answers from the stored snapshot as it is, and builds one only if there is none.
    Frozen,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub freshness: Freshness,
    pub storage: Storage,
}

/// What an update is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Phase {
    /// Another process is building this index.
    Waiting,
    Parsing,
    Resolving,
    Writing,
}

/// How far an update is, in files. It is reported for each file, from any thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub phase: Phase,
    pub done: usize,
    pub total: usize,
}

/// Takes reports of progress. `&|_| ()` ignores them.
pub type OnProgress<'a> = &'a (dyn Fn(Progress) + Sync);

/// Why there is no graph.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read the folder {}: {source}", .root.display())]
    Root { root: PathBuf, source: io::Error },
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error("this debug build of tql reads its query files from the folder that it was built in, and they are gone")]
    NoQueries,
    #[error("cannot build the index: {0}")]
    Build(io::Error),
    /// Even a snapshot that was just rebuilt reads back wrongly.
    #[error(transparent)]
    Damaged(#[from] Damaged),
    #[error("cancelled")]
    Cancelled,
}

/// The index of one project.
pub struct Index {
    tree: SourceTree,
    /// The tree whose `tql.toml` and packs apply.
    settings: SourceTree,
    freshness: Freshness,
    storage: Storage,
    sources: Sources,
    store: Store,
    stat_cache: StatCache,
    recent: Recent,
    watcher: Option<Watcher>,
    vigil: Vigil,
    /// The graph holds every change that the watcher has handed over.
    is_caught_up: bool,
    /// False once a snapshot was discarded, since those of relatives may have the same fault.
    may_seed: bool,
}

impl Index {
    /// Does no more than check that `root` is a folder.
    pub fn open(root: &Path, Options { freshness, storage }: Options) -> Result<Self, Error> {
        let is_folder = |root: PathBuf| if root.is_dir() { Ok(root) } else { Err(io::ErrorKind::NotADirectory.into()) };
        let root = dunce::canonicalize(root)
            .and_then(is_folder)
            .map_err(|source| Error::Root { root: root.into(), source })?;
        let (cache, tree) = (Cache::new(&storage, &root), SourceTree::work(root));
        Ok(Self::new([tree.clone(), tree], cache, Options { freshness, storage }))
    }

    /// The index of the same project at a commit, under the `tql.toml` and the packs of `settings`.
    pub fn at(&self, commit: SourceTree, settings: SourceTree) -> Self {
        let cache = self.store.cache.as_ref().map(|work| work.of_commit(&commit));
        Self::new([commit, settings], cache, Options { freshness: Freshness::Scan, storage: self.storage.clone() })
    }

    fn new([tree, settings]: [SourceTree; 2], cache: Option<Cache>, Options { freshness, storage }: Options) -> Self {
        Self {
            store: Store::new(cache),
            watcher: (freshness == Freshness::Watch).then(Watcher::default),
            vigil: Vigil::new(freshness == Freshness::Watch),
            sources: Sources::default(),
            stat_cache: StatCache::default(),
            recent: Recent::default(),
            is_caught_up: false,
            may_seed: true,
            tree,
            settings,
            freshness,
            storage,
        }
    }

    /// Absolute, with links resolved.
    pub fn root(&self) -> &Path {
        self.tree.root()
    }

    pub fn tree(&self) -> &SourceTree {
        &self.tree
    }

    /// Refreshes the graph and runs `read` on it. If that meets damage, rebuilds and runs it once more.
    pub fn read<T>(
        &mut self,
        progress: OnProgress,
        cancel: &Cancel,
        mut read: impl FnMut(&Self, &Graph) -> T,
    ) -> Result<T, Error> {
        let mut attempt =
            |index: &mut Self| guard(|| index.catch_up(progress, cancel).map(|graph| read(index, &graph)));
        attempt(self).or_else(|Damaged| {
            self.discard();
            // The damage may have been in the snapshot of a commit.
            self.store.cache.iter().for_each(Cache::remove_commits);
            attempt(self)
        })?
    }

    /// Brings the graph up to date. Read it inside [`guard`], and [`discard`](Self::discard) it on damage.
    pub fn refresh(&mut self, progress: OnProgress, cancel: &Cancel) -> Result<Graph, Error> {
        self.read(progress, cancel, |_, graph| graph.clone())
    }

    /// The graph as of the last refresh, unless the cache has changed under it since.
    pub fn graph(&self) -> Option<&Graph> {
        self.store.graph.as_ref().filter(|_| self.store.is_in_step())
    }

    /// Forgets the snapshot, so that the next refresh builds it anew.
    pub fn discard(&mut self) {
        self.store.discard();
        self.may_seed = false;
    }

    /// Removes this project's index from the cache, or `all` indexes, along with those whose roots are gone.
    pub fn clean(&mut self, all: bool) -> io::Result<Cleaned> {
        self.discard();
        let mut cleaned = self.storage.clean(|root| all || root == self.root())?;
        cleaned.bytes += self.storage.folder().filter(|_| all).map_or(0, |folder| remove_interfaces(&folder));
        Ok(cleaned)
    }

    /// What a user should know about any answer, such as that the cache cannot be written.
    pub fn notices(&self) -> Vec<String> {
        let faults = self.sources.own_packs.faults.iter().map(|(path, why)| format!("{path} is not used: {why}"));
        faults.chain(added::notices().iter().cloned()).chain(self.storage_problem()).collect()
    }

    fn storage_problem(&self) -> Option<String> {
        let problem = match (&self.store.cache, &self.store.unsaved) {
            (Some(cache), Some(why)) => format!("cannot write the index to {} ({why})", cache.folder.display()),
            (None, _) if self.storage != Storage::Memory => "there is no cache folder".to_owned(),
            _ => return None,
        };
        Some(format!("{problem}, so tql is working from memory; set TQL_CACHE_DIR to a writable folder"))
    }

    /// Why a watching index scans before each answer instead. It is slower, and as right.
    pub fn watch_failure(&self) -> Option<&'static str> {
        self.watcher.as_ref()?.failure()
    }

    /// This project's folder in the cache. Others may keep files there, and must expect writing to fail.
    pub fn cache_folder(&self) -> Option<&Path> {
        self.store.cache.as_ref().map(|cache| cache.folder.as_path())
    }

    fn catch_up(&mut self, progress: OnProgress, cancel: &Cancel) -> Result<Graph, Error> {
        let mut is_caught_up = std::mem::take(&mut self.is_caught_up);
        self.sources.grammars = added::reload(self.tree.root());
        if let Some(config) = self.sources.config.reload(&self.settings, Language::names)? {
            self.sources.config = config;
            is_caught_up = false;
        }
        self.sources.own_packs.reload(&self.settings, self.sources.grammars);
        is_caught_up &= !self.store.sync(self.recipe());
        let libraries_hold =
            self.store.graph.as_ref().is_some_and(|graph| self.vigil.is_quiet(self.tree.root(), graph));
        let graph = match self.store.graph.clone() {
            Some(graph) if self.freshness == Freshness::Frozen => return Ok(graph),
            Some(graph) if is_caught_up && libraries_hold && self.is_quiet() => graph,
            graph => workers()?.install(|| {
                let scan = self.scan(is_caught_up && graph.is_some(), cancel)?;
                if graph.is_none() && self.may_seed {
                    self.seed(&scan);
                }
                self.update(scan, progress, cancel)
            })?,
        };
        self.is_caught_up = true;
        Ok(graph)
    }

    /// Whether the watcher has seen no change, and there is none where it does not look.
    fn is_quiet(&self) -> bool {
        self.watcher.as_ref().is_some_and(|watcher| watcher.is_quiet(self.root()))
            && self.sources.followed.iter().all(|(path, stamp)| Stamp::at(&self.root().join(path)) == *stamp)
    }

    /// A hash of all that shapes a snapshot besides the files.
    fn recipe(&self) -> u64 {
        xxh3_64_with_seed(
            env!("TQL_BUILD").as_bytes(),
            self.sources.config.fingerprint() ^ self.sources.own_packs.fingerprint ^ self.sources.grammars,
        )
    }

    fn scan(&mut self, only_changes: bool, cancel: &Cancel) -> Result<Scan, Error> {
        let Self { tree, sources, watcher, store, .. } = self;
        let remember: Remember =
            &|name, stamp, make| store.cache.as_ref().map_or_else(make, |it| it.remember(name, stamp, make));
        let scanner = Scanner {
            tree,
            config: &sources.config,
            wanted: &|path| sources.wants(path),
            is_source: &|path| sources.language(path).is_some(),
            remember,
            cancel,
        };
        let scan = match watcher {
            Some(watcher) if only_changes => scanner.rescan(watcher),
            watcher => scanner.scan(watcher.as_mut()),
        };
        let scan = scan.map_err(|source| Error::Root { root: tree.root().to_owned(), source })?;
        if cancel.is_cancelled() { Err(Error::Cancelled) } else { Ok(scan) }
    }

    fn update(&mut self, scan: Scan, progress: OnProgress, cancel: &Cancel) -> Result<Graph, Error> {
        if scan.is_whole() {
            self.stat_cache.load(self.store.cache.as_ref());
        }
        let graph = self.store.graph.clone();
        let survey = Survey::new(graph.as_ref(), &scan, &self.stat_cache, &self.sources);
        if !survey.suspects.is_empty() && !Language::has_query_files() {
            return Err(Error::NoQueries);
        }
        let weight = survey.weight();
        let turn = self.store.cache.as_ref().filter(|_| weight > SHARED_WORK).and_then(|cache| {
            // A holder that takes far longer than the work needs has been stopped.
            let patience = Duration::from_secs(5 + weight / SHARED_WORK);
            cache.take_turn(|waited| {
                progress(Progress { phase: Phase::Waiting, done: 0, total: survey.suspects.len() });
                waited < patience && !cancel.is_cancelled()
            })
        });
        if turn.is_some() && self.store.sync(self.recipe()) {
            drop(turn);
            let scan = self.scan(false, cancel)?;
            return self.update(scan, progress, cancel);
        }
        let cache = self.storage.folder();
        let Self { tree, sources, recent, vigil, .. } = self;
        let mut update = Update { graph: graph.as_ref(), tree, sources, progress, cancel, recent, vigil, cache };
        let Some((revision, stat_hashes)) = update.run(survey)? else {
            drop(turn);
            self.discard();
            let scan = self.scan(false, cancel)?;
            return self.update(scan, progress, cancel);
        };
        let updated = revision.map(|revision| self.store.commit(&revision)).transpose()?;
        if scan.is_whole() {
            self.stat_cache.save(stat_hashes, self.store.cache.as_ref());
        }
        Ok(updated.or(graph).expect("a first update always writes a layer"))
    }
}

/// The threads that scan, parse and resolve: one for each core, or `RAYON_NUM_THREADS`.
pub fn workers() -> Result<&'static ThreadPool, Error> {
    static POOL: OnceLock<ThreadPool> = OnceLock::new();
    if let Some(pool) = POOL.get() {
        return Ok(pool);
    }
    let pool = ThreadPoolBuilder::new().stack_size(WORKER_STACK).build();
    let pool = pool.map_err(|error| Error::Build(io::Error::other(error)))?;
    Ok(POOL.get_or_init(|| pool))
}

/// Runs the work of one file, so that a panic costs that file and not the index.
fn survive<T>(work: impl FnOnce() -> T) -> Option<T> {
    match panic::catch_unwind(AssertUnwindSafe(work)) {
        Err(payload) if payload.is::<Damaged>() => Damaged::raise(),
        outcome => outcome.ok(),
    }
}
