//! From facts to edges.

use crate::facts::Facts;
use crate::languages::Manifests;
use crate::model::{External, FileId, Key, Site, SymbolRef};

/// All that resolution may ask about the project.
pub trait Corpus: Sync {
    /// Relative to the root, with `/`.
    fn path(&self, file: FileId) -> &str;
    fn facts(&self, file: FileId) -> &Facts;
    /// The files whose [`offered_keys`] hold `key`, in path order.
    fn providers(&self, key: Key) -> Vec<FileId>;
    fn manifests(&self) -> &Manifests;
}

/// The edges that are written in one file.
#[derive(Debug, Default)]
pub struct Resolution<'a> {
    /// In source order.
    pub sites: Vec<Site<'a>>,
    pub externals: Vec<External>,
    /// Symbols of this file whose parent is not the one that encloses them, such as a Go method's type.
    pub owners: Vec<(u32, SymbolRef)>,
    /// Sorted. The resolution holds until one of these is among the [`stale_keys`] of a change.
    pub lookups: Vec<Key>,
}

/// Resolves the files of one unchanging corpus, from any number of threads.
pub struct Resolver<'a> {
    corpus: &'a dyn Corpus,
}

impl<'a> Resolver<'a> {
    pub fn new(corpus: &'a dyn Corpus) -> Self {
        Self { corpus }
    }

    pub fn resolve(&self, file: FileId) -> Resolution<'a> {
        self.corpus.facts(file);
        Resolution::default()
    }
}

/// The keys under which other files can find this one, sorted.
pub fn offered_keys(_path: &str, _facts: &Facts) -> Vec<Key> {
    Vec::new()
}

/// The look-ups whose answers may differ after a file is added (no `old`), edited or removed (no `new`), sorted.
///
/// A file that made none of them keeps its sites, and each of their targets in this file keeps its qualified name
/// and ordinal.
pub fn stale_keys(_path: &str, _old: Option<&Facts>, _new: Option<&Facts>) -> Vec<Key> {
    Vec::new()
}
