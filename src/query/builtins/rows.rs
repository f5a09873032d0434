//! Stages that keep, drop, join and order rows of any shape.

use std::cmp::Ordering;

use itertools::Itertools;

use super::{Gives, Param, ParamType, Stage, Takes, Vocabulary};
use crate::answer::{Code, Diagnostic, Value};
use crate::model::Kind;
use crate::query::Result;
use crate::query::plan::{Args, ExprKind, RowKind, Schema, Type};
use crate::query::run::{Context, Item, Rows};
use crate::snapshot::Graph;

/// The field that shows a computed sort key.
const SORT_KEY: &str = "sort_key";
const TEST: &[Param] = &[Param::required("test", ParamType::Test)];
const COUNT: &[Param] = &[Param::required("n", ParamType::Count)];

pub const WHERE: Stage = Stage {
    name: "where",
    params: TEST,
    takes: Takes::Any,
    gives: Gives::Same(&[]),
    doc: "The rows for which an expression or a selector holds. `Q | selector` is short for it.",
    example: ".function | where(complexity > 3 and not :test)",
    run: |cx, args, rows| keep(cx, args, rows, true),
};

pub static VOCABULARY: Vocabulary = Vocabulary {
    title: "Rows",
    pseudo_classes: &[],
    fields: &[],
    stages: &[
        WHERE,
        Stage {
            name: "exclude",
            params: TEST,
            takes: Takes::Any,
            gives: Gives::Same(&[]),
            doc: "The rows for which an expression or a selector does not hold.",
            example: "#save | exclude(:in(shop/cache.py))",
            run: |cx, args, rows| keep(cx, args, rows, false),
        },
        Stage {
            name: "union",
            params: &[Param::required("rows", ParamType::Query)],
            takes: Takes::Any,
            gives: Gives::Depends(united),
            doc: "The rows, and those of another query that are not among them.",
            example: "#ping | union(#read_row | callers)",
            run: union,
        },
        Stage {
            name: "sort",
            params: &[Param::required("by", ParamType::Order), Param::optional("desc", ParamType::Flag)],
            takes: Takes::Any,
            gives: Gives::Depends(|input, args| {
                Ok(match &args.order("by").0.kind {
                    ExprKind::Field(field) => input.clone().with(field.name, field.ty),
                    ExprKind::Column(_) => input.clone(),
                    _ => input.clone().with(SORT_KEY, args.order("by").0.ty),
                })
            }),
            doc: "Sorts measures highest first, and text and positions (`name`, `line`, `depth`) lowest first. \
                  `by=-field` is `desc=true`. Equal rows keep their order, and nulls come last.",
            example: ".function | sort(by=complexity)",
            run: sort,
        },
        Stage {
            name: "take",
            params: COUNT,
            takes: Takes::Any,
            gives: Gives::Same(&[]),
            doc: "The first `n` rows.",
            example: ".function | take(3)",
            run: |cx, args, rows| Ok(rows.slice(cx.graph, 0, args.count("n"))),
        },
        Stage {
            name: "skip",
            params: COUNT,
            takes: Takes::Any,
            gives: Gives::Same(&[]),
            doc: "All but the first `n` rows.",
            example: ".class | skip(1)",
            run: |cx, args, rows| Ok(rows.slice(cx.graph, args.count("n"), args.needed.unwrap_or(usize::MAX))),
        },
        Stage {
            name: "files",
            params: &[],
            takes: Takes::SymbolsOrSites,
            gives: Gives::New(RowKind::Symbol, &[]),
            doc: "Each row's file, once.",
            example: "#read_row | callers | files",
            run: files,
        },
        Stage {
            name: "symbols",
            params: &[],
            takes: Takes::SymbolsOrSites,
            gives: Gives::New(RowKind::Symbol, &[]),
            doc: "The innermost symbol around each site, once. A symbol gives itself.",
            example: "sites(calls, to=#open_db) | symbols",
            run: symbols,
        },
    ],
};

fn keep(cx: &Context, args: &Args, rows: Rows, wanted: bool) -> Result<Rows> {
    let test = args.expr("test");
    if let (ExprKind::Is(selector), Some(set)) = (&test.kind, rows.as_set()) {
        let matching = cx.matching(selector, set)?;
        return Ok(Rows::symbols(if wanted { matching } else { set - matching }));
    }
    let kept = cx.test(test, &rows)?.into_iter().positions(|holds| holds == wanted).collect_vec();
    Ok(rows.pick(cx.graph, &kept))
}

fn united(input: &Schema, args: &Args) -> Result<Schema> {
    let other = &args.query("rows").schema;
    let kind = match (input.kind, other.kind) {
        (a, b) if a == b => a,
        (RowKind::Use, RowKind::Site) | (RowKind::Site, RowKind::Use) => RowKind::Site,
        (a, b) => {
            let error = Diagnostic::new(Code::Shape, format!("`union` cannot add {}s to {}s", b.noun(), a.noun()));
            return Err(
                error.hint("`| symbols` turns sites into symbols, and `| select(..)` turns either into records")
            );
        }
    };
    Ok(other.added.iter().fold(Schema { kind, ..input.clone() }, |schema, (name, ty)| schema.with(name, *ty)))
}

fn union(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let (graph, query) = (cx.graph, args.query("rows"));
    let other = cx.rows(query)?;
    if let Some((ours, theirs)) = rows.as_set().zip(other.as_set()) {
        return Ok(Rows::symbols(ours | theirs));
    }
    let all = rows.append(graph, &other);
    if query.schema.kind == RowKind::Record {
        return Ok(all);
    }
    let items = all.items(graph).collect_vec();
    let places = items.iter().map(|item| place(graph, item)).collect_vec();
    let mut order = (0..items.len()).unique_by(|&row| &places[row]).collect_vec();
    // Rows that a stage has ranked stay as they are, with the new ones after them.
    if places[..rows.len()].is_sorted() && places[rows.len()..].is_sorted() {
        order.sort_by_key(|&row| &places[row]);
    }
    Ok(all.pick(graph, &order))
}

/// A key that tells items apart, and sorts them by file and line.
fn place<'a>(graph: &'a Graph, item: &'a Item) -> (u64, u32, u32, u64, &'a str) {
    match (item, item.spot(graph)) {
        (Item::Symbol(symbol), _) => (graph.order(*symbol), 0, 0, 0, ""),
        (Item::Deleted(deleted), _) => (u64::MAX, 0, 0, 0, &deleted.row.id),
        (Item::Past(past), _) => {
            let (file, line, column, site, name) = place(&past.version.graph, &past.item);
            (u64::MAX, line, column, site ^ file, name)
        }
        (_, Some(spot)) => {
            let site = if let Item::Use(site) = item { graph.site_order(*site) } else { u64::MAX };
            (graph.order(spot.file.symbol()), spot.position.line, spot.position.column, site, spot.name)
        }
        (_, None) => (u64::MAX, 0, 0, 0, ""),
    }
}

fn sort(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let (key, negated) = args.order("by");
    let descending =
        if args.has("desc") { args.flag("desc") } else { negated || matches!(key.ty, Type::Measure | Type::Flag) };
    let keys = cx.values(key, &rows)?;
    let compare = |&a: &usize, &b: &usize| {
        let by_key = match (&keys[a], &keys[b]) {
            (Value::Null, Value::Null) => Ordering::Equal,
            (Value::Null, _) => Ordering::Greater,
            (_, Value::Null) => Ordering::Less,
            (a, b) if descending => b.total_cmp(a),
            (a, b) => a.total_cmp(b),
        };
        by_key.then(a.cmp(&b))
    };
    let mut order = (0..rows.len()).collect_vec();
    // One row is always kept, so that an empty answer is blamed on the right stage.
    if let Some(needed) = args.needed.map(|needed| needed.max(1)).filter(|&needed| needed < order.len()) {
        order.select_nth_unstable_by(needed, compare);
        order.truncate(needed);
    }
    order.sort_unstable_by(compare);
    let name = match &key.kind {
        ExprKind::Column(_) => return Ok(rows.pick(cx.graph, &order)),
        ExprKind::Field(field) => field.name,
        _ => SORT_KEY,
    };
    Ok(rows.pick(cx.graph, &order).with_column(name, order.iter().map(|&row| keys[row].clone()).collect()))
}

fn files(cx: &Context, _: &Args, rows: Rows) -> Result<Rows> {
    let graph = cx.graph;
    let file = |item: Item| match &item {
        Item::Symbol(symbol) => graph.symbol(*symbol).file().map(|file| file.symbol().0),
        Item::Deleted(deleted) => {
            let path = &deleted.row.place.as_ref()?.file;
            let file = graph.file_at(path).map(|file| file.symbol().0);
            if file.is_none() {
                cx.note(format!("{path} is deleted, so `files` leaves it out"));
            }
            file
        }
        _ => item.spot(graph).map(|spot| spot.file.symbol().0),
    };
    Ok(Rows::symbols(rows.items(graph).filter_map(file).collect()))
}

fn symbols(cx: &Context, _: &Args, rows: Rows) -> Result<Rows> {
    let first = rows.items(cx.graph).next();
    if let Some(Item::Symbol(_) | Item::Deleted(_)) = first {
        if rows.symbol_set(cx.graph).is_subset(&cx.graph.of_kind(Kind::File)) {
            cx.note("`symbols` leaves a file as it is; `members(depth=all)` gives what is in it");
        }
        return Ok(rows.with_only_columns(&[]));
    }
    Ok(Rows::symbols(rows.symbol_set(cx.graph)))
}
