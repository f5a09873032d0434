//! The commits of a repository, and which version of which file each one turned into which.

use std::cmp::Reverse;
use std::fmt::Write;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Error;
use super::git::{Git, ObjectId, RAW_DIFF, records};
use super::repository::Repository;
use crate::model::Cancel;

const DAY: u64 = 86_400;
/// How many commits one git process compares, so that a long history uses every core.
const BATCH: usize = 2000;

/// One commit.
#[derive(Debug, Serialize, Deserialize)]
pub struct Commit {
    pub id: ObjectId,
    /// When it was committed, in seconds since 1970.
    pub time: u64,
    /// The latest time among it and its ancestors, which is its own unless it was backdated.
    pub(super) latest: u64,
    /// The author's name, after `.mailmap`.
    pub author: String,
    pub subject: String,
    pub(super) is_merge: bool,
    /// A shallow clone lacks its parents, so it seems to add every file.
    pub(super) is_boundary: bool,
    /// Regular files only. For a merge, those that differ from every parent.
    pub(super) changes: Vec<FileChange>,
}

impl Commit {
    /// Whole days since it was made.
    pub fn age(&self) -> u64 {
        now().saturating_sub(self.time) / DAY
    }
}

/// The time so many days ago.
pub(super) fn days_ago(days: u32) -> u64 {
    now().saturating_sub(u64::from(days) * DAY)
}

fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

/// A file at one point in time.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Version {
    pub path: String,
    pub blob: ObjectId,
}

/// What one commit did to one file.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct FileChange {
    /// The file in each parent that has it.
    pub before: Vec<Version>,
    pub after: Option<Version>,
}

/// The commits that lead to `head` and have a `latest` time of `since` or later, children before parents.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Log {
    head: Option<ObjectId>,
    since: u64,
    shallow: Vec<ObjectId>,
    mailmap: u64,
    pub commits: Vec<Arc<Commit>>,
}

impl Log {
    /// Makes the log cover the repository's `HEAD` back to `since`, and says whether that took any reading.
    pub fn update(&mut self, repository: &Repository, since: u64, cancel: &Cancel) -> Result<bool, Error> {
        let (shallow, mailmap) = (repository.shallow_commits()?, repository.mailmap()?);
        if shallow != self.shallow || mailmap != self.mailmap {
            *self = Self { shallow, mailmap, ..Self::default() };
        }
        if self.head == Some(repository.head) && self.since <= since {
            return Ok(false);
        }
        let git = &repository.git;
        let is_ancestor = |&old: &ObjectId| git.merge_base(old, repository.head).is_ok_and(|base| base == Some(old));
        let covered = self.head.filter(|_| self.since <= since).filter(is_ancestor);
        // What was read once stays covered.
        let since = if self.head.is_some() { self.since.min(since) } else { since };
        let known: FxHashMap<_, _> = self.commits.iter().map(|commit| (commit.id, commit)).collect();
        let mut listed = list(repository, covered, |id| known.get(&id).map_or(0, |commit| commit.latest))?;
        listed.retain(|commit| commit.latest >= since);
        let mut unknown = listed.iter_mut().filter(|commit| !known.contains_key(&commit.id)).collect_vec();
        unknown.iter_mut().for_each(|commit| commit.is_boundary = self.shallow.contains(&commit.id));
        cancel.begin("reading", unknown.len(), "commits");
        unknown.par_chunks_mut(BATCH).try_for_each(|batch| match cancel.is_cancelled() {
            true => Err(Error::Cancelled),
            false => {
                read_messages(git, batch).and_then(|()| read_changes(git, batch)).map(|()| cancel.advance(batch.len()))
            }
        })?;

        let reuse = |commit: Commit| known.get(&commit.id).map_or_else(|| Arc::new(commit), |&known| known.clone());
        let older = self.commits.iter().filter(|_| covered.is_some()).cloned();
        // The sort is stable, and no parent has a later `latest` than its child.
        self.commits =
            listed.into_iter().map(reuse).chain(older).sorted_by_key(|commit| Reverse(commit.latest)).collect();
        (self.head, self.since) = (Some(repository.head), since);
        Ok(true)
    }
}

/// The commits behind `HEAD` but not behind `covered`, with their times alone. `outside` gives `latest` for the rest.
///
/// Git's own `--max-age` would stop at the first old date, although a backdated commit has newer ones behind it.
fn list(
    repository: &Repository,
    covered: Option<ObjectId>,
    outside: impl Fn(ObjectId) -> u64,
) -> Result<Vec<Commit>, Error> {
    let range = covered.map_or_else(|| repository.head.to_string(), |old| format!("{old}..{}", repository.head));
    let listing = repository.git.run(&["rev-list", "--date-order", "--timestamp", "--parents", &range, "--"])?;
    let mut seen = FxHashMap::default();
    let commit = |line: &str| {
        let mut words = line.split(' ');
        let time = words.next()?.parse().ok()?;
        let mut ids = words.filter_map(|word| ObjectId::parse(word.as_bytes()));
        let (id, parents) = (ids.next()?, ids.collect_vec());
        let latest = parents.iter().map(|parent| seen.get(parent).copied().unwrap_or_else(|| outside(*parent)));
        let latest = latest.fold(time, u64::max);
        seen.insert(id, latest);
        let (author, subject, changes) = Default::default();
        Some(Commit { id, time, latest, author, subject, is_merge: parents.len() > 1, is_boundary: false, changes })
    };
    let mut commits = String::from_utf8_lossy(&listing).lines().rev().filter_map(commit).collect_vec();
    commits.reverse();
    Ok(commits)
}

/// Fills in the author and subject of `commits`.
fn read_messages(git: &Git, commits: &mut [&mut Commit]) -> Result<(), Error> {
    let args = ["rev-list", "--stdin", "--no-walk=unsorted", "--encoding=UTF-8", "--format=%H%x00%aN%x00%s"];
    let listing = git.feed(&args, id_lines(commits).as_bytes())?;
    let listing = String::from_utf8_lossy(&listing);
    let lines = listing.lines().filter_map(|line| line.splitn(3, '\0').collect_tuple());
    let messages: FxHashMap<_, _> =
        lines.filter_map(|(id, author, subject)| Some((ObjectId::parse(id.as_bytes())?, (author, subject)))).collect();
    for commit in commits {
        let (author, subject) = messages.get(&commit.id).copied().unwrap_or_default();
        (commit.author, commit.subject) = (author.to_owned(), subject.to_owned());
    }
    Ok(())
}

fn id_lines(commits: &[&mut Commit]) -> String {
    commits.iter().fold(String::new(), |mut ids, commit| {
        let _ = writeln!(ids, "{}", commit.id);
        ids
    })
}

/// Fills in the changes of `commits`.
fn read_changes(git: &Git, commits: &mut [&mut Commit]) -> Result<(), Error> {
    let (mut merges, mut plain): (Vec<_>, Vec<_>) =
        commits.iter_mut().map(|commit| &mut **commit).partition(|commit| commit.is_merge);
    compare(git, &mut plain, true)?;
    // Looking for renames makes merges many times slower, and only matters where a parent lacks one of the files.
    compare(git, &mut merges, false)?;
    merges.retain(|merge| merge.changes.iter().any(|change| change.before.len() < 2));
    compare(git, &mut merges, true)
}

fn compare(git: &Git, commits: &mut [&mut Commit], find_renames: bool) -> Result<(), Error> {
    if commits.is_empty() {
        return Ok(());
    }
    let mut args = vec!["diff-tree", "--stdin", "-r", "--root", "-c", "--combined-all-paths"];
    args.extend(RAW_DIFF);
    args.extend(if find_renames { ["--find-renames", "-l5000"].as_slice() } else { &["--no-renames"] });
    let mut changes = parse_changes(&git.feed(&args, id_lines(commits).as_bytes())?);
    for commit in commits {
        commit.changes = changes.remove(&commit.id).unwrap_or_default();
    }
    Ok(())
}

/// Reads a commit's id followed by its entries, over and over.
///
/// An entry has a colon per parent, then the modes and the blobs of the parents and the result, a status, and paths.
pub(super) fn parse_changes(output: &[u8]) -> FxHashMap<ObjectId, Vec<FileChange>> {
    let mut changes = FxHashMap::<_, Vec<_>>::default();
    let mut records = records(output);
    let mut commit = None;
    while let Some(record) = records.next() {
        let parents = record.iter().take_while(|&&byte| byte == b':').count();
        if parents == 0 {
            commit = ObjectId::parse(record);
            continue;
        }
        let fields = record[parents..].split(|&byte| byte == b' ').collect_vec();
        let sides = parents + 1;
        let one_path = parents == 1 && !fields.last().is_some_and(|status| status.starts_with(b"R"));
        let paths = records.by_ref().take(if one_path { 1 } else { sides }).collect_vec();
        let version = |side: usize| {
            let path = str::from_utf8(paths.get(side).or(paths.last())?).ok()?;
            let blob = ObjectId::parse(fields.get(sides + side)?)?;
            fields[side].starts_with(b"100").then(|| Version { path: path.to_owned(), blob })
        };
        let change = FileChange { before: (0..parents).filter_map(version).collect(), after: version(parents) };
        // Neither a link, a submodule nor a new mode is a change.
        if let Some(commit) = commit.filter(|_| change.before != change.after.as_slice()) {
            changes.entry(commit).or_default().push(change);
        }
    }
    changes
}
