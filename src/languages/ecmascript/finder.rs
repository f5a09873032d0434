//! From a place in the project to the files that it stands for. Several are variants.

use super::tsconfig;
use crate::languages::manifests::{Ecosystem::Npm, Format, Manifest};
use crate::languages::paths::{file_name, join};
use crate::languages::{Import, Manifests, Project};

/// The endings that may be left out, as TypeScript and as JavaScript prefer them.
pub const SCRIPTS: &[&str] =
    &[".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".vue", ".svelte"];
const UNTYPED: &[&str] = &[".js", ".jsx", ".ts", ".tsx", ".mjs", ".mts", ".cjs", ".cts", ".d.ts", ".vue", ".svelte"];
/// What each kind of output is compiled from, and then what only describes it.
const SOURCES: &[(&str, &[&str], &[&str])] = &[
    (".js", &[".ts", ".tsx"], &[".jsx", ".d.ts"]),
    (".jsx", &[".tsx", ".ts"], &[".d.ts"]),
    (".mjs", &[".mts"], &[".d.mts"]),
    (".cjs", &[".cts"], &[".d.cts"]),
];
/// React Native loads `x.ios.ts` for `x`.
const PLATFORMS: &[&str] = &[".ios", ".android", NATIVE, WEB, ".windows", ".macos"];
const NATIVE: &str = ".native";
const WEB: &str = ".web";

/// The search for one import.
pub struct Finder<'a> {
    pub project: &'a dyn Project,
    pub from: &'a str,
    /// It is a call of `require`.
    pub is_required: bool,
    is_typed: bool,
}

pub fn is_declaration(file: &str) -> bool {
    [".d.ts", ".d.mts", ".d.cts"].iter().any(|ending| file.ends_with(ending))
}

impl<'a> Finder<'a> {
    pub fn new(project: &'a dyn Project, &Import { from, options, .. }: &Import<'a>) -> Self {
        let is_typed = !from.ends_with("js") && !from.ends_with(".jsx");
        Self { project, from, is_required: options == "require" || from.ends_with(".cts"), is_typed }
    }

    pub fn manifests(&self) -> Manifests<'a> {
        self.project.manifests()
    }

    /// The folder of the importer's package.
    pub fn package_folder(&self) -> &'a str {
        self.manifests().above(self.from, Format::PackageJson).next().map_or("", Manifest::folder)
    }

    /// The first of several places that has a script other than the importer.
    pub fn first(&self, places: impl IntoIterator<Item = String>) -> Vec<String> {
        let mut found = places.into_iter().map(|place| self.script(&place));
        found.find(|files| !files.is_empty() && *files != [self.from]).unwrap_or_default()
    }

    /// A file or a folder.
    pub fn script(&self, place: &str) -> Vec<String> {
        let files = self.file(place);
        if files.is_empty() { self.folder(place) } else { files }
    }

    /// The same, where data counts too.
    pub fn module(&self, place: &str) -> Vec<String> {
        let files = self.script(place);
        if files.is_empty() { self.existing(place, &[".json", ""]).into_iter().collect() } else { files }
    }

    pub fn folder(&self, folder: &str) -> Vec<String> {
        let package = self.manifests().at(&join(folder, "package.json"));
        let main = package.map(|package| self.main(package)).unwrap_or_default();
        if main.is_empty() { self.index(folder) } else { main }
    }

    pub fn index(&self, folder: &str) -> Vec<String> {
        self.with_ending(&join(folder, "index"))
    }

    /// To TypeScript, `x.js` means `x.ts` even if its output lies beside it.
    pub fn file(&self, place: &str) -> Vec<String> {
        let output = SOURCES.iter().find_map(|kind| Some((place.strip_suffix(kind.0)?, kind)));
        let exact = match output {
            Some((stem, &(ending, sources, others))) => {
                let (first, second) = if self.is_typed { (sources, &[ending][..]) } else { (&[ending][..], sources) };
                [first, second, others].iter().find_map(|endings| self.existing(stem, endings))
            }
            None => self.existing(place, &[""]).filter(|_| file_name(place).contains('.')),
        };
        exact.map_or_else(|| self.with_ending(place), |file| vec![file])
    }

    pub fn with_ending(&self, stem: &str) -> Vec<String> {
        let (manifests, endings) = (self.manifests(), if self.is_typed { SCRIPTS } else { UNTYPED });
        let variant = |suffix: &str| self.existing(&format!("{stem}{suffix}"), &endings[..4]);
        let mut files = Vec::new();
        if manifests.any_declares(Npm, "react-native") || manifests.any_declares(Npm, "expo") {
            // A file that is for one platform gets only what that platform loads.
            let stem_of_importer = self.from.rsplit_once('.').map_or("", |(stem, _)| stem);
            if let Some(own) = PLATFORMS.iter().find(|it| **it != NATIVE && stem_of_importer.ends_with(**it)) {
                let native = || (*own != WEB).then(|| variant(NATIVE)).flatten();
                return variant(own).or_else(native).or_else(|| self.existing(stem, endings)).into_iter().collect();
            }
            files.extend(PLATFORMS.iter().filter_map(|platform| variant(platform)));
        }
        if files.is_empty() && manifests.any_sets(Npm, "moduleSuffixes") {
            let configs = tsconfig::governing(manifests, self.from);
            if let Some(file) = configs.iter().take(1).flat_map(|config| &config.suffixes).find_map(|it| variant(it)) {
                return vec![file];
            }
        }
        files.extend(self.existing(stem, endings).filter(|plain| files.is_empty() || !is_declaration(plain)));
        files
    }

    fn existing(&self, stem: &str, endings: &[&str]) -> Option<String> {
        endings.iter().map(|ending| format!("{stem}{ending}")).find(|file| self.project.has_file(file))
    }
}
