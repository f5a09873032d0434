//! Pairs the arguments of a call with the parameters of a function.

use super::labels::has_labels;
use crate::facts::{Expr, ExprId, List, Traits};
use crate::model::Kind;
use crate::resolve::eval::value::Value;
use crate::resolve::incremental::view::{Item, Unit};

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

    pub fn after_first(self) -> Self {
        Self { exprs: self.exprs.get(1..).unwrap_or_default(), ..self }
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
        let labelled =
            (has_labels(function) || self.cross_to(function)).then(|| self.by_label(function).unwrap_or_default());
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
    pub fn match_arity(self, function: Item<'a>) -> bool {
        if self.cross_to(function) {
            return self.by_selector(function).is_some();
        }
        let required = function.params().filter(|param| !param.is(Traits::OPTIONAL | Traits::REST | Traits::KEYWORDS));
        (self.has_spread() || self.exprs.len() >= required.count())
            && self.paired(function).all(|(_, param)| param.is_some())
    }

    /// Whether an argument is a last closure, which passes over the parameters that can be left out.
    fn trails(self, position: usize, function: Item) -> bool {
        let is_last_closure = position + 1 == self.exprs.len() && self.is_contextual(self.exprs[position]);
        let mut before = function.params().rev().skip(1).take(1);
        self.unit.rules().closures.trailing
            && is_last_closure
            && before.any(|param| param.is(Traits::OPTIONAL | Traits::REST))
    }

    pub fn match_clause_arity(self, function: Item) -> bool {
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
            Expr::Member { .. } | Expr::Call { .. } if self.unit.rules().members.implicit_type => {
                matches!(self.unit.facts.expr(self.unit.facts.root_of(arg)), Expr::TypeOf(_))
            }
            _ => false,
        }
    }
}
