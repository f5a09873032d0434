//! Rewrites syntax that a grammar does not know into syntax that it does, as each language's `mends.toml` says.
//!
//! Only a text with syntax errors is mended. Every offset stays, and names are still read from the text as written.

use std::ops::Range;

use regex::bytes::{Match, Regex, RegexBuilder};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// Stands for each byte of a comment while patterns are sought, so that only `\s` takes it.
const MASK: u8 = b'\x0c';
/// How deep `{brackets}` nests.
const MAX_DEPTH: usize = 5;

/// One `mends.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mends {
    /// It matches comments, and the strings to pass over, which start with a quote.
    #[serde(default = "slash_comments")]
    comments: Pattern,
    mend: Vec<Mend>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Mend {
    /// Keeps the search to the matches of this.
    within: Option<Pattern>,
    /// Its groups are overwritten.
    find: Pattern,
    /// What each group then starts with.
    #[serde(default)]
    put: Vec<String>,
    /// What the rest of a group becomes, if not blank.
    fill: Option<char>,
}

/// A regex in which `{brackets}` is a bracket up to its partner, and `{item}` all up to a comma or a closing bracket.
struct Pattern(Regex);

impl Mends {
    /// The text after each mend in turn, unless none changes it.
    pub fn apply(&self, text: &str) -> Option<String> {
        let (mut mended, mut code) = (text.as_bytes().to_vec(), text.as_bytes().to_vec());
        let is_comment = |found: &Match| !matches!(found.as_bytes(), [b'"' | b'\'' | b'`', ..]);
        for comment in self.comments.0.find_iter(text.as_bytes()).filter(is_comment) {
            code[comment.range()].fill(MASK);
        }
        for mend in &self.mend {
            for (group, place) in mend.places(&code) {
                let word = mend.put.get(group).map_or("", String::as_str);
                let bytes = word.bytes().chain(std::iter::repeat(mend.fill.unwrap_or(' ') as u8));
                for (at, byte) in place.zip(bytes) {
                    (mended[at], code[at]) = (byte, byte);
                }
            }
        }
        String::from_utf8(mended).ok().filter(|mended| mended != text)
    }
}

impl Mend {
    fn places(&self, code: &[u8]) -> Vec<(usize, Range<usize>)> {
        match &self.within {
            Some(within) => within.0.find_iter(code).flat_map(|area| self.find.groups(code, area.range())).collect(),
            None => self.find.groups(code, 0..code.len()).collect(),
        }
    }
}

impl Pattern {
    fn new(source: &str) -> Result<Self, regex::Error> {
        let around = |inner: &str| format!(r"(?:[(\[{{](?:[^()\[\]{{}}]{inner})*[)\]}}])");
        let brackets = (1..MAX_DEPTH).fold(around(""), |inner, _| around(&format!("|{inner}")));
        let source =
            source.replace("{brackets}", &brackets).replace("{item}", &format!(r"(?:[^,()\[\]{{}}]|{brackets})*"));
        RegexBuilder::new(&source).unicode(false).multi_line(true).crlf(true).build().map(Self)
    }

    /// The number, from 0, and the place of each group of each match within `area`.
    fn groups(&self, text: &[u8], area: Range<usize>) -> impl Iterator<Item = (usize, Range<usize>)> {
        let start = area.start;
        self.0.captures_iter(&text[area]).flat_map(move |found| {
            let place = move |group| found.get(group + 1).map(|it| (group, start + it.start()..start + it.end()));
            (0..self.0.captures_len() - 1).filter_map(place)
        })
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(&String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

fn slash_comments() -> Pattern {
    Pattern::new(r#"//.*|/\*(?s:.*?)\*/|"""(?s:.*?)"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`"#)
        .expect("the pattern is valid")
}
