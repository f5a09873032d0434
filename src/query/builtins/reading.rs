//! Finding code by words, and reading it.

use itertools::Itertools;

use super::{Cost, Field, Gives, Param, ParamType, Read, Stage, Takes, Vocabulary};
use crate::analysis::rank::Ranks;
use crate::analysis::reading::CANDIDATES;
use crate::analysis::search::{self, Absence, Found};
use crate::answer::{BYTES_PER_TOKEN, Document, Notation, Value};
use crate::query::plan::{Args, RowKind, Type};
use crate::query::present::{self, Reading};
use crate::query::run::{Context, Item, Rows};
use crate::query::{Result, counted};

/// The size of a document where the query names none, in tokens.
const TOKENS: usize = 1900;
/// Kept free of a request's budget, for the notes that follow a document.
const NOTES_BYTES: usize = 200;

const BUDGET: Param = Param::optional("budget", ParamType::Count);

pub static VOCABULARY: Vocabulary = Vocabulary {
    title: "Reading code",
    stages: &[
        Stage {
            name: "search",
            params: &[Param::required("words", ParamType::Text)],
            takes: Takes::Nothing,
            gives: Gives::New(RowKind::Symbol, &[("score", Type::Measure), ("confidence", Type::Measure)]),
            doc: "Symbols with these words in their name, text, path or past commits, the best match first.",
            example: "search(\"store durably\") | take(3)",
            run: search,
        },
        Stage {
            name: "explore",
            params: &[Param::required("question", ParamType::Text), BUDGET],
            takes: Takes::Nothing,
            gives: Gives::New(RowKind::Symbol, &[]),
            doc: "The chain of calls that best answers a question in words, from its entry point, with its source, \
                  tests, templates and settings, in `budget` tokens.",
            example: "explore(\"how is an order saved\")",
            run: explore,
        },
        Stage {
            name: "overview",
            params: &[BUDGET],
            takes: Takes::SymbolsOrProject,
            gives: Gives::New(RowKind::Symbol, &[]),
            doc: "The project's languages, folders, entry points and central symbols.",
            example: "overview",
            run: |cx, args, rows| {
                document_of(&rows, || present::overview(cx.codebase(), &rows.symbol_set(cx.graph), budget(cx, args)))
            },
        },
        Stage {
            name: "context",
            params: &[BUDGET],
            takes: Takes::SymbolsOrSites,
            gives: Gives::New(RowKind::Symbol, &[]),
            doc: "Each symbol's definition, callers with their lines, callees, tests, documentation and recent \
                  commits.",
            example: "#write_row | context",
            run: |cx, args, rows| {
                let symbols = rows.items(cx.graph).filter_map(|item| item.symbol(cx.graph)).unique().collect_vec();
                document_of(&rows, || present::context(cx.codebase(), &symbols, budget(cx, args)))
            },
        },
        Stage {
            name: "outline",
            params: &[],
            takes: Takes::SymbolsOrSites,
            gives: Gives::New(RowKind::Symbol, &[]),
            doc: "The rows and everything defined in them, as a tree of signatures.",
            example: "#shop/repo.py | outline",
            run: |cx, _, rows| document_of(&rows, || present::outline(cx.graph, &rows.symbol_set(cx.graph))),
        },
        Stage {
            name: "source",
            params: &[Param::default("context", ParamType::Count, "0")],
            takes: Takes::SymbolsOrSites,
            gives: Gives::Same(&[("source", Type::Text)]),
            doc: "Adds the exact text of each row, with `context` lines on either side.",
            example: "#write_row | source",
            run: source,
        },
    ],
    pseudo_classes: &[],
    fields: &[Field {
        name: "rank",
        ty: Type::Measure,
        doc: "its PageRank over the uses outside tests; 1 if it has none",
        read: Read::Symbols(Cost::Costly, |cx, ids| {
            let ranks = Ranks::of(cx.codebase());
            Ok(ids.iter().map(|&id| ranks.get(id).into()).collect())
        }),
    }],
};

fn search(cx: &Context, args: &Args, _: Rows) -> Result<Rows> {
    let words = args.text("words");
    let found = search::search(cx.codebase(), words, args.needed.unwrap_or(usize::MAX));
    note_unknown(cx, &found.unknown);
    note_left_out(cx, &found);
    let best = found.hits.first().map_or(1.0, |hit| hit.score);
    let hits = found.hits.iter().take(args.needed.unwrap_or(usize::MAX));
    let rounded = |number: f32| Value::from((f64::from(number) * 100.0).round() / 100.0);
    let rows = hits.map(|hit| (Item::Symbol(hit.symbol), [rounded(hit.score), rounded(hit.score / best)]));
    Ok(Rows::table(["score", "confidence"], rows))
}

fn explore(cx: &Context, args: &Args, _: Rows) -> Result<Rows> {
    let found = search::search(cx.codebase(), args.text("question"), CANDIDATES);
    if found.unknown.len() >= found.known {
        note_unknown(cx, &found.unknown);
    }
    note_left_out(cx, &found);
    let reading = present::explore(cx.codebase(), args.text("question"), &found, budget(cx, args));
    Ok(reading.map_or_else(Rows::none, document))
}

fn note_unknown(cx: &Context, words: &[String]) {
    if !words.is_empty() {
        let words = words.iter().take(5).map(|word| format!("`{word}`")).join(", ");
        cx.note(format!("no code, document or path has {words}; `grep` also looks in data and other text"));
    }
}

pub(super) fn note_absence(cx: &Context, absence: Option<&Absence>) {
    match absence {
        Some(Absence::StillReading) => {
            cx.note("ranked without git history, which is still being read; search again to include it")
        }
        Some(Absence::Unreadable(why)) => cx.note(format!("ranked without git history: {why}")),
        None => {}
    }
}

fn note_left_out(cx: &Context, found: &Found) {
    note_absence(cx, found.absence.as_ref());
    if found.unread > 0 {
        let files = counted(found.unread, "file");
        cx.note(format!("{files} changed after being indexed, so only names and docs were searched there"));
    }
}

/// In bytes.
fn budget(cx: &Context, args: &Args) -> usize {
    let asked = if args.has("budget") { args.count("budget") } else { TOKENS };
    let allowed = cx.setting.budget.map_or(usize::MAX, |budget| budget.saturating_sub(NOTES_BYTES));
    asked.saturating_mul(BYTES_PER_TOKEN).min(allowed)
}

fn document_of(rows: &Rows, read: impl FnOnce() -> Reading) -> Result<Rows> {
    Ok(if rows.is_empty() { Rows::none() } else { document(read()) })
}

fn document(reading: Reading) -> Rows {
    let mut rows = Rows::list(reading.symbols.into_iter().map(Item::Symbol));
    rows.document = (!reading.text.is_empty()).then_some(Document { notation: Notation::Text, text: reading.text });
    rows
}

fn source(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let around = u32::try_from(args.count("context")).unwrap_or(u32::MAX);
    let items = rows.items(cx.graph).collect_vec();
    Ok(rows.with_lazy_column("source", move |cx, row| {
        let lines = match &items[row] {
            Item::Symbol(id) => {
                let symbol = cx.graph.symbol(*id);
                symbol.file().map(|file| (file, symbol.start_line(), symbol.end_line()))
            }
            Item::Found(found) => {
                cx.graph.symbol(found.from).file().map(|file| (file, found.position.line, found.end_line))
            }
            item => item.spot(cx.graph).map(|spot| (spot.file, spot.position.line, spot.position.line)),
        };
        let text = |(file, first, last): (_, u32, u32)| {
            Some(cx.text(file)?.lines(first.saturating_sub(around), last.saturating_add(around)).to_owned())
        };
        Ok(lines.and_then(text).into())
    }))
}
