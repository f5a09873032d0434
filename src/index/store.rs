//! The snapshot in use, and its copy in the cache.

use std::fs::{self, File};

use super::Error;
use super::cache::Cache;
use crate::snapshot::{Damaged, Graph, Layer, Revision};
use crate::workspace::Stamp;

const BASE: &str = "base";
const DELTA: &str = "delta";

/// Holds the current graph, in the cache if it can be written and in memory if not.
pub(super) struct Store {
    pub cache: Option<Cache>,
    pub graph: Option<Graph>,
    /// Why the graph is only in memory.
    pub unsaved: Option<String>,
    recipe: u64,
    /// The files of the base and the delta as this process last knew them. None before the first look.
    seen: Option<[Option<Stamp>; 2]>,
    /// The base is in memory, so a delta is of no use to others.
    is_private: bool,
}

impl Store {
    pub fn new(cache: Option<Cache>) -> Self {
        Self { cache, graph: None, unsaved: None, recipe: 0, seen: None, is_private: false }
    }

    /// Takes up the cached snapshot if it is not the one last seen, and says whether the graph is now another.
    ///
    /// This also drops a map whose file was cut short, which would be fatal to read.
    pub fn sync(&mut self, recipe: u64) -> bool {
        let stamps = self.stamps();
        if self.recipe == recipe && self.seen == Some(stamps) {
            return false;
        }
        (self.recipe, self.seen) = (recipe, Some(stamps));
        (self.graph, self.unsaved, self.is_private) = (None, None, false);
        let open = |name| Layer::map(&File::open(self.cache.as_ref()?.folder.join(name)).ok()?, recipe).ok();
        // The delta comes first: a base that replaced its own in between is newer than both.
        let delta = open(DELTA);
        self.graph = open(BASE).map(Graph::new).map(|base| delta.and_then(|it| base.with_delta(it)).unwrap_or(base));
        true
    }

    /// Whether the cache still holds what this process last saw there.
    pub fn is_in_step(&self) -> bool {
        self.seen == Some(self.stamps())
    }

    /// Forgets the graph, and does not read the same files again.
    pub fn discard(&mut self) {
        self.graph = None;
    }

    /// Makes `revision` of the current graph the current graph.
    pub fn commit(&mut self, revision: &Revision) -> Result<Graph, Error> {
        let layer = match self.save(revision) {
            Some(layer) => layer,
            None => {
                let mut bytes = Vec::new();
                revision.write(self.recipe, &mut bytes).map_err(Error::Build)?;
                self.is_private |= revision.is_base();
                Layer::from_bytes(bytes, self.recipe)?
            }
        };
        let graph = match &self.graph {
            Some(graph) if !revision.is_base() => graph.with_delta(layer).ok_or(Damaged)?,
            _ => Graph::new(layer),
        };
        Ok(self.graph.insert(graph).clone())
    }

    fn save(&mut self, revision: &Revision) -> Option<Layer> {
        let cache = self.cache.as_ref().filter(|_| revision.is_base() || !self.is_private)?;
        let name = if revision.is_base() { BASE } else { DELTA };
        let saved = cache.write(name, |out| revision.write(self.recipe, out)).and_then(|file| {
            let stamp = Some(Stamp::of(&file.metadata()?));
            Ok((Layer::map(&file, self.recipe).map_err(std::io::Error::other)?, stamp))
        });
        let (layer, stamp) = saved.inspect_err(|error| self.unsaved = Some(error.kind().to_string())).ok()?;
        if revision.is_base() {
            fs::remove_file(cache.folder.join(DELTA)).ok();
            cache.tidy();
        }
        let [base, _] = self.seen.unwrap_or_default();
        self.seen = Some(if revision.is_base() { [stamp, None] } else { [base, stamp] });
        (self.unsaved, self.is_private) = (None, false);
        Some(layer)
    }

    fn stamps(&self) -> [Option<Stamp>; 2] {
        [BASE, DELTA].map(|name| Stamp::at(&self.cache.as_ref()?.folder.join(name)))
    }
}
