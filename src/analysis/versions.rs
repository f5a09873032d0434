//! The project at other commits.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Codebase, Memo};
use crate::history::{Error, Repositories, Rev};
use crate::index::{Index, OnProgress};
use crate::model::Cancel;
use crate::snapshot::Graph;
use crate::workspace::SourceTree;

/// The project at one commit.
pub struct Version {
    pub name: String,
    pub graph: Graph,
    pub tree: SourceTree,
    cache_folder: Option<PathBuf>,
    memo: Memo,
}

/// Makes the versions that one request asks for.
pub struct Versions<'a> {
    /// The work tree's, as is `graph`.
    index: &'a Index,
    graph: &'a Graph,
    progress: OnProgress<'a>,
    /// The one that was last compared with, which the rules and stages that follow are likely to want too.
    last: Mutex<Option<Arc<Version>>>,
}

impl<'a> Versions<'a> {
    pub fn new(index: &'a Index, graph: &'a Graph, progress: OnProgress<'a>) -> Self {
        Self { index, graph, progress, last: Mutex::default() }
    }

    /// The work tree, with `memo` for what analyses keep.
    pub fn work(&'a self, memo: &'a Memo, cancel: &'a Cancel) -> Codebase<'a> {
        let (tree, cache_folder) = (self.index.tree(), self.index.cache_folder());
        Codebase { graph: self.graph, tree, cache_folder, memo, versions: self, cancel }
    }
}

impl<'a> Codebase<'a> {
    pub fn repositories(&self) -> Result<Repositories, Error> {
        Repositories::find(self.tree, self.versions.graph.files().map(|file| file.path()))
    }

    /// The project at `rev`, read by the `tql.toml` and the packs that it had.
    pub fn checkout(&self, rev: &Rev) -> Result<Version, Error> {
        let tree = rev.tree(self.tree)?;
        self.read(rev, tree.clone(), tree)
    }

    /// The project at `rev`, read by the same settings as this one, so that only the code makes them differ.
    pub fn version(&self, rev: &Rev) -> Result<Arc<Version>, Error> {
        let last = || self.versions.last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = last().clone().filter(|known| known.tree.commits() == Some(&rev.ids())) {
            return Ok(known);
        }
        let version = Arc::new(self.read(rev, rev.tree(self.tree)?, self.tree.clone())?);
        Ok(last().insert(version).clone())
    }

    fn read(&self, rev: &Rev, tree: SourceTree, settings: SourceTree) -> Result<Version, Error> {
        let mut index = self.versions.index.at(tree.clone(), settings);
        let graph = index.refresh(self.versions.progress, self.cancel)?;
        let cache_folder = index.cache_folder().map(Into::into);
        Ok(Version { name: rev.name(), graph, tree, cache_folder, memo: Memo::default() })
    }

    /// What analyses take to work on `version`.
    pub fn at<'v>(self, version: &'v Version) -> Codebase<'v>
    where
        'a: 'v,
    {
        let Version { graph, tree, cache_folder, memo, .. } = version;
        Codebase { graph, tree, cache_folder: cache_folder.as_deref(), memo, ..self }
    }
}
