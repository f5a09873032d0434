//! Reads each argument of a built-in as its parameter declares.

use std::mem::take;

use itertools::Itertools;

use super::literals::number;
use super::selector::joined;
use super::{Binder, Namespace, assign, callee, lone_token, missing, split, unknown};
use crate::answer::{Code, Diagnostic, Script, Value};
use crate::query::builtins::{AGGREGATES, CATALOG, language_names};
use crate::query::parse::ast::{Argument, Call, ExprKind as Syntax};
use crate::query::parse::{self, Class, Span, excerpt};
use crate::query::plan::{
    Aggregation, Arg, Args, Binding, Expr, ExprKind, Named, Param, ParamType, Pattern, Presence, RowKind, Schema,
    Selector, SelectorKind, Snippet, Type, signature,
};
use crate::query::{Result, manual};

/// Keeps outside symbols out of every set of symbols among `args` that does not ask for them.
pub(super) fn confine(mut args: Args) -> Args {
    for (_, arg, _) in &mut args.values {
        if let Arg::Selectors(selectors) = arg {
            *selectors = take(selectors).into_iter().map(Selector::confined).collect();
        }
    }
    args
}

impl Binder<'_> {
    pub(super) fn arguments(
        &mut self,
        origin: &Snippet,
        call: &Call,
        params: &[Param],
        input: &Schema,
    ) -> Result<Args> {
        self.unconfined_arguments(origin, call, params, input).map(confine)
    }

    pub(super) fn unconfined_arguments(
        &mut self,
        origin: &Snippet,
        call: &Call,
        mut params: &[Param],
        input: &Schema,
    ) -> Result<Args> {
        let written = signature(&callee(origin), params);
        let mut args = Args::new(origin.clone());
        let mut given = split(origin, call.args, params.iter().all(|param| param.ty != ParamType::Test))?;
        if let Some((first, rest)) = params.split_first()
            && let Some(taken) = take_many(first.ty, origin, &mut given)
        {
            if taken.is_empty() {
                return Err(missing(origin, first.name, &written));
            }
            let whole = origin.at(taken[0].span().to(taken[taken.len() - 1].value));
            args.push(first.name, self.many(first, &whole, &taken, input)?, whole);
            params = rest;
        }
        let values = assign(origin, &given, &params.iter().map(|param| param.name).collect_vec(), &written)?;
        for (param, value) in params.iter().zip(values) {
            let (value, blamed) = match (value, param.presence) {
                (Some(value), _) => (value.clone(), value),
                (None, Presence::Default(text)) => {
                    (Snippet::new(&Script::new(param.name, text), Span::new(0, text.len())), origin.clone())
                }
                (None, Presence::Optional) => continue,
                (None, Presence::Required) => return Err(missing(origin, param.name, &written)),
            };
            if param.ty == ParamType::Rule && value.text() == "*" {
                self.all_rules(&blamed)?.into_iter().for_each(|rule| args.push(param.name, rule, blamed.clone()));
            } else if param.ty != ParamType::Sites || !self.is_none(&value)? {
                args.push(param.name, self.argument(param, &value, input)?, blamed);
            }
        }
        Ok(args)
    }

    /// A `def` needs a default for what it passes on, and this one stands for no argument.
    fn is_none(&mut self, value: &Snippet) -> Result<bool> {
        Ok(matches!(self.resolve(value)?, Binding::Text(text) if text.text() == "none"))
    }

    /// Every rule but those that ask for every rule themselves, like one that sets a floor for `health`.
    fn all_rules(&mut self, call: &Snippet) -> Result<Vec<Arg>> {
        if let Some(asks_for_all) = &mut self.rule_asks_for_all {
            *asks_for_all = true;
            return Ok(Vec::new());
        }
        let (definitions, mut rules) = (self.definitions, Vec::new());
        for rule in
            definitions.names(Namespace::Rule).into_iter().filter_map(|name| definitions.get(Namespace::Rule, name))
        {
            self.rule_asks_for_all = Some(false);
            let anchors = self.anchors.len();
            let query = self.query(&Snippet::new(&rule.script, rule.body));
            // A name that a rule misses is that rule's error, and not its user's.
            self.anchors.truncate(anchors);
            let is_circular = self.rule_asks_for_all.take() == Some(true);
            rules.extend(Some(Arg::Query(query.map_err(|error| call.locate(error))?)).filter(|_| !is_circular));
        }
        Ok(rules)
    }

    fn argument(&mut self, param: &Param, value: &Snippet, input: &Schema) -> Result<Arg> {
        let real = |text: &str| number(text)?.as_f64();
        Ok(match param.ty {
            ParamType::Text if param.name == "regex" => Arg::Value(self.pattern(value)?.into()),
            ParamType::Text => Arg::Value(self.text(value)?.into()),
            ParamType::Choice(choices) => Arg::Value(self.choice(value, param.name, choices)?.into()),
            ParamType::Language => Arg::Value(self.choice(value, param.name, &language_names())?.into()),
            ParamType::Count => {
                let count = |text: &str| text.parse::<i64>().ok().filter(|&count| count >= 0);
                Arg::Value(self.parsed(value, "a whole number", count)?.into())
            }
            ParamType::Number => Arg::Value(self.parsed(value, "a number", real)?.into()),
            ParamType::Fraction => {
                let fraction = |text: &str| real(text).filter(|real| (0.0..=1.0).contains(real));
                Arg::Value(self.parsed(value, "a number from 0 to 1", fraction)?.into())
            }
            ParamType::Flag => {
                // `sort(by=name, desc)` can mean only one thing.
                let flag = |text: &str| if text == param.name { Some(true) } else { text.parse().ok() };
                let flag = self.parsed(value, &format!("`{0}=true` or `{0}=false`", param.name), flag);
                let second_key = |error: Diagnostic| match param.name == "desc"
                    && CATALOG.field_names(input).contains(&value.text())
                {
                    true => error
                        .hint(format!("equal rows keep their order, so put `sort(by={})` before this", value.text())),
                    false => error,
                };
                Arg::Value(flag.map_err(second_key)?.into())
            }
            ParamType::Edges => Arg::Edges(self.edges(value)?),
            ParamType::Depth => Arg::Depth(self.depth(value)?),
            ParamType::Test => Arg::Expr(self.test(value, input)?),
            ParamType::Order => {
                let (key, negated) = self.key(value, input)?;
                Arg::Order(key, negated)
            }
            ParamType::Symbols => Arg::Selectors(vec![self.selector(value)?]),
            ParamType::Modules => Arg::Selectors(vec![self.modules(value)?]),
            ParamType::Query => Arg::Query(self.query(value)?),
            ParamType::Sites => match self.query(value)? {
                query if query.schema.kind == RowKind::Use => Arg::Query(query),
                query => {
                    let message = format!("uses are needed here, and this gives {}s", query.schema.kind.noun());
                    return Err(value.error(Code::Shape, message).hint("write `sites(imports, from=.., to=..)`"));
                }
            },
            ParamType::Rule => {
                let name = self.text(value)?;
                let known = self.definitions.names(Namespace::Rule);
                let Some(rule) = self.definitions.get(Namespace::Rule, &name) else {
                    let error = unknown(value, "rule", "", &known);
                    return Err(if known.is_empty() {
                        error.hint("rules are `deny` and `warn` statements, as in `.tql/*.tql`")
                    } else {
                        error
                    });
                };
                let body = self.enter(rule, value, None)?;
                Arg::Query(self.query(&body)?)
            }
            ParamType::Topic => {
                let topic = self.text(value)?;
                let unknown = || unknown(value, "help on", "", &manual::topics(self.definitions));
                Arg::Value(manual::page(self.definitions, &topic).ok_or_else(unknown)?.into())
            }
            ParamType::ManySymbols | ParamType::Paths | ParamType::Fields | ParamType::Groups => {
                unreachable!("`{}` takes many arguments, so it is declared first", param.name)
            }
        })
    }

    fn many(&mut self, param: &Param, whole: &Snippet, given: &[Argument], input: &Schema) -> Result<Arg> {
        let values = given.iter().map(|argument| whole.at(argument.value));
        Ok(match param.ty {
            ParamType::ManySymbols => Arg::Selectors(values.map(|value| self.selector(&value)).try_collect()?),
            ParamType::Modules => {
                let modules = values.map(|value| self.modules(&value)).try_collect()?;
                Arg::Selectors(vec![joined(SelectorKind::Or, modules, whole)])
            }
            ParamType::Paths => {
                let paths = values.map(|value| self.path(&value)).try_collect()?;
                Arg::Selectors(vec![joined(SelectorKind::Or, paths, whole)])
            }
            ParamType::Fields => {
                let mut schema = input.clone();
                let mut fields = Vec::<Named>::new();
                for argument in given {
                    fields.push(self.field(whole, argument, &schema)?);
                    // Each may use the ones before it.
                    schema = schema.with(&fields[fields.len() - 1].name, fields[fields.len() - 1].expr.ty);
                }
                refuse_repeats(fields.iter())?;
                Arg::Fields(fields)
            }
            ParamType::Groups => self.groups(whole, given, input)?,
            _ => self.argument(param, whole, input)?,
        })
    }

    fn path(&mut self, value: &Snippet) -> Result<Selector> {
        if let Binding::Text(text) = self.resolve(value)?
            && (text.text().starts_with(['#', ':'])
                || text.text().strip_prefix('.').and_then(super::kinds_named).is_some())
        {
            let hint = format!(
                "what lies inside a symbol is `{} *`, and a selector can stand by itself",
                excerpt(value.text())
            );
            return Err(value.error(Code::Argument, "expected a path, found a selector").hint(hint));
        }
        match self.text(value)? {
            path if path.is_empty() => Err(value.error(Code::Argument, "this path is empty").hint("the root is `.`")),
            path => Ok(self.anchor(Pattern::Path, path, true, value)),
        }
    }

    fn modules(&mut self, value: &Snippet) -> Result<Selector> {
        if let Binding::Text(text) = self.resolve(value)? {
            let tokens = parse::trees(text.script(), text.span)?;
            if tokens.first().is_some_and(parse::starts_selector)
                || tokens.iter().any(|token| token.is("|") || token.is_group('('))
            {
                return self.selector(&text);
            }
        }
        let name = self.text(value)?;
        Ok(self.anchor(Pattern::Module, name, false, value))
    }

    /// A field to sort or group by, and whether a `-` stands in front. Its name may be quoted.
    fn key(&mut self, value: &Snippet, input: &Schema) -> Result<(Expr, bool)> {
        let text = match self.resolve(value)? {
            Binding::Text(text) if lone_token(&text, Class::Quoted).is_none() => text,
            _ => {
                let name = self.text(value)?;
                let field = name.strip_prefix('-').unwrap_or(&name);
                return Ok((self.named_field(field, value, input, None)?, field != name));
            }
        };
        match parse::expression(text.script(), text.span)?.kind {
            Syntax::Negate(inner) => Ok((self.expression(&text.at(inner.span), input, None)?, true)),
            Syntax::Number => Err(text.error(Code::Argument, "expected a field, found a number")),
            _ => Ok((self.expression(&text, input, None)?, false)),
        }
    }

    /// `name=expression`, or a field under its own name.
    fn field(&mut self, whole: &Snippet, argument: &Argument, input: &Schema) -> Result<Named> {
        let value = whole.at(argument.value);
        if let Some(name) = argument.name {
            return Ok(Named { name: whole.at(name).text().into(), expr: self.expression(&value, input, None)? });
        }
        let (expr, negated) = self.key(&value, input)?;
        let name = match &expr.kind {
            ExprKind::Field(field) if !negated => field.name.into(),
            ExprKind::Column(name) if !negated => name.clone(),
            _ => {
                let hint = match value.text() {
                    "*" => "leave `select` out, or use `add(..)` to keep the row's own fields".into(),
                    text => format!("write `value={}`; to keep some of the rows, use `where(..)`", excerpt(text)),
                };
                return Err(value.error(Code::Argument, "a computed field needs a name").hint(hint));
            }
        };
        Ok(Named { name, expr })
    }

    fn groups(&mut self, whole: &Snippet, given: &[Argument], input: &Schema) -> Result<Arg> {
        let (mut keys, mut aggregations) = (Vec::new(), Vec::new());
        for argument in given {
            let name = argument.name.map(|name| whole.at(name));
            let value = whole.at(argument.value);
            let call = match parse::expression(value.script(), value.span)?.kind {
                Syntax::Call(call) => Some(call),
                _ => None,
            };
            let aggregate =
                call.and_then(|call| AGGREGATES.iter().find(|known| known.name == whole.at(call.name).text()));
            let operands = split(whole, call.and_then(|call| call.args), false)?;
            match (aggregate, &operands[..], name.as_ref().map(Snippet::text)) {
                (Some(aggregate), [operand], name) if name != Some("by") => {
                    let mut expr = self.expression(&whole.at(operand.value), input, None)?;
                    let message = || format!("`{}` cannot take {}", aggregate.name, expr.ty.describe());
                    expr.ty = (aggregate.ty)(expr.ty).ok_or_else(|| value.error(Code::Argument, message()))?;
                    aggregations.push(Aggregation {
                        aggregate,
                        field: Named { name: name.unwrap_or(aggregate.name).into(), expr },
                    });
                }
                (.., [], _) if call.is_some_and(|call| whole.at(call.name).text() == "count") => {
                    return Err(value.error(Code::Argument, "every group has `count` already").hint("leave this out"));
                }
                (.., Some("by")) => {
                    let (expr, _) = self.key(&value, input)?;
                    let name = match &expr.kind {
                        ExprKind::Field(field) => field.name.into(),
                        ExprKind::Column(name) => name.clone(),
                        _ => "by".into(),
                    };
                    keys.push(Named { name, expr });
                }
                _ => keys.push(self.field(whole, argument, input)?),
            }
        }
        let count = Named {
            name: "count".into(),
            expr: Expr { kind: ExprKind::Constant(Value::Null), ty: Type::Measure, origin: whole.clone() },
        };
        refuse_repeats(
            [&count].into_iter().chain(&keys).chain(aggregations.iter().map(|aggregation| &aggregation.field)),
        )?;
        Ok(Arg::Groups(keys, aggregations))
    }
}

/// Takes the arguments that all go to a first parameter of type `ty`, if it is one that takes several.
fn take_many(ty: ParamType, origin: &Snippet, given: &mut Vec<Argument>) -> Option<Vec<Argument>> {
    let unnamed = given.iter().take_while(|argument| argument.name.is_none()).count();
    match ty {
        ParamType::Fields | ParamType::Groups => Some(take(given)),
        ParamType::ManySymbols | ParamType::Paths => Some(given.drain(..unnamed).collect()),
        // In a pseudo-class a comma is a union, as in CSS.
        ParamType::Symbols | ParamType::Modules if origin.text().starts_with(':') && unnamed > 0 => {
            Some(given.drain(..unnamed).collect())
        }
        _ => None,
    }
}

/// The arguments of a pseudo-class that takes one value and is given several, which stand for a union.
pub(super) fn alternatives(origin: &Snippet, call: &Call, params: &[Param]) -> Option<Vec<Span>> {
    let [Param { ty: ParamType::Text | ParamType::Rule | ParamType::Choice(_), .. }] = params else { return None };
    let given = split(origin, call.args, true).ok()?;
    let is_union = given.len() > 1 && given.iter().all(|argument| argument.name.is_none());
    is_union.then(|| given.iter().map(|argument| argument.value).collect())
}

fn refuse_repeats<'a>(fields: impl Iterator<Item = &'a Named>) -> Result<()> {
    match fields.duplicates_by(|field| &field.name).next() {
        Some(again) => {
            let message = format!("there would be two fields called `{}`", again.name);
            Err(again.expr.origin.error(Code::Argument, message).hint("give this one a name of its own: `name=..`"))
        }
        None => Ok(()),
    }
}
