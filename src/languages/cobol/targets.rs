//! What a statement runs besides what it names: the paragraphs of a range, and the programs that a variable may name.

use std::cell::LazyCell;
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::program::is_heading;
use super::tokens::{Sort, Token};

/// Past so many paragraphs in a range, or values of a variable, the rest is noted as not read.
pub const MAX_TARGETS: usize = 256;
/// How many variables a name is followed through.
const MAX_MOVES: usize = 3;

/// Tokens go by their place, and names are in capitals.
#[derive(Default)]
pub struct Targets {
    /// Whether any program says where it ends.
    pub has_ends: bool,
    headings: Vec<usize>,
    /// The places in `headings` of each name.
    named: FxHashMap<String, Vec<usize>>,
    performed: FxHashSet<String>,
    /// Any other variable is a copybook's, and other programs may set it too.
    declared: FxHashSet<String>,
    /// What each variable starts with and is moved to it. A token that is no text or name is unknown.
    sources: FxHashMap<String, Vec<usize>>,
    /// Where the paragraph in hand starts.
    paragraph: usize,
}

impl Targets {
    pub fn of(tokens: &[Token]) -> Self {
        let (mut targets, mut source) = (Self::default(), None);
        for (at, (before, token, next)) in (1..).zip(tokens.iter().tuple_windows()) {
            let name = || token.text.to_ascii_uppercase();
            targets.has_ends |= before.is("end") && token.is("program function");
            if before.sort == Sort::Period && is_heading(tokens, at) {
                targets.named.entry(name()).or_default().push(targets.headings.len());
                targets.headings.push(at);
            } else if before.is("perform thru through") {
                targets.performed.insert(name());
            } else if before.sort == Sort::Number
                && token.sort == Sort::Name
                && tokens[at.saturating_sub(2)].sort == Sort::Period
            {
                let length = tokens[at..].iter().position(|it| it.sort == Sort::Period).unwrap_or_default();
                let value = targets.initial_text(tokens, at..at + length);
                targets.sources.entry(name()).or_default().extend(value);
                targets.declared.insert(name());
            } else if let Some(source) = source.filter(|_| token.sort == Sort::Name && !before.is("of in (")) {
                targets.sources.entry(name()).or_default().push(source);
            }
            // What follows `TO` in a `MOVE` gets its operand, and what follows `INTO` or `ACCEPT` gets anything.
            source = match token.sort {
                Sort::Keyword if token.is("to") => moved(tokens, at),
                Sort::Keyword if token.is("into accept") && next.sort == Sort::Name => Some(at),
                Sort::Keyword if !token.is("of in") => None,
                Sort::Period => None,
                _ => source,
            };
        }
        targets
    }

    pub fn enter(&mut self, paragraph: usize) {
        self.paragraph = paragraph;
    }

    pub fn is_performed(&self, name: &str) -> bool {
        self.performed.contains(&name.to_ascii_uppercase())
    }

    /// The literal after `VALUE` in these clauses.
    pub fn initial_text(&self, tokens: &[Token], mut clauses: Range<usize>) -> Option<usize> {
        let value = clauses.find(|at| tokens[*at].is("value"))?;
        Some(value + 1 + usize::from(tokens[value + 1].is("is"))).filter(|at| tokens[*at].sort == Sort::Text)
    }

    /// The headings between two, where several programs have them those nearest to the token `here`.
    pub fn between(&self, first: &str, last: &str, here: usize) -> &[usize] {
        let places = |name: &str| self.named.get(&name.to_ascii_uppercase()).into_iter().flatten().copied();
        let first = places(first).min_by_key(|place| self.headings[*place].abs_diff(here));
        let range = first.and_then(|first| Some(first + 1..places(last).find(|last| *last > first)?));
        range.map_or(&[], |range| &self.headings[range])
    }

    /// The tokens that give the variable at `here` its value: literals, names of which this file says nothing, and
    /// others that are unknown. What its own paragraph moves to it before hides all else.
    pub fn values(&self, tokens: &[Token], here: usize) -> Vec<usize> {
        let name = |at: usize| tokens[at].text.to_ascii_uppercase();
        let sources = |at: usize, moves: usize| {
            let all = self.sources.get(&name(at)).filter(|_| tokens[at].sort == Sort::Name);
            let Some(all) = all else { return vec![at] };
            let before = &all[..all.partition_point(|it| *it < at)];
            let near = before.iter().rev().take_while(|it| **it > self.paragraph && at > self.paragraph);
            // A statement that always runs replaces what came before.
            let is_conditional = |source: usize| {
                let is_in_branch = LazyCell::new(|| is_within_branch(tokens, source));
                let ends_branch =
                    |it: &Token| it.is("else when end-if end-evaluate") || it.sort == Sort::Period && *is_in_branch;
                tokens[source..at].iter().any(ends_branch)
            };
            let near = near.copied().take(MAX_TARGETS).take_while_inclusive(|it| is_conditional(*it)).collect_vec();
            match near.last() {
                Some(last) if !is_conditional(*last) => near,
                _ if all.is_empty() => vec![tokens.len() - 1],
                _ if self.declared.contains(&name(at)) => all.iter().copied().take(MAX_TARGETS + 1).collect(),
                // What a program moves to a shared variable may be meant for the next one, as its own name is.
                _ if moves > 0 => vec![at],
                _ => all.iter().copied().take(MAX_TARGETS).chain([at]).collect(),
            }
        };
        let step = |values: Vec<usize>, moves: usize| {
            let all = values.into_iter().flat_map(|at| sources(at, moves));
            all.unique_by(|at| name(*at)).take(MAX_TARGETS + 1).collect()
        };
        (0..MAX_MOVES).fold(vec![here], step)
    }
}

/// The operand of the `MOVE` that has its `TO` at this token.
fn moved(tokens: &[Token], to: usize) -> Option<usize> {
    let verb = (0..to)
        .rev()
        .take(16)
        .find(|at| matches!(tokens[*at].sort, Sort::Keyword | Sort::Period) && !tokens[*at].is("of in function"))?;
    // A part of a variable, or an element of a table, is unknown.
    let is_plain = tokens[verb + 1..to].iter().all(|token| token.sort != Sort::Sign);
    tokens[verb].is("move").then_some(if is_plain { verb + 1 } else { to })
}

fn is_within_branch(tokens: &[Token], at: usize) -> bool {
    tokens[..at].iter().rev().take_while(|it| it.sort != Sort::Period).any(|it| it.is("if when"))
}
