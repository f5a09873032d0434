//! Query files, compiled.

use super::packs::{Header, Packs};
use super::tags::Tagger;
use super::vocabulary::{Meaning, Settings, meaning, settings};
use crate::languages::{Language, PerLanguage, file_name};
use crate::syntax::{PatternError, Patterns, Reparser, Splitter, dense};

/// Patterns, with what their captures and settings mean.
pub struct Queries {
    pub patterns: Patterns,
    /// By capture.
    pub meanings: Vec<Meaning>,
    /// By pattern.
    pub settings: Vec<Settings>,
    pub is_pack: bool,
    /// Stands in for the patterns of an added grammar, as one that has no settings.
    pub tagger: Option<Tagger>,
}

impl Queries {
    /// Takes the path and the text of each file.
    pub fn compile<'f>(
        grammar: tree_sitter::Language,
        files: impl IntoIterator<Item = &'f (String, String)>,
    ) -> Result<Self, PatternError> {
        let (mut patterns, mut meanings) = (Patterns::new(grammar), Vec::new());
        for (path, text) in files {
            patterns.add(path, text)?;
            for name in &patterns.capture_names()[meanings.len()..] {
                let line = text.lines().position(|line| line.contains(&format!("@{name}"))).unwrap_or_default() + 1;
                let unknown =
                    || PatternError { file: path.clone(), line, message: format!("unknown capture `@{name}`") };
                meanings.push(meaning(name).ok_or_else(unknown)?);
            }
        }
        let settings = patterns.patterns().iter().map(settings).collect::<Result<_, _>>()?;
        Ok(Self { patterns, meanings, settings, is_pack: false, tagger: None })
    }
}

/// All that tql ships for reading one language.
pub struct LanguageQueries {
    /// Those that apply to every file.
    pub base: Queries,
    pub packs: Packs,
    pub reparser: Reparser,
    pub splitter: Splitter,
}

impl LanguageQueries {
    pub fn of(language: &'static Language) -> &'static Result<Self, PatternError> {
        static COMPILED: PerLanguage<Result<LanguageQueries, PatternError>> = PerLanguage::empty();
        COMPILED.get_or_init(language, || Self::compile(language))
    }

    fn compile(language: &'static Language) -> Result<Self, PatternError> {
        let [mut reparse, mut split] = [(); 2].map(|()| Patterns::new(dense(language.grammar())));
        let (mut base, mut packs) = (Vec::new(), Vec::new());
        for (path, text) in language.query_files() {
            match file_name(&path) {
                // Control flow is read on demand, so that indexing does not pay for it.
                "control.scm" => {}
                "reparse.scm" => reparse.add(&path, &text)?,
                "split.scm" => split.add(&path, &text)?,
                _ if Header::of(&text).is_empty() => base.push((path, text)),
                _ => packs.push((path, text)),
            }
        }
        let (mut base, packs) = (Queries::compile(dense(language.grammar()), &base)?, Packs::new(language, packs)?);
        if let Some(tags) = language.tags() {
            base.tagger = Some(Tagger::new(dense(language.grammar()), tags)?);
            base.settings.push(Settings::default());
        }
        Ok(Self { base, packs, reparser: Reparser(reparse), splitter: Splitter(split) })
    }
}
