//! Which rows of one answer became which of another. Lines that only moved make no difference.

use std::hash::Hash;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use rustc_hash::FxHashMap;

use super::{Row, Subject, Value};

/// Fields that only say where something stands.
const POSITIONS: [&str; 6] = ["line", "column", "start_line", "end_line", "to_line", "at"];

/// How a row differs, by its places among the old and the new rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    Added(usize),
    Deleted(usize),
    Changed { old: usize, new: usize },
}

/// Whether a change in this field is one of the row.
pub fn is_compared(field: &str) -> bool {
    !POSITIONS.contains(&field)
}

/// A value without the line numbers in it, as in `shop/db.py:12`.
pub fn without_lines(value: &Value) -> String {
    static LINES: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(\.\w+):\d+(-\d+)?\b").expect("a valid regex"));
    match value {
        Value::Place(place) => place.file.clone(),
        Value::Float(number) => format!("{number:.6}"),
        _ => LINES.replace_all(&value.to_string(), "$1").into_owned(),
    }
}

/// The rows that differ in their identity or in one of `fields`: the new ones in their order, then the deleted ones.
pub fn differences(old: &[&Row], new: &[&Row], fields: &[&str]) -> Vec<Difference> {
    let [before, after] = [old, new].map(|rows| rows.iter().map(|row| Signs::of(row, fields)).collect_vec());
    let mut pairing =
        Pairing { formers: vec![None; new.len()], is_taken: vec![false; old.len()], sides: [&before, &after] };
    pairing.by(|row| Some((&row.key, &row.values)), false);
    // Of several uses of one thing in a function, the one whose line reads the same is the same.
    pairing.by(|row| Some((&row.key, &row.texts)), false);
    pairing.by(|row| Some(&row.key).filter(|_| row.is_whole), false);
    pairing.by(|row| Some((&row.key, row.texts.first().filter(|_| row.key.is_empty()))), true);

    let Pairing { formers, is_taken, .. } = pairing;
    let difference = |(new, former): (usize, Option<usize>)| match former {
        Some(old) => (before[old].values != after[new].values).then_some(Difference::Changed { old, new }),
        None => Some(Difference::Added(new)),
    };
    let deleted = is_taken.into_iter().positions(|is_taken| !is_taken).map(Difference::Deleted);
    formers.into_iter().enumerate().filter_map(difference).chain(deleted).collect()
}

/// What a row is known by.
struct Signs {
    /// Empty for a record that was made from no symbol or site.
    key: String,
    /// Whether the key is that of the row itself. Many records may come from one symbol.
    is_whole: bool,
    values: Vec<String>,
    /// The values that are text.
    texts: Vec<String>,
}

impl Signs {
    fn of(row: &Row, fields: &[&str]) -> Self {
        let entries = row.entries();
        let values = entries.iter().filter(|(name, _)| fields.contains(name)).map(|(_, value)| value).collect_vec();
        let is_whole = !matches!(row.subject, Subject::Record { .. }) || row.field("members").is_some();
        Self {
            key: if is_whole { row.finding_key() } else { row.symbol_id().unwrap_or_default().to_owned() },
            is_whole,
            texts: values.iter().copied().filter(|value| value.as_str().is_some()).map(without_lines).collect(),
            values: values.into_iter().map(without_lines).collect(),
        }
    }
}

struct Pairing<'a> {
    sides: [&'a [Signs]; 2],
    formers: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl<'a> Pairing<'a> {
    /// Pairs the rows that are left and show the same sign, in order. A weak sign counts only if no other row shows it.
    fn by<Sign: Hash + Eq>(&mut self, sign: impl Fn(&'a Signs) -> Option<Sign>, is_weak: bool) {
        let mut groups = FxHashMap::<Sign, [Vec<usize>; 2]>::default();
        for (side, rows) in self.sides.into_iter().enumerate() {
            for (at, sign) in rows.iter().enumerate().filter_map(|(at, row)| Some((at, sign(row)?))) {
                groups.entry(sign).or_default()[side].push(at);
            }
        }
        for [mut old, mut new] in groups.into_values().filter(|[old, new]| !is_weak || old.len() + new.len() == 2) {
            old.retain(|&at| !self.is_taken[at]);
            new.retain(|&at| self.formers[at].is_none());
            for (old, new) in old.into_iter().zip(new) {
                (self.formers[new], self.is_taken[old]) = (Some(old), true);
            }
        }
    }
}
