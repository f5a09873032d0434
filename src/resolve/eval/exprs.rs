//! The value of each form of expression, and what the names among them mean.

use std::rc::Rc;

use smallvec::SmallVec;

use super::value::{Callable, Entity, Hit, MAX_ALTERNATIVES, Meaning, Value, as_type, items, looks_like_type};
use super::{Evaluator, bounded};
use crate::facts::{Expr, ExprId, List, Role, Traits, Want};
use crate::languages::Labels;
use crate::model::{Evidence, External, Kind};
use crate::resolve::calls::is_type_name;
use crate::resolve::incremental::view::{Item, Unit};
use crate::resolve::templates::is_templated;

impl<'a> Evaluator<'a> {
    pub fn value(&mut self, unit: Unit<'a>, expr: ExprId) -> Value<'a> {
        match unit.facts.expr(expr) {
            Expr::Unknown => Value::Unknown,
            Expr::Local(decl) => self.declared(unit.item(decl)),
            _ => self.memoised(|memo| &mut memo.values, (unit.id, expr), |this| bounded(this.compute(unit, expr))),
        }
    }

    /// A value of the type that an expression names.
    pub fn ty(&mut self, unit: Unit<'a>, expr: ExprId) -> Value<'a> {
        let value = self.type_value(unit, expr);
        match &value {
            // A CommonJS module is the class that it exports.
            Value::Module(module) if unit.rules().inheritance.prototypes => as_type(&self.default_export(unit, module)),
            // An object that is given methods is the type of their `this`.
            Value::Object(_) if unit.rules().inheritance.prototypes && unit.rules().types.is_dynamic() => value,
            _ => as_type(&value),
        }
    }

    /// The value of an expression that stands for a type, which a library may declare.
    pub fn type_value(&mut self, unit: Unit<'a>, expr: ExprId) -> Value<'a> {
        let value = self.value(unit, expr);
        self.declared_outside(unit, value, Want::Type)
    }

    pub fn values(&mut self, unit: Unit<'a>, list: List<ExprId>) -> Vec<Value<'a>> {
        unit.facts.exprs_in(list).iter().map(|expr| self.value(unit, *expr)).collect()
    }

    fn compute(&mut self, unit: Unit<'a>, id: ExprId) -> Value<'a> {
        let facts = unit.facts;
        match facts.expr(id) {
            Expr::Unknown | Expr::Local(_) | Expr::Spread(_) | Expr::Text(_) | Expr::Concat(_) => Value::Unknown,
            Expr::Alias { .. } => Value::Unknown,
            Expr::Nothing => Value::Nothing,
            _ if is_templated(unit, id) => self.value_in_template(unit, id),
            Expr::Call { callee, args } if is_templated(unit, callee) => self.call_in_template(unit, callee, args),
            _ if self.is_called_by_naming(unit, id) => {
                let function = self.callee_value(unit, id);
                self.call(&function, unit, List::default())
            }
            Expr::Name { .. }
            | Expr::Member { .. }
            | Expr::Implied { .. }
            | Expr::Module { .. }
            | Expr::ClassNamed { .. }
            | Expr::Builtin(_) => {
                let meaning = self.meaning(unit, id);
                match self.value_of(unit, &meaning) {
                    getter @ Value::Function(_) if self.is_across_accessor(unit, id) => {
                        self.call(&getter, unit, List::default())
                    }
                    value => value,
                }
            }
            Expr::This(scope) => self.this(unit, scope),
            Expr::Super(scope) => self.this(unit, scope).class_item().map_or(Value::Unknown, Value::Super),
            Expr::Call { callee, args } => match self.callee(unit, callee) {
                Value::ExternalName(external) if is_type_name(facts, callee) => Value::ExternalInstance(external),
                field if self.is_across_accessor(unit, callee) => field,
                callee => self.call(&callee, unit, args),
            },
            Expr::Apply { of, args } => self.apply(unit, of, args),
            Expr::Named { value, .. } => self.value(unit, value),
            Expr::Instance(ty) => self.ty(unit, ty),
            Expr::TypeOf(of) => Value::class(self.value(unit, of)),
            Expr::Tuple(items) => self.tuple(unit, items),
            Expr::Either(items) => {
                let any = Value::either(self.values(unit, items));
                if unit.rules().types.is_uniform() { any.closed() } else { any }
            }
            Expr::All(items) => Value::all(self.values(unit, items)),
            Expr::Item { of, index } => {
                let whole = self.value(unit, of);
                self.item_at(unit, &whole, index as usize)
            }
            Expr::Via { of, name } => {
                let of = self.value(unit, of);
                let of = self.declared_outside(unit, of, Want::Value);
                let otherwise = |one| {
                    if unit.rules().protocols.element == Some(facts.name(name)) {
                        Value::Unknown
                    } else {
                        passed_over(one)
                    }
                };
                let passed = of
                    .alternatives()
                    .iter()
                    .map(|one| self.call_protocol(unit, one, facts.name(name)).unwrap_or_else(|| otherwise(one)));
                Value::either(passed.collect::<Vec<_>>())
            }
            Expr::Payload { of, case, field } => self.payload(unit, of, case, facts.name(field)),
            Expr::Narrowed { of, ty } => {
                let (before, mut tested) = (self.value(unit, of), self.ty(unit, ty));
                if let Value::Function(_) = tested {
                    // A type guard returns the type that it tests for.
                    tested = as_type(&self.call(&tested, unit, List::default()));
                }
                self.narrowed(&before, &tested)
            }
            Expr::Typed { of, value } => self.value(unit, value).or_else(|| self.value(unit, of)),
            Expr::Provided { channel, key } => self.provided(unit, facts.name(channel), key),
            Expr::Model { of, is_related } => {
                let of = self.value(unit, of);
                self.model_of(unit, &of, is_related)
            }
            Expr::Parameter { of, name } => {
                let function = self.value(unit, of);
                self.parameter_of(&function, facts.name(name))
            }
            Expr::Argument { call, index } => self.expected_argument(unit, call, index as usize),
        }
    }

    /// What a name, a member or a module path stands for.
    pub fn meaning(&mut self, unit: Unit<'a>, id: ExprId) -> Meaning<'a> {
        let facts = unit.facts;
        self.memoised(
            |memo| &mut memo.meanings,
            (unit.id, id),
            |this| match facts.expr(id) {
                _ if is_templated(unit, id) => this.meaning_in_template(unit, id),
                expr if unit.rules().calls.labels != Labels::None
                    && let found = this.function_or_property(unit, expr)
                    && !found.is_empty() =>
                {
                    found
                }
                Expr::Name { name, scope, want } if unit.rules().imports.textual => {
                    this.lookup_linked(unit, scope, facts.name(name), want)
                }
                Expr::Name { name, scope, want } => match this.lookup(unit, scope, facts.name(name), want) {
                    found if found.is_empty() && unit.rules().namespaces.compact => {
                        this.compact_class(unit, id).unwrap_or(found)
                    }
                    found => found,
                },
                Expr::Member { .. }
                    if unit.rules().namespaces.compact
                        && let Some(found) = this.compact_class(unit, id) =>
                {
                    found
                }
                Expr::Member { of, name, want } => match this.receiver(unit, of) {
                    Value::Unknown if unit.rules().types.suggested_by_names => {
                        this.suggested_member(unit, of, facts.name(name), want)
                    }
                    receiver => this.member(unit, &receiver, facts.name(name), want),
                },
                Expr::Implied { of: ExprId::NONE, name } => this.described_class(unit, name),
                Expr::Implied { of, name } => {
                    let receiver = this.value(unit, of);
                    let member = this.declared_member(unit, &receiver, facts.last_name(name), Want::Field);
                    if member.is_empty() { this.meaning(unit, name) } else { member }
                }
                Expr::Module { path, scope } => {
                    Hit::meaning(this.locate(unit, scope, path), &Value::Unknown, Evidence::Import)
                }
                Expr::Local(decl) if !decl.is_some() || facts.decl(decl).symbol != 0 => {
                    Hit::meaning([Entity::Item(unit.item(decl))].into(), &Value::Unknown, Evidence::Scope)
                }
                Expr::Builtin(name) => {
                    Hit::meaning(this.builtin(unit, facts.name(name), Want::Type), &Value::Unknown, Evidence::Scope)
                }
                Expr::ClassNamed { path, scope } => this.class_named(unit, scope, facts.name(path)),
                Expr::Apply { of, .. } | Expr::Narrowed { of, .. } | Expr::Typed { of, .. } => this.meaning(unit, of),
                _ => Meaning::new(),
            },
        )
    }

    pub fn value_of(&mut self, from: Unit<'a>, meaning: &Meaning<'a>) -> Value<'a> {
        match &meaning[..] {
            [only] => self.hit_value(from, only),
            hits => Value::either(hits.iter().map(|hit| self.hit_value(from, hit)).collect::<Vec<_>>()),
        }
    }

    pub fn hit_value(&mut self, from: Unit<'a>, hit: &Hit<'a>) -> Value<'a> {
        let is_callable =
            |item: &Item| item.is_function() && !item.is(Traits::PROPERTY) || item.decl().kind == Kind::Macro;
        let candidates: SmallVec<_> = hit.items().filter(is_callable).collect();
        if !candidates.is_empty() {
            let callable = Callable { candidates, receiver: hit.receiver.clone(), env: Vec::new() };
            return Value::Function(Rc::new(callable)).open_if(hit.is_open);
        }
        // A declared type says all there is to say about a variable that is assigned several times.
        let typed = hit
            .items()
            .find(|item| item.decl().role != Role::Definition && item.decl().ty.is_some() || item.is(Traits::PROPERTY));
        let typed = typed.map(Entity::Item);
        let entities = typed.as_ref().map_or(&hit.entities[..], std::slice::from_ref);
        let is_inferred =
            |item: Item| !item.decl().ty.is_some() && (item.decl().role == Role::Variable || item.is_function());
        let is_open = hit.is_open
            || entities.len() > 2 * MAX_ALTERNATIVES
            || items(entities)
                .next()
                .is_some_and(|item| is_inferred(item) && self.may_be_replaced(item, &hit.receiver));
        let values = entities.iter().take(2 * MAX_ALTERNATIVES).map(|entity| match entity {
            Entity::Item(item) => {
                let value = if item.is(Traits::PROPERTY) { self.return_type(*item) } else { self.declared(*item) };
                let env = self.receiver_env(*item, &hit.receiver);
                self.substitute(&value, &hit.receiver, &env)
            }
            Entity::Module(module) => Value::Module(module.clone()),
            // A field of an outside object may hold anything, the project's own types included.
            Entity::External(external) if hit.evidence == Evidence::Type && !looks_like_type(external) => {
                Value::Unknown
            }
            Entity::External(external) => self.external_value(from, external),
        });
        // A member that is only ever seen to be `None` gets its value elsewhere.
        let value = Value::either(values.collect::<SmallVec<[_; 2]>>()).or_else(Value::default);
        self.field_with_library(from, hit, value).open_if(is_open)
    }

    /// A standard type or function is known by its declaration; any other outside name only by that name.
    fn external_value(&mut self, from: Unit<'a>, external: &Rc<External>) -> Value<'a> {
        match self.standard_entities(from, external) {
            entities if entities.is_empty() => Value::ExternalName(external.clone()),
            entities => self.value_of(from, &Hit::meaning(entities, &Value::Unknown, Evidence::Import)),
        }
    }

    /// The items from a spread onwards have no known place, as `b` in `(*a, b)`.
    fn tuple(&mut self, unit: Unit<'a>, items: List<ExprId>) -> Value<'a> {
        let mut values = self.values(unit, items);
        let is_spread = |item: &ExprId| matches!(unit.facts.expr(*item), Expr::Spread(_));
        if let Some(spread) = unit.facts.exprs_in(items).iter().position(is_spread) {
            let any = Value::either(values[spread..].iter().cloned());
            values[spread..].fill(any);
        }
        Value::Tuple(values.into())
    }

    fn item_at(&mut self, from: Unit<'a>, whole: &Value<'a>, index: usize) -> Value<'a> {
        let items = whole.alternatives().iter().map(|one| match one {
            Value::Tuple(items) => items.get(index).cloned().unwrap_or_default(),
            // A Go value with its `ok` flag, or an element of a sequence that is unpacked.
            _ => match from.rules().prelude.tuple_type.and(from.rules().protocols.index) {
                Some(member) => self.call_protocol(from, one, member).unwrap_or_default(),
                None if index == 0 => one.clone(),
                None => Value::Unknown,
            },
        });
        Value::either(items.collect::<Vec<_>>())
    }

    fn payload(&mut self, unit: Unit<'a>, of: ExprId, case: ExprId, field: &str) -> Value<'a> {
        let meaning = self.meaning(unit, case);
        let variant = meaning.iter().flat_map(Hit::items).find(|item| item.is(Traits::VARIANT));
        let subject = self.value(unit, of);
        if let Some(variant) = variant {
            let Some(field) = self.view.members(variant, field).next() else { return Value::Unknown };
            let value = self.declared(field);
            return self.substitute(&value, &subject, &[]);
        }
        let tested = self.ty(unit, case);
        let subject = self.narrowed(&subject, &tested);
        let by_position = field.parse().ok().and_then(|place| subject.class_item()?.params().nth(place));
        let field = by_position.map(Item::name).filter(|name| !name.is_empty()).unwrap_or(field);
        let meaning = self.member(unit, &subject, field, Want::Field);
        self.value_of(unit, &meaning)
    }

    /// What is left of `before` once a test has shown it to be `tested`, or one of a tuple of types.
    fn narrowed(&mut self, before: &Value<'a>, tested: &Value<'a>) -> Value<'a> {
        let tested =
            if let Value::Tuple(types) = tested { Value::either(types.iter().cloned()) } else { tested.clone() };
        let classes: Vec<Item> = tested.alternatives().iter().filter_map(Value::class_item).collect();
        let already =
            before.alternatives().iter().filter(|one| classes.iter().any(|class| self.distance(one, *class).is_some()));
        let already = Value::either(already.cloned().collect::<Vec<_>>());
        if already.is_known() {
            // The unknown part of an open value has passed the test too.
            return if before.is_open() { Value::either([already, tested]) } else { already.open_if(tested.is_open()) };
        }
        // An outside type may be an ancestor of what was known, so that stays in view.
        let known = before.clone().closed();
        if matches!(tested, Value::ExternalInstance(_)) && known.class_item().is_some() {
            return Value::all([known, tested]).open_if(before.is_open());
        }
        tested.or_else(|| before.clone())
    }
}

/// A protocol step that a project's type lacks changes nothing, but what an outside type makes of it is unknown.
fn passed_over<'a>(value: &Value<'a>) -> Value<'a> {
    // There a library's type may get the step from an extension in any of its files.
    let is_partly_read = |class: Item| class.unit.is_dependency() && class.unit.rules().types.is_uniform();
    if matches!(value, Value::ExternalInstance(_) | Value::ExternalName(_))
        || value.class_item().is_some_and(is_partly_read)
    {
        Value::Unknown
    } else {
        value.clone()
    }
}
