//! One self-contained page. Users' text reaches it only as JSON, and its script sets it only as text.

mod layout;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::LazyLock;

use itertools::Itertools;
use serde_json::{Value, json};

use super::line;
use crate::answer::{self, Answer, Chart, Excerpt, Illustration, Row, Shape, Subject};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = concat!(
    include_str!("dom.js"),
    include_str!("answer.js"),
    include_str!("table.js"),
    include_str!("source.js"),
    include_str!("details.js"),
    include_str!("viewport.js"),
    include_str!("graph.js"),
    include_str!("treemap.js"),
    include_str!("matrix.js"),
    include_str!("trend.js"),
    include_str!("page.js"),
);
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub fn write(answers: &[Answer], out: &mut impl Write) -> io::Result<()> {
    let data = json!({"answers": answers.iter().map(section).collect_vec(), "listings": listings(answers)});
    // With no `<` left in it, the data cannot close its element or open a comment.
    let data = data.to_string().replace('<', "\\u003c");
    write!(
        out,
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>tql</title>
<style>
{STYLE}</style>
<body>
<noscript>This page needs JavaScript.</noscript>
<script id="data" type="application/json">{data}</script>
<script type="module">
{SCRIPT}</script>
</body>
</html>
"#
    )
}

fn illustration(answer: &Answer) -> &Illustration {
    static NONE: LazyLock<Illustration> = LazyLock::new(Illustration::default);
    answer.illustration.as_deref().unwrap_or(&NONE)
}

/// The answer, and after it the same for each file if it has that.
fn parts(answer: &Answer) -> impl Iterator<Item = &Answer> {
    std::iter::once(answer).chain(&illustration(answer).by_file)
}

/// The `Listing`s that `answer.js` declares. Answers share them.
fn listings(answers: &[Answer]) -> Value {
    let mut merged = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (revision, lines) in answers.iter().flat_map(parts).flat_map(|part| &illustration(part).listings) {
        merged.entry(revision).or_default().extend(lines);
    }
    merged.into_iter().map(|(revision, lines)| json!({"revision": revision, "lines": lines})).collect()
}

/// The `Answer` that `answer.js` declares.
fn section(answer: &Answer) -> Value {
    let finest = parts(answer).last().unwrap_or(answer);
    let columns = columns(finest);
    let rows = parts(answer).flat_map(|part| {
        let excerpts = illustration(part).excerpts.iter().map(Vec::as_slice);
        part.rows.iter().zip(excerpts.chain(std::iter::repeat(&[][..])))
    });
    let chart = match &illustration(finest).chart {
        Chart::None => Value::Null,
        Chart::Graph(picture, excerpts) => layout::graph(picture, excerpts, answer.has_column("via")),
        Chart::Treemap(tiles) => layout::treemap(tiles),
        Chart::Matrix => json!({"type": "matrix"}),
        Chart::Trend => json!({"type": "trend"}),
    };
    json!({
        "title": answer.rule.as_ref().map_or(&illustration(answer).title, |rule| &rule.name),
        "doc": answer.rule.as_ref().map_or("", |rule| &rule.doc),
        "verdict": answer.verdict,
        "summary": match &illustration(answer).by_file {
            Some(by_file) => format!("the project and its {} scored files", by_file.total),
            None => answer.summary.clone(),
        },
        "notes": answer.notes,
        "document": answer.document.as_ref().map(|document| &document.text),
        "columns": columns,
        "rows": rows.map(|(row, excerpts)| table_row(row, &columns, excerpts)).collect_vec(),
        "chart": chart,
    })
}

/// The columns worth a reader's width: not those that others repeat, nor source, which the excerpt shows.
fn columns(answer: &Answer) -> Vec<&str> {
    let repeated: &[&str] = match answer.shape {
        Shape::Symbol => &["id", "language", "line", "end_line", "signature", "source"],
        Shape::Site => &["line", "column", "language", "name", "to_line", "access", "type_only", "deferred", "source"],
        Shape::Record => &[],
    };
    let has_changed = |column: &str| {
        let old = format!("old_{column}");
        answer.rows.iter().any(|row| row.field(&old).is_some_and(|value| *value != answer::Value::Null))
    };
    let columns =
        answer.columns.iter().map(String::as_str).filter(|&column| !repeated.contains(&column) || has_changed(column));
    columns.sorted_by_key(|&column| (column != "change", matches!(column, "text" | "at" | "signature"))).collect()
}

fn table_row(row: &Row, columns: &[&str], excerpts: &[Excerpt]) -> Value {
    let entries = row.entries();
    let cell = |&column: &&str| match (column, &row.subject, row.place()) {
        ("name", Subject::Symbol(symbol), _) if symbol.id != symbol.qualified => json!(symbol.qualified),
        ("file", Subject::Symbol(symbol), Some(place)) if symbol.id == place.file => json!(place.file),
        ("file", Subject::Symbol(_) | Subject::Site(_), Some(place)) => json!(place),
        ("from", Subject::Site(site), _) => json!(line::short(&site.from)),
        _ => match entries.iter().find(|(name, _)| *name == column) {
            Some((_, value)) if value.as_f64().is_some() => json!(line::cell(column, value).parse::<f64>().ok()),
            Some((_, answer::Value::Place(place))) if !place.text.is_empty() => json!(place.text.trim()),
            entry => json!(entry.map(|(name, value)| line::cell(name, value))),
        },
    };
    let target = match &row.subject {
        Subject::Site(site) => site.usage.as_ref().and_then(|usage| usage.to.as_deref()),
        _ => None,
    };
    // Records that name no symbol are drawn by their `from` and `to`.
    let ends =
        ["from", "to"].into_iter().filter(|_| row.symbol_id().is_none()).filter_map(|end| row.field(end)?.as_str());
    json!({
        "id": row.symbol_id().filter(|_| row.members().next().is_none()),
        "others": row.members().chain(target).chain(ends).collect_vec(),
        "via": row.field("via"),
        "cells": columns.iter().map(cell).collect_vec(),
        "excerpts": excerpts,
    })
}
