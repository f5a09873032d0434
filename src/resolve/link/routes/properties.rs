//! What configuration adds to addresses: an application's prefix, placeholders, and routing by convention.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::{Captures, Regex};

use super::addresses::Address;
use super::{Applied, Router, routing};
use crate::facts::{Port, Route};
use crate::languages::{file_name, folder_of, is_within, join, shared_depth};
use crate::model::join_route;
use crate::resolve::incremental::keys::{GUARD_GROUP, PROPERTY, Space};
use crate::resolve::incremental::view::{Item, Unit};
use crate::resolve::link::texts::UNKNOWN;

/// How often the value of a placeholder may hold another.
const MAX_NESTING: usize = 3;
/// The property that says that the names of controllers and actions are written as `my-account`.
const KEBAB_TOKENS: &str = "kebab-tokens";

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid regex")
}

/// `${name}` or `${name:default}`.
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| regex(r"\\?\$\{([\w.-]+)(?::([^{}]*))?\}"));
/// A segment of a convention that a name fills, as in `{action:slug=Index}`, with its default.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| regex(r"^\{(area|controller|action)\b[^=}]*(?:=(\w+))?\}$"));
static WORD_START: LazyLock<Regex> = LazyLock::new(|| regex("([a-z])([A-Z])"));

impl<'a> Router<'_, 'a> {
    /// The values in the nearest file that has some. Those of tests and of profiles, as in `app-dev.yml`, hold only there.
    fn properties(&mut self, from: Unit<'a>, name: &str) -> Vec<(Unit<'a>, &'a Port)> {
        let view = &self.evaluator.view;
        let counts = |unit: &Unit<'a>| {
            let (path, is_data) = (view.path(unit.id), !unit.facts.language.is_code());
            !(self.evaluator.is_test(*unit) || path.contains("src/test/") || is_data && file_name(path).contains('-'))
        };
        let units = view.each_provider(Space::Channel.key(PROPERTY, name)).map(|file| view.unit(file)).filter(counts);
        let nearest = units.max_set_by_key(|unit| shared_depth(view.path(unit.id), view.path(from.id)));
        let nearest = nearest.into_iter().sorted_by_key(|unit| view.path(unit.id));
        let all = nearest.flat_map(|unit| routing(view, unit).properties.iter().map(move |it| (unit, it)));
        all.filter(|(unit, property)| unit.facts.name(property.name) == name).collect()
    }

    /// The same, of the program that a file is a part of: another one's prefix says nothing about it.
    fn own_properties(&mut self, from: Unit<'a>, name: &str) -> Vec<(Unit<'a>, &'a Port)> {
        let (mut all, view) = (self.properties(from, name), &self.evaluator.view);
        all.retain(|(unit, property)| {
            // An import of routes says itself which folder it is for.
            if let Some(folder) = unit.facts.exprs_in(property.files).first().and_then(|it| unit.facts.text(*it)) {
                let (folder, path) = (join(folder_of(view.path(unit.id)), folder), view.path(from.id));
                return path == folder || is_within(path, &folder);
            }
            let folder = format!("/{}/", folder_of(view.path(unit.id))).replace("//", "/");
            let root = folder.rfind("/src/").map_or(&*folder, |sources| &folder[..=sources]);
            view.path(from.id).starts_with(&root[1..])
        });
        all
    }

    /// The guards that configuration puts on all the routes of a program.
    pub(super) fn application_guards(&self, from: Unit<'a>, route: &'a Route) -> Vec<Applied<'a>> {
        let (view, mut guards) = (&self.evaluator.view, Vec::new());
        let nearness = |unit: &Unit<'a>| {
            let path = view.path(unit.id);
            let sources = format!("/{path}").rfind("/src/").map(|end| &path[..end]);
            match sources {
                Some(root) => view.path(from.id).starts_with(root).then_some(usize::MAX),
                None => Some(shared_depth(path, view.path(from.id))),
            }
        };
        for name in route.properties.iter().map(|name| from.facts.name(*name)) {
            let units = view.each_provider(Space::Channel.key(GUARD_GROUP, name)).map(|file| view.unit(file));
            let units = units.filter(|unit| !self.evaluator.is_test(*unit) && nearness(unit).is_some());
            for unit in units.max_set_by_key(nearness).into_iter().sorted_by_key(|unit| view.path(unit.id)) {
                let filters = routing(view, unit).filters.iter().filter(|it| unit.facts.name(it.group) == name);
                guards.extend(filters.map(|filter| Applied { unit, guard: &filter.guard, under: None }));
            }
        }
        guards
    }

    pub(super) fn with_properties(&mut self, unit: Unit<'a>, text: &str) -> String {
        let mut text = text.to_owned();
        for _ in 0..if text.contains("${") { MAX_NESTING } else { 0 } {
            let value = |found: &Captures| {
                let values = self.properties(unit, &found[1]).into_iter();
                let values =
                    values.flat_map(|(unit, it)| self.evaluator.spellings(unit, it.value)).unique().collect_vec();
                match &values[..] {
                    [] => found.get(2).map_or(UNKNOWN, |default| default.as_str()).to_owned(),
                    [only] => only.clone(),
                    _ => UNKNOWN.to_owned(),
                }
            };
            text = PLACEHOLDER.replace_all(&text, value).into_owned();
        }
        text
    }

    /// The prefixes that a route's application gives all its routes, unless it spares this address.
    pub(super) fn add_base(&mut self, unit: Unit<'a>, route: &'a Route, address: &mut Address<'a>) {
        for name in &route.properties {
            let Some(&(unit, property)) = self.own_properties(unit, unit.facts.name(*name)).first() else { continue };
            let text = self.evaluator.spellings(unit, property.value).remove(0);
            let is_spared = unit
                .facts
                .exprs_in(property.members)
                .iter()
                .filter_map(|it| unit.facts.text(*it))
                .any(|it| spares(it, &address.path()));
            if unit.facts.name(property.name).starts_with('/') {
                // A property that is named after a page's path replaces that.
                address.parts = vec![text];
            } else if !is_spared && !is_convention(&text) {
                address.base.push(self.with_properties(unit, &text));
            }
        }
    }

    /// The addresses that the application's conventions give an action without a path, with `[action]` and so on.
    pub(super) fn by_convention(
        &mut self,
        unit: Unit<'a>,
        route: &'a Route,
        base: &Address<'a>,
        holder: Item<'a>,
    ) -> Vec<Address<'a>> {
        let properties =
            route.properties.iter().flat_map(|name| self.properties(unit, unit.facts.name(*name))).collect_vec();
        let texts = properties.into_iter().flat_map(|(unit, property)| self.evaluator.spellings(unit, property.value));
        let has_area = !base.namespaces.is_empty();
        let mut all = Vec::new();
        for text in texts.filter(|text| is_convention(text) && text.contains("{area") == has_area).unique() {
            let mut segments = text.split('/').collect_vec();
            loop {
                let parts = segments.iter().map(|segment| TOKEN.replace(segment, "[$1]").into_owned()).collect();
                all.push(Address { parts, ..base.clone() });
                // What is optional or has its default may be left off the end.
                while segments.pop_if(|last| last.ends_with("?}")).is_some() {}
                let is_default = |last: &mut &str| {
                    let Some(token) = TOKEN.captures(last) else { return false };
                    token.get(2).is_some_and(|default| default.as_str() == token_of(&token[1], route, base, holder))
                };
                if segments.pop_if(is_default).is_none() {
                    break;
                }
            }
        }
        all
    }

    /// Puts the names of an action, its controller and its area in the place of `[action]` and so on.
    pub(super) fn fill_tokens(&mut self, route: &'a Route, address: &mut Address<'a>, holder: Item<'a>) {
        if !holder.parent().is_class() || !address.parts.iter().any(|part| part.contains('[')) {
            return;
        }
        let is_kebab = !self.properties(holder.unit, KEBAB_TOKENS).is_empty();
        for token in ["area", "controller", "action"] {
            let name = token_of(token, route, address, holder);
            let name = if is_kebab { WORD_START.replace_all(name, "$1-$2").to_lowercase() } else { name.to_owned() };
            address.parts.iter_mut().for_each(|part| *part = part.replace(&format!("[{token}]"), &name));
        }
    }
}

fn token_of<'a>(token: &str, route: &Route, address: &Address<'a>, holder: Item<'a>) -> &'a str {
    match token {
        "area" => address.namespaces.last().unwrap_or(&UNKNOWN),
        "controller" => holder.parent().name().trim_end_matches("Controller"),
        _ if route.alias.is_some() && holder.id == route.place.holder => holder.unit.facts.name(route.alias),
        _ => holder.name().trim_end_matches("Async"),
    }
}

fn is_convention(text: &str) -> bool {
    text.contains("{controller") && text.contains("{action")
}

/// Whether an exception such as `health` or `docs/(.*)` is for this path.
fn spares(exception: &str, path: &str) -> bool {
    let start = exception.split(['(', '*', '{']).next().unwrap_or_default();
    let is_open = start.len() < exception.len();
    let start = join_route(&[start.trim_end_matches('/')]);
    path == start || is_open && path.starts_with(&start)
}
