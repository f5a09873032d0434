//! A text with some stretches made shorter before it is parsed, as the lexer's time goes by the character.

use std::ops::Range;

use tree_sitter::Language;

use super::tree::Tree;

/// A shorter text that the grammar reads as the same tokens.
pub struct Abridged<'s> {
    source: &'s str,
    /// How much of the source has been dealt with.
    done: usize,
    short: String,
    /// For each offset of `short`, that of the source.
    places: Vec<u32>,
}

impl<'s> Abridged<'s> {
    pub fn new(source: &'s str) -> Self {
        Self { source, done: 0, short: String::with_capacity(source.len()), places: Vec::with_capacity(source.len()) }
    }

    /// Puts `stand_in` for `bytes`, which are no shorter, lie after all that was replaced before, and hold no node's edge.
    pub fn replace(&mut self, bytes: Range<usize>, stand_in: &str) {
        self.short += &self.source[self.done..bytes.start];
        self.short += stand_in;
        self.places.extend(self.done as u32..(bytes.start + stand_in.len()) as u32);
        self.done = bytes.end;
    }

    /// As [`Tree::parse`] of the source.
    pub fn parse<'t>(mut self, grammar: &Language, text: &'t str) -> Option<Tree<'t>> {
        let end = self.source.len();
        self.replace(end..end, "");
        self.places.push(end as u32);
        let mut tree = Tree::parse(grammar, &self.short, text)?;
        let offsets = tree.nodes.iter_mut().flat_map(|node| [&mut node.start, &mut node.end]);
        offsets.chain(&mut tree.errors).for_each(|offset| *offset = self.places[*offset as usize]);
        Some(tree)
    }
}
