//! Evaluates expressions on demand, with a memo and a step limit.

use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::calls::is_type_name;
use super::conformance::Conformance;
use super::keys::namespace_of;
use super::lineage::Lineage;
use super::sight::Sight;
use super::value::{Callable, Entity, Hit, Meaning, Module, Value, last_part};
use super::view::{Item, Unit, View};
use crate::facts::{DeclId, Expr, ExprId, List, Role, ScopeId, Traits, Want};
use crate::model::{Evidence, External, FileId, Kind};

/// What one use may cost. Real code needs a small part of this.
const MAX_STEPS: u32 = 20_000;
const MAX_DEPTH: u32 = 96;
const MAX_VALUE_PARTS: u32 = 96;

pub struct Evaluator<'a> {
    pub view: View<'a>,
    pub memo: Memo<'a>,
    steps: u32,
    depth: u32,
    /// The outermost evaluation in progress on whose unfinished result something has relied.
    tainted: u32,
}

#[derive(Default)]
pub struct Memo<'a> {
    values: Table<(FileId, ExprId), Value<'a>>,
    meanings: Table<(FileId, ExprId), Meaning<'a>>,
    declared: Table<Item<'a>, Value<'a>>,
    pub lineages: Table<Item<'a>, Rc<Lineage<'a>>>,
    pub conformances: Table<Item<'a>, Rc<Vec<Conformance<'a>>>>,
    pub namespaces: Table<FileId, Rc<Vec<String>>>,
    pub sight: Option<Rc<Sight<'a>>>,
    pub blankets: Option<Rc<[Item<'a>]>>,
}

pub type Table<K, V> = FxHashMap<K, Slot<V>>;

pub enum Slot<V> {
    /// Being worked out, at this depth.
    Busy(u32),
    Done(V),
}

impl<'a> Evaluator<'a> {
    pub fn new(view: View<'a>) -> Self {
        let (mut memo, uses) = (Memo::default(), view.own().facts.uses.len());
        // Growing these step by step is slow.
        memo.meanings.reserve(uses / 2);
        memo.values.reserve(uses / 4);
        Self { view, memo, steps: 0, depth: 0, tainted: u32::MAX }
    }

    /// Gives the next use a full budget.
    pub fn refuel(&mut self) {
        (self.steps, self.tainted) = (0, u32::MAX);
    }

    /// Runs one of many trials, whose steps do not count against the others.
    pub fn refund(&mut self, trial: impl FnOnce(&mut Self)) {
        let steps = self.steps;
        trial(self);
        self.steps = steps;
    }

    /// Runs one step of a recursion, or gives the default once a limit is reached.
    pub fn step<V: Default>(&mut self, compute: impl FnOnce(&mut Self) -> V) -> V {
        self.steps += 1;
        if self.steps > MAX_STEPS || self.depth > MAX_DEPTH {
            self.tainted = 0;
            return V::default();
        }
        self.depth += 1;
        let value = compute(self);
        self.depth -= 1;
        value
    }

    /// Computes a value once. One that a limit or an enclosing cycle cut short is not kept.
    pub fn memoised<K: Copy + Eq + Hash, V: Clone + Default>(
        &mut self,
        table: for<'m> fn(&'m mut Memo<'a>) -> &'m mut Table<K, V>,
        key: K,
        compute: impl FnOnce(&mut Self) -> V,
    ) -> V {
        let depth = self.depth + 1;
        match table(&mut self.memo).get(&key) {
            Some(Slot::Done(value)) => return value.clone(),
            Some(&Slot::Busy(started)) => {
                self.tainted = self.tainted.min(started);
                return V::default();
            }
            None => table(&mut self.memo).insert(key, Slot::Busy(depth)),
        };
        let outer = std::mem::replace(&mut self.tainted, u32::MAX);
        let value = self.step(compute);
        if self.tainted >= depth {
            table(&mut self.memo).insert(key, Slot::Done(value.clone()));
            self.tainted = outer;
        } else {
            table(&mut self.memo).remove(&key);
            self.tainted = self.tainted.min(outer);
        }
        value
    }

    /// Whether this expression's meaning is being worked out further up.
    pub fn is_busy(&self, unit: Unit, expr: ExprId) -> bool {
        matches!(self.memo.values.get(&(unit.id, expr)), Some(Slot::Busy(_)))
    }

    pub fn value(&mut self, unit: Unit<'a>, expr: ExprId) -> Value<'a> {
        match unit.facts.expr(expr) {
            Expr::Unknown => Value::Unknown,
            Expr::Local(decl) => self.declared(unit.item(decl)),
            _ => self.memoised(|memo| &mut memo.values, (unit.id, expr), |this| bounded(this.compute(unit, expr))),
        }
    }

    /// A value of the type that an expression names.
    pub fn ty(&mut self, unit: Unit<'a>, expr: ExprId) -> Value<'a> {
        let value = self.value(unit, expr);
        as_type(&value)
    }

    pub fn values(&mut self, unit: Unit<'a>, list: List<ExprId>) -> Vec<Value<'a>> {
        unit.facts.exprs_in(list).iter().map(|expr| self.value(unit, *expr)).collect()
    }

    fn compute(&mut self, unit: Unit<'a>, id: ExprId) -> Value<'a> {
        let facts = unit.facts;
        match facts.expr(id) {
            Expr::Unknown | Expr::Local(_) | Expr::Spread(_) => Value::Unknown,
            Expr::Nothing => Value::Nothing,
            Expr::Name { .. } | Expr::Member { .. } | Expr::Implied { .. } | Expr::Module { .. } | Expr::Builtin(_) => {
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
                Value::Outside(external) if is_type_name(facts, callee) => Value::Foreign(external),
                field if self.is_across_accessor(unit, callee) => field,
                callee => self.call(&callee, unit, args),
            },
            Expr::Apply { of, args } => self.apply(unit, of, args),
            Expr::Named { value, .. } => self.value(unit, value),
            Expr::Instance(ty) => self.ty(unit, ty),
            Expr::TypeOf(of) => Value::class(self.value(unit, of)),
            Expr::Tuple(items) => Value::Tuple(self.values(unit, items).into()),
            Expr::Either(items) => Value::either(self.values(unit, items)),
            Expr::All(items) => Value::all(self.values(unit, items)),
            Expr::Item { of, index } => {
                let whole = self.value(unit, of);
                self.item_at(unit, &whole, index as usize)
            }
            Expr::Via { of, name } => {
                let of = self.value(unit, of);
                let passed = of
                    .alternatives()
                    .iter()
                    .map(|one| self.via(unit, one, facts.name(name)).unwrap_or_else(|| passed_over(one)));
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
                expr if unit.rules().argument_labels
                    && let found = this.by_use(unit, expr)
                    && !found.is_empty() =>
                {
                    found
                }
                Expr::Name { name, scope, want } if unit.rules().textual_includes => {
                    this.lookup_linked(unit, scope, facts.name(name), want)
                }
                Expr::Name { name, scope, want } => this.lookup(unit, scope, facts.name(name), want),
                Expr::Member { of, name, want } => match this.receiver(unit, of) {
                    Value::Unknown if unit.rules().names_suggest_types => {
                        this.suggested_member(unit, of, facts.name(name), want)
                    }
                    receiver => this.member(unit, &receiver, facts.name(name), want),
                },
                Expr::Implied { of, name } => {
                    let receiver = this.value(unit, of);
                    let member = this.declared_member(unit, &receiver, facts.last_name(name), Want::Field);
                    if member.is_empty() { this.meaning(unit, name) } else { member }
                }
                Expr::Module { path, scope } => {
                    Hit::meaning(this.locate(unit, scope, facts.name(path)), &Value::Unknown, Evidence::Import)
                }
                Expr::Local(decl) if !decl.is_some() || facts.decl(decl).symbol != 0 => {
                    Hit::meaning([Entity::Item(unit.item(decl))].into(), &Value::Unknown, Evidence::Scope)
                }
                Expr::Builtin(name) => {
                    Hit::meaning(this.builtin(unit, facts.name(name), Want::Type), &Value::Unknown, Evidence::Scope)
                }
                Expr::Apply { of, .. } | Expr::Narrowed { of, .. } => this.meaning(unit, of),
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
        let candidates: smallvec::SmallVec<_> = hit.items().filter(is_callable).collect();
        if !candidates.is_empty() {
            return Value::Function(Rc::new(Callable { candidates, receiver: hit.receiver.clone(), env: Vec::new() }));
        }
        // A declared type says all there is to say about a variable that is assigned several times.
        let typed = hit
            .items()
            .find(|item| item.decl().role != Role::Definition && item.decl().ty.is_some() || item.is(Traits::PROPERTY));
        let typed = typed.map(Entity::Item);
        let entities = typed.as_ref().map_or(&hit.entities[..], std::slice::from_ref);
        let values = entities.iter().take(8).map(|entity| match entity {
            Entity::Item(item) => {
                let value = if item.is(Traits::PROPERTY) { self.result(*item) } else { self.declared(*item) };
                let env = self.receiver_env(*item, &hit.receiver);
                self.substitute(&value, &hit.receiver, &env)
            }
            Entity::Module(module) => Value::Module(module.clone()),
            // A field of an outside object may hold anything, the project's own types included.
            Entity::Outside(external) if hit.evidence == Evidence::Type && !looks_like_type(external) => Value::Unknown,
            Entity::Outside(external) => self.outside_value(from, external),
        });
        Value::either(values.collect::<smallvec::SmallVec<[_; 2]>>())
    }

    /// A standard type or function is known by its declaration; any other outside name only by that name.
    fn outside_value(&mut self, from: Unit<'a>, external: &Rc<External>) -> Value<'a> {
        match self.standard_entities(from, external) {
            entities if entities.is_empty() => Value::Outside(external.clone()),
            entities => self.hit_value(from, &Hit { entities, receiver: Value::Unknown, evidence: Evidence::Import }),
        }
    }

    /// The value of a declaration, in terms of the type parameters around it.
    pub fn declared(&mut self, item: Item<'a>) -> Value<'a> {
        self.memoised(
            |memo| &mut memo.declared,
            item,
            |this| {
                let (unit, decl) = (item.unit, item.decl());
                bounded(match decl.role {
                    _ if item.is(Traits::TYPE_VARIABLE) => Value::class(Value::Variable(item)),
                    Role::TypeParameter => Value::class(Value::Variable(item)),
                    Role::Parameter => this.parameter(item),
                    Role::Variable => this.variable(item),
                    Role::Import => this.value(unit, decl.value),
                    Role::Extension => Value::Unknown,
                    Role::Definition if item.is(Traits::VARIANT) && item.params().next().is_some() => {
                        Value::Function(Rc::new(Callable { candidates: [item].into(), ..Callable::default() }))
                    }
                    Role::Definition if item.is(Traits::VARIANT) => Value::object(item.parent(), Vec::new()),
                    Role::Definition => match decl.kind {
                        Kind::File | Kind::Module => Value::Module(this.module(item)),
                        Kind::Function | Kind::Method | Kind::Macro => {
                            Value::Function(Rc::new(Callable { candidates: [item].into(), ..Callable::default() }))
                        }
                        Kind::Type if item.body().bases.is_empty() && decl.ty.is_some() => {
                            Value::class(this.ty(unit, decl.ty))
                        }
                        // A table that is given no value is what its body and extensions put in it.
                        Kind::Variable if !decl.ty.is_some() && !decl.value.is_some() => {
                            Value::class(Value::object(item, Vec::new()))
                        }
                        Kind::Field | Kind::Variable | Kind::Constant if decl.name.is_some() => this.variable(item),
                        _ => Value::class(Value::object(item, Vec::new())),
                    },
                })
            },
        )
    }

    /// Where files share namespaces, a module block is one part of a larger whole.
    fn module(&self, body: Item<'a>) -> Module<'a> {
        let is_part = body.decl().body.is_some() && !body.unit.is_builtin();
        let namespace =
            namespace_of(self.view.path(body.unit.id), body.unit.facts, body.decl().body).filter(|_| is_part);
        namespace
            .map_or(Module::Body(body), |namespace| Module::Namespace(namespace.into(), body.unit.item(DeclId::NONE)))
    }

    fn variable(&mut self, item: Item<'a>) -> Value<'a> {
        let (unit, decl) = (item.unit, item.decl());
        let declared = self.ty(unit, decl.ty);
        let is_local = decl.symbol == 0;
        if declared.is_known() && !(is_local && unit.rules().assignment_narrows) {
            return declared;
        }
        let assigned = self.value(unit, decl.value);
        let narrows = |value: &Value| {
            value.class_item().is_some_and(|class| !class.unit.is_builtin() && declared.class_item() != Some(class))
        };
        if narrows(&assigned) { assigned } else { declared.or_else(|| assigned) }
    }

    fn parameter(&mut self, item: Item<'a>) -> Value<'a> {
        let (unit, decl, function) = (item.unit, item.decl(), item.parent());
        if item.is(Traits::RECEIVER) && !decl.ty.is_some() {
            let this = self.this(unit, function.decl().scope);
            return if function.is(Traits::CLASS_METHOD) { Value::class(this) } else { this };
        }
        if item.is(Traits::REST | Traits::KEYWORDS) {
            let each = self.ty(unit, decl.ty);
            return if item.is(Traits::KEYWORDS) { Value::Unknown } else { self.sequence_of(unit, each) };
        }
        if decl.ty.is_some() {
            return self.ty(unit, decl.ty);
        }
        // A default is one value among those that callers pass, so it proves nothing unless it is a plain literal.
        let is_literal = matches!(unit.facts.expr(decl.value), Expr::Instance(_));
        self.contextual_parameter(item)
            .or_else(|| if is_literal { self.value(unit, decl.value) } else { Value::Unknown })
    }

    /// The receiver within a type's body or an extension.
    pub fn this(&mut self, unit: Unit<'a>, scope: ScopeId) -> Value<'a> {
        let owner = unit.owner(scope);
        match owner.decl().role {
            Role::Extension => self.ty(unit, owner.decl().ty),
            // The static part of a class has no instances.
            _ if owner.decl().traits.contains(Traits::PARTIAL | Traits::STATIC) && owner.is_class() => {
                Value::class(Value::object(self.parts(owner)[0], Vec::new()))
            }
            _ if owner.is_class() => Value::Variable(self.parts(owner)[0]),
            _ if owner.is_function() => self.implied_receiver(unit, scope).or_else(|| {
                let outer = unit.facts.scope(scope).parent;
                if outer.is_some() { self.this(unit, outer) } else { Value::Unknown }
            }),
            _ => Value::object(owner, Vec::new()),
        }
    }

    fn item_at(&mut self, from: Unit<'a>, whole: &Value<'a>, index: usize) -> Value<'a> {
        let items = whole.alternatives().iter().map(|one| match one {
            Value::Tuple(items) => items.get(index).cloned().unwrap_or_default(),
            // A Go value with its `ok` flag, or an element of a sequence that is unpacked.
            _ => match from.rules().tuple_type.and(from.rules().index_member) {
                Some(member) => self.via(from, one, member).unwrap_or_default(),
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
        // An outside type may be an ancestor of what was known, so that stays in view.
        let may_be_wider = matches!(tested, Value::Foreign(_)) && before.class_item().is_some();
        already.or_else(|| {
            if may_be_wider { Value::all([before.clone(), tested]) } else { tested.or_else(|| before.clone()) }
        })
    }
}

/// A protocol step that a project's type lacks changes nothing, but what an outside type makes of it is unknown.
fn passed_over<'a>(value: &Value<'a>) -> Value<'a> {
    if matches!(value, Value::Foreign(_) | Value::Outside(_)) { Value::Unknown } else { value.clone() }
}

fn bounded(value: Value) -> Value {
    if value.fits_in(&mut MAX_VALUE_PARTS.clone()) { value } else { Value::Unknown }
}

/// A value of the type that `value` is.
pub fn as_type<'a>(value: &Value<'a>) -> Value<'a> {
    match value {
        Value::Class(instance) => (**instance).clone(),
        Value::Outside(external) => Value::Foreign(external.clone()),
        Value::Tuple(items) => Value::Tuple(items.iter().map(as_type).collect()),
        Value::Either(items) => Value::either(items.iter().map(as_type)),
        Value::All(items) => Value::all(items.iter().map(as_type)),
        Value::Function(_) | Value::Nothing => value.clone(),
        Value::Module(Module::Body(file)) if file.unit.rules().files_are_types => value.clone(),
        _ => Value::Unknown,
    }
}

/// Whether an outside name is written as types are, so that calling it makes an instance.
pub fn looks_like_type(external: &External) -> bool {
    let name = last_part(external);
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}
