//! The inverted index: for each term, the symbols that have it and how strongly.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::terms::{term, words};
use crate::model::Kind;
use crate::snapshot::{Graph, SymbolId, SymbolView};

/// BM25's saturation: how soon more of the same term stops counting.
const K1: f32 = 1.6;
/// Symbols that one thread indexes at a time.
const BATCH: usize = 16_384;

/// One part of a symbol's text, as BM25F weighs it.
struct Field {
    weight: f32,
    /// In words. It is fixed rather than measured, so that an edit never changes the weights of other files.
    usual_length: f32,
    /// How much a longer text weakens each of its words, from 0 to 1.
    length_matters: f32,
}

const NAME: Field = Field { weight: 4.0, usual_length: 2.0, length_matters: 0.75 };
const OWNER: Field = Field { weight: 1.0, usual_length: 2.0, length_matters: 0.3 };
const SIGNATURE: Field = Field { weight: 0.4, usual_length: 10.0, length_matters: 0.5 };
const DOC: Field = Field { weight: 1.0, usual_length: 20.0, length_matters: 0.5 };
const PATH: Field = Field { weight: 0.6, usual_length: 4.0, length_matters: 0.2 };

/// The terms of some of a graph's symbols.
#[derive(Default, Serialize, Deserialize)]
pub struct Postings {
    /// Of the graph that it was built from.
    pub generation: u64,
    /// Sorted, each with the end of its stretch of `gaps` and `weights`.
    terms: Vec<(Box<str>, u32)>,
    /// From each symbol's id to the next.
    gaps: Vec<u32>,
    /// Term frequencies after saturation, out of 255.
    weights: Vec<u8>,
}

impl Postings {
    pub fn build(graph: &Graph, symbols: impl Iterator<Item = u32>) -> Self {
        let batches: Vec<_> = symbols.collect_vec().par_chunks(BATCH).map(|ids| index(graph, ids)).collect();
        let mut lists = BTreeMap::<_, Vec<_>>::new();
        for (term, list) in batches.into_iter().flatten() {
            lists.entry(term).or_default().extend(list);
        }
        let mut postings = Self { generation: graph.generation(), ..Self::default() };
        for (term, list) in lists {
            let mut last = 0;
            for (id, weight) in list {
                postings.gaps.push(id - std::mem::replace(&mut last, id));
                postings.weights.push(weight);
            }
            postings.terms.push((term.into(), postings.gaps.len() as u32));
        }
        postings
    }

    /// The symbols that have `term`, each with a weight from 0 to 1.
    pub fn get(&self, term: &str) -> impl Iterator<Item = (u32, f32)> + use<'_> {
        let found = self.terms.binary_search_by(|(known, _)| (**known).cmp(term));
        let stretch = found.map_or(0..0, |at| self.stretch(at));
        let ids = self.gaps[stretch.clone()].iter().scan(0, |id, gap| {
            *id += gap;
            Some(*id)
        });
        ids.zip(self.weights[stretch].iter().map(|&weight| f32::from(weight) / 255.0))
    }

    /// The terms that start with `prefix`.
    pub fn completions<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        let first = self.terms.partition_point(|(term, _)| **term < *prefix);
        self.terms[first..].iter().map(|(term, _)| &**term).take_while(move |term| term.starts_with(prefix))
    }

    fn stretch(&self, at: usize) -> Range<usize> {
        at.checked_sub(1).map_or(0, |before| self.terms[before].1 as usize)..self.terms[at].1 as usize
    }
}

fn index(graph: &Graph, ids: &[u32]) -> Vec<(String, Vec<(u32, u8)>)> {
    // Stemming is the costly part, so each distinct word goes through it once.
    let mut slot_of_word = FxHashMap::<&str, usize>::default();
    let mut slot_of_term = FxHashMap::<String, usize>::default();
    let mut lists: Vec<Vec<(u32, u8)>> = Vec::new();
    let mut found: Vec<(usize, f32)> = Vec::new();
    for &id in ids {
        found.clear();
        for (field, text) in fields(graph.symbol(SymbolId(id))) {
            let first = found.len();
            for word in words(text) {
                let slot = *slot_of_word.entry(word).or_insert_with(|| {
                    let next = slot_of_term.len();
                    *slot_of_term.entry(term(word)).or_insert(next)
                });
                found.push((slot, 0.0));
            }
            let length = (found.len() - first) as f32 / field.usual_length;
            let weight = field.weight / (1.0 - field.length_matters + field.length_matters * length);
            found[first..].iter_mut().for_each(|found| found.1 = weight);
        }
        lists.resize_with(slot_of_term.len(), Vec::new);
        found.sort_by_key(|&(slot, _)| slot);
        for same in found.chunk_by(|a, b| a.0 == b.0) {
            let frequency: f32 = same.iter().map(|&(_, weight)| weight).sum();
            lists[same[0].0].push((id, (255.0 * frequency / (frequency + K1)).ceil() as u8));
        }
    }
    slot_of_term.into_iter().map(|(term, slot)| (term, std::mem::take(&mut lists[slot]))).collect()
}

fn fields(symbol: SymbolView<'_>) -> [(&'static Field, &str); 5] {
    let without_extension = |path| str::rsplit_once(path, '.').map_or(path, |(stem, _)| stem);
    let (name, owner) = match symbol.kind() {
        Kind::File => (without_extension(symbol.name()), ""),
        _ => (symbol.name(), symbol.qualified().strip_suffix(symbol.name()).unwrap_or_default()),
    };
    let path = without_extension(symbol.path().unwrap_or_default());
    [(&NAME, name), (&OWNER, owner), (&SIGNATURE, symbol.signature()), (&DOC, symbol.doc()), (&PATH, path)]
}
