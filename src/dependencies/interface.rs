//! What importers can see of a module. It is cached by content, for all projects.

use std::fs;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use itertools::Itertools;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::disk::Disk;
use super::ecosystems::{self, Module, Source};
use crate::extract::{Extraction, Unparsed, extract_interface, plain};
use crate::facts::{Decl, Facts, NameId, Role, Traits};
use crate::languages::Language;
use crate::snapshot::{codec, guard};

/// In the folder of all indexes. It holds a folder for the build of tql that last wrote to it.
const FOLDER: &str = "interfaces";
/// A larger interface is generated data, whose types are not worth the wait.
const MAX_SIZE: usize = 4 << 20;

pub struct Interfaces {
    folder: Option<PathBuf>,
    is_made: OnceLock<bool>,
}

impl Interfaces {
    pub fn new(cache: Option<PathBuf>) -> Self {
        Self { folder: cache.map(|cache| cache.join(FOLDER).join(env!("TQL_BUILD"))), is_made: OnceLock::new() }
    }

    /// A module that cannot be read declares nothing.
    pub fn of(&self, language: &'static Language, module: &Module, disk: &Disk) -> Facts {
        let (files, supplement) = match &module.source {
            Source::BuiltIn(text) => return extract(language, "", text),
            Source::Files(files, supplement) => (files, *supplement),
        };
        let texts: Vec<String> = files.iter().filter_map(|file| disk.text(file)).collect();
        let mut hasher = Xxh3::new();
        for part in [language.name, supplement].into_iter().chain(texts.iter().map(String::as_str)) {
            hasher.update(part.as_bytes());
            hasher.update(&part.len().to_le_bytes());
        }
        let name = format!("{:032x}", hasher.digest128());
        self.load(&name).unwrap_or_else(|| {
            let text = ecosystems::of(language).map(|(_, ecosystem)| ecosystem.abridge(texts));
            let facts = extract(language, supplement, &text.filter(|text| text.len() <= MAX_SIZE).unwrap_or_default());
            // If it is not kept, it is only worked out again.
            self.store(&name, &facts).ok();
            facts
        })
    }

    fn load(&self, name: &str) -> Option<Facts> {
        let bytes = fs::read(self.folder.as_ref()?.join(name)).ok()?;
        let (_, packed) = bytes.split_first_chunk().filter(|(sum, packed)| **sum == xxh3_64(packed).to_le_bytes())?;
        codec::decode(&guard(|| codec::decompress(packed)).ok()?)
    }

    fn store(&self, name: &str, facts: &Facts) -> io::Result<()> {
        let folder = self.folder.as_ref().filter(|folder| *self.is_made.get_or_init(|| make(folder).is_ok()));
        let Some(folder) = folder else { return Ok(()) };
        let packed = codec::compress(&codec::encode(facts));
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(&[&xxh3_64(&packed).to_le_bytes(), &packed[..]].concat())?;
        file.persist(folder.join(name))?;
        Ok(())
    }
}

/// Makes this build's folder, in place of those of other builds.
fn make(folder: &Path) -> io::Result<()> {
    if !folder.is_dir() {
        folder.ancestors().nth(2).map(remove_interfaces);
    }
    let mut builder = fs::DirBuilder::new();
    // A private package's names are not for other users.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Removes the interfaces from the folder of all indexes, and gives their size. It touches only what is named as they are.
pub fn remove_interfaces(cache: &Path) -> u64 {
    let hashes = |folder: &Path, digits: usize| {
        let is_hash = move |name: &str| name.len() == digits && name.bytes().all(|byte| byte.is_ascii_hexdigit());
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.filter(move |entry| entry.file_name().to_str().is_some_and(is_hash))
    };
    let mut bytes = 0;
    for build in hashes(&cache.join(FOLDER), 16) {
        for file in hashes(&build.path(), 32) {
            let size = file.metadata().map_or(0, |metadata| metadata.len());
            bytes += fs::remove_file(file.path()).map_or(0, |()| size);
        }
        fs::remove_dir(build.path()).ok();
    }
    fs::remove_dir(cache.join(FOLDER)).ok();
    bytes
}

/// The classes of a supplement join the module's own of the same names. Its functions and imports take the place of
/// the module's own, whose overloads would compete with them.
fn extract(language: &'static Language, supplement: &str, text: &str) -> Facts {
    let read = |text: &str| panic::catch_unwind(AssertUnwindSafe(|| extract_interface(language, text))).ok()?.ok();
    let Some(Extraction { mut facts, .. }) = read(&[supplement, text].concat()) else {
        return Facts { language, ..plain("", Unparsed::Text).facts };
    };
    let Some(declared) = Some(supplement).filter(|text| !text.is_empty()).and_then(read) else { return facts };
    // The supplement comes first, so its own are the first of each name.
    let mut left = declared.facts.decls.iter().filter_map(|decl| replaceable(&declared.facts, decl)).counts();
    for at in 0..facts.decls.len() {
        let own = replaceable(&facts, &facts.decls[at]).and_then(|name| left.get_mut(&name));
        let decl = &mut facts.decls[at];
        match own {
            Some(0) => decl.name = NameId::NONE,
            Some(count) => *count -= 1,
            None if decl.role == Role::Definition && decl.kind.is_class() => decl.traits |= Traits::PARTIAL,
            None => {}
        }
    }
    Facts { by_name: OnceLock::new(), ..facts }
}

/// The name of a function or an import, after that of its class.
fn replaceable(facts: &Facts, decl: &Decl) -> Option<String> {
    let is_replaceable = decl.role == Role::Import || decl.role == Role::Definition && decl.kind.is_function();
    let holder = facts.decl(facts.scope(decl.scope).owner);
    (is_replaceable && decl.name.is_some()).then(|| format!("{}.{}", facts.name(holder.name), facts.name(decl.name)))
}
