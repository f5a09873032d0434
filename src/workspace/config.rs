//! `tql.toml`: which files count, in which language, and which are tests or entry points.

use std::collections::BTreeMap;
use std::io::ErrorKind;

use globset::{Glob, GlobMatcher};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::Deserialize;
use toml::Spanned;
use xxhash_rust::xxh3::xxh3_64;

use super::{SourceTree, is_under};

const KEYS: [&str; 7] = ["version", "include", "exclude", "tests", "entries", "extensions", "dependencies"];
const VERSION: u32 = 1;

/// The file as written. Unknown keys are looked for first, so that the error can name a near one.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Written {
    version: Option<Spanned<u32>>,
    include: Vec<Spanned<String>>,
    exclude: Vec<Spanned<String>>,
    tests: Vec<Spanned<String>>,
    entries: Vec<Spanned<String>>,
    extensions: BTreeMap<String, Spanned<String>>,
    dependencies: Option<Spanned<toml::Value>>,
}

/// Whether installed dependencies are read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dependencies {
    Off,
    /// From these folders, and else from the usual ones.
    Found(Vec<String>),
}

impl Default for Dependencies {
    fn default() -> Self {
        Self::Found(Vec::new())
    }
}

/// The settings of one project.
#[derive(Debug, Default)]
pub struct Config {
    text: String,
    include: Patterns,
    /// The paths that `include` spells out before any wildcard.
    named: Vec<String>,
    exclude: Patterns,
    tests: Patterns,
    /// Files, and perhaps which of their symbols.
    entries: Vec<(Patterns, Option<GlobMatcher>)>,
    /// Endings with their dot, longest first, and their languages.
    extensions: Vec<(String, String)>,
    pub dependencies: Dependencies,
    fingerprint: u64,
}

/// Why `tql.toml` cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("tql.toml:{line}: {message}")]
pub struct ConfigError {
    pub line: usize,
    pub message: String,
    pub hint: Option<String>,
}

impl Config {
    pub const FILE: &str = "tql.toml";

    /// The settings in `tree`, unless they are still these.
    pub fn reload(
        &self,
        tree: &SourceTree,
        languages: impl Fn() -> Vec<&'static str>,
    ) -> Result<Option<Self>, ConfigError> {
        let text = match tree.text(Self::FILE) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            read => read.map_err(|error| ConfigError { line: 1, message: error.to_string(), hint: None })?,
        };
        (text != self.text).then(|| Self::parse(&text, &languages())).transpose()
    }

    pub fn parse(text: &str, languages: &[&str]) -> Result<Self, ConfigError> {
        let source = Source(text);
        let keys: BTreeMap<Spanned<String>, serde::de::IgnoredAny> = source.parse()?;
        keys.keys().try_for_each(|key| source.expect_among("key", key, &KEYS))?;
        let written: Written = source.parse()?;
        if let Some(version) = written.version.filter(|version| *version.get_ref() != VERSION) {
            let hint = format!("this tql reads version {VERSION}; a newer one may read the file");
            return Err(source.error(
                version.span().start,
                format!("unknown version {}", version.get_ref()),
                Some(hint),
            ));
        }
        written.extensions.values().try_for_each(|language| source.expect_among("language", language, languages))?;
        let ending = |written: &str| format!(".{}", written.trim_start_matches(['*', '.']));
        let mut extensions: Vec<_> =
            written.extensions.iter().map(|(written, language)| (ending(written), language.to_string())).collect();
        extensions.sort_by_key(|(ending, _)| std::cmp::Reverse(ending.len()));
        let shaping = [&written.include, &written.tests, &written.entries]
            .map(|list| list.iter().map(Spanned::get_ref).collect::<Vec<_>>());
        let is_plain = extensions.is_empty() && shaping.iter().all(Vec::is_empty);
        Ok(Self {
            text: text.to_owned(),
            include: source.patterns(&written.include)?,
            named: written.include.iter().map(|pattern| literal_start(pattern.get_ref())).collect(),
            exclude: source.patterns(&written.exclude)?,
            tests: source.patterns(&written.tests)?,
            entries: written.entries.iter().map(|entry| source.entry(entry)).collect::<Result<_, _>>()?,
            dependencies: written.dependencies.map_or(Ok(Dependencies::default()), |it| source.dependencies(&it))?,
            fingerprint: if is_plain { 0 } else { xxh3_64(format!("{shaping:?}{extensions:?}").as_bytes()) },
            extensions,
        })
    }

    /// A hash of the settings that shape what is stored for a file.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    pub fn includes(&self, file: &str) -> bool {
        self.include.0.is_none() || self.include.cover(file)
    }

    /// Asked of each folder on the way down, so the parents of `path` need no look.
    pub fn excludes(&self, path: &str, is_folder: bool) -> bool {
        self.exclude.0.as_ref().is_some_and(|exclude| exclude.matched(path, is_folder).is_ignore())
    }

    /// Whether `include` spells out `path`.
    pub(super) fn names(&self, path: &str) -> bool {
        self.named.iter().any(|named| named == path)
    }

    /// Whether `include` spells out `path` or something in it.
    pub(super) fn names_within(&self, path: &str) -> bool {
        self.named.iter().any(|named| is_under(named, path))
    }

    /// The language that `[extensions]` gives a file.
    pub fn language(&self, file: &str) -> Option<&str> {
        self.extensions.iter().find(|(ending, _)| file.ends_with(ending)).map(|(_, language)| language.as_str())
    }

    /// Whether `tests` says that a file is a test, or says with `!` that it is none.
    pub fn is_test(&self, file: &str) -> Option<bool> {
        let verdict = self.tests.0.as_ref()?.matched_path_or_any_parents(file, false);
        (!verdict.is_none()).then(|| verdict.is_ignore())
    }

    /// The `entries` that name a file: each is a glob over qualified names, or none for the whole file.
    pub fn entries(&self, file: &str) -> impl Iterator<Item = Option<&GlobMatcher>> {
        self.entries.iter().filter(move |(files, _)| files.cover(file)).map(|(_, symbols)| symbols.as_ref())
    }
}

/// Patterns in the syntax of `.gitignore`. None if there are none.
#[derive(Debug, Default)]
struct Patterns(Option<Gitignore>);

impl Patterns {
    fn cover(&self, file: &str) -> bool {
        self.0.as_ref().is_some_and(|patterns| patterns.matched_path_or_any_parents(file, false).is_ignore())
    }
}

fn literal_start(pattern: &str) -> String {
    let parts = pattern.split('/').filter(|part| !matches!(*part, "" | "."));
    parts.take_while(|part| !part.contains(['*', '?', '[', '{', '!'])).collect::<Vec<_>>().join("/")
}

/// The text of the file, which turns offsets into lines.
struct Source<'a>(&'a str);

impl Source<'_> {
    fn error(&self, offset: usize, message: String, hint: Option<String>) -> ConfigError {
        ConfigError { line: 1 + self.0.bytes().take(offset).filter(|&byte| byte == b'\n').count(), message, hint }
    }

    fn parse<T: serde::de::DeserializeOwned>(&self) -> Result<T, ConfigError> {
        toml::from_str(self.0).map_err(|error: toml::de::Error| {
            let hint =
                error.message().contains("expected a sequence").then(|| r#"write a list, as in ["src/"]"#.into());
            self.error(error.span().map_or(0, |span| span.start), error.message().to_owned(), hint)
        })
    }

    fn expect_among(&self, what: &str, word: &Spanned<String>, known: &[&str]) -> Result<(), ConfigError> {
        if known.contains(&word.get_ref().as_str()) {
            return Ok(());
        }
        let likeness = |name: &str| strsim::jaro_winkler(&word.get_ref().to_lowercase(), name);
        let nearest = known.iter().max_by(|left, right| likeness(left).total_cmp(&likeness(right)));
        let hint = match nearest.filter(|name| likeness(name) > 0.75) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("the {what}s are {}", known.join(", ")),
        };
        Err(self.error(word.span().start, format!("unknown {what} `{}`", word.get_ref()), Some(hint)))
    }

    fn patterns(&self, written: &[Spanned<String>]) -> Result<Patterns, ConfigError> {
        let Some(first) = written.first() else { return Ok(Patterns(None)) };
        let mut builder = GitignoreBuilder::new(".");
        builder.allow_unclosed_class(false);
        for pattern in written {
            let line = match pattern.get_ref().as_str() {
                "." | "./" => "*",
                line => line.strip_prefix('.').filter(|rest| rest.starts_with('/')).unwrap_or(line),
            };
            builder.add_line(None, line).map_err(|error| self.error(pattern.span().start, error.to_string(), None))?;
        }
        let patterns = builder.build().map_err(|error| self.error(first.span().start, error.to_string(), None))?;
        Ok(Patterns(Some(patterns)))
    }

    fn dependencies(&self, written: &Spanned<toml::Value>) -> Result<Dependencies, ConfigError> {
        match written.get_ref().clone() {
            toml::Value::Boolean(is_on) => Ok(if is_on { Dependencies::default() } else { Dependencies::Off }),
            toml::Value::String(folder) => Ok(Dependencies::Found(vec![folder])),
            other => other.try_into().map(Dependencies::Found).map_err(|_| {
                let hint = r#"write false, or a list of folders, as in ["../venv"]"#;
                self.error(written.span().start, "`dependencies` names no folders".into(), Some(hint.into()))
            }),
        }
    }

    fn entry(&self, written: &Spanned<String>) -> Result<(Patterns, Option<GlobMatcher>), ConfigError> {
        let mut parts = written.get_ref().splitn(2, "::");
        let files = self.patterns(&[Spanned::new(written.span(), parts.next().unwrap_or_default().to_owned())])?;
        let symbols = parts.next().map(Glob::new).transpose();
        let symbols = symbols.map_err(|error| self.error(written.span().start, error.to_string(), None))?;
        Ok((files, symbols.map(|glob| glob.compile_matcher())))
    }
}
