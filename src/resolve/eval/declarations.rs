//! The value of a declaration: a variable, a parameter, a definition or `this`.

use std::rc::Rc;

use super::value::{Callable, Module, Value};
use super::{Evaluator, bounded};
use crate::facts::{DeclId, Expr, ExprId, Facts, Role, ScopeId, Traits};
use crate::model::Kind;
use crate::resolve::incremental::keys::namespace_of;
use crate::resolve::incremental::view::{Item, Unit};

impl<'a> Evaluator<'a> {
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
        let is_part = body.decl().body.is_some() && body.unit.is_project();
        let namespace =
            namespace_of(self.view.path(body.unit.id), body.unit.facts, body.decl().body).filter(|_| is_part);
        namespace
            .map_or(Module::Body(body), |namespace| Module::Namespace(namespace.into(), body.unit.item(DeclId::NONE)))
    }

    fn variable(&mut self, item: Item<'a>) -> Value<'a> {
        let (unit, decl) = (item.unit, item.decl());
        let declared = self.ty(unit, decl.ty);
        let is_local = decl.symbol == 0;
        if declared.is_known() && !(is_local && unit.rules().types.narrowed_by_assignment) {
            return declared;
        }
        let mut assigned = self.value(unit, decl.value);
        if unit.rules().types.is_dynamic() && is_collection_literal(unit.facts, decl.value) {
            assigned = with_open_elements(assigned);
        }
        let narrows = |value: &Value| {
            value.class_item().is_some_and(|class| !class.unit.is_prelude() && declared.class_item() != Some(class))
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
            if !item.is(Traits::KEYWORDS) {
                return self.sequence_of(unit, each);
            }
            let table = unit.rules().prelude.keywords_type.and_then(|name| self.builtin_class(unit, name));
            let holding =
                |table: Item<'a>| Value::object(table, table.generics().zip([Value::Unknown, each]).collect());
            return table.map_or(Value::Unknown, holding);
        }
        if decl.ty.is_some() {
            return self.ty(unit, decl.ty);
        }
        if let Expr::Typed { .. } = unit.facts.expr(decl.value)
            && let given = self.value(unit, decl.value)
            && given.is_known()
        {
            return given;
        }
        // A default is one value among those that callers pass, so it says nothing unless it is a plain literal.
        let is_literal = matches!(unit.facts.expr(decl.value), Expr::Instance(_));
        let is_dynamic = unit.rules().types.is_dynamic();
        self.contextual_parameter(item)
            .or_else(|| if is_literal { self.value(unit, decl.value).open_if(is_dynamic) } else { Value::Unknown })
    }

    /// The receiver within a type's body or an extension.
    pub fn this(&mut self, unit: Unit<'a>, scope: ScopeId) -> Value<'a> {
        let owner = unit.owner(scope);
        match owner.decl().role {
            Role::Extension => self.ty(unit, owner.decl().ty),
            // The static part of a class has no instances.
            _ if owner.decl().traits.contains(Traits::PARTIAL | Traits::STATIC) && owner.is_class() => {
                Value::class(Value::object(self.class_parts(owner)[0], Vec::new()))
            }
            _ if owner.is_class() => Value::Variable(self.class_parts(owner)[0]),
            _ if owner.is_function() => self.implied_receiver(unit, scope).or_else(|| {
                let outer = unit.facts.scope(scope).parent;
                if outer.is_some() { self.this(unit, outer) } else { Value::Unknown }
            }),
            _ => Value::object(owner, Vec::new()),
        }
    }
}

fn is_collection_literal(facts: &Facts, expr: ExprId) -> bool {
    matches!(facts.expr(expr), Expr::Instance(ty) if matches!(facts.expr(ty), Expr::Apply { .. }))
}

/// Stores into a collection are not followed, so after `xs = [A()]` any `xs.append(..)` may add to it.
fn with_open_elements(collection: Value) -> Value {
    let Value::Object(object) = &collection else { return collection };
    let env = object.env.iter().map(|(parameter, element)| (*parameter, element.clone().open_if(true)));
    Value::object(object.class, env.collect())
}
