//! From facts to edges, by evaluating each use's expression and not by matching its name.
//!
//! Each file is resolved on its own, with its own memo, and sees the others only through a view that records what it
//! asks. So the result does not depend on threads, and an edit redoes just the files that asked about what changed.
//!
//! | Folder | Answers |
//! |---|---|
//! | `sites` | Which edges does a use make, and how sure are they? |
//! | `eval` | What value has an expression or a declaration? |
//! | `names`, `members`, `calls` | What do `name`, `x.name` and `f(x)` mean? |
//! | `models` | Which model is a query for, and which class does a text name? |
//! | `flow` | Where types say nothing, which functions, classes and instances come here? |
//! | `types` | How are two types related? |
//! | `libraries` | What does an installed dependency declare under an outside name? |
//! | `c_family` | What do includes show, and what does the linker add? |
//! | `link` | Which edges do routes and other keys make? |
//! | `templates` | What is a template given, and by whom? |
//! | `explain` | How did a site come about, in words? |
//! | `incremental` | What was asked of other files, and what does an edit change? |

mod c_family;
mod calls;
mod eval;
mod explain;
mod flow;
mod incremental;
mod libraries;
mod link;
mod members;
mod models;
mod names;
mod sites;
mod templates;
mod types;

use std::sync::Arc;

use eval::Evaluator;
use explain::LineOf;
pub use explain::source as spelling_of;
pub use incremental::digest::stale_keys;
pub use incremental::keys::{any_barrel, barrel_key, libraries_key, offered_keys};
use incremental::view::{Locations, View};
pub use libraries::{Found, Importer, Libraries, Request};
use names::barrels::Barrels;
use names::exports::Exports;

use crate::facts::{Facts, Slot};
use crate::languages::Catalog;
use crate::model::{Alias, EdgeKind, Endpoint, External, FileId, Key, Position, Site, SymbolRef};

/// All that resolution may ask about the project.
pub trait Corpus: Sync {
    /// Relative to the root, with `/`.
    fn path(&self, file: FileId) -> &str;
    fn facts(&self, file: FileId) -> &Facts;
    /// A part of the facts that may be had for less.
    fn slots(&self, file: FileId) -> &[Slot] {
        &self.facts(file).flows.slots
    }
    /// The files whose [`offered_keys`] hold `key`, in path order.
    fn providers(&self, key: Key) -> Box<dyn Iterator<Item = FileId> + '_>;
    fn manifests(&self) -> &Catalog;

    fn libraries(&self) -> Option<&dyn Libraries> {
        None
    }
}

/// The edges that are written in one file.
#[derive(Debug, Default)]
pub struct Resolution<'a> {
    /// In source order.
    pub sites: Vec<Site<'a>>,
    pub externals: Vec<External>,
    pub aliases: Vec<Alias>,
    /// Symbols of this file whose parent is not the one that encloses them, such as a Go method's type.
    pub owners: Vec<(u32, SymbolRef)>,
    /// The addresses and guards of its routes, by symbol.
    pub endpoints: Vec<Endpoint>,
    /// Sorted. The resolution holds until one of these is among the [`stale_keys`] of a change.
    pub lookups: Vec<Key>,
}

/// Resolves the files of one unchanging corpus, from any number of threads.
pub struct Resolver<'a> {
    corpus: &'a dyn Corpus,
    barrels: Arc<Barrels<'a>>,
    locations: Arc<Locations>,
}

impl<'a> Resolver<'a> {
    pub fn new(corpus: &'a dyn Corpus) -> Self {
        Self { corpus, barrels: Arc::default(), locations: Arc::default() }
    }

    pub fn resolve(&self, file: FileId) -> Resolution<'a> {
        sites::resolve(self.evaluator(file))
    }

    /// For each of some sites of a file, by kind and position, the steps by which it was resolved, in plain words.
    pub fn explain(&self, file: FileId, sites: &[(EdgeKind, Position)], line_of: LineOf) -> Vec<Vec<String>> {
        sites::explain_sites(self.evaluator(file), sites, line_of)
    }

    /// What importers see of the module at a place among a file's symbols. A facade offers all that it imports.
    pub fn exports(&self, file: FileId, module: u32, is_facade: bool) -> Exports<'a> {
        self.evaluator(file).exports(module, is_facade)
    }

    fn evaluator(&self, file: FileId) -> Evaluator<'a> {
        Evaluator::new(View::new(self.corpus, self.locations.clone(), file), Some(self.barrels.clone()))
    }
}
