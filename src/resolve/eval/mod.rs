//! Evaluates expressions on demand, with a memo and a step limit.
//!
//! Doubt is never dropped, and travels in one of two ways. An unknown value stays in its union, which makes that value
//! open, and with it each member that is found on it. A search that stops early calls [`Evaluator::cut_short`], which
//! opens all that is worked out from its result.

mod declarations;
mod exprs;
pub mod value;

use std::cell::Cell;
use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use value::{Entities, Meaning, Value};

use crate::facts::ExprId;
use crate::model::FileId;
use crate::resolve::c_family::include_closure::IncludeClosure;
use crate::resolve::incremental::view::{Item, Unit, View};
use crate::resolve::libraries::Outside;
use crate::resolve::names::barrels::Barrels;
use crate::resolve::names::globs::SearchKey;
use crate::resolve::templates;
use crate::resolve::types::mro::Mro;
use crate::resolve::types::structural::Conformance;

/// What one use may cost. Real code needs a small part of this.
const MAX_STEPS: u32 = 20_000;
const MAX_DEPTH: u32 = 96;
const MAX_VALUE_PARTS: u32 = 96;

pub struct Evaluator<'a> {
    pub view: View<'a>,
    pub memo: Memo<'a>,
    /// What all files share. An evaluator that works out a part of it has none.
    pub barrels: Option<Arc<Barrels<'a>>>,
    /// The depths at which the paths of glob imports are being evaluated, outermost first.
    pub glob_paths: Vec<u32>,
    steps: u32,
    depth: u32,
    /// The outermost evaluation in progress on whose unfinished result something has relied.
    tainted: u32,
    /// Whether the evaluation in hand rests on a search that stopped early.
    is_cut: Cell<bool>,
}

#[derive(Default)]
pub struct Memo<'a> {
    /// The modules that are only taken to be external, with the files that each may be.
    pub doubts: RefCell<FxHashMap<String, Vec<String>>>,
    values: Table<(FileId, ExprId), Value<'a>>,
    meanings: Table<(FileId, ExprId), Meaning<'a>>,
    declared: Table<Item<'a>, Value<'a>>,
    pub mros: Table<Item<'a>, Rc<Mro<'a>>>,
    pub conformances: Table<Item<'a>, Rc<Vec<Conformance<'a>>>>,
    pub usings: Table<FileId, Entities<'a>>,
    pub namespaces: Table<FileId, Rc<Vec<String>>>,
    pub searches: Table<SearchKey<'a>, Entities<'a>>,
    /// By a barrel and the hash of a name.
    pub reexports: Table<(Item<'a>, u64), Entities<'a>>,
    pub outside: Outside<'a>,
    pub templates: templates::Memo<'a>,
    pub include_closure: Option<Rc<IncludeClosure<'a>>>,
    pub blankets: Option<Rc<[Item<'a>]>>,
}

/// Values are large, so they lie in the order in which they were asked for, and only their places are hashed.
pub struct Table<K, V> {
    places: FxHashMap<K, u32>,
    slots: Vec<Slot<V>>,
}

enum Slot<V> {
    Empty,
    /// Being worked out, at this depth.
    Busy(u32),
    /// The value, and whether it rests on a search that stopped early.
    Done(V, bool),
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self { places: FxHashMap::default(), slots: Vec::new() }
    }
}

impl<K: Eq + Hash, V> Table<K, V> {
    fn reserve(&mut self, room: usize) {
        self.places.reserve(room);
        self.slots.reserve(room);
    }

    fn place_of(&mut self, key: K) -> usize {
        *self.places.entry(key).or_insert_with(|| {
            self.slots.push(Slot::Empty);
            self.slots.len() as u32 - 1
        }) as usize
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(view: View<'a>, barrels: Option<Arc<Barrels<'a>>>) -> Self {
        let (mut memo, uses) = (Memo::default(), view.own().facts.uses.len());
        // Growing these step by step is slow.
        memo.meanings.reserve(uses);
        memo.values.reserve(uses / 2);
        memo.declared.reserve(uses / 4);
        Self {
            view,
            memo,
            barrels,
            glob_paths: Vec::new(),
            steps: 0,
            depth: 0,
            tainted: u32::MAX,
            is_cut: Cell::new(false),
        }
    }

    /// Gives the next use a full budget.
    pub fn reset_budget(&mut self) {
        (self.steps, self.tainted) = (0, u32::MAX);
    }

    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Keeps the evaluations in progress below `depth` out of the memo, as they hold only where they were asked for.
    pub fn forget_below(&mut self, depth: u32) {
        self.tainted = self.tainted.min(depth);
    }

    /// Says that a search left candidates unexamined, if `condition` holds.
    pub fn cut_short(&self, condition: bool) {
        self.is_cut.set(self.is_cut.get() | condition);
    }

    /// Whether a search was cut short since this was last asked.
    pub fn take_cut(&self) -> bool {
        self.is_cut.take()
    }

    /// Runs one of many trials, whose steps do not count against the others.
    pub fn with_own_budget(&mut self, trial: impl FnOnce(&mut Self)) {
        let steps = self.steps;
        trial(self);
        self.steps = steps;
    }

    /// Runs one step of a recursion, or gives the default once a limit is reached.
    pub fn step<V: Default>(&mut self, compute: impl FnOnce(&mut Self) -> V) -> V {
        self.steps += 1;
        if self.steps > MAX_STEPS || self.depth > MAX_DEPTH {
            self.tainted = 0;
            self.cut_short(true);
            return V::default();
        }
        self.depth += 1;
        let value = compute(self);
        self.depth -= 1;
        value
    }

    /// Computes a value once. One that a limit or an enclosing cycle cut short is not kept.
    pub fn memoised<K: Copy + Eq + Hash, V: Clone + Default>(
        &mut self,
        table: impl for<'m> Fn(&'m mut Memo<'a>) -> &'m mut Table<K, V>,
        key: K,
        compute: impl FnOnce(&mut Self) -> V,
    ) -> V {
        let (depth, place) = (self.depth + 1, table(&mut self.memo).place_of(key));
        match &mut table(&mut self.memo).slots[place] {
            Slot::Done(value, is_cut) => {
                *self.is_cut.get_mut() |= *is_cut;
                return value.clone();
            }
            Slot::Busy(started) => {
                self.tainted = self.tainted.min(*started);
                return V::default();
            }
            empty => *empty = Slot::Busy(depth),
        }
        let outer = std::mem::replace(&mut self.tainted, u32::MAX);
        let was_cut = self.take_cut();
        let value = self.step(compute);
        let is_cut = self.is_cut.get();
        self.cut_short(was_cut);
        if self.tainted >= depth {
            table(&mut self.memo).slots[place] = Slot::Done(value.clone(), is_cut);
            self.tainted = outer;
        } else {
            table(&mut self.memo).slots[place] = Slot::Empty;
            self.tainted = self.tainted.min(outer);
        }
        value
    }

    /// Whether this expression's meaning is being worked out further up.
    pub fn is_busy(&self, unit: Unit, expr: ExprId) -> bool {
        let Table { places, slots } = &self.memo.values;
        places.get(&(unit.id, expr)).is_some_and(|place| matches!(slots[*place as usize], Slot::Busy(_)))
    }
}

pub fn bounded(value: Value) -> Value {
    if value.fits_in(&mut MAX_VALUE_PARTS.clone()) { value } else { Value::Unknown }
}
