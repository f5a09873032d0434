//! The first snapshot of a commit or of a new worktree is that of the nearest relative, which an update then makes true.

use super::Index;
use super::cache::Cache;
use super::stat_cache::StatCache;
use super::store::Store;
use super::survey::Survey;
use crate::workspace::{Scan, other_worktrees};

/// No file of one worktree looks like that of another, so of these only the first that has an index is tried.
const WORKTREES: usize = 1;

impl Index {
    /// Gives an index without a snapshot the one that leaves the least of `scan` to read.
    pub(super) fn seed(&mut self, scan: &Scan) {
        let (recipe, root) = (self.recipe(), self.tree.root());
        let stored = |cache: Cache| {
            let mut store = Store::new(Some(cache));
            store.sync(recipe);
            store.graph.zip(store.cache)
        };
        let relatives: Vec<_> = match (self.tree.commits(), Cache::new(&self.storage, root)) {
            (_, None) => Vec::new(),
            (Some(_), Some(work)) => work.of_commits().into_iter().chain([work]).rev().filter_map(stored).collect(),
            (None, Some(_)) => {
                let others = other_worktrees(root).into_iter().filter_map(|root| Cache::new(&self.storage, &root));
                others.filter_map(stored).take(WORKTREES).collect()
            }
        };
        let nearest = relatives.iter().min_by_key(|(graph, cache)| {
            let mut known = StatCache::default();
            known.load(Some(cache));
            Survey::new(Some(graph), scan, &known, &self.sources).weight()
        });
        if let Some(((_, relative), own)) = nearest.zip(self.store.cache.as_ref()) {
            own.share(relative);
            self.store.sync(recipe);
        }
    }
}
