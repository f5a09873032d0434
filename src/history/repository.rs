//! The repositories that a project lies in: the one around its root, and any below it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::error::{Error, Fetch};
use super::git::{Git, ObjectId, records};
use crate::workspace::{SourceTree, read_file};

/// One work tree, and how its paths map to the project's.
pub struct Repository {
    pub git: Git,
    pub head: ObjectId,
    /// False where the project is taken at a commit, which is then `head`.
    pub has_work_tree: bool,
    /// From the root down to the repository's top, ending in `/`; empty for the repository around the root.
    pub folder: String,
    /// From the repository's top down to the root, likewise.
    prefix: String,
}

impl Repository {
    /// Those that hold any of `paths` and have commits, outer ones first. There is at least one.
    pub fn find_all<'a>(tree: &SourceTree, paths: impl IntoIterator<Item = &'a str>) -> Result<Vec<Self>, Error> {
        let root = dunce::canonicalize(tree.root()).map_err(|_| Error::NoRepository)?;
        let is_top = |folder: &Path| folder.join(".git").exists();
        let mut folders = FxHashSet::default();
        for path in paths {
            path.rmatch_indices('/').all(|(slash, _)| folders.insert(&path[..=slash]));
        }
        let below: BTreeSet<&str> = folders.into_iter().filter(|folder| is_top(&root.join(folder))).collect();

        let around = root.ancestors().find(|folder| is_top(folder)).map(|top| {
            let parts = root.iter().skip(top.iter().count());
            Self::open(top, "", parts.map(|part| format!("{}/", part.to_string_lossy())).collect())
        });
        let below = below.into_iter().map(|folder| Self::open(&root.join(folder), folder, String::new()));
        let (mut found, mut reason) = (Vec::new(), Error::NoRepository);
        for opened in around.into_iter().chain(below) {
            match opened {
                Ok(repository) => {
                    let commit =
                        tree.commits().and_then(|all| ObjectId::parse(all.get(&repository.folder)?.as_bytes()));
                    found.push(Self {
                        head: commit.unwrap_or(repository.head),
                        has_work_tree: commit.is_none(),
                        ..repository
                    });
                }
                Err(error @ (Error::NoRepository | Error::NoCommits)) => reason = error,
                Err(error) => return Err(error),
            }
        }
        if found.is_empty() { Err(reason) } else { Ok(found) }
    }

    fn open(top: &Path, folder: &str, prefix: String) -> Result<Self, Error> {
        let git = Git::new(top.to_owned());
        let head = git.commit("HEAD")?.ok_or(Error::NoCommits)?;
        // A folder that an enclosing repository ignores, such as one under a tracked home folder, is not part of it.
        if !prefix.is_empty() && git.run(&["ls-tree", &head.to_string(), "--", &prefix])?.is_empty() {
            let untracked = ["ls-files", "--cached", "--others", "--exclude-standard", "--", &prefix];
            if git.run(&untracked)?.is_empty() {
                return Err(Error::NoRepository);
            }
        }
        Ok(Self { git, head, has_work_tree: true, folder: folder.to_owned(), prefix })
    }

    /// The commit that a user's text names, if any. `HEAD` is the commit that the project is taken at.
    pub fn commit(&self, name: &str) -> Result<Option<ObjectId>, Error> {
        let (start, steps) = name.split_at(name.find(['~', '^']).unwrap_or(name.len()));
        if matches!(start, "HEAD" | "@") {
            self.git.commit(&format!("{}{steps}", self.head))
        } else {
            self.git.commit(name)
        }
    }

    /// The position in `all` of the innermost repository that holds a path of the project.
    pub fn holding(all: &[Self], path: &str) -> Option<usize> {
        all.iter().rposition(|repository| path.starts_with(&repository.folder))
    }

    /// Git's name for a path of the project that this repository holds.
    pub fn inner_path(&self, path: &str) -> String {
        format!("{}{}", self.prefix, &path[self.folder.len()..])
    }

    /// The project's name for one of git's paths, if it lies under the root.
    pub fn project_path(&self, inner: &str) -> Option<String> {
        let stays_inside = !inner.starts_with('/') && inner.split(['/', '\\']).all(|part| part != "..");
        Some(format!("{}{}", self.folder, inner.strip_prefix(&self.prefix).filter(|_| stays_inside)?))
    }

    /// The pathspec of all that lies under the root.
    pub fn scope(&self) -> &str {
        if self.prefix.is_empty() { "." } else { &self.prefix }
    }

    /// The blob of each file in `HEAD`, by git's path.
    pub fn committed_files(&self) -> Result<FxHashMap<String, ObjectId>, Error> {
        let listing = self.git.run(&["ls-tree", "-r", "-z", &self.head.to_string(), "--", self.scope()])?;
        let entry = |record| {
            let (about, path) = str::from_utf8(record).ok()?.split_once('\t')?;
            Some((path.to_owned(), ObjectId::parse(about.split_once(" blob ")?.1.as_bytes())?))
        };
        Ok(records(&listing).filter_map(entry).collect())
    }

    /// The commits whose parents a shallow clone lacks.
    pub fn shallow_commits(&self) -> Result<Vec<ObjectId>, Error> {
        let path = self.git.run(&["rev-parse", "--git-path", "shallow"])?;
        let list = fs::read(self.git.top().join(String::from_utf8_lossy(&path).trim_end())).unwrap_or_default();
        Ok(list.split(|&byte| byte == b'\n').filter_map(ObjectId::parse).collect())
    }

    /// The remotes that work is merged into. A third one is often a colleague's, whose `main` may have anything.
    pub fn remotes(&self) -> Result<Vec<String>, Error> {
        let settings = self.git.settings(r"^remote\..*\.url$|^branch\.(main|master)\.remote$")?;
        let names = settings.iter().filter_map(|(key, _)| key.strip_prefix("remote.")?.strip_suffix(".url"));
        let names = names.unique().collect_vec();
        let followed = settings.iter().filter(|(key, _)| key.starts_with("branch.")).map(|(_, remote)| &**remote);
        let only = names.first().copied().filter(|_| names.len() == 1);
        let usual = ["upstream", "origin"].into_iter().chain(followed).filter(|name| names.contains(name));
        // A CI job may fetch by address into `origin/`, and set up no remote.
        Ok(usual.chain(only).chain(names.is_empty().then_some("origin")).unique().map(str::to_owned).collect())
    }

    /// What would bring the commits that it lacks.
    pub fn fetch(&self) -> Result<Fetch, Error> {
        let has_remote = !self.git.settings(r"^remote\..*\.url$")?.is_empty();
        let remote = self.remotes()?.into_iter().rev().max_by_key(|name| name == "origin").filter(|_| has_remote);
        Ok(Fetch { is_shallow: !self.shallow_commits()?.is_empty(), remote, folder: self.folder.clone() })
    }

    /// A hash of all that git maps authors' names by.
    pub fn mailmap(&self) -> Result<u64, Error> {
        let file = |path: &str| read_file(&self.git.top().join(path)).unwrap_or_default();
        let mut hash = xxh3_64_with_seed(&file(".mailmap"), 0);
        for (key, value) in self.git.settings(r"^mailmap\.(file|blob)$")? {
            let content = match &*key {
                "mailmap.file" => file(&value),
                _ if value.starts_with('-') => continue,
                _ => self.git.ask(&["rev-parse", "--verify", "--quiet", &value])?.unwrap_or_default(),
            };
            hash = xxh3_64_with_seed(&content, hash);
        }
        Ok(hash)
    }
}
