//! The lightest set of edges without which a graph has no cycle: a minimum feedback arc set.
//!
//! That is the edges which point backwards in the best order of the nodes. Finding it is NP-hard, so the best order is
//! searched for only among a few nodes, and otherwise approached.

use itertools::Itertools;

/// Up to so many nodes, the order is the best one.
pub const EXACT_UP_TO: usize = 14;
const MOST_PASSES: usize = 20;

/// From which node, to which, and how heavy. No two join the same nodes the same way, and none is a loop.
pub type Edge = (usize, usize, usize);

/// The places in `edges` of those to cut.
pub fn lightest_cut(nodes: usize, edges: &[Edge]) -> Vec<usize> {
    let order = if nodes <= EXACT_UP_TO { best_order(nodes, edges) } else { good_order(nodes, edges) };
    let mut rank = vec![0; nodes];
    order.iter().enumerate().for_each(|(place, &node)| rank[node] = place);
    edges.iter().positions(|&(from, to, _)| rank[from] > rank[to]).collect()
}

/// For each set of nodes that may open the order, the least that it costs and the node that then comes last.
fn best_order(nodes: usize, edges: &[Edge]) -> Vec<usize> {
    let mut leaving = vec![Vec::new(); nodes];
    edges.iter().for_each(|&(from, to, weight)| leaving[from].push((to, weight)));
    let mut best = vec![(0, 0); 1 << nodes];
    for set in 1..best.len() {
        let has = |node: usize| set >> node & 1 == 1;
        let ending_with = |last: usize| {
            let backwards: usize = leaving[last].iter().filter(|(to, _)| has(*to)).map(|(_, weight)| weight).sum();
            (best[set ^ 1 << last].0 + backwards, last)
        };
        best[set] =
            (0..nodes).rev().filter(|&node| has(node)).map(ending_with).min_by_key(|it| it.0).unwrap_or_default();
    }
    let sets = std::iter::successors(Some(best.len() - 1), |&set| Some(set ^ 1 << best[set].1));
    sets.take(nodes).map(|set| best[set].1).collect_vec().into_iter().rev().collect()
}

/// Starts with the nodes that use most and are used least, then moves each to its best place until none moves.
fn good_order(nodes: usize, edges: &[Edge]) -> Vec<usize> {
    // What it costs a node to move behind another.
    let mut costs = vec![Vec::new(); nodes];
    for &(from, to, weight) in edges {
        costs[from].push((to, weight as i64));
        costs[to].push((from, -(weight as i64)));
    }
    let mut order =
        (0..nodes).sorted_by_cached_key(|&node| -costs[node].iter().map(|it| it.1).sum::<i64>()).collect_vec();
    for _ in 0..MOST_PASSES {
        let mut has_moved = false;
        for (node, costs) in costs.iter().enumerate() {
            let mut passing = vec![0; nodes];
            costs.iter().for_each(|&(other, cost)| passing[other] += cost);
            let now = order.iter().position(|&other| other == node).unwrap_or_default();
            order.remove(now);
            let later = order.iter().scan(0, |total, &other| {
                *total += passing[other];
                Some(*total)
            });
            let totals = [0].into_iter().chain(later).collect_vec();
            let best = totals.iter().position_min().filter(|&best| totals[best] < totals[now]);
            has_moved |= best.is_some();
            order.insert(best.unwrap_or(now), node);
        }
        if !has_moved {
            break;
        }
    }
    order
}
