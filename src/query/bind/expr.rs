//! Expressions and attributes: what each word, variable and bracket in them stands for.

use itertools::Itertools;

use super::literals::number;
use super::operators::{compare, compute, constant, loose, refuse_constant};
use super::pipeline::lone_part;
use super::{Binder, Namespace, split, unknown};
use crate::answer::{Code, Diagnostic, Value};
use crate::query::builtins::{AGGREGATES, CATALOG, FUNCTIONS};
use crate::query::near::{suggest, suggest_or_list};
use crate::query::parse::ast::{self, Call, Chain, Compound, ExprKind as Syntax, Part, Term};
use crate::query::parse::{self, excerpt, quote};
use crate::query::plan::{
    Arithmetic, Binding, Comparison, Expr, ExprKind, Function, Op, Pattern, RowKind, Schema, Snippet, Type,
};
use crate::query::{Result, limits};

impl Binder<'_> {
    /// `wanted` is the type of what the expression is compared with, which decides how a bare word is read.
    pub(super) fn expression(&mut self, snippet: &Snippet, schema: &Schema, wanted: Option<Type>) -> Result<Expr> {
        self.charge(snippet, snippet.text().len())?;
        self.node(snippet, parse::expression(snippet.script(), snippet.span)?, schema, wanted)
    }

    pub(super) fn test(&mut self, snippet: &Snippet, schema: &Schema) -> Result<Expr> {
        refuse_constant(self.expression(snippet, schema, Some(Type::Flag))?)
    }

    /// `[field]` or `[field>value]`, with its brackets.
    pub(super) fn attribute(&mut self, origin: &Snippet, schema: &Schema) -> Result<Expr> {
        let parsed = parse::attribute(origin.script(), origin.span.inside())?;
        let name = origin.at(parsed.field);
        let field = self.named_field(name.text(), &name, schema, None)?;
        let Some((comparison, value)) = parsed.test else { return Ok(Expr { origin: origin.clone(), ..field }) };
        let value = origin.at(value);
        let tokens = parse::trees(value.script(), value.span)?;
        let regex = comparison == Comparison::Regex;
        if tokens
            .iter()
            .skip(1)
            .any(|token| matches!(token.text, "and" | "or" | "," | "&&") || !regex && matches!(token.text, "|" | "||"))
            && tokens.len() > 2
            && !value.text().contains('/')
        {
            let hint = "both of two tests is `[a>1][b>2]`, and either is `[a>1], [b>2]`; a value with punctuation \
                        needs quotes";
            return Err(value.error(Code::Syntax, "brackets hold one test").hint(hint));
        }
        if let [_, flag] = &tokens[..]
            && flag.is("i")
        {
            let hint = "a regex can: `[name~=\"(?i)^save$\"]`";
            return Err(value.error(Code::Syntax, "a comparison cannot ignore case").hint(hint));
        }
        let text = if regex && !matches!(field.ty, Type::Path) { self.pattern(&value)? } else { self.text(&value)? };
        let bare = text == value.text();
        if bare && !regex && (text.contains('*') || text.starts_with(['~', '=', '>', '<', '#'])) {
            let hint = "a glob is `#test_*` or `:in(src/*.py)`; or compare with `^=`, `$=`, `*=` or `~=`; quote text \
                        that is meant as it is";
            return Err(value
                .error(Code::Argument, format!("`{}` would be compared as plain text", excerpt(&text)))
                .hint(hint));
        }
        let other = match field.ty {
            ty if ty.is_number()
                && bare
                && number(&text).is_none()
                && CATALOG.field_names(schema).contains(&text.as_str()) =>
            {
                self.named_field(&text, &value, schema, None)?
            }
            _ if bare && text == "null" => constant(Value::Null, value),
            ty => constant(loose(text, Some(ty)), value),
        };
        self.compare(comparison, field, other, origin.clone())
    }

    fn compare(&mut self, comparison: Comparison, left: Expr, right: Expr, origin: Snippet) -> Result<Expr> {
        if comparison == Comparison::Regex {
            self.charge(&origin, limits::BYTES_PER_REGEX)?;
        }
        if let ExprKind::Constant(Value::Text(text)) = &right.kind
            && matches!(comparison, Comparison::Equal | Comparison::Unequal)
            && text.contains('*')
        {
            self.note(format!("the `*` in `{}` is plain text; globs are `#test_*` and `:in(src/*.py)`", excerpt(text)));
        }
        if let (ExprKind::Field(field), ExprKind::Constant(Value::Text(text))) = (&left.kind, &right.kind)
            && matches!(comparison, Comparison::Equal | Comparison::Unequal)
        {
            if field.name == "package" && !text.is_empty() {
                let is = Expr::test(
                    ExprKind::Is(self.anchor(Pattern::Package, text.clone(), false, &origin)),
                    origin.clone(),
                );
                return Ok(if comparison == Comparison::Equal {
                    is
                } else {
                    Expr::test(ExprKind::Not(Box::new(is)), origin)
                });
            }
            if field.name == "decorators" {
                self.anchor(Pattern::WholeDecorator, text.clone(), false, &origin);
            }
        }
        // A route is found under each of its addresses and methods.
        if let ExprKind::Field(field) = left.kind
            && let Some((_, list)) =
                [("path", "addresses"), ("method", "http_methods")].iter().find(|(one, _)| *one == field.name)
            && matches!(right.kind, ExprKind::Constant(Value::Text(ref text)) if !text.is_empty())
            && !matches!(comparison, Comparison::Less | Comparison::AtMost | Comparison::Greater | Comparison::AtLeast)
        {
            let all = self.named_field(list, &left.origin, &Schema::of(RowKind::Symbol), None)?;
            return compare(comparison, all, right, origin);
        }
        compare(comparison, left, right, origin)
    }

    pub(super) fn named_field(
        &self,
        name: &str,
        origin: &Snippet,
        schema: &Schema,
        wanted: Option<Type>,
    ) -> Result<Expr> {
        let (kind, ty) = match (schema.column(name), CATALOG.field(schema.kind, name)) {
            (Some((name, ty)), _) => (ExprKind::Column(name.clone()), *ty),
            (None, Some(field)) => (ExprKind::Field(field), field.ty),
            (None, None) => return Err(self.unknown_field(name, origin, schema, wanted)),
        };
        Ok(Expr { kind, ty, origin: origin.clone() })
    }

    fn node(&mut self, within: &Snippet, node: ast::Expr, schema: &Schema, wanted: Option<Type>) -> Result<Expr> {
        let origin = within.at(node.span);
        let empty = origin.at(parse::Span::new(node.span.start, node.span.start));
        self.nested(&empty, |this| this.unnested_node(origin, node.kind, schema, wanted))
    }

    fn unnested_node(&mut self, origin: Snippet, node: Syntax, schema: &Schema, wanted: Option<Type>) -> Result<Expr> {
        let mut tests = |operands: Vec<ast::Expr>| -> Result<Vec<_>> {
            operands
                .into_iter()
                .map(|operand| refuse_constant(self.node(&origin, operand, schema, Some(Type::Flag))?))
                .collect()
        };
        let kind = match node {
            Syntax::Not(inner) => ExprKind::Not(Box::new(tests(vec![*inner])?.remove(0))),
            Syntax::And(operands) => ExprKind::And(tests(operands)?),
            Syntax::Or(operands) => ExprKind::Or(tests(operands)?),
            Syntax::Number => return Ok(constant(loose(origin.text().into(), None), origin)),
            Syntax::Quoted => return Ok(constant(parse::unquote(origin.text()).into(), origin)),
            Syntax::Word => return self.word(origin, schema, wanted),
            Syntax::Call(call) => return self.function(origin, &call, schema),
            Syntax::Selector(compound) => return self.selector_or_value(origin, compound, schema, wanted),
            Syntax::Negate(inner) => {
                let operand = self.node(&origin, *inner, schema, Some(Type::Measure))?;
                return compute(Arithmetic::Subtract, [constant(Value::Int(0), origin.clone()), operand], origin);
            }
            Syntax::Compute(operator, sides) => {
                let [left, right] = sides.map(|side| self.node(&origin, side, schema, Some(Type::Measure)));
                return compute(operator, [left?, right?], origin);
            }
            Syntax::Compare(comparison, sides) => {
                let [left, right] = *sides;
                let left = self.node(&origin, left, schema, None)?;
                let right = self.node(&origin, right, schema, Some(left.ty))?;
                return self.compare(comparison, left, right, origin);
            }
        };
        Ok(Expr::test(kind, origin))
    }

    fn word(&self, origin: Snippet, schema: &Schema, wanted: Option<Type>) -> Result<Expr> {
        let value = match (origin.text(), wanted) {
            ("true", _) => Value::Bool(true),
            ("false", _) => Value::Bool(false),
            ("null", _) => Value::Null,
            (word, Some(Type::Choice(choices)))
                if choices().contains(&word) || !CATALOG.field_names(schema).contains(&word) =>
            {
                word.into()
            }
            (word, _) => return self.named_field(word, &origin, schema, wanted),
        };
        Ok(constant(value, origin))
    }

    /// A variable or a pair of parentheses may hold a value, an expression or a query.
    fn selector_or_value(
        &mut self,
        origin: Snippet,
        first: Compound,
        schema: &Schema,
        wanted: Option<Type>,
    ) -> Result<Expr> {
        let chains = [Chain { first, rest: Vec::new() }];
        let inner = match lone_part(&chains) {
            Some(Part::Group) => origin.at(origin.span.inside()),
            Some(Part::Variable) => match self.resolve(&origin)? {
                Binding::Given(value) => return Ok(constant(loose(value, wanted), origin)),
                Binding::Text(text) => text,
            },
            _ => return self.row_test(&origin, &chains, schema),
        };
        self.charge(&inner, inner.text().len())?;
        let is_query = match parse::pipeline(inner.script(), inner.span) {
            Ok(terms) => match &terms[..] {
                [Term::Selector(chains)] if self.selects(&inner, chains)? => {
                    return self.row_test(&inner, chains, schema);
                }
                [Term::Selector(_)] => false,
                [Term::Stage(call)] => call.args.is_some() && !is_function(inner.at(call.name).text()),
                _ => true,
            },
            Err(error) if parse::trees(inner.script(), inner.span)?.iter().any(|token| token.is("|")) => {
                return Err(error);
            }
            Err(_) => false,
        };
        if is_query { self.row_test(&origin, &chains, schema) } else { self.expression(&inner, schema, wanted) }
    }

    /// `$a > $b` is a selector if `$a` is one, and otherwise a comparison.
    fn selects(&mut self, within: &Snippet, chains: &[Chain]) -> Result<bool> {
        Ok(match chains[0].first.0[..] {
            _ if chains.len() > 1 => true,
            [(Part::Variable | Part::Group, _)] if chains[0].rest.is_empty() => false,
            [(Part::Group, span)] => opens_selector(within.at(span).text()),
            [(Part::Variable, span)] => match self.resolve(&within.at(span))? {
                Binding::Text(text) => opens_selector(text.text()),
                Binding::Given(_) => false,
            },
            _ => true,
        })
    }

    fn function(&mut self, origin: Snippet, call: &Call, schema: &Schema) -> Result<Expr> {
        let name = origin.at(call.name);
        if name.text() == "count" {
            return self.count(origin, call, schema);
        }
        let operands = split(&origin, call.args, false)?;
        let function = FUNCTIONS.iter().find(|function| function.name == name.text());
        let arity_fits = |function: &&Function| {
            let required = function.params.iter().filter(|param| !param.ends_with('?')).count();
            (required..=function.params.len()).contains(&operands.len())
        };
        let Some(function) = function.filter(arity_fits) else { return Err(self.misused_function(&origin, &name)) };
        let operands: Vec<_> =
            operands.iter().map(|operand| self.expression(&origin.at(operand.value), schema, None)).try_collect()?;
        let types = operands.iter().map(|operand| operand.ty).collect_vec();
        let ty = (function.ty)(&types).ok_or_else(|| {
            let message =
                format!("`{}` cannot take {}", function.name, types.iter().map(|ty| ty.describe()).join(" and "));
            origin.error(Code::Argument, message).hint(function.doc)
        })?;
        Ok(Expr { kind: ExprKind::Apply(function, operands), ty, origin })
    }

    fn count(&mut self, origin: Snippet, call: &Call, schema: &Schema) -> Result<Expr> {
        let counted = origin.at(call.args.unwrap_or(call.name));
        if matches!(counted.text().trim(), "" | "*") && schema.kind == RowKind::Record
            || counted.text().trim().is_empty()
        {
            let hint = "`count(callers)` counts from each row, and the stage `| count` counts the rows";
            return Err(origin.error(Code::Argument, "`count` needs something to count").hint(hint));
        }
        let query = self.stages_or_query(&counted, Some(schema))?;
        if let [step] = &query.steps[..]
            && matches!(step.op, Op::Select(_))
            && schema.kind == RowKind::Symbol
            && counted.text().starts_with('.')
            && counted.frame.call.is_none()
        {
            let text = excerpt(counted.text());
            self.note(format!(
                "`count({text})` counts in the whole project; in each row it is `count(members | {text})`"
            ));
        }
        Ok(Expr { kind: ExprKind::Count(query), ty: Type::Measure, origin })
    }

    fn misused_function(&self, origin: &Snippet, name: &Snippet) -> Diagnostic {
        let (word, written) = (name.text(), excerpt(origin.text()));
        let known = FUNCTIONS.iter().map(|function| function.name).chain(["count"]).collect_vec();
        let error = unknown(name, "function", "", &known);
        if AGGREGATES.iter().any(|aggregate| aggregate.name == word) {
            let message = format!("`{written}` is about many rows, so it belongs in `group`");
            return origin
                .error(Code::Argument, message)
                .hint(format!("write `group({word}={written})`, with `by=field` for one row each"));
        }
        match FUNCTIONS.iter().find(|function| function.name == word) {
            Some(function) => origin
                .error(Code::Argument, format!("`{word}` is given the wrong number of operands"))
                .hint(format!("it is written `{word}({})`", function.params.join(", "))),
            None if self.definitions.names(Namespace::PseudoClass).contains(&word) => {
                error.hint(format!("write `:{written}`"))
            }
            None if self.definitions.names(Namespace::Stage).contains(&word) => error.hint(format!(
                "that is a stage: `count({written})` counts its rows, and `({written})` tests for being one of them"
            )),
            None if matches!(
                word,
                "contains" | "startswith" | "starts_with" | "endswith" | "ends_with" | "matches"
            ) =>
            {
                error.hint("compare with `^=` (prefix), `$=` (suffix), `*=` (substring) or `~=` (regex)")
            }
            None => error,
        }
    }

    fn unknown_field(&self, name: &str, origin: &Snippet, schema: &Schema, wanted: Option<Type>) -> Diagnostic {
        let (names, word) = (CATALOG.field_names(schema), excerpt(name));
        let is = |namespace| self.definitions.names(namespace).contains(&name);
        let of_symbols = CATALOG.field(RowKind::Symbol, name).is_some();
        let hint = match schema.kind {
            _ if is(Namespace::Variable) || origin.frame.params.iter().any(|(param, _)| param == name) => {
                format!("a variable is written `${word}`")
            }
            _ if wanted.is_some_and(Type::is_text) => format!("text is written in quotes: `{}`", quote(&word)),
            RowKind::Use | RowKind::Site if of_symbols => {
                format!("`| symbols` gives the symbols that the sites are in, and `[{word}..]` tests them")
            }
            RowKind::Record if of_symbols => {
                format!("use it before the stage that makes records, or keep it there; they have: {}", names.join(", "))
            }
            RowKind::Symbol if matches!(name, "depth" | "confidence" | "via" | "at") => {
                "a walk such as `callers` adds it, and a later walk or `files` drops it".into()
            }
            RowKind::Symbol if CATALOG.field(RowKind::Use, name).is_some() => "sites have it: `| sites`".into(),
            RowKind::Symbol if is(Namespace::PseudoClass) && !is(Namespace::Stage) => format!("write `:{word}`"),
            RowKind::Symbol if name == "count" => {
                "`group(by=field)` gives it; for each row, write `count(callers)` or the like".into()
            }
            RowKind::Symbol if name == "source" => "`| source` adds it, and `grep(\"regex\")` searches the text".into(),
            RowKind::Symbol if is(Namespace::Stage) => format!("that is a stage: `count({word})` counts its rows"),
            RowKind::Symbol if super::kinds_named(name).is_some() && suggest(name, "", &names).is_none() => {
                format!("write `.{word}`")
            }
            _ => suggest_or_list(name, "", &names),
        };
        origin.error(Code::UnknownName, format!("these {}s have no field `{word}`", schema.kind.noun())).hint(hint)
    }
}

fn opens_selector(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| c == '(' || c.is_whitespace());
    text.starts_with(['#', ':', '[', '*'])
        || text.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}

fn is_function(name: &str) -> bool {
    matches!(name, "count" | "not") || FUNCTIONS.iter().any(|function| function.name == name)
}
