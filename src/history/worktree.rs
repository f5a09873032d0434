//! The files that differ between a commit and the project as it is.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Error;
use super::git::ObjectId;
use super::languages::{Languages, Source};
use super::layout::Reading;
use super::lfs::Pointer;
use super::repository::Repository;
use super::rev::Rev;
use super::suspects::{Mode, Suspect, suspects};
use crate::languages::Language;
use crate::workspace::{SourceTree, read_file};

/// A line that more deleted files than this have in common says nothing about which one was renamed.
const COMMON_LINE: usize = 32;

/// Unparsed text of more bytes is data, and is not kept in memory to compare its lines.
const LARGE_TEXT: usize = 1 << 20;

/// A file before or after an edit.
#[derive(Clone)]
pub struct Side {
    /// Relative to the root.
    pub path: String,
    /// None for a binary file, and for a large one that is not parsed.
    text: Option<String>,
    language: Option<&'static Language>,
}

impl Side {
    /// Whether it is in a language that tql parses.
    pub fn is_source(&self) -> bool {
        self.language.is_some()
    }
}

/// A file that was added, deleted, renamed or modified. It has at least one side.
#[derive(Clone)]
pub struct FileEdit {
    pub old: Option<Side>,
    pub new: Option<Side>,
}

impl FileEdit {
    /// Where the file is, or last was.
    pub fn path(&self) -> &str {
        self.new.as_ref().or(self.old.as_ref()).map_or("", |side| &side.path)
    }

    /// The old and the new side, parsed.
    pub fn read(&self) -> [Reading; 2] {
        let read = |side: &Side| Some(Reading::new(Source { language: side.language?, text: side.text.clone()? }));
        [&self.old, &self.new].map(|side| side.as_ref().and_then(read).unwrap_or_default())
    }

    /// The old and the new text, if it is text on both sides.
    pub(super) fn texts(&self) -> Option<(&str, &str)> {
        text(&self.old).zip(text(&self.new))
    }

    /// The same, where a side that is not there is empty.
    pub fn texts_or_empty(&self) -> Option<(&str, &str)> {
        let [old, new] = [&self.old, &self.new].map(|side| side.as_ref().map_or(Some(""), |it| it.text.as_deref()));
        old.zip(new)
    }
}

fn text(side: &Option<Side>) -> Option<&str> {
    side.as_ref()?.text.as_deref()
}

/// The edits since a commit, in all the repositories of a project.
#[derive(Default)]
pub struct Edits {
    /// By path.
    pub files: Vec<FileEdit>,
    /// What could not be compared.
    pub notes: Vec<String>,
}

impl Edits {
    /// What differs between `base` and `tree`, whose files are at `paths`.
    pub fn since<'a>(base: &Rev, tree: &SourceTree, paths: impl Iterator<Item = &'a str>) -> Result<Self, Error> {
        let (repositories, languages) = (&base.repositories, Languages::load(tree)?);
        let mut edits = Self { files: Vec::new(), notes: Vec::new() };
        for (repository, commit) in base.each() {
            edits.files.extend(repository_edits(tree.root(), &languages, repository, commit)?);
        }
        // An inner repository speaks for itself.
        edits
            .files
            .retain(|edit| !repositories.iter().any(|inner| inner.folder.strip_suffix('/') == Some(edit.path())));
        edits.files.sort_by(|a, b| a.path().cmp(b.path()));
        // Where a folder became a submodule, one repository has lost a file and the other has gained it.
        edits.files.dedup_by(|inner, outer| {
            let is_one_file = inner.path() == outer.path() && outer.new.is_none() && inner.old.is_none();
            if is_one_file {
                outer.new = inner.new.take();
            }
            is_one_file
        });
        let strays = paths.filter(|path| Repository::holding(repositories, path).is_none()).collect_vec();
        if let Some(first) = strays.first() {
            edits
                .notes
                .push(format!("files in no git repository were not compared: {}, such as {first}", strays.len()));
        }
        Ok(edits)
    }
}

/// The edits in one repository since `base`, untracked files included.
pub(super) fn repository_edits(
    root: &Path,
    languages: &Languages,
    repository: &Repository,
    base: ObjectId,
) -> Result<Vec<FileEdit>, Error> {
    let files = suspects(repository, base, (!repository.has_work_tree).then_some(repository.head))?;
    let edits = files.into_par_iter().map(|(path, suspect)| suspect.examine(root, languages, repository, path));
    Ok(join_renames(edits.filter_map(Result::transpose).collect::<Result<_, _>>()?))
}

impl Suspect {
    /// The edit, if the content really differs. Line endings do not count, since git may convert them.
    fn examine(
        self,
        root: &Path,
        languages: &Languages,
        repository: &Repository,
        path: String,
    ) -> Result<Option<FileEdit>, Error> {
        let file = root.join(&path);
        let exists = self.new_mode != Mode::Missing;
        let is_read = !self.is_submodule() && (languages.may_be_text(&path) || (self.old.is_some() && exists));
        let stored =
            |blob: Option<ObjectId>| blob.filter(|_| is_read).map_or(Ok(None), |blob| repository.git.blob(blob));
        let on_disk = || (exists && is_read && repository.has_work_tree).then(|| read_unfollowed(&file)).flatten();
        let (old, new) = (stored(self.old)?, stored(self.new)?.or_else(on_disk));
        let lines =
            |bytes| <[u8]>::split(bytes, |&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
        let pointer = old.as_deref().and_then(Pointer::parse);
        let is_same = match (old.as_deref(), new.as_deref()) {
            _ if !is_read || !exists || self.old.is_none() => false,
            (Some(old), Some(new)) if lines(old).eq(lines(new)) => true,
            _ if !repository.has_work_tree => self.old == self.new,
            // Both are too large to be read.
            (None, None) if file.is_file() => {
                repository.git.hash(&["--", &repository.inner_path(&path)]).ok() == self.old
            }
            _ => pointer.as_ref().is_some_and(|pointer| pointer.points_to(&file)),
        };
        if is_same {
            return Ok(None);
        }
        let side = |bytes: Option<&[u8]>| {
            let read = bytes.and_then(|bytes| languages.read(&path, bytes));
            let (text, language) =
                read.filter(|(text, language)| language.is_some() || text.len() <= LARGE_TEXT).unzip();
            Side { path: path.clone(), text, language: language.flatten() }
        };
        // What a pointer stood for is not in git, so there are no symbols to compare.
        let [old, new] = [&old, &new].map(|bytes| bytes.as_deref().filter(|_| pointer.is_none()));
        let edit = FileEdit { old: self.old.map(|_| side(old)), new: exists.then(|| side(new)) };
        Ok((edit.old.is_some() || edit.new.is_some()).then_some(edit))
    }
}

/// What git would store for a file: its bytes, or where a link points.
fn read_unfollowed(path: &Path) -> Option<Vec<u8>> {
    match fs::read_link(path) {
        Ok(target) => Some(target.into_os_string().into_encoded_bytes()),
        Err(_) => read_file(path).ok(),
    }
}

/// Joins a deleted and an added file that share at least half their lines, as git does for commits.
fn join_renames(mut edits: Vec<FileEdit>) -> Vec<FileEdit> {
    fn distinct_lines(text: &str) -> FxHashSet<&str> {
        text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
    }
    let mut holders = FxHashMap::<&str, Vec<usize>>::default();
    let mut sizes = FxHashMap::default();
    for (at, edit) in edits.iter().enumerate().filter(|(_, edit)| edit.new.is_none()) {
        let lines = distinct_lines(text(&edit.old).unwrap_or_default());
        sizes.insert(at, lines.len());
        lines.into_iter().for_each(|line| holders.entry(line).or_default().push(at));
    }
    let mut candidates = Vec::new();
    for (added, edit) in edits.iter().enumerate().filter(|(_, edit)| edit.old.is_none() && !holders.is_empty()) {
        let lines = distinct_lines(text(&edit.new).unwrap_or_default());
        let shared = lines.iter().filter_map(|line| holders.get(line)).filter(|files| files.len() <= COMMON_LINE);
        for (&deleted, count) in shared.flatten().counts() {
            candidates.push((100 * count / lines.len().max(sizes[&deleted]), added, deleted));
        }
    }
    for (_, added, deleted) in candidates.into_iter().filter(|&(percent, ..)| percent >= 50).sorted().rev() {
        let is_source = |side: &Option<Side>| side.as_ref().map(Side::is_source);
        if edits[added].old.is_none() && is_source(&edits[added].new) == is_source(&edits[deleted].old) {
            edits[added].old = edits[deleted].old.take();
        }
    }
    edits.retain(|edit| edit.old.is_some() || edit.new.is_some());
    edits
}
