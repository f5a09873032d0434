//! Installed dependencies and standard libraries, read for their types and names.
//!
//! Nothing is read until resolution asks for a module. Each `ecosystems` file says where its language installs one,
//! `interface` keeps what importers can see of it, and `disk` notes every look outside the project's own files. Those
//! notes are stored with the snapshot as a `record`. Once one no longer holds, all files that asked are resolved again.

mod built_in;
mod disk;
mod ecosystems;
mod interface;
mod record;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use disk::Disk;
use ecosystems::{Module, Search};
use interface::Interfaces;
pub use interface::remove_interfaces;
pub use record::{Record, Vigil};

use crate::facts::Facts;
use crate::languages::{Language, folder_of};
use crate::model::{External, FileId, Origin};
use crate::resolve::{Found, Importer, Libraries, Request};
use crate::workspace::Dependencies;

/// Set to `0`, it keeps the search to the project's folder and the folders that `tql.toml` names.
const MACHINE_VARIABLE: &str = "TQL_MACHINE_DEPENDENCIES";

/// Where to look.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    root: String,
    /// The project's folders that have a manifest. Dependencies are installed beside one, or in the root.
    homes: BTreeSet<String>,
    /// The folders that `tql.toml` names, as written. None if it switches dependencies off.
    named: Option<Vec<String>>,
    /// Whether toolchains, shared caches and the folders above the root count.
    searches_machine: bool,
}

impl Settings {
    pub fn new<'p>(root: &Path, choice: &Dependencies, manifests: impl Iterator<Item = &'p str>) -> Self {
        Self {
            root: root.to_string_lossy().into_owned(),
            homes: manifests.map(|path| folder_of(path).to_owned()).collect(),
            named: match choice {
                Dependencies::Off => None,
                Dependencies::Found(named) => Some(named.clone()),
            },
            searches_machine: std::env::var_os(MACHINE_VARIABLE).is_none_or(|value| value != "0"),
        }
    }

    fn root(&self) -> &Path {
        Path::new(&self.root)
    }

    /// The nearest folder around a file of the project that has a manifest.
    fn home_of<'p>(&self, file: &'p str) -> &'p str {
        let mut folders = std::iter::successors(Some(folder_of(file)), |folder| Some(folder_of(folder)));
        folders.find(|folder| folder.is_empty() || self.homes.contains(*folder)).unwrap_or_default()
    }
}

/// The libraries as one update sees them.
pub struct Installed {
    settings: Settings,
    disk: Disk,
    interfaces: Interfaces,
    /// By the place in their ids, which follows the order of asking and so must never show.
    files: boxcar::Vec<Library>,
    ids: Mutex<FxHashMap<Module, FileId>>,
    answers: Mutex<FxHashMap<Question, Option<Found>>>,
}

struct Library {
    module: Module,
    language: &'static Language,
    facts: OnceLock<Facts>,
}

/// A language's family, the asking library or else the project's folder, and the request.
type Question = (&'static str, Result<FileId, String>, Request);

impl Installed {
    /// Interfaces are kept in `cache`, the folder of all indexes.
    pub fn new(settings: Settings, cache: Option<PathBuf>) -> Self {
        let (files, ids, answers) = Default::default();
        let disk = Disk::new(settings.named.is_some());
        for named in settings.named.iter().flatten().filter(|named| disk.real(&settings.root().join(named)).is_none()) {
            disk.report(format!("{named}, which tql.toml names, is missing"));
        }
        Self { disk, interfaces: Interfaces::new(cache), settings, files, ids, answers }
    }

    /// What this update relied on, with what the files that it left alone did `earlier`.
    pub fn into_record(self, earlier: Option<Record>) -> Record {
        Record::new(self.settings, self.disk.into_notes(), earlier)
    }

    fn search(&self, language: &'static Language, from: Importer, request: &Request) -> Option<Found> {
        let (importer, home) = match from {
            Importer::Project(path) => (None, self.settings.home_of(path)),
            Importer::Library(file) => (Some(&self.files[file.place()].module), ""),
        };
        let search = Search { disk: &self.disk, settings: &self.settings, home, importer };
        let (language, ecosystem) = ecosystems::of(language)?;
        Some(match ecosystem.find(&search, request)? {
            Found::Module(module) => Found::Module(*lock(&self.ids).entry(module).or_insert_with_key(|module| {
                let library = Library { module: module.clone(), language, facts: OnceLock::new() };
                FileId::of(Origin::Dependency, self.files.push(library))
            })),
            Found::Enclosing(depth) => Found::Enclosing(depth),
            Found::Outside(external) => Found::Outside(external),
        })
    }
}

impl Libraries for Installed {
    fn covers(&self, language: &Language) -> bool {
        ecosystems::of(language).is_some()
    }

    fn may_have(&self, language: &Language, dotted: &str) -> bool {
        ecosystems::of(language).is_some_and(|(_, ecosystem)| ecosystem.may_have(dotted))
    }

    fn find(&self, language: &'static Language, from: Importer, request: Request) -> Option<Found> {
        let asker = match from {
            Importer::Project(path) => Err(self.settings.home_of(path).to_owned()),
            Importer::Library(file) => Ok(file),
        };
        let question = (language.family, asker, request);
        if let Some(answer) = lock(&self.answers).get(&question) {
            return answer.clone();
        }
        let answer = self.search(language, from, &question.2);
        lock(&self.answers).entry(question).or_insert(answer).clone()
    }

    fn facts(&self, file: FileId) -> &Facts {
        let Library { module, language, facts } = &self.files[file.place()];
        facts.get_or_init(|| self.interfaces.of(language, module, &self.disk))
    }

    fn name(&self, file: FileId) -> &External {
        &self.files[file.place()].module.name
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
