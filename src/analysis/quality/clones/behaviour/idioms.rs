//! What the standard libraries' words for control flow and collections stand for.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;

/// `grammar-queries/idioms.toml` explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Idiom {
    Map,
    Filter,
    Sum,
    Extreme,
    Then,
    Catch,
    Add,
    Same,
    Element,
    Trivial,
}

impl Idiom {
    pub fn of(word: &str) -> Option<Self> {
        static BY_WORD: LazyLock<FxHashMap<String, Idiom>> = LazyLock::new(|| {
            let table: FxHashMap<Idiom, String> =
                toml::from_str(include_str!("../../../../../grammar-queries/idioms.toml"))
                    .expect("the table of idioms is sound");
            table
                .iter()
                .flat_map(|(&idiom, words)| words.split_whitespace().map(move |it| (it.into(), idiom)))
                .collect()
        });
        let plain: String = word.chars().filter(|c| !"_?!".contains(*c)).map(|c| c.to_ascii_lowercase()).collect();
        BY_WORD.get(word).or_else(|| BY_WORD.get(&plain)).copied()
    }
}
