//! Which operation feeds which.

use itertools::Itertools;
use smallvec::SmallVec;

use super::{Act, BRANCH, INPUT, Label, ORDER, Reader, hash};
use crate::syntax::NodeId;

/// A value is followed through so many local variables in a row.
const PASSES: usize = 4;
/// A value is known by so many of the operations that it may come from.
const MOST_SOURCES: usize = 4;

type Sources = SmallVec<[Label; MOST_SOURCES]>;

impl Reader<'_> {
    /// Works out the sources of each node's value, children first, and in the last pass keeps what meets what.
    pub(super) fn follow_values(&mut self, nodes: &[NodeId]) {
        fn join(into: &mut Sources, from: &Sources) {
            for label in from {
                if let Err(at @ ..MOST_SOURCES) = into.binary_search(label) {
                    into.truncate(MOST_SOURCES - 1);
                    into.insert(at, *label);
                }
            }
        }
        let tree = self.tree;
        let nodes = nodes.iter().rev().filter(|&&node| tree.is_named(node) && self.acts[node as usize] != Act::Silent);
        let (nodes, input) = (nodes.copied().collect_vec(), Sources::from_slice(&[INPUT]));
        let mut variables = vec![Sources::new(); self.variables.len()];
        let mut values = vec![Sources::new(); tree.len() as usize];
        let flow = |from: Label, to: Label| hash([from, to]) as u32;
        for is_last in (1..=PASSES).map(|pass| pass == PASSES) {
            for &(variable, value) in &self.writes {
                join(&mut variables[variable], value.map_or(&input, |value| &values[value as usize]));
            }
            nodes.iter().for_each(|&node| values[node as usize].clear());
            for &node in &nodes {
                let mut value = std::mem::take(&mut values[node as usize]);
                let is_counter =
                    |child| matches!(self.acts[child as usize], Act::Local(it) if variables[it].is_empty());
                let mut apply = |label: Label, to: &Sources| {
                    let flows = to.iter().filter(|&&from| from != label).map(|&from| flow(from, label));
                    let own = flows.chain((label != BRANCH).then_some(label));
                    self.features.extend(own.filter(|_| is_last).map(|it| (node, it)));
                    Sources::from_slice(&[label])
                };
                match self.acts[node as usize] {
                    Act::Local(variable) => value.clone_from(&variables[variable]),
                    Act::Input => value.clone_from(&input),
                    Act::Operator(_) | Act::Comparison if value.is_empty() => {}
                    Act::Comparison if tree.children(node).any(is_counter) => value.clear(),
                    Act::Comparison => value = apply(ORDER, &value),
                    Act::Operation(label) | Act::Operator(label) => value = apply(label, &value),
                    Act::Choice => {
                        let test = apply(ORDER, &value);
                        apply(BRANCH, &test);
                    }
                    Act::Pass | Act::Silent => {}
                }
                if !self.is_kept[node as usize] {
                    join(&mut values[tree.parent(node) as usize], &value);
                }
                values[node as usize] = value;
            }
        }
        for &(node, to) in &self.uses {
            self.features.extend(values[node as usize].iter().map(|&from| (node, flow(from, to))));
        }
    }
}
