//! A file, reduced to what tells a copy from other code.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHasher};
use serde::{Deserialize, Serialize};

use super::behaviour::Behaviour;
use crate::analysis::quality::control::Roles;
use crate::analysis::quality::digest::Syntax;
use crate::extract::{Head, Notes};
use crate::languages::{Language, PerLanguage};
use crate::model::clip;
use crate::snapshot::{FileView, Graph, SymbolId, SymbolView};
use crate::syntax::NodeId;

/// The kind of every name and literal.
const WORD: u16 = 0;
/// The kind of every node that only runs its children in order.
pub const BLOCK: u16 = 1;
/// Smaller pieces of code are alike by necessity.
const FEWEST_NODES: usize = 10;
/// The characters of a word that are kept for showing it.
const LONGEST_WORD: usize = 32;

/// The syntax nodes in preorder, without comments and punctuation. The first three fields have an entry for each.
#[derive(Default, Serialize, Deserialize)]
pub struct Tokens {
    pub kinds: Vec<u16>,
    pub words: Vec<Word>,
    pub lines: Vec<u32>,
    /// By [`Word::text`].
    pub spellings: FxHashMap<u32, String>,
    /// The lines that hold code, in order.
    pub code_lines: Vec<u32>,
    pub functions: Vec<Function>,
    /// Neighbours in the tree: the statements of a block, or members, elements or tags that each start a line.
    pub runs: Vec<Vec<Span>>,
}

/// The hash of a name or a literal, whose last bit is set for a local variable. Other tokens have 0.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Word(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    /// The first token, and the one after the last.
    pub start: u32,
    pub end: u32,
    pub line: u32,
    pub end_line: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Function {
    /// Its place among its file's symbols.
    pub index: u32,
    /// What follows its name.
    pub span: Span,
    /// What it does, as sorted hashes. See [`Behaviour`].
    pub features: Vec<u32>,
    /// A hash of its shape without the types that it states.
    pub untyped: u64,
}

impl Word {
    pub fn text(self) -> u32 {
        self.0 >> 1
    }

    /// The text, unless a copy is free to choose another because the word is a local variable.
    pub fn fixed(self) -> u32 {
        if self.0 & 1 == 0 { self.text() } else { 0 }
    }
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn nodes(self) -> usize {
        self.range().len()
    }

    pub fn through(self, last: Self) -> Self {
        Self { end: last.end, end_line: last.end_line, ..self }
    }
}

impl Tokens {
    pub(in crate::analysis::quality) fn of(graph: &Graph, file: FileView<'_>, syntax: &Syntax, notes: &Notes) -> Self {
        let Syntax { language, tree, lines, .. } = syntax;
        let starts = (0..tree.len()).map(|node| tree.start(node)).collect_vec();
        let nodes = |function: &SymbolView| {
            let first = starts.partition_point(|&start| lines.position(start) <= function.position());
            let end = starts.partition_point(|&start| lines.line(start) <= function.end_line());
            first as NodeId..end.max(first) as NodeId
        };
        let symbols = file.symbols().map(|id| graph.symbol(SymbolId(id)));
        // Functions on one line may share it with any number of others.
        let functions =
            symbols.filter(|symbol| symbol.kind().is_function() && symbol.line() < symbol.end_line()).collect_vec();
        let bodies = functions.iter().map(nodes).collect_vec();
        let behaviour = Behaviour::of(syntax, notes, &bodies);

        let (mut tokens, before) = Self::read(syntax, &behaviour);
        let span = |nodes: Range<NodeId>, line, end_line| Span {
            start: before[nodes.start as usize],
            end: before[nodes.end as usize],
            line,
            end_line,
        };
        let named_kind = |node| kinds(language).get(usize::from(tree.kind(node))).filter(|_| tree.is_named(node));
        let functions = functions.iter().zip(bodies).map(|(function, nodes)| Function {
            index: function.id().0 - file.symbol().0,
            span: span(nodes.clone(), function.line(), function.end_line()),
            untyped: hash(nodes.clone().filter(|&node| behaviour.takes_part(node)).filter_map(named_kind)),
            features: behaviour.within(nodes),
        });
        tokens.functions = functions.filter(|function| function.span.nodes() >= FEWEST_NODES).collect();
        let statement = |node| {
            let last = tree.start(node) + tree.text(node).trim_end().len().saturating_sub(1) as u32;
            span(tree.subtree(node), lines.line(tree.start(node)), lines.line(last))
        };
        let runs = runs(syntax, notes).into_iter().map(|run| run.into_iter().map(statement).collect_vec());
        tokens.runs = runs.filter(|run| run[0].through(run[run.len() - 1]).nodes() >= FEWEST_NODES).collect();
        tokens
    }

    /// Also gives how many tokens come before each node, and before the end.
    fn read(Syntax { language, tree, roles, lines, .. }: &Syntax, behaviour: &Behaviour) -> (Self, Vec<u32>) {
        let (kinds, mut tokens, mut before) = (kinds(language), Self::default(), Vec::new());
        let mut comment_end = 0;
        for node in 0..tree.len() {
            before.push(tokens.kinds.len() as u32);
            if roles[node as usize].contains(Roles::COMMENT) {
                comment_end = comment_end.max(tree.subtree(node).end);
            }
            if node < comment_end {
                continue;
            }
            let (is_leaf, line) = (tree.subtree(node).len() == 1, lines.line(tree.start(node)));
            if is_leaf && tokens.code_lines.last().is_none_or(|&last| last < line) {
                tokens.code_lines.push(line);
            }
            let (kind, word) = if is_leaf && tree.is_named(node) {
                // Without its white space, a text of several lines is the same at any indentation and line ending.
                let parts = || tree.text(node).split_ascii_whitespace();
                let word = Word((hash(parts()) as u32) << 1 | u32::from(behaviour.is_local(node)));
                tokens.spellings.entry(word.text()).or_insert_with(|| clip(&parts().join(" "), LONGEST_WORD).into());
                (Some(WORD), word)
            } else if roles[node as usize].contains(Roles::BLOCK) {
                (Some(BLOCK), Word::default())
            } else {
                (kinds.get(usize::from(tree.kind(node))).copied().flatten(), Word::default())
            };
            if let Some(kind) = kind {
                tokens.kinds.push(kind);
                tokens.words.push(word);
                tokens.lines.push(line);
            }
        }
        before.push(tokens.kinds.len() as u32);
        (tokens, before)
    }
}

/// The nodes of [`Tokens::runs`]. An import ends a run, since there is no way to share it.
fn runs(Syntax { language, tree, roles, lines, .. }: &Syntax, notes: &Notes) -> Vec<Vec<NodeId>> {
    // The tree of a template is not that of its text.
    if language.template.is_some() {
        return Vec::new();
    }
    // An import, and what is around it up to its statement.
    let mut is_import = vec![false; tree.len() as usize];
    for mut node in notes.nodes_with(Head::Import) {
        while !is_import[node as usize] && !roles[node as usize].contains(Roles::BLOCK) {
            is_import[node as usize] = true;
            node = tree.parent(node);
        }
    }
    let starts_line = |node| {
        let before = tree.slice(0..tree.start(node)).trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with('\n')
    };
    let spans_lines = |node| lines.line(tree.start(node)) < lines.line(tree.end(node));
    let (mut runs, mut parent) = (Vec::new(), 0);
    while parent < tree.len() {
        let role = roles[parent as usize];
        if notes.get(parent, Head::Import).is_some() || role.contains(Roles::COMMENT) || !spans_lines(parent) {
            parent = tree.subtree(parent).end;
            continue;
        }
        // An element's own tags are no part of what it holds.
        let end_tag = tree.children(parent).last().filter(|&last| tree.text(last).starts_with("</"));
        let is_code = |&node: &NodeId| {
            let is_tag = end_tag.is_some_and(|end| node == end || node == parent + 1);
            !is_tag
                && tree.is_named(node)
                && !roles[node as usize].contains(Roles::COMMENT)
                && !tree.text(node).trim().is_empty()
        };
        let children = tree.children(parent).filter(is_code).chunk_by(|&node| {
            !is_import[node as usize] && !tree.is_error(node) && (role.contains(Roles::BLOCK) || starts_line(node))
        });
        let found = children.into_iter().filter(|(belongs, _)| *belongs).map(|(_, run)| run.collect_vec());
        // The head of `a.b().c()` starts a line too, and is no statement.
        runs.extend(found.filter(|run| role.contains(Roles::BLOCK) || *run != [parent + 1]));
        parent += 1;
    }
    runs
}

pub fn hash(items: impl IntoIterator<Item: Hash>) -> u64 {
    let mut hasher = FxHasher::default();
    items.into_iter().for_each(|item| item.hash(&mut hasher));
    hasher.finish()
}

/// The token for each kind of node, which all grammars of a family agree on. Punctuation has none.
fn kinds(language: &Language) -> &'static [Option<u16>] {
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
        kinds(language).into_iter().map(|name| token(name).map(|place| place as u16 + BLOCK + 1)).collect()
    })
}
