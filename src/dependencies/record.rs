//! What a graph relies on outside the project's own files, and whether that still holds.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Settings;
use super::disk::{Notes, Probe, Sight};
use crate::snapshot::{Graph, codec};
use crate::workspace::Watcher;

/// The looks that resolving a graph's files took.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Record {
    pub settings: Settings,
    notes: Notes,
    /// It comes from the graph of another worktree, so the graph's own copy is out of date.
    #[serde(skip)]
    pub is_moved: bool,
}

impl Record {
    pub(super) fn new(settings: Settings, mut notes: Notes, earlier: Option<Self>) -> Self {
        let earlier = earlier.unwrap_or_default().notes;
        notes.looks.extend(earlier.looks);
        notes.reports.extend(earlier.reports);
        Self { settings, notes, is_moved: false }
    }

    pub fn of(graph: &Graph) -> Self {
        let stored = Some(graph.dependencies()).filter(|bytes| !bytes.is_empty());
        stored.and_then(|bytes| codec::decode(&codec::decompress(bytes))).unwrap_or_default()
    }

    pub fn encode(&self) -> Vec<u8> {
        codec::compress(&codec::encode(self))
    }

    /// What was found, a line each.
    pub fn reports(&self) -> Vec<String> {
        let read = self.notes.looks.keys().filter(|(probe, _)| *probe == Probe::Content).count();
        match &self.notes.reports {
            _ if self.settings.named.is_none() => vec!["off".to_owned()],
            reports if reports.is_empty() => Vec::new(),
            reports => reports.iter().cloned().chain([format!("files read: {read}")]).collect(),
        }
    }

    /// The looks that the same files would take under `root`, each with what it must show for their edges to stay.
    fn moved_to(self, root: &Path) -> Option<Self> {
        let old = self.settings.root().to_owned();
        if old == root {
            return Some(self);
        }
        let is_above = |folder: &Path, root: &Path| folder != root && root.starts_with(folder);
        let mut looks = BTreeMap::new();
        for ((probe, subject), sight) in self.notes.looks {
            let path = Path::new(&subject);
            let folder = path.parent().filter(|folder| probe == Probe::Real && is_above(folder, &old));
            if let Ok(within) = path.strip_prefix(&old) {
                let sight = sight.moved(probe, path, &old, root);
                looks.insert((probe, root.iter().chain(within).collect::<PathBuf>().to_str()?.to_owned()), sight);
            } else if let Some(folder) = folder {
                // The search goes up through other folders now, and must find in those as little as it did.
                (is_above(folder, root) || sight == Sight::NOTHING).then_some(())?;
                for above in root.ancestors().skip(1).filter(|above| !is_above(above, &old)) {
                    looks.insert((probe, above.join(path.file_name()?).to_str()?.to_owned()), Sight::NOTHING);
                }
                looks.extend(is_above(folder, root).then(|| ((probe, subject.clone()), sight)));
            } else {
                looks.insert((probe, subject), sight);
            }
        }
        let settings = Settings { root: root.to_str()?.to_owned(), ..self.settings };
        Some(Self { settings, notes: Notes { looks, ..self.notes }, is_moved: true })
    }

    fn holds(&mut self) -> bool {
        self.notes.looks.par_iter_mut().all(|((probe, subject), sight)| probe.confirms(subject, sight))
    }

    /// The folders in which a change could alter what a look shows.
    fn folders(&self) -> BTreeSet<&Path> {
        let mut folders = BTreeSet::new();
        for (probe, subject) in self.notes.looks.keys().filter(|(probe, _)| !is_polled(*probe)) {
            for folder in Path::new(subject).ancestors().skip(usize::from(*probe != Probe::Listing)) {
                // Within the root, any folder on the way may be swapped for another.
                let is_last = |folder: &Path| !folder.starts_with(self.settings.root()) && folder.is_dir();
                if !folders.insert(folder) || folder == self.settings.root() || is_last(folder) {
                    break;
                }
            }
        }
        folders
    }
}

/// No folder tells of a change to these.
fn is_polled(probe: Probe) -> bool {
    matches!(probe, Probe::Variable | Probe::Program)
}

/// Checks a graph's record. A long-lived process also watches, and so mostly need not look.
#[derive(Default)]
pub struct Vigil {
    watcher: Option<Watcher>,
    /// The hash of the record that held once its folders were watched.
    watched: Option<u64>,
    polled: Vec<((Probe, String), Sight)>,
}

impl Vigil {
    pub fn new(watches: bool) -> Self {
        Self { watcher: watches.then(Watcher::default), ..Self::default() }
    }

    /// Whether the graph's record surely holds.
    pub fn is_quiet(&self, root: &Path, graph: &Graph) -> bool {
        self.watched.is_some_and(|watched| watched == xxh3_64(graph.dependencies()))
            && self.watcher.as_ref().is_some_and(|watcher| watcher.is_quiet(root))
            && self.polled.iter().all(|((probe, subject), sight)| probe.confirms(subject, &mut sight.clone()))
    }

    /// The graph's record, if it was made under these settings and still holds.
    pub fn confirm(&mut self, graph: &Graph, settings: &Settings) -> Option<Record> {
        let mut record = Record::of(graph).moved_to(settings.root()).filter(|record| record.settings == *settings)?;
        if self.is_quiet(settings.root(), graph) {
            return Some(record);
        }
        self.watched = None;
        if let Some(watcher) = &mut self.watcher {
            watcher.listen_to(settings.root(), record.folders());
        }
        record.holds().then_some(())?;
        self.watched = self.watcher.is_some().then(|| xxh3_64(graph.dependencies()));
        let polled = record.notes.looks.iter().filter(|((probe, _), _)| is_polled(*probe));
        self.polled = polled.map(|(look, sight)| (look.clone(), *sight)).collect();
        Some(record)
    }
}
