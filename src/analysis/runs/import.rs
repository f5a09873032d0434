//! Turns the lines of a report into functions, and adds them to the recorded runs.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use rayon::prelude::*;
use roaring::RoaringBitmap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Error;
use super::naming::{TestNames, locate, parts};
use super::report::{Lines, Report};
use super::stored::{File, Stored, Test, functions_by_line, name_in_file};
use crate::analysis::{Codebase, Text};
use crate::languages::is_prose;
use crate::snapshot::{FileView, SymbolId};
use crate::walk::is_test_case;
use crate::workspace::decode_text;

const MOST_BYTES: u64 = 2 << 30;
/// Files that are copied or unpacked together differ in time by less.
const SAME_TIME: Duration = Duration::from_secs(2);

/// What an import took in, and what it had to leave out.
#[derive(Debug, Default)]
pub struct Imported {
    pub test_files: usize,
    /// Those that the tests ran.
    pub functions: usize,
    /// How many test files are recorded now, earlier imports included.
    pub recorded: usize,
    /// Names that fit no one test file.
    pub unknown_tests: Vec<String>,
    /// Paths that fit no file of the project.
    pub unknown_files: Vec<String>,
    /// Files that changed after the report was written, so that its lines no longer fit them.
    pub outdated_files: Vec<String>,
}

/// Replaces what is recorded of the test files that the report at `path` names. With `test`, all of it is that one's.
pub fn import(code: Codebase<'_>, path: &Path, test: Option<&str>) -> Result<Imported, Error> {
    let (graph, report) = (code.graph, read(path).map_err(Error::Report)?);
    let mut imported = Imported::default();
    let contexts = contexts(code, &report, test, &mut imported)?;
    let measured = measured(code, path, &report, &mut imported)?;

    // Imports that run side by side take turns. Without a cache folder there is nowhere to agree on that.
    let turn = code.cache_folder.and_then(|folder| fs::File::create(folder.join("runs.lock")).ok());
    turn.iter().for_each(|turn| _ = turn.lock());
    let earlier = Stored::bytes(code.tree.root())?.map(|bytes| Stored::decode(&bytes)).transpose()?.unwrap_or_default();

    let by_file = contexts.values().filter_map(|context| Some((context.file?, context.name))).into_group_map();
    let mut tests = by_file.into_iter().map(|(file, names)| listed(code, file, &names)).collect_vec();
    tests.sort_by(|a, b| a.file.cmp(&b.file));
    let places: FxHashMap<_, _> = tests.iter().map(|test| test.file.as_str()).zip(0..).collect();
    let place = |number| contexts[&number].file.and_then(|file| places.get(graph.symbol(file).path()?).copied());
    let places_by_number = (0..contexts.len() as u32).map(place).collect_vec();
    let is_shared = |number: u32| contexts[&number].file.is_none() || contexts[&number].name.ends_with("|setup");

    let record = |file: FileView| {
        let lines = measured.get(&file.symbol());
        let mut stored = File::of(code, file, lines.is_some())?;
        for (name, ran) in lines.into_iter().flat_map(|lines| by_function(code, file, lines)) {
            let Some(function) = stored.functions.as_mut()?.get_mut(&name) else { continue };
            function.tests =
                ran.iter().filter_map(|number| places_by_number[number as usize]).sorted().dedup().collect();
            function.shared = ran.iter().any(is_shared);
        }
        Some((file.path().to_owned(), stored))
    };
    let files = graph.files().filter(|file| !file.may_hold_secrets() && !is_prose(file.path())).collect_vec();
    let files: BTreeMap<_, _> = files.into_par_iter().filter_map(record).collect();
    let functions = files.values().flat_map(|file| file.functions.iter().flat_map(BTreeMap::values));
    imported.functions = functions.filter(|function| !function.tests.is_empty()).count();
    imported.test_files = tests.len();

    let mut stored = Stored::default();
    (stored.tests, stored.files) = (tests, files);
    keep_others(code, &mut stored, earlier, &imported.outdated_files);
    imported.recorded = stored.tests.len();
    stored.save(code.tree.root()).map(|()| imported)
}

fn read(path: &Path) -> Result<Report, String> {
    let metadata = fs::metadata(path).map_err(|error| error.to_string())?;
    if !metadata.is_file() || metadata.len() > MOST_BYTES {
        return Err(if metadata.is_file() { "it is larger than 2 GB" } else { "it is not a regular file" }.into());
    }
    let bytes = fs::read(path).map_err(|error| error.to_string())?;
    if bytes.starts_with(b"SQLite format") {
        return Err("it is a database, of which `coverage json --show-contexts` makes a report".into());
    }
    Report::parse(&decode_text(&bytes))
}

/// A name in a report.
struct Context<'r> {
    name: &'r str,
    file: Option<SymbolId>,
}

fn contexts<'r>(
    code: Codebase<'_>,
    report: &'r Report,
    test: Option<&'r str>,
    imported: &mut Imported,
) -> Result<BTreeMap<u32, Context<'r>>, Error> {
    let names = TestNames::new(code.graph);
    let context = |name| Context { name, file: names.file(name) };
    let contexts: BTreeMap<_, _> =
        report.names.iter().map(|(name, &number)| (number, context(test.unwrap_or(name)))).collect();
    let unknown = contexts.values().filter(|context| context.file.is_none() && !context.name.is_empty());
    imported.unknown_tests = unknown.map(|context| context.name.to_owned()).sorted().dedup().collect();
    match imported.unknown_tests.first() {
        _ if contexts.values().any(|context| context.file.is_some()) => Ok(contexts),
        Some(name) => Err(Error::UnknownTests(name.clone())),
        None => Err(Error::NoTests),
    }
}

/// The lines of each file that the report measured, and that still fit.
fn measured<'r>(
    code: Codebase<'_>,
    path: &Path,
    report: &'r Report,
    imported: &mut Imported,
) -> Result<FxHashMap<SymbolId, Vec<&'r Lines>>, Error> {
    let modified = |path: &Path| fs::metadata(path).and_then(|metadata| metadata.modified()).ok();
    let written = modified(path).map(|time| time + SAME_TIME);
    let (paths, mut measured) = (report.files.keys().map(String::as_str).collect_vec(), Vec::new());
    for ((path, lines), file) in report.files.iter().zip(locate(code.graph, code.tree.root(), &paths)) {
        let is_outdated = |file: FileView| {
            let length = code.text(file).map_or(0, |text| text.lines().count());
            // A tool may count the end of the file as a line.
            lines.ran.last_key_value().is_some_and(|(&last, _)| last as usize > length + 1)
                || written.is_some() && modified(&code.tree.root().join(file.path())) > written
        };
        match file {
            Some(file) if is_outdated(file) => imported.outdated_files.push(file.path().to_owned()),
            Some(file) => measured.push((file.symbol(), lines)),
            None => imported.unknown_files.push(path.clone()),
        }
    }
    match imported.outdated_files.first() {
        _ if !measured.is_empty() => Ok(measured.into_iter().into_group_map().into_iter().collect()),
        Some(path) => Err(Error::Outdated(path.clone())),
        None => Err(Error::UnknownFiles(paths[0].to_owned())),
    }
}

/// A test file, with the cases that none of `names` has. Names of whole files or classes tell nothing about those.
fn listed(code: Codebase<'_>, file: SymbolId, names: &[&str]) -> Test {
    let (graph, seen) = (code.graph, names.iter().flat_map(|name| parts(name)).collect::<FxHashSet<_>>());
    let symbols = graph.symbol(file).file().into_iter().flat_map(FileView::symbols);
    let cases = symbols.map(|id| graph.symbol(SymbolId(id))).filter(|it| it.kind().is_function() && is_test_case(*it));
    let (ran, unseen): (Vec<_>, Vec<_>) = cases.partition(|case| seen.contains(case.name()));
    let is_by_case = ran.iter().any(|case| !graph.symbol(file).name().starts_with(&format!("{}.", case.name())));
    let unseen = unseen.into_iter().filter(|_| is_by_case).map(name_in_file).collect();
    Test { file: graph.symbol(file).qualified().to_owned(), unseen }
}

/// The numbers of the tests that ran each function.
fn by_function(code: Codebase<'_>, file: FileView<'_>, all: &[&Lines]) -> FxHashMap<String, RoaringBitmap> {
    let (function_at, mut ran) = (functions_by_line(code, file), FxHashMap::<_, RoaringBitmap>::default());
    let text = Text::new(code.text(file).unwrap_or_default());
    for lines in all {
        for (&line, tests) in &lines.entered {
            if let Some(function) = function_at(line) {
                *ran.entry(name_in_file(function)).or_default() |= tests;
            }
        }
        for (&line, tests) in &lines.ran {
            let Some(function) = function_at(line) else { continue };
            let is_told =
                lines.entered.range(function.start_line().min(function.line())..=function.line()).next().is_some();
            // Defining a function runs its head and its closing bracket, which count only if it has no other line.
            let is_closing = || line == function.end_line() && !text.line(line).contains(char::is_alphanumeric);
            let is_body = line > function.line() && !is_closing()
                || function.line() == function.end_line() && line == function.line();
            if is_body && !is_told {
                *ran.entry(name_in_file(function)).or_default() |= tests;
            }
        }
    }
    ran
}

/// Carries over the test files that `stored` lacks. What was edited between the two runs goes on counting as edited.
fn keep_others(code: Codebase<'_>, stored: &mut Stored, earlier: Stored, outdated: &[String]) {
    let fresh: BTreeSet<_> = stored.tests.iter().map(|test| test.file.clone()).collect();
    let mut places = Vec::new();
    for test in earlier.tests {
        let is_kept = !fresh.contains(&test.file) && code.graph.file_at(&test.file).is_some();
        places.push(is_kept.then_some(stored.tests.len() as u32));
        stored.tests.extend(is_kept.then_some(test));
    }
    let (mut before, has_others) = (earlier.files, stored.tests.len() > fresh.len());
    // With no entry, all of a file counts as edited.
    stored.files.retain(|path, _| !outdated.contains(path));
    for (path, now) in stored.files.iter_mut().filter(|_| has_others) {
        let (Some(was), Some(file)) = (before.remove(path), code.graph.file_at(path)) else {
            forget_hashes(now, &File::default(), fresh.contains(path));
            continue;
        };
        // A report may list only the files that its tests loaded.
        let like_before = File::of(code, file, was.functions.is_some()).unwrap_or_default();
        let Some(functions) = &was.functions else {
            forget_hashes(now, &File::default(), fresh.contains(path) || like_before.hash == was.hash);
            continue;
        };
        if now.functions.is_none() {
            *now = like_before;
        }
        for (name, function) in now.functions.iter_mut().flatten() {
            let Some(old) = functions.get(name) else { continue };
            function.tests.extend(old.tests.iter().filter_map(|&test| places[test as usize]));
            function.shared |= old.shared;
        }
        forget_hashes(now, &was, fresh.contains(path));
    }
}

/// Blanks the hashes of `now` that `was` does not share, unless all that ran the file saw it as it is.
fn forget_hashes(now: &mut File, was: &File, is_current: bool) {
    let agree = |now: &mut String, was: Option<&String>| {
        if !is_current && Some(&*now) != was {
            now.clear();
        }
    };
    agree(&mut now.hash, Some(&was.hash));
    for (name, function) in now.functions.iter_mut().flatten() {
        let old = was.functions.as_ref().and_then(|functions| functions.get(name));
        agree(&mut function.hash, old.map(|old| &old.hash));
        agree(&mut function.head, old.map(|old| &old.head));
    }
}
