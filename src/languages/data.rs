//! JSON, YAML, TOML and CSS, which are only outlined, and text, which is not even that.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Depth, Language};

/// Any file that is not parsed.
pub static TEXT: Language =
    Language { depth: Depth::Outline, queries: &["text"], ..Language::new(crate::model::TEXT, None) };

pub static JSON: Language = Language {
    depth: Depth::Outline,
    extensions: &["json", "jsonc"],
    queries: &["json"],
    ..Language::new("json", grammar!("json", tree_sitter_json::LANGUAGE))
};

pub static YAML: Language = Language {
    depth: Depth::Outline,
    extensions: &["yaml", "yml"],
    queries: &["yaml"],
    prepare: within_scanner_limits,
    ..Language::new("yaml", grammar!("yaml", tree_sitter_yaml::LANGUAGE))
};

pub static TOML: Language = Language {
    depth: Depth::Outline,
    extensions: &["toml"],
    queries: &["toml"],
    ..Language::new("toml", grammar!("toml", tree_sitter_toml_ng::LANGUAGE))
};

pub static CSS: Language = Language {
    depth: Depth::Outline,
    extensions: &["css"],
    queries: &["css"],
    prepare: without_addresses,
    ..Language::new("css", grammar!("css", tree_sitter_css::LANGUAGE))
};

/// The grammar of CSS stumbles over an address without quotes.
fn without_addresses(text: &str) -> Cow<'_, str> {
    static ADDRESS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"url\([^"'()\n]+\)"#).expect("the regex is valid"));
    ADDRESS.replace_all(text, |url: &Captures| format!("url({})", "x".repeat(url[0].len() - "url()".len())))
}

/// YAML's scanner counts lines in 16 bits.
const MAX_LINES: usize = 30_000;

/// It also overruns its buffer at 254 levels, which ends the process. A column of indentation holds at most two.
fn within_scanner_limits(text: &str) -> Cow<'_, str> {
    static TOO_DEEP: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?mR)^\x{feff}?[ \t?:-]{120}.*").expect("the regex is valid"));
    let end = text.match_indices('\n').nth(MAX_LINES).map_or(text.len(), |(end, _)| end);
    TOO_DEEP.replace_all(&text[..end], |line: &Captures| " ".repeat(line[0].len()))
}
