//! Files and dependencies that nothing uses, and imports that nothing declares.

use std::sync::Arc;

use itertools::Itertools;

use super::edges::MIN_CONFIDENCE;
use super::{Gives, Param, ParamType, Stage, Takes, Vocabulary};
use crate::analysis::quality::dead::Roots;
use crate::analysis::unused::{Judged, Report, dependencies, files, undeclared};
use crate::answer::Value;
use crate::query::plan::{Args, RowKind, Type};
use crate::query::run::{Context, Found, Item, Rows};
use crate::query::{Result, counted};
use crate::snapshot::SymbolId;

const OF_PACKAGES: &[(&str, Type)] = &[("group", Type::Text), ("confidence", Type::Measure), ("reason", Type::Text)];

pub static VOCABULARY: Vocabulary = Vocabulary {
    title: "Unused files and dependencies",
    pseudo_classes: &[],
    fields: &[],
    stages: &[
        Stage {
            name: "unused_files",
            params: &[
                Param::default("api", ParamType::Flag, "true"),
                Param::default("tests", ParamType::Flag, "true"),
                MIN_CONFIDENCE,
            ],
            takes: Takes::SymbolsOrProject,
            gives: Gives::New(RowKind::Symbol, &[("confidence", Type::Measure), ("reason", Type::Text)]),
            doc: "The source files that no entry point loads, directly or indirectly. `api` and `tests` are as for \
                  `:dead`. `min_confidence=0` adds the doubtful ones.",
            example: "unused_files(api=false)",
            run: unused_files,
        },
        Stage {
            name: "unused_dependencies",
            params: &[MIN_CONFIDENCE],
            takes: Takes::SymbolsOrProject,
            gives: Gives::New(RowKind::Site, OF_PACKAGES),
            doc: "Each dependency, by `name`, that a manifest declares and nothing imports, runs or configures. For \
                  npm, Python, Cargo, Go and Composer.",
            example: "unused_dependencies | select(name, file, group)",
            run: unused_dependencies,
        },
        Stage {
            name: "undeclared_imports",
            params: &[MIN_CONFIDENCE],
            takes: Takes::SymbolsOrProject,
            gives: Gives::New(RowKind::Site, OF_PACKAGES),
            doc: "Each file's first import of a package, by `name`, that no manifest declares. Outside tests and \
                  tools, importing a development dependency counts too.",
            example: "undeclared_imports | group(by=name)",
            run: undeclared_imports,
        },
    ],
};

fn unused_files(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let report = files::find(cx.codebase(), Roots { api: args.flag("api"), tests: args.flag("tests") });
    let found = sure_enough(cx, args, &rows, report, |&file| (file, cx.graph.symbol(file).id_text()))?;
    let row = |found: Judged<SymbolId>| (Item::Symbol(found.what), [confidence(&found), found.reason.into()]);
    Ok(Rows::table(["confidence", "reason"], found.into_iter().map(row)))
}

fn unused_dependencies(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let report = dependencies::find(cx.codebase());
    let found = sure_enough(cx, args, &rows, report, |(file, _)| (file.symbol(), file.path().to_owned()))?;
    let row = |found: Judged<dependencies::Declared>| {
        let (confidence, (file, it)) = (confidence(&found), found.what);
        let place =
            Arc::new(Found { from: file.symbol(), position: it.position, end_line: it.position.line, name: it.name });
        // The line may hold an address with a token in it.
        (Item::Unquoted(place), [it.group.into(), confidence, found.reason.into()])
    };
    Ok(Rows::table(["group", "confidence", "reason"], found.into_iter().map(row)))
}

fn undeclared_imports(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let file_of = |it: &undeclared::Undeclared| cx.graph.site(it.site).file();
    let report = undeclared::find(cx.codebase());
    let found = sure_enough(cx, args, &rows, report, |it| (file_of(it).symbol(), file_of(it).path().to_owned()))?;
    let row = |found: Judged<undeclared::Undeclared>| {
        let (confidence, from, it) = (confidence(&found), file_of(&found.what).symbol(), found.what);
        let position = cx.graph.site(it.site).position();
        let place = Arc::new(Found { from, position, end_line: position.line, name: it.name });
        (Item::Found(place), [it.group.into(), confidence, found.reason.into()])
    };
    Ok(Rows::table(["group", "confidence", "reason"], found.into_iter().map(row)))
}

fn confidence<T>(found: &Judged<T>) -> Value {
    (f64::from(found.confidence) / 100.0).into()
}

/// The findings in the files of `rows` that reach `min_confidence`. The others make the answer incomplete.
fn sure_enough<T>(
    cx: &Context,
    args: &Args,
    rows: &Rows,
    report: Report<T>,
    file_of: impl Fn(&T) -> (SymbolId, String),
) -> Result<Vec<Judged<T>>> {
    cx.check()?;
    cx.open_account();
    cx.note_unread_files();
    let asked = rows.symbol_set(cx.graph);
    let is_asked = |found: &Judged<T>| {
        let file = cx.graph.symbol(file_of(&found.what).0).file();
        args.opens || file.is_some_and(|file| asked.range_cardinality(file.symbols()) > 0)
    };
    let found = report.found.into_iter().filter(is_asked);
    let (sure, doubtful): (Vec<_>, Vec<_>) = found.partition(|it| it.confidence >= args.hundredths("min_confidence"));
    if let Some(first) = doubtful.first() {
        let (count, place) = (counted(doubtful.len(), "doubtful finding"), file_of(&first.what).1);
        cx.fall_short(format!("`min_confidence=0` adds {count}, such as {place} ({})", first.reason));
    }
    report.unchecked.into_iter().unique().take(3).for_each(|why| cx.fall_short(why));
    Ok(sure)
}
