//! Asks the resolver what the graph does not keep, from the stored facts.

use std::path::Path;

use super::corpus::{Project, Recent};
use super::manifests::catalog;
use super::{WORKER_STACK, workers};
use crate::dependencies::{Installed, Record};
use crate::model::{Cancel, SymbolRef};
use crate::resolve::Resolver;
use crate::snapshot::{Graph, SiteId, SymbolId};

/// Runs `ask` with a resolver that sees what the graph was made from.
pub fn replay<T: Send>(graph: &Graph, cache_folder: Option<&Path>, ask: impl FnOnce(&Resolver) -> T + Send) -> T {
    let libraries = Installed::new(Record::of(graph).settings, cache_folder.and_then(Path::parent).map(Path::to_owned));
    let project =
        Project::new(Some(graph), (&[], Vec::new()), &[], Recent::default(), catalog(&graph.asides()), &libraries);
    // Evaluation recurses, and needs the stack that workers have.
    match workers() {
        Ok(pool) => pool.install(|| ask(&Resolver::new(&project))),
        Err(_) => stacker::grow(WORKER_STACK, || ask(&Resolver::new(&project))),
    }
}

pub fn symbol_at(graph: &Graph, symbol: SymbolRef) -> SymbolId {
    SymbolId(graph.file(symbol.file).symbol().0 + symbol.index)
}

/// For each site, the steps by which its target was found, or where they stopped. None for a site that no name in code
/// makes. The sites of one file should lie together.
pub fn explain_sites(
    graph: &Graph,
    sites: &[SiteId],
    cache_folder: Option<&Path>,
    cancel: &Cancel,
) -> Vec<Vec<String>> {
    let line_of = |symbol: SymbolRef| graph.symbol(symbol_at(graph, symbol)).line();
    replay(graph, cache_folder, |resolver| {
        let file = |site: &SiteId| graph.site(*site).file().id();
        let runs = sites.chunk_by(|one, other| file(one) == file(other)).take_while(|_| !cancel.is_cancelled());
        let place = |site: &SiteId| (graph.site(*site).edge(), graph.site(*site).position());
        runs.flat_map(|run| resolver.explain(file(&run[0]), &Vec::from_iter(run.iter().map(place)), &line_of)).collect()
    })
}
