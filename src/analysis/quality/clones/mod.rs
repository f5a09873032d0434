//! Functions that are copies of each other: exactly, with other names, or with a few statements changed.

mod candidates;
mod distance;
mod fragment;

use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use rayon::prelude::*;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;
use strum::{EnumIter, IntoStaticStr};

use self::distance::{overlap, similarity};
pub(super) use self::fragment::Fragment;
use super::digest::Digests;
use crate::analysis::Codebase;
use crate::analysis::syntax::language_of;
use crate::snapshot::{Graph, SymbolId, SymbolView};

/// The share of their names and literals that two functions need in common, unless their shapes leave no doubt.
const SHARED_WORDS: f64 = 0.65;

/// What counts as a copy.
#[derive(Clone, Copy)]
pub struct Thresholds {
    pub similarity: f64,
    pub lines: usize,
    pub nodes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Likeness {
    /// The same but for layout, comments and the function's own name.
    Exact,
    /// The same but for names and literals.
    Renamed,
    NearMiss,
}

pub struct Group {
    /// In row order.
    pub members: Vec<SymbolId>,
    pub likeness: Likeness,
    /// Of the weakest link that holds the group together.
    pub similarity: f64,
    /// Those of all members but the longest: what merging them would save.
    pub lines: usize,
}

#[derive(Clone, Copy)]
struct Function<'a> {
    symbol: SymbolView<'a>,
    fragment: &'a Fragment,
}

/// The groups among `symbols`, those with the most lines first. A looser group includes the stricter ones within it.
pub fn find(code: Codebase<'_>, digests: &Digests<'_>, symbols: &RoaringBitmap, least: Thresholds) -> Vec<Group> {
    let graph = code.graph;
    let functions = digests.of_files.iter().flat_map(|(file, digest)| {
        let family = language_of(*file).map(|language| language.family);
        let symbol = move |fragment: &Fragment| graph.symbol(SymbolId(file.symbol().0 + fragment.index));
        digest.fragments.iter().map(move |fragment| (family, Function { symbol: symbol(fragment), fragment }))
    });
    let counts = |Function { symbol, fragment }: &Function| {
        symbols.contains(symbol.id().0) && fragment.lines >= least.lines && fragment.shape.len() >= least.nodes
    };
    let families = functions.filter(|(_, function)| counts(function)).into_group_map();
    let mut groups = families.into_values().flat_map(|family| in_family(code, &family, least)).collect_vec();
    drop_nested(graph, &mut groups);
    groups.sort_by_cached_key(|group| (usize::MAX - group.lines, graph.order(group.members[0]), group.likeness));
    groups
}

/// `functions` are in row order, which makes the result independent of the index's past.
fn in_family(code: Codebase<'_>, functions: &[Function], least: Thresholds) -> Vec<Group> {
    let group = |members: Vec<Function>, likeness, similarity| {
        let sizes = members.iter().map(|member| member.fragment.lines);
        let lines = sizes.clone().sum::<usize>() - sizes.max().unwrap_or_default();
        let members = members.iter().map(|member| member.symbol.id()).sorted_by_key(|&id| code.graph.order(id));
        Group { members: members.collect(), likeness, similarity, lines }
    };
    let mut groups = Vec::new();
    let shapes = partition(functions.iter().copied(), |function| &function.fragment.shape[..]);
    for same_shape in shapes.iter().filter(|same| same.len() > 1) {
        let wordings = partition(same_shape.iter().copied(), |function| function.fragment.wording);
        groups.extend((wordings.len() > 1).then(|| group(same_shape.clone(), Likeness::Renamed, 1.0)));
        groups.extend(wordings.into_iter().filter(|same| same.len() > 1).map(|same| group(same, Likeness::Exact, 1.0)));
    }
    for (similarity, members) in link(shapes.len(), near_misses(code, &shapes, least.similarity)) {
        let members = members.into_iter().flat_map(|shape| shapes[shape].iter().copied()).collect();
        groups.push(group(members, Likeness::NearMiss, similarity));
    }
    groups
}

/// The pairs of shapes that are at least so similar.
fn near_misses(code: Codebase<'_>, shapes: &[Vec<Function>], least: f64) -> Vec<(usize, usize, f64)> {
    /// Of many functions with one shape, only so many have their words compared.
    const SAMPLES: usize = 8;
    let tokens = shapes.iter().map(|same| &same[0].fragment.shape[..]).collect_vec();
    let verify = |(a, b): (usize, usize)| {
        let samples = shapes[a].iter().take(SAMPLES).cartesian_product(shapes[b].iter().take(SAMPLES));
        let apart = samples.filter(|(a, b)| !holds(a.symbol, b.symbol) && !holds(b.symbol, a.symbol));
        let words = apart.map(|(a, b)| overlap(&a.fragment.words, &b.fragment.words)).reduce(f64::max)?;
        let (a_len, b_len) = (tokens[a].len() as f64, tokens[b].len() as f64);
        let needed = if words >= SHARED_WORDS { least } else { least.max(beyond_chance(a_len.min(b_len))) };
        let may_pass = 2.0 * a_len.min(b_len) / (a_len + b_len) >= needed && !code.cancel.is_cancelled();
        let found = may_pass.then(|| similarity(tokens[a], tokens[b]))?;
        (found >= needed).then_some((a, b, found))
    };
    candidates::pairs(&tokens).into_par_iter().filter_map(|(a, b)| verify((a as usize, b as usize))).collect()
}

/// The similarity that unrelated functions of so many nodes seldom reach.
fn beyond_chance(nodes: f64) -> f64 {
    (0.72 + 1.3 / nodes.sqrt()).min(0.92)
}

/// Joins the closest pairs first, and gives each resulting set with the last similarity that it needed.
fn link(count: usize, mut pairs: Vec<(usize, usize, f64)>) -> Vec<(f64, Vec<usize>)> {
    pairs.sort_by(|a, b| b.2.total_cmp(&a.2));
    let (mut sets, mut weakest) = (UnionFind::new(count), vec![1.0; count]);
    for (a, b, similarity) in pairs {
        if sets.union(a, b) {
            weakest[sets.find_mut(a)] = similarity;
        }
    }
    let roots = sets.into_labeling();
    let linked = partition(0..count, |&shape| roots[shape]).into_iter().filter(|members| members.len() > 1);
    linked.map(|members| (weakest[roots[members[0]]], members)).collect()
}

/// Drops the groups that only repeat what is said of the functions around their members.
fn drop_nested(graph: &Graph, groups: &mut Vec<Group>) {
    let memberships = groups.iter().enumerate().flat_map(|(at, group)| group.members.iter().map(move |&id| (id, at)));
    let groups_of = memberships.into_group_map();
    let likenesses = groups.iter().map(|group| group.likeness).collect_vec();
    groups.retain(|group| {
        let holders: Option<Vec<_>> = group.members.iter().map(|&member| graph.symbol(member).enclosing()).collect();
        let Some(holders) = holders.filter(|holders| holders.iter().all_unique()) else { return true };
        let is_in = |at: &usize, holder| groups_of.get(holder).is_some_and(|groups| groups.contains(at));
        let mut outer = groups_of.get(&holders[0]).into_iter().flatten();
        !outer.any(|at| likenesses[*at] <= group.likeness && holders.iter().all(|holder| is_in(at, holder)))
    });
}

/// Splits items by a key. The parts, and the items in each, keep their order.
fn partition<T, K: std::hash::Hash + Eq>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let (mut parts, mut places) = (Vec::<Vec<T>>::new(), FxHashMap::default());
    for item in items {
        let place = *places.entry(key(&item)).or_insert(parts.len());
        parts.resize_with(parts.len().max(place + 1), Vec::new);
        parts[place].push(item);
    }
    parts
}

fn holds(outer: SymbolView, inner: SymbolView) -> bool {
    outer.path() == inner.path() && (outer.line()..=outer.end_line()).contains(&inner.line())
}
