//! Recorded runs: which functions each test file really ran, and what was edited since.

mod import;
mod naming;
mod report;
mod stored;

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub use self::import::{Imported, import};
pub use self::stored::RUNS_FILE;
use self::stored::{File, Function, Stored, function_around, name_in_file};
use super::Codebase;
use crate::languages::Conventions;
use crate::model::Marks;
use crate::snapshot::{FileView, SymbolId, SymbolView};

/// Why a report cannot be imported, or the recorded runs cannot be used.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Report(String),
    #[error("it does not say which test ran each line")]
    NoTests,
    #[error("none of its tests, such as `{0}`, fits one test file of the project")]
    UnknownTests(String),
    #[error("none of its files, such as {0}, is in the project")]
    UnknownFiles(String),
    #[error("its files, such as {0}, changed after it was written")]
    Outdated(String),
    #[error("{RUNS_FILE} cannot be read: {0}")]
    Damaged(String),
    #[error("{RUNS_FILE} has version {0}, which needs a newer tql")]
    Newer(u64),
    #[error("{RUNS_FILE} cannot be written: {0}")]
    Unwritable(String),
}

/// The recorded runs, laid over today's graph. A test file stands as its symbol.
#[derive(Default)]
pub struct Runs {
    /// The test files that ran each function, by its id as text. It may be gone by now.
    ran: FxHashMap<String, RoaringBitmap>,
    /// The functions that some test ran.
    pub covered: RoaringBitmap,
    /// Those of them that matter to no other recorded test.
    pub exact: RoaringBitmap,
    /// The functions that were measured and never ran, and whose heads are as they were.
    pub idle: RoaringBitmap,
    /// What is new or was edited since, and so may run other code than it did.
    pub edited: RoaringBitmap,
    /// All that is in the recorded test files, but for the cases that were left out.
    pub recorded: RoaringBitmap,
}

impl Runs {
    /// None if nothing was imported.
    pub fn load(code: Codebase<'_>) -> Result<Option<Arc<Self>>, Error> {
        let Some(bytes) = Stored::bytes(code.tree.root())? else { return Ok(None) };
        let lay = || Stored::decode(&bytes).map(|stored| Arc::new(Self::new(code, &stored)));
        let runs = code.memo.get(xxh3_64_with_seed(&bytes, code.graph.generation()), lay);
        runs.as_ref().clone().map(Some)
    }

    /// The test files that ran the function with this id.
    pub fn tests_of(&self, id: &str) -> impl Iterator<Item = SymbolId> {
        self.ran.get(id).into_iter().flatten().map(SymbolId)
    }

    fn new(code: Codebase<'_>, stored: &Stored) -> Self {
        let (graph, mut runs) = (code.graph, Self::default());
        let tests = stored.tests.iter().map(|test| graph.file_at(&test.file)).collect_vec();
        for (test, file) in stored.tests.iter().zip(&tests) {
            let is_seen = |&id: &u32| !test.unseen.contains(&name_in_file(graph.symbol(SymbolId(id))));
            runs.recorded.extend(file.iter().flat_map(|file| file.symbols()).filter(is_seen));
        }
        for (path, file) in &stored.files {
            for (name, function) in file.functions.iter().flatten() {
                let files = function.tests.iter().filter_map(|&test| Some(tests[test as usize]?.symbol().0));
                runs.ran.insert(format!("{path}::{name}"), files.collect());
            }
        }
        let with_today = |file: FileView| {
            let was = stored.files.get(file.path())?;
            Some((was, File::of(code, file, was.functions.is_some())?))
        };
        let files = graph.files().collect_vec();
        let versions: Vec<_> = files.par_iter().copied().map(with_today).collect();
        for (file, versions) in files.into_iter().zip(versions) {
            match versions {
                Some((was, now)) => file.symbols().for_each(|id| runs.compare(code, SymbolId(id), was, &now)),
                None => _ = runs.edited.insert_range(file.symbols()),
            }
        }
        runs
    }

    fn compare(&mut self, code: Codebase<'_>, id: SymbolId, was: &File, now: &File) {
        let function = function_around(code, id).filter(|_| was.functions.is_some());
        let entry = |file| function.and_then(|function| entry_of(file, function));
        let (Some(function), Some(now)) = (function, entry(now)) else {
            return self.edited.extend((was.hash != now.hash).then_some(id.0));
        };
        let was = entry(was);
        self.edited.extend(was.is_none_or(|was| was.hash != now.hash).then_some(id.0));
        let Some(was) = was.filter(|_| function.id() == id) else { return };
        if self.tests_of(&function.id_text()).next().is_none() {
            return self.idle.extend((!was.shared && was.head == now.head).then_some(id.0));
        }
        self.covered.insert(id.0);
        // With other decorators or parameters, others may call it. And a memo spares all but the first test the call.
        let conventions = Conventions::of(function.language().unwrap_or_default());
        let is_remembered = |decorator: &str| {
            conventions.fixtures.contains(decorator)
                || ["cache", "memo"].iter().any(|word| decorator.to_lowercase().contains(word))
                    && !decorator.contains("property")
        };
        let is_shared = was.shared || function.decorators().any(is_remembered);
        let is_exact = was.head == now.head && !is_shared && !function.marks().contains(Marks::TEST);
        self.exact.extend(is_exact.then_some(id.0));
    }
}

fn entry_of<'f>(file: &'f File, function: SymbolView<'_>) -> Option<&'f Function> {
    file.functions.as_ref()?.get(&name_in_file(function))
}
