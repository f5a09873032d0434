//! From identifiers and prose to the terms that are indexed.

use std::ops::Range;

use itertools::Itertools;
use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::model::name_parts;

/// Longer runs of letters are hashes and encoded data.
const LONGEST_WORD: usize = 40;
/// What two neighbouring words of a question are worth together, beside each of them.
const PAIR_WORTH: f32 = 0.5;

/// Words that shape a question and say nothing of its subject.
const STOP_WORDS: &str = "a about an and are as at be by can do does done for from happen happens how i if in \
    into is it its me of on or our someone something that the their then there these this to was we what when where \
    which who why will with work works";

/// The hash of a term, which is all that the index keeps of it.
pub type Key = u64;

/// The words in a text, with those of its identifiers.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    name_parts(text).filter(|word| word.len() <= LONGEST_WORD)
}

/// The form under which a word is indexed, so that `Retries` finds `retry`.
pub fn stem(word: &str) -> String {
    let lower = word.to_lowercase();
    if lower.is_ascii() { Stemmer::create(Algorithm::English).stem(infinitive(&lower)).into_owned() } else { lower }
}

/// A question asks how mail is sent, and code says `send`. The stemmer knows only regular verbs.
fn infinitive(word: &str) -> &str {
    match word {
        "built" => "build",
        "caught" => "catch",
        "chosen" => "choose",
        "drawn" => "draw",
        "made" => "make",
        "paid" => "pay",
        "sent" => "send",
        "shown" => "show",
        "thrown" => "throw",
        "written" => "write",
        word => word,
    }
}

pub fn key(stem: &str) -> Key {
    xxh3_64(stem.as_bytes())
}

/// A second key of a word, under which it is filed only where it is a word of a name.
pub fn name_key(key: Key) -> Key {
    !key
}

/// Something to look up for a question.
pub struct Term {
    /// As the question has it.
    pub written: String,
    pub stem: String,
    /// Two words joined, as people write `file name` for `filename` and `log in` for `login`.
    pub is_pair: bool,
}

impl Term {
    pub fn worth(&self) -> f32 {
        if self.is_pair { PAIR_WORTH } else { 1.0 }
    }
}

/// The words of a question that name its subject, then its pairs of words.
///
/// Chinese and Japanese do not mark where a word ends, so each two characters stand for one. A character counts alone
/// only if neither of its pairs `is_known`.
pub fn terms(question: &str, is_known: impl Fn(Key) -> bool) -> Vec<Term> {
    let term = |written: String, is_pair| Term { stem: stem(&written), written, is_pair };
    let pairs = words(question).tuple_windows().map(|(a, b)| (a, b, term([a, b].concat(), true)));
    let (bigrams, pairs): (Vec<_>, Vec<_>) = pairs.partition(|(a, b, _)| is_character(a) && is_character(b));
    let bigrams = bigrams.into_iter().filter(|(.., pair)| is_known(key(&pair.stem))).collect_vec();
    let is_paired = |word: &str| bigrams.iter().any(|&(a, b, _)| word == a || word == b);
    let alone = subject_words(question).into_iter().filter(|word| !is_paired(word));
    let alone = alone.filter(|word| !is_syllable(word) || *word == question.trim());
    let alone = alone.map(|word| term(word.to_owned(), false)).collect_vec();
    let bigrams = bigrams.into_iter().map(|(.., pair)| Term { is_pair: false, ..pair });
    let all = alone.into_iter().chain(bigrams).chain(pairs.into_iter().map(|(.., pair)| pair));
    all.unique_by(|term| key(&term.stem)).collect()
}

/// Whether this is one Chinese or Japanese character.
fn is_character(word: &str) -> bool {
    is_syllable(word) || word.starts_with(|c| matches!(c, '\u{3400}'..='\u{9fff}'))
}

/// Whether this is a kana, which alone means no more than a letter does.
fn is_syllable(word: &str) -> bool {
    word.starts_with(|c| matches!(c, '\u{3040}'..='\u{30ff}'))
}

/// The words of a question that name its subject. Part of an identifier always does, as `is` in `is_valid`.
fn subject_words(question: &str) -> Vec<&str> {
    let is_stop_word = |token: &str| {
        let token = token.trim_matches(|c: char| !c.is_alphanumeric());
        STOP_WORDS.split(' ').any(|word| word.eq_ignore_ascii_case(token))
    };
    let subject: Vec<_> = question.split_whitespace().filter(|token| !is_stop_word(token)).flat_map(words).collect();
    if subject.is_empty() { words(question).collect() } else { subject }
}

/// Turns texts into keys. Stemming is the costly part, so each distinct token goes through it once.
#[derive(Default)]
pub struct Tokenizer {
    /// By the hash of a token: its stretch of `keys`, with those of its words and of each pair of them.
    known: FxHashMap<u64, Range<u32>>,
    keys: Vec<Key>,
}

impl Tokenizer {
    /// Visits each term of `text` with whether it is a pair, and counts the words.
    pub fn read(&mut self, text: &str, mut visit: impl FnMut(Key, bool)) -> u32 {
        let mut count = 0;
        let tokens = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-');
        for token in tokens.filter(|token| !token.is_empty()) {
            let Range { start, end } = *self.known.entry(xxh3_64(token.as_bytes())).or_insert_with(|| {
                let start = self.keys.len() as u32;
                self.keys.extend(words(token).map(|word| key(&stem(word))));
                self.keys.extend(words(token).tuple_windows().map(|(a, b)| key(&stem(&[a, b].concat()))));
                start..self.keys.len() as u32
            });
            let words = (end - start).div_ceil(2);
            (0..).zip(&self.keys[start as usize..end as usize]).for_each(|(nth, &key)| visit(key, nth >= words));
            count += words;
        }
        count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn identifiers_split_at_case_digits_and_punctuation() {
        let split = |text| words(text).collect::<Vec<_>>().join(" ");
        assert_eq!(split("parseHTTPResponse2"), "parse HTTP Response 2");
        assert_eq!(split("__get_größe__(x)"), "get größe x");
        assert_eq!(split("保存order"), "保 存 order");
    }

    #[test]
    fn a_question_keeps_its_subject() {
        assert_eq!(subject_words("How does is_valid work?"), ["is", "valid"]);
        assert_eq!(subject_words("where"), ["where"]);
    }
}
