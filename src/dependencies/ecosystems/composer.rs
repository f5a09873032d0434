//! PHP: the classes in Composer's `vendor`, found as its autoloader would find them.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::Value;

use super::{Ecosystem, Module, Search, Source, external, json};
use crate::dependencies::built_in::Sections;
use crate::resolve::{Found, Request};

pub static FRAMEWORKS: Sections = Sections::framed("php/frameworks/*.php", "//", ["<?php\n", "?>\n"]);

const INSTALLED: &str = "composer/installed.json";
const CLASS_MAP: &str = "composer/autoload_classmap.php";

pub struct Composer;

impl Ecosystem for Composer {
    fn find(&self, search: &Search, request: &Request) -> Option<Found<Module>> {
        let named = |dotted: &str| external(dotted, dotted.split('.').next().unwrap_or_default());
        match request {
            Request::Written { path, .. } if !path.contains(['.', '/']) => {
                Some(Found::Outside(named(&path.trim_matches('\\').replace('\\', "."))))
            }
            Request::Name(dotted) => {
                let vendor = search.importer.map_or_else(|| vendor(search), |it| Some(it.environment.clone()));
                let namespace = dotted.rsplit_once('.').map_or("", |(namespace, _)| namespace);
                let installed = vendor.as_ref().filter(|vendor| vendor.is_absolute());
                let file = installed.and_then(|vendor| class_file(search, vendor, &dotted.replace('.', "\\")));
                let source = match (file, FRAMEWORKS.get(dotted)) {
                    (Some(file), declared) => Source::Files(vec![file], declared.unwrap_or("")),
                    (None, declared) => Source::BuiltIn(declared?),
                };
                let name = external(namespace, &named(dotted).package);
                Some(Found::Module(Module { source, name, environment: vendor.unwrap_or_default() }))
            }
            _ => None,
        }
    }
}

fn vendor(search: &Search) -> Option<PathBuf> {
    let own = search.homes().filter_map(|home| search.disk.real(&home.join("vendor")));
    let found = search.named().chain(own).find(|vendor| search.disk.has(vendor, "composer").is_some())?;
    search.report("Composer packages", &found);
    Some(found)
}

fn class_file(search: &Search, vendor: &Path, class: &str) -> Option<PathBuf> {
    let (disk, prefixes) = (search.disk, search.disk.data(&vendor.join(INSTALLED), prefixes));
    let ends = class.rmatch_indices('\\').map(|(end, _)| end + 1).chain([0]);
    let places = ends.flat_map(|end| {
        let folders = prefixes[&class[..end]].as_array().into_iter().flatten().filter_map(Value::as_str);
        folders.map(move |folder| format!("{folder}/{}.php", class[end..].replace('\\', "/")))
    });
    let mapped = || disk.has(vendor, disk.data(&vendor.join(CLASS_MAP), class_map)[class].as_str()?);
    places.into_iter().find_map(|place| disk.has(vendor, &place)).or_else(mapped)
}

/// For each namespace that a package autoloads, its folders within `vendor`.
fn prefixes(text: &str) -> Option<Value> {
    let installed = json(text)?;
    let packages = installed["packages"].as_array().or(installed.as_array())?;
    let places = packages.iter().cartesian_product(["psr-4", "psr-0"]).flat_map(|(package, standard)| {
        package["autoload"][standard].as_object().into_iter().flatten().flat_map(move |(prefix, folders)| {
            let folders = folders.as_array().map_or(std::slice::from_ref(folders), Vec::as_slice);
            let prefix = prefix.split('\\').filter(|part| !part.is_empty()).map(|part| format!("{part}\\")).join("");
            let below = if standard == "psr-0" { prefix.replace('\\', "/") } else { String::new() };
            folders.iter().filter_map(move |folder| {
                Some((prefix.clone(), format!("{}/{}/{below}", package["name"].as_str()?, folder.as_str()?)))
            })
        })
    });
    Some(places.into_group_map().into_iter().collect())
}

/// Reads lines such as `'A\\B' => $vendorDir . '/a/b/B.php',`.
fn class_map(text: &str) -> Option<Value> {
    let entries = text.lines().filter_map(|line| {
        let (_, class, between, file) = line.split('\'').next_tuple()?;
        between.contains("$vendorDir").then(|| (class.replace("\\\\", "\\"), file))
    });
    Some(entries.collect())
}
