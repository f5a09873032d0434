//! What the comments and attributes above a symbol say of its place in the API.

use std::iter::successors;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use rustc_hash::FxHashMap;

use crate::analysis::Codebase;
use crate::model::{FileId, Kind};
use crate::snapshot::SymbolView;

/// Reads each file of one version once.
pub struct Headers<'g> {
    code: Codebase<'g>,
    lines: FxHashMap<FileId, Vec<String>>,
}

impl<'g> Headers<'g> {
    pub fn new(code: Codebase<'g>) -> Self {
        Self { code, lines: FxHashMap::default() }
    }

    /// Whether it, or what it lies in, says that it is public only for the project's own use.
    pub fn is_internal(&mut self, symbol: SymbolView) -> bool {
        static MARK: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"doc\(hidden\)|@(internal|hidden|hide|private|api private)\b|:nodoc:|@ApiStatus\.Internal")
                .expect("a valid regex")
        });
        let is_underscored =
            |name: &str| name.strip_prefix('_').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        let graph = self.code.graph;
        let around = successors(Some(symbol.id()), |&id| graph.symbol(id).parent()).map(|id| graph.symbol(id));
        around
            .take_while(|it| it.kind() != Kind::File)
            .any(|it| is_underscored(it.name()) || MARK.is_match(&self.of(it)))
    }

    /// The traits that the compiler implements for a type.
    pub fn derived(&mut self, symbol: SymbolView) -> Vec<String> {
        static LIST: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\bderive\(([^)]*)\)").expect("a valid regex"));
        if symbol.decorators().next().is_none() {
            return Vec::new();
        }
        let header = self.of(symbol);
        let code = header.lines().filter(|line| !line.starts_with("//")).join(" ");
        let paths = LIST.captures_iter(&code).flat_map(|list| list.extract::<1>().1[0].split(','));
        paths.filter_map(|path| path.trim().rsplit(':').next()).filter(|it| !it.is_empty()).map(str::to_owned).collect()
    }

    fn of(&mut self, symbol: SymbolView) -> String {
        let Some(file) = symbol.file() else { return String::new() };
        let read = || self.code.text(file).unwrap_or_default().lines().map(|line| line.trim().to_owned()).collect();
        let lines = self.lines.entry(file.id()).or_insert_with(read);
        let end = lines.len().min(symbol.line() as usize);
        let start = end.min(symbol.start_line().saturating_sub(1) as usize);
        let is_remark = |line: &&String| ["//", "/*", "*", "#"].iter().any(|mark| line.starts_with(mark));
        lines[start - lines[..start].iter().rev().take_while(is_remark).count()..end].join("\n")
    }
}
