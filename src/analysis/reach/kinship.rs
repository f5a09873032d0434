//! Signs outside the graph that a test file is about a symbol: the words that it shares with the symbol's name and path.

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use crate::analysis::{Codebase, search};
use crate::model::name_parts;
use crate::snapshot::{FileView, Graph, SymbolId};

/// What a word that only one test file has counts for, as the logarithm of a factor on the chance.
const NAME_IN_NAMES: f64 = 1.1;
const OWNER_IN_NAMES: f64 = 1.45;
const IN_PATH: f64 = 1.1;
/// A test that picks a filter or a command by a key has that in its strings.
const IN_TEXT: f64 = 1.2;

/// The symbols of the test files that have each word.
type Holders = FxHashMap<String, RoaringBitmap>;

pub(super) struct Kinship {
    files: RoaringBitmap,
    in_names: Holders,
    in_paths: Holders,
}

impl Kinship {
    pub fn new<'g>(graph: &'g Graph, tests: impl Iterator<Item = FileView<'g>>) -> Self {
        let (mut files, mut in_names, mut in_paths) = (RoaringBitmap::new(), Holders::default(), Holders::default());
        for file in tests {
            let add = |holders: &mut Holders, text| {
                words(text).for_each(|word| _ = holders.entry(word).or_default().insert(file.symbol().0));
            };
            file.symbols().skip(1).for_each(|id| add(&mut in_names, graph.symbol(SymbolId(id)).name()));
            add(&mut in_paths, file.path());
            files.insert(file.symbol().0);
        }
        Self { files, in_names, in_paths }
    }

    /// For the test files that share a word with any of `symbols`, each given by its path and its qualified name.
    /// Rare words count more, and a file has its best score.
    pub fn with(&self, code: Codebase<'_>, symbols: &[(&str, &str)]) -> FxHashMap<SymbolId, f64> {
        let named = symbols.iter().flat_map(|(_, qualified)| name_parts(qualified)).unique();
        let in_texts: FxHashMap<_, _> =
            named.map(|word| (word, search::files_with(code, word) & &self.files)).collect();
        let total = self.files.len().max(2) as f64;
        let scores = |&(path, qualified): &(&str, &str)| {
            let (owner, name) = qualified.rsplit_once('.').unwrap_or(("", qualified));
            let signs = [
                (&self.in_names, name.to_owned(), NAME_IN_NAMES),
                (&self.in_names, owner.to_owned(), OWNER_IN_NAMES),
                (&self.in_paths, format!("{path} {qualified}"), IN_PATH),
            ];
            let mut found = name_parts(qualified).unique().map(|word| (&in_texts[word], IN_TEXT)).collect_vec();
            for (holders, text, weight) in signs {
                found.extend(words(&text).unique().filter_map(|word| Some((holders.get(&word)?, weight))));
            }
            let votes = found.into_iter().flat_map(|(files, weight)| {
                let rarity = (total / files.len() as f64).log(total);
                files.iter().map(move |file| (SymbolId(file), weight * rarity))
            });
            votes.into_grouping_map().sum()
        };
        symbols.iter().flat_map(scores).into_grouping_map().max_by(|_, a, b| a.total_cmp(b)).into_iter().collect()
    }
}

/// Without case or plural.
fn words(text: &str) -> impl Iterator<Item = String> {
    name_parts(text).map(|word| word.trim_end_matches('s').to_lowercase())
}
