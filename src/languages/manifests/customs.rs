//! How the packages of an ecosystem come to be used. `grammar-queries/packages.toml` says what each field means.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use serde::Deserialize;

use super::Ecosystem;
use crate::languages::conventions::Globs;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Customs {
    pub tooling: Globs,
    pub settings: Globs,
    pub entries: Globs,
    pub by_hand: Globs,
    pub declares: Option<String>,
    pub scans: Vec<String>,
    pub provided: Globs,
    pub bundlers: Globs,
    pub tools: Globs,
    prefixes: Vec<String>,
    suffixes: Vec<String>,
    pub modules: BTreeMap<String, Vec<String>>,
    pub commands: BTreeMap<String, Vec<String>>,
    loaded: BTreeMap<String, Vec<String>>,
    #[serde(skip)]
    loaders: OnceLock<Vec<[Globs; 2]>>,
}

impl Customs {
    /// None for an ecosystem whose manifests are not held against the code.
    pub fn of(ecosystem: Ecosystem) -> Option<&'static Self> {
        fn read(name: &str) -> Customs {
            let text = include_str!("../../../grammar-queries/packages.toml");
            let mut all: toml::Table = toml::from_str(text).expect("the table is valid");
            all.remove(name).and_then(|table| table.try_into().ok()).expect("the ecosystem's table is valid")
        }
        static NPM: LazyLock<Customs> = LazyLock::new(|| read("npm"));
        static PYTHON: LazyLock<Customs> = LazyLock::new(|| read("python"));
        static CARGO: LazyLock<Customs> = LazyLock::new(|| read("cargo"));
        static GO: LazyLock<Customs> = LazyLock::new(|| read("go"));
        static COMPOSER: LazyLock<Customs> = LazyLock::new(|| read("composer"));
        Some(match ecosystem {
            Ecosystem::Npm => &NPM,
            Ecosystem::Python => &PYTHON,
            Ecosystem::Cargo => &CARGO,
            Ecosystem::Go => &GO,
            Ecosystem::Composer => &COMPOSER,
            _ => return None,
        })
    }

    /// A package's name, with and without what is customary around it: `pyyaml` and `yaml`. All are [folded](fold).
    pub fn variants(&self, name: &str) -> Vec<String> {
        let name = fold(name);
        let starts = self.prefixes.iter().filter_map(|prefix| name.strip_prefix(prefix)).chain([name.as_str()]);
        let variants = starts
            .flat_map(|start| self.suffixes.iter().filter_map(move |suffix| start.strip_suffix(suffix)).chain([start]));
        let variants = variants.map(|it| it.trim_matches(['.', '/'])).filter(|it| it.len() > 2 || *it == name);
        variants.map(str::to_owned).collect()
    }

    /// Whether `package` is always in use, or one of the packages `beside` it loads it unasked.
    pub fn is_loaded(&self, package: &str, beside: &[String]) -> bool {
        let loaders = self.loaders.get_or_init(|| {
            let globs = |patterns: Vec<String>| Globs::try_from(patterns).expect("the globs are valid");
            self.loaded.iter().map(|(loaded, hosts)| [vec![loaded.clone()], hosts.clone()].map(globs)).collect()
        });
        let mut hosts = loaders.iter().filter(|[loaded, _]| loaded.contains(package)).map(|[_, hosts]| hosts);
        hosts.any(|hosts| hosts.is_empty() || beside.iter().any(|other| other != package && hosts.contains(other)))
    }
}

/// One spelling for the ways to write a name: `Foo\Bar_baz` is `foo/barbaz`.
pub fn fold(name: &str) -> String {
    let letters = name.chars().filter(|letter| !matches!(letter, '-' | '_'));
    letters.map(|it| if it == '\\' { '/' } else { it.to_ascii_lowercase() }).collect::<String>().replace("//", "/")
}
