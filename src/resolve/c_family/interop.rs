//! Swift and Objective-C see each other's global names, and each other's members under names of their own.

use itertools::Itertools;

use super::selectors::{corresponds, is_called, is_swift};
use crate::facts::{DeclId, Expr, Role, Traits, Want};
use crate::model::Kind;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entities, Entity, items};
use crate::resolve::incremental::keys::shared_key;
use crate::resolve::incremental::view::{Item, Unit};
use crate::resolve::names::namespaces::MAX_DEFINERS;
use crate::resolve::types::mro::Ancestor;

/// The channel on which a declaration provides the name that it states for the other language.
const RENAMED: &str = "objc";

impl<'a> Evaluator<'a> {
    /// What the other language has under a global name: a class of Swift, or anything in a header.
    pub fn bridged_global(&mut self, from: Unit<'a>, name: &str, want: Want) -> Entities<'a> {
        let Some(family) = from.rules().namespaces.bridged.filter(|_| from.is_project()) else {
            return Entities::new();
        };
        let mut found = self.renamed(family, name);
        found.retain(|item| item.is_class());
        if found.is_empty() {
            let mut files = self.view.providers(shared_key(family, "", name));
            self.view.keep_nearest(&mut files, self.view.path(from.id), MAX_DEFINERS);
            let units = files.into_iter().map(|file| self.view.unit(file)).filter(|unit| unit.family() == family);
            found.extend(units.flat_map(|unit| self.view.members(unit.item(DeclId::NONE), name)));
            found.retain(|item| match is_swift(*item) {
                true => {
                    matches!(item.decl().kind, Kind::Class | Kind::Interface | Kind::Enum) && item.is(Traits::EXPORTED)
                }
                false => self.is_header(item.unit) && item.unit.facts.language.name != "cpp",
            });
        }
        self.keep_nearest(from, &mut found);
        match found.first() {
            Some(header) if header.is(Traits::PROTOTYPE) => self.linked_member(header.unit, "", name, want),
            _ => self.follow_imports(found.into_iter(), want),
        }
    }

    /// What `from` calls `name` among members in both languages. `own` are those that have just that name.
    pub fn with_bridged_members(
        &mut self,
        from: Unit<'a>,
        ancestors: &[Ancestor<'a>],
        name: &str,
        mut own: Entities<'a>,
    ) -> Entities<'a> {
        let Some(family) = from.rules().namespaces.bridged else { return own };
        // A field is never overloaded.
        if items(&own).any(|item| !item.is_function()) {
            return own;
        }
        let bridged = ancestors.iter().flat_map(|ancestor| self.bridged_members(family, ancestor, name)).collect_vec();
        if !bridged.is_empty() {
            own.retain(|entity| !matches!(entity, Entity::Item(item) if item.unit.family() == family));
            own.extend(bridged.into_iter().map(Entity::Item));
        }
        own
    }

    /// The members that a class has in `family`, and that the other language calls `name`.
    pub fn bridged_members(&self, family: &str, class: &Ancestor<'a>, name: &str) -> Vec<Item<'a>> {
        let is_theirs = |body: &Item| body.unit.family() == family && body.unit.is_project();
        let bodies = class.bodies.iter().chain(&class.conformances).copied().filter(is_theirs).collect_vec();
        if bodies.is_empty() {
            return Vec::new();
        }
        let renamed = self.renamed(family, name).into_iter().filter(|member| bodies.contains(&member.parent()));
        let members = bodies.iter().flat_map(|body| self.view.all_members(*body)).collect_vec();
        let mut found = renamed.chain(members.iter().copied().filter(|member| is_called(*member, name))).collect_vec();
        // Only the prototype states a name, and the body has to come along.
        let prototypes = found.iter().filter(|it| it.is(Traits::PROTOTYPE)).map(|it| it.name()).collect_vec();
        found.extend(members.into_iter().filter(|member| prototypes.contains(&member.name())));
        found.into_iter().unique().collect()
    }

    /// The methods of an ancestor in the other language that `method` overrides.
    pub fn overridden_across(&self, method: Item<'a>, ancestor: &Ancestor<'a>) -> Vec<Item<'a>> {
        let Some(family) = method.unit.rules().namespaces.bridged else { return Vec::new() };
        let mut found = self.bridged_members(family, ancestor, method.name());
        found.retain(|other| other.is_function() && is_counterpart(method, *other));
        found
    }

    /// The Swift methods that a prototype in a category declares.
    pub fn implementations(&mut self, prototype: Item<'a>) -> Vec<Item<'a>> {
        let (holder, bridged) = (prototype.parent(), prototype.unit.rules().namespaces.bridged);
        let is_declared = prototype.is(Traits::PROTOTYPE) && holder.decl().role == Role::Extension;
        let Some(family) = bridged.filter(|_| is_declared) else { return Vec::new() };
        let Some(mro) = self.extended_class(holder).map(|class| self.mro(class)) else { return Vec::new() };
        let mut each = mro.ancestors.iter().map(|ancestor| self.bridged_members(family, ancestor, prototype.name()));
        let named = each.find(|found| !found.is_empty()).unwrap_or_default();
        named.into_iter().max_set_by_key(|method| is_counterpart(prototype, *method))
    }

    /// The declarations of a family that state this name. A file states it for the class that its port names.
    fn renamed(&self, family: &str, name: &str) -> Vec<Item<'a>> {
        let ends = self.providers_named(RENAMED, name).into_iter().filter(|(unit, _)| unit.family() == family);
        let declared = ends.filter_map(|(unit, port)| match unit.facts.exprs_in(port.members) {
            [class] if let Expr::Text(class) = unit.facts.expr(*class) => {
                self.view.members(unit.item(DeclId::NONE), unit.facts.name(class)).next()
            }
            _ => Some(unit.item(port.from)),
        });
        declared.collect()
    }
}

fn is_counterpart(one: Item, other: Item) -> bool {
    let is_renamed = one.is(Traits::VERBATIM) || other.is(Traits::VERBATIM);
    is_renamed && one.params().count() == other.params().count()
        || if is_swift(one) { corresponds(one, other) } else { corresponds(other, one) }
}
