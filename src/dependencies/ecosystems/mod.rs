//! Where each language installs its libraries, and how a module is found among them.

mod cargo;
mod composer;
mod declared;
mod go;
mod npm;
mod python;

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Settings;
use super::disk::Disk;
use crate::languages::Language;
use crate::model::External;
use crate::resolve::{Found, Request};

/// One module of a library.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Module {
    pub source: Source,
    pub name: External,
    /// The environment in which its own imports are sought.
    environment: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// With built-in declarations of what they make at run time, if there are any.
    Files(Vec<PathBuf>, &'static str),
    BuiltIn(&'static str),
}

impl Module {
    fn of_file(file: PathBuf, name: External, environment: &Path) -> Found<Self> {
        Found::Module(Self { source: Source::Files(vec![file], ""), name, environment: environment.to_owned() })
    }

    fn built_in(text: &'static str, name: External) -> Found<Self> {
        Found::Module(Self { source: Source::BuiltIn(text), name, environment: PathBuf::new() })
    }

    fn file(&self) -> Option<&Path> {
        if let Source::Files(files, _) = &self.source { files.first().map(PathBuf::as_path) } else { None }
    }
}

pub trait Ecosystem: Sync {
    fn find(&self, search: &Search, request: &Request) -> Option<Found<Module>>;

    fn may_have(&self, _dotted: &str) -> bool {
        true
    }

    /// One text for the files of a module, without what is quicker to drop than to parse.
    fn abridge(&self, texts: Vec<String>) -> String {
        texts.concat()
    }
}

/// The language that a language's libraries are declared in, and their ecosystem.
pub fn of(language: &Language) -> Option<(&'static Language, &'static dyn Ecosystem)> {
    let (name, ecosystem): (_, &dyn Ecosystem) = match language.family {
        "python" => ("python", &python::Python),
        "javascript" => ("typescript", &npm::Npm),
        "go" => ("go", &go::Go),
        "rust" => ("rust", &cargo::Cargo),
        "php" => ("php", &composer::Composer),
        "ruby" => ("ruby", &declared::RUBY),
        "jvm" => ("java", &declared::JVM),
        _ => return None,
    };
    Some((Language::named(name)?, ecosystem))
}

/// A search on behalf of a library, or of the project's files in one folder.
pub struct Search<'a> {
    pub disk: &'a Disk,
    pub settings: &'a Settings,
    pub home: &'a str,
    pub importer: Option<&'a Module>,
}

impl Search<'_> {
    /// The folders that dependencies may be installed in, nearest first.
    fn homes(&self) -> impl Iterator<Item = PathBuf> {
        let inner = |home: &&str| (!home.is_empty()).then(|| self.settings.home_of(home)).map(str::len);
        let within = std::iter::successors(Some(self.home), move |home| inner(home).map(|end| &home[..end]));
        let root = self.settings.root();
        let above = root.ancestors().skip(1).filter(|_| self.settings.searches_machine);
        within.map(|home| root.join(home).components().collect()).chain(above.map(Path::to_owned))
    }

    /// The folders that `tql.toml` names.
    fn named(&self) -> impl Iterator<Item = PathBuf> {
        self.settings.named.iter().flatten().filter_map(|named| self.disk.real(&self.settings.root().join(named)))
    }

    /// The machine beyond the project, if it counts.
    fn machine(&self) -> Option<&Disk> {
        self.settings.searches_machine.then_some(self.disk)
    }

    /// The folder that a variable names, or else the usual one in the user's home.
    fn shared_folder(&self, variable: &str, usual: &str) -> Option<PathBuf> {
        self.machine()?.variable(variable).or_else(|| Some(std::env::home_dir()?.join(usual)))
    }

    fn report(&self, what: &str, place: &Path) {
        let shown = place.strip_prefix(self.settings.root()).unwrap_or(place);
        self.disk.report(format!("{what} in {}", shown.display().to_string().replace('\\', "/")));
    }
}

fn external(qualified: &str, package: &str) -> External {
    External { qualified: qualified.to_owned(), package: package.to_owned() }
}

fn json(text: &str) -> Option<Value> {
    serde_json::from_str(text).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn built_in_declarations_parse() {
        let all = [
            ("python", &python::STANDARD),
            ("python", &python::SUPPLEMENTS),
            ("python", &python::FRAMEWORKS),
            ("php", &composer::FRAMEWORKS),
            ("typescript", &npm::FRAMEWORKS),
            ("ruby", declared::RUBY.classes),
            ("java", declared::JVM.classes),
            ("go", &go::STANDARD),
            ("typescript", &npm::STANDARD),
            ("rust", &cargo::STANDARD),
        ];
        for (language, sections) in all {
            assert!(!sections.all().is_empty(), "{language}");
            for (module, text) in sections.all() {
                let extraction = crate::extract::extract(Language::named(language).unwrap(), text).unwrap();
                assert_eq!(extraction.syntax_errors, [], "{module}");
            }
        }
    }
}
