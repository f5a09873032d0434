//! How code comes to run without being named: by test runners, protocols and frameworks.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use globset::{Glob, GlobSet};
use serde::Deserialize;

/// The conventions of some languages. `grammar-queries/conventions.toml` holds them, and says what each field means.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Conventions {
    languages: Vec<String>,
    pub test_runs: Globs,
    pub test_calls: Globs,
    pub folder_setup: Globs,
    pub package_files: Globs,
    pub folder_units: Globs,
    pub package_markers: Vec<String>,
    pub public_files: Option<Globs>,
    pub facades: Globs,
    pub private_files: Globs,
    pub internal_files: Globs,
    pub fixtures: Globs,
    pub protocol: Globs,
    pub inert_decorators: Globs,
    pub inert_bases: Globs,
    pub test_cases: Globs,
    pub test_bases: Globs,
    pub test_hooks: Globs,
    pub loaded_files: Globs,
    pub frameworks: Vec<Framework>,
    pub components: Globs,
    pub protected_names: Globs,
    pub data_accessors: bool,
    pub vendored_files: Globs,
    pub duck_typed: bool,
    pub reflective: bool,
    pub structural_types: bool,
    pub structural_base: Option<String>,
    pub duck_methods: Globs,
    pub libraries: Globs,
    pub unused_on_purpose: Globs,
    pub conditions: Globs,
    pub module_objects: Globs,
    pub action_hooks: BTreeMap<String, Vec<String>>,
}

/// What a framework looks up, in a project that uses it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Framework {
    pub packages: Vec<String>,
    /// Files that also show it to be in use, in the folder of the code or above.
    #[serde(default)]
    pub markers: Vec<String>,
    pub loaded_files: Globs,
}

#[derive(Deserialize)]
struct Table {
    conventions: Vec<Conventions>,
}

impl Conventions {
    /// Those of a language, by its name. A language may have none.
    pub fn of(language: &str) -> &'static Self {
        static NONE: LazyLock<Conventions> = LazyLock::new(Conventions::default);
        static TABLE: LazyLock<Table> = LazyLock::new(|| {
            toml::from_str(include_str!("../../grammar-queries/conventions.toml")).expect("the table is valid")
        });
        TABLE.conventions.iter().find(|entry| entry.languages.iter().any(|name| name == language)).unwrap_or(&NONE)
    }
}

/// A set of names.
#[derive(Debug, Default, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Globs {
    patterns: Vec<Glob>,
    /// Compiled on first use. Compiling those of every language would double the time of a short command.
    set: OnceLock<GlobSet>,
}

impl Globs {
    pub fn is_empty(&self) -> bool {
        self.patterns.is_empty()
    }

    pub fn contains(&self, name: &str) -> bool {
        self.set.get_or_init(|| GlobSet::new(&self.patterns).expect("the built-in globs are small")).is_match(name)
    }
}

impl TryFrom<Vec<String>> for Globs {
    type Error = globset::Error;

    fn try_from(patterns: Vec<String>) -> Result<Self, Self::Error> {
        let patterns = patterns.iter().map(|pattern| Glob::new(pattern)).collect::<Result<_, _>>()?;
        Ok(Self { patterns, set: OnceLock::new() })
    }
}
