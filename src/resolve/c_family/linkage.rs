//! Names in languages with textual includes: what a file sees through its headers, and what the linker adds.

use std::cmp::Reverse;
use std::rc::Rc;

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::prototypes::defines;
use crate::facts::{DeclId, Expr, Role, ScopeId, ScopeKind, Traits, Want};
use crate::languages::{Overloads, shared_depth};
use crate::model::{Evidence, External, Kind};
use crate::resolve::calls::arguments::Arguments;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entities, Entity, Hit, Meaning, Module, Value, open_if};
use crate::resolve::incremental::keys::{is_offered, namespace_of, shared_key};
use crate::resolve::incremental::view::{Item, Unit};

/// A name that more files than this declare is sought in the nearest of them.
const MAX_DECLARERS: usize = 32;
/// More definitions than this, none nearer than another, leave only the prototype as a sure target.
const MAX_VARIANTS: usize = 16;

type Items<'a> = SmallVec<[Item<'a>; 2]>;

/// What a namespace holds under one name.
#[derive(Default)]
struct Found<'a> {
    entities: Entities<'a>,
    is_included: bool,
}

impl<'a> Evaluator<'a> {
    /// What a bare name means. A declaration that no include is known to show counts only if nothing else does.
    pub fn lookup_linked(&mut self, unit: Unit<'a>, start: ScopeId, name: &'a str, want: Want) -> Meaning<'a> {
        let outside = || {
            let entity = Entity::External(Rc::new(External { qualified: name.to_owned(), package: name.to_owned() }));
            Hit::meaning(smallvec![entity], &Value::Unknown, Evidence::Import)
        };
        if want == Want::Type && name == unit.rules().prelude.packages[0] {
            return outside();
        }
        let mut unseen = Entities::new();
        let mut meaning = self.lookup_included(unit, start, name, want, &mut unseen);
        if want == Want::Value && self.is_polyfill(unit, name, &meaning) {
            meaning.iter_mut().for_each(|hit| hit.evidence = Evidence::Name);
            let external =
                External { qualified: name.to_owned(), package: unit.rules().prelude.packages[0].to_owned() };
            meaning.extend(Hit::meaning(
                smallvec![Entity::External(Rc::new(external))],
                &Value::Unknown,
                Evidence::Import,
            ));
        }
        if !meaning.is_empty() {
            return meaning;
        }
        let closure = self.include_closure();
        let mut entities = Entities::new();
        for directive in &closure.directives {
            if entities.is_empty() && !self.is_busy(directive.unit, directive.decl().value) {
                entities = self.through_directive(*directive, name, want, &mut unseen);
            }
        }
        if entities.is_empty() {
            entities = self.builtin(unit, name, want);
        }
        if entities.is_empty() && unseen.is_empty() {
            entities = self.bridged_global(unit, name, want);
        }
        if !entities.is_empty() {
            return Hit::meaning(entities, &Value::Unknown, Evidence::Import);
        }
        let homes =
            unseen.iter().filter_map(as_item).filter(|item| !item.is(Traits::PROTOTYPE)).map(|item| item.unit.id);
        let is_hidden = closure.complete && unit.id == self.view.own().id;
        // A macro may have written the prototype, and a linker needs none.
        let is_linkable = |item: Item<'a>| !item.is(Traits::FILE_LOCAL) && !self.is_program(item.unit);
        let homes = homes.dedup().count();
        let evidence = match homes {
            1 if is_hidden && unseen.iter().filter_map(as_item).all(is_linkable) => Evidence::Convention,
            _ if is_hidden => Evidence::Name,
            0 | 1 => Evidence::Import,
            _ => Evidence::Convention,
        };
        if unseen.is_empty() && want == Want::Type {
            outside()
        } else {
            open_if(homes > 1, Hit::meaning(unseen, &Value::Unknown, evidence))
        }
    }

    /// Whether what was found is a fallback for a function whose system header is included, like a project's `strdup`.
    fn is_polyfill(&mut self, unit: Unit<'a>, name: &str, meaning: &Meaning<'a>) -> bool {
        let Some(header) = unit.facts.language.modules.standard_home(name) else { return false };
        let may_be_polyfill = |item: Item| {
            let is_own_function = item.unit.id == unit.id && item.is_function() && !item.is(Traits::PROTOTYPE);
            !item.decl().scope.is_some() && !is_own_function && (item.is_function() || item.decl().kind == Kind::Macro)
        };
        let outside = &self.include_closure().external;
        meaning.iter().flat_map(Hit::items).all(may_be_polyfill)
            && (outside.contains(header) || outside.contains(&format!("c{header}")))
    }

    /// A function that only the namespaces of a call's arguments declare: `swap(a, b)` finds `geo::swap` for a `geo::Point`.
    pub fn argument_dependent_lookup(&mut self, name: &str, arguments: Arguments<'a>) -> Meaning<'a> {
        for argument in arguments.exprs {
            let given = self.value(arguments.unit, *argument);
            let given = arguments
                .unit
                .rules()
                .protocols
                .deref
                .and_then(|member| self.call_protocol(arguments.unit, &given, member))
                .unwrap_or(given);
            let namespace = given.class_item().map(|class| self.namespace_around(class)).unwrap_or_default();
            let found =
                (!namespace.is_empty()).then(|| self.linked_member(arguments.unit, &namespace, name, Want::Method));
            if let Some(functions) = found.filter(|functions| !functions.is_empty()) {
                return Hit::meaning(functions, &Value::Unknown, Evidence::Type);
            }
        }
        Meaning::new()
    }

    fn lookup_included(
        &mut self,
        unit: Unit<'a>,
        start: ScopeId,
        name: &'a str,
        want: Want,
        unseen: &mut Entities<'a>,
    ) -> Meaning<'a> {
        let mut surroundings = None;
        for scope in unit.facts.scopes_around(start) {
            let owner = unit.owner(scope);
            let mut entities = match unit.facts.scope(scope).kind {
                ScopeKind::Class if unit.rules().scopes.implicit_this => {
                    let this = self.this(unit, scope);
                    let meaning = self.declared_member(unit, &this, name, want);
                    if !meaning.is_empty() {
                        return meaning;
                    }
                    match self.extended_namespace(owner) {
                        Some(namespace) => self.included_member(unit, &namespace, name, want, unseen),
                        None => {
                            surroundings = this.class_item().filter(|class| *class != owner).or(surroundings);
                            continue;
                        }
                    }
                }
                _ => match namespace_of("", unit.facts, scope) {
                    Some(namespace) => self.included_member(unit, &namespace, name, want, unseen),
                    None => self.follow_imports(self.view.members(owner, name), want),
                },
            };
            for directive in self.view.globs(owner).filter(|glob| !is_include(*glob)) {
                if entities.is_empty() && !self.is_busy(unit, directive.decl().value) {
                    entities = self.through_directive(directive, name, want, unseen);
                }
            }
            if !entities.is_empty() {
                let is_own = entities.iter().filter_map(as_item).any(|item| item.unit.id == unit.id);
                return Hit::meaning(
                    entities,
                    &Value::Unknown,
                    if is_own { Evidence::Scope } else { Evidence::Import },
                );
            }
        }
        // A method that is defined outside its class also sees what surrounds the class.
        let Some(class) = surroundings else { return Meaning::new() };
        self.step(|this| this.lookup_included(class.unit, class.decl().scope, name, want, unseen))
    }

    fn through_directive(
        &mut self,
        directive: Item<'a>,
        name: &str,
        want: Want,
        unseen: &mut Entities<'a>,
    ) -> Entities<'a> {
        match self.value(directive.unit, directive.decl().value) {
            Value::Module(Module::Namespace(namespace, _)) => {
                self.included_member(directive.unit, &namespace, name, want, unseen)
            }
            _ => Entities::new(),
        }
    }

    fn included_member(
        &mut self,
        from: Unit<'a>,
        namespace: &str,
        name: &str,
        want: Want,
        unseen: &mut Entities<'a>,
    ) -> Entities<'a> {
        let found = self.find_linked(from, namespace, name, want);
        if found.is_included {
            return found.entities;
        }
        if unseen.is_empty() {
            *unseen = found.entities;
        }
        Entities::new()
    }

    /// What `namespace::name` means.
    pub fn linked_member(&mut self, from: Unit<'a>, namespace: &str, name: &str, want: Want) -> Entities<'a> {
        self.find_linked(from, namespace, name, want).entities
    }

    /// Seeks a name in the file, then in what it includes, then in any file. A prototype brings its definitions along.
    ///
    /// With `int open_db(void);` in an included `db.h`, the result also holds the body in `db.c`.
    fn find_linked(&mut self, from: Unit<'a>, namespace: &str, name: &str, want: Want) -> Found<'a> {
        let mut declared = self.declared_in(from, namespace, name, want);
        let is_overloadable = |item: &Item| item.is_function() && from.rules().calls.overloads != Overloads::None;
        let is_variant = |item: &Item| item.decl().kind == Kind::Macro;
        if declared.iter().any(|item| !item.is(Traits::PROTOTYPE) && !is_overloadable(item) && !is_variant(item)) {
            return self.found(declared, want, true);
        }
        let (closure, here) = (self.include_closure(), self.view.path(from.id));
        let files = self.view.providers(shared_key(from.family(), namespace, name));
        let (seen, mut others): (Vec<_>, Vec<_>) =
            files.into_iter().filter(|file| *file != from.id).partition(|file| closure.files.contains(file));
        let seen = seen.into_iter().map(|file| self.view.unit(file)).chain(closure.sources.iter().copied());
        for unit in seen.filter(|unit| unit.id != from.id).collect_vec() {
            declared.extend(self.declared_in(unit, namespace, name, want));
        }
        let is_included = !declared.is_empty();
        if is_included && !declared.iter().any(|item| item.is(Traits::PROTOTYPE)) {
            return self.found(declared, want, true);
        }
        self.cut_short(self.view.keep_nearest(&mut others, here, MAX_DECLARERS));
        others.sort_by_cached_key(|file| Reverse(shared_depth(self.view.path(*file), here)));
        let mut elsewhere = Items::new();
        for file in others {
            let unit = self.view.unit(file);
            let offered = self.declared_in(unit, namespace, name, want).into_iter();
            elsewhere.extend(offered.filter(|item| is_offered(self.is_header(unit), item.decl())));
        }
        if !is_included {
            if want == Want::Type
                && let namespaces @ [_, ..] = &self.subnamespace(from, namespace, name)[..]
            {
                return Found { entities: namespaces.into(), is_included: true };
            }
            let (headers, sources): (Items, Items) =
                elsewhere.iter().copied().partition(|item| self.is_header(item.unit));
            declared = self.nearest(if headers.is_empty() { sources } else { headers }, here);
        }
        if declared.iter().any(|item| item.is_function() && item.is(Traits::PROTOTYPE)) {
            elsewhere.extend(self.qualified_definitions(from, namespace, name));
        }
        for prototype in declared.clone().into_iter().filter(|item| item.is(Traits::PROTOTYPE)) {
            let all: Items = declared.iter().chain(&elsewhere).copied().collect();
            if !declared.iter().any(|item| item.decl().kind != Kind::Macro && defines(prototype, *item, &all)) {
                let definitions = self.definitions_of(prototype, &all, here);
                declared.extend(definitions);
            }
        }
        self.found(declared, want, is_included)
    }

    /// The definitions that the linker may choose. Several are variants, unless they belong to other programs.
    fn definitions_of(&mut self, prototype: Item<'a>, all: &[Item<'a>], here: &str) -> Items<'a> {
        let is_linkable = |item: &Item| !item.is(Traits::FILE_LOCAL) && defines(prototype, *item, all);
        let mut found: Items = all.iter().copied().filter(is_linkable).collect();
        if found.len() > 1 {
            let depth =
                |one: &Item, other: &Item| shared_depth(self.view.path(one.unit.id), self.view.path(other.unit.id));
            let rivals =
                all.iter().filter(|other| other.is(Traits::PROTOTYPE) && self.is_header(other.unit)).collect_vec();
            // A definition belongs to the header nearest to it.
            prefer(&mut found, |item| rivals.iter().all(|rival| depth(rival, item) <= depth(&prototype, item)));
            found = self.nearest(found, here);
            prefer(&mut found, |item| !self.is_program(item.unit));
        }
        self.cut_short(found.len() > MAX_VARIANTS);
        if found.len() > MAX_VARIANTS { Items::new() } else { found }
    }

    /// The functions defined as `void space::name() {..}`, outside their namespace.
    fn qualified_definitions(&mut self, from: Unit<'a>, namespace: &str, name: &str) -> Items<'a> {
        let mut found = Items::new();
        let Some(last) = namespace.rsplit('.').next().filter(|last| !last.is_empty()) else { return found };
        for extension in self.extensions(from, last) {
            let members = self.view.members(extension, name);
            if members.clone().next().is_some() && self.extended_namespace(extension).as_deref() == Some(namespace) {
                found.extend(members);
            }
        }
        found
    }

    fn extended_namespace(&mut self, owner: Item<'a>) -> Option<Rc<str>> {
        match (owner.decl().role == Role::Extension).then(|| self.value(owner.unit, owner.decl().ty))? {
            Value::Module(Module::Namespace(namespace, _)) => Some(namespace),
            _ => None,
        }
    }

    /// What one file declares under a name in a namespace, which it may open many times.
    fn declared_in(&mut self, unit: Unit<'a>, namespace: &str, name: &str, want: Want) -> Items<'a> {
        let mut found = Items::new();
        if namespace.is_empty() {
            found.extend(self.view.members(unit.item(DeclId::NONE), name));
        } else {
            self.view.depend(unit, name);
            let is_meant =
                |scope: ScopeId| scope.is_some() && namespace_of("", unit.facts, scope).as_deref() == Some(namespace);
            found.extend(
                unit.facts.scopes_with(name).filter(|(scope, _)| is_meant(*scope)).map(|(_, id)| unit.item(id)),
            );
        }
        found.retain(|item| {
            item.decl().kind != Kind::Module && !self.follow_imports([*item].into_iter(), want).is_empty()
        });
        found
    }

    fn found(&mut self, mut items: Items<'a>, want: Want, is_included: bool) -> Found<'a> {
        // `stat` is a function and a struct, and `struct node` is both declared and defined.
        if want == Want::Value {
            prefer(&mut items, |item| !item.is_class());
        }
        if items.iter().any(|item| item.is_class() && !item.is(Traits::PROTOTYPE)) {
            items.retain(|item| !item.is(Traits::PROTOTYPE));
        }
        Found { entities: self.follow_imports(items.into_iter(), want), is_included }
    }

    fn nearest(&self, items: Items<'a>, here: &str) -> Items<'a> {
        items.into_iter().max_set_by_key(|item| shared_depth(self.view.path(item.unit.id), here)).into()
    }

    fn is_program(&self, unit: Unit<'a>) -> bool {
        self.view.members(unit.item(DeclId::NONE), "main").next().is_some()
    }
}

fn is_include(glob: Item) -> bool {
    matches!(glob.unit.facts.expr(glob.decl().value), Expr::Module { .. })
}

fn as_item<'a>(entity: &Entity<'a>) -> Option<Item<'a>> {
    if let Entity::Item(item) = entity { Some(*item) } else { None }
}

/// Keeps the items that pass a test, if any does.
fn prefer<'a>(items: &mut Items<'a>, test: impl Fn(&Item<'a>) -> bool) {
    if items.iter().any(&test) {
        items.retain(|item| test(item));
    }
}
