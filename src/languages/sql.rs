//! SQL: the tables, views, types and routines that a script creates, in any dialect.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::{Match, Regex};

use super::{Depth, Language};

pub static SQL: Language = Language {
    depth: Depth::Outline,
    extensions: &["sql"],
    queries: &["sql"],
    prepare: bare_definitions,
    ..Language::new("sql", grammar!("sql", tree_sitter_sequel::LANGUAGE))
};

/// A comment, a string, a name, or what shapes a statement. Phrases that open or close no block are one token.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let phrases = r"^delimiter.*|end\s+(?:if|loop|while|repeat|case)|begin\s+tran\w*";
    let others = r#"--.*|^[ \t]*#.*|/\*(?s:.*?)\*/|'[^']*'|"[^"]*"|`[^`]*`|\[[^\]\n]*\]|\$\w*\$|[(),;.]|\w+"#;
    Regex::new(&format!("(?im){phrases}|{others}")).expect("the regex is valid")
});

const KINDS: &[&str] = &["table", "view", "type", "function", "procedure", "proc", "trigger"];
/// How many words, such as `OR REPLACE`, may stand between `CREATE` and the kind.
const MAX_OPTIONS: usize = 8;
/// How an entry of a table's definition starts when it is no column.
const CONSTRAINTS: &[&str] =
    &["constraint", "primary", "foreign", "unique", "check", "exclude", "key", "index", "like", "fulltext", "spatial"];

/// No grammar reads every dialect. So each definition becomes `SELECT name, column, .., 0;` with every name in its
/// place, and all else but comments becomes blank. The query tells the kinds apart by the text as it is written.
fn bare_definitions(text: &str) -> Cow<'_, str> {
    let mut bare = vec![b' '; text.len() + 1];
    let mut tokens = Vec::new();
    for token in TOKEN.find_iter(text) {
        if token.as_str().starts_with("--") {
            bare[token.range()].copy_from_slice(token.as_str().as_bytes());
            bare[token.end()] = b'\n';
        } else if !token.as_str().trim_start().starts_with(['/', '#']) {
            tokens.push(token);
        }
    }
    let mut rest = &tokens[..];
    while let Some((first, after)) = rest.split_first() {
        rest = after;
        let Some((names, length)) = is(first, &["create"]).then(|| definition(after)).flatten() else { continue };
        let end = after[length - 1].end();
        bare[first.start()..end].fill(b' ');
        bare[first.range()].copy_from_slice(b"SELECT");
        for (place, name) in names.into_iter().enumerate() {
            bare[name.start - 1] = if place == 0 { b' ' } else { b',' };
            bare[name].fill(b'x');
        }
        let ending: &[u8] = if bare[end - 3..end] == *b"   " { b",0;" } else { b";" };
        bare[end - ending.len()..end].copy_from_slice(ending);
        rest = &after[length..];
    }
    String::from_utf8_lossy(&bare[..text.len()]).into_owned().into()
}

fn is(token: &Match, words: &[&str]) -> bool {
    words.iter().any(|word| token.as_str().eq_ignore_ascii_case(word))
}

/// Given what follows `CREATE`: the name, then any columns; and how many tokens the definition takes.
fn definition(tokens: &[Match]) -> Option<(Vec<Range<usize>>, usize)> {
    let mut header = tokens.iter().take(MAX_OPTIONS).take_while(|token| !is(token, &[";", "(", "on", "index"]));
    let kind = header.position(|token| is(token, KINDS))?;
    let mut name = kind + 1 + if is(tokens.get(kind + 1)?, &["if"]) { "if not exists".split(' ').count() } else { 0 };
    while is(tokens.get(name + 1)?, &["."]) {
        name += 2;
    }
    let has_columns = is(&tokens[kind], &["table"]) && is(&tokens[name + 1], &["("]);
    let (mut names, mut depth, mut quote) = (vec![unquoted(&tokens[name])], 0_usize, None);
    let mut end = tokens.len();
    for (at, token) in tokens.iter().enumerate().skip(name + 1) {
        let (word, before) = (token.as_str(), &tokens[at - 1]);
        if word.starts_with('$') && quote.is_none_or(|open| open == word) {
            quote = quote.xor(Some(word));
        } else if quote.is_some() {
        } else if is(token, &["go"]) || depth == 0 && is(token, &["create"]) {
            end = at;
            break;
        } else if has_columns && depth == 1 && is(before, &["(", ","]) && !is(token, CONSTRAINTS) && !is(token, &[")"])
        {
            names.push(unquoted(token));
        } else if is(token, &["(", "begin", "case"]) {
            depth += 1;
        } else if is(token, &[")", "end"]) || word.to_ascii_lowercase().ends_with(" case") {
            depth = depth.saturating_sub(1);
        }
        let ends_routine = is(token, &["end"]) && !is(&tokens[kind], &["table", "view"]);
        if quote.is_none() && depth == 0 && (word == ";" || ends_routine) {
            end = at + 1;
            break;
        }
    }
    Some((names, end))
}

fn unquoted(name: &Match) -> Range<usize> {
    let quotes = usize::from(name.len() > 2 && name.as_str().starts_with(['"', '`', '[']));
    name.start() + quotes..name.end() - quotes
}
