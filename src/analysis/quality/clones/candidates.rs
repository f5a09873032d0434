//! Finds the pairs that are worth comparing, by locality-sensitive hashing.
//!
//! Each item gets a MinHash signature of its features. Sorting the signatures, read from a different place in
//! each round, puts similar ones side by side. An item is paired only with its next few neighbours, so the work does
//! not grow with the square of a crowd of similar functions.

use rayon::prelude::*;

const HASHES: usize = 64;
const ROUNDS: usize = 32;
/// How many hashes, from a round's place on, two neighbours must share.
const BAND: usize = 2;
const NEIGHBOURS: usize = 4;
/// Signatures that share fewer hashes are too far apart to be compared.
const FEWEST_SHARED: usize = 20;

type Signature = [u32; HASHES];

/// Pairs of indices, the lower first, sorted.
pub fn pairs<T: Sync>(items: &[T], features: impl Fn(&T) -> Vec<u64> + Sync) -> Vec<(usize, usize)> {
    let signatures: Vec<_> = items.par_iter().map(|item| signature(features(item))).collect();
    let mut pairs: Vec<_> =
        (0..ROUNDS).into_par_iter().flat_map_iter(|round| neighbours(&signatures, round * HASHES / ROUNDS)).collect();
    pairs.par_sort_unstable();
    pairs.dedup();
    pairs.into_iter().map(|(a, b)| (a as usize, b as usize)).collect()
}

fn neighbours(signatures: &[Signature], place: usize) -> Vec<(u32, u32)> {
    let key = |signature: &Signature| -> [u32; 8] { std::array::from_fn(|at| signature[(place + at) % HASHES]) };
    let mut sorted: Vec<_> = signatures.iter().map(key).zip(0..).collect();
    sorted.sort_unstable();
    let mut pairs = Vec::new();
    for bucket in sorted.chunk_by(|a, b| a.0[..BAND] == b.0[..BAND]) {
        for (at, &(_, a)) in bucket.iter().enumerate() {
            let near = bucket[at + 1..].iter().take(NEIGHBOURS).map(|&(_, b): &(_, u32)| b);
            let shared =
                |b: u32| signatures[a as usize].iter().zip(&signatures[b as usize]).filter(|(a, b)| a == b).count();
            pairs.extend(near.filter(|&b| shared(b) >= FEWEST_SHARED).map(|b| (b.min(a), b.max(a))));
        }
    }
    pairs
}

/// One-permutation MinHash: each feature falls into one bin, which keeps its least.
fn signature(mut features: Vec<u64>) -> Signature {
    features.sort_unstable();
    let mut bins = [None::<u32>; HASHES];
    for repeats in features.chunk_by(u64::eq) {
        // A feature that is there twice counts as two different ones.
        for mixed in (0..repeats.len() as u64).map(|nth| mix(repeats[0].wrapping_add(nth))) {
            let (bin, value) = (&mut bins[mixed as usize % HASHES], (mixed >> 32) as u32);
            *bin = Some(bin.map_or(value, |least| least.min(value)));
        }
    }
    // An empty bin borrows from others, in an order that is its own and the same for every item.
    std::array::from_fn(|bin| {
        let mut others = (0..16 * HASHES).map(|attempt| mix((attempt * HASHES + bin) as u64) as usize % HASHES);
        bins[bin].or_else(|| others.find_map(|other| bins[other])).unwrap_or_default()
    })
}

/// The finaliser of SplitMix64.
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
