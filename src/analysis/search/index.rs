//! The index of words: segments that are kept from search to search, joined to the graph of the moment.
//!
//! The first search indexes every file. Later ones add a segment for the files that no segment has as they are now.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::postings::Posting;
use super::segment::{IndexedFile, Segment};
use super::terms::{Key, Term, key, name_key};
use crate::analysis::Codebase;
use crate::languages::Language;
use crate::model::{Kind, Marks};
use crate::snapshot::{FileView, Graph, SymbolId};

const MAIN_CACHE: &str = "search";
const RECENT_CACHE: &str = "search-recent";
/// The most files of a segment, which bounds the memory that building one takes.
const SEGMENT_FILES: usize = 4096;
/// Past this many recent segments, they are made into one.
const RECENT_SEGMENTS: usize = 16;
/// Everything is indexed anew once one file in this many is not in the main segments.
const OUTDATED: usize = 4;
/// What a word is worth where it only starts a longer one in a name, as `auth` does `authenticate`.
const PREFIX_WORTH: f32 = 0.5;
/// A shorter word starts too many others.
pub const SHORTEST_PREFIX: usize = 4;
/// In place of the id of a symbol that is gone.
const GONE: u32 = u32::MAX;

pub struct Index {
    /// Each with the id that its symbols have today.
    segments: Vec<(Arc<Segment>, Vec<u32>)>,
    /// In path order.
    pub files: Vec<File>,
    /// For each symbol, the place of its file in `files`.
    pub file_of: Vec<u32>,
    /// For each symbol, what its score is multiplied by, where that is not for being a test.
    pub standing: Vec<f32>,
    pub is_test: Vec<bool>,
    /// How many symbols there are.
    pub symbols: usize,
    /// The mean length of a file of code.
    pub usual_length: f32,
    /// How many files could not be read as the graph knows them.
    pub unread: usize,
}

pub struct File {
    pub symbols: Range<u32>,
    /// In words.
    pub length: u32,
    /// As that of a symbol.
    pub standing: f32,
}

impl Index {
    pub fn new(code: Codebase<'_>) -> Self {
        let graph = code.graph;
        let files = fingerprints(graph);
        let shelf = code.memo.get(0, || Mutex::new(Shelf::load(code)));
        let segments = shelf.lock().unwrap_or_else(PoisonError::into_inner).cover(code, &files);

        let mut copies = FxHashMap::<u64, (usize, usize, IndexedFile)>::default();
        let mut ids = vec![Vec::new(); segments.len()];
        for (at, segment) in segments.iter().enumerate() {
            let mut first = 0;
            for &file in &segment.files {
                if copies.get(&file.fingerprint).is_none_or(|known| known.2.is_unread) {
                    copies.insert(file.fingerprint, (at, first, file));
                }
                first += file.symbols as usize;
            }
            ids[at] = vec![GONE; first];
        }

        let generated = graph.marked(Marks::GENERATED);
        let (mut file_of, mut standing) = (vec![0; graph.symbol_bound()], vec![1.0; graph.symbol_bound()]);
        let (mut known, mut unread, mut worth_of) = (Vec::new(), 0, FxHashMap::default());
        for (place, (file, fingerprint)) in (0..).zip(files) {
            let ((at, first, copy), symbols) = (copies[&fingerprint], file.symbols());
            let worth = *worth_of.entry(file.language()).or_insert_with(|| language_worth(file));
            for (slot, id) in ids[at][first..].iter_mut().zip(symbols.clone()) {
                (*slot, file_of[id as usize], standing[id as usize]) = (id, place, worth);
            }
            unread += usize::from(copy.is_unread);
            let standing = if generated.contains(symbols.start) { 0.25 * worth } else { worth };
            known.push(File { symbols, length: copy.length, standing });
        }
        let lesser = [
            (graph.of_kind(Kind::Field) | graph.of_kind(Kind::Variable) | graph.of_kind(Kind::Key), 0.7),
            (graph.of_kind(Kind::File) | graph.of_kind(Kind::Module), 0.7),
            (graph.marked(Marks::PROTOTYPE), 0.8),
            (generated, 0.25),
        ];
        for (symbols, factor) in lesser {
            symbols.iter().for_each(|id| standing[id as usize] *= factor);
        }

        let mut is_test = vec![false; graph.symbol_bound()];
        graph.marked(Marks::TEST).iter().for_each(|id| is_test[id as usize] = true);
        let plain = known.iter().filter(|file| file.standing == 1.0 && !is_test[file.symbols.start as usize]);
        let (count, words) = plain.fold((1, 1), |(count, words), file| (count + 1, words + u64::from(file.length)));
        Self {
            segments: segments.into_iter().zip(ids).collect(),
            symbols: known.iter().map(|file| file.symbols.len()).sum(),
            usual_length: words as f32 / count as f32,
            files: known,
            file_of,
            standing,
            is_test,
            unread,
        }
    }

    /// The symbols that have `key`.
    pub fn get(&self, key: Key) -> impl Iterator<Item = Posting> {
        self.segments.iter().flat_map(move |(segment, ids)| {
            let current = segment.postings.get(key).map(|posting| Posting { id: ids[posting.id as usize], ..posting });
            current.filter(|posting| posting.id != GONE)
        })
    }

    /// The symbols that have `term`, or in their name a longer word that starts with it, in the order of their ids.
    pub fn matches(&self, term: &Term) -> Vec<Posting> {
        let mut matches = self.get(key(&term.stem)).collect_vec();
        if !term.is_pair && term.stem.chars().count() >= SHORTEST_PREFIX {
            let longer = self.segments.iter().flat_map(|(segment, _)| segment.completions(&term.stem)).unique();
            let named = longer.flat_map(|longer| self.get(name_key(key(longer))));
            let weaken = |weight| (f32::from(weight) * PREFIX_WORTH).ceil() as u8;
            matches.extend(named.map(|it| Posting { id: it.id, weight: weaken(it.weight), ..Posting::default() }));
        }
        matches.sort_by_key(|posting| posting.id);
        matches.dedup_by(|later, first| {
            let is_same = later.id == first.id;
            if is_same {
                first.weight = first.weight.max(later.weight);
            }
            is_same
        });
        matches
    }
}

/// Documents, data and unknown formats count for less than code.
fn language_worth(file: FileView<'_>) -> f32 {
    if Language::named(file.language()).is_some_and(Language::is_code) { 1.0 } else { 0.3 }
}

/// Each file, with a hash of all that its terms depend on.
fn fingerprints(graph: &Graph) -> Vec<(FileView<'_>, u64)> {
    let (routes, add) = (graph.of_kind(Kind::Route), |hash, text: &str| xxh3_64_with_seed(text.as_bytes(), hash));
    let fingerprint = |file: FileView| {
        let content = file.content_hash().wrapping_add(file.symbols().len() as u64);
        // The name of a route may take its prefix from another file.
        let names = routes.range(file.symbols()).map(|id| graph.symbol(SymbolId(id)).qualified());
        [file.path(), file.language()].into_iter().chain(names).fold(content, add)
    };
    graph.files().map(|file| (file, fingerprint(file))).collect()
}

/// The segments that are kept. The main ones are many times larger, and so are written seldom.
struct Shelf {
    main: Vec<Arc<Segment>>,
    recent: Vec<Arc<Segment>>,
}

impl Shelf {
    fn load(code: Codebase<'_>) -> Self {
        let [main, recent] = [MAIN_CACHE, RECENT_CACHE].map(|name| code.cache().load(name).unwrap_or_default());
        Self { main, recent }
    }

    /// Segments that between them have all of `files`.
    fn cover(&mut self, code: Codebase<'_>, files: &[(FileView<'_>, u64)]) -> Vec<Arc<Segment>> {
        let build =
            |files: &[_]| files.chunks(SEGMENT_FILES).map(|it| Arc::new(Segment::build(code, it))).collect_vec();
        let newer = lacking(&self.main, files);
        let unknown = lacking(&self.recent, &newer);
        if !unknown.is_empty() {
            if newer.len() * OUTDATED > files.len() {
                *self = Self { main: build(files), recent: Vec::new() };
                code.cache().store(MAIN_CACHE, &self.main);
            } else if self.recent.len() >= RECENT_SEGMENTS {
                self.recent = build(&newer);
            } else {
                self.recent.extend(build(&unknown));
            }
            code.cache().store(RECENT_CACHE, &self.recent);
        }
        [&*self.main, &*self.recent].concat()
    }
}

/// Those of `files` that none of the `segments` has read.
fn lacking<'g>(segments: &[Arc<Segment>], files: &[(FileView<'g>, u64)]) -> Vec<(FileView<'g>, u64)> {
    let read = segments.iter().flat_map(|segment| &segment.files).filter(|file| !file.is_unread);
    let read: FxHashSet<_> = read.map(|file| file.fingerprint).collect();
    files.iter().copied().filter(|(_, fingerprint)| !read.contains(fingerprint)).collect()
}
