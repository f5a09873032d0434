//! Syntax trees. Whatever stands in brackets stays a [`Span`] until the binder knows how to read it.

use strum::{Display, EnumString};

use super::Span;
use crate::answer::Level;

pub struct Statement {
    /// The `///` lines above it.
    pub doc: String,
    pub span: Span,
    pub kind: StatementKind,
}

#[derive(Clone)]
pub enum StatementKind {
    /// The quoted path.
    Use(Span),
    Define {
        form: Form,
        name: Span,
        params: Option<Span>,
        body: Span,
    },
    Query,
}

/// What a definition defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Variable,
    Stage,
    PseudoClass,
    Rule(Level),
}

/// One of the comma-separated parts between parentheses.
#[derive(Clone, Copy)]
pub struct Argument {
    pub name: Option<Span>,
    pub value: Span,
}

impl Argument {
    pub fn span(self) -> Span {
        self.name.unwrap_or(self.value).to(self.value)
    }
}

/// One part of a pipeline.
pub enum Term {
    Stage(Call),
    /// Alternatives, as in `A, B`.
    Selector(Vec<Chain>),
}

/// A stage, pseudo-class or function, as it is used.
#[derive(Clone, Copy)]
pub struct Call {
    pub name: Span,
    /// Between the parentheses.
    pub args: Option<Span>,
    pub span: Span,
}

/// Compounds joined by combinators: `A > B C`.
pub struct Chain {
    pub first: Compound,
    pub rest: Vec<(Combinator, Compound)>,
}

impl Chain {
    pub fn span(&self) -> Span {
        self.first.span().to(self.rest.last().map_or(&self.first, |(_, last)| last).span())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combinator {
    Child,
    Descendant,
    Sibling,
}

/// One or more parts with nothing between them: `.method#save:test`.
pub struct Compound(pub Vec<(Part, Span)>);

impl Compound {
    pub fn span(&self) -> Span {
        self.0[0].1.to(self.0[self.0.len() - 1].1)
    }
}

/// The sort of a part. Its text is at the span beside it, with its sign or brackets.
#[derive(Clone, Copy)]
pub enum Part {
    Any,
    Kind,
    Name,
    Attribute,
    Pseudo { call: Call, range: Option<Span> },
    Variable,
    Group,
}

/// What stands between `[` and `]`.
pub struct Attribute {
    pub field: Span,
    pub test: Option<(Comparison, Span)>,
}

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

pub enum ExprKind {
    Number,
    Quoted,
    Word,
    Call(Call),
    /// Also a lone variable or group, which may turn out to be no selector.
    Selector(Compound),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Compare(Comparison, Box<[Expr; 2]>),
    Compute(Arithmetic, Box<[Expr; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
pub enum Comparison {
    #[strum(to_string = "=", serialize = "==")]
    Equal,
    #[strum(to_string = "!=")]
    Unequal,
    #[strum(to_string = "<")]
    Less,
    #[strum(to_string = "<=")]
    AtMost,
    #[strum(to_string = ">")]
    Greater,
    #[strum(to_string = ">=")]
    AtLeast,
    #[strum(to_string = "^=")]
    Prefix,
    #[strum(to_string = "$=")]
    Suffix,
    #[strum(to_string = "*=")]
    Substring,
    #[strum(to_string = "~=")]
    Regex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Arithmetic {
    #[strum(to_string = "+")]
    Add,
    #[strum(to_string = "-")]
    Subtract,
    #[strum(to_string = "*")]
    Multiply,
    #[strum(to_string = "/")]
    Divide,
}
