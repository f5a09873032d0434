//! The files of a project at one moment: its work tree, or a commit.
//!
//! A commit is the work tree with the files that differ laid over it. So it costs what differs, and it is what
//! `git checkout` would leave here: with this checkout's line endings, large files and generated code.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, DirEntry, FileType};
use std::io::{self, ErrorKind};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::formats::HEAD;
use super::read::{check_size, irregular};
use super::{Stamp, decode_file, read_file, read_head, read_text};

/// Lists and reads files by their paths from the root. A clone is cheap.
#[derive(Clone)]
pub struct SourceTree {
    root: PathBuf,
    overlay: Option<Arc<Overlay>>,
}

/// How a commit differs from the work tree.
#[derive(Default)]
pub struct Overlay {
    /// The commit of each repository, by its folder below the root.
    pub commits: BTreeMap<String, String>,
    /// By path. None for a file that the commit lacks.
    pub files: BTreeMap<String, Option<Blob>>,
}

/// A file that only git has.
pub struct Blob {
    /// Equal for equal content.
    pub stamp: Stamp,
    pub size: u64,
    pub is_link: bool,
    pub read: Box<dyn Fn() -> io::Result<Vec<u8>> + Send + Sync>,
}

/// What a name in a folder is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Node {
    File,
    Folder,
    Link,
    Special,
}

/// One name in a folder.
pub struct Child {
    pub name: OsString,
    /// None if that cannot be told.
    pub node: Option<Node>,
    pub on_disk: Option<DirEntry>,
}

impl From<FileType> for Node {
    fn from(kind: FileType) -> Self {
        match () {
            () if kind.is_file() => Self::File,
            () if kind.is_dir() => Self::Folder,
            () if kind.is_symlink() => Self::Link,
            () => Self::Special,
        }
    }
}

impl SourceTree {
    pub fn work(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), overlay: None }
    }

    pub fn commit(root: impl Into<PathBuf>, overlay: Overlay) -> Self {
        Self { root: root.into(), overlay: Some(Arc::new(overlay)) }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The commit of each repository, by its folder. None for the work tree.
    pub fn commits(&self) -> Option<&BTreeMap<String, String>> {
        self.overlay.as_ref().map(|overlay| &overlay.commits)
    }

    /// The bytes of a file that a scan has found.
    pub fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let Some(replaced) = self.replaced(path) else { return read_file(&self.root.join(path)) };
        let blob = replaced.ok_or(ErrorKind::NotFound)?;
        if blob.is_link { Err(irregular()) } else { check_size(blob.size).and_then(|()| (blob.read)()) }
    }

    /// As much of its start as tells whether it is binary.
    pub fn read_head(&self, path: &str) -> io::Result<Vec<u8>> {
        match self.replaced(path) {
            Some(_) => self.read(path).map(|bytes| bytes[..bytes.len().min(HEAD)].to_vec()),
            None => read_head(&self.root.join(path)),
        }
    }

    /// The text of any file. Refuses a path or a link that leads out of the root.
    pub fn text(&self, path: &str) -> io::Result<String> {
        match self.replaced(path) {
            Some(_) => self.read(path).map(|bytes| decode_file(path, &bytes).text),
            None => read_text(&self.root, path),
        }
    }

    /// Whether anything is at `path`, be it a link to nowhere.
    pub fn has(&self, path: &str) -> bool {
        self.replaced(path).map_or_else(|| self.root.join(path).symlink_metadata().is_ok(), |blob| blob.is_some())
    }

    /// What is in a folder, in any order.
    pub fn list(&self, folder: &str) -> io::Result<Vec<Child>> {
        let place = self.root.join(folder);
        let child = |entry: DirEntry| Child {
            name: entry.file_name(),
            node: entry.file_type().ok().map(Node::from),
            on_disk: Some(entry),
        };
        let on_disk = || fs::read_dir(&place)?.map(|entry| entry.map(child)).collect::<io::Result<Vec<_>>>();
        let stored = self.stored_in(folder);
        if stored.is_empty() {
            return on_disk();
        }
        // What was a folder may be a file or a link today.
        let is_folder = place.is_dir() && dunce::canonicalize(&place).is_ok_and(|real| real == place);
        let mut children = if is_folder { on_disk()? } else { Vec::new() };
        children.retain(|child| child.name.to_str().is_none_or(|name| !stored.contains_key(name)));
        let stored = stored.into_iter().filter(|(_, node)| node.is_some());
        children.extend(stored.map(|(name, node)| Child { name: name.into(), node, on_disk: None }));
        Ok(children)
    }

    /// The file at `path`, if the work tree does not have it so.
    pub(super) fn blob(&self, path: &str) -> Option<&Blob> {
        self.replaced(path).flatten()
    }

    /// Whether a blob is at `path` or under it.
    pub(super) fn holds_blob(&self, path: &str) -> bool {
        self.blob(path).is_some() || self.under(path).any(|(_, blob)| blob.is_some())
    }

    fn replaced(&self, path: &str) -> Option<Option<&Blob>> {
        self.overlay.as_ref()?.files.get(path).map(Option::as_ref)
    }

    /// The overlay's files under a folder, by their paths from there.
    fn under(&self, folder: &str) -> impl Iterator<Item = (&str, Option<&Blob>)> {
        self.overlay.iter().flat_map(move |overlay| {
            let start = super::join(folder, "");
            let files = overlay.files.range::<str, _>((Bound::Included(start.as_str()), Bound::Unbounded));
            files.map_while(move |(path, blob)| Some((path.strip_prefix(&start)?, blob.as_ref())))
        })
    }

    /// The names in a folder that the overlay decides on.
    fn stored_in(&self, folder: &str) -> BTreeMap<&str, Option<Node>> {
        let mut names = BTreeMap::new();
        for (path, blob) in self.under(folder) {
            match (path.split_once('/'), blob) {
                (Some((name, _)), Some(_)) => names.insert(name, Some(Node::Folder)),
                (Some(_), None) => None,
                (None, blob) => names.insert(path, blob.map(|it| if it.is_link { Node::Link } else { Node::File })),
            };
        }
        names
    }
}
