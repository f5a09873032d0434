//! Knowing what a file holds without reading it.
//!
//! A proof is a hash of a path, a stamp and the content that was found under that stamp. It stays true for ever, so
//! the list need not agree with any snapshot, and a damaged or missing proof only costs one read.

use std::fs;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::cache::Cache;
use crate::workspace::Entry;

const FILE: &str = "proofs";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Proof([u8; 8]);

impl Proof {
    pub fn of(entry: &Entry, content_hash: u64) -> Option<Self> {
        let seed = xxh3_64_with_seed(&content_hash.to_le_bytes(), entry.stamp?.0);
        Some(Self(xxh3_64_with_seed(entry.path.as_bytes(), seed).to_le_bytes()))
    }
}

/// Sorted.
#[derive(Default)]
pub(super) struct Proofs(Vec<Proof>);

impl Proofs {
    /// Takes up the proofs of other processes, which are at least as new.
    pub fn load(&mut self, cache: Option<&Cache>) {
        if let Some(bytes) = cache.and_then(|cache| fs::read(cache.folder.join(FILE)).ok()) {
            self.0 = bytes.as_chunks().0.iter().copied().map(Proof).collect();
        }
    }

    pub fn has(&self, proof: Proof) -> bool {
        self.0.binary_search(&proof).is_ok()
    }

    /// Replaces the list. If it cannot be saved, the next process reads those files again.
    pub fn save(&mut self, mut proofs: Vec<Proof>, cache: Option<&Cache>) {
        proofs.sort_unstable();
        if let Some(cache) = cache.filter(|_| proofs != self.0) {
            cache.write(FILE, |out| out.write_all(&proofs.iter().flat_map(|proof| proof.0).collect::<Vec<_>>())).ok();
        }
        self.0 = proofs;
    }
}
