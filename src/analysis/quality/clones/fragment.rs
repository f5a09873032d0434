//! A function or a block, and how it compares with another.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::distance::{overlap, similarity};
use super::tokens::{Span, Tokens, Word, hash};
use crate::snapshot::{Graph, SymbolId};

/// The share of their names and literals that two fragments need in common, unless their shapes leave no doubt.
pub const SHARED_WORDS: f64 = 0.65;

#[derive(Clone)]
pub struct Fragment {
    /// The function, or the innermost symbol around the block.
    pub symbol: SymbolId,
    pub file: SymbolId,
    pub span: Span,
    pub(super) tokens: Arc<Tokens>,
    /// All its words, and those that are no local variables. Each set is sorted.
    vocabulary: OnceLock<[Vec<u32>; 2]>,
}

impl Fragment {
    pub(super) fn new(symbol: SymbolId, file: SymbolId, tokens: &Arc<Tokens>, span: Span) -> Self {
        Self { symbol, file, span, tokens: tokens.clone(), vocabulary: OnceLock::new() }
    }

    /// What orders fragments as rows are.
    pub(super) fn place<'g>(&self, graph: &'g Graph) -> (Option<&'g str>, u32) {
        (graph.symbol(self.file).path(), self.span.start)
    }

    pub(super) fn shape(&self) -> &[u16] {
        &self.tokens.kinds[self.span.range()]
    }

    pub(super) fn words(&self) -> &[Word] {
        &self.tokens.words[self.span.range()]
    }

    /// A hash of its words in their order, each as `read` gives it.
    pub(super) fn wording(&self, read: fn(Word) -> u32) -> u64 {
        hash(self.words().iter().copied().map(read))
    }

    /// Those of its lines that hold code.
    pub(super) fn code_lines(&self) -> &[u32] {
        let (all, Span { line, end_line, .. }) = (&self.tokens.code_lines, self.span);
        &all[all.partition_point(|&at| at < line)..all.partition_point(|&at| at <= end_line.max(line))]
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.file == other.file && self.span.start < other.span.end && other.span.start < self.span.end
    }

    fn vocabulary(&self) -> &[Vec<u32>; 2] {
        let set = |read: fn(Word) -> u32| {
            self.words().iter().copied().map(read).filter(|&word| word != 0).sorted_unstable().dedup().collect()
        };
        self.vocabulary.get_or_init(|| [set(Word::text), set(Word::fixed)])
    }

    /// The share of their words that both have, with or without local variables.
    pub(super) fn shared_words(&self, other: &Self) -> f64 {
        self.vocabulary().iter().zip(other.vocabulary()).map(|(a, b)| overlap(a, b)).fold(0.0, f64::max)
    }

    /// How alike their shapes are, if that is at least `least`.
    pub(super) fn similarity(&self, other: &Self, least: f64) -> Option<f64> {
        let (a, b) = (self.shape(), other.shape());
        let may_pass = 2.0 * a.len().min(b.len()) as f64 / (a.len() + b.len()) as f64 >= least;
        may_pass.then(|| if a == b { 1.0 } else { similarity(a, b) }).filter(|&found| found >= least)
    }

    /// The same, but unrelated functions often have much the same shape, so those with other words must be closer.
    pub(super) fn near_miss(&self, other: &Self, least: f64) -> Option<f64> {
        let nodes = self.span.nodes().min(other.span.nodes()) as f64;
        let beyond_chance = (0.72 + 1.3 / nodes.sqrt()).min(0.92);
        self.similarity(other, if self.shared_words(other) >= SHARED_WORDS { least } else { least.max(beyond_chance) })
    }
}
