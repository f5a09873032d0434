//! What git knows of each symbol.

use itertools::Itertools;
use roaring::RoaringBitmap;

use super::{Cost, Field, Param, ParamType, PseudoClass, Read, Test, Vocabulary};
use crate::analysis::past::{hotspots, timelines};
use crate::answer::{Code, Diagnostic, Value};
use crate::history::{self, Depth, Timeline, Timelines};
use crate::query::plan::{Args, Type};
use crate::query::run::Context;
use crate::query::{Result, counted};
use crate::snapshot::SymbolId;

pub static VOCABULARY: Vocabulary = Vocabulary {
    title: "History",
    stages: &[],
    pseudo_classes: &[
        PseudoClass {
            name: "hot",
            params: &[Param::default("days", ParamType::Count, "30")],
            doc: "had its own lines changed in the last `days`, uncommitted edits included",
            example: ".function:hot(14)",
            test: Test::Keep(Cost::Costly, |cx, args, symbols| by_heat(cx, args, symbols, true)),
        },
        PseudoClass {
            name: "stale",
            params: &[Param::default("days", ParamType::Count, "180")],
            doc: "has not changed for `days`",
            example: ".function:stale",
            test: Test::Keep(Cost::Costly, |cx, args, symbols| by_heat(cx, args, symbols, false)),
        },
        PseudoClass {
            name: "hotspot",
            params: &[Param::default("days", ParamType::Count, "30")],
            doc: "is in the top tenth of its file's functions (or classes, and so on) by changes in `days`, with at \
                  least one",
            example: ".function:hotspot",
            test: Test::Keep(Cost::Costly, |cx, args, symbols| Ok(hotspots(cx.codebase(), symbols, days(args))?)),
        },
    ],
    fields: &[
        Field {
            name: "churn",
            ty: Type::Measure,
            doc: "how many commits ever changed it; an uncommitted edit is one more",
            read: Read::Symbols(Cost::Costly, |cx, ids| field(cx, ids, Depth::All, |past| past.churn().into())),
        },
        Field {
            name: "age",
            ty: Type::Measure,
            doc: "days since it last changed",
            read: Read::Symbols(Cost::Costly, |cx, ids| {
                field(cx, ids, Depth::Latest, |past| past.age().map(|days| days as i64).into())
            }),
        },
        Field {
            name: "authors",
            ty: Type::Measure,
            doc: "how many people ever changed it",
            read: Read::Symbols(Cost::Costly, |cx, ids| field(cx, ids, Depth::All, |past| past.authors().into())),
        },
    ],
};

fn days(args: &Args) -> u32 {
    args.count("days").try_into().unwrap_or(u32::MAX)
}

/// The timelines that there are, with a note on the files that have none.
fn known(cx: &Context, symbols: &RoaringBitmap, days: Option<u32>, depth: Depth) -> Result<Timelines> {
    let timelines = timelines(cx.codebase(), symbols, days, depth)?;
    let unknown = cx.graph.in_order(symbols).filter(|id| !timelines.contains_key(id));
    let paths = unknown.filter_map(|id| cx.graph.symbol(id).path()).dedup().collect_vec();
    if let Some(first) = paths.first() {
        cx.note(format!("no git history covers {}, such as {first}", counted(paths.len(), "file")));
    }
    Ok(timelines)
}

fn by_heat(cx: &Context, args: &Args, symbols: &RoaringBitmap, hot: bool) -> Result<RoaringBitmap> {
    let timelines = known(cx, symbols, Some(days(args)), Depth::Latest)?;
    Ok(timelines.iter().filter(|(_, timeline)| (timeline.churn() > 0) == hot).map(|(id, _)| id.0).collect())
}

fn field(cx: &Context, ids: &[SymbolId], depth: Depth, read: fn(&Timeline) -> Value) -> Result<Vec<Value>> {
    let timelines = known(cx, &ids.iter().map(|id| id.0).collect(), None, depth)?;
    Ok(ids.iter().map(|id| timelines.get(id).map(read).unwrap_or_default()).collect())
}

impl From<history::Error> for Diagnostic {
    fn from(error: history::Error) -> Self {
        let code = if matches!(error, history::Error::Cancelled) { Code::Cancelled } else { Code::History };
        Self { hint: error.cure(), ..Self::new(code, error.to_string()) }
    }
}
