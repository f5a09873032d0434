//! Pseudo-classes of logic, place, position and marks.

use std::sync::Arc;

use roaring::RoaringBitmap;

use super::{Cost, Param, ParamType, PseudoClass, Test, Vocabulary};
use crate::analysis::api::public_api;
use crate::model::Marks;
use crate::query::Result;
use crate::query::plan::Args;
use crate::query::run::Context;
use crate::snapshot::SymbolId;

const QUERY: &[Param] = &[Param::required("query", ParamType::Symbols)];

const fn mark(name: &'static str, marks: Marks, doc: &'static str, example: &'static str) -> PseudoClass {
    PseudoClass { name, params: &[], doc, example, test: Test::Marked(marks) }
}

pub static VOCABULARY: Vocabulary = Vocabulary {
    title: "Structure and properties",
    stages: &[],
    fields: &[],
    pseudo_classes: &[
        PseudoClass {
            name: "in",
            params: &[Param::required("paths", ParamType::Paths)],
            doc: "is in one of these folders, files or globs. A path starts at the root and matches whole names: \
                  `src/ui` does not match `src/uikit`",
            example: ".function:in(shop/ui/, \"**/test_*.py\")",
            test: Test::Is,
        },
        PseudoClass {
            name: "not",
            params: QUERY,
            doc: "is not in the query",
            example: ".function:not(:test)",
            test: Test::Not,
        },
        PseudoClass {
            name: "is",
            params: QUERY,
            doc: "is in the query",
            example: ".method:is(#save, #load)",
            test: Test::Is,
        },
        PseudoClass {
            name: "has",
            params: QUERY,
            doc: "contains one of the query's symbols, at any depth",
            example: ".class:has(#load)",
            test: Test::Keep(Cost::Walk, |cx, args, _| Ok(cx.holders(&cx.symbols(args.selector("query"))?))),
        },
        PseudoClass {
            name: "violates",
            params: &[Param::default("rule", ParamType::Rule, "*")],
            doc: "is, or contains, a finding of that rule; `*` is every rule that does not itself use `*`",
            example: "warn long = .function[lines>5]; .file:violates(long)",
            test: Test::Keep(Cost::Costly, violates),
        },
        PseudoClass {
            name: "first-child",
            params: &[],
            doc: "is its parent's first member",
            example: ".method:first-child",
            test: Test::Keep(Cost::Scan, |cx, _, candidates| Ok(placed(cx, candidates, |all| all.first()))),
        },
        PseudoClass {
            name: "last-child",
            params: &[],
            doc: "is its parent's last member",
            example: ".method:last-child",
            test: Test::Keep(Cost::Scan, |cx, _, candidates| Ok(placed(cx, candidates, |all| all.last()))),
        },
        PseudoClass {
            name: "only-child",
            params: &[],
            doc: "is its parent's only member",
            example: ".method:only-child",
            test: Test::Keep(Cost::Scan, |cx, _, candidates| {
                Ok(placed(cx, candidates, |all| all.first().filter(|_| all.len() == 1)))
            }),
        },
        PseudoClass {
            name: "nth-child",
            params: &[Param::required("n", ParamType::Count)],
            doc: "is its parent's `n`th member, counted from 1",
            example: ".method:nth-child(2)",
            test: Test::Keep(Cost::Scan, |cx, args, candidates| {
                let index = args.count("n").checked_sub(1).ok_or_else(|| args.error("n", "members count from 1"))?;
                Ok(placed(cx, candidates, |all| all.get(index)))
            }),
        },
        mark("test", Marks::TEST, "is a test, or is in a test file or test module", ".function:test"),
        mark("exported", Marks::EXPORTED, "can be used from outside its module", ".function:exported"),
        PseudoClass {
            name: "entry",
            params: &[],
            doc: "is used from outside the project: `main`, a route, a test, a package's public API",
            example: ".function:entry",
            test: Test::Keep(Cost::Walk, |cx, _, candidates| Ok(candidates & &entries(cx).0)),
        },
        mark("async", Marks::ASYNC, "is asynchronous", ".function:not(:async)"),
        mark("static", Marks::STATIC, "belongs to its type rather than to an instance", ".method:not(:static)"),
        mark("abstract", Marks::ABSTRACT, "is declared abstract, or has no body of its own", ".class:not(:abstract)"),
        mark("constructor", Marks::CONSTRUCTOR, "is a constructor", ".method:not(:constructor)"),
        mark("generated", Marks::GENERATED, "is in a generated file", ".file:not(:generated)"),
        PseudoClass {
            name: "decorated",
            params: &[Param::optional("name", ParamType::Text)],
            doc: "has a decorator, annotation or attribute whose dotted name ends with one of these names; without a \
                  name, any",
            example: ".function:not(:decorated(app.route))",
            test: Test::Keep(Cost::Scan, decorated),
        },
    ],
};

struct Entries(RoaringBitmap);

fn entries(cx: &Context) -> Arc<Entries> {
    cx.codebase().remember(|| Entries(crate::walk::entries(cx.graph) | public_api(cx.graph)))
}

fn violates(cx: &Context, args: &Args, _: &RoaringBitmap) -> Result<RoaringBitmap> {
    let mut findings = RoaringBitmap::new();
    for rule in args.queries("rule") {
        findings |= cx.rows(rule)?.symbol_set(cx.graph);
    }
    Ok(cx.holders(&findings) | findings)
}

/// The member that `choose` picks from each candidate's parent.
fn placed(
    cx: &Context,
    candidates: &RoaringBitmap,
    choose: impl Fn(&[SymbolId]) -> Option<&SymbolId>,
) -> RoaringBitmap {
    let parents = candidates.iter().filter_map(|id| cx.graph.symbol(SymbolId(id)).parent());
    let parents: RoaringBitmap = parents.map(|parent| parent.0).collect();
    parents.iter().filter_map(|parent| Some(choose(&cx.graph.children(SymbolId(parent)))?.0)).collect()
}

fn decorated(cx: &Context, args: &Args, candidates: &RoaringBitmap) -> Result<RoaringBitmap> {
    let wanted = args.has("name").then(|| args.text("name").trim_start_matches(['@', '#']).replace("::", "."));
    let fits = |name: &str| {
        let start = |wanted| name.strip_suffix::<&String>(wanted);
        wanted.as_ref().is_none_or(|wanted| start(wanted).is_some_and(|start| start.is_empty() || start.ends_with('.')))
    };
    Ok(candidates.iter().filter(|&id| cx.graph.symbol(SymbolId(id)).decorators().any(fits)).collect())
}
