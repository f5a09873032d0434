//! How alike two pieces of code are.

use itertools::{EitherOrBoth, Itertools};

/// One less the edit distance, by insertions and deletions, as a share of both lengths.
pub fn similarity(a: &[u16], b: &[u16]) -> f64 {
    2.0 * common_subsequence(a, b) as f64 / (a.len() + b.len()) as f64
}

/// The share of the items of two sorted sets that are in both.
pub fn overlap(a: &[u32], b: &[u32]) -> f64 {
    let shared = a.iter().merge_join_by(b, Ord::cmp).filter(EitherOrBoth::is_both).count();
    2.0 * shared as f64 / (a.len() + b.len()).max(1) as f64
}

/// The length of a longest common subsequence, 64 tokens of `a` at a time (Hyyrö's bit-parallel method).
pub fn common_subsequence(a: &[u16], b: &[u16]) -> usize {
    let mut places = vec![0_u64; a.iter().chain(b).max().map_or(0, |&most| usize::from(most) + 1)];
    let (mut carries, mut length) = (vec![false; b.len()], 0);
    for chunk in a.chunks(64) {
        chunk.iter().enumerate().for_each(|(at, &token)| places[usize::from(token)] |= 1 << at);
        let mut row = u64::MAX;
        for (&token, carry) in b.iter().zip(&mut carries) {
            let matches = row & places[usize::from(token)];
            let sum;
            (sum, *carry) = row.carrying_add(matches, *carry);
            row = sum | (row - matches);
        }
        length += row.count_zeros() as usize;
        chunk.iter().for_each(|&token| places[usize::from(token)] = 0);
    }
    length
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::test_runner::{Config, RngSeed};

    use super::common_subsequence;

    fn by_table(a: &[u16], b: &[u16]) -> usize {
        let last_row = a.iter().fold(vec![0; b.len() + 1], |above, x| {
            b.iter().enumerate().fold(vec![0], |mut row, (at, y)| {
                row.push(if x == y { above[at] + 1 } else { above[at + 1].max(row[at]) });
                row
            })
        });
        last_row[b.len()]
    }

    proptest::proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 64, ..Config::default() })]

        #[test]
        fn agrees_with_the_textbook_table(a in vec(0..6_u16, 0..200), b in vec(0..6_u16, 0..200)) {
            assert_eq!(common_subsequence(&a, &b), by_table(&a, &b));
        }
    }
}
