//! What runs for a route: its handlers, and the guards before them.

use std::cmp::Reverse;

use itertools::Itertools;

use super::addresses::Address;
use super::{Applied, Router, routing};
use crate::facts::{Expr, ExprId, Filter, NameId, Role, Route, Traits, Want};
use crate::languages::Conventions;
use crate::model::Kind;
use crate::resolve::eval::value::Value;
use crate::resolve::incremental::keys::{GUARD_GROUP, Space, redefinition_key};
use crate::resolve::incremental::view::{Item, Unit};

const MAX_WRAPPERS: usize = 8;
const MAX_IMPLEMENTATIONS: usize = 32;
const MAX_GUARDS: usize = 128;

#[derive(Default)]
pub struct Handlers<'a> {
    pub functions: Vec<Item<'a>>,
    /// The methods of the project that the actions which a library writes call.
    pub hooks: Vec<Item<'a>>,
    /// The class that they were sought in.
    pub controller: Option<Item<'a>>,
    /// The names of the calls around them, outermost first.
    pub wrappers: Vec<&'a str>,
    /// Whether the value may also be something else.
    pub is_open: bool,
}

impl<'a> Router<'_, 'a> {
    pub(super) fn handlers(&mut self, unit: Unit<'a>, route: &'a Route) -> Handlers<'a> {
        let mut handlers = self.unwrap(unit, route.handler, &route.actions, 0).unwrap_or_default();
        if unit.facts.expr(route.handler) == Expr::Local(route.place.holder) && route.actions.is_empty() {
            handlers.functions = self.implementations(unit.item(route.place.holder));
        }
        if !handlers.functions.iter().any(|function| function.unit.is_project() && function.symbol().is_some()) {
            handlers.functions.extend(self.makers(unit, route.handler));
        }
        let table = &Conventions::of(unit.facts.language.name).action_hooks;
        for (class, action) in handlers.controller.into_iter().cartesian_product(&route.actions) {
            let action = unit.facts.name(*action);
            let is_own = handlers.functions.iter().any(|it| it.name() == action && it.unit.is_project());
            for hook in table.get(action).filter(|_| !is_own && class.unit.is_project()).into_iter().flatten() {
                handlers.hooks.extend(self.methods(unit, class, hook).into_iter().filter(|it| it.unit.is_project()));
            }
        }
        handlers
    }

    /// A closure is no symbol, so in `probe := newProbe(db)` the function that makes it stands for it.
    fn makers(&mut self, unit: Unit<'a>, variable: ExprId) -> Vec<Item<'a>> {
        let Expr::Local(variable) = unit.facts.expr(variable) else { return Vec::new() };
        let facts = unit.facts;
        // It may be one of several that are assigned at once.
        let whole = |value: &ExprId| match facts.expr(*value) {
            Expr::Item { of, index } => match facts.expr(of) {
                Expr::Tuple(values) => facts.exprs_in(values).get(index as usize).copied(),
                _ => Some(of),
            },
            _ => None,
        };
        let value = std::iter::successors(Some(facts.decl(variable).value), whole).last().unwrap_or_default();
        let Expr::Call { callee, .. } = facts.expr(value) else { return Vec::new() };
        let mut makers = self.evaluator.named_by(unit, callee);
        makers.retain(|maker| maker.is_function() && maker.unit.is_project());
        makers
    }

    /// The functions that a value leads to, through calls such as `login_required(View.as_view())`.
    fn unwrap(&mut self, unit: Unit<'a>, value: ExprId, actions: &[NameId], depth: usize) -> Option<Handlers<'a>> {
        let facts = unit.facts;
        match facts.expr(value) {
            _ if depth > MAX_WRAPPERS => return None,
            Expr::Call { callee, args } => {
                if let Expr::Member { of, .. } = facts.expr(callee)
                    && matches!(self.evaluator.value(unit, of), Value::Class(_))
                    && !actions.is_empty()
                {
                    return self.unwrap(unit, of, actions, depth + 1);
                }
                let inner =
                    facts.exprs_in(args).iter().rev().filter(|arg| !matches!(facts.expr(**arg), Expr::Named { .. }));
                let inner = inner.filter_map(|arg| self.unwrap(unit, *arg, actions, depth + 1));
                // It is the last function, or where types are declared, the one that takes most: `web(show, isReader)`.
                // A class counts though it inherits all its actions.
                let is_view = |it: &Handlers| actions.len() > 1 && it.controller.is_some_and(|it| it.unit.is_project());
                let found = inner.filter(|it| !it.functions.is_empty() || is_view(it)).min_by_key(|it| {
                    let first = it.functions.first().filter(|_| !unit.rules().types.is_dynamic());
                    Reverse(first.map(|function| function.params().count()))
                });
                if let Some(mut handlers) =
                    found.filter(|it| is_view(it) || !it.functions.iter().all(|it| self.takes_only_builtins(*it)))
                {
                    let wrapper = if let Expr::Call { callee, .. } = facts.expr(callee) { callee } else { callee };
                    handlers.wrappers.insert(0, facts.last_name(wrapper));
                    return Some(handlers);
                }
            }
            Expr::Local(local) if facts.decl(local).role == Role::Variable && facts.decl(local).value.is_some() => {
                return self.unwrap(unit, facts.decl(local).value, actions, depth + 1);
            }
            // A variable that holds a wrapped handler, as `const GET = withAuth(show)` does.
            Expr::Name { .. } | Expr::Member { .. }
                if let [variable] = self.evaluator.named_by(unit, value)[..]
                    && variable.decl().role == Role::Variable
                    && variable.unit.is_project()
                    && matches!(variable.unit.facts.expr(variable.decl().value), Expr::Call { .. })
                    && let Some(held) = self.unwrap(variable.unit, variable.decl().value, actions, depth + 1)
                    && (held.controller.is_some() || !held.wrappers.is_empty()) =>
            {
                return Some(held);
            }
            _ => {}
        }
        let value = match facts.text(value) {
            // Configuration names a class in a text.
            Some(name) => Value::either(
                self.evaluator.symbols_for(unit, name).into_iter().map(|(class, _)| Value::object(class, Vec::new())),
            ),
            None => self.evaluator.value(unit, value),
        };
        let mut handlers = Handlers { is_open: value.alternatives().len() > 1, ..Handlers::default() };
        for one in value.alternatives() {
            match one {
                Value::Function(function) => handlers.functions.extend(function.candidates.iter().copied()),
                _ if let Some(class) = one.instance().class_item() => {
                    handlers.controller = Some(class);
                    for action in actions {
                        handlers.functions.extend(self.methods(unit, class, facts.name(*action)));
                    }
                }
                _ => {}
            }
        }
        Some(handlers)
    }

    /// Where types are declared, such a function is a callback for the handler's maker, as no request fits in.
    fn takes_only_builtins(&mut self, function: Item<'a>) -> bool {
        let mut is_builtin = |parameter: Item<'a>| {
            let meaning = self.evaluator.meaning(function.unit, parameter.decl().ty);
            meaning.iter().flat_map(|hit| hit.items()).any(|ty| ty.unit.is_prelude())
        };
        let mut parameters = function.params().peekable();
        !function.unit.rules().types.is_dynamic() && parameters.peek().is_some() && parameters.all(&mut is_builtin)
    }

    fn methods(&mut self, from: Unit<'a>, class: Item<'a>, name: &str) -> Vec<Item<'a>> {
        let meaning = self.evaluator.declared_member(from, &Value::object(class, Vec::new()), name, Want::Method);
        meaning
            .iter()
            .flat_map(|hit| hit.items())
            .filter(|item| item.is_function() && item.symbol().is_some())
            .collect()
    }

    /// The methods that stand in for an abstract one, or else `method` itself.
    pub(super) fn implementations(&mut self, method: Item<'a>) -> Vec<Item<'a>> {
        let (class, mut found) = (method.parent(), Vec::new());
        if method.decl().kind == Kind::Method && (class.decl().kind.is_interface() || method.is(Traits::ABSTRACT)) {
            let key = redefinition_key(method.unit.family(), class.name(), method.name());
            for file in self.evaluator.view.each_provider(key).take(MAX_IMPLEMENTATIONS) {
                let namesakes = self.evaluator.view.members_anywhere(self.evaluator.view.unit(file), method.name());
                found.extend(namesakes.filter(|it| self.evaluator.overridden(*it).contains(&method)));
            }
        }
        if found.is_empty() { vec![method] } else { found }
    }

    /// A class and its ancestors, nearest first. Anything else has only itself.
    pub(super) fn lineage(&mut self, item: Item<'a>) -> Vec<Item<'a>> {
        if !item.is_class() {
            return vec![item];
        }
        let mro = self.evaluator.mro(item);
        mro.ancestors
            .iter()
            .flat_map(|ancestor| ancestor.bodies.iter().copied())
            .filter(|it| it.unit.is_project())
            .collect()
    }

    /// After the `overall` guards, those of its routers that hold at every address, and those of its controller and handlers.
    pub(super) fn guards(
        &mut self,
        overall: Vec<Applied<'a>>,
        addresses: &[Address<'a>],
        handlers: &Handlers<'a>,
        action: &str,
    ) -> Vec<Applied<'a>> {
        let holding = |address: &Address<'a>| {
            let path = address.path();
            let is_lifted = |name| address.guards.iter().any(|it| it.guard.is_lifted && it.name() == name);
            address.guards.iter().filter(|guard| guard.covers(&path) && !is_lifted(guard.name())).cloned().collect_vec()
        };
        let mut guards = addresses.first().map(holding).unwrap_or_default();
        for others in addresses.iter().skip(1).map(holding) {
            guards.retain(|guard| others.iter().any(|other| other.name() == guard.name()));
        }
        guards.retain(|guard| !self.is_router(guard));
        guards.splice(..0, overall);
        let class = handlers.controller.or(handlers.functions.first().map(|it| it.parent()).filter(|it| it.is_class()));
        for class in class.map(|class| self.lineage(class)).unwrap_or_default().into_iter().rev() {
            self.add_filters(&mut guards, class, action);
        }
        // Where each method has a handler, only what guards them all guards the route.
        let mut each = handlers.functions.iter().map(|function| {
            let mut guards = guards.clone();
            self.add_filters(&mut guards, *function, action);
            guards
        });
        let shared = each.next().map(|first| {
            each.fold(first, |all, one| {
                all.into_iter().filter(|it| one.iter().any(|other| other.name() == it.name())).collect()
            })
        });
        guards = shared.unwrap_or(guards);
        // What a guard stands for or depends on runs too.
        let lifted =
            addresses.iter().flat_map(|it| &it.guards).filter(|it| it.guard.is_lifted).map(Applied::name).collect_vec();
        let mut next = 0;
        while let Some(guard) = guards.get(next).cloned().filter(|_| next < MAX_GUARDS) {
            let mut inner =
                self.targets(&guard, None).into_iter().flat_map(|function| self.filters(function)).collect_vec();
            inner.retain(|(_, filter)| filter.traits.contains(Traits::TRANSPARENT));
            for (unit, filter) in inner.into_iter().chain(self.members_of(&guard)) {
                let inner = Applied { unit, guard: &filter.guard, under: None };
                let is_new = guards.iter().all(|known| known.name() != inner.name());
                guards.extend((is_new && !lifted.contains(&inner.name())).then_some(inner));
            }
            next += 1;
        }
        guards
    }

    /// What a guard such as `web` or `role:admin` is declared to stand for, in the nearest file that says so.
    fn members_of(&self, group: &Applied<'a>) -> Vec<(Unit<'a>, &'a Filter)> {
        let (view, name) = (&self.evaluator.view, group.name().split(':').next().unwrap_or_default());
        let mut files = if group.guard.value.is_some() {
            Vec::new()
        } else {
            view.providers(Space::Channel.key(GUARD_GROUP, name))
        };
        view.keep_nearest(&mut files, view.path(group.unit.id), 1);
        let units = files.into_iter().map(|file| view.unit(file));
        let filters = units.flat_map(|unit| routing(view, unit).filters.iter().map(move |filter| (unit, filter)));
        filters.filter(|(unit, filter)| unit.facts.name(filter.group) == name).collect()
    }

    fn add_filters(&mut self, guards: &mut Vec<Applied<'a>>, on: Item<'a>, action: &str) {
        for (unit, filter) in self.filters(on) {
            let has = |names: &[NameId]| names.iter().any(|name| unit.facts.name(*name) == action);
            let applied = Applied { unit, guard: &filter.guard, under: None };
            match filter.traits.contains(Traits::HIDDEN) {
                _ if has(&filter.except) || !filter.only.is_empty() && !has(&filter.only) => {}
                true => guards.retain(|guard| guard.name() != applied.name()),
                false => guards.push(applied),
            }
        }
    }

    /// The methods that the decorators of a route's only handler allow. Empty if they say nothing.
    pub(super) fn allowed_methods(&mut self, handlers: &Handlers<'a>) -> Vec<String> {
        let [function] = handlers.functions[..] else { return Vec::new() };
        let stated = self.filters(function).into_iter().find(|(_, filter)| !filter.methods.is_empty());
        stated
            .iter()
            .flat_map(|(unit, filter)| filter.methods.iter().map(|it| unit.facts.name(*it).to_owned()))
            .collect()
    }

    /// The filters on a definition, and on the aliases that its parameters have as their types.
    pub(super) fn filters(&mut self, on: Item<'a>) -> Vec<(Unit<'a>, &'a Filter)> {
        let mut holders = vec![on];
        for parameter in on.params().filter(|_| on.is_function()) {
            let meaning = self.evaluator.meaning(on.unit, parameter.decl().ty);
            holders.extend(meaning.iter().flat_map(|hit| hit.items()).filter(|ty| !ty.is_class()));
        }
        let on_holder = |holder: Item<'a>| {
            let filters = routing(&self.evaluator.view, holder.unit).filters.iter();
            filters
                .filter(move |filter| filter.on == holder.id && !filter.group.is_some())
                .map(move |filter| (holder.unit, filter))
        };
        holders.into_iter().flat_map(on_holder).collect()
    }

    /// In `app.use("/x", value)`, only the value tells a mount from middleware.
    fn is_router(&mut self, applied: &Applied<'a>) -> bool {
        let items = self.mounted(applied.unit, applied.guard.value, 0);
        let is_function = items.iter().any(|item| item.is_function());
        items.into_iter().any(|item| {
            let (facts, routing) = (item.unit.facts, routing(&self.evaluator.view, item.unit));
            let places =
                routing.routes.iter().map(|route| &route.place).chain(routing.mounts.iter().map(|it| &it.place));
            let is_whole_file = !item.id.is_some() && !is_function;
            places.into_iter().any(|place| {
                let is_on_it = item.decl().role == Role::Variable && facts.last_name(place.router) == item.name();
                is_whole_file || is_on_it || item.id.is_some() && place.holder == item.id && !place.path.is_empty()
            })
        })
    }

    /// The symbols that a guard runs. One that is only a text may be a method of the controller.
    pub(super) fn targets(&mut self, applied: &Applied<'a>, controller: Option<Item<'a>>) -> Vec<Item<'a>> {
        let Applied { unit, guard, .. } = *applied;
        if !guard.value.is_some() {
            return controller.map(|class| self.methods(unit, class, applied.name())).unwrap_or_default();
        }
        let found = self.unwrap(unit, guard.value, &guard.actions, 0).unwrap_or_default();
        if !found.functions.is_empty() {
            return found.functions;
        }
        self.evaluator.meaning(unit, guard.value).iter().flat_map(|hit| hit.items()).collect()
    }
}
