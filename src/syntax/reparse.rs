//! Parses again the brackets that a grammar leaves as bare tokens, such as the arguments of a Rust macro.

use std::borrow::Cow;

use super::matcher::Capture;
use super::pattern::Patterns;
use super::tree::{Node, Tree};

/// Brackets within brackets are parsed once for each level, so the depth bounds the work.
const MAX_DEPTH: u32 = 6;

/// Patterns that capture a bracketed node and say, by `(#set! as "f($);" ..)`, what its inside may be read as.
///
/// A node that is captured as `@text` has no brackets, and one that is captured as `@hole` is read as blanks.
pub struct Reparser(pub Patterns);

impl Reparser {
    /// Gives each captured node the children of the first reading that has no syntax error.
    pub fn apply<'t>(&self, tree: Tree<'t>, source: &str) -> Tree<'t> {
        if self.0.patterns().is_empty() { tree } else { self.graft(tree, source, 0) }
    }

    fn graft<'t>(&self, tree: Tree<'t>, source: &str, depth: u32) -> Tree<'t> {
        let (mut marked, mut source) = (Vec::new(), Cow::Borrowed(source));
        self.0.find(&tree, |pattern, captures| {
            let is_hole = |capture: &&Capture| self.name_of(**capture) == "hole";
            for hole in captures.iter().filter(is_hole) {
                let bytes = tree.start(hole.node) as usize..tree.end(hole.node) as usize;
                source.to_mut().replace_range(bytes.clone(), &" ".repeat(bytes.len()));
            }
            let last = captures.iter().rfind(|capture| !is_hole(capture));
            marked.extend(last.map(|last| (last.node, (pattern, u32::from(self.name_of(*last) != "text")))))
        });
        if marked.is_empty() || depth == MAX_DEPTH {
            return tree;
        }
        marked.sort_unstable();
        marked.dedup_by_key(|(node, _)| *node);

        let mut nodes: Vec<Node> = Vec::with_capacity(tree.nodes.len());
        let mut moved = vec![0; tree.nodes.len()];
        let (mut id, mut failed_until) = (0, Vec::new());
        for (node, mark) in marked.into_iter().map(|(node, mark)| (node, Some(mark))).chain([(tree.len() - 1, None)]) {
            // It lay within a node that was read anew.
            if node < id {
                continue;
            }
            for old in id..=node {
                moved[old as usize] = nodes.len() as u32;
                nodes.push(Node { parent: moved[tree.parent(old) as usize], ..*tree.node(old) });
            }
            id = node + 1;
            failed_until.retain(|&after| node < after);
            let level = depth + failed_until.len() as u32;
            let Some(mark) = mark.filter(|_| level < MAX_DEPTH) else { continue };
            if self.read_inside(tree.node(node), &source, mark, level, &mut nodes) {
                id = tree.node(node).after;
            } else {
                failed_until.push(tree.node(node).after);
            }
        }
        tree.with_nodes(nodes)
    }

    fn name_of(&self, capture: Capture) -> &str {
        &self.0.capture_names()[usize::from(capture.index)]
    }

    /// Appends the nodes of the inside of `outer`, whose copy is the last of `nodes`.
    fn read_inside(&self, outer: &Node, source: &str, mark: (usize, u32), depth: u32, nodes: &mut Vec<Node>) -> bool {
        let (pattern, bracket) = mark;
        let start = outer.start + bracket;
        let inside = source.get(start as usize..outer.end.saturating_sub(bracket) as usize).unwrap_or_default();
        let readings = self.0.patterns()[pattern].settings.iter().flat_map(|(_, readings)| readings);
        for (before, after) in readings.filter_map(|reading| reading.split_once('$')) {
            let source = format!("{before}{inside}\n{after}");
            let sound = Tree::parse(self.0.grammar(), &source, &source).filter(|inner| inner.errors.is_empty());
            let Some(inner) = sound else { continue };
            let inner = self.graft(inner, &source, depth + 1);
            let (first, last) = (before.len() as u32, (before.len() + inside.len()) as u32);
            let mut moved = vec![nodes.len() as u32 - 1; inner.nodes.len()];
            for (old, node) in inner.nodes.iter().enumerate().filter(|(_, n)| first <= n.start && n.end <= last) {
                let parent = moved[node.parent as usize];
                moved[old] = nodes.len() as u32;
                nodes.push(Node { parent, start: node.start - first + start, end: node.end - first + start, ..*node });
            }
            return true;
        }
        false
    }
}
