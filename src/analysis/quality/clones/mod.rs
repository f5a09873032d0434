//! Functions and blocks that are copies of each other: exactly, with other names, with a few statements changed, or in
//! other syntax.

mod behaviour;
mod blocks;
mod candidates;
mod differences;
mod distance;
mod fragment;
mod functions;
mod linkage;
mod tokens;

use std::cmp::Reverse;

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;
use strum::{EnumIter, IntoStaticStr};

use self::blocks::Run;
pub use self::differences::{Difference, Lines, differences};
pub use self::fragment::Fragment;
use self::functions::Function;
use self::tokens::Span;
pub(super) use self::tokens::Tokens;
use super::digest::Digests;
use crate::analysis::Codebase;
use crate::analysis::syntax::language_of;
use crate::snapshot::{Graph, SymbolId};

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
    /// The same but for layout, comments and a function's own name.
    Exact,
    /// The same but for names and literals.
    Renamed,
    NearMiss,
    /// The same calls, control flow and use of data, in other syntax.
    Semantic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Unit {
    Function,
    Block,
}

pub struct Group {
    /// By file and line.
    pub members: Vec<Fragment>,
    pub unit: Unit,
    pub likeness: Likeness,
    /// Of the two members that are least alike.
    pub similarity: f64,
    /// Those of all members but the longest: what merging them would save.
    pub lines: usize,
}

#[derive(Clone, Copy)]
struct Search<'a> {
    code: Codebase<'a>,
    least: Thresholds,
}

/// The groups within `symbols`, those with the most lines first.
pub fn find(code: Codebase<'_>, digests: &Digests<'_>, symbols: &RoaringBitmap, least: Thresholds) -> Vec<Group> {
    let (graph, search, mut groups) = (code.graph, Search { code, least }, Vec::new());
    let family = |file| language_of(file).map(|language| language.family);
    for files in digests.of_files.iter().into_group_map_by(|(file, _)| family(*file)).into_values() {
        let (mut functions, mut runs, mut owners) = (Vec::new(), Vec::new(), FxHashMap::default());
        for (view, digest) in files {
            let (file, tokens, owner) = (view.symbol(), &digest.tokens, code.owners(*view));
            functions.extend(tokens.functions.iter().map(|function| Function {
                fragment: Fragment::new(SymbolId(file.0 + function.index), file, tokens, function.span),
                features: &function.features,
                untyped: function.untyped,
            }));
            runs.extend(tokens.runs.iter().map(|spans| {
                let holder = holder(graph, &owner, spans[0].through(spans[spans.len() - 1]));
                Run { holder, file, tokens, spans }
            }));
            owners.insert(file, owner);
        }
        functions.retain(|function| symbols.contains(function.fragment.symbol.0));
        runs.retain(|run| symbols.contains(run.holder.0));
        groups.extend(functions::find(search, &functions));
        for mut group in blocks::find(search, &runs) {
            group.members.iter_mut().for_each(|block| block.symbol = holder(graph, &owners[&block.file], block.span));
            groups.push(group);
        }
    }
    groups.sort_by_cached_key(|group| {
        let places = group.members.iter().map(|member| member.place(graph)).collect_vec();
        (Reverse(group.lines), places, group.unit, group.likeness)
    });
    drop_repeats(&mut groups);
    groups
}

/// The innermost symbol that has all the lines of a span.
fn holder(graph: &Graph, owner: impl Fn(u32) -> SymbolId, span: Span) -> SymbolId {
    let outwards = std::iter::successors(Some(owner(span.line)), |&inner| graph.symbol(inner).enclosing());
    let around = outwards.take_while_inclusive(|&symbol| graph.symbol(symbol).end_line() < span.end_line);
    around.last().unwrap_or_else(|| owner(span.line))
}

/// Drops the groups of blocks that add no copy to the groups of functions, and to those before them.
fn drop_repeats(groups: &mut Vec<Group>) {
    type Covered = FxHashMap<SymbolId, RoaringBitmap>;
    let cover = |covered: &mut Covered, group: &Group| {
        for Fragment { file, span, .. } in &group.members {
            covered.entry(*file).or_default().insert_range(span.line..=span.end_line);
        }
    };
    let mut covered = Covered::default();
    groups.iter().filter(|group| group.unit == Unit::Function).for_each(|group| cover(&mut covered, group));
    groups.retain(|group| {
        let is_new = |block: &Fragment| {
            let (lines, known) = (block.code_lines(), covered.get(&block.file));
            2 * lines.iter().filter(|&&line| known.is_some_and(|known| known.contains(line))).count() < lines.len()
        };
        let stays = group.unit == Unit::Function || group.members.iter().any(is_new);
        if stays {
            cover(&mut covered, group);
        }
        stays
    });
}

impl Thresholds {
    fn admit(self, fragment: &Fragment) -> bool {
        fragment.span.nodes() >= self.nodes && fragment.code_lines().len() >= self.lines
    }
}

impl Group {
    pub fn symbols(&self) -> impl Iterator<Item = SymbolId> {
        self.members.iter().map(|member| member.symbol)
    }
}

impl Search<'_> {
    fn may_compare(self, a: &Fragment, b: &Fragment) -> bool {
        !a.overlaps(b) && !self.code.cancel.is_cancelled()
    }

    fn group<'f>(
        self,
        members: impl Iterator<Item = &'f Fragment>,
        unit: Unit,
        likeness: Likeness,
        similarity: f64,
    ) -> Group {
        let mut members = members.cloned().sorted_by_key(|member| member.place(self.code.graph)).collect_vec();
        members.dedup_by(|a, b| unit == Unit::Block && a.overlaps(b));
        let sizes = members.iter().map(|member| member.code_lines().len());
        let lines = sizes.clone().sum::<usize>() - sizes.max().unwrap_or_default();
        Group { members, unit, likeness, similarity, lines }
    }
}
