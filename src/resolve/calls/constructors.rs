//! What calling a class runs, and the object that it makes.

use std::rc::Rc;

use smallvec::SmallVec;

use super::arguments::Arguments;
use crate::facts::{Expr, Traits, Want};
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Callable, Env, Hit, Object, Value};
use crate::resolve::incremental::view::{Item, Unit};

impl<'a> Evaluator<'a> {
    pub fn construct(&mut self, instance: &Value<'a>, arguments: Arguments<'a>) -> Value<'a> {
        let Value::Object(object) = instance else { return instance.clone() };
        if arguments.unit.rules().prelude.class_type == Some(object.class.name()) && object.class.unit.is_prelude() {
            return arguments.exprs.first().map_or(Value::Unknown, |of| Value::class(self.value(arguments.unit, *of)));
        }
        if let Some(result) = self.constructor_result(instance, object.class, arguments) {
            return result;
        }
        let parameters = self.type_parameters(object.class);
        if parameters.is_empty() || !object.env.is_empty() {
            return instance.clone();
        }
        let mut call = match self.constructors(instance) {
            Some(constructors) => {
                let function = self.choose_overload(&constructors, arguments).function;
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

    /// What a function that has members returns, if it says so. A function that it makes is taken to get those members.
    fn constructor_result(
        &mut self,
        instance: &Value<'a>,
        class: Item<'a>,
        arguments: Arguments<'a>,
    ) -> Option<Value<'a>> {
        let mut own = class.unit.rules().inheritance.prototypes.then(|| self.view.members(class, class.name()))?;
        let function =
            own.find(|it| it.is(Traits::CONSTRUCTOR) && (it.decl().ty.is_some() || it.decl().value.is_some()))?;
        let callable = Callable { candidates: [function].into(), ..Callable::default() };
        Some(match self.call_function(function, &callable, arguments) {
            result if function.decl().ty.is_some() => result,
            result @ (Value::Function(_) | Value::Unknown) => Value::either([instance.clone(), result]),
            result => result,
        })
    }

    /// The constructors of the nearest class that has any. For `super`, the class itself does not count.
    pub fn constructors(&mut self, instance: &Value<'a>) -> Option<Rc<Callable<'a>>> {
        let class = if let Value::Super(class) = instance { *class } else { instance.class_item()? };
        let mro = self.mro(class);
        mro.ancestors.iter().skip(usize::from(matches!(instance, Value::Super(_)))).find_map(|ancestor| {
            let names = ancestor.class.unit.rules().constructors.names.iter().copied().chain([ancestor.class.name()]);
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
            // Swift calls a class of Objective-C to run its initialisers.
            if ancestor.class.unit.rules().namespaces.bridged.is_some() {
                candidates.extend(self.bridged_members("c", ancestor, "init"));
            }
            // A class with parameters is its own primary constructor.
            let is_primary =
                ancestor.class.unit.rules().constructors.primary && ancestor.class.params().next().is_some();
            candidates.extend(is_primary.then_some(ancestor.class));
            candidates.first()?;
            Some(Rc::new(Callable { candidates, receiver: instance.clone(), env: Env::new() }))
        })
    }

    pub fn factory(&mut self, from: Unit<'a>, class: &Value<'a>) -> Option<Value<'a>> {
        let member = from
            .rules()
            .protocols
            .call
            .filter(|_| from.rules().constructors.factories && matches!(class, Value::Class(_)))?;
        let mut candidates: SmallVec<[Item; 1]> =
            self.declared_member(from, class, member, Want::Method).iter().flat_map(Hit::items).collect();
        candidates.retain(|function| function.is(Traits::STATIC) || function.parent().is(Traits::STATIC));
        if candidates.is_empty() {
            return None;
        }
        candidates.extend(self.constructors(class.instance()).iter().flat_map(|found| found.candidates.clone()));
        Some(Value::Function(Rc::new(Callable { candidates, receiver: class.clone(), env: Env::new() })))
    }
}
