//! Folders that use each other, and the fewest uses to cut so that they no longer do.

use std::collections::BTreeMap;

use itertools::Itertools;
use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::feedback::{EXACT_UP_TO, lightest_cut};
use crate::languages::folder_of;
use crate::snapshot::{SiteId, SiteView};

/// Which folders are compared.
#[derive(Clone, Copy)]
pub struct Grain {
    /// Folders below this count as the one above them.
    pub depth: usize,
    /// The files and subfolders of each folder are compared with each other, each with all that is below it.
    pub siblings: bool,
}

pub struct Cycle<'g> {
    /// In path order.
    pub members: Vec<&'g str>,
    pub cut: Vec<Tie<'g>>,
    /// Whether no smaller cut can exist.
    pub is_least: bool,
}

/// The uses of one folder by another.
#[derive(Clone, Copy)]
pub struct Tie<'g> {
    pub from: &'g str,
    pub to: &'g str,
    pub uses: usize,
    pub first: SiteId,
}

impl Grain {
    /// What stands for two files, unless that is the same.
    pub fn ends<'p>(self, from: &'p str, to: &'p str) -> Option<(&'p str, &'p str)> {
        let [from, to] = if self.siblings {
            let shared = from.split('/').zip(to.split('/')).take_while(|(one, other)| one == other).count();
            [from, to].map(|path| leading(path, self.depth.min(shared + 1)))
        } else {
            [from, to].map(|path| Some(leading(folder_of(path), self.depth)).filter(|it| !it.is_empty()).unwrap_or("."))
        };
        (from != to).then_some((from, to))
    }
}

/// The first `depth` names of a path.
pub fn leading(path: &str, depth: usize) -> &str {
    path.match_indices('/').nth(depth.saturating_sub(1)).map_or(path, |(end, _)| &path[..end])
}

/// The cycles that `sites`, which come in row order, make. They are in the order of their first members.
pub fn cycles<'g>(sites: impl Iterator<Item = SiteView<'g>>, grain: Grain) -> Vec<Cycle<'g>> {
    let mut ties = BTreeMap::new();
    let crossing = sites.filter_map(|site| Some((site, grain.ends(site.file().path(), site.target()?.path()?)?)));
    // An import of a package has a site for each of its files.
    for (site, (from, to)) in crossing.unique_by(|(site, ends)| (site.file().id(), site.position(), *ends)) {
        ties.entry((from, to)).or_insert(Tie { from, to, uses: 0, first: site.id() }).uses += 1;
    }
    let network = DiGraphMap::<_, (), FxBuildHasher>::from_edges(ties.keys().copied());
    let groups = kosaraju_scc(&network).into_iter().filter(|group| group.len() > 1);
    let cycle = |members: Vec<&'g str>| {
        let places: FxHashMap<_, _> = members.iter().copied().zip(0..).collect();
        let within = members.iter().flat_map(|&from| network.neighbors(from).map(move |to| (from, to)));
        let within = within.filter(|(_, to)| places.contains_key(to)).map(|ends| ties[&ends]).collect_vec();
        let edges = within.iter().map(|tie| (places[tie.from], places[tie.to], tie.uses)).collect_vec();
        let cut = lightest_cut(members.len(), &edges).into_iter().map(|place| within[place]).collect();
        Cycle { is_least: members.len() <= EXACT_UP_TO, members, cut }
    };
    groups.map(|group| group.into_iter().sorted().collect_vec()).sorted().map(cycle).collect()
}
