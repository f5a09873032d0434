//! Prisma's schema, whose models are the types that its client gives to scripts.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use super::Language;
use super::ecmascript::TYPESCRIPT;
use super::rules::{Access, Rules};

pub static PRISMA: Language = Language {
    name: "prisma",
    extensions: &["prisma"],
    test_files: &[],
    queries: &["prisma"],
    builtins: None,
    scripts: Some(&TYPESCRIPT),
    rules: Rules { access: Access::DEFAULT, ..TYPESCRIPT.rules },
    prepare: as_typescript,
    ..TYPESCRIPT
};

/// Writes each model as a class and each enum as one, with every name in its place. All else but comments is blank.
fn as_typescript(text: &str) -> Cow<'_, str> {
    static BLOCK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?ms)^[ \t]*(model|view|type|enum)[ \t]+(\w+[ \t]*\{)(.*?)^[ \t]*(\})")
            .expect("the regex is valid")
    });
    static MEMBER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^[ \t]*(?:(///.*)|(\w+)(?:[ \t]+(\w+(?:\[\])?))?)").expect("the regex is valid")
    });
    let mut script = vec![b' '; text.len()];
    let mut put = |at: usize, piece: &str| script[at..at + piece.len()].copy_from_slice(piece.as_bytes());
    text.match_indices('\n').for_each(|(at, end)| put(at, end));
    for block in BLOCK.captures_iter(text) {
        let [Some(word), Some(head), Some(body), Some(end)] = [1, 2, 3, 4].map(|group| block.get(group)) else {
            continue;
        };
        let keyword = if word.as_str() == "enum" { "enum" } else { "class" };
        // For a word that is shorter than `class`, the end of the line before makes room.
        let Some(start) = word.end().checked_sub(keyword.len()) else { continue };
        [(start, keyword), (head.start(), head.as_str()), (end.start(), "}")]
            .into_iter()
            .for_each(|(at, it)| put(at, it));
        for member in MEMBER.captures_iter(body.as_str()) {
            let ends = if keyword == "enum" { ["", ",", ""] } else { ["", ":", ";"] };
            for (piece, mark) in member.iter().skip(1).zip(ends).filter_map(|(piece, mark)| Some((piece?, mark))) {
                put(body.start() + piece.start(), piece.as_str());
                put(body.start() + piece.end(), mark);
            }
        }
    }
    Cow::Owned(String::from_utf8_lossy(&script).into_owned())
}
