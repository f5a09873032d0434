//! What a project's packages offer to code outside it. `conventions.toml` says which files those are.

mod changes;
mod headers;
mod signature;
mod surface;
mod types;

use std::collections::BTreeMap;
use std::iter::successors;

use roaring::RoaringBitmap;
use rustc_hash::FxHashSet;

pub use self::changes::{ApiChange, Difference, Subject, api_changes, only_gained_options};
pub use self::signature::Misfit;
use super::syntax::language_of;
use crate::languages::{Conventions, Depth, Language, file_name, folder_of};
use crate::model::{EdgeKind, Kind, Marks, SiteFlags, Visibility};
use crate::snapshot::{Aside, Direction, FileView, Graph, SiteId, SiteView, SymbolId, SymbolView};
use crate::walk::{is_open, relatives, sites_at};

/// What the public files offer.
pub fn public_api(graph: &Graph) -> RoaringBitmap {
    offered_by(graph, graph.in_order(&public_files(graph)).collect())
}

/// The symbols of the files that code outside the project may import.
pub fn public_files(graph: &Graph) -> RoaringBitmap {
    let packages = Packages::new(graph);
    graph.files().filter(|&file| packages.is_public(file)).map(|file| file.symbol().0).collect()
}

/// The exported symbols of some files, what those files pass on, and the public members of both.
pub fn offered_by(graph: &Graph, mut pending: Vec<SymbolId>) -> RoaringBitmap {
    let mut api: RoaringBitmap = pending.iter().map(|file| file.0).collect();
    while let Some(id) = pending.pop() {
        let symbol = graph.symbol(id);
        let mut offered = Vec::new();
        if !symbol.kind().is_function() {
            offered.extend(symbol.children().into_iter().filter(|&member| is_offered(graph.symbol(member))));
        }
        match symbol.file() {
            Some(file) if symbol.kind() == Kind::File => offered.extend(passed_on(graph, file)),
            _ if symbol.marks().contains(Marks::PROTOTYPE) => {
                let namesakes = graph.named(symbol.name()).into_iter().map(|id| graph.symbol(SymbolId(id)));
                let definitions =
                    namesakes.filter(|other| other.qualified() == symbol.qualified() && is_offered(*other));
                offered.extend(definitions.map(SymbolView::id));
            }
            // A type offers what it inherits.
            _ => offered.extend(graph.sites_at(id, EdgeKind::Extends, Direction::Out).filter_map(|site| site.to())),
        }
        pending.extend(offered.into_iter().filter(|symbol| api.insert(symbol.0)));
    }
    api.iter()
        .filter(|&id| !matches!(graph.symbol(SymbolId(id)).kind(), Kind::File | Kind::External | Kind::Setting))
        .collect()
}

/// The public members of the types that a part of the API declares or holds, though they are no API themselves.
pub fn handed_out(graph: &Graph, symbol: SymbolView) -> Vec<SymbolId> {
    let sites = sites_at(graph, symbol.id(), &EdgeKind::IN_EXPRESSIONS, Direction::Out);
    let is_shown = |site: &SiteView| !symbol.kind().is_function() || symbol.signature().contains(site.name());
    let targets = sites.filter(is_shown).filter_map(SiteView::target);
    let types =
        targets.filter_map(|it| if it.marks().contains(Marks::CONSTRUCTOR) { it.parent() } else { Some(it.id()) });
    let types = types.filter(|&id| graph.symbol(id).kind().is_class()).map(|id| id.0).collect();
    let types = relatives(graph, types, Direction::Out);
    graph.in_order(&types).flat_map(|id| graph.children(id)).filter(|&member| is_open(graph.symbol(member))).collect()
}

fn is_offered(symbol: SymbolView) -> bool {
    let visible = match symbol.visibility() {
        Visibility::Public => symbol.marks().contains(Marks::EXPORTED) || symbol.kind() == Kind::Method,
        visibility => visibility == Visibility::Protected,
    };
    visible && !symbol.marks().contains(Marks::TEST)
}

/// Which files code outside the project may import.
struct Packages<'g> {
    graph: &'g Graph,
    asides: BTreeMap<String, Aside>,
    libraries: FxHashSet<&'g str>,
}

impl<'g> Packages<'g> {
    fn new(graph: &'g Graph) -> Self {
        Self { graph, asides: graph.asides(), libraries: library_folders(graph) }
    }

    /// Where a source file marks a package, as `src/lib.rs` does, all public names start from it.
    fn is_root(&self, file: FileView) -> bool {
        let is_source = |marker: &&String| Language::of(marker).is_some_and(|it| it.name == file.language());
        let conventions = Conventions::of(file.language());
        let mut roots = conventions
            .package_markers
            .iter()
            .filter(is_source)
            .filter(|it| !conventions.private_files.contains(it))
            .peekable();
        (roots.peek().is_none() || roots.any(|root| file.path().ends_with(root)))
            && self.is_public(file)
            && !conventions.private_files.contains(file.path())
    }

    fn is_public(&self, file: FileView) -> bool {
        let Self { graph, asides, libraries } = self;
        let (path, conventions) = (file.path(), Conventions::of(file.language()));
        let is_code = language_of(file).is_some_and(|language| language.depth != Depth::Outline);
        if !is_code || graph.symbol(file.symbol()).marks().contains(Marks::TEST) {
            return false;
        }
        let marker_in = |folder: &str| {
            let mut markers = conventions.package_markers.iter().map(|marker| format!("{folder}{marker}"));
            markers.find(|marker| asides.contains_key(marker) || graph.file_at(marker).is_some())
        };
        let mut folders = successors(Some(path), |path| path.rsplit_once('/').map(|(folder, _)| folder)).skip(1);
        let package = folders.find_map(|folder| Some((folder.len() + 1, marker_in(&path[..=folder.len()])?)));
        let (start, marker) = package.map_or_else(|| (0, marker_in("")), |(start, marker)| (start, Some(marker)));
        let within = &path[start..];
        let stem = file_name(path).split('.').next().unwrap_or_default();
        let manifest = marker.as_ref().and_then(|marker| asides.get(marker)?.manifest.as_deref());
        let is_named =
            manifest.is_some_and(|text| [format!("/{stem}."), format!("\"{stem}.")].iter().any(|it| text.contains(it)));
        // Many folders have an index, so only its whole path names one.
        let is_meant = || stem != "index" || manifest.is_some_and(|text| text.contains(within));
        let is_listed =
            conventions.public_files.as_ref().is_none_or(|public| public.contains(within) || is_named && is_meant());
        let is_packaged =
            marker.is_some() || conventions.package_markers.is_empty() || libraries.contains(folder_of(path));
        (is_packaged && is_listed || conventions.facades.contains(within))
            && !conventions.private_files.contains(within)
    }
}

/// The folders that are packages with or without a manifest. In a project that has no program, they are a library.
fn library_folders(graph: &Graph) -> FxHashSet<&str> {
    let programs = (graph.marked(Marks::ENTRY) | graph.of_kind(Kind::Route)) - graph.marked(Marks::TEST);
    let opens_package =
        |file: &FileView| Conventions::of(file.language()).package_files.contains(file_name(file.path()));
    graph.files().filter(|file| programs.is_empty() && opens_package(file)).map(|file| folder_of(file.path())).collect()
}

/// What a file imports in order to offer it: all that a facade names, and whatever another file has no use for.
fn passed_on(graph: &Graph, file: FileView) -> Vec<SymbolId> {
    let is_facade = Conventions::of(file.language()).package_files.contains(file_name(file.path()));
    let (mut named, mut modules) = (Vec::new(), Vec::new());
    let (mut used, mut touched) = (RoaringBitmap::new(), RoaringBitmap::new());
    for site in file.sites().map(|site| graph.site(SiteId(site))) {
        let Some(target) = site.target() else { continue };
        if site.edge() == EdgeKind::Imports {
            modules.push(target.id());
            continue;
        }
        touched.extend(target.file().map(|file| file.symbol().0));
        match site.flags().contains(SiteFlags::IMPORTED) {
            true => named.push(target.id()),
            false => _ = used.insert(target.id().0),
        }
    }
    named.retain(|symbol| is_facade && is_offered(graph.symbol(*symbol)) || !used.contains(symbol.0));
    // As in `export * from "./tools"`.
    named.extend(modules.into_iter().filter(|module| !touched.contains(module.0)));
    named
}
