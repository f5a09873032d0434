//! Which packages an edit of a manifest or a lock file is about.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{Ecosystem, Format, readers};
use crate::languages::paths::{file_name, folder_of};

/// The names of lock files, and the line that starts the entry of a package in them.
const LOCKS: [(&[&str], Ecosystem, &str); 12] = [
    (&["uv.lock", "poetry.lock", "pdm.lock", "pylock.toml"], Ecosystem::Python, r#"^name = "([^"]+)""#),
    (&["Pipfile.lock"], Ecosystem::Python, r#"^ {8}"([^"]+)": \{"#),
    (&["Cargo.lock"], Ecosystem::Cargo, r#"^name = "([^"]+)""#),
    (&["package-lock.json", "npm-shrinkwrap.json"], Ecosystem::Npm, r#"^\s*"(?:.*/)?node_modules/([^"]+)": \{"#),
    (&["yarn.lock"], Ecosystem::Npm, r#"^"?(@?[^\s@"]+)@"#),
    (&["pnpm-lock.yaml", "bun.lock"], Ecosystem::Npm, r#"^(?:  '?/?|    "[^"]+": \[")(@?[^\s@'"]+)@"#),
    (&["go.sum", "go.work.sum"], Ecosystem::Go, r"^(\S+) v"),
    (&["composer.lock"], Ecosystem::Composer, r#"^ {12}"name": "([^"]+)""#),
    (&["Gemfile.lock", "gems.locked"], Ecosystem::Gems, r"^ {4}(\S+) \("),
    (&["packages.lock.json"], Ecosystem::NuGet, r#"^ {6}"([^"]+)": \{"#),
    (&["gradle.lockfile"], Ecosystem::Maven, r"^([^\s:#]+:[^\s:]+):"),
    (&["pubspec.lock"], Ecosystem::Pub, r"^  (\w+):"),
];

/// Keys of a manifest that say nothing about how its code runs.
const DESCRIPTIVE: &str = "author authors bugs description documentation email funding homepage license readme \
                           repository summary url version";

/// A file that says which packages the code of a folder runs with, or how that code is built and tested.
#[derive(Clone, Copy, Debug)]
pub struct Requirements<'p> {
    pub path: &'p str,
    pub ecosystem: Ecosystem,
    /// The folder whose files it is about.
    pub home: &'p str,
    layout: Layout,
}

#[derive(Clone, Copy, Debug)]
enum Layout {
    Manifest(Format),
    /// With the pattern that starts an entry.
    Lock(&'static str),
}

/// What a file says about each package. What it says about none in particular is under the empty name.
type Entries<'t> = BTreeMap<String, Vec<&'t str>>;

impl<'p> Requirements<'p> {
    /// As far as a file's path tells.
    pub fn at(path: &'p str) -> Option<Self> {
        let lock = LOCKS.iter().find(|(names, ..)| names.contains(&file_name(path)));
        let (ecosystem, home, layout) = match (lock, Format::of(path)) {
            (Some(&(_, ecosystem, start)), _) => (ecosystem, folder_of(path), Layout::Lock(start)),
            (None, format) => (format?.ecosystem(), format?.home(path), Layout::Manifest(format?)),
        };
        Some(Self { path, ecosystem, home, layout })
    }

    pub fn is_lock(&self) -> bool {
        matches!(self.layout, Layout::Lock(_))
    }

    /// The packages that the two texts differ in. None if they differ in something that may bear on all the code.
    pub fn changed_packages(&self, old: &str, new: &str) -> Option<Vec<String>> {
        let [old, new] = [old, new].map(|text| self.entries(text));
        let (old, new) = old.zip(new)?;
        let names: BTreeSet<_> = old.keys().chain(new.keys()).filter(|name| old.get(*name) != new.get(*name)).collect();
        names.iter().all(|name| !name.is_empty()).then(|| names.into_iter().cloned().collect())
    }

    /// For each package in the `text` of a lock file, those whose entries name it.
    pub fn dependents(&self, text: &str) -> BTreeMap<String, Vec<String>> {
        let entries = self.is_lock().then(|| self.entries(text)).flatten().unwrap_or_default();
        let mut dependents = BTreeMap::<_, Vec<_>>::new();
        for (name, lines) in entries.iter().filter(|(name, _)| !name.is_empty()) {
            dependents.entry(name.clone()).or_default();
            let named = lines.iter().flat_map(|line| self.words(line)).filter(|word| entries.contains_key(word));
            named.unique().for_each(|needed| dependents.entry(needed).or_default().push(name.clone()));
        }
        dependents
    }

    fn entries<'t>(&self, text: &'t str) -> Option<Entries<'t>> {
        match self.layout {
            Layout::Manifest(format) => self.declarations(format, text),
            Layout::Lock(start) => self.locked(&Regex::new(start).ok()?, text),
        }
    }

    /// What lies outside the entries only repeats the manifest, or sums it up.
    fn locked<'t>(&self, start: &Regex, text: &'t str) -> Option<Entries<'t>> {
        let indentation = |line: &str| line.len() - line.trim_start().len();
        let (mut entries, mut current) = (Entries::new(), None);
        for line in text.lines().filter(|line| line.contains(char::is_alphanumeric) && !line.starts_with("[[")) {
            if let Some(found) = start.captures(line) {
                current = Some((self.ecosystem.spelling(&found[1]), indentation(line)));
            }
            current.take_if(|(_, depth)| indentation(line) < *depth || line == "[metadata]");
            if let Some((name, _)) = &current {
                entries.entry(name.clone()).or_default().push(line.trim_end_matches(','));
            }
        }
        (!entries.is_empty() || text.is_empty()).then_some(entries)
    }

    /// It goes piece by piece, since a list of dependencies may stand on one line.
    fn declarations<'t>(&self, format: Format, text: &'t str) -> Option<Entries<'t>> {
        static VERSION: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"^\W*(\d|version|features|rev\b|tag\b|branch\b|hash|scope)").unwrap());
        let declared = readers::read(self.path, format, text).ok()?.dependencies;
        let (mut entries, mut last) = (Entries::new(), Vec::new());
        let lines =
            text.lines().map(str::trim).filter(|line| !["#", "//", "<!--"].iter().any(|it| line.starts_with(it)));
        for line in lines {
            let key = line.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()).unwrap_or_default();
            let is_descriptive = DESCRIPTIVE.split_whitespace().contains(key) && !declared.contains_key(key);
            if is_descriptive && (key != "version" || last.is_empty()) {
                continue;
            }
            let pieces = line.split([',', '[', ']', '{', '}']).map(str::trim);
            for piece in pieces.filter(|piece| piece.contains(char::is_alphanumeric)) {
                let named = self.words(piece).filter(|word| declared.contains_key(word)).collect_vec();
                if !named.is_empty() || !VERSION.is_match(piece) {
                    last = named;
                }
                for name in last.iter().cloned().pad_using(1, |_| String::new()) {
                    entries.entry(name).or_default().push(piece);
                }
            }
        }
        Some(entries)
    }

    /// The words of a text that may be names of packages. In `dependencies.serde`, that is the last.
    fn words(&self, text: &str) -> impl Iterator<Item = String> {
        let words = text.split(|c: char| !c.is_alphanumeric() && !"-_./@".contains(c)).filter(|word| !word.is_empty());
        words.map(|word| self.ecosystem.spelling(word.split_once("dependencies.").map_or(word, |(_, name)| name)))
    }
}
