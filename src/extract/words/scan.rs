//! Tells the words that may name code from prose, in text that no grammar explains.
//!
//! It knows no language. It goes by what they share: template brackets, calls, dotted names, paths and sentences.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem;
use regex::Regex;

use crate::model::{Form, Key, is_compound};

/// Longer words are encoded data.
const LONGEST_WORD: usize = 100;
/// A bracket that is not closed within this many bytes opens nothing.
const LONGEST_BRACKET: usize = 4000;

/// What opens and closes a stretch that is read in another way than the text around it. The first that fits counts.
const BRACKETS: [(&str, &str, Inside); 15] = [
    ("{{--", "--}}", Inside::Nothing),
    ("{{/*", "*/", Inside::Nothing),
    ("{{!", "}}", Inside::Nothing),
    ("{# ", "#}", Inside::Nothing),
    ("<%#", "%>", Inside::Nothing),
    ("<!--", "-->", Inside::Prose),
    ("{{", "}}", Inside::Code),
    ("{%", "%}", Inside::Code),
    ("{!!", "!!}", Inside::Code),
    ("<%", "%>", Inside::Code),
    ("<?php", "?>", Inside::Code),
    ("<?=", "?>", Inside::Code),
    ("${", "}", Inside::Code),
    ("#{", "}", Inside::Code),
    ("*{", "}", Inside::Code),
];

/// In `home.html` no part is a name, unlike in `views.home`.
const FILE_ENDINGS: [&str; 32] = [
    "css", "erb", "gif", "go", "htm", "html", "ico", "ini", "java", "jinja", "jpg", "js", "jsx", "md", "mjs", "php",
    "png", "py", "rb", "rs", "scss", "sh", "sql", "svg", "toml", "ts", "tsx", "twig", "txt", "vue", "yaml", "yml",
];

/// What a byte may be a part of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Other,
    Word,
    /// It joins words into a chain.
    Joint,
    /// The first of a bracket.
    Opener,
    /// Both of those.
    Slash,
}

const CLASSES: [Class; 256] = {
    let (mut classes, mut byte) = ([Class::Other; 256], 0);
    while byte < classes.len() {
        classes[byte] = match byte as u8 {
            b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'_' | 0x80.. => Class::Word,
            b'-' | b'.' | b'\\' | b':' => Class::Joint,
            b'{' | b'<' | b'$' | b'#' | b'*' => Class::Opener,
            b'/' => Class::Slash,
            _ => Class::Other,
        };
        byte += 1;
    }
    classes
};

/// How a stretch of text is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Inside {
    Nothing,
    /// Only what stands in a template's brackets counts.
    Prose,
    /// Every word counts.
    Code,
    /// What does not read like a sentence counts, in this form.
    Mixed(Form),
}

/// The words of one text, by their offsets.
pub struct Scanner<'t> {
    text: &'t str,
    pub found: Vec<(u32, Key, Form)>,
    /// Where the last built name ends. Its parts may lie in several stretches.
    built_until: usize,
    pub ignores_case: bool,
}

impl<'t> Scanner<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, found: Vec::new(), built_until: 0, ignores_case: false }
    }

    pub fn push(&mut self, at: usize, name: &str, form: Form) {
        if name.len() <= LONGEST_WORD && name.starts_with(|first: char| !first.is_ascii_digit()) {
            let key = if self.ignores_case { Key::of_any_case(name) } else { Key::of_name(name) };
            self.found.push((at as u32, key, form));
        }
    }

    /// Files a bare word that a variable goes on from, as in a shell's `start_"$service"`.
    pub fn push_unquoted_start(&mut self, word: Range<usize>, form: Form) {
        let (start, after) = (&self.text[word.clone()], &self.text[word.end..]);
        if start.ends_with('_') && after.trim_start_matches('"').starts_with('$') {
            self.found.push((word.start as u32, Key::of_built(start, ""), form));
        }
    }

    /// Whether the word that ends at `end` is a key, as in `name: 1`, `name={x}` or `"name" => 1`.
    pub fn is_key(&self, end: usize) -> bool {
        let after = self.text[end..].trim_start_matches(['"', '\'']);
        let is_joined = after.starts_with([':', '=']) && !after.starts_with("::") && !after.starts_with("==");
        is_joined || after.trim_start_matches(' ').starts_with("=>")
    }

    pub fn scan(&mut self, range: Range<usize>, inside: Inside) {
        // The nodes of a rewritten text may end within a letter of the written one.
        let [mut at, end] = [range.start, range.end].map(|offset| self.text.ceil_char_boundary(offset));
        let bytes = self.text.as_bytes();
        while at < end && inside != Inside::Nothing {
            at = match CLASSES[usize::from(bytes[at])] {
                Class::Word if inside != Inside::Prose => self.chain(at..end, inside),
                Class::Opener | Class::Slash if let Some((within, inner, after)) = self.bracket(at..end, inside) => {
                    self.scan(within, inner);
                    after
                }
                _ => at + 1,
            };
        }
    }

    /// The stretch that opens at the start of `rest`, how to read it, and where it ends.
    fn bracket(&self, rest: Range<usize>, around: Inside) -> Option<(Range<usize>, Inside, usize)> {
        let (bytes, at) = (&self.text.as_bytes()[..rest.end], rest.start);
        if around == Inside::Code {
            return None;
        }
        let starts_line = || bytes[..at].iter().rfind(|byte| !b" \t".contains(byte)).is_none_or(|&byte| byte == b'\n');
        let is_remark = bytes[at..].starts_with(b"# ") || bytes[at..].starts_with(b"// ");
        let (open, close, inside) = match is_remark && starts_line() {
            true => ("# ", "\n", Inside::Prose),
            false => {
                *BRACKETS.iter().find(|(open, ..)| open.bytes().eq(bytes[at..].iter().copied().take(open.len())))?
            }
        };
        let start = at + open.len();
        let length = memmem::find(&bytes[start..rest.end.min(start + LONGEST_BRACKET)], close.as_bytes())?;
        // A remark within a remark would only nest deeper.
        (inside != around).then_some((start..start + length, inside, start + length + close.len()))
    }

    /// Reads the words that are joined without a blank at the start of `rest`, and gives the offset after them.
    fn chain(&mut self, rest: Range<usize>, inside: Inside) -> usize {
        let (bytes, start) = (self.text.as_bytes(), rest.start);
        let class = |byte: &u8| CLASSES[usize::from(*byte)];
        let word = bytes[rest.clone()].iter().take_while(|byte| class(byte) == Class::Word).count();
        let is_in_chain = |byte: &&u8| matches!(class(byte), Class::Word | Class::Joint | Class::Slash);
        let run = word + bytes[start + word..rest.end].iter().take_while(is_in_chain).count();
        let loose = bytes[start..start + run].iter().rev().take_while(|byte| class(byte) != Class::Word).count();
        let chain = &self.text[start..start + run - loose];
        // Most are one word, and so no path.
        let is_joined = chain.len() > word;
        let (end, before) = (start + chain.len(), start.checked_sub(1).map_or(b' ', |before| bytes[before]));
        if start < self.built_until {
            return self.built_until.min(start + run).max(start + 1);
        }
        let form = match inside {
            Inside::Mixed(Form::Text) if bytes.get(end) == Some(&b'(') && before != b'.' && !chain.contains('.') => {
                Form::Embedded
            }
            Inside::Mixed(form) => form,
            _ if is_quote(before) && bytes.get(end).is_some_and(|&after| is_quote(after)) => Form::Text,
            _ => Form::Embedded,
        };
        if inside != Inside::Code || is_quote(before) {
            let last = if is_joined { last_part(chain, b".:/\\") } else { chain };
            let is_address = is_joined && chain.as_bytes().windows(3).any(|three| three == b"://");
            if is_address || self.built_name(start..end, last, form) {
                return start + run;
            }
            if last.len() < chain.len() {
                let has_ending = bytes[end - last.len() - 1] == b'.' && FILE_ENDINGS.contains(&last);
                self.path(start, chain, has_ending, form);
                if has_ending && bytes.get(end) != Some(&b'(') {
                    return start + run;
                }
            }
        }
        if inside == Inside::Code {
            self.names(start, chain, form, |_| true);
        } else if chain.bytes().all(|byte| byte.is_ascii_alphabetic() || byte >= 0x80) && !is_compound(chain) {
            if !self.is_prose(start..end, form) {
                self.push(start, chain, if self.is_key(end) { Form::Label } else { form });
            }
        } else if before != b'/' || self.text[..start].ends_with("./") {
            // Of a path, only the last step may be a name. `btn-save` is one word, and `total-net_price` may be two.
            let last = if is_joined { last_part(chain, b"/") } else { chain };
            let is_hyphenated = is_joined && last.contains('-') && !last.contains(['.', ':']);
            if is_hyphenated {
                self.push(end - last.len(), last, form);
            }
            self.names(end - last.len(), last, form, |name| !is_hyphenated || is_compound(name));
        }
        start + run
    }

    fn names(&mut self, mut at: usize, chain: &str, form: Form, counts: impl Fn(&str) -> bool) {
        for part in chain.as_bytes().split(|byte| CLASSES[usize::from(*byte)] != Class::Word) {
            let name = &self.text[at..at + part.len()];
            // A key such as `App\Mailer` or `send_mail` names code as often as it does data.
            let form = if form == Form::Label && chain.len() > name.len() { Form::Text } else { form };
            if !name.is_empty() && counts(name) {
                self.push(at, name, form);
            }
            at += name.len() + 1;
        }
    }

    /// Files `front/home.html` under its last folder, name and ending, and `plugins.audit` under its last two parts.
    fn path(&mut self, at: usize, chain: &str, has_ending: bool, form: Form) {
        let mut parts = chain.rsplit(['.', '/', '\\', ':']).filter(|part| !part.is_empty());
        let (Some(last), Some(second)) = (parts.next(), parts.next()) else { return };
        let name = last_part(chain, b"/\\");
        let is_file = has_ending || name.len() < chain.len() && name.contains('.');
        let key = match parts.next().filter(|_| is_file) {
            Some(third) => Key::of_path(&[third, second, last]),
            None => Key::of_path(&[second, last]),
        };
        if !last.starts_with(|first: char| first.is_ascii_digit()) && chain.len() <= 2 * LONGEST_WORD {
            self.found.push((at as u32, key, if form == Form::Label { Form::Text } else { form }));
        }
    }

    /// Files the `last` word of a chain if it borders on a hole, as in `"visit_" + kind`, `f"{kind}_done"` or `on_##name`.
    fn built_name(&mut self, chain: Range<usize>, last: &str, form: Form) -> bool {
        static HOLE: LazyLock<Regex> = LazyLock::new(|| {
            let hole = r#"%(?:\([a-z_]+\))?[sdv@]|[$#]?\{[!-z]*\}|\\\([!-z]*?\)| *## *[[:word:]]+(?: *## *)?|["'`] *(?:\+|\.[ $.])"#;
            Regex::new(&format!("^(?:{hole})")).expect("the pattern is valid")
        });
        let (before, after) = (&self.text[..chain.start], &self.text[chain.end..]);
        let is_closed = after.bytes().next().is_some_and(is_quote);
        let is_opened = before.ends_with(['"', '\'', '`']) || last.len() < chain.len();
        let may_open_hole = match after.as_bytes() {
            [quote, rest @ ..] if is_quote(*quote) => matches!(rest.trim_ascii_start().first(), Some(b'+' | b'.')),
            _ => after.starts_with(['%', '$', '#', '{', '\\']) || after.starts_with(" ##"),
        };
        let near = || &after[..after.floor_char_boundary(LONGEST_WORD)];
        let (start, end, until) = match may_open_hole.then(|| HOLE.find(near())).flatten() {
            Some(hole) if is_closed && (is_opened || hole.as_str().contains("##")) => (last, "", 0),
            Some(hole) if is_opened || hole.as_str().contains("##") => {
                let rest = &near()[hole.end()..];
                let length = rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
                (last, &rest[..length], hole.end() + length)
            }
            _ if is_opened && is_closed && last.ends_with('_') && !last.starts_with("__") => (last, "", 0),
            _ if is_closed && before.ends_with('%') => ("", last.get(1..).unwrap_or_default(), 0),
            _ if is_closed && before.ends_with('}') || before.trim_end_matches(' ').ends_with("##") => ("", last, 0),
            _ if is_closed && before.trim_end_matches(['"', '\'', '`']).trim_end_matches(' ').ends_with('+') => {
                ("", last, 0)
            }
            _ => return false,
        };
        if start.bytes().chain(end.bytes()).filter(u8::is_ascii_alphabetic).count() > 1 {
            self.found.push((chain.start as u32, Key::of_built(start, end), form));
        }
        self.built_until = chain.end + until;
        // In `"app.views" + more` the words still stand by themselves.
        !is_closed || last.len() == chain.len() && last.contains('_')
    }

    /// Whether a plain word is part of a sentence, or the name of a tag or of its attribute.
    fn is_prose(&self, word: Range<usize>, form: Form) -> bool {
        let (before, after) = (&self.text[..word.start], &self.text[word.end..]);
        let is_lower = self.text[word.start..].starts_with(char::is_lowercase);
        if after.starts_with('(') || before.ends_with(['.', ':', '@', '$', '|', '>']) && !after.starts_with(' ') {
            return false;
        }
        if before.ends_with('/')
            || is_lower && (before.ends_with('<') || form == Form::Text && after.starts_with("=\""))
        {
            return true;
        }
        let is_plain = |word: &&str| {
            let word = word.trim_matches(|c: char| !c.is_alphanumeric());
            !word.is_empty() && word.chars().all(|c| c.is_alphabetic() || c == '\'' || c == '-') && !is_compound(word)
        };
        let is_border = |c: char| matches!(c, '\n' | '"' | '<' | '>' | '=' | '`' | '{' | '}' | '(' | ')' | '[' | ']');
        // An unknown language may have three plain words in a row, as in `call handler now`. A string rarely does.
        let enough = if form == Form::Text { 3 } else { 1 };
        let before = before[before.floor_char_boundary(before.len().saturating_sub(40))..].rsplit(is_border).next();
        let earlier = before.unwrap_or_default().rsplit([' ']).skip(1).take_while(is_plain);
        // An apostrophe before a blank ends the string.
        let after = if after.starts_with("' ") { "" } else { after };
        let after = std::iter::once_with(|| after[..after.floor_char_boundary(40)].split(is_border).next());
        let later = after.flatten().flat_map(|after| after.split([' ']).skip(1).take_while(is_plain));
        earlier.chain(later).nth(enough - 1).is_some()
    }
}

/// What follows the last of some ASCII `separators`.
fn last_part<'c, const N: usize>(chain: &'c str, separators: &[u8; N]) -> &'c str {
    &chain[chain.bytes().rposition(|byte| separators.contains(&byte)).map_or(0, |at| at + 1)..]
}

fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'' | b'`')
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    /// The words of `text` that count as names.
    fn names(text: &str, form: Form) -> String {
        let mut scanner = Scanner::new(text);
        scanner.scan(0..text.len(), Inside::Mixed(form));
        let word = |at: u32| text[at as usize..].split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
        scanner.found.iter().filter(|(at, key, _)| Key::of_name(word(*at)) == *key).map(|found| word(found.0)).join(" ")
    }

    fn has(text: &str, key: Key) -> bool {
        let mut scanner = Scanner::new(text);
        scanner.scan(0..text.len(), Inside::Mixed(Form::String));
        scanner.found.iter().any(|found| found.1 == key)
    }

    #[test]
    fn code_counts_and_prose_does_not() {
        let page =
            "<p class=\"lead\">Please save your work now</p>\n{% if user is admin %}{{ story.title }}{# old_one #}";
        assert_eq!(names(page, Form::Text), "lead if user is admin story title");
        assert_eq!(names("<!-- gone_now {{ kept }} -->\n# a_remark\nCMD serve", Form::Text), "kept CMD serve");
        assert_eq!(names("cannot save it, so call flush() or use dry_run", Form::String), "flush dry_run");
        assert_eq!(names("shop.cli:launch", Form::String), "shop cli launch");
        assert_eq!(names("front/home.html https://example.org/save /orders/list btn-save", Form::String), "");
    }

    #[test]
    fn paths_and_built_names_have_keys_of_their_own() {
        assert!(has("'a/front/home.html'", Key::of_path(&["front", "home", "html"])));
        assert!(has("'shop.plugins.audit'", Key::of_path(&["plugins", "audit"])));
        for (text, start, end) in [
            ("'visit_' + kind", "visit_", ""),
            ("f'{kind}_done'", "", "_done"),
            ("'get_%s_display' % kind", "get_", "_display"),
            ("`on${event}`", "on", ""),
            ("kind + 'Handler'", "", "Handler"),
            ("uv_##name", "uv_", ""),
        ] {
            assert!(has(text, Key::of_built(start, end)), "{text}");
        }
    }
}
