//! Finds the names within a token that a grammar leaves whole, such as the code spans of a paragraph.

use super::pattern::{Condition, Pattern, Patterns};
use super::tree::{Node, NodeId, Tree};

/// Patterns that capture a node, test it by `#match?`, and say `(#set! split KIND)`.
pub struct Splitter(pub Patterns);

impl Splitter {
    /// Gives each captured node a child of that kind for each match, or for its first group if the regex has groups.
    pub fn apply<'t>(&self, tree: Tree<'t>) -> Tree<'t> {
        let mut pieces = Vec::new();
        if !self.0.patterns().is_empty() {
            self.0.find(&tree, |pattern, captures| {
                let pattern = &self.0.patterns()[pattern];
                pieces.extend(
                    captures.last().and_then(|last| self.pieces(&tree, last.node, pattern)).unwrap_or_default(),
                );
            });
        }
        if pieces.is_empty() {
            return tree;
        }
        pieces.sort_by_key(|piece| piece.parent);
        let mut nodes = Vec::with_capacity(tree.nodes.len() + pieces.len());
        let (mut moved, mut pieces) = (vec![0; tree.nodes.len()], pieces.into_iter().peekable());
        for (id, node) in tree.nodes.iter().enumerate() {
            moved[id] = nodes.len() as NodeId;
            nodes.push(Node { parent: moved[node.parent as usize], ..*node });
            while let Some(piece) = pieces.next_if(|piece| piece.parent as usize == id) {
                nodes.push(Node { parent: moved[id], ..piece });
            }
        }
        tree.with_nodes(nodes)
    }

    fn pieces(&self, tree: &Tree, parent: NodeId, pattern: &Pattern) -> Option<Vec<Node>> {
        let Condition::Matches(regex) = &pattern.predicates.last()?.condition else { return None };
        let kind = self.0.grammar().id_for_node_kind(pattern.settings.first()?.1.first()?, true);
        let (group, offset) = (usize::from(regex.captures_len() > 1), tree.start(parent));
        let found = regex.captures_iter(tree.text(parent)).filter_map(|found| found.get(group));
        let piece = |text: regex::Match| {
            let (start, end) = (offset + text.start() as u32, offset + text.end() as u32);
            Node { kind, field: 0, named: true, extra: false, missing: false, start, end, parent, after: 0 }
        };
        Some(found.map(piece).collect())
    }
}
