//! Reads tree-sitter query patterns. `docs/languages.md` lists the subset.

use itertools::Itertools;
use regex::Regex;
use tree_sitter::Language;

use super::kinds::{Summary, child_bit, length_bit};
use super::tree::ERROR;

/// A fault in a query file.
#[derive(Debug, thiserror::Error)]
#[error("{file}:{line}: {message}")]
pub struct PatternError {
    pub file: String,
    pub line: usize,
    pub message: String,
}

/// The patterns of one grammar, in the order they were added.
pub struct Patterns {
    grammar: Language,
    pub(super) patterns: Vec<Pattern>,
    /// In the order of the patterns.
    pub(super) starts: Vec<Start>,
    capture_names: Vec<String>,
}

/// One pattern with its predicates.
pub struct Pattern {
    pub(super) root: PatternStep,
    pub(super) predicates: Vec<Predicate>,
    /// The `(#set! key values..)` lines.
    pub settings: Vec<(String, Vec<String>)>,
    pub file: String,
    pub line: usize,
}

/// A kind of node at which a pattern can start.
pub(super) struct Start {
    pub pattern: usize,
    pub kind: u16,
    /// The places of the root's alternatives for that kind, each with what it [needs](PatternStep::needs).
    pub choices: Vec<(usize, Vec<Summary>)>,
}

#[derive(Default)]
pub(super) struct PatternStep {
    pub test: Test,
    pub field: u16,
    pub captures: Vec<u16>,
    pub optional: bool,
    pub repeated: bool,
    /// No named sibling may lie between this and the step before, or the start.
    pub anchored: bool,
    pub children: Vec<PatternStep>,
    /// No named child may follow the last of `children`.
    pub closed: bool,
    pub absent_fields: Vec<u16>,
}

#[derive(Default)]
pub(super) enum Test {
    #[default]
    Any,
    Named,
    Kind(u16),
    OneOf(Vec<PatternStep>),
}

pub(super) struct Predicate {
    pub capture: u16,
    pub negated: bool,
    pub condition: Condition,
}

pub(super) enum Condition {
    OneOf(Vec<String>),
    SameAs(u16),
    Matches(Regex),
}

impl Patterns {
    pub fn new(grammar: Language) -> Self {
        Self { grammar, patterns: Vec::new(), starts: Vec::new(), capture_names: Vec::new() }
    }

    /// Adds the patterns of one query file.
    pub fn add(&mut self, file: &str, source: &str) -> Result<(), PatternError> {
        let mut reader = Reader { rest: source, patterns: self, predicates: Vec::new(), settings: Vec::new() };
        let (mut line, mut counted) = (1, 0);
        while reader.peek().is_some() {
            let offset = source.len() - reader.rest.len();
            line += source[counted..offset].matches('\n').count();
            counted = offset;
            let root = reader.step().map_err(|message| PatternError { file: file.to_owned(), line, message })?;
            let (predicates, settings) = (std::mem::take(&mut reader.predicates), std::mem::take(&mut reader.settings));
            reader.patterns.push(Pattern { root, predicates, settings, file: file.to_owned(), line });
        }
        Ok(())
    }

    pub fn grammar(&self) -> &Language {
        &self.grammar
    }

    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    /// Indexed by [`Capture::index`](super::Capture::index).
    pub fn capture_names(&self) -> &[String] {
        &self.capture_names
    }

    fn push(&mut self, pattern: Pattern) {
        let choices = pattern.root.choices();
        let kind = |step: &PatternStep| if let Test::Kind(kind) = step.test { Some(kind) } else { None };
        let all = || (0..self.grammar.node_kind_count() as u16).chain([ERROR]).collect();
        let kinds = choices.iter().map(kind).unique().collect::<Option<Vec<_>>>().unwrap_or_else(all);
        for kind in kinds {
            let fitting = choices.iter().enumerate().filter(|(_, step)| step.may_be(kind));
            let choices = fitting.map(|(place, step)| (place, step.needs(&pattern.predicates))).collect();
            self.starts.push(Start { pattern: self.patterns.len(), kind, choices });
        }
        self.patterns.push(pattern);
    }
}

impl PatternStep {
    /// The alternatives of a root, or else the root itself.
    pub fn choices(&self) -> &[Self] {
        match &self.test {
            Test::OneOf(choices) if self.field == 0 => choices,
            _ => std::slice::from_ref(self),
        }
    }

    /// The summary of a node that fits has a bit of each of these.
    fn needs(&self, predicates: &[Predicate]) -> Vec<Summary> {
        let mut needs = Vec::new();
        for child in self.children.iter().filter(|child| !child.optional) {
            let tests = predicates.iter().filter(|it| child.field != 0 && child.captures.contains(&it.capture));
            for Predicate { condition, negated, .. } in tests {
                if let (Condition::OneOf(texts), false) = (condition, negated) {
                    needs.push(texts.iter().fold(0, |bits, text| bits | length_bit(child.field, text.len() as u32)));
                }
            }
            needs.push(child.bits(0));
        }
        needs.retain(|bits| *bits != Summary::MAX);
        needs
    }

    /// The bits of which a child that fits sets one. `field` is that of the alternatives around it.
    fn bits(&self, field: u16) -> Summary {
        match (&self.test, if self.field == 0 { field } else { self.field }) {
            (Test::OneOf(choices), field) => choices.iter().fold(0, |bits, choice| bits | choice.bits(field)),
            (Test::Kind(kind), field) => child_bit(field, *kind),
            (_, 0) => Summary::MAX,
            (_, field) => child_bit(field, 0),
        }
    }

    fn may_be(&self, kind: u16) -> bool {
        match &self.test {
            Test::Any | Test::Named => true,
            Test::Kind(wanted) => *wanted == kind,
            Test::OneOf(choices) => choices.iter().any(|choice| choice.may_be(kind)),
        }
    }
}

struct Reader<'s> {
    rest: &'s str,
    patterns: &'s mut Patterns,
    predicates: Vec<Predicate>,
    settings: Vec<(String, Vec<String>)>,
}

impl<'s> Reader<'s> {
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with(';') {
            self.rest = self.rest.split_once('\n').map_or("", |(_, next)| next.trim_start());
        }
        self.rest.chars().next()
    }

    fn eat(&mut self, token: &str) -> bool {
        self.peek();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn word(&mut self) -> Result<&'s str, String> {
        self.peek();
        let length = self.rest.find(|c: char| !c.is_alphanumeric() && !"_-.".contains(c)).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(length);
        self.rest = rest;
        if word.is_empty() { Err(format!("unexpected `{}`", rest.lines().next().unwrap_or("end"))) } else { Ok(word) }
    }

    /// Reads up to the closing quote.
    fn string(&mut self) -> Result<String, String> {
        let mut text = String::new();
        let mut characters = self.rest.chars();
        loop {
            match characters.next().ok_or("unclosed string")? {
                '"' => break,
                '\\' => text.extend(characters.next().map(|escaped| if escaped == 'n' { '\n' } else { escaped })),
                other => text.push(other),
            }
        }
        self.rest = characters.as_str();
        Ok(text)
    }

    fn step(&mut self) -> Result<PatternStep, String> {
        let mut step = if self.eat("[") {
            let mut choices = Vec::new();
            while !self.eat("]") {
                choices.push(self.step()?);
            }
            PatternStep { test: Test::OneOf(choices), ..PatternStep::default() }
        } else if self.eat("\"") {
            let token = self.string()?;
            PatternStep { test: self.kind(&token, false)?, ..PatternStep::default() }
        } else if self.eat("(") {
            self.parenthesized()?
        } else {
            let word = self.word()?;
            if word != "_" {
                let field = self.field(word)?;
                return if self.eat(":") {
                    Ok(PatternStep { field, ..self.step()? })
                } else {
                    Err("expected `:`".into())
                };
            }
            PatternStep::default()
        };
        loop {
            if self.eat("@") {
                step.captures.push(self.capture()?);
            } else if self.eat("?") {
                step.optional = true;
            } else if self.eat("+") {
                step.repeated = true;
            } else if self.eat("*") {
                (step.optional, step.repeated) = (true, true);
            } else {
                return Ok(step);
            }
        }
    }

    /// A node with its children, or a group of one step and its predicates.
    fn parenthesized(&mut self) -> Result<PatternStep, String> {
        let group = matches!(self.peek(), Some('(' | '[' | '"'));
        let mut step = if group { self.step()? } else { PatternStep::default() };
        if !group {
            let kind = self.word()?;
            step.test = if kind == "_" { Test::Named } else { self.kind(kind, true)? };
        }
        let mut anchored = false;
        while !self.eat(")") {
            if self.eat("(#") {
                self.predicate()?;
            } else if group {
                return Err("a group holds one node; name the parent to match siblings".into());
            } else if self.eat(".") {
                anchored = true;
            } else if self.eat("!") {
                let name = self.word()?;
                step.absent_fields.push(self.field(name)?);
            } else {
                step.children.push(PatternStep { anchored: std::mem::take(&mut anchored), ..self.step()? });
            }
        }
        step.closed |= anchored;
        Ok(step)
    }

    fn predicate(&mut self) -> Result<(), String> {
        let name = self.word()?;
        let _ = self.eat("?") || self.eat("!");
        let (mut captures, mut texts) = (Vec::new(), Vec::new());
        while !self.eat(")") {
            if self.eat("@") {
                captures.push(self.capture()?);
            } else {
                texts.push(if self.eat("\"") { self.string()? } else { self.word()?.to_owned() });
            }
        }
        let negated = name.starts_with("not-");
        let condition = match (name.trim_start_matches("not-"), captures.as_slice(), texts.as_slice()) {
            ("set", [], [key, values @ ..]) => {
                self.settings.push((key.clone(), values.to_vec()));
                return Ok(());
            }
            ("eq", [_, other], []) => Condition::SameAs(*other),
            ("eq" | "any-of", [_], [_, ..]) => Condition::OneOf(texts),
            ("match", [_], [regex]) => Condition::Matches(Regex::new(regex).map_err(|error| error.to_string())?),
            _ => return Err(format!("unknown predicate `#{name}`, or wrong arguments")),
        };
        self.predicates.push(Predicate { capture: captures[0], negated, condition });
        Ok(())
    }

    fn capture(&mut self) -> Result<u16, String> {
        let name = self.word()?;
        let names = &mut self.patterns.capture_names;
        let index = names.iter().position(|known| known == name).unwrap_or_else(|| {
            names.push(name.to_owned());
            names.len() - 1
        });
        Ok(index as u16)
    }

    fn kind(&self, name: &str, named: bool) -> Result<Test, String> {
        let grammar = &self.patterns.grammar;
        match grammar.id_for_node_kind(name, named) {
            0 => Err(format!("the grammar has no node `{name}`")),
            ERROR => Ok(Test::Kind(ERROR)),
            kind if grammar.node_kind_is_supertype(kind) => Err(format!("`{name}` is a supertype; use `(_)`")),
            kind => Ok(Test::Kind(kind)),
        }
    }

    fn field(&self, name: &str) -> Result<u16, String> {
        let field = self.patterns.grammar.field_id_for_name(name);
        field.map(u16::from).ok_or_else(|| format!("the grammar has no field `{name}`"))
    }
}
