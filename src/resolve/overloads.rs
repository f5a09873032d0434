//! Chooses among functions of one name by the number and types of the arguments.

use smallvec::SmallVec;

use super::calls::Arguments;
use super::evaluator::Evaluator;
use super::prototypes::are_one;
use super::value::{Callable, Value, last_part};
use super::view::Item;
use crate::facts::{Expr, Role, Traits};
use crate::languages::Overloads;

// How well an argument fits a parameter. The scores of a call's arguments add up.
const EXACT: i32 = 16;
/// Less one for each step from the argument's class up to the parameter's.
const SUBTYPE: i32 = 14;
const GENERIC: i32 = 2;
const CONVERTED: i32 = 1;
const UNKNOWN: i32 = 0;
const DOUBTFUL: i32 = -4;
/// Where overloads are inherited, a call that fits without gathering the remaining arguments comes first.
const GATHERED: i32 = -20;
const INACCESSIBLE: i32 = -30;
const MISMATCH: i32 = -40;
const WRONG_COUNT: i32 = -1000;

pub struct Choice<'a> {
    /// The signature that the call is checked against, which may be a prototype.
    pub function: Item<'a>,
    /// Whether a different function fits as well.
    pub ambiguous: bool,
}

impl<'a> Evaluator<'a> {
    pub fn choose(&mut self, callable: &Callable<'a>, arguments: Arguments<'a>) -> Choice<'a> {
        let candidates = &callable.candidates;
        if let [function] = candidates[..] {
            return Choice { function, ambiguous: false };
        }
        // Where a language has no overloads, signatures beside an implementation are all that callers see.
        let by_signatures = candidates[0].unit.rules().overloads == Overloads::None
            && candidates.iter().any(|c| c.is(Traits::PROTOTYPE));
        let offered = candidates.iter().filter(|candidate| !by_signatures || candidate.is(Traits::PROTOTYPE));
        let scores: SmallVec<[(Item, i32); 4]> = offered.map(|c| (*c, self.score(*c, callable, arguments))).collect();
        let best = scores.iter().map(|(_, score)| *score).max();
        let mut tied = scores.iter().filter(|(_, score)| Some(*score) == best).map(|(candidate, _)| *candidate);
        let function = tied.next().unwrap_or(candidates[0]);
        Choice {
            function,
            ambiguous: tied.any(|other| !is_same_function(function, other, candidates) && !overrides(function, other)),
        }
    }

    fn score(&mut self, function: Item<'a>, callable: &Callable<'a>, arguments: Arguments<'a>) -> i32 {
        let arguments = arguments.for_function(function, &callable.receiver).1;
        let has_spread = arguments.exprs.iter().any(|arg| matches!(arguments.unit.facts.expr(*arg), Expr::Spread(_)));
        let required =
            function.params().filter(|param| !param.is(Traits::OPTIONAL | Traits::REST | Traits::KEYWORDS)).count();
        let mut total = if arguments.exprs.len() < required && !has_spread { WRONG_COUNT } else { 0 };
        let mut gathers = function.params().any(|param| param.is(Traits::REST));
        for (arg, parameter) in arguments.paired(function) {
            let Some(parameter) = parameter else { return WRONG_COUNT };
            let declared = self.ty(parameter.unit, parameter.decl().ty);
            let wanted = self.substitute(&declared, &callable.receiver, &callable.env);
            let given = if arguments.is_contextual(arg) && !matches!(arguments.unit.facts.expr(arg), Expr::Local(_)) {
                Value::Unknown
            } else {
                self.value(arguments.unit, arg)
            };
            let mut fit = self.fit(&given, &wanted);
            if fit < UNKNOWN && function.unit.rules().named_constructors {
                fit = fit.max(self.conversion(&given, &wanted));
            }
            if parameter.is(Traits::REST) {
                let whole = self.sequence_of(parameter.unit, wanted);
                let as_whole = self.fit(&given, &whole);
                gathers &= as_whole < GENERIC;
                fit = fit.max(as_whole);
            }
            total += fit;
        }
        if function.unit.rules().overloads != Overloads::Inherited {
            return total - i32::from(gathers);
        }
        if function.body().receiver.is_some() {
            // Among extensions the narrowest receiver wins, and any method that fits comes before them.
            let target = self.ty(function.unit, function.body().receiver);
            total += self.fit(&callable.receiver, &target).max(DOUBTFUL) - EXACT - 1;
        }
        let is_hidden =
            !function.is(Traits::EXPORTED) && function.unit.id != arguments.unit.id && !function.unit.is_builtin();
        let defaults = function.params().count() > arguments.exprs.len();
        total + GATHERED * i32::from(gathers) + INACCESSIBLE * i32::from(is_hidden) - i32::from(defaults)
    }

    /// Whether an extension function can be called on this receiver.
    pub fn accepts(&mut self, function: Item<'a>, receiver: &Value<'a>) -> bool {
        let target = self.ty(function.unit, function.body().receiver);
        if let Value::Variable(parameter) = target {
            let bounds = self.ty(parameter.unit, parameter.decl().ty);
            return receiver.is_known() && bounds.facets().iter().all(|bound| self.fit(receiver, bound) >= UNKNOWN);
        }
        let is_static = matches!(receiver, Value::Class(class) if !class.class_item().is_some_and(|class| class.is(Traits::STATIC)));
        !(is_static && function.is(Traits::RECEIVER)) && self.fit(receiver, &target) > UNKNOWN
    }

    /// How well a value fits once a constructor of the wanted class has converted it.
    fn conversion(&mut self, given: &Value<'a>, wanted: &Value<'a>) -> i32 {
        let Some(constructors) = self.constructors(wanted) else { return MISMATCH };
        let is_standard = |value: &Value| value.class_item().is_some_and(|class| class.unit.is_builtin());
        let fits = constructors.candidates.iter().filter_map(|constructor| {
            let mut params = constructor.params();
            let first = params.next().filter(|_| params.all(|later| later.is(Traits::OPTIONAL | Traits::REST)))?;
            let taken = self.ty(first.unit, first.decl().ty);
            // Numbers convert to each other at no cost.
            let is_number = is_standard(&taken) && self.distance(wanted, taken.class_item()?).is_some();
            Some(match self.fit(given, &taken) {
                fit if fit <= UNKNOWN => fit.min(DOUBTFUL),
                _ if is_number => GENERIC,
                _ => CONVERTED,
            })
        });
        fits.max().unwrap_or(MISMATCH)
    }

    /// A pointer fits as its target does. `this` is one too.
    fn fit_pointer(&mut self, given: &Value<'a>, wanted: &Value<'a>) -> Option<i32> {
        let target = |value: &Value<'a>| match value {
            Value::Object(object) if object.class.unit.rules().pointer_type == Some(object.class.name()) => {
                Some(object.env.first().map(|(_, target)| target.clone()).unwrap_or_default())
            }
            _ => None,
        };
        let wanted = target(wanted)?;
        let given = target(given).or_else(|| matches!(given, Value::Variable(_)).then(|| given.clone()))?;
        Some(match self.fit(&given, &wanted) {
            UNKNOWN => GENERIC + 1,
            fit => fit,
        })
    }

    fn fit(&mut self, given: &Value<'a>, wanted: &Value<'a>) -> i32 {
        if let Some(fit) = self.fit_pointer(given, wanted) {
            return fit;
        }
        match (given, wanted) {
            (Value::Nothing, Value::Object(object))
                if object.class.name().starts_with(char::is_lowercase)
                    && object.class.unit.is_builtin()
                    && object.class.is(Traits::FINAL) =>
            {
                MISMATCH
            }
            (Value::Object(given), Value::Object(wanted))
                if given.class == wanted.class && wanted.class.unit.rules().rest_type == Some(wanted.class.name()) =>
            {
                given.env.first().zip(wanted.env.first()).map_or(EXACT, |((_, given), (_, wanted))| {
                    match self.fit(given, wanted) {
                        fit if fit >= UNKNOWN => fit.max(GENERIC + 1),
                        _ => MISMATCH,
                    }
                })
            }
            (Value::Unknown | Value::Nothing | Value::Outside(_), _) | (_, Value::Unknown) => UNKNOWN,
            (_, Value::Either(choices)) => choices.iter().map(|one| self.fit(given, one)).max().unwrap_or(UNKNOWN),
            (Value::Either(choices), _) => choices.iter().map(|one| self.fit(one, wanted)).max().unwrap_or(UNKNOWN),
            _ if given == wanted => EXACT,
            (_, Value::Variable(variable)) if !variable.is_class() => GENERIC,
            (Value::Function(function), _) => match self.signature(wanted) {
                Some(expected)
                    if expected.candidates[0].params().count() == function.candidates[0].params().count() =>
                {
                    SUBTYPE
                }
                Some(_) => GENERIC,
                None if matches!(wanted, Value::Foreign(_)) => UNKNOWN,
                None => MISMATCH,
            },
            (Value::Class(given), Value::Class(wanted)) => self.fit(given, wanted),
            (_, Value::Foreign(name)) => {
                let shapes = self.shapes(given);
                let is_named = |other: &crate::model::External| last_part(other) == last_part(name);
                let fits = shapes.iter().any(|shape| match shape {
                    Value::Foreign(other) => is_named(other),
                    _ => shape
                        .class_item()
                        .is_some_and(|class| self.lineage(class).outside.iter().any(|other| is_named(other))),
                });
                let is_closed =
                    |class: Item<'a>| class.unit.rules().overloads == Overloads::Inherited && !class.unit.is_builtin();
                match given {
                    _ if fits => SUBTYPE,
                    // A `FileInputStream` is likely to be an `InputStream`.
                    Value::Foreign(own) if last_part(own).ends_with(last_part(name)) => GENERIC + 1,
                    _ if given
                        .class_item()
                        .is_some_and(|class| is_closed(class) && self.lineage(class).outside.is_empty()) =>
                    {
                        DOUBTFUL * 4
                    }
                    _ => DOUBTFUL,
                }
            }
            _ => wanted.class_item().map_or(DOUBTFUL, |class| self.fit_class(given, class)),
        }
    }

    fn fit_class(&mut self, given: &Value<'a>, class: Item<'a>) -> i32 {
        match self.distance(given, class) {
            Some(0) => EXACT,
            Some(steps) => (SUBTYPE - steps as i32).max(GENERIC + 1),
            None if class.unit.is_builtin() && class.unit.rules().root_type == Some(class.name()) => GENERIC,
            None if self.shapes(given).is_empty() => UNKNOWN,
            None if class.unit.is_builtin() && matches!(given, Value::Foreign(_)) => {
                if class.is(Traits::FINAL) {
                    MISMATCH
                } else {
                    DOUBTFUL * 2
                }
            }
            // Unboxing, or a constant of a wider type.
            None if class.unit.is_builtin()
                && class.is(Traits::FINAL)
                && given.class_item().is_some_and(|own| self.distance(&Value::Variable(class), own).is_some()) =>
            {
                DOUBTFUL
            }
            // Languages of one family each declare the standard types.
            None if self.is_standard_twin(given, class) => SUBTYPE,
            None => MISMATCH,
        }
    }

    fn is_standard_twin(&mut self, given: &Value<'a>, class: Item<'a>) -> bool {
        let Some(own) = given.class_item().filter(|_| class.unit.is_builtin()) else { return false };
        let is_twin = |other: Item| other.unit.is_builtin() && other.name().eq_ignore_ascii_case(class.name());
        self.lineage(own)
            .ancestors
            .iter()
            .any(|ancestor| ancestor.class.unit.id != class.unit.id && is_twin(ancestor.class))
    }
}

/// The functions that a call of `chosen` may run: its definitions, or itself if it has only a prototype.
pub fn definitions<'a>(chosen: Item<'a>, candidates: &[Item<'a>]) -> SmallVec<[Item<'a>; 1]> {
    let bodies = candidates
        .iter()
        .copied()
        .filter(|other| !other.is(Traits::PROTOTYPE) && is_same_function(chosen, *other, candidates));
    let found: SmallVec<_> = bodies.collect();
    if found.is_empty() { [chosen].into() } else { found }
}

/// Whether two declarations are a prototype and its definition, or conditional variants.
fn is_same_function(one: Item, other: Item, all: &[Item]) -> bool {
    match one.unit.rules().overloads {
        Overloads::None => {
            interface_of(one) == interface_of(other) && (interface_of(one).is_empty() || same_parameters(one, other))
        }
        Overloads::Nearest => are_one(one, other, all),
        Overloads::Inherited => {
            let is_twin = one.parent().name() == other.parent().name() && same_parameters(one, other);
            one == other || is_twin && (one.is(Traits::PROTOTYPE) || other.is(Traits::PROTOTYPE))
        }
    }
}

fn overrides(one: Item, other: Item) -> bool {
    one.parent() != other.parent() && one.unit.rules().overloads == Overloads::Inherited && same_parameters(one, other)
}

/// The interface that the extension around a method implements.
fn interface_of(method: Item<'_>) -> &str {
    let (holder, facts) = (method.parent(), method.unit.facts);
    let base = facts.exprs_in(holder.body().bases).first().filter(|_| holder.decl().role == Role::Extension);
    base.map_or("", |base| facts.last_name(*base))
}

/// Compares parameter types by their last names, taking a type parameter to match anything.
pub fn same_parameters(one: Item, other: Item) -> bool {
    let is_generic = |param: Item| matches!(param.unit.facts.expr(param.decl().ty), Expr::Local(_));
    let name = |param: Item| param.unit.facts.last_name(param.decl().ty).to_owned();
    let alike = |(a, b): (Item, Item)| {
        a.is(Traits::REST) == b.is(Traits::REST)
            && (is_generic(a) || is_generic(b) || name(a).eq_ignore_ascii_case(&name(b)))
    };
    one.params().count() == other.params().count() && one.params().zip(other.params()).all(alike)
}
