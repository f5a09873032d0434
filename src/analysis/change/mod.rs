//! What differs from a commit, symbol by symbol.

mod namesakes;
mod review;

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use strum::{EnumIter, IntoStaticStr};

pub use self::review::{Finding, Review, review};
use super::reach::Absent;
use super::runs::RUNS_FILE;
use super::{Codebase, Version};
use crate::history::{Edits, Error, FileEdit, Part, Reading, Rev, Side, pair};
use crate::languages::{Requirements, file_name};
use crate::model::{Kind, Symbol};
use crate::snapshot::{Graph, SymbolId};

/// How a symbol differs. Where several hold, the first counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum How {
    Added,
    Deleted,
    /// It has another name or owner; a file has another path.
    Renamed,
    /// It is in another file.
    Moved,
    Signature,
    Body,
    /// A file that tql cannot analyse has other content.
    Unanalysed,
}

/// One symbol or file that differs.
#[derive(Clone, Debug)]
pub struct Change {
    pub how: How,
    /// What it is now, unless it is deleted or not indexed.
    pub symbol: Option<SymbolId>,
    /// What it was; for a file that is not indexed, what it is.
    pub former: Option<Former>,
    /// The file has syntax errors that it did not have.
    pub breaks_syntax: bool,
    /// On the first change of a manifest or a lock file: the packages that it differs in, if in nothing else.
    pub packages: Option<Vec<String>>,
}

/// A symbol outside the graph.
#[derive(Clone, Debug)]
pub struct Former {
    pub path: String,
    pub symbol: Symbol,
}

impl Former {
    fn file(path: &str) -> Self {
        let position = crate::model::Position { line: 1, column: 1 };
        let symbol =
            Symbol { name: file_name(path).to_owned(), qualified: path.to_owned(), position, ..Symbol::default() };
        Self { path: path.to_owned(), symbol }
    }

    fn of(path: &str, part: &Part) -> Self {
        if part.symbol.kind == Kind::File {
            Self::file(path)
        } else {
            Self { path: path.to_owned(), symbol: part.symbol.clone() }
        }
    }

    /// The id that it had.
    pub fn id(&self) -> String {
        match (self.symbol.kind, self.symbol.ordinal) {
            (Kind::File, _) => self.path.clone(),
            (_, 0 | 1) => format!("{}::{}", self.path, self.symbol.qualified),
            (_, ordinal) => format!("{}::{}~{ordinal}", self.path, self.symbol.qualified),
        }
    }
}

impl Change {
    /// The name that went away with this change, if one did.
    pub fn absent(&self, then: Option<&Arc<Version>>) -> Option<Absent> {
        let is_gone = self.symbol.is_none() || matches!(self.how, How::Renamed | How::Moved);
        let Former { path, symbol } = self.former.clone().filter(|_| is_gone)?;
        Some(Absent { then: then.cloned(), path, name: symbol.name, qualified: symbol.qualified, kind: symbol.kind })
    }

    fn place<'a>(&'a self, graph: &'a Graph) -> (&'a str, u32) {
        let now = self.symbol.map(|id| graph.symbol(id)).and_then(|symbol| Some((symbol.path()?, symbol.line())));
        now.or(self.former.as_ref().map(|former| (former.path.as_str(), former.symbol.position.line)))
            .unwrap_or_default()
    }
}

/// The changes in file and line order, and what could not be compared.
pub struct Changes {
    pub list: Vec<Change>,
    pub notes: Vec<String>,
    /// In how many files lines only moved or blank lines changed.
    pub reformatted: usize,
}

/// A part of one side of an edit.
#[derive(Clone, Copy)]
struct Located<'a> {
    path: &'a str,
    part: &'a Part,
}

/// The innermost symbols that differ between `base` and the project as it is.
pub fn changed(code: Codebase<'_>, base: &Rev) -> Result<Changes, Error> {
    let graph = code.graph;
    let mut edits = Edits::since(base, code.tree, graph.files().map(|file| file.path()))?;
    edits.files.retain(|edit| edit.path() != RUNS_FILE);
    let is_indexed = |edit: &&FileEdit| match &edit.new {
        Some(new) => new.is_source() && graph.file_at(&new.path).is_some_and(|file| !file.is_text()),
        None => edit.old.as_ref().is_some_and(Side::is_source),
    };
    let (sources, others): (Vec<_>, Vec<_>) = edits.files.iter().partition(is_indexed);
    let readings: Vec<_> = sources.par_iter().map(|edit| edit.read()).collect();

    let mut list = others.into_iter().flat_map(|edit| unanalysed(graph, edit)).collect_vec();
    let (mut deleted, mut added, mut unchanged) = (Vec::new(), Vec::new(), 0);
    for (edit, [old, new]) in sources.iter().zip(&readings) {
        let before = (list.len(), deleted.len(), added.len());
        compare(graph, edit, [old, new], &mut list, &mut deleted, &mut added);
        unchanged += usize::from(before == (list.len(), deleted.len(), added.len()));
    }
    list.extend(across_files(graph, &deleted, &added));
    list.sort_by(|a, b| a.place(graph).cmp(&b.place(graph)));
    for (edit, _) in sources.iter().zip(&readings).filter(|(_, [old, new])| new.has_errors && !old.has_errors) {
        first_in(graph, &mut list, edit.path()).into_iter().for_each(|change| change.breaks_syntax = true);
    }
    for edit in &edits.files {
        let packages = Requirements::at(edit.path()).zip(edit.texts_or_empty());
        let packages = packages.and_then(|(requirements, (old, new))| requirements.changed_packages(old, new));
        if let Some(change) = first_in(graph, &mut list, edit.path()) {
            change.packages = packages;
        }
    }

    Ok(Changes { list, notes: edits.notes, reformatted: unchanged })
}

fn first_in<'c>(graph: &Graph, sorted: &'c mut [Change], path: &str) -> Option<&'c mut Change> {
    let first = sorted.partition_point(|change| change.place(graph).0 < path);
    sorted.get_mut(first).filter(|change| change.place(graph).0 == path)
}

fn unanalysed(graph: &Graph, edit: &FileEdit) -> impl Iterator<Item = Change> {
    let [old, new] = [&edit.old, &edit.new].map(|side| side.as_ref().map(|side| side.path.as_str()));
    let sides = [(old.filter(|_| old != new), How::Deleted), (new, How::Unanalysed)];
    let change = |(path, how): (Option<&str>, How)| {
        let symbol = graph.file_at(path?).filter(|_| how == How::Unanalysed).map(|file| file.symbol());
        Some(Change { how, symbol, former: Some(Former::file(path?)), breaks_syntax: false, packages: None })
    };
    sides.into_iter().filter_map(change)
}

/// Lists the symbols that one file has on both sides and that differ, and sets aside those on one side only.
fn compare<'a>(
    graph: &Graph,
    edit: &'a FileEdit,
    [old, new]: [&'a Reading; 2],
    list: &mut Vec<Change>,
    deleted: &mut Vec<Located<'a>>,
    added: &mut Vec<Located<'a>>,
) {
    let old_path = edit.old.as_ref().map_or("", |side| &side.path);
    let formers = pair(&old.parts.iter().collect_vec(), &new.parts.iter().collect_vec());
    let mut left = old.parts.iter().map(|part| Some(Located { path: old_path, part })).collect_vec();
    // The order of fields, variants and variables has a meaning, which that of functions and classes lacks.
    let ordered = new
        .parts
        .iter()
        .zip(&formers)
        .skip(1)
        .filter(|(part, _)| !part.symbol.kind.is_function() && !part.symbol.kind.is_class());
    let ordered = ordered.filter_map(|(part, former)| Some((part.enclosing, (*former)?))).into_group_map();
    let current = Current::new(graph, edit.path());

    for (at, (part, former)) in new.parts.iter().zip(formers).enumerate() {
        let now = Located { path: edit.path(), part };
        let Some(was) = former.and_then(|former| left[former].take()) else {
            added.push(now);
            continue;
        };
        let is_reordered = ordered.get(&at).is_some_and(|formers| !formers.is_sorted());
        let how = match difference(was, now) {
            // All of a renamed file moves with it, and one row says so.
            _ if at == 0 && was.path != now.path => Some(How::Renamed),
            None if is_reordered => Some(How::Body),
            how => how,
        };
        list.extend(how.map(|how| change(how, Some(was), current.find(part))));
    }
    deleted.extend(left.into_iter().flatten());
}

fn difference(was: Located<'_>, now: Located<'_>) -> Option<How> {
    let (old, new) = (&was.part.symbol, &now.part.symbol);
    match () {
        () if old.qualified != new.qualified => Some(How::Renamed),
        () if was.part.own == now.part.own => None,
        // A variable's signature holds its value.
        () if matches!(new.kind, Kind::Variable | Kind::Constant | Kind::Field | Kind::Key) => Some(How::Body),
        () if (&old.signature, &old.decorators, old.visibility)
            != (&new.signature, &new.decorators, new.visibility) =>
        {
            Some(How::Signature)
        }
        () => Some(How::Body),
    }
}

/// Tells the symbols that went to another file from those that were deleted or added.
fn across_files(graph: &Graph, deleted: &[Located<'_>], added: &[Located<'_>]) -> Vec<Change> {
    let formers =
        pair(&deleted.iter().map(|was| was.part).collect_vec(), &added.iter().map(|now| now.part).collect_vec());
    let mut left = deleted.iter().copied().map(Some).collect_vec();
    let mut list = Vec::new();
    for (path, run) in &added.iter().zip(formers).chunk_by(|(now, _)| now.path) {
        let current = Current::new(graph, path);
        for (now, former) in run {
            // A name alone, such as `main`, does not show that it is the same thing.
            let is_same = |was: &mut Located<'_>| {
                let (old, new) = (was.part, now.part);
                new.symbol.kind != Kind::File
                    && (old.nameless == new.nameless || old.symbol.signature == new.symbol.signature)
            };
            let was = former.and_then(|former| left[former].take_if(is_same));
            let how = was.map_or(How::Added, |was| {
                if was.part.symbol.name == now.part.symbol.name { How::Moved } else { How::Renamed }
            });
            list.push(change(how, was, current.find(now.part)));
        }
    }
    list.extend(left.into_iter().flatten().map(|was| change(How::Deleted, Some(was), None)));
    list
}

fn change(how: How, was: Option<Located<'_>>, symbol: Option<SymbolId>) -> Change {
    Change { how, symbol, former: was.map(|was| Former::of(was.path, was.part)), breaks_syntax: false, packages: None }
}

/// The symbols that the graph has for one file.
struct Current<'g> {
    file: Option<SymbolId>,
    by_name: rustc_hash::FxHashMap<(&'g str, u32), SymbolId>,
}

impl<'g> Current<'g> {
    fn new(graph: &'g Graph, path: &str) -> Self {
        let file = graph.file_at(path);
        let symbols = file.into_iter().flat_map(|file| file.symbols()).map(|id| graph.symbol(SymbolId(id)));
        let by_name = symbols.map(|symbol| ((symbol.qualified(), symbol.ordinal()), symbol.id())).collect();
        Self { file: file.map(|file| file.symbol()), by_name }
    }

    /// A frozen graph may lack the symbol, and then its file stands for it.
    fn find(&self, part: &Part) -> Option<SymbolId> {
        self.by_name.get(&(part.symbol.qualified.as_str(), part.symbol.ordinal)).copied().or(self.file)
    }
}
