//! What depends on a manifest or a lock file: the users of the packages that changed in it.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::Seed;
use crate::analysis::Codebase;
use crate::analysis::quality::is_code;
use crate::languages::{Catalog, Ecosystem, Language, Requirements};
use crate::model::{EdgeKind, Kind, Marks};
use crate::snapshot::{Direction, FileView, SiteView, SymbolId};
use crate::walk::{LIKELY, Label, Step, Trace, sites_at};
use crate::workspace::is_under;

/// Visits the first steps from those of `seeds` that are such files.
pub(super) fn users(code: Codebase<'_>, seeds: &[Seed], visit: &mut dyn FnMut(Step)) {
    for seed in seeds {
        let Seed::Requirements { path, packages } = seed else { continue };
        let Some(requirements) = Requirements::at(path) else { continue };
        // A `setup.py` may be a module like any other.
        let catalog = crate::index::catalog(&code.graph.asides());
        if code.graph.file_at(path).is_some_and(|file| is_code(&file)) && catalog.manifests().at(path).is_none() {
            continue;
        }
        let is_served = |file: &FileView| {
            is_under(file.path(), requirements.home)
                && Language::named(file.language()).and_then(Ecosystem::of) == Some(requirements.ecosystem)
        };
        let step = |symbol, trace| Step { symbol, confidence: LIKELY, label: Label::Package, trace };
        match packages.as_ref().and_then(|packages| uses(code, &catalog, requirements, packages, &is_served)) {
            Some(sites) => sites.iter().for_each(|site| visit(step(site.from(), Some(Trace::Site(site.id()))))),
            None => {
                let tests = code.graph.marked(Marks::TEST);
                for file in code.graph.files_under(requirements.home).filter(is_served) {
                    // A source file may hold its own tests.
                    let held = file.symbols().find(|&id| tests.contains(id)).map(SymbolId);
                    held.into_iter().chain([file.symbol()]).for_each(|symbol| visit(step(symbol, None)));
                }
            }
        }
    }
}

/// The uses of `packages` and of those that need them. None if one has no use that shows, as with a plugin or a driver.
fn uses<'g>(
    code: Codebase<'g>,
    catalog: &Catalog,
    requirements: Requirements<'_>,
    packages: &[String],
    is_served: &dyn Fn(&FileView) -> bool,
) -> Option<Vec<SiteView<'g>>> {
    let (graph, ecosystem) = (code.graph, requirements.ecosystem);
    let dependents = requirements.dependents(&code.tree.text(requirements.path).unwrap_or_default());
    let is_outside = |name: &&String| catalog.manifests().named(ecosystem, name).next().is_none();
    let externals = graph.of_kind(Kind::External).into_iter().map(|id| graph.symbol(SymbolId(id)));
    let by_package = externals.filter_map(|it| Some((ecosystem.spelling(it.package()?), it.id()))).into_group_map();
    let sites_of = |name: &str| {
        let is_part = |package: &str| package.strip_prefix(name).is_some_and(|it| it.is_empty() || it.starts_with('/'));
        let symbols = by_package.iter().filter(|(package, _)| is_part(package)).flat_map(|(_, symbols)| symbols);
        let sites = symbols.flat_map(|&id| sites_at(graph, id, &EdgeKind::DEPENDS, Direction::In));
        sites.filter(|site| is_served(&site.file())).collect_vec()
    };

    let (mut all, mut used) = (BTreeSet::new(), BTreeMap::new());
    for package in packages.iter().filter(is_outside) {
        let (mut needing, mut waiting) = (BTreeSet::from([package]), vec![package]);
        while let Some(name) = waiting.pop() {
            waiting
                .extend(dependents.get(name).into_iter().flatten().filter(is_outside).filter(|it| needing.insert(*it)));
        }
        let shows = needing.iter().any(|&name| *used.entry(name).or_insert_with(|| !sites_of(name).is_empty()));
        // What a lock file no longer has was needed by packages that changed with it.
        let is_dropped = !dependents.is_empty() && !dependents.contains_key(package);
        if !shows && !is_dropped {
            return None;
        }
        all.extend(needing);
    }
    Some(all.into_iter().flat_map(|name| sites_of(name)).collect())
}
