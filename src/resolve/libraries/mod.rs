//! The declarations behind outside names.
//!
//! A path from an import, such as `shelf.table`, stays an outside name however long it gets, and nothing is read for
//! it. Only when it is used as a type, called or indexed is its declaration sought. What is found on the value that
//! results is an item of a library, which `naming` turns into an outside name again.

mod naming;

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::smallvec;

use crate::facts::{DeclId, Facts, Role, Traits, Want};
use crate::languages::Language;
use crate::model::{Evidence, External, FileId, Kind};
use crate::resolve::eval::value::{Entities, Entity, Hit, Meaning, Module, Value, last_part};
use crate::resolve::eval::{Evaluator, Table};
use crate::resolve::incremental::view::{Item, Unit};

/// Installed dependencies and standard libraries.
pub trait Libraries: Sync {
    /// Whether any can be found for this language.
    fn covers(&self, language: &Language) -> bool;
    /// False if it is plain without a search that none has a dotted name, or anything below it.
    fn may_have(&self, language: &Language, dotted: &str) -> bool;
    fn find(&self, language: &'static Language, from: Importer, request: Request) -> Option<Found>;
    fn facts(&self, file: FileId) -> &Facts;
    /// The outside module that a file is, or is a part of.
    fn name(&self, file: FileId) -> &External;
}

#[derive(Clone, Copy)]
pub enum Importer<'a> {
    Project(&'a str),
    Library(FileId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Request {
    /// The module behind an import's path, which is known to lead outside.
    Import(String),
    /// The file that a dotted name needs no import to stand for: a crate's root, or the file of a PHP class.
    Name(String),
    /// A module below the importer.
    Submodule(String),
    /// Where a library's own import leads, from within these modules of its file. Another package is only named.
    Written { path: String, within: Vec<String> },
}

#[derive(Clone, Debug)]
pub enum Found<Module = FileId> {
    Module(Module),
    /// As [`Located::Enclosing`](crate::languages::Located::Enclosing).
    Enclosing(usize),
    Outside(External),
}

/// What one evaluator has learnt of outside names.
#[derive(Default)]
pub struct Outside<'a> {
    /// The file that imported each outside module, and the path that it wrote.
    imports: FxHashMap<Rc<External>, (Unit<'a>, String)>,
    /// Numbers stand for names as keys.
    numbers: FxHashMap<Rc<External>, u32>,
    meanings: Table<(u32, Want), Meaning<'a>>,
    names: naming::Names<'a>,
}

impl<'a> Evaluator<'a> {
    /// Notes which import the outside modules among `entities` come from.
    pub fn note_imports(&mut self, unit: Unit<'a>, path: &str, entities: &[Entity<'a>]) {
        for entity in entities.iter().filter(|_| self.view.libraries(unit).is_some()) {
            if let Entity::External(module) = entity {
                let known = self.memo.outside.imports.entry(module.clone()).or_insert_with(|| (unit, written(path)));
                known.0 = if unit.is_project() && !known.0.is_project() { unit } else { known.0 };
            }
        }
    }

    /// Where an import of a library leads, from within the `enclosing` modules of its file.
    pub fn locate_in_library(&mut self, unit: Unit<'a>, enclosing: &[Item<'a>], path: &str) -> Entities<'a> {
        let within = enclosing.iter().map(|module| module.name().to_owned()).collect();
        let entities = self.ask(unit, enclosing, Request::Written { path: written(path), within });
        self.note_imports(unit, path, &entities);
        entities
    }

    pub fn library_submodule(&self, module: Unit<'a>, name: &str) -> Entities<'a> {
        self.ask(module, &[], Request::Submodule(name.to_owned()))
    }

    /// What a name means to a library without an import: a crate, or a class of its own namespace.
    pub fn implicit_in_library(&mut self, unit: Unit<'a>, name: &str) -> Entities<'a> {
        let Some(own) = self.view.libraries(unit).map(|libraries| libraries.name(unit.id)) else { return smallvec![] };
        let named = |qualified: String, package: &str| External { qualified, package: package.to_owned() };
        let rules = unit.rules();
        let external = match rules.namespaces.nested {
            true => named(super::incremental::keys::nested_name(&own.qualified, name), &own.package),
            false if rules.imports.modules_are_values => return smallvec![],
            false => named(name.to_owned(), name),
        };
        let exists = rules.prelude.packages.contains(&name)
            || self.view.find_library(unit, Request::Name(external.qualified.clone())).is_some();
        let external = Rc::new(external);
        exists.then_some(Entity::External(external)).into_iter().collect()
    }

    /// A constant that no file defines, if a library does. It needs no import.
    pub fn constant_in_library(&self, from: Unit<'a>, dotted: &str) -> Entities<'a> {
        let libraries = self.view.libraries(from).filter(|_| from.rules().namespaces.compact);
        let package = from.facts.language.modules.outside_package(dotted).to_owned();
        let external = || Entity::External(Rc::new(External { qualified: dotted.to_owned(), package }));
        libraries.is_some_and(|it| it.may_have(from.facts.language, dotted)).then(external).into_iter().collect()
    }

    fn ask(&self, from: Unit<'a>, enclosing: &[Item<'a>], request: Request) -> Entities<'a> {
        let entity = self.view.find_library(from, request).and_then(|found| {
            Some(match found {
                Found::Module(file) => Entity::Module(Module::Body(self.view.unit(file).item(DeclId::NONE))),
                Found::Enclosing(0) => Entity::Module(Module::Body(from.item(DeclId::NONE))),
                Found::Enclosing(depth) => Entity::Module(Module::Body(*enclosing.get(depth - 1)?)),
                Found::Outside(external) => Entity::External(Rc::new(external)),
            })
        });
        entity.into_iter().collect()
    }

    /// `value`, with each outside name in it replaced by what a library declares under that name, if one does.
    pub fn declared_outside(&mut self, from: Unit<'a>, value: Value<'a>, want: Want) -> Value<'a> {
        let mut each = |values: &[Value<'a>]| {
            let is_name = |value: &Value| matches!(value, Value::ExternalName(_) | Value::Either(_) | Value::Tuple(_));
            let declared = values.iter().map(|one| self.declared_outside(from, one.clone(), want));
            values.iter().any(is_name).then(|| declared.collect::<Vec<_>>())
        };
        match &value {
            Value::ExternalName(name) => self.step(|this| this.outside_value(from, name, want)).or_else(|| value),
            Value::Either(values) => each(values).map_or(value, Value::either),
            Value::All(values) => each(values).map_or(value, Value::all),
            Value::Tuple(values) => each(values).map_or(value, |values| Value::Tuple(values.into())),
            _ => value,
        }
    }

    fn outside_value(&mut self, from: Unit<'a>, name: &Rc<External>, want: Want) -> Value<'a> {
        let mut meaning = self.outside_meaning(from, name, want);
        for hit in &mut meaning {
            hit.entities = self.with_default_exports(&hit.entities, want);
            hit.entities.retain(|entity| module_of(entity).is_none());
        }
        meaning.retain(|hit| !hit.entities.is_empty());
        let value = self.value_of(from, &meaning);
        self.note_spelling(from, name, &meaning, &value);
        match value {
            // A library's variable holds a name of yet another.
            Value::ExternalName(other) if other != *name => {
                self.declared_outside(from, Value::ExternalName(other), want)
            }
            value => value,
        }
    }

    /// The module that a library's glob takes its names from.
    pub fn outside_module(&mut self, from: Unit<'a>, name: &Rc<External>) -> Option<Value<'a>> {
        let meaning = self.outside_meaning(from, name, Want::Any);
        let modules = self.with_default_exports(&meaning.first()?.entities, Want::Any);
        let modules = modules.iter().filter_map(module_of).map(|body| Value::Module(Module::Body(body)));
        Some(Value::either(modules)).filter(Value::is_known)
    }

    /// What libraries declare under an outside name. Empty if it leads to none that is installed.
    pub fn outside_meaning(&mut self, from: Unit<'a>, name: &Rc<External>, want: Want) -> Meaning<'a> {
        if !self.view.libraries(from).is_some_and(|it| it.may_have(from.facts.language, &name.qualified)) {
            return Meaning::new();
        }
        let next = self.memo.outside.numbers.len() as u32;
        let number = *self.memo.outside.numbers.entry(name.clone()).or_insert(next);
        self.memoised(|memo| &mut memo.outside.meanings, (number, want), |this| this.seek_outside(from, name, want))
    }

    fn seek_outside(&mut self, from: Unit<'a>, name: &Rc<External>, want: Want) -> Meaning<'a> {
        let found = |entities| Hit::meaning(entities, &Value::Unknown, Evidence::Import);
        let modules = match self.memo.outside.imports.get(name).cloned() {
            Some((importer, path)) => self.imported_modules(importer, &path),
            None => Entities::new(),
        };
        let is_class_path = from.rules().namespaces.nested || from.rules().namespaces.open;
        let may_be_named = modules.is_empty() && (is_class_path || name.qualified == name.package);
        let modules = if may_be_named { self.ask(from, &[], Request::Name(name.qualified.clone())) } else { modules };
        if !modules.is_empty() {
            return found(if is_class_path { self.in_modules(&modules, last_part(name), want) } else { modules });
        }
        let (Some(outer), member) = (outer_name(name), last_part(name)) else { return Meaning::new() };
        let holders = self.outside_meaning(from, &outer, Want::Any);
        let Some(holder) = holders.first() else { return holders };
        let meaning = match self.in_modules(&holder.entities, member, want) {
            entities if !entities.is_empty() => found(entities),
            _ => {
                let value = self.outside_value(from, &outer, Want::Any);
                self.member(from, &value, member, want)
            }
        };
        // A re-export of another package's name is followed, and a member that nothing declares is not known.
        match meaning.first().map(|hit| (&hit.entities[..], hit.evidence)) {
            Some(([Entity::External(_)], Evidence::Type)) => Meaning::new(),
            Some(([Entity::External(other), ..], _)) if meaning[0].items().next().is_none() => {
                let asker = holder.entities.iter().find_map(module_of).map_or(from, |module| module.unit);
                let further = self.outside_meaning(asker, other, want);
                if further.is_empty() { meaning } else { further }
            }
            _ => meaning,
        }
    }

    /// The file that an import leads to, and any `declare module "path"` in it.
    fn imported_modules(&mut self, importer: Unit<'a>, path: &str) -> Entities<'a> {
        let mut modules = self.ask(importer, &[], Request::Import(path.to_owned()));
        if let Some(file) = modules.first().and_then(module_of) {
            let bare = path.strip_prefix("node:").unwrap_or(path);
            let blocks = [bare, &format!("node:{bare}")].map(|name| self.view.members(file, name));
            let blocks = blocks.into_iter().flatten().filter(|block| block.decl().kind == Kind::Module);
            modules.extend(blocks.map(|block| Entity::Module(Module::Body(block))));
        }
        modules
    }

    /// A member of the modules among `entities`, or of the namespaces that they export as a whole.
    fn in_modules(&mut self, entities: &[Entity<'a>], name: &str, want: Want) -> Entities<'a> {
        let search = |this: &mut Self, entities: &[Entity<'a>]| {
            let each = |module| this.module_member(&Module::Body(module), name, want);
            entities.iter().filter_map(module_of).map(each).find(|found| !found.is_empty())
        };
        let found = search(self, entities).or_else(|| {
            let exports = self.with_default_exports(entities, Want::Any);
            search(self, &exports[entities.len()..])
        });
        found.unwrap_or_default()
    }

    /// `entities`, and then what the modules among them stand for: an import names a default export by its module.
    fn with_default_exports(&mut self, entities: &[Entity<'a>], want: Want) -> Entities<'a> {
        let mut all: Entities = entities.into();
        for module in entities.iter().filter_map(module_of) {
            let Some(default) = module.unit.rules().imports.default_export else { continue };
            for export in self.own_exports(module, default, want) {
                match export {
                    Entity::External(other) => {
                        let further = self.outside_meaning(module.unit, &other, want);
                        all.extend(further.into_iter().flat_map(|hit| hit.entities));
                    }
                    _ if all.contains(&export) => {}
                    _ => all.push(export),
                }
            }
        }
        all
    }

    /// The value of a field that a library declares or makes, where that is not its declaration's alone.
    ///
    /// The project's own class in a field counts for more than the type that a library's base gives it. And a
    /// descriptor, such as a column of a model, stands for what it gives.
    pub fn field_with_library(&mut self, from: Unit<'a>, hit: &Hit<'a>, value: Value<'a>) -> Value<'a> {
        let is_field = |item: &Item| item.decl().role == Role::Variable && item.parent().is_class();
        let Some(field) = hit.items().next().filter(is_field) else { return value };
        let bound = |this: &mut Self, value| match field.unit.is_project() && !field.is(Traits::DERIVED) {
            true => this.bound_to_holder(from, &hit.receiver, value),
            false => value,
        };
        if field.unit.is_project() && hit.items().any(|item| item.unit.is_dependency()) {
            let assigned = self.declared(field);
            let is_own = |one: &Value| one.instance().class_item().is_some_and(|class| class.unit.is_project());
            if assigned.alternatives().iter().all(is_own) {
                return bound(self, assigned);
            }
        }
        let value = bound(self, value);
        let is_descriptor =
            hit.receiver.class_item().is_some() && value.class_item().is_some_and(|class| class.unit.is_dependency());
        let Some(getter) = from.rules().protocols.descriptor.filter(|_| is_descriptor) else { return value };
        let getters = self.declared_member(from, &value, getter, Want::Method);
        match getters.first().map(|hit| hit.items().filter(|getter| getter.decl().ty.is_some()).last()) {
            None => value,
            Some(None) => Value::Unknown,
            // The overload for instances comes after the one for the class.
            Some(Some(getter)) => {
                let result = self.return_type(getter);
                self.substitute(&result, &value, &[])
            }
        }
    }
}

/// An import's path, without the options that facts keep after it.
fn written(path: &str) -> String {
    path.split('\0').next().unwrap_or_default().to_owned()
}

fn outer_name(name: &External) -> Option<Rc<External>> {
    let (outer, _) = name.qualified.rsplit_once('.')?;
    Some(Rc::new(External { qualified: outer.to_owned(), package: name.package.clone() }))
}

/// What is left of a result that a library does not declare. Beside an unknown value, a literal is a fallback for a
/// rare case, as in `except KeyError: return []`, and would give its members to most uses wrongly.
pub fn without_fallbacks(result: Value) -> Value {
    let is_literal = |value: &&Value| value.class_item().is_some_and(|class| class.unit.is_prelude());
    if result.is_open() {
        Value::either(result.alternatives().iter().filter(|it| !is_literal(it)).cloned())
    } else {
        result
    }
}

fn module_of<'a>(entity: &Entity<'a>) -> Option<Item<'a>> {
    match entity {
        Entity::Module(Module::Body(module)) => Some(*module),
        Entity::Item(item) if item.decl().role == Role::Definition && item.decl().kind == Kind::Module => Some(*item),
        _ => None,
    }
}
