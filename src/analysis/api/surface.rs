//! The public names of one version of a project, each with the symbols that it leads to.

use std::collections::BTreeMap;
use std::iter::successors;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Packages, is_offered};
use crate::analysis::Codebase;
use crate::analysis::syntax::language_of;
use crate::index::{catalog, replay, symbol_at};
use crate::languages::{Conventions, Depth, Ecosystem, Manifest, Manifests, file_name, folder_of};
use crate::model::{EdgeKind, FOLLOWED, Kind, Marks, Visibility};
use crate::resolve::Resolver;
use crate::snapshot::{Direction, FileView, Graph, SiteView, SymbolId, SymbolView};
use crate::walk::sites_at;

/// The folders that a package's output is usually built from.
const SOURCES: [&str; 3] = ["src/", "source/", "lib/"];

/// How code outside writes a name: the language's family, the module or namespace, and the name.
pub type Address = (&'static str, String, String);

/// A public name.
pub struct Entry {
    /// Several for overloads, and none for a library's name that is passed on.
    pub symbols: Vec<SymbolId>,
    /// The file that offers it.
    pub file: SymbolId,
}

/// The names that modules offer. Those of members are reached through [`members`].
pub fn surface(code: Codebase<'_>) -> BTreeMap<Address, Entry> {
    let packages = Packages::new(code.graph);
    let is_resolved = |file: &FileView| language_of(*file).is_some_and(|language| language.depth == Depth::Full);
    let catalog = catalog(&packages.asides);
    let is_root = |&file: &FileView| packages.is_root(file) || fits_a_pattern(catalog.manifests(), file);
    let roots = code.graph.files().filter(is_resolved).filter(is_root).collect_vec();
    let names = replay(code.graph, code.cache_folder, |resolver| {
        let roots = roots.par_iter().filter(|_| !code.cancel.is_cancelled());
        let name = |root| name_in_package(catalog.manifests(), root).unwrap_or_else(|| module_name(code.graph, root));
        roots.flat_map_iter(|&root| offered(code.graph, resolver, root, name(root))).collect::<Vec<_>>()
    });
    let mut surface = BTreeMap::<_, Entry>::new();
    for (address, Entry { symbols, file }) in names {
        surface.entry(address).or_insert(Entry { symbols: Vec::new(), file }).symbols.extend(symbols);
    }
    surface
}

/// The names of a public file, and of the modules that it offers in turn.
fn offered(graph: &Graph, resolver: &Resolver, root: FileView, name: String) -> Vec<(Address, Entry)> {
    let family = language_of(root).map_or("", |language| language.family);
    let has_own_roots = !Conventions::of(root.language()).package_files.is_empty();
    let (mut pending, mut seen, mut names) = (vec![(root.symbol(), name)], FxHashSet::default(), Vec::new());
    while let Some((module, path)) = pending.pop() {
        let Some(file) = graph.symbol(module).file().filter(|_| seen.insert(module)) else { continue };
        let exports = resolver.exports(file.id(), module.0 - file.symbol().0, is_package_file(file));
        let path = exports.namespace.map_or(path, |namespace| namespace.trim_start_matches('/').to_owned());
        for export in exports.names {
            let own = export.own.map(|own| graph.symbol(symbol_at(graph, own)));
            if own.is_some_and(|own| own.marks().contains(Marks::TEST) || own.visibility() == Visibility::Internal) {
                continue;
            }
            let targets = export.targets.iter().map(|&target| symbol_at(graph, target));
            let (modules, symbols): (Vec<_>, Vec<_>) =
                targets.partition(|&id| matches!(graph.symbol(id).kind(), Kind::File | Kind::Module));
            // A default export that cannot be followed leads to its module.
            let is_default = language_of(file).is_some_and(|it| it.rules.imports.default_export == Some(export.name));
            let modules = if is_default { Vec::new() } else { modules };
            if modules.is_empty() || !symbols.is_empty() {
                names.push(((family, path.clone(), export.name.to_owned()), Entry { symbols, file: file.symbol() }));
            }
            // Where each file can be imported by its path, it is a root itself.
            let inner = modules.into_iter().filter(|_| !has_own_roots);
            pending.extend(inner.map(|inner| (inner, format!("{path}.{}", export.name))));
        }
    }
    names
}

/// The package whose name starts the imports of a file, and the file's path below the package's folder of sources.
fn place<'m, 'g>(manifests: Manifests<'m>, file: FileView<'g>) -> Option<(&'m Manifest, &'g str)> {
    let ecosystem =
        language_of(file).and_then(Ecosystem::of).filter(|it| matches!(it, Ecosystem::Npm | Ecosystem::Cargo))?;
    let package = manifests.around(file.path(), ecosystem).find(|it| it.name().is_some())?;
    let within = file.path().strip_prefix(package.folder())?.trim_start_matches('/');
    Some((package, SOURCES.iter().find_map(|folder| within.strip_prefix(folder)).unwrap_or(within)))
}

/// A name that stays when the package or its folder of sources moves.
fn name_in_package(manifests: Manifests, file: FileView) -> Option<String> {
    let (package, within) = place(manifests, file)?;
    let stem = file_name(within).split('.').next().unwrap_or_default();
    let is_top =
        stem == "index" || Conventions::of(file.language()).package_markers.iter().any(|it| file.path().ends_with(it));
    Some(
        [package.name()?, folder_of(within), if is_top { "" } else { stem }]
            .iter()
            .filter(|it| !it.is_empty())
            .join("/"),
    )
}

/// Whether a package offers a source file through a pattern in its `exports`, such as `./*`.
fn fits_a_pattern(manifests: Manifests, file: FileView) -> bool {
    let Some((package, within)) = place(manifests, file) else { return false };
    let is_source = SOURCES.iter().any(|folder| file.path()[..file.path().len() - within.len()].ends_with(folder));
    let patterns = package.settings()["exports"].as_object().into_iter().flatten();
    let fitting = patterns.filter_map(|(key, target)| {
        let start = key.strip_prefix("./")?.split_once('*')?.0;
        within.starts_with(start).then_some((start.len(), !target.is_null()))
    });
    is_source
        && fitting.max().is_some_and(|(_, is_offered)| is_offered)
        && !Conventions::of(file.language()).private_files.contains(file.path())
}

fn is_package_file(file: FileView) -> bool {
    Conventions::of(file.language()).package_files.contains(file_name(file.path()))
}

/// A name that stays when a module becomes a folder, changes its language or moves with its package into `src`.
fn module_name(graph: &Graph, file: FileView) -> String {
    let path = file.path();
    let stem = file_name(path).split('.').next().unwrap_or_default();
    let is_package = |folder: &&str| !folder.is_empty() && graph.files_in(folder).any(is_package_file);
    let top = successors(Some(folder_of(path)), |folder| Some(folder_of(folder))).take_while(is_package).last();
    let folder = folder_of(path)[top.map_or(0, |top| folder_of(top).len())..].trim_start_matches('/');
    let parts = folder.split('/').chain([stem].into_iter().filter(|_| !is_package_file(file) && stem != "index"));
    let name = parts.filter(|part| !part.is_empty()).join(if top.is_some() { "." } else { "/" });
    if name.is_empty() { path.to_owned() } else { name }
}

/// The members of some types by name, the inherited ones too, whether or not they are public.
pub fn members<'g>(graph: &'g Graph, types: &[SymbolId]) -> BTreeMap<&'g str, Vec<SymbolId>> {
    let (mut all, mut level, mut seen) = (BTreeMap::new(), types.to_vec(), FxHashSet::default());
    while !level.is_empty() {
        level.retain(|&id| has_members(graph.symbol(id)) && seen.insert(id));
        let own = level.iter().flat_map(|&id| graph.children(id)).map(|id| graph.symbol(id));
        // A constructor that is named after its class is no member of a subclass.
        let is_foreign = |it: &SymbolView| {
            let owner = it.parent().filter(|owner| !types.contains(owner));
            it.marks().contains(Marks::CONSTRUCTOR)
                && owner.is_some_and(|owner| graph.symbol(owner).name() == it.name())
        };
        let own = own.filter(|it| !is_foreign(it) && it.kind() != Kind::Route);
        for (name, overloads) in own.map(|it| (it.name(), it.id())).into_group_map() {
            all.entry(name).or_insert(overloads);
        }
        level = level.iter().flat_map(|&id| bases(graph, id)).map(SymbolView::id).collect();
    }
    all
}

pub fn has_members(symbol: SymbolView) -> bool {
    symbol.kind().is_class() || symbol.kind() == Kind::Type
}

/// What a type says that it extends or implements, or stands for.
pub fn bases(graph: &Graph, id: SymbolId) -> impl Iterator<Item = SymbolView<'_>> {
    let symbol = graph.symbol(id);
    let is_part = move |site: &SiteView| {
        ["=", "&"].iter().any(|sign| symbol.signature().contains(&format!("{sign} {}", site.name())))
    };
    let named = graph.sites_at(id, EdgeKind::References, Direction::Out);
    let aliased = named.take_while(move |_| symbol.kind() == Kind::Type).filter(is_part);
    let is_structural = language_of_symbol(graph, id).is_some_and(|it| it.rules.inheritance.structural_interfaces);
    let edges = if is_structural { &EdgeKind::INHERITS[..1] } else { &EdgeKind::INHERITS[..] };
    sites_at(graph, id, edges, Direction::Out)
        .chain(aliased)
        .filter(|site| site.confidence() >= FOLLOWED)
        .filter_map(SiteView::target)
}

pub fn language_of_symbol(graph: &Graph, id: SymbolId) -> Option<&'static crate::languages::Language> {
    graph.symbol(id).file().and_then(language_of)
}

/// Those of some members that code outside may use.
pub fn public(graph: &Graph, members: &[SymbolId]) -> Vec<SymbolId> {
    members.iter().copied().filter(|&id| is_offered(graph.symbol(id))).collect()
}
