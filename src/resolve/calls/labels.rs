//! Functions whose names include the labels of their arguments, as `move(from:to:)` does.

use std::rc::Rc;

use smallvec::SmallVec;

use super::arguments::Arguments;
use crate::facts::{Expr, Facts, Traits, Want};
use crate::languages::Labels;
use crate::model::External;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Callable, Hit, Meaning, last_part};
use crate::resolve::incremental::view::{Item, Unit};

impl<'a> Arguments<'a> {
    /// The parameter for each argument, if the labels fit and no parameter is left without a value.
    pub fn by_label(self, function: Item<'a>) -> Option<SmallVec<[Item<'a>; 4]>> {
        if self.cross_to(function) {
            return self.by_selector(function);
        }
        let facts = self.unit.facts;
        let may_omit = |param: &Item| param.is(Traits::OPTIONAL | Traits::REST);
        let is_closure =
            |facts: &Facts, expr| matches!(facts.expr(expr), Expr::Local(decl) if facts.decl(decl).body.is_some());
        let (mut params, mut taken) = (function.params(), SmallVec::<[Item; 4]>::new());
        for (position, &arg) in self.exprs.iter().enumerate() {
            let label = if let Expr::Named { name, .. } = facts.expr(arg) { facts.name(name) } else { "" };
            let trails = is_closure(facts, arg);
            if let Some(&rest) = taken.last().filter(|last| last.is(Traits::REST) && label.is_empty() && !trails) {
                taken.push(rest);
                continue;
            }
            // A trailing closure has no label, and passes over what the later ones do not need.
            let later = self.exprs.len() - position - 1;
            loop {
                let param = params.next()?;
                let wants_closure = is_closure(param.unit.facts, param.decl().ty) || !may_omit(&param);
                let needed = params.clone().filter(|param| !may_omit(param)).count();
                let takes_trailing =
                    wants_closure && (needed <= later || !may_omit(&param)) || params.clone().count() == later;
                if if trails { takes_trailing } else { param.name() == label } {
                    taken.push(param);
                    break;
                }
                may_omit(&param).then_some(())?;
            }
        }
        params.all(|param| may_omit(&param)).then_some(taken)
    }

    /// Whether the labels show that a call means another function of this name, which must lie outside.
    pub fn rules_out(self, function: Item<'a>) -> bool {
        (has_labels(function) || self.cross_to(function))
            && function.is_function()
            && !function.unit.is_prelude()
            && !self.has_spread()
            && self.by_label(function).is_none()
    }
}

impl<'a> Evaluator<'a> {
    /// The constructors that the project adds to an outside type, if one of them takes these arguments.
    pub fn added_constructors(&mut self, ty: &Rc<External>, arguments: Arguments<'a>) -> Option<Callable<'a>> {
        let rules = arguments.unit.rules();
        let name = rules.constructors.names.first().filter(|_| rules.calls.labels != Labels::None)?;
        let extensions = self.extensions(arguments.unit, last_part(ty));
        let added = extensions.into_iter().flat_map(|extension| self.view.members(extension, name));
        let candidates: SmallVec<_> = added.filter(|constructor| !arguments.rules_out(*constructor)).collect();
        (!candidates.is_empty()).then(|| Callable { candidates, ..Callable::default() })
    }

    /// What a name means where a function and a property share it: the function if it is called, else the property.
    pub fn function_or_property(&mut self, unit: Unit<'a>, expr: Expr) -> Meaning<'a> {
        let sort = |want| match want {
            Want::Value => Some(Want::Field),
            Want::Any => Some(Want::Method),
            _ => None,
        };
        let facts = unit.facts;
        let meaning = match expr {
            Expr::Name { name, scope, want }
                if let Some(want) = sort(want).filter(|_| unit.rules().calls.labels == Labels::All) =>
            {
                self.lookup(unit, scope, facts.name(name), want)
            }
            Expr::Member { of, name, want } if let Some(want) = sort(want) => {
                let receiver = self.value(unit, of);
                self.declared_member(unit, &receiver, facts.name(name), want)
            }
            _ => Meaning::new(),
        };
        if meaning.iter().flat_map(Hit::items).next().is_some() { meaning } else { Meaning::new() }
    }
}

pub fn has_labels(function: Item) -> bool {
    match function.unit.rules().calls.labels {
        Labels::None => false,
        Labels::Methods => function.decl().scope.is_some(),
        Labels::All => true,
    }
}
