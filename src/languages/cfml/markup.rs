//! Finds CFML's tags, comments and `#expressions#` among other text.

use std::ops::Range;

/// Strings within expressions within strings go no deeper.
const MAX_DEPTH: usize = 16;

pub struct Tag<'t> {
    /// In lower case, without `cf`.
    pub name: String,
    pub is_closing: bool,
    pub is_empty: bool,
    pub whole: Range<usize>,
    /// `<` and the name.
    pub head: Range<usize>,
    /// What follows the name.
    pub inside: Range<usize>,
    text: &'t str,
}

/// The bytes of a name and of its value, with any quotes.
pub type Attribute = (Range<usize>, Range<usize>);

impl<'t> Tag<'t> {
    /// The one that starts at this byte. One that is never closed takes the rest of the text.
    pub fn at(text: &'t str, start: usize) -> Option<Self> {
        let is_closing = text[start..].starts_with("</");
        let first = start + 1 + usize::from(is_closing);
        text.get(first..first + 2).filter(|it| text[start..].starts_with('<') && it.eq_ignore_ascii_case("cf"))?;
        let head = start..word_end(text, first);
        let mut end = head.end;
        while let Some(&byte) = text.as_bytes().get(end).filter(|byte| **byte != b'>') {
            end = match byte {
                b'"' | b'\'' => string_end(text, end, 0),
                b'<' => comment_end(text, end).unwrap_or(end + 1),
                b'=' | b'-' if text[end + 1..].starts_with('>') && text[..end].trim_end().ends_with(')') => end + 2,
                _ => end + 1,
            };
        }
        let is_empty = text[head.end..end].ends_with('/');
        let (name, inside) = (text[first + 2..head.end].to_ascii_lowercase(), head.end..end - usize::from(is_empty));
        Some(Self { name, is_closing, is_empty, whole: start..text.len().min(end + 1), head, inside, text })
    }

    pub fn attributes(&self) -> Vec<Attribute> {
        let (text, mut at, mut all) = (&self.text[..self.inside.end], self.inside.start, Vec::new());
        let past_blanks = |at: usize| text.len() - text[at..].trim_start().len();
        while at < text.len() {
            let name = at..word_end(text, at);
            at = past_blanks(name.end);
            if !name.is_empty() && text[at..].starts_with('=') {
                let start = past_blanks(at + 1);
                at = match text.as_bytes().get(start) {
                    Some(b'"' | b'\'') => string_end(text, start, 0),
                    Some(b'#') => expression_end(text, start, 0).unwrap_or(text.len()),
                    _ => text[start..].find(char::is_whitespace).map_or(text.len(), |length| start + length),
                };
                all.extend((start < at).then_some((name, start..at)));
            } else if name.is_empty() && at == name.end {
                at = comment_end(text, at).unwrap_or_else(|| text.ceil_char_boundary(at + 1));
            }
        }
        all
    }

    /// With any quotes.
    pub fn value(&self, wanted: &str) -> Option<Range<usize>> {
        let mut all = self.attributes().into_iter();
        all.find(|(name, _)| self.text[name.clone()].eq_ignore_ascii_case(wanted)).map(|(_, value)| value)
    }

    /// Without quotes, if it is no expression.
    pub fn word(&self, wanted: &str) -> Option<Range<usize>> {
        self.value(wanted)
            .map(|value| unquoted(self.text, value))
            .filter(|it| !it.is_empty() && !self.text[it.clone()].contains('#'))
    }
}

pub fn unquoted(text: &str, value: Range<usize>) -> Range<usize> {
    let written = &text[value.clone()];
    let is_quoted =
        written.len() > 1 && ['"', '\''].iter().any(|it| written.starts_with(*it) && written.ends_with(*it));
    if is_quoted { value.start + 1..value.end - 1 } else { value }
}

fn word_end(text: &str, start: usize) -> usize {
    text[start..].find(|it: char| !it.is_ascii_alphanumeric() && it != '_').map_or(text.len(), |length| start + length)
}

/// The end of the comment that starts here. Comments nest.
pub fn comment_end(text: &str, start: usize) -> Option<usize> {
    text[start..].starts_with("<!---").then_some(())?;
    let (mut at, mut depth) = (start + "<!---".len(), 1);
    while depth > 0 {
        let Some(length) = text[at..].find("--->") else { return Some(text.len()) };
        depth += text[at..at + length].matches("<!---").count();
        (at, depth) = (at + length + "--->".len(), depth - 1);
    }
    Some(at)
}

/// The end of the string whose quote is here. A quote or a `#` is doubled to stand for itself.
fn string_end(text: &str, start: usize, depth: usize) -> usize {
    let (bytes, mut at) = (text.as_bytes(), start + 1);
    while let Some(&byte) = bytes.get(at) {
        at = match byte {
            _ if byte != bytes[start] && byte != b'#' => at + 1,
            _ if bytes.get(at + 1) == Some(&byte) => at + 2,
            b'#' if depth < MAX_DEPTH => match expression_end(text, at, depth + 1) {
                Some(end) => end,
                None if depth > 0 => return text.len(),
                None => at + 1,
            },
            b'#' => at + 1,
            _ => return at + 1,
        };
    }
    text.len()
}

/// The end of the expression whose first `#` is here.
pub fn expression_end(text: &str, start: usize, depth: usize) -> Option<usize> {
    /// A `#` that stands alone would otherwise be followed to the end of the file.
    const LONGEST: usize = 4096;
    let (text, mut at, mut brackets) = (&text[..text.floor_char_boundary(start + LONGEST)], start + 1, 0);
    loop {
        match text.as_bytes().get(at)? {
            b'#' if brackets == 0 => return Some(at + 1),
            b'"' | b'\'' => at = string_end(text, at, depth + 1) - 1,
            b'(' | b'[' => brackets += 1,
            b')' | b']' => brackets -= 1,
            b'<' | b'>' | b';' if brackets == 0 => return None,
            _ => {}
        }
        at += 1;
    }
}
