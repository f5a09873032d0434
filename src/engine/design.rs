//! What a branch does to the design as a whole, told in the notes of a `review`.

use std::time::Duration;

use itertools::Itertools;

use super::Request;
use super::program::Program;
use crate::answer::{Diagnostic, Row, Value};
use crate::history::Fallback;
use crate::query::definitions::Definitions;
use crate::query::parse::quote;
use crate::query::plan::Statement;
use crate::query::run::{Context, Setting};

/// The time that each question may add to a review.
const PATIENCE: Duration = Duration::from_secs(15);
const NAMED: usize = 5;

/// Makes the items of a note from the rows that differ.
type Items = fn(&[Row]) -> Vec<String>;

/// What is asked of both versions, and what a note on it starts with.
const QUESTIONS: [(&str, &str, Items); 4] = [
    ("matrix", "new dependencies between folders", dependencies),
    ("folder_cycles", "new cycles of folders", cycles),
    ("import_cycles", "new cycles of imports", cycles),
    ("health", "health", scores),
];

/// None unless the statement is a query that ends in `review`.
pub fn notes(statement: &Statement, setting: &Setting, definitions: &Definitions) -> Result<Vec<String>, Diagnostic> {
    let review = statement.query.steps.last().and_then(|step| step.call_of("review"));
    let Some(review) = review.filter(|_| statement.rule.is_none()) else { return Ok(Vec::new()) };
    let since = match review.has("since") {
        true => review.text("since").to_owned(),
        false => setting.code.repositories()?.base(None, Fallback::Never)?.name(),
    };
    let mut notes = Vec::new();
    for (question, title, items) in QUESTIONS {
        let query = format!("diff({question}, since={})", quote(&since));
        let cancel = setting.cancel.within(PATIENCE);
        let setting = Setting { cancel: &cancel, timeout: PATIENCE, ..*setting };
        let rows = Program::compile(setting.root, definitions, &Request::query(&query)).and_then(|program| {
            let cx = Context::new(&setting);
            let rows = cx.whole_rows(&program.statements[0].query);
            cx.check().and(rows)
        });
        match rows.map(|rows| items(&rows.into_iter().map(|(_, row)| row).collect_vec())) {
            Ok(items) if items.is_empty() => {}
            Ok(items) if items.len() <= NAMED => notes.push(format!("{title}: {}", items.join("; "))),
            Ok(items) => notes.push(format!(
                "{title}: {} and {} more in `{query}`",
                items[..NAMED].join("; "),
                items.len() - NAMED
            )),
            Err(fault) => notes.push(format!("`{query}` was left out: {}", fault.message)),
        }
    }
    Ok(notes)
}

fn with_change<'r>(rows: &'r [Row], change: &'r str) -> impl Iterator<Item = &'r Row> {
    rows.iter().filter(move |row| row.field("change").and_then(Value::as_str) == Some(change))
}

fn dependencies(rows: &[Row]) -> Vec<String> {
    let is_new = |row: &&Row| {
        row.field("change").and_then(Value::as_str) == Some("added")
            || row.field("old_to").is_some_and(Value::is_present)
    };
    rows.iter()
        .filter(is_new)
        .filter_map(|row| Some(format!("{} → {}", row.field("from")?, row.field("to")?)))
        .collect()
}

/// What is left of a cycle that shrank is no new one.
fn cycles(rows: &[Row]) -> Vec<String> {
    let members = |row: &Row| match row.field("members") {
        Some(Value::List(members)) => members.iter().map(Value::to_string).collect_vec(),
        _ => Vec::new(),
    };
    let former = with_change(rows, "deleted").map(members).collect_vec();
    let describe = |group: Vec<String>| {
        let old = former.iter().filter(|old| group.iter().any(|it| old.contains(it))).collect_vec();
        let joined = group.iter().filter(|it| !old.iter().any(|old| old.contains(it))).take(NAMED).join(", ");
        match old[..] {
            [] => Some(joined + if group.len() > NAMED { " and more" } else { "" }),
            [_] if joined.is_empty() => None,
            [old] => Some(format!("{joined} joined the cycle of {}", old[0])),
            _ => Some(format!("the cycles of {} became one", old.iter().map(|old| &old[0]).join(" and "))),
        }
    };
    with_change(rows, "added").map(members).filter_map(describe).collect()
}

fn scores(rows: &[Row]) -> Vec<String> {
    let moved = |row: &Row, name: &str, now: &Value| {
        let then = row.field(&format!("old_{name}")).filter(|then| then.as_f64().is_some())?;
        now.as_f64().map(|_| format!("{name} {then} → {now}"))
    };
    rows.iter().flat_map(|row| row.fields.iter().filter_map(move |(name, now)| moved(row, name, now))).collect()
}
