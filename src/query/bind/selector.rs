//! Selectors: kinds, names, attributes, pseudo-classes and combinators.

use std::rc::Rc;

use itertools::Itertools;

use super::{Binder, Namespace, unknown};
use crate::answer::{Code, Diagnostic, Value};
use crate::query::builtins::{CATALOG, kind_names};
use crate::query::parse::ast::{Call, Chain, Combinator, Comparison, Compound, Part};
use crate::query::parse::{self, Span, excerpt};
use crate::query::plan::{
    Anchor, Arg, Expr, ExprKind, Pattern, RowKind, Schema, Selector, SelectorKind, Snippet, kinds_named,
};
use crate::query::run::catalog::Test;
use crate::query::{Result, limits};

impl Binder<'_> {
    pub(super) fn union(&mut self, origin: &Snippet, chains: &[Chain]) -> Result<Selector> {
        let alternatives = chains.iter().map(|chain| self.chain(origin, chain)).try_collect()?;
        Ok(joined(SelectorKind::Or, alternatives, origin))
    }

    /// A selector as a test of rows. An attribute that only the rows have, such as `[depth=1]`, tests the row itself.
    pub(super) fn row_test(&mut self, origin: &Snippet, chains: &[Chain], schema: &Schema) -> Result<Expr> {
        let mut alternatives = Vec::new();
        for chain in chains {
            let whole = origin.at(chain.span());
            let (own, others): (Vec<_>, Vec<_>) = chain.first.0.iter().copied().partition(|&(part, span)| {
                chain.rest.is_empty() && matches!(part, Part::Attribute) && self.is_of_row(&origin.at(span), schema)
            });
            let mut tests: Vec<_> =
                own.iter().map(|&(_, span)| self.attribute(&origin.at(span), schema)).try_collect()?;
            if !others.is_empty() {
                if matches!(schema.kind, RowKind::Record | RowKind::Document) {
                    let hint = format!(
                        "select symbols before this, or test a field of these rows: {}",
                        CATALOG.field_names(schema).join(", ")
                    );
                    let message =
                        format!("a selector tests symbols and sites, and here it is given {}s", schema.kind.noun());
                    return Err(whole.error(Code::Shape, message).hint(hint));
                }
                let selector =
                    if own.is_empty() { self.chain(origin, chain) } else { self.compound(origin, &Compound(others)) };
                tests.push(Expr::test(ExprKind::Is(selector?), whole.clone()));
            }
            alternatives.push(
                tests.into_iter().exactly_one().unwrap_or_else(|all| Expr::test(ExprKind::And(all.collect()), whole)),
            );
        }
        Ok(alternatives
            .into_iter()
            .exactly_one()
            .unwrap_or_else(|all| Expr::test(ExprKind::Or(all.collect()), origin.clone())))
    }

    fn is_of_row(&mut self, attribute: &Snippet, schema: &Schema) -> bool {
        let Ok(parsed) = parse::attribute(attribute.script(), attribute.span.inside()) else { return false };
        let name = parsed.field.of(&attribute.script().text);
        let of_symbols = CATALOG.field(RowKind::Symbol, name).is_some();
        if matches!(schema.kind, RowKind::Use | RowKind::Site) && matches!(name, "name" | "line") {
            self.note(format!(
                "`{}` tests the symbol that a site is in; `where({name} ..)` tests the site",
                attribute.shown()
            ));
        }
        schema.column(name).is_some() || schema.kind == RowKind::Record || !of_symbols
    }

    fn chain(&mut self, within: &Snippet, chain: &Chain) -> Result<Selector> {
        if self.depth + chain.rest.len() > limits::NESTING {
            return Err(within.at(chain.span()).locate(limits::nested_too_deeply()));
        }
        self.depth += chain.rest.len();
        let bound = self.links(within, chain);
        self.depth -= chain.rest.len();
        bound
    }

    fn links(&mut self, within: &Snippet, chain: &Chain) -> Result<Selector> {
        let mut left = self.compound(within, &chain.first)?;
        let mut last = &chain.first;
        for (combinator, compound) in &chain.rest {
            let origin = within.at(chain.first.span().to(compound.span()));
            if let (Combinator::Descendant, [(Part::Kind, _)], (Part::Attribute | Part::Name, _)) =
                (combinator, &last.0[..], compound.0[0])
            {
                let [outer, inner] = [last, compound].map(|side| excerpt(within.at(side.span()).text()));
                if matches!(compound.0[0].0, Part::Attribute)
                    || kinds_named(&outer[1..]).is_some_and(|kinds| kinds[0].is_function())
                {
                    self.note(format!(
                        "the space in `{outer} {inner}` means \"inside\"; one symbol that is both is `{outer}{inner}`"
                    ));
                }
            }
            let related = Selector { kind: SelectorKind::Related(*combinator, Box::new(left)), origin: origin.clone() };
            left = Selector { kind: SelectorKind::And(vec![self.compound(within, compound)?, related]), origin };
            last = compound;
        }
        Ok(left)
    }

    fn compound(&mut self, within: &Snippet, compound: &Compound) -> Result<Selector> {
        let names = compound.0.iter().filter(|(part, _)| matches!(part, Part::Name)).map(|&(_, span)| within.at(span));
        if let Some((owner, member)) = names.filter(|name| !name.text().contains('*')).next_tuple() {
            let hint = format!("a member is `{}.{}`", owner.shown(), excerpt(&member.text()[1..]));
            return Err(member.error(Code::Syntax, "a symbol has only one name").hint(hint));
        }
        let outside = compound.0.iter().any(|&(_, span)| within.at(span).text() == ".external");
        let parts = compound.0.iter().filter(|(part, _)| !matches!(part, Part::Any) || compound.0.len() == 1);
        let parts = parts.map(|&(part, span)| self.part(&within.at(span), part, outside)).try_collect()?;
        Ok(joined(SelectorKind::And, parts, &within.at(compound.span())))
    }

    fn part(&mut self, origin: &Snippet, part: Part, outside: bool) -> Result<Selector> {
        self.charge(origin, 0)?;
        let kind = match part {
            Part::Any => SelectorKind::Project,
            Part::Kind => {
                let name = origin.at(origin.span.unsigned());
                SelectorKind::Kinds(kinds_named(name.text()).ok_or_else(|| self.unknown_kind(&name))?)
            }
            Part::Name => return self.name(origin, outside, false),
            Part::Attribute => {
                let test = self.attribute(origin, &Schema::of(RowKind::Symbol))?;
                return Ok(self.by_index(test));
            }
            Part::Pseudo { call, range } => return self.pseudo_class(origin, &call, range),
            Part::Variable => return self.selector(origin),
            Part::Group => return self.selector(&origin.at(origin.span.inside())),
        };
        Ok(Selector { kind, origin: origin.clone() })
    }

    pub(super) fn name(&mut self, origin: &Snippet, outside: bool, prefers_code: bool) -> Result<Selector> {
        let written = origin.at(origin.span.unsigned());
        let (pattern, text) = match written.text() {
            "" => {
                let hint =
                    "write the name right after it, quoted if it starts with punctuation; a comment starts with `//`";
                return Err(origin.error(Code::Syntax, "expected a name after `#`").hint(hint));
            }
            quoted if quoted.starts_with(['"', '\'']) => (Pattern::Name, parse::unquote(quoted)),
            // `$scope` is a name in some languages, so it is a variable only if one is defined.
            name if name.starts_with('$') => match self.text(&written) {
                Err(error) if error.code == Code::UnknownName => (Pattern::Name, name.into()),
                text => (Pattern::Name, text?),
            },
            glob if glob.contains('*') => (Pattern::NameGlob, glob.into()),
            name => (Pattern::Name, name.into()),
        };
        let required = pattern == Pattern::Name && !outside;
        let with_submodules = pattern == Pattern::Name && (outside || self.in_rule);
        Ok(self.anchored(Anchor { pattern, text, required, prefers_code, with_submodules, origin: origin.clone() }))
    }

    pub(super) fn anchor(&mut self, pattern: Pattern, text: String, required: bool, origin: &Snippet) -> Selector {
        self.anchored(Anchor {
            pattern,
            text,
            required,
            prefers_code: false,
            with_submodules: false,
            origin: origin.clone(),
        })
    }

    fn anchored(&mut self, anchor: Anchor) -> Selector {
        let (origin, anchor) = (anchor.origin.clone(), Rc::new(anchor));
        self.anchors.push(anchor.clone());
        Selector { kind: SelectorKind::Anchor(anchor), origin }
    }

    /// A test of symbols as a selector, through an index where one answers it.
    fn by_index(&mut self, test: Expr) -> Selector {
        let origin = test.origin.clone();
        let tests = |name| test.tested_field() == Some(name);
        let kind = match (&test.kind, test.operands()) {
            (ExprKind::Is(Selector { kind: SelectorKind::Anchor(anchor), .. }), _) => {
                SelectorKind::Anchor(anchor.clone())
            }
            (ExprKind::EndsWithParts(_, path), _) if tests("file") => {
                return self.anchor(Pattern::File, path.clone(), false, &origin);
            }
            (
                ExprKind::Compare(Comparison::Equal, _),
                [_, Expr { kind: ExprKind::Constant(Value::Text(kind)), .. }],
            ) if tests("kind") => SelectorKind::Kinds(kind.parse().into_iter().collect()),
            _ => SelectorKind::Where(Box::new(test)),
        };
        Selector { kind, origin }
    }

    fn pseudo_class(&mut self, origin: &Snippet, call: &Call, range: Option<Span>) -> Result<Selector> {
        let name = origin.at(call.name);
        let called = CATALOG.pseudo_class(name.text()).filter(|_| !self.is_shadowed(Namespace::PseudoClass, &name));
        let no_range = |range| {
            let message = format!("`:{}` follows no edges, so it takes no range", name.text());
            Err(origin.at(range).error(Code::Argument, message).hint("a range goes after a walk: `:calls(#save){1,3}`"))
        };
        let Some(called) = called else {
            let definition = self.definitions.get(Namespace::PseudoClass, name.text());
            let body = self.enter(definition.ok_or_else(|| self.unknown_pseudo_class(&name))?, origin, call.args)?;
            return range.map_or_else(|| self.selector(&body), no_range);
        };
        let pseudo = &CATALOG[called];
        if let Some(names) = super::arguments::alternatives(origin, call, pseudo.params).filter(|_| range.is_none()) {
            let one = |name| self.pseudo_class(origin, &Call { args: Some(name), ..*call }, None);
            return Ok(joined(SelectorKind::Or, names.into_iter().map(one).try_collect()?, origin));
        }
        let mut args = self.unconfined_arguments(origin, call, pseudo.params, &Schema::of(RowKind::Symbol))?;
        if pseudo.name == "decorated" && args.has("name") {
            let name = args.text("name").trim_start_matches(['@', '#']).replace("::", ".");
            self.anchor(Pattern::Decorator, name, false, origin);
        }
        match (pseudo.test, range) {
            (Test::Walk(relation), _) => {
                let depth = range.map_or(Ok(relation.depth), |range| self.range(&origin.at(range)))?;
                args.push("depth", Arg::Depth(depth), origin.clone());
            }
            (_, Some(range)) => return no_range(range),
            _ => {}
        }
        let mut first = || match args.values.pop() {
            Some((_, Arg::Selectors(selectors), _)) => joined(SelectorKind::Or, selectors, origin),
            _ => unreachable!("`:{}` declares one selector", pseudo.name),
        };
        let kind = match pseudo.test {
            Test::Is => first().kind,
            Test::Not => SelectorKind::Not(Box::new(first())),
            _ => SelectorKind::Pseudo(called, super::arguments::confine(args)),
        };
        Ok(Selector { kind, origin: origin.clone() })
    }

    fn unknown_kind(&self, name: &Snippet) -> Diagnostic {
        let word = excerpt(name.text());
        let error = unknown(name, "kind", ".", &kind_names());
        match word.as_str() {
            "files" => error,
            "constructor" => error.hint("write `.method:constructor`"),
            word if self.definitions.names(Namespace::Stage).contains(&word) => {
                error.hint(format!("a stage follows a `|`: `| {word}`"))
            }
            word if self.definitions.names(Namespace::PseudoClass).contains(&word) => {
                error.hint(format!("write `:{word}`"))
            }
            word if error.hint.as_ref().is_some_and(|hint| !hint.starts_with("did")) => {
                let kinds = error.hint.clone().unwrap_or_default();
                error.hint(format!("a symbol is named with `#{word}`; of kinds, {kinds}"))
            }
            _ => error,
        }
    }

    fn unknown_pseudo_class(&self, name: &Snippet) -> Diagnostic {
        let word = excerpt(name.text());
        let error = unknown(name, "pseudo-class", ":", &self.definitions.names(Namespace::PseudoClass));
        match word.as_str() {
            "private" | "protected" => error.hint(format!("write `[visibility={word}]` or `:not(:exported)`")),
            "callers" => error.hint("the callers of Q are `:calls(Q)`, or `Q | callers`"),
            "file" => error.hint("the kind is `.file`; what lies in a file is `:in(path)`"),
            word if kinds_named(word).is_some() => error.hint(format!("a kind is written `.{word}`")),
            word if self.definitions.names(Namespace::Stage).contains(&word) => {
                error.hint(format!("that is a stage: `| {word}`"))
            }
            word if CATALOG.field(RowKind::Symbol, word).is_some() => {
                error.hint(format!("that is a field, which is tested in brackets: `[{word}=..]`"))
            }
            _ => error,
        }
    }
}

/// `parts` under `junction`, or the only part as it is.
pub(super) fn joined(junction: fn(Vec<Selector>) -> SelectorKind, parts: Vec<Selector>, origin: &Snippet) -> Selector {
    parts
        .into_iter()
        .exactly_one()
        .unwrap_or_else(|parts| Selector { kind: junction(parts.collect()), origin: origin.clone() })
}
