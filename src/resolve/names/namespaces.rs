//! Namespaces that files share: paths into them, classes that are written in parts, and what a file has in view.

use std::cmp::Reverse;
use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::or_else;
use crate::facts::{DeclId, Role, ScopeId, Traits, Want};
use crate::languages::{Located, Reach, file_name, folder_of, is_within, shared_depth};
use crate::model::{External, FileId, Kind};
use crate::resolve::calls::overloads::same_parameters;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entities, Entity, Module, Value, items, last_part};
use crate::resolve::incremental::keys::{GLOBS, Space, namespace_of, nested_name, shared_key};
use crate::resolve::incremental::view::{Item, Unit};

/// A name that more files than this define, such as `main`, is sought in the nearest of them.
pub const MAX_DEFINERS: usize = 32;

impl<'a> Evaluator<'a> {
    pub fn in_namespace(&mut self, from: Unit<'a>, namespace: &str, name: &str, want: Want) -> Entities<'a> {
        let entities = self.shared(from, namespace, name, want);
        or_else(
            entities,
            || if want == Want::Method { Entities::new() } else { self.subnamespace(from, namespace, name) },
        )
    }

    pub fn subnamespace(&mut self, from: Unit<'a>, outer: &str, name: &str) -> Entities<'a> {
        self.located(from, &[], Located::Namespace(nested_name(outer, name)))
            .filter(|entity| matches!(entity, Entity::Module(_)))
            .into_iter()
            .collect()
    }

    /// What a name means in a namespace that files share.
    pub fn shared(&mut self, from: Unit<'a>, namespace: &str, name: &str, want: Want) -> Entities<'a> {
        let mut items = self.declarations(from, namespace, name);
        if from.rules().access.enforced {
            items.retain(|item| item.is(Traits::EXPORTED) || item.unit.id == from.id);
            self.keep_nearest(from, &mut items);
        }
        self.follow_imports(items.into_iter(), want)
    }

    pub fn declarations(&self, from: Unit<'a>, namespace: &str, name: &str) -> Vec<Item<'a>> {
        let here = self.view.path(from.id);
        let mut files = self.view.providers(shared_key(from.family(), namespace, name));
        if from.rules().scopes.ignores_case {
            let key = shared_key(from.family(), &from.facts.folded(namespace), &from.facts.folded(name));
            files = self.view.with_providers(files, key);
        }
        files.retain(|file| self.reach(from, *file) != Reach::Hidden);
        let has_more = self.view.keep_nearest(&mut files, here, MAX_DEFINERS);
        files.sort_by_key(|file| Reverse(shared_depth(self.view.path(*file), here)));
        let mut items = Vec::new();
        for unit in files.into_iter().map(|file| self.view.unit(file)).filter(|unit| unit.family() == from.family()) {
            // The members of a VB.NET module are also those of the namespace around it, to VB.NET.
            let is_promoted = |item: &Item| {
                item.parent().decl().traits.contains(Traits::TRANSPARENT | Traits::STATIC)
                    && unit.facts.language.name == from.facts.language.name
            };
            let scope = |item: &Item| if is_promoted(item) { item.parent().decl().scope } else { item.decl().scope };
            let is_here = |item: &Item| match namespace_of(self.view.path(unit.id), unit.facts, scope(item)) {
                Some(own) => unit.facts.folded(&own) == unit.facts.folded(namespace) && !item.is(Traits::FILE_LOCAL),
                None => item.is(Traits::GLOBAL),
            };
            let is_symbol = |item: &Item| item.decl().symbol != 0 && item.decl().kind != Kind::Module;
            items.extend(self.view.members_anywhere(unit, name).filter(is_symbol).filter(is_here));
        }
        self.keep_closest(from, &mut items);
        self.cut_short(has_more && !items.is_empty());
        items
    }

    pub(super) fn has_namespace(&self, from: Unit, path: &str) -> bool {
        let is_offered = |path: &str| self.view.is_offered(Space::Namespace.key(from.family(), path));
        is_offered(path) || from.rules().scopes.ignores_case && is_offered(&from.facts.folded(path))
    }

    /// Where a namespace sees those around it, an import's path may start in any of them.
    pub fn at_relative_path(&mut self, from: Unit<'a>, scope: ScopeId, path: &str) -> Entities<'a> {
        let own = namespace_of(self.view.path(from.id), from.facts, scope).filter(|_| from.rules().namespaces.nested);
        let own = own.filter(|_| !self.has_namespace(from, path)).unwrap_or_default();
        let first = path.split('.').next().unwrap_or_default();
        let mut starts = std::iter::once(&*own).chain(around(&own)).filter(|start| !start.is_empty());
        let start = starts.find(|start| self.has_namespace(from, &nested_name(start, first)));
        let relative = start.map(|start| self.at_path(from, &nested_name(start, path)));
        relative
            .filter(|found| !matches!(found[..], [] | [Entity::External(_)]))
            .unwrap_or_else(|| self.at_path(from, path))
    }

    /// What a dotted path names: a namespace, something within one, or else something outside.
    fn at_path(&mut self, from: Unit<'a>, path: &str) -> Entities<'a> {
        if self.has_namespace(from, path) {
            return smallvec![Entity::Module(Module::Namespace(path.into(), from.item(DeclId::NONE)))];
        }
        let mut outer = path.rmatch_indices('.').map(|(dot, _)| &path[..dot]);
        let namespace = outer.find(|outer| self.has_namespace(from, outer)).unwrap_or_default();
        let mut parts = path[namespace.len()..].split('.').filter(|part| !part.is_empty());
        let mut entities = self.shared(from, namespace, parts.next().unwrap_or_default(), Want::Any);
        if entities.is_empty() {
            return smallvec![external_path(from, path)];
        }
        for part in parts {
            let holders: Vec<_> = items(&entities).map(|holder| self.declared(holder)).collect();
            let meaning = self.member(from, &Value::either(holders), part, Want::Any);
            entities = meaning.into_iter().flat_map(|hit| hit.entities).collect();
        }
        entities
    }

    /// Whether an import that binds a module under that module's own name binds `name`.
    pub fn is_called(&self, module: &Value, name: &str) -> bool {
        match module {
            Value::Module(Module::Namespace(path, _)) => self.view.is_offered(Space::Package.key(path, name)),
            Value::ExternalName(external) => last_part(external) == name,
            _ => false,
        }
    }

    /// The glob imports that any file makes on behalf of all.
    pub fn global_globs(&self, from: Unit<'a>) -> Vec<Item<'a>> {
        let here = self.view.path(from.id);
        let mut files = self.view.providers(shared_key(from.family(), "", GLOBS));
        // Those of a template are only for the templates below it.
        let applies = |file: FileId| {
            let is_template = self.view.unit(file).rules().scopes.given;
            !is_template || from.rules().scopes.given && is_within(here, folder_of(self.view.path(file)))
        };
        files.retain(|file| self.reach(from, *file) == Reach::Own && applies(*file));
        files.sort_by_key(|file| Reverse(shared_depth(self.view.path(*file), here)));
        let globs = files.into_iter().flat_map(|file| self.view.globs(self.view.unit(file).item(DeclId::NONE)));
        globs.filter(|glob| glob.is(Traits::GLOBAL)).collect()
    }

    /// The namespaces whose members a file can name without qualifying them.
    pub fn open_namespaces(&mut self, unit: Unit<'a>) -> Rc<Vec<String>> {
        self.memoised(
            |memo| &mut memo.namespaces,
            unit.id,
            |this| {
                let (mut open, mut globs) = (Vec::new(), this.global_globs(unit));
                for scope in (0..unit.facts.scopes.len() as u32).map(ScopeId) {
                    globs.extend(this.view.globs(unit.owner(scope)));
                    if let Some(own) = namespace_of(this.view.path(unit.id), unit.facts, scope) {
                        open.extend(around(&own).filter(|_| unit.rules().namespaces.nested).map(str::to_owned));
                        open.push(own);
                    }
                }
                for glob in globs {
                    match this.value(glob.unit, glob.decl().value) {
                        Value::Module(Module::Namespace(path, _)) => open.push(path.to_string()),
                        Value::Class(class) => {
                            open.extend(class.class_item().map(|class| this.namespace_around(class)))
                        }
                        _ => {}
                    }
                }
                open.extend(this.used_by_project(unit).iter().filter_map(|source| match source {
                    Entity::Module(Module::Namespace(path, _)) => Some(path.to_string()),
                    _ => None,
                }));
                Rc::new(open)
            },
        )
    }

    pub fn namespace_around(&self, item: Item) -> String {
        let (path, facts) = (self.view.path(item.unit.id), item.unit.facts);
        facts.scopes_around(item.decl().scope).find_map(|scope| namespace_of(path, facts, scope)).unwrap_or_default()
    }

    /// The declarations that make up one class. The first stands for the whole.
    pub fn class_parts(&mut self, class: Item<'a>) -> SmallVec<[Item<'a>; 1]> {
        if !class.is(Traits::PARTIAL) {
            return smallvec![class];
        }
        let holder = class.parent();
        if !class.unit.rules().namespaces.shared {
            return self.merged_declarations(class);
        }
        let mut parts: SmallVec<[Item; 1]> = if holder.is_class() || holder.is_function() || !class.unit.is_project() {
            self.class_parts(holder).into_iter().flat_map(|body| self.view.members(body, class.name())).collect()
        } else {
            self.declarations(class.unit, &self.namespace_around(class), class.name()).into()
        };
        if let Some(companion) = self.companion(class.unit) {
            let namesakes = self.view.members_anywhere(companion, class.name());
            parts.extend(namesakes.filter(|part| !parts.contains(part)).collect::<Vec<_>>());
        }
        let is_alike = |part: &Item| {
            !class.unit.rules().types.named_by_arity || part.generics().count() == class.generics().count()
        };
        parts.retain(|part| part.is(Traits::PARTIAL) && part.is_class() && is_alike(part));
        parts.sort_by_key(|part| {
            let path = self.view.path(part.unit.id);
            let is_template = part.unit.rules().scopes.given;
            (part.is(Traits::STATIC), is_template, !part.is(Traits::PROTOTYPE), file_name(path).len(), path, part.id)
        });
        if parts.is_empty() { smallvec![class] } else { parts }
    }

    /// Where files share no namespace, the interfaces of a scope merge with each other and with a class of their name.
    fn merged_declarations(&self, class: Item<'a>) -> SmallVec<[Item<'a>; 1]> {
        let is_interface = |part: &Item| part.decl().kind.is_interface();
        let merges = |part: &Item| {
            *part == class
                || part.is(Traits::PARTIAL)
                    && (is_interface(part) || is_interface(&class) || class.unit.is_dependency())
        };
        let mut parts: SmallVec<[Item; 1]> = self.view.members(class.parent(), class.name()).filter(merges).collect();
        parts.sort_by_key(|part| (is_interface(part), part.id));
        if parts.contains(&class) { parts } else { smallvec![class] }
    }

    /// Where several builds define a class of one name, the one that lies nearest is meant.
    pub fn keep_nearest(&self, from: Unit, found: &mut Vec<Item<'a>>) {
        let nearness = |item: &Item| shared_depth(self.view.path(item.unit.id), self.view.path(from.id));
        let is_whole =
            |item: &Item| item.decl().role == Role::Definition && !item.is(Traits::PARTIAL | Traits::PROTOTYPE);
        let rivals = found.clone();
        found.retain(|item| {
            let is_twin = |other: &&Item| {
                is_whole(other)
                    && other.decl().kind == item.decl().kind
                    && other.generics().count() == item.generics().count()
                    && same_parameters(**other, *item)
                    && receiver_name(**other) == receiver_name(*item)
            };
            !is_whole(item) || rivals.iter().filter(is_twin).all(|twin| nearness(twin) <= nearness(item))
        });
    }
}

fn receiver_name(function: Item<'_>) -> &str {
    function.unit.facts.last_name(function.body().receiver)
}

/// The namespaces around one, innermost first, down to the global one.
pub fn around(namespace: &str) -> impl Iterator<Item = &str> {
    namespace.rmatch_indices('.').map(|(dot, _)| &namespace[..dot]).chain((!namespace.is_empty()).then_some(""))
}

pub fn external_path<'a>(from: Unit, path: &str) -> Entity<'a> {
    let package = from.facts.language.modules.outside_package(path).to_owned();
    Entity::External(Rc::new(External { qualified: path.to_owned(), package }))
}
