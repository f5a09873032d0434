//! The members that a name reaches: on the receivers that flow, in subclasses, and by a name that is built.

use std::rc::Rc;

use itertools::Itertools;

use super::fit::is_common;
use super::{Found, Goal, Held, Hop, Path, Tracer};
use crate::facts::{Expr, ExprId, Role, ScopeKind, Traits, Want, Way};
use crate::model::FileId;
use crate::resolve::eval::value::{Hit, Value};
use crate::resolve::incremental::keys::Space;
use crate::resolve::incremental::view::{Item, Unit};

/// A member that more files declare is known only through its receiver.
const MAX_FILES: usize = 16;
/// A field is known by its name alone only if few files declare it, and only near the call.
const MAX_LOOSE_FILES: usize = 4;
const MAX_LOOSE_DEPTH: u32 = 4;
/// The most subclasses that a built name is sought in.
const MAX_HEIRS: usize = 256;

impl<'a> Tracer<'a, '_> {
    /// What a call of this expression may run.
    pub(super) fn callees(&mut self, unit: Unit<'a>, callee: ExprId) -> Rc<Found<'a>> {
        self.find(unit, callee, Goal::Callee)
    }

    pub(super) fn member(&mut self, unit: Unit<'a>, id: ExprId, (of, name, want): (ExprId, &'a str, Want), path: Path) {
        if let Some(ends) = name.split_once('*') {
            return self.through(Hop::Fits(name), |this| this.built_member(unit, of, ends, path));
        }
        let meaning = self.evaluator.meaning(unit, id);
        meaning.iter().for_each(|hit| self.hit(unit, hit, name, path));
        if !meaning.is_empty() && !meaning.iter().any(|hit| hit.is_open) {
            return;
        }
        let is_dynamic = unit.rules().types.is_dynamic();
        if path == Path::WHOLE
            && self.query.goal == Goal::Callee
            && let Some(method) = self.lone_method(unit, of, name)
        {
            self.query.found.is_loose = true;
            return self.hold(Held::Function(method));
        }
        // No class of the project has it, and nothing stores it. Only an object of options may, whose fields no key finds.
        let may_be_option = unit.rules().imports.default_export.is_some()
            && !is_common(name)
            && matches!(unit.facts.expr(of), Expr::Local(local) if unit.facts.decl(local).role == Role::Parameter);
        let view = &self.evaluator.view;
        if is_dynamic && !may_be_option && !self.is_declared(unit, name) && !view.is_offered(Way::Stored.key(name)) {
            return;
        }
        let receivers = self.find(unit, of, Goal::Receiver);
        let mut is_found = false;
        // One doubtful step is allowed, but not two.
        let is_doubtful = receivers.is_loose && is_common(name);
        for &held in receivers.held.iter().filter(|_| !is_doubtful) {
            let meaning = self.evaluator.member(unit, &held.value(), name, want);
            let is_own = meaning.iter().flat_map(Hit::items).any(|item| item.unit.is_project());
            match held {
                Held::Wrapped(_) if !is_own => self.hold(held),
                _ => meaning.iter().for_each(|hit| self.hit(unit, hit, name, path)),
            }
            is_found |= is_own;
        }
        self.query.found.is_loose |= is_found && receivers.is_loose;
        self.query.found.is_crowded |= is_found && receivers.is_crowded;
        if is_found || !is_dynamic {
            return;
        }
        if receivers.is_foreign && !receivers.is_loose && receivers.held.is_empty() {
            self.query.found.is_foreign = true;
            return;
        }
        if self.depth > MAX_LOOSE_DEPTH || !self.spend() {
            return;
        }
        let before = (self.query.found.held.len(), self.query.found.is_foreign);
        let is_field = |member: &Item| member.decl().role == Role::Variable || member.is(Traits::PROPERTY);
        for field in self.declarations_within(MAX_LOOSE_FILES, unit, name).into_iter().filter(is_field) {
            self.item(field, path);
        }
        self.stored_under(unit, name, path);
        self.query.found.is_loose |= (self.query.found.held.len(), self.query.found.is_foreign) != before;
    }

    pub(super) fn is_declared(&self, from: Unit<'a>, name: &str) -> bool {
        [Space::Member, Space::TopLevel]
            .iter()
            .any(|space| self.evaluator.view.is_offered(space.key(from.family(), name)))
    }

    /// A field may also hold what a subclass puts in its place.
    fn hit(&mut self, unit: Unit<'a>, hit: &Hit<'a>, name: &'a str, path: Path) {
        self.entities(&hit.entities, path);
        let Some(field) = hit.items().find(|item| item.decl().role == Role::Variable) else { return };
        if let Some(class) = hit.receiver.instance().class_item()
            && self.query.goal == Goal::Callee
            && self.evaluator.may_be_replaced(field, &hit.receiver)
        {
            for member in self.declared_below(unit, class, name) {
                self.branch(|this| this.item(member, path));
            }
        }
    }

    /// The members of this name in the subclasses of `class`.
    pub(super) fn declared_below(&mut self, from: Unit<'a>, class: Item<'a>, name: &str) -> Vec<Item<'a>> {
        let mut members = self.declarations(from, name);
        members.retain(|member| {
            self.evaluator.reset_budget();
            let holder = member.parent();
            holder.is_class() && self.evaluator.distance(&Value::Variable(holder), class).is_some_and(|steps| steps > 0)
        });
        members
    }

    /// The members of this name in all of the project's classes and objects, unless there are too many.
    pub(super) fn declarations(&self, from: Unit<'a>, name: &str) -> Vec<Item<'a>> {
        self.declarations_within(MAX_FILES, from, name)
    }

    /// What a test declares is a stand-in, which only that test may mean.
    pub(super) fn declarations_within(&self, most: usize, from: Unit<'a>, name: &str) -> Vec<Item<'a>> {
        let view = &self.evaluator.view;
        let all = view.each_provider(Space::Member.key(from.family(), name)).take(4 * most).collect_vec();
        let counts = |file: &&FileId| **file == from.id || !is_test_path(view.path(**file));
        let files =
            all.iter().take_while(|_| all.len() < 4 * most).filter(counts).take(most + 1).copied().collect_vec();
        if files.len() > most {
            return Vec::new();
        }
        let units = files.into_iter().map(|file| view.unit(file)).filter(|unit| unit.family() == from.family());
        let is_member = |item: &Item| {
            item.unit.facts.scope(item.decl().scope).kind == ScopeKind::Class
                && item.symbol().is_some()
                && !item.is(Traits::PROTOTYPE)
        };
        units.flat_map(|unit| view.members_anywhere(unit, name)).filter(is_member).collect()
    }

    /// The members of a receiver, and of its subclasses, whose names have these ends.
    fn built_member(&mut self, unit: Unit<'a>, of: ExprId, (start, end): (&str, &str), path: Path) {
        let fits = |member: &Item| {
            let between = member.name().strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
            between.is_some_and(|between| !between.is_empty())
        };
        for held in self.find(unit, of, Goal::Receiver).held.clone() {
            let mut bodies = vec![held.item()];
            if let Held::Instance(class) | Held::Class(class) = held {
                let classes = self.with_heirs(class);
                let mros = classes.into_iter().map(|class| self.evaluator.mro(class)).collect_vec();
                let ancestors = mros.iter().flat_map(|mro| &mro.ancestors);
                bodies = ancestors.flat_map(|ancestor| ancestor.bodies.iter().copied()).unique().collect();
            }
            for body in bodies.into_iter().filter(|body| body.unit.is_project()) {
                for member in self.evaluator.view.all_members(body).filter(fits) {
                    self.branch(|this| this.item(member, path));
                }
            }
        }
    }

    fn with_heirs(&mut self, class: Item<'a>) -> Vec<Item<'a>> {
        let (mut all, mut next) = (vec![class], 0);
        while let Some(&base) = all.get(next).filter(|_| all.len() < MAX_HEIRS) {
            next += 1;
            self.evaluator.reset_budget();
            for heir in self.evaluator.heirs(base) {
                all.extend((!all.contains(&heir)).then_some(heir));
            }
        }
        all
    }
}

fn is_test_path(path: &str) -> bool {
    let mut words = path.as_bytes().split(|byte| matches!(byte, b'/' | b'.' | b'_' | b'-'));
    words.any(|word| ["test", "tests", "spec", "mocks"].iter().any(|test| word.eq_ignore_ascii_case(test.as_bytes())))
}
