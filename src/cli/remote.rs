//! `-C URL`: another repository, cloned into the cache.
//!
//! This is tql's only use of the network. It lies in the command line's front end, where no query and no agent leads.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use regex::Regex;
use xxhash_rust::xxh3::xxh3_64;

use super::{io_error, terminal};
use crate::answer::{Code, Diagnostic};
use crate::engine::{Engine, GIT_LOCATIONS};
use crate::render::clean;

const FOLDER: &str = "clones";

/// A repository that a URL names.
pub struct Remote {
    url: String,
    /// Where its clone is, or will be.
    pub folder: PathBuf,
}

impl Remote {
    /// None if `-C` names a folder. Git's `helper::address` is no URL here, as it would run a program.
    pub fn named(root: &Path) -> Result<Option<Self>, Diagnostic> {
        static URL: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^((https?|ssh|git|file)://|\w[\w.-]*@\w[\w.-]*:)[^:\s].*$").expect("a valid regex")
        });
        let Some(url) = root.to_str().filter(|url| URL.is_match(url) && !root.exists()) else { return Ok(None) };
        let address = without_login(url);
        let address = address.trim_end_matches('/').trim_end_matches(".git");
        let name = address.rsplit(['/', ':']).next().unwrap_or_default().chars();
        let name: String = name.filter(|&letter| letter.is_ascii_alphanumeric() || letter == '-').take(32).collect();
        let folder = all_clones()?.join(format!("{name}-{:016x}", xxh3_64(address.as_bytes())));
        Ok(Some(Self { url: url.to_owned(), folder }))
    }

    /// Clones it unless that was done before. Only with `fetch` is an earlier clone brought up to date.
    pub fn prepare(&self, fetch: bool) -> Result<(), Diagnostic> {
        let (shown, place) = (without_login(&self.url), self.folder.display());
        let say = |news: String| terminal::remark(&format!("note: {}\n", clean(&news)));
        if !self.folder.join(".git").exists() {
            say(format!("cloning {shown} into {place}"));
            self.clone_anew()
        } else if fetch {
            say(format!("fetching {shown}"));
            self.check_out_newest(&self.folder)
        } else {
            say(format!("using the clone of {shown} in {place}; --fetch updates it"));
            Ok(())
        }
    }

    /// A clone gets its place only once it is whole, so that an interrupted one is never taken for the repository.
    fn clone_anew(&self) -> Result<(), Diagnostic> {
        let mut unfinished = tempfile::Builder::new();
        // A clone may hold private code.
        #[cfg(unix)]
        unfinished.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let clones = all_clones()?;
        let unfinished =
            fs::create_dir_all(&clones).and_then(|()| unfinished.prefix("unfinished-").tempdir_in(&clones));
        let unfinished = unfinished.map_err(|error| io_error("make a folder for the clone", &error))?;
        self.git(unfinished.path(), &["init", "--quiet", "--template="])?;
        self.check_out_newest(unfinished.path())?;
        match fs::rename(unfinished.path(), &self.folder) {
            // Another process may have been quicker.
            Err(error) if !self.folder.join(".git").exists() => Err(io_error("keep the clone", &error)),
            _ => Ok(()),
        }
    }

    /// The URL is not stored in the clone, since it may hold a password. With no local branch, none can fall behind.
    fn check_out_newest(&self, folder: &Path) -> Result<(), Diagnostic> {
        let refs = ["+HEAD:refs/tql/default", "+refs/heads/*:refs/remotes/origin/*", "+refs/tags/*:refs/tags/*"];
        let fetch =
            ["fetch", "--quiet", "--prune", "--no-recurse-submodules", "--no-write-fetch-head", "--", &self.url];
        self.git(folder, &[&fetch[..], &refs].concat())?;
        self.git(folder, &["checkout", "--quiet", "--force", "--detach", "refs/tql/default"])
    }

    /// The user's own git, with their keys and credential helpers. It can ask for a password on the terminal.
    fn git(&self, folder: &Path, args: &[&str]) -> Result<(), Diagnostic> {
        let mut git = Command::new("git");
        // A relative folder of hooks in the user's settings would be one of the fetched files.
        git.arg("-C").arg(folder).args(["-c", "core.hooksPath=.git/hooks", "-c", "core.fsmonitor="]).args(args);
        GIT_LOCATIONS.iter().for_each(|name| _ = git.env_remove(name));
        let output = git.env("GIT_LFS_SKIP_SMUDGE", "1").stdin(Stdio::null()).output();
        let output = output.map_err(|error| io_error("run git", &error).hint("install git and put it on the PATH"))?;
        let cause = without_login(String::from_utf8_lossy(&output.stderr).trim()).replace("fatal: ", "");
        let fault = || Diagnostic::new(Code::Io, format!("cannot fetch {}: {cause}", without_login(&self.url)));
        if output.status.success() { Ok(()) } else { Err(fault()) }
    }
}

/// Deletes one clone, or else all.
pub fn remove_clones(only: Option<&Remote>) -> Result<(), Diagnostic> {
    let Some(folder) = only.map(|remote| remote.folder.clone()).or(all_clones().ok()) else { return Ok(()) };
    let is_own = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        name.starts_with("unfinished-")
            || name.rsplit_once('-').is_some_and(|(_, hash)| hash.len() == 16 && u64::from_str_radix(hash, 16).is_ok())
    };
    // The cache may be a folder in which the user keeps other things.
    let all =
        || fs::read_dir(&folder).into_iter().flatten().flatten().filter(is_own).map(|entry| entry.path()).collect();
    let clones: Vec<_> = if only.is_some() { vec![folder.clone()] } else { all() };
    clones.iter().try_for_each(|clone| match fs::remove_dir_all(clone) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(io_error("delete a clone", &error)),
        _ => Ok(()),
    })
}

fn all_clones() -> Result<PathBuf, Diagnostic> {
    let no_cache = || Diagnostic::new(Code::Io, "there is no cache folder to clone into").hint("set TQL_CACHE_DIR");
    Engine::user_cache().map(|cache| cache.join(FOLDER)).ok_or_else(no_cache)
}

/// A text without the names and passwords in its URLs.
fn without_login(text: &str) -> String {
    static LOGIN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"://[^/\s]*@").expect("a valid regex"));
    LOGIN.replace_all(text, "://").into_owned()
}
