//! Type parameters: applying them, reading them off a receiver, and inferring them from arguments.

use std::rc::Rc;

use crate::facts::{Expr, ExprId, List, Traits, Want};
use crate::model::{Evidence, Kind};
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Callable, Entity, Env, Hit, Value, as_type, looks_like_type};
use crate::resolve::incremental::view::{Item, Unit};

impl<'a> Evaluator<'a> {
    /// `of<args>` on a type or a function, and `of[args]` on any other value.
    pub fn apply(&mut self, unit: Unit<'a>, of: ExprId, args: List<ExprId>) -> Value<'a> {
        let target = self.callee_value(unit, of);
        let target = self.declared_outside(unit, target, Want::Any);
        let meaning = self.meaning(unit, of);
        let alias = meaning
            .iter()
            .flat_map(Hit::items)
            .chain(self.standard_alias(unit, &meaning))
            .find(|item| item.decl().kind == Kind::Type && item.decl().ty.is_some());
        if let Some(alias) = alias.filter(|alias| alias.generics().next().is_some()) {
            let mut env = self.type_arguments(unit, &alias.generics().collect::<Vec<_>>(), args, None);
            // A built-in alias such as `Union[A, B, C]` takes any number of arguments, up to its parameters.
            let is_variadic = alias.unit.is_prelude() && matches!(target.instance(), Value::Either(_));
            let has_more = is_variadic && unit.facts.exprs_in(args).len() > env.len();
            env.extend(
                alias.generics().map(|omitted| (omitted, if is_variadic { Value::Nothing } else { Value::Unknown })),
            );
            return self.substitute(&target, &Value::Unknown, &env).open_if(has_more);
        }
        let applied = target.alternatives().iter().map(|one| self.apply_to(unit, one, args));
        Value::either(applied.collect::<Vec<_>>())
    }

    /// The declaration behind an outside name such as `typing.Optional`.
    fn standard_alias(&mut self, unit: Unit<'a>, meaning: &[Hit<'a>]) -> Option<Item<'a>> {
        let Entity::External(external) = meaning.first()?.entities.first()? else { return None };
        let entities = self.standard_entities(unit, external);
        let standard = Hit::meaning(entities, &Value::Unknown, Evidence::Import);
        let meaning = if standard.is_empty() { self.outside_meaning(unit, external, Want::Type) } else { standard };
        meaning.first()?.items().next()
    }

    fn apply_to(&mut self, unit: Unit<'a>, target: &Value<'a>, args: List<ExprId>) -> Value<'a> {
        match (target, target.instance()) {
            (Value::Class(_), Value::Object(object)) => {
                let parameters = self.type_parameters(object.class);
                let mut env = self.type_arguments(unit, &parameters, args, Some(object.class));
                if object.class.unit.is_prelude() && unit.rules().prelude.class_type == Some(object.class.name()) {
                    let instances = env.pop().map(|(_, instance)| instance).unwrap_or_default();
                    return Value::class(Value::either(instances.alternatives().iter().cloned().map(Value::class)));
                }
                env.extend(object.env.iter().cloned());
                Value::class(Value::object(object.class, env))
            }
            (Value::Function(function), _) => {
                let parameters: Vec<Item> =
                    function.candidates.iter().flat_map(|candidate| candidate.generics().take(1)).collect();
                let mut env = function.env.clone();
                for candidate in function.candidates.iter().filter(|_| !parameters.is_empty()) {
                    env.extend(self.type_arguments(unit, &candidate.generics().collect::<Vec<_>>(), args, None));
                }
                env.retain(|(_, value)| value.is_known());
                Value::Function(Rc::new(Callable { env, ..(**function).clone() }))
            }
            (Value::Class(_), _) => target.clone(),
            (Value::ExternalName(external), _) if looks_like_type(external) || !unit.rules().types.are_values => {
                target.clone()
            }
            _ => self.index(unit, target, args),
        }
    }

    pub fn index(&mut self, unit: Unit<'a>, target: &Value<'a>, args: List<ExprId>) -> Value<'a> {
        let Some(member) = unit.rules().protocols.index else { return Value::Unknown };
        let meaning = self.member(unit, target, member, Want::Any);
        let indexer = self.value_of(unit, &meaning);
        if meaning.iter().flat_map(Hit::items).any(Item::is_function) {
            self.call(&indexer, unit, args)
        } else {
            Value::Unknown
        }
    }

    /// Pairs type arguments with parameters: by position, or as `Item = T` with an associated type of `class`.
    fn type_arguments(
        &mut self,
        unit: Unit<'a>,
        parameters: &[Item<'a>],
        args: List<ExprId>,
        class: Option<Item<'a>>,
    ) -> Env<'a> {
        let mut positional = parameters.iter().copied();
        let mut env = Env::new();
        for &arg in unit.facts.exprs_in(args) {
            let parameter = match (unit.facts.expr(arg), class) {
                (Expr::Named { name, .. }, Some(class)) => {
                    let meaning = self.declared_member(
                        unit,
                        &Value::object(class, Env::new()),
                        unit.facts.name(name),
                        Want::Type,
                    );
                    meaning.first().and_then(|hit| hit.items().next())
                }
                _ => positional.next(),
            };
            env.extend(parameter.map(|parameter| (parameter, self.ty(unit, arg))));
        }
        env
    }

    /// A class's type parameters. Python's older form declares them only by passing them to a base.
    pub fn type_parameters(&mut self, class: Item<'a>) -> Vec<Item<'a>> {
        let mut parameters: Vec<Item> = class.generics().collect();
        let facts = class.unit.facts;
        for base in facts
            .exprs_in(class.body().bases)
            .iter()
            .filter(|_| class.unit.rules().types.are_values && class.body().generics.is_empty())
        {
            let Expr::Apply { args, .. } = facts.expr(*base) else { continue };
            let types = self.values(class.unit, args);
            let variables: Vec<Item> = types
                .iter()
                .filter_map(|ty| match as_type(ty) {
                    Value::Variable(variable) if variable.is(Traits::TYPE_VARIABLE) => Some(variable),
                    _ => None,
                })
                .collect();
            if variables.len() >= parameters.len() {
                parameters = variables;
            }
        }
        parameters
    }

    /// The value that a receiver gives to a type parameter of its class or of an ancestor, or to `Self`.
    pub fn binding(&mut self, receiver: &Value<'a>, variable: Item<'a>) -> Option<Value<'a>> {
        if variable.is_class() {
            let this = match receiver.instance() {
                Value::Super(class) => Value::Variable(*class),
                instance => instance.clone(),
            };
            return (this.is_known()
                && (variable.decl().kind == Kind::Trait || self.distance(&this, variable).is_some()))
            .then_some(this);
        }
        let receiver = match receiver {
            Value::Tuple(items) => &self.sequence_of(variable.unit, Value::either(items.iter().cloned())),
            other => other,
        };
        self.apparent_types(receiver).iter().find_map(|shape| {
            let Value::Object(object) = shape else { return None };
            if let Some(value) = lookup(&object.env, variable) {
                return Some(value.clone());
            }
            let mro = self.mro(object.class);
            let inherited = lookup(&mro.env, variable)?;
            let mut env = object.env.clone();
            env.extend(self.type_parameters(object.class).into_iter().map(|omitted| (omitted, Value::Unknown)));
            Some(self.substitute(inherited, &Value::Unknown, &env))
        })
    }

    /// Replaces the type parameters in `value` by what `env` and the receiver say of them.
    pub fn substitute(&mut self, value: &Value<'a>, receiver: &Value<'a>, env: &[(Item<'a>, Value<'a>)]) -> Value<'a> {
        let is_plain = matches!(value, Value::Object(object) if object.env.is_empty());
        if is_plain || !receiver.is_known() && env.is_empty() {
            return value.clone();
        }
        self.step(|this| {
            let mut each = |values: &[Value<'a>]| {
                values.iter().map(|value| this.substitute(value, receiver, env)).collect::<Vec<_>>()
            };
            match value {
                Value::Variable(variable) => lookup(env, *variable)
                    .cloned()
                    .or_else(|| this.binding(receiver, *variable))
                    .unwrap_or_else(|| value.clone()),
                Value::Object(object) => Value::object(object.class, this.substitute_env(&object.env, receiver, env)),
                Value::Class(instance) => Value::class(this.substitute(instance, receiver, env)),
                Value::Tuple(items) => Value::Tuple(each(items).into()),
                Value::Either(items) => Value::either(each(items)),
                Value::All(items) => Value::all(each(items)),
                Value::Function(function) => {
                    let mut inner = this.substitute_env(&function.env, receiver, env);
                    inner.extend_from_slice(env);
                    let receiver = this.substitute(&function.receiver, receiver, env).or_else(|| receiver.clone());
                    Value::Function(Rc::new(Callable { candidates: function.candidates.clone(), receiver, env: inner }))
                }
                _ => value.clone(),
            }
        })
    }

    fn substitute_env(&mut self, inner: &Env<'a>, receiver: &Value<'a>, env: &[(Item<'a>, Value<'a>)]) -> Env<'a> {
        inner.iter().map(|(parameter, value)| (*parameter, self.substitute(value, receiver, env))).collect()
    }

    /// Binds the unbound type parameters in `pattern` to the matching parts of `actual`.
    ///
    /// `Map<K, List<V>>` against `HashMap<String, List<User>>` gives `K = String` and `V = User`.
    pub fn unify(&mut self, pattern: &Value<'a>, actual: &Value<'a>, call: &mut Callable<'a>) {
        if !actual.is_known() {
            return;
        }
        self.step(|this| match (pattern, actual) {
            (Value::Variable(variable), _) => {
                let is_unbound = lookup(&call.env, *variable).is_none()
                    && !this.binding(&call.receiver, *variable).is_some_and(|bound| bound.is_known());
                if is_unbound && !variable.is_class() {
                    call.env.push((*variable, actual.clone()));
                    let bounds = this.ty(variable.unit, variable.decl().ty);
                    this.unify(&bounds, actual, call);
                    // `F::Output` stands for the associated type of `F`'s bound.
                    let interfaces = bounds.facets().iter().filter_map(Value::class_item);
                    for associated in interfaces.flat_map(Item::generics).filter(|one| one.is(Traits::TYPE_VARIABLE)) {
                        let given = this.binding(actual, associated).filter(Value::is_known);
                        call.env.extend(given.map(|given| (associated, given)));
                    }
                }
            }
            (Value::Either(patterns) | Value::All(patterns), _) => {
                // `list[T] | T` learns more from its structured part.
                let (plain, structured): (Vec<_>, Vec<_>) =
                    patterns.iter().partition(|one| matches!(one, Value::Variable(_)));
                structured.into_iter().chain(plain).for_each(|one| this.unify(one, actual, call));
            }
            (_, Value::Either(actuals)) => this.unify_each(pattern, actuals, call),
            (Value::Class(pattern), _) => this.unify(pattern, &as_type(actual), call),
            (Value::Tuple(patterns), Value::Tuple(actuals)) => {
                patterns.iter().zip(actuals.iter()).for_each(|(p, a)| this.unify(p, a, call))
            }
            (Value::Function(_) | Value::Object(_), Value::Function(_) | Value::Class(_)) | (Value::Function(_), _) => {
                let Some(expected) = this.signature(pattern) else { return };
                let wanted =
                    this.call(&Value::Function(expected.clone()), expected.candidates[0].unit, List::default());
                if wanted.is_known() {
                    let given = this.call(actual, expected.candidates[0].unit, List::default());
                    this.unify(&wanted, &given, call);
                }
            }
            (Value::Object(object), _) => {
                for (parameter, inner) in &object.env {
                    let given = this.binding(actual, *parameter).unwrap_or_default();
                    this.unify(inner, &given, call);
                }
            }
            _ => {}
        });
    }

    /// Gives each type parameter the union of what the alternatives say: `list[A] | list[B]` is a `list[A | B]`.
    fn unify_each(&mut self, pattern: &Value<'a>, actuals: &[Value<'a>], call: &mut Callable<'a>) {
        let (known, mut found) = (call.env.len(), Vec::new());
        for actual in actuals {
            self.unify(pattern, actual, call);
            found.extend(call.env.drain(known..));
        }
        let is_open = actuals.contains(&Value::Unknown);
        for (variable, _) in &found {
            if lookup(&call.env[known..], *variable).is_none() {
                let values = found.iter().filter(|(other, _)| other == variable).map(|(_, value)| value.clone());
                call.env.push((*variable, Value::either(values).open_if(is_open)));
            }
        }
    }
}

fn lookup<'e, 'a>(env: &'e [(Item<'a>, Value<'a>)], variable: Item<'a>) -> Option<&'e Value<'a>> {
    env.iter().find(|(parameter, _)| *parameter == variable).map(|(_, value)| value)
}
