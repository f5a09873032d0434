//! Which folders a call may ask about. The user and the client say so, never the agent.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::answer::{Code, Diagnostic};
use crate::engine::{Engine, other_worktrees};

/// How many other checkouts a note names.
const NAMED: usize = 5;

/// Where the server was started. Both are absolute and without links.
pub enum Start {
    /// With `-C`, which the client's roots do not override.
    Named(PathBuf),
    /// In this current folder.
    Found(PathBuf),
}

/// The projects that are served.
pub struct Scope {
    /// First the one that a call without `root` is about.
    projects: Vec<PathBuf>,
}

impl Scope {
    /// `roots` are the folders that the client has open.
    pub fn new(start: &Start, roots: &[PathBuf]) -> Self {
        let folders = match start {
            Start::Named(root) => return Self { projects: vec![root.clone()] },
            // A client may start its servers anywhere, so the current folder counts only among its roots.
            Start::Found(current) => {
                let is_open = roots.is_empty() || roots.iter().any(|root| current.starts_with(root));
                is_open.then_some(current).into_iter().chain(roots)
            }
        };
        Self {
            projects: folders.map(|folder| Engine::find_root(folder)).filter(|root| is_fit(root)).unique().collect(),
        }
    }

    /// The folder that a call's `root` means, or that a call without one does.
    pub fn root(&self, asked: Option<&str>) -> Result<PathBuf, Diagnostic> {
        let first = self.projects.first().ok_or_else(|| {
            Diagnostic::new(
                Code::Argument,
                "no project is open, and tql indexes neither the home folder nor `/` by default",
            )
            .hint("the user can open a project's folder, or start the server as `tql -C FOLDER mcp`")
        })?;
        let Some(asked) = asked else { return Ok(first.clone()) };
        let is_served = |path: &PathBuf| {
            // Git's own folder holds the addresses of remotes, with any passwords in them.
            let is_plain = |below: &Path| !below.iter().any(|part| part.eq_ignore_ascii_case(".git"));
            let mut roots = self.projects.iter().cloned().chain(self.others());
            path.is_dir() && roots.any(|root| path.strip_prefix(root).is_ok_and(is_plain))
        };
        // Missing and outside folders get one answer, so that it tells nothing about the rest of the machine.
        dunce::canonicalize(first.join(asked)).ok().filter(is_served).ok_or_else(|| {
            let others = self.list_others().map(|list| format!(", or name one of {list}")).unwrap_or_default();
            Diagnostic::new(Code::Argument, format!("`root` is no folder under {}", first.display()))
                .hint(format!("leave it out to query the whole project{others}"))
        })
    }

    /// The server cannot see where the agent works. So unless the call chose a checkout, this says what else there is.
    pub fn note(&self, asked: Option<&str>, root: &Path) -> Option<String> {
        let is_chosen = asked.is_some_and(|asked| asked == "." || Path::new(asked).is_absolute());
        if is_chosen
            || asked.is_some()
                && self.others().any(|other| root.starts_with(&other) && !self.projects[0].starts_with(other))
        {
            return None;
        }
        let (first, others) = (self.projects.first()?.display(), self.list_others()?);
        Some(format!("this is about {first} (root=\".\"); if you work in {others}, pass that as `root`"))
    }

    /// The client's other folders, and the other worktrees of them all.
    fn others(&self) -> impl Iterator<Item = PathBuf> {
        let worktrees = self.projects.iter().flat_map(|root| other_worktrees(root)).filter(|root| is_fit(root));
        self.projects.iter().cloned().chain(worktrees).unique().skip(1)
    }

    fn list_others(&self) -> Option<String> {
        let others = self.others().collect_vec();
        let named = others.iter().take(NAMED).map(|root| root.display()).join(" or ");
        let more = if others.len() > NAMED { " or another worktree" } else { "" };
        (!others.is_empty()).then(|| format!("{named}{more}"))
    }
}

/// Whether a folder may be served although nobody named it with `-C`.
fn is_fit(folder: &Path) -> bool {
    !Engine::is_too_wide(folder)
}
