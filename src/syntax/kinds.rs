//! The nodes of a tree by their kind, each with a summary of its children.

use super::tree::{Node, NodeId};

/// A Bloom filter of the fields, kinds and lengths of a node's children. It rules out most patterns without a search.
pub(super) type Summary = u128;

pub(super) struct Kinds {
    /// By kind, then in preorder.
    nodes: Vec<NodeId>,
    /// In the same order.
    summaries: Vec<Summary>,
    /// Where those of each [`slot`] end.
    ends: Vec<u32>,
}

impl Kinds {
    pub fn of(all: &[Node]) -> Self {
        let mut ends = vec![0; all.iter().map(|node| slot(node.kind)).max().unwrap_or(0) + 1];
        all.iter().for_each(|node| ends[slot(node.kind)] += 1);
        let mut sum = 0;
        for end in &mut ends {
            sum += std::mem::replace(end, sum);
        }
        let (mut nodes, mut summaries, mut places) = (vec![0; all.len()], vec![0; all.len()], vec![0; all.len()]);
        for (id, &Node { kind, field, parent, start, end, .. }) in all.iter().enumerate() {
            places[id] = ends[slot(kind)];
            ends[slot(kind)] += 1;
            nodes[places[id] as usize] = id as NodeId;
            summaries[places[parent as usize] as usize] |=
                child_bit(field, kind) | child_bit(field, 0) | child_bit(0, kind) | length_bit(field, end - start);
        }
        Self { nodes, ends, summaries }
    }

    pub fn nodes(&self, kind: u16) -> impl Iterator<Item = (&NodeId, &Summary)> {
        let end_of = |slot: usize| self.ends.get(slot).map_or(self.nodes.len(), |end| *end as usize);
        let places = slot(kind).checked_sub(1).map_or(0, end_of)..end_of(slot(kind));
        self.nodes[places.clone()].iter().zip(&self.summaries[places])
    }
}

/// The kind of errors is the highest number, and so comes first.
fn slot(kind: u16) -> usize {
    kind.wrapping_add(1).into()
}

/// The bit of a child of this field and kind, either of which may be 0 for any.
pub(super) fn child_bit(field: u16, kind: u16) -> Summary {
    (1u64 << ((u32::from(field) * 37 + u32::from(kind)) % 64)).into()
}

/// The bit of a child of this field that is so many bytes long.
pub(super) fn length_bit(field: u16, length: u32) -> Summary {
    Summary::from(1u64 << ((u32::from(field) * 37 + length) % 64)) << 64
}
