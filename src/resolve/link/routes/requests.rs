//! The routes that a request leads to, by its address or by a route's name.

use itertools::Itertools;

use super::matching::{Fit, Wanted};
use super::pages::OWN_ADDRESS;
use super::wrappers::Sent;
use super::{Router, routing};
use crate::facts::{Expr, ExprId, HTTP, ROUTE_NAME, Request, Route, Traits};
use crate::languages::shared_depth;
use crate::model::{ANY_METHOD, Evidence};
use crate::resolve::incremental::view::{Item, Unit};
use crate::resolve::link::BY_KEY;
use crate::resolve::link::keys::providers;
use crate::resolve::link::texts::UNKNOWN;
use crate::resolve::sites::{BY_CONVENTION, GUESS, POSSIBLE};

/// More routes than this that fit alike are no answer.
pub const MAX_TIES: usize = 8;

pub type Served<'a> = (Unit<'a>, &'a Route);

impl<'a> Router<'_, 'a> {
    /// The routes, each with its confidence.
    pub(super) fn answers(&mut self, unit: Unit<'a>, request: &'a Request, sent: Sent) -> Vec<(Item<'a>, u8)> {
        if request.name.is_some() {
            self.by_name(unit, request, &sent.methods)
        } else if sent.addresses == [[OWN_ADDRESS]] {
            self.at_own_address(unit, &sent.methods)
        } else {
            self.by_address(unit, &[sent])
        }
    }

    pub(super) fn by_address(&mut self, unit: Unit<'a>, all: &[Sent]) -> Vec<(Item<'a>, u8)> {
        let mut answers = Vec::new();
        for sent in all {
            let most = if sent.addresses.len() > 1 || sent.methods.len() > 1 { POSSIBLE } else { BY_KEY };
            let addresses = sent.addresses.iter().filter_map(|parts| Some((parts, Wanted::new(parts)?)));
            for ((parts, wanted), method) in addresses.cartesian_product(&sent.methods) {
                let mut best = self.fitting(&wanted, method);
                let is_sure = wanted.is_known() && !best.is_empty() && best.iter().all(|(fit, _)| fit.is_exact);
                if let Some(plain) = wanted.without_format().filter(|_| best.is_empty()) {
                    best = self.fitting(&plain, method);
                }
                let mut confidence = if is_sure { most } else { BY_CONVENTION };
                // A proxy or an interceptor may change the base address that a client states.
                if let [_, .., path] = &parts[..]
                    && best.is_empty()
                    && wanted.is_known()
                    && let Some(moved) = Wanted::new(&[UNKNOWN.to_owned(), path.clone()])
                {
                    (best, confidence) = (self.fitting(&moved, method), GUESS);
                }
                let routes = best.into_iter().map(|(_, route)| route).collect();
                answers.extend(self.nearest(unit, routes, confidence, GUESS));
            }
        }
        answers
    }

    /// The routes that fit best.
    fn fitting(&mut self, wanted: &Wanted, method: &str) -> Vec<(Fit, Item<'a>)> {
        let mut fitting = Vec::new();
        for (other, route) in wanted.keys().flat_map(|key| self.routes(HTTP, key)).collect_vec() {
            let served = other.facts.name(route.method);
            if method == served || method == ANY_METHOD || served == ANY_METHOD {
                let fit = self.paths(other, route).iter().filter_map(|path| wanted.fit(path)).max();
                // Some routes share their address with others, and are picked by its query.
                let is_picked = route.place.traits.contains(Traits::OPTIONAL) == wanted.has_query;
                fitting.extend(fit.map(|fit| ((fit, method == served, is_picked), other.item(route.decl))));
            }
        }
        fitting
            .into_iter()
            .max_set_by_key(|(rank, _)| *rank)
            .into_iter()
            .map(|((fit, ..), route)| (fit, route))
            .collect()
    }

    /// A name with a namespace means a route in that namespace. One without prefers a route that is in none.
    fn by_name(&mut self, unit: Unit<'a>, request: &'a Request, methods: &[&str]) -> Vec<(Item<'a>, u8)> {
        let mut wanted =
            request.place.namespaces.iter().flat_map(|name| unit.facts.name(*name).split([':', '.'])).collect_vec();
        let name = unit.facts.name(request.name);
        let (mut routes, mut fitting) = (self.routes(ROUTE_NAME, name), Vec::new());
        if !routes.is_empty() && self.is_defined(unit, request.rival) {
            return Vec::new();
        }
        // A route that is called `-list` goes by `book-list` where it is mounted as `book`.
        if let Some(dash) = name.rfind('-').filter(|_| routes.is_empty()) {
            routes = self.routes(ROUTE_NAME, &name[dash..]);
            wanted.push(&name[..dash]);
        }
        for (other, route) in routes {
            self.evaluator.reset_budget();
            let namespaces = self.addresses(other, route).into_iter().flat_map(|it| it.namespaces).collect_vec();
            if wanted.iter().all(|part| namespaces.contains(part)) {
                fitting.push((namespaces.is_empty(), (other, route)));
            }
        }
        let routes = fitting.into_iter().max_set_by_key(|(is_bare, _)| *is_bare).into_iter().map(|(_, route)| route);
        let mut routes = self.with_method(routes.collect(), methods);
        // A name that is only made from that of a record says little, unless the method fits too.
        if request.place.traits.contains(Traits::OPTIONAL) {
            routes.retain(|(other, route)| methods.contains(&other.facts.name(route.method)));
        }
        self.nearest(unit, routes.into_iter().map(|(other, route)| other.item(route.decl)).collect(), BY_KEY, POSSIBLE)
    }

    /// Whether a helper's name is that of a local or of something that the project defines.
    fn is_defined(&mut self, unit: Unit<'a>, helper: ExprId) -> bool {
        let name = if let Expr::Call { callee, .. } = unit.facts.expr(helper) { callee } else { helper };
        let meaning = self.evaluator.meaning(unit, name);
        let mut items = meaning.iter().filter(|hit| hit.evidence < Evidence::Convention).flat_map(|hit| hit.items());
        matches!(unit.facts.expr(name), Expr::Local(_) | Expr::Either(_)) || items.any(|item| item.unit.is_project())
    }

    /// The methods of one address share its name, though only one route may state it.
    pub(super) fn with_method(&mut self, named: Vec<Served<'a>>, methods: &[&str]) -> Vec<Served<'a>> {
        let has_method =
            |(unit, route): &Served| [ANY_METHOD].iter().chain(methods).contains(&unit.facts.name(route.method));
        let mut routes = named.iter().copied().filter(has_method).collect_vec();
        if let Some(&(unit, first)) = named.first().filter(|_| routes.is_empty()) {
            let paths = self.paths(unit, first).to_vec();
            let mut others =
                routing(&self.evaluator.view, unit).routes.iter().map(|route| (unit, route)).filter(has_method);
            routes.extend(others.find(|(_, route)| self.paths(unit, route) == paths));
        }
        if routes.is_empty() || methods.contains(&ANY_METHOD) { named } else { routes }
    }

    /// Of routes that fit alike, those in the same file or else the nearest. `tied` is for several in one file.
    fn nearest(&self, unit: Unit<'a>, routes: Vec<Item<'a>>, sure: u8, tied: u8) -> Vec<(Item<'a>, u8)> {
        let (view, count) = (&self.evaluator.view, routes.len());
        let nearness =
            |route: &Item| (route.unit.id == unit.id, shared_depth(view.path(route.unit.id), view.path(unit.id)));
        let nearest = routes.into_iter().max_set_by_key(nearness);
        let confidence = match nearest[..] {
            [only] if count == 1 || only.unit.id == unit.id => sure,
            [_] => sure.min(BY_CONVENTION),
            _ if nearest.len() > MAX_TIES => return Vec::new(),
            _ if nearest.iter().map(|route| route.unit.id).all_equal() => tied,
            _ => GUESS,
        };
        nearest.into_iter().map(|route| (route, confidence)).collect()
    }

    /// The routes that provide a key. What a test file serves, only that file requests.
    fn routes(&self, channel: &str, key: &str) -> Vec<Served<'a>> {
        let view = &self.evaluator.view;
        let ports = providers(view, channel, key).into_iter();
        let found = ports.filter(|(unit, _)| unit.id == view.own().id || !self.evaluator.is_test(*unit)).filter_map(
            |(unit, port)| {
                let routes = &routing(view, unit).routes;
                Some((unit, &routes[routes.binary_search_by_key(&port.from, |route| route.decl).ok()?]))
            },
        );
        found.collect()
    }

    fn paths(&mut self, unit: Unit<'a>, route: &'a Route) -> &[String] {
        let item = unit.item(route.decl);
        if !self.paths.contains_key(&item) {
            self.evaluator.reset_budget();
            let paths = self
                .addresses(unit, route)
                .iter()
                .flat_map(|address| [address.whole(), address.path()])
                .unique()
                .collect();
            self.paths.insert(item, paths);
        }
        &self.paths[&item]
    }
}
