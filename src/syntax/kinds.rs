//! The nodes of a tree by their kind, each with a summary of its children.

use super::tree::{Node, NodeId};

/// A Bloom filter of the fields, kinds and lengths of a node's children. It rules out most patterns without a search.
pub(super) type Summary = u128;

pub(super) struct Kinds {
    /// By kind, then in preorder.
    nodes: Vec<NodeId>,
    /// Where those of each [`slot`] start.
    starts: Vec<u32>,
    /// By node.
    pub summaries: Vec<Summary>,
}

impl Kinds {
    pub fn of(all: &[Node]) -> Self {
        let (mut starts, mut summaries) = (Vec::new(), vec![0; all.len()]);
        for node in all {
            if starts.len() <= slot(node.kind) + 1 {
                starts.resize(slot(node.kind) + 2, 0);
            }
            starts[slot(node.kind)] += 1;
        }
        let mut sum = 0;
        for end in &mut starts {
            sum += *end;
            *end = sum;
        }
        let mut nodes = vec![0; all.len()];
        for (id, &Node { kind, field, parent, start, end, .. }) in all.iter().enumerate().rev() {
            starts[slot(kind)] -= 1;
            nodes[starts[slot(kind)] as usize] = id as NodeId;
            summaries[parent as usize] |=
                child_bit(field, kind) | child_bit(field, 0) | child_bit(0, kind) | length_bit(field, end - start);
        }
        Self { nodes, starts, summaries }
    }

    pub fn nodes(&self, kind: u16) -> &[NodeId] {
        match self.starts.get(slot(kind)..slot(kind) + 2) {
            Some(&[start, end]) => &self.nodes[start as usize..end as usize],
            _ => &[],
        }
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
