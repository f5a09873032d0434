//! What every analysis is given: the graph, the files behind it, and the results of earlier queries.

use std::any::{Any, TypeId};
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::Versions;
use crate::model::Cancel;
use crate::snapshot::{FileView, Graph, SideCache, SymbolId};
use crate::workspace::SourceTree;

/// A project at one moment.
#[derive(Clone, Copy)]
pub struct Codebase<'a> {
    pub graph: &'a Graph,
    pub tree: &'a SourceTree,
    pub cache_folder: Option<&'a Path>,
    pub memo: &'a Memo,
    pub versions: &'a Versions<'a>,
    pub cancel: &'a Cancel,
}

impl Codebase<'_> {
    pub fn cache(&self) -> SideCache {
        SideCache::new(self.cache_folder, self.graph)
    }

    /// The result of `make`, which runs once for each generation of the graph.
    pub fn remember<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        self.memo.get(self.graph.generation(), make)
    }

    pub fn text(&self, file: FileView<'_>) -> io::Result<String> {
        self.tree.text(file.path())
    }

    /// The innermost symbol around each line of a file, by line number. Lines past the end belong to the file.
    pub fn owners(&self, file: FileView<'_>) -> impl Fn(u32) -> SymbolId + use<> {
        let (whole, mut owners) = (file.symbol(), Vec::new());
        // Parents come first, so their members paint over them.
        for symbol in file.symbols().skip(1).map(|id| self.graph.symbol(SymbolId(id))) {
            let (first, last) = (symbol.start_line() as usize, symbol.end_line() as usize);
            owners.resize(owners.len().max(last + 1), whole);
            owners[first.min(last)..=last].fill(symbol.id());
        }
        move |line| owners.get(line as usize).copied().unwrap_or(whole)
    }
}

/// Keeps one value of each type from query to query.
#[derive(Default)]
pub struct Memo(Mutex<FxHashMap<TypeId, Stamped>>);

type Stamped = (u64, Arc<dyn Any + Send + Sync>);

impl Memo {
    /// The value that was made for `stamp`, or else a new one in place of the last.
    pub fn get<T: Any + Send + Sync>(&self, stamp: u64, make: impl FnOnce() -> T) -> Arc<T> {
        let values = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = values().get(&TypeId::of::<T>()).filter(|kept| kept.0 == stamp).map(|kept| kept.1.clone());
        kept.and_then(|value| value.downcast().ok()).unwrap_or_else(|| {
            let value = Arc::new(make());
            values().insert(TypeId::of::<T>(), (stamp, value.clone()));
            value
        })
    }
}
