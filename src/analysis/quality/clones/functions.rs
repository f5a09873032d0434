//! Whole functions that are copies of each other.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::differences::has_the_lines_of;
use super::distance::{common_subsequence, overlap};
use super::linkage::{link, partition};
use super::tokens::{Word, hash};
use super::{Fragment, Group, Likeness, Search, Unit, candidates};
use crate::snapshot::Graph;

/// The tokens in a shingle.
const SHINGLE: usize = 5;
/// A function with fewer features does too little to be told from others by them.
const FEWEST_FEATURES: usize = 12;
/// The share of their features that semantic copies have in common.
const SHARED_FEATURES: f64 = 0.85;

pub struct Function<'a> {
    pub fragment: Fragment,
    pub features: &'a [u32],
    pub untyped: u64,
}

/// `functions` are in row order, which makes the result independent of the index's past.
pub fn find(search: Search<'_>, functions: &[Function]) -> Vec<Group> {
    let fragments = functions.iter().map(|function| &function.fragment);
    let mut groups = by_features(search, functions);
    groups.extend(by_shape(search, fragments.filter(|fragment| search.least.admit(fragment))));
    // Statements in another order are a near miss too, which says less.
    let mut groups = groups.into_iter().unique_by(|group| group.symbols().collect_vec()).collect();
    drop_nested(search.code.graph, &mut groups);
    groups
}

/// A looser group includes the stricter ones within it.
fn by_shape<'a>(search: Search<'_>, functions: impl Iterator<Item = &'a Fragment>) -> Vec<Group> {
    let group = |members: &[&Fragment], likeness, similarity| {
        search.group(members.iter().copied(), Unit::Function, likeness, similarity)
    };
    let (shapes, mut groups) = (partition(functions, |&function| function.shape()), Vec::new());
    for same_shape in shapes.iter().filter(|same| same.len() > 1) {
        let wordings = partition(same_shape.iter().copied(), |function| function.wording(Word::text));
        groups.extend((wordings.len() > 1).then(|| group(same_shape, Likeness::Renamed, 1.0)));
        groups.extend(wordings.iter().filter(|same| same.len() > 1).map(|same| group(same, Likeness::Exact, 1.0)));
    }
    let alike = |a: usize, b: usize| {
        /// Of many functions with one shape, only so many have their words compared.
        const SAMPLES: usize = 8;
        let samples = shapes[a].iter().take(SAMPLES).cartesian_product(shapes[b].iter().take(SAMPLES));
        let apart = samples.filter(|(a, b)| search.may_compare(a, b)).map(|(a, b)| (a, b, a.shared_words(b)));
        let (a, b, _) = apart.max_by(|x, y| x.2.total_cmp(&y.2))?;
        a.near_miss(b, search.least.similarity)
    };
    let pairs = candidates::pairs(&shapes, |same| same[0].shape().windows(SHINGLE).map(hash).collect());
    let pairs = pairs.into_par_iter().filter_map(|(a, b)| Some((a, b, alike(a, b)?))).collect();
    for (similarity, set) in link(shapes.len(), pairs, alike) {
        let members = set.into_iter().flat_map(|shape| shapes[shape].iter().copied()).collect_vec();
        groups.push(group(&members, Likeness::NearMiss, similarity));
    }
    groups
}

/// Functions that do the same in other syntax. The shorter one may be below the thresholds, as a comprehension is.
fn by_features(search: Search<'_>, functions: &[Function]) -> Vec<Group> {
    let busy = functions.iter().filter(|function| function.features.len() >= FEWEST_FEATURES);
    let variants = partition(busy, |&it| (it.fragment.shape(), it.fragment.wording(Word::fixed)));
    let alike = |a: usize, b: usize| {
        let (a, b) = (variants[a][0], variants[b][0]);
        // 1 is kept for copies of one shape.
        let shared = overlap(a.features, b.features).min(0.99);
        let is_enough = shared >= search.least.similarity.max(SHARED_FEATURES);
        let is_large = search.least.admit(&a.fragment) || search.least.admit(&b.fragment);
        (is_enough && is_large && search.may_compare(&a.fragment, &b.fragment) && is_rewritten(a, b)).then_some(shared)
    };
    let pairs = candidates::pairs(&variants, |same| same[0].features.iter().copied().map(u64::from).collect());
    let pairs = pairs.into_par_iter().filter_map(|(a, b)| Some((a, b, alike(a, b)?))).collect();
    let group = |(similarity, set): (f64, Vec<usize>)| {
        let members = set.into_iter().flat_map(|variant| &variants[variant]).map(|function| &function.fragment);
        search.group(members, Unit::Function, Likeness::Semantic, similarity)
    };
    link(variants.len(), pairs, alike).into_iter().map(group).collect()
}

/// Whether two functions differ in how they are written, more than in what they do.
fn is_rewritten(one: &Function, other: &Function) -> bool {
    /// An edit of fewer tokens is a `not`, or another operator.
    const FEWEST_EDITS: usize = 5;
    /// With fewer tokens of its own, the shorter one is the longer without some statements.
    const FEWEST_OWN: usize = 2;
    let (a, b, shared) = (&one.fragment, &other.fragment, overlap(one.features, other.features));
    let (common, nodes) = (common_subsequence(a.shape(), b.shape()), [a.span.nodes(), b.span.nodes()]);
    let own = nodes.map(|nodes| nodes - common);
    let is_restructured =
        one.untyped != other.untyped && own[0] + own[1] >= FEWEST_EDITS && own[0].min(own[1]) >= FEWEST_OWN;
    let similarity = 2.0 * common as f64 / (nodes[0] + nodes[1]) as f64;
    has_the_lines_of(a, b) || is_restructured && (shared == 1.0 || shared > similarity + 0.05)
}

/// Drops the groups that only repeat what is said of the functions around their members.
fn drop_nested(graph: &Graph, groups: &mut Vec<Group>) {
    let memberships = groups.iter().enumerate().flat_map(|(at, group)| group.symbols().map(move |id| (id, at)));
    let groups_of = memberships.into_group_map();
    let likenesses = groups.iter().map(|group| group.likeness).collect_vec();
    let members: Vec<FxHashSet<_>> = groups.iter().map(|group| group.symbols().collect()).collect();
    groups.retain(|group| {
        let holders: Option<Vec<_>> = group.symbols().map(|member| graph.symbol(member).enclosing()).collect();
        let Some(holders) = holders.filter(|holders| holders.iter().all_unique()) else { return true };
        let mut outer = groups_of.get(&holders[0]).into_iter().flatten();
        !outer.any(|&at| likenesses[at] <= group.likeness && holders.iter().all(|holder| members[at].contains(holder)))
    });
}
