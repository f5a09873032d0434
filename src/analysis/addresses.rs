//! The whole path of a route: its own, after the prefixes under which its router is mounted.

use itertools::Itertools;

use crate::model::{EdgeKind, Kind, SiteFlags, join_route};
use crate::snapshot::{Direction, Graph, SiteView, SymbolId, SymbolView};

const MAX_MOUNTS: usize = 16;

/// The method of a route, and the part of its path that its own file gives.
pub fn own_address(route: SymbolView<'_>) -> Option<(&str, &str)> {
    route.name().split_once(' ').filter(|_| route.kind() == Kind::Route)
}

/// Where a router is mounted several times, the first mount counts.
pub fn route_path(graph: &Graph, route: SymbolId) -> Option<String> {
    let mut parts = vec![own_address(graph.symbol(route))?.1];
    let router = routing(graph, route, Direction::Out).find(|site| !is_mount(site)).and_then(SiteView::to);
    // A handler that states its route in an attribute can be mounted itself.
    let mut handlers = graph.sites_at(route, EdgeKind::Calls, Direction::Out).filter_map(SiteView::to);
    let mounted = handlers.find(|handler| routing(graph, *handler, Direction::In).any(|site| is_mount(&site)));
    let mut holder = router.or(mounted).or(graph.symbol(route).enclosing());
    let mut seen = Vec::new();
    while let Some(router) = holder.filter(|router| seen.len() < MAX_MOUNTS && !seen.contains(router)) {
        seen.push(router);
        let mounts =
            routing(graph, router, Direction::In).filter(is_mount).sorted_by_key(|site| graph.site_order(site.id()));
        let (own, outer): (Vec<_>, Vec<_>) = mounts.partition(|site| site.from() == router);
        let is_overridden = |site: &&SiteView| {
            site.flags().contains(SiteFlags::DEFERRED) && outer.first().is_some_and(|outer| outer.name() != "/")
        };
        let own = own.first().filter(|site| !is_overridden(site));
        parts.extend(own.into_iter().chain(outer.first()).map(|site| site.name()));
        holder = match outer.first().or(own) {
            Some(mount) => parent_router(graph, *mount).or_else(|| around(graph, mount.from(), router)),
            None => graph.symbol(router).enclosing(),
        };
    }
    parts.reverse();
    Some(join_route(&parts))
}

/// The symbol that a mount is written in, whose own mounts come next.
fn around(graph: &Graph, holder: SymbolId, mounted: SymbolId) -> Option<SymbolId> {
    if holder == mounted { graph.symbol(holder).enclosing() } else { Some(holder) }
}

fn parent_router(graph: &Graph, mount: SiteView) -> Option<SymbolId> {
    let mut sites = routing(graph, mount.from(), Direction::Out);
    sites.find(|site| !is_mount(site) && site.position() == mount.position())?.to()
}

fn routing(graph: &Graph, symbol: SymbolId, direction: Direction) -> impl Iterator<Item = SiteView<'_>> {
    graph.sites_at(symbol, EdgeKind::References, direction).filter(|site| site.flags().contains(SiteFlags::ROUTING))
}

fn is_mount(site: &SiteView) -> bool {
    site.name().starts_with('/')
}
