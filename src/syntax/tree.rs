//! A syntax tree stored in preorder, so that a subtree is a range and no walk needs recursion.

use std::borrow::Cow;
use std::mem::offset_of;
use std::ops::Range;
use std::sync::OnceLock;

use tree_sitter::Language;
use tree_sitter::ffi::TSNode;

use super::kinds::Kinds;
use super::parser;

/// A node's place in preorder. The root is 0.
pub type NodeId = u32;

/// The kind that tree-sitter gives to text it could not parse.
pub(super) const ERROR: u16 = u16::MAX;

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Node {
    pub kind: u16,
    /// The field of the parent that holds this node, or 0.
    pub field: u16,
    pub named: bool,
    /// Allowed anywhere by the grammar, like a comment.
    pub extra: bool,
    /// Made up by the parser, to get past an error.
    pub missing: bool,
    pub start: u32,
    pub end: u32,
    pub parent: NodeId,
    /// The first node that is not in this subtree.
    pub after: NodeId,
}

// `flatten.c` writes nodes, and asserts the same numbers.
const _: () = {
    assert!(size_of::<Node>() == 24 && align_of::<Node>() == 4);
    assert!(offset_of!(Node, kind) == 0 && offset_of!(Node, field) == 2);
    assert!(offset_of!(Node, named) == 4 && offset_of!(Node, extra) == 5 && offset_of!(Node, missing) == 6);
    assert!(offset_of!(Node, start) == 8 && offset_of!(Node, end) == 12);
    assert!(offset_of!(Node, parent) == 16 && offset_of!(Node, after) == 20);
};

/// The syntax of one text.
pub struct Tree<'t> {
    pub(super) text: &'t str,
    pub(super) nodes: Vec<Node>,
    pub(super) errors: Vec<u32>,
    kinds: OnceLock<Kinds>,
}

unsafe extern "C" {
    /// See `flatten.c`.
    fn tql_flatten(root: TSNode, nodes: *mut Node, capacity: u32) -> u32;
}

impl<'t> Tree<'t> {
    /// Parses `source`, which is `text` or a rewriting of it that keeps every offset.
    ///
    /// Gives nothing if the parser needs far more work than a text of this size should.
    pub fn parse(grammar: &Language, source: &str, text: &'t str) -> Option<Self> {
        Some(Self::flatten(&parser::parse(grammar, source, None)?, text))
    }

    /// The same, but a source with errors makes way for what `mend` makes of it. Only what that changes is parsed again.
    pub fn parse_mending(
        grammar: &Language,
        source: &mut Cow<str>,
        text: &'t str,
        mend: impl FnOnce(&str) -> Option<String>,
    ) -> Option<Self> {
        let mut parsed = parser::parse(grammar, source, None)?;
        let tree = Self::flatten(&parsed, text);
        let Some(mended) = (!tree.errors.is_empty()).then(|| mend(source)).flatten() else { return Some(tree) };
        parser::mark_changes(&mut parsed, source, &mended);
        *source = mended.into();
        Some(Self::flatten(&parser::parse(grammar, source, Some(&parsed))?, text))
    }

    /// A text that has no grammar, as one node.
    pub fn whole(text: &'t str) -> Self {
        let end = text.len() as u32;
        let root =
            Node { kind: 0, field: 0, named: true, extra: false, missing: false, start: 0, end, parent: 0, after: 1 };
        Self { text, nodes: vec![root], errors: Vec::new(), kinds: OnceLock::new() }
    }

    fn flatten(parsed: &tree_sitter::Tree, text: &'t str) -> Self {
        let root = parsed.root_node();
        let count = root.descendant_count();
        let mut nodes = Vec::with_capacity(count);
        // SAFETY: The tree outlives the call, which fills as many nodes as it says and no more than there is room for.
        unsafe {
            let filled = tql_flatten(root.into_raw(), nodes.as_mut_ptr(), count as u32);
            nodes.set_len(filled as usize);
        }
        let faults = nodes.iter().filter(|node| node.kind == ERROR || node.missing);
        let errors = if root.has_error() { faults.map(|node| node.start).collect() } else { Vec::new() };
        Self { text, nodes, errors, kinds: OnceLock::new() }
    }

    /// The same text with other nodes, whose subtrees' ends are worked out from their parents.
    pub(super) fn with_nodes(self, mut nodes: Vec<Node>) -> Self {
        for (id, node) in nodes.iter_mut().enumerate() {
            node.after = id as u32 + 1;
        }
        for id in (1..nodes.len()).rev() {
            let Node { parent, after, .. } = nodes[id];
            nodes[parent as usize].after = after.max(nodes[parent as usize].after);
        }
        Self { nodes, kinds: OnceLock::new(), ..self }
    }

    /// The tree of a translation as one of the `text` that was translated, in which there are some more `errors`.
    pub fn moved_to<'o>(
        self,
        text: &'o str,
        origin: impl Fn(Range<usize>) -> Range<usize>,
        errors: &[u32],
    ) -> Tree<'o> {
        let mut nodes = self.nodes;
        for (id, node) in nodes.iter_mut().enumerate() {
            let bytes = if id == 0 { 0..text.len() } else { origin(node.start as usize..node.end as usize) };
            (node.start, node.end) = (bytes.start as u32, bytes.end as u32);
        }
        let own = self.errors.iter().map(|&at| origin(at as usize..at as usize + 1).start as u32);
        let mut errors: Vec<u32> = own.chain(errors.iter().copied()).collect();
        errors.sort_unstable();
        Tree { text, nodes, errors, kinds: OnceLock::new() }
    }

    pub(super) fn kinds(&self) -> &Kinds {
        self.kinds.get_or_init(|| Kinds::of(&self.nodes))
    }

    pub(super) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    #[expect(clippy::len_without_is_empty, reason = "a tree always has a root")]
    pub fn len(&self) -> u32 {
        self.nodes.len() as u32
    }

    /// The grammar's number for the node's type.
    pub fn kind(&self, id: NodeId) -> u16 {
        self.node(id).kind
    }

    /// The grammar's number for the field of the parent that holds the node, or 0.
    pub fn field(&self, id: NodeId) -> u16 {
        self.node(id).field
    }

    /// Whether the node is more than a keyword or punctuation.
    pub fn is_named(&self, id: NodeId) -> bool {
        self.node(id).named
    }

    /// Whether the grammar allows the node anywhere, as it does a comment.
    pub fn is_extra(&self, id: NodeId) -> bool {
        self.node(id).extra
    }

    /// Whether the parser skipped the node's text to get past an error.
    pub fn is_error(&self, id: NodeId) -> bool {
        self.kind(id) == ERROR
    }

    pub fn start(&self, id: NodeId) -> u32 {
        self.node(id).start
    }

    pub fn end(&self, id: NodeId) -> u32 {
        self.node(id).end
    }

    pub fn text(&self, id: NodeId) -> &'t str {
        self.slice(self.start(id)..self.end(id))
    }

    /// All of the text, also where the root leaves out blanks.
    pub fn source(&self) -> &'t str {
        self.text
    }

    pub fn slice(&self, bytes: Range<u32>) -> &'t str {
        self.text.get(bytes.start as usize..bytes.end as usize).unwrap_or_default()
    }

    /// The root is its own parent.
    pub fn parent(&self, id: NodeId) -> NodeId {
        self.node(id).parent
    }

    /// The node and all below it.
    pub fn subtree(&self, id: NodeId) -> Range<NodeId> {
        id..self.node(id).after
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let end = self.node(id).after;
        let within = move |child: NodeId| (child < end).then_some(child);
        std::iter::successors(within(id + 1), move |&child| within(self.node(child).after))
    }

    /// The siblings before a node, nearest first.
    pub fn siblings_before(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let parent = self.parent(id);
        let previous = move |node: NodeId| {
            let mut sibling = node.checked_sub(1).filter(|&before| before != parent)?;
            while self.parent(sibling) != parent {
                sibling = self.parent(sibling);
            }
            Some(sibling)
        };
        std::iter::successors(previous(id), move |&sibling| previous(sibling))
    }

    /// The outermost node that covers exactly these bytes.
    pub fn spanning(&self, bytes: Range<u32>) -> Option<NodeId> {
        let first = self.nodes.partition_point(|node| node.start < bytes.start) as NodeId;
        (first..self.len()).take_while(|&id| self.start(id) == bytes.start).find(|&id| self.end(id) == bytes.end)
    }

    /// The offsets at which the text breaks the grammar.
    pub fn errors(&self) -> &[u32] {
        &self.errors
    }
}
