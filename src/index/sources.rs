//! Which files are source, in which language, and what their paths say about their symbols.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use globset::{GlobBuilder, GlobSet};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::frameworks::{Declared, OwnPacks};
use super::runners::Runners;
use crate::extract::Unparsed;
use crate::languages::{Conventions, Depth, Format, Language, file_name, is_prose};
use crate::model::{Marks, Reason, Skip, Symbol, Visibility};
use crate::workspace::{Config, Stamp, has_binary_name, holds_private_key, is_notebook};

const LOCK_FILES: &[&str] = &[
    ".lock",
    ".lockfile",
    "-lock.json",
    "-lock.yaml",
    "-lock.yml",
    ".lock.json",
    ".lock.hcl",
    "npm-shrinkwrap.json",
    "go.sum",
    "go.work.sum",
    "Package.resolved",
    "pylock.toml",
];
const MINIFIED_FILES: &[&str] = &[".min.js", ".min.mjs", ".min.css", ".js.map", ".mjs.map", ".css.map", ".ts.map"];
const MAX_OUTLINED: usize = 1 << 20;
const LONG_LINE: usize = 1000;

/// The language of a file that holds `text`. None if it is in no language that tql parses.
pub fn language_of(config: &Config, path: &str, text: &str) -> Option<&'static Language> {
    config.language(path).map_or_else(|| Language::of_text(path, text), Language::named).filter(|it| !it.is_text())
}

/// The project's settings, applied to files.
#[derive(Default)]
pub(super) struct Sources {
    pub config: Config,
    pub declared: Declared,
    pub own_packs: OwnPacks,
    /// A hash of the grammars that the user has added.
    pub grammars: u64,
    pub runners: Runners,
    /// The configs that the last update read outside the scan, or missed.
    pub followed: BTreeMap<String, Option<Stamp>>,
    test_files: Mutex<FxHashMap<&'static [&'static str], Arc<GlobSet>>>,
}

impl Sources {
    pub fn wants(&self, path: &str) -> bool {
        let may_be_text = || !has_binary_name(path) || self.config.language(path).is_some();
        self.counts(path) && may_be_text() || Format::of(path).is_some()
    }

    /// Whether the settings let a file into the graph. A manifest is read even if they do not.
    pub fn counts(&self, path: &str) -> bool {
        self.config.includes(path) && !self.config.excludes(path, false)
    }

    /// The language of a source file, as far as its path tells.
    pub fn language(&self, path: &str) -> Option<&'static Language> {
        let language = self.config.language(path).map_or_else(|| Language::of(path), Language::named);
        language.filter(|language| !language.is_text() && self.counts(path))
    }

    /// The language to parse `text` in, if it has one, or why not to.
    pub fn language_of_text(&self, path: &str, text: &str) -> Result<Option<&'static Language>, Reason> {
        let language = language_of(&self.config, path, text);
        no_source(path, language, text).map_or(Ok(language), Err)
    }

    /// The skip of a file or folder of which only the path is known.
    pub fn skip(&self, path: &str, reason: Reason) -> Skip {
        Skip { reason, passes_for_code: path.ends_with('/') || self.language(path).is_some_and(Language::is_code) }
    }

    /// Adds the marks that follow from where a file is.
    pub fn mark(&self, path: &str, language: &'static Language, symbols: &mut [Symbol]) {
        let is_run = self.runners.runs(path, language);
        if self.config.is_test(path).unwrap_or_else(|| is_run || self.test_files(language).is_match(path)) {
            // A file that a runner takes by a name of its own choice counts as a test case itself.
            symbols[0].marks.extend(
                (is_run && !Conventions::of(language.name).test_runs.contains(file_name(path))).then_some(Marks::ENTRY),
            );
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

/// Whether a file is a script, an example, a pack or a baseline of tql's own. All quote the code, so in the graph they would match their
/// own rules, and pass for uses of what they name.
pub(super) fn is_tqls_own(path: &str, text: &str) -> bool {
    let is_entry = |entry: &Json| entry.is_u64() || entry.get(0).is_some_and(Json::is_object);
    let is_baseline = |file: Json| {
        let has_entries = |rule: &Json| rule.as_object().is_some_and(|entries| entries.values().all(is_entry));
        file.as_object().is_some_and(|members| members.len() == 2)
            && file["version"].is_u64()
            && file["rules"].as_object().is_some_and(|rules| rules.values().all(has_entries))
    };
    let first_key = text.trim_start().strip_prefix('{').unwrap_or_default().trim_start();
    path.rsplit_once('.')
        .is_some_and(|(_, extension)| ["tql", "tqltest"].iter().any(|it| extension.eq_ignore_ascii_case(it)))
        || path.starts_with(super::frameworks::FOLDER) && path.ends_with(".scm")
        || ["\"version\"", "\"rules\""].iter().any(|key| first_key.starts_with(key))
            && serde_json::from_str(text).is_ok_and(is_baseline)
}

/// What a text that is not parsed holds.
pub(super) fn unparsed(path: &str, skip: Option<&Skip>) -> Unparsed {
    match skip {
        Some(skip) if skip.passes_for_code => Unparsed::Source,
        Some(Skip { reason: Reason::LockFile | Reason::Minified, .. }) => Unparsed::Prose,
        _ if is_prose(path) => Unparsed::Prose,
        _ => Unparsed::Text,
    }
}

/// Why a text is not parsed.
fn no_source(path: &str, language: Option<&Language>, text: &str) -> Option<Reason> {
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| path.ends_with(ending));
    let is_code = language.is_some_and(Language::is_code);
    // In other languages, long lines are data within code that somebody may have written.
    let is_packed = |language: &Language| {
        !is_code || language.name == "sql" || Language::of(".js").is_some_and(|js| js.family == language.family)
    };
    let is_data = !is_code || language.is_some_and(|language| language.template.is_some());
    if is_data && language.is_none_or(|language| !language.rules.scopes.prose) && holds_private_key(text) {
        Some(Reason::Credentials)
    } else if is_notebook(path) && !text.starts_with("#!") && !text.trim().is_empty() {
        Some(Reason::Failed("not a valid notebook".to_owned()))
    } else if ends_in(LOCK_FILES) {
        Some(Reason::LockFile)
    } else if language.is_some_and(|language| language.depth == Depth::Outline) && text.len() > MAX_OUTLINED {
        Some(Reason::BigData)
    } else if ends_in(MINIFIED_FILES) || language.is_some_and(is_packed) && is_minified(text) {
        Some(Reason::Minified)
    } else {
        None
    }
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
