//! Frameworks in which a file's path is its route.

use std::sync::{LazyLock, OnceLock};

use regex::Regex;
use serde::Deserialize;

use super::manifests::{Ecosystem::Npm, Format, Manifests};
use super::paths::join;

/// One folder of routes. `grammar-queries/pages.toml` lists them, and says what each field means.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Convention {
    dependency: String,
    folders: Vec<String>,
    stems: Vec<String>,
    endings: Vec<String>,
    prefix: String,
    endpoints: bool,
    parameter: Option<String>,
}

/// A kind of page that is written as markup.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Markup {
    ending: String,
    handlers: String,
    folder: String,
    areas: String,
    index: String,
    page: String,
    model: String,
    #[serde(skip)]
    directive: OnceLock<Regex>,
}

impl Default for Convention {
    fn default() -> Self {
        let (dependency, folders, stems, prefix, endpoints, parameter) = Default::default();
        let endings = ["ts", "tsx", "js", "jsx"].map(str::to_owned).into();
        Self { dependency, folders, stems, endings, prefix, endpoints, parameter }
    }
}

#[derive(Deserialize)]
struct Table {
    folders: Vec<Convention>,
    markup: Vec<Markup>,
}

static TABLE: LazyLock<Table> =
    LazyLock::new(|| toml::from_str(include_str!("../../grammar-queries/pages.toml")).expect("the table is valid"));

/// The folders of a project whose files are routes.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Pages(Vec<(String, &'static Convention)>);

/// The route that a file serves.
#[derive(Debug)]
pub struct Page {
    /// For handlers that do not name one.
    pub method: String,
    pub path: String,
    half: Option<(Half, &'static Markup)>,
}

/// One of the two files of a page whose handlers lie beside its markup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Half {
    Markup,
    Handlers,
}

impl Page {
    pub fn is_markup(&self) -> bool {
        matches!(self.half, Some((Half::Markup, _)))
    }

    pub fn has_markup(&self) -> bool {
        matches!(self.half, Some((Half::Handlers, _)))
    }

    /// The path that markup declares, and whether it has a model with handlers. Without that it is no page.
    pub fn declared_in(&self, markup: &str) -> Option<(String, bool)> {
        let (_, kind) = self.half?;
        let directive = kind.directive.get_or_init(|| Regex::new(&kind.page).expect("the table is valid"));
        let path = match directive.captures(markup.trim_start_matches('\u{feff}'))?.get(1).map(|path| path.as_str()) {
            Some(whole) if whole.starts_with('/') => whole.to_owned(),
            Some(rest) => format!("{}/{rest}", self.path),
            None => self.path.clone(),
        };
        Some((path, markup.lines().any(|line| line.trim_start().starts_with(&kind.model))))
    }
}

impl Pages {
    pub fn new(manifests: Manifests) -> Self {
        let mut folders = Vec::new();
        for package in manifests.all(Npm).iter().filter(|manifest| manifest.format == Format::PackageJson) {
            let depends = |name: &str| {
                manifests
                    .declaration(&package.path, Npm, name)
                    .is_some_and(|(home, it)| home == package.home() && !it.is_peer)
            };
            for convention in TABLE.folders.iter().filter(|convention| depends(&convention.dependency)) {
                folders
                    .extend(convention.folders.iter().map(|folder| (join(package.folder(), folder) + "/", convention)));
            }
        }
        Self(folders)
    }

    pub fn page(&self, file: &str) -> Option<Page> {
        self.0
            .iter()
            .find_map(|(folder, convention)| convention.page(file.strip_prefix(folder)?))
            .or_else(|| TABLE.markup.iter().find_map(|kind| kind.page(file)))
    }
}

impl Markup {
    fn page(&'static self, file: &str) -> Option<Page> {
        let (file, half) = file.strip_suffix(&self.handlers).map_or((file, Half::Markup), |it| (it, Half::Handlers));
        let parts: Vec<&str> = file.strip_suffix(&self.ending)?.split('/').collect();
        let (above, below) = parts.split_at(parts.iter().position(|part| *part == self.folder)?);
        let area = above.last_chunk().filter(|[areas, _]| *areas == self.areas).map(|[_, area]| *area);
        let below = below[1..].strip_suffix(&[&*self.index]).unwrap_or(&below[1..]);
        let parts: Vec<&str> = area.into_iter().chain(below.iter().copied()).collect();
        Some(Page { method: "GET".to_owned(), path: format!("/{}", parts.join("/")), half: Some((half, self)) })
    }
}

impl Convention {
    fn page(&self, file: &str) -> Option<Page> {
        let (file, _) = file.rsplit_once('.').filter(|(_, ending)| self.endings.iter().any(|it| it == ending))?;
        let mut parts: Vec<&str> = file.split('/').collect();
        let name = parts.pop()?;
        let is_verb = |verb: &&str| ["get", "post", "put", "patch", "delete"].contains(verb);
        let verb = name.rsplit_once('.').map(|(_, verb)| verb).filter(is_verb);
        let stem = &name[..name.len() - verb.map_or(0, |verb| verb.len() + 1)];
        let is_route = if self.stems.is_empty() {
            !stem.ends_with(".d") && !stem.ends_with(".test")
        } else {
            self.stems.iter().any(|it| it == stem)
        };
        let is_private = self.parameter.is_none() && parts.iter().chain([&stem]).any(|part| part.starts_with('_'));
        if !is_route || is_private {
            return None;
        }
        parts.extend((self.stems.is_empty() && stem != "index").then_some(stem));
        // Groups and slots order the files, and are no part of the address.
        parts.retain(|part| !part.starts_with(['(', '@']));
        let is_endpoint = self.endpoints || parts.first() == Some(&"api");
        let method = verb.unwrap_or(if is_endpoint { "any" } else { "get" }).to_uppercase();
        let segment = |part: &&str| match self.parameter.as_ref().and_then(|sign| part.strip_prefix(sign)) {
            Some("") => "*".to_owned(),
            Some(name) => format!(":{name}"),
            None => (*part).to_owned(),
        };
        let segments: Vec<String> = parts.iter().map(segment).collect();
        Some(Page { method, path: format!("{}/{}", self.prefix, segments.join("/")), half: None })
    }
}
