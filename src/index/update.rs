//! From a survey to the next layer: parse what changed, and resolve those files and the ones that read them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use rayon::prelude::*;

use super::corpus::{self, Project, Recent};
use super::frameworks::Declared;
use super::manifests::{self, Followed};
use super::runners::Runners;
use super::sources::Sources;
use super::stat_cache::StatHash;
use super::survey::{Finding, Survey, Suspect};
use super::{Error, OnProgress, Phase, Progress, survive};
use crate::dependencies::{Installed, Settings, Vigil};
use crate::facts::Facts;
use crate::languages::{Catalog, Format};
use crate::model::{Cancel, FileId, Key, Reason, Skip};
use crate::resolve::{Resolution, Resolver, any_barrel, barrel_key, libraries_key, stale_keys};
use crate::snapshot::{Aside, Draft, Graph, Links, Revision};
use crate::workspace::SourceTree;

/// Decoded facts are several times the size of their source. Past this many bytes of it, an update keeps them encoded.
const DECODED_SOURCE: u64 = 64 << 20;
/// Such an update frees what it decoded after each run of this many files.
const BATCH: usize = 4096;
/// The most files whose decoded facts are kept for the next update.
const RECENT_FILES: usize = 1024;
const UNRESOLVED: &str = "a bug in tql stopped its uses from being resolved";

/// One update of one graph.
pub(super) struct Update<'a, 'g> {
    pub graph: Option<&'g Graph>,
    pub tree: &'a SourceTree,
    pub sources: &'a mut Sources,
    pub progress: OnProgress<'a>,
    pub cancel: &'a Cancel,
    pub recent: &'a mut Recent,
    pub vigil: &'a mut Vigil,
    /// The folder of all indexes.
    pub cache: Option<PathBuf>,
}

type Outcome<'g> = (Option<Revision<'g>>, Vec<StatHash>);

/// How the project differs from the graph.
struct Changes {
    /// In path order.
    parsed: Vec<(Draft<'static>, Option<Facts>)>,
    removed: Vec<FileId>,
    asides: BTreeMap<String, Aside>,
    stat_hashes: Vec<StatHash>,
}

impl<'g> Update<'_, 'g> {
    /// The layer to write, if anything changed, and the stat hashes of the files that were surveyed.
    ///
    /// Gives nothing if a manifest changes which packs apply or which files are tests, as unchanged files must then be read again.
    pub fn run(&mut self, survey: Survey) -> Result<Option<Outcome<'g>>, Error> {
        let keep_facts = survey.weight() <= DECODED_SOURCE;
        let Survey { suspects, removed, asides, stat_hashes } = survey;
        let mut changes = Changes { parsed: Vec::new(), removed, asides, stat_hashes };
        let (layout, sources): (Vec<_>, _) = suspects.into_iter().partition(|it| Format::of(&it.entry.path).is_some());
        self.parse(layout, keep_facts, &mut changes)?;
        let asides = self.graph.map(Graph::asides);
        let (followed, catalog) = Followed::read(self.tree, &mut changes.asides);
        let has_changed = |old: &&BTreeMap<_, _>| manifests::stored(old).ne(manifests::stored(&changes.asides));
        let earlier = asides.as_ref().filter(has_changed).map(manifests::catalog);
        if earlier.is_some() || !sources.is_empty() {
            self.sources.declared = Declared::new(catalog.manifests(), &self.sources.own_packs);
            self.sources.runners = Runners::new(catalog.manifests());
        }
        let reads_otherwise = |manifests| {
            Declared::new(manifests, &self.sources.own_packs) != self.sources.declared
                || Runners::new(manifests) != self.sources.runners
        };
        if earlier.as_ref().is_some_and(|earlier| reads_otherwise(earlier.manifests())) {
            return Ok(None);
        }
        self.parse(sources, keep_facts, &mut changes)?;
        followed.add_to(&mut changes.asides);
        self.sources.followed = followed.files;
        let mut stale = earlier.map(|earlier| earlier.stale_keys(&catalog)).unwrap_or_default();
        let manifests = manifests::stored(&changes.asides).map(|(path, _)| path.as_str());
        let settings = Settings::new(self.tree.root(), &self.sources.config.dependencies, manifests);
        let record = self.graph.and_then(|graph| self.vigil.confirm(graph, &settings));
        stale.extend(record.is_none().then(libraries_key));
        let stat_hashes = std::mem::take(&mut changes.stat_hashes);
        let is_same =
            changes.parsed.is_empty() && changes.removed.is_empty() && asides.as_ref() == Some(&changes.asides);
        if is_same && record.as_ref().is_some_and(|record| !record.is_moved) {
            return Ok(Some((None, stat_hashes)));
        }
        let libraries = Installed::new(settings, self.cache.clone());
        let mut revision = self.resolve(changes, catalog, &libraries, stale)?;
        revision.dependencies = libraries.into_record(record).encode();
        Ok(Some((Some(revision), stat_hashes)))
    }

    fn parse(&self, mut suspects: Vec<Suspect>, keep_facts: bool, changes: &mut Changes) -> Result<(), Error> {
        // A large file that came last would leave the other cores idle.
        suspects.sort_by_key(|suspect| std::cmp::Reverse(suspect.entry.size));
        let progress = Progress { phase: Phase::Parsing, done: 0, total: suspects.len() };
        let findings =
            self.each(progress, &suspects, |suspect| suspect.examine(self.tree, self.sources, keep_facts))?;
        for (suspect, (finding, stat_hash)) in suspects.iter().zip(findings) {
            changes.stat_hashes.extend(stat_hash);
            let Finding::Changed { source, aside } = finding else { continue };
            set_aside(&mut changes.asides, &suspect.entry.path, aside);
            match source {
                Some(source) => changes.parsed.push(*source),
                None => changes.removed.extend(suspect.stored),
            }
        }
        changes.parsed.sort_unstable_by(|(one, _), (other, _)| one.path().cmp(other.path()));
        Ok(())
    }

    /// `stale` has the look-ups that changed manifests and libraries answer otherwise.
    fn resolve(
        &mut self,
        changes: Changes,
        catalog: Catalog,
        libraries: &Installed,
        stale: Vec<Key>,
    ) -> Result<Revision<'g>, Error> {
        let stale = self.graph.map(|graph| stale_lookups(graph, &changes, stale)).unwrap_or_default();
        let Changes { parsed, removed, mut asides, .. } = changes;
        let (parsed, facts): (Vec<_>, Vec<_>) = parsed.into_iter().unzip();
        let batch = if facts.iter().all(Option::is_some) { facts.len().max(BATCH) } else { BATCH };
        let mut project =
            Project::new(self.graph, (&parsed, facts), &removed, std::mem::take(self.recent), catalog, libraries);

        let stored = self.graph.filter(|_| !stale.is_empty()).into_iter().flat_map(Graph::files);
        let unchanged = stored.filter(|file| project.is_unchanged(file.id())).collect_vec();
        let readers: Vec<_> = unchanged.into_par_iter().filter(|file| file.looked_up(&stale)).collect();
        let files = parsed.iter().map(Draft::id).chain(readers.iter().map(|file| file.id())).collect_vec();
        let mut links = Vec::with_capacity(files.len());
        for batch in files.chunks(batch) {
            let resolver = Resolver::new(&project);
            let progress = Progress { phase: Phase::Resolving, done: links.len(), total: files.len() };
            links.extend(self.each(progress, batch, |&file| {
                let Resolution { sites, externals, owners, lookups, aliases, endpoints } =
                    survive(|| resolver.resolve(file))?;
                Some(Links::new(&sites, externals, owners, &lookups).with_aliases(&aliases).with_endpoints(&endpoints))
            })?);
            project.release(batch);
        }
        *self.recent = Some(project.into_recent()).filter(|used| used.len() <= RECENT_FILES).unwrap_or_default();

        (self.progress)(Progress { phase: Phase::Writing, done: 0, total: files.len() });
        let mut drafts: Vec<Draft> = parsed;
        drafts.par_extend(readers.into_par_iter().map(Draft::stored));
        for (draft, links) in drafts.iter_mut().zip(links) {
            let aside = asides.remove(draft.path()).unwrap_or_default();
            let unresolved = Reason::Failed(UNRESOLVED.to_owned());
            let skipped = match links {
                Some(_) => aside.skipped.filter(|skip| skip.reason != unresolved),
                None => Some(Skip { reason: unresolved, passes_for_code: true }),
            };
            set_aside(&mut asides, draft.path(), Aside { skipped, ..aside });
            draft.link(links.unwrap_or_default());
        }
        Ok(Revision::new(self.graph, drafts, &removed, &asides))
    }

    /// Maps `items` on all cores, which take them in order, and counts them on from `start`.
    fn each<T: Sync, R: Send>(
        &self,
        start: Progress,
        items: &[T],
        work: impl Fn(&T) -> R + Sync,
    ) -> Result<Vec<R>, Error> {
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(start.done));
        let worker = |_| {
            std::iter::from_fn(|| {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let result = work(items.get(index).filter(|_| !self.cancel.is_cancelled())?);
                (self.progress)(Progress { done: done.fetch_add(1, Ordering::Relaxed) + 1, ..start });
                Some((index, result))
            })
        };
        let workers = (0..rayon::current_num_threads().min(items.len())).into_par_iter().with_max_len(1);
        let mut results: Vec<_> = workers.flat_map_iter(worker).collect();
        if self.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        results.sort_unstable_by_key(|&(index, _)| index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}

/// The look-ups whose answers the changes may have altered, with `keys`, sorted.
fn stale_lookups(graph: &Graph, changes: &Changes, mut keys: Vec<Key>) -> Vec<Key> {
    let old = |id: FileId| ((id.0 as usize) < graph.file_bound()).then(|| corpus::decode(graph.file(id).facts()));
    let edited = changes.parsed.par_iter();
    let edited = edited.flat_map_iter(|(draft, new)| {
        let new = new.as_ref().map_or_else(|| Cow::Owned(corpus::decode(draft.facts())), Cow::Borrowed);
        stale_keys(draft.path(), old(draft.id()).as_ref(), Some(&new))
    });
    let removed =
        changes.removed.par_iter().flat_map_iter(|&id| stale_keys(graph.file(id).path(), old(id).as_ref(), None));
    keys.par_extend(edited.chain(removed));
    keys.par_sort_unstable();
    let barrels = graph.providers(any_barrel()).map(|id| graph.file(id)).filter(|file| file.looked_up(&keys));
    keys.extend(barrels.map(|file| barrel_key(file.path())).collect_vec());
    keys.sort();
    keys.dedup();
    keys
}

/// Keeps `aside` only if it says something.
pub(super) fn set_aside(asides: &mut BTreeMap<String, Aside>, path: &str, aside: Aside) {
    if aside != (Aside { content_hash: aside.content_hash, ..Aside::default() }) {
        asides.insert(path.to_owned(), aside);
    } else {
        asides.remove(path);
    }
}
