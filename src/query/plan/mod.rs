//! What the binder makes and the runner takes: a tree in which every word is resolved and every row shape known.

mod args;
mod definition;
mod explain;
mod literals;
mod schema;
mod signature;
mod snippet;
mod words;

use std::rc::Rc;
use std::sync::Arc;

use regex::Regex;

pub use args::{Aggregation, Arg, Args, Depth, Named};
pub use definition::{Definition, Namespace};
pub use explain::explain;
pub use literals::{kinds_named, regex};
pub use schema::{RowKind, Schema, Type};
pub use signature::{Gives, Param, ParamType, Presence, Takes, signature};
pub use snippet::{Binding, Frame, Snippet};
pub use words::{Aggregate, Cost, FieldRef, Function, PseudoClassRef, StageRef};

pub use super::parse::ast::{Arithmetic, Combinator, Comparison};
use crate::answer::{Rule, Value};
use crate::model::Kind;

/// A query or rule that gives one answer.
pub struct Statement {
    pub query: Query,
    /// The query, or the name of the rule.
    pub origin: Snippet,
    pub body: Snippet,
    pub rule: Option<Rule>,
    /// Every name and path in it, so that each is checked even where the run never needs it.
    pub anchors: Vec<Rc<Anchor>>,
    /// It also runs at other commits, where a name may match that does not today.
    pub looks_back: bool,
    pub notes: Vec<String>,
}

pub struct Query {
    pub steps: Vec<PlanStep>,
    pub schema: Schema,
    /// Equal for all uses of one `let`, which then runs once.
    pub shared: Option<usize>,
}

pub struct PlanStep {
    pub op: Op,
    pub origin: Snippet,
}

pub enum Op {
    /// Opens a query with the symbols that match.
    Select(Selector),
    /// Opens a query with the rows of another.
    Rows(Query),
    Stage(StageRef, Args),
}

impl PlanStep {
    /// `where(test)`, given the stage `where`.
    pub fn filter(stage: StageRef, test: Expr) -> Self {
        let origin = test.origin.clone();
        let mut args = Args::new(origin.clone());
        args.push("test", Arg::Expr(test), origin.clone());
        Self { op: Op::Stage(stage, args), origin }
    }

    /// The arguments, if this step is the stage called `name`.
    pub fn call_of(&self, name: &str) -> Option<&Args> {
        match &self.op {
            Op::Stage(stage, args) if stage.name == name => Some(args),
            _ => None,
        }
    }

    /// Whether the step needs no rows.
    pub fn opens(&self) -> bool {
        !matches!(&self.op, Op::Stage(_, args) if !args.opens)
    }
}

/// A test of symbols, run on a whole bitmap at a time.
pub struct Selector {
    pub kind: SelectorKind,
    pub origin: Snippet,
}

pub enum SelectorKind {
    /// All but outside symbols.
    Project,
    Kinds(Vec<Kind>),
    Anchor(Rc<Anchor>),
    Where(Box<Expr>),
    Pseudo(PseudoClassRef, Args),
    /// Stands in that relation to a symbol that matches.
    Related(Combinator, Box<Selector>),
    /// Is among the rows of a query.
    Among(Query),
    Not(Box<Selector>),
    And(Vec<Selector>),
    Or(Vec<Selector>),
}

/// A name or path from the query's text.
pub struct Anchor {
    pub pattern: Pattern,
    pub text: String,
    /// In a rule, it has to match something.
    pub required: bool,
    /// A name that is a whole selector means code, where any has that name, and not keys or headings.
    pub prefers_code: bool,
    /// The name of an outside package also means all that is under it, so that a ban has no way around it.
    pub with_submodules: bool,
    pub origin: Snippet,
}

/// How an [`Anchor`]'s text is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// `#save`
    Name,
    /// `#test_*`
    NameGlob,
    /// `:in(src/)`
    Path,
    /// `[file=db.py]`
    File,
    /// `:imports(os.path)`
    Module,
    /// `[package=django.db]`
    Package,
    /// `:decorated(route)`. This and the next select nothing: they are there for the note when they miss.
    Decorator,
    /// `[decorators=app.route]`
    WholeDecorator,
}

/// A value for each row, computed a column at a time.
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub origin: Snippet,
}

pub enum ExprKind {
    Constant(Value),
    Field(FieldRef),
    /// A field that an earlier stage added.
    Column(Arc<str>),
    Is(Selector),
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Compare(Comparison, Box<[Expr; 2]>),
    /// A path or id that ends with these whole parts.
    EndsWithParts(Box<Expr>, String),
    Matches(Box<Expr>, Regex),
    Compute(Arithmetic, Box<[Expr; 2]>),
    Apply(&'static Function, Vec<Expr>),
    /// The number of rows of a query, which starts from each row unless it [opens](PlanStep::opens).
    Count(Query),
}

impl Expr {
    pub fn test(kind: ExprKind, origin: Snippet) -> Self {
        Self { kind, ty: Type::Flag, origin }
    }

    /// The name of the field on the left, if this compares one.
    pub fn tested_field(&self) -> Option<&'static str> {
        match self.operands().first()?.kind {
            ExprKind::Field(field) => Some(field.name),
            _ => None,
        }
    }

    /// The text, if this is `name = "text"`, which the index of names answers.
    pub fn wanted_name(&self) -> Option<&str> {
        match (&self.kind, self.operands()) {
            (ExprKind::Compare(Comparison::Equal, _), [_, Self { kind: ExprKind::Constant(text), .. }]) => {
                text.as_str().filter(|_| self.tested_field() == Some("name"))
            }
            _ => None,
        }
    }

    /// Whether it reads what only an edge that was followed has: a target, a confidence, or a field that a stage added.
    pub fn needs_edge(&self) -> bool {
        match &self.kind {
            ExprKind::Column(_) | ExprKind::Count(_) => true,
            ExprKind::Field(field) => field.is_of_use,
            _ => self.operands().iter().any(Self::needs_edge),
        }
    }

    /// The expressions directly within this one.
    pub fn operands(&self) -> &[Expr] {
        match &self.kind {
            ExprKind::Not(one) | ExprKind::EndsWithParts(one, _) | ExprKind::Matches(one, _) => {
                std::slice::from_ref(one)
            }
            ExprKind::Compare(_, two) | ExprKind::Compute(_, two) => &two[..],
            ExprKind::And(many) | ExprKind::Or(many) | ExprKind::Apply(_, many) => many,
            _ => &[],
        }
    }

    pub fn operands_mut(&mut self) -> &mut [Expr] {
        match &mut self.kind {
            ExprKind::Not(one) | ExprKind::EndsWithParts(one, _) | ExprKind::Matches(one, _) => {
                std::slice::from_mut(one)
            }
            ExprKind::Compare(_, two) | ExprKind::Compute(_, two) => &mut two[..],
            ExprKind::And(many) | ExprKind::Or(many) | ExprKind::Apply(_, many) => many,
            _ => &mut [],
        }
    }
}

impl Selector {
    /// Keeps outside symbols out, unless the selector asks for them by name, package or kind.
    pub fn confined(self) -> Self {
        let origin = self.origin.clone();
        let kind = match self.kind {
            SelectorKind::Or(alternatives) => SelectorKind::Or(alternatives.into_iter().map(Self::confined).collect()),
            SelectorKind::And(mut parts) if parts.iter().any(Self::asks_for_outside) => {
                if let Some(at) = parts.iter().position(Self::asks_for_outside) {
                    let asking = parts.remove(at).confined();
                    parts.insert(at, asking);
                }
                SelectorKind::And(parts)
            }
            SelectorKind::Project | SelectorKind::Kinds(_) => return self,
            _ if self.asks_for_outside() => return self,
            _ => SelectorKind::And(vec![Self { kind: SelectorKind::Project, origin: origin.clone() }, self]),
        };
        Self { kind, origin }
    }

    fn asks_for_outside(&self) -> bool {
        match &self.kind {
            SelectorKind::Anchor(_) | SelectorKind::Among(_) => true,
            SelectorKind::Kinds(kinds) => kinds.contains(&Kind::External) || kinds.contains(&Kind::Setting),
            SelectorKind::And(parts) | SelectorKind::Or(parts) => parts.iter().any(Self::asks_for_outside),
            SelectorKind::Where(test) => {
                matches!(test.kind, ExprKind::Compare(Comparison::Equal, _))
                    && matches!(test.tested_field(), Some("id" | "name" | "qualified" | "package"))
            }
            _ => false,
        }
    }
}
