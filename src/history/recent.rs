//! The latest commits, as subjects and the files that they changed. No version is parsed, so this is quick to read.

use std::ops::Range;
use std::path::{Path, PathBuf};

use imara_diff::{Algorithm, Diff, Hunk, InternedInput};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Error;
use super::git::{Git, ObjectId, RAW_DIFF};
use super::log::{FileChange, parse_changes};
use super::repository::Repository;
use crate::model::Key;
use crate::snapshot::SideCache;
use crate::workspace::{SourceTree, Stamp, decode_file};

/// How many commits of a repository are read, merges aside.
const COMMITS: usize = 5000;
/// How many are compared before the work so far is saved.
const BATCH: usize = 200;
/// A commit that edits more files is a sweep, and its subject says nothing about any of them.
const SWEEP: usize = 50;

/// The repositories of a project, each at one `HEAD`.
pub struct Recent {
    repositories: Vec<Repository>,
    /// Equal for equal histories.
    pub identity: u64,
}

/// Files of git's that change whenever `HEAD` comes to mean something else. Looking at them starts no process.
#[derive(Default)]
pub struct Witnesses(Vec<(PathBuf, Option<Stamp>)>);

impl Witnesses {
    /// For a project whose history could not be opened.
    pub fn around(root: &Path) -> Self {
        let mut witnesses = Self::default();
        witnesses.add(root.ancestors().map(|folder| folder.join(".git")));
        witnesses
    }

    pub fn have_changed(&self) -> bool {
        self.0.iter().any(|(path, stamp)| Stamp::at(path) != *stamp)
    }

    fn add(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        self.0.extend(paths.into_iter().map(|path| (path.clone(), Stamp::at(&path))));
    }
}

/// One commit.
pub struct Summary {
    pub subject: String,
    /// How many commits of its repository came later.
    pub age: usize,
    /// By the path that the file has in the project today.
    pub edits: Vec<(String, Edit)>,
}

/// What a commit did to a file.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Edit {
    before: Option<ObjectId>,
    after: ObjectId,
}

impl Recent {
    /// Finds the repositories that hold any of `paths`.
    pub fn open(tree: &SourceTree, paths: &[String]) -> Result<(Self, Witnesses), Error> {
        let mut repositories = Repository::find_all(tree, paths.iter().map(String::as_str))?;
        let (mut witnesses, mut state) = (Witnesses::default(), String::new());
        for Repository { git, head, has_work_tree, folder, .. } in &mut repositories {
            let places = git.run(&["rev-parse", "--git-dir", "--git-common-dir", "--symbolic-full-name", "HEAD"])?;
            let places = String::from_utf8_lossy(&places);
            let (own, common, branch) = places.lines().collect_tuple().ok_or(Error::NoCommits)?;
            let (own, common) = (git.top().join(own), git.top().join(common));
            witnesses.add(["HEAD", "reftable"].map(|name| own.join(name)));
            witnesses.add([branch, "packed-refs", "reftable", "shallow"].map(|name| common.join(name)));
            // A commit may have come before the witnesses were called.
            if *has_work_tree {
                *head = git.commit("HEAD")?.ok_or(Error::NoCommits)?;
            }
            state += &format!("{folder} {head} {:?}\n", Stamp::at(&common.join("shallow")));
        }
        Ok((Self { repositories, identity: xxh3_64(state.as_bytes()) }, witnesses))
    }

    /// The commits of each repository, newest first. What is in the `cache` is not read again.
    pub fn read(&self, cache: &SideCache) -> Result<Vec<Summary>, Error> {
        self.repositories.iter().map(|repository| summaries(repository, cache)).flatten_ok().collect()
    }

    /// Where the lines that an edit changed are in the text that the file at `path` has `today`, counted from 0.
    /// None for the edit that made the file, or if git lacks a version.
    pub fn lines(&self, path: &str, edit: Edit, today: &str) -> Option<Vec<Range<u32>>> {
        let git = &self.repositories[Repository::holding(&self.repositories, path)?].git;
        let text = |id| Some(decode_file(path, &git.blob(id).ok()??).text);
        let (before, after) = (text(edit.before?)?, text(edit.after)?);
        let since = hunks(&after, today);
        let moved = |line: u32| match since[..since.partition_point(|hunk| hunk.before.start <= line)].last() {
            None => Some(line),
            Some(hunk) if line >= hunk.before.end => Some(line - hunk.before.end + hunk.after.end),
            Some(hunk) => hunk.after.clone().take((line - hunk.before.start) as usize + 1).next_back(),
        };
        // Lines that were only removed are marked by the one before them.
        let changed = |Hunk { after, .. }| after.start.min(after.end.saturating_sub(1))..after.end;
        let kept =
            |lines: Range<u32>| lines.filter_map(moved).minmax().into_option().map(|(first, last)| first..last + 1);
        Some(hunks(&before, &after).into_iter().map(changed).filter_map(kept).collect())
    }
}

fn hunks(old: &str, new: &str) -> Vec<Hunk> {
    let mut input = InternedInput::default();
    input.update_before(old.lines());
    input.update_after(new.lines());
    let mut diff = Diff::compute(Algorithm::Histogram, &input);
    diff.postprocess_lines(&input);
    diff.hunks().collect()
}

fn summaries(repository: &Repository, cache: &SideCache) -> Result<Vec<Summary>, Error> {
    let (count, head) = (format!("--max-count={COMMITS}"), repository.head.to_string());
    let list = ["rev-list", "--no-merges", &count, "--encoding=UTF-8", "--format=%H%x00%s", &head, "--"];
    let listing = repository.git.run(&list)?;
    let listing = String::from_utf8_lossy(&listing);
    // The oldest commits of a shallow clone seem to add every file.
    let boundary = repository.shallow_commits()?;
    let commits = listing.lines().filter_map(|line| line.split_once('\0'));
    let commits = commits.filter_map(|(id, subject)| Some((ObjectId::parse(id.as_bytes())?, subject)));
    let commits = commits.filter(|(id, _)| !boundary.contains(id)).collect_vec();

    let name = format!("git-recent-{:08x}", Key::of(0, &repository.folder).0);
    let mut stored: FxHashMap<ObjectId, Vec<FileChange>> = cache.load(&name).unwrap_or_default();
    let mut known: FxHashMap<_, _> = commits.iter().filter_map(|(id, _)| stored.remove_entry(id)).collect();
    let unknown = commits.iter().map(|&(id, _)| id).filter(|id| !known.contains_key(id)).collect_vec();
    for batch in unknown.chunks(BATCH) {
        let mut changes = compare(&repository.git, batch)?;
        known.extend(batch.iter().map(|&id| (id, telling(changes.remove(&id).unwrap_or_default()))));
        cache.store(&name, &known);
    }

    let mut renamed = FxHashMap::<&str, &str>::default();
    let summary = |(age, (id, subject)): (usize, &(ObjectId, &str))| {
        let (mut edits, mut renames) = (Vec::new(), Vec::new());
        for FileChange { before, after } in &known[id] {
            let (before, Some(after)) = (before.first(), after) else { continue };
            let path = renamed.get(&*after.path).copied().unwrap_or(&after.path);
            renames.extend(before.filter(|old| old.path != after.path).map(|old| (&*old.path, path)));
            let edit = Edit { before: before.map(|old| old.blob), after: after.blob };
            let path = repository.project_path(path).filter(|_| edit.before != Some(edit.after));
            edits.extend(path.map(|path| (path, edit)));
        }
        renamed.extend(renames);
        Summary { subject: (*subject).to_owned(), age, edits }
    };
    Ok(commits.iter().enumerate().map(summary).collect())
}

fn compare(git: &Git, commits: &[ObjectId]) -> Result<FxHashMap<ObjectId, Vec<FileChange>>, Error> {
    let ids = commits.iter().join("\n") + "\n";
    let run = |renames| {
        git.feed(&[&["diff-tree", "--stdin", "-r", "--root", renames, "-l50"], &RAW_DIFF[..]].concat(), ids.as_bytes())
    };
    // Only exact renames can be told without the old contents, which a partial clone lacks.
    let output = match run("--find-renames") {
        Err(Error::MissingObjects) => run("--find-renames=100%"),
        output => output,
    };
    Ok(parse_changes(&output?))
}

/// Keeps nothing of a sweep but its renames, and those without the edits that came with them.
fn telling(mut changes: Vec<FileChange>) -> Vec<FileChange> {
    if changes.len() > SWEEP {
        changes.retain_mut(|FileChange { before, after }| {
            before.first_mut().zip(after.as_ref()).is_some_and(|(old, new)| {
                old.blob = new.blob;
                old.path != new.path
            })
        });
    }
    changes
}
