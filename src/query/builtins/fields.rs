//! The fields that the graph stores, or that follow from it at once.

use std::iter::successors;

use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use super::{Cost, Field, Read, Vocabulary};
use crate::answer::Value;
use crate::languages::Language;
use crate::model::{EdgeKind, Endpoint, Evidence, Kind, SiteFlags, Visibility};
use crate::query::Result;
use crate::query::plan::Type::{self, Choice, Flag, List, Measure, Path, Position, Text};
use crate::query::run::gaps::Adds;
use crate::query::run::{BRANCH_NAMES, Context, Spot, Walker, access, branches};
use crate::snapshot::{Direction, SiteView, SymbolId, SymbolView};

const fn symbol(name: &'static str, ty: Type, doc: &'static str, read: fn(SymbolView) -> Value) -> Field {
    Field { name, ty, doc, read: Read::Symbol(read) }
}

const fn site(name: &'static str, ty: Type, doc: &'static str, read: fn(&Context, &Spot) -> Value) -> Field {
    Field { name, ty, doc, read: Read::Site(read) }
}

const fn usage(name: &'static str, ty: Type, doc: &'static str, read: fn(SiteView) -> Value) -> Field {
    Field { name, ty, doc, read: Read::Use(read) }
}

pub static VOCABULARY: Vocabulary = Vocabulary {
    title: "Fields",
    stages: &[],
    pseudo_classes: &[],
    fields: &[
        symbol("id", Text, "`shop/repo.py::Repo.save`. It survives edits elsewhere in the file", |it| {
            it.id_text().into()
        }),
        symbol("name", Text, "its own name; for a file, the last part of the path", |it| it.name().into()),
        symbol("qualified", Text, "its owners' names and its own, joined by `.`", |it| it.qualified().into()),
        symbol("kind", Choice(kind_names), "its exact kind", |it| <&str>::from(it.kind()).into()),
        symbol("language", Choice(language_names), "its file's language", |it| it.language().into()),
        symbol("file", Path, "its file's path from the root", |it| it.path().into()),
        symbol("line", Position, "the line of its name", |it| inside(it, it.line())),
        symbol("start_line", Position, "its first line, decorators included", |it| inside(it, it.start_line())),
        symbol("end_line", Position, "its last line", |it| inside(it, it.end_line())),
        symbol("lines", Measure, "how many lines it spans", |it| {
            inside(it, (it.end_line() + 1).saturating_sub(it.start_line()))
        }),
        Field {
            name: "class",
            ty: Text,
            doc: "the name of the nearest type around it",
            read: Read::Symbols(Cost::Scan, class),
        },
        symbol("package", Text, "its folder; for an external symbol, its package", package),
        symbol("signature", Text, "its definition up to the body, on one line", |it| it.signature().into()),
        symbol("doc", Text, "the first paragraph of its documentation", |it| it.doc().into()),
        symbol("decorators", List, "the names of its decorators", |it| it.decorators().collect()),
        symbol("visibility", Choice(names::<Visibility>), "who may use it", |it| <&str>::from(it.visibility()).into()),
        Field {
            name: "method",
            ty: Text,
            doc: "a route's HTTP method, or `ANY`",
            read: Read::Symbols(Cost::Scan, |cx, symbols| {
                Ok(methods(cx, symbols).iter().map(|all| all.first().map(String::as_str).into()).collect())
            }),
        },
        Field {
            name: "http_methods",
            ty: List,
            doc: "all methods of a route whose handler allows several; `select(method)` has a row for each",
            read: Read::Symbols(Cost::Scan, |cx, symbols| {
                Ok(methods(cx, symbols).iter().map(|all| all.iter().map(String::as_str).collect()).collect())
            }),
        },
        Field {
            name: "path",
            ty: Text,
            doc: "a route's address, with the prefixes of its routers; `*` is a part that is not known",
            read: Read::Symbols(Cost::Scan, |cx, symbols| {
                Ok(of_routes(cx, symbols, |route| route.addresses.first().map(String::as_str).into()))
            }),
        },
        Field {
            name: "addresses",
            ty: List,
            doc: "all addresses of a route whose router is mounted several times; `select(path)` has a row for each",
            read: Read::Symbols(Cost::Scan, |cx, symbols| {
                Ok(of_routes(cx, symbols, |route| route.addresses.iter().map(String::as_str).collect()))
            }),
        },
        Field {
            name: "guards",
            ty: List,
            doc: "the middleware, decorators, filters and dependencies that run before a route's handler",
            read: Read::Symbols(Cost::Scan, |cx, symbols| {
                Ok(of_routes(cx, symbols, |route| route.guards.iter().map(String::as_str).collect()))
            }),
        },
        symbol("params", Measure, "how many parameters it has", |it| it.metrics().params.into()),
        symbol("complexity", Measure, "1, plus one for each branch, loop, handler and case", |it| {
            it.metrics().complexity.into()
        }),
        symbol("cognitive", Measure, "its branches, weighted by their nesting", |it| it.metrics().cognitive.into()),
        symbol("nesting", Measure, "how deeply its branches are nested", |it| it.metrics().nesting.into()),
        Field {
            name: "fan_in",
            ty: Measure,
            doc: "how many symbols call it",
            read: Read::Symbols(Cost::Walk, |cx, symbols| fan(cx, symbols, Direction::In)),
        },
        Field {
            name: "fan_out",
            ty: Measure,
            doc: "how many symbols it calls",
            read: Read::Symbols(Cost::Walk, |cx, symbols| fan(cx, symbols, Direction::Out)),
        },
        site("file", Path, "the file's path from the root", |_, it| it.file.path().into()),
        site("line", Position, "counted from 1", |_, it| it.position.line.into()),
        site("column", Position, "counted from 1, in characters", |_, it| it.position.column.into()),
        site("language", Choice(language_names), "the file's language", |_, it| it.file.language().into()),
        site("name", Text, "the token or match as written", |_, it| it.name.into()),
        site("from", Path, "the id of the innermost symbol around it", |cx, it| {
            cx.graph.symbol(it.from).id_text().into()
        }),
        site("text", Text, "its line", |cx, it| {
            cx.text(it.file)
                .filter(|_| it.is_quoted)
                .map(|text| text.lines(it.position.line, it.position.line).trim().to_owned())
                .into()
        }),
        usage("edge", Choice(edge_names), "the kind of use", |it| <&str>::from(it.edge()).into()),
        usage("to", Path, "the id of its static target; null if unresolved", |it| {
            it.target().map(SymbolView::id_text).into()
        }),
        usage("to_line", Position, "the line of the target's name", |it| {
            it.target().map_or(Value::Null, |to| inside(to, to.line()))
        }),
        usage("confidence", Measure, "the chance that the target is right", |it| {
            (f64::from(it.confidence()) / 100.0).into()
        }),
        usage("evidence", Choice(names::<Evidence>), "how the target was found", |it| {
            <&str>::from(it.evidence()).into()
        }),
        usage("channel", Text, "for an edge that a framework makes, its kind, such as `http` or `fixture`", |it| {
            it.channel().into()
        }),
        usage("open", Flag, "it may have other targets that tql did not find", |it| it.is_open().into()),
        usage("access", Choice(|| vec!["read", "write"]), "whether the target is read or written", |it| {
            access(it).into()
        }),
        usage("branch", Choice(|| BRANCH_NAMES.into()), "every construct around it", |it| {
            branches(it.branches()).collect()
        }),
        usage("type_only", Flag, "an import that only a type checker sees", |it| {
            it.flags().contains(SiteFlags::TYPE_ONLY).into()
        }),
        usage(
            "deferred",
            Flag,
            "an import that runs after its file is loaded; a link, form or redirect to a route",
            |it| it.flags().contains(SiteFlags::DEFERRED).into(),
        ),
    ],
};

fn names<T: IntoEnumIterator + Into<&'static str>>() -> Vec<&'static str> {
    T::iter().map(Into::into).collect()
}

pub fn kind_names() -> Vec<&'static str> {
    names::<Kind>()
}

pub fn edge_names() -> Vec<&'static str> {
    names::<EdgeKind>()
}

pub fn language_names() -> Vec<&'static str> {
    Language::names()
}

/// `number`, unless the symbol is outside the project.
fn inside(symbol: SymbolView, number: u32) -> Value {
    symbol.file().map(|_| number).into()
}

fn package(symbol: SymbolView) -> Value {
    let folder = symbol.path().map(|path| path.rsplit_once('/').map_or(".", |(folder, _)| folder));
    folder.or(symbol.package()).into()
}

fn class(cx: &Context, symbols: &[SymbolId]) -> Result<Vec<Value>> {
    let parent = |symbol: &SymbolView| symbol.parent().map(|parent| cx.graph.symbol(parent));
    // Owners in other files could form a ring, which the bound breaks.
    let around = |&id| successors(parent(&cx.graph.symbol(id)), parent).take(256).find(|outer| outer.kind().is_class());
    Ok(symbols.iter().map(|id| around(id).map(SymbolView::name).into()).collect())
}

fn fan(cx: &Context, symbols: &[SymbolId], direction: Direction) -> Result<Vec<Value>> {
    let walker = Walker::new(&[EdgeKind::Calls], direction);
    let count = |symbol: &SymbolId| {
        let starts = walker.starts(cx.graph, &RoaringBitmap::from([symbol.0]));
        (walker.neighbours(cx, starts).len() as usize).into()
    };
    let counts: Vec<Value> = symbols.iter().map(count).collect();
    // Nobody takes a count for exact, but 0 reads as "none".
    let uncalled =
        symbols.iter().zip(&counts).filter(|(_, count)| direction == Direction::In && **count == Value::Int(0));
    cx.doubt_uses_of(walker, uncalled.map(|(symbol, _)| symbol.0), Adds::Unknown, |_, _| true)?;
    Ok(counts)
}

/// For each route, the methods that its handler allows, or else the one in its name.
pub(super) fn methods(cx: &Context, symbols: &[SymbolId]) -> Vec<Vec<String>> {
    let mut all = of_routes(cx, symbols, |route| route.methods.clone());
    for (methods, symbol) in all.iter_mut().zip(symbols.iter().map(|id| cx.graph.symbol(*id))) {
        let own = symbol.name().split_once(' ').filter(|_| symbol.kind() == Kind::Route && methods.is_empty());
        methods.extend(own.map(|(method, _)| method.to_owned()));
    }
    all
}

/// Reads each file's endpoints once. What is no route has an empty one.
pub(super) fn of_routes<T>(cx: &Context, symbols: &[SymbolId], read: fn(&Endpoint) -> T) -> Vec<T> {
    let (mut files, none) = (FxHashMap::default(), Endpoint::default());
    let value = |id: &SymbolId| {
        let symbol = cx.graph.symbol(*id);
        let Some(file) = symbol.file().filter(|_| symbol.kind() == Kind::Route) else { return read(&none) };
        let endpoints = files.entry(file.id()).or_insert_with(|| file.endpoints());
        let found = endpoints.binary_search_by_key(&(id.0 - file.symbol().0), |endpoint| endpoint.symbol);
        read(found.map_or(&none, |index| &endpoints[index]))
    };
    symbols.iter().map(value).collect()
}
