//! Functions that are called like members of a type which they are no part of, as `fun String.shout()` is.

use crate::facts::{DeclId, Traits, Want};
use crate::model::Evidence;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entities, Entity, Hit, Meaning, Value, items};
use crate::resolve::incremental::keys::Space;
use crate::resolve::incremental::view::{Item, Unit};
use crate::resolve::types::assignability::UNKNOWN;

impl<'a> Evaluator<'a> {
    /// The extension functions of this name that `from` has in view and that accept the receiver.
    pub fn extension_functions(&mut self, from: Unit<'a>, receiver: &Value<'a>, name: &str, want: Want) -> Meaning<'a> {
        if !from.rules().members.extension_functions || want == Want::Type {
            return Meaning::new();
        }
        let mut offered = self.extensions_in_view(from, name);
        if matches!(receiver, Value::ExternalInstance(_) | Value::ExternalName(_)) {
            offered.retain(|function| self.may_accept(*function, receiver));
            if !offered.iter().any(|function| self.accepts(*function, receiver)) && !offered.is_empty() {
                return Hit::meaning(self.follow_imports(offered.into_iter(), want), receiver, Evidence::Convention);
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
        let is_rival = |member: Item| member.unit.is_prelude() || !member.body().receiver.is_some();
        if units.flat_map(|unit| self.view.members_anywhere(unit, name)).any(is_rival) {
            return Meaning::new();
        }
        Hit::meaning(self.follow_imports(offered.into_iter(), want), &Value::Unknown, Evidence::Convention)
    }

    fn extensions_in_view(&mut self, from: Unit<'a>, name: &str) -> Vec<Item<'a>> {
        let imported = self.follow_imports(self.view.members(from.item(DeclId::NONE), name), Want::Any);
        let mut offered: Vec<Item> = items(&imported).collect();
        for file in self.view.providers(Space::Receiver.key(from.family(), name)) {
            for function in self.view.members_anywhere(self.view.unit(file), name) {
                let is_in_view =
                    file == from.id || function.is(Traits::EXPORTED) && self.is_in_open_namespace(from, function);
                offered.extend((is_in_view && !offered.contains(&function)).then_some(function));
            }
        }
        offered.retain(|function| function.body().receiver.is_some());
        self.keep_nearest(from, &mut offered);
        offered
    }

    fn is_in_open_namespace(&mut self, from: Unit<'a>, item: Item<'a>) -> bool {
        let home = self.namespace_around(item);
        self.open_namespaces(from).iter().any(|open| from.facts.folded(open) == from.facts.folded(&home))
    }

    /// How outside types inherit from each other is unknown, so an extension of any open one may apply to another.
    fn may_accept(&mut self, function: Item<'a>, receiver: &Value<'a>) -> bool {
        let target = self.ty(function.unit, function.body().receiver);
        let is_open = |class: Item| class.unit.is_prelude() && class.decl().kind.is_interface();
        self.accepts(function, receiver)
            || self.apparent_types(&target).iter().any(|shape| match shape.class_item() {
                Some(class) => is_open(class) || class.unit.is_prelude() && matches!(receiver, Value::ExternalName(_)),
                None => matches!(shape, Value::ExternalInstance(_)),
            })
    }

    fn accepting(&mut self, mut functions: Vec<Item<'a>>, receiver: &Value<'a>, want: Want) -> Entities<'a> {
        functions.retain(|function| function.body().receiver.is_some() && self.accepts(*function, receiver));
        let mut entities = self.follow_imports(functions.into_iter(), want);
        entities.retain(|entity| matches!(entity, Entity::Item(_)));
        entities
    }

    /// Whether an extension function can be called on this receiver.
    pub fn accepts(&mut self, function: Item<'a>, receiver: &Value<'a>) -> bool {
        let target = self.ty(function.unit, function.body().receiver);
        if let Value::Variable(parameter) = target {
            let bounds = self.ty(parameter.unit, parameter.decl().ty);
            return receiver.is_known()
                && bounds.facets().iter().all(|bound| self.assignability(receiver, bound) >= UNKNOWN);
        }
        let is_static = matches!(receiver, Value::Class(class) if !class.class_item().is_some_and(|class| class.is(Traits::STATIC)));
        !(is_static && function.is(Traits::RECEIVER)) && self.assignability(receiver, &target) > UNKNOWN
    }
}
