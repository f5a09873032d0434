//! Python's import path: which folders are on it, and what wins where several have a name.

use itertools::Itertools;

use super::names::{distributions, is_standard};
use crate::languages::manifests::{Ecosystem::Python, Manifest, strings};
use crate::languages::paths::{below, file_name, folder_of, folders_above, is_fixture, join, shared_depth};
use crate::languages::{Import, Located, Modules, Project};

const MODULE_FILES: [&str; 4] = ["/__init__.py", ".py", "/__init__.pyi", ".pyi"];

pub struct Packages;

impl Modules for Packages {
    /// A [`Located::Folder`] is a namespace package. It holds `/` and its path, or its dotted name if it may span
    /// several folders.
    fn locate(&self, project: &dyn Project, import: &Import) -> Vec<Located> {
        Search { project, from: import.from }.find(import.path).into_iter().collect()
    }

    fn submodule(&self, project: &dyn Project, from: &str, parent: &Located, name: &str) -> Option<Located> {
        let search = Search { project, from };
        match parent {
            Located::Folder(place) if let Some(folder) = place.strip_prefix('/') => search.at(&join(folder, name)),
            Located::Folder(package) => search.find(&format!("{package}.{name}")),
            Located::File(init) if file_name(init).starts_with("__init__.") => search.at(&join(folder_of(init), name)),
            _ => None,
        }
    }

    /// The packages that an import goes through.
    fn claims(&self, import: &Import) -> Vec<String> {
        let is_absolute = !import.path.starts_with('.') && !is_standard(top_of(import.path));
        let ends = import.path.match_indices('.').filter(|_| is_absolute);
        ends.map(|(dot, _)| import.path[..dot].replace('.', "/")).collect()
    }
}

fn top_of(dotted: &str) -> &str {
    dotted.split('.').next().unwrap_or_default()
}

#[derive(Clone, Copy)]
struct Search<'a> {
    project: &'a dyn Project,
    from: &'a str,
}

impl<'a> Search<'a> {
    fn find(self, written: &str) -> Option<Located> {
        let dotted = written.trim_start_matches('.');
        match (written.len() - dotted.len()).checked_sub(1) {
            Some(levels) => self.at(&join(folders_above(self.from).nth(levels)?, &dotted.replace('.', "/"))),
            None => self.absolute(dotted),
        }
    }

    fn at(self, path: &str) -> Option<Located> {
        let namespace_package = || self.project.has_folder(path).then(|| Located::Folder(format!("/{path}")));
        self.file(path).map(Located::File).or_else(namespace_package)
    }

    fn file(self, path: &str) -> Option<String> {
        let mut files = MODULE_FILES.iter().map(|ending| match path.trim_start_matches('/') {
            "" => ending.trim_start_matches('/').to_owned(),
            path => [path, ending].concat(),
        });
        files.find(|file| self.project.has_file(file))
    }

    fn is_package(self, folder: &str) -> bool {
        self.project.has_file(&join(folder, "__init__.py"))
    }

    /// Whether some file imports a module through this folder, which is then a package without an `__init__.py`.
    fn is_imported(self, folder: &str) -> bool {
        let mut names = folders_above(folder).filter_map(|root| Some((root, below(folder, root)?)));
        !folder.is_empty() && names.any(|(root, name)| self.project.claimants(name, root).next().is_some())
    }

    fn absolute(self, dotted: &str) -> Option<Located> {
        let (top, path, manifests) = (top_of(dotted), dotted.replace('.', "/"), self.project.manifests());
        let outside = Located::outside(dotted, top);
        // A module never imports itself.
        let holds = |root: &str, path: &str| self.file(&join(root, path)).filter(|file| file != self.from);
        let own = folder_of(self.from);
        let is_in_package =
            |folder: &str| std::iter::once(folder).chain(folders_above(folder)).any(|it| self.is_imported(it));
        if is_standard(top) {
            // Only a script's own folder comes before the standard library.
            let shadows = !self.is_package(own) && holds(own, top).is_some() && !is_in_package(own);
            return if shadows { self.at(&join(own, &path)) } else { Some(outside) };
        }
        let names = || distributions(dotted).into_iter();
        let is_declared = || names().any(|name| manifests.any_declares(Python, &name));
        let is_installed = || is_declared() && names().all(|name| manifests.named(Python, &name).next().is_none());
        let (roots, mut doubted) = (self.roots(), Vec::new());
        for (root, is_sure) in &roots {
            let Some(file) = holds(root, top) else { continue };
            if !is_sure && (root != own || is_in_package(root)) && is_installed() {
                return Some(outside);
            }
            if !is_sure && !self.is_collected() && self.is_imported(root) {
                doubted.push(holds(root, &path).unwrap_or(file));
                continue;
            }
            // With `pkgutil.extend_path`, even a package with an `__init__.py` is continued elsewhere.
            return self.at(&join(root, &path)).or_else(|| self.elsewhere(&path, true).map(Located::File));
        }
        let in_namespace = || roots.iter().filter(|_| path != top).find_map(|(root, _)| holds(root, &path));
        let is_installed = is_installed();
        if let Some(file) = in_namespace().or_else(|| self.elsewhere(&path, is_installed)) {
            return Some(Located::File(file));
        }
        // A regular package anywhere on the path wins over a folder without an `__init__.py`.
        if is_installed {
            return Some(outside);
        }
        if let Some(root) = self.package_elsewhere(top) {
            return self.at(&join(root, &path));
        }
        let has_modules = |root: &str, path: &str| {
            let folder = join(root, path);
            self.project.has_folder(&folder) && self.project.files_below(&folder).any(|file| file.ends_with(".py"))
        };
        let of_others = || manifests.all(Python).iter().filter(|it| it.format.is_package()).flat_map(declared_roots);
        if roots.iter().any(|(root, _)| has_modules(root, &path)) || of_others().any(|it| has_modules(&it, &path)) {
            return Some(Located::Folder(dotted.to_owned()));
        }
        if is_declared() {
            return Some(outside);
        }
        let lookalikes = MODULE_FILES[..2].iter().flat_map(|it| self.project.files_ending(&format!("{path}{it}")));
        doubted.extend(lookalikes.filter(|file| *file != self.from).map(str::to_owned));
        let is_own =
            manifests.is_faulty_around(self.from, Python) || roots.iter().any(|(root, _)| has_modules(root, top));
        Some(if is_own { outside.doubted(doubted) } else { outside.unless(doubted) })
    }

    /// pytest puts the folder of a test on the path.
    fn is_collected(self) -> bool {
        let name = file_name(self.from);
        name.starts_with("test_") || name.ends_with("_test.py") || name == "conftest.py"
    }

    /// The folders that may be on the path, nearest first, and whether each surely is.
    fn roots(self) -> Vec<(String, bool)> {
        let mut roots = Vec::new();
        for folder in folders_above(self.from) {
            let manifests = self.project.manifests().of_folder(folder, Python).collect_vec();
            let configured = manifests.iter().flat_map(|manifest| strings(&manifest.settings()["roots"]));
            roots.extend(configured.map(|root| (join(folder, root), true)));
            // A project's top folder often has an `__init__.py` by accident.
            let is_top = folder.is_empty() || manifests.iter().any(|it| it.format.is_package());
            if is_top || !self.is_package(folder) {
                let is_sure = is_top || !manifests.is_empty() || file_name(folder) == "src";
                roots.extend([(folder.to_owned(), is_sure), (join(folder, "src"), true)]);
            }
        }
        roots
    }

    /// A module of another project of the repository, which is taken to be installed. One that the importer depends on
    /// comes first. With `only_declared`, no other counts.
    fn elsewhere(self, path: &str, only_declared: bool) -> Option<String> {
        let manifests = self.project.manifests();
        let ranked = |(file, root): (&'a str, &'a str)| {
            let project = manifests.around(file, Python).find(|it| it.format.is_package() || it.name().is_some())?;
            let is_declared = project.name().is_some_and(|name| manifests.declares(self.from, Python, name));
            let is_offered = declared_roots(project).iter().any(|declared| declared == root);
            let counts = is_offered && (is_declared || !only_declared && !is_fixture(&project.path, self.from));
            counts.then(|| ((is_declared, shared_depth(file, self.from)), file))
        };
        let files = MODULE_FILES[..2].iter().flat_map(|ending| {
            let files = self.project.files_ending(&format!("{path}{ending}")).into_iter();
            files.map(|file| (file, file[..file.len() - path.len() - ending.len()].trim_end_matches('/')))
        });
        let best = files.filter(|(file, _)| *file != self.from).filter_map(ranked).rev().max_by_key(|(rank, _)| *rank);
        best.map(|(_, file)| file.to_owned())
    }

    /// The nearest folder that holds a package `top` and is in none itself.
    fn package_elsewhere(self, top: &str) -> Option<&'a str> {
        let inits = self.project.files_ending(&format!("{top}/__init__.py")).into_iter();
        let roots = inits.filter(|init| !is_fixture(init, self.from)).map(|init| folder_of(folder_of(init)));
        let roots =
            roots.filter(|root| !self.is_package(root) && (file_name(root) == "src" || !self.is_imported(root)));
        roots.rev().max_by_key(|root| shared_depth(root, self.from))
    }
}

/// The folders whose modules a project installs.
fn declared_roots(project: &Manifest) -> Vec<String> {
    let roots = strings(&project.settings()["roots"]).into_iter().chain(["", "src"]);
    roots.map(|root| join(project.home(), root)).collect()
}
