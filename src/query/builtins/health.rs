//! The words that `tql/health.tql` is written in.

use itertools::Itertools;
use roaring::RoaringBitmap;

use super::{Cost, Gives, Param, ParamType, PseudoClass, Stage, Takes, Test, Vocabulary};
use crate::analysis::grep::files_of;
use crate::analysis::quality::lines_covered;
use crate::answer::{Code, Diagnostic, Value};
use crate::model::Kind;
use crate::query::Result;
use crate::query::plan::{Args, RowKind, Schema, Type};
use crate::query::run::{Context, Item, Rows, Spot};
use crate::snapshot::{Graph, SymbolId};

/// How many offenders each category names.
const WORST: usize = 3;
const CARD: &[(&str, Type)] =
    &[("file", Type::Path), ("score", Type::Measure), ("weight", Type::Measure), ("worst", Type::List)];

pub static VOCABULARY: Vocabulary = Vocabulary {
    title: "Health",
    pseudo_classes: &[PseudoClass {
        name: "under_rules",
        params: &[Param::default("rule", ParamType::Rule, "*")],
        doc: "could break a rule: everything, or nothing where there is no `deny` or `warn` rule",
        example: "warn long = .function[lines>5]; .file:under_rules",
        test: Test::Keep(Cost::Walk, |_, args, symbols| {
            Ok(if args.queries("rule").next().is_none() { RoaringBitmap::new() } else { symbols.clone() })
        }),
    }],
    fields: &[],
    stages: &[
        Stage {
            name: "scorecard",
            params: &[],
            takes: Takes::SymbolsSitesOrProject,
            gives: Gives::New(RowKind::Record, CARD),
            doc: "An empty record for `category` to add scores to: one for the project, or one for each file of the \
                  rows.",
            example: ".file | scorecard",
            run: scorecard,
        },
        Stage {
            name: "category",
            params: &[
                Param::required("name", ParamType::Text),
                Param::required("faults", ParamType::Query),
                Param::default("among", ParamType::Symbols, ".file"),
                Param::default("zero_at", ParamType::Fraction, "1"),
                Param::default("weight", ParamType::Number, "1"),
            ],
            takes: Takes::Any,
            gives: Gives::Depends(with_category),
            doc: "Adds a score to each record of a `scorecard`: 100 if `faults` cover no line of `among`, falling to 0 \
                  when they cover the share `zero_at`; null if `among` is empty. `score` is the weighted mean so far, \
                  and `worst` names the first faults.",
            example: "scorecard | category(size, faults=.function[lines>5], among=.function)",
            run: category,
        },
    ],
};

fn scorecard(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let card = |item, path: &str| (item, [path.into(), Value::Null, 0.0.into(), Value::List(Vec::new())]);
    let files = files_of(cx.codebase(), &(rows.symbol_set(cx.graph) - cx.graph.texts()));
    let cards = match args.opens && !files.is_empty() {
        true => vec![card(Item::Nothing, ".")],
        false => files.into_iter().map(|file| card(Item::Symbol(file.symbol()), file.path())).collect(),
    };
    Ok(Rows::table(["file", "score", "weight", "worst"], cards))
}

fn with_category(input: &Schema, args: &Args) -> Result<Schema> {
    let name = args.text("name");
    if CARD.iter().any(|(field, _)| input.column(field).is_none()) {
        Err(Diagnostic::new(Code::Shape, "`category` needs the records of `scorecard`")
            .hint("put `scorecard` before it"))
    } else if input.column(name).is_some() {
        Err(args.error("name", format!("the records already have a field `{name}`")))
    } else if matches!(args.query("faults").schema.kind, RowKind::Record | RowKind::Document) {
        Err(args
            .error("faults", "`faults` must be symbols or sites")
            .hint("`| ungroup` turns groups into their members"))
    } else if args.number("zero_at") == 0.0 {
        Err(args.error("zero_at", "this share must be above 0"))
    } else if args.number("weight") < 0.0 {
        Err(args.error("weight", "a weight cannot be negative"))
    } else {
        Ok(input.clone().with(name, Type::Measure))
    }
}

fn category(cx: &Context, args: &Args, cards: Rows) -> Result<Rows> {
    let (graph, name, weight) = (cx.graph, args.text("name"), args.number("weight"));
    let mut own = vec![Value::Null; cards.len()];
    let faults = match (!cards.is_empty()).then(|| cx.rows(args.query("faults"))) {
        Some(Err(error)) if error.code == Code::History => {
            cx.note(format!("`{name}` is not scored: {}", error.message));
            return Ok(cards.with_column(name, own));
        }
        Some(faults) => faults?,
        None => return Ok(cards.with_column(name, own)),
    };
    let among = cx.symbols(args.selector("among"))? - graph.texts();
    let whole = faults.items(graph).filter_map(|item| if let Item::Symbol(id) = item { Some(id.0) } else { None });
    let (faulty, judged) = (whole.collect(), lines_covered(graph, &among));
    let mut spoiled = lines_covered(graph, &faulty);
    for item in faults.items(graph) {
        if let Some(Spot { file, position, .. }) = item.spot(graph) {
            let end_line = if let Item::Found(found) = &item { found.end_line } else { position.line };
            spoiled.entry(file.symbol()).or_default().insert_range(position.line..=end_line);
        }
    }
    let ranked = faults.items(graph).filter_map(|item| item.symbol(graph)).unique();
    let file_of = |id: SymbolId| graph.symbol(id).file().map(|file| file.symbol());
    let is_judged = |&id: &SymbolId| {
        file_of(id)
            .and_then(|file| judged.get(&file))
            .is_some_and(|lines| lines.contains(graph.symbol(id).line().max(1)))
    };
    let ranked = ranked.filter(is_judged).filter(|&id| !lies_in(graph, id, &faulty)).collect_vec();
    let by_file = ranked.iter().copied().into_group_map_by(|&id| file_of(id));

    let [mut scores, mut weights, mut worst] =
        [cards.column(cx, "score")?, cards.column(cx, "weight")?, cards.column(cx, "worst")?];
    for (row, item) in cards.items(graph).enumerate() {
        let (files, offenders) = match item.symbol(graph) {
            Some(file) => (vec![file], by_file.get(&Some(file)).map_or(&[][..], Vec::as_slice)),
            None => (graph.of_kind(Kind::File).iter().map(SymbolId).collect(), &ranked[..]),
        };
        let all: u64 = files.iter().filter_map(|file| judged.get(file)).map(RoaringBitmap::len).sum();
        let bad: u64 =
            files.iter().filter_map(|file| Some(judged.get(file)?.intersection_len(spoiled.get(file)?))).sum();
        if all == 0 {
            continue;
        }
        let score = 100.0 * (1.0 - bad as f64 / all as f64 / args.number("zero_at")).max(0.0);
        let [mean, so_far] = [&scores[row], &weights[row]].map(|value| value.as_f64().unwrap_or_default());
        scores[row] = (so_far + weight > 0.0).then(|| (mean * so_far + score * weight) / (so_far + weight)).into();
        (weights[row], own[row]) = ((so_far + weight).into(), Value::Int(score as i64));
        if let Value::List(worst) = &mut worst[row] {
            worst.extend(
                offenders.iter().take(WORST).map(|&id| format!("{name}: {}", graph.symbol(id).id_text()).into()),
            );
        }
    }
    Ok(cards
        .with_column("score", scores)
        .with_column("weight", weights)
        .with_column("worst", worst)
        .with_column(name, own))
}

/// Whether a symbol is only a part of a larger fault.
fn lies_in(graph: &Graph, symbol: SymbolId, faults: &RoaringBitmap) -> bool {
    graph.symbol(symbol).enclosing().is_some_and(|outer| faults.contains(outer.0))
}
