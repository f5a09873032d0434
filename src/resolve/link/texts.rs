//! Spells out a text from the constants that it is made of, and from the arguments of the calls that lead to it.

use itertools::Itertools;

use crate::facts::{Expr, ExprId, Facts, Role, Traits};
use crate::languages::{Conventions, file_name};
use crate::model::{ANY_METHOD, Evidence, METHOD_OPTION, method_in, names_address};
use crate::resolve::calls::arguments::Arguments;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::Value;
use crate::resolve::incremental::keys::{REQUESTS, passing_key};
use crate::resolve::incremental::view::{Item, Unit};

/// Stands for a part of a text that is not known.
pub const UNKNOWN: &str = "*";
/// The same for a parameter that takes a whole path.
pub const UNKNOWN_PATH: &str = "*…";
/// A text with more spellings than this is unknown.
const MAX_SPELLINGS: usize = 8;
const MAX_DEPTH: u32 = 24;
const MAX_LENGTH: usize = 1024;
const MAX_ALIASES: usize = 4;
const MAX_CALLS: usize = 256;

/// One of the [`Calls`], whose arguments are those of the function that a text stands in.
pub type At = Option<usize>;

#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub unit: Unit<'a>,
    pub expr: ExprId,
    pub at: At,
}

/// What a parameter reads as when no call in hand gives it a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unbound {
    Unknown,
    /// [`UNKNOWN_PATH`], if it is named like an address.
    Rest,
    /// What its callers pass.
    Passed,
}

/// The calls that were entered on the way to a text.
pub struct Calls<'a> {
    /// Each with the call that its own arguments stand in.
    entered: Vec<(Item<'a>, Arguments<'a>, At)>,
    unbound: Unbound,
    /// Whether a text has used an argument of an outermost call.
    is_used: bool,
    depth: u32,
}

/// What a name comes down to.
#[derive(Clone, Copy)]
enum Source<'a> {
    /// A piece, several in a row, or options.
    Written(Text<'a>),
    /// The same after a base that is not known.
    Based(Text<'a>),
    /// An argument or an option that is left out.
    Absent,
    /// With the name that it has.
    Unknown(&'a str),
    Parameter(&'a str),
}

impl<'a> Text<'a> {
    fn with(self, expr: ExprId) -> Self {
        Self { expr, ..self }
    }
}

impl<'a> Calls<'a> {
    pub fn new(unbound: Unbound) -> Self {
        Self { entered: Vec::new(), unbound, is_used: false, depth: 0 }
    }

    pub fn enter(&mut self, function: Item<'a>, arguments: Arguments<'a>, at: At) -> At {
        (self.entered.len() < MAX_CALLS).then(|| self.entered.push((function, arguments, at)))?;
        Some(self.entered.len() - 1)
    }

    pub fn take_use(&mut self) -> bool {
        std::mem::take(&mut self.is_used)
    }
}

impl<'a> Evaluator<'a> {
    /// Each way in which a text may read. There is at least one.
    pub(super) fn spellings(&mut self, unit: Unit<'a>, expr: ExprId) -> Vec<String> {
        self.spell(&mut Calls::new(Unbound::Unknown), Text { unit, expr, at: None })
    }

    pub(super) fn spell(&mut self, calls: &mut Calls<'a>, text: Text<'a>) -> Vec<String> {
        let mut all = Vec::new();
        for source in self.sources(calls, text) {
            match source {
                Source::Written(text) => all.extend(self.deeper(calls, |this, calls| this.spell_out(calls, text))),
                Source::Based(path) => all.extend(
                    self.deeper(calls, |this, calls| this.spell(calls, path))
                        .iter()
                        .map(|path| format!("{UNKNOWN}/{path}")),
                ),
                Source::Absent => all.push(String::new()),
                Source::Parameter(name) if calls.unbound == Unbound::Rest && names_address(name) => {
                    all.push(UNKNOWN_PATH.to_owned())
                }
                Source::Unknown(_) | Source::Parameter(_) => all.push(UNKNOWN.to_owned()),
            }
        }
        let all = all.into_iter().unique().collect_vec();
        let is_known = (1..=MAX_SPELLINGS).contains(&all.len()) && all.iter().all(|text| text.len() <= MAX_LENGTH);
        if is_known { all } else { vec![UNKNOWN.to_owned()] }
    }

    /// The HTTP methods that a text names. What a caller states overrides what its callee does.
    pub(super) fn http_methods(&mut self, calls: &mut Calls<'a>, text: Text<'a>, unstated: &str) -> Vec<&'static str> {
        let sources = if text.expr.is_some() { self.sources(calls, text) } else { Vec::new() };
        let stated = sources.into_iter().filter_map(|source| match source {
            Source::Written(Text { unit, expr, at }) => Some((at, unit.facts.text(expr).map_or(ANY_METHOD, method_in))),
            Source::Unknown(name) => Some((None, method_in(name))),
            Source::Parameter(_) | Source::Based(_) => Some((None, ANY_METHOD)),
            Source::Absent => None,
        });
        let methods = stated.min_set_by_key(|(at, _)| *at).into_iter().map(|(_, method)| method).unique().collect_vec();
        // Beside a default, what is not known is the exception.
        let known = methods.iter().copied().filter(|method| *method != ANY_METHOD || methods.len() == 1).collect_vec();
        if known.is_empty() { vec![method_in(unstated)] } else { known }
    }

    /// The project's functions that a call runs, each with its arguments.
    pub(super) fn callees_with(&mut self, unit: Unit<'a>, call: ExprId) -> Vec<(Item<'a>, Arguments<'a>)> {
        let Expr::Apply { of: callee, args } = unit.facts.expr(call) else { return Vec::new() };
        let mut all = Vec::new();
        for value in self.value(unit, callee).alternatives() {
            let callable = match value {
                Value::Function(callable) => Some(callable.clone()),
                Value::Class(instance) => self.constructors(instance),
                _ => None,
            };
            let Some(callable) = callable else { continue };
            for &function in callable.candidates.iter().filter(|function| function.unit.is_project()) {
                let arguments = Arguments::new(unit, args).for_function(function, &callable.receiver).1;
                all.extend(
                    (callable.candidates.len() == 1 || arguments.match_arity(function))
                        .then_some((function, arguments)),
                );
            }
        }
        if all.is_empty() {
            all.extend(self.kept_closure(unit, callee, 0).map(|closure| (closure, Arguments::new(unit, args))));
        }
        all
    }

    /// The closure in a variable such as `get = memoized(path => ..)`, which runs when that is called.
    fn kept_closure(&mut self, unit: Unit<'a>, value: ExprId, depth: usize) -> Option<Item<'a>> {
        let variable = match unit.facts.expr(value) {
            Expr::Call { args, .. } if depth > 0 => {
                let Expr::Local(first) = unit.facts.expr(*unit.facts.exprs_in(args).first()?) else { return None };
                return Some(unit.item(first)).filter(|first| first.is_function());
            }
            Expr::Local(local) => unit.item(local),
            _ => self.meaning(unit, value).iter().find(|hit| hit.evidence < Evidence::Convention)?.items().next()?,
        };
        let is_followed = variable.decl().role == Role::Variable && variable.unit.is_project() && depth < MAX_ALIASES;
        is_followed.then(|| self.kept_closure(variable.unit, variable.decl().value, depth + 1))?
    }

    pub(super) fn is_test(&self, unit: Unit<'a>) -> bool {
        Conventions::of(unit.facts.language.name).test_runs.contains(file_name(self.view.path(unit.id)))
    }

    fn deeper<T>(&mut self, calls: &mut Calls<'a>, work: impl FnOnce(&mut Self, &mut Calls<'a>) -> Vec<T>) -> Vec<T> {
        calls.depth += 1;
        let found = if calls.depth > MAX_DEPTH { Vec::new() } else { self.step(|this| work(this, calls)) };
        calls.depth -= 1;
        found
    }

    /// Options stand for the address that they hold.
    fn spell_out(&mut self, calls: &mut Calls<'a>, text: Text<'a>) -> Vec<String> {
        let facts = text.unit.facts;
        match facts.expr(text.expr) {
            Expr::Text(name) => vec![facts.name(name).to_owned()],
            Expr::Concat(pieces) => facts.exprs_in(pieces).iter().fold(vec![String::new()], |starts, piece| {
                let ends = self.spell(calls, text.with(*piece));
                let joined = starts.iter().cartesian_product(&ends).map(|(start, end)| format!("{start}{end}"));
                joined.take(MAX_SPELLINGS + 1).collect()
            }),
            _ => {
                let found = ["url", "path"].into_iter().flat_map(|name| self.option(calls, text, name)).collect_vec();
                let written =
                    found.into_iter().filter_map(|it| if let Source::Written(it) = it { Some(it) } else { None });
                written.flat_map(|text| self.spell(calls, text)).collect()
            }
        }
    }

    /// There is at least one.
    fn sources(&mut self, calls: &mut Calls<'a>, text: Text<'a>) -> Vec<Source<'a>> {
        let (Text { unit, expr, at }, facts) = (text, text.unit.facts);
        let found = self.deeper(calls, |this, calls| match facts.expr(expr) {
            Expr::Text(_) | Expr::Concat(_) | Expr::Tuple(_) => vec![Source::Written(text)],
            Expr::Nothing => vec![Source::Absent],
            Expr::Either(all) => {
                facts.exprs_in(all).iter().flat_map(|one| this.sources(calls, text.with(*one))).collect()
            }
            Expr::Narrowed { of, .. } | Expr::Named { value: of, .. } => this.sources(calls, text.with(of)),
            Expr::Local(decl) => this.held_by(calls, unit.item(decl), at),
            Expr::Apply { of, args } => {
                let mut results = Vec::new();
                for (function, arguments) in this.callees_with(unit, expr) {
                    let at = calls.enter(function, arguments, at);
                    results.extend(this.sources(calls, Text { unit: function.unit, expr: function.decl().text, at }));
                }
                // What is called like `apiUrl(path)` and cannot be read puts something before the path.
                let is_unread = results.iter().all(|result| matches!(result, Source::Unknown(_)));
                match facts.exprs_in(args) {
                    [path]
                        if is_unread
                            && calls.unbound == Unbound::Rest
                            && names_address(facts.last_name(of))
                            && is_path(facts, *path) =>
                    {
                        vec![Source::Based(text.with(*path))]
                    }
                    _ => results,
                }
            }
            Expr::Name { .. } | Expr::Member { .. } | Expr::Implied { .. } => this.named(calls, text),
            _ => Vec::new(),
        });
        if found.is_empty() { vec![Source::Unknown(facts.last_name(expr))] } else { found }
    }

    /// A constant, or else an option of what it is a member of.
    fn named(&mut self, calls: &mut Calls<'a>, text: Text<'a>) -> Vec<Source<'a>> {
        let is_known = |source: &Source| !matches!(source, Source::Unknown(_));
        let meaning = self.meaning(text.unit, text.expr);
        let items = meaning.iter().filter(|hit| hit.evidence < Evidence::Convention).flat_map(|hit| hit.items());
        let mut found = items.flat_map(|item| self.held_by(calls, item, text.at)).collect_vec();
        if let Expr::Member { of, name, .. } = text.unit.facts.expr(text.expr)
            && !found.iter().any(|source| matches!(source, Source::Written(_) | Source::Based(_)))
        {
            let name = text.unit.facts.name(name);
            found = self.option(calls, text.with(of), name);
            // Not all options are kept, so one that seems left out may be there.
            found.retain(|source| name == METHOD_OPTION || !matches!(source, Source::Absent));
        }
        if found.iter().any(is_known) { found } else { Vec::new() }
    }

    fn option(&mut self, calls: &mut Calls<'a>, options: Text<'a>, wanted: &'a str) -> Vec<Source<'a>> {
        let mut found = Vec::new();
        for source in self.sources(calls, options) {
            let Source::Written(text) = source else {
                found.push(match source {
                    Source::Parameter(_) => Source::Parameter(wanted),
                    Source::Absent => source,
                    _ => Source::Unknown(""),
                });
                continue;
            };
            let facts = text.unit.facts;
            let Expr::Tuple(entries) = facts.expr(text.expr) else { continue };
            for entry in facts.exprs_in(entries) {
                found.extend(match facts.expr(*entry) {
                    Expr::Named { name, value } if facts.name(name) == wanted => self.sources(calls, text.with(value)),
                    Expr::Spread(of) => self.deeper(calls, |this, calls| this.option(calls, text.with(of), wanted)),
                    _ => Vec::new(),
                });
            }
        }
        if found.is_empty() { vec![Source::Absent] } else { found }
    }

    /// A function counts as what it returns, which is right for a property.
    fn held_by(&mut self, calls: &mut Calls<'a>, item: Item<'a>, at: At) -> Vec<Source<'a>> {
        let (decl, unit) = (item.decl(), item.unit);
        match decl.role {
            _ if !unit.is_project() => vec![Source::Unknown(item.name())],
            Role::Parameter if item.is(Traits::RECEIVER) => vec![Source::Unknown("")],
            Role::Parameter => self.passed_for(calls, item, at),
            Role::Variable if !decl.text.is_some() && decl.value.is_some() => {
                let found = self.sources(calls, Text { unit, expr: decl.value, at });
                // A field that starts as `null` is set later.
                found
                    .into_iter()
                    .map(|it| if decl.symbol != 0 && matches!(it, Source::Absent) { Source::Unknown("") } else { it })
                    .collect()
            }
            _ => self.sources(calls, Text { unit, expr: decl.text, at }),
        }
    }

    fn passed_for(&mut self, calls: &mut Calls<'a>, parameter: Item<'a>, at: At) -> Vec<Source<'a>> {
        let (function, decl) = (parameter.parent(), parameter.decl());
        let default = Text { unit: parameter.unit, expr: if decl.text.is_some() { decl.text } else { decl.value }, at };
        if let Some((_, arguments, outer)) = at.map(|at| calls.entered[at]).filter(|(callee, ..)| *callee == function) {
            calls.is_used |= outer.is_none();
            return match arguments.paired(function).find(|(_, taker)| *taker == Some(parameter)) {
                _ if parameter.is(Traits::REST | Traits::KEYWORDS) => vec![Source::Unknown("")],
                Some((expr, _)) => self.sources(calls, Text { unit: arguments.unit, expr, at: outer }),
                None if arguments.has_spread() => vec![Source::Unknown("")],
                None if default.expr.is_some() => self.sources(calls, default),
                None => vec![Source::Absent],
            };
        }
        if calls.unbound != Unbound::Passed {
            return vec![Source::Parameter(parameter.name())];
        }
        let mut found = Vec::new();
        for arguments in self.calls_of(function) {
            let at = calls.enter(function, arguments, None);
            found.extend(at.map(|at| self.passed_for(calls, parameter, Some(at))).unwrap_or_default());
        }
        if found.is_empty() {
            // Its default is only one of the values that it takes.
            found.extend(decl.text.is_some().then(|| self.sources(calls, default)).into_iter().flatten());
            found.push(Source::Unknown(""));
        }
        found
    }

    /// The arguments of the calls that pass a function an address. A test's count only for its own functions.
    fn calls_of(&mut self, function: Item<'a>) -> Vec<Arguments<'a>> {
        let name = if function.is(Traits::CONSTRUCTOR) { function.parent().name() } else { function.name() };
        let files = self.view.each_provider(passing_key(name)).map(|file| self.view.unit(file));
        let files = files.filter(|unit| unit.id == function.unit.id || !self.is_test(*unit));
        let mut all = Vec::new();
        for unit in files.sorted_by_key(|unit| self.view.path(unit.id)).take(MAX_CALLS) {
            self.view.depend(unit, REQUESTS);
            for passing in unit.facts.routing.passings.iter().filter(|it| unit.facts.name(it.name) == name) {
                let callees = self.callees_with(unit, passing.expr).into_iter();
                all.extend(callees.filter(|(callee, _)| *callee == function).map(|(_, arguments)| arguments));
            }
        }
        all
    }
}

/// Whether a text is written with a slash in it.
fn is_path(facts: &Facts, text: ExprId) -> bool {
    let pieces = if let Expr::Concat(pieces) = facts.expr(text) { facts.exprs_in(pieces) } else { &[text] };
    pieces.iter().filter_map(|piece| facts.text(*piece)).any(|piece| piece.contains('/'))
}
