//! Turns each use into sites, with the confidence that its evidence deserves.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::{Arguments, is_type_name};
use super::evaluator::Evaluator;
use super::names::fits;
use super::overloads::definitions;
use super::value::{Callable, Entity, Hit, Module, Value, builtin_external, outside_member};
use super::view::{Item, Unit, View};
use super::{Corpus, Resolution};
use crate::facts::{DeclId, Expr, ExprId, Role, ScopeKind, Traits, Use};
use crate::languages::Overloads;
use crate::model::{EdgeKind, Evidence, External, FileId, Kind, Site, SiteFlags, SymbolRef, Target};

// Confidence in hundredths. `docs/languages.md` gives the precision measured for each level.
const BY_NAME_RULES: u8 = 99;
const BY_TYPE: u8 = 97;
/// Through a variable that holds the function, or on one of several types that the receiver may have.
const POSSIBLE: u8 = 80;
/// A name that the project does not define and that is taken to be external, or a receiver that is named after a class.
const BY_CONVENTION: u8 = 75;
/// A document may mean another thing by a word that happens to be the name of one symbol.
const MENTIONED: u8 = 70;
const TIED_OVERLOAD: u8 = 55;
/// Shared among the namesakes.
const GUESS: u8 = 45;

pub fn resolve(corpus: &dyn Corpus, file: FileId) -> Resolution<'_> {
    let view = View::new(corpus, file);
    let unit = view.unit(file);
    let mut linker = Linker {
        evaluator: Evaluator::new(view),
        unit,
        resolution: Resolution::default(),
        externals: FxHashMap::default(),
        imported: FxHashSet::default(),
        first: 0,
    };
    linker.resolution.sites.reserve(unit.facts.uses.len());
    for usage in &unit.facts.uses {
        linker.evaluator.refuel();
        linker.first = linker.resolution.sites.len();
        linker.link(usage);
    }
    linker.link_owners();
    Resolution { lookups: linker.evaluator.view.into_lookups(), ..linker.resolution }
}

struct Linker<'a> {
    evaluator: Evaluator<'a>,
    unit: Unit<'a>,
    resolution: Resolution<'a>,
    externals: FxHashMap<Rc<External>, u32>,
    /// The lines and targets of imports, as one line often names a module several times.
    imported: FxHashSet<(u32, Target, SiteFlags)>,
    /// The first site of the use in hand.
    first: usize,
}

impl<'a> Linker<'a> {
    fn link(&mut self, usage: &Use) {
        let from = self.source(self.unit.item(usage.from), usage.edge);
        let Use { edge, flags, branches, position, .. } = *usage;
        let name = self.unit.facts.name(usage.name);
        let site = Site {
            edge,
            from,
            to: Target::Unresolved,
            name,
            position,
            confidence: 0,
            evidence: Evidence::Name,
            flags,
            branches,
            receiver: None,
        };
        match (edge, self.unit.facts.expr(usage.expr)) {
            _ if self.unit.rules().prose => {
                for symbol in self.evaluator.mentioned(name) {
                    let site = Site { confidence: MENTIONED, evidence: Evidence::Convention, ..site };
                    self.emit(site, &Entity::Item(symbol));
                }
            }
            (EdgeKind::Imports, _) => self.link_import(site, usage.expr),
            (EdgeKind::Overrides, _) => {
                for method in self
                    .evaluator
                    .overridden(self.unit.item(usage.from))
                    .into_iter()
                    .filter(|method| !method.unit.is_builtin())
                {
                    self.emit(Site { confidence: BY_TYPE, evidence: Evidence::Type, ..site }, &Entity::Item(method));
                }
            }
            (EdgeKind::Implements, Expr::Unknown) => self.link_conformances(site, self.unit.item(usage.from)),
            (EdgeKind::Calls, Expr::Call { callee, args })
                if let Expr::Instance(made) = self.unit.facts.expr(callee) =>
            {
                self.link_implied_construction(site, made, Arguments::new(self.unit, args))
            }
            (EdgeKind::Calls, Expr::Call { callee, args }) => {
                self.link_call(site, callee, Arguments::new(self.unit, args));
                // A route's action that the controller does not have is no use at all.
                if usage.qualifier
                    && self.unit.item(usage.from).decl().kind == Kind::Route
                    && self.evaluator.meaning(self.unit, callee).iter().all(|hit| hit.items().next().is_none())
                {
                    self.resolution.sites.truncate(self.first);
                }
            }
            _ => self.link_reference(site, usage),
        }
    }

    /// A method that a type gets from a base overrides the interface's by the type's doing, so that is linked here.
    fn link_conformances(&mut self, site: Site<'a>, class: Item<'a>) {
        for conformance in self.evaluator.conformances(class).iter() {
            self.evaluator.refuel();
            let confidence = if conformance.is_certain { BY_TYPE } else { POSSIBLE };
            let site = Site { confidence, evidence: Evidence::Type, ..site };
            if self.evaluator.distance(&Value::Variable(class), conformance.interface).is_none() {
                self.emit(site, &Entity::Item(conformance.interface));
            }
            for &(required, method) in conformance.methods.iter().filter(|(required, method)| required != method) {
                let is_new =
                    self.owner_of(method) != Some(class) && !self.evaluator.overridden(method).contains(&required);
                if let (true, Some(from), Some(to)) = (is_new, method.symbol(), required.symbol()) {
                    self.resolution.sites.push(Site {
                        edge: EdgeKind::Overrides,
                        from,
                        to: Target::Symbol(to),
                        ..site
                    });
                }
            }
        }
    }

    /// The symbol that a use belongs to. What an extension inherits, its type does, wherever that is defined.
    fn source(&mut self, from: Item<'a>, edge: EdgeKind) -> SymbolRef {
        let extended = (from.decl().role == Role::Extension).then(|| self.evaluator.extended_class(from)).flatten();
        let may_leave_file = matches!(edge, EdgeKind::Extends | EdgeKind::Implements);
        let class = extended.and_then(Item::symbol).filter(|class| may_leave_file || class.file == self.unit.id);
        let enclosing = std::iter::successors(Some(from), |inner| Some(inner.parent())).find_map(Item::symbol);
        class.or(enclosing).unwrap_or(SymbolRef { file: self.unit.id, index: 0 })
    }

    fn link_reference(&mut self, mut site: Site<'a>, usage: &Use) {
        let meaning = self.evaluator.meaning(self.unit, usage.expr);
        if meaning.is_empty() && !site.flags.contains(SiteFlags::ROUTING) {
            return self.link_by_name(site, usage.expr);
        }
        let heir = self.unit.item(usage.from);
        let is_base = matches!(site.edge, EdgeKind::Extends | EdgeKind::Implements);
        for hit in &meaning {
            site = believed(site, hit, meaning.len());
            let has_body = hit.items().any(|item| !item.is(Traits::PROTOTYPE));
            for entity in &hit.entities {
                match entity {
                    Entity::Module(Module::Namespace(mixin, _)) if is_base => {
                        self.evaluator
                            .mixin(self.unit, mixin)
                            .into_iter()
                            .for_each(|body| self.emit(site, &Entity::Item(body)));
                    }
                    Entity::Module(Module::Body(router)) if site.flags.contains(SiteFlags::ROUTING) => {
                        self.emit(site, &Entity::Item(*router))
                    }
                    Entity::Module(module) => {
                        for symbol in self.evaluator.module_symbols(module).into_iter().filter(|_| !usage.qualifier) {
                            self.emit(site, &Entity::Item(symbol));
                        }
                        continue;
                    }
                    Entity::Outside(_) if usage.qualifier => continue,
                    Entity::Item(item) if has_body && item.is(Traits::PROTOTYPE) || is_base && *item == heir => {
                        continue;
                    }
                    // Every mention of `int` or `Vec` would be noise.
                    Entity::Item(item) if item.unit.is_builtin() && !item.is_function() && !is_base => continue,
                    Entity::Item(base)
                        if is_base && base.decl().kind.is_interface() && !heir.decl().kind.is_interface() =>
                    {
                        site.edge = EdgeKind::Implements;
                    }
                    _ => {}
                }
                // What an extension of an outside type implements, no symbol of the project does.
                let is_orphan = is_base
                    && heir.decl().role == Role::Extension
                    && self.evaluator.extended_class(heir).and_then(Item::symbol).is_none();
                self.emit(if is_orphan { Site { edge: EdgeKind::References, ..site } } else { site }, entity);
            }
        }
    }

    fn link_call(&mut self, site: Site<'a>, callee: ExprId, arguments: Arguments<'a>) {
        let mut meaning = self.evaluator.meaning(self.unit, callee);
        if meaning.is_empty() && self.unit.rules().named_constructors && !site.flags.contains(SiteFlags::MEMBER) {
            meaning = self.evaluator.beside_arguments(site.name, arguments);
        }
        for hit in &meaning {
            let site = believed(site, hit, meaning.len());
            let is_variable = |item: &Item| item.decl().role == Role::Variable || item.is(Traits::PROPERTY);
            let is_named = hit.items().any(|item| !is_variable(&item));
            for entity in &hit.entities {
                match entity {
                    Entity::Outside(external) if !is_named => {
                        self.link_callee(site, &Value::Outside(external.clone()), arguments)
                    }
                    Entity::Item(item) if !is_named && item.symbol().is_some() => {
                        self.emit(Site { edge: EdgeKind::References, ..site }, entity)
                    }
                    _ => {}
                }
            }
            if is_named || matches!(hit.entities[0], Entity::Module(_)) {
                let value = self.evaluator.hit_value(self.unit, hit);
                let factory =
                    self.evaluator.factory(self.unit, &value).filter(|_| !is_type_name(self.unit.facts, callee));
                let value = factory.unwrap_or(value);
                self.link_callee(site, &value, arguments);
            }
        }
        if !self.has_call() {
            let value = self.evaluator.value(self.unit, callee);
            let is_own = matches!(self.unit.facts.expr(callee), Expr::This(_) | Expr::Super(_) | Expr::TypeOf(_));
            let site = Site { confidence: if is_own { BY_TYPE } else { POSSIBLE }, evidence: Evidence::Type, ..site };
            let value =
                if is_own && !matches!(value, Value::Super(_) | Value::Class(_)) { Value::class(value) } else { value };
            self.link_callee(site, &value, arguments);
        }
        // Beside a target in the project, one outside is a fallback for other builds or types.
        let sites = &mut self.resolution.sites[self.first..];
        if sites
            .iter()
            .any(|site| site.edge == EdgeKind::Calls && site.confidence > GUESS && matches!(site.to, Target::Symbol(_)))
        {
            sites
                .iter_mut()
                .filter(|site| matches!(site.to, Target::External(_)))
                .for_each(|site| site.confidence = GUESS);
        }
        if !self.has_call() {
            if meaning.is_empty() { self.link_by_name(site, callee) } else { self.resolution.sites.push(site) }
        }
    }

    /// Only a constructor that the project writes makes a declaration or an initialiser a call.
    fn link_implied_construction(&mut self, site: Site<'a>, made: ExprId, arguments: Arguments<'a>) {
        let meaning = self.evaluator.meaning(self.unit, made);
        let [hit] = &meaning[..] else { return };
        let (site, value) = (believed(site, hit, 1), self.evaluator.hit_value(self.unit, hit));
        let constructors = match &value {
            Value::Function(constructors) => Some(constructors.clone()),
            _ => self.evaluator.constructors(value.instance()),
        };
        let is_written = |function: Item| function.is(Traits::CONSTRUCTOR) && !function.unit.is_builtin();
        if let Some(constructors) = constructors.filter(|found| is_written(found.candidates[0])) {
            self.link_function(site, &constructors, arguments);
        }
    }

    fn has_call(&self) -> bool {
        self.resolution.sites[self.first..].iter().any(|site| site.edge == EdgeKind::Calls)
    }

    fn link_callee(&mut self, site: Site<'a>, callee: &Value<'a>, arguments: Arguments<'a>) {
        for callee in callee.alternatives() {
            match callee {
                Value::Function(callable) => self.link_function(site, callable, arguments),
                Value::Outside(external) => match self.evaluator.added_constructors(external, arguments) {
                    Some(constructors) => self.link_function(site, &constructors, arguments),
                    None => self.emit(site, &Entity::Outside(external.clone())),
                },
                Value::Module(Module::Body(page))
                    if page.unit.id == self.unit.id || page.unit.rules().files_are_components =>
                {
                    self.emit(site, &Entity::Item(*page))
                }
                Value::Object(_) | Value::Variable(_) if self.unit.rules().named_constructors => {
                    let operator = self.evaluator.signature(callee);
                    operator.into_iter().for_each(|operator| self.link_function(site, &operator, arguments));
                }
                Value::Module(module) => {
                    let export = self.evaluator.default_export(self.unit, module);
                    if !export.alternatives().iter().any(|one| matches!(one, Value::Module(_))) {
                        self.link_callee(site, &export, arguments);
                    }
                }
                Value::Class(instance) => {
                    instance.alternatives().iter().for_each(|one| self.link_construction(site, one, arguments))
                }
                Value::Super(class) => match self.evaluator.constructors(callee) {
                    Some(constructors) => self.link_function(site, &constructors, arguments),
                    None => self
                        .evaluator
                        .bases(*class)
                        .iter()
                        .take(1)
                        .for_each(|base| self.link_construction(site, base, arguments)),
                },
                _ => {}
            }
        }
    }

    /// A construction runs the class's own constructor, or else stands for the class.
    fn link_construction(&mut self, site: Site<'a>, instance: &Value<'a>, arguments: Arguments<'a>) {
        if let Value::Foreign(external) = instance {
            return self.emit(site, &Entity::Outside(external.clone()));
        }
        let Some(class) = instance.class_item() else { return };
        let own = self.evaluator.constructors(instance).filter(|constructors| {
            constructors
                .candidates
                .iter()
                .any(|constructor| !constructor.unit.is_builtin() && !arguments.rules_out(*constructor))
                && self.owner_of(constructors.candidates[0]) == Some(class)
        });
        match own {
            Some(constructors) => self.link_function(site, &constructors, arguments),
            None => self.emit(site, &Entity::Item(class)),
        }
    }

    fn link_function(&mut self, mut site: Site<'a>, callable: &Callable<'a>, arguments: Arguments<'a>) {
        let choice = self.evaluator.choose(callable, arguments);
        // Where functions have clauses, the number of arguments is part of the name.
        if self.unit.rules().clauses && !arguments.suit_in_number(choice.function) {
            return;
        }
        if choice.ambiguous {
            site.confidence = site.confidence.min(TIED_OVERLOAD);
        }
        if arguments.rules_out(choice.function) {
            (site.confidence, site.evidence) = (GUESS / 2, Evidence::Name);
        }
        // A standard method is named after the receiver's type, whichever built-in ancestor describes it.
        if let Some(class) = callable.receiver.instance().class_item().filter(|class| class.unit.is_builtin())
            && choice.function.unit.is_builtin()
        {
            return self.emit(site, &Entity::Outside(outside_member(&builtin_external(class), choice.function.name())));
        }
        // Then an overload that lies outside the project is meant.
        let passed = arguments.for_function(choice.function, &callable.receiver).1;
        if self.unit.rules().overloads == Overloads::Inherited
            && !choice.function.unit.is_builtin()
            && !passed.are_counted_right(choice.function)
        {
            site.confidence = site.confidence.min(GUESS);
        }
        let functions = definitions(choice.function, &callable.candidates);
        if !functions.iter().map(|function| function.parent().name()).all_equal() {
            site.confidence = site.confidence.min(POSSIBLE);
        }
        for function in functions {
            let class = match &callable.receiver {
                Value::Super(_) => None,
                Value::Class(instance)
                    if !matches!(**instance, Value::Variable(_)) && !self.is_interface_call(function) =>
                {
                    None
                }
                receiver => self.evaluator.shapes(receiver).iter().find_map(Value::class_item),
            };
            let is_virtual = class.is_some()
                && function.decl().kind == Kind::Method
                && !function.is(Traits::CONSTRUCTOR | Traits::FINAL);
            site.flags.set(SiteFlags::VIRTUAL, is_virtual);
            let owner = self.owner_of(function);
            let is_narrower = |class: &Item<'a>| {
                is_virtual
                    && owner.is_some_and(|owner| {
                        owner != *class && self.evaluator.distance(&Value::Variable(*class), owner).is_some()
                    })
            };
            site.receiver = class.filter(is_narrower).and_then(Item::symbol);
            self.emit(site, &Entity::Item(function));
        }
    }

    /// `Trait::method(x)` runs whatever `x` implements.
    fn is_interface_call(&self, function: Item) -> bool {
        function.parent().decl().kind == Kind::Trait
    }

    fn owner_of(&mut self, member: Item<'a>) -> Option<Item<'a>> {
        let holder = member.parent();
        if holder.decl().role == Role::Extension {
            self.evaluator.extended_class(holder)
        } else {
            Some(self.evaluator.parts(holder)[0])
        }
    }

    /// An import leads to the file that it names, not to the one behind a re-export.
    fn link_import(&mut self, site: Site<'a>, expr: ExprId) {
        let site = Site { confidence: BY_NAME_RULES, evidence: Evidence::Import, ..site };
        let entities = |this: &mut Self, expr| {
            this.evaluator.meaning(this.unit, expr).into_iter().flat_map(|hit| hit.entities).collect::<Vec<_>>()
        };
        let is_file = |entity: &Entity| matches!(entity, Entity::Module(Module::Body(_)) | Entity::Outside(_));
        let mut named = entities(self, expr);
        if let Expr::Member { of, .. } = self.unit.facts.expr(expr) {
            let holders = entities(self, of);
            let is_submodule = self.unit.rules().default_export.is_none()
                && named.iter().any(|entity| matches!(entity, Entity::Module(_)));
            if !is_submodule && (holders.iter().any(is_file) || named.is_empty()) {
                named = holders;
            }
        }
        let mut targets = Vec::new();
        for entity in &named {
            match entity {
                Entity::Item(item) | Entity::Module(Module::Body(item)) if !item.unit.is_builtin() => {
                    targets.push(Target::Symbol(SymbolRef { file: item.unit.id, index: 0 }))
                }
                Entity::Module(module) if self.unit.rules().global_modules => {
                    let files = self.evaluator.module_symbols(module).into_iter().map(|symbol| symbol.unit.id);
                    targets.extend(files.map(|file| Target::Symbol(SymbolRef { file, index: 0 })));
                }
                Entity::Module(Module::Namespace(folder, _)) => {
                    let view = &self.evaluator.view;
                    let files = self.unit.facts.language.modules.package_files(view, folder);
                    targets.extend(
                        files
                            .iter()
                            .filter_map(|path| view.file_at(path))
                            .map(|file| Target::Symbol(SymbolRef { file, index: 0 })),
                    );
                }
                Entity::Module(_) => {}
                _ => targets.push(self.target(entity)),
            }
        }
        if named.is_empty() {
            self.resolution.sites.push(Site { confidence: 0, evidence: Evidence::Name, ..site });
        }
        let own = Target::Symbol(SymbolRef { file: self.unit.id, index: 0 });
        targets.retain(|to| *to != own && self.imported.insert((site.position.line, *to, site.flags)));
        self.resolution.sites.extend(targets.into_iter().map(|to| Site { to, ..site }));
    }

    fn link_by_name(&mut self, site: Site<'a>, mut expr: ExprId) {
        while let Expr::Apply { of, .. } | Expr::Implied { name: of, .. } | Expr::Narrowed { of, .. } =
            self.unit.facts.expr(expr)
        {
            expr = of;
        }
        let (is_member, is_bare) = match self.unit.facts.expr(expr) {
            Expr::Member { of, .. } => (!matches!(self.evaluator.value(self.unit, of), Value::Module(_)), false),
            Expr::Name { .. } => (false, !site.name.starts_with(['$', '@'])),
            _ => return self.resolution.sites.push(site),
        };
        let mut namesakes = self.evaluator.namesakes(self.unit, site.name, is_member);
        let facts = self.unit.facts;
        let may_be_member = match facts.expr(expr) {
            Expr::Name { scope, .. } if self.unit.rules().unlisted_imports => {
                facts.scopes_around(scope).any(|scope| facts.scope(scope).kind == ScopeKind::Class)
                    && !self.unit.rules().textual_includes
            }
            _ => is_bare,
        };
        if may_be_member && self.unit.rules().implicit_this && namesakes.as_ref().is_some_and(Vec::is_empty) {
            namesakes = self.evaluator.namesakes(self.unit, site.name, true);
        }
        if let (Some(namesakes), Expr::Name { want, .. }) = (&mut namesakes, self.unit.facts.expr(expr)) {
            namesakes.retain(|item| fits(&Entity::Item(*item), want));
        }
        if is_bare && namesakes.as_ref().is_some_and(Vec::is_empty) && !self.is_imported(site.name) {
            let external = External {
                qualified: site.name.to_owned(),
                package: self.unit.rules().standard_packages[0].to_owned(),
            };
            return self.emit(
                Site { confidence: BY_CONVENTION, evidence: Evidence::Convention, ..site },
                &Entity::Outside(Rc::new(external)),
            );
        }
        if site.edge == EdgeKind::Calls
            && let Some(namesakes) = &mut namesakes
        {
            namesakes.retain(|item| item.decl().role == Role::Definition);
        }
        match namesakes.filter(|namesakes| !namesakes.is_empty()) {
            Some(namesakes) => {
                let site = Site { confidence: GUESS / namesakes.len() as u8, ..site };
                namesakes.into_iter().for_each(|item| self.emit(site, &Entity::Item(item)));
            }
            None => self.resolution.sites.push(site),
        }
    }

    /// Whether the file imports this name, though from nowhere that could be found.
    fn is_imported(&self, name: &'a str) -> bool {
        self.evaluator.view.members(self.unit.item(DeclId::NONE), name).any(|member| member.decl().role == Role::Import)
    }

    fn link_owners(&mut self) {
        let unit = self.unit;
        for scope in unit.facts.scopes.iter().filter(|scope| unit.facts.decl(scope.owner).role == Role::Extension) {
            self.evaluator.refuel();
            let Some(class) = self.evaluator.extended_class(unit.item(scope.owner)).and_then(Item::symbol) else {
                continue;
            };
            let members = unit.items(unit.facts.decls_in(scope.members)).filter_map(Item::symbol);
            self.resolution.owners.extend(members.map(|member| (member.index, class)));
        }
        self.resolution.owners.sort_unstable();
        self.resolution.owners.dedup();
    }

    fn emit(&mut self, site: Site<'a>, entity: &Entity<'a>) {
        let to = self.target(entity);
        let is_new = self.resolution.sites[self.first..].iter().all(|known| (known.edge, known.to) != (site.edge, to));
        if to != Target::Unresolved && is_new {
            self.resolution.sites.push(Site { to, ..site });
        }
    }

    fn target(&mut self, entity: &Entity<'a>) -> Target {
        let external = match entity {
            Entity::Item(item) if item.unit.is_builtin() && !item.name().is_empty() => builtin_external(*item),
            Entity::Item(item) => return item.symbol().map_or(Target::Unresolved, Target::Symbol),
            Entity::Outside(external) => external.clone(),
            Entity::Module(_) => return Target::Unresolved,
        };
        let externals = &mut self.resolution.externals;
        Target::External(*self.externals.entry(external).or_insert_with_key(|external| {
            externals.push((**external).clone());
            externals.len() as u32 - 1
        }))
    }
}

fn believed<'a>(site: Site<'a>, hit: &Hit, alternatives: usize) -> Site<'a> {
    let confidence = match hit.evidence {
        Evidence::Convention => BY_CONVENTION,
        Evidence::Name => GUESS,
        _ if alternatives > 1 => POSSIBLE,
        Evidence::Type => BY_TYPE,
        _ => BY_NAME_RULES,
    };
    Site { confidence, evidence: hit.evidence, ..site }
}
