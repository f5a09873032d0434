//! Functions that are called like members of a type which they are no part of, and receivers that go unwritten.

use super::evaluator::Evaluator;
use super::keys::Space;
use super::value::{Entities, Entity, Hit, Meaning, Value, items};
use super::view::{Item, Unit};
use crate::facts::{DeclId, ExprId, List, ScopeId, ScopeKind, Traits, Want};
use crate::model::Evidence;

impl<'a> Evaluator<'a> {
    /// The value whose member is sought. Where brackets are optional, a function there has been called.
    pub fn receiver(&mut self, unit: Unit<'a>, expr: ExprId) -> Value<'a> {
        let value = self.value(unit, expr);
        if !unit.rules().optional_brackets || !matches!(value, Value::Function(_)) {
            return value;
        }
        let mut meaning = self.meaning(unit, expr);
        if meaning.is_empty() {
            return value;
        }
        let takes_nothing = |entity: &mut Entity| matches!(entity, Entity::Item(item) if item.params().all(|param| param.is(Traits::OPTIONAL)));
        meaning.iter_mut().for_each(|hit| hit.entities.retain(takes_nothing));
        match self.value_of(unit, &meaning) {
            function @ Value::Function(_) => self.call(&function, unit, List::default()),
            property => property,
        }
    }

    /// What a bare name within a scope may be a member of, and what `this` means there.
    pub fn implied_receiver(&mut self, unit: Unit<'a>, scope: ScopeId) -> Value<'a> {
        let (body, owner) = (unit.facts.scope(scope), unit.owner(scope));
        if body.kind == ScopeKind::Class && !body.receiver.is_some() {
            return self.this(unit, scope);
        }
        if owner.decl().name.is_some() {
            // A receiver that is a named parameter is never implied.
            return if owner.is(Traits::RECEIVER) { Value::Unknown } else { self.ty(unit, body.receiver) };
        }
        if !unit.rules().closure_receivers {
            return Value::Unknown;
        }
        let expected = self.value(unit, body.expected);
        let Some(signature) = self.signature(&expected) else { return Value::Unknown };
        let function = signature.candidates[0];
        let receiver = self.ty(function.unit, function.body().receiver);
        self.substitute(&receiver, &signature.receiver, &signature.env)
    }

    /// The getter that another language writes for a field, or the field for an accessor.
    pub fn across_accessor(&mut self, from: Unit<'a>, receiver: &Value<'a>, name: &str, want: Want) -> Meaning<'a> {
        let field = name.strip_prefix("get").or(name.strip_prefix("set"));
        let (other, want) = match (want, field.and_then(|field| field.split_at_checked(1)), name.split_at_checked(1)) {
            (Want::Method, Some((first, rest)), _) => (first.to_lowercase() + rest, Want::Field),
            (Want::Field, _, Some((first, rest))) => (format!("get{}{rest}", first.to_uppercase()), Want::Method),
            _ => return Meaning::new(),
        };
        let mut meaning = self.declared_member(from, receiver, &other, want);
        let is_foreign = |item: Item| item.unit.facts.language.name != from.facts.language.name;
        meaning.retain(|hit| hit.items().all(is_foreign));
        meaning
    }

    /// Whether a name was found as the other side of an accessor, so that reading it and calling it change places.
    pub fn is_across_accessor(&mut self, unit: Unit<'a>, expr: ExprId) -> bool {
        let written = unit.facts.last_name(expr);
        let is_getter_of =
            |getter: &str, field: &str| getter.strip_prefix("get").is_some_and(|rest| rest.eq_ignore_ascii_case(field));
        unit.rules().bean_accessors
            && self
                .meaning(unit, expr)
                .iter()
                .flat_map(Hit::items)
                .any(|item| is_getter_of(item.name(), written) || is_getter_of(written, item.name()))
    }

    /// The extension functions of this name that `from` has in view and that accept the receiver.
    pub fn extension_functions(&mut self, from: Unit<'a>, receiver: &Value<'a>, name: &str, want: Want) -> Meaning<'a> {
        if !from.rules().extension_functions || want == Want::Type {
            return Meaning::new();
        }
        let mut offered = self.extensions_in_view(from, name);
        if matches!(receiver, Value::Foreign(_) | Value::Outside(_)) {
            offered.retain(|function| self.may_accept(*function, receiver));
            if !offered.iter().any(|function| self.accepts(*function, receiver)) && !offered.is_empty() {
                return Hit::meaning(self.follow(offered.into_iter(), want), receiver, Evidence::Convention);
            }
        }
        let mut found = self.accepting(offered, receiver, want);
        if found.is_empty() {
            let standard = Unit::builtins(from.facts.language).map(|unit| self.view.members_anywhere(unit, name));
            found = self.accepting(standard.into_iter().flatten().collect(), receiver, want);
        }
        Hit::meaning(found, receiver, Evidence::Type)
    }

    /// On an unknown receiver, the extension functions in view, if no type is known to have a member of that name.
    pub fn sole_extensions(&mut self, from: Unit<'a>, name: &str, want: Want) -> Meaning<'a> {
        let offered = self.extensions_in_view(from, name);
        if offered.is_empty() {
            return Meaning::new();
        }
        let files = self.view.providers(Space::Member.key(from.family(), name));
        let units = files.into_iter().map(|file| self.view.unit(file)).chain(Unit::builtins(from.facts.language));
        let is_rival = |member: Item| member.unit.is_builtin() || !member.body().receiver.is_some();
        if units.flat_map(|unit| self.view.members_anywhere(unit, name)).any(is_rival) {
            return Meaning::new();
        }
        Hit::meaning(self.follow(offered.into_iter(), want), &Value::Unknown, Evidence::Convention)
    }

    fn extensions_in_view(&mut self, from: Unit<'a>, name: &str) -> Vec<Item<'a>> {
        let imported = self.follow(self.view.members(from.item(DeclId::NONE), name), Want::Any);
        let mut offered: Vec<Item> = items(&imported).collect();
        for file in self.view.providers(Space::Receiver.key(from.family(), name)) {
            for function in self.view.members_anywhere(self.view.unit(file), name) {
                let is_in_view = file == from.id
                    || function.is(Traits::EXPORTED)
                        && self.open_namespaces(from).contains(&self.namespace_around(function));
                offered.extend((is_in_view && !offered.contains(&function)).then_some(function));
            }
        }
        offered.retain(|function| function.body().receiver.is_some());
        self.keep_nearest(from, &mut offered);
        offered
    }

    /// How outside types inherit from each other is unknown, so an extension of any open one may apply to another.
    fn may_accept(&mut self, function: Item<'a>, receiver: &Value<'a>) -> bool {
        let target = self.ty(function.unit, function.body().receiver);
        let is_open = |class: Item| class.unit.is_builtin() && class.decl().kind.is_interface();
        self.accepts(function, receiver)
            || self.shapes(&target).iter().any(|shape| match shape.class_item() {
                Some(class) => is_open(class) || class.unit.is_builtin() && matches!(receiver, Value::Outside(_)),
                None => matches!(shape, Value::Foreign(_)),
            })
    }

    fn accepting(&mut self, mut functions: Vec<Item<'a>>, receiver: &Value<'a>, want: Want) -> Entities<'a> {
        functions.retain(|function| function.body().receiver.is_some() && self.accepts(*function, receiver));
        let mut entities = self.follow(functions.into_iter(), want);
        entities.retain(|entity| matches!(entity, Entity::Item(_)));
        entities
    }
}
