//! The routes that a page requests without an address, as a form with no `action` does: those at its own address.

use itertools::Itertools;

use super::requests::{MAX_TIES, Served};
use super::{Router, routing};
use crate::facts::{HTTP, Traits};
use crate::model::ANY_METHOD;
use crate::resolve::incremental::keys::{ANY_KEY, Space};
use crate::resolve::incremental::view::{Item, Unit};
use crate::resolve::link::BY_KEY;
use crate::resolve::sites::POSSIBLE;

/// The address of the page itself.
pub const OWN_ADDRESS: &str = "?";
/// A view's routes are sought in so many files, the nearest to it.
const MAX_FILES: usize = 16;

impl<'a> Router<'_, 'a> {
    pub(super) fn at_own_address(&mut self, page: Unit<'a>, methods: &[&str]) -> Vec<(Item<'a>, u8)> {
        let mut found = Vec::new();
        for (_, views) in self.evaluator.views_of(page).into_iter().chunk_by(|view| view.unit.id).into_iter() {
            for shown in self.routes_of(&views.collect_vec()) {
                found.extend(self.with_method(vec![shown], methods));
            }
        }
        found.retain(|(unit, route)| [ANY_METHOD].iter().chain(methods).contains(&unit.facts.name(route.method)));
        let routes = found.into_iter().map(|(unit, route)| unit.item(route.decl)).unique().collect_vec();
        let confidence = match routes.len() {
            1 => BY_KEY,
            count if count > MAX_TIES => return Vec::new(),
            _ => POSSIBLE,
        };
        routes.into_iter().map(|route| (route, confidence)).collect()
    }

    /// The routes that any of these functions or classes of one file serve.
    fn routes_of(&mut self, views: &[Item<'a>]) -> Vec<Served<'a>> {
        let (view, home) = (&self.evaluator.view, views[0].unit);
        let mut files = view.providers(Space::Channel.key(HTTP, ANY_KEY));
        view.keep_nearest(&mut files, view.path(home.id), MAX_FILES);
        let units = files.into_iter().map(|file| view.unit(file));
        let units = units.filter(|unit| unit.family() == home.family() && !self.evaluator.is_test(*unit));
        let each = |unit| routing(view, unit).routes.iter().map(move |route| (unit, route));
        let mut routes = units.flat_map(each).collect_vec();
        routes.retain(|&(unit, route)| {
            self.evaluator.reset_budget();
            let handlers = self.handlers(unit, route);
            let serving = handlers.functions.into_iter().chain(handlers.hooks).chain(handlers.controller);
            !route.place.traits.contains(Traits::HIDDEN)
                && serving.chain([unit.item(route.decl)]).any(|it| views.contains(&it))
        });
        routes
    }
}
