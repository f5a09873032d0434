//! The files that differ between a commit and the work tree.

use std::collections::BTreeMap;
use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use imara_diff::{Algorithm, Diff, InternedInput};
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Error;
use super::base::Base;
use super::git::{ObjectId, RAW_DIFF, records};
use super::languages::{Languages, Source};
use super::layout::Reading;
use super::lfs::Pointer;
use super::repository::Repository;
use crate::languages::Language;
use crate::workspace::read_file;

const SUBMODULE: &[u8] = b"160000";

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

    /// The lines of the new side that were written. Where lines were only removed, the one before the gap counts.
    pub fn lines(&self) -> Vec<RangeInclusive<u32>> {
        let Some((old, new)) = self.texts() else { return vec![1..=u32::MAX] };
        let mut input = InternedInput::default();
        input.update_before(old.lines());
        input.update_after(new.lines());
        let mut diff = Diff::compute(Algorithm::Histogram, &input);
        diff.postprocess_lines(&input);
        diff.hunks().map(|hunk| (hunk.after.start + 1).min(hunk.after.end).max(1)..=hunk.after.end.max(1)).collect()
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
    /// What was compared, where that is not just what was asked.
    pub notes: Vec<String>,
}

impl Edits {
    /// The lines of each file that were written. A new file has them all.
    pub fn lines(&self) -> BTreeMap<String, Vec<RangeInclusive<u32>>> {
        self.files.iter().filter(|edit| edit.new.is_some()).map(|edit| (edit.path().to_owned(), edit.lines())).collect()
    }
}

/// What differs between the work tree and its merge base with `since`, or with the main branch if none is named.
///
/// `paths` are the project's files, by which the repositories below `root` are found.
pub fn edits_since<'a>(
    root: &Path,
    paths: impl IntoIterator<Item = &'a str>,
    since: Option<&str>,
) -> Result<Edits, Error> {
    let paths = paths.into_iter().collect_vec();
    let repositories = Repository::find_all(root, paths.iter().copied())?;
    let languages = Languages::load(root)?;
    let mut edits = Edits::default();
    let mut bases = Vec::new();
    for (at, repository) in repositories.iter().enumerate() {
        let outer = Repository::holding(&repositories[..at], &repository.folder);
        let pinned = outer.map(|outer| pinned_base(&repositories[outer], bases[outer], repository));
        let base = match pinned.transpose()?.flatten().map_or_else(|| Base::find(repository, since), Ok) {
            // A clone that merely lies inside another has branches of its own.
            Err(error @ Error::UnknownRef { .. }) if outer.is_some() => {
                Base { commit: repository.head, note: Some(format!("{error}, so only uncommitted edits count there")) }
            }
            base => base?,
        };
        let place = if repository.folder.is_empty() { String::new() } else { format!("in {} ", repository.folder) };
        edits.notes.extend(base.note.map(|note| place + &note));
        bases.push(base.commit);
        edits.files.extend(repository_edits(root, &languages, repository, base.commit)?);
    }
    // An inner repository speaks for itself.
    edits.files.retain(|edit| !repositories.iter().any(|inner| inner.folder.strip_suffix('/') == Some(edit.path())));
    edits.files.sort_by(|a, b| a.path().cmp(b.path()));
    // Where a folder became a submodule, one repository has lost a file and the other has gained it.
    edits.files.dedup_by(|inner, outer| {
        let is_one_file = inner.path() == outer.path() && outer.new.is_none() && inner.old.is_none();
        if is_one_file {
            outer.new = inner.new.take();
        }
        is_one_file
    });
    let strays = paths.iter().filter(|path| Repository::holding(&repositories, path).is_none()).collect_vec();
    if let Some(first) = strays.first() {
        edits.notes.push(format!("files in no git repository were not compared: {}, such as {first}", strays.len()));
    }
    Ok(edits)
}

/// If `inner` is a submodule, the commit at which `outer` had it as of `base`, or the empty tree if it is new since.
fn pinned_base(outer: &Repository, base: ObjectId, inner: &Repository) -> Result<Option<Base>, Error> {
    let path = outer.inner_path(inner.folder.trim_end_matches('/'));
    let entry = outer.git.run(&["ls-tree", "-z", &base.to_string(), "--", &path])?;
    let id = entry.strip_prefix(b"160000 commit ").and_then(|rest| rest.split(|&byte| byte == b'\t').next());
    let commit = match id.and_then(ObjectId::parse).map(|id| id.to_string()) {
        Some(name) => match inner.git.commit(&name)? {
            Some(commit) => commit,
            None => return Err(Error::MissingPin(inner.fetch()?)),
        },
        None if outer.git.run(&["ls-files", "--stage", "--", &path])?.starts_with(SUBMODULE) => {
            inner.git.hash(&["-t", "tree", "--stdin"])?
        }
        None => return Ok(None),
    };
    Ok(Some(Base { commit, note: None }))
}

/// The edits in one repository since `base`, untracked files included.
pub(super) fn repository_edits(
    root: &Path,
    languages: &Languages,
    repository: &Repository,
    base: ObjectId,
) -> Result<Vec<FileEdit>, Error> {
    let (git, base) = (&repository.git, base.to_string());
    // To see whether a submodule is dirty, git would run there under that repository's settings.
    let options = ["--no-renames", "--ignore-submodules=dirty", &base, "--", repository.scope()];
    let (suspects, untracked) = rayon::join(
        || git.run_unfiltered(&[&["diff-index"], &RAW_DIFF[..], &options].concat()),
        || git.run(&["ls-files", "-z", "--others", "--exclude-standard", "--", repository.scope()]),
    );
    let (suspects, untracked) = (suspects?, untracked?);
    let project_path = |path: &[u8]| repository.project_path(&String::from_utf8_lossy(path));

    let mut files = BTreeMap::<String, Suspect>::new();
    for (entry, path) in records(&suspects).tuples() {
        let fields = entry[1..].split(|&byte| byte == b' ').collect_tuple();
        if let Some(((old_mode, new_mode, old, _, status), path)) = fields.zip(project_path(path)) {
            let is_submodule = old_mode == SUBMODULE || new_mode == SUBMODULE;
            let suspect = Suspect { old: ObjectId::parse(old), exists: status != b"D", is_submodule };
            files.insert(path, suspect);
        }
    }
    // A trailing slash marks an inner repository.
    for path in records(&untracked).filter(|path| !path.ends_with(b"/")).filter_map(project_path) {
        files.entry(path).or_default().exists = true;
    }
    let edits = files.into_par_iter().map(|(path, suspect)| suspect.examine(root, languages, repository, path));
    Ok(join_renames(edits.filter_map(Result::transpose).collect::<Result<_, _>>()?))
}

/// A file that git cannot vouch for by its size and times.
#[derive(Default)]
struct Suspect {
    old: Option<ObjectId>,
    exists: bool,
    is_submodule: bool,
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
        let is_read = !self.is_submodule && (languages.may_be_text(&path) || (self.old.is_some() && self.exists));
        let old = self.old.filter(|_| is_read).map(|blob| repository.git.blob(blob)).transpose()?.flatten();
        let new = (self.exists && is_read).then(|| read_unfollowed(&file)).flatten();
        let lines =
            |bytes| <[u8]>::split(bytes, |&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
        let pointer = old.as_deref().and_then(Pointer::parse);
        let is_same = match (old.as_deref(), new.as_deref()) {
            _ if !is_read || !self.exists || self.old.is_none() => false,
            (Some(old), Some(new)) if lines(old).eq(lines(new)) => true,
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
        let edit = FileEdit { old: self.old.map(|_| side(old)), new: self.exists.then(|| side(new)) };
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
