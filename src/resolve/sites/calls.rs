//! The sites of a call: what it runs, and whether an override may run instead.

use itertools::Itertools;
use smallvec::SmallVec;

use super::{BY_TYPE, GUESS, POSSIBLE, SiteBuilder, with_confidence};
use crate::facts::{Expr, ExprId, Role, Traits, Use};
use crate::languages::Overloads;
use crate::model::{EdgeKind, Evidence, Kind, Site, SiteFlags, Target};
use crate::resolve::calls::arguments::Arguments;
use crate::resolve::calls::is_type_name;
use crate::resolve::calls::overloads::definitions;
use crate::resolve::eval::value::{Callable, Entity, Module, Value, builtin_external, external_member};
use crate::resolve::incremental::view::Item;

impl<'a> SiteBuilder<'a> {
    pub(super) fn resolve_call(&mut self, site: Site<'a>, callee: ExprId, arguments: Arguments<'a>) {
        let meaning = self.evaluator.meaning(self.unit, callee);
        let mut meaning = self.evaluator.with_outside_names(meaning);
        if meaning.is_empty()
            && self.unit.rules().calls.argument_dependent_lookup
            && !site.flags.contains(SiteFlags::MEMBER)
        {
            meaning = self.evaluator.argument_dependent_lookup(site.name, arguments);
        }
        if meaning.is_empty() && self.unit.rules().types.is_dynamic() {
            meaning = self.evaluator.member_of_heirs(self.unit, callee);
        }
        let mut getters = SmallVec::<[_; 1]>::new();
        for hit in &meaning {
            let site = with_confidence(site, hit, meaning.len());
            self.is_open |= self.may_mean_more(site, hit);
            let is_variable = |item: &Item| item.decl().role == Role::Variable || item.is(Traits::PROPERTY);
            getters.extend(hit.items().any(|item| item.is(Traits::PROPERTY)).then_some((site, hit)));
            let is_named = hit.items().any(|item| !is_variable(&item));
            // The call leads to the type that an alias stands for, so the alias needs a site of its own.
            let is_alias = |item: &Item| item.decl().kind == Kind::Type && !item.is_class() && item.unit.is_project();
            for entity in &hit.entities {
                match entity {
                    Entity::External(external) if !is_named => {
                        self.resolve_callee(site, &Value::ExternalName(external.clone()), arguments)
                    }
                    Entity::Item(item) if (!is_named || is_alias(item)) && item.symbol().is_some() => {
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
                self.resolve_callee(site, &value, arguments);
            }
        }
        if !self.has_call() {
            let value = self.evaluator.value(self.unit, callee);
            let is_own = matches!(self.unit.facts.expr(callee), Expr::This(_) | Expr::Super(_) | Expr::TypeOf(_));
            let site = Site { confidence: if is_own { BY_TYPE } else { POSSIBLE }, evidence: Evidence::Type, ..site };
            let value =
                if is_own && !matches!(value, Value::Super(_) | Value::Class(_)) { Value::class(value) } else { value };
            self.resolve_callee(site, &value, arguments);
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
            if meaning.is_empty() { self.resolve_by_name(site, callee) } else { self.resolution.sites.push(site) }
        }
        getters.into_iter().for_each(|(site, hit)| self.run_accessor(site, hit));
        if meaning.is_empty() {
            self.run_stand_in(site, callee);
        }
    }

    /// Whether a use without brackets runs a function. Within a function, its own name is the variable of its result.
    pub(super) fn names_a_call(&mut self, usage: &Use) -> bool {
        let is_own = matches!(self.unit.facts.expr(usage.expr), Expr::Name { .. })
            && self.unit.item(usage.from).name().eq_ignore_ascii_case(self.unit.facts.name(usage.name));
        !is_own && self.evaluator.is_called_by_naming(self.unit, usage.expr)
    }

    /// Only a constructor that the project writes makes a declaration or an initialiser a call.
    pub(super) fn resolve_implied_construction(&mut self, site: Site<'a>, made: ExprId, arguments: Arguments<'a>) {
        let meaning = self.evaluator.meaning(self.unit, made);
        let [hit] = &meaning[..] else { return };
        let (site, value) = (with_confidence(site, hit, 1), self.evaluator.hit_value(self.unit, hit));
        let constructors = match &value {
            Value::Function(constructors) => Some(constructors.clone()),
            _ => self.evaluator.constructors(value.instance()),
        };
        let is_written = |function: Item| function.is(Traits::CONSTRUCTOR) && function.unit.is_project();
        if let Some(constructors) = constructors.filter(|found| is_written(found.candidates[0])) {
            self.resolve_function(site, &constructors, arguments);
        }
    }

    fn has_call(&self) -> bool {
        self.is_generated || self.resolution.sites[self.first..].iter().any(|site| site.edge == EdgeKind::Calls)
    }

    pub fn resolve_callee(&mut self, site: Site<'a>, callee: &Value<'a>, arguments: Arguments<'a>) {
        for callee in callee.alternatives() {
            match callee {
                Value::Function(callable) => self.resolve_function(site, callable, arguments),
                Value::ExternalName(external) => match self.evaluator.added_constructors(external, arguments) {
                    Some(constructors) => self.resolve_function(site, &constructors, arguments),
                    None => self.emit(site, &Entity::External(external.clone())),
                },
                Value::Module(Module::Body(page))
                    if page.unit.id == self.unit.id || page.unit.rules().imports.files_are_components =>
                {
                    self.emit(site, &Entity::Item(*page))
                }
                Value::Object(_) | Value::Variable(_) => self.run_call_member(site, callee, arguments),
                Value::Module(module) => {
                    let export = self.evaluator.default_export(self.unit, module);
                    if !export.alternatives().iter().any(|one| matches!(one, Value::Module(_))) {
                        self.resolve_callee(site, &export, arguments);
                    }
                }
                Value::Class(instance) => {
                    instance.alternatives().iter().for_each(|one| self.resolve_construction(site, one, arguments))
                }
                Value::Super(class) => {
                    match self.evaluator.constructors(callee).filter(|it| !it.candidates[0].unit.is_dependency()) {
                        Some(constructors) => self.resolve_function(site, &constructors, arguments),
                        None => self
                            .evaluator
                            .bases(*class)
                            .iter()
                            .take(1)
                            .for_each(|base| self.resolve_construction(site, base, arguments)),
                    }
                }
                _ => {}
            }
        }
    }

    /// A construction runs the class's own constructor, or else stands for the class.
    fn resolve_construction(&mut self, site: Site<'a>, instance: &Value<'a>, arguments: Arguments<'a>) {
        if let Value::ExternalInstance(external) = instance {
            return self.emit(site, &Entity::External(external.clone()));
        }
        let Some(class) = instance.class_item() else { return };
        let own = self.evaluator.constructors(instance).filter(|constructors| {
            constructors
                .candidates
                .iter()
                .any(|constructor| constructor.unit.is_project() && !arguments.rules_out(*constructor))
                && self.owner_of(constructors.candidates[0]) == Some(class)
        });
        match own {
            Some(constructors) => self.resolve_function(site, &constructors, arguments),
            None => {
                self.emit(site, &Entity::Item(class));
                self.run_inherited_constructor(site, instance, arguments);
            }
        }
    }

    pub(super) fn resolve_function(&mut self, mut site: Site<'a>, callable: &Callable<'a>, arguments: Arguments<'a>) {
        let choice = self.evaluator.choose_overload(callable, arguments);
        // Where functions have clauses, the number of arguments is part of the name.
        if self.unit.rules().calls.clauses && !arguments.match_clause_arity(choice.function) {
            return;
        }
        if choice.ambiguous {
            self.is_open = true;
            site.confidence = site.confidence.min(GUESS);
        }
        if arguments.rules_out(choice.function) {
            (site.confidence, site.evidence) = (GUESS / 2, Evidence::Name);
        }
        // A standard method is named after the receiver's type, whichever built-in ancestor describes it.
        if let Some(class) = callable.receiver.instance().class_item().filter(|class| class.unit.is_prelude())
            && choice.function.unit.is_prelude()
        {
            return self
                .emit(site, &Entity::External(external_member(&builtin_external(class), choice.function.name())));
        }
        // If no overload takes this many arguments, the callee is probably inherited from a library: lower the edge
        // to a guess.
        let passed = arguments.for_function(choice.function, &callable.receiver).1;
        if self.unit.rules().calls.overloads == Overloads::Inherited
            && choice.function.unit.is_project()
            && !passed.match_arity(choice.function)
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
                receiver => self.evaluator.apparent_types(receiver).iter().find_map(Value::class_item),
            };
            let is_virtual = class.is_some()
                && (function.decl().kind == Kind::Method || self.unit.rules().inheritance.modules_are_mixins)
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
            if function.is(Traits::ALIAS) {
                self.run_aliased(site, function, &callable.receiver);
            }
        }
    }

    /// `Trait::method(x)` runs whatever `x` implements.
    fn is_interface_call(&self, function: Item) -> bool {
        function.parent().decl().kind == Kind::Trait
    }
}
