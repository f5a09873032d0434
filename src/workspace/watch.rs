//! Learning of changes from inotify.
//!
//! The kernel queues an event before the call that caused it returns. So reading the queue until it is empty is a
//! barrier: every write that ended before then has been seen. It takes no thread, timer or marker file.

use std::collections::BTreeMap;
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;
use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};
use rustix::io::Errno;

use super::rules::{self, Consulted, Rules};
use super::scan::Dirty;
use super::{Stamp, is_under, join};

/// File systems that change through this kernel alone, by their magic numbers. A network or FUSE mount does not.
const LOCAL_FILE_SYSTEMS: [u32; 9] = [
    0xEF53,      // ext2, ext3, ext4
    0x5846_5342, // XFS
    0x9123_683E, // Btrfs
    0x2FC1_2FC1, // ZFS
    0xF2F5_2010, // F2FS
    0xCA45_1A4E, // bcachefs
    0x0102_1994, // tmpfs
    0x8584_58F6, // ramfs
    0x794C_7630, // overlayfs
];

/// Watches the folders that a scan entered.
#[derive(Default)]
pub struct Watcher {
    queue: Option<OwnedFd>,
    /// The path of each watched folder, and the rules inside it.
    folders: Mutex<FxHashMap<i32, Dirty>>,
    polled: BTreeMap<PathBuf, Option<Stamp>>,
    root: Option<(u64, u64)>,
    failure: OnceLock<&'static str>,
}

/// A watch whose folder is still being listed.
pub(super) struct Watch<'a>(&'a Watcher, i32);

impl Watch<'_> {
    pub fn covers(self, path: &str, rules: &Arc<Rules>) {
        self.0.folders().insert(self.1, (path.to_owned(), rules.clone()));
    }
}

impl Watcher {
    /// Why every refresh scans, if it does.
    pub fn failure(&self) -> Option<&'static str> {
        self.failure.get().copied()
    }

    /// Whether surely nothing has changed since the last scan.
    pub fn is_quiet(&self, root: &Path) -> bool {
        self.is_sound(root) && self.queue.as_ref().is_some_and(|queue| rustix::io::ioctl_fionread(queue) == Ok(0))
    }

    /// Whether the queue tells of every change.
    fn is_sound(&self, root: &Path) -> bool {
        let is_same_root = self.root.is_some() && self.root == identity(root);
        self.failure().is_none() && is_same_root && self.polled.iter().all(|(file, stamp)| Stamp::at(file) == *stamp)
    }

    pub(super) fn give_up(&self, why: &'static str) {
        self.failure.get_or_init(|| why);
    }

    /// Forgets all, ahead of a whole scan.
    pub(super) fn restart(&mut self, root: &Path) {
        self.forget("");
        self.polled.clear();
        self.root = identity(root);
        if self.failure().is_some() {
            self.queue = None;
        } else if self.queue.is_none() {
            self.queue = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok();
        }
        if self.queue.is_none() {
            self.give_up("the system's limit of inotify instances is reached");
        }
        self.read_events(|_, _, _| ());
    }

    pub(super) fn add(&self, folder: &Path) -> Option<Watch<'_>> {
        let queue = self.queue.as_ref().filter(|_| self.failure().is_none())?;
        if rustix::fs::statfs(folder).is_ok_and(|system| !LOCAL_FILE_SYSTEMS.contains(&(system.f_type as u32))) {
            self.give_up("the file system may not report changes");
        }
        let changes = WatchFlags::CREATE | WatchFlags::DELETE | WatchFlags::MOVE | WatchFlags::ATTRIB;
        let writes = WatchFlags::MODIFY | WatchFlags::CLOSE_WRITE;
        match inotify::add_watch(queue, folder, changes | writes | WatchFlags::ONLYDIR | WatchFlags::EXCL_UNLINK) {
            Ok(watch) => return Some(Watch(self, watch)),
            // Its parent reports it if such a folder comes back or becomes readable.
            Err(Errno::NOENT | Errno::NOTDIR | Errno::ACCESS) => {}
            Err(_) => self.give_up("the system's limit of inotify watches is reached"),
        }
        None
    }

    /// Forgets what has happened, and listens to these folders too, for a caller that only asks whether all is quiet.
    pub fn listen_to<'p>(&mut self, root: &Path, folders: impl IntoIterator<Item = &'p Path>) {
        self.restart(root);
        folders.into_iter().for_each(|folder| _ = self.add(folder));
    }

    pub(super) fn poll_too(&mut self, files: Consulted) {
        self.polled.extend(files);
    }

    /// The paths that changed since the last call, none inside another. None if anything may have.
    pub(super) fn drain(&mut self, root: &Path) -> Option<Vec<Dirty>> {
        let (mut dirty, mut moved) = (BTreeMap::new(), Vec::new());
        let mut is_sure = self.is_sound(root);
        let folders = self.folders();
        let is_read = self.read_events(|watch, flags, name| {
            is_sure &= !flags.intersects(ReadFlags::QUEUE_OVERFLOW | ReadFlags::UNMOUNT);
            let Some((folder, rules)) = folders.get(&watch) else { return };
            // A root that is deleted and made again may get its old inode back.
            is_sure &= !(folder.is_empty() && flags.contains(ReadFlags::IGNORED));
            // Whether a catch-all pattern counts depends on all that the root holds.
            is_sure &= !(folder.is_empty() && rules.has_catch_all && !is_write(flags));
            let Some(name) = name else { return };
            let Some(name) = str::from_utf8(name).ok().filter(|name| !rules::shapes_rules(name)) else {
                return is_sure = false;
            };
            let path = join(folder, name);
            moved.extend(flags.contains(ReadFlags::ISDIR).then(|| path.clone()));
            dirty.insert(path, rules.clone());
        });
        drop(folders);
        if !(is_read && is_sure) {
            return None;
        }
        let is_covered = |path: &str| path.match_indices('/').any(|(end, _)| dirty.contains_key(&path[..end]));
        moved.sort_unstable();
        moved.dedup();
        moved.iter().filter(|folder| !is_covered(folder)).for_each(|folder| self.forget(folder));
        let outermost = dirty.iter().filter(|(path, _)| !is_covered(path));
        Some(outermost.map(|(path, rules)| (path.clone(), rules.clone())).collect())
    }

    /// Whether the queue could be read to its end.
    fn read_events(&self, mut visit: impl FnMut(i32, ReadFlags, Option<&[u8]>)) -> bool {
        let Some(queue) = &self.queue else { return false };
        let mut buffer = [MaybeUninit::uninit(); 16 << 10];
        let mut events = inotify::Reader::new(queue, &mut buffer);
        loop {
            match events.next() {
                Ok(event) => visit(event.wd(), event.events(), event.file_name().map(|name| name.to_bytes())),
                Err(Errno::INTR) => {}
                Err(error) => return error == Errno::AGAIN,
            }
        }
    }

    fn forget(&self, scope: &str) {
        let Some(queue) = &self.queue else { return };
        for (watch, _) in self.folders().extract_if(|_, (path, _)| is_under(path, scope)) {
            // The watch of a deleted folder is gone already.
            inotify::remove_watch(queue, watch).ok();
        }
    }

    fn folders(&self) -> MutexGuard<'_, FxHashMap<i32, Dirty>> {
        self.folders.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn is_write(flags: ReadFlags) -> bool {
    flags.intersects(ReadFlags::MODIFY | ReadFlags::CLOSE_WRITE)
}

fn identity(folder: &Path) -> Option<(u64, u64)> {
    folder.metadata().ok().map(|metadata| (metadata.dev(), metadata.ino()))
}
