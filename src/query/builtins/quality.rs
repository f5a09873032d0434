//! Dead and unreachable code, and coupling.

use std::sync::Arc;

use itertools::Itertools;
use roaring::RoaringBitmap;
use strum::IntoEnumIterator;

use super::{Cost, Field, Gives, Param, ParamType, PseudoClass, Read, Stage, Takes, Test, Vocabulary};
use crate::analysis::grep::files_of;
use crate::analysis::quality::coupling::Coupling;
use crate::analysis::quality::digest::{Digests, digests, has_control_flow};
use crate::analysis::quality::unreachable::{Reason, Severity};
use crate::analysis::quality::{classes, communities, dead, is_code, with_contents};
use crate::answer::Value;
use crate::model::{Kind, Marks};
use crate::query::plan::{Args, RowKind, Type};
use crate::query::run::{Context, Found, Item, Rows};
use crate::query::{Result, counted};
use crate::snapshot::{FileView, Graph, SymbolId};

pub static VOCABULARY: Vocabulary = Vocabulary {
    title: "Quality",
    pseudo_classes: &[PseudoClass {
        name: "dead",
        params: &[Param::default("api", ParamType::Flag, "true"), Param::default("tests", ParamType::Flag, "true")],
        doc: "no entry point reaches, by any edge, mention or convention. Public symbols count as used; in an \
              application, turn that off with `api=false`. `tests=false` also reports code that only tests use",
        example: ".function:dead",
        test: Test::Keep(Cost::Costly, dead),
    }],
    fields: &[
        Field {
            name: "cbo",
            ty: Type::Measure,
            doc: "for a class, how many other types of the project it uses",
            read: Read::Symbols(Cost::Walk, |cx, symbols| of_classes(cx, symbols, classes::cbo)),
        },
        Field {
            name: "lcom",
            ty: Type::Measure,
            doc: "for a class, how many groups its methods form that share no field and no call (LCOM4)",
            read: Read::Symbols(Cost::Walk, |cx, symbols| of_classes(cx, symbols, classes::lcom)),
        },
    ],
    stages: &[
        Stage {
            name: "unreachable",
            params: &[],
            takes: Takes::SymbolsOrProject,
            gives: Gives::New(
                RowKind::Site,
                &[
                    ("reason", Type::Choice(names::<Reason>)),
                    ("severity", Type::Choice(names::<Severity>)),
                    ("lines", Type::Measure),
                ],
            ),
            doc: "Statements after a jump or an endless loop, or under a constant condition.",
            example: "unreachable | where(severity = critical)",
            run: unreachable,
        },
        Stage {
            name: "communities",
            params: &[],
            takes: Takes::SymbolsOrProject,
            gives: Gives::New(
                RowKind::Record,
                &[
                    ("folder", Type::Path),
                    ("hub", Type::Path),
                    ("size", Type::Measure),
                    ("cohesion", Type::Measure),
                    ("bridges", Type::Path),
                    ("members", Type::Path),
                ],
            ),
            doc: "Groups of files that use each other more than the rest, the largest first. `bridges` are the members \
                  that tie a group to others.",
            example: "communities | select(hub, size, bridges)",
            run: communities,
        },
        Stage {
            name: "matrix",
            params: &[Param::optional("depth", ParamType::Count)],
            takes: Takes::SymbolsOrProject,
            gives: Gives::New(RowKind::Record, &[("from", Type::Path), ("to", Type::Path), ("count", Type::Measure)]),
            doc: "How often each folder uses each other one. Folders below `depth` count as the one above them.",
            example: "matrix(depth=2) | sort(by=count)",
            run: matrix,
        },
    ],
};

pub(super) fn names<T: IntoEnumIterator + Into<&'static str>>() -> Vec<&'static str> {
    T::iter().map(Into::into).collect()
}

fn of_classes(cx: &Context, symbols: &[SymbolId], measure: fn(&Graph, SymbolId) -> usize) -> Result<Vec<Value>> {
    let value = |id: SymbolId| cx.graph.symbol(id).kind().is_class().then(|| measure(cx.graph, id));
    symbols.iter().map(|&id| cx.check().map(|()| value(id).into())).collect()
}

/// The code that the rows are or hold.
fn scope(cx: &Context, rows: &Rows) -> RoaringBitmap {
    let mut symbols = with_contents(cx.graph, &rows.symbol_set(cx.graph));
    cx.graph.files().filter(|file| !is_code(file)).for_each(|file| _ = symbols.remove_range(file.symbols()));
    symbols
}

/// No one should be told to mend what a tool wrote, unless they ask.
pub(super) fn handwritten(cx: &Context, args: &Args, rows: &Rows) -> RoaringBitmap {
    if args.opens { scope(cx, rows) - cx.graph.marked(Marks::GENERATED) } else { scope(cx, rows) }
}

pub(super) fn parsed<'g>(cx: &Context<'g>, files: Vec<FileView<'g>>) -> Result<Digests<'g>> {
    let digests = digests(cx.codebase(), files);
    finish(cx, &digests.unread).map(|()| digests)
}

/// Fails if the work was cut short, and otherwise names the files that it had to leave out.
fn finish(cx: &Context, unread: &[String]) -> Result<()> {
    cx.check()?;
    if let Some(first) = unread.first() {
        cx.note(format!("could not read {}, such as {first}", counted(unread.len(), "file")));
    }
    Ok(())
}

fn dead(cx: &Context, args: &Args, symbols: &RoaringBitmap) -> Result<RoaringBitmap> {
    let life = dead::liveness(cx.codebase(), dead::Roots { api: args.flag("api"), tests: args.flag("tests") });
    cx.open_account();
    cx.check().map(|()| &life.dead & symbols)
}

fn unreachable(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let (code, symbols) = (cx.codebase(), handwritten(cx, args, &rows));
    let (files, others): (Vec<_>, Vec<_>) =
        files_of(code, &symbols).into_iter().partition(|&file| has_control_flow(file));
    let functions = functions(cx.graph);
    let unknown = others.iter().filter(|file| functions.range_cardinality(file.symbols()) > 0);
    for language in unknown.map(|file| file.language()).unique() {
        cx.note(format!("`unreachable` does not cover {language}"));
    }
    let mut findings = Vec::new();
    for (file, digest) in parsed(cx, files)?.of_files.into_iter().filter(|(_, digest)| !digest.unreachable.is_empty()) {
        let owner = code.owners(file);
        for run in digest.unreachable.iter().filter(|run| symbols.contains(owner(run.position.line).0)) {
            let (position, end_line) = (run.position, run.end_line);
            let found = Found { from: owner(position.line), position, end_line, name: run.text.clone() };
            let lines = (end_line + 1).saturating_sub(position.line);
            let values = [<&str>::from(run.reason).into(), <&str>::from(run.severity).into(), lines.into()];
            findings.push((Item::Found(Arc::new(found)), values));
        }
    }
    Ok(Rows::table(["reason", "severity", "lines"], findings))
}

fn functions(graph: &Graph) -> RoaringBitmap {
    graph.of_kind(Kind::Function) | graph.of_kind(Kind::Method)
}

fn communities(cx: &Context, _: &Args, rows: Rows) -> Result<Rows> {
    let coupling = Coupling::among(cx.codebase(), &scope(cx, &rows));
    let paths = |files: &[FileView]| files.iter().map(|file| file.path()).collect();
    let record = |found: communities::Community| {
        let (size, cohesion) = (found.members.len().into(), ((found.cohesion * 100.0).round() / 100.0).into());
        let (bridges, members) = (paths(&found.bridges), paths(&found.members));
        (Item::Nothing, [found.folder.into(), found.hub.path().into(), size, cohesion, bridges, members])
    };
    let records = communities::find(&coupling).into_iter().map(record);
    Ok(Rows::table(["folder", "hub", "size", "cohesion", "bridges", "members"], records))
}

fn matrix(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let depth = if args.has("depth") { args.count("depth") } else { usize::MAX };
    if depth == 0 {
        return Err(args.error("depth", "the top folders are at depth 1"));
    }
    let coupling = Coupling::among(cx.codebase(), &scope(cx, &rows));
    let record = |((from, to), count): ((&str, &str), usize)| (Item::Nothing, [from.into(), to.into(), count.into()]);
    Ok(Rows::table(["from", "to", "count"], coupling.between_folders(depth).into_iter().map(record)))
}
