//! More than half of C's text lies in comments, long names and runs of blanks, which the grammar need not read through.

use super::tokens::{Sort, tokens};
use crate::syntax::Abridged;

/// No keyword is longer than `__launch_bounds__`, and none that starts with a capital is longer than `FALSE`.
const LONGEST_KEYWORD: usize = 17;
const LONGEST_IN_CAPITALS: usize = 5;

pub fn abridge(source: &str) -> Abridged<'_> {
    let (mut abridged, mut last) = (Abridged::new(source), 0);
    for token in tokens(source) {
        let gap = &source.as_bytes()[last..token.start];
        if gap.len() > 2 && gap.iter().all(|byte| matches!(byte, b' ' | b'\t')) {
            abridged.replace(last..token.start, " ");
        }
        last = token.end();
        let stand_in = match (token.sort, token.text.as_bytes()) {
            (Sort::Word, [b'A'..=b'Z', ..]) if token.text.len() > LONGEST_IN_CAPITALS => "x",
            (Sort::Word, _) if token.text.len() > LONGEST_KEYWORD => "x",
            (Sort::Comment, [b'/', b'*', .., b'*', b'/']) => "/**/",
            // A backslash at its end continues the comment.
            (Sort::Comment, [b'/', b'/', ..]) if !token.text.trim_end().ends_with('\\') => "//",
            _ => continue,
        };
        abridged.replace(token.bytes(), stand_in);
    }
    abridged
}
