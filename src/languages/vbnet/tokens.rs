//! VB.NET's tokens, in logical lines.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// A line goes on after these.
const CONTINUING: &str = ", ( { . ?. & + - * / \\ ^ = := <> < > <= >= << >> += -= *= /= &= \\= ^= \
    and andalso or orelse xor is isnot like mod in";
/// Strings within strings go no deeper.
const MAX_DEPTH: usize = 16;
/// How far the end of an XML literal is sought.
const MAX_XML: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Word,
    /// A word in square brackets, which is no keyword.
    Escaped,
    Number,
    Text,
    /// The text of an interpolated string before a hole, and that after the last.
    TextBefore,
    TextAfter,
    Sign,
    /// A line's end, or a colon.
    Break,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'t> {
    pub sort: Sort,
    pub text: &'t str,
    pub start: usize,
    /// Of a bracket, how many tokens later its partner comes, and how many commas lie directly between them.
    pub reach: usize,
    pub commas: usize,
}

impl Token<'_> {
    pub fn bytes(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Whether it is one of these keywords or signs.
    pub fn is(&self, words: &str) -> bool {
        matches!(self.sort, Sort::Word | Sort::Sign) && words.split(' ').any(|it| it.eq_ignore_ascii_case(self.text))
    }
}

struct Lexer<'t> {
    text: &'t str,
    at: usize,
    tokens: Vec<Token<'t>>,
    comments: Vec<Range<usize>>,
    has_xml_ends: bool,
}

/// The tokens, of which the last is [`Sort::End`], and the comments without their marks.
pub fn read(text: &str) -> (Vec<Token<'_>>, Vec<Range<usize>>) {
    let mut lexer = Lexer { text, at: 0, tokens: Vec::new(), comments: Vec::new(), has_xml_ends: true };
    lexer.code(0);
    lexer.push(Sort::End, text.len()..text.len());
    let (mut tokens, mut open) = (lexer.tokens, Vec::<usize>::new());
    for at in 0..tokens.len() {
        if tokens[at].is("( {") {
            open.push(at);
        } else if let Some(&inner) = open.last().filter(|_| tokens[at].is(",")) {
            tokens[inner].commas += 1;
        } else if let Some(inner) = open.pop_if(|_| tokens[at].is(") }")) {
            tokens[inner].reach = at - inner;
        }
    }
    (tokens, lexer.comments)
}

impl<'t> Lexer<'t> {
    fn push(&mut self, sort: Sort, bytes: Range<usize>) {
        self.tokens.push(Token { sort, start: bytes.start, text: &self.text[bytes], reach: 0, commas: 0 });
    }

    /// Within a string, it stops at the end of the hole.
    fn code(&mut self, depth: usize) {
        static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
            let forms = [
                r#"(?:"[^"]*")+c?"#,
                r"[\p{Alphabetic}_]\w*[$%]?",
                r"\[\w+\]",
                r"(?:&[hob][0-9a-f_]+|[0-9][0-9_]*(?:\.[0-9]+)?|\.[0-9]+)(?:e[+-]?[0-9]+)?(?:u?[sil]|[frd%@!#])?",
                r"# *[0-9][0-9/:. apm-]*#",
                r#"\$"|:=|<>|<<=?|>>=?|\?\.|[-+*/\\&^<>]=|\S"#,
            ];
            Regex::new(&format!("(?i)^(?:{})", forms.join("|"))).expect("the regex is valid")
        });
        let mut brackets = 0;
        loop {
            let rest = self.text[self.at..]
                .trim_start_matches(|it: char| it != '\n' && (it.is_whitespace() || it == '\u{feff}'));
            let start = self.text.len() - rest.len();
            let Some(text) = rest.strip_prefix('\n').map(|_| "\n").or_else(|| Some(TOKEN.find(rest)?.as_str())) else {
                return self.at = self.text.len();
            };
            let line_end = || start + rest.find('\n').unwrap_or(rest.len());
            self.at = start + text.len();
            let (bytes, last) = (start..self.at, self.tokens.last().copied());
            match text.as_bytes() {
                b"}" | b":" | b"," if depth > 0 && brackets == 0 => return self.at = start,
                b"\n" if last.is_some_and(|it| it.is("_")) => drop(self.tokens.pop()),
                b"\n"
                    if last.is_none_or(|it| it.sort == Sort::Break || it.is(CONTINUING) && !self.ends_in_member()) => {}
                b"\n" | b":" => self.push(Sort::Break, bytes),
                _ if ["'", "‘", "’"].contains(&text) || text.eq_ignore_ascii_case("rem") => {
                    let words = self.text[self.at..line_end()].trim_start_matches('\'');
                    self.comments.push(line_end() - words.len()..line_end());
                    self.at = line_end();
                }
                // Every branch of a directive is read.
                b"#" if last.is_none_or(|it| it.sort == Sort::Break) => self.at = line_end(),
                b"$\"" if depth < MAX_DEPTH => self.interpolated(start, depth),
                b"<" if let Some(length) = last.filter(|it| it.is("= := ( , return")).and_then(|_| self.xml(rest)) => {
                    self.at = start + length;
                    self.push(Sort::Text, start..self.at);
                }
                [b'"', _, ..] => self.push(Sort::Text, bytes),
                [b'[', _, ..] => self.push(Sort::Escaped, start + 1..self.at - 1),
                [b'0'..=b'9', ..] | [b'#' | b'.', _, ..] | [b'&', _, _, ..] => self.push(Sort::Number, bytes),
                _ if text.starts_with(|first: char| first.is_alphabetic() || first == '_') => {
                    self.push(Sort::Word, start..start + text.trim_end_matches(['$', '%']).len());
                }
                _ => {
                    self.tokens.pop_if(|it| it.text == "\n" && [")", "}"].contains(&text));
                    brackets += i32::from(["(", "{"].contains(&text)) - i32::from([")", "}"].contains(&text));
                    self.push(Sort::Sign, bytes);
                }
            }
        }
    }

    fn ends_in_member(&self) -> bool {
        matches!(&self.tokens[..], [.., dot, name] if dot.is(". ?.") && name.sort == Sort::Word)
    }

    fn interpolated(&mut self, mut start: usize, depth: usize) {
        while let Some(found) = self.text[self.at..].find(['"', '{']) {
            let mark = self.text.as_bytes()[self.at + found];
            self.at += found + 1;
            if self.text.as_bytes().get(self.at) == Some(&mark) {
                self.at += 1;
            } else if mark == b'"' {
                break;
            } else {
                self.push(Sort::TextBefore, start..self.at);
                self.code(depth + 1);
                start = self.at;
            }
        }
        self.push(Sort::TextAfter, start..self.at);
    }

    /// The length of the XML literal that `rest` starts with. An attribute, as in `(<Out> ByRef x)`, has no end tag.
    fn xml(&mut self, rest: &str) -> Option<usize> {
        self.has_xml_ends = self.has_xml_ends && (rest.contains("</") || rest.contains("/>"));
        let rest = &rest[..rest.floor_char_boundary(if self.has_xml_ends { MAX_XML } else { 0 })];
        let mut depth = 0;
        for (at, _) in rest.match_indices('<') {
            let tag = &rest[at..=at + rest[at..].find('>')?];
            match tag.as_bytes()[1] {
                b'?' | b'!' | b'%' => continue,
                b'/' => depth -= 1,
                _ if depth == 0 && !tag.ends_with("/>") => {
                    let name = tag[1..].split(|it: char| !it.is_alphanumeric()).next()?;
                    depth += i32::from(rest.contains(&format!("</{name}")).then_some(true)?);
                }
                _ => depth += i32::from(!tag.ends_with("/>")),
            }
            if depth == 0 {
                return Some(at + tag.len());
            }
        }
        None
    }
}
