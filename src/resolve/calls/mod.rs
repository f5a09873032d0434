//! What a call returns, and what it expects of a closure that it is given.

pub mod arguments;
mod constructors;
pub mod labels;
pub mod overloads;

use std::rc::Rc;

use smallvec::SmallVec;

use arguments::Arguments;
use overloads::Choice;

use crate::facts::{Expr, ExprId, Facts, List, Role, Traits, Want};
use crate::languages::Labels;
use crate::model::Kind;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Callable, Env, Hit, Value, looks_like_type, unknown_result};
use crate::resolve::incremental::view::{Item, Unit};
use crate::resolve::libraries::without_fallbacks;

impl<'a> Evaluator<'a> {
    pub fn call(&mut self, callee: &Value<'a>, unit: Unit<'a>, args: List<ExprId>) -> Value<'a> {
        let arguments = Arguments::new(unit, args);
        self.step(|this| match callee {
            Value::Either(callees) => {
                Value::either(callees.iter().map(|one| this.call(one, unit, args)).collect::<Vec<_>>())
            }
            Value::Class(instance) => this.construct(instance, arguments),
            // A message may read a property.
            Value::Object(_) if args.is_empty() && unit.rules().calls.labels == Labels::Methods => callee.clone(),
            Value::Object(_) if unit.rules().protocols.indexes_by_call() && this.signature(callee).is_none() => {
                this.index(unit, callee, args)
            }
            Value::ExternalName(external)
                if looks_like_type(external) && unit.rules().constructors.capitalised_calls =>
            {
                Value::ExternalInstance(external.clone())
            }
            Value::ExternalName(external) if unit.facts.language.modules.is_closed(&external.package) => {
                Value::ExternalName(unknown_result(external))
            }
            Value::Module(module) => {
                let export = this.default_export(unit, module);
                this.call(&export, unit, args)
            }
            _ => this.signature(callee).map_or(Value::Unknown, |callable| {
                let Choice { function, results_differ, .. } = this.choose_overload(&callable, arguments);
                let is_open = results_differ
                    || !function.decl().ty.is_some() && this.may_be_replaced(function, &callable.receiver);
                this.call_function(function, &callable, arguments).open_if(is_open)
            }),
        })
    }

    fn call_function(&mut self, function: Item<'a>, callable: &Callable<'a>, arguments: Arguments<'a>) -> Value<'a> {
        if arguments.rules_out(function) {
            return Value::Unknown;
        }
        if function.is(Traits::VARIANT) {
            let env = self.infer(function, callable, arguments, None).env;
            return Value::object(function.parent(), env);
        }
        if function.is_class() || function.is(Traits::CONSTRUCTOR) && function.unit.rules().scopes.implicit_this {
            return self.construct(callable.receiver.instance(), arguments);
        }
        let result = self.return_type(function);
        if !has_type_variable(&result) {
            return result;
        }
        let call = self.infer(function, callable, arguments, None);
        self.substitute(&result, &call.receiver, &call.env)
    }

    /// What is called. A class that is not written as a type runs its static call member, if it has one.
    pub fn callee(&mut self, unit: Unit<'a>, expr: ExprId) -> Value<'a> {
        let value = self.callee_value(unit, expr);
        let value = self.declared_outside(unit, value, Want::Any);
        if is_type_name(unit.facts, expr) { value } else { self.factory(unit, &value).unwrap_or(value) }
    }

    /// What an extension function's type parameters are, given the value that it is called on.
    pub fn receiver_env(&mut self, function: Item<'a>, receiver: &Value<'a>) -> Env<'a> {
        let mut call = Callable::default();
        if function.body().receiver.is_some() {
            let target = self.ty(function.unit, function.body().receiver);
            self.unify(&target, receiver, &mut call);
        }
        call.env
    }

    /// What a function returns, in terms of its type parameters.
    pub fn return_type(&mut self, function: Item<'a>) -> Value<'a> {
        let decl = function.decl();
        let result =
            if decl.ty.is_some() { self.ty(function.unit, decl.ty) } else { self.value(function.unit, decl.value) };
        let result =
            if function.unit.is_dependency() && !decl.ty.is_some() { without_fallbacks(result) } else { result };
        let future = function.unit.rules().prelude.future_type.filter(|_| function.is(Traits::ASYNC));
        match future.and_then(|name| self.builtin_class(function.unit, name)) {
            Some(future) if result.class_item() != Some(future) => {
                Value::object(future, future.generics().zip([result]).collect())
            }
            _ => result,
        }
    }

    /// What runs when a value is called: a function, a call operator, or the one method of an interface.
    pub fn signature(&mut self, value: &Value<'a>) -> Option<Rc<Callable<'a>>> {
        if let Value::Function(callable) = value {
            return Some(callable.clone());
        }
        let shapes: Vec<Value> = value.alternatives().iter().flat_map(|one| self.apparent_types(one)).collect();
        shapes.iter().find_map(|shape| match shape {
            Value::Function(callable) => Some(callable.clone()),
            Value::Object(object) => self.step(|this| this.object_signature(shape, object.class)),
            _ => None,
        })
    }

    fn object_signature(&mut self, object: &Value<'a>, class: Item<'a>) -> Option<Rc<Callable<'a>>> {
        let rules = class.unit.rules();
        if let Some(target) = rules.protocols.deref.and_then(|member| self.call_protocol(class.unit, object, member)) {
            return self.signature(&target);
        }
        // A named function type.
        if class.decl().kind == Kind::Type
            && let Some(function) = self.bases(class).iter().find(|base| matches!(base, Value::Function(_)))
        {
            let function = self.substitute(function, object, &[]);
            return self.signature(&function);
        }
        let meaning = rules.protocols.call.map(|member| self.declared_member(class.unit, object, member, Want::Method));
        let mut candidates: SmallVec<[_; 1]> = meaning.iter().flatten().flat_map(Hit::items).collect();
        if candidates.is_empty() && rules.closures.functional_interfaces && class.decl().kind.is_interface() {
            let mro = self.mro(class);
            let members = mro.ancestors.iter().flat_map(|ancestor| self.view.all_members(ancestor.class));
            candidates.extend(members.filter(|member| member.is_function() && member.is(Traits::ABSTRACT)).take(1));
        }
        (!candidates.is_empty()).then(|| Rc::new(Callable { candidates, receiver: object.clone(), env: Env::new() }))
    }

    /// Infers type parameters from the arguments. Closures count only if they come before the argument `until`.
    ///
    /// With `def first[T](items: list[T]) -> T`, the call `first(users)` binds `T` to `User`.
    pub fn infer(
        &mut self,
        function: Item<'a>,
        callable: &Callable<'a>,
        arguments: Arguments<'a>,
        until: Option<ExprId>,
    ) -> Callable<'a> {
        let mut call = Callable { candidates: [function].into(), ..callable.clone() };
        let (receiver, arguments) = arguments.for_function(function, &callable.receiver);
        if let Some(receiver) = receiver {
            call.receiver = self.value(arguments.unit, receiver).or_else(|| call.receiver.clone());
        }
        // An extension function learns its own type parameters from the receiver.
        let holder = function.parent();
        if holder.decl().role == Role::Extension && !matches!(call.receiver, Value::Class(_)) {
            let (target, receiver) = (self.ty(holder.unit, holder.decl().ty), call.receiver.clone());
            self.unify(&target, &receiver, &mut call);
        }
        let from_receiver = self.receiver_env(function, &call.receiver);
        call.env.extend(from_receiver);
        let pairs = || arguments.paired(function).filter_map(|(arg, parameter)| Some((arg, parameter?)));
        let plain = pairs().filter(|(arg, _)| !arguments.is_contextual(*arg));
        let contextual =
            pairs().take_while(|(arg, _)| Some(*arg) != until).filter(|(arg, _)| arguments.is_contextual(*arg));
        // Arguments for one type add up, so `listOf(A(), B())` holds both.
        let mut given: SmallVec<[(Value, Value); 2]> = SmallVec::new();
        for (arg, parameter) in plain.chain(contextual) {
            let declared = self.ty(parameter.unit, parameter.decl().ty);
            if has_type_variable(&declared) {
                let value = self.value(arguments.unit, arg);
                match given.iter_mut().find(|(other, _)| *other == declared) {
                    Some((_, earlier)) => *earlier = Value::either([earlier.clone(), value]),
                    None => given.push((declared, value)),
                }
            }
        }
        let is_uniform = arguments.unit.rules().types.is_uniform();
        for (declared, value) in &given {
            self.unify(declared, &if is_uniform { value.clone().closed() } else { value.clone() }, &mut call);
        }
        // A default that is left out or is `None` adds nothing to the result of `rows.get(key)`.
        for parameter in function.params().filter(|parameter| until.is_none() && parameter.is(Traits::OPTIONAL)) {
            let declared = self.ty(parameter.unit, parameter.decl().ty);
            if let Value::Variable(variable) = declared
                && function.unit.is_prelude()
                && variable.parent() == function
                && given.iter().all(|(other, value)| *other != declared || *value == Value::Nothing)
            {
                call.env.push((variable, Value::Nothing));
            }
        }
        call
    }

    /// A value of the type that a call wants for one of its arguments.
    pub fn expected_argument(&mut self, unit: Unit<'a>, call: ExprId, index: usize) -> Value<'a> {
        let Expr::Call { callee, args } = unit.facts.expr(call) else { return Value::Unknown };
        let (callee, arguments) = (self.callee(unit, callee), Arguments::new(unit, args));
        let each = callee.alternatives().iter().map(|callee| self.expected_by(callee, arguments, index));
        Value::either(each.collect::<Vec<_>>())
    }

    fn expected_by(&mut self, callee: &Value<'a>, arguments: Arguments<'a>, index: usize) -> Value<'a> {
        let callable = match callee {
            Value::Class(instance) => self.constructors(instance),
            Value::Super(_) => self.constructors(callee),
            _ => self.signature(callee),
        };
        let Some(callable) = callable else { return Value::Unknown };
        let (function, arg) = (self.choose_overload(&callable, arguments).function, arguments.exprs[index]);
        let mut pairs = arguments.for_function(function, &callable.receiver).1.paired(function);
        let Some(parameter) = pairs.find(|(other, _)| *other == arg).and_then(|(_, parameter)| parameter) else {
            return Value::Unknown;
        };
        let declared = self.ty(parameter.unit, parameter.decl().ty);
        // With `f: F` where `F: Fn(T)`, the bound is what is expected.
        let declared =
            if let Value::Variable(_) = declared { Value::all(self.apparent_types(&declared)) } else { declared };
        let call = self.infer(function, &callable, arguments, Some(arg));
        self.substitute(&declared, &call.receiver, &call.env).closed()
    }

    /// The type of a closure's parameter, from the signature that the closure is expected to have.
    ///
    /// In `users.map(u => u.name)`, `map` wants a `(item: T) => U` and `users` says that `T` is `User`.
    pub fn contextual_parameter(&mut self, parameter: Item<'a>) -> Value<'a> {
        let (unit, closure) = (parameter.unit, parameter.parent());
        let mut expected = self.value(unit, closure.body().expected);
        let holder = closure.parent();
        if !expected.is_known()
            && holder.body().expected.is_some()
            && closure.decl().name.is_some()
            && !holder.is_function()
        {
            let object = self.value(unit, holder.body().expected);
            let meaning = self.member(unit, &object, closure.name(), Want::Value);
            expected = self.value_of(unit, &meaning);
        }
        let position = closure.params().position(|own| own == parameter).unwrap_or_default();
        let types = expected.alternatives().iter().filter_map(|one| {
            let signature = self.signature(one)?;
            let declared = signature.candidates[0].params().nth(position)?;
            let ty = self.ty(declared.unit, declared.decl().ty);
            Some(self.substitute(&ty, &signature.receiver, &signature.env))
        });
        Value::either(types.collect::<Vec<_>>()).open_if(expected.is_open())
    }
}

/// Whether an expression stands where only a type can, as after `new`.
pub fn is_type_name(facts: &Facts, expr: ExprId) -> bool {
    match facts.expr(expr) {
        Expr::Name { want, .. } | Expr::Member { want, .. } => matches!(want, Want::Type | Want::Generic(_)),
        Expr::Apply { of, .. } => is_type_name(facts, of),
        _ => false,
    }
}

fn has_type_variable(value: &Value) -> bool {
    match value {
        Value::Variable(_) | Value::Function(_) => true,
        Value::Object(object) => object.env.iter().any(|(_, value)| has_type_variable(value)),
        Value::Class(instance) => has_type_variable(instance),
        Value::Tuple(values) | Value::Either(values) | Value::All(values) => values.iter().any(has_type_variable),
        _ => false,
    }
}
