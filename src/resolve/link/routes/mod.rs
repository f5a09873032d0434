//! Links web routes: to their handlers and guards, to their whole addresses, and from the requests that reach them.

mod addresses;
mod handlers;
mod matching;
mod pages;
mod properties;
mod requests;
mod wrappers;

use std::cmp::Reverse;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::BY_KEY;
use crate::facts::{Child, DeclId, Expr, Guard, HTTP, Mount, Route, Routing, Traits};
use crate::model::{
    ANY_METHOD, Branches, EdgeKind, Endpoint, Evidence, FileId, Position, Site, SiteFlags, Target, UNKNOWN_ADDRESS,
};
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::Entity;
use crate::resolve::incremental::keys::{ANY_KEY, ROUTING, Space};
use crate::resolve::incremental::view::{Item, Unit, View};
use crate::resolve::sites::{BY_TYPE, POSSIBLE, SiteBuilder};

// The labels of the edges from a route, and of the one to a file that a mount names in a text.
const HANDLER: &str = "handler";
const GUARD: &str = "guard";
const MOUNT: &str = "mount";

/// Works out routes of any file, for the file that is being resolved.
struct Router<'e, 'a> {
    evaluator: &'e mut Evaluator<'a>,
    /// By family.
    mounts: FxHashMap<&'static str, Rc<addresses::Mounts<'a>>>,
    paths: FxHashMap<Item<'a>, Vec<String>>,
    /// The mounts on the way from the route in hand, and how many were tried for it.
    followed: Vec<(FileId, &'a Mount)>,
    steps: usize,
}

/// A guard with the file that writes it, and the whole path that it is limited to.
#[derive(Clone)]
struct Applied<'a> {
    unit: Unit<'a>,
    guard: &'a Guard,
    under: Option<String>,
}

/// The edges of one of the file's own routes.
struct Linked<'a> {
    route: &'a Route,
    handlers: handlers::Handlers<'a>,
    guards: Vec<Item<'a>>,
}

/// A request or a call of a wrapper, and the routes that it leads to, each with its confidence.
struct Requester<'a> {
    from: DeclId,
    name: &'a str,
    /// It asks for a route by that route's name, as `reverse("cart")` does.
    is_by_name: bool,
    /// No part of its address is known.
    is_unknown: bool,
    branches: Branches,
    position: Position,
    routes: Vec<(Item<'a>, u8)>,
}

impl<'a> Applied<'a> {
    fn name(&self) -> &'a str {
        self.unit.facts.name(self.guard.name)
    }

    fn covers(&self, path: &str) -> bool {
        let is_above = |under: &String| {
            let rest =
                path.strip_prefix(if under.starts_with("/*/") { under } else { under.trim_end_matches(['*', '/']) });
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        self.under.as_ref().is_none_or(is_above)
    }
}

/// What a file writes about routes, on record as a question.
fn routing<'a>(view: &View<'a>, unit: Unit<'a>) -> &'a Routing {
    view.depend(unit, ROUTING);
    &unit.facts.routing
}

impl<'a> Router<'_, 'a> {
    fn link(&mut self, unit: Unit<'a>, route: &'a Route) -> (Endpoint, Linked<'a>) {
        self.evaluator.reset_budget();
        let (addresses, handlers) = (self.addresses(unit, route), self.handlers(unit, route));
        let action = route.actions.first().map(|action| unit.facts.name(*action));
        let action = action.or(handlers.functions.first().map(|function| function.name()));
        let overall = self.application_guards(unit, route);
        let guards = self.guards(overall, &addresses, &handlers, action.unwrap_or_default());
        let names = guards.iter().map(Applied::name).chain(handlers.wrappers.iter().copied());
        let endpoint = Endpoint {
            symbol: unit.facts.decl(route.decl).symbol,
            methods: if unit.facts.name(route.method) == ANY_METHOD {
                self.allowed_methods(&handlers)
            } else {
                Vec::new()
            },
            addresses: addresses.iter().map(|address| address.whole()).unique().collect(),
            guards: names.filter(|name| !name.is_empty()).unique().map(str::to_owned).collect(),
        };
        let guards = guards.iter().flat_map(|guard| self.targets(guard, handlers.controller)).collect();
        (endpoint, Linked { route, handlers, guards })
    }
}

impl<'a> SiteBuilder<'a> {
    pub(super) fn link_routes(&mut self) {
        let (unit, routing) = (self.unit, &self.unit.facts.routing);
        let (mounts, paths, followed) = Default::default();
        let mut router = Router { evaluator: &mut self.evaluator, mounts, paths, followed, steps: 0 };
        let (mut endpoints, linked): (Vec<_>, Vec<_>) =
            routing.routes.iter().map(|route| router.link(unit, route)).unzip();
        let (mut calls, mut wrapped) = (Vec::new(), FxHashSet::default());
        for passing in &routing.passings {
            router.evaluator.reset_budget();
            let sent = router.sent_through(unit, passing);
            wrapped.extend((!sent.is_empty()).then_some(passing.position));
            let routes = router.by_address(unit, &sent);
            let name = unit.facts.name(passing.name);
            calls.push(Requester {
                from: passing.from,
                name,
                is_by_name: false,
                is_unknown: sent.iter().any(wrappers::Sent::is_unknown),
                branches: passing.branches,
                position: passing.position,
                routes,
            });
        }
        let naming: FxHashSet<_> =
            routing.requests.iter().filter(|it| it.name.is_some()).map(|it| it.place.holder).collect();
        // What a wrapper sends is known better than what its name suggests.
        for request in routing.requests.iter().filter(|request| !wrapped.contains(&request.position)) {
            router.evaluator.reset_budget();
            let (sent, from) = (router.sent(unit, request), request.place.holder);
            // What only a client's name suggests may be no request. Beside a route's name, the address is that route's.
            let is_unknown =
                sent.is_unknown() && !request.place.traits.contains(Traits::OPTIONAL) && !naming.contains(&from);
            let routes = router.answers(unit, request, sent);
            let (is_by_name, branches, position) = (request.name.is_some(), request.branches, request.position);
            let name = unit.facts.name(if is_by_name { request.name } else { request.method });
            calls.push(Requester { from, name, is_by_name, is_unknown, branches, position, routes });
        }
        let is_text = |value| matches!(unit.facts.expr(value), Expr::Module { .. });
        let files = routing.mounts.iter().filter_map(|mount| match mount.child {
            Child::Value(value) if is_text(value) => Some((mount, router.mounted(unit, value, 0).into_iter().next()?)),
            _ => None,
        });
        let files = files.collect_vec();

        endpoints.sort_by_key(|endpoint| endpoint.symbol);
        self.resolution.endpoints = endpoints;
        linked.into_iter().for_each(|linked| self.link_route(linked));
        calls.into_iter().for_each(|requester| self.link_requester(requester));
        for (mount, file) in files {
            let site = self.begin_link(mount.place.holder, MOUNT, "", mount.position, mount.branches);
            self.emit(Site { edge: EdgeKind::References, confidence: BY_TYPE, ..site }, &Entity::Item(file));
        }
    }

    fn link_route(&mut self, Linked { route, handlers, guards }: Linked<'a>) {
        let (facts, position, branches) = (self.unit.facts, route.position, Branches::empty());
        let site = self.begin_link(route.decl, HANDLER, "", position, branches);
        // A plain name is resolved like any call, so that a guess or a doubt about it is on record.
        if let Some(call) = &route.call {
            self.resolve_use(call);
            let calls = self.resolution.sites[self.first..].iter_mut().filter(|site| site.edge == call.edge);
            for site in calls.filter(|site| site.to != Target::Unresolved && site.evidence != Evidence::Name) {
                (site.evidence, site.channel) = (Evidence::Link, HANDLER);
            }
        }
        let is_resolved = route.call.is_some() && facts.expr(route.handler) != Expr::Local(route.place.holder);
        let confidence = if handlers.is_open { POSSIBLE } else { BY_TYPE };
        let is_indirect = !handlers.wrappers.is_empty()
            || self.resolution.sites[self.first..].iter().all(|site| site.channel != HANDLER);
        // A controller that a text names is in use, even if it inherits the action or has only a view for it.
        if let Some(controller) = handlers.controller
            && handlers.functions.iter().all(|function| function.parent() != controller)
            && facts.uses.iter().all(|usage| usage.expr != route.handler)
        {
            let site = Site { edge: EdgeKind::References, name: controller.name(), confidence, ..site };
            self.emit(site, &Entity::Item(controller));
        }
        for function in handlers.functions.into_iter().filter(|_| !is_resolved || is_indirect) {
            self.emit(Site { name: function.name(), confidence, ..site }, &Entity::Item(function));
        }
        for hook in handlers.hooks {
            self.emit(Site { name: hook.name(), confidence: POSSIBLE, ..site }, &Entity::Item(hook));
        }
        // A guard that the route's own text calls, as in `get("/", allow("admin"), show)`, has its edge.
        let calls = |site: &&Site| {
            (site.edge, site.from) == (EdgeKind::Calls, self.unit.item(route.decl).symbol().unwrap_or(site.from))
        };
        let called =
            self.resolution.sites.iter().filter(|_| !guards.is_empty()).filter(calls).map(|site| site.to).collect_vec();
        for guard in guards.into_iter().filter(|it| it.symbol().is_some_and(|it| !called.contains(&Target::Symbol(it))))
        {
            self.emit(Site { name: guard.name(), channel: GUARD, confidence: BY_KEY, ..site }, &Entity::Item(guard));
        }
    }

    /// A request that no route answers may well go to another program, and leaves no site if its address is known.
    fn link_requester(&mut self, requester: Requester<'a>) {
        let Requester { from, name, is_by_name, is_unknown, branches, position, routes } = requester;
        let (site, language) = (self.begin_link(from, HTTP, name, position, branches), self.unit.facts.language);
        if is_unknown && !self.evaluator.view.providers(Space::Channel.key(HTTP, ANY_KEY)).is_empty() {
            // Without a channel, it is filed under its name alone.
            self.resolution.sites.push(Site { name: UNKNOWN_ADDRESS, channel: "", ..site });
        }
        // A function in a page's script sends its request itself.
        let is_in_markup = language.template.is_some() || language.is_html() && (is_by_name || !from.is_some());
        for (route, confidence) in routes.into_iter().sorted_by_key(|(_, confidence)| Reverse(*confidence)) {
            // A program names a route of its own for a link or a redirect, and does not call it.
            let is_own = is_by_name && route.unit.facts.language.family == language.family;
            let is_navigation = (is_in_markup || is_own) && !self.evaluator.is_test(self.unit);
            let flags = if is_navigation { SiteFlags::DEFERRED } else { site.flags };
            self.emit(Site { confidence, flags, ..site }, &Entity::Item(route));
        }
    }
}
