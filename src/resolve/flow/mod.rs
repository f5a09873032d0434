//! Follows values back from a call that types leave open, to the functions, classes and instances that may reach it.
//!
//! It works on demand and backwards, through the same view as the evaluator, so an edit still redoes only the files that
//! asked about it. It tells neither one call of a function from another, nor one instance of a class. What it finds is
//! never all that may come, so its sites stay open.
//!
//! | File | Answers |
//! |---|---|
//! | `exprs` | What may an expression hold? |
//! | `inflows` | What is passed to a parameter, and stored in a variable or a field? |
//! | `members` | Which members does a name reach, also a built one? |
//! | `fit` | Where nothing flows, which one class has the members that a receiver is asked for? |
//! | `slots` | Which functions do C's operation tables hold? |
//! | `sites` | Which edges does all that make, and how sure are they? |

mod exprs;
mod fit;
mod inflows;
mod members;
pub mod sites;
mod slots;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::facts::{DeclId, ExprId};
use crate::model::FileId;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Module, Value};
use crate::resolve::incremental::view::{Item, Unit};

const MAX_DEPTH: u32 = 40;

/// What a search may still cost: in steps, and in how many calls back it follows an argument.
#[derive(Clone, Copy, Default)]
struct Effort {
    steps: i32,
    calls: u8,
}

impl Effort {
    /// Calls of variables are few, and nothing else can resolve them.
    const VARIABLE: Self = Self { steps: 300, calls: 3 };
    const METHOD: Self = Self { steps: 60, calls: 2 };
    /// Calls such as `append` are many, and nearly all are the standard library's.
    const COMMON: Self = Self { steps: 24, calls: 1 };
}

/// Something of the project that a value may be.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Held<'a> {
    Function(Item<'a>),
    Class(Item<'a>),
    Instance(Item<'a>),
    Module(Item<'a>),
    /// Whatever a library makes of the object that a closure gives it, as a store does of its state.
    Wrapped(Item<'a>),
}

impl<'a> Held<'a> {
    pub fn item(self) -> Item<'a> {
        let (Self::Function(item)
        | Self::Class(item)
        | Self::Instance(item)
        | Self::Module(item)
        | Self::Wrapped(item)) = self;
        item
    }

    fn value(self) -> Value<'a> {
        match self {
            Self::Function(_) => Value::Unknown,
            Self::Class(class) => Value::class(Value::object(class, Vec::new())),
            Self::Instance(class) | Self::Wrapped(class) => Value::object(class, Vec::new()),
            Self::Module(body) => Value::Module(Module::Body(body)),
        }
    }
}

/// One step of a value's way, for `why`.
#[derive(Clone, Copy)]
pub enum Hop<'a> {
    /// An argument of a file, for a parameter.
    Passed(Unit<'a>, ExprId, Item<'a>),
    /// A value of a file, into a variable or member of this name.
    Stored(Unit<'a>, ExprId, &'a str),
    Returned(Item<'a>),
    /// A member that a built name fits.
    Fits(&'a str),
}

/// What an expression may hold.
#[derive(Clone, Default)]
pub struct Found<'a> {
    pub held: Vec<Held<'a>>,
    /// The way of each, if that is asked for.
    pub trails: Vec<Vec<Hop<'a>>>,
    /// Whether something from outside the project comes too.
    is_foreign: bool,
    /// Whether a member on the way was known by its name alone.
    is_loose: bool,
    /// Whether a parameter on the way has too many callers to look at.
    is_crowded: bool,
}

/// What a value is wanted for. The type of a receiver says enough, but that of a callee does not.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Goal {
    #[default]
    Callee,
    Receiver,
}

/// The way into nested containers to the part of a value that is wanted. Each byte is a position in a tuple, or any.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Path(u32);

impl Path {
    const WHOLE: Self = Self(0);
    const ANY: u32 = 0xff;

    /// The same part, of an element. Past four levels the innermost is forgotten.
    fn within(self, position: Option<u32>) -> Self {
        Self(self.0 << 8 | position.map_or(Self::ANY, |position| position.saturating_add(1).min(Self::ANY)))
    }

    fn depth(self) -> u32 {
        4 - self.0.leading_zeros() / 8
    }

    /// The first step, and the rest.
    fn enter(self) -> Option<(Option<usize>, Self)> {
        let step = self.0 & Self::ANY;
        (step != 0).then(|| ((step != Self::ANY).then_some(step as usize - 1), Self(self.0 >> 8)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Expr(ExprId),
    Decl(DeclId),
}

/// One search. It visits each node once, so a cycle needs no care.
#[derive(Default)]
struct Query<'a> {
    goal: Goal,
    found: Found<'a>,
    seen: FxHashSet<(FileId, Node, Path)>,
    trail: Vec<Hop<'a>>,
}

/// What the searches of one file share.
#[derive(Default)]
pub struct Memo<'a> {
    found: FxHashMap<(FileId, ExprId, Goal), Rc<Found<'a>>>,
    outcomes: FxHashMap<(ExprId, Option<usize>), sites::Outcome<'a>>,
    lone: FxHashMap<(FileId, &'a str), Option<Item<'a>>>,
    /// The members that the file asks of each receiver, sorted.
    asked: Option<Vec<(ExprId, &'a str)>>,
}

pub struct Tracer<'a, 'e> {
    evaluator: &'e mut Evaluator<'a>,
    memo: &'e mut Memo<'a>,
    query: Query<'a>,
    left: Effort,
    depth: u32,
    keeps_trails: bool,
}

impl<'a, 'e> Tracer<'a, 'e> {
    pub fn new(evaluator: &'e mut Evaluator<'a>, memo: &'e mut Memo<'a>, keeps_trails: bool) -> Self {
        Self { evaluator, memo, query: Query::default(), left: Effort::VARIABLE, depth: 0, keeps_trails }
    }

    /// Starts a search of its own. One that is in progress has found nothing yet.
    fn find(&mut self, unit: Unit<'a>, expr: ExprId, goal: Goal) -> Rc<Found<'a>> {
        let key = (unit.id, expr, goal);
        if let Some(found) = self.memo.found.get(&key) {
            return found.clone();
        }
        self.memo.found.insert(key, Rc::default());
        let outer = std::mem::replace(&mut self.query, Query { goal, ..Query::default() });
        self.expr(unit, expr, Path::WHOLE);
        let found = Rc::new(std::mem::replace(&mut self.query, outer).found);
        // A search that another's spending cut short deserves a new try.
        if self.left.steps < 0 && self.depth > 0 {
            self.memo.found.remove(&key);
        } else {
            self.memo.found.insert(key, found.clone());
        }
        found
    }

    /// Runs `visit` unless this search has been here, or has reached a limit.
    fn visit(&mut self, unit: Unit<'a>, node: Node, path: Path, visit: impl FnOnce(&mut Self)) {
        if self.depth < MAX_DEPTH && self.spend() && self.query.seen.insert((unit.id, node, path)) {
            self.depth += 1;
            visit(self);
            self.depth -= 1;
        }
    }

    fn spend(&mut self) -> bool {
        self.evaluator.reset_budget();
        self.left.steps -= 1;
        self.left.steps >= 0
    }

    /// Runs one of many branches that are all wanted, as a table's rows are, at a part of the price.
    fn branch(&mut self, visit: impl FnOnce(&mut Self)) {
        let before = self.left.steps;
        visit(self);
        self.left.steps = before - (before - self.left.steps) / 5;
    }

    fn through(&mut self, hop: Hop<'a>, visit: impl FnOnce(&mut Self)) {
        self.query.trail.push(hop);
        visit(self);
        self.query.trail.pop();
    }

    fn hold(&mut self, held: Held<'a>) {
        let Query { found, trail, .. } = &mut self.query;
        if !held.item().unit.is_project() {
            found.is_foreign = true;
        } else if !found.held.contains(&held) {
            found.held.push(held);
            found.trails.extend(self.keeps_trails.then(|| trail.clone()));
        }
    }
}
