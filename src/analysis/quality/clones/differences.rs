//! What tells the members of a group apart.

use imara_diff::{Algorithm, Diff, InternedInput};
use itertools::Itertools;

use super::Fragment;
use super::tokens::{BLOCK, hash};
use crate::snapshot::SymbolId;

/// How a copy departs from the first member of its group.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Difference {
    /// Lines that only the copy has.
    Added(Lines),
    /// Lines that only the first has.
    Removed(Lines),
    /// Lines of the copy that the first has in another place.
    Moved(Lines),
    /// A name or a literal of the first, and what the copy has for it.
    Replaced(String, String),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lines {
    pub file: SymbolId,
    pub first: u32,
    pub last: u32,
}

/// The tokens that start on one line, without those of blocks, which belong to no line more than to another.
struct Line {
    /// Its place among the lines of its fragment, and its number in the file.
    index: usize,
    number: u32,
    tokens: Vec<usize>,
    shape: u64,
    /// A hash of the shape, and of the words that are no local variables.
    content: u64,
}

struct Comparison<'a> {
    first: &'a Fragment,
    copy: &'a Fragment,
    replaced: Vec<Difference>,
}

pub fn differences(first: &Fragment, copy: &Fragment) -> Vec<Difference> {
    let (before, after) = (lines(first), lines(copy));
    let mut found = Comparison { first, copy, replaced: Vec::new() };
    if first.shape() == copy.shape() && !has_the_lines_of(first, copy) {
        found.compare_words(first.span.range().zip(copy.span.range()));
        return found.replaced;
    }
    let (before, after) = (before.iter().collect_vec(), after.iter().collect_vec());
    let (mut before, mut after) = found.align(before, after, |line| line.content);

    let mut unclaimed = before.iter().map(|line| line.content).counts();
    let mut claim = |line: &Line| unclaimed.get_mut(&line.content).filter(|left| **left > 0).map(|left| *left -= 1);
    let moved = after.extract_if(.., |line| claim(line).is_some()).collect_vec();
    before.retain(|line| claim(line).is_some());

    let (removed, added) = found.align(before, after, |line| line.shape);
    let removed = stretches(first, &removed).map(Difference::Removed);
    let added = stretches(copy, &added).map(Difference::Added);
    removed.chain(added).chain(stretches(copy, &moved).map(Difference::Moved)).chain(found.replaced).collect()
}

/// Whether two fragments have the same lines in any order, but for the names of local variables.
pub(super) fn has_the_lines_of(a: &Fragment, b: &Fragment) -> bool {
    let contents = |fragment| lines(fragment).into_iter().map(|line| line.content).sorted_unstable();
    contents(a).eq(contents(b))
}

impl<'a> Comparison<'a> {
    /// Pairs the lines that have one key, and gives those of each side that are left.
    fn align(
        &mut self,
        before: Vec<&'a Line>,
        after: Vec<&'a Line>,
        key: fn(&Line) -> u64,
    ) -> (Vec<&'a Line>, Vec<&'a Line>) {
        // The same code may be broken into other lines.
        let [old, new] = [&before, &after].map(|lines| lines.iter().flat_map(|line| line.tokens.iter().copied()));
        let shape = |fragment: &'a Fragment| move |at: usize| fragment.tokens.kinds[at];
        if before.len() != after.len() && old.clone().map(shape(self.first)).eq(new.clone().map(shape(self.copy))) {
            self.compare_words(old.zip(new));
            return (Vec::new(), Vec::new());
        }
        let mut input = InternedInput::default();
        input.update_before(before.iter().map(|line| key(line)));
        input.update_after(after.iter().map(|line| key(line)));
        let diff = Diff::compute(Algorithm::Myers, &input);
        let split = |lines: &[&'a Line], is_left: &dyn Fn(u32) -> bool| -> (Vec<_>, Vec<_>) {
            let side = |(&line, at)| if is_left(at) { Ok(line) } else { Err(line) };
            lines.iter().zip(0..).map(side).partition_result()
        };
        let (removed, old) = split(&before, &|at| diff.is_removed(at));
        let (added, new) = split(&after, &|at| diff.is_added(at));
        self.compare_words(
            old.iter().zip(new).flat_map(|(a, b)| a.tokens.iter().copied().zip(b.tokens.iter().copied())),
        );
        (removed, added)
    }

    fn compare_words(&mut self, tokens: impl Iterator<Item = (usize, usize)>) {
        let (old, new) = (&self.first.tokens, &self.copy.tokens);
        let words = tokens.map(|(a, b)| (old.words[a].text(), new.words[b].text())).filter(|(a, b)| a != b).unique();
        let spelled = words.filter_map(|(a, b)| old.spellings.get(&a).zip(new.spellings.get(&b)));
        self.replaced.extend(spelled.map(|(a, b)| Difference::Replaced(a.clone(), b.clone())));
    }
}

fn lines(fragment: &Fragment) -> Vec<Line> {
    let all = &fragment.tokens;
    let own = fragment.span.range().filter(|&at| all.kinds[at] != BLOCK).collect_vec();
    let line = |(index, tokens): (usize, &[usize])| {
        let shape = hash(tokens.iter().map(|&at| all.kinds[at]));
        let content = hash([shape, hash(tokens.iter().map(|&at| all.words[at].fixed()))]);
        Line { index, number: all.lines[tokens[0]], tokens: tokens.to_vec(), shape, content }
    };
    own.chunk_by(|&a, &b| all.lines[a] == all.lines[b]).enumerate().map(line).collect()
}

/// Joins the lines that follow each other.
fn stretches<'a>(fragment: &'a Fragment, lines: &'a [&Line]) -> impl Iterator<Item = Lines> + 'a {
    let joined = lines.chunk_by(|a, b| a.index + 1 == b.index);
    joined.map(|all| Lines { file: fragment.file, first: all[0].number, last: all[all.len() - 1].number })
}
