//! How an import finds what it names.

use itertools::Itertools;

use super::Manifests;
use super::paths::{folder_of, folders_above, join, shared_depth};
use crate::model::External;

/// What module rules may ask about the project. Each question is recorded, so that a new answer redoes the asker.
pub trait Project {
    /// Whether this is a source file that tql reads.
    fn has_file(&self, path: &str) -> bool;
    /// Whether a source file lies anywhere below this folder.
    fn has_folder(&self, path: &str) -> bool;
    /// The source files whose path ends with these whole parts, in order.
    fn files_ending(&self, suffix: &str) -> Vec<&str>;
    /// The source files directly in a folder, in order.
    fn files_in(&self, folder: &str) -> Vec<&str>;
    /// The files of any kind that lie anywhere below a folder, in order.
    fn files_below(&self, folder: &str) -> Box<dyn Iterator<Item = &str> + '_>;
    /// The files below a folder that have this among their [`Modules::claims`], in order.
    fn claimants(&self, claim: &str, folder: &str) -> Box<dyn Iterator<Item = &str> + '_>;
    fn manifests(&self) -> Manifests<'_>;
}

/// A module path as one file writes it.
pub struct Import<'a> {
    pub path: &'a str,
    /// The importing file.
    pub from: &'a str,
    /// The modules within that file that enclose the import, outermost first.
    pub within: &'a [&'a str],
    /// The text of the arguments or attributes that go with it.
    pub options: &'a str,
}

impl<'a> Import<'a> {
    /// Parts a path from its options, where facts hold both as one name.
    pub const OPTIONS: char = '\0';

    pub fn new(written: &'a str, from: &'a str, within: &'a [&'a str]) -> Self {
        let (path, options) = written.split_once(Self::OPTIONS).unwrap_or((written, ""));
        Self { path, from, within, options }
    }
}

/// Which imports a compiler drops, though they do not say that they are for types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Elision {
    None,
    /// Those of names that are only types.
    Types,
    /// Also those of names that are used only as types.
    Unused,
}

/// What a build brings into every file of a package: the members of a namespace or a type, or one under an alias.
pub struct Using<'a> {
    pub path: &'a str,
    pub alias: Option<&'a str>,
}

/// Where a module path leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Located {
    File(String),
    /// The class that a file is, and that is named after it.
    Class(String),
    /// A folder that is a module without a file of its own.
    Folder(String),
    /// A namespace that files share, with its parts joined by `.`.
    Namespace(String),
    /// The module of the importing file that has this many of [`Import::within`] around its contents.
    Enclosing(usize),
    Outside(External),
    /// Taken to be outside, though nothing declares it and it may be the project's own: one of these files, if any.
    Doubtful(External, Vec<String>),
}

impl Located {
    /// A module of another package. `qualified` has its parts joined by `.`.
    pub(super) fn outside(qualified: &str, package: &str) -> Self {
        Self::Outside(External { qualified: qualified.to_owned(), package: package.to_owned() })
    }

    pub(super) fn doubted(self, candidates: Vec<String>) -> Self {
        if let Self::Outside(external) = self { Self::Doubtful(external, candidates) } else { self }
    }

    /// What no file of the project could be is outside beyond doubt.
    pub(super) fn unless(self, candidates: Vec<String>) -> Self {
        if candidates.is_empty() { self } else { self.doubted(candidates) }
    }
}

/// One language's module rules. Several answers are variants, and none means that the path leads nowhere.
pub trait Modules: Sync {
    /// The module that an import names.
    fn locate(&self, project: &dyn Project, import: &Import) -> Vec<Located>;

    /// The module `name` below a file or a folder that `from` imports, where that needs no declaration.
    fn submodule(&self, _project: &dyn Project, _from: &str, _parent: &Located, _name: &str) -> Option<Located> {
        None
    }

    /// The paths that an import says something about, for the files there to ask [`Project::claimants`].
    fn claims(&self, _import: &Import) -> Vec<String> {
        Vec::new()
    }

    fn elision(&self, _project: &dyn Project, _file: &str) -> Elision {
        Elision::None
    }

    fn usings<'p>(&self, _project: &'p dyn Project, _file: &str) -> Vec<Using<'p>> {
        Vec::new()
    }

    /// Whether a build tool that imports by itself offers the one file what the other exports.
    fn is_offered(&self, _project: &dyn Project, _to: &str, _exporter: &str) -> bool {
        false
    }

    /// The namespace that a build puts a template in.
    fn default_namespace(&self, _project: &dyn Project, _file: &str) -> Option<String> {
        None
    }

    /// The module that a bare name stands for without an import, such as a crate.
    fn implicit(&self, _project: &dyn Project, _name: &Import) -> Option<Located> {
        None
    }

    /// The shared namespace of a file that declares `package`.
    fn namespace(&self, _path: &str, package: &str) -> String {
        package.to_owned()
    }

    /// The package that a dotted path outside the project belongs to.
    fn outside_package<'p>(&self, path: &'p str) -> &'p str {
        path.split('.').next().unwrap_or(path)
    }

    /// Whether a file is meant to be included, so that its file-local names are those of its includers too.
    fn is_header(&self, _path: &str) -> bool {
        false
    }

    /// The outside module that declares a standard function.
    fn standard_home(&self, _function: &str) -> Option<&'static str> {
        None
    }

    /// Whether nothing that the functions of an outside package return can be of the project's types.
    fn is_closed(&self, _package: &str) -> bool {
        false
    }

    /// The files that importing a whole namespace depends on.
    fn package_files(&self, _project: &dyn Project, _namespace: &str) -> Vec<String> {
        Vec::new()
    }
}

/// The file at `path`, seen from the folder of `from`.
pub(super) fn file_beside(project: &dyn Project, from: &str, path: &str) -> Option<Located> {
    Some(join(folder_of(from), path)).filter(|file| project.has_file(file)).map(Located::File)
}

/// The file at `path` in the nearest folder above `from` that has one.
pub(super) fn file_above(project: &dyn Project, from: &str, path: &str) -> Option<Located> {
    let mut files = folders_above(from).map(|folder| join(folder, path));
    files.find(|file| file != from && project.has_file(file)).map(Located::File)
}

/// Of the files that end with `path`, the one that is nearer to `from` than any other.
pub(super) fn nearest_ending(project: &dyn Project, from: &str, path: &str) -> Option<Located> {
    let nearest = project.files_ending(path).into_iter().max_set_by_key(|file| shared_depth(file, from));
    nearest.into_iter().exactly_one().ok().map(|file| Located::File(file.to_owned()))
}

/// The rules of a language whose imports name namespaces, not files.
pub(super) struct Namespaces;

impl Modules for Namespaces {
    fn locate(&self, _: &dyn Project, import: &Import) -> Vec<Located> {
        vec![Located::Namespace(import.path.to_owned())]
    }
}
