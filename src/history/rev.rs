//! A point in a project's history: a commit in each of its repositories.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

use super::Error;
use super::base::{Base, Fallback};
use super::git::ObjectId;
use super::log::days_ago;
use super::repository::Repository;
use super::suspects::{Mode, suspects};
use crate::workspace::{Blob, Overlay, SourceTree, Stamp};

/// A commit for each repository.
#[derive(Clone)]
pub struct Rev {
    /// Outer ones first. Their heads are those of the tree that this was found from.
    pub(super) repositories: Arc<[Repository]>,
    pub(super) commits: Vec<ObjectId>,
    /// What was taken, where that is not just what was asked for.
    pub notes: Vec<String>,
}

/// The repositories of a project.
pub struct Repositories(Arc<[Repository]>);

impl Repositories {
    /// `paths` are the work tree's files, by which the repositories below the root are found.
    pub fn find<'a>(tree: &SourceTree, paths: impl IntoIterator<Item = &'a str>) -> Result<Self, Error> {
        Ok(Self(Repository::find_all(tree, paths)?.into()))
    }

    /// The very commit that `name` means.
    pub fn commit(&self, name: &str) -> Result<Rev, Error> {
        self.pick(|repository| Base::named(repository, name))
    }

    /// Where the tree branched off `since`, or off the main branch if none is named.
    pub fn base(&self, since: Option<&str>, fallback: Fallback) -> Result<Rev, Error> {
        self.pick(|repository| Base::find(repository, since, fallback))
    }

    /// At most `count` commits, each with its date, spread evenly from the first of the last `days` to the tree's own.
    ///
    /// Only first parents count, since a commit within a merged branch was never the state of this one.
    pub fn spread(&self, count: usize, days: Option<u32>) -> Result<Vec<(Rev, String)>, Error> {
        let outer = &self.0[0];
        let head = outer.head.to_string();
        let mut list = vec!["rev-list", "--first-parent", "--timestamp", "--format=%cs", &head, "--"];
        list.extend(Some(outer.scope()).filter(|&scope| scope != "."));
        let listing = outer.git.run(&list)?;
        let listing = String::from_utf8_lossy(&listing);
        let commits = listing.lines().tuples().filter_map(|(about, date)| {
            let (time, _, id) = about.split(' ').collect_tuple()?;
            Some((time.parse::<u64>().ok()?, ObjectId::parse(id.as_bytes())?, date))
        });
        let (mut commits, start) = (commits.collect_vec(), days.map_or(0, days_ago));
        let is_cut = commits.last().is_some_and(|&(time, ..)| time >= start) && outer.fetch()?.is_shallow;
        commits.truncate(commits.iter().rposition(|&(time, ..)| time >= start).map_or(1, |oldest| oldest + 1));
        let count = count.min(commits.len());
        let rev = |step: usize| {
            let (time, commit, date) = commits[step * (commits.len() - 1) / (count - 1).max(1)];
            let mut rev = self.pick(|repository| match std::ptr::eq(repository, outer) {
                true => Ok(Base { commit, note: None }),
                false => Base::before(repository, time),
            })?;
            rev.notes.extend(is_cut.then(|| "this clone is shallow, so older commits are missing".to_owned()));
            Ok((rev, date.to_owned()))
        };
        (0..count).rev().map(rev).collect()
    }

    /// A submodule is at the commit that it was pinned to. For any other repository, `choose` says.
    fn pick(&self, choose: impl Fn(&Repository) -> Result<Base, Error>) -> Result<Rev, Error> {
        let mut rev = Rev { repositories: self.0.clone(), commits: Vec::new(), notes: Vec::new() };
        for (at, repository) in self.0.iter().enumerate() {
            let outer = Repository::holding(&self.0[..at], &repository.folder);
            let pinned = outer.map(|outer| Base::pinned(&self.0[outer], rev.commits[outer], repository));
            let base = match pinned.transpose()?.flatten().map_or_else(|| choose(repository), Ok) {
                // A clone that merely lies inside another has branches of its own.
                Err(error @ Error::UnknownRef { .. }) if outer.is_some() => Base {
                    commit: repository.head,
                    note: Some(format!("{error}, so only uncommitted edits count there")),
                },
                base => base?,
            };
            let place = if repository.folder.is_empty() { String::new() } else { format!("in {} ", repository.folder) };
            rev.notes.extend(base.note.map(|note| place + &note));
            rev.commits.push(base.commit);
        }
        Ok(rev)
    }
}

impl Rev {
    /// The short id of the outermost commit.
    pub fn name(&self) -> String {
        format!("{:.8}", self.commits[0].to_string())
    }

    /// The id of each commit, by the folder of its repository.
    pub fn ids(&self) -> BTreeMap<String, String> {
        self.each().map(|(repository, commit)| (repository.folder.clone(), commit.to_string())).collect()
    }

    pub(super) fn each(&self) -> impl Iterator<Item = (&Repository, ObjectId)> {
        self.repositories.iter().zip(self.commits.iter().copied())
    }

    /// The files as they were.
    pub fn tree(&self, work: &SourceTree) -> Result<SourceTree, Error> {
        let mut overlay = Overlay { commits: self.ids(), ..Overlay::default() };
        for (at, (repository, commit)) in self.each().enumerate() {
            let mut files = suspects(repository, commit, None)?;
            files.retain(|path, file| !file.is_submodule() && !path.contains(char::REPLACEMENT_CHARACTER));
            let sizes = repository.git.sizes(files.values().filter_map(|file| file.old))?;
            for (path, file) in files {
                let blob = file.old.map(|id| {
                    let repositories = self.repositories.clone();
                    let read = move || Ok(repositories[at].git.blob(id).map_err(io::Error::other)?.unwrap_or_default());
                    let stamp = Stamp(xxh3_64(id.to_string().as_bytes()));
                    Blob { stamp, size: sizes[&id], is_link: file.old_mode == Mode::Link, read: Box::new(read) }
                });
                // Where a folder became a submodule, the outer repository has the file that the inner one lacks.
                let known = overlay.files.entry(path).or_default();
                *known = known.take().or(blob);
            }
        }
        Ok(SourceTree::commit(work.root(), overlay))
    }
}
