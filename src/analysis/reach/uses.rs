//! The uses that the graph is sure of, on which verdicts rest, and the uses of what is gone.

use itertools::Itertools;
use roaring::RoaringBitmap;

use super::Absent;
use super::loading::module_path;
use super::names::{are_kin, identifiers};
use crate::analysis::Codebase;
use crate::languages::folder_of;
use crate::model::{EdgeKind, Kind, Marks, SiteFlags};
use crate::snapshot::{Direction, Graph, SiteId, SiteView, Step, SymbolId};

/// The least confidence, in hundredths, of an edge that is no mere guess.
pub const SURE: u8 = 50;

/// The edges by which one symbol's behaviour depends on another's.
pub(super) const USES: [EdgeKind; 5] =
    [EdgeKind::Calls, EdgeKind::References, EdgeKind::Imports, EdgeKind::Extends, EdgeKind::Implements];

/// The sure uses of a symbol by other code, in source order. Constructing a class uses it.
pub fn direct_uses(graph: &Graph, symbol: SymbolId) -> Vec<Step> {
    let mut steps = Vec::new();
    each_use(graph, symbol, |step| steps.push(step));
    steps.sort_by_cached_key(|step| step.site.map(|site| graph.site_order(site)));
    steps.dedup_by_key(|step| step.site);
    steps
}

pub(super) fn each_use(graph: &Graph, symbol: SymbolId, mut visit: impl FnMut(Step)) {
    // Code that may run a test double's method does not depend on it.
    let dispatch = !graph.symbol(symbol).marks().contains(Marks::TEST);
    let constructors = graph.symbol(symbol).kind().is_class().then(|| graph.constructors(symbol));
    for target in constructors.into_iter().flatten().chain([symbol]) {
        for edge in USES {
            graph.steps(target, edge, Direction::In, dispatch, |step| {
                if is_sure_use(graph, step) && step.symbol != symbol {
                    visit(step);
                }
            });
        }
    }
}

fn is_sure_use(graph: &Graph, step: Step) -> bool {
    step.confidence >= SURE && step.site.is_some_and(|site| is_use(graph, graph.site(site)))
}

/// Whether code depends on what a site leads to: a document that names it does not, nor does an import of its name.
pub(super) fn is_use(graph: &Graph, site: SiteView<'_>) -> bool {
    !site.flags().contains(SiteFlags::IMPORTED) && graph.symbol(site.from()).kind() != Kind::Section
}

/// What surely depends on `symbols`, within `depth` steps. A file is counted, but does not pass the change on.
pub fn dependents(graph: &Graph, symbols: &RoaringBitmap, depth: u32) -> RoaringBitmap {
    let (mut seen, mut frontier) = (symbols.clone(), symbols.iter().map(SymbolId).collect_vec());
    for _ in 0..depth {
        let mut next = Vec::new();
        for symbol in frontier {
            each_use(graph, symbol, |step| next.extend(seen.insert(step.symbol.0).then_some(step.symbol)));
        }
        next.retain(|&symbol| graph.symbol(symbol).kind() != Kind::File);
        if next.is_empty() {
            break;
        }
        frontier = next;
    }
    seen - symbols
}

/// What tests surely reach by calls and references. A file or class is tested where one of its members is.
pub fn tested(code: Codebase<'_>) -> RoaringBitmap {
    struct Tested(RoaringBitmap);
    let graph = code.graph;
    let reached = code.remember(|| {
        let mut reached = graph.marked(Marks::TEST);
        let mut waiting = reached.iter().map(SymbolId).collect_vec();
        while let Some(symbol) = waiting.pop() {
            for edge in [EdgeKind::Calls, EdgeKind::References] {
                graph.steps(symbol, edge, Direction::Out, true, |step| {
                    if !reached.contains(step.symbol.0) && is_sure_use(graph, step) {
                        reached.insert(step.symbol.0);
                        waiting.push(step.symbol);
                    }
                });
            }
        }
        reached -= graph.marked(Marks::TEST);
        for symbol in reached.clone() {
            let mut holder = graph.symbol(SymbolId(symbol)).parent();
            while let Some(id) = holder.filter(|id| reached.insert(id.0)) {
                holder = graph.symbol(id).parent();
            }
        }
        Tested(reached - graph.externals() - graph.marked(Marks::TEST))
    });
    reached.0.clone()
}

/// A place that may have meant something that is gone.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    pub symbol: SymbolId,
    pub site: SiteId,
    /// It now leads nowhere in the project, and all the signs say that it meant what is gone.
    pub is_dangling: bool,
}

/// The uses of each of `absent`, found by name in one pass over the graph.
pub fn former_uses(code: Codebase<'_>, absent: &[&Absent]) -> Vec<Vec<Use>> {
    let graph = code.graph;
    let by_name = absent.iter().enumerate().map(|(at, gone)| (used_name(gone), at)).into_group_map();
    let mut uses = vec![Vec::new(); absent.len()];
    for file in graph.files().filter(|_| !absent.is_empty()) {
        for site in file.sites().map(|id| graph.site(SiteId(id))) {
            // An import is written as a path or a dotted name, and may end with what it takes from the module.
            let is_import = site.edge() == EdgeKind::Imports;
            let parts = site.name().split(|c| is_import && matches!(c, '.' | '/' | ':' | '"' | '\''));
            for &at in parts.filter_map(|name| by_name.get(name)).flatten() {
                uses[at]
                    .extend(are_kin(file.path(), &absent[at].path).then(|| judge(graph, site, absent[at])).flatten());
            }
        }
    }
    uses
}

/// What code writes to use it: for a file, the name of its module.
fn used_name(gone: &Absent) -> &str {
    if gone.kind == Kind::File { module_path(&gone.path)[0] } else { &gone.name }
}

/// Whether a site with the name of what is gone may have meant it.
fn judge(graph: &Graph, site: SiteView<'_>, gone: &Absent) -> Option<Use> {
    let found = |is_dangling| Some(Use { symbol: site.from(), site: site.id(), is_dangling });
    let is_member = site.flags().contains(SiteFlags::MEMBER);
    let (user, home) = (site.file(), graph.file_at(&gone.path));
    let is_home = home.is_some_and(|home| home.id() == user.id());
    let target = site.to().filter(|_| site.confidence() >= SURE).map(|id| graph.symbol(id));
    let module = module_path(&gone.path)[0];
    match target {
        _ if gone.kind == Kind::File
            && site.edge() != EdgeKind::Imports
            && !site.flags().contains(SiteFlags::IMPORTED) =>
        {
            None
        }
        // Without the module, an import of it looks like one of an outside package.
        Some(outside) if outside.kind() == Kind::External => {
            let names_module = outside.qualified().split(['.', '/']).contains(&module);
            if names_module {
                found(home.is_none() && gone.kind != Kind::File)
            } else {
                is_home.then(|| found(false))?
            }
        }
        // What it overrode or shadowed now gets its calls.
        Some(other) => {
            let took_over = if gone.owner().is_some() { inherits(graph, gone, other.parent()?) } else { is_home };
            let takes_from_home = home.is_some_and(|home| home.symbol() == other.id());
            (took_over || takes_from_home).then(|| found(takes_from_home))?
        }
        None if gone.kind == Kind::File => found(true),
        None if gone.owner().is_some() => {
            let user_name = graph.symbol(site.from()).qualified();
            let is_sibling = is_home && user_name.rsplit_once('.').map(|(owner, _)| owner) == gone.owner();
            (is_member || is_home).then(|| found(is_sibling))?
        }
        None => {
            let mut imports =
                user.sites().map(|id| graph.site(SiteId(id))).filter(|site| site.edge() == EdgeKind::Imports);
            let sees_module = imports.any(|import| match home {
                Some(home) => import.to() == Some(home.symbol()),
                None => identifiers(import.name()).contains(module),
            });
            let is_neighbour = folder_of(user.path()) == folder_of(&gone.path);
            found(sees_module || (!is_member && (is_home || is_neighbour)))
        }
    }
}

/// Whether the class that held `gone` is, or inherits from, `base`.
fn inherits(graph: &Graph, gone: &Absent, base: SymbolId) -> bool {
    let Some(owner) = gone.owner().and_then(|owner| owner.rsplit('.').next()) else { return false };
    relatives(graph, graph.named(owner), Direction::Out).contains(base.0)
}

/// The `classes` and all that they inherit from (`Out`), or all that inherit from them.
pub fn relatives(graph: &Graph, mut classes: RoaringBitmap, direction: Direction) -> RoaringBitmap {
    let mut frontier = classes.clone();
    while !frontier.is_empty() {
        let step = |edge| graph.neighbours(&frontier, edge, direction, false, 0);
        frontier = (step(EdgeKind::Extends) | step(EdgeKind::Implements)) - &classes;
        classes |= &frontier;
    }
    classes
}
