//! The files that say how modules are laid out: `tsconfig.json`, `Cargo.toml` and the like.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde_json::Value;

use super::paths::{file_name, folder_of, folders_above, join};

const NAMES: &[&str] =
    &["Cargo.toml", "package.json", "go.mod", "go.work", "composer.json", "pubspec.yaml", "DESCRIPTION"];

/// The project's manifests, by path.
#[derive(Debug, Default)]
pub struct Manifests(BTreeMap<String, Manifest>);

/// One manifest.
#[derive(Debug)]
pub struct Manifest {
    pub path: String,
    pub text: String,
    data: OnceLock<Value>,
}

impl Manifests {
    pub fn is_manifest(path: &str) -> bool {
        let name = file_name(path);
        NAMES.contains(&name) || name.ends_with(".json") && (path.contains("tsconfig") || name.starts_with("jsconfig"))
    }

    /// Takes `(path, text)` pairs. Each is parsed when first needed.
    pub fn new(files: Vec<(String, String)>) -> Self {
        let entry = |(path, text): (String, String)| (path.clone(), Manifest { path, text, data: OnceLock::new() });
        Self(files.into_iter().map(entry).collect())
    }

    pub fn at(&self, path: &str) -> Option<&Manifest> {
        self.0.get(path)
    }

    /// The manifests called `name` in the folders above `path`, nearest first.
    pub fn above<'a>(&'a self, path: &'a str, name: &'a str) -> impl Iterator<Item = &'a Manifest> {
        folders_above(path).filter_map(move |folder| self.at(&join(folder, name)))
    }

    /// Every manifest called `name`, in path order.
    pub fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Manifest> {
        self.0.values().filter(move |manifest| file_name(&manifest.path) == name)
    }
}

impl Manifest {
    pub fn folder(&self) -> &str {
        folder_of(&self.path)
    }

    /// The contents of a TOML or JSON manifest, which may have comments. One that does not parse is null.
    pub fn data(&self) -> &Value {
        self.data.get_or_init(|| {
            if self.path.ends_with(".toml") {
                toml::from_str(&self.text).unwrap_or_default()
            } else {
                jsonc_parser::parse_to_serde_value(&self.text, &jsonc_parser::ParseOptions::default())
                    .unwrap_or_default()
            }
        })
    }
}
