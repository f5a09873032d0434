//! Comparing a scan with the snapshot, and reading the files that may differ.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};

use itertools::{EitherOrBoth, Itertools};
use xxhash_rust::xxh3::xxh3_64;

use super::manifests::with_reading;
use super::sources::{Sources, unparsed};
use super::stat_cache::{StatCache, StatHash};
use super::{corpus, survive};
use crate::extract::{Extraction, extract_within, plain, plain_within};
use crate::facts::Facts;
use crate::languages::{Format, Language, Reading, is_prose};
use crate::model::{FileId, Marks, Reason, Skip};
use crate::resolve::offered_keys;
use crate::snapshot::{Aside, Draft, Graph};
use crate::workspace::{Decoded, Entry, MAX_FILE_SIZE, Scan, SourceTree, decode_file, no_text};

/// Stands for the content of a file that is not read to its end.
const UNREAD: u64 = 1;
/// Of a larger file of unknown format, the start is read first, in case it is binary.
const LOOKED_AT_FIRST: u64 = 128 << 10;

/// What can be told without opening a file.
pub(super) struct Survey<'a> {
    pub suspects: Vec<Suspect<'a>>,
    pub removed: Vec<FileId>,
    /// The snapshot's, without those of what is gone.
    pub asides: BTreeMap<String, Aside>,
    /// Of the files that are as they were.
    pub stat_hashes: Vec<StatHash>,
}

/// A file that is new or may have changed.
pub(super) struct Suspect<'a> {
    pub entry: &'a Entry,
    /// Its place in the snapshot, if it has one.
    pub stored: Option<FileId>,
    /// The id that it has or would get.
    id: FileId,
    content_hash: Option<u64>,
}

pub(super) type Parsed = Box<(Draft<'static>, Option<Facts>)>;

/// What reading a suspect showed.
pub(super) enum Finding {
    Same,
    Changed { source: Option<Parsed>, aside: Aside },
}

impl<'a> Survey<'a> {
    pub fn new(graph: Option<&Graph>, scan: &'a Scan, known: &StatCache, sources: &Sources) -> Self {
        let mut asides = graph.map(Graph::asides).unwrap_or_default();
        let mut in_scope = BTreeMap::new();
        for scope in &scan.scopes {
            in_scope.extend(asides.remove_entry(scope));
            let inside = if scope.is_empty() { String::new() } else { format!("{scope}/") };
            let paths = asides.range(inside.clone()..).map(|(path, _)| path).take_while(|it| it.starts_with(&inside));
            in_scope.extend(paths.cloned().collect_vec().iter().filter_map(|path| asides.remove_entry(path)));
        }
        let skipped = |path, why: &Reason| Aside { skipped: Some(sources.skip(path, why.clone())), ..Aside::default() };
        asides.extend(scan.skipped.iter().map(|(path, why)| (path.clone(), skipped(path, why))));

        let stored = graph.into_iter().flat_map(|graph| scan.scopes.iter().flat_map(|scope| graph.files_under(scope)));
        let stored = stored.map(|file| (file.path(), file)).sorted_by_key(|&(path, _)| path);
        let mut survey = Self { suspects: Vec::new(), removed: Vec::new(), asides, stat_hashes: Vec::new() };
        let mut new_ids = (graph.map_or(0, Graph::file_bound) as u32..).map(FileId);
        for pair in scan.entries.iter().merge_join_by(stored, |entry, (path, _)| entry.path.as_str().cmp(path)) {
            let (entry, file) = match pair {
                EitherOrBoth::Both(entry, (_, file)) => (entry, Some(file)),
                EitherOrBoth::Left(entry) => (entry, None),
                EitherOrBoth::Right((_, file)) => {
                    survey.removed.push(file.id());
                    continue;
                }
            };
            let aside = in_scope.remove_entry(&entry.path);
            let content_hash = file.map(|file| file.content_hash()).or(aside.as_ref().map(|(_, it)| it.content_hash));
            // A manifest is listed on both sides of `exclude`, and may just have changed sides.
            let has_moved = || Format::of(&entry.path).is_some() && file.is_some() != sources.counts(&entry.path);
            let content_hash = content_hash.filter(|_| !has_moved());
            survey.asides.extend(aside);
            match content_hash.and_then(|hash| StatHash::of(entry, hash)).filter(|&stat_hash| known.has(stat_hash)) {
                Some(stat_hash) => survey.stat_hashes.push(stat_hash),
                None => {
                    let stored = file.map(|file| file.id());
                    let id = stored.or_else(|| new_ids.next()).expect("the range has no end");
                    survey.suspects.push(Suspect { entry, stored, id, content_hash });
                }
            }
        }
        survey
    }

    /// The bytes that may have to be parsed.
    pub fn weight(&self) -> u64 {
        self.suspects.iter().map(|suspect| suspect.entry.size).filter(|&size| size <= MAX_FILE_SIZE).sum()
    }
}

impl Suspect<'_> {
    /// Reads the file, and extracts it if it changed. Its draft has its facts too, encoded.
    pub fn examine(&self, tree: &SourceTree, sources: &Sources, keep_facts: bool) -> (Finding, Option<StatHash>) {
        let path = &self.entry.path;
        let bytes = match self.read(tree, sources) {
            Ok(bytes) => bytes,
            Err(aside) => {
                // Any other cause may pass without the file changing.
                let stat_hash = StatHash::of(self.entry, UNREAD).filter(|_| aside.content_hash == UNREAD);
                let why = aside.skipped.as_ref().map(Skip::to_string).or(aside.is_binary.then(|| "binary".to_owned()));
                let aside = with_reading(aside, why.filter(|_| Format::of(path).is_some()).map(Reading::failed));
                return (Finding::Changed { source: None, aside }, stat_hash);
            }
        };
        let content_hash = xxh3_64(&bytes);
        let stat_hash = StatHash::of(self.entry, content_hash);
        if self.content_hash == Some(content_hash) {
            return (Finding::Same, stat_hash);
        }
        let Decoded { text, guess } = decode_file(path, &bytes);
        drop(bytes);
        let (extraction, skipped) = if sources.counts(path) { self.extract(&text, sources) } else { (None, None) };
        let source = extraction.map(|Extraction { symbols, facts, words, syntax_errors }| {
            let draft = Draft::new(self.id, path, facts.language.name, &symbols)
                .with_facts(content_hash, corpus::encode(&facts), &offered_keys(path, &facts))
                .with_words(&words)
                .with_syntax_errors(&syntax_errors);
            Box::new((draft, keep_facts.then_some(facts)))
        });
        let read = |format| survive(|| Reading::new(path, format, &text)).flatten();
        let guessed_encoding = guess.filter(|_| source.is_some()).map(str::to_owned);
        let aside = Aside { content_hash, skipped, guessed_encoding, ..Aside::default() };
        let aside = with_reading(aside, Format::of(path).and_then(read));
        (Finding::Changed { source, aside }, stat_hash)
    }

    /// The bytes of a text, or else all that is kept of the file.
    fn read(&self, tree: &SourceTree, sources: &Sources) -> Result<Vec<u8>, Aside> {
        let (path, is_source) = (&self.entry.path, sources.language(&self.entry.path).is_some());
        let skipped = |content_hash, reason| Aside {
            content_hash,
            skipped: Some(sources.skip(path, reason)),
            ..Aside::default()
        };
        let failed = |error: io::Error| match error.kind() {
            ErrorKind::NotFound => Aside::default(),
            ErrorKind::FileTooLarge => skipped(UNREAD, Reason::Failed(error.to_string())),
            kind => skipped(0, Reason::Failed(kind.to_string())),
        };
        let expect_text = |bytes: Vec<u8>| match no_text(&bytes, is_source) {
            Some(reason) if is_source => Err(skipped(UNREAD, reason)),
            Some(_) => Err(Aside { content_hash: UNREAD, is_binary: true, ..Aside::default() }),
            None => Ok(bytes),
        };
        if self.entry.size > LOOKED_AT_FIRST && !is_source {
            expect_text(tree.read_head(path).map_err(failed)?)?;
        }
        expect_text(tree.read(path).map_err(failed)?)
    }

    /// What the graph holds of a text, and why that is not more.
    fn extract(&self, text: &str, sources: &Sources) -> (Option<Extraction>, Option<Skip>) {
        let path = &self.entry.path;
        if super::sources::is_tqls_own(path, text) {
            // Without the edges of a faulty pack, no rule can be sure to pass.
            let fault = sources.own_packs.faults.iter().find(|(faulty, _)| faulty == path);
            return (None, fault.map(|(_, why)| Skip { reason: Reason::Failed(why.clone()), passes_for_code: true }));
        }
        let parse = |language: Option<&'static Language>| {
            let language = language.unwrap_or(Language::text());
            let around = sources.declared.surroundings(path, sources.own_packs.of(language));
            let parsed = survive(|| match language.is_text() {
                true => plain_within(text, unparsed(path, None), &around),
                false => extract_within(language, text, &around),
            });
            let parsed = parsed.map(|parsed| parsed.map_err(|why| why.to_string()));
            let parsed = parsed.unwrap_or_else(|| Err("a bug in tql stopped it from being parsed".to_owned()));
            parsed.map_err(|why| Skip { reason: Reason::Failed(why), passes_for_code: language.is_code() })
        };
        let language = sources.language_of_text(path, text).map_err(|reason| sources.skip(path, reason));
        let (mut extraction, skip) = match language.and_then(parse) {
            Ok(parsed) => (parsed, None),
            Err(skip) if skip.reason == Reason::Credentials => return (None, Some(skip)),
            Err(skip) => (plain(text, unparsed(path, Some(&skip))), Some(skip)),
        };
        if skip.as_ref().is_some_and(|skip| matches!(skip.reason, Reason::LockFile | Reason::Minified)) {
            extraction.symbols[0].marks |= Marks::GENERATED;
        }
        if !extraction.facts.language.is_code() && is_prose(path) {
            extraction.words.clear();
        }
        sources.mark(path, extraction.facts.language, &mut extraction.symbols);
        (Some(extraction), skip)
    }
}
