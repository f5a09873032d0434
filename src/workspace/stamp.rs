//! Telling from its metadata that a file has not changed.

use std::fs::{self, Metadata};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use xxhash_rust::xxh3::xxh3_64;

/// The coarsest clock of any common file system. Two writes this close together may leave the same times.
const CLOCK_TICK: Duration = Duration::from_secs(2);

/// A hash of a file's size, times and inode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(pub u64);

impl Stamp {
    pub fn of(metadata: &Metadata) -> Self {
        let modified = metadata.modified().map_or(0, nanoseconds);
        let parts = [metadata.len(), modified, last_change(metadata), inode(metadata)];
        Self(xxh3_64(parts.map(u64::to_le_bytes).as_flattened()))
    }

    /// None if there is no such file.
    pub fn at(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().map(|metadata| Self::of(&metadata))
    }

    /// The stamp, if the file is so old that any write after `now` must change it.
    pub fn settled(metadata: &Metadata, now: SystemTime) -> Option<Self> {
        (last_change(metadata) < nanoseconds(now.checked_sub(CLOCK_TICK)?)).then(|| Self::of(metadata))
    }
}

fn nanoseconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_nanos() as u64)
}

/// The change time, which unlike the modification time cannot be set back.
#[cfg(unix)]
fn last_change(metadata: &Metadata) -> u64 {
    use std::os::unix::fs::MetadataExt;
    (metadata.ctime() as u64).wrapping_mul(1_000_000_000).wrapping_add(metadata.ctime_nsec() as u64)
}

#[cfg(not(unix))]
fn last_change(metadata: &Metadata) -> u64 {
    metadata.modified().map_or(u64::MAX, nanoseconds)
}

#[cfg(unix)]
fn inode(metadata: &Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::ino(metadata)
}

/// The creation time tells a file from one that replaced it.
#[cfg(not(unix))]
fn inode(metadata: &Metadata) -> u64 {
    metadata.created().map_or(0, nanoseconds)
}

/// Whether the file can be written under another name, perhaps outside the root.
pub(super) fn has_other_names(_metadata: &Metadata) -> bool {
    #[cfg(unix)]
    return std::os::unix::fs::MetadataExt::nlink(_metadata) > 1;
    #[cfg(not(unix))]
    false
}
