//! Which files are source, in which language, and what their paths say about their symbols.

use std::sync::{Arc, Mutex, PoisonError};

use globset::{GlobBuilder, GlobSet};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::languages::{Conventions, Depth, Language, Manifests, Pages};
use crate::model::{Marks, Symbol, Visibility};
use crate::workspace::Config;

const LOCK_FILES: [&str; 5] = ["-lock.json", "-lock.yaml", ".lock.json", ".lock.hcl", "npm-shrinkwrap.json"];
const MAX_OUTLINED: usize = 1 << 20;
const LONG_LINE: usize = 1000;

/// The project's settings, applied to files.
#[derive(Default)]
pub(super) struct Sources {
    pub config: Config,
    pub pages: Pages,
    test_files: Mutex<FxHashMap<&'static [&'static str], Arc<GlobSet>>>,
}

impl Sources {
    pub fn wants(&self, path: &str) -> bool {
        self.language(path).is_some() || Manifests::is_manifest(path)
    }

    /// The language of a source file, as far as its path tells.
    pub fn language(&self, path: &str) -> Option<&'static Language> {
        let language = self.config.language(path).map_or_else(|| Language::of(path), Language::named);
        language.filter(|_| self.config.includes(path))
    }

    /// The language to read `text` in, or why not to.
    pub fn language_of_text(&self, path: &str, text: &str) -> Option<Result<&'static Language, &'static str>> {
        let language = self.language(path)?;
        Some(match no_source(path, language, text) {
            Some(why) => Err(why),
            None if self.config.language(path).is_some() => Ok(language),
            None => Ok(language.dialect(text)),
        })
    }

    /// Adds the marks that follow from where a file is.
    pub fn mark(&self, path: &str, language: &'static Language, symbols: &mut [Symbol]) {
        if self.config.is_test(path).unwrap_or_else(|| self.test_files(language).is_match(path)) {
            symbols.iter_mut().for_each(|symbol| symbol.marks |= Marks::TEST);
            let cases = &Conventions::of(language.name).test_cases;
            for index in 1..symbols.len() {
                let (symbol, parent) = (&symbols[index], &symbols[symbols[index].parent as usize]);
                if symbol.kind.is_function() && !parent.kind.is_function() && cases.contains(&symbol.name) {
                    symbols[index].marks |= Marks::ENTRY;
                }
            }
        }
        for names in self.config.entries(path) {
            let mut is_offered = vec![true; symbols.len()];
            for index in 0..symbols.len() {
                let (symbol, parent) = (&symbols[index], symbols[index].parent as usize);
                let is_open = symbol.visibility != Visibility::Private && !symbols[parent].kind.is_function();
                is_offered[index] = is_offered[parent] && is_open;
                if names.map_or(is_offered[index], |names| names.is_match(&symbol.qualified)) {
                    symbols[index].marks |= Marks::ENTRY;
                }
            }
        }
    }

    fn test_files(&self, language: &'static Language) -> Arc<GlobSet> {
        let compile = || {
            let globs = language.test_files.iter().map(|glob| GlobBuilder::new(glob).literal_separator(true).build());
            Arc::new(globs.collect::<Result<Vec<_>, _>>().and_then(GlobSet::new).expect("built-in globs are valid"))
        };
        let mut compiled = self.test_files.lock().unwrap_or_else(PoisonError::into_inner);
        compiled.entry(language.test_files).or_insert_with(compile).clone()
    }
}

/// Why nobody wrote this file by hand.
fn no_source(path: &str, language: &Language, text: &str) -> Option<&'static str> {
    if LOCK_FILES.iter().any(|ending| path.ends_with(ending)) {
        Some("a lock file")
    } else if language.depth == Depth::Outline && text.len() > MAX_OUTLINED {
        Some("a data file or document of more than 1 MB")
    } else if is_binary(text.as_bytes()) {
        Some("binary, or UTF-16 without a byte order mark")
    } else if path.ends_with(".min.js") || path.ends_with(".min.css") || is_minified(text) {
        Some("minified")
    } else {
        None
    }
}

/// A stray NUL in a string literal is not enough.
fn is_binary(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(8192)];
    let controls = || start.iter().filter(|&&byte| byte < b'\t' || (0x0e..0x1b).contains(&byte)).count();
    memchr::memchr(0, start).is_some() && controls() > (start.len() / 50).max(2)
}

/// Most of the text is in long lines, and those are dense with syntax: prose, numbers or encoded data are not.
fn is_minified(text: &str) -> bool {
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    let lines = std::iter::once(0).chain(ends).tuple_windows().map(|(start, end)| &text.as_bytes()[start..end]);
    let long_lines = lines.filter(|line| line.len() > LONG_LINE).collect_vec();
    let long: usize = long_lines.iter().map(|line| line.len()).sum();
    let syntax = || long_lines.iter().copied().flatten().filter(|byte| b"(){};:=".contains(byte)).count();
    long > 5 * LONG_LINE && long > text.len() / 4 * 3 && syntax() > long / 30
}
