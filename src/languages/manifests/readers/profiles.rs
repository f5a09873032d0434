//! What lock files and installed packages say about each dependency, beyond its name.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::Value;

use super::{json, python, yaml};
use crate::languages::manifests::{Ecosystem, Requirements, entries, items};
use crate::languages::paths::file_name;

#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// The modules or namespaces that it holds, dotted.
    pub modules: Vec<String>,
    pub commands: Vec<String>,
    /// What its user has to install for it.
    pub peers: Vec<String>,
    /// What it requires, perhaps only with an extra.
    pub needs: Vec<String>,
    /// Being installed is enough for it to run.
    pub is_plugin: bool,
}

/// By [`Ecosystem::spelling`].
pub type Profiles = BTreeMap<String, Profile>;

impl Profile {
    /// The files that [`locked`](Self::locked) reads, from a package's folder or one above.
    pub fn locks(ecosystem: Ecosystem) -> &'static [&'static str] {
        match ecosystem {
            Ecosystem::Npm => &["package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"],
            Ecosystem::Python => &["uv.lock", "poetry.lock", "pdm.lock"],
            Ecosystem::Cargo => &["Cargo.lock"],
            Ecosystem::Composer => &["composer.lock", "vendor/composer/installed.json"],
            _ => &[],
        }
    }

    /// Nothing if the file tells nothing, as Yarn's first format does.
    pub fn locked(ecosystem: Ecosystem, path: &str, text: &str) -> Profiles {
        let mut profiles = Profiles::new();
        if matches!(ecosystem, Ecosystem::Python | Ecosystem::Cargo) {
            for (needed, dependents) in Requirements::at(path).map(|it| it.dependents(text)).unwrap_or_default() {
                dependents.into_iter().for_each(|name| profiles.entry(name).or_default().needs.push(needed.clone()));
            }
            return profiles;
        }
        let data = if path.ends_with(".yaml") || path.ends_with("yarn.lock") { yaml(text) } else { json(text) };
        let data = data.unwrap_or_default();
        for package in ["packages", "packages-dev"].iter().flat_map(|list| items(&data[list])) {
            profiles.extend(package["name"].as_str().map(|name| (name.to_lowercase(), Self::of_composer(package))));
        }
        for (key, package) in entries(if file_name(path) == "yarn.lock" { &data } else { &data["packages"] }) {
            // Bun has a list: the name with its version, an address, and then the table.
            let (key, package) = package[0].as_str().map_or((key.as_str(), package), |id| (id, &package[2]));
            // `a/node_modules/name`, `/name@1.0` or `name@npm:^1`.
            let key = key.rsplit("node_modules/").next().unwrap_or_default().trim_start_matches('/');
            let name = key.match_indices('@').find(|(at, _)| *at > 0).map_or(key, |(at, _)| &key[..at]);
            let (profile, other) = (profiles.entry(name.to_owned()).or_default(), Self::of_npm(name, package));
            profile.commands.extend(other.commands);
            profile.peers.extend(other.peers);
        }
        profiles
    }

    /// From the text of an installed package's `package.json`.
    pub fn installed_npm(name: &str, text: &str) -> Self {
        Self::of_npm(name, &json(text).unwrap_or_default())
    }

    /// From the files of a `.dist-info` folder, which `read` gives by name.
    pub fn installed_python(read: impl Fn(&str) -> String) -> Self {
        let (record, metadata, points) = (read("RECORD"), read("METADATA"), read("entry_points.txt"));
        let paths = record.lines().filter_map(|line| line.split(',').next()).collect_vec();
        let code = paths.iter().filter(|path| [".py", ".so", ".pyd"].iter().any(|ending| path.ends_with(ending)));
        // A folder without an `__init__.py` is shared with other distributions.
        let packages = paths.iter().filter_map(|path| path.strip_suffix("/__init__.py")).collect::<Vec<_>>();
        let module = |path: &&str| {
            let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
            let module = folders.find(|folder| packages.contains(folder)).or(path.split('.').next());
            module.unwrap_or_default().replace('/', ".")
        };
        let commands = paths.iter().filter(|path| path.starts_with("../")).map(|path| file_name(path).to_owned());
        let needs = metadata.lines().filter_map(|line| python::required(line.strip_prefix("Requires-Dist:")?));
        Self {
            modules: code.map(module).unique().filter(|module| !module.is_empty()).collect(),
            commands: commands.collect(),
            peers: Vec::new(),
            needs: needs.map(|name| Ecosystem::Python.spelling(name)).collect(),
            is_plugin: points.lines().any(|line| line.starts_with('[') && !line.contains("_scripts")),
        }
    }

    fn of_npm(name: &str, package: &Value) -> Self {
        let has_own = package["bin"].is_string() || package["hasBin"] == true;
        // pnpm keeps only that there are commands. One with a long name mostly goes by its initials too.
        let initials: String = file_name(name).split('-').filter_map(|word| word.chars().next()).collect();
        let initials = (package["hasBin"] == true && initials.len() > 2).then_some(initials);
        let commands =
            keys(&package["bin"]).chain(has_own.then(|| file_name(name).to_owned())).chain(initials).collect();
        let peers = keys(&package["peerDependencies"]).chain(keys(&package["peerDependenciesMeta"])).collect();
        Self { commands, peers, ..Self::default() }
    }

    fn of_composer(package: &Value) -> Self {
        let prefixes = ["psr-4", "psr-0"].iter().flat_map(|standard| keys(&package["autoload"][standard]));
        let (kind, extra) = (package["type"].as_str().unwrap_or("library"), &package["extra"]);
        Self {
            modules: prefixes.map(|it| it.trim_matches('\\').replace('\\', ".")).filter(|it| !it.is_empty()).collect(),
            commands: items(&package["bin"]).filter_map(Value::as_str).map(|it| file_name(it).to_owned()).collect(),
            peers: Vec::new(),
            needs: keys(&package["require"]).chain(keys(&package["suggest"])).collect(),
            is_plugin: kind != "library" || !extra["laravel"].is_null() || !package["autoload"]["files"].is_null(),
        }
    }
}

fn keys(table: &Value) -> impl Iterator<Item = String> {
    entries(table).map(|(key, _)| key.clone())
}
