//! The program that a client is to start. It must still be there when the client next does.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use tempfile::NamedTempFile;

use super::Scope;
use crate::answer::{Code, Diagnostic};

/// How the folders start in which npx, pnpm, Yarn, Bun and uvx unpack what they run. They may clear them at any time.
const CACHES: [&str; 7] = ["_npx", "dlx", "xfs-", "bunx-", "archive-v", "environments-v", "builds-v"];

pub struct Program {
    /// What stands before tql's own arguments.
    pub words: Vec<String>,
    /// The running binary, and the place that it must first be copied to.
    pub copy: Option<(PathBuf, PathBuf)>,
}

impl Program {
    pub fn choose(scope: Scope, root: &Path) -> Result<Self, Diagnostic> {
        let lost = || Diagnostic::new(Code::Io, "cannot find a place for tql's own binary");
        let running = env::current_exe().and_then(dunce::canonicalize).map_err(|_| lost())?;
        let named = |words: &[&str]| Ok(Self { words: words.iter().map(|&word| word.into()).collect(), copy: None });
        // A desktop program does not see the shell's PATH, and a project's settings are shared between machines.
        match scope {
            Scope::User if is_cached(&running) => {
                let name = format!("tql{}", env::consts::EXE_SUFFIX);
                let kept = dirs::data_local_dir().ok_or_else(lost)?.join("tql").join("bin").join(name);
                Ok(Self { words: vec![kept.to_string_lossy().into()], copy: Some((running, kept)) })
            }
            Scope::User => named(&[&running.to_string_lossy()]),
            // With `--no`, npx never fetches a package of that name.
            Scope::Project if running.starts_with(root.join("node_modules")) => named(&["npx", "--no", "--", "tql"]),
            Scope::Project if is_cached(&running) && !is_on_path() => {
                let message = "a project's settings start `tql` from PATH, where it is only while this command runs";
                Err(Diagnostic::new(Code::Argument, message)
                    .hint("install tql with `uv tool install` or `npm install`, or leave out --project"))
            }
            Scope::Project => named(&["tql"]),
        }
    }
}

/// Replaces `to` in one step, since a client may be running it.
pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let folder = to.parent().unwrap_or(to);
    fs::create_dir_all(folder)?;
    let file = NamedTempFile::new_in(folder)?.into_temp_path();
    fs::copy(from, &file)?;
    Ok(file.persist(to)?)
}

fn is_cached(path: &Path) -> bool {
    let is_cache = |name: &str| CACHES.iter().any(|start| name.starts_with(start));
    path.iter().filter_map(|name| name.to_str()).any(is_cache)
        || dirs::cache_dir().is_some_and(|cache| path.starts_with(cache.join("pipx")))
}

/// Whether PATH has a tql that is there to stay.
fn is_on_path() -> bool {
    let search = env::var_os("PATH").unwrap_or_default();
    let mut files = env::split_paths(&search).flat_map(|folder| ["tql", "tql.exe"].map(|name| folder.join(name)));
    files.any(|file| file.is_file() && !is_cached(&file))
}
