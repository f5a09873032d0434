//! Shortens a text of C's family before it is parsed. The lexer's time goes by the character, and nearly half of them
//! lie in long names and runs of blanks, which tell the grammar no more than one character would.

use tree_sitter::Language;

use super::tree::Tree;

/// No keyword is longer than `__launch_bounds__`, and none that starts with a capital is longer than `FALSE`.
const LONGEST_KEYWORD: usize = 17;
const LONGEST_IN_CAPITALS: usize = 5;

impl<'t> Tree<'t> {
    /// Gives the same tree as [`parse`](Self::parse) for a sound text, sooner.
    pub fn parse_abridged(grammar: &Language, source: &[u8], text: &'t str) -> Option<Self> {
        let (short, places) = abridge(source);
        let mut tree = Self::parse(grammar, &short, text)?;
        let offsets = tree.nodes.iter_mut().flat_map(|node| [&mut node.start, &mut node.end]);
        offsets.chain(&mut tree.errors).for_each(|offset| *offset = places[*offset as usize]);
        Some(tree)
    }
}

/// The shorter text, and where each of its offsets lies in the `source`.
fn abridge(source: &[u8]) -> (Vec<u8>, Vec<u32>) {
    let (mut short, mut places) = (Vec::with_capacity(source.len()), Vec::with_capacity(source.len() + 1));
    let mut at = 0;
    while let Some(&first) = source.get(at) {
        let (length, stand_in) = match first {
            b' ' | b'\t' => (source[at..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count(), Some(first)),
            _ if is_word(first) => {
                let length = source[at..].iter().take_while(|byte| is_word(**byte)).count();
                let longest = if first.is_ascii_uppercase() { LONGEST_IN_CAPITALS } else { LONGEST_KEYWORD };
                // The letters of an escape or a number all count.
                let is_name = || !first.is_ascii_digit() && !matches!(source[..at].last(), Some(b'\\' | b'\'' | b'.'));
                (length, (length > longest && is_name()).then_some(b'x'))
            }
            _ => (1, Some(first)),
        };
        if let Some(byte) = stand_in {
            short.push(byte);
            places.push(at as u32);
        } else {
            short.extend_from_slice(&source[at..at + length]);
            places.extend(at as u32..(at + length) as u32);
        }
        at += length;
    }
    places.push(at as u32);
    (short, places)
}

fn is_word(byte: u8) -> bool {
    WORD_BYTES[usize::from(byte)]
}

static WORD_BYTES: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0u8);
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};
