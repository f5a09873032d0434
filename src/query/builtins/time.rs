//! What differs between commits: the rows of any query, and the API.

use std::sync::Arc;

use itertools::Itertools;

use super::{Gives, Param, ParamType, Stage, Takes, Vocabulary};
use crate::analysis::api::{self, ApiChange, Subject};
use crate::analysis::syntax::language_of;
use crate::answer::difference::{Difference, differences, is_compared, without_lines};
use crate::answer::{Row, Value};
use crate::history::Fallback;
use crate::languages::{Conventions, Depth};
use crate::model::Marks;
use crate::query::plan::{Args, RowKind, Schema, Type};
use crate::query::run::{Context, Item, Past, Rows, check_size};
use crate::query::{Result, counted, limits, present};
use crate::snapshot::{FileView, Graph};

const QUERY: Param = Param::required("query", ParamType::Query);
const CHANGES: [&str; 3] = ["added", "deleted", "changed"];
const API_CHANGES: [&str; 3] = ["added", "removed", "changed"];

pub static VOCABULARY: Vocabulary = Vocabulary {
    title: "Other commits",
    pseudo_classes: &[],
    fields: &[],
    stages: &[
        Stage {
            name: "diff",
            params: &[QUERY, Param::default("since", ParamType::Text, "\"HEAD\"")],
            takes: Takes::Nothing,
            gives: Gives::Depends(|_, args| {
                let schema = schema_of(args)?.clone().with("change", Type::Choice(|| CHANGES.into()));
                Ok(compared(args).into_iter().fold(schema, |schema, (name, ty)| schema.with(&old(name), ty)))
            }),
            doc: "The rows of a query that differ from those at the merge base with `since`. If a field `x` changed, \
                  `old_x` has its old value. Lines that only moved do not count.",
            example: "diff(#write_row | callers, since=\"main\")",
            run: diff,
        },
        Stage {
            name: "trend",
            params: &[
                QUERY,
                Param::default("commits", ParamType::Count, "12"),
                Param::optional("days", ParamType::Count),
            ],
            takes: Takes::Nothing,
            gives: Gives::Depends(|_, args| {
                if !(1..=limits::COMMITS).contains(&args.count("commits")) {
                    return Err(args.error("commits", format!("a trend has from 1 to {} commits", limits::COMMITS)));
                }
                let dated = Schema::of(RowKind::Record).with("commit", Type::Text).with("date", Type::Text);
                Ok(match schema_of(args)? {
                    Schema { kind: RowKind::Record, added } => {
                        added.iter().fold(dated, |all, (name, ty)| all.with(name, *ty))
                    }
                    _ => dated.with("count", Type::Measure),
                })
            }),
            doc: "Runs a query at commits spread over the history, or over its last `days`, the oldest first. A query \
                  of symbols or sites gives their count.",
            example: "trend(.function | count, commits=4)",
            run: trend,
        },
        Stage {
            name: "api_changes",
            params: &[Param::optional("since", ParamType::Text)],
            takes: Takes::Nothing,
            gives: Gives::New(
                RowKind::Symbol,
                &[("change", Type::Choice(|| API_CHANGES.into())), ("breaking", Type::Flag), ("reason", Type::Text)],
            ),
            doc: "The public names and the routes that were added, removed or changed since a tag, or since the merge \
                  base with a branch (by default the main one). Breaking changes come first.",
            example: "api_changes(since=\"main\") | where(breaking)",
            run: api_changes,
        },
    ],
};

fn schema_of(args: &Args) -> Result<&Schema> {
    let schema = Some(&args.query("query").schema).filter(|schema| schema.kind != RowKind::Document);
    schema.ok_or_else(|| args.error("query", "rows are needed here, and this gives only text"))
}

/// The fields in which a row may have changed.
fn compared(args: &Args) -> Vec<(&str, Type)> {
    let schema = &args.query("query").schema;
    let own: &[_] = match schema.kind {
        RowKind::Symbol => &[("kind", Type::Text), ("signature", Type::Text)],
        RowKind::Use => &[("text", Type::Text), ("edge", Type::Text), ("access", Type::Text)],
        RowKind::Site => &[("text", Type::Text)],
        RowKind::Record | RowKind::Document => &[],
    };
    let added = schema.added.iter().map(|(name, ty)| (&**name, *ty)).filter(|(name, _)| is_compared(name));
    own.iter().copied().chain(added).unique_by(|&(name, _)| name).collect()
}

fn old(field: &str) -> String {
    format!("old_{field}")
}

fn diff(cx: &Context, args: &Args, _: Rows) -> Result<Rows> {
    let (query, fields) = (args.query("query"), compared(args).into_iter().map(|(name, _)| name).collect_vec());
    let version = cx.codebase().version(&cx.base(Some(args.text("since")), Fallback::Tip)?)?;
    let (before, after) = (cx.rows_at(&version, query)?, cx.whole_rows(query)?);
    let [old_rows, new_rows] = [&before, &after].map(|rows| rows.iter().map(|(_, row)| row).collect_vec());
    let row = |difference| match difference {
        Difference::Added(new) => (after[new].0.clone(), CHANGES[0], new_rows[new], None),
        Difference::Deleted(old) => {
            let past = Past { version: version.clone(), item: before[old].0.clone() };
            (Item::Past(Arc::new(past)), CHANGES[1], old_rows[old], None)
        }
        Difference::Changed { old, new } => (after[new].0.clone(), CHANGES[2], new_rows[new], Some(old_rows[old])),
    };
    let found = differences(&old_rows, &new_rows, &fields).into_iter().map(row).collect_vec();

    let mut rows = with_fields(found.iter().map(|(item, _, row, _)| (item.clone(), *row)), &query.schema)
        .with_column("change", found.iter().map(|&(_, change, ..)| change.into()).collect());
    for field in fields {
        let value = |(.., now, then): &(_, _, &Row, Option<&Row>)| {
            let then = then.and_then(|then| then.get(field));
            then.filter(|then| Some(without_lines(then)) != now.get(field).as_ref().map(without_lines))
                .unwrap_or_default()
        };
        rows = rows.with_column(&old(field), found.iter().map(value).collect());
    }
    let counts = found.iter().counts_by(|&(_, change, ..)| change);
    let tally = CHANGES.iter().filter_map(|change| Some(format!("{} {change}", counts.get(change)?))).join(", ");
    let tally = if tally.is_empty() {
        format!("no change in {}", counted(after.len(), query.schema.kind.noun()))
    } else {
        tally
    };
    rows.summary = Some(format!("{tally} since {}", version.name));
    Ok(rows)
}

fn trend(cx: &Context, args: &Args, _: Rows) -> Result<Rows> {
    let (query, days) =
        (args.query("query"), args.has("days").then(|| args.count("days").try_into().unwrap_or(u32::MAX)));
    let (is_counted, commits) =
        (query.schema.kind != RowKind::Record, cx.codebase().repositories()?.spread(args.count("commits"), days)?);
    let (mut points, mut total) = (Vec::new(), 0);
    // The newest is nearest to the work tree, and each is near the next.
    for (done, (rev, date)) in commits.iter().rev().enumerate() {
        // The query may have begun a task of its own since the last commit.
        cx.setting.cancel.begin("asking", commits.len(), "commits");
        cx.setting.cancel.advance(done);
        rev.notes.iter().for_each(|note| cx.note(note));
        let version = cx.codebase().version(rev);
        let rows = cx.rows_at(&*cx.check().and(Ok(version?))?, query)?;
        let (count, records) = (rows.len(), if is_counted { Vec::new() } else { rows });
        total += records.len();
        check_size(total, query.schema.added.len())?;
        points.push((rev.name(), date, count, records));
    }
    cx.setting.cancel.advance(1);
    points.reverse();
    if is_counted {
        let row = |(commit, date, count, _): (String, &String, usize, _)| {
            (Item::Nothing, [commit.into(), date.as_str().into(), count.into()])
        };
        return Ok(Rows::table(["commit", "date", "count"], points.into_iter().map(row)));
    }
    let records =
        || points.iter().flat_map(|(commit, date, _, rows)| rows.iter().map(move |(_, row)| (commit, date, row)));
    Ok(with_fields(records().map(|(.., row)| (Item::Nothing, row)), &query.schema)
        .with_column("commit", records().map(|(commit, ..)| commit.as_str().into()).collect())
        .with_column("date", records().map(|(_, date, _)| date.as_str().into()).collect()))
}

fn api_changes(cx: &Context, args: &Args, _: Rows) -> Result<Rows> {
    let code = cx.codebase();
    let version = code.version(&cx.base(args.has("since").then(|| args.text("since")), Fallback::Tip)?)?;
    let changes = api::api_changes(code.at(&version), code);
    cx.check()?;
    note_unjudged(cx, &version.graph);
    if api::public_files(&version.graph).is_empty() {
        cx.note(format!("no file at {} is known to be a package's entry, so only routes were compared", version.name));
    }
    let breaking = changes.iter().filter(|change| change.is_breaking()).count();
    let summary = format!("{} since {}, {breaking} breaking", counted(changes.len(), "change"), version.name);
    let row = |change: ApiChange| {
        let has = |test: fn(&api::Difference) -> bool| change.differences.iter().any(test);
        let (item, is_gone) = match change.subject {
            Subject::Old(id) => (Item::Past(Arc::new(Past { version: version.clone(), item: Item::Symbol(id) })), true),
            Subject::New(id) => (Item::Symbol(id), has(|it| matches!(it, api::Difference::Unexported(_)))),
        };
        let is_new = version.graph.symbol_with_id(&change.subject.view([&version.graph, cx.graph]).id_text()).is_none();
        // What gains a public name and also breaks its old users has changed.
        let is_added = has(|it| *it == api::Difference::Added) && (is_new || !change.is_breaking())
            || is_new && has(|it| *it == api::Difference::Abstract);
        let how = API_CHANGES[if is_gone {
            1
        } else if is_added {
            0
        } else {
            2
        }];
        let would_break = has(api::Difference::is_breaking);
        let reason = change
            .differences
            .iter()
            .filter(|it| it.is_breaking() == would_break)
            .dedup_by(|a, b| matches!((a, b), (api::Difference::Removed(_), api::Difference::Removed(_))))
            .map(present::api_difference)
            .chain((would_break && !change.is_promised).then(|| "it is for the project's own use".to_owned()))
            .join("; ");
        (item, [how.into(), change.is_breaking().into(), reason.into()])
    };
    let mut rows = Rows::table(["change", "breaking", "reason"], changes.into_iter().map(row));
    rows.summary = Some(summary);
    Ok(rows)
}

/// Tells of the changed files whose public names may not all have been compared.
fn note_unjudged(cx: &Context, old: &Graph) {
    let offered = cx.graph.marked(Marks::EXPORTED) - cx.graph.marked(Marks::TEST);
    let is_edited =
        |file: &FileView| old.file_at(file.path()).is_none_or(|old| old.content_hash() != file.content_hash());
    let is_unjudged = |&file: &FileView| match language_of(file).filter(|it| it.template.is_none()).map(|it| it.depth) {
        Some(Depth::Full) => !file.syntax_errors().is_empty(),
        Some(Depth::Scope) => offered.range_cardinality(file.symbol().0 + 1..file.symbols().end) > 0,
        _ => false,
    };
    let is_promised = |file: &FileView| !Conventions::of(file.language()).internal_files.contains(file.path());
    if let files @ [first, ..] =
        &cx.graph.files().filter(is_edited).filter(is_promised).filter(is_unjudged).collect_vec()[..]
    {
        let (count, first) = (counted(files.len(), "changed file"), first.path());
        cx.note(format!(
            "syntax errors or a language without full resolution may hide changes in {count}, such as {first}"
        ));
    }
}

/// The items, with the fields that stages had added to their rows.
fn with_fields<'r>(rows: impl Iterator<Item = (Item, &'r Row)>, schema: &Schema) -> Rows {
    let (items, rows): (Vec<_>, Vec<_>) = rows.unzip();
    let values = |name: &str| rows.iter().map(|row| row.field(name).cloned().unwrap_or(Value::Null)).collect();
    schema.added.iter().fold(Rows::list(items), |all, (name, _)| all.with_column(name, values(name)))
}
