//! What a stage or pseudo-class takes and gives, which the binder checks each call against.

use itertools::Itertools;

use super::{Args, RowKind, Schema, Type};
use crate::query::Result;

/// The rows that a stage accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    /// A source.
    Nothing,
    Any,
    Symbols,
    SymbolsOrSites,
    /// Symbols. Where the stage opens a query, it gets all of the project's, and `args.opens` is set.
    SymbolsOrProject,
    /// As above, and sites too.
    SymbolsSitesOrProject,
}

impl Takes {
    pub fn accepts(self, kind: RowKind) -> bool {
        match self {
            Self::Nothing => false,
            Self::Any => kind != RowKind::Document,
            Self::Symbols | Self::SymbolsOrProject => kind == RowKind::Symbol,
            Self::SymbolsOrSites | Self::SymbolsSitesOrProject => {
                matches!(kind, RowKind::Symbol | RowKind::Use | RowKind::Site)
            }
        }
    }

    pub fn may_open(self) -> bool {
        matches!(self, Self::Nothing | Self::SymbolsOrProject | Self::SymbolsSitesOrProject)
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Nothing => "no rows",
            Self::Any => "rows",
            Self::Symbols | Self::SymbolsOrProject => "symbols",
            Self::SymbolsOrSites | Self::SymbolsSitesOrProject => "symbols or sites",
        }
    }
}

/// The rows that a stage gives. The lists name the fields that it adds.
#[derive(Clone, Copy)]
pub enum Gives {
    /// Rows like the ones it was given.
    Same(&'static [(&'static str, Type)]),
    New(RowKind, &'static [(&'static str, Type)]),
    /// What this function says, from the input and the arguments. It may also refuse them.
    Depends(fn(&Schema, &Args) -> Result<Schema>),
}

pub struct Param {
    pub name: &'static str,
    pub ty: ParamType,
    pub presence: Presence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Required,
    /// See [`Args::has`].
    Optional,
    /// As TQL text.
    Default(&'static str),
}

/// How an argument is written, and the accessor of [`Args`] that reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParamType {
    /// Quoted, or bare if it has no spaces: `text`.
    Text,
    /// One of these words: `text`.
    Choice(&'static [&'static str]),
    /// The name of a language: `text`.
    Language,
    /// A whole number from 0 up: `count`.
    Count,
    /// `number`.
    Number,
    /// From 0 to 1: `number`, `hundredths`.
    Fraction,
    /// `flag`.
    Flag,
    /// `calls+references`, `all`: `edges`.
    Edges,
    /// `3`, `2..3`, `all`: `depth`.
    Depth,
    /// An expression that keeps or drops a row. A stage that has one has no named arguments: `expr`.
    Test,
    /// An expression with perhaps a `-` in front: `order`.
    Order,
    /// A query that gives symbols: `selector`.
    Symbols,
    /// As `Symbols`, or the name of a module: `selector`.
    Modules,
    /// Any query: `query`.
    Query,
    /// A query that gives uses, or `none`, which is as if it were left out: `queries`.
    Sites,
    /// The name of a rule: `query`.
    Rule,
    /// A word of the language, replaced by its page of the manual: `text`.
    Topic,
    /// All the remaining unnamed arguments, as `Symbols`: `selectors`.
    ManySymbols,
    /// All the arguments, as paths: `selector`.
    Paths,
    /// All the arguments, as `field` or `name=expression`: `fields`.
    Fields,
    /// All the arguments, as keys or `name=aggregate(expression)`: `groups`.
    Groups,
}

impl Param {
    pub const fn required(name: &'static str, ty: ParamType) -> Self {
        Self { name, ty, presence: Presence::Required }
    }

    pub const fn optional(name: &'static str, ty: ParamType) -> Self {
        Self { name, ty, presence: Presence::Optional }
    }

    pub const fn default(name: &'static str, ty: ParamType, value: &'static str) -> Self {
        Self { name, ty, presence: Presence::Default(value) }
    }

    fn signature(&self) -> String {
        match (self.presence, self.ty) {
            (Presence::Default(value), _) => format!("{}={value}", self.name),
            (Presence::Optional, _) => format!("{}?", self.name),
            (_, ParamType::ManySymbols | ParamType::Paths | ParamType::Fields | ParamType::Groups) => {
                format!("{}..", self.name)
            }
            _ => self.name.into(),
        }
    }
}

/// `name(a, b=1)`, or `name` alone.
pub fn signature(name: &str, params: &[Param]) -> String {
    match params {
        [] => name.into(),
        _ => format!("{name}({})", params.iter().map(Param::signature).join(", ")),
    }
}
