//! Finds what a bare name means: through scopes, imports, re-exports and shared namespaces.

mod automatic;
pub mod barrels;
mod compact;
pub mod exports;
pub mod globs;
pub mod guess;
mod modules;
pub mod namespaces;
mod packages;
mod prelude;
pub mod prose;

use std::rc::Rc;

use smallvec::smallvec;

use globs::Search;
use namespaces::around;

use crate::facts::{Role, ScopeId, ScopeKind, Traits, Want};
use crate::languages::{Import, Overloads};
use crate::model::{Evidence, External, Kind};
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entities, Entity, Hit, Meaning, Module, Value};
use crate::resolve::incremental::keys::namespace_of;
use crate::resolve::incremental::view::{Item, Unit};

impl<'a> Evaluator<'a> {
    pub fn lookup(&mut self, unit: Unit<'a>, start: ScopeId, name: &'a str, want: Want) -> Meaning<'a> {
        let found = |entities: Entities<'a>| {
            let is_own = matches!(entities.first(), Some(Entity::Item(item)) if item.unit.id == unit.id);
            Hit::meaning(entities, &Value::Unknown, if is_own { Evidence::Scope } else { Evidence::Import })
        };
        let rules = unit.rules();
        for scope in unit.facts.scopes_around(start) {
            let owner = unit.owner(scope);
            let meaning = match unit.facts.scope(scope).kind {
                ScopeKind::Class | ScopeKind::Function if rules.scopes.implicit_this => {
                    let local = if owner.is_function() { self.in_scope(owner, name, want) } else { Entities::new() };
                    if !local.is_empty() {
                        return found(local);
                    }
                    let this = self.implied_receiver(unit, scope);
                    let mut meaning = self.member_or_extension(unit, &this, name, want);
                    if meaning.is_empty() && !owner.is_function() {
                        meaning = found(self.through_globs(owner, name, want));
                    }
                    meaning
                }
                ScopeKind::Module
                    if rules.inheritance.modules_are_mixins
                        && scope == start
                        && !name.starts_with(char::is_uppercase)
                        && let this = self.this_around(unit, scope)
                        && let meaning = self.declared_member(unit, &this, name, want)
                        && !meaning.is_empty() =>
                {
                    meaning
                }
                ScopeKind::Class if scope != start => continue,
                _ => found(self.in_scope(owner, name, want)),
            };
            if !meaning.is_empty() {
                return meaning;
            }
        }
        let mut entities = Entities::new();
        if rules.namespaces.shared {
            let own = namespace_of(self.view.path(unit.id), unit.facts, ScopeId::NONE).unwrap_or_default();
            for namespace in around(&own).filter(|_| rules.namespaces.nested) {
                entities = or_else(entities, || self.in_namespace(unit, namespace, name, want));
            }
            for glob in self.global_globs(unit) {
                entities = or_else(entities, || self.search_glob(unit, glob, false, &mut Search::new(name, want)));
            }
            entities = or_else(entities, || self.through_project(unit, name, want));
        } else if want == Want::Macro {
            entities = self.shared(unit, "", name, want);
        }
        entities = or_else(entities, || self.builtin(unit, name, want));
        entities = or_else(entities, || self.bridged_global(unit, name, want));
        if entities.is_empty() && rules.imports.automatic && unit.is_project() {
            entities = self.imported_automatically(unit, name, want);
        }
        if rules.namespaces.shared && want != Want::Method {
            entities = or_else(entities, || self.subnamespace(unit, "", name));
        }
        entities = or_else(entities, || self.constant_in_library(unit, name));
        if rules.scopes.implicit_this && want != Want::Type {
            entities = or_else(entities, || self.root_member(unit, name, want));
        }
        if entities.is_empty() && rules.imports.unlisted && name.starts_with(char::is_uppercase) {
            let package = rules.prelude.packages[0].to_owned();
            entities.push(Entity::External(Rc::new(External { qualified: name.to_owned(), package })));
        }
        // Where packages are in view without an import, the one that is imported proves nothing.
        // Nor does it hold `akka` in `import akka.actor`, which is a package too.
        let is_package = rules.namespaces.open && want == Want::Type && name.starts_with(char::is_lowercase);
        if !(rules.namespaces.open && rules.namespaces.nested || is_package) {
            entities = or_else(entities, || self.through_external_glob(unit, start, name, want));
        }
        if want == Want::Method {
            entities = or_else(entities, || self.inherited_from_library(unit, start, name));
        }
        // No file defines it, and any may be meant of the packages that are in view.
        let is_type = matches!(want, Want::Type | Want::Generic(_)) || name.starts_with(char::is_uppercase);
        if entities.is_empty() && rules.namespaces.open && is_type {
            let package = if name.starts_with(char::is_uppercase) { rules.prelude.packages[0] } else { name };
            let external = External { qualified: name.to_owned(), package: package.to_owned() };
            return Hit::meaning(smallvec![Entity::External(Rc::new(external))], &Value::Unknown, Evidence::Convention);
        }
        found(entities)
    }

    /// What a name means in one scope, to the code within it.
    fn in_scope(&mut self, owner: Item<'a>, name: &'a str, want: Want) -> Entities<'a> {
        let unit = owner.unit;
        let own = self.view.members(owner, name).filter(|member| !member.is(Traits::OUTWARD));
        let mut entities = self.follow_imports(own.clone(), want);
        let path = self.view.path(unit.id);
        if let Some(namespace) = namespace_of(path, unit.facts, owner.decl().body).filter(|_| unit.is_project()) {
            // Other files may hold a prototype's definition, more overloads, or more of a namespace.
            let overloaded = |member: &Item| member.is_function() && unit.rules().calls.overloads != Overloads::None;
            let settled =
                |member: Item| member.is(Traits::FILE_LOCAL) || !member.is(Traits::PROTOTYPE) && !overloaded(&member);
            if entities.is_empty() || !own.clone().any(settled) {
                let shared = match unit.rules().namespaces.global_modules {
                    true => self.shared(unit, &namespace, name, want),
                    false => self.in_namespace(unit, &namespace, name, want),
                };
                entities = or_else(shared, || entities);
            }
            // `namespace a.b.c` opens three at once.
            for outer in around(&namespace).take(owner.name().matches('.').count()) {
                entities = or_else(entities, || self.in_namespace(unit, outer, name, want));
            }
        }
        if !owner.id.is_some() && entities.is_empty() && unit.is_dependency() {
            entities = self.implicit_in_library(unit, name);
        } else if !owner.id.is_some() && matches!(want, Want::Type | Want::Any) && entities.is_empty() {
            let implicit = unit.facts.language.modules.implicit(&self.view, &Import::new(name, path, &[]));
            entities.extend(implicit.and_then(|located| self.located(unit, &[], located)));
        }
        or_else(entities, || self.through_globs(owner, name, want))
    }
}

pub fn or_else<'a>(entities: Entities<'a>, other: impl FnOnce() -> Entities<'a>) -> Entities<'a> {
    if entities.is_empty() { other() } else { entities }
}

pub fn fits(entity: &Entity, want: Want) -> bool {
    let item = match entity {
        Entity::Item(item) => *item,
        Entity::Module(Module::Body(module)) if !module.unit.rules().imports.modules_are_values => {
            return matches!(want, Want::Type | Want::Any);
        }
        Entity::Module(_) => return !matches!(want, Want::Method | Want::Macro),
        Entity::External(_) => return true,
    };
    let (kind, rules) = (item.decl().kind, item.unit.rules());
    let is_variable = matches!(kind, Kind::Field | Kind::Variable | Kind::Constant) && !item.is(Traits::VARIANT);
    let arity = || {
        if rules.types.named_by_arity && !kind.is_function() && rules.prelude.rest_type != Some(item.name()) {
            item.generics().count()
        } else {
            0
        }
    };
    match want {
        _ if kind == Kind::Section => false,
        _ if rules.constructors.unnameable && item.is(Traits::CONSTRUCTOR) => false,
        _ if item.is(Traits::CONSTRUCTOR)
            && !rules.constructors.named_after_class
            && item.name() == item.parent().name() =>
        {
            false
        }
        Want::Any | Want::Template => true,
        Want::Generic(count) => arity() == usize::from(count),
        _ if arity() > 0 => false,
        _ if item.decl().role == Role::Import => want == Want::Value,
        Want::Macro => kind == Kind::Macro || item.unit.is_prelude() && kind.is_function(),
        _ if kind == Kind::Macro => !item.is(Traits::GLOBAL),
        _ if kind == Kind::Module && !rules.imports.modules_are_values => want == Want::Type,
        Want::Type => !kind.is_function() && (!is_variable || rules.types.are_values),
        Want::Field => !kind.is_function() || item.is(Traits::PROPERTY),
        Want::Method => !is_variable,
        Want::Value => !(rules.types.erased && matches!(kind, Kind::Interface | Kind::Type)),
    }
}
