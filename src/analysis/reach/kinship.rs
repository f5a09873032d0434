//! Signs outside the graph that a test file is about a symbol: the words that their names and paths share.

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use crate::model::name_parts;
use crate::snapshot::{FileView, Graph, SymbolId};

/// What a word that only one test file has counts for, as the logarithm of a factor on the chance.
const IN_NAME: f64 = 1.5;
const IN_OWNER: f64 = 2.0;
const IN_PATH: f64 = 1.5;

/// The symbols of the test files that have each word.
type Holders = FxHashMap<String, RoaringBitmap>;

pub(super) struct Kinship {
    total: usize,
    in_names: Holders,
    in_paths: Holders,
}

impl Kinship {
    pub fn new<'g>(graph: &'g Graph, tests: impl Iterator<Item = FileView<'g>>) -> Self {
        let mut kinship = Self { total: 0, in_names: Holders::default(), in_paths: Holders::default() };
        for file in tests {
            let add = |holders: &mut Holders, text| {
                words(text).for_each(|word| _ = holders.entry(word).or_default().insert(file.symbol().0));
            };
            file.symbols().skip(1).for_each(|id| add(&mut kinship.in_names, graph.symbol(SymbolId(id)).name()));
            add(&mut kinship.in_paths, file.path());
            kinship.total += 1;
        }
        kinship
    }

    /// For the test files that share a word with the symbol `qualified` in the file at `path`. Rare words count more.
    pub fn with(&self, path: &str, qualified: &str) -> FxHashMap<SymbolId, f64> {
        let (owner, name) = qualified.rsplit_once('.').unwrap_or(("", qualified));
        let signs = [
            (&self.in_names, name.to_owned(), IN_NAME),
            (&self.in_names, owner.to_owned(), IN_OWNER),
            (&self.in_paths, format!("{path} {qualified}"), IN_PATH),
        ];
        let (mut scores, total) = (FxHashMap::default(), self.total.max(2) as f64);
        for (holders, text, weight) in signs {
            for files in words(&text).unique().filter_map(|word| holders.get(&word)) {
                let rarity = (total / files.len() as f64).log(total);
                files.iter().for_each(|file| *scores.entry(SymbolId(file)).or_default() += weight * rarity);
            }
        }
        scores
    }
}

/// Without case or plural.
fn words(text: &str) -> impl Iterator<Item = String> {
    name_parts(text).map(|word| word.trim_end_matches('s').to_lowercase())
}
