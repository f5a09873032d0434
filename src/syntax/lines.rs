//! From byte offsets to lines and columns.

use std::cell::Cell;

use crate::model::Position;

/// The line starts of one text.
pub struct Lines<'t> {
    text: &'t str,
    starts: Vec<u32>,
    /// The last answer. Counting on from it keeps a very long line linear.
    last: Cell<(u32, Position)>,
}

impl<'t> Lines<'t> {
    pub fn new(text: &'t str) -> Self {
        let starts = std::iter::once(0).chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at as u32 + 1));
        Self { text, starts: starts.collect(), last: Cell::new((0, Position { line: 1, column: 1 })) }
    }

    pub fn text(&self) -> &'t str {
        self.text
    }

    pub fn line(&self, byte: u32) -> u32 {
        // Most questions are about the line of the last one, or the next.
        let near = self.last.get().1.line as usize;
        match self.starts.get(near - 1..near + 2) {
            Some(&[first, second, third]) if (first..third).contains(&byte) => near as u32 + u32::from(byte >= second),
            _ => self.starts.partition_point(|&start| start <= byte) as u32,
        }
    }

    pub fn position(&self, byte: u32) -> Position {
        let line = self.line(byte);
        let (known, at) = self.last.get();
        let column = match at.line == line {
            true if known <= byte => at.column + self.characters(known, byte),
            true => at.column - self.characters(byte, known),
            false => 1 + self.characters(self.starts[line as usize - 1], byte),
        };
        self.last.set((byte, Position { line, column }));
        Position { line, column }
    }

    fn characters(&self, start: u32, end: u32) -> u32 {
        self.text.get(start as usize..end as usize).map_or(0, |part| part.chars().count() as u32)
    }
}
