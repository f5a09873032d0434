//! One self-contained page. Users' text reaches it only as JSON, and its script sets it only as text.

mod layout;

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::{Value, json};

use super::line;
use crate::answer::{Answer, Illustration, Row, Shape, Subject};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str =
    concat!(include_str!("dom.js"), include_str!("table.js"), include_str!("pictures.js"), include_str!("page.js"));
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub fn write(answers: &[Answer], out: &mut impl Write) -> io::Result<()> {
    // With no `<` left in it, the data cannot close its element or open a comment.
    let data = Value::from_iter(answers.iter().map(section)).to_string().replace('<', "\\u003c");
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
<script id="answers" type="application/json">{data}</script>
<script type="module">
{SCRIPT}</script>
</body>
</html>
"#
    )
}

/// The `Answer` that `page.js` declares.
fn section(answer: &Answer) -> Value {
    let none = Illustration::default();
    let illustration = answer.illustration.as_deref().unwrap_or(&none);
    let columns = columns(answer);
    let graph = layout::graph(&illustration.picture);
    json!({
        "title": answer.rule.as_ref().map_or(&illustration.title, |rule| &rule.name),
        "doc": answer.rule.as_ref().map_or("", |rule| &rule.doc),
        "verdict": answer.verdict,
        "summary": answer.summary,
        "notes": answer.notes.iter().chain(illustration.picture.notes.iter().filter(|_| !graph.is_null())).collect_vec(),
        "document": answer.document.as_ref().map(|document| &document.text),
        "columns": columns,
        "rows": answer.rows.iter().map(|row| table_row(row, &columns)).collect_vec(),
        "graph": graph,
        "treemap": layout::treemap(&illustration.tiles),
        "excerpts": illustration.excerpts,
    })
}

/// The columns worth a reader's width: not those that others repeat, nor source, which the excerpt shows.
fn columns(answer: &Answer) -> Vec<&str> {
    let repeated: &[&str] = match answer.shape {
        Shape::Symbol => &["id", "language", "line", "end_line", "signature", "source"],
        Shape::Site => &["line", "column", "language", "name", "to_line", "access", "type_only", "deferred", "source"],
        Shape::Record => &[],
    };
    let columns = answer.columns.iter().map(String::as_str).filter(|column| !repeated.contains(column));
    columns.sorted_by_key(|&column| column == "text").collect()
}

fn table_row(row: &Row, columns: &[&str]) -> Value {
    let entries = row.entries();
    let cell = |&column: &&str| match (column, &row.subject, row.place()) {
        ("name", Subject::Symbol(symbol), _) if symbol.id != symbol.qualified => json!(symbol.qualified),
        ("file", Subject::Symbol(symbol), Some(place)) if symbol.id == place.file => json!(place.file),
        ("file", Subject::Symbol(_) | Subject::Site(_), Some(place)) => json!(place),
        ("from", Subject::Site(site), _) => json!(line::short(&site.from)),
        _ => match entries.iter().find(|(name, _)| *name == column) {
            Some((_, value)) if value.as_f64().is_some() => json!(line::cell(column, value).parse::<f64>().ok()),
            entry => json!(entry.map(|(name, value)| line::cell(name, value))),
        },
    };
    let place = row
        .place()
        .map(|place| json!({"file": place.file, "line": place.line, "focus": row.focus().map(|place| place.line)}));
    json!({"id": row.symbol_id(), "place": place, "cells": columns.iter().map(cell).collect_vec()})
}
