//! Where text names a package without importing it: in a script, a tool's settings, a style sheet or a string.

use std::sync::LazyLock;

use itertools::Itertools;
use rayon::prelude::*;
use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::ecosystem_of;
use super::packages::Packages;
use crate::analysis::quality::is_code;
use crate::languages::{
    Ecosystem, Language, Requirements, below, file_name, fold, folder_of, is_fixture, is_prose, is_within, join,
};
use crate::snapshot::FileView;

/// Files that list packages, and use none.
const LISTS: [&str; 8] =
    ["ignore", "renovate", "dependabot", "pnpm-workspace", "codeowners", "license", "knip", "environment.y"];
/// A plain word after one of these is a package.
const LOADERS: &str = "import require resolve mock @use @plugin types= importorskip node_modules vendor";
/// Files that run or set up tools, wherever they lie.
const SCRIPTS: [&str; 6] = ["makefile", "docker", "procfile", "justfile", "taskfile", "tsconfig"];
/// Beside code, these may load a package by a string. Translations and other data hold any word.
const LOADING: [&str; 7] = [".css", ".scss", ".sass", ".less", ".html", ".yml", ".yaml"];

/// A word of a file.
pub struct Sign<'g> {
    pub file: FileView<'g>,
    /// In a script or in settings, which may serve packages of any ecosystem, and those in folders below.
    pub is_setting: bool,
    /// False for a string that may mean anything.
    pub is_sure: bool,
}

/// How much of a file can name a package.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    Everything,
    Strings,
    /// Rust names a crate wherever it uses it, also in macros and attributes, which make no sites.
    Paths,
    /// Go has all else in its imports.
    Directives,
}

/// For each of the [folded](fold) words that are `sought`, the files that have it, in path order.
pub fn find<'g>(packages: &Packages<'g>, sought: &FxHashSet<String>) -> FxHashMap<String, Vec<Sign<'g>>> {
    let code = packages.code;
    let manifests = packages.all.iter().flat_map(|package| &package.manifests);
    let manifests: FxHashMap<_, _> = manifests.map(|(file, rest)| (file.id(), rest)).collect();
    let files = code.graph.files().filter(|_| !sought.is_empty()).filter_map(|file| {
        Some((file, if manifests.contains_key(&file.id()) { Reading::Everything } else { reading(packages, file)? }))
    });
    let signs = |(file, reading): (FileView<'g>, Reading)| {
        let read = || code.text(file).ok().filter(|_| !code.cancel.is_cancelled()).unwrap_or_default();
        let text = manifests.get(&file.id()).map_or_else(read, |rest| (*rest).clone());
        let mut found = FxHashMap::<String, bool>::default();
        let mut see = |word: &str, is_sure: bool| {
            if let Some(word) = sought.get(&fold(word)) {
                *found.entry(word.clone()).or_default() |= is_sure;
            }
        };
        words(&text, reading, &mut see);
        if reading == Reading::Everything {
            // `.prettierrc` and `.husky/` name their tools.
            let parts = file.path().split('/').filter(|part| part.starts_with('.')).chain([file_name(file.path())]);
            let names = parts.filter_map(|part| part.trim_start_matches('.').split('.').next());
            names.for_each(|name| see(name.trim_end_matches("rc"), true));
        }
        let is_setting = reading == Reading::Everything;
        found.into_iter().map(move |(word, is_sure)| (word, Sign { file, is_setting, is_sure }))
    };
    let found: Vec<_> = files.collect_vec().into_par_iter().flat_map_iter(signs).collect();
    found.into_iter().into_group_map().into_iter().collect()
}

fn reading(packages: &Packages, file: FileView) -> Option<Reading> {
    let (path, name) = (file.path(), file_name(file.path()).to_lowercase());
    let is_lock = Requirements::at(path).is_some_and(|it| it.is_lock());
    let is_document = is_prose(path) || Language::named(file.language()).is_some_and(|it| it.rules.scopes.prose);
    if is_lock || is_document || is_fixture(path, "") || !is_code(&file) && LISTS.iter().any(|it| name.contains(it)) {
        return None;
    }
    let is_hidden = path.split('/').any(|part| part.starts_with('.'));
    let is_setting = match ecosystem_of(file) {
        Some(Ecosystem::Cargo) => return Some(Reading::Paths),
        Some(Ecosystem::Go) => return Some(Reading::Directives),
        Some(ecosystem) => {
            let package = packages.around(path, ecosystem).first().map(|&place| &packages.all[place]);
            package.is_some_and(|it| below(path, &it.home).is_some_and(|path| it.customs.settings.contains(path)))
        }
        None => {
            let (folder, is_page) = (folder_of(path), ["html", "css", "sql"].contains(&file.language()));
            let is_beside = |home: &str| folder == home || is_within(folder, &join(home, "config"));
            file.language() == "bash"
                || SCRIPTS.iter().any(|it| name.contains(it))
                || !is_page && (folder.is_empty() || packages.all.iter().any(|package| is_beside(&package.home)))
        }
    };
    let may_load = is_code(&file) || LOADING.iter().any(|ending| name.ends_with(ending));
    if is_setting || is_hidden { Some(Reading::Everything) } else { may_load.then_some(Reading::Strings) }
}

/// Visits what may be the name of a package, and says whether it surely is one.
fn words(text: &str, reading: Reading, see: &mut impl FnMut(&str, bool)) {
    static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [
            r"(?-u)[@\w][\w@./\\-]*",
            r#"(?-u)(?:["'`+]~?|node_modules/|vendor/)[@\w][\w@./\\-]*"#,
            r#"(?-u)(?:\buse\s+(?:::)?|\bcrate\s+|\b(?:with|crate) ?= ?")\w+|[\w:]+::"#,
        ]
        .map(|pattern| Regex::new(pattern).expect("the regex is valid"))
    });
    let [any, quoted, paths] = &*PATTERNS;
    let says_nothing = |line: &str| match reading {
        Reading::Directives => !line.starts_with("//go:generate"),
        _ => ["// ", "# ", "* ", "declare module"].iter().any(|it| line.starts_with(it)) && !line.contains("import("),
    };
    let pattern = match reading {
        Reading::Everything | Reading::Directives => any,
        Reading::Strings => quoted,
        Reading::Paths => paths,
    };
    for line in text.lines().map(str::trim_start).filter(|line| !says_nothing(line)) {
        for found in pattern.find_iter(line) {
            let after = |text: &'_ str, mark: &str| text.rfind(mark).map_or(0, |at| at + mark.len());
            let start =
                [" ", "=", "node_modules/", "vendor/", "bin/"].iter().map(|mark| after(found.as_str(), mark)).max();
            let word = found.as_str()[start.unwrap_or(0)..].trim_start_matches(['"', '\'', '`', '+', '~', ':']);
            let before = line[..found.end() - word.len()].trim_end_matches(['"', '\'', '`', '(', ' ', '/', '~']);
            let is_loaded = reading != Reading::Strings || LOADERS.split(' ').any(|loader| before.ends_with(loader));
            let ends = word.match_indices(['.', '/', '\\', '@', ':']).map(|(end, _)| end).chain([word.len()]);
            ends.map(|end| &word[..end]).for_each(|name| see(name, is_loaded || name.contains(['-', '_', '/', '\\'])));
        }
    }
}
