//! Receivers that go unwritten, and those that are calls without brackets.

use crate::facts::{Expr, ExprId, List, ScopeId, ScopeKind, Traits, Want};
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entity, Hit, Value};
use crate::resolve::incremental::view::Unit;

impl<'a> Evaluator<'a> {
    /// The value whose member is sought. Where brackets are optional, a function there has been called.
    pub fn receiver(&mut self, unit: Unit<'a>, expr: ExprId) -> Value<'a> {
        let value = self.value(unit, expr);
        if !unit.rules().calls.optional_brackets || !matches!(value, Value::Function(_)) {
            return value;
        }
        let mut meaning = self.meaning(unit, expr);
        if meaning.is_empty() {
            return value;
        }
        let takes_nothing = |entity: &mut Entity| matches!(entity, Entity::Item(item) if item.params().all(|param| param.is(Traits::OPTIONAL)));
        meaning.iter_mut().for_each(|hit| hit.entities.retain(takes_nothing));
        match self.value_of(unit, &meaning) {
            function @ Value::Function(_) => self.call(&function, unit, List::default()),
            property => property,
        }
    }

    /// Whether an expression names a function in a language where that runs it, as `cart.Total` does in VB.NET.
    pub fn is_called_by_naming(&mut self, unit: Unit<'a>, expr: ExprId) -> bool {
        if !unit.rules().calls.by_naming {
            return false;
        }
        let name = if let Expr::Apply { of, .. } = unit.facts.expr(expr) { of } else { expr };
        let (Expr::Name { want: Want::Value, .. } | Expr::Member { want: Want::Value, .. }) = unit.facts.expr(name)
        else {
            return false;
        };
        let meaning = self.meaning(unit, name);
        let mut items = meaning.iter().flat_map(Hit::items).peekable();
        items.peek().is_some() && items.all(|item| item.is_function() && !item.is(Traits::PROPERTY))
    }

    /// The value of an expression before brackets. There a function is itself, even if naming it would run it.
    pub fn callee_value(&mut self, unit: Unit<'a>, expr: ExprId) -> Value<'a> {
        if !self.is_called_by_naming(unit, expr) {
            return self.value(unit, expr);
        }
        if let Expr::Apply { of, args } = unit.facts.expr(expr) {
            return self.apply(unit, of, args);
        }
        let meaning = self.meaning(unit, expr);
        self.value_of(unit, &meaning)
    }

    /// The receiver of the method that a scope is or lies in.
    pub fn this_around(&mut self, unit: Unit<'a>, start: ScopeId) -> Value<'a> {
        let holder = unit.facts.scopes_around(start).find(|scope| unit.facts.scope(*scope).kind != ScopeKind::Function);
        holder.filter(|scope| scope.is_some()).map_or(Value::Unknown, |scope| self.this(unit, scope))
    }

    /// What a bare name within a scope may be a member of, and what `this` means there.
    pub fn implied_receiver(&mut self, unit: Unit<'a>, scope: ScopeId) -> Value<'a> {
        let (body, owner) = (unit.facts.scope(scope), unit.owner(scope));
        if body.kind == ScopeKind::Class && !body.receiver.is_some() {
            return self.this(unit, scope);
        }
        if owner.decl().name.is_some() {
            // A receiver that is a named parameter is never implied.
            return if owner.is(Traits::RECEIVER) { Value::Unknown } else { self.ty(unit, body.receiver) };
        }
        if !unit.rules().closures.receivers {
            return Value::Unknown;
        }
        let expected = self.value(unit, body.expected);
        let Some(signature) = self.signature(&expected) else { return Value::Unknown };
        let function = signature.candidates[0];
        let receiver = self.ty(function.unit, function.body().receiver);
        self.substitute(&receiver, &signature.receiver, &signature.env)
    }
}
