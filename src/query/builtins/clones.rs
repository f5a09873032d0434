//! Copied code, and the members of groups.

use std::sync::Arc;

use itertools::Itertools;

use super::quality::{handwritten, names, parsed};
use super::{Gives, Param, ParamType, Stage, Takes, Vocabulary};
use crate::analysis::grep::files_of;
use crate::analysis::quality::clones::{self, Difference, Fragment, Group, Likeness, Lines, Thresholds, Unit};
use crate::answer::{Code, Diagnostic, Value};
use crate::model::Position;
use crate::query::Result;
use crate::query::plan::{Args, RowKind, Schema, Type};
use crate::query::run::{Context, Found, Item, Rows};
use crate::snapshot::{Graph, SymbolId};

/// How many differences a group lists.
const MOST_DIFFERENCES: usize = 8;

pub static VOCABULARY: Vocabulary = Vocabulary {
    title: "Clones and groups",
    pseudo_classes: &[],
    fields: &[],
    stages: &[
        Stage {
            name: "clones",
            params: &[
                Param::default("min_similarity", ParamType::Fraction, "0.75"),
                Param::default("min_lines", ParamType::Count, "5"),
                Param::default("min_nodes", ParamType::Count, "40"),
            ],
            takes: Takes::SymbolsOrProject,
            gives: Gives::New(
                RowKind::Record,
                &[
                    ("type", Type::Choice(names::<Likeness>)),
                    ("similarity", Type::Measure),
                    ("size", Type::Measure),
                    ("lines", Type::Measure),
                    ("members", Type::Path),
                    ("unit", Type::Choice(names::<Unit>)),
                    ("ranges", Type::List),
                    ("differences", Type::List),
                ],
            ),
            doc: "Groups of functions or blocks that are `exact`, `renamed`, `near_miss` or `semantic` copies of each \
                  other. Those with the most `lines` to save come first.",
            example: "clones(min_lines=2, min_nodes=10)",
            run: clones,
        },
        Stage {
            name: "ungroup",
            params: &[Param::default("ranges", ParamType::Flag, "false")],
            takes: Takes::Any,
            gives: Gives::Depends(ungrouped),
            doc: "Turns groups, such as cycles or clones, into their `members`, once each, in the order of the groups. \
                  With `ranges=true`, a site for each copy that `clones` found, with its `lines`.",
            example: "cycles(calls) | ungroup",
            run: |cx, args, rows| if args.flag("ranges") { copies(cx, &rows) } else { members(cx, &rows) },
        },
    ],
};

fn clones(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let (code, graph, symbols) = (cx.codebase(), cx.graph, handwritten(cx, args, &rows));
    let (similarity, lines, nodes) = (args.number("min_similarity"), args.count("min_lines"), args.count("min_nodes"));
    let digests = parsed(cx, files_of(code, &symbols))?;
    let groups = clones::find(code, &digests, &symbols, Thresholds { similarity, lines, nodes });
    cx.check()?;
    let record = |group: &Group| {
        let Fragment { symbol, span, .. } = group.members[0];
        let item = match group.unit {
            Unit::Function => Item::Symbol(symbol),
            Unit::Block => site(graph, symbol, span.line, span.end_line),
        };
        let lines = |it: &Fragment| Lines { file: it.file, first: it.span.line, last: it.span.end_line };
        let values = [
            <&str>::from(group.likeness).into(),
            // Rounding down keeps 1 for copies of one shape.
            ((group.similarity * 100.0 + 1e-9).floor() / 100.0).into(),
            group.members.len().into(),
            group.lines.into(),
            group.symbols().map(|member| graph.symbol(member).id_text()).collect(),
            <&str>::from(group.unit).into(),
            group.members.iter().map(|member| range(graph, lines(member))).collect(),
        ];
        (item, values)
    };
    let rows =
        Rows::table(["type", "similarity", "size", "lines", "members", "unit", "ranges"], groups.iter().map(record));
    Ok(rows.with_lazy_column("differences", move |cx, row| cx.check().map(|()| differences(cx.graph, &groups[row]))))
}

fn site(graph: &Graph, from: SymbolId, line: u32, end_line: u32) -> Item {
    let (position, name) = (Position { line, column: 1 }, graph.symbol(from).name().to_owned());
    Item::Found(Arc::new(Found { from, position, end_line, name }))
}

/// As in `shop/db.py:12-30`.
fn range(graph: &Graph, Lines { file, first, last }: Lines) -> String {
    format!("{}:{}", graph.symbol(file).path().unwrap_or_default(), [first, last].iter().dedup().format("-"))
}

fn differences(graph: &Graph, group: &Group) -> Value {
    let (first, copies) = (&group.members[0], &group.members[1..]);
    let mut all = copies.iter().flat_map(|copy| clones::differences(first, copy)).unique().collect_vec();
    // Lines say more than words.
    all.sort_by_key(|difference| matches!(difference, Difference::Replaced(..)));
    let describe = |difference: &Difference| match difference {
        Difference::Added(lines) => format!("added {}", range(graph, *lines)),
        Difference::Removed(lines) => format!("removed {}", range(graph, *lines)),
        Difference::Moved(lines) => format!("moved {}", range(graph, *lines)),
        Difference::Replaced(old, new) => format!("{old} -> {new}"),
    };
    let more = (all.len() > MOST_DIFFERENCES).then(|| format!("and {} more", all.len() - MOST_DIFFERENCES));
    all.iter().take(MOST_DIFFERENCES).map(describe).chain(more).collect()
}

fn ungrouped(input: &Schema, args: &Args) -> Result<Schema> {
    let lacks =
        |field, hint| Err(Diagnostic::new(Code::Shape, format!("`ungroup` needs rows with `{field}`")).hint(hint));
    match args.flag("ranges") {
        _ if input.column("members").is_none() => lacks("members", "`cycles`, `clones` and `communities` give them"),
        true if input.column("ranges").is_none() => lacks("ranges", "`clones` gives them"),
        true => Ok(Schema::of(RowKind::Site).with("lines", Type::Measure)),
        false => Ok(Schema::of(RowKind::Symbol)),
    }
}

fn texts(list: &Value) -> impl Iterator<Item = &str> {
    let items = if let Value::List(items) = list { &items[..] } else { &[] };
    items.iter().filter_map(Value::as_str)
}

fn members(cx: &Context, rows: &Rows) -> Result<Rows> {
    let lists = rows.column(cx, "members")?;
    let symbols = lists.iter().flat_map(texts).unique().filter_map(|id| cx.graph.symbol_with_id(id));
    Ok(Rows::list(symbols.map(Item::Symbol)))
}

fn copies(cx: &Context, rows: &Rows) -> Result<Rows> {
    let (members, ranges) = (rows.column(cx, "members")?, rows.column(cx, "ranges")?);
    let copy = |(id, range): (&str, &str)| {
        let lines = range.rsplit_once(':')?.1;
        let (first, last) = lines.split_once('-').unwrap_or((lines, lines));
        let (first, last): (u32, u32) = (first.parse().ok()?, last.parse().ok()?);
        let item = site(cx.graph, cx.graph.symbol_with_id(id)?, first, last);
        Some((item, [last.checked_sub(first)?.saturating_add(1).into()]))
    };
    let all = members.iter().zip(&ranges).flat_map(|(members, ranges)| texts(members).zip(texts(ranges)));
    Ok(Rows::table(["lines"], all.unique().filter_map(copy)))
}
