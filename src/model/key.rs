//! Hashed names for the things that one file can ask of the others.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Something that a file offers or looks up: a name, a path, a folder.
///
/// Keys may collide. Whoever follows one checks what it finds, so a collision costs time and never an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key(pub u32);

impl Key {
    /// The key of `text` within `space`, which keeps equal texts of different meaning apart.
    pub fn of(space: u64, text: &str) -> Self {
        Self(xxh3_64_with_seed(text.as_bytes(), space) as u32)
    }
}
