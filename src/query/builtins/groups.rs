//! Stages that compute fields: for each row, for each group, or for all.

use itertools::Itertools;

use super::fields::{methods, of_routes};
use super::{CATALOG, Gives, Param, ParamType, Stage, Takes, Vocabulary};
use crate::answer::{Code, Value};
use crate::query::Result;
use crate::query::plan::{Args, ExprKind, Named, RowKind, Schema, Type};
use crate::query::run::{Context, Item, Rows, check_size};
use crate::snapshot::SymbolId;

const FIELDS: &[Param] = &[Param::required("fields", ParamType::Fields)];

pub static VOCABULARY: Vocabulary = Vocabulary {
    title: "Records",
    pseudo_classes: &[],
    fields: &[],
    stages: &[
        Stage {
            name: "select",
            params: FIELDS,
            takes: Takes::Any,
            gives: Gives::Depends(|_, args| Ok(with_fields(Schema::of(RowKind::Record), args.fields("fields")))),
            doc: "A record for each row, with only these fields. A computed one is written `name=expression`.",
            example: ".function | select(name, file, callers=count(callers))",
            run: |cx, args, rows| {
                let measured = cx.measured_columns();
                let names = args.fields("fields").iter().map(|field| &field.name).chain(&measured);
                let names = names.map(|name| &**name).collect_vec();
                let rows = per_value(cx, args, add(cx, args, rows)?, "path", known_addresses);
                Ok(per_value(cx, args, rows, "method", methods).with_only_columns(&names))
            },
        },
        Stage {
            name: "add",
            params: FIELDS,
            takes: Takes::Any,
            gives: Gives::Depends(added),
            doc: "The rows as they are, with more fields.",
            example: ".function | add(fan_in, density=complexity / lines)",
            run: add,
        },
        Stage {
            name: "group",
            params: &[Param::required("by", ParamType::Groups)],
            takes: Takes::Any,
            gives: Gives::Depends(|_, args| {
                let (keys, aggregations) = args.groups("by");
                let schema = with_fields(Schema::of(RowKind::Record), keys).with("count", Type::Measure);
                Ok(with_fields(schema, aggregations.iter().map(|aggregation| &aggregation.field)))
            }),
            doc: "A record for each value of the keys, in their order, with `count` and each \
                  `name=aggregate(expression)`. With no key, all rows are one group.",
            example: ".function | group(by=file, total=sum(complexity))",
            run: group,
        },
        Stage {
            name: "count",
            params: &[],
            takes: Takes::Any,
            gives: Gives::New(RowKind::Record, &[("count", Type::Measure)]),
            doc: "One record with the number of rows.",
            example: ".class | count",
            run: |_, _, rows| Ok(Rows::table(["count"], [(Item::Nothing, [rows.len().into()])])),
        },
    ],
};

fn with_fields<'a>(schema: Schema, fields: impl IntoIterator<Item = &'a Named>) -> Schema {
    fields.into_iter().fold(schema, |schema, field| schema.with(&field.name, field.expr.ty))
}

fn added(input: &Schema, args: &Args) -> Result<Schema> {
    let hides = |field: &&Named| {
        CATALOG.field(input.kind, &field.name).is_some()
            && !matches!(field.expr.kind, ExprKind::Field(read) if *read.name == *field.name)
    };
    match args.fields("fields").iter().filter(|field| input.column(&field.name).is_none()).find(hides) {
        Some(field) => {
            let message = format!("these {}s already have a field `{}`", input.kind.noun(), field.name);
            Err(field.expr.origin.error(Code::Argument, message).hint("give the new one another name"))
        }
        None => Ok(with_fields(input.clone(), args.fields("fields"))),
    }
}

fn add(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let fields = args.fields("fields");
    check_size(rows.len(), rows.width() + fields.len())?;
    fields.iter().try_fold(rows, |rows, field| {
        let values = cx.values(&field.expr, &rows)?;
        Ok(rows.with_column(&field.name, values))
    })
}

/// A listing has a route once for each of the values that it has in `field`.
fn per_value(
    cx: &Context,
    args: &Args,
    rows: Rows,
    field: &str,
    read: fn(&Context, &[SymbolId]) -> Vec<Vec<String>>,
) -> Rows {
    let is_meant = |named: &&Named| matches!(named.expr.kind, ExprKind::Field(own) if own.name == field);
    let Some(column) = args.fields("fields").iter().find(is_meant) else { return rows };
    let symbols = rows.items(cx.graph).filter_map(|item| if let Item::Symbol(id) = item { Some(id) } else { None });
    let values = read(cx, &symbols.collect_vec());
    if values.len() != rows.len() || values.iter().all(|all| all.len() < 2) {
        return rows;
    }
    let each = values.iter().enumerate().flat_map(|(index, all)| {
        (0..all.len().max(1)).map(move |at| (index, Value::from(all.get(at).map(String::as_str))))
    });
    let (indices, values): (Vec<_>, Vec<_>) = each.unzip();
    rows.pick(cx.graph, &indices).with_column(&column.name, values)
}

/// The first address of each route, and the others whose start is known.
fn known_addresses(cx: &Context, symbols: &[SymbolId]) -> Vec<Vec<String>> {
    of_routes(cx, symbols, |route| {
        let known = route.addresses.iter().enumerate().filter(|(at, address)| *at == 0 || !address.starts_with("/*"));
        known.map(|(_, address)| address.clone()).collect()
    })
}

fn group(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let (keys, aggregations) = args.groups("by");
    check_size(rows.len(), keys.len())?;
    let columns: Vec<_> = keys.iter().map(|key| cx.values(&key.expr, &rows)).try_collect()?;
    let compare = |&a: &usize, &b: &usize| {
        columns
            .iter()
            .map(|column| column[a].total_cmp(&column[b]))
            .fold(std::cmp::Ordering::Equal, std::cmp::Ordering::then)
    };
    let order = (0..rows.len()).sorted_by(compare).collect_vec();
    let groups =
        if keys.is_empty() { vec![&order[..]] } else { order.chunk_by(|a, b| compare(a, b).is_eq()).collect() };

    let mut records = Rows::table(["count"], groups.iter().map(|group| (Item::Nothing, [group.len().into()])));
    for (key, column) in keys.iter().zip(&columns) {
        records = records.with_column(&key.name, groups.iter().map(|group| column[group[0]].clone()).collect());
    }
    for aggregation in aggregations {
        let mut values = cx.values(&aggregation.field.expr, &rows)?;
        let aggregate = |group: &&[usize]| {
            let members = group.iter().map(|&row| std::mem::take(&mut values[row]));
            (aggregation.aggregate.apply)(members.filter(|value| *value != Value::Null).collect())
        };
        records = records.with_column(&aggregation.field.name, groups.iter().map(aggregate).collect());
    }
    Ok(records)
}
