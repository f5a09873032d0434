//! Why history cannot be told, and the cure.

use std::io;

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
    Shallow,
    #[error("this git clone lacks the contents of older commits, and tql never fetches")]
    MissingObjects,
    #[error("git knows no branch, tag or commit named `{name}`")]
    UnknownRef { name: String, main: Option<&'static str> },
    #[error("`{0}` and HEAD have no commit in common")]
    Unrelated(String),
    #[error("git failed: {0}")]
    Git(String),
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    /// What to do about it.
    pub fn cure(&self) -> Option<String> {
        let cure = match self {
            Self::NoGit(_) => "install git and put it on the PATH",
            Self::NoRepository => "work in a git clone, or run `git init` and commit",
            Self::NoCommits => "run `git commit` first",
            Self::Shallow => "run `git fetch --unshallow`; in GitHub Actions, check out with `fetch-depth: 0`",
            Self::MissingObjects => "clone without `--filter`, or run `git fetch --refetch --no-filter`",
            Self::UnknownRef { main: Some(main), .. } => return Some(format!("fetch it, or use since=\"{main}\"")),
            Self::UnknownRef { .. } | Self::Unrelated(_) => "name a branch or commit, as in since=\"HEAD~1\"",
            Self::Git(_) | Self::Cancelled => return None,
        };
        Some(cure.to_owned())
    }
}
