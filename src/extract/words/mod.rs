//! The words of a file that no use, definition, local or comment explains.

mod scan;

use std::ops::Range;

use self::scan::{Inside, Scanner};
use super::builder::{Builder, Context};
use super::vocabulary::{ExprForm, Head, Part, PatternForm};
use crate::facts::Traits;
use crate::languages::{Language, PerLanguage};
use crate::model::{Form, Word, is_compound};
use crate::syntax::{Lines, NodeId, Tree};

/// A word that lies deeper in ignored text counts as the file's.
const MAX_IGNORED_DEPTH: usize = 64;

/// What a file that is not parsed holds, as far as its path and its look tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unparsed {
    /// Code of a known language.
    Source,
    /// A template, settings, or code of an unknown language.
    Text,
    /// A document, or what a tool wrote for itself. It uses nothing.
    Prose,
}

/// The words of a file that is not parsed, sorted.
pub fn words_of_text(text: &str, holds: Unparsed) -> Vec<Word> {
    let (mut scanner, lines) = (Scanner::new(text), Lines::new(text));
    let inside = match holds {
        Unparsed::Source => Inside::Code,
        Unparsed::Text => Inside::Mixed(Form::Text),
        Unparsed::Prose => return Vec::new(),
    };
    scanner.scan(0..text.len(), inside);
    let words = scanner.found.into_iter().map(|(at, key, form)| {
        let form = if holds == Unparsed::Source { Form::Unparsed } else { form };
        Word { key, position: lines.position(at), form, from: 0 }
    });
    one_per_line(words.collect())
}

fn one_per_line(mut words: Vec<Word>) -> Vec<Word> {
    let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
    words.sort_unstable_by_key(|word| {
        (pair(word.key.0, word.position.line), pair(word.form as u32, word.position.column))
    });
    words.dedup_by_key(|word| (word.key, word.position.line, word.from));
    words
}

/// How a kind of node holds text. Grammars agree on how they name their strings, so no pattern has to list them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quoting {
    None,
    /// Its own text is quoted.
    Token,
    /// So is that of its children.
    String,
}

impl Quoting {
    fn of(language: &Language) -> &'static [Self] {
        static BY_KIND: PerLanguage<Vec<Quoting>> = PerLanguage::empty();
        BY_KIND.get_or_init(language, || {
            let grammar = language.grammar();
            let of_kind = |kind| match grammar.node_kind_for_id(kind).unwrap_or_default() {
                name if name.contains("string") => Self::String,
                name if ["scalar", "heredoc", "symbol", "atom", "regex"].iter().any(|it| name.contains(it)) => {
                    Self::Token
                }
                _ => Self::None,
            };
            (0..grammar.node_kind_count() as u16).map(of_kind).collect()
        })
    }
}

/// One pass over a tree.
struct Reader<'b, 't> {
    builder: &'b Builder<'t>,
    tree: &'t Tree<'t>,
    /// By kind of node.
    quoting: &'static [Quoting],
    scanner: Scanner<'b>,
    /// The file is data, a style sheet or a schema.
    is_data: bool,
}

impl Builder<'_> {
    /// Sorted. `moved` says where each symbol has gone.
    pub fn words(&self, text: &str, moved: &[u32]) -> Vec<Word> {
        let (tree, language, mut words) = (self.tree, self.tables.facts.language, Vec::new());
        if self.rules.scopes.prose {
            return words;
        }
        let (quoting, mut scanner) = (Quoting::of(language), Scanner::new(text));
        scanner.ignores_case = self.rules.scopes.ignores_case;
        let mut reader = Reader { builder: self, tree, quoting, scanner, is_data: !language.is_code() };
        let mut keep = |reader: &mut Reader, holder: NodeId| {
            let from = moved[reader.context_of(holder).parent as usize];
            let placed = |(at, key, form)| Word { key, position: self.lines.position(at), form, from };
            words.extend(reader.scanner.found.drain(..).map(placed));
        };
        let (mut node, mut done, mut broken_until) = (0, 0, 0);
        while node < tree.len() {
            let (Range { start, end }, after) = (reader.bytes(node), tree.subtree(node).end);
            // What lies between nodes is the body of a string, or was kept from the grammar.
            if start > done && !text.as_bytes()[done..start].trim_ascii().is_empty() {
                let holder = reader.holder_of(done, node);
                reader.read_text(done..start, holder);
                keep(&mut reader, holder);
            }
            broken_until = if tree.is_error(node) { broken_until.max(after) } else { broken_until };
            let is_whole = reader.read_node(node, node < broken_until);
            if !reader.scanner.found.is_empty() {
                keep(&mut reader, node);
            }
            (node, done) = if is_whole { (after, done.max(end)) } else { (node + 1, done.max(start)) };
        }
        reader.read_text(done..text.len(), 0);
        keep(&mut reader, 0);
        one_per_line(words)
    }
}

impl Reader<'_, '_> {
    /// Takes the words of a leaf, or of a node that is read as a whole. Says whether it was either.
    fn read_node(&mut self, node: NodeId, is_broken: bool) -> bool {
        let (tree, notes, bytes) = (self.tree, self.builder.notes, self.bytes(node));
        let (state, is_leaf) = (&self.builder.states[node as usize], tree.subtree(node).len() == 1);
        // The parser has skipped this very token, so whatever extraction took it for is a guess.
        if is_leaf && is_broken && tree.is_error(tree.parent(node)) && is_name(tree.text(node)) {
            self.scanner.push(bytes.start, tree.text(node), Form::Unparsed);
            return true;
        }
        if !tree.is_named(node) {
            return is_leaf;
        }
        let is_remark = is_leaf && tree.is_extra(node) && !tree.is_error(node);
        if is_remark || notes.get(node, Head::Comment).is_some() || notes.get(node, Head::Prose).is_some() {
            return true;
        }
        if state.claimed {
            return self.read_claimed(node) || is_leaf;
        }
        let is_explained = || match notes.expr(node) {
            Some((ExprForm::Literal, _)) => is_name(tree.text(node)),
            Some((ExprForm::Name, _)) => state.expr.is_some(),
            other => other.is_some() || notes.get(node, Head::Modifier).is_some(),
        };
        if !is_leaf || is_explained() || self.context_of(node).in_import && !is_broken {
        } else if !is_name(tree.text(node)) || self.is_string(node) {
            self.read_text(bytes, node);
        } else {
            let is_label = self.is_data || self.scanner.is_key(bytes.end);
            let form = if is_broken {
                Form::Unparsed
            } else if is_label {
                Form::Label
            } else {
                Form::Stray
            };
            self.scanner.push(bytes.start, tree.text(node), form);
            self.scanner.push_unquoted_start(bytes, form);
        }
        is_leaf
    }

    /// Reads a node that declares or labels something, and may name a symbol as well. Says whether all of it is read.
    fn read_claimed(&mut self, node: NodeId) -> bool {
        let (notes, parent, bytes) = (self.builder.notes, self.tree.parent(node), self.bytes(node));
        let written = self.tree.text(node);
        if self.is_data {
            self.scanner.scan(bytes, Inside::Mixed(if is_compound(written) { Form::Text } else { Form::Label }));
            return true;
        }
        if written.ends_with(['"', '\'']) {
            let list = notes.get(node, Head::Import).and_then(|note| note.setting(|it| it.prefix.as_deref()));
            if list.is_some() && list == self.builder.rules.imports.export_list {
                self.scanner.push(bytes.start + 1, written.trim_matches(['"', '\'']), Form::Listed);
            }
            return true;
        }
        // `const { size } = box` declares a local, and reads a member too.
        let takes_member = |holder: NodeId| match notes.pattern(holder) {
            Some((PatternForm::Field, note)) => note.one(Part::Name) == Some(node),
            _ => false,
        };
        let names_argument = || match notes.expr(parent) {
            Some((ExprForm::Named, note)) => {
                note.one(Part::Name) == Some(node) && !note.traits().contains(Traits::FIELD)
            }
            _ => false,
        };
        if (takes_member(node) || takes_member(parent)) && !self.context_of(node).in_import {
            self.scanner.push(bytes.start, written, Form::Stray);
        } else if names_argument() && !self.builder.states[node as usize].is_key {
            self.scanner.push(bytes.start, written, Form::Label);
        }
        false
    }

    fn read_text(&mut self, bytes: Range<usize>, holder: NodeId) {
        let form = if self.is_string(holder) && !self.is_data { Form::String } else { Form::Text };
        self.scanner.scan(bytes, Inside::Mixed(form));
    }

    fn is_string(&self, node: NodeId) -> bool {
        let quoting = |node| *self.quoting.get(usize::from(self.tree.kind(node))).unwrap_or(&Quoting::None);
        quoting(node) != Quoting::None || quoting(self.tree.parent(node)) == Quoting::String
    }

    /// The walk gives no context to what lies within an ignored node.
    fn context_of(&self, node: NodeId) -> Context {
        let mut holders =
            std::iter::successors(Some(node), |&inner| Some(self.tree.parent(inner))).take(MAX_IGNORED_DEPTH);
        let walked = holders.find(|&it| it == 0 || self.builder.states[it as usize].context != 0);
        self.builder.context(walked.unwrap_or_default())
    }

    /// The innermost node around the byte `at`, which lies shortly before the node `next`.
    fn holder_of(&self, at: usize, next: NodeId) -> NodeId {
        let mut holders = std::iter::successors(Some(next.saturating_sub(1)), |&inner| Some(self.tree.parent(inner)));
        holders.find(|&node| node == 0 || self.bytes(node).contains(&at)).unwrap_or_default()
    }

    fn bytes(&self, node: NodeId) -> Range<usize> {
        self.tree.start(node) as usize..self.tree.end(node) as usize
    }
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '$' | '@' | '?' | '!'))
}
