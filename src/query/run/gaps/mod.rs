//! The account of what could add rows to an answer: uses without a sure target, and words that nothing explains.
//!
//! Each walk reports the gaps along its way. One that would add a known row to the rows in hand stays with them, so
//! that the filters which follow apply to it too.

mod find;
mod show;

use std::mem::replace;

use roaring::RoaringBitmap;
pub use show::{describe, distinct};

use super::{Context, Item, Rows};
use crate::model::Kind;
use crate::query::Result;
use crate::query::plan::{Expr, Selector};
use crate::snapshot::SymbolId;
use crate::walk::{Hook, Trace};

/// A query, unlike a rule, stops looking after so many gaps of one walk.
const ENOUGH: usize = 200;

/// Something that could add a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// A use without a sure target, or a word.
    Mention(Trace),
    /// A function is taken as a value here, and whoever gets it may call it.
    Value(Trace),
    /// A function that runs without being named.
    Hook(SymbolId, Hook),
}

#[derive(Clone, Debug)]
pub struct Doubt {
    pub gap: Gap,
    /// The symbol that it may use, where that is known.
    pub about: Option<SymbolId>,
    /// It names that symbol in code of the project's own that could not be read.
    pub is_unread_code: bool,
    /// The row that it would add to the rows in hand, for as long as that can be told.
    pub row: Option<Item>,
}

#[derive(Default)]
pub struct Account {
    /// Whether the answer follows edges at all.
    pub is_open: bool,
    pub doubts: Vec<Doubt>,
    /// There were more than were looked at.
    pub is_cut: bool,
    /// The gaps at another commit, in words.
    pub in_past: Option<String>,
    /// What else could add rows, where that has no place of its own.
    pub shortfalls: Vec<String>,
    /// All gaps are wanted, however many there are.
    pub is_exhaustive: bool,
    is_muted: bool,
}

/// What a gap would add to the rows of a stage.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Adds {
    /// The symbol that it is written in.
    User,
    /// The symbol that it may use.
    Used,
    Site,
    /// Rows that depend on where the walk would go on.
    Unknown,
}

impl Gap {
    pub fn trace(self) -> Option<Trace> {
        match self {
            Self::Mention(trace) | Self::Value(trace) => Some(trace),
            Self::Hook(..) => None,
        }
    }
}

impl<'a> Context<'a> {
    /// Runs `work` without keeping its gaps: it serves a hint or a filter of gaps, not the rows.
    pub fn quietly<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = replace(&mut self.account.borrow_mut().is_muted, true);
        let result = work();
        self.account.borrow_mut().is_muted = before;
        result
    }

    /// Runs `work` with an account of its own, and gives that too.
    pub fn accounted<T>(&self, work: impl FnOnce() -> T) -> (T, Account) {
        let before = self.account.replace(Account { is_exhaustive: true, ..Account::default() });
        let result = work();
        (result, self.account.replace(before))
    }

    /// Whether `work` meets a gap. It keeps none.
    pub fn has_gaps(&self, work: impl FnOnce() -> Result<()>) -> Result<bool> {
        let before = self.account.take();
        let outcome = work();
        outcome.and(Ok(!self.account.replace(before).doubts.is_empty()))
    }

    /// Symbols in the order of rows, so that the gaps which are looked at first do not depend on the index's past.
    pub fn in_order<'s>(&'s self, symbols: &'s RoaringBitmap) -> impl Iterator<Item = u32> + 's {
        self.graph.in_order(symbols).map(|symbol| symbol.0)
    }

    /// Says that the answer follows edges, and whether its gaps are still wanted.
    pub fn open_account(&self) -> bool {
        let mut account = self.account.borrow_mut();
        account.is_open |= !account.is_muted;
        !account.is_muted && !account.is_cut
    }

    /// Makes the answer incomplete, for a reason that follows `incomplete:`.
    pub fn fall_short(&self, why: String) {
        let mut account = self.account.borrow_mut();
        let is_wanted = !account.is_muted;
        account.shortfalls.extend(is_wanted.then_some(why));
    }

    fn doubt(&self, doubt: Doubt) {
        self.account.borrow_mut().doubts.push(doubt);
    }

    /// How many gaps there are so far: a mark for [`settle`](Self::settle) and the filters.
    pub fn doubt_count(&self) -> usize {
        self.account.borrow().doubts.len()
    }

    fn has_room(&self, start: usize) -> bool {
        let is_wanted = self.open_account();
        let mut account = self.account.borrow_mut();
        let start = if self.is_repeating() { 0 } else { start };
        account.is_cut |= is_wanted && !account.is_exhaustive && account.doubts.len() - start > ENOUGH;
        is_wanted && !account.is_cut
    }

    /// The gaps since `mark` no longer stand for rows in hand, and count whatever follows.
    pub(super) fn settle(&self, mark: usize) {
        self.account.borrow_mut().doubts[mark..].iter_mut().for_each(|doubt| doubt.row = None);
    }

    /// Drops the gaps in `range` whose rows would fail a test, or pass it if `keeps` is false.
    pub(super) fn filter_doubts(&self, range: std::ops::Range<usize>, test: &Expr, keeps: bool) -> Result<()> {
        match test.needs_edge() {
            true => Ok(()),
            false => self.drop_doubts(range, |rows| {
                Ok(self.test(test, rows)?.into_iter().map(|holds| holds == keeps).collect())
            }),
        }
    }

    /// Drops the gaps in `range` whose rows do not match.
    pub(super) fn narrow_doubts(&self, range: std::ops::Range<usize>, selector: &Selector) -> Result<()> {
        self.drop_doubts(range, |rows| {
            let matching = self.matching(selector, &rows.symbol_set(self.graph))?;
            Ok(rows
                .items(self.graph)
                .map(|row| row.symbol(self.graph).is_some_and(|id| matching.contains(id.0)))
                .collect())
        })
    }

    fn drop_doubts(&self, range: std::ops::Range<usize>, stay: impl FnOnce(&Rows) -> Result<Vec<bool>>) -> Result<()> {
        let rows = Rows::list(self.account.borrow().doubts[range.clone()].iter().filter_map(|doubt| doubt.row.clone()));
        if rows.is_empty() {
            return Ok(());
        }
        let (mut stay, mut place) = (self.quietly(|| stay(&rows))?.into_iter(), 0..);
        let is_kept = |doubt: &Doubt| {
            !range.contains(&place.next().unwrap_or_default()) || doubt.row.is_none() || stay.next() != Some(false)
        };
        self.account.borrow_mut().doubts.retain(is_kept);
        Ok(())
    }
}

/// The members of `set` that are not files, data or headings, which have no uses worth doubting in bulk.
pub fn in_code(cx: &Context, set: &RoaringBitmap) -> RoaringBitmap {
    if set.len() == 1 { set.clone() } else { set - cx.graph.of_kind(Kind::Key) - cx.graph.of_kind(Kind::Section) }
}
