//! The changes to each symbol: its uncommitted edits, then the commits behind `HEAD`.

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Error;
use super::diff::{Diff, Diffs, Fate};
use super::languages::Languages;
use super::layout::{FILE, symbol_key};
use super::log::{Commit, Log, Version, days_ago};
use super::repository::Repository;
use super::trace::{Followed, Tracer, Trail};
use super::worktree::{FileEdit, repository_edits};
use crate::model::{Cancel, Key, Kind};
use crate::snapshot::{Graph, SideCache, SymbolId};
use crate::workspace::SourceTree;

/// How much of each symbol's past is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Its last change, and perhaps a few more.
    Latest,
    All,
}

/// What to find out.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub tree: &'a SourceTree,
    pub graph: &'a Graph,
    pub cache: &'a SideCache,
    pub cancel: &'a Cancel,
    /// How far to look back, or all the way.
    pub days: Option<u32>,
    pub depth: Depth,
}

/// When one symbol changed. A change to a member is a change to what holds it.
#[derive(Clone, Debug, Default)]
pub struct Timeline {
    pub uncommitted: bool,
    /// Newest first.
    pub commits: Vec<Arc<Commit>>,
}

impl Timeline {
    /// The number of changes. An uncommitted edit is one.
    pub fn churn(&self) -> usize {
        self.commits.len() + usize::from(self.uncommitted)
    }

    /// Whole days since the last change.
    pub fn age(&self) -> Option<u64> {
        if self.uncommitted { Some(0) } else { self.commits.iter().map(|commit| commit.age()).min() }
    }

    /// How many people made the commits.
    pub fn authors(&self) -> usize {
        self.commits.iter().map(|commit| &commit.author).unique().count()
    }
}

pub type Timelines = FxHashMap<SymbolId, Timeline>;

/// What has been read from git so far, by the folder of each repository.
#[derive(Default)]
pub struct History {
    known: FxHashMap<String, (Log, Diffs)>,
}

impl History {
    /// The timeline of each of `symbols` that git could know: not externals, nor files outside every repository.
    pub fn timelines(
        &mut self,
        question: Question<'_>,
        symbols: impl IntoIterator<Item = SymbolId>,
    ) -> Result<Timelines, Error> {
        let graph = question.graph;
        let repositories = Repository::find_all(question.tree, graph.files().map(|file| file.path()))?;
        let mut asked = vec![FxHashMap::<&str, Vec<Followed>>::default(); repositories.len()];
        for symbol in symbols.into_iter().map(|id| graph.symbol(id)) {
            let Some(path) = symbol.path() else { continue };
            let key = if symbol.kind() == Kind::File { FILE } else { symbol_key(symbol.qualified(), symbol.ordinal()) };
            if let Some(at) = Repository::holding(&repositories, path) {
                asked[at].entry(path).or_default().push((key, symbol.id().0 as usize));
            }
        }
        let mut timelines = FxHashMap::default();
        for (repository, files) in repositories.iter().zip(asked).filter(|(_, files)| !files.is_empty()) {
            timelines.extend(self.in_repository(question, repository, files)?);
        }
        Ok(timelines.into_iter().map(|(number, timeline)| (SymbolId(number as u32), timeline)).collect())
    }

    fn in_repository(
        &mut self,
        question: Question<'_>,
        repository: &Repository,
        files: FxHashMap<&str, Vec<Followed>>,
    ) -> Result<FxHashMap<usize, Timeline>, Error> {
        let cache = question.cache;
        let [log_name, diffs_name] =
            ["log", "diffs"].map(|part| format!("git-{part}-{:08x}", Key::of(0, &repository.folder).0));
        let load = || (cache.load(&log_name).unwrap_or_default(), cache.load(&diffs_name).unwrap_or_default());
        let (log, diffs) = self.known.entry(repository.folder.clone()).or_insert_with(load);
        let since = question.days.map_or(0, days_ago);
        if log.update(repository, since, question.cancel)? {
            cache.store(&log_name, log);
        }

        let languages = Languages::load(question.tree)?;
        diffs.adopt(&languages);
        let edits = repository_edits(question.tree.root(), &languages, repository, repository.head)?;
        let (mut timelines, committed) = look_past_edits(&edits, files);
        let blobs = repository.committed_files()?;
        let mut starts = Vec::new();
        for (path, symbols) in committed {
            let path = repository.inner_path(path);
            if let Some(&blob) = blobs.get(&path) {
                symbols.iter().for_each(|&(_, number)| _ = timelines.entry(number).or_default());
                starts.push((Version { path, blob }, symbols));
            }
        }

        let diffs_before = diffs.count();
        let trails = starts.iter().map(|(version, symbols)| Trail { version, from: 0, symbols: symbols.clone() });
        let tracer = Tracer::new(repository, &languages, log, diffs, since, question);
        let touches = tracer.trace(trails.collect());
        // Also after a failure, so that a cancelled query's work is not lost.
        if diffs.count() > diffs_before {
            cache.store(&diffs_name, diffs);
        }
        for (number, commit) in touches? {
            timelines.entry(number).or_default().commits.push(log.commits[commit].clone());
        }
        Ok(timelines)
    }
}

/// Finds the symbols with uncommitted edits, and where in `HEAD` each symbol was.
fn look_past_edits<'a>(
    edits: &'a [FileEdit],
    mut files: FxHashMap<&'a str, Vec<Followed>>,
) -> (FxHashMap<usize, Timeline>, FxHashMap<&'a str, Vec<Followed>>) {
    let mut timelines = FxHashMap::default();
    let edited = edits.iter().enumerate().filter_map(|(at, edit)| Some((at, files.remove(edit.path())?))).collect_vec();
    if edited.is_empty() {
        return (timelines, files);
    }
    let diffs: Vec<_> =
        edits.par_iter().map(FileEdit::read).map(|[old, new]| Diff::between(&old.parts, &new.parts)).collect();
    let gone =
        diffs.iter().enumerate().flat_map(|(at, diff)| diff.gone.iter().map(move |(&print, &key)| (print, (at, key))));
    let gone: FxHashMap<_, _> = gone.collect();

    for (at, symbols) in edited {
        let is_same = edits[at].texts().is_some_and(|(old, new)| old == new);
        for (key, number) in symbols {
            let (uncommitted, former) = match diffs[at].fate(key) {
                _ if key == FILE => (!is_same, Some((at, FILE))),
                Fate::Kept(former) => (edits[at].old.is_none(), Some((at, former))),
                Fate::Edited(former) => (true, Some((at, former))),
                Fate::Born(print) => (!gone.contains_key(&print), gone.get(&print).copied()),
            };
            timelines.insert(number, Timeline { uncommitted, commits: Vec::new() });
            if let Some((old, key)) = former.and_then(|(at, key)| Some((edits[at].old.as_ref()?, key))) {
                files.entry(&old.path).or_default().push((key, number));
            }
        }
    }
    (timelines, files)
}
