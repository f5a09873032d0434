//! How a stage, pseudo-class, field or function is declared.

use itertools::Itertools;
use roaring::RoaringBitmap;

use crate::answer::Value;
use crate::model::{EdgeKind, Marks};
use crate::query::Result;
use crate::query::plan::{Args, Depth, RowKind, Schema, Type};
use crate::query::run::{Context, Rows, Spot};
use crate::snapshot::{Direction, SiteView, SymbolId, SymbolView};

/// The words that one module adds to the language.
pub struct Vocabulary {
    /// Its heading in `help` and in the reference.
    pub title: &'static str,
    pub stages: &'static [Stage],
    pub pseudo_classes: &'static [PseudoClass],
    pub fields: &'static [Field],
}

pub struct Stage {
    pub name: &'static str,
    pub params: &'static [Param],
    pub takes: Takes,
    pub gives: Gives,
    /// One or two sentences.
    pub doc: &'static str,
    /// A whole query. It runs as a test against the shop fixture.
    pub example: &'static str,
    pub run: fn(&Context, &Args, Rows) -> Result<Rows>,
}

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

/// The rows that a stage gives. The lists name the fields that it adds with [`Rows::with_column`].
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

pub struct PseudoClass {
    /// Without the colon.
    pub name: &'static str,
    pub params: &'static [Param],
    /// Completes "Keeps a symbol that".
    pub doc: &'static str,
    pub example: &'static str,
    pub test: Test,
}

/// How a pseudo-class decides.
#[derive(Clone, Copy)]
pub enum Test {
    Marked(Marks),
    /// Edges lead from the symbol to one of the first argument. It takes a range such as `{1,3}`.
    Walk(Relation),
    /// The function gets all candidates at once and gives those that pass; others that it gives are ignored.
    /// Its answer for one symbol must not depend on which others are candidates.
    Keep(Cost, fn(&Context, &Args, &RoaringBitmap) -> Result<RoaringBitmap>),
    /// The symbol matches the first argument.
    Is,
    Not,
}

#[derive(Clone, Copy)]
pub struct Relation {
    pub edges: &'static [EdgeKind],
    pub direction: Direction,
    /// Where no range is written.
    pub depth: Depth,
}

/// Cheaper tests run first, so that dearer ones see fewer symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    /// A stored bitmap.
    Lookup,
    /// A stored value for each symbol.
    Scan,
    /// Edges.
    Walk,
    /// Files, git, or an analysis of the whole graph.
    Costly,
}

pub struct Field {
    pub name: &'static str,
    pub ty: Type,
    pub doc: &'static str,
    pub read: Read,
}

/// Which rows have a field, and how to get it. It is read only when a query names it.
#[derive(Clone, Copy)]
pub enum Read {
    Symbol(fn(SymbolView) -> Value),
    /// For all the symbols at once, in their order.
    Symbols(Cost, fn(&Context, &[SymbolId]) -> Result<Vec<Value>>),
    Site(fn(&Context, &Spot) -> Value),
    Use(fn(SiteView) -> Value),
}

impl Read {
    pub fn fits(self, kind: RowKind) -> bool {
        match self {
            Self::Symbol(_) | Self::Symbols(..) => kind == RowKind::Symbol,
            Self::Site(_) => matches!(kind, RowKind::Site | RowKind::Use),
            Self::Use(_) => kind == RowKind::Use,
        }
    }
}

/// A function of an expression.
pub struct Function {
    pub name: &'static str,
    /// The operands' names. The last may be left out if it ends with `?`.
    pub params: &'static [&'static str],
    pub doc: &'static str,
    /// The type of the result, or `None` if the operands do not fit.
    pub ty: fn(&[Type]) -> Option<Type>,
    pub apply: fn(&[&Value]) -> Value,
}

/// A function of a whole group, for `group`.
pub struct Aggregate {
    pub name: &'static str,
    pub doc: &'static str,
    pub ty: fn(Type) -> Option<Type>,
    /// It is not given nulls.
    pub apply: fn(Vec<Value>) -> Value,
}
