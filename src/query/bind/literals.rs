//! Arguments that are values: texts, numbers, choices, edges and depths.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::{Binder, lone_token};
use crate::answer::{Code, Diagnostic, Value};
use crate::model::EdgeKind;
use crate::query::Result;
use crate::query::builtins::edge_names;
use crate::query::near::suggest_or_list;
use crate::query::parse::{self, Class, Gap, Span, excerpt, quote};
use crate::query::plan::{Binding, Depth, Snippet};

pub fn number(text: &str) -> Option<Value> {
    let real = || text.parse().ok().filter(|real: &f64| real.is_finite()).map(Value::Float);
    text.parse().ok().map(Value::Int).or_else(real)
}

impl Binder<'_> {
    /// A quoted text, a variable's value, or bare text without spaces.
    pub(super) fn text(&mut self, snippet: &Snippet) -> Result<String> {
        let snippet = match self.resolve(snippet)? {
            Binding::Given(value) => return Ok(value),
            Binding::Text(snippet) => snippet,
        };
        self.charge(&snippet, snippet.text().len())?;
        if let Some(quoted) = lone_token(&snippet, Class::Quoted) {
            return Ok(parse::unquote(quoted.text));
        }
        let tokens = parse::tokens(&snippet.script().text, snippet.span).collect_vec();
        if tokens.iter().any(|token| token.gap != Gap::None || token.class == Class::Quoted) {
            let hint = format!("put it in quotes: `{}`", quote(&excerpt(snippet.text())));
            return Err(snippet.error(Code::Syntax, "expected one value, found several words").hint(hint));
        }
        if tokens.iter().any(|token| matches!(token.text, "“" | "‘" | "`")) {
            return Err(snippet.error(Code::Syntax, "these are not quotes").hint("write \"text\" or 'text'"));
        }
        Ok(snippet.text().into())
    }

    /// The text of a regex. Between slashes, as other tools write one, it would quietly match nothing.
    pub(super) fn pattern(&mut self, snippet: &Snippet) -> Result<String> {
        match snippet.text().strip_prefix('/').and_then(|rest| rest.trim_end_matches('i').strip_suffix('/')) {
            Some(inner) => Err(snippet
                .error(Code::Syntax, "a regex is written in quotes, not between slashes")
                .hint(format!("write `{}`", quote(&excerpt(inner))))),
            None => self.text(snippet),
        }
    }

    /// The text at `snippet`, as `parse` reads it. `wanted` describes what would do.
    pub(super) fn parsed<T>(
        &mut self,
        snippet: &Snippet,
        wanted: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        let text = match self.text(snippet) {
            Err(error) if error.code == Code::Syntax => snippet.text().into(),
            text => text?,
        };
        parse(&text).ok_or_else(|| self.unfit(snippet, format!("expected {wanted}, found `{}`", excerpt(&text))))
    }

    pub(super) fn choice(&mut self, snippet: &Snippet, what: &str, choices: &[&str]) -> Result<String> {
        let text = self.text(snippet)?;
        if choices.contains(&text.as_str()) {
            return Ok(text);
        }
        let error = self.unfit(snippet, format!("`{}` is not a value of `{what}`", excerpt(&text)));
        Err(error.hint(match edge_names().contains(&text.as_str()) && what == "direction" {
            true => format!("edges are joined with `+`: `calls+{text}`"),
            false => suggest_or_list(text.trim_start_matches('.'), "", choices),
        }))
    }

    /// An error at the text that `snippet` stands for.
    fn unfit(&mut self, snippet: &Snippet, message: String) -> Diagnostic {
        match self.resolve(snippet) {
            Ok(Binding::Text(value)) => value.error(Code::Argument, message),
            _ => snippet.error(Code::Argument, message),
        }
    }

    /// `calls+references`, or `all` for every edge but `contains`.
    pub(super) fn edges(&mut self, snippet: &Snippet) -> Result<Vec<EdgeKind>> {
        let choices = edge_names().into_iter().chain(["all"]).collect_vec();
        let mut edges = Vec::new();
        for piece in self.pieces(snippet, "+")? {
            if piece.text().starts_with(['#', '.', ':']) {
                let hint = format!(
                    "the first argument is a kind of edge; write `from={0}` or `to={0}`, or put it in front with `|`",
                    excerpt(piece.text())
                );
                return Err(piece.error(Code::Argument, "expected edges, found a selector").hint(hint));
            }
            match self.choice(&piece, "edges", &choices)?.parse() {
                Ok(edge) => edges.push(edge),
                Err(_) => edges.extend(EdgeKind::iter().filter(|&edge| edge != EdgeKind::Contains)),
            }
        }
        Ok(edges.into_iter().sorted().dedup().collect())
    }

    /// `3` for 1 to 3, `2..3`, `2..`, `all`.
    pub(super) fn depth(&mut self, snippet: &Snippet) -> Result<Depth> {
        let hint = "a depth is `3` (1 to 3), `2..3` or `all`";
        match &self.pieces(snippet, "..")?[..] {
            [most] => self.lengths(snippet, None, most, hint),
            [least, most] => self.lengths(snippet, Some(least), most, hint),
            _ => Err(snippet.error(Code::Argument, "this is not a valid depth").hint(hint)),
        }
    }

    /// The inside of `{2}`, `{1,3}` or `{1,}`.
    pub(super) fn range(&mut self, snippet: &Snippet) -> Result<Depth> {
        let hint = "a range is `{2}`, `{1,3}` or `{1,}`";
        match &self.pieces(snippet, ",")?[..] {
            [exactly] if !exactly.text().is_empty() => self.lengths(snippet, Some(exactly), exactly, hint),
            [least, most] => self.lengths(snippet, Some(least), most, hint),
            _ => Err(snippet.error(Code::Argument, "this is not a valid range").hint(hint)),
        }
    }

    fn lengths(&mut self, whole: &Snippet, least: Option<&Snippet>, most: &Snippet, hint: &str) -> Result<Depth> {
        let mut length = |snippet, open: u32| {
            let parse = |text: &str| match text {
                "" | "all" => Some(open),
                _ => text.parse().ok().filter(|&length| length > 0),
            };
            let with_hint = |error: Diagnostic| if error.hint.is_some() { error } else { error.hint(hint) };
            self.parsed(snippet, "a number of edges from 1 up", parse).map_err(with_hint)
        };
        let depth = Depth { least: least.map_or(Ok(1), |least| length(least, 1))?, most: length(most, u32::MAX)? };
        match depth.least <= depth.most {
            true => Ok(depth),
            false => Err(self.unfit(whole, "this range is empty".into()).hint("the smaller number comes first")),
        }
    }

    /// The stretches between each `separator`, in the text that `snippet` stands for.
    fn pieces(&mut self, snippet: &Snippet, separator: &str) -> Result<Vec<Snippet>> {
        let Binding::Text(snippet) = self.resolve(snippet)? else { return Ok(vec![snippet.clone()]) };
        self.charge(&snippet, snippet.text().len())?;
        let tokens = parse::trees(snippet.script(), snippet.span)?;
        let piece = |tokens: &[parse::Token]| match tokens {
            [] => snippet.at(Span::new(snippet.span.end, snippet.span.end)),
            [first, ..] => snippet.at(first.span.to(tokens[tokens.len() - 1].span)),
        };
        Ok(tokens.split(|token| token.is(separator)).map(piece).collect())
    }
}
