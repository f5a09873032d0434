//! Comparing a scan with the snapshot, and reading the files that may differ.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

use itertools::{EitherOrBoth, Itertools};
use xxhash_rust::xxh3::xxh3_64;

use super::proofs::{Proof, Proofs};
use super::sources::Sources;
use super::{corpus, survive};
use crate::extract::{Extraction, extract_page};
use crate::facts::Facts;
use crate::languages::{Language, Manifests};
use crate::model::FileId;
use crate::resolve::offered_keys;
use crate::snapshot::{Aside, Draft, Graph};
use crate::workspace::{Entry, MAX_FILE_SIZE, Scan, decode_text, read_file};

/// What can be told without opening a file.
pub(super) struct Survey<'a> {
    pub suspects: Vec<Suspect<'a>>,
    pub removed: Vec<FileId>,
    /// The snapshot's, without those of what is gone.
    pub asides: BTreeMap<String, Aside>,
    /// Of the files that are as they were.
    pub proofs: Vec<Proof>,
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
    pub fn new(graph: Option<&Graph>, scan: &'a Scan, known: &Proofs) -> Self {
        let mut asides = graph.map(Graph::asides).unwrap_or_default();
        let mut in_scope = BTreeMap::new();
        for scope in &scan.scopes {
            in_scope.extend(asides.remove_entry(scope));
            let inside = if scope.is_empty() { String::new() } else { format!("{scope}/") };
            let paths = asides.range(inside.clone()..).map(|(path, _)| path).take_while(|it| it.starts_with(&inside));
            in_scope.extend(paths.cloned().collect_vec().iter().filter_map(|path| asides.remove_entry(path)));
        }
        let skipped = |why: &String| Aside { skipped: Some(why.clone()), ..Aside::default() };
        asides.extend(scan.skipped.iter().map(|(path, why)| (path.clone(), skipped(why))));

        let stored = graph.into_iter().flat_map(|graph| scan.scopes.iter().flat_map(|scope| graph.files_under(scope)));
        let stored = stored.map(|file| (file.path(), file)).sorted_by_key(|&(path, _)| path);
        let mut survey = Self { suspects: Vec::new(), removed: Vec::new(), asides, proofs: Vec::new() };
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
            survey.asides.extend(aside);
            match content_hash.and_then(|hash| Proof::of(entry, hash)).filter(|&proof| known.has(proof)) {
                Some(proof) => survey.proofs.push(proof),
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
    pub fn examine(&self, root: &Path, sources: &Sources, keep_facts: bool) -> (Finding, Option<Proof>) {
        let path = &self.entry.path;
        let bytes = match read_file(&root.join(path)) {
            Ok(bytes) => bytes,
            // No proof, as the cause may pass without the file changing.
            Err(error) => {
                let why = if error.get_ref().is_some() { error.to_string() } else { error.kind().to_string() };
                let skipped = (error.kind() != ErrorKind::NotFound).then_some(why);
                return (Finding::Changed { source: None, aside: Aside { skipped, ..Aside::default() } }, None);
            }
        };
        let content_hash = xxh3_64(&bytes);
        let proof = Proof::of(self.entry, content_hash);
        if self.content_hash == Some(content_hash) {
            return (Finding::Same, proof);
        }
        let text = decode_text(&bytes);
        drop(bytes);
        let source = sources.language_of_text(path, &text).map(|language| {
            let language = language.map_err(str::to_owned)?;
            let parse = || self.parse(language, &text, content_hash, sources, keep_facts);
            survive(parse).unwrap_or_else(|| Err("a bug in tql stopped it from being parsed".to_owned()))
        });
        let (source, skipped) = source.transpose().map_or_else(|why| (None, Some(why)), |source| (source, None));
        let aside = Aside { content_hash, skipped, manifest: Manifests::is_manifest(path).then_some(text) };
        (Finding::Changed { source, aside }, proof)
    }

    fn parse(
        &self,
        language: &'static Language,
        text: &str,
        content_hash: u64,
        sources: &Sources,
        keep_facts: bool,
    ) -> Result<Parsed, String> {
        let path = &self.entry.path;
        let Extraction { mut symbols, facts, syntax_errors } =
            extract_page(language, text, sources.pages.page(path).as_ref()).map_err(|why| why.to_string())?;
        sources.mark(path, language, &mut symbols);
        let draft = Draft::new(self.id, path, language.name, &symbols)
            .with_facts(content_hash, corpus::encode(&facts), &offered_keys(path, &facts))
            .with_syntax_errors(&syntax_errors);
        Ok(Box::new((draft, keep_facts.then_some(facts))))
    }
}
