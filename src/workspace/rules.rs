//! What stays out of the index: ignored paths, other people's code, and second checkouts of the same repository.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder, gitconfig_excludes_path};

use super::checkout::{Checkout, Remember};
use super::worktrees::git_folders;
use super::{Stamp, read_file};
use crate::model::Reason;

/// In rising precedence, each with what is still indexed of the paths that it names.
const IGNORE_FILES: [(&str, Admits); 2] = [(".gitignore", Admits::Tracked), (".ignore", Admits::Named)];
const VERSION_CONTROL: [&str; 5] = [".git", ".hg", ".svn", ".jj", ".sl"];
const DEPENDENCY_FOLDERS: [&str; 12] = [
    "node_modules",
    "bower_components",
    "jspm_packages",
    "site-packages",
    "__pypackages__",
    ".yarn",
    ".pnpm-store",
    ".tox",
    ".nox",
    ".terraform",
    ".dart_tool",
    "Pods",
];
/// A `vendor` folder directly in one of these holds copies of web libraries. Elsewhere it may be the project's own code.
const ASSET_FOLDERS: [&str; 7] = ["js", "css", "javascripts", "stylesheets", "static", "assets", "public"];
/// Files that give a folder away: its name (or any), the file, and what it is.
const MARKERS: [(Option<&str>, &str, Reason); 6] = [
    (None, "pyvenv.cfg", Reason::Environment),
    (None, "conda-meta", Reason::Environment),
    (None, "CACHEDIR.TAG", Reason::Cache),
    (None, ".cargo-checksum.json", Reason::Dependencies),
    (Some("vendor"), "modules.txt", Reason::Dependencies),
    (Some("vendor"), "autoload.php", Reason::Dependencies),
];

/// Files that shaped a scan from where no watcher looks, with their stamps at the time.
pub(super) type Consulted = Vec<(PathBuf, Option<Stamp>)>;

/// What is indexed of a file or folder.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Admits {
    #[default]
    All,
    /// What git tracks, and what `include` names.
    Tracked,
    /// Only what `include` names.
    Named,
}

/// The rules that hold in one folder.
#[derive(Clone, Default)]
pub(super) struct Rules {
    /// Outermost first.
    ignores: Vec<(Arc<Gitignore>, Admits)>,
    /// The git folders of the checkouts around this folder.
    repositories: Vec<PathBuf>,
    /// The innermost of them.
    checkout: Option<Arc<Checkout>>,
    pub admits: Admits,
    /// An ignore file here or above, and in no checkout, has a pattern that matches everything.
    pub has_catch_all: bool,
}

impl Rules {
    /// What `root` inherits when it is a folder inside a checkout. Nothing, if that checkout ignores it.
    pub fn above(root: &Path, consulted: &mut Consulted) -> Arc<Self> {
        let top = root.ancestors().position(|folder| folder.join(".git").exists()).unwrap_or(0);
        let folders: Vec<_> = root.ancestors().take(top + 1).collect();
        let mut rules = Arc::new(Self::default());
        for (inner, folder) in folders.iter().zip(&folders[1..]).rev() {
            consulted.extend(IGNORE_FILES.map(|(name, _)| consult(folder.join(name))));
            rules = rules.enter(folder, |name| folder.join(name).exists(), read_patterns, consulted);
            if rules.admit(inner, true) != Admits::All {
                return Arc::default();
            }
        }
        rules
    }

    /// The rules inside `folder`, which `has` some names. `patterns` gives the lines that count of an ignore file.
    pub fn enter(
        self: &Arc<Self>,
        folder: &Path,
        has: impl Fn(&str) -> bool,
        patterns: impl Fn(&Path) -> Vec<String>,
        consulted: &mut Consulted,
    ) -> Arc<Self> {
        let mut rules = self.clone();
        let mut personal = Vec::new();
        if let Some([own, repository]) = has(".git").then(|| git_folders(folder)).flatten() {
            let global = gitconfig_excludes_path().map(|path| dunce::canonicalize(&path).unwrap_or(path));
            personal.extend(global.into_iter().chain([repository.join("info/exclude")]));
            let index = consult(own.join("index"));
            let rules = Arc::make_mut(&mut rules);
            rules.checkout = Some(Arc::new(Checkout::new(folder, own, index.1)));
            consulted.extend(personal.iter().cloned().map(consult).chain([index]));
            // As in git, the ignore files of a checkout stop at one that is nested in it.
            if !rules.repositories.is_empty() {
                rules.ignores.clear();
            }
            rules.repositories.push(repository);
        }
        let own =
            IGNORE_FILES.into_iter().filter(|(name, _)| has(name)).map(|(name, admits)| (folder.join(name), admits));
        for (file, admits) in personal.into_iter().map(|file| (file, Admits::Tracked)).chain(own) {
            let lines = patterns(&file);
            if lines.is_empty() {
                continue;
            }
            let mut builder = GitignoreBuilder::new(folder);
            for line in &lines {
                // A malformed pattern matches nothing in git either.
                builder.add_line(None, line).ok();
            }
            let rules = Arc::make_mut(&mut rules);
            rules.ignores.extend(builder.build().map(|ignore| (Arc::new(ignore), admits)));
            rules.has_catch_all |= rules.checkout.is_none() && lines.iter().any(|line| is_catch_all(line));
        }
        rules
    }

    /// What the ignore files leave of the entry at the absolute `path`.
    pub fn admit(&self, path: &Path, is_folder: bool) -> Admits {
        let verdicts = self.ignores.iter().rev().map(|(ignore, admits)| (ignore.matched(path, is_folder), *admits));
        let mut verdicts = verdicts.filter(|(verdict, _)| !verdict.is_none());
        let admits = match verdicts.next() {
            Some((verdict, Admits::Tracked)) if verdict.is_ignore() => {
                // Being tracked answers git's patterns, and leaves those of an `.ignore` further out.
                let outer = verdicts.find(|(_, admits)| *admits == Admits::Named);
                if outer.is_some_and(|(verdict, _)| verdict.is_ignore()) { Admits::Named } else { Admits::Tracked }
            }
            Some((verdict, admits)) if verdict.is_ignore() => admits,
            _ => Admits::All,
        };
        admits.max(self.admits)
    }

    /// Whether git tracks `path` or something in it. None if git cannot be asked.
    pub fn tracks(&self, path: &Path, remember: Remember) -> Option<bool> {
        self.checkout.as_ref().map_or(Some(false), |checkout| checkout.tracks(path, remember))
    }

    /// Why the contents of `folder` are not the project's own code.
    pub fn foreign(&self, folder: &Path, has: impl Fn(&str) -> bool) -> Option<Reason> {
        let name = folder.file_name()?;
        let in_assets = || {
            folder
                .parent()
                .and_then(Path::file_name)
                .is_some_and(|parent| ASSET_FOLDERS.iter().any(|known| parent == *known))
        };
        if DEPENDENCY_FOLDERS.iter().any(|known| name == *known) || name == "vendor" && in_assets() {
            return Some(Reason::Dependencies);
        }
        if has(".git") && git_folders(folder).is_some_and(|[_, repository]| self.repositories.contains(&repository)) {
            return Some(Reason::Worktree);
        }
        let marked = |(folder, marker, _): &(Option<&str>, &str, _)| folder.is_none_or(|it| name == it) && has(marker);
        MARKERS.into_iter().find(marked).map(|(.., what)| what)
    }
}

pub(super) fn is_catch_all(pattern: &str) -> bool {
    matches!(pattern.trim_end(), "*" | "/*" | "**" | "/**" | "**/*")
}

pub(super) fn is_version_control(name: &str) -> bool {
    VERSION_CONTROL.contains(&name)
}

/// Whether a file of this name bears on what else is indexed.
#[cfg(target_os = "linux")]
pub(super) fn shapes_rules(name: &str) -> bool {
    name == ".git"
        || IGNORE_FILES.iter().any(|&(file, _)| file == name)
        || MARKERS.iter().any(|&(_, marker, _)| marker == name)
}

fn consult(path: PathBuf) -> (PathBuf, Option<Stamp>) {
    let stamp = Stamp::at(&path);
    (path, stamp)
}

pub(super) fn read_patterns(file: &Path) -> Vec<String> {
    // Like git, this reads no ignore file through a link.
    patterns_in(&(!file.is_symlink()).then(|| read_file(file).ok()).flatten().unwrap_or_default())
}

pub(super) fn patterns_in(bytes: &[u8]) -> Vec<String> {
    // To git, a lone CR is part of a pattern.
    let text = encoding_rs::UTF_8.decode(bytes).0;
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(str::to_owned).collect()
}
