//! An inverted index in two runs of bytes, so that loading it is one copy.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::terms::Key;
use crate::snapshot::codec::{Cursor, push_number};

/// A key, and where its list starts.
const ROW: usize = size_of::<Key>() + size_of::<u32>();

/// That one document has one term.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Posting {
    pub id: u32,
    /// The term's frequency after saturation, out of 255.
    pub weight: u8,
    /// How often its own lines have the term, up to [`MOST`](Self::MOST).
    pub count: u8,
    pub in_name: bool,
    /// Only for a file.
    pub in_path: bool,
}

impl Posting {
    pub const MOST: u8 = 63;

    /// From 0 to 1.
    pub fn strength(self) -> f32 {
        f32::from(self.weight) / 255.0
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Postings {
    /// Rows, sorted by key.
    #[serde(with = "serde_bytes")]
    table: Vec<u8>,
    /// For each key the length of its list, then for each posting the gap from the last id and two bytes.
    #[serde(with = "serde_bytes")]
    lists: Vec<u8>,
}

impl Postings {
    /// No document may have a key twice.
    pub fn new(mut entries: Vec<(Key, Posting)>) -> Self {
        entries.par_sort_unstable_by_key(|&(key, posting)| (key, posting.id));
        let Self { mut table, mut lists } = Self::default();
        for list in entries.chunk_by(|a, b| a.0 == b.0) {
            table.extend(list[0].0.to_be_bytes());
            table.extend((lists.len() as u32).to_be_bytes());
            push_number(&mut lists, list.len() as u32);
            let mut last = 0;
            for &(_, Posting { id, weight, count, in_name, in_path }) in list {
                push_number(&mut lists, id - std::mem::replace(&mut last, id));
                lists.extend([weight, count << 2 | u8::from(in_name) << 1 | u8::from(in_path)]);
            }
        }
        Self { table, lists }
    }

    /// In the order of their ids.
    pub fn get(&self, key: Key) -> impl Iterator<Item = Posting> {
        let rows = self.table.as_chunks::<ROW>().0;
        let row = rows.binary_search_by(|row| row[..size_of::<Key>()].cmp(&key.to_be_bytes())).ok();
        let start = row.and_then(|row| rows[row].last_chunk()).map(|&start| u32::from_be_bytes(start));
        let mut list = Cursor(start.map_or(&[], |start| &self.lists[start as usize..]));
        (0..list.number().unwrap_or(0)).scan(0, move |id, _| {
            *id += list.number()?;
            let &[weight, rest] = list.0.split_off(..2)?.first_chunk()?;
            Some(Posting { id: *id, weight, count: rest >> 2, in_name: rest & 2 != 0, in_path: rest & 1 != 0 })
        })
    }
}
