//! From similar pairs to groups, by complete linkage: A and C share no group only because both are like B.

use itertools::Itertools;
use rustc_hash::FxHashSet;

/// A newcomer is held against so many members of a group, so that a large one does not cost its square.
const COMPARED: usize = 12;

/// Two items, and how alike they are.
pub type Pair = (usize, usize, f64);

/// Sets of items that are all `alike`, each with its least similarity. The closest pairs are joined first. An item
/// that fits no set as a whole forms one with its closest partner.
pub fn link(count: usize, mut pairs: Vec<Pair>, alike: impl Fn(usize, usize) -> Option<f64>) -> Vec<(f64, Vec<usize>)> {
    pairs.sort_by(|a, b| b.2.total_cmp(&a.2));
    let mut sets = (0..count).map(|item| (1.0_f64, vec![item])).collect_vec();
    let (mut set_of, mut refused) = ((0..count).collect_vec(), FxHashSet::default());
    for &(a, b, similarity) in &pairs {
        let mut ends = [set_of[a], set_of[b]];
        ends.sort_by_key(|&set| (sets[set].1.len(), set));
        let [small, large] = ends;
        if small == large || refused.contains(&ends) {
            continue;
        }
        let across = sets[small].1.iter().take(COMPARED).cartesian_product(sets[large].1.iter().take(COMPARED));
        let mut unknown = across.map(|(&x, &y)| (x, y)).filter(|&pair| pair != (a, b) && pair != (b, a));
        let Some(least) = unknown.try_fold(similarity, |least, (x, y)| Some(least.min(alike(x, y)?))) else {
            refused.insert(ends);
            continue;
        };
        let (within, moved) = std::mem::take(&mut sets[small]);
        moved.iter().for_each(|&item| set_of[item] = large);
        sets[large].0 = sets[large].0.min(within).min(least);
        sets[large].1.extend(moved);
    }
    let mut is_alone = set_of.iter().map(|&set| sets[set].1.len() == 1).collect_vec();
    sets.retain(|(_, items)| items.len() > 1);
    for (a, b, similarity) in pairs {
        if std::mem::take(&mut is_alone[a]) | std::mem::take(&mut is_alone[b]) {
            sets.push((similarity, vec![a, b]));
        }
    }
    sets
}

/// Splits items by a key. The parts, and the items in each, keep their order.
pub fn partition<T, K: std::hash::Hash + Eq>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let (mut parts, mut places) = (Vec::<Vec<T>>::new(), rustc_hash::FxHashMap::default());
    for item in items {
        let place = *places.entry(key(&item)).or_insert(parts.len());
        parts.resize_with(parts.len().max(place + 1), Vec::new);
        parts[place].push(item);
    }
    parts
}
