//! The sites that flow adds to a call, and their confidence.

use std::rc::Rc;

use itertools::Itertools;

use super::fit::is_common;
use super::{Effort, Found, Goal, Held, MAX_DEPTH, Tracer};
use crate::facts::{Expr, ExprId, Role, Traits};
use crate::model::{EdgeKind, Evidence, FOLLOWED, Site, SiteFlags, SymbolRef, Target};
use crate::resolve::calls::arguments::Arguments;
use crate::resolve::eval::value::{Callable, Hit, Value};
use crate::resolve::incremental::keys::redefinition_key;
use crate::resolve::incremental::view::{Item, Unit};
use crate::resolve::sites::SiteBuilder;

// Confidence in hundredths.
/// The one function that is seen to reach the call.
const SOLE: u8 = 80;
/// A method that one class alone has, or a value that came through a member known only by its name.
const BY_FIT: u8 = 70;
/// One of several.
const AMONG: u8 = 60;
/// A callback of a helper that many pass theirs to. Following it would join each of those callers to every callback.
const SHARED: u8 = 15;
/// A parameter with more callbacks than this is such a helper's.
const MAX_CALLBACKS: usize = 3;
const MIN_OVERRIDES: usize = 3;

/// What a call may run, besides what types say.
#[derive(Clone)]
pub enum Outcome<'a> {
    Flows(Rc<Found<'a>>),
    /// Methods of the receiver's subclasses.
    Below(Vec<Item<'a>>),
    /// Methods of unrelated classes and objects that follow one protocol.
    Plugins(Vec<Item<'a>>),
    Fits(Item<'a>),
}

impl<'a> Tracer<'a, '_> {
    /// `callee` is of the file that is being resolved.
    pub fn outcome(&mut self, callee: ExprId, Arguments { unit, exprs }: Arguments<'a>) -> Outcome<'a> {
        let passed = exprs.iter().any(|arg| unit.facts.may_carry(*arg)).then_some(exprs.len());
        if let Some(outcome) = self.memo.outcomes.get(&(callee, passed)) {
            return outcome.clone();
        }
        let outcome = self.seek_outcome(unit, callee, passed);
        self.memo.outcomes.insert((callee, passed), outcome.clone());
        outcome
    }

    /// `passed` is the number of arguments, if any is worth following.
    fn seek_outcome(&mut self, unit: Unit<'a>, callee: ExprId, passed: Option<usize>) -> Outcome<'a> {
        let facts = unit.facts;
        let (of, name) = match facts.expr(callee) {
            Expr::Member { of, name, .. } if !facts.name(name).contains('*') => (of, facts.name(name)),
            _ => return Outcome::Flows(self.callees(unit, callee)),
        };
        let meaning = self.evaluator.meaning(unit, callee);
        if !meaning.iter().flat_map(Hit::items).any(|item| item.unit.is_project() && !item.is_function()) {
            self.left = if is_common(name) { Effort::COMMON } else { Effort::METHOD };
        }
        if !meaning.is_empty() {
            return Outcome::Flows(self.callees(unit, callee));
        }
        if matches!(name, "call" | "apply") && unit.rules().types.is_dynamic() {
            let found = self.callees(unit, of);
            if found.held.iter().any(|held| matches!(held, Held::Function(_))) {
                return Outcome::Flows(found);
            }
        }
        let is_dynamic = unit.rules().types.is_dynamic();
        let receiver = self.evaluator.value(unit, of);
        if let Some(class) = receiver.instance().class_item().filter(|_| is_dynamic) {
            let below = self.declared_below(unit, class, name).into_iter().filter(|it| it.is_function()).collect_vec();
            if !below.is_empty() {
                return Outcome::Below(below);
            }
        }
        if let Some(method) = self.lone_method(unit, of, name).filter(|_| !matches!(receiver, Value::Module(_))) {
            return Outcome::Fits(method);
        }
        let found = self.callees(unit, callee);
        if !is_dynamic || receiver.is_known() || found.is_foreign && !found.is_loose && found.held.is_empty() {
            return Outcome::Flows(found);
        }
        match passed.map(|passed| self.plugin_methods(unit, of, name, passed)).unwrap_or_default() {
            plugins if plugins.len() > 1 => Outcome::Plugins(plugins),
            _ if !found.held.is_empty() => Outcome::Flows(found),
            root => {
                let method = root.first().copied().or_else(|| self.fitting_method(unit, of, name));
                method.map_or(Outcome::Flows(found), Outcome::Fits)
            }
        }
    }

    /// Where several overrides of one method are seen to come, or not all could be seen, any of them may.
    fn widened(&mut self, found: &Found<'a>) -> Vec<Held<'a>> {
        if found.held.len() < MIN_OVERRIDES && !found.is_loose && !found.is_crowded {
            return found.held.clone();
        }
        let widened = found.held.iter().map(|&held| match held {
            Held::Function(method) if method.parent().is_class() => {
                let above = std::iter::successors(Some(method), |method| self.overridden(*method));
                Held::Function(above.take(MAX_DEPTH as usize).last().unwrap_or(method))
            }
            _ => held,
        });
        widened.unique().collect()
    }

    fn has_overrides(&self, method: Item<'a>) -> bool {
        self.evaluator.view.is_offered(redefinition_key(method.unit.family(), method.parent().name(), method.name()))
    }

    pub fn receivers(&mut self, unit: Unit<'a>, of: ExprId) -> Rc<Found<'a>> {
        self.find(unit, of, Goal::Receiver)
    }
}

impl<'a> SiteBuilder<'a> {
    /// Adds to the sites of a call that leads nowhere for sure, or that goes through a variable.
    pub(in crate::resolve) fn resolve_flow(&mut self, site: Site<'a>, callee: ExprId, arguments: Arguments<'a>) {
        let unit = self.unit;
        let is_followed = |site: &Site| site.edge == EdgeKind::Calls && site.confidence >= FOLLOWED;
        let known = &self.resolution.sites[self.first..];
        let (is_sure, through) = match known.iter().filter(|site| is_followed(site)).map(|it| it.confidence).max() {
            Some(confidence) if confidence > SOLE => return,
            best => (best.is_some(), self.variable_at(callee)),
        };
        let meaning = self.evaluator.meaning(unit, callee);
        let is_named = (is_sure || !meaning.is_empty()) && !meaning.iter().any(|hit| hit.is_open);
        if through.is_none() && is_named || !self.may_flow(callee, through) {
            return;
        }
        let was_cut = self.evaluator.take_cut();
        let mut tracer = Tracer::new(&mut self.evaluator, &mut self.flow, false);
        let slots = if unit.rules().imports.textual { tracer.slot_functions(unit, callee) } else { Vec::new() };
        let outcome = tracer.outcome(callee, arguments);
        let (held, confidence) = match outcome {
            // A method that calls its namesake on another object is mostly a wrapper around a library's.
            Outcome::Fits(method) if method.symbol() == Some(site.from) && !tracer.has_overrides(method) => {
                (Vec::new(), 0)
            }
            Outcome::Fits(method) => (vec![Held::Function(method)], BY_FIT),
            Outcome::Below(methods) | Outcome::Plugins(methods) => {
                let confidence = if methods.len() == 1 { SOLE } else { AMONG };
                (methods.into_iter().map(Held::Function).collect(), confidence)
            }
            Outcome::Flows(found) => {
                let is_method = through.is_none() && !site.name.contains('*');
                let held = if is_method { tracer.widened(&found) } else { found.held.clone() };
                let count = held.len() + slots.len();
                let is_callback = through.is_some_and(|variable| variable.decl().role == Role::Parameter);
                let confidence = match count {
                    _ if is_callback && (count > MAX_CALLBACKS || found.is_crowded) => SHARED,
                    1 if found.is_loose => BY_FIT,
                    1 => SOLE,
                    _ => AMONG,
                };
                (held, confidence)
            }
        };
        self.add_flowing(Site { confidence, evidence: Evidence::Flow, ..site }, &held, slots, arguments);
        self.evaluator.take_cut();
        self.evaluator.cut_short(was_cut);
    }

    /// Where types are declared, a method that they do not tell is a library's, unless a store of one wraps it.
    fn may_flow(&self, callee: ExprId, through: Option<Item<'a>>) -> bool {
        let (facts, types) = (self.unit.facts, &self.unit.rules().types);
        through.is_some()
            || matches!(facts.expr(callee), Expr::Member { .. }) && !types.is_uniform() && !types.nominal
            || matches!(facts.expr(callee), Expr::Member { name, .. } if facts.name(name).contains('*'))
    }

    /// The variable, parameter or field that a callee is read from.
    fn variable_at(&mut self, callee: ExprId) -> Option<Item<'a>> {
        let (unit, facts) = (self.unit, self.unit.facts);
        let item = match facts.expr(callee) {
            Expr::Local(decl) => Some(unit.item(decl)),
            Expr::Either(all) => return facts.exprs_in(all).iter().rev().find_map(|one| self.variable_at(*one)),
            Expr::Narrowed { of, .. } | Expr::Apply { of, .. } => return self.variable_at(of),
            _ => self.evaluator.meaning(unit, callee).iter().flat_map(Hit::items).next(),
        };
        item.filter(|it| matches!(it.decl().role, Role::Variable | Role::Parameter) || it.is(Traits::PROPERTY))
    }

    /// Puts the new sites in the place of an unresolved one, and of the guesses at the same targets.
    fn add_flowing(&mut self, site: Site<'a>, held: &[Held<'a>], slots: Vec<SymbolRef>, arguments: Arguments<'a>) {
        let (first, end) = (self.first, self.resolution.sites.len());
        self.first = end;
        for &held in held {
            self.evaluator.reset_budget();
            let callee = match held {
                Held::Function(function) => {
                    let is_method = function.parent().is_class() && site.flags.contains(SiteFlags::MEMBER);
                    let is_virtual = is_method && !site.name.contains('*');
                    let receiver = if is_virtual { Value::Variable(function.parent()) } else { Value::Unknown };
                    Value::Function(Rc::new(Callable { candidates: [function].into(), receiver, env: Vec::new() }))
                }
                Held::Instance(_) => self.evaluator.signature(&held.value()).map_or(Value::Unknown, Value::Function),
                Held::Class(_) | Held::Module(_) => held.value(),
                Held::Wrapped(_) => continue,
            };
            self.resolve_callee(site, &callee, arguments);
        }
        self.first = first;
        let mut added = self.resolution.sites.split_off(end);
        added.retain(|site| matches!(site.to, Target::Symbol(_)));
        added.extend(slots.into_iter().map(|function| Site { to: Target::Symbol(function), ..site }));
        if added.is_empty() {
            return;
        }
        let known = self.resolution.sites.split_off(first).into_iter().filter(|site| site.to != Target::Unresolved);
        let (sure, guessed): (Vec<_>, Vec<_>) = known.partition(|known| known.confidence >= site.confidence);
        let all = sure.into_iter().chain(added).chain(guessed);
        self.resolution.sites.extend(all.unique_by(|site| (site.edge, site.to)));
        self.is_open = true;
    }
}
