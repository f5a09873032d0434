//! Sources that start from a place, from standard input, or from tql itself.

use std::io::{IsTerminal, Read};
use std::sync::Arc;

use itertools::Itertools;
use roaring::RoaringBitmap;

use super::{Gives, Param, ParamType, Stage, Takes, Vocabulary};
use crate::answer::{Code, Diagnostic, Document, Notation};
use crate::languages::{Depth, Language};
use crate::model::{Position, TEXT};
use crate::query::near::{did_you_mean, near};
use crate::query::parse::excerpt;
use crate::query::plan::{self, Args, RowKind, Schema, Type};
use crate::query::run::{Context, Found, Item, Rows, files_ending_with, innermost, tidy_path};
use crate::query::{Result, counted};
use crate::snapshot::FileView;
use crate::workspace;

pub static VOCABULARY: Vocabulary = Vocabulary {
    title: "Other sources",
    pseudo_classes: &[],
    fields: &[],
    stages: &[
        Stage {
            name: "at",
            params: &[Param::required("place", ParamType::Text)],
            takes: Takes::Nothing,
            gives: Gives::Depends(|_, args| match Location::of(args)?.lines {
                Lines::Range(..) => Ok(Schema::of(RowKind::Site).with("end_line", Type::Position)),
                _ => Ok(Schema::of(RowKind::Symbol)),
            }),
            doc: "The innermost symbol at `file:line`; or the lines `file:first-last`, as one site.",
            example: "at(\"shop/db.py:10\")",
            run: at,
        },
        Stage {
            name: "stdin",
            params: &[],
            takes: Takes::Nothing,
            gives: Gives::New(RowKind::Symbol, &[]),
            doc: "The paths, ids or `file:line`s on standard input, one a line. Only the command line has it.",
            example: "stdin | importers",
            run: stdin,
        },
        Stage {
            name: "status",
            params: &[],
            takes: Takes::Nothing,
            gives: Gives::New(
                RowKind::Record,
                &[("file", Type::Path), ("line", Type::Position), ("problem", Type::Text)],
            ),
            doc: "The state of the index, with a record for each file that was skipped or has syntax errors.",
            example: "status",
            run: status,
        },
        Stage {
            name: "explain",
            params: &[Param::required("query", ParamType::Query)],
            takes: Takes::Nothing,
            gives: Gives::New(RowKind::Document, &[]),
            doc: "The plan of a query, in the order in which it would run.",
            example: "explain(.function[complexity>3]:calls(#discount) | sort(by=lines) | take(5))",
            run: |cx, args, _| {
                Ok(text(plan::explain(args.query("query"), &|anchor| {
                    cx.anchored(anchor).map_or(0, |found| found.len())
                })))
            },
        },
        Stage {
            name: "help",
            params: &[Param::default("topic", ParamType::Topic, "tql")],
            takes: Takes::Nothing,
            gives: Gives::New(RowKind::Document, &[]),
            doc: "An outline of the language, or the page of one stage, pseudo-class or field.",
            example: "help(callers)",
            run: |_, args, _| Ok(text(args.text("topic").into())),
        },
    ],
};

fn text(text: String) -> Rows {
    Rows::document(Document { notation: Notation::Text, text })
}

struct Location<'a> {
    path: &'a str,
    lines: Lines,
}

enum Lines {
    Whole,
    One(u32),
    Range(u32, u32),
}

impl<'a> Location<'a> {
    /// `path`, `path:12`, `path:12:5` or `path:10-40`.
    fn parse(text: &'a str) -> Option<Self> {
        let number = |text: &str| text.parse().ok().filter(|&line: &u32| line > 0);
        let Some((path, last)) = text.rsplit_once(':').filter(|(_, last)| !last.contains(['/', '\\'])) else {
            return Some(Self { path: text, lines: Lines::Whole });
        };
        if let Some((first, last)) = last.split_once('-') {
            let (first, last) = number(first).zip(number(last)).filter(|(first, last)| first <= last)?;
            return Some(Self { path, lines: Lines::Range(first, last) });
        }
        let before_column = path.rsplit_once(':').and_then(|(path, line)| Some((path, number(line)?)));
        let (path, line) = before_column.unwrap_or((path, number(last)?));
        Some(Self { path, lines: Lines::One(line) })
    }

    fn of(args: &'a Args) -> Result<Self> {
        let hint =
            "write `at(\"shop/db.py:12\")` or `at(\"shop/db.py:10-40\")`; lines count from 1, and an id is `#id`";
        Self::parse(args.text("place")).ok_or_else(|| args.error("place", "this is not a place in a file").hint(hint))
    }
}

fn at(cx: &Context, args: &Args, _: Rows) -> Result<Rows> {
    let (graph, Location { path, lines }) = (cx.graph, Location::of(args)?);
    let file = one_file(cx, &tidy_path(cx.setting.root, path))?;
    let end = graph.symbol(file.symbol()).end_line();
    let (first, last) = match lines {
        Lines::Whole => return Ok(Rows::symbols([file.symbol().0].into())),
        Lines::One(line) => (line, None),
        Lines::Range(first, last) => (first, Some(last.min(end))),
    };
    if first > end {
        return Err(Diagnostic::new(
            Code::NoMatch,
            format!("{} has only {}", file.path(), counted(end as usize, "line")),
        ));
    }
    let mut from = innermost(graph, file, first);
    let Some(end_line) = last else { return Ok(Rows::symbols([from.0].into())) };
    while let Some(outer) = graph.symbol(from).enclosing().filter(|_| graph.symbol(from).end_line() < end_line) {
        from = outer;
    }
    let found = Found { from, position: Position { line: first, column: 1 }, end_line, name: String::new() };
    Ok(Rows::table(["end_line"], [(Item::Found(Arc::new(found)), [end_line.into()])]))
}

/// The file at `path`, or the only one whose path ends so.
fn one_file<'g>(cx: &Context<'g>, path: &str) -> Result<FileView<'g>> {
    let graph = cx.graph;
    let ending_so = files_ending_with(graph, path).sorted_by_key(|file| file.path()).collect_vec();
    if let Some(file) = graph.file_at(path).or(ending_so.iter().copied().exactly_one().ok()) {
        return Ok(file);
    }
    let (message, meant) = match graph.skipped().into_iter().find(|(skipped, _)| skipped == path) {
        Some((_, reason)) => (format!("{path} was skipped: {reason}"), Vec::new()),
        None if ending_so.is_empty() => {
            let same_name =
                files_ending_with(graph, path.rsplit('/').next().unwrap_or(path)).map(FileView::path).sorted();
            let meant = near(path, graph.files().map(FileView::path)).into_iter().chain(same_name).unique().collect();
            (format!("no indexed file is at `{}`", excerpt(path)), meant)
        }
        None => (
            format!("{} end with `{path}`", counted(ending_so.len(), "path")),
            ending_so.iter().map(|file| file.path()).collect(),
        ),
    };
    let hint = (!meant.is_empty()).then(|| did_you_mean(meant.into_iter().take(3).map(String::from)));
    Err(Diagnostic { hint, ..Diagnostic::new(Code::NoMatch, message) })
}

fn stdin(cx: &Context, _: &Args, _: Rows) -> Result<Rows> {
    let Some(input) = cx.setting.stdin.filter(|_| !std::io::stdin().is_terminal()) else {
        let hint =
            "pipe them in, as in `git diff --name-only | tql query 'stdin | importers'`; or write `#a.py, #b.py`";
        return Err(Diagnostic::new(Code::Io, "there is no standard input to read").hint(hint));
    };
    if input.get().is_none() {
        let mut bytes = Vec::new();
        let read = std::io::stdin().take(workspace::MAX_FILE_SIZE + 1).read_to_end(&mut bytes);
        if read.map_err(|error| Diagnostic::new(Code::Io, format!("cannot read standard input: {error}")))? as u64
            > workspace::MAX_FILE_SIZE
        {
            let message = format!("standard input is longer than the limit of {} MB", workspace::MAX_FILE_SIZE >> 20);
            return Err(Diagnostic::new(Code::Limit, message));
        }
        input.get_or_init(|| workspace::decode_text(&bytes));
    }
    let (symbols, unknown) = named_on_stdin(cx)?;
    if !unknown.is_empty() {
        let first = unknown.iter().take(10).map(|line| excerpt(line)).join(", ");
        cx.note(format!("{} of standard input named nothing in the index: {first}", counted(unknown.len(), "line")));
    }
    Ok(Rows::symbols(symbols))
}

/// The symbols that standard input names, and the paths on it that name none. Both are empty until `stdin` has run.
pub(super) fn named_on_stdin(cx: &Context) -> Result<(RoaringBitmap, Vec<String>)> {
    let (graph, mut symbols, mut unknown) = (cx.graph, RoaringBitmap::new(), Vec::new());
    let lines = cx.setting.stdin.and_then(|input| input.get()).into_iter().flat_map(|text| text.split(['\n', '\0']));
    for line in lines.map(str::trim).filter(|line| !line.is_empty()) {
        cx.check()?;
        let path = tidy_path(cx.setting.root, line);
        let mut found = graph.files_under(&path).map(FileView::symbol).collect_vec();
        if found.is_empty() {
            found.extend(graph.symbol_with_id(line).or_else(|| match Location::parse(&path)? {
                Location { path, lines: Lines::One(line) } => Some(innermost(graph, graph.file_at(path)?, line)),
                _ => None,
            }));
        }
        unknown.extend(found.is_empty().then_some(path));
        symbols.extend(found.into_iter().map(|symbol| symbol.0));
    }
    Ok((symbols, unknown))
}

fn status(cx: &Context, _: &Args, _: Rows) -> Result<Rows> {
    let graph = cx.graph;
    let skipped = graph.skipped().into_iter().map(|(path, reason)| (path, None, format!("skipped: {reason}")));
    let broken = graph.files().filter_map(|file| {
        let errors = file.syntax_errors();
        Some((file.path().to_owned(), Some(errors.first()?.line), counted(errors.len(), "syntax error")))
    });
    let guessed = graph.asides().into_iter().filter_map(|(path, aside)| {
        Some((path, None, format!("not valid UTF-8: read as {}", aside.guessed_encoding?)))
    });
    let faulty = graph.faulty_manifests().into_iter();
    let faulty = faulty.map(|(path, fault)| (path, None, format!("not read as a manifest: {fault}")));
    let problems = [skipped.collect_vec(), guessed.collect(), broken.collect(), faulty.collect()];
    let counts = problems.each_ref().map(Vec::len);
    let problems = problems.concat();

    let languages = graph.files().map(FileView::language).counts();
    let files = languages.values().sum::<usize>();
    let mut summary =
        format!("{}, {}", counted(files, "file"), counted(graph.symbols().len() as usize - files, "symbol"));
    for (count, what) in
        counts.into_iter().zip(["skipped", "not in UTF-8", "with syntax errors", "faulty as manifests"])
    {
        summary.extend((count > 0).then(|| format!(", {count} {what}")));
    }
    let languages = languages
        .iter()
        .filter(|(name, _)| **name != TEXT)
        .sorted_by_key(|&(name, count)| (std::cmp::Reverse(count), name));
    let by_depth = languages.into_group_map_by(|(name, _)| Language::named(name).map_or(Depth::Full, |it| it.depth));
    let mut lines = vec![
        format!("root       {}", cx.setting.root.display()),
        format!(
            "index      {}",
            cx.codebase().cache_folder.map_or("in memory".into(), |folder| folder.display().to_string())
        ),
        format!("size       {:.1} MB", graph.size() as f64 / 1e6),
        format!("holds      {summary}"),
    ];
    lines.extend(cx.setting.watch_failure.map(|why| format!("watching   off, as {why}; each answer scans instead")));
    for (place, (depth, languages)) in by_depth.into_iter().sorted().enumerate() {
        let counts = languages.iter().map(|(name, count)| format!("{name} {count}")).join(", ");
        lines.push(format!("{:11}{counts} ({depth})", if place == 0 { "languages" } else { "" }));
    }
    if let texts @ 1.. = graph.texts().len() {
        lines.push(format!("text       {}, not parsed", counted(texts as usize, "file")));
    }
    for (place, found) in crate::dependencies::Record::of(graph).reports().iter().enumerate() {
        lines.push(format!("{:11}{found}", if place == 0 { "libraries" } else { "" }));
    }
    lines.extend(problems.iter().map(|(path, line, problem)| match line {
        Some(line) => format!("{path}:{line}  {problem}"),
        None => format!("{path}  {problem}"),
    }));
    let records =
        problems.into_iter().map(|(path, line, problem)| (Item::Nothing, [path.into(), line.into(), problem.into()]));
    let mut rows = Rows::table(["file", "line", "problem"], records);
    rows.document = Some(Document { notation: Notation::Text, text: lines.join("\n") + "\n" });
    rows.summary = Some(summary);
    Ok(rows)
}
