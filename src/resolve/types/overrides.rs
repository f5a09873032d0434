//! The relations that no name in the source spells out: which method overrides which, and whose member it is.

use crate::facts::{Role, Traits, Want};
use crate::languages::Overloads;
use crate::resolve::calls::overloads::same_parameters;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entity, Value, last_part};
use crate::resolve::incremental::keys::{Space, redefinition_key};
use crate::resolve::incremental::view::Item;

impl<'a> Evaluator<'a> {
    /// The nearest method of the same name and parameters along each direct base.
    pub fn overridden(&mut self, method: Item<'a>) -> Vec<Item<'a>> {
        let rules = method.unit.rules();
        let mut holder = method.parent();
        if method.is(Traits::CONSTRUCTOR)
            || (!method.is(Traits::EXPORTED) || method.is(Traits::STATIC)) && rules.access.enforced
        {
            return Vec::new();
        }
        if holder.decl().role == Role::Extension && holder.body().bases.is_empty() && rules.inheritance.class_overrides
        {
            holder = self.extended_class(holder).unwrap_or(holder);
        }
        let mut found = Vec::new();
        if rules.inheritance.structural_interfaces
            && let Some(class) = self.extended_class(holder).filter(|_| holder.decl().role == Role::Extension)
        {
            let conformances = self.conformances(class);
            let pairs = conformances.iter().flat_map(|conformance| &conformance.methods);
            found.extend(pairs.filter(|(_, own)| *own == method).map(|(required, _)| *required));
        }
        let bases: Vec<_> = self.class_parts(holder).into_iter().flat_map(|part| self.bases(part)).collect();
        for base in bases.iter().filter_map(Value::class_item) {
            if !rules.inheritance.class_overrides && !base.decl().kind.is_interface() {
                continue;
            }
            let mro = self.mro(base);
            let matches = |other: &Item| {
                other.is_function() && (rules.calls.overloads == Overloads::None || same_parameters(method, *other))
            };
            for ancestor in mro.ancestors.chunks(1) {
                let entities = self.inherited_member(ancestor, method.is(Traits::STATIC), method.name(), Want::Method);
                let methods = entities
                    .iter()
                    .filter_map(|entity| if let Entity::Item(item) = entity { Some(*item) } else { None });
                let mut methods: Vec<Item> = methods.filter(matches).collect();
                methods.extend(self.overridden_across(method, &ancestor[0]));
                let has_body = methods.iter().any(|other| !other.is(Traits::PROTOTYPE));
                if !methods.is_empty() {
                    found.extend(methods.into_iter().filter(|other| !(has_body && other.is(Traits::PROTOTYPE))));
                    break;
                }
            }
        }
        if rules.inheritance.explicit_virtual && !found.is_empty() && !self.stands_for_virtual(method, holder) {
            found.clear();
        }
        found.retain(|other| *other != method);
        itertools::Itertools::unique(found.into_iter()).collect()
    }

    /// Whether a method is virtual, and is not the mere prototype of a definition that the project has.
    fn stands_for_virtual(&mut self, method: Item<'a>, class: Item<'a>) -> bool {
        let mro = self.mro(class);
        let bodies = mro.ancestors.iter().flat_map(|ancestor| &ancestor.bodies);
        let alike: Vec<Item> = bodies
            .flat_map(|body| self.view.members(*body, method.name()))
            .filter(|other| same_parameters(method, *other))
            .collect();
        let own = mro.ancestors.first().map_or(&[][..], |own| &own.bodies);
        let is_defined = |other: &Item| !other.is(Traits::PROTOTYPE) && own.contains(&other.parent());
        alike.iter().any(|other| other.is(Traits::VIRTUAL))
            && !(method.is(Traits::PROTOTYPE) && alike.iter().any(is_defined))
    }

    /// Whether the receiver may be of a class of the project that inherits from its type and declares `name` itself.
    pub fn is_redefined_below(&mut self, receiver: &Value<'a>, name: &str) -> bool {
        let is_exact = match receiver {
            Value::Class(instance) => !matches!(**instance, Value::Variable(_)),
            _ => matches!(receiver, Value::Super(_)),
        };
        let own = self.view.own();
        !is_exact
            && self.apparent_types(receiver).iter().any(|ty| {
                let base = match (ty, ty.class_item()) {
                    (Value::ExternalInstance(external), _) => last_part(external),
                    // Few of the world's lists and strings are of a project's own subclass.
                    (_, Some(class)) if !class.unit.is_prelude() || class.decl().kind.is_interface() => class.name(),
                    _ => return false,
                };
                self.view.is_offered(match own.rules().inheritance.structural_interfaces {
                    true => Space::Member.key(own.family(), name),
                    false => redefinition_key(own.family(), base, name),
                })
            })
    }

    /// Whether a subclass may put something of quite another type in the place of a member.
    pub fn may_be_replaced(&mut self, member: Item<'a>, receiver: &Value<'a>) -> bool {
        member.unit.rules().types.is_dynamic() && self.is_redefined_below(receiver, member.name())
    }

    /// The type that an extension adds to.
    pub fn extended_class(&mut self, extension: Item<'a>) -> Option<Item<'a>> {
        self.ty(extension.unit, extension.decl().ty).alternatives().iter().find_map(Value::class_item)
    }
}
