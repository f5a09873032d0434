//! COBOL's tokens, in the fixed and in the free format.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashSet;

/// In the fixed format, columns 1 to 6 number a line, 7 marks it, and those after 72 name the deck.
const MARK: usize = 6;
const MARGIN: usize = 72;
const CARD: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Name,
    Keyword,
    Number,
    Text,
    Sign,
    /// The end of a sentence, or of the text.
    Period,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'t> {
    pub sort: Sort,
    pub text: &'t str,
    pub start: usize,
}

impl Token<'_> {
    pub fn bytes(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is(&self, words: &str) -> bool {
        words.split(' ').any(|word| word.eq_ignore_ascii_case(self.text))
    }
}

/// The tokens, which end with a period, and the comments without their marks.
pub fn read(text: &str) -> (Vec<Token<'_>>, Vec<Range<usize>>) {
    static FORMAT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r#"(?i-u)^.{0,7}\s*(?:>>|\$).*source[\s("'a-z]*?(free|fixed|variable)"#.replace('.', r"[ -~\t]").as_str(),
        )
        .expect("the regex is valid")
    });
    let (mut tokens, mut comments, mut is_fixed, mut start) = (Vec::new(), Vec::new(), looks_fixed(text), 0);
    for whole in text.split_inclusive('\n') {
        let line = whole.trim_end();
        let (mark, code) = if is_fixed { fixed_areas(line) } else { (' ', 0..line.len()) };
        let (written, bytes) = (line[code.clone()].trim_start(), start + code.start..start + code.end);
        if matches!(mark, '*' | '/') {
            comments.push(bytes.start..bytes.start + text[bytes].trim_end_matches([' ', '*', '-', '=']).len());
        } else if let Some(format) =
            (line.contains(">>") || line.contains('$')).then(|| FORMAT.captures(line)).flatten()
        {
            is_fixed = !format[1].eq_ignore_ascii_case("free");
        } else if !matches!(mark, 'd' | 'D' | '$') && !written.starts_with(">>") && !written.starts_with('$') {
            comments.extend(read_code(text, bytes, &mut tokens));
        }
        start += whole.len();
    }
    let end = tokens.last().map_or(0, |last| last.bytes().end);
    tokens.push(Token { sort: Sort::Period, text: "", start: end });
    (tokens, comments)
}

/// Whether the lines keep code out of their first seven columns. A few may stray.
fn looks_fixed(text: &str) -> bool {
    let fits = |line: &str| {
        let (number, mut rest) = (line.chars().take(MARK), line.chars().skip(MARK));
        let is_number = number.clone().all(|it| it.is_ascii_digit() || it == ' ');
        (is_number || number.filter(|it| !it.is_whitespace()).count() == MARK && !line.starts_with('*'))
            && rest.next().is_none_or(|mark| {
                " */-$".contains(mark) || is_number && "dD".contains(mark) && rest.next() == Some(' ')
            })
    };
    let has_columns = |line: &&str| !line.trim().is_empty() && !line.bytes().take(MARK + 1).any(|it| it == b'\t');
    let lines = text.lines().filter(has_columns);
    let (fitting, others): (Vec<_>, Vec<_>) = lines.partition(|line| fits(line));
    others.len() * 20 <= fitting.len() && !others.iter().any(|line| line.to_ascii_uppercase().contains(" DIVISION"))
}

/// The mark of a line, and where its code is. Code that runs on past the margin is taken to be meant.
fn fixed_areas(line: &str) -> (char, Range<usize>) {
    let offset = |column| line.char_indices().nth(column).map_or(line.len(), |(at, _)| at);
    if let Some(tab) = line[..offset(MARK + 1)].find('\t') {
        return (' ', tab..line.len());
    }
    let (start, margin) = (offset(MARK + 1), offset(MARGIN));
    let (deck, length) = (&line[margin..], line.chars().count());
    let is_apart = length == CARD || length < CARD && line[..margin].ends_with("  ");
    let is_deck = is_apart && !deck.ends_with('.') || deck.chars().all(|it| it.is_ascii_digit() || it == ' ');
    (line[offset(MARK)..].chars().next().unwrap_or(' '), start..if is_deck { margin } else { line.len() })
}

/// Gives the comment that ends the line.
fn read_code<'t>(text: &'t str, bytes: Range<usize>, tokens: &mut Vec<Token<'t>>) -> Option<Range<usize>> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let picture = r"pic(?:ture)?\s+(?:is\s+)?\S*[^\s.]";
        let literal = r#"(?:[xnzbh]|nx)?(?:(?:"[^"]*"?)+|(?:'[^']*'?)+)|==.*?=="#;
        let word = r"(?:\w|:[\w-]+:)(?:(?:[\w-]|:[\w-]+:)*\w)?";
        Regex::new(&format!(r"(?i)\*>|{picture}|{literal}|[0-9]*\.[0-9]+|{word}|[^\s,;]")).expect("the regex is valid")
    });
    static RESERVED: LazyLock<FxHashSet<&str>> =
        LazyLock::new(|| include_str!("reserved.txt").split_whitespace().collect());
    for found in TOKEN.find_iter(&text[bytes.clone()]) {
        let (written, start) = (found.as_str(), bytes.start + found.start());
        let sort = match written {
            "*>" => return Some(start + written.len()..bytes.end),
            "." => Sort::Period,
            _ if written.contains(['"', '\'']) => Sort::Text,
            _ if written.bytes().all(|it| it.is_ascii_digit() || it == b'.') => Sort::Number,
            _ if written.contains(char::is_whitespace) || !written.contains(char::is_alphanumeric) => Sort::Sign,
            _ if written.starts_with("==") => Sort::Sign,
            _ if RESERVED.contains(written.to_ascii_uppercase().as_str()) => Sort::Keyword,
            _ => Sort::Name,
        };
        tokens.push(Token { sort, text: written, start });
    }
    None
}
