//! The files that say how modules are laid out and what they depend on: `tsconfig.json`, `Cargo.toml` and the like.
//!
//! A manifest is read once into the little that bears on imports. Only that is stored, so its scripts, addresses and
//! tokens never reach the cache.

mod catalog;
mod changes;
mod customs;
mod format;
mod packages;
mod readers;

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use catalog::{Catalog, Manifests};
pub use changes::Requirements;
pub use customs::{Customs, fold};
pub use format::{Ecosystem, Format};
pub use packages::Reach;
pub(super) use readers::bundlers::{CWD, HERE};
pub use readers::declarations::{Declaration, Declarations, Role};
pub use readers::profiles::{Profile, Profiles};

use super::paths::folder_of;
use crate::model::Key;

/// One manifest.
#[derive(Debug)]
pub struct Manifest {
    pub path: String,
    pub format: Format,
    stored: String,
    contents: OnceLock<Contents>,
    /// See [`Manifests::derived`].
    derived: OnceLock<(Box<dyn Any + Send + Sync>, Vec<Key>)>,
}

/// What is kept of a manifest.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Contents {
    /// Of its package, as [`Ecosystem::spelling`] writes it.
    name: Option<String>,
    dependencies: BTreeMap<String, Dependency>,
    /// Its reader says what these are.
    settings: Value,
    /// The source files that it names for any purpose.
    files: Vec<String>,
}

/// Where a dependency comes from. With nothing set, that is a registry.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Dependency {
    /// A folder of the project.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    /// The package's own name, where the dependency renames it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub package: Option<String>,
    /// The workspace provides it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub in_workspace: bool,
    /// Whoever uses the package provides it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_peer: bool,
    /// The one line of releases that it allows, such as `4` or `0.12`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub series: Option<String>,
}

/// A manifest as the index stores it.
#[derive(Clone, Debug)]
pub struct Reading {
    /// Empty if it has a fault.
    pub stored: String,
    /// Why it could not be read. It then counts as empty.
    pub fault: Option<String>,
}

impl Reading {
    /// Nothing for a file that only may be a manifest, and is none.
    pub fn new(path: &str, format: Format, text: &str) -> Option<Self> {
        match readers::read(path, format, text) {
            Ok(contents) if format.is_optional() && contents == Contents::default() => None,
            Ok(contents) => Some(Self { stored: serde_json::to_string(&contents).unwrap_or_default(), fault: None }),
            Err(fault) => Some(Self::failed(fault)),
        }
    }

    pub fn failed(fault: String) -> Self {
        Self { stored: String::new(), fault: Some(fault) }
    }
}

impl Manifest {
    pub fn folder(&self) -> &str {
        folder_of(&self.path)
    }

    /// The folder whose files it is about.
    pub fn home(&self) -> &str {
        self.format.home(&self.path)
    }

    pub fn name(&self) -> Option<&str> {
        self.contents().name.as_deref()
    }

    pub fn settings(&self) -> &Value {
        &self.contents().settings
    }

    fn setting_names(&self) -> impl Iterator<Item = &String> {
        entries(self.settings()).map(|(name, _)| name)
    }

    fn is_faulty(&self) -> bool {
        self.stored.is_empty()
    }

    fn contents(&self) -> &Contents {
        self.contents.get_or_init(|| serde_json::from_str(&self.stored).unwrap_or_default())
    }
}

/// Every string in a value, through lists and tables.
pub(super) fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(table) => table.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

/// The keys and values of a table. Any other value has none.
pub(super) fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// The items of a list. Any other value has none.
pub(super) fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
