//! Reads every version of a file in the language that the index would read it in today.

use super::Error;
use crate::index::language_of;
use crate::languages::{Language, file_name};
use crate::workspace::{Config, SourceTree, decode_file, has_binary_name, no_text};

/// A text in a language that tql parses.
#[derive(Clone)]
pub struct Source {
    pub language: &'static Language,
    pub text: String,
}

/// What the project's `tql.toml` says of languages.
pub struct Languages(Config);

impl Languages {
    pub fn load(tree: &SourceTree) -> Result<Self, Error> {
        Ok(Self(Config::default().reload(tree, Language::names)?.unwrap_or_default()))
    }

    /// Differs if some file would be read otherwise.
    pub fn fingerprint(&self) -> u64 {
        self.0.fingerprint()
    }

    /// Whether the path is that of a source file or a script.
    pub fn suggests_source(&self, path: &str) -> bool {
        self.0.language(path).is_some() || Language::of(path).is_some() || !file_name(path).contains('.')
    }

    pub fn may_be_text(&self, path: &str) -> bool {
        !has_binary_name(path) || self.0.language(path).is_some()
    }

    /// The text of a file that is not binary, and its language if tql parses it.
    pub fn read(&self, path: &str, bytes: &[u8]) -> Option<(String, Option<&'static Language>)> {
        let is_text = self.may_be_text(path) && no_text(bytes, self.suggests_source(path)).is_none();
        let text = is_text.then(|| decode_file(path, bytes).text)?;
        let language = language_of(&self.0, path, &text);
        Some((text, language))
    }

    pub fn source(&self, path: &str, bytes: &[u8]) -> Option<Source> {
        let (text, language) = self.read(path, bytes)?;
        Some(Source { language: language?, text })
    }
}
