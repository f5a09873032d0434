//! From syntax to plans: resolves every word, expands definitions, and checks arguments and row shapes.
//!
//! It never sees the graph, so a wrong query fails before any indexing.

mod arguments;
mod expr;
mod literals;
mod load;
mod operators;
mod pipeline;
mod selector;

use std::mem::take;
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

pub use load::{Job, Loader, PROJECT_FOLDER, read_script};

use super::definitions::Definitions;
use super::near::{suggest, suggest_or_list};
use super::parse::ast::{Argument, Form};
use super::parse::{self, Class, Span, Token, excerpt};
use super::plan::{Anchor, Binding, Definition, Frame, Namespace, RowKind, Snippet, Statement, kinds_named};
use super::{Result, limits};
use crate::answer::{Code, Diagnostic};

/// Binds the statements of one request.
pub struct Binder<'a> {
    definitions: &'a Definitions,
    /// Values from outside. They take the place of a `let` of the same name.
    given: &'a [(String, String)],
    used: Vec<&'a str>,
    depth: usize,
    expanded_bytes: usize,
    anchors: Vec<Rc<Anchor>>,
    looks_back: bool,
    notes: Vec<String>,
    in_rule: bool,
    /// Set while a rule is bound as one of all.
    rule_asks_for_all: Option<bool>,
}

impl<'a> Binder<'a> {
    pub fn new(definitions: &'a Definitions, given: &'a [(String, String)]) -> Self {
        Self {
            definitions,
            given,
            used: Vec::new(),
            depth: 0,
            expanded_bytes: 0,
            anchors: Vec::new(),
            looks_back: false,
            notes: Vec::new(),
            in_rule: false,
            rule_asks_for_all: None,
        }
    }

    pub fn statement(&mut self, job: &Job) -> Result<Statement> {
        let (origin, body) = match job {
            Job::Query(script, span) => (Snippet::new(script, *span), *span),
            Job::Rule(definition) => (Snippet::new(&definition.script, definition.name), definition.body),
        };
        let rule = job.rule();
        // A faulty statement may have left these behind.
        (self.anchors, self.looks_back, self.notes, self.rule_asks_for_all) = Default::default();
        self.in_rule = rule.is_some();
        let query = self.query(&origin.at(body))?;
        if rule.is_some() && query.schema.kind == RowKind::Document {
            return Err(origin.at(body).error(Code::Shape, "a rule's findings are rows, and this gives only text"));
        }
        Ok(Statement {
            query,
            body: origin.at(body),
            origin,
            rule,
            anchors: take(&mut self.anchors),
            looks_back: self.looks_back,
            notes: take(&mut self.notes),
        })
    }

    /// The names of given values that no statement has read.
    pub fn unused(&self) -> impl Iterator<Item = &str> {
        self.given.iter().map(|(name, _)| name.as_str()).filter(|name| !self.used.contains(name))
    }

    /// Runs `bind` one level further in. All recursion goes through here, and all parsing is charged here.
    fn nested<T>(&mut self, snippet: &Snippet, bind: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == limits::NESTING {
            return Err(snippet.locate(limits::nested_too_deeply()));
        }
        self.charge(snippet, snippet.text().len())?;
        self.depth += 1;
        let bound = stacker::maybe_grow(1 << 20, 4 << 20, || bind(self));
        self.depth -= 1;
        bound
    }

    fn charge(&mut self, snippet: &Snippet, bytes: usize) -> Result<()> {
        self.expanded_bytes += bytes + limits::BYTES_PER_PART;
        if self.expanded_bytes <= limits::EXPANDED_BYTES {
            return Ok(());
        }
        let message =
            format!("with definitions expanded, this is larger than the limit of {} MB", limits::EXPANDED_BYTES >> 20);
        Err(snippet.callers().last().unwrap_or(snippet).error(Code::Limit, message))
    }

    /// What `snippet` stands for: itself, unless it is a lone variable.
    fn resolve(&mut self, snippet: &Snippet) -> Result<Binding> {
        let Some(name) = lone_token(snippet, Class::Variable).map(|token| &token.text[1..]) else {
            return Ok(Binding::Text(snippet.clone()));
        };
        let value = if let Some((_, value)) = snippet.frame.params.iter().find(|(param, _)| param == name) {
            value.clone()
        } else if let Some((name, value)) = self.given.iter().rfind(|(given, _)| given == name) {
            self.charge(snippet, value.len())?;
            self.used.push(name);
            return Ok(Binding::Given(value.clone()));
        } else if let Some(definition) = self.definitions.get(Namespace::Variable, name) {
            self.enter(definition, snippet, None)?
        } else {
            let mut known = self.definitions.names(Namespace::Variable);
            known.extend(snippet.frame.params.iter().map(|(param, _)| param.as_str()));
            known.extend(self.given.iter().map(|(given, _)| given.as_str()));
            let name = excerpt(name);
            let hint = suggest(&name, "$", &known)
                .unwrap_or_else(|| format!("define it with `let {name} = ..;`, or pass `--arg {name}=..`"));
            return Err(snippet.error(Code::UnknownName, format!("`${name}` is not defined")).hint(hint));
        };
        self.nested(snippet, |this| this.resolve(&value))
    }

    /// The body of `definition`, for one use of it. Arguments stay text until the body reads them.
    fn enter(&mut self, definition: &Arc<Definition>, call: &Snippet, args: Option<Span>) -> Result<Snippet> {
        let mut users = call.callers().filter_map(|snippet| snippet.frame.call.as_ref());
        if users.any(|(outer, _)| Arc::ptr_eq(outer, definition)) {
            let message = format!("`{}` is defined in terms of itself", definition.signature());
            return Err(call
                .error(Code::Definition, message)
                .hint("to repeat a step, give it a depth: `callers(depth=all)`"));
        }
        let frame = |params| {
            Rc::new(Frame { script: definition.script.clone(), call: Some((definition.clone(), call.clone())), params })
        };
        self.charge(call, definition.params.map_or(0, |params| params.range().len()))?;
        let params = pair_up(definition, &Snippet { frame: frame(Vec::new()), span: definition.name }, call, args)?;
        Ok(Snippet { frame: frame(params), span: definition.body })
    }

    /// A user's definition hides a built-in word, so that a new built-in breaks no stored script. It does not hide it
    /// from the standard library, or from its own body.
    fn is_shadowed(&self, namespace: Namespace, name: &Snippet) -> bool {
        let within = name.frame.call.as_ref().map(|(definition, _)| definition);
        let hides = |own| within.is_none_or(|within| !within.standard && !Arc::ptr_eq(within, own));
        self.definitions.get(namespace, name.text()).is_some_and(hides)
    }

    fn note(&mut self, note: String) {
        if self.notes.len() < 10 && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

/// Gives each parameter of a `def` its argument, or else its default, which is read in `head`'s frame.
fn pair_up(
    definition: &Definition,
    head: &Snippet,
    call: &Snippet,
    args: Option<Span>,
) -> Result<Vec<(String, Snippet)>> {
    let params = split(head, definition.params, true)?;
    let name_of = |param: &Argument| {
        let name = head.at(param.name.unwrap_or(param.value));
        match lone_token(&name, Class::Word) {
            Some(word) => Ok(word.text.to_owned()),
            None => Err(name.error(Code::Syntax, "a parameter is a plain name").hint("`def top(n=10) = take($n);`")),
        }
    };
    let names: Vec<_> = params.iter().map(name_of).try_collect()?;
    let names = names.iter().map(String::as_str).collect_vec();
    let mut given = split(call, args, true)?;
    if let ([only], [first, ..]) = (&params[..], &given[..]) {
        // With one parameter, a comma is a union, and `kind=class` is a test if there is no default to mistake it for.
        let whole = first.span().to(given[given.len() - 1].value);
        let misnamed = first.name.is_some_and(|name| call.at(name).text() != names[0]);
        if misnamed && only.name.is_none() || first.name.is_none() && definition.form == Form::PseudoClass {
            given = vec![Argument { name: None, value: whole }];
        }
    }
    let values = assign(call, &given, &names, &definition.signature())?;
    let value = |((param, name), value): ((&Argument, &str), Option<Snippet>)| {
        let default = param.name.map(|_| head.at(param.value));
        Ok((name.to_owned(), value.or(default).ok_or_else(|| missing(call, name, &definition.signature()))?))
    };
    params.iter().zip(names.iter().copied()).zip(values).map(value).collect()
}

/// The arguments within `span`, if there are parentheses at all.
fn split(snippet: &Snippet, span: Option<Span>, named: bool) -> Result<Vec<Argument>> {
    span.map_or(Ok(Vec::new()), |span| parse::arguments(snippet.script(), span, named))
}

/// The argument for each of `params`: named ones by name, and the others into the places left, in order.
fn assign(call: &Snippet, given: &[Argument], params: &[&str], signature: &str) -> Result<Vec<Option<Snippet>>> {
    let mut values = vec![None; params.len()];
    for argument in given.iter().sorted_by_key(|argument| argument.name.is_none()) {
        let value = call.at(argument.value);
        let slot = match argument.name.map(|name| call.at(name)) {
            Some(name) => params.iter().position(|param| *param == name.text()).ok_or_else(|| {
                let hint = suggest(name.text(), "", params).unwrap_or_else(|| match name.text() {
                    "depth" if signature.starts_with(':') => {
                        "a range follows the parentheses: `:calls(#save){1,3}`".into()
                    }
                    "limit" | "n" | "top" => "`| take(10)` keeps the first rows".into(),
                    "file" | "path" | "in" => "`:in(path)` narrows the rows, before or after a stage".into(),
                    _ => format!("it is written `{signature}`"),
                });
                name.error(Code::Argument, format!("`{}` has no argument `{}`", callee(call), name.shown())).hint(hint)
            })?,
            None => values.iter().position(Option::is_none).ok_or_else(|| surplus(call, &value, signature))?,
        };
        if let Some(param) = params.iter().find(|param| {
            value.text().strip_prefix(**param).is_some_and(|rest| rest.starts_with(':') && !rest.starts_with("::"))
        }) {
            let hint = format!("write `{param}={}`", excerpt(value.text()[param.len() + 1..].trim()));
            return Err(value.error(Code::Syntax, "an argument is named with `=`").hint(hint));
        }
        if values[slot].replace(value).is_some() {
            return Err(call.at(argument.span()).error(Code::Argument, format!("`{}` is given twice", params[slot])));
        }
    }
    Ok(values)
}

fn surplus(call: &Snippet, value: &Snippet, signature: &str) -> Diagnostic {
    if signature == "count" {
        let hint =
            format!("`| {0} | count` counts them all, and `| add(n=count({0}))` those of each row", value.shown());
        return value.error(Code::Argument, "the stage `count` takes no arguments").hint(hint);
    }
    let union = match value.text().starts_with(['.', '#', ':', '[', '$']) {
        true => "; a comma separates arguments, so a union needs parentheses of its own: `(A, B)`",
        false => "",
    };
    value
        .error(Code::Argument, format!("too many arguments for `{}`", callee(call)))
        .hint(format!("it is written `{signature}`{union}"))
}

fn missing(call: &Snippet, param: &str, signature: &str) -> Diagnostic {
    let name = callee(call);
    call.error(Code::Argument, format!("`{name}` needs its argument `{param}`"))
        .hint(format!("it is written `{signature}`; `help({name})` has an example"))
}

/// The name of the stage or pseudo-class that the user wrote at `call`.
fn callee(call: &Snippet) -> String {
    let written = call.written().text();
    excerpt(written.split(['(', '{']).next().unwrap_or(written).trim().trim_start_matches('.'))
}

fn unknown(word: &Snippet, sort: &str, sign: &str, known: &[&str]) -> Diagnostic {
    let message = format!("there is no {sort} `{sign}{}`", excerpt(word.text()));
    word.error(Code::UnknownName, message).hint(suggest_or_list(word.text(), sign, known))
}

/// The token that makes up all of `snippet`, if it is of that class.
fn lone_token(snippet: &Snippet, class: Class) -> Option<Token<'_>> {
    let first = parse::tokens(&snippet.script().text, snippet.span).next()?;
    (first.class == class && first.span == snippet.span).then_some(first)
}
