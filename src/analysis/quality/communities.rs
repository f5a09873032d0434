//! Groups of files that use each other more than they use the rest, by Louvain's method.
//!
//! Files are visited in path order and all sums are whole numbers, so the result is the same on every run and machine.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::coupling::Coupling;
use crate::languages::folder_of;
use crate::snapshot::FileView;

/// Later passes move next to nothing.
const MOST_PASSES: usize = 32;
/// A bridge has at least one in so many of its ties outside its community.
const BRIDGE_SHARE: usize = 3;

pub struct Community<'g> {
    /// The folder that holds the most members.
    pub folder: &'g str,
    /// The file with the strongest ties to the other members.
    pub hub: FileView<'g>,
    /// In path order.
    pub members: Vec<FileView<'g>>,
    /// The members that tie it to other communities, the strongest first.
    pub bridges: Vec<FileView<'g>>,
    /// The share of its members' ties that stay within it.
    pub cohesion: f64,
}

/// For each node, the weight of its tie to each other. Both ends list a tie.
type Ties = Vec<BTreeMap<usize, usize>>;

/// The largest come first. A file without ties is in none.
pub fn find<'g>(coupling: &Coupling<'g>) -> Vec<Community<'g>> {
    let mut ties: Ties = vec![BTreeMap::new(); coupling.files.len()];
    for (from, targets) in coupling.uses.iter().enumerate() {
        for (&to, count) in targets {
            // A hundred calls of one helper do not tie two files a hundred times as closely.
            let weight = 1 + count.ilog2() as usize;
            *ties[from].entry(to).or_default() += weight;
            *ties[to].entry(from).or_default() += weight;
        }
    }
    let labels = connected(&ties, &louvain(&ties));
    let groups = (0..ties.len()).filter(|&file| !ties[file].is_empty()).into_group_map_by(|&file| labels[file]);
    let groups = groups.into_values().sorted_by_key(|members| (Reverse(members.len()), members[0]));
    groups.map(|members| describe(&coupling.files, &ties, &labels, &members)).collect()
}

fn describe<'g>(files: &[FileView<'g>], ties: &Ties, labels: &[usize], members: &[usize]) -> Community<'g> {
    let all = |file: &usize| ties[*file].values().sum::<usize>();
    let inner = |file: &usize| -> usize {
        ties[*file].iter().filter(|(other, _)| labels[**other] == labels[*file]).map(|(_, weight)| weight).sum()
    };
    let outer = |file: &usize| all(file) - inner(file);
    let bridges = members.iter().filter(|file| outer(file) * BRIDGE_SHARE >= all(file));
    let folders = members.iter().map(|&file| folder_of(files[file].path())).counts();
    let folder = folders.into_iter().min_by_key(|&(folder, count)| (Reverse(count), folder)).unwrap_or_default().0;
    Community {
        folder: if folder.is_empty() { "." } else { folder },
        hub: files[members.iter().copied().min_by_key(|file| Reverse(inner(file))).unwrap_or_default()],
        members: members.iter().map(|&file| files[file]).collect(),
        bridges: bridges.sorted_by_cached_key(|file| Reverse(outer(file))).map(|&file| files[file]).collect(),
        cohesion: members.iter().map(inner).sum::<usize>() as f64 / members.iter().map(all).sum::<usize>() as f64,
    }
}

/// A label for each node. Each level makes one node of each community of the level before.
fn louvain(ties: &Ties) -> Vec<usize> {
    let (mut labels, mut level) = ((0..ties.len()).collect_vec(), ties.clone());
    loop {
        let moved = settle(&level);
        let numbers: BTreeMap<_, _> = moved.iter().copied().unique().zip(0..).collect();
        if numbers.len() == level.len() {
            return labels;
        }
        let merged = |node: usize| numbers[&moved[node]];
        let mut next: Ties = vec![BTreeMap::new(); numbers.len()];
        for (node, others) in level.iter().enumerate() {
            others.iter().for_each(|(&other, weight)| *next[merged(node)].entry(merged(other)).or_default() += weight);
        }
        labels.iter_mut().for_each(|label| *label = merged(*label));
        level = next;
    }
}

/// Moves each node to the neighbouring community that raises modularity most, until none moves.
fn settle(ties: &Ties) -> Vec<usize> {
    let degrees = ties.iter().map(|others| others.values().sum::<usize>() as i128).collect_vec();
    let (total, mut sums, mut labels) = (degrees.iter().sum::<i128>(), degrees.clone(), (0..ties.len()).collect_vec());
    for _ in 0..MOST_PASSES {
        let mut has_moved = false;
        for (node, others) in ties.iter().enumerate() {
            let home = labels[node];
            sums[home] -= degrees[node];
            let mut weights = BTreeMap::from([(home, 0)]);
            for (&other, &weight) in others.iter().filter(|(other, _)| **other != node) {
                *weights.entry(labels[other]).or_default() += weight as i128;
            }
            let gain = |&(label, weight): &(usize, i128)| (weight * total - sums[label] * degrees[node], label == home);
            labels[node] = weights.into_iter().max_by_key(gain).map_or(home, |(label, _)| label);
            sums[labels[node]] += degrees[node];
            has_moved |= labels[node] != home;
        }
        if !has_moved {
            break;
        }
    }
    labels
}

/// Splits a community whose only link between two parts has moved away.
fn connected(ties: &Ties, labels: &[usize]) -> Vec<usize> {
    let mut sets = UnionFind::new(ties.len());
    for (node, others) in ties.iter().enumerate() {
        others.keys().filter(|&&other| labels[other] == labels[node]).for_each(|&other| _ = sets.union(node, other));
    }
    sets.into_labeling()
}
