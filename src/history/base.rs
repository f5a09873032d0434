//! Which commit of one repository a name stands for.

use itertools::Itertools;

use super::Error;
use super::git::ObjectId;
use super::repository::Repository;

/// What the main branch may be called where no remote says, most likely first.
const MAIN_BRANCHES: [&str; 4] = ["main", "master", "trunk", "develop"];

/// Whether a commit will do that `HEAD` does not come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fallback {
    /// What is listed as changed must be this branch's own work.
    Never,
    /// Two states are compared: a tag stands for itself, and so does a branch where a shallow clone hides the merge base.
    Tip,
}

/// A commit to compare with, or to answer for.
pub struct Base {
    pub commit: ObjectId,
    /// Names the branch, unless it is just what was asked for.
    pub note: Option<String>,
}

impl Base {
    /// The merge base with `since`, or with the main branch if none is named.
    ///
    /// People fetch more often than they update their own `main`. So a branch stands for its namesake on the remote
    /// where that has the later merge base, or what others merged would count as this branch's work.
    pub fn find(repository: &Repository, since: Option<&str>, fallback: Fallback) -> Result<Self, Error> {
        let name = match since {
            Some(name) => name.to_owned(),
            None => main_branch(repository)?.unwrap_or_else(|| MAIN_BRANCHES[0].to_owned()),
        };
        let tips = tips(repository, &name)?;
        if fallback == Fallback::Tip
            && repository.git.ask(&["show-ref", "--verify", "--quiet", &format!("refs/tags/{name}")])?.is_some()
        {
            return Self::named(repository, &name);
        }
        let mut latest: Option<(&str, ObjectId)> = None;
        for (tip_name, tip) in &tips {
            if let Some(base) = merge_base(repository, *tip)?
                && latest.map_or(Ok(true), |(_, other)| is_later(repository, base, other))?
            {
                latest = Some((tip_name, base));
            }
        }
        let Some((used, commit)) = latest else {
            let fetch = repository.fetch()?;
            return match tips.last() {
                Some((used, commit)) if fetch.is_shallow && fallback == Fallback::Tip => {
                    let note = format!("compared with {used} itself, since this shallow clone lacks the merge base");
                    Ok(Self { commit: *commit, note: Some(note) })
                }
                Some(_) if fetch.is_shallow => Err(Error::Shallow(fetch)),
                Some(_) => Err(Error::Unrelated(name)),
                None => Err(unknown(repository, name)?),
            };
        };
        let note = (since != Some(used)).then(|| {
            let why =
                if used != name && tips[0].0 == name { format!(", since {name} is behind it") } else { String::new() };
            format!("compared with {used} as of {:.8}{why}", commit.to_string())
        });
        Ok(Self { commit, note })
    }

    /// The very commit.
    pub fn named(repository: &Repository, name: &str) -> Result<Self, Error> {
        match tips(repository, name)?.first() {
            Some(&(_, commit)) => Ok(Self { commit, note: None }),
            None => Err(unknown(repository, name.to_owned())?),
        }
    }

    /// The last commit up to `time`, or the empty tree.
    pub fn before(repository: &Repository, time: u64) -> Result<Self, Error> {
        let (limit, head) = (format!("--min-age={time}"), repository.head.to_string());
        let last = repository.git.run(&["rev-list", "--first-parent", "--max-count=1", &limit, &head, "--"])?;
        Ok(Self { commit: ObjectId::parse(&last).map_or_else(|| empty_tree(repository), Ok)?, note: None })
    }

    /// If `inner` is a submodule, the commit at which `outer` had it as of `commit`, or the empty tree if it is new since.
    pub fn pinned(outer: &Repository, commit: ObjectId, inner: &Repository) -> Result<Option<Self>, Error> {
        let path = outer.inner_path(inner.folder.trim_end_matches('/'));
        let entry = outer.git.run(&["ls-tree", "-z", &commit.to_string(), "--", &path])?;
        let id = entry.strip_prefix(b"160000 commit ").and_then(|rest| rest.split(|&byte| byte == b'\t').next());
        let commit = match id.and_then(ObjectId::parse).map(|id| id.to_string()) {
            Some(name) => match inner.git.commit(&name)? {
                Some(commit) => commit,
                None => return Err(Error::MissingPin(inner.fetch()?)),
            },
            None if outer.git.run(&["ls-files", "--stage", "--", &path])?.starts_with(b"160000") => empty_tree(inner)?,
            None => return Ok(None),
        };
        Ok(Some(Self { commit, note: None }))
    }
}

fn empty_tree(repository: &Repository) -> Result<ObjectId, Error> {
    repository.git.hash(&["-t", "tree", "--stdin"])
}

fn unknown(repository: &Repository, name: String) -> Result<Error, Error> {
    let fetch = repository.fetch()?;
    Ok(match fetch.is_shallow && name.contains(['~', '^']) {
        true => Error::Shallow(fetch),
        false => Error::UnknownRef { name, main: main_branch(repository)?, fetch },
    })
}

/// A shallow clone hides the parents of `HEAD` even if it has them, as when CI fetched a pull request's merge and its base.
fn merge_base(repository: &Repository, tip: ObjectId) -> Result<Option<ObjectId>, Error> {
    if let Some(base) = repository.git.merge_base(tip, repository.head)? {
        return Ok(Some(base));
    }
    let head = repository.git.run(&["cat-file", "commit", &repository.head.to_string()])?;
    let headers = head.split(|&byte| byte == b'\n').take_while(|line| !line.is_empty());
    Ok(headers.filter_map(|line| ObjectId::parse(line.strip_prefix(b"parent ")?)).find(|&parent| parent == tip))
}

fn is_later(repository: &Repository, commit: ObjectId, other: ObjectId) -> Result<bool, Error> {
    Ok(commit != other && repository.git.merge_base(commit, other)? == Some(other))
}

/// The commits that a name may mean, each with a name of its own. The local one comes first.
fn tips(repository: &Repository, name: &str) -> Result<Vec<(String, ObjectId)>, Error> {
    let git = &repository.git;
    let mut tips = Vec::from_iter(repository.commit(name)?.map(|commit| (name.to_owned(), commit)));
    let is_branch = || git.ask(&["show-ref", "--verify", "--quiet", &format!("refs/heads/{name}")]);
    // A CI job often has a branch only under the remote's name.
    if tips.is_empty() || name != "HEAD" && is_branch()?.is_some() {
        for remote in repository.remotes()? {
            let commit = git.commit(&format!("refs/remotes/{remote}/{name}"))?;
            tips.extend(commit.map(|commit| (format!("{remote}/{name}"), commit)));
        }
    }
    Ok(tips)
}

/// The remote's default branch, or else one with a usual name.
fn main_branch(repository: &Repository) -> Result<Option<String>, Error> {
    let mut names = Vec::new();
    for remote in repository.remotes()? {
        let folder = format!("refs/remotes/{remote}/");
        let target = repository.git.ask(&["symbolic-ref", "--quiet", &format!("{folder}HEAD")])?.unwrap_or_default();
        names.extend(String::from_utf8_lossy(&target).trim_end().strip_prefix(&folder).map(str::to_owned));
    }
    for name in names.into_iter().chain(MAIN_BRANCHES.map(str::to_owned)).unique() {
        if !tips(repository, &name)?.is_empty() {
            return Ok(Some(name));
        }
    }
    Ok(None)
}
