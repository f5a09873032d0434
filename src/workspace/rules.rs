//! What stays out of the index: ignored paths, other people's code, and second checkouts of the same repository.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::{Stamp, decode_text, read_file};

/// In rising precedence.
const IGNORE_FILES: [&str; 2] = [".gitignore", ".ignore"];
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
const MARKERS: [(Option<&str>, &str, &str); 6] = [
    (None, "pyvenv.cfg", "a virtual environment"),
    (None, "conda-meta", "a virtual environment"),
    (None, "CACHEDIR.TAG", "a cache or build folder"),
    (None, ".cargo-checksum.json", DEPENDENCIES),
    (Some("vendor"), "modules.txt", DEPENDENCIES),
    (Some("vendor"), "autoload.php", DEPENDENCIES),
];
const DEPENDENCIES: &str = "a dependency folder";

/// Files that shaped a scan from where no watcher looks, with their stamps at the time.
pub(super) type Consulted = Vec<(PathBuf, Option<Stamp>)>;

/// The rules that hold in one folder.
#[derive(Clone, Default)]
pub(super) struct Rules {
    /// Outermost first.
    ignores: Vec<Arc<Gitignore>>,
    /// The git folders of the checkouts around this folder.
    repositories: Vec<PathBuf>,
    /// The folder stays out, but for what `include` names in it.
    pub only_named: bool,
    /// An ignore file here or above has a pattern that matches everything.
    pub has_catch_all: bool,
}

impl Rules {
    /// What `root` inherits when it is a folder inside a checkout. Nothing, if that checkout ignores it.
    pub fn above(root: &Path, consulted: &mut Consulted) -> Arc<Self> {
        let top = root.ancestors().position(|folder| folder.join(".git").exists()).unwrap_or(0);
        let folders: Vec<_> = root.ancestors().take(top + 1).collect();
        let mut rules = Arc::new(Self::default());
        for (inner, folder) in folders.iter().zip(&folders[1..]).rev() {
            consulted.extend(IGNORE_FILES.map(|name| consult(folder.join(name))));
            rules = rules.enter(folder, |name| folder.join(name).exists(), |_| true, consulted);
            if rules.ignore(folder, inner, true) {
                return Arc::default();
            }
        }
        rules
    }

    /// The rules inside `folder`, which `has` some names. `patterns` says which lines of its ignore files count.
    pub fn enter(
        self: &Arc<Self>,
        folder: &Path,
        has: impl Fn(&str) -> bool,
        patterns: impl Fn(&str) -> bool,
        consulted: &mut Consulted,
    ) -> Arc<Self> {
        let mut files: Vec<_> = IGNORE_FILES.iter().filter(|name| has(name)).map(|name| folder.join(name)).collect();
        let mut rules = self.clone();
        if let Some(repository) = has(".git").then(|| git_folder(folder)).flatten() {
            consulted.push(consult(repository.join("info/exclude")));
            files.insert(0, repository.join("info/exclude"));
            let rules = Arc::make_mut(&mut rules);
            // As in git, the ignore files of a checkout stop at one that is nested in it.
            if !rules.repositories.is_empty() {
                rules.ignores.clear();
            }
            rules.repositories.push(repository);
        }
        let lines = read_patterns(&files);
        if !lines.is_empty() {
            let mut builder = GitignoreBuilder::new(folder);
            for line in lines.iter().filter(|line| patterns(line)) {
                // A malformed pattern matches nothing in git either.
                builder.add_line(None, line).ok();
            }
            let rules = Arc::make_mut(&mut rules);
            rules.ignores.extend(builder.build().map(Arc::new));
            rules.has_catch_all |= lines.iter().any(|line| is_catch_all(line));
        }
        rules
    }

    /// Whether an ignore file leaves out what `folder` has at `path`.
    pub fn ignore(&self, folder: &Path, path: impl AsRef<Path>, is_folder: bool) -> bool {
        let path = folder.join(path);
        let mut verdicts = self.ignores.iter().rev().map(|ignore| ignore.matched(&path, is_folder));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }

    /// Why the contents of `folder` are not the project's own code.
    pub fn foreign(&self, folder: &Path, has: impl Fn(&str) -> bool) -> Option<&'static str> {
        let name = folder.file_name()?;
        let in_assets = || {
            folder
                .parent()
                .and_then(Path::file_name)
                .is_some_and(|parent| ASSET_FOLDERS.iter().any(|known| parent == *known))
        };
        if DEPENDENCY_FOLDERS.iter().any(|known| name == *known) || name == "vendor" && in_assets() {
            return Some(DEPENDENCIES);
        }
        if has(".git") && git_folder(folder).is_some_and(|repository| self.repositories.contains(&repository)) {
            return Some("another worktree of this repository");
        }
        let marked = |(folder, marker, _): &&(Option<&str>, &str, _)| folder.is_none_or(|it| name == it) && has(marker);
        MARKERS.iter().find(marked).map(|&(.., what)| what)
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
    name == ".git" || IGNORE_FILES.contains(&name) || MARKERS.iter().any(|&(_, marker, _)| marker == name)
}

fn consult(path: PathBuf) -> (PathBuf, Option<Stamp>) {
    let stamp = Stamp::at(&path);
    (path, stamp)
}

fn text_of(path: &Path) -> Option<String> {
    read_file(path).ok().map(|bytes| decode_text(&bytes))
}

/// The git folder that all worktrees of the checkout at `folder` share.
fn git_folder(folder: &Path) -> Option<PathBuf> {
    let link = folder.join(".git");
    let Some(text) = text_of(&link) else { return Some(link) };
    let own = folder.join(text.strip_prefix("gitdir:")?.trim());
    dunce::canonicalize(own.join(text_of(&own.join("commondir")).unwrap_or_default().trim())).ok()
}

fn read_patterns(files: &[PathBuf]) -> Vec<String> {
    // Like git, this reads no ignore file through a link.
    let texts: Vec<_> = files.iter().filter(|file| !file.is_symlink()).filter_map(|file| text_of(file)).collect();
    let lines = texts.iter().flat_map(|text| text.lines());
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(str::to_owned).collect()
}
