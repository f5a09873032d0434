//! The file of recorded runs: JSON, compressed with zstd. `docs/tests.md` describes it.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::Error;
use crate::analysis::Codebase;
use crate::snapshot::{FileView, SymbolId, SymbolView};
use crate::workspace::{read_file, replace_file};

/// Where in the project it lies.
pub const RUNS_FILE: &str = ".tql/runs.json.zst";
/// Users keep these files, so every later release must read every earlier version.
const VERSION: u64 = 1;
const MOST_BYTES: u64 = 1 << 30;

#[derive(Default, Serialize, Deserialize)]
pub struct Stored {
    version: u64,
    pub tests: Vec<Test>,
    pub files: BTreeMap<String, File>,
}

#[derive(Serialize, Deserialize)]
pub struct Test {
    pub file: String,
    /// Its cases that the run left out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unseen: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct File {
    /// Of its lines outside the `functions`.
    pub hash: String,
    /// None if it was not measured.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub functions: Option<BTreeMap<String, Function>>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Function {
    /// Of its own lines.
    pub hash: String,
    /// Of those down to the one with its name.
    pub head: String,
    /// Places in [`Stored::tests`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<u32>,
    /// It also ran where other tests may get the result: on loading, in a fixture, or for no known test.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shared: bool,
}

impl Stored {
    /// The file as it is on disk, if there is one.
    pub fn bytes(root: &Path) -> Result<Option<Vec<u8>>, Error> {
        match read_file(&root.join(RUNS_FILE)) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            read => read.map(Some).map_err(|error| Error::Damaged(error.to_string())),
        }
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let read = || -> io::Result<Result<Self, u64>> {
            let mut json = Vec::new();
            zstd::Decoder::new(bytes)?.take(MOST_BYTES).read_to_end(&mut json)?;
            let Versioned { version } = serde_json::from_slice(&json)?;
            Ok(if version > VERSION { Err(version) } else { Ok(serde_json::from_slice(&json)?) })
        };
        let stored = read().map_err(|error| Error::Damaged(error.to_string()))?.map_err(Error::Newer)?;
        let functions = stored.files.values().flat_map(|file| file.functions.iter().flat_map(BTreeMap::values));
        if functions.flat_map(|function| &function.tests).any(|&test| test as usize >= stored.tests.len()) {
            return Err(Error::Damaged("a function names a test that is not listed".into()));
        }
        Ok(stored)
    }

    pub fn save(self, root: &Path) -> Result<(), Error> {
        let write = || {
            let bytes = zstd::encode_all(&*serde_json::to_vec(&Self { version: VERSION, ..self })?, 0)?;
            if bytes.len() as u64 > crate::workspace::MAX_FILE_SIZE {
                return Err(ErrorKind::FileTooLarge.into());
            }
            replace_file(&root.join(RUNS_FILE), bytes)
        };
        write().map_err(|error: io::Error| Error::Unwritable(error.to_string()))
    }
}

impl File {
    /// The hashes of a file as it is now. Blank lines, and where a function stands, do not count.
    pub fn of(code: Codebase<'_>, file: FileView<'_>, is_measured: bool) -> Option<Self> {
        let (text, function_at) = (code.text(file).ok()?, functions_by_line(code, file));
        let (mut rest, mut own) = (Xxh3::new(), BTreeMap::<u32, [Xxh3; 2]>::new());
        for (number, line) in (1..).zip(text.lines().map(str::trim_end)).filter(|(_, line)| !line.is_empty()) {
            let add = |hash: &mut Xxh3| [line, "\n"].iter().for_each(|part| hash.update(part.as_bytes()));
            match is_measured.then(|| function_at(number)).flatten() {
                Some(function) => {
                    let hashes = own.entry(function.id().0).or_default();
                    hashes.iter_mut().take(if number <= function.line() { 2 } else { 1 }).for_each(add);
                }
                None => add(&mut rest),
            }
        }
        let hex = |hash: Xxh3| format!("{:016x}", hash.digest());
        let function = |(id, hashes): (u32, [Xxh3; 2])| {
            let [hash, head] = hashes.map(hex);
            (name_in_file(code.graph.symbol(SymbolId(id))), Function { hash, head, ..Function::default() })
        };
        Some(Self { hash: hex(rest), functions: is_measured.then(|| own.into_iter().map(function).collect()) })
    }
}

/// The innermost function around each line of a file.
pub fn functions_by_line<'g>(code: Codebase<'g>, file: FileView<'_>) -> impl Fn(u32) -> Option<SymbolView<'g>> {
    let owner = code.owners(file);
    move |line| function_around(code, owner(line))
}

/// The symbol itself, if it is a function.
pub fn function_around(code: Codebase<'_>, id: SymbolId) -> Option<SymbolView<'_>> {
    let holders = std::iter::successors(Some(id), |&id| code.graph.symbol(id).enclosing());
    holders.map(|id| code.graph.symbol(id)).find(|holder| holder.kind().is_function())
}

/// A symbol's id without its path.
pub fn name_in_file(symbol: SymbolView<'_>) -> String {
    match symbol.ordinal() {
        0 | 1 => symbol.qualified().to_owned(),
        nth => format!("{}~{nth}", symbol.qualified()),
    }
}
