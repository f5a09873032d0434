//! The project's files: its root, its configuration, which files it has, now or at a commit, and which changed.

mod checkout;
mod config;
mod formats;
mod notebook;
mod read;
mod rules;
mod scan;
mod stamp;
mod tree;
#[cfg_attr(not(target_os = "linux"), path = "watch_none.rs")]
mod watch;
mod worktrees;
mod write;

use std::path::{Path, PathBuf};

pub use checkout::Remember;
pub use config::{Config, ConfigError, Dependencies};
pub use formats::{has_binary_name, holds_private_key, no_text};
pub use notebook::is_notebook;
pub use read::{Decoded, MAX_FILE_SIZE, decode_file, decode_text, read_file, read_head, read_text};
pub use scan::{Entry, Scan, Scanner};
pub use stamp::Stamp;
pub use tree::{Blob, Overlay, SourceTree};
pub use watch::Watcher;
pub use worktrees::other_worktrees;
pub use write::replace_file;

/// The nearest folder at or above `start` that has `tql.toml` or `.git`, or else `start`. A home folder that is
/// kept in git is not the project of all that lies in it.
pub fn find_root(start: &Path) -> PathBuf {
    let is_root = |folder: &&Path| folder.join(Config::FILE).is_file() || folder.join(".git").exists();
    start.ancestors().find(is_root).filter(|root| !is_too_wide(root)).unwrap_or(start).to_owned()
}

/// Whether `folder` is the user's home folder, one above it, or the top of a file system.
pub fn is_too_wide(folder: &Path) -> bool {
    let home = std::env::home_dir().and_then(|home| dunce::canonicalize(home).ok());
    folder.parent().is_none() || home.is_some_and(|home| home.starts_with(folder))
}

/// Whether `path` is `scope` or lies in it. Both are relative to the root, which is the empty path.
pub fn is_under(path: &str, scope: &str) -> bool {
    path.strip_prefix(scope).is_some_and(|rest| scope.is_empty() || rest.is_empty() || rest.starts_with('/'))
}

fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { [folder, "/", name].concat() }
}
