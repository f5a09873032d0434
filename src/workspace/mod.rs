//! The project on disk: its root, its configuration, which files it has and which of them changed.

mod config;
mod read;
mod rules;
mod scan;
mod stamp;
#[cfg_attr(not(target_os = "linux"), path = "watch_none.rs")]
mod watch;
mod write;

use std::path::{Path, PathBuf};

pub use config::{Config, ConfigError};
pub use read::{MAX_FILE_SIZE, decode_text, read_file, read_text};
pub use scan::{Entry, Scan, Scanner};
pub use stamp::Stamp;
pub use watch::Watcher;
pub use write::replace_file;

/// The nearest folder at or above `start` that has `tql.toml` or `.git`, or else `start`.
pub fn find_root(start: &Path) -> PathBuf {
    let is_root = |folder: &&Path| folder.join(Config::FILE).is_file() || folder.join(".git").exists();
    start.ancestors().find(is_root).unwrap_or(start).to_owned()
}

/// Whether `path` is `scope` or lies in it. Both are relative to the root, which is the empty path.
pub fn is_under(path: &str, scope: &str) -> bool {
    path.strip_prefix(scope).is_some_and(|rest| scope.is_empty() || rest.is_empty() || rest.starts_with('/'))
}

fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { [folder, "/", name].concat() }
}
