//! The folder that holds the added grammars: for each a library, and a JSON file that is written last.
//!
//! Whatever lies there runs as the user. The environment says where it is, and a repository can set that through an
//! editor's or a shell's settings. So the folder counts only outside any project, and only if it is the user's alone,
//! which no checkout makes it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

use super::{ALL, Built, Fault, Grammar};

pub struct Store {
    /// Without links, as far as it exists.
    folder: PathBuf,
    /// Why nothing is loaded from it.
    distrust: Option<String>,
}

impl Store {
    /// The user's, for work on the project at `root`. None if the system has no place for it.
    pub fn of(root: &Path) -> Option<Self> {
        let named = place()?;
        let resolve = |start: &Path| Some(dunce::canonicalize(start).ok()?.join(named.strip_prefix(start).ok()?));
        let folder: PathBuf = named.ancestors().find_map(resolve)?.components().collect();
        let is_project =
            |above: &&Path| *above == root || [".git", "tql.toml"].iter().any(|it| above.join(it).exists());
        // Many keep the settings in their home folder under git.
        let project = folder.ancestors().filter(is_project).find(|project| !holds_home(project));
        let distrust = match project {
            Some(project) => Some(format!("it lies in the project {}", project.display())),
            None => (!is_private(&folder)).then(|| "it is open to other users (its mode must be 700)".to_owned()),
        };
        Some(Self { folder, distrust })
    }

    /// The same if its folder is there. That one look is all that a user without grammars pays.
    pub(super) fn existing(root: &Path) -> Option<Self> {
        place()?.exists().then(|| Self::of(root))?
    }

    /// Changes with any of its files. 0 if it has none.
    pub(super) fn fingerprint(&self) -> u64 {
        let stamp = |path: PathBuf| (fs::metadata(&path).ok().map(|it| (it.len(), it.modified().ok())), path);
        let stamps = self.files().map(stamp).collect_vec();
        if stamps.is_empty() { 0 } else { xxh3_64(format!("{stamps:?}{:?}", self.distrust).as_bytes()) }
    }

    /// Each grammar with its library, by name, and why any others are left out.
    pub fn list(&self) -> (Vec<(Grammar, PathBuf)>, Vec<String>) {
        let mut entries = self.files().filter(|path| path.extension().is_some_and(|it| it == "json")).peekable();
        if let (Some(why), Some(_)) = (&self.distrust, entries.peek()) {
            return (Vec::new(), vec![format!("the grammars in {} are not used: {why}", self.folder.display())]);
        }
        let read = |path: &Path| {
            let bytes = fs::read(path).map_err(|error| error.to_string())?;
            let grammar: Grammar = serde_json::from_slice(&bytes).map_err(|_| "its entry is damaged")?;
            match ALL.iter().any(|shipped| shipped.name == grammar.name) {
                true => Err("tql has a language of that name".to_owned()),
                false => Ok((self.library(&grammar), grammar)),
            }
        };
        let each = entries.map(|path| {
            let name = path.file_stem().unwrap_or_default().display();
            let told = |why| format!("the grammar {name} is not used: {why}; add it again, or remove it");
            read(&path).map(|(library, grammar)| (grammar, library)).map_err(told)
        });
        each.partition_result()
    }

    /// Makes the folder, if grammars would be loaded from it.
    pub fn create(&self) -> Result<&Path, Fault> {
        if let Some(why) = &self.distrust {
            let problem = format!("grammars cannot be kept in {}: {why}", self.folder.display());
            return Err(Fault::new(problem, "a grammar is native code, so its folder must be yours alone"));
        }
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&self.folder).map_err(Fault::io(&self.folder))?;
        Ok(&self.folder)
    }

    /// Puts a grammar in the place of any other of its name.
    pub fn save(&self, built: &Built) -> Result<(), Fault> {
        let (library, entry) = (self.library(&built.grammar), self.entry(&built.grammar.name));
        let write = |path: &Path, bytes: &[u8]| {
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            file.write_all(bytes)?;
            file.persist(path).map(drop).map_err(std::io::Error::from)
        };
        // Windows cannot replace a library that is loaded.
        if fs::read(&library).ok().as_ref() != Some(&built.library) {
            write(&library, &built.library).map_err(Fault::io(&library))?;
        }
        let json = serde_json::to_vec_pretty(&built.grammar).map_err(std::io::Error::from);
        json.and_then(|json| write(&entry, &json)).map_err(Fault::io(&entry))?;
        self.remove_libraries(&built.grammar.name, Some(&library));
        Ok(())
    }

    /// Says whether there was such a grammar.
    pub fn remove(&self, name: &str) -> Result<bool, Fault> {
        let Some(entry) = self.files().find(|path| *path == self.entry(name)) else { return Ok(false) };
        fs::remove_file(&entry).map_err(Fault::io(&entry))?;
        self.remove_libraries(name, None);
        Ok(true)
    }

    /// Failing costs only space.
    fn remove_libraries(&self, name: &str, kept: Option<&Path>) {
        let is_old = |path: &PathBuf| {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            stem.split_once('.').is_some_and(|(start, _)| start == name) && Some(path.as_path()) != kept
        };
        self.files().filter(is_old).for_each(|path| drop(fs::remove_file(path)));
    }

    fn entry(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.json"))
    }

    /// A process loads one path only once, so each build has its own.
    fn library(&self, Grammar { name, library_hash, .. }: &Grammar) -> PathBuf {
        self.folder.join(format!("{name}.{library_hash:016x}.{}", std::env::consts::DLL_EXTENSION))
    }

    /// Without those that are being written.
    fn files(&self) -> impl Iterator<Item = PathBuf> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries.filter(|it| !it.file_name().to_string_lossy().starts_with('.')).map(|it| it.path()).sorted()
    }
}

fn place() -> Option<PathBuf> {
    std::path::absolute(dirs::data_local_dir()?.join("tql").join("grammars")).ok()
}

/// Whether a folder is the account's home or above it. The system says where that is, and not `HOME`.
#[cfg(unix)]
fn holds_home(folder: &Path) -> bool {
    use std::os::unix::ffi::OsStrExt;
    let (mut account, mut texts) = (std::mem::MaybeUninit::uninit(), [0; 4096]);
    let mut found = std::ptr::null_mut();
    // SAFETY: The call fills no more than it is given, and sets `found` only if it has filled `account`.
    let home = unsafe {
        libc::getpwuid_r(libc::geteuid(), account.as_mut_ptr(), texts.as_mut_ptr(), texts.len(), &raw mut found);
        found.as_ref().filter(|it| !it.pw_dir.is_null()).map(|it| std::ffi::CStr::from_ptr(it.pw_dir).to_bytes())
    };
    home.and_then(|home| fs::canonicalize(std::ffi::OsStr::from_bytes(home)).ok())
        .is_some_and(|it| it.starts_with(folder))
}

#[cfg(not(unix))]
fn holds_home(folder: &Path) -> bool {
    dirs::home_dir().is_some_and(|home| home.starts_with(folder))
}

/// True of a folder that is yet to be made.
#[cfg(unix)]
fn is_private(folder: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    // SAFETY: The call takes nothing and cannot fail.
    fs::metadata(folder).ok().is_none_or(|it| it.mode() & 0o077 == 0 && it.uid() == unsafe { libc::geteuid() })
}

/// Windows names the folder itself, within the user's profile.
#[cfg(not(unix))]
fn is_private(_: &Path) -> bool {
    true
}
