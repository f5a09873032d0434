//! Why history cannot be told, and the cure.

use std::io;

use crate::index;
use crate::workspace::ConfigError;

/// History never guesses: whatever git cannot vouch for is one of these.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("history needs the git program, which could not be run: {0}")]
    NoGit(io::Error),
    #[error("no git repository tracks this folder, so it has no history")]
    NoRepository,
    #[error("the git repository has no commits yet")]
    NoCommits,
    #[error("this shallow git clone does not reach back far enough")]
    Shallow(Fetch),
    #[error("the submodule {} lacks the commit that it was pinned to", .0.folder)]
    MissingPin(Fetch),
    #[error("this git clone lacks the contents of older commits, and tql never fetches")]
    MissingObjects,
    #[error("git knows no branch, tag or commit named `{name}`{}", if fetch.is_shallow { " in this shallow clone" } else { "" })]
    UnknownRef { name: String, main: Option<String>, fetch: Fetch },
    #[error("`{0}` and HEAD have no commit in common")]
    Unrelated(String),
    #[error("git failed: {0}")]
    Git(String),
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error("cannot read that commit: {0}")]
    Index(index::Error),
    #[error("cancelled")]
    Cancelled,
}

impl From<index::Error> for Error {
    fn from(error: index::Error) -> Self {
        if matches!(error, index::Error::Cancelled) { Self::Cancelled } else { Self::Index(error) }
    }
}

impl Error {
    /// What to do about it.
    pub fn cure(&self) -> Option<String> {
        const NAME_ONE: &str = "name a branch or commit, such as `HEAD~1`";
        let cure = match self {
            Self::NoGit(_) => "install git and put it on the PATH",
            Self::NoRepository => "work in a git clone, or run `git init` and commit",
            Self::NoCommits => "run `git commit` first",
            Self::Shallow(fetch) | Self::MissingPin(fetch) => return fetch.advice(),
            Self::MissingObjects => "clone without `--filter`, or run `git fetch --refetch --no-filter`",
            Self::UnknownRef { main, fetch, .. } => {
                let other = main.as_ref().map(|main| format!("use \"{main}\""));
                match (other, fetch.advice()) {
                    (Some(other), Some(fetch)) => return Some(format!("{other}, or {fetch}")),
                    (None, None) => NAME_ONE,
                    (other, fetch) => return other.or(fetch),
                }
            }
            Self::Unrelated(_) => NAME_ONE,
            Self::Config(error) => return error.hint.clone(),
            Self::Git(_) | Self::Index(_) | Self::Cancelled => return None,
        };
        Some(cure.to_owned())
    }
}

/// How a clone gets what it lacks.
#[derive(Debug)]
pub struct Fetch {
    pub(super) is_shallow: bool,
    pub(super) remote: Option<String>,
    /// That of the repository, if it lies below the root.
    pub(super) folder: String,
}

impl Fetch {
    /// A clone of depth 1 follows one branch alone, so `--unshallow` by itself would not bring `main`.
    fn advice(&self) -> Option<String> {
        let is_plain = |remote: &&str| {
            !remote.starts_with('-') && remote.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        let remote = self.remote.as_deref().filter(is_plain).or(self.is_shallow.then_some("origin"))?;
        let (deepen, in_actions) = match self.is_shallow {
            true => (" --unshallow", "; in GitHub Actions, check out with `fetch-depth: 0`"),
            false => ("", ""),
        };
        let place = if self.folder.is_empty() { String::new() } else { format!(" in {}", self.folder) };
        Some(format!("run `git fetch{deepen} {remote} \"+refs/heads/*:refs/remotes/{remote}/*\"`{place}{in_actions}"))
    }
}
