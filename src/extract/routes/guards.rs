//! The facts about guards: those of a router, of what is wrapped around one, and of a definition.

use itertools::Itertools;

use super::chains::Step;
use super::spelling::unquoted;
use crate::extract::builder::Builder;
use crate::extract::notes::Note;
use crate::extract::vocabulary::{ExprForm, Head, Part};
use crate::facts::{Expr, ExprId, Filter, Guard, NameId, Place, Traits};
use crate::model::{Branches, method_in};
use crate::syntax::NodeId;

const MAX_ALIASES: usize = 8;

impl<'t> Builder<'t> {
    /// Adds the guards that a step has from its router, states itself, and gets from what is chained on it.
    pub(super) fn add_guards(&mut self, place: &mut Place, step: Step<'t>) {
        self.add_middleware(place, step);
        let (note, is_route) = (step.note, step.note.head == Head::Route);
        let mut notes = self.groups_after(note);
        notes.retain(|group| is_route || group.traits().contains(Traits::HOISTED));
        notes.splice(..0, (!note.traits().contains(Traits::DEFERRED)).then_some(note));
        notes.extend(note.all(Part::Value).filter(|_| !is_route).flat_map(|value| self.wrappers(value).0));
        for note in notes {
            let is_lifted = note.head == Head::Mount && note.traits().contains(Traits::HIDDEN);
            let guards = self.guards(note, note.all(Part::Middleware));
            place.guards.extend(guards.into_iter().map(|guard| Guard { is_lifted, ..guard }));
        }
    }

    /// Adds what a `@use` has put on the router of a step by the time that it is reached.
    fn add_middleware(&mut self, place: &mut Place, step: Step) {
        let Some(of) = step.of.filter(|_| !self.routing.uses.is_empty()) else { return };
        let router = self.expr(self.root(of));
        for note in self.routing.uses.clone() {
            let (Some(of), context) = (note.one(Part::Of), self.context(note.node)) else { continue };
            let guarded = match note.traits().contains(Traits::TRANSPARENT) {
                true if context.branches.contains(Branches::IF) => continue,
                true => self.wrapped(of),
                false if note.node <= step.note.node || note.traits().contains(Traits::HOISTED) => self.root(of),
                false => continue,
            };
            if router.is_some() && self.expr(guarded) == router {
                let own = self.path_of(note, None);
                let under = if own.is_empty() { own } else { [place.path.clone(), own].concat() };
                let is_local_router = |this: &mut Self, node| {
                    this.local_at(node, context).is_some() && this.is_router(node, context) == Some(true)
                };
                let nodes: Vec<_> = note.all(Part::Middleware).filter(|node| !is_local_router(self, *node)).collect();
                let guards = self.guards(note, nodes.into_iter());
                place.guards.extend(guards.into_iter().map(|guard| Guard { under: under.clone(), ..guard }));
            }
        }
    }

    /// The calls around a router, as in `logged(auth(mux))`, and that router.
    pub(super) fn wrappers(&self, node: NodeId) -> (Vec<Note<'t>>, NodeId) {
        let wrapper = |node: NodeId| {
            let note = self.notes.get(self.unwrapped(node), Head::Use)?;
            Some((note, note.one(Part::Of).filter(|of| note.traits().contains(Traits::TRANSPARENT) && *of > node)?))
        };
        let all = std::iter::successors(wrapper(node), |(_, inner)| wrapper(*inner)).collect_vec();
        let inner = all.last().map_or(node, |(_, inner)| *inner);
        (all.into_iter().map(|(note, _)| note).collect(), inner)
    }

    /// The router within wrappers, also where local variables lie between them.
    fn wrapped(&mut self, node: NodeId) -> NodeId {
        let is_name = |this: &Self, node| matches!(this.notes.expr(node), Some((ExprForm::Name, _)));
        let mut node = self.wrappers(node).1;
        for _ in 0..MAX_ALIASES {
            let local = is_name(self, node).then(|| self.local_at(node, self.context(node))).flatten();
            let value = local.and_then(|local| self.tree.spanning(local.initialiser));
            let Some(inner) = value.map(|it| self.unwrapped(self.wrappers(it).1)).filter(|it| is_name(self, *it))
            else {
                break;
            };
            if self.tree.text(inner) == self.tree.text(node) || self.local_at(inner, self.context(inner)).is_none() {
                break;
            }
            node = inner;
        }
        node
    }

    /// A list stands for its elements, and a call for what it calls.
    pub(super) fn guards(&mut self, note: Note, nodes: impl Iterator<Item = NodeId>) -> Vec<Guard> {
        let nodes: Vec<_> = nodes.flat_map(|node| self.alternatives(node)).collect();
        let actions: Vec<_> = note.via().iter().map(|member| self.tables.name(member)).collect();
        let fixed = note.setting(|settings| settings.name.as_deref()).filter(|_| note.head != Head::Route);
        let guard = |node| {
            let is_word = self.literal(node).is_some() || self.notes.expr(node).is_none() || fixed.is_some();
            let mut value = match self.defined_at(node) {
                Some(function) => self.tables.expr(Expr::Local(function)),
                None if is_word => ExprId::NONE,
                None => self.expr(node),
            };
            while let Expr::Call { callee, .. } = self.tables.facts.expr(value) {
                value = callee;
            }
            // As it is written, which may leave off the end of its class's name.
            let (written, name) = (self.tree.text(node), self.tables.facts.last_name(value));
            let is_short = self.tree.subtree(node).len() == 1;
            let name = fixed.unwrap_or(if value.is_some() && !is_short { name } else { unquoted(written) }).to_owned();
            let is_named = !name.is_empty() && !name.contains(char::is_whitespace);
            is_named.then(|| Guard {
                name: self.tables.made_name(&name),
                value,
                actions: actions.clone(),
                ..Guard::default()
            })
        };
        nodes.into_iter().filter_map(guard).collect()
    }

    /// A `@use` without a router is on a definition, or else says what the guard `@key` stands for. With a
    /// `property`, it guards all the routes that take that.
    pub(super) fn complete_filter(&mut self, note: Note<'t>) {
        let [only, except] = [Part::Item, Part::Otherwise].map(|part| {
            let names: Vec<_> = note.all(part).flat_map(|it| self.alternatives(it)).collect();
            names.into_iter().map(|it| self.word(it)).collect::<Vec<_>>()
        });
        let (on, traits) = (self.stands_on(note), note.traits());
        let property = note.setting(|settings| settings.properties.first()).map(|name| self.tables.name(name));
        let group = note.one(Part::Key).map(|key| self.word(key)).or(property).unwrap_or(NameId::NONE);
        let methods = note.all(Part::Method).map(|it| self.tables.name(method_in(self.tree.text(it)))).collect_vec();
        let mut guards = self.guards(note, note.all(Part::Middleware));
        guards.extend((guards.is_empty() && !methods.is_empty()).then(Guard::default));
        for guard in guards {
            let (only, except, methods) = (only.clone(), except.clone(), methods.clone());
            let filter = Filter { on, group, guard, only, except, methods, traits };
            self.tables.facts.routing.filters.push(filter);
        }
    }
}
