//! From the offsets of a tree to places in the file. They differ where the tree is that of a template's script.

use crate::languages::Script;
use crate::model::Position;
use crate::syntax::Lines;

pub struct Places<'t> {
    text: &'t str,
    lines: Lines<'t>,
    pub script: Option<&'t Script>,
}

impl<'t> Places<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, lines: Lines::new(text), script: None }
    }

    /// As the file has it.
    pub fn text(&self) -> &'t str {
        self.text
    }

    pub fn line(&self, byte: u32) -> u32 {
        self.lines.line(self.origin(byte))
    }

    pub fn position(&self, byte: u32) -> Position {
        self.lines.position(self.origin(byte))
    }

    fn origin(&self, byte: u32) -> u32 {
        self.script.map_or(byte, |script| self.text.floor_char_boundary(script.origin(byte) as usize) as u32)
    }
}
