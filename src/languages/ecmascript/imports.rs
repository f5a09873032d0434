//! What a specifier means: a path, an alias, a package of the project, or a dependency.

use itertools::Itertools;

use super::exports::best_match;
use super::finder::{Finder, SCRIPTS};
use super::workspaces::Link;
use super::{aliases, globs, tsconfig};
use crate::languages::manifests::{Ecosystem::Npm, Format, strings};
use crate::languages::modules::file_above;
use crate::languages::paths::{folder_of, join};
use crate::languages::{Elision, Import, Located, Modules, Project};

const NODE_MODULES: &str = "\
    assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain \
    events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl \
    stream string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib";

pub struct Packages;

impl Modules for Packages {
    fn is_offered(&self, project: &dyn Project, to: &str, exporter: &str) -> bool {
        let manifests = project.manifests();
        let package = |file| manifests.above(file, Format::PackageJson).next().map(|manifest| &manifest.path);
        package(to) == package(exporter)
    }

    fn locate(&self, project: &dyn Project, import: &Import) -> Vec<Located> {
        let finder = Finder::new(project, import);
        if let Some(files) = globs::matches(&finder, import) {
            return located(files);
        }
        // Loaders come before a path, and a query after it.
        let path = import.path.rsplit('!').next().unwrap_or_default();
        let path = path.split('?').next().unwrap_or_default();
        if matches!(path.split('/').next(), Some("." | "..")) {
            located(finder.relative(path))
        } else if path.starts_with('/') {
            file_above(project, import.from, path).into_iter().collect()
        } else {
            finder.bare(path)
        }
    }

    fn elision(&self, project: &dyn Project, file: &str) -> Elision {
        let is_typescript = [".ts", ".tsx", ".mts", ".cts"].iter().any(|ending| file.ends_with(ending));
        let configs = || tsconfig::governing(project.manifests(), file);
        if is_typescript { configs().first().map_or(Elision::Unused, |config| config.elision) } else { Elision::None }
    }
}

fn located(files: Vec<String>) -> Vec<Located> {
    files.into_iter().map(Located::File).collect()
}

pub fn is_node_module(package: &str) -> bool {
    NODE_MODULES.split(' ').contains(&package)
}

pub fn npm_package(specifier: &str) -> &str {
    split(specifier).0
}

/// The package that a specifier names, and the rest of it.
fn split(path: &str) -> (&str, &str) {
    let slash = path.match_indices('/').nth(path.starts_with('@').into());
    path.split_at(slash.map_or(path.len(), |(slash, _)| slash))
}

fn outside(path: &str) -> Located {
    let path = ["node:", "npm:", "jsr:"].iter().find_map(|scheme| path.strip_prefix(scheme)).unwrap_or(path);
    let (package, rest) = split(path);
    let package = package.rsplit_once('@').filter(|(name, _)| !name.is_empty()).map_or(package, |(name, _)| name);
    Located::outside(&format!("{package}{rest}").replace('/', "."), package)
}

/// Aliases that frameworks set up by themselves, each with the folders that it may mean. No package has such a name.
fn customary_folders(path: &str) -> &'static [&'static str] {
    match path.split_once('/').map_or(path, |(first, _)| first) {
        "@" | "~" => &["src", "app", ""],
        "@@" | "~~" | "@site" => &[""],
        "$lib" => &["src/lib"],
        _ => &[],
    }
}

impl Finder<'_> {
    fn relative(&self, path: &str) -> Vec<String> {
        let place = join(folder_of(self.from), path);
        let is_folder = matches!(path.rsplit('/').next(), Some("" | "." | ".."));
        let found = if is_folder { self.folder(&place) } else { self.module(&place) };
        if !found.is_empty() {
            return found;
        }
        let configs = tsconfig::governing(self.manifests(), self.from);
        let merged = self.first(configs.iter().flat_map(|config| config.merged_with(&place)));
        let unbuilt = || Some(self.sources_of(self.manifests().above(&place, Format::PackageJson).next()?, &place));
        if merged.is_empty() { unbuilt().unwrap_or_default() } else { merged }
    }

    /// The places that aliases may send a specifier to, likeliest first.
    pub(super) fn aliased_places(&self, path: &str) -> Vec<String> {
        let configs = tsconfig::governing(self.manifests(), self.from);
        let mapped = configs.iter().flat_map(|config| config.mapped(path));
        let bundled = aliases::around(self.manifests(), self.from).flat_map(|it| it.mapped(path, false));
        let package = self.manifests().above(self.from, Format::PackageJson).next();
        let private = package.and_then(|package| {
            let (star, target) = best_match(&package.settings()["imports"], path)?;
            Some(join(package.folder(), &strings(target).first()?.replace('*', star)))
        });
        mapped.chain(bundled.map(|target| target.place)).chain(private).chain(self.customary_places(path)).collect()
    }

    fn customary_places(&self, path: &str) -> Vec<String> {
        let rest = path.split_once('/').map_or("", |(_, rest)| rest);
        customary_folders(path).iter().map(|folder| join(&join(self.package_folder(), folder), rest)).collect()
    }

    /// Where a bundler's aliases lead. Those of one folder's several configs are variants.
    fn bundled(&self, path: &str, in_tests: bool) -> Vec<String> {
        let files = |target: aliases::Target| match target.package.map(|path| self.linked(&path)) {
            Some(Link::Files(files)) => files,
            _ => self.script(&target.place),
        };
        let homes = aliases::around(self.manifests(), self.from).chunk_by(|settings| &settings.home);
        let mut found = homes.into_iter().map(|(_, configs)| {
            let each =
                configs.filter_map(|it| it.mapped(path, in_tests).into_iter().map(files).find(|it| !it.is_empty()));
            each.flatten().unique().collect_vec()
        });
        found.find(|files| !files.is_empty()).unwrap_or_default()
    }

    fn linked(&self, path: &str) -> Link {
        let (package, rest) = split(path);
        self.link(package, rest)
    }

    fn bare(&self, path: &str) -> Vec<Located> {
        let (manifests, (package, rest)) = (self.manifests(), split(path));
        let configs = tsconfig::governing(manifests, self.from);
        let roots = || aliases::around(manifests, self.from).flat_map(|settings| &settings.roots);
        let own: [&dyn Fn() -> Vec<String>; 5] = [
            &|| self.first(configs.iter().flat_map(|config| config.mapped(path))),
            &|| self.bundled(path, false),
            &|| self.first(configs.iter().filter_map(|config| Some(join(config.base_url.as_ref()?, path)))),
            &|| self.first(roots().map(|root| join(root, path))),
            &|| self.first(self.customary_places(path)),
        ];
        if let Some(files) = own.iter().map(|find| find()).find(|files| !files.is_empty()) {
            return located(files);
        }
        let is_standard = is_node_module(package) && !manifests.declares(self.from, Npm, package);
        if is_standard || package.contains(':') {
            return vec![outside(path)];
        }
        let link = if path.starts_with('#') { self.private_import(path) } else { self.link(package, rest) };
        let candidates = match link {
            Link::Files(files) => return located(files),
            Link::Registry => return vec![outside(path)],
            Link::Renamed(other) => match self.linked(&other) {
                Link::Files(files) => return located(files),
                _ => return vec![outside(&other)],
            },
            Link::Doubtful(files) => Some(files),
            Link::Unknown => None,
        };
        let in_tests = self.bundled(path, true);
        if !in_tests.is_empty() || !customary_folders(path).is_empty() {
            return located(in_tests);
        }
        let types = format!("@types/{}", package.trim_start_matches('@').replace('/', "__"));
        if candidates.is_none() && [package, &types].iter().any(|name| manifests.any_declares(Npm, name)) {
            return vec![outside(path)];
        }
        let is_aliased = configs.iter().any(|config| config.has_alias(path))
            || aliases::around(manifests, self.from).any(|settings| !settings.mapped(path, false).is_empty());
        let is_own = is_aliased || candidates.is_some() || manifests.is_faulty_around(self.from, Npm);
        let candidates = candidates.unwrap_or_else(|| self.lookalikes(path));
        vec![if is_own { outside(path).doubted(candidates) } else { outside(path).unless(candidates) }]
    }

    /// The files that an unknown alias could lead to: those that end as the specifier does after its first part.
    fn lookalikes(&self, path: &str) -> Vec<String> {
        let rest = path.split_once('/').map_or(path.trim_start_matches(['@', '~', '#', '$']), |(_, rest)| rest);
        let stems = [rest.trim_end_matches(".js").to_owned(), format!("{rest}/index")];
        let names = stems.iter().cartesian_product(&SCRIPTS[..4]).map(|(stem, ending)| format!("{stem}{ending}"));
        let names = names.chain(rest.contains('.').then(|| rest.to_owned()));
        let files = names.flat_map(|name| self.project.files_ending(&name));
        files.filter(|file| *file != self.from).unique().map(str::to_owned).collect()
    }
}
