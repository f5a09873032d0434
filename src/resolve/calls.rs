//! What a call returns, and what it expects of a closure that it is given.

use std::rc::Rc;

use smallvec::SmallVec;

use super::evaluator::{Evaluator, looks_like_type};
use super::labels::has_labels;
use super::value::{Callable, Env, Hit, Object, Value};
use super::view::{Item, Unit};
use crate::facts::{Expr, ExprId, Facts, List, Role, Traits, Want};
use crate::languages::Overloads;
use crate::model::Kind;

/// The arguments of one call.
#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    pub unit: Unit<'a>,
    pub exprs: &'a [ExprId],
}

impl<'a> Arguments<'a> {
    pub fn new(unit: Unit<'a>, list: List<ExprId>) -> Self {
        Self { unit, exprs: unit.facts.exprs_in(list) }
    }

    /// Splits off the receiver, where a method is called through its class.
    pub fn for_function(self, function: Item, receiver: &Value) -> (Option<ExprId>, Self) {
        let is_unbound =
            matches!(receiver, Value::Class(_)) && function.is(Traits::RECEIVER) && !function.is(Traits::CLASS_METHOD);
        match self.exprs.split_first() {
            Some((first, exprs)) if is_unbound => (Some(*first), Self { exprs, ..self }),
            _ => (None, self),
        }
    }

    /// Each argument with the parameter that takes it, if any. What follows a spread has no known place.
    pub fn paired(self, function: Item<'a>) -> impl Iterator<Item = (ExprId, Option<Item<'a>>)> {
        let facts = self.unit.facts;
        let placed = self.exprs.iter().take_while(|arg| !matches!(facts.expr(**arg), Expr::Spread(_)));
        let labelled = has_labels(function).then(|| self.by_label(function).unwrap_or_default());
        placed.enumerate().map(move |(position, &arg)| {
            let mut params = function.params();
            let parameter = match facts.expr(arg) {
                _ if let Some(labelled) = &labelled => labelled.get(position).copied(),
                Expr::Named { name, .. } => {
                    params.find(|param| param.name() == facts.name(name) || param.is(Traits::KEYWORDS))
                }
                _ if self.trails(position, function) => params.next_back(),
                _ => params
                    .enumerate()
                    .find(|(place, param)| *place == position || param.is(Traits::REST))
                    .map(|(_, param)| param),
            };
            (arg, parameter)
        })
    }

    /// Whether a function takes this many arguments.
    pub fn are_counted_right(self, function: Item<'a>) -> bool {
        let required = function.params().filter(|param| !param.is(Traits::OPTIONAL | Traits::REST | Traits::KEYWORDS));
        (self.has_spread() || self.exprs.len() >= required.count())
            && self.paired(function).all(|(_, param)| param.is_some())
    }

    /// Whether an argument is a last closure, which passes over the parameters that can be left out.
    fn trails(self, position: usize, function: Item) -> bool {
        let is_last_closure = position + 1 == self.exprs.len() && self.is_contextual(self.exprs[position]);
        let mut before = function.params().rev().skip(1).take(1);
        self.unit.rules().closure_receivers
            && is_last_closure
            && before.any(|param| param.is(Traits::OPTIONAL | Traits::REST))
    }

    pub fn suit_in_number(self, function: Item) -> bool {
        let required = function.params().filter(|param| !param.is(Traits::OPTIONAL)).count();
        function.decl().kind == Kind::Macro || (required..=function.params().count()).contains(&self.exprs.len())
    }

    pub fn has_spread(self) -> bool {
        self.exprs.iter().any(|arg| matches!(self.unit.facts.expr(*arg), Expr::Spread(_)))
    }

    /// Whether an argument is a closure or an object literal, whose own type may depend on this call.
    pub fn is_contextual(self, arg: ExprId) -> bool {
        match self.unit.facts.expr(arg) {
            Expr::Named { value: inner, .. } | Expr::Instance(inner) => self.is_contextual(inner),
            Expr::Local(decl) => self.unit.facts.decl(decl).body.is_some(),
            Expr::Member { .. } | Expr::Call { .. } if self.unit.rules().argument_labels => {
                matches!(self.unit.facts.expr(self.unit.facts.root_of(arg)), Expr::TypeOf(_))
            }
            _ => false,
        }
    }
}

impl<'a> Evaluator<'a> {
    pub fn call(&mut self, callee: &Value<'a>, unit: Unit<'a>, args: List<ExprId>) -> Value<'a> {
        let arguments = Arguments::new(unit, args);
        self.step(|this| match callee {
            Value::Either(callees) => {
                Value::either(callees.iter().map(|one| this.call(one, unit, args)).collect::<Vec<_>>())
            }
            Value::Class(instance) => this.construct(instance, arguments),
            Value::Outside(external)
                if looks_like_type(external) && unit.rules().class_overrides && !unit.rules().capitalised_functions =>
            {
                Value::Foreign(external.clone())
            }
            Value::Outside(external) if unit.facts.language.modules.is_closed(&external.package) => callee.clone(),
            Value::Module(module) => {
                let export = this.default_export(unit, module);
                this.call(&export, unit, args)
            }
            _ => this.signature(callee).map_or(Value::Unknown, |callable| {
                let function = this.choose(&callable, arguments).function;
                if arguments.rules_out(function) {
                    return Value::Unknown;
                }
                if function.is(Traits::VARIANT) {
                    let env = this.infer(function, &callable, arguments, None).env;
                    return Value::object(function.parent(), env);
                }
                if function.is_class() || function.is(Traits::CONSTRUCTOR) && function.unit.rules().implicit_this {
                    return this.construct(callable.receiver.instance(), arguments);
                }
                let result = this.result(function);
                if !mentions_variable(&result) {
                    return result;
                }
                let call = this.infer(function, &callable, arguments, None);
                this.substitute(&result, &call.receiver, &call.env)
            }),
        })
    }

    /// What is called. A class that is not written as a type runs its static call member, if it has one.
    pub fn callee(&mut self, unit: Unit<'a>, expr: ExprId) -> Value<'a> {
        let value = self.value(unit, expr);
        if is_type_name(unit.facts, expr) { value } else { self.factory(unit, &value).unwrap_or(value) }
    }

    pub fn factory(&mut self, from: Unit<'a>, class: &Value<'a>) -> Option<Value<'a>> {
        let member =
            from.rules().call_member.filter(|_| from.rules().implicit_this && matches!(class, Value::Class(_)))?;
        let mut candidates: SmallVec<[Item; 1]> =
            self.declared_member(from, class, member, Want::Method).iter().flat_map(Hit::items).collect();
        candidates.retain(|function| function.is(Traits::STATIC) || function.parent().is(Traits::STATIC));
        if candidates.is_empty() {
            return None;
        }
        candidates.extend(self.constructors(class.instance()).iter().flat_map(|found| found.candidates.clone()));
        Some(Value::Function(Rc::new(Callable { candidates, receiver: class.clone(), env: Env::new() })))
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
    pub fn result(&mut self, function: Item<'a>) -> Value<'a> {
        let decl = function.decl();
        let result =
            if decl.ty.is_some() { self.ty(function.unit, decl.ty) } else { self.value(function.unit, decl.value) };
        let future = function.unit.rules().future_type.filter(|_| function.is(Traits::ASYNC));
        match future.and_then(|name| self.builtin_class(function.unit, name)) {
            Some(future) if result.class_item() != Some(future) => {
                Value::object(future, future.generics().zip([result]).collect())
            }
            _ => result,
        }
    }

    fn construct(&mut self, instance: &Value<'a>, arguments: Arguments<'a>) -> Value<'a> {
        let Value::Object(object) = instance else { return instance.clone() };
        if arguments.unit.rules().class_type == Some(object.class.name()) && object.class.unit.is_builtin() {
            return arguments.exprs.first().map_or(Value::Unknown, |of| Value::class(self.value(arguments.unit, *of)));
        }
        let parameters = self.parameters(object.class);
        if parameters.is_empty() || !object.env.is_empty() {
            return instance.clone();
        }
        let mut call = match self.constructors(instance) {
            Some(constructors) => {
                let function = self.choose(&constructors, arguments).function;
                self.infer(function, &constructors, arguments, None)
            }
            None => self.infer(object.class, &Callable::default(), arguments, None),
        };
        for &arg in arguments.exprs {
            let Expr::Named { name, value } = arguments.unit.facts.expr(arg) else { continue };
            if let Some(field) = self.view.members(object.class, arguments.unit.facts.name(name)).next() {
                let (declared, given) = (self.declared(field), self.value(arguments.unit, value));
                self.unify(&declared, &given, &mut call);
            }
        }
        call.env.retain(|(variable, _)| parameters.contains(variable));
        Value::Object(Rc::new(Object { class: object.class, env: call.env }))
    }

    /// The constructors of the nearest class that has any. For `super`, the class itself does not count.
    pub fn constructors(&mut self, instance: &Value<'a>) -> Option<Rc<Callable<'a>>> {
        let class = if let Value::Super(class) = instance { *class } else { instance.class_item()? };
        let lineage = self.lineage(class);
        lineage.ancestors.iter().skip(usize::from(matches!(instance, Value::Super(_)))).find_map(|ancestor| {
            let names = ancestor.class.unit.rules().constructor_names.iter().copied().chain([ancestor.class.name()]);
            let named = |name| {
                ancestor
                    .bodies
                    .iter()
                    .chain(&ancestor.conformances)
                    .flat_map(|body| self.view.members(*body, name))
                    .filter(|member| member.is(Traits::CONSTRUCTOR))
                    .collect::<SmallVec<_>>()
            };
            let mut candidates: SmallVec<[Item; 1]> =
                names.map(named).find(|found| !found.is_empty()).unwrap_or_default();
            // A class with parameters is its own primary constructor.
            let is_primary = ancestor.class.unit.rules().overloads == Overloads::Inherited
                && ancestor.class.params().next().is_some();
            candidates.extend(is_primary.then_some(ancestor.class));
            candidates.first()?;
            Some(Rc::new(Callable { candidates, receiver: instance.clone(), env: Env::new() }))
        })
    }

    /// What runs when a value is called: a function, a call operator, or the one method of an interface.
    pub fn signature(&mut self, value: &Value<'a>) -> Option<Rc<Callable<'a>>> {
        if let Value::Function(callable) = value {
            return Some(callable.clone());
        }
        let shapes: Vec<Value> = value.alternatives().iter().flat_map(|one| self.shapes(one)).collect();
        shapes.iter().find_map(|shape| match shape {
            Value::Function(callable) => Some(callable.clone()),
            Value::Object(object) => self.step(|this| this.object_signature(shape, object.class)),
            _ => None,
        })
    }

    fn object_signature(&mut self, object: &Value<'a>, class: Item<'a>) -> Option<Rc<Callable<'a>>> {
        let rules = class.unit.rules();
        if let Some(target) = rules.deref_member.and_then(|member| self.via(class.unit, object, member)) {
            return self.signature(&target);
        }
        // A named function type.
        if class.decl().kind == Kind::Type
            && let Some(function) = self.bases(class).iter().find(|base| matches!(base, Value::Function(_)))
        {
            let function = self.substitute(function, object, &[]);
            return self.signature(&function);
        }
        let meaning = rules.call_member.map(|member| self.declared_member(class.unit, object, member, Want::Method));
        let mut candidates: SmallVec<[_; 1]> = meaning.iter().flatten().flat_map(Hit::items).collect();
        if candidates.is_empty() && rules.functional_interfaces && class.decl().kind.is_interface() {
            let lineage = self.lineage(class);
            let members = lineage.ancestors.iter().flat_map(|ancestor| self.view.all_members(ancestor.class));
            candidates.extend(members.filter(|member| member.is_function() && member.is(Traits::ABSTRACT)).take(1));
        }
        (!candidates.is_empty()).then(|| Rc::new(Callable { candidates, receiver: object.clone(), env: Env::new() }))
    }

    /// Infers type parameters from the arguments. Closures count only if they come before the argument `until`.
    fn infer(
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
        for (arg, parameter) in plain.chain(contextual) {
            let declared = self.ty(parameter.unit, parameter.decl().ty);
            if mentions_variable(&declared) {
                let given = self.value(arguments.unit, arg);
                self.unify(&declared, &given, &mut call);
            }
        }
        call
    }

    /// A value of the type that a call wants for one of its arguments.
    pub fn expected_argument(&mut self, unit: Unit<'a>, call: ExprId, index: usize) -> Value<'a> {
        let Expr::Call { callee, args } = unit.facts.expr(call) else { return Value::Unknown };
        let (callee, arguments) = (self.callee(unit, callee), Arguments::new(unit, args));
        let callable = match &callee {
            Value::Class(instance) => self.constructors(instance),
            Value::Super(_) => self.constructors(&callee),
            _ => self.signature(&callee),
        };
        let Some(callable) = callable else { return Value::Unknown };
        let (function, arg) = (self.choose(&callable, arguments).function, arguments.exprs[index]);
        let mut pairs = arguments.for_function(function, &callable.receiver).1.paired(function);
        let Some(parameter) = pairs.find(|(other, _)| *other == arg).and_then(|(_, parameter)| parameter) else {
            return Value::Unknown;
        };
        let declared = self.ty(parameter.unit, parameter.decl().ty);
        // With `f: F` where `F: Fn(T)`, the bound is what is expected.
        let declared = if let Value::Variable(_) = declared { Value::all(self.shapes(&declared)) } else { declared };
        let call = self.infer(function, &callable, arguments, Some(arg));
        self.substitute(&declared, &call.receiver, &call.env)
    }

    /// The type of a closure's parameter, from the signature that the closure is expected to have.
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
        let Some(signature) = self.signature(&expected) else { return Value::Unknown };
        let position = closure.params().position(|own| own == parameter).unwrap_or_default();
        let Some(declared) = signature.candidates[0].params().nth(position) else { return Value::Unknown };
        let ty = self.ty(declared.unit, declared.decl().ty);
        self.substitute(&ty, &signature.receiver, &signature.env)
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

fn mentions_variable(value: &Value) -> bool {
    match value {
        Value::Variable(_) | Value::Function(_) => true,
        Value::Object(object) => object.env.iter().any(|(_, value)| mentions_variable(value)),
        Value::Class(instance) => mentions_variable(instance),
        Value::Tuple(values) | Value::Either(values) | Value::All(values) => values.iter().any(mentions_variable),
        _ => false,
    }
}
