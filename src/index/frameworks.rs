//! Which packs a project calls for: by the packages that it declares, and its own in `.tql/frameworks`.

use std::sync::{LazyLock, Mutex, PoisonError};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;
use xxhash_rust::xxh3::xxh3_64;

use crate::extract::{Header, Packs, Surroundings};
use crate::languages::{
    Ecosystem, Language, Manifest, Manifests, Pages, all_query_files, file_name, folder_of, is_within,
};
use crate::workspace::SourceTree;

pub(super) const FOLDER: &str = ".tql/frameworks";

/// What manifests say about how files are read. If it changes, every file is read again.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Declared {
    pages: Pages,
    /// Each package that a pack asks for, with the folder that it is declared for.
    packages: Vec<(String, String)>,
    /// Those that the project is the source of.
    sources: Vec<String>,
    /// Each folder whose project has a root namespace, with that.
    roots: Vec<(String, String)>,
}

impl Declared {
    pub fn new(manifests: Manifests, own: &OwnPacks) -> Self {
        static SHIPPED: LazyLock<Vec<String>> = LazyLock::new(|| all_query_files().flat_map(packages_of).collect());
        let (mut packages, mut sources) = (Vec::new(), Vec::new());
        for ecosystem in Ecosystem::iter().filter(|ecosystem| !manifests.all(*ecosystem).is_empty()) {
            let names = manifests.all(ecosystem).iter().filter_map(|manifest| Some(manifest.name()?.to_lowercase()));
            sources.extend(names.filter(|name| SHIPPED.contains(name)));
            for package in SHIPPED.iter().chain(&own.packages).filter(|it| manifests.any_declares(ecosystem, it)) {
                let entries =
                    manifests.all(ecosystem).iter().map(|it| manifests.declaration(&it.path, ecosystem, package));
                packages.extend(entries.flatten().map(|(home, _)| (package.clone(), home.to_owned())));
            }
        }
        let root_of = |it: &Manifest| Some((it.folder().to_owned(), it.settings()["root"].as_str()?.to_owned()));
        let roots = manifests.all(Ecosystem::NuGet).iter().filter_map(root_of).collect();
        Self { pages: Pages::new(manifests), packages: packages.into_iter().sorted().dedup().collect(), sources, roots }
    }

    pub fn surroundings<'a>(&'a self, path: &'a str, own: Option<&'static Packs>) -> Surroundings<'a> {
        let packages = self.packages.iter().filter(|(_, home)| is_within(path, home));
        let packages = packages.map(|(package, _)| package.as_str()).collect();
        let sources = self.sources.iter().map(String::as_str).collect();
        let roots = self.roots.iter().filter(|(folder, _)| is_within(path, folder));
        let root_namespace = roots.max_by_key(|(folder, _)| folder.len()).map_or("", |(_, root)| root);
        Surroundings { path, page: self.pages.page(path), packages, sources, root_namespace, own }
    }
}

fn packages_of(source: impl AsRef<str>) -> Vec<String> {
    Header::of(source.as_ref()).packages.into_iter().map(str::to_owned).collect()
}

/// The project's own packs. One with a fault is left out.
#[derive(Default)]
pub(super) struct OwnPacks {
    /// A hash of their paths and texts. 0 if there are none.
    pub fingerprint: u64,
    /// By [`Language::index`].
    packs: FxHashMap<usize, &'static Packs>,
    packages: Vec<String>,
    /// The path of each that is left out, and why.
    pub faults: Vec<(String, String)>,
}

impl OwnPacks {
    /// Reads them again, if they or the added `grammars` have changed.
    pub fn reload(&mut self, tree: &SourceTree, grammars: u64) {
        let read = |path: String| (tree.text(&path).map_err(|error| error.to_string()), path);
        let files = paths_below(tree, FOLDER, 2).into_iter().map(read).collect_vec();
        let fingerprint = if files.is_empty() { 0 } else { xxh3_64(format!("{files:?}{grammars}").as_bytes()) };
        if fingerprint == self.fingerprint {
            return;
        }
        *self = Self { fingerprint, ..Self::default() };
        let mut sound = Vec::new();
        for (text, path) in files {
            match text.and_then(|text| check(&path, &text).map(|()| text)) {
                Ok(text) => sound.push((path, text)),
                Err(why) => self.faults.push((path, why)),
            }
        }
        self.packages = sound.iter().flat_map(|(_, text)| packages_of(text)).collect();
        for language in readers() {
            let files = sound.iter().filter(|(path, _)| is_for(path, language)).cloned().collect_vec();
            self.packs.extend(kept(language, files).map(|packs| (language.index(), packs)));
        }
    }

    pub fn of(&self, language: &Language) -> Option<&'static Packs> {
        self.packs.get(&language.index()).copied()
    }
}

/// The query files in a folder, down to a depth, in path order.
fn paths_below(tree: &SourceTree, folder: &str, depth: usize) -> Vec<String> {
    let entries = tree.list(folder).into_iter().flatten();
    let paths = entries.map(|entry| format!("{folder}/{}", entry.name.to_string_lossy())).sorted();
    let expand = |path: String| match depth {
        _ if path.ends_with(".scm") => vec![path],
        0 | 1 => Vec::new(),
        _ => paths_below(tree, &path, depth - 1),
    };
    paths.flat_map(expand).collect()
}

/// The languages that a pack can be for.
fn readers() -> impl Iterator<Item = &'static Language> {
    Language::all().iter().copied().filter(|language| language.has_grammar()).chain([Language::text()])
}

fn is_for(path: &str, language: &Language) -> bool {
    language.reads_folder(file_name(folder_of(path)))
}

fn check(path: &str, text: &str) -> Result<(), String> {
    let mut languages = readers().filter(|language| is_for(path, language)).peekable();
    languages.peek().ok_or_else(|| format!("it must lie in a language's folder, such as {FOLDER}/python"))?;
    languages.try_for_each(|language| {
        let told = |error: &crate::syntax::PatternError| format!("line {}: {}", error.line, error.message);
        let packs = Packs::new(language, vec![(path.to_owned(), text.to_owned())]).map_err(|error| told(&error))?;
        packs.check().map_err(told)
    })
}

/// Extraction borrows from patterns without a limit, so each version of a project's packs stays until the process ends.
fn kept(language: &'static Language, files: Vec<(String, String)>) -> Option<&'static Packs> {
    type Versions = FxHashMap<(usize, Vec<(String, String)>), Option<&'static Packs>>;
    static KEPT: LazyLock<Mutex<Versions>> = LazyLock::new(Mutex::default);
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let compile = |(_, files): &(usize, Vec<_>)| Some(&*Box::leak(Box::new(Packs::new(language, files.clone()).ok()?)));
    (!files.is_empty()).then(|| *kept.entry((language.index(), files)).or_insert_with_key(compile))?
}
