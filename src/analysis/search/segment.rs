//! The terms of some files, symbol by symbol. Nothing in a segment depends on other files or on a snapshot's ids.

use std::collections::BTreeSet;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::postings::{Posting, Postings};
use super::terms::{Key, Tokenizer, name_key, stem, words};
use crate::analysis::Codebase;
use crate::model::Kind;
use crate::snapshot::{FileView, Graph, SymbolId, SymbolView};
use crate::workspace::decode_file;

/// BM25's saturation: how soon more of the same term stops counting.
const K1: f32 = 2.0;
/// What a comment or an annotation above a definition starts with.
const PREAMBLE: [char; 7] = ['/', '*', '#', '@', '-', '%', '['];

/// One part of a symbol's text, as BM25F weighs it.
#[derive(PartialEq)]
struct Field {
    weight: f32,
    /// In words. It is fixed rather than measured, so that an edit never changes the weights of other files.
    usual_length: f32,
    /// How much a longer text weakens each of its words, from 0 to 1.
    length_matters: f32,
}

const NAME: Field = Field { weight: 4.0, usual_length: 2.0, length_matters: 0.75 };
const OWNER: Field = Field { weight: 1.0, usual_length: 2.0, length_matters: 0.3 };
const DOC: Field = Field { weight: 1.5, usual_length: 20.0, length_matters: 0.5 };
const BODY: Field = Field { weight: 0.4, usual_length: 60.0, length_matters: 0.75 };
const PATH: Field = Field { weight: 0.2, usual_length: 4.0, length_matters: 0.2 };

/// Its documents are the symbols of its files, numbered in that order.
#[derive(Serialize, Deserialize)]
pub struct Segment {
    pub files: Vec<IndexedFile>,
    pub postings: Postings,
    /// The terms of names, each after a line break.
    vocabulary: String,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct IndexedFile {
    pub fingerprint: u64,
    pub symbols: u32,
    /// In words.
    pub length: u32,
    /// The file was no longer what the graph knows, so only its names and docs were read.
    pub is_unread: bool,
}

impl Segment {
    /// Indexes `files`, each of which comes with its fingerprint.
    pub fn build(code: Codebase<'_>, files: &[(FileView<'_>, u64)]) -> Self {
        let first = |next: &mut u32, (file, _): &(FileView, _)| {
            Some(std::mem::replace(next, *next + file.symbols().len() as u32))
        };
        let firsts = files.iter().scan(0, first).collect_vec();
        let read = |reader: &mut Reader, (&(file, fingerprint), first)| reader.file(code, file, fingerprint, first);
        let (indexed, entries): (_, Vec<_>) = files.par_iter().zip(firsts).map_init(Reader::default, read).unzip();
        let names = files.iter().flat_map(|(file, _)| file.symbols()).map(|id| name(code.graph.symbol(SymbolId(id))));
        let named: FxHashSet<_> = names.flat_map(words).collect();
        let vocabulary: BTreeSet<_> = named.into_iter().map(stem).collect();
        let vocabulary = vocabulary.iter().flat_map(|term| ["\n", term]).collect();
        Self { files: indexed, postings: Postings::new(entries.concat()), vocabulary }
    }

    /// The terms of names that start with `prefix` and go on.
    pub fn completions(&self, prefix: &str) -> Vec<&str> {
        let line = format!("\n{prefix}");
        let first = memchr::memmem::find(self.vocabulary.as_bytes(), line.as_bytes());
        let terms = first.into_iter().flat_map(|first| self.vocabulary[first + 1..].lines());
        terms.take_while(|term| term.starts_with(prefix)).filter(|term| *term != prefix).collect()
    }
}

/// What one thread keeps from file to file.
#[derive(Default)]
struct Reader {
    tokenizer: Tokenizer,
    keys: Vec<Key>,
    /// For the symbol at hand: each term's weighted frequency, and its posting so far.
    found: FxHashMap<Key, (f32, Posting)>,
}

impl Reader {
    fn file(
        &mut self,
        code: Codebase<'_>,
        file: FileView<'_>,
        fingerprint: u64,
        first: u32,
    ) -> (IndexedFile, Vec<(Key, Posting)>) {
        let text = if file.may_hold_secrets() { Some(String::new()) } else { indexed_text(code, file) };
        let lines = text.iter().flat_map(|text| text.lines()).collect_vec();
        let mut bodies = vec![Vec::new(); file.symbols().len()];
        owners(code.graph, file, &lines).into_iter().zip(lines).for_each(|(owner, line)| bodies[owner].push(line));

        let (mut entries, mut length) = (Vec::new(), 0);
        for ((id, symbol), body) in (first..).zip(file.symbols()).zip(bodies) {
            let symbol = code.graph.symbol(SymbolId(symbol));
            self.field(&NAME, &[name(symbol)]);
            match symbol.kind() {
                Kind::File => self.field(&PATH, &[without_extension(file.path())]),
                _ => self.field(&OWNER, &[symbol.qualified().strip_suffix(symbol.name()).unwrap_or_default()]),
            };
            self.field(&DOC, &[symbol.doc()]);
            // A symbol that shares its line with another has no lines of its own.
            length += if body.is_empty() { self.field(&BODY, &[symbol.signature()]) } else { self.field(&BODY, &body) };
            entries.extend(self.found.drain().map(|(key, (frequency, posting))| {
                (key, Posting { id, weight: (255.0 * frequency / (frequency + K1)).ceil() as u8, ..posting })
            }));
            // Draining takes as long as the map has room.
            self.found.shrink_to(256);
        }
        (IndexedFile { fingerprint, symbols: file.symbols().len() as u32, length, is_unread: text.is_none() }, entries)
    }

    /// Adds the terms of one field, and gives its length.
    fn field(&mut self, field: &Field, texts: &[&str]) -> u32 {
        let [is_name, is_path, is_body] = [NAME, PATH, BODY].map(|known| known == *field);
        let mut add = |key, is_pair: bool| {
            self.keys.push(key);
            self.keys.extend((is_name && !is_pair).then(|| name_key(key)));
        };
        let length: u32 = texts.iter().map(|text| self.tokenizer.read(text, &mut add)).sum();
        let relative = length as f32 / field.usual_length;
        let weight = field.weight / (1.0 - field.length_matters + field.length_matters * relative);
        for key in self.keys.drain(..) {
            let (frequency, posting) = self.found.entry(key).or_default();
            *frequency += weight;
            posting.count = Posting::MOST.min(posting.count + u8::from(is_body));
            posting.in_name |= is_name;
            posting.in_path |= is_path;
        }
        length
    }
}

/// The text of a file, if it still is what was indexed.
pub fn indexed_text(code: Codebase<'_>, file: FileView<'_>) -> Option<String> {
    let bytes = code.tree.read(file.path()).ok()?;
    (xxh3_64(&bytes) == file.content_hash()).then(|| decode_file(file.path(), &bytes).text)
}

/// For each line, the place among the file's symbols of the one that it belongs to. A comment goes with what follows it.
pub fn owners(graph: &Graph, file: FileView<'_>, lines: &[&str]) -> Vec<usize> {
    let (first, mut owners) = (file.symbol().0, vec![0; lines.len()]);
    let is_function = |place: usize| graph.symbol(SymbolId(first + place as u32)).kind().is_function();
    for (place, symbol) in file.symbols().map(|id| graph.symbol(SymbolId(id))).enumerate().skip(1) {
        let (kind, outer) = (symbol.kind(), (symbol.enclosing().unwrap_or(file.symbol()).0 - first) as usize);
        let end = lines.len().min(symbol.end_line() as usize);
        let start = end.min(symbol.start_line().saturating_sub(1) as usize);
        let is_preamble = |&line: &usize| owners[line] == outer && lines[line].trim_start().starts_with(PREAMBLE);
        let start = start - (0..start).rev().take_while(is_preamble).filter(|_| kind != Kind::Section).count();
        let takes = |owner: usize| match kind {
            // A line that declares a field in a method is the method's work.
            Kind::Field | Kind::Variable | Kind::Constant => !is_function(owner),
            // A route may span the function that handles it.
            Kind::Route => owner == outer,
            _ => true,
        };
        owners[start..end].iter_mut().filter(|owner| takes(**owner)).for_each(|owner| *owner = place);
    }
    owners
}

pub fn name(symbol: SymbolView<'_>) -> &str {
    if symbol.kind() == Kind::File { without_extension(symbol.name()) } else { symbol.name() }
}

fn without_extension(path: &str) -> &str {
    let is_extension = |(stem, extension): &(&str, &str)| !stem.is_empty() && !extension.contains('/');
    path.rsplit_once('.').filter(is_extension).map_or(path, |(stem, _)| stem)
}
