//! A text written anew for the grammar of another language, where rewriting it in place has no room for the brackets.
//!
//! The tree of a translation is put back on the file, so a node's text and place are what the file has there.

use std::ops::Range;

/// What a grammar reads instead of a file, and what each piece of it stands for.
#[derive(Default)]
pub struct Translation {
    pub text: String,
    /// What lies between them is made up.
    pieces: Vec<Piece>,
    /// The offsets in the file at which the translator could not read it.
    pub errors: Vec<u32>,
}

struct Piece {
    here: Range<usize>,
    there: Range<usize>,
    is_copy: bool,
}

impl Translation {
    /// Writes what the file has no text for.
    pub(super) fn put(&mut self, made: &str) {
        self.text.push_str(made);
    }

    /// Writes one token for these bytes of the file. A name can so be `x`, whatever the grammar would make of it.
    pub(super) fn stand(&mut self, token: &str, there: Range<usize>) {
        self.push(token, there, false);
        self.text.push(' ');
    }

    pub(super) fn copy(&mut self, file: &str, there: Range<usize>) {
        self.push(&file[there.clone()], there, true);
    }

    /// Keeps a name that has no place in the translation, so that it counts as a mention.
    pub(super) fn mention(&mut self, there: Range<usize>) {
        self.put("{break ");
        self.stand("x", there);
        self.put(";}");
    }

    fn push(&mut self, text: &str, there: Range<usize>, is_copy: bool) {
        let here = self.text.len()..self.text.len() + text.len();
        self.pieces.extend((!text.is_empty()).then_some(Piece { here, there, is_copy }));
        self.text.push_str(text);
    }

    /// The bytes of the file that some bytes of the translation stand for. Those that are made up stand for none.
    pub fn origin(&self, bytes: Range<usize>) -> Range<usize> {
        let first = self.pieces.partition_point(|piece| piece.here.end <= bytes.start);
        let after = self.pieces.partition_point(|piece| piece.here.start < bytes.end);
        let Some(last) = after.checked_sub(1).map(|last| &self.pieces[last]) else { return 0..0 };
        let end = last.there.end - if last.is_copy { last.here.end.saturating_sub(bytes.end) } else { 0 };
        let Some(first) = self.pieces[..after].get(first) else { return end..end };
        let start = first.there.start + if first.is_copy { bytes.start.saturating_sub(first.here.start) } else { 0 };
        start.min(end)..end
    }

    /// Where the translation first has this byte of the file.
    pub fn place_of(&self, byte: usize) -> Option<usize> {
        let piece = self.pieces.iter().find(|piece| piece.there.contains(&byte))?;
        Some(piece.here.start + if piece.is_copy { byte - piece.there.start } else { 0 })
    }

    /// The file with all blank that was left out, such as keywords.
    pub fn kept_of(&self, file: &str) -> String {
        let mut kept: Vec<u8> = file.bytes().map(|byte| if byte == b'\n' { byte } else { b' ' }).collect();
        for Piece { there, .. } in &self.pieces {
            kept[there.clone()].copy_from_slice(&file.as_bytes()[there.clone()]);
        }
        String::from_utf8_lossy(&kept).into_owned()
    }
}
