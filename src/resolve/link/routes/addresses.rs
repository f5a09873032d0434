//! The whole addresses of a route: its own path after the prefixes of all that it is mounted in, in any file.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Applied, Router, routing};
use crate::facts::{Child, DeclId, Expr, ExprId, Mount, Place, Role, Route, Traits};
use crate::model::{Branches, FileId, join_route, split_method};
use crate::resolve::eval::value::{Entity, Module, Value};
use crate::resolve::incremental::keys::mounts_key;
use crate::resolve::incremental::view::{Item, Unit};
use crate::resolve::link::texts::{Calls, Text, UNKNOWN, Unbound};

/// How many mounts are followed for one route, and how many addresses it may have. The rest is unknown.
const MAX_STEPS: usize = 256;
const MAX_ADDRESSES: usize = 32;
/// How many of the nearest files with mounts are read.
const MAX_FILES: usize = 1024;
const MAX_ALIASES: usize = 4;

/// One way down to a route.
#[derive(Clone, Default)]
pub struct Address<'a> {
    /// The prefixes of its application, which tests and links within it leave out.
    pub base: Vec<String>,
    pub parts: Vec<String>,
    pub namespaces: Vec<&'a str>,
    pub guards: Vec<Applied<'a>>,
}

/// The mounts of one family of languages, by what they mount.
pub type Mounts<'a> = FxHashMap<Identity, Vec<(Unit<'a>, &'a Mount)>>;

/// All assignments to one variable are the same router.
type Identity = (FileId, u32, DeclId);

fn identity(item: Item) -> Identity {
    let symbol = item.decl().symbol;
    (item.unit.id, symbol, if symbol == 0 { item.id } else { DeclId::NONE })
}

impl Address<'_> {
    pub fn path(&self) -> String {
        join_route(&self.parts)
    }

    pub fn whole(&self) -> String {
        join_route(&[&self.base[..], &self.parts[..]].concat())
    }

    fn unknown() -> Self {
        Self { parts: vec![UNKNOWN.to_owned()], ..Self::default() }
    }
}

impl<'a> Router<'_, 'a> {
    /// Those that are known in full come first.
    pub(super) fn addresses(&mut self, unit: Unit<'a>, route: &'a Route) -> Vec<Address<'a>> {
        let mut all = Vec::new();
        for holder in self.implementations(unit.item(route.place.holder)) {
            self.steps = 0;
            let mut bases = self.above(unit, &route.place, holder);
            if route.place.traits.contains(Traits::ABSTRACT) && bases.iter().all(|base| base.parts.is_empty()) {
                bases = self.by_convention(unit, route, &bases.pop().unwrap_or_default(), holder);
                bases.extend(bases.is_empty().then(Address::unknown));
            }
            for mut address in self.extended(bases, unit, &route.place) {
                if route.place.traits.contains(Traits::VERBATIM) {
                    address.parts = vec![format!("{}/", address.path())];
                }
                self.fill_tokens(route, &mut address, holder);
                self.add_base(unit, route, &mut address);
                all.push(address);
            }
        }
        all.sort_by_key(|address| address.path().contains(UNKNOWN));
        all
    }

    /// Each way in which the prefix that a client states for itself may read.
    pub(super) fn own_prefixes(&mut self, client: Item<'a>) -> Option<Vec<Vec<String>>> {
        let (unit, own) = self.own_mount(client)?;
        Some(self.extended(vec![Address::default()], unit, own).into_iter().map(|address| address.parts).collect())
    }

    fn extended(&mut self, mut addresses: Vec<Address<'a>>, unit: Unit<'a>, place: &'a Place) -> Vec<Address<'a>> {
        for guard in &place.guards {
            let under = guard.under.iter().map(|part| self.evaluator.spellings(unit, *part).remove(0)).collect_vec();
            for address in &mut addresses {
                let under = (!under.is_empty()).then(|| join_route(&[&address.parts[..], &under[..]].concat()));
                address.guards.push(Applied { unit, guard, under });
            }
        }
        for address in &mut addresses {
            address.namespaces.extend(place.namespaces.iter().map(|name| unit.facts.name(*name)));
        }
        for part in &place.path {
            let spellings =
                self.evaluator.spell(&mut Calls::new(Unbound::Passed), Text { unit, expr: *part, at: None });
            let spellings = spellings.iter().map(|text| self.with_properties(unit, text)).collect_vec();
            let longer = addresses.into_iter().cartesian_product(&spellings).map(|(mut address, text)| {
                address.parts.push(split_method(text).map_or(&**text, |(_, path)| path).to_owned());
                address
            });
            addresses = longer.take(MAX_ADDRESSES + 1).collect();
        }
        if addresses.len() > MAX_ADDRESSES {
            addresses.truncate(MAX_ADDRESSES);
            addresses.push(Address::unknown());
        }
        addresses
    }

    /// The addresses of what a place is attached to.
    fn above(&mut self, unit: Unit<'a>, place: &'a Place, holder: Item<'a>) -> Vec<Address<'a>> {
        if place.traits.contains(Traits::GLOBAL) {
            return vec![Address::default()];
        }
        match self.variables(unit, place.router).first() {
            Some(&router) if router.decl().role == Role::Variable || !self.mounts_of(router).is_empty() => {
                self.within(router, true)
            }
            // What is written in a variable's value has met that variable's own prefix on its way.
            _ => self.within(holder, holder.decl().role != Role::Variable),
        }
    }

    /// The addresses of a router, a function, a class or a file.
    fn within(&mut self, item: Item<'a>, with_own: bool) -> Vec<Address<'a>> {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return vec![Address::unknown()];
        }
        let (own, mounts) = (with_own.then(|| self.own_mount(item)).flatten(), self.mounts_of(item));
        let mut all = Vec::new();
        // As in `if prefix: urls = [path(prefix, include(urls))]`.
        let is_optional = |(unit, mount): &(Unit<'a>, &Mount)| {
            mount.branches.contains(Branches::IF) && identity(unit.item(mount.place.holder)) == identity(item)
        };
        if mounts.iter().all(is_optional) {
            let bases = match own.filter(|(_, own)| own.router.is_some()) {
                Some((unit, own)) => self.above(unit, own, item.parent()),
                None if item.id.is_some() => self.within(item.parent(), true),
                None => vec![Address::default()],
            };
            all = if let Some((unit, own)) = own { self.extended(bases, unit, own) } else { bases };
        }
        for (unit, mount) in mounts {
            self.followed.push((unit.id, mount));
            let bases = self.above(unit, &mount.place, unit.item(mount.place.holder));
            self.followed.pop();
            let mut below = self.extended(bases, unit, &mount.place);
            if let Some((unit, own)) = own {
                let lengths = below.iter().map(|address| address.parts.len()).collect_vec();
                below = self.extended(below, unit, own);
                if own.traits.contains(Traits::OPTIONAL) && !mount.place.path.is_empty() {
                    below.iter_mut().zip(lengths).for_each(|(address, length)| address.parts.truncate(length));
                }
            }
            all.extend(below);
        }
        if own.is_some() && item.decl().role == Role::Variable {
            let guards = self.guards_of_class(item);
            all.iter_mut().for_each(|address| address.guards.extend(guards.iter().cloned()));
        }
        all
    }

    /// The guards that a router has from the project's own class of routers.
    fn guards_of_class(&mut self, router: Item<'a>) -> Vec<Applied<'a>> {
        let class = self.evaluator.declared(router).class_item().filter(|class| class.unit.is_project());
        let classes = class.map(|class| self.lineage(class)).unwrap_or_default();
        let filters = classes.into_iter().rev().flat_map(|class| self.filters(class));
        filters.map(|(unit, filter)| Applied { unit, guard: &filter.guard, under: None }).collect()
    }

    /// The prefix that a router or a file states for itself, or that a class states or inherits.
    fn own_mount(&mut self, item: Item<'a>) -> Option<(Unit<'a>, &'a Place)> {
        self.lineage(item).into_iter().find_map(|item| {
            let is_own = |mount: &&Mount| {
                matches!(mount.child, Child::Holder) && identity(item.unit.item(mount.place.holder)) == identity(item)
            };
            Some((item.unit, &routing(&self.evaluator.view, item.unit).mounts.iter().find(is_own)?.place))
        })
    }

    /// The mounts of `item` that the walk is not in already. One in a test counts only for that test, or as the last resort.
    fn mounts_of(&mut self, item: Item<'a>) -> Vec<(Unit<'a>, &'a Mount)> {
        let mut mounts = self.mounts(item.unit).get(&identity(item)).cloned().unwrap_or_default();
        mounts.retain(|(unit, mount)| {
            !self.followed.iter().any(|(file, followed)| *file == unit.id && std::ptr::eq(*followed, *mount))
        });
        let own = self.evaluator.view.own().id;
        let counts = |(unit, _): &(Unit<'a>, _)| unit.id == own || !self.evaluator.is_test(*unit);
        if mounts.iter().any(counts) {
            mounts.retain(counts);
        }
        mounts
    }

    fn mounts(&mut self, like: Unit<'a>) -> Rc<Mounts<'a>> {
        if let Some(mounts) = self.mounts.get(like.family()) {
            return mounts.clone();
        }
        let view = &self.evaluator.view;
        let mut files = view.providers(mounts_key(like.family()));
        view.keep_nearest(&mut files, view.path(view.own().id), MAX_FILES);
        let mut mounts = Mounts::default();
        for unit in files.into_iter().map(|file| view.unit(file)).collect_vec() {
            for mount in &routing(&self.evaluator.view, unit).mounts {
                self.evaluator.reset_budget();
                let children = match mount.child {
                    Child::Holder => Vec::new(),
                    Child::Value(value) => self.mounted(unit, value, 0),
                    Child::Parameter { callee, index } => {
                        let functions = self.mounted(unit, callee, 0).into_iter();
                        functions.filter_map(|function| function.params().nth(index as usize)).collect()
                    }
                };
                for child in children.into_iter().map(identity).unique() {
                    mounts.entry(child).or_default().push((unit, mount));
                }
            }
        }
        self.mounts.entry(like.family()).or_insert(Rc::new(mounts)).clone()
    }

    /// What may hold the routes of a value: its variable, the function that makes it, or its file.
    pub(super) fn mounted(&mut self, unit: Unit<'a>, value: ExprId, depth: usize) -> Vec<Item<'a>> {
        match unit.facts.expr(value) {
            _ if depth > MAX_ALIASES => return Vec::new(),
            Expr::Call { callee, .. } => return self.mounted(unit, callee, depth + 1),
            Expr::Local(local)
                if unit.facts.decl(local).symbol == 0 && unit.facts.decl(local).role != Role::Definition =>
            {
                return self.mounted(unit, unit.facts.decl(local).value, depth + 1);
            }
            _ => {}
        }
        let mut found = Vec::new();
        for entity in self.evaluator.meaning(unit, value).iter().flat_map(|hit| &hit.entities) {
            match entity {
                Entity::Item(item) | Entity::Module(Module::Body(item)) if !item.unit.is_project() => {}
                Entity::Item(item) if item.decl().role == Role::Variable => {
                    found.push(*item);
                    found.extend(
                        self.mounted(item.unit, item.decl().value, depth + 1).into_iter().filter(|it| !it.is_class()),
                    );
                }
                Entity::Item(item) => found.push(*item),
                Entity::Module(module @ Module::Body(file)) => {
                    found.push(*file);
                    if let Value::Function(export) = self.evaluator.default_export(unit, module) {
                        found.extend(export.candidates.iter().copied());
                    }
                }
                _ => {}
            }
        }
        found
    }

    /// The variables or parameters that a router's name stands for.
    fn variables(&mut self, unit: Unit<'a>, router: ExprId) -> Vec<Item<'a>> {
        let items = match unit.facts.expr(router) {
            Expr::Local(local) => vec![unit.item(local)],
            _ => self.evaluator.meaning(unit, router).iter().flat_map(|hit| hit.items()).collect(),
        };
        let is_variable = |item: &Item| matches!(item.decl().role, Role::Variable | Role::Parameter);
        items.into_iter().filter(|item| is_variable(item) && item.unit.is_project()).collect()
    }
}
