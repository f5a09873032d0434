//! Finding code by its text or its syntax.

use std::sync::Arc;

use itertools::Itertools;

use super::{CATALOG, Gives, Param, ParamType, Stage, Takes, Vocabulary};
use crate::analysis::grep::{self, Match, files_of};
use crate::analysis::syntax::{self, Pattern, PatternError, capture_names, language_of};
use crate::answer::{Diagnostic, Value};
use crate::languages::Language;
use crate::query::plan::{Args, RowKind, Schema, Type, regex};
use crate::query::run::{Context, Found, Item, Rows, tidy_path};
use crate::query::{Result, counted, near};

pub static VOCABULARY: Vocabulary = Vocabulary {
    title: "Text and syntax",
    stages: &[
        Stage {
            name: "grep",
            params: &[
                Param::required("regex", ParamType::Text),
                Param::default("ignore_case", ParamType::Flag, "false"),
            ],
            takes: Takes::SymbolsSitesOrProject,
            gives: Gives::New(RowKind::Site, &[]),
            doc: "The lines of the indexed files, or of the rows, that match a regular expression.",
            example: "grep(\"TODO|FIXME\")",
            run: grep,
        },
        Stage {
            name: "match",
            params: &[Param::required("pattern", ParamType::Text), Param::optional("language", ParamType::Language)],
            takes: Takes::SymbolsSitesOrProject,
            gives: Gives::Depends(captures),
            doc: "The matches of a tree-sitter query, with each capture as a field. `syntax` shows the tree to match.",
            example: "match(\"(raise_statement (_) @error)\", language=python)",
            run: matches,
        },
        Stage {
            name: "syntax",
            params: &[],
            takes: Takes::Symbols,
            gives: Gives::Same(&[("syntax", Type::Text)]),
            doc: "Adds each symbol's syntax tree, in the notation of `match`.",
            example: "#discount | syntax",
            run: |cx, _, rows| {
                let symbols = rows.items(cx.graph).map(|item| item.symbol(cx.graph)).collect_vec();
                let tree = move |cx: &Context, row: usize| {
                    symbols[row].and_then(|id| syntax::tree(cx.codebase(), cx.graph.symbol(id)))
                };
                Ok(rows.with_lazy_column("syntax", move |cx, row| Ok(tree(cx, row).into())))
            },
        },
        Stage {
            name: "syntax_errors",
            params: &[],
            takes: Takes::SymbolsSitesOrProject,
            gives: Gives::New(RowKind::Site, &[]),
            doc: "The places in the rows' files that the grammar cannot read.",
            example: "changed | syntax_errors",
            run: syntax_errors,
        },
    ],
    pseudo_classes: &[],
    fields: &[],
};

fn grep(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let flags = if args.flag("ignore_case") { "(?mi)" } else { "(?m)" };
    let regex = regex(&format!("{flags}{}", args.text("regex")))?;
    let mut symbols = rows.symbol_set(cx.graph);
    // A pattern would find itself in the script that it is written in.
    let scripts = args.origin.callers().filter_map(|caller| dunce::canonicalize(caller.script().path.as_ref()?).ok());
    for script in scripts.filter_map(|script| cx.graph.file_at(&tidy_path(cx.setting.root, script.to_str()?))) {
        symbols.remove(script.symbol().0);
    }
    let matches = grep::grep(cx.codebase(), &symbols, &regex);
    finish(cx, &matches.unread)?;
    Ok(Rows::list(matches.found.into_iter().map(item)))
}

/// A capture's field. One that is named like a field of every site gets `_text` after it.
fn field_name(capture: &str) -> String {
    let name = capture.replace(['.', '-', '?', '!'], "_");
    if CATALOG.field(RowKind::Site, &name).is_some() { name + "_text" } else { name }
}

fn captures(_: &Schema, args: &Args) -> Result<Schema> {
    let names = capture_names(args.text("pattern"));
    Ok(names.into_iter().fold(Schema::of(RowKind::Site), |schema, name| schema.with(&field_name(name), Type::Text)))
}

fn matches(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let (text, symbols) = (args.text("pattern"), rows.symbol_set(cx.graph));
    let languages = match args.has("language") {
        true => Language::all().iter().copied().filter(|language| language.name == args.text("language")).collect(),
        false => files_of(cx.codebase(), &symbols)
            .into_iter()
            .filter_map(language_of)
            .unique_by(|language| language.index())
            .collect_vec(),
    };
    let (pattern, names) =
        (Pattern::new(text, &languages).map_err(|error| diagnose(args, error))?, capture_names(text));
    let matches = pattern.run(cx.codebase(), &symbols, &names);
    finish(cx, &matches.unread)?;
    let column = |at: usize| matches.found.iter().map(|found| Value::from(found.captures[at].as_deref())).collect();
    let rows = Rows::list(matches.found.iter().map(|found| item(found.at.clone())));
    Ok(names.iter().enumerate().fold(rows, |rows, (at, name)| rows.with_column(&field_name(name), column(at))))
}

/// Points inside the pattern, where the script has it as it is.
fn diagnose(args: &Args, error: PatternError) -> Diagnostic {
    let pattern = args.text("pattern");
    let known = error.known.iter().map(String::as_str).collect_vec();
    let hint = near::suggest(&pattern[error.span.clone()], "", &known);
    let mut diagnostic = args
        .error("pattern", error.message)
        .hint(hint.unwrap_or_else(|| "`#name | syntax` shows a symbol's tree".into()));
    if let Some(label) = diagnostic.labels.first_mut()
        && let Some(offset) = label.script.text[label.span.clone()].find(pattern)
    {
        let start = label.span.start + offset;
        label.span = start + error.span.start..start + error.span.end;
    }
    diagnostic
}

fn syntax_errors(cx: &Context, _: &Args, rows: Rows) -> Result<Rows> {
    let mut items = Vec::new();
    for file in files_of(cx.codebase(), &rows.symbol_set(cx.graph)) {
        let errors = file.syntax_errors();
        let Some(owner) = (!errors.is_empty()).then(|| cx.codebase().owners(file)) else { continue };
        let found = |position: crate::model::Position| Match {
            symbol: owner(position.line),
            position,
            end_line: position.line,
            text: String::new(),
        };
        items.extend(errors.into_iter().map(found).map(item));
    }
    Ok(Rows::list(items))
}

fn item(found: Match) -> Item {
    Item::Found(Arc::new(Found {
        from: found.symbol,
        position: found.position,
        end_line: found.end_line,
        name: found.text,
    }))
}

fn finish(cx: &Context, unread: &[String]) -> Result<()> {
    cx.check()?;
    if let Some(first) = unread.first() {
        cx.note(format!("could not search {}, such as {first}", counted(unread.len(), "file")));
    }
    Ok(())
}
