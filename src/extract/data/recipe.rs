//! Recipes: the expressions that a pattern spells out because the source does not, as in `class:{One} .all ()`.

use std::str::FromStr;

use super::spelling::spelled;
use crate::extract::builder::Builder;
use crate::extract::notes::Note;
use crate::extract::vocabulary::Part;
use crate::facts::{Expr, ExprId, List, Role, ScopeId, Want};
use crate::syntax::NodeId;

/// Words, of which the first gives a value and each further one changes it.
#[derive(Debug)]
pub struct Recipe(pub Vec<Step>);

#[derive(Debug, PartialEq, Eq)]
pub enum Step {
    This,
    /// An instance of the very class that the pattern stands in.
    Own,
    Super,
    /// What the key around this one leads to.
    Outer,
    Captured(Part),
    /// The class that the key names, in this form.
    Class(String),
    Import(String),
    /// What is provided on this channel for the key, which may be a fixed one.
    Provided(String, Option<String>),
    Member(String),
    CapturedMember(Part),
    /// The type argument, as another first word.
    Argument(Box<Step>),
    Call,
    New,
    Type,
    Model,
    Related,
    Parameter,
}

impl FromStr for Recipe {
    type Err = ();

    fn from_str(words: &str) -> Result<Self, ()> {
        words.split_whitespace().map(step).collect::<Option<_>>().map(Self).ok_or(())
    }
}

fn step(word: &str) -> Option<Step> {
    Some(match (word, word.split_once(':')) {
        ("this", _) => Step::This,
        ("own", _) => Step::Own,
        ("super", _) => Step::Super,
        ("outer", _) => Step::Outer,
        ("()", _) => Step::Call,
        ("new", _) => Step::New,
        ("type", _) => Step::Type,
        ("model", _) => Step::Model,
        ("related", _) => Step::Related,
        ("parameter", _) => Step::Parameter,
        _ if let Some(inner) = word.strip_prefix('<') => Step::Argument(step(inner.strip_suffix('>')?)?.into()),
        _ if let Some(part) = word.strip_prefix(".@") => Step::CapturedMember(part.parse().ok()?),
        _ if let Some(part) = word.strip_prefix('@') => Step::Captured(part.parse().ok()?),
        _ if let Some(name) = word.strip_prefix('.') => Step::Member(name.to_owned()),
        (_, Some(("class", form))) => Step::Class(form.to_owned()),
        (_, Some(("import", path))) => Step::Import(path.to_owned()),
        (_, Some(("provided", rest))) => match rest.split_once(':') {
            Some((channel, key)) => Step::Provided(channel.to_owned(), Some(key.to_owned())),
            None => Step::Provided(rest.to_owned(), None),
        },
        _ => return None,
    })
}

/// What the words of a recipe draw on, besides the captures.
#[derive(Clone, Copy, Default)]
pub struct Inputs<'t> {
    pub key: &'t str,
    /// The name of a parameter.
    pub label: &'t str,
    pub outer: ExprId,
    /// The class that `this` means, if not the one around the pattern.
    pub this: ScopeId,
    pub depth: u32,
}

impl<'t> Builder<'t> {
    pub fn cook(&mut self, note: Note, recipe: &'static Recipe, inputs: Inputs<'t>) -> ExprId {
        let mut value = ExprId::NONE;
        for step in &recipe.0 {
            value = self.cook_step(note, step, value, inputs);
            if !value.is_some() {
                break;
            }
        }
        value
    }

    pub(super) fn cook_step(&mut self, note: Note, step: &'static Step, of: ExprId, inputs: Inputs<'t>) -> ExprId {
        let scope = self.context(note.node).scope;
        let around = self.receiver_scope(scope);
        let this = Some(inputs.this).filter(|this| this.is_some()).or(around);
        let expr = match step {
            Step::Outer => return inputs.outer,
            Step::Captured(part) => match note.one(*part) {
                Some(node) if node == note.node => return self.unnarrowed(node, inputs.depth + 1),
                Some(node) => return self.nested(Some(node), inputs.depth + 1),
                // A receiver that is left out.
                None => this.map_or(Expr::Unknown, Expr::This),
            },
            Step::This => this.map_or(Expr::Unknown, Expr::This),
            Step::Super => this.map_or(Expr::Unknown, Expr::Super),
            Step::Own => match around.filter(|class| self.tables.owner(*class).role == Role::Definition) {
                Some(class) => Expr::Instance(self.tables.expr(Expr::Local(self.tables.facts.scope(class).owner))),
                None => around.map_or(Expr::Unknown, Expr::This),
            },
            Step::Class(_) if inputs.key.is_empty() => Expr::Unknown,
            Step::Class(form) => Expr::ClassNamed { path: self.tables.made_name(&spelled(form, inputs.key)), scope },
            Step::Import(path) => Expr::Module { path: self.tables.name(path), scope: ScopeId::NONE },
            Step::Provided(channel, fixed) => {
                let written = note.one(Part::Key);
                let key = match fixed {
                    Some(key) => self.piece(key),
                    None => written.map_or(ExprId::NONE, |key| self.key_expr(key)),
                };
                Expr::Provided { channel: self.tables.name(channel), key }
            }
            Step::Member(name) => Expr::Member { of, name: self.tables.name(name), want: Want::Any },
            Step::CapturedMember(part) => match note.one(*part) {
                Some(name) => Expr::Member { of, name: self.name_at(name), want: Want::Any },
                None => Expr::Unknown,
            },
            Step::Argument(inner) => {
                let argument = self.cook_step(note, inner, ExprId::NONE, inputs);
                let argument = self.tables.expr(Expr::TypeOf(argument));
                Expr::Apply { of, args: self.tables.list(&[argument]) }
            }
            Step::Call => Expr::Call { callee: of, args: List::default() },
            Step::New => Expr::Instance(of),
            Step::Type => Expr::TypeOf(of),
            Step::Model => Expr::Model { of, is_related: false },
            Step::Related => Expr::Model { of, is_related: true },
            Step::Parameter => Expr::Parameter { of, name: self.tables.name(inputs.label) },
        };
        self.tables.expr(expr)
    }

    fn key_expr(&mut self, key: NodeId) -> ExprId {
        Some(self.text(key)).filter(|text| text.is_some()).unwrap_or_else(|| self.expr(key))
    }
}
