//! Functions that are called like members of a type which they are no part of, and receivers that go unwritten.

use super::evaluator::Evaluator;
use super::keys::Space;
use super::namespaces::items;
use super::value::{Entities, Entity, Hit, Meaning, Value};
use super::view::{Item, Unit};
use crate::facts::{DeclId, ScopeId, ScopeKind, Traits, Want};
use crate::model::Evidence;

impl<'a> Evaluator<'a> {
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

    /// The extension functions of this name that `from` has in view and that accept the receiver.
    pub fn extension_functions(&mut self, from: Unit<'a>, receiver: &Value<'a>, name: &str, want: Want) -> Meaning<'a> {
        if !from.rules().extension_functions || want == Want::Type {
            return Meaning::new();
        }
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
        let mut found = self.accepting(offered, receiver, want);
        if found.is_empty() {
            let standard = Unit::builtins(from.facts.language).map(|unit| self.view.members_anywhere(unit, name));
            found = self.accepting(standard.into_iter().flatten().collect(), receiver, want);
        }
        Hit::meaning(found, receiver, Evidence::Type)
    }

    fn accepting(&mut self, mut functions: Vec<Item<'a>>, receiver: &Value<'a>, want: Want) -> Entities<'a> {
        functions.retain(|function| function.body().receiver.is_some() && self.accepts(*function, receiver));
        let mut entities = self.follow(functions.into_iter(), want);
        entities.retain(|entity| matches!(entity, Entity::Item(_)));
        entities
    }
}
