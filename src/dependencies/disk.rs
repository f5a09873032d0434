//! The machine as the search for dependencies sees it. Every look is noted, with a digest of what it showed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::lock;
use crate::workspace::{Stamp, decode_text, read_file};

/// One look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Probe {
    /// What a path is, with links resolved.
    Real,
    Listing,
    Content,
    Variable,
    /// Where `PATH` has a program. It is never run.
    Program,
}

/// What a look showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sight {
    digest: Option<u64>,
    /// While a file or folder has this stamp, it need not be read to know that.
    stamp: Option<u64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Notes {
    pub looks: BTreeMap<(Probe, String), Sight>,
    /// The environments that were found, in words.
    pub reports: BTreeSet<String>,
}

impl Sight {
    pub const NOTHING: Self = Self { digest: None, stamp: None };

    /// What a look at `path` would have shown if the folder `old` were `new`.
    pub fn moved(self, probe: Probe, path: &Path, old: &Path, new: &Path) -> Self {
        let digest = |path: &Path| xxh3_64(path.as_os_str().as_encoded_bytes());
        let real = dunce::canonicalize(path).ok().filter(|it| probe == Probe::Real && Some(digest(it)) == self.digest);
        let moved = real.and_then(|real| Some(new.iter().chain(real.strip_prefix(old).ok()?).collect::<PathBuf>()));
        Self { digest: moved.as_deref().map(digest).or(self.digest), stamp: None }
    }
}

impl Probe {
    fn look(self, subject: &str) -> (Option<Vec<u8>>, Sight) {
        let path = Path::new(subject);
        let metadata = matches!(self, Self::Listing | Self::Content).then(|| fs::metadata(path).ok()).flatten();
        let stamp = metadata.and_then(|it| Stamp::settled(&it, SystemTime::now())).map(|stamp| stamp.0);
        let real = |path: &Path| Some(dunce::canonicalize(path).ok()?.into_os_string().into_encoded_bytes());
        let seen = match self {
            Self::Real => real(path),
            Self::Listing => listing(path),
            Self::Content => read_file(path).ok(),
            Self::Variable => std::env::var(subject).ok().filter(|value| !value.is_empty()).map(String::into_bytes),
            Self::Program => std::env::var_os("PATH").and_then(|folders| {
                let file = format!("{subject}{}", std::env::consts::EXE_SUFFIX);
                let mut places = std::env::split_paths(&folders).map(|folder| folder.join(&file));
                real(&places.find(|place| place.is_absolute() && place.is_file())?)
            }),
        };
        let digest = seen.as_deref().map(xxh3_64);
        (seen, Sight { digest, stamp })
    }

    /// Whether looking again shows the same. If so, `sight` gets today's stamp.
    pub fn confirms(self, subject: &str, sight: &mut Sight) -> bool {
        if sight.stamp.is_some() && Stamp::at(Path::new(subject)).map(|stamp| stamp.0) == sight.stamp {
            return true;
        }
        let now = self.look(subject).1;
        std::mem::replace(sight, now).digest == now.digest
    }
}

/// The names in a folder, one a line. Those that tools write as they run are left out.
fn listing(folder: &Path) -> Option<Vec<u8>> {
    let names = fs::read_dir(folder).ok()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let mut names: Vec<_> = names.filter(|name| name != "__pycache__" && name != ".cache").collect();
    names.sort_unstable();
    Some(names.join("\n").into_bytes())
}

pub struct Disk {
    /// With dependencies switched off, it shows nothing.
    is_on: bool,
    notes: Mutex<Notes>,
    listings: Mutex<FxHashMap<PathBuf, Arc<BTreeSet<String>>>>,
    data: Mutex<FxHashMap<PathBuf, Arc<Value>>>,
}

impl Disk {
    pub fn new(is_on: bool) -> Self {
        let (notes, listings, data) = Default::default();
        Self { is_on, notes, listings, data }
    }

    pub fn into_notes(self) -> Notes {
        std::mem::take(&mut lock(&self.notes))
    }

    pub fn report(&self, finding: String) {
        lock(&self.notes).reports.insert(finding);
    }

    /// Of two looks that differ the first is noted, so that the next check fails.
    fn look(&self, probe: Probe, subject: impl AsRef<Path>) -> Option<Vec<u8>> {
        let subject = subject.as_ref().to_str().filter(|_| self.is_on)?;
        let (seen, sight) = probe.look(subject);
        lock(&self.notes).looks.entry((probe, subject.to_owned())).or_insert(sight);
        seen
    }

    fn look_for_path(&self, probe: Probe, subject: impl AsRef<Path>) -> Option<PathBuf> {
        String::from_utf8(self.look(probe, subject)?).ok().map(PathBuf::from)
    }

    /// None if nothing is there. Unlike [`has`](Self::has), it does not depend on what lies beside.
    pub fn real(&self, path: &Path) -> Option<PathBuf> {
        self.look_for_path(Probe::Real, path)
    }

    pub fn variable(&self, name: &str) -> Option<PathBuf> {
        self.look_for_path(Probe::Variable, name)
    }

    pub fn program(&self, name: &str) -> Option<PathBuf> {
        self.look_for_path(Probe::Program, name)
    }

    pub fn list(&self, folder: &Path) -> Arc<BTreeSet<String>> {
        remembered(&self.listings, folder, || {
            let names = self.look(Probe::Listing, folder).unwrap_or_default();
            String::from_utf8_lossy(&names).lines().map(str::to_owned).collect()
        })
    }

    /// The path of `relative` in `folder`, if it is there. It cannot lead out of the folder by `..`.
    pub fn has(&self, folder: &Path, relative: &str) -> Option<PathBuf> {
        let mut parts = relative.split('/').filter(|part| !matches!(*part, "" | "."));
        parts.try_fold(folder.to_owned(), |folder, part| self.list(&folder).contains(part).then(|| folder.join(part)))
    }

    pub fn text(&self, file: &Path) -> Option<String> {
        self.look(Probe::Content, file).map(|bytes| decode_text(&bytes))
    }

    /// A manifest, as `read` makes it into data. Null if it is missing or faulty.
    pub fn data(&self, file: &Path, read: fn(&str) -> Option<Value>) -> Arc<Value> {
        remembered(&self.data, file, || self.text(file).and_then(|text| read(&text)).unwrap_or_default())
    }
}

fn remembered<T>(table: &Mutex<FxHashMap<PathBuf, Arc<T>>>, path: &Path, make: impl FnOnce() -> T) -> Arc<T> {
    if let Some(known) = lock(table).get(path) {
        return known.clone();
    }
    let made = Arc::new(make());
    lock(table).entry(path.to_owned()).or_insert(made).clone()
}
