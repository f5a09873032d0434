//! The imports that a fresh install would not answer: no manifest declares them, or none for shipped code.

use std::cell::OnceCell;

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::dependencies::is_alike;
use super::imports::{self, Import};
use super::loading::{Loading, is_test, tooling};
use super::packages::{Package, Packages, types_of};
use super::{DOUBTFUL, Judged, LIKELY, Report, SURE, ecosystem_of, is_under};
use crate::analysis::{Codebase, Text};
use crate::languages::{Customs, Ecosystem, Role, fold, is_fixture};
use crate::model::{Branches, EdgeKind, Marks, SiteFlags};
use crate::snapshot::{FileView, SiteId, SiteView};
use crate::walk::module_path;

pub struct Undeclared {
    /// The first import of the package in its file.
    pub site: SiteId,
    /// Of the package, or of its module where that is all that is known.
    pub name: String,
    /// The group that has it, if one does.
    pub group: Option<String>,
}

struct Check<'a, 'g> {
    packages: &'a Packages<'g>,
    loading: Loading<'a, 'g>,
    /// The files that only serve development. Finding them takes a walk over all imports.
    tooling: OnceCell<RoaringBitmap>,
    /// The names of the project's modules and folders, which an import may reach by a path that is set elsewhere.
    own_names: FxHashSet<&'g str>,
    providers: FxHashMap<(usize, String), Vec<usize>>,
}

/// In the order of files and lines.
pub fn find(code: Codebase<'_>) -> Report<Undeclared> {
    let (graph, packages) = (code.graph, Packages::of(code));
    let own_names = graph.files().filter(|file| ecosystem_of(*file).is_some()).flat_map(|it| module_path(it.path()));
    let (tooling, providers) = (OnceCell::new(), FxHashMap::default());
    let loading = Loading::new(&packages);
    let mut check = Check { packages: &packages, loading, tooling, own_names: own_names.collect(), providers };
    let (mut found, mut homeless) = (Vec::new(), Vec::new());
    for file in graph.files().filter(|file| !is_fixture(file.path(), "")).take_while(|_| !code.cancel.is_cancelled()) {
        let Some(ecosystem) = ecosystem_of(file).filter(|it| Customs::of(*it).is_some()) else {
            continue;
        };
        let serving = packages.serving(file.path(), ecosystem);
        let imports =
            imports::of(&packages, file).into_iter().filter(|import| import.is_written && !import.is_standard);
        if serving.is_empty() {
            homeless.extend(imports.filter(is_outside).take(1).map(|_| file.path()));
        } else if serving.iter().all(|&place| !packages.all[place].is_exempt) {
            let mut judged = imports.filter_map(|import| check.judge(file, &serving, &import)).collect_vec();
            // A script may declare its dependencies in a comment of its own.
            let is_alone = !judged.is_empty() && code.text(file).is_ok_and(|text| text.contains("# /// script"));
            judged.sort_by_key(|it| std::cmp::Reverse(it.confidence));
            let firsts = judged.into_iter().filter(|_| !is_alone).unique_by(|it| it.what.name.clone());
            found.extend(firsts.sorted_by_key(|it| graph.site(it.what.site).position()));
        }
    }
    let mut unchecked = packages.unchecked.clone();
    if let Some(first) = homeless.first() {
        unchecked.push(format!("no manifest lies above {first}, so its imports were not checked"));
    }
    Report { found, unchecked }
}

fn is_outside(import: &Import) -> bool {
    import.site.target().is_some_and(|target| target.file().is_none())
}

impl Check<'_, '_> {
    fn judge(&mut self, file: FileView, serving: &[usize], import: &Import) -> Option<Judged<Undeclared>> {
        let (packages, site, module) = (self.packages, import.site, &import.module);
        let own = &packages.all[serving[0]];
        if self.needs_none(own, import) {
            return None;
        }
        let is_type = site.flags().contains(SiteFlags::TYPE_ONLY);
        let modules = [module.clone()].into_iter().chain(is_type.then(|| types_of(module))).collect_vec();
        let mut declarations = Vec::new();
        for (&place, module) in serving.iter().cartesian_product(&modules) {
            let package = &packages.all[place];
            let providers =
                self.providers.entry((place, module.clone())).or_insert_with(|| packages.providers(package, module));
            declarations.extend(providers.iter().map(|&provider| (place, &package.declared[provider])));
        }
        // What a workspace's root declares is not installed with a package that is published from it.
        let is_published = own.ecosystem == Ecosystem::Npm && !own.is_private;
        let will_do = |place: usize, role| role != Role::Development && (place == serving[0] || !is_published);
        if declarations.iter().any(|(place, (_, declaration))| will_do(*place, declaration.role)) {
            return None;
        }
        if !declarations.is_empty() && (is_type || !self.is_shipped(file) || self.is_in_test(site)) {
            return None;
        }
        let (name, group, problem) = match declarations.first() {
            Some((_, (manifest, it))) => {
                let whose = if it.role == Role::Development { "for development" } else { "for itself" };
                let problem = format!("{} declares `{}` only {whose}", manifest.path(), it.name);
                (it.name.clone(), Some(it.group.clone()), problem)
            }
            None => {
                let name = self.name_of(own, module);
                let for_shipping = own.declared.iter().find(|(_, it)| it.role != Role::Development).map(|it| it.0);
                let manifest = for_shipping.or(own.manifests.first().map(|it| it.0))?;
                (name.clone(), None, format!("{} does not declare `{name}`", manifest.path()))
            }
        };
        let (confidence, reason) = match self.doubt(file, own, import, group.is_some()) {
            Some(doubt) => (DOUBTFUL, format!("{problem}, but {doubt}")),
            None if self.is_guessed(own) && group.is_none() => (LIKELY, problem),
            None => (SURE, problem),
        };
        Some(Judged { what: Undeclared { site: site.id(), name, group }, confidence, reason })
    }

    fn is_shipped(&self, file: FileView) -> bool {
        !is_test(self.packages.code.graph, file)
            && !self.loading.is_tooling(file)
            && !self.tooling.get_or_init(|| tooling(self.packages)).contains(file.symbol().0)
    }

    /// Rust has its tests among the code.
    fn is_in_test(&self, site: SiteView) -> bool {
        let (code, line) = (self.packages.code, site.position().line);
        let is_for_tests = |text: String| Text::new(text).lines(line.max(2) - 1, line).contains("cfg(test");
        code.graph.symbol(code.owners(site.file())(line)).marks().contains(Marks::TEST)
            || code.text(site.file()).is_ok_and(is_for_tests)
    }

    /// Whether the import stays within the package, or the runtime answers it.
    fn needs_none(&self, own: &Package, import: &Import) -> bool {
        let module = &import.module;
        let top = if own.ecosystem == Ecosystem::Python { module.split('.').next().unwrap_or(module) } else { module };
        let mut own_names = own.name.iter().chain(&own.namespaces).filter(|name| !name.is_empty());
        own.customs.provided.contains(top)
            || own.ecosystem != Ecosystem::Npm && import.site.target().is_some_and(|to| to.file().is_some())
            || match own.ecosystem {
                Ecosystem::Go => own_names.any(|name| is_under(module, name, '/')),
                Ecosystem::Composer => {
                    own_names.any(|it| is_under(module, &it.trim_matches('\\').replace('\\', "."), '.'))
                }
                _ => own_names.any(|name| fold(name) == fold(top)),
            }
    }

    /// Whether only the likeness of names ties modules to dependencies.
    fn is_guessed(&self, package: &Package) -> bool {
        matches!(package.ecosystem, Ecosystem::Python | Ecosystem::Composer)
            && self.packages.profiles(package).values().all(|profile| profile.modules.is_empty())
    }

    fn name_of(&self, package: &Package, module: &str) -> String {
        match package.ecosystem {
            Ecosystem::Python | Ecosystem::Composer => {
                let profiles = self.packages.profiles(package).iter();
                let held = profiles.flat_map(|(name, profile)| profile.modules.iter().map(move |held| (held, name)));
                let holder = held.filter(|(held, _)| is_under(module, held, '.')).max_by_key(|(held, _)| held.len());
                holder.map_or_else(|| module.split('.').next().unwrap_or(module), |(_, name)| name).to_owned()
            }
            // Most modules are a host's repository, with perhaps a major version. Some lie right under their host.
            Ecosystem::Go => {
                let is_version = |part: &str| part.strip_prefix('v').is_some_and(|it| it.parse::<u32>().is_ok());
                let length = module.split('/').take(4).position(is_version).map_or(3, |place| place + 1);
                module.split('/').take(length).join("/")
            }
            _ => module.to_owned(),
        }
    }

    /// Why the import may be in order.
    fn doubt(&self, file: FileView, own: &Package, import: &Import, is_declared: bool) -> Option<String> {
        let (site, module, names) = (import.site, &import.module, own.names());
        let top = module.split(['.', '/']).next().unwrap_or_default();
        let has_glob = || self.packages.code.text(file).is_ok_and(|text| text.contains("::*"));
        if site.branches().contains(Branches::TRY) {
            Some("it is in a `try`, so it may be optional".to_owned())
        } else if is_declared {
            names.iter().find(|name| own.customs.bundlers.contains(name)).map(|name| format!("`{name}` may bundle it"))
        } else if own.ecosystem == Ecosystem::Cargo && site.edge() != EdgeKind::Imports {
            Some("a macro may make a module of that name, or write the path for other code".to_owned())
        } else if own.ecosystem == Ecosystem::Cargo && has_glob() {
            Some("a glob may import a module of that name".to_owned())
        } else if site.flags().contains(SiteFlags::OPEN)
            || matches!(own.ecosystem, Ecosystem::Python | Ecosystem::Cargo) && self.own_names.contains(top)
        {
            Some("it may be code of the project".to_owned())
        } else if own.declared.is_empty() && own.name.is_none() && own.ecosystem == Ecosystem::Python {
            Some("it declares nothing at all".to_owned())
        } else {
            let alike = names.iter().find(|name| self.is_guessed(own) && is_alike(name, module));
            alike.map(|name| format!("`{name}` may provide it"))
        }
    }
}
