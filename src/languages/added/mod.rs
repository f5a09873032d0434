//! The grammars that the user has added. They are the process's, as a library that is loaded cannot be another's.

mod build;
mod store;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tree_sitter_loader::Loader;
use xxhash_rust::xxh3::xxh3_64;

pub use self::build::{Built, Choices, build};
pub use self::store::Store;
use super::modules::{file_above, nearest_ending};
use super::rules::{Rules, Scopes};
use super::{ALL, Depth, Import, Language, Located, Modules, Project};

/// What is stored of a grammar beside its library.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grammar {
    pub name: String,
    /// Extensions, or whole names, in lower case.
    pub file_types: Vec<String>,
    /// The folder that it was built from.
    pub source: PathBuf,
    /// The function of the library that gives the grammar.
    function: String,
    library_hash: u64,
    /// Its own `tags.scm`, unless it has `queries`.
    tags: Option<String>,
    /// The name and text of each file in tql's vocabulary.
    queries: Vec<(String, String)>,
}

/// Why a grammar cannot be added, used or removed.
#[derive(Debug, thiserror::Error)]
#[error("{problem}")]
pub struct Fault {
    pub problem: String,
    pub hint: Option<String>,
}

/// What a [`Language`] has if the user added it.
pub(super) struct Added {
    pub grammar: Grammar,
    /// No other language of the process ever has it.
    pub index: usize,
    /// What facts call it. No extension is spelled so.
    pub id: String,
    library: PathBuf,
    loaded: OnceLock<Result<tree_sitter::Language, String>>,
}

/// The languages at one time. Each stays until the process ends, as trees and facts borrow from it.
struct Version {
    fingerprint: u64,
    /// The added ones come first, so that they can take over an extension.
    languages: Vec<&'static Language>,
    faults: Vec<String>,
}

static VERSIONS: boxcar::Vec<Version> = boxcar::Vec::new();
static CURRENT: AtomicUsize = AtomicUsize::new(usize::MAX);

impl Fault {
    fn new(problem: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { problem: problem.into(), hint: Some(hint.into()) }
    }

    fn io(path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |error| Self { problem: format!("{}: {error}", path.display()), hint: None }
    }
}

impl Grammar {
    /// What its files have, in words.
    pub fn gives(&self) -> &'static str {
        match self {
            Self { tags: Some(_), .. } => "symbols and calls by its tags.scm",
            Self { queries, .. } if queries.is_empty() => "syntax only",
            _ => "symbols, imports and calls by its queries",
        }
    }

    fn language(self, library: PathBuf) -> &'static Language {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let (index, id) = (ALL.len() + COUNT.fetch_add(1, Ordering::Relaxed), format!("+{}", self.name));
        let added: &Added = Box::leak(Box::new(Added { grammar: self, index, id, library, loaded: OnceLock::new() }));
        let is_tagged = added.grammar.queries.is_empty();
        Box::leak(Box::new(Language {
            depth: if is_tagged { Depth::Names } else { Depth::Scope },
            extensions: added.grammar.file_types.iter().map(String::as_str).collect_vec().leak(),
            test_files: &["**/{test,tests,spec}/**"],
            rules: Rules { scopes: Scopes { tagged: is_tagged, ..Scopes::DEFAULT }, ..Rules::DEFAULT },
            modules: Box::leak(Box::new(Paths(&added.grammar.file_types))),
            added: Some(added),
            ..Language::new(&added.grammar.name, None)
        }))
    }
}

impl Added {
    /// Loads the library on first use.
    pub fn load(&self) -> &Result<tree_sitter::Language, String> {
        self.loaded.get_or_init(|| {
            // The system's loader would end the process on a file that is cut short.
            let bytes = std::fs::read(&self.library).map_err(|error| error.to_string())?;
            if xxh3_64(&bytes) != self.grammar.library_hash {
                return Err("its library is damaged".to_owned());
            }
            Loader::load_language(&self.library, &self.grammar.function).map_err(|error| error.to_string())
        })
    }

    pub fn tags(&self) -> Option<&str> {
        self.grammar.tags.as_deref()
    }

    pub fn query_files(&self) -> Vec<(String, String)> {
        self.grammar
            .queries
            .iter()
            .map(|(name, text)| (format!("{}/{name}", self.grammar.name), text.clone()))
            .collect()
    }
}

fn current() -> Option<&'static Version> {
    VERSIONS.get(CURRENT.load(Ordering::Acquire))
}

/// Those that the user has added and those that tql ships.
pub(super) fn languages() -> &'static [&'static Language] {
    current().map_or(ALL, |version| &version.languages)
}

/// Takes up the grammars that may read the project at `root`. Gives a hash of them, which is 0 if there are none.
pub fn reload(root: &Path) -> u64 {
    static RELOADING: Mutex<()> = Mutex::new(());
    let _turn = RELOADING.lock().unwrap_or_else(PoisonError::into_inner);
    let store = Store::existing(root);
    let fingerprint = store.as_ref().map_or(0, Store::fingerprint);
    let known = VERSIONS.iter().find(|(_, version)| version.fingerprint == fingerprint).map(|(place, _)| place);
    let place = known.unwrap_or_else(|| {
        let (grammars, faults) = store.as_ref().map(Store::list).unwrap_or_default();
        let added = grammars.into_iter().map(|(grammar, library)| grammar.language(library));
        VERSIONS.push(Version { fingerprint, languages: added.chain(ALL.iter().copied()).collect(), faults })
    });
    CURRENT.store(place, Ordering::Release);
    fingerprint
}

/// Why grammars that are stored are not in use.
pub fn notices() -> &'static [String] {
    current().map_or(&[], |version| &version.faults)
}

/// An import names a file by its path or with dots, from any folder, and may leave out these extensions.
struct Paths(&'static [String]);

impl Modules for Paths {
    fn locate(&self, project: &dyn Project, import: &Import) -> Vec<Located> {
        let stems = [import.path.to_owned(), import.path.replace("::", "/").replace('.', "/")];
        let completed = stems.iter().cartesian_product(self.0).map(|(stem, ending)| format!("{stem}.{ending}"));
        let find = |path: String| {
            file_above(project, import.from, &path).or_else(|| nearest_ending(project, import.from, &path))
        };
        std::iter::once(import.path.to_owned()).chain(completed).find_map(find).into_iter().collect()
    }
}
