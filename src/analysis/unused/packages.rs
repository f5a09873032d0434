//! The project's own packages: the folders that have manifests, with what those declare.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use super::{ecosystem_of, is_under};
use crate::analysis::Codebase;
use crate::languages::{
    Customs, Declaration, Declarations, Ecosystem, Format, Profile, Profiles, Role, file_name, fold, folder_of,
    folders_above, is_fixture, join,
};
use crate::snapshot::FileView;

const ENVIRONMENTS: [&str; 3] = [".venv", "venv", "env"];

pub struct Package<'g> {
    pub ecosystem: Ecosystem,
    pub customs: &'static Customs,
    pub home: String,
    pub name: Option<String>,
    pub is_private: bool,
    /// It is sample data, or a manifest could not be read.
    pub is_exempt: bool,
    /// Each manifest, with its scripts and settings.
    pub manifests: Vec<(FileView<'g>, String)>,
    pub declared: Vec<(FileView<'g>, Declaration)>,
    pub namespaces: Vec<String>,
    /// The paths of the files that its scripts for development run.
    pub tools: Vec<String>,
    profiles: OnceCell<Rc<Profiles>>,
}

pub struct Packages<'g> {
    pub code: Codebase<'g>,
    pub all: Vec<Package<'g>>,
    pub unchecked: Vec<String>,
    by_home: FxHashMap<Ecosystem, FxHashMap<String, usize>>,
    locks: RefCell<FxHashMap<String, Rc<Profiles>>>,
}

impl<'g> Packages<'g> {
    pub fn of(code: Codebase<'g>) -> Self {
        let (graph, (all, unchecked, by_home, locks)) = (code.graph, Default::default());
        let mut packages = Self { code, all, unchecked, by_home, locks };
        let catalog = crate::index::catalog(&graph.asides());
        for manifest in Ecosystem::iter().flat_map(|ecosystem| catalog.manifests().all(ecosystem)) {
            let (path, format, ecosystem) = (&manifest.path, manifest.format, manifest.format.ecosystem());
            let Some(customs) = Customs::of(ecosystem).filter(|_| Declarations::are_in(format)) else { continue };
            let Some(file) = graph.file_at(path) else { continue };
            // A list of requirements may lie apart from the code, as in `deploy/`.
            let has_code = |folder: &&str| graph.files_under(folder).any(|it| ecosystem_of(it) == Some(ecosystem));
            let with_code = folders_above(path).filter(|it| it.len() <= manifest.home().len()).find(has_code);
            let home = with_code.filter(|_| format == Format::Requirements).unwrap_or(manifest.home());
            let place = *packages.by_home.entry(ecosystem).or_default().entry(home.to_owned()).or_insert_with(|| {
                packages.all.push(Package::new(ecosystem, customs, home, is_fixture(path, "")));
                packages.all.len() - 1
            });
            let (package, text) = (&mut packages.all[place], code.text(file).map_err(|error| error.to_string()));
            package.name = package.name.take().or(manifest.name().map(str::to_owned));
            match text.and_then(|text| Declarations::read(path, format, &text)) {
                Ok(Declarations { all, rest, is_private, namespaces, tools }) => {
                    package.declared.extend(all.into_iter().map(|declaration| (file, declaration)));
                    package.manifests.push((file, rest));
                    package.namespaces.extend(namespaces);
                    package.tools.extend(tools.iter().map(|tool| join(home, tool)));
                    package.is_private |= is_private;
                }
                Err(_) if is_fixture(path, "") => {}
                Err(fault) => {
                    package.is_exempt = true;
                    packages.unchecked.push(format!("{path} was not read: {fault}"));
                }
            }
        }
        packages
    }

    /// The places in `all` of the packages around a file, the nearest first.
    pub fn around(&self, path: &str, ecosystem: Ecosystem) -> Vec<usize> {
        let homes = self.by_home.get(&ecosystem);
        folders_above(path).filter_map(|folder| homes?.get(folder).copied()).collect()
    }

    /// Those whose dependencies the file can import. Cargo and Go inherit none.
    pub fn serving(&self, path: &str, ecosystem: Ecosystem) -> Vec<usize> {
        let most = if matches!(ecosystem, Ecosystem::Cargo | Ecosystem::Go) { 1 } else { usize::MAX };
        self.around(path, ecosystem).into_iter().take(most).collect()
    }

    pub fn named(&self, ecosystem: Ecosystem, name: &str) -> Option<&Package<'g>> {
        let name = Some(ecosystem.spelling(name));
        self.all.iter().find(|package| package.ecosystem == ecosystem && package.name == name)
    }

    /// What the nearest lock file and the installed packages tell of a package's dependencies.
    pub fn profiles<'p>(&self, package: &'p Package) -> &'p Profiles {
        package.profiles.get_or_init(|| {
            let inside = join(&package.home, "-");
            let folders = folders_above(&inside).collect_vec();
            let locks = folders.iter().cartesian_product(Profile::locks(package.ecosystem));
            let mut locks = locks.map(|(folder, lock)| self.lock(package.ecosystem, join(folder, lock)));
            let locked = || locks.find(|profiles| !profiles.is_empty()).unwrap_or_default();
            let installed = match package.ecosystem {
                Ecosystem::Npm => self.node_modules(package, &folders),
                Ecosystem::Python => self.site_packages(package, &folders),
                _ => Profiles::new(),
            };
            Some(Rc::new(installed)).filter(|installed| !installed.is_empty()).unwrap_or_else(locked)
        })
    }

    fn lock(&self, ecosystem: Ecosystem, path: String) -> Rc<Profiles> {
        let read = |path: &String| {
            Rc::new(self.text(path).map(|it| Profile::locked(ecosystem, path, &it)).unwrap_or_default())
        };
        self.locks.borrow_mut().entry(path).or_insert_with_key(read).clone()
    }

    fn node_modules(&self, package: &Package, folders: &[&str]) -> Profiles {
        let profile = |(_, Declaration { name, .. }): &(_, Declaration)| {
            let mut paths = folders.iter().map(|folder| join(folder, &format!("node_modules/{name}/package.json")));
            Some((name.clone(), Profile::installed_npm(name, &paths.find_map(|path| self.text(&path))?)))
        };
        package.declared.iter().filter_map(profile).collect()
    }

    fn site_packages(&self, package: &Package, folders: &[&str]) -> Profiles {
        let list = |folder: String| {
            let entries = self.code.tree.list(&folder).unwrap_or_default().into_iter();
            entries.map(move |entry| join(&folder, &entry.name.to_string_lossy())).sorted()
        };
        let environments = folders.iter().cartesian_product(ENVIRONMENTS).map(|(folder, name)| join(folder, name));
        let libraries = environments.flat_map(|it| list(join(&it, "lib")).chain([join(&it, "Lib")]));
        let mut records = BTreeMap::new();
        for path in libraries.flat_map(|it| list(join(&it, "site-packages"))).filter(|it| it.ends_with(".dist-info")) {
            let name = package.ecosystem.spelling(file_name(&path).split('-').next().unwrap_or_default());
            records.entry(name).or_insert(path);
        }
        let profile = |name: String| {
            let folder = records.get(&name)?;
            Some((name, Profile::installed_python(|file| self.text(&join(folder, file)).unwrap_or_default())))
        };
        package.names().into_iter().filter_map(profile).collect()
    }

    fn text(&self, path: &str) -> Option<String> {
        self.code.tree.text(path).ok()
    }

    /// The places in `package.declared` of the dependencies that hold `module`.
    pub fn providers(&self, package: &Package, module: &str) -> Vec<usize> {
        let declared = package.declared.iter().map(|(_, declaration)| declaration);
        let fits = declared.map(|it| if it.role == Role::Shared { 0 } else { self.fit(package, &it.name, module) });
        let fits = fits.collect_vec();
        let best = fits.iter().copied().max().filter(|&best| best > 0);
        fits.iter().positions(|&fit| Some(fit) == best).collect()
    }

    /// How much of `module` the dependency `name` accounts for. 0 is nothing.
    fn fit(&self, package: &Package, name: &str, module: &str) -> usize {
        let (ecosystem, customs) = (package.ecosystem, package.customs);
        match ecosystem {
            Ecosystem::Npm => return usize::from(name == module),
            Ecosystem::Go => return if is_under(module, name, '/') { name.len() } else { 0 },
            _ => {}
        }
        let spelled = ecosystem.spelling(name);
        let known = self.profiles(package).get(&spelled).map(|it| &it.modules).filter(|modules| !modules.is_empty());
        if let Some(modules) = known.or(customs.modules.get(&spelled)) {
            let holders = modules.iter().filter(|holder| is_under(module, holder, '.'));
            return holders.map(|holder| 2 * holder.split('.').count() + 1).max().unwrap_or(0);
        }
        // Composer's `symfony/http-foundation` is `Symfony\Component\HttpFoundation`, and `nesbot/carbon` is `Carbon`.
        let (vendor, variants) = (fold(folder_of(name)), customs.variants(&file_name(name).replace('.', "")));
        let parts = module.split('.').take(4).map(fold).collect_vec();
        let is_vendors = !vendor.is_empty() && customs.variants(&vendor).contains(&parts[0]);
        let runs =
            (0..if is_vendors { 3 } else { 1 }).cartesian_product(1..=parts.len()).filter(|(from, to)| from < to);
        let named = runs.map(|(from, to)| (parts[from..to].concat(), to)).filter(|(run, _)| variants.contains(run));
        // `flask` is a better home for `flask` than `flask-api` is.
        let fits = named.map(|(run, length)| 2 * length + usize::from(run == fold(file_name(name))));
        fits.max().unwrap_or(usize::from(is_vendors))
    }
}

impl Package<'_> {
    fn new(ecosystem: Ecosystem, customs: &'static Customs, home: &str, is_exempt: bool) -> Self {
        let (name, is_private, manifests, declared, namespaces, tools, profiles) = Default::default();
        let home = home.to_owned();
        Self { ecosystem, customs, home, name, is_private, is_exempt, manifests, declared, namespaces, tools, profiles }
    }

    /// Of its dependencies, as [`Ecosystem::spelling`] writes them.
    pub fn names(&self) -> Vec<String> {
        self.declared.iter().map(|(_, declaration)| self.ecosystem.spelling(&declaration.name)).collect()
    }
}

/// The package that has the types of an npm package.
pub fn types_of(name: &str) -> String {
    format!("@types/{}", name.trim_start_matches('@').replace('/', "__"))
}
