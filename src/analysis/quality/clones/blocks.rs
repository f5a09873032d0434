//! Copied blocks, found by seed and extend. A few statements that occur twice are a seed. It grows in both directions,
//! over statements that were changed, added or dropped, and is then cut to its best part.

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::fragment::SHARED_WORDS;
use super::linkage::link;
use super::tokens::{Span, Tokens, Word, hash};
use super::{Fragment, Group, Likeness, Search, Unit};
use crate::snapshot::SymbolId;

/// A seed is paired with so many others of its hash, so that a crowd of them does not cost its square.
const NEIGHBOURS: usize = 2;
/// A statement that so many alignments have passed over starts no other.
const MOST_VISITS: u8 = 8;
/// The statements that each side may skip to get back in step.
const GAPS: [(usize, usize); 9] = [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (2, 1), (1, 2), (2, 2)];
/// The sizes of statements that may be edited and still match. The blocks within larger ones are found by themselves.
const EDITABLE: std::ops::Range<usize> = 12..2000;

/// One of [`Tokens::runs`].
pub struct Run<'a> {
    /// The innermost symbol around it.
    pub holder: SymbolId,
    pub file: SymbolId,
    pub tokens: &'a Arc<Tokens>,
    pub spans: &'a [Span],
}

struct Statement<'a> {
    run: &'a Run<'a>,
    span: Span,
    /// Hashes of its tokens' kinds, and of those with the words that are no local variables.
    shape: u64,
    content: u64,
    /// Whether it is a function or ends in one. Those are compared by themselves, so here only an equal one matches.
    is_definition: bool,
}

/// Two statements that stand for each other, by their indices.
#[derive(Clone, Copy)]
struct Step {
    a: usize,
    b: usize,
    /// False if they have only their shape in common.
    is_close: bool,
}

struct Statements<'a> {
    search: Search<'a>,
    /// Run after run.
    all: Vec<Statement<'a>>,
}

pub fn find(search: Search<'_>, runs: &[Run]) -> Vec<Group> {
    let statements = Statements::of(search, runs);
    let (mut blocks, mut places, mut pairs) = (Vec::new(), FxHashMap::default(), Vec::new());
    let alignments = statements.alignments();
    for (copies, similarity) in alignments.par_iter().flat_map_iter(|it| statements.copies(it)).collect::<Vec<_>>() {
        let [a, b] = copies.map(|block| {
            *places.entry((block.file, block.span)).or_insert_with(|| {
                blocks.push(block);
                blocks.len() - 1
            })
        });
        pairs.push((a, b, similarity));
    }
    let group = |(similarity, set): (f64, Vec<usize>)| {
        let members = set.iter().map(|&block| &blocks[block]);
        let likeness = match members.clone().map(Fragment::shape).all_equal() {
            true if members.clone().map(|block| block.wording(Word::text)).all_equal() => Likeness::Exact,
            true => Likeness::Renamed,
            false => Likeness::NearMiss,
        };
        search.group(members, Unit::Block, likeness, similarity)
    };
    let sets = link(blocks.len(), pairs, |a, b| compare(search, &blocks[a], &blocks[b]));
    sets.into_iter().map(group).filter(|group| group.members.len() > 1).collect()
}

/// How alike two blocks are, if they are copies. Blocks of one shape abound, so their words must bear that out.
fn compare(search: Search<'_>, a: &Fragment, b: &Fragment) -> Option<f64> {
    let counts = search.may_compare(a, b) && search.least.admit(a) && search.least.admit(b);
    let is_related = counts && (a.shared_words(b) >= SHARED_WORDS || is_renaming(a, b));
    is_related.then(|| a.similarity(b, search.least.similarity))?
}

/// Whether each word of one block stands for one word of the other, in code that is too varied to be a table.
fn is_renaming(a: &Fragment, b: &Fragment) -> bool {
    const FEWEST_KINDS: usize = 14;
    const FEWEST_NODES: usize = 60;
    if a.shape() != b.shape() || a.span.nodes() < FEWEST_NODES || a.shape().iter().unique().count() < FEWEST_KINDS {
        return false;
    }
    let pairs = a.words().iter().zip(b.words()).map(|(a, b)| (a.text(), b.text())).unique().collect_vec();
    pairs.iter().map(|pair| pair.0).all_unique() && pairs.iter().map(|pair| pair.1).all_unique()
}

impl<'a> Statements<'a> {
    fn of(search: Search<'a>, runs: &'a [Run<'a>]) -> Self {
        let of_file = |runs: &'a [Run<'a>]| {
            let Tokens { kinds, words, functions, .. } = &**runs[0].tokens;
            let starts: FxHashMap<_, _> = functions.iter().map(|it| (it.span.end, it.span.start)).collect();
            let shapes = Rolling::over(kinds.iter().map(|&kind| u64::from(kind)));
            let fixed = Rolling::over(words.iter().map(|word| u64::from(word.fixed())));
            let spans = runs.iter().flat_map(|run| run.spans.iter().map(move |&span| (run, span)));
            spans.map(move |(run, span)| {
                let shape = shapes.of(span);
                let content = hash([shape, fixed.of(span)]);
                let is_definition = starts.get(&span.end).is_some_and(|&start| start > span.start);
                Statement { run, span, shape: if is_definition { content } else { shape }, content, is_definition }
            })
        };
        Self { search, all: runs.par_chunk_by(|a, b| a.file == b.file).flat_map_iter(of_file).collect() }
    }

    /// The statement so many places before or after another in its run.
    fn beside(&self, at: usize, by: isize) -> Option<usize> {
        let is_in_run = |other: &Statement| std::ptr::eq(other.run, self.all[at].run);
        at.checked_add_signed(by).filter(|&other| self.all.get(other).is_some_and(is_in_run))
    }

    /// A hash of the fewest statements from `first` on that have so many nodes.
    fn window(&self, first: usize, nodes: usize, read: fn(&Statement) -> u64) -> Option<u64> {
        let mut following = (0..=nodes as isize).map_while(|by| self.beside(first, by));
        let last = following.find(|&last| self.all[first].span.through(self.all[last].span).nodes() >= nodes)?;
        Some(hash(self.all[first..=last].iter().map(read)))
    }

    /// Statements that start windows of one hash. Those that go on in the same way are paired first.
    fn seeds(&self, nodes: usize, read: fn(&Statement) -> u64) -> Vec<(usize, usize)> {
        let key = |at| Some((self.window(at, nodes, read)?, self.window(at, 2 * nodes, read), at));
        let mut windows: Vec<_> = (0..self.all.len()).into_par_iter().filter_map(key).collect();
        windows.par_sort_unstable();
        let pairs = (1..=NEIGHBOURS).flat_map(|apart| windows.iter().zip(windows.iter().skip(apart)));
        pairs.filter(|(a, b)| a.0 == b.0).map(|(a, b)| (a.2.min(b.2), a.2.max(b.2))).collect()
    }

    fn alignments(&self) -> Vec<Vec<Step>> {
        // A short seed needs the same words, and a longer one only the same shape.
        let nodes = self.search.least.nodes.clamp(10, 40);
        let seeds = [self.seeds(nodes / 2, |it| it.content), self.seeds(nodes, |it| it.shape)];
        let (mut alignments, mut aligned, mut visits) = (Vec::new(), FxHashSet::default(), vec![0; self.all.len()]);
        for (a, b) in seeds.into_iter().flatten().take_while(|_| !self.search.code.cancel.is_cancelled()) {
            if visits[a].max(visits[b]) >= MOST_VISITS || aligned.contains(&(a, b)) {
                continue;
            }
            let steps = self.extend(Step { a, b, is_close: self.is_close(a, b) });
            aligned.extend(steps.iter().map(|step| (step.a, step.b)));
            steps.iter().flat_map(|step| [step.a, step.b]).for_each(|at| visits[at] = visits[at].saturating_add(1));
            alignments.push(steps);
        }
        alignments
    }

    /// The steps before and after a seed, in order. Two copies in one run stop short of each other.
    fn extend(&self, seed: Step) -> Vec<Step> {
        let walk = |way| std::iter::successors(Some(seed), move |&step| self.next(step, way));
        let after = walk(1).take_while(|step| step.a < seed.b).collect_vec();
        let last = after[after.len() - 1].a;
        let mut steps = walk(-1).skip(1).take_while(|step| step.b > last).collect_vec();
        steps.reverse();
        steps.extend(after);
        steps
    }

    fn next(&self, from: Step, way: isize) -> Option<Step> {
        let past = |(a, b): (usize, usize)| {
            self.beside(from.a, way * (a as isize + 1)).zip(self.beside(from.b, way * (b as isize + 1)))
        };
        let close = GAPS.into_iter().filter_map(past).find(|&(a, b)| a < b && self.is_close(a, b));
        let (a, b) = close.or_else(|| past((0, 0)).filter(|&(a, b)| self.all[a].shape == self.all[b].shape))?;
        Some(Step { a, b, is_close: close.is_some() })
    }

    /// Whether two statements have much the same shape and words.
    fn is_close(&self, a: usize, b: usize) -> bool {
        let (one, other) = (&self.all[a], &self.all[b]);
        if one.content == other.content || one.is_definition || other.is_definition {
            return one.content == other.content;
        }
        let (a, b) = (self.block(a, a), self.block(b, b));
        let (fewer, more) = (a.span.nodes().min(b.span.nodes()), a.span.nodes().max(b.span.nodes()));
        let may_be_edited = EDITABLE.contains(&fewer) && 2 * more <= 3 * fewer && a.shape()[0] == b.shape()[0];
        (one.shape == other.shape || may_be_edited) && a.shared_words(&b) > 0.5 && a.similarity(&b, 0.75).is_some()
    }

    fn block(&self, first: usize, last: usize) -> Fragment {
        let Statement { run, span, .. } = self.all[first];
        Fragment::new(run.holder, run.file, run.tokens, span.through(self.all[last].span))
    }

    /// The pairs of copies that an alignment holds, with their similarity.
    fn copies(&self, steps: &[Step]) -> Vec<([Fragment; 2], f64)> {
        let verify = |steps: &[Step]| {
            let (first, last) = (steps.first()?, steps.last()?);
            let (a, b) = (self.block(first.a, last.a), self.block(first.b, last.b));
            compare(self.search, &a, &b).map(|similarity| ([a, b], similarity))
        };
        let best = self.best_part(steps);
        // Where most words were replaced, few statements are close.
        let whole = (2 * best.len() <= steps.len()).then(|| verify(steps)).flatten();
        // Too much may differ, and still leave parts in which nothing does.
        let is_same = |step: &Step| step.is_close && self.all[step.a].shape == self.all[step.b].shape;
        let parts = best.chunk_by(|x, y| (x.a + 1, x.b + 1) == (y.a, y.b) && is_same(x) && is_same(y));
        whole.or_else(|| verify(best)).map_or_else(|| parts.filter_map(verify).collect(), |copies| vec![copies])
    }

    /// The stretch in which close statements most outweigh the others (Kadane's method).
    fn best_part<'s>(&self, steps: &'s [Step]) -> &'s [Step] {
        let between = |before: usize, after: usize| i64::from(self.all[after].span.start - self.all[before].span.end);
        let (mut best, mut start, mut score) = ((0, 0..0), 0, 0);
        for (at, step) in steps.iter().enumerate() {
            if let Some(last) = at.checked_sub(1).map(|last| steps[last]) {
                score -= (between(last.a, step.a) + between(last.b, step.b)) / 3;
            }
            if score <= 0 {
                (start, score) = (at, 0);
            }
            let nodes = self.all[step.a].span.nodes() as i64;
            score += if step.is_close { nodes } else { -nodes / 3 };
            if score > best.0 {
                best = (score, start..at + 1);
            }
        }
        &steps[best.1]
    }
}

/// The polynomial hashes of a sequence's prefixes, from which that of any span follows at once.
struct Rolling(Vec<u64>);

impl Rolling {
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

    fn over(items: impl Iterator<Item = u64>) -> Self {
        let prefixes = items.scan(0_u64, |sum, item| {
            *sum = sum.wrapping_mul(Self::BASE).wrapping_add(item + 1);
            Some(*sum)
        });
        Self(std::iter::once(0).chain(prefixes).collect())
    }

    fn of(&self, Span { start, end, .. }: Span) -> u64 {
        self.0[end as usize].wrapping_sub(self.0[start as usize].wrapping_mul(Self::BASE.wrapping_pow(end - start)))
    }
}
