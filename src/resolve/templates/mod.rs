//! What the names in a template mean: the variables that its renderers give it, and the members of those.
//!
//! A template's language has no types, so each member is sought by the rules of the language that its owner is written in.

mod attributes;
mod companions;
mod given;
mod sites;

use std::rc::Rc;

use given::{Given, Renderer};

use super::eval::value::{Entity, Hit, Meaning, Value};
use super::eval::{Evaluator, Table};
use super::incremental::view::{Item, Unit};
use crate::facts::{DOT, ELEMENT, Expr, ExprId, List, Role, ScopeId, ScopeKind, Want};
use crate::model::{Evidence, Kind};

#[derive(Default)]
pub struct Memo<'a> {
    /// By a template's file, or by a macro in it.
    renderers: Table<Item<'a>, Rc<Vec<Renderer<'a>>>>,
    given: Table<(Item<'a>, &'a str), Given<'a>>,
}

/// Whether an expression is a name or a member whose meaning may depend on who renders its template.
#[inline]
pub fn is_templated(unit: Unit, expr: ExprId) -> bool {
    match unit.facts.expr(expr) {
        Expr::Name { want: Want::Template, .. } | Expr::Member { want: Want::Template, .. } => true,
        Expr::Name { want: Want::Value | Want::Method, .. } => unit.rules().scopes.given,
        _ => false,
    }
}

impl<'a> Evaluator<'a> {
    /// Takes what [`is_templated`].
    pub fn meaning_in_template(&mut self, unit: Unit<'a>, expr: ExprId) -> Meaning<'a> {
        if let Some((scope, name)) = free_name(unit, expr) {
            let given = self.name_in_template(unit, scope, name);
            return match unit.facts.expr(expr) {
                Expr::Name { want, .. } if given.is_empty() && unit.rules().scopes.given => {
                    self.lookup(unit, scope, name, if want == Want::Template { Want::Value } else { want })
                }
                _ => given.symbols,
            };
        }
        let Expr::Member { of, name, .. } = unit.facts.expr(expr) else { return Meaning::new() };
        let receiver = self.value(unit, of);
        self.attribute(unit, &receiver, unit.facts.name(name))
    }

    /// The same. A function that is not called stands for its result.
    pub fn value_in_template(&mut self, unit: Unit<'a>, expr: ExprId) -> Value<'a> {
        match self.uncalled(unit, expr) {
            value if unit.rules().scopes.given && !is_loose(unit, expr) => value,
            value => {
                let called = |one: &Value<'a>| match one {
                    Value::Function(_) => self.call(one, unit, List::default()),
                    _ => one.clone(),
                };
                Value::either(value.alternatives().iter().map(called).collect::<Vec<_>>())
            }
        }
    }

    /// The result of a call whose callee [`is_templated`]. Ruby reads a variable in that form too.
    pub fn call_in_template(&mut self, unit: Unit<'a>, callee: ExprId, args: List<ExprId>) -> Value<'a> {
        match self.variable_in_template(unit, callee) {
            Some(variable) if args.is_empty() && !is_loose(unit, callee) => variable,
            _ => {
                let callee = self.uncalled(unit, callee);
                self.call(&callee, unit, args)
            }
        }
    }

    fn uncalled(&mut self, unit: Unit<'a>, expr: ExprId) -> Value<'a> {
        if let Expr::Member { of, name, .. } = unit.facts.expr(expr)
            && unit.facts.name(name) == ELEMENT
        {
            let collection = self.value(unit, of);
            return self.element_of(unit, &collection);
        }
        self.variable_in_template(unit, expr).unwrap_or_else(|| {
            let meaning = self.meaning(unit, expr);
            let home = meaning.iter().flat_map(Hit::items).next().map_or(unit, |item| item.unit);
            self.value_of(home, &meaning)
        })
    }

    fn variable_in_template(&mut self, unit: Unit<'a>, expr: ExprId) -> Option<Value<'a>> {
        let (scope, name) = free_name(unit, expr)?;
        self.name_in_template(unit, scope, name).variable
    }

    /// What the file itself declares comes first, then what it is given, and last the helpers that all templates have.
    fn name_in_template(&mut self, unit: Unit<'a>, scope: ScopeId, name: &'a str) -> Given<'a> {
        let is_script = unit.rules().scopes.given;
        for inner in unit.facts.scopes_around(scope) {
            if unit.facts.scope(inner).kind == ScopeKind::Class {
                let this = self.this(unit, inner);
                let symbols = if is_script { Meaning::new() } else { self.attribute(unit, &this, name) };
                return Given { variable: None, symbols };
            }
            let own = self.view.members(unit.owner(inner), name);
            let mut own = own.filter(|it| is_script || it.decl().kind == Kind::Macro || it.decl().role == Role::Import);
            if let Some(first) = own.next() {
                let entities = self.follow_imports([first].into_iter().chain(own), Want::Any);
                let evidence = if matches!(entities[..], [Entity::Item(it)] if it == first) {
                    Evidence::Scope
                } else {
                    Evidence::Import
                };
                return Given { variable: None, symbols: Hit::meaning(entities, &Value::Unknown, evidence) };
            }
        }
        let given = self.given(holder_of(unit, scope), name);
        if given.is_empty() { self.helper(unit, name) } else { given }
    }
}

/// Whether it is written in a template's own language, and not in its host's.
fn is_loose(unit: Unit, expr: ExprId) -> bool {
    matches!(unit.facts.expr(expr), Expr::Name { want: Want::Template, .. } | Expr::Member { want: Want::Template, .. })
}

/// A name that no local has. A field of the dot is one too.
fn free_name<'a>(unit: Unit<'a>, expr: ExprId) -> Option<(ScopeId, &'a str)> {
    let facts = unit.facts;
    match facts.expr(expr) {
        Expr::Name { name, scope, .. } => Some((scope, facts.name(name))),
        Expr::Member { of, name, .. } if facts.name(name) != ELEMENT => match facts.expr(of) {
            Expr::Name { name: dot, scope, .. } if DOT.contains(&facts.name(dot)) => Some((scope, facts.name(name))),
            _ => None,
        },
        _ => None,
    }
}

/// The macro that a scope lies in, or else the file.
fn holder_of(unit: Unit, scope: ScopeId) -> Item {
    let mut owners = unit.facts.scopes_around(scope).map(|scope| unit.owner(scope));
    owners.find(|owner| owner.decl().kind == Kind::Macro).unwrap_or(unit.owner(ScopeId::NONE))
}
