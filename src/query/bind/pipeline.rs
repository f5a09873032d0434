//! Pipelines: which stage each word is, and whether it can take the rows before it.

use std::sync::Arc;

use super::{Binder, Namespace, callee, kinds_named, unknown};
use crate::answer::{Code, Diagnostic};
use crate::query::Result;
use crate::query::builtins::{self, CATALOG};
use crate::query::near::{advice_on, suggest};
use crate::query::parse::ast::{Call, Chain, Form, Part, Term};
use crate::query::parse::{self, excerpt};
use crate::query::plan::{
    Binding, Gives, Op, PlanStep, Query, RowKind, Schema, Selector, SelectorKind, Snippet, Takes,
};
use crate::query::run::catalog::Stage;

/// A pipeline as far as it is bound.
struct Flow {
    steps: Vec<PlanStep>,
    /// Of the rows so far, if there are any.
    schema: Option<Schema>,
    /// The rows may be left unused: within `count(..)`, a query may stand in place of stages.
    optional: bool,
}

impl Flow {
    fn can_open(&self) -> bool {
        self.schema.is_none() || self.optional
    }

    fn push(&mut self, step: PlanStep, schema: Schema) {
        self.steps.push(step);
        (self.schema, self.optional) = (Some(schema), false);
    }
}

impl Binder<'_> {
    pub(super) fn query(&mut self, snippet: &Snippet) -> Result<Query> {
        self.stages_or_query(snippet, None)
    }

    /// Stages that start from rows of `input`, if the text opens with a stage; otherwise a query.
    pub(super) fn stages_or_query(&mut self, snippet: &Snippet, input: Option<&Schema>) -> Result<Query> {
        let mut flow = Flow { steps: Vec::new(), schema: input.cloned(), optional: true };
        self.extend(&mut flow, snippet)?;
        Ok(Query { steps: flow.steps, schema: flow.schema.expect("a pipeline has a first term"), shared: None })
    }

    /// Any query that gives symbols, as a selector that may still match outside ones.
    pub(super) fn selector(&mut self, snippet: &Snippet) -> Result<Selector> {
        let snippet = self.query_text(snippet)?;
        self.nested(&snippet, |this| {
            if let [Term::Selector(chains)] = &parse::pipeline(snippet.script(), snippet.span)?[..] {
                return this.union(&snippet, chains);
            }
            let query = Query { shared: shared(&snippet), ..this.query(&snippet)? };
            match query.schema.kind {
                RowKind::Symbol => Ok(Selector { kind: SelectorKind::Among(query), origin: snippet.clone() }),
                kind => {
                    let message = format!("symbols are needed here, and this gives {}s", kind.noun());
                    let hint = match kind {
                        RowKind::Use | RowKind::Site => {
                            "end it with `| symbols`; to join two lists of sites, use `| union(..)`"
                        }
                        _ => "leave out the stage that makes records; `add` keeps symbols where `select` does not",
                    };
                    Err(snippet.error(Code::Shape, message).hint(hint))
                }
            }
        })
    }

    fn query_text(&mut self, snippet: &Snippet) -> Result<Snippet> {
        match self.resolve(snippet)? {
            Binding::Text(text) => Ok(text),
            Binding::Given(_) => {
                let name = excerpt(snippet.text());
                let error = snippet.error(Code::Argument, format!("`{name}` is a value, and a query is needed here"));
                Err(error.hint(format!("use it as a name or a path: `#{name}`, `:in({name})`")))
            }
        }
    }

    fn extend(&mut self, flow: &mut Flow, snippet: &Snippet) -> Result<()> {
        self.nested(snippet, |this| {
            let terms = parse::pipeline(snippet.script(), snippet.span)?;
            if let (Some((definition, call)), [Term::Selector(_), _, ..]) = (&snippet.frame.call, &terms[..])
                && !flow.can_open()
            {
                return Err(takes_no_rows(call, definition.name()));
            }
            terms.iter().try_for_each(|term| match term {
                Term::Stage(call) => {
                    let origin = snippet.at(call.span);
                    this.stage(flow, &origin, call).map_err(|error| match called_member(&terms[0], &origin) {
                        Some(name) => {
                            let near = error.hint.as_ref().filter(|hint| hint.starts_with("did you mean"));
                            let near = near.map_or(String::new(), |near| format!("{near} If not, "));
                            error.hint(format!("{near}a name takes no parentheses: `{name}`"))
                        }
                        None => error,
                    })
                }
                Term::Selector(chains) => this.selection(flow, snippet, chains),
            })
        })
    }

    fn selection(&mut self, flow: &mut Flow, within: &Snippet, chains: &[Chain]) -> Result<()> {
        let origin = within.at(chains[0].span().to(chains[chains.len() - 1].span()));
        if let Some(schema) = flow.schema.clone().filter(|_| !flow.can_open()) {
            let test = self.row_test(&origin, chains, &schema)?;
            flow.push(builtins::filter(test), schema);
            return Ok(());
        }
        let inner = match lone_part(chains) {
            Some(Part::Group) => origin.at(origin.span.inside()),
            Some(Part::Variable) => self.query_text(&origin)?,
            part => {
                let selector = match part {
                    Some(Part::Name) => self.name(&origin, false, true)?,
                    _ => self.union(&origin, chains)?.confined(),
                };
                flow.push(PlanStep { op: Op::Select(selector), origin }, Schema::of(RowKind::Symbol));
                return Ok(());
            }
        };
        let mut query = self.stages_or_query(&inner, flow.schema.as_ref())?;
        let schema = query.schema.clone();
        if let Some(key) = shared(&inner)
            .filter(|_| query.steps[0].opens() && !matches!(query.steps[..], [PlanStep { op: Op::Select(_), .. }]))
        {
            flow.push(PlanStep { op: Op::Rows(Query { shared: Some(key), ..query }), origin }, schema);
        } else if let Some(last) = query.steps.pop() {
            flow.steps.append(&mut query.steps);
            flow.push(last, schema);
        }
        Ok(())
    }

    fn stage(&mut self, flow: &mut Flow, origin: &Snippet, call: &Call) -> Result<()> {
        self.charge(origin, 0)?;
        let name = origin.at(call.name);
        let Some(called) = CATALOG.stage(name.text()).filter(|_| !self.is_shadowed(Namespace::Stage, &name)) else {
            let definition = self.definitions.get(Namespace::Stage, name.text());
            let body = self.enter(definition.ok_or_else(|| self.unknown_stage(&name, flow))?, origin, call.args)?;
            return self.extend(flow, &body);
        };
        let stage = &CATALOG[called];
        let (input, opens) = match &flow.schema {
            Some(schema) if stage.takes.accepts(schema.kind) => (schema.clone(), false),
            _ if flow.can_open() && stage.takes == Takes::Nothing => (Schema::of(RowKind::Symbol), true),
            None if stage.takes.may_open() => (Schema::of(RowKind::Symbol), true),
            schema => return Err(misfit(stage, origin, schema.as_ref())),
        };
        let mut args = self.arguments(origin, call, stage.params, &input)?;
        args.opens = opens;
        self.looks_back |= matches!(stage.name, "diff" | "trend");
        let adding =
            |schema, added: &[_]| added.iter().fold(schema, |schema: Schema, &(name, ty)| schema.with(name, ty));
        let schema = match stage.gives {
            Gives::Same(added) => adding(input, added),
            Gives::New(kind, added) => adding(Schema::of(kind), added),
            Gives::Depends(schema) => schema(&input, &args).map_err(|error| origin.locate(error))?,
        };
        flow.push(PlanStep { op: Op::Stage(called, args), origin: origin.clone() }, schema);
        Ok(())
    }

    fn unknown_stage(&self, name: &Snippet, flow: &Flow) -> Diagnostic {
        let word = excerpt(name.text());
        let stages = self.definitions.names(Namespace::Stage);
        let defined = |namespace| self.definitions.names(namespace).contains(&word.as_str());
        let error = unknown(name, "stage", "", &stages);
        let near = suggest(&word, "", &stages);
        let hint = match &flow.schema {
            _ if name.frame.params.iter().any(|(param, _)| *param == word) || defined(Namespace::Variable) => {
                format!("a variable is written `${word}`")
            }
            _ if let Some(advice) = advice_on(&word).filter(|_| !defined(Namespace::Rule)) => advice.into(),
            _ if defined(Namespace::Rule) => format!("what breaks a rule is `:violates({word})`"),
            _ if kinds_named(&word).is_some() => format!("a kind is written `.{word}`"),
            None if kinds_named(word.trim_end_matches("es")).is_some() => {
                format!("write `.{}`", word.trim_end_matches("es"))
            }
            None if kinds_named(word.trim_end_matches('s')).is_some() => {
                format!("write `.{}`", word.trim_end_matches('s'))
            }
            _ if defined(Namespace::PseudoClass) => {
                format!("{}a pseudo-class is written `:{word}`", near.map_or(String::new(), |near| near + " Or: "))
            }
            Some(schema) if near.is_none() && CATALOG.field_names(schema).contains(&word.as_str()) => {
                format!("that is a field: `select(name, {word})` shows it, and `sort(by={word})` sorts by it")
            }
            None => {
                let name = format!("a symbol is written `#{word}`, and `search(\"{word}\")` looks for words");
                near.map_or(name.clone(), |near| format!("{near} Otherwise, {name}"))
            }
            Some(_) => return error,
        };
        error.hint(hint)
    }
}

/// The only part of a selector that has just one.
pub(super) fn lone_part(chains: &[Chain]) -> Option<Part> {
    match chains {
        [Chain { first, rest }] if rest.is_empty() && first.0.len() == 1 => Some(first.0[0].0),
        _ => None,
    }
}

/// `#Cache.save`, if `stage` is the `.save()` of `#Cache.save()`.
fn called_member(first: &Term, stage: &Snippet) -> Option<String> {
    let Term::Selector(chains) = first else { return None };
    let (part, span) = *chains.last()?.first.0.last()?;
    let name = stage.at(span.to(stage.span));
    let member = name.text().strip_suffix("()").filter(|_| matches!(part, Part::Name) && span.end == stage.span.start);
    member.map(excerpt)
}

/// What all uses of one `let` have in common, if `body` is the body of one.
fn shared(body: &Snippet) -> Option<usize> {
    let (definition, _) = body.frame.call.as_ref()?;
    (definition.form == Form::Variable && definition.body == body.span).then(|| Arc::as_ptr(definition).addr())
}

fn takes_no_rows(call: &Snippet, name: &str) -> Diagnostic {
    let written = call.shown();
    call.error(Code::Shape, format!("`{name}` starts a query of its own, so it takes no rows")).hint(format!(
        "put it first and filter it, as in `{written} | :in(src/)`; or keep the rows that it finds: `| ({written})`"
    ))
}

fn misfit(stage: &Stage, origin: &Snippet, input: Option<&Schema>) -> Diagnostic {
    let name = callee(origin);
    let Some(input) = input else {
        let written = origin.written().text();
        let argument =
            written.split_once('(').and_then(|(_, rest)| rest.strip_suffix(')')).filter(|text| !text.contains('='));
        let example = match argument {
            Some(query) if query.starts_with(['#', '.', ':']) && name != "where" => {
                format!("{} | {name}", excerpt(query))
            }
            Some(word)
                if stage.name == "follow" && word.starts_with(|c: char| !c.is_ascii_digit()) && name != "follow" =>
            {
                format!("#{} | {name}", excerpt(word.trim_matches(['"', '\''])))
            }
            _ if name == "files" => ".file".into(),
            _ => format!(
                "{} | {}",
                if stage.takes == Takes::Any { "*" } else { "#name" },
                origin.shown().trim_start_matches('.')
            ),
        };
        return origin
            .error(Code::Shape, format!("`{name}` needs rows to start from"))
            .hint(format!("write `{example}`"));
    };
    if stage.takes == Takes::Nothing {
        return takes_no_rows(origin, &name);
    }
    let hint = match input.kind {
        RowKind::Use | RowKind::Site => format!("`| symbols | {name}` starts from the symbols that the sites are in"),
        RowKind::Document => "text such as a diagram or a help page has to come last".into(),
        _ => format!("move `{name}` before the stage that makes records; `add` keeps symbols where `select` does not"),
    };
    let message = format!("`{name}` takes {}, and here it is given {}s", stage.takes.describe(), input.kind.noun());
    origin.error(Code::Shape, message).hint(hint)
}
