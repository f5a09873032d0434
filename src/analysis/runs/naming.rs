//! Which of the project's files a report means by its paths and by the names of its tests.

use std::path::Path;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::languages::file_name;
use crate::model::Marks;
use crate::snapshot::{FileView, Graph, SymbolId};
use crate::walk::{is_test_case, is_test_run};

/// The file for each of `paths`. They may be from another machine, or relative to a folder below the root: the one
/// exchange of their start that fits the most holds for all, so a library's `utils.py` is not taken for the project's.
pub fn locate<'g>(graph: &'g Graph, root: &Path, paths: &[&str]) -> Vec<Option<FileView<'g>>> {
    let root = format!("{}/", root.to_string_lossy().replace('\\', "/"));
    let paths = paths.iter().map(|path| path.replace('\\', "/")).collect_vec();
    let plain = paths.iter().map(|path| path.strip_prefix(&root).unwrap_or(path).trim_start_matches("./"));
    let by_name = graph.files().map(FileView::path).into_group_map_by(|path| file_name(path));
    let mut votes = FxHashMap::<(&str, &str), usize>::default();
    for path in plain.clone() {
        for own in by_name.get(file_name(path)).into_iter().flatten() {
            let shared = path.rsplit('/').zip(own.rsplit('/')).take_while(|(one, other)| one == other);
            let length = shared.map(|(part, _)| part.len() + 1).sum::<usize>() - 1;
            let exchange = (&path[..path.len() - length], &own[..own.len() - length]);
            // Only an installed copy differs on both sides, as `site-packages/` does from `src/`, and it has a package.
            if exchange.0.is_empty() || exchange.1.is_empty() || own[exchange.1.len()..].contains('/') {
                *votes.entry(exchange).or_default() += 1;
            }
        }
    }
    let best = votes.into_iter().max_set_by_key(|&(exchange, count)| (count, exchange == ("", "")));
    let exchange = best.into_iter().exactly_one().map_or(("", ""), |(exchange, _)| exchange);
    let exchanged = |path: &str| graph.file_at(&format!("{}{}", exchange.1, path.strip_prefix(exchange.0)?));
    plain.map(|path| exchanged(path).or_else(|| graph.file_at(path))).collect()
}

/// The test files, by all that a runner may call them.
pub struct TestNames<'g> {
    graph: &'g Graph,
    /// By each end of the path, with and without its ending.
    by_path: FxHashMap<String, FxHashSet<SymbolId>>,
    /// By the names of their cases and classes.
    by_member: FxHashMap<&'g str, FxHashSet<SymbolId>>,
}

impl<'g> TestNames<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        let mut names = Self { graph, by_path: FxHashMap::default(), by_member: FxHashMap::default() };
        for file in graph.files().filter(|&file| is_test_run(graph, file)) {
            let path = file.path();
            for end in [0].into_iter().chain(path.match_indices('/').map(|(at, _)| at + 1)).map(|at| &path[at..]) {
                for written in [end, end.rsplit_once('.').map_or(end, |(stem, _)| stem)] {
                    names.by_path.entry(plain(written)).or_default().insert(file.symbol());
                }
            }
            for symbol in file.symbols().map(|id| graph.symbol(SymbolId(id))) {
                if is_test_case(symbol) || symbol.marks().contains(Marks::TEST) && symbol.kind().is_class() {
                    names.by_member.entry(symbol.name()).or_default().insert(file.symbol());
                }
            }
        }
        names
    }

    /// The one file that fits a name such as `tests/test_db.py::test_save`, `tests.test_db.Saving` or `TestSave`.
    pub fn file(&self, name: &str) -> Option<SymbolId> {
        let (name, graph) = (without_arguments(name), self.graph);
        let written = name.split("::").next().unwrap_or(name).replace('\\', "/");
        let starts = [0].into_iter().chain(written.match_indices('/').map(|(at, _)| at + 1));
        let mut as_path = starts.filter_map(|at| graph.file_at(&written[at..])).take(1);
        if let Some(file) = as_path.find(|&file| is_test_run(graph, file)) {
            return Some(file.symbol());
        }
        // What a slash follows is a folder: `test/gone.js` is no case of `test.js`.
        let ends = name.match_indices(|c| is_separator(c) && !matches!(c, '/' | '\\'));
        let ends = ends.map(|(at, _)| at).chain([name.len()]).collect_vec();
        let by_path = ends.into_iter().rev().find_map(|end| self.by_path.get(&plain(&name[..end])));
        let mut signs = by_path.into_iter().chain(parts(name).filter_map(|part| self.by_member.get(part)));
        let first = signs.next()?.clone();
        // A case may be inherited from another file, so a later sign only narrows.
        let narrow = |files: FxHashSet<SymbolId>, sign| if files.is_disjoint(sign) { files } else { &files & sign };
        signs.fold(first, narrow).into_iter().exactly_one().ok()
    }
}

/// The names of modules, classes and cases in the name of a test.
pub fn parts(name: &str) -> impl Iterator<Item = &str> {
    without_arguments(name).split(is_separator).filter(|part| !part.is_empty())
}

/// Brackets before `::` are part of a path.
fn without_arguments(name: &str) -> &str {
    let from = name.find("::").unwrap_or(name.rfind('/').unwrap_or(0));
    let end = name[from..].find(['[', '(', '|']).map_or(name.len(), |at| from + at);
    &name[..end]
}

fn is_separator(c: char) -> bool {
    matches!(c, '.' | ':' | '/' | '\\' | '#' | ' ' | ',' | '$')
}

/// LCOV's own tools allow only letters, digits and `_` in a name.
fn plain(text: &str) -> String {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).join("_")
}
