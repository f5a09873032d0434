//! Outside packages by name, with all that is under them, however a language or a user spells the path.

use itertools::Itertools;
use roaring::RoaringBitmap;
use strum::IntoEnumIterator;

use super::anchors::{contents, module_name};
use crate::index::decode_facts;
use crate::languages::Language;
use crate::model::{EdgeKind, Kind, SiteFlags};
use crate::query::near::near;
use crate::snapshot::{Direction, FileView, Graph, SiteId, SiteView, SymbolId, SymbolView};

const SEPARATORS: [char; 4] = ['.', '/', ':', '\\'];
/// These say where a package comes from, and are no part of its name.
const SCHEMES: [&str; 4] = ["node:", "npm:", "jsr:", "package:"];
/// An import names such a file, and the graph the module.
const FILE_ENDINGS: [&str; 7] = [".h", ".hh", ".hpp", ".hxx", ".sol", ".dart", ".rb"];

/// The outside symbols in the package or module `name`, or in one below it.
pub fn under(graph: &Graph, name: &str) -> RoaringBitmap {
    let name = FILE_ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name);
    let wanted = parts(name).collect_vec();
    let is_under = |symbol: SymbolView| {
        let package = symbol.package().unwrap_or_default();
        (starts_with(symbol.qualified(), &wanted) || starts_with(package, &wanted))
            && !only_looks_nested(graph, symbol, package, name)
    };
    graph.of_kind(Kind::External).into_iter().filter(|&id| is_under(graph.symbol(SymbolId(id)))).collect()
}

/// What `.external#name` means besides `named`, the symbols of that very name.
pub fn submodules(graph: &Graph, name: &str, named: &RoaringBitmap) -> RoaringBitmap {
    let has = |id, edge| graph.sites_at(SymbolId(id), edge, Direction::In).next().is_some();
    let is_whole = |id: &u32| parts(graph.symbol(SymbolId(*id)).qualified()).eq(parts(name));
    // What `connect()` returns is no submodule of `connect`. But `express()` is a package as well as a function.
    let is_function = named.iter().filter(is_whole).any(|id| has(id, EdgeKind::Calls) && !has(id, EdgeKind::Imports));
    let is_meant = |symbol: SymbolView| {
        let package = symbol.package().unwrap_or_default();
        // One plain word keeps its case, or C's `system` would ban C#'s `System`.
        let keeps_case = !name.chars().all(char::is_alphanumeric) || parts(symbol.qualified()).next() == Some(name);
        keeps_case && (!is_function || package == name)
    };
    under(graph, name).into_iter().filter(|&id| is_meant(graph.symbol(SymbolId(id)))).collect()
}

/// What `[package=name]` means: a folder or an outside package, or else a package of the project by its name.
pub fn members(graph: &Graph, name: &str) -> RoaringBitmap {
    let in_folder = graph.files().filter(|file| file.path().rsplit_once('/').map_or(".", |(folder, _)| folder) == name);
    let found = under(graph, name) | contents(in_folder);
    if found.is_empty() { own(graph, name) } else { found }
}

/// A package of the project, as its code names it: in imports, by folders, or in declarations.
pub fn own(graph: &Graph, name: &str) -> RoaringBitmap {
    let wanted = parts(name).collect_vec();
    // A relative path names no package, and one word may be just the last of a path.
    let names_it = |site: &SiteView| {
        !site.name().starts_with('.') && parts(site.name()).count() > 1 && starts_with(site.name(), &wanted)
    };
    let imports = graph.sites_of_kind(EdgeKind::Imports).into_iter().map(|id| graph.site(SiteId(id)));
    let imported = imports.filter(names_it).filter_map(|site| site.target()?.file());
    let found = contents(imported.unique_by(|file| file.symbol()));
    if wanted.len() < 2 || name.contains('/') {
        return found;
    }
    let dotted = format!(".{}.", wanted.join("."));
    let in_folders = graph.files().filter(|file| format!(".{}.", module_name(file.path())).contains(&dotted));
    found | contents(in_folders) | declared(graph, &wanted)
}

/// What is declared to be in a namespace, by its whole file or by a block around it.
fn declared(graph: &Graph, wanted: &[&str]) -> RoaringBitmap {
    let last = wanted[wanted.len() - 1];
    // Facts are costly to read, and a namespace nearly always ends with a folder's name.
    let declares_it = |file: &FileView| {
        parts(file.path()).any(|part| same(part, last)) && {
            let facts = decode_facts(file.facts());
            starts_with(facts.name(facts.package), wanted)
        }
    };
    let blocks = (graph.of_kind(Kind::Module) | graph.named(last)) - graph.externals();
    let blocks = blocks.into_iter().map(SymbolId).filter(|&id| starts_with(graph.symbol(id).qualified(), wanted));
    let (mut left, mut nested) = (blocks.collect_vec(), RoaringBitmap::new());
    while let Some(symbol) = left.pop() {
        if nested.insert(symbol.0) {
            left.extend(graph.children(symbol));
        }
    }
    nested | contents(graph.files().filter(declares_it))
}

/// The names that imports take from outside modules, where the name is among `targets` and its module is not.
///
/// `from django import db` has its import edge to `django`, and loads `django.db` all the same.
pub fn imported_names<'g>(graph: &'g Graph, targets: &RoaringBitmap) -> Vec<SiteView<'g>> {
    let outside = targets & graph.of_kind(Kind::External);
    let sites = |edge| outside.iter().flat_map(move |id| graph.sites_at(SymbolId(id), edge, Direction::In));
    let importers: RoaringBitmap = sites(EdgeKind::Imports).map(|site| site.file().symbol().0).collect();
    let names = sites(EdgeKind::References).filter(|site| site.flags().contains(SiteFlags::IMPORTED));
    names.filter(|site| !importers.contains(site.file().symbol().0)).collect()
}

/// The imported modules that `name`, which matches none, may have meant.
pub fn near_imports(graph: &Graph, name: &str) -> Vec<String> {
    let wanted = parts(name).collect_vec();
    let externals = graph.of_kind(Kind::External).into_iter().map(|id| graph.symbol(SymbolId(id)));
    let is_imported =
        |symbol: &SymbolView| graph.sites_at(symbol.id(), EdgeKind::Imports, Direction::In).next().is_some();
    let paths = externals.filter(|symbol| wanted.len() > 1 || is_imported(symbol)).map(|symbol| symbol.qualified());
    let meant = |path: &str| {
        let path = parts(path).collect_vec();
        // The name lacks its start, as `sql` does of `java.sql`.
        let inner = path.windows(wanted.len().max(1)).position(|run| run.iter().zip(&wanted).all(|(a, b)| same(a, b)));
        if let Some(start) = inner {
            return Some(path[..start + wanted.len()].join("."));
        }
        let start = path.get(..wanted.len())?;
        let (known, written) = start.iter().zip(&wanted).filter(|(a, b)| !same(a, b)).exactly_one().ok()?;
        // A package is often installed under a longer name than it is imported by: `pyyaml`, `python-dateutil`.
        let is_installed_name = wanted.len() == 1 && known.len() > 2 && written.to_lowercase().ends_with(known);
        (is_installed_name || !near(written, [*known]).is_empty()).then(|| start.join("."))
    };
    let likeness = |path: &String| strsim::osa_distance(path, name);
    paths.filter_map(meant).unique().sorted_by_key(|path| (likeness(path), path.clone())).take(3).collect()
}

fn starts_with(path: &str, wanted: &[&str]) -> bool {
    let mut parts = parts(path);
    !wanted.is_empty() && wanted.iter().all(|wanted| parts.next().is_some_and(|part| same(part, wanted)))
}

fn parts(path: &str) -> impl Iterator<Item = &str> {
    let bare = SCHEMES.iter().find_map(|scheme| path.strip_prefix(scheme)).unwrap_or(path);
    // A version may follow the name, as in `chalk@5`.
    let unversioned =
        |part| str::rsplit_once(part, '@').map(|(name, _)| name).filter(|name| !name.is_empty()).unwrap_or(part);
    bare.split(SEPARATORS).filter(|part| !part.is_empty()).map(unversioned)
}

/// `serde-json` is `serde_json`, and Ruby's `active_support` is `ActiveSupport`.
fn same(a: &str, b: &str) -> bool {
    let folded =
        |part| str::bytes(part).filter(|byte| !matches!(byte, b'_' | b'-')).map(|byte| byte.to_ascii_lowercase());
    folded(a).eq(folded(b))
}

/// On npm a dot is a letter like any other: `socket.io` is no part of `socket`.
fn only_looks_nested(graph: &Graph, symbol: SymbolView, package: &str, name: &str) -> bool {
    let mut sites = EdgeKind::iter()
        .filter(|&edge| edge != EdgeKind::Contains)
        .flat_map(|edge| graph.sites_at(symbol.id(), edge, Direction::In));
    package.strip_prefix(name).is_some_and(|rest| rest.starts_with('.'))
        && sites
            .next()
            .and_then(|site| Language::named(site.file().language()))
            .is_some_and(|it| it.family == "javascript")
}
