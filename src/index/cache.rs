//! The cache on disk: a folder for each project and for some of its commits, which any number of processes share.
//!
//! Every file is written whole and renamed into place, and any base with any delta made for it is a true snapshot of
//! some moment. So nothing needs a lock to be right; the one lock only spares processes from all building at once.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use itertools::Itertools;
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::snapshot::SideCache;
use crate::workspace::{SourceTree, Stamp};

/// The file that holds the path of the project.
const ROOT: &str = "root";
/// Tells backup programs, and tql itself, to pass the folder by.
const TAG_FILE: &str = "CACHEDIR.TAG";
const TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n";
const LOCK: &str = "lock";
/// A commit's folder is named like the project's, with this mark and a hash at the end.
const AT: char = '@';
/// The most commits of a project that are kept, and the bytes that they may take beside it: this many, or twice its own.
const COMMITS: usize = 32;
const COMMIT_BYTES: u64 = 256 << 20;
const ATTEMPTS: usize = 3;
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

/// Where snapshots are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Storage {
    /// Under `TQL_CACHE_DIR`, or else in the user's cache folder.
    #[default]
    UserCache,
    Folder(PathBuf),
    Memory,
}

/// What a cleaning removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cleaned {
    pub indexes: usize,
    pub bytes: u64,
}

impl Storage {
    /// The folder of all indexes.
    pub fn folder(&self) -> Option<PathBuf> {
        let folder = match self {
            Self::UserCache => match std::env::var_os("TQL_CACHE_DIR").filter(|folder| !folder.is_empty()) {
                Some(folder) => folder.into(),
                None => dirs::cache_dir()?.join("tql"),
            },
            Self::Folder(folder) => folder.clone(),
            Self::Memory => return None,
        };
        std::path::absolute(folder).ok()
    }

    /// Removes the indexes whose roots are gone, and those of the roots that are `chosen`. It touches nothing else.
    pub fn clean(&self, chosen: impl Fn(&Path) -> bool) -> io::Result<Cleaned> {
        self.folder().map_or(Ok(Cleaned::default()), |folder| clean(&folder, chosen))
    }
}

fn clean(indexes: &Path, chosen: impl Fn(&Path) -> bool) -> io::Result<Cleaned> {
    let mut cleaned = Cleaned::default();
    let entries = match fs::read_dir(indexes) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(cleaned),
        entries => entries?,
    };
    for folder in entries.flatten().map(|entry| entry.path()) {
        let Some(root) = root_of(&folder) else { continue };
        if chosen(&root) || root.try_exists().is_ok_and(|exists| !exists) {
            let files = fs::read_dir(&folder).into_iter().flatten().flatten().filter_map(|file| file.metadata().ok());
            cleaned.bytes += files.map(|file| file.len()).sum::<u64>();
            cleaned.indexes += 1;
            remove(&folder)?;
        }
    }
    Ok(cleaned)
}

/// Removes an index that other processes may be reading, writing or removing.
fn remove(folder: &Path) -> io::Result<()> {
    let others = fs::read_dir(folder).into_iter().flatten().flatten().filter(|file| file.file_name() != ROOT);
    let mut is_in_use = false;
    for file in others {
        match fs::remove_file(file.path()) {
            // Windows keeps a file that a server has mapped. The name of the root stays, for a later cleaning.
            Err(error) if cfg!(windows) && error.kind() != ErrorKind::NotFound => is_in_use = true,
            _ => {}
        }
    }
    match if is_in_use { Ok(()) } else { fs::remove_dir_all(folder) } {
        // What is there by now is a new index.
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::DirectoryNotEmpty) => Ok(()),
        outcome => outcome,
    }
}

/// The project that `folder` serves, if tql made the folder.
fn root_of(folder: &Path) -> Option<PathBuf> {
    let root = PathBuf::from(String::from_utf8(crate::workspace::read_file(&folder.join(ROOT)).ok()?).ok()?);
    (folder.file_name()?.to_str()?.split(AT).next()? == folder_name(&root)).then_some(root)
}

fn folder_name(root: &Path) -> String {
    let name = root.file_name().unwrap_or_default().to_string_lossy();
    let name: String = name.chars().filter(|&letter| letter.is_alphanumeric() || letter == '-').take(32).collect();
    format!("{name}-{:016x}", xxh3_64(root.as_os_str().as_encoded_bytes()))
}

/// The folder of one project.
pub(super) struct Cache {
    pub folder: PathBuf,
    root: PathBuf,
}

impl Cache {
    pub fn new(storage: &Storage, root: &Path) -> Option<Self> {
        Some(Self { folder: storage.folder()?.join(folder_name(root)), root: root.to_owned() })
    }

    /// The folder for a commit of this project. Those that were used longest ago make room for it.
    pub fn of_commit(&self, commit: &SourceTree) -> Self {
        let name =
            format!("{}{AT}{:016x}", folder_name(&self.root), xxh3_64(format!("{:?}", commit.commits()).as_bytes()));
        let new = Self { folder: self.folder.with_file_name(name), root: self.root.clone() };
        File::options().write(true).open(new.folder.join(ROOT)).and_then(|it| it.set_modified(SystemTime::now())).ok();
        // A file that folders share has one name in all of them.
        let mut counted = FxHashSet::default();
        let mut bytes = |cache: &Self| -> u64 {
            let files = cache.files().filter_map(|file| Some((file.file_name(), file.metadata().ok()?.len())));
            files.filter(|file| counted.insert(file.clone())).map(|(_, size)| size).sum()
        };
        let (room, mut used) = (COMMIT_BYTES.max(2 * bytes(self)), 0);
        for (place, old) in self.of_commits().iter().filter(|old| old.folder != new.folder).enumerate() {
            used += bytes(old);
            if place + 1 >= COMMITS || used > room {
                remove(&old.folder).ok();
            }
        }
        new
    }

    /// The folders of this project's commits, the last used first.
    pub fn of_commits(&self) -> Vec<Self> {
        let start = format!("{}{AT}", folder_name(&self.root));
        let all = self.folder.parent().into_iter().flat_map(fs::read_dir).flatten().flatten();
        let own = all.filter(|entry| entry.file_name().to_string_lossy().starts_with(&start)).map(|entry| entry.path());
        own.sorted_by_cached_key(|folder| Reverse(folder.join(ROOT).metadata().and_then(|it| it.modified()).ok()))
            .map(|folder| Self { folder, root: self.root.clone() })
            .collect()
    }

    pub fn remove_commits(&self) {
        self.of_commits().iter().for_each(|commit| _ = remove(&commit.folder));
    }

    /// Takes the files of `other` in place of its own. None is ever changed where it is, so a link is as good as a copy.
    pub fn share(&self, other: &Self) {
        let is_result = |file: &fs::DirEntry| {
            let name = file.file_name().to_string_lossy().into_owned();
            ![ROOT, TAG_FILE].contains(&&*name) && !name.ends_with(LOCK) && !name.starts_with(SideCache::TEMPORARY)
        };
        self.files().filter(is_result).for_each(|file| _ = fs::remove_file(file.path()));
        for file in other.files().filter(is_result).filter(|_| self.create().is_ok()) {
            if fs::hard_link(file.path(), self.folder.join(file.file_name())).is_err() {
                let copy = |out: &mut (dyn Write + Send)| io::copy(&mut File::open(file.path())?, out).map(drop);
                self.write(&file.file_name().to_string_lossy(), copy).ok();
            }
        }
    }

    fn files(&self) -> impl Iterator<Item = fs::DirEntry> + use<> {
        fs::read_dir(&self.folder).into_iter().flatten().flatten()
    }

    /// Replaces a file at one stroke, and gives it back open.
    ///
    /// Nothing is synced: what a power cut tears fails its checksum, and is rebuilt.
    pub fn write(&self, name: &str, write: impl Fn(&mut (dyn Write + Send)) -> io::Result<()>) -> io::Result<File> {
        let attempt = || -> io::Result<File> {
            self.create()?;
            let mut file = tempfile::Builder::new().prefix(SideCache::TEMPORARY).tempfile_in(&self.folder)?;
            write(file.as_file_mut())?;
            let file = file.persist(self.folder.join(name))?;
            self.create().map(|()| file)
        };
        // A cleaning may take the folder away in the meantime.
        let is_cleaned = |outcome: &io::Result<File>| {
            outcome.as_ref().is_err_and(|error| matches!(error.kind(), ErrorKind::NotFound | ErrorKind::AlreadyExists))
        };
        (1..ATTEMPTS).map(|_| attempt()).find(|outcome| !is_cleaned(outcome)).unwrap_or_else(attempt)
    }

    /// The bytes that were kept under `name` for this `stamp`, or else new ones, which are kept if they can be.
    pub fn remember(&self, name: &str, stamp: Stamp, make: &dyn Fn() -> Option<Vec<u8>>) -> Option<Vec<u8>> {
        let seal = |bytes: &[u8]| xxh3_64_with_seed(bytes, stamp.0).to_le_bytes();
        let mut kept = fs::read(self.folder.join(name)).unwrap_or_default();
        if let Some((bytes, _)) = kept.split_last_chunk().filter(|(bytes, sealed)| seal(bytes) == **sealed) {
            kept.truncate(bytes.len());
            return Some(kept);
        }
        let bytes = make()?;
        self.write(name, |out| out.write_all(&bytes).and_then(|()| out.write_all(&seal(&bytes)))).ok();
        Some(bytes)
    }

    fn create(&self) -> io::Result<()> {
        let root = self.root.as_os_str().as_encoded_bytes();
        if fs::read(self.folder.join(ROOT)).is_ok_and(|written| written == root) {
            return Ok(());
        }
        let mut builder = fs::DirBuilder::new();
        // An index quotes the source, which others may not be allowed to read.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&self.folder)?;
        fs::write(self.folder.join(TAG_FILE), TAG)?;
        fs::write(self.folder.join(ROOT), root)
    }

    /// Takes the turn to build, which ends when the file is dropped or the process dies.
    ///
    /// While another process has it, waits for as long as `keep_waiting` says so, given the time spent.
    pub fn take_turn(&self, keep_waiting: impl Fn(Duration) -> bool) -> Option<File> {
        self.create().ok()?;
        let (lock, started) = (File::create(self.folder.join(LOCK)).ok()?, Instant::now());
        loop {
            match lock.try_lock() {
                Ok(()) => return Some(lock),
                Err(TryLockError::WouldBlock) if keep_waiting(started.elapsed()) => {}
                Err(_) => return None,
            }
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Removes what killed processes left here, and the indexes of projects that are gone. Failing costs only space.
    pub fn tidy(&self) {
        for entry in self.files() {
            let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
            if entry.file_name().to_string_lossy().starts_with(SideCache::TEMPORARY) && age() > Some(ABANDONED_AFTER) {
                fs::remove_file(entry.path()).ok();
            }
        }
        if let Some(indexes) = self.folder.parent() {
            clean(indexes, |_| false).ok();
        }
    }
}
