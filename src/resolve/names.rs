//! Finds what a bare name means: through scopes, imports, re-exports and shared namespaces.

use std::rc::Rc;

use smallvec::smallvec;

use super::evaluator::{Evaluator, looks_like_type};
use super::keys::{Space, namespace_of, nested_name, shared_key};
use super::namespaces::{around, outside_path};
use super::value::{Entities, Entity, Hit, Meaning, Module, Value, outside_member};
use super::view::{Item, Unit};
use crate::facts::{DeclId, Role, ScopeId, ScopeKind, Traits, Want};
use crate::languages::{Import, Located, Overloads, shared_depth};
use crate::model::{Evidence, External, Kind};

/// A name that more files than this define, such as `main`, is sought in the nearest of them.
const MAX_DEFINERS: usize = 32;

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
                ScopeKind::Class | ScopeKind::Function if rules.implicit_this => {
                    let local = if owner.is_function() { self.in_scope(owner, name, want) } else { Entities::new() };
                    if !local.is_empty() {
                        return found(local);
                    }
                    let this = self.implied_receiver(unit, scope);
                    let mut meaning = self.member_or_extension(unit, &this, name, want);
                    if meaning.is_empty() && !owner.is_function() {
                        meaning = found(self.through_globs(owner, name, want, &mut vec![owner]));
                    }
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
        if rules.shared_namespaces {
            let own = namespace_of(self.view.path(unit.id), unit.facts, ScopeId::NONE).unwrap_or_default();
            for namespace in around(&own).filter(|_| rules.nested_namespaces) {
                entities = or_else(entities, || self.in_namespace(unit, namespace, name, want));
            }
            for glob in self.global_globs(unit) {
                entities = or_else(entities, || self.through_glob(unit, glob, name, want, &mut Vec::new()));
            }
        } else if want == Want::Macro {
            entities = self.shared(unit, "", name, want);
        }
        entities = or_else(entities, || self.builtin(unit, name, want));
        if rules.shared_namespaces && want != Want::Method {
            entities = or_else(entities, || self.subnamespace(unit, "", name));
        }
        if rules.implicit_this && want != Want::Type {
            entities = or_else(entities, || self.root_member(unit, name, want));
        }
        if entities.is_empty() && rules.unlisted_imports && name.starts_with(char::is_uppercase) {
            let package = rules.standard_packages[0].to_owned();
            entities.push(Entity::Outside(Rc::new(External { qualified: name.to_owned(), package })));
        }
        // Where packages are in view without an import, the one that is imported proves nothing.
        if !(rules.open_namespaces && rules.nested_namespaces) {
            entities = or_else(entities, || self.through_outside_glob(unit, start, name, want));
        }
        if want == Want::Method {
            entities = or_else(entities, || self.inherited_from_outside(unit, start, name));
        }
        // No file defines it, and any may be meant of the packages that are in view.
        let is_type = matches!(want, Want::Type | Want::Generic(_)) || name.starts_with(char::is_uppercase);
        if entities.is_empty() && rules.open_namespaces && is_type {
            let package = if name.starts_with(char::is_uppercase) { rules.standard_packages[0] } else { name };
            let external = External { qualified: name.to_owned(), package: package.to_owned() };
            return Hit::meaning(smallvec![Entity::Outside(Rc::new(external))], &Value::Unknown, Evidence::Convention);
        }
        found(entities)
    }

    /// What a name means in one scope, to the code within it.
    fn in_scope(&mut self, owner: Item<'a>, name: &'a str, want: Want) -> Entities<'a> {
        let unit = owner.unit;
        let own = self.view.members(owner, name).filter(|member| !member.is(Traits::OUTWARD));
        let mut entities = self.follow(own.clone(), want);
        let path = self.view.path(unit.id);
        if let Some(namespace) = namespace_of(path, unit.facts, owner.decl().body).filter(|_| !unit.is_builtin()) {
            // Other files may hold a prototype's definition, more overloads, or more of a namespace.
            let overloaded = |member: &Item| member.is_function() && unit.rules().overloads != Overloads::None;
            let settled =
                |member: Item| member.is(Traits::FILE_LOCAL) || !member.is(Traits::PROTOTYPE) && !overloaded(&member);
            if entities.is_empty() || !own.clone().any(settled) {
                let shared = match unit.rules().global_modules {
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
        if !owner.id.is_some() && matches!(want, Want::Type | Want::Any) && entities.is_empty() {
            let implicit =
                unit.facts.language.modules.implicit(&self.view, &Import { path: name, from: path, within: &[] });
            entities.extend(implicit.and_then(|located| self.located(unit, &[], located)));
        }
        or_else(entities, || self.through_globs(owner, name, want, &mut vec![owner]))
    }

    /// What a name means to those who import from a module.
    fn exported(&mut self, module: Item<'a>, name: &str, want: Want, seen: &mut Vec<Item<'a>>) -> Entities<'a> {
        let members = self.view.members(module, name);
        let renamed = members.clone().any(|member| member.is(Traits::OUTWARD));
        let is_global_script = module.unit.is_builtin() || !module.unit.rules().explicit_exports;
        let visible = members.filter(|member| match renamed {
            true => member.is(Traits::OUTWARD),
            false => is_global_script || member.is(Traits::EXPORTED) || module.id.is_some(),
        });
        let entities = self.follow(visible, want);
        or_else(entities, || self.through_globs(module, name, want, seen))
    }

    fn through_globs(&mut self, owner: Item<'a>, name: &str, want: Want, seen: &mut Vec<Item<'a>>) -> Entities<'a> {
        let from_within = seen.len() == 1 && seen[0] == owner;
        self.search_globs(owner, from_within, name, want, seen)
    }

    fn search_globs(
        &mut self,
        owner: Item<'a>,
        from_within: bool,
        name: &str,
        want: Want,
        seen: &mut Vec<Item<'a>>,
    ) -> Entities<'a> {
        let counts = |glob: &Item| match from_within {
            true => !glob.is(Traits::OUTWARD),
            false => glob.is(Traits::OUTWARD | Traits::PARTIAL) || !owner.unit.rules().explicit_exports,
        };
        for glob in self.view.globs(owner).filter(counts) {
            // A glob's own path can only come from the globs before it.
            if self.is_busy(glob.unit, glob.decl().value) {
                break;
            }
            let entities = match glob.is(Traits::PARTIAL).then(|| self.value(glob.unit, glob.decl().value)) {
                // The files of one library share all their names and imports.
                Some(Value::Module(Module::Body(part))) if !seen.contains(&part) => {
                    seen.push(part);
                    let own = self.follow(self.view.members(part, name), want);
                    or_else(own, || self.step(|this| this.search_globs(part, from_within, name, want, seen)))
                }
                _ => self.through_glob(owner.unit, glob, name, want, seen),
            };
            if !entities.is_empty() {
                return entities;
            }
        }
        Entities::new()
    }

    fn through_glob(
        &mut self,
        from: Unit<'a>,
        glob: Item<'a>,
        name: &str,
        want: Want,
        seen: &mut Vec<Item<'a>>,
    ) -> Entities<'a> {
        let mut found = Entities::new();
        for source in self.value(glob.unit, glob.decl().value).alternatives() {
            let entities = match source {
                _ if glob.is(Traits::SELF_NAMED) && !self.is_called(source, name) => continue,
                _ if glob.is(Traits::SELF_NAMED) => {
                    self.meaning(glob.unit, glob.decl().value).into_iter().flat_map(|hit| hit.entities).collect()
                }
                Value::Module(Module::Body(module)) if seen.contains(module) => continue,
                Value::Module(Module::Body(module)) => {
                    seen.push(*module);
                    self.step(|this| this.exported(*module, name, want, seen))
                }
                Value::Module(Module::Namespace(namespace, _)) => self.shared(from, namespace, name, want),
                Value::Class(_) | Value::Object(_) => {
                    self.declared_member(from, source, name, want).into_iter().flat_map(|hit| hit.entities).collect()
                }
                _ => continue,
            };
            found.extend(entities);
        }
        found
    }

    /// With one glob import from outside, a name that nothing else explains comes from there.
    fn through_outside_glob(&mut self, unit: Unit<'a>, start: ScopeId, name: &str, want: Want) -> Entities<'a> {
        let mut sources: Vec<Rc<External>> = Vec::new();
        for scope in unit.facts.scopes_around(start) {
            for glob in self.view.globs(unit.owner(scope)) {
                if !glob.is(Traits::SELF_NAMED)
                    && !self.is_busy(unit, glob.decl().value)
                    && let Value::Outside(source) = self.value(unit, glob.decl().value)
                    && (want != Want::Method || looks_like_type(&source))
                {
                    sources.push(source);
                }
            }
        }
        if let [only] = &sources[..] { smallvec![Entity::Outside(outside_member(only, name))] } else { Entities::new() }
    }

    pub fn module_member(&mut self, module: &Module<'a>, name: &str, want: Want) -> Entities<'a> {
        let (holder, path) = match module {
            Module::Namespace(namespace, file) if file.unit.rules().textual_includes => {
                return self.linked_member(file.unit, namespace, name, want);
            }
            Module::Namespace(namespace, file) => {
                let elsewhere =
                    file.unit.rules().open_namespaces.then(|| outside_path(file.unit, &nested_name(namespace, name)));
                return or_else(self.in_namespace(file.unit, namespace, name, want), || {
                    elsewhere.into_iter().collect()
                });
            }
            Module::Folder(folder, file) => (*file, &**folder),
            Module::Body(body) => {
                let entities = self.exported(*body, name, want, &mut vec![*body, *body]);
                if !entities.is_empty() {
                    return entities;
                }
                if body.id.is_some() {
                    let shared = namespace_of(self.view.path(body.unit.id), body.unit.facts, body.decl().body);
                    return shared.map_or(entities, |namespace| self.in_namespace(body.unit, &namespace, name, want));
                }
                (*body, self.view.path(body.unit.id))
            }
        };
        let submodule = holder.unit.facts.language.modules.submodule(&self.view, path, name);
        submodule.and_then(|located| self.located(holder.unit, &[], located)).into_iter().collect()
    }

    /// The symbols that stand for a module where code names it: a component's file, or its one declaration.
    pub fn module_symbols(&mut self, module: &Module<'a>) -> Vec<Item<'a>> {
        match module {
            Module::Body(body) if body.unit.rules().files_are_components || body.unit.rules().global_modules => {
                vec![*body]
            }
            Module::Namespace(name, from) if from.unit.rules().global_modules => {
                let files = self.view.providers(shared_key(from.unit.family(), "", name));
                let units = files.into_iter().take(MAX_DEFINERS).map(|file| self.view.unit(file));
                let declared = units.flat_map(|unit| self.view.members(unit.item(DeclId::NONE), name));
                declared.filter(|item| item.decl().kind == Kind::Module).collect()
            }
            _ => Vec::new(),
        }
    }

    fn in_namespace(&mut self, from: Unit<'a>, namespace: &str, name: &str, want: Want) -> Entities<'a> {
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
        if from.rules().overloads == Overloads::Inherited {
            items.retain(|item| item.is(Traits::EXPORTED) || item.unit.id == from.id);
            self.keep_nearest(from, &mut items);
        }
        self.follow(items.into_iter(), want)
    }

    pub fn declarations(&self, from: Unit<'a>, namespace: &str, name: &str) -> Vec<Item<'a>> {
        let here = self.view.path(from.id);
        let mut files = self.view.providers(shared_key(from.family(), namespace, name));
        files.sort_by_key(|file| std::cmp::Reverse(shared_depth(self.view.path(*file), here)));
        let mut items = Vec::new();
        for unit in files
            .into_iter()
            .take(MAX_DEFINERS)
            .map(|file| self.view.unit(file))
            .filter(|unit| unit.family() == from.family())
        {
            let is_here = |item: &Item| match namespace_of(self.view.path(unit.id), unit.facts, item.decl().scope) {
                Some(own) => own == namespace && !item.is(Traits::FILE_LOCAL),
                None => item.is(Traits::GLOBAL),
            };
            let is_symbol = |item: &Item| item.decl().symbol != 0 && item.decl().kind != Kind::Module;
            items.extend(self.view.members_anywhere(unit, name).filter(is_symbol).filter(is_here));
        }
        items
    }

    pub fn builtin(&mut self, from: Unit<'a>, name: &str, want: Want) -> Entities<'a> {
        let Some(builtins) = Unit::builtins(from.facts.language) else { return Entities::new() };
        let file = builtins.item(DeclId::NONE);
        or_else(self.follow(self.view.members(file, name), want), || {
            self.through_globs(file, name, want, &mut vec![file])
        })
    }

    /// The built-in declarations of a name from the standard library: in a module of that name, or else at the top.
    pub fn standard_entities(&mut self, from: Unit<'a>, external: &External) -> Entities<'a> {
        let mut parts = external.qualified.rsplit('.');
        let is_standard = from.rules().standard_packages.contains(&external.package.as_str());
        let (Some(name), Some(owner), true) = (parts.next(), parts.next(), is_standard) else { return Entities::new() };
        let module = self
            .builtin_class(from, owner)
            .filter(|module| module.decl().kind == Kind::Module || from.rules().implicit_this);
        let in_module =
            module.map(|module| self.follow(self.view.members(module, name), Want::Any)).unwrap_or_default();
        let mut entities = or_else(in_module, || self.builtin(from, name, Want::Any));
        entities.retain(|entity| !matches!(entity, Entity::Item(item) if item.decl().kind == Kind::Module));
        entities
    }

    /// Replaces imports by what they import, and keeps what fits.
    pub fn follow(&mut self, items: impl Iterator<Item = Item<'a>>, want: Want) -> Entities<'a> {
        let mut entities = Entities::new();
        for item in items {
            let item = self.parts(item)[0];
            let decl = item.decl();
            let is_link = decl.role == Role::Import || decl.kind == Kind::Module && decl.value.is_some();
            let mut imported = Entities::new();
            if is_link {
                imported = self.meaning(item.unit, decl.value).into_iter().flat_map(|hit| hit.entities).collect();
            }
            if imported.is_empty() && item.is(Traits::OUTWARD) && self.is_computed(item) {
                imported.push(Entity::Item(item));
            }
            for entity in imported.into_iter().chain((!is_link).then_some(Entity::Item(item))) {
                if fits(&entity, want) && !entities.contains(&entity) {
                    entities.push(entity);
                }
            }
        }
        entities
    }

    /// Whether an export is of a value that has no name, as in `export default new Store()`.
    fn is_computed(&self, export: Item) -> bool {
        use crate::facts::Expr::{Member, Module, Name};
        !matches!(export.unit.facts.expr(export.decl().value), Name { .. } | Member { .. } | Module { .. })
    }

    pub fn locate(&mut self, unit: Unit<'a>, scope: ScopeId, path: &str) -> Entities<'a> {
        let owners = unit.facts.scopes_around(scope).map(|scope| unit.owner(scope));
        let mut modules: Vec<Item> = owners.filter(|owner| owner.decl().kind == Kind::Module).collect();
        modules.reverse();
        let within: Vec<&str> = modules.iter().map(|module| module.name()).collect();
        let import = Import { path, from: self.view.path(unit.id), within: &within };
        let places = unit.facts.language.modules.locate(&self.view, &import);
        let entities = |located| match located {
            Located::Namespace(path) => self.at_relative_path(unit, scope, &path),
            _ => self.located(unit, &modules, located).into_iter().collect(),
        };
        places.into_iter().flat_map(entities).collect()
    }

    fn located(&self, from: Unit<'a>, enclosing: &[Item<'a>], located: Located) -> Option<Entity<'a>> {
        let file = from.item(DeclId::NONE);
        Some(Entity::Module(match located {
            Located::File(path) => Module::Body(self.view.unit(self.view.file_at(&path)?).item(DeclId::NONE)),
            Located::Folder(path) => Module::Folder(path.into(), file),
            Located::Enclosing(depth) => Module::Body(depth.checked_sub(1).map_or(file, |index| enclosing[index])),
            Located::Outside(external) => return Some(Entity::Outside(Rc::new(external))),
            Located::Namespace(path) if !self.view.is_offered(Space::Namespace.key(from.family(), &path)) => {
                return Some(outside_path(from, &path));
            }
            Located::Namespace(path) => Module::Namespace(path.into(), file),
        }))
    }
}

fn or_else<'a>(entities: Entities<'a>, other: impl FnOnce() -> Entities<'a>) -> Entities<'a> {
    if entities.is_empty() { other() } else { entities }
}

pub fn fits(entity: &Entity, want: Want) -> bool {
    let item = match entity {
        Entity::Item(item) => *item,
        Entity::Module(Module::Body(module)) if !module.unit.rules().modules_are_values => {
            return matches!(want, Want::Type | Want::Any);
        }
        Entity::Module(_) => return !matches!(want, Want::Method | Want::Macro),
        Entity::Outside(_) => return true,
    };
    let (kind, rules) = (item.decl().kind, item.unit.rules());
    let is_variable = matches!(kind, Kind::Field | Kind::Variable | Kind::Constant) && !item.is(Traits::VARIANT);
    let arity = || {
        if rules.arity_names_types && !kind.is_function() && rules.rest_type != Some(item.name()) {
            item.generics().count()
        } else {
            0
        }
    };
    match want {
        _ if rules.overloads == Overloads::Inherited && item.is(Traits::CONSTRUCTOR) => false,
        _ if item.is(Traits::CONSTRUCTOR) && !rules.named_constructors && item.name() == item.parent().name() => false,
        Want::Any => true,
        Want::Generic(count) => arity() == usize::from(count),
        _ if arity() > 0 => false,
        _ if item.decl().role == Role::Import => want == Want::Value,
        Want::Macro => kind == Kind::Macro || item.unit.is_builtin() && kind.is_function(),
        _ if kind == Kind::Macro => !item.is(Traits::GLOBAL),
        _ if kind == Kind::Module && !rules.modules_are_values => want == Want::Type,
        Want::Type => !kind.is_function() && (!is_variable || rules.types_are_values),
        Want::Field => !kind.is_function() || item.is(Traits::PROPERTY),
        Want::Method => !is_variable,
        Want::Value => !(rules.explicit_exports && matches!(kind, Kind::Interface | Kind::Type)),
    }
}
