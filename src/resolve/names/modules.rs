//! Modules: where an import leads, and what a module holds.

use std::rc::Rc;

use super::namespaces::{MAX_DEFINERS, external_path};
use super::{fits, or_else};
use crate::facts::{DeclId, NameId, Role, ScopeId, Traits, Want};
use crate::languages::Located;
use crate::model::Kind;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entities, Entity, Meaning, Module};
use crate::resolve::incremental::keys::{namespace_of, nested_name, shared_key};
use crate::resolve::incremental::view::{Item, Unit};

/// Overloads, variants and assignments of one name past this many are left out, as they are compared in pairs.
const MAX_ENTITIES: usize = 256;

impl<'a> Evaluator<'a> {
    pub fn locate(&mut self, unit: Unit<'a>, scope: ScopeId, written: NameId) -> Entities<'a> {
        let path = unit.facts.name(written);
        let owners = unit.facts.scopes_around(scope).map(|scope| unit.owner(scope));
        let mut modules: Vec<Item> = owners.filter(|owner| owner.decl().kind == Kind::Module).collect();
        modules.reverse();
        if unit.is_dependency() {
            return self.locate_in_library(unit, &modules, path);
        }
        let within: Vec<&str> = modules.iter().map(|module| module.name()).collect();
        let places = self.view.locate(unit, scope, written, &within);
        let entities = |located| match located {
            Located::Namespace(path) => self.at_relative_path(unit, scope, &path),
            _ => self.located(unit, &modules, located).into_iter().collect(),
        };
        let entities: Entities = places.into_iter().flat_map(entities).collect();
        self.note_imports(unit, path, &entities);
        entities
    }

    pub fn located(&self, from: Unit<'a>, enclosing: &[Item<'a>], located: Located) -> Option<Entity<'a>> {
        let file = from.item(DeclId::NONE);
        Some(Entity::Module(match located {
            Located::File(path) => Module::Body(self.view.unit(self.view.file_at(&path)?).item(DeclId::NONE)),
            Located::Class(path) => {
                let mut members = self.view.all_members(self.view.unit(self.view.file_at(&path)?).item(DeclId::NONE));
                return members.find(|member| member.is_class()).map(Entity::Item);
            }
            Located::Folder(path) => Module::Folder(path.into(), file),
            Located::Enclosing(depth) => Module::Body(depth.checked_sub(1).map_or(file, |index| enclosing[index])),
            Located::Outside(external) => return Some(Entity::External(Rc::new(external))),
            Located::Doubtful(external, candidates) => {
                self.memo.doubts.borrow_mut().insert(external.qualified.clone(), candidates);
                return Some(Entity::External(Rc::new(external)));
            }
            Located::Namespace(path) if !self.has_namespace(from, &path) => {
                return Some(external_path(from, &path));
            }
            Located::Namespace(path) => Module::Namespace(path.into(), file),
        }))
    }

    pub fn module_member(&mut self, module: &Module<'a>, name: &str, want: Want) -> Entities<'a> {
        let (holder, parent) = match module {
            Module::Namespace(namespace, file) if file.unit.rules().imports.textual => {
                return self.linked_member(file.unit, namespace, name, want);
            }
            Module::Namespace(namespace, file) => {
                let elsewhere =
                    file.unit.rules().namespaces.open.then(|| external_path(file.unit, &nested_name(namespace, name)));
                return or_else(self.in_namespace(file.unit, namespace, name, want), || match elsewhere {
                    Some(elsewhere) => [elsewhere].into(),
                    None => self.constant_in_library(file.unit, &nested_name(namespace, name)),
                });
            }
            Module::Folder(folder, file) => (*file, Located::Folder(folder.to_string())),
            Module::Body(body) => {
                let entities = self.exported(*body, name, want);
                if !entities.is_empty() {
                    return entities;
                }
                if body.unit.is_dependency() {
                    return if body.id.is_some() { entities } else { self.library_submodule(body.unit, name) };
                }
                if body.id.is_some() {
                    let shared = namespace_of(self.view.path(body.unit.id), body.unit.facts, body.decl().body);
                    return shared.map_or(entities, |namespace| self.in_namespace(body.unit, &namespace, name, want));
                }
                (*body, Located::File(self.view.path(body.unit.id).to_owned()))
            }
        };
        let submodule =
            holder.unit.facts.language.modules.submodule(&self.view, self.view.path(holder.unit.id), &parent, name);
        submodule.and_then(|located| self.located(holder.unit, &[], located)).into_iter().collect()
    }

    /// The symbols that stand for a module where code names it: a component's file, or its one declaration.
    pub fn module_symbols(&mut self, module: &Module<'a>) -> Vec<Item<'a>> {
        match module {
            Module::Body(body)
                if body.unit.rules().imports.files_are_components || body.unit.rules().namespaces.global_modules =>
            {
                vec![*body]
            }
            Module::Namespace(name, from) if from.unit.rules().namespaces.global_modules => {
                let files = self.view.providers(shared_key(from.unit.family(), "", name));
                self.cut_short(files.len() > MAX_DEFINERS);
                let units = files.into_iter().take(MAX_DEFINERS).map(|file| self.view.unit(file));
                let declared = units.flat_map(|unit| self.view.members(unit.item(DeclId::NONE), name));
                declared.filter(|item| item.decl().kind == Kind::Module).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Replaces imports by what they import, and keeps what fits.
    pub fn follow_imports(&mut self, items: impl Iterator<Item = Item<'a>>, want: Want) -> Entities<'a> {
        let mut entities = Entities::new();
        for item in items {
            if entities.len() >= MAX_ENTITIES {
                self.cut_short(true);
                break;
            }
            let item = if item.is(Traits::PARTIAL) { self.class_parts(item)[0] } else { item };
            let decl = item.decl();
            let is_link = decl.role == Role::Import || decl.kind == Kind::Module && decl.value.is_some();
            let mut add = |entity: Entity<'a>| {
                if fits(&entity, want) && !entities.contains(&entity) {
                    entities.push(entity);
                }
            };
            let imported = if is_link { self.meaning(item.unit, decl.value) } else { Meaning::new() };
            imported.iter().flat_map(|hit| &hit.entities).cloned().for_each(&mut add);
            if !is_link || imported.is_empty() && item.is(Traits::OUTWARD) && self.is_computed(item) {
                add(Entity::Item(item));
            }
        }
        entities
    }

    /// Whether an export is of a value that has no name, as in `export default new Store()`.
    fn is_computed(&self, export: Item) -> bool {
        use crate::facts::Expr::{Member, Module, Name};
        !matches!(export.unit.facts.expr(export.decl().value), Name { .. } | Member { .. } | Module { .. })
    }
}
