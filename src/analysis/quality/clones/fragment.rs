//! A function, reduced to what tells a copy of it from other code.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHasher;
use serde::{Deserialize, Serialize};

use crate::analysis::quality::control::Roles;
use crate::analysis::quality::digest::Syntax;
use crate::languages::{Language, PerLanguage};
use crate::snapshot::{FileView, Graph, SymbolId, SymbolView};
use crate::syntax::NodeId;

/// The token of every name and literal.
const WORD: u16 = 0;
/// Smaller functions are alike by necessity.
const FEWEST_NODES: usize = 10;

#[derive(Serialize, Deserialize)]
pub struct Fragment {
    /// The function's place among its file's symbols.
    pub index: u32,
    /// How many of its lines hold code.
    pub lines: usize,
    /// The kinds of its syntax nodes after its name, in preorder, without comments and punctuation.
    pub shape: Vec<u16>,
    /// The hashes of its names and literals, sorted, each once.
    pub words: Vec<u32>,
    /// A hash of its names and literals in their order.
    pub wording: u64,
}

impl Fragment {
    pub(in crate::analysis::quality) fn all(graph: &Graph, file: FileView<'_>, syntax: &Syntax) -> Vec<Self> {
        let Syntax { tree, lines, .. } = syntax;
        let starts = (0..tree.len()).map(|node| tree.start(node)).collect_vec();
        let fragment = |function: SymbolView| {
            let first = starts.partition_point(|&start| lines.position(start) <= function.position());
            let end = starts.partition_point(|&start| lines.line(start) <= function.end_line());
            Self::new(function.id().0 - file.symbol().0, syntax, first as NodeId..end as NodeId)
        };
        let symbols = file.symbols().map(|id| graph.symbol(SymbolId(id)));
        // Functions on one line may share it with any number of others.
        let functions = symbols.filter(|symbol| symbol.kind().is_function() && symbol.line() < symbol.end_line());
        functions.map(fragment).filter(|fragment| fragment.shape.len() >= FEWEST_NODES).collect()
    }

    fn new(index: u32, Syntax { language, tree, roles, lines, .. }: &Syntax, nodes: Range<NodeId>) -> Self {
        let tokens = tokens(language);
        let (mut shape, mut words, mut node) = (Vec::new(), Vec::new(), nodes.start);
        let mut code_lines = Vec::new();
        while node < nodes.end {
            if roles[node as usize].contains(Roles::COMMENT) {
                node = tree.subtree(node).end;
                continue;
            }
            let is_leaf = tree.subtree(node).len() == 1;
            code_lines.extend(is_leaf.then(|| lines.line(tree.start(node))));
            if is_leaf && tree.is_named(node) {
                shape.push(WORD);
                // Without its white space, a text of several lines is the same at any indentation and line ending.
                words.push(hash(tree.text(node).split_ascii_whitespace()) as u32);
            } else {
                shape.extend(tokens.get(usize::from(tree.kind(node))).copied().flatten());
            }
            node += 1;
        }
        let wording = hash(&words);
        words.sort_unstable();
        words.dedup();
        Self { index, lines: code_lines.into_iter().dedup().count(), shape, words, wording }
    }
}

pub fn hash(items: impl IntoIterator<Item: Hash>) -> u64 {
    let mut hasher = FxHasher::default();
    items.into_iter().for_each(|item| item.hash(&mut hasher));
    hasher.finish()
}

/// The token for each kind of node, which all grammars of a family agree on. Punctuation has none.
fn tokens(language: &Language) -> &'static [Option<u16>] {
    static TOKENS: PerLanguage<Vec<Option<u16>>> = PerLanguage::empty();
    let kinds = |language: &Language| {
        let grammar = language.grammar();
        let name = |kind| grammar.node_kind_for_id(kind as u16).unwrap_or_default().to_owned();
        (0..grammar.node_kind_count()).map(name).collect_vec()
    };
    TOKENS.get_or_init(language, || {
        let family = Language::all().iter().filter(|other| other.family == language.family);
        let names = family.flat_map(|member| kinds(member)).sorted_unstable().dedup().collect_vec();
        let is_punctuation = |name: &str| name.chars().all(|c| "()[]{},;:.\"'`\n".contains(c));
        let token = |name: String| names.binary_search(&name).ok().filter(|_| !is_punctuation(&name));
        kinds(language).into_iter().map(|name| token(name).map(|place| place as u16 + 1)).collect()
    })
}
