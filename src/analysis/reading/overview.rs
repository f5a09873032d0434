//! A first look at a project: its languages, folders, entry points and central symbols.

use std::cmp::Reverse;

use itertools::Itertools;
use roaring::RoaringBitmap;

use crate::analysis::Codebase;
use crate::analysis::grep::files_of;
use crate::analysis::rank::Ranks;
use crate::languages::Language;
use crate::model::{Kind, Marks};
use crate::snapshot::{FileView, SymbolView};
use crate::walk;

/// Folders are split until there are about this many.
const FOLDERS: usize = 20;
const CENTRAL: usize = 15;
/// How many central symbols are named for a folder.
const CENTRAL_IN_FOLDER: usize = 3;

pub struct Overview<'g> {
    pub files: usize,
    pub lines: u64,
    /// With their numbers of files, the most first.
    pub languages: Vec<(&'g str, usize)>,
    /// How many files that are mere text are left out of the rest.
    pub texts: usize,
    /// The heaviest first.
    pub folders: Vec<Folder<'g>>,
    pub entries: Vec<SymbolView<'g>>,
    pub central: Vec<SymbolView<'g>>,
}

pub struct Folder<'g> {
    /// Empty for the root, and else with a slash at its end.
    pub path: &'g str,
    pub files: usize,
    pub lines: u64,
    pub has_only_tests: bool,
    pub central: Vec<SymbolView<'g>>,
}

/// An account of the files that hold `symbols`.
pub fn overview<'g>(code: Codebase<'g>, symbols: &RoaringBitmap) -> Overview<'g> {
    let (graph, ranks) = (code.graph, Ranks::of(code));
    let (texts, files): (Vec<_>, Vec<_>) = files_of(code, symbols).into_iter().partition(|file| file.is_text());
    let (files, texts) = if files.is_empty() { (texts, files) } else { (files, texts) };
    let tests = graph.marked(Marks::TEST);
    let lines = |files: &[FileView<'_>]| {
        files.iter().map(|file| u64::from(graph.symbol(file.symbol()).end_line())).sum::<u64>()
    };
    let is_test = |file: &FileView<'_>| tests.contains(file.symbol().0);

    let languages = files
        .iter()
        .counts_by(|file| file.language())
        .into_iter()
        .sorted_by_key(|&(name, count)| (Reverse(count), name));

    let own = files.iter().flat_map(|file| file.symbols()).collect::<RoaringBitmap>()
        - graph.marked(Marks::TEST | Marks::GENERATED);
    let by_rank = |symbols: RoaringBitmap| {
        let ranked = graph.in_order(&symbols).sorted_by(|&a, &b| ranks.get(b).total_cmp(&ranks.get(a)));
        ranked.map(|id| graph.symbol(id)).collect_vec()
    };
    let is_local = |symbol: &SymbolView<'_>| symbol.enclosing().is_some_and(|id| graph.symbol(id).kind().is_function());
    let mut central = by_rank(own.clone());
    central.retain(|symbol| {
        ranks.get(symbol.id()) > 1.0
            && (symbol.kind().is_class() || (symbol.kind() == Kind::Function && !is_local(symbol)))
    });

    let describe = |(path, files): (&'g str, Vec<FileView<'g>>)| {
        let is_here = |symbol: &&SymbolView<'_>| {
            symbol.path().is_some_and(|path| files.binary_search_by_key(&path, |file| file.path()).is_ok())
        };
        Folder {
            path,
            files: files.len(),
            lines: lines(&files),
            has_only_tests: files.iter().all(is_test),
            central: central.iter().filter(is_here).take(CENTRAL_IN_FOLDER).copied().collect(),
        }
    };
    let weight = |files: &[FileView<'_>]| lines(&files.iter().copied().filter(|file| !is_test(file)).collect_vec());
    let folders = folders(files.clone(), weight).into_iter().map(describe).collect();

    let entries = by_rank(&own & walk::entries(graph));
    let is_markup =
        |entry: &SymbolView| entry.language().and_then(Language::named).is_some_and(|it| it.scripts.is_some());
    let namesakes = entries.iter().counts_by(|entry| entry.name());
    let entries = entries.into_iter().sorted_by_key(|entry| {
        // The `upgrade` of each migration says little about a project.
        let is_routine = entry.kind() != Kind::Route && entry.name() != "main" && namesakes[entry.name()] > 2;
        let is_page = entry.kind() == Kind::File && is_markup(entry);
        (is_page, is_routine, entry.kind() == Kind::Route, entry.path().map(|path| path.matches('/').count()))
    });
    central.truncate(CENTRAL);
    Overview {
        files: files.len(),
        lines: lines(&files),
        languages: languages.collect(),
        texts: texts.len(),
        folders,
        entries: entries.collect(),
        central,
    }
}

/// Groups files by folder, heaviest first, splitting the heaviest group for as long as there is room.
fn folders<'g>(files: Vec<FileView<'g>>, weight: impl Fn(&[FileView<'g>]) -> u64) -> Vec<(&'g str, Vec<FileView<'g>>)> {
    let (mut open, mut closed) = (vec![("", files)], Vec::new());
    while let Some(heaviest) = open.iter().position_max_by_key(|(folder, files)| (weight(files), Reverse(*folder))) {
        let (folder, files) = open.swap_remove(heaviest);
        let below = |file: &FileView<'g>| {
            &file.path()[..folder.len() + file.path()[folder.len()..].find('/').map_or(0, |slash| slash + 1)]
        };
        let parts = files.iter().copied().into_group_map_by(below);
        let has_room = closed.is_empty() && open.is_empty() || open.len() + closed.len() + parts.len() <= FOLDERS;
        if has_room && (weight(&files) > 0 || folder.is_empty()) {
            parts.into_iter().for_each(|part| if part.0 == folder { closed.push(part) } else { open.push(part) });
        } else {
            closed.push((folder, files));
        }
    }
    closed.sort_by_cached_key(|(folder, files)| (Reverse(weight(files)), *folder));
    closed
}
