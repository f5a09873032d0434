//! What speaks for each symbol and each file, and how that adds up to a score.
//!
//! A symbol has its own text. Its file's text, path and commits go in full to the file's best symbol, and to the others
//! in proportion.

use itertools::Itertools;

use super::commits::Past;
use super::index::Index;
use super::postings::Posting;
use super::segment::name;
use super::terms::{key, words};
use super::{Hit, Match};
use crate::analysis::Codebase;
use crate::snapshot::SymbolId;

// The most that each kind of evidence adds to a score. docs/reading-code.md says what these were fitted to.

/// BM25F over a symbol's name, owner, doc and lines.
const OWN_TEXT: f32 = 2.0;
/// Having many of the words beats having one of them often.
const OWN_COVERAGE: f32 = 0.9;
/// A name with all the words.
const OWN_NAME: f32 = 4.0;
/// A commit with all the words changed the symbol's lines.
const OWN_COMMITS: f32 = 2.7;
const FILE_TEXT: f32 = 3.5;
const FILE_COVERAGE: f32 = 0.5;
const FILE_PATH: f32 = 3.5;
const FILE_NAME: f32 = 4.5;
const FILE_COMMITS: f32 = 2.8;
/// More happens in a long file. This is for each factor of e.
const FILE_LENGTH: f32 = 0.12;

/// BM25's parameters for whole files.
const K1: f32 = 2.0;
const LENGTH_MATTERS: f32 = 0.75;
/// In words. A shorter file gets nothing for its length.
const SHORT_FILE: f32 = 100.0;
/// What a test counts for, unless tests are asked for.
const TEST_WORTH: f32 = 0.3;
/// Each symbol of a file gets this share of what the one before it would, down to the fifth, so that one long file does
/// not bury all others.
const NEXT_IN_FILE: f32 = 0.93;
const RANKED_IN_FILE: usize = 5;
/// The power of its likeness to the question that a commit votes with, so that a few close ones beat many loose ones.
const SHARPNESS: i32 = 4;
/// A commit with this share of a question finds code that has none of its words.
const TELLING: f32 = 0.5;
/// The most edits that are traced to the symbols that they changed, as each takes two blobs from git.
const TRACED: usize = 6;
/// What the others count for, as they can only point at their file.
const UNTRACED_WORTH: f32 = 0.25;

pub struct Evidence<'a> {
    index: &'a Index,
    symbols: Vec<OfSymbol>,
    files: Vec<OfFile>,
    /// The rarity of all known words, among symbols; and that of all terms, among files.
    all_words: f32,
    all_in_files: f32,
    test_worth: f32,
}

/// Sums over the terms.
#[derive(Clone, Copy, Default)]
struct OfSymbol {
    text: f32,
    coverage: f32,
    name: f32,
    /// The share of the question in the best commit that changed it.
    commits: f32,
}

#[derive(Clone, Copy, Default)]
struct OfFile {
    is_found: bool,
    text: f32,
    coverage: f32,
    path: f32,
    name: f32,
    commits: f32,
}

/// The inverse document frequency of what `some` of `all` have.
pub fn rarity(some: usize, all: usize) -> f32 {
    (1.0 + (all.saturating_sub(some) as f32 + 0.5) / (some as f32 + 0.5)).ln()
}

impl<'a> Evidence<'a> {
    pub fn of_text(code: Codebase<'_>, index: &'a Index, matches: &[Match]) -> Self {
        let wants_tests = matches.iter().any(|found| found.term.stem == "test");
        let mut evidence = Self {
            index,
            symbols: vec![OfSymbol::default(); index.file_of.len()],
            files: vec![OfFile::default(); index.files.len()],
            all_words: matches.iter().filter(|found| !found.term.is_pair).map(|found| found.weight).sum(),
            all_in_files: 0.0,
            test_worth: if wants_tests { 1.0 } else { TEST_WORTH },
        };
        for found in matches.iter().filter(|found| !found.postings.is_empty()) {
            evidence.add_symbols(found);
            evidence.add_files(code, found);
        }
        evidence
    }

    fn add_symbols(&mut self, Match { term, weight, postings }: &Match) {
        for posting in postings {
            let symbol = &mut self.symbols[posting.id as usize];
            symbol.text += weight * posting.strength();
            symbol.coverage += weight;
            symbol.name += if posting.in_name && !term.is_pair { *weight } else { 0.0 };
        }
    }

    fn add_files(&mut self, code: Codebase<'_>, Match { term, postings, .. }: &Match) {
        let index = self.index;
        let place = |posting: &Posting| index.file_of[posting.id as usize] as usize;
        let count = |postings: &[Posting]| postings.iter().map(|posting| f32::from(posting.count)).sum::<f32>();
        let files = postings.chunk_by(|a, b| place(a) == place(b)).map(|file| (file[0], count(file))).collect_vec();
        let weigh = |holders| term.worth() * rarity(holders, index.files.len());
        let in_text = weigh(files.iter().filter(|(_, count)| *count > 0.0).count());
        let in_path = weigh(files.iter().filter(|(first, _)| first.in_path).count());
        self.all_in_files += in_text;
        for (first, count) in files {
            let file = &mut self.files[place(&first)];
            let length = index.files[place(&first)].length as f32 / index.usual_length;
            file.is_found = true;
            file.text += in_text * count / (count + K1 * (1.0 - LENGTH_MATTERS + LENGTH_MATTERS * length));
            file.coverage += in_text * count.min(1.0);
            if first.in_path {
                file.path += in_path;
                if first.in_name {
                    // It counts for the file as a whole, so that the symbols in the file share in it.
                    self.symbols[first.id as usize].name = 0.0;
                    file.name += in_path / words(name(code.graph.symbol(SymbolId(first.id)))).count().max(1) as f32;
                }
            }
        }
    }

    /// Lets the commits whose subjects are most like the question vote for their files.
    pub fn add_commits(&mut self, code: Codebase<'_>, past: &Past, matches: &[Match]) {
        let commits = &past.subjects.commits;
        // For each commit, its likeness and its share of the question.
        let mut sums = vec![(0f32, 0f32); commits.len()];
        for Match { term, weight, .. } in matches {
            let holders = past.subjects.postings.get(key(&term.stem)).map(|it| it.id as usize).collect_vec();
            let rarity = term.worth() * rarity(holders.len(), commits.len());
            for id in holders {
                sums[id].0 += rarity * commits[id].brevity;
                sums[id].1 += if term.is_pair { 0.0 } else { weight / self.all_words };
            }
        }
        let best = sums.iter().map(|sum| sum.0).fold(0.0, f32::max);
        let in_text = self.most(|symbol| symbol.coverage) / self.all_words;
        let mut telling = Vec::new();
        for (commit, (likeness, share)) in commits.iter().zip(sums).filter(|(_, sum)| sum.0 > 0.0) {
            let vote = commit.weight * (likeness / best).powi(SHARPNESS);
            for &(path, edit) in &commit.edits {
                let Some(place) = past.files[path as usize].map(|place| place as usize) else { continue };
                self.files[place].commits += vote;
                if share >= TELLING && share > in_text {
                    telling.push((vote * self.file_standing(place), share, place, edit));
                }
            }
        }

        // Where commits tell more than any text does, only they can say which symbol is meant.
        telling.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (turn, (_, share, place, edit)) in telling.into_iter().enumerate() {
            let first = self.index.files[place].symbols.start;
            let file = code.graph.symbol(SymbolId(first)).file().filter(|_| turn < TRACED);
            let (changed, share) = match file.and_then(|file| past.changed_symbols(code, file, edit)) {
                Some(changed) => (changed, share),
                None => (vec![0], share * UNTRACED_WORTH),
            };
            self.files[place].is_found = true;
            for &nth in &changed {
                let symbol = &mut self.symbols[first as usize + nth];
                symbol.commits = symbol.commits.max(share / (changed.len() as f32).powf(0.25));
            }
        }
    }

    /// Every symbol that something speaks for, in no set order.
    pub fn hits(&self) -> Vec<Hit> {
        let (text, coverage) = (self.most(|it| it.text), self.most(|it| it.coverage));
        let own = |symbol: &OfSymbol| {
            OWN_TEXT * symbol.text / text
                + OWN_COVERAGE * symbol.coverage / coverage
                + OWN_NAME * (symbol.name / self.all_words.max(f32::EPSILON)).powi(3)
                + OWN_COMMITS * symbol.commits
        };
        let most = |value: fn(&OfFile) -> f32| {
            self.found().map(|place| value(&self.files[place]) * self.file_standing(place)).fold(f32::EPSILON, f32::max)
        };
        let (text, coverage, commits) = (most(|it| it.text), most(|it| it.coverage), most(|it| it.commits.sqrt()));
        let shared = |file: &OfFile, length: u32| {
            FILE_TEXT * file.text / text
                + FILE_COVERAGE * file.coverage / coverage
                + (FILE_PATH * file.path + FILE_NAME * file.name) / self.all_in_files.max(f32::EPSILON)
                + FILE_COMMITS * file.commits.sqrt() / commits
                + FILE_LENGTH * (length as f32 / SHORT_FILE).max(1.0).ln()
        };

        let mut hits = Vec::new();
        for place in self.found() {
            let (first, file) = (hits.len(), &self.index.files[place]);
            let hit = |(id, symbol)| {
                let own = own(symbol) * self.standing(id);
                Hit { symbol: SymbolId(id), score: own, own }
            };
            hits.extend(self.in_file(place).map(hit));
            let hits = &mut hits[first..];
            let by_own = |a: &Hit, b: &Hit| b.own.total_cmp(&a.own).then(a.symbol.cmp(&b.symbol));
            let ranked = hits.len().min(RANKED_IN_FILE);
            if ranked < hits.len() {
                hits.select_nth_unstable_by(ranked, by_own);
            }
            hits[..ranked].sort_unstable_by(by_own);
            let Some(best) = hits.first().map(|hit| hit.own) else { continue };
            let shared = shared(&self.files[place], file.length) * self.file_standing(place);
            for (nth, hit) in hits.iter_mut().enumerate() {
                hit.score += shared * hit.own / best * NEXT_IN_FILE.powi(nth.min(RANKED_IN_FILE) as i32);
            }
        }
        hits
    }

    /// The places of the files that have a hit.
    fn found(&self) -> impl Iterator<Item = usize> {
        self.files.iter().positions(|file| file.is_found)
    }

    fn in_file(&self, place: usize) -> impl Iterator<Item = (u32, &OfSymbol)> {
        let symbols = self.index.files[place].symbols.clone().map(|id| (id, &self.symbols[id as usize]));
        symbols.filter(|(_, symbol)| symbol.text > 0.0 || symbol.commits > 0.0)
    }

    /// The highest `value` of any symbol, after its standing.
    fn most(&self, value: fn(&OfSymbol) -> f32) -> f32 {
        let all = self.found().flat_map(|place| self.in_file(place));
        // Most values are too low to need their standing looked up.
        all.fold(
            f32::EPSILON,
            |most, (id, it)| if value(it) > most { most.max(value(it) * self.standing(id)) } else { most },
        )
    }

    fn standing(&self, id: u32) -> f32 {
        self.index.standing[id as usize] * self.as_test(id)
    }

    fn file_standing(&self, place: usize) -> f32 {
        self.index.files[place].standing * self.as_test(self.index.files[place].symbols.start)
    }

    fn as_test(&self, id: u32) -> f32 {
        if self.index.is_test[id as usize] { self.test_worth } else { 1.0 }
    }
}
