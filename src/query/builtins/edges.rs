//! Following edges: `follow`, `sites`, and the pseudo-classes that walk.

use std::rc::Rc;

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::{Cost, Gives, Param, ParamType, PseudoClass, Relation, Stage, Takes, Test, Vocabulary};
use crate::model::EdgeKind::{self, Calls, Contains, Imports, Overrides, References};
use crate::model::Kind;
use crate::query::plan::{Args, Depth, RowKind, Schema, Type};
use crate::query::run::gaps::{Adds, Gap, in_code};
use crate::query::run::{BRANCH_NAMES, Context, Item, Rows, Walker, branches, imported_names};
use crate::query::{Result, counted};
use crate::snapshot::Direction::{self, In, Out};
use crate::snapshot::{SiteId, SiteView, SymbolId};
use crate::walk::{Subject, Way};

pub const MIN_CONFIDENCE: Param = Param::default("min_confidence", ParamType::Fraction, "0.5");
pub const DISPATCH: Param = Param::default("dispatch", ParamType::Flag, "true");
pub const TYPE_ONLY: Param = Param::default("type_only", ParamType::Flag, "true");
pub const DEFERRED: Param = Param::default("deferred", ParamType::Flag, "true");
pub const EXCEPT: Param = Param::optional("except", ParamType::Sites);

const USES: &[EdgeKind] = &EdgeKind::USES;
const INHERITS: &[EdgeKind] = &EdgeKind::INHERITS;
const OF_SYMBOLS: &[Param] =
    &[Param::required("of", ParamType::Symbols), Param::optional("min_confidence", ParamType::Fraction)];
const OF_MODULES: &[Param] =
    &[Param::required("of", ParamType::Modules), Param::optional("min_confidence", ParamType::Fraction)];

const fn walk(
    name: &'static str,
    edges: &'static [EdgeKind],
    direction: Direction,
    doc: &'static str,
    example: &'static str,
) -> PseudoClass {
    let params = if matches!(edges, [Imports]) { OF_MODULES } else { OF_SYMBOLS };
    PseudoClass { name, params, doc, example, test: Test::Walk(Relation { edges, direction, depth: Depth::ONE }) }
}

pub static VOCABULARY: Vocabulary = Vocabulary {
    title: "Edges",
    fields: &[],
    stages: &[
        Stage {
            name: "follow",
            params: &[
                Param::required("edges", ParamType::Edges),
                Param::default("direction", ParamType::Choice(&["in", "out"]), "out"),
                Param::default("depth", ParamType::Depth, "1"),
                MIN_CONFIDENCE,
                DISPATCH,
                TYPE_ONLY,
                DEFERRED,
            ],
            takes: Takes::Symbols,
            gives: Gives::Depends(|_, args| {
                let schema =
                    Schema::of(RowKind::Symbol).with("depth", Type::Position).with("confidence", Type::Measure);
                let schema = schema.with("via", Type::Path);
                Ok(if args.edges("edges") == [Contains] { schema } else { schema.with("at", Type::Text) })
            }),
            doc: "The symbols that edges lead to from the rows. `depth=3` is 1 to 3 steps; also `2..3` and `all`. Adds \
                  `depth` (the shortest), `confidence` (the best product along such a path), `via` (the previous \
                  symbol on that path) and `at` (the site).",
            example: "#submit | follow(calls+references, direction=out, depth=2)",
            run: follow,
        },
        Stage {
            name: "sites",
            params: &[
                Param::default("edges", ParamType::Edges, "all"),
                Param::optional("from", ParamType::Symbols),
                Param::optional("to", ParamType::Symbols),
                MIN_CONFIDENCE,
                TYPE_ONLY,
                DEFERRED,
                Param::default("flow", ParamType::Flag, "true"),
                EXCEPT,
            ],
            takes: Takes::SymbolsOrProject,
            gives: Gives::Depends(|_, args| refuse_contains(args).map(|()| Schema::of(RowKind::Use))),
            doc: "The places where symbols are used, each with its static target. `Q | sites` is `sites(to=Q)`. With \
                  `min_confidence=0`, unresolved uses come too: all of them, or with `to` those that have their names. \
                  `flow=false` leaves out calls that are found only by value flow, such as those of a callback.",
            example: "sites(calls, from=:in(shop/ui/), to=:in(shop/db.py))",
            run: sites,
        },
    ],
    pseudo_classes: &[
        walk("calls", &[Calls], Out, "calls one of these", ".function:calls(#open_db){1,2}"),
        walk("called-by", &[Calls], In, "is called by one of these", ".function:called-by(#checkout)"),
        walk("callees", &[Calls], In, "is called by one of these, as `:called-by`", ":callees(#price)"),
        PseudoClass {
            test: Test::Walk(Relation { edges: &[Calls], direction: Out, depth: Depth::ALL }),
            ..walk("reaches", &[Calls], Out, "calls one of these, at any depth", ".function:reaches(#sqlite3.connect)")
        },
        walk("uses", USES, Out, "has an edge of any kind to one of these", ".function:uses(#Repository)"),
        walk("used-by", USES, In, "has an edge of any kind from one of these", ".class:used-by(:test)"),
        walk(
            "imports",
            &[Imports],
            Out,
            "is, or is in, a file that imports their files or that module",
            ".file:imports(sqlite3)",
        ),
        walk(
            "imported-by",
            &[Imports],
            In,
            "is, or is in, a file that their files import",
            ".file:imported-by(#view.py)",
        ),
        walk("extends", INHERITS, Out, "extends or implements one of these", ".class:extends(#Repository){1,}"),
        walk("implements", INHERITS, Out, "extends or implements one of these", ".class:implements(#Repository)"),
        walk("subclasses", INHERITS, Out, "extends or implements one of these", ".class:subclasses(#Repository)"),
        walk("overrides", &[Overrides], Out, "overrides one of these", ".method:overrides(#Repository.save)"),
        PseudoClass {
            name: "branch",
            params: &[Param::required("construct", ParamType::Choice(BRANCH_NAMES))],
            doc: "is called from inside an `if`, `loop`, `try` or `match`",
            example: ".function:branch(loop)",
            test: Test::Keep(Cost::Walk, called_in_branch),
        },
    ],
};

pub fn refuse_contains(args: &Args) -> Result<()> {
    match args.edges("edges").contains(&Contains) {
        true => Err(args.error("edges", "`contains` has no sites").hint("`members` and `parent` follow it")),
        false => Ok(()),
    }
}

fn follow(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let (graph, depth) = (cx.graph, args.depth("depth"));
    let direction = if args.text("direction") == "in" { In } else { Out };
    let walker = Walker::new(args.edges("edges"), direction).configured(args);
    let symbols = rows.symbol_set(graph);
    if symbols.len() < rows.len() as u64 {
        cx.note("deleted symbols have no edges left; `impact` starts from their former users");
    }
    if direction == Out && walker.edges == [Contains] && !cx.is_repeating() {
        note_members_of_other_files(cx, &symbols);
    }
    let starts = walker.starts(graph, &symbols);
    let reached = walker.search(cx, &starts, depth.most, None)?;
    if walker.edges != [Contains] {
        doubt_walk(cx, walker, &starts, &reached, depth.most)?;
    }
    let mut ways = reached.into_iter().filter(|(_, way)| way.depth >= depth.least).collect_vec();
    ways.sort_by_cached_key(|&(symbol, _)| graph.order(symbol));
    if ways.is_empty() && !cx.is_repeating() {
        advise(cx, walker, &symbols);
    }
    let rows = Rows::list(ways.iter().map(|&(symbol, _)| Item::Symbol(symbol)));
    let [depths, confidences, vias, traces] = std::array::repeat(Rc::new(ways));
    Ok(rows
        .with_lazy_column("depth", move |_, row| Ok(depths[row].1.depth.into()))
        .with_lazy_column("confidence", move |_, row| Ok(confidences[row].1.rounded_confidence().into()))
        .with_lazy_column("via", move |cx, row| Ok(cx.graph.symbol(vias[row].1.via).id_text().into()))
        .with_lazy_column("at", move |cx, row| Ok(traces[row].1.trace.map(|trace| cx.place_at(trace)).into())))
}

/// Reports the gaps at each symbol that a walk of at most `most` steps went on from.
fn doubt_walk(
    cx: &Context,
    walker: Walker,
    starts: &RoaringBitmap,
    reached: &FxHashMap<SymbolId, Way>,
    most: u32,
) -> Result<()> {
    let inner = reached.iter().filter(|(symbol, way)| way.depth < most && !starts.contains(symbol.0));
    let inner = inner.map(|(&symbol, way)| (way.depth, cx.graph.order(symbol), symbol.0)).sorted_unstable();
    let starts = in_code(cx, starts);
    let nodes = cx.graph.in_order(&starts).map(|start| start.0).chain(inner.map(|(.., node)| node));
    let is_new = |user: SymbolId, gap: Gap| !matches!(gap, Gap::Mention(_)) || !reached.contains_key(&user);
    match walker.direction {
        In => cx.doubt_uses_of(walker, nodes, if most == 1 { Adds::User } else { Adds::Unknown }, is_new),
        Out => cx.doubt_uses_by(walker, nodes, Adds::Unknown),
    }
}

/// A method belongs to its type, wherever it is written.
fn note_members_of_other_files(cx: &Context, symbols: &RoaringBitmap) {
    let graph = cx.graph;
    let Ok(only) = symbols.iter().map(|id| graph.symbol(SymbolId(id))).exactly_one() else { return };
    let Some(file) = only.file().filter(|_| only.kind() == Kind::File) else { return };
    let parents = file.symbols().filter_map(|id| graph.symbol(SymbolId(id)).parent());
    if let count @ 1.. = parents.filter(|parent| !file.symbols().contains(&parent.0)).count() {
        cx.note(format!("this leaves out {} of types in other files; `:in(path)` has all", counted(count, "member")));
    }
}

/// Says where the edges are, when a walk from a few symbols finds none and another would.
fn advise(cx: &Context, walker: Walker, symbols: &RoaringBitmap) {
    if symbols.len() > 20 || walker.edges == [Contains] {
        return;
    }
    let found = |walker: Walker, from: &RoaringBitmap| walker.neighbours(cx, from).len() as usize;
    let members = Walker::new(&[Contains], Out).neighbours(cx, symbols);
    if !walker.between_files() && found(walker, &members) > 0 {
        cx.note("their members have such edges: put `| members(depth=all)` before it");
    }
    if walker.edges == [Calls]
        && let others @ 1.. = found(Walker { edges: &USES[1..], ..walker }, symbols)
    {
        let stage = if walker.direction == In { "users" } else { "uses" };
        cx.note(format!("`{stage}` finds {} by edges other than calls", counted(others, "symbol")));
    }
}

fn sites(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let (graph, except) = (cx.graph, cx.exceptions(args)?);
    let walker = Walker::new(args.edges("edges"), In).configured(args).except(&except);
    let side = |name| args.has(name).then(|| cx.symbols(args.selector(name))).transpose();
    let (from, mut to) = (side("from")?, side("to")?);
    if !args.opens {
        to = Some(to.map_or_else(|| rows.symbol_set(graph), |to| to & rows.symbol_set(graph)));
    }
    for (name, set) in [("from", &from), ("to", &to)] {
        set.iter()
            .filter(|_| !cx.is_repeating() && !walker.between_files())
            .for_each(|set| note_members_left_out(cx, name, set));
    }
    let targets = to.as_ref().map(|to| if walker.between_files() { to.clone() } else { walker.starts(graph, to) });
    let mut found = uses(cx, walker, from.as_ref(), targets.as_ref(), |_| true)?;
    let is_from = |user: SymbolId| from.as_ref().is_none_or(|from| from.contains(user.0));
    if let Some(targets) = targets.as_ref().filter(|_| walker.min_confidence == 0) {
        let links = cx.links.for_one_walk();
        for target in targets {
            links.mentions(&Subject::of(graph, graph.symbol(SymbolId(target))), walker.edges, |mention| {
                let site = mention.trace.site().map(|site| graph.site(site));
                let site = site.filter(|site| !except.contains(site.id().0));
                found.extend(site.filter(|site| site.to().is_none() && is_from(site.from())).map(|site| site.id().0));
            });
        }
    }
    match (&from, &targets) {
        (_, Some(targets)) => {
            cx.doubt_uses_of(walker, cx.in_order(&in_code(cx, targets)), Adds::Site, |user, _| is_from(user))?
        }
        (Some(from), None) => cx.doubt_uses_by(walker, cx.in_order(&walker.nodes(graph, from)), Adds::Site)?,
        (None, None) => cx.doubt_uses_by(walker, cx.in_order(&walker.nodes(graph, &graph.symbols())), Adds::Site)?,
    }
    Ok(Rows::uses(found))
}

/// The sites along the walker's edges that lead from `from` to `to` and pass `keep`. `None` is anywhere.
pub fn uses(
    cx: &Context,
    walker: Walker,
    from: Option<&RoaringBitmap>,
    to: Option<&RoaringBitmap>,
    keep: impl Fn(SiteView) -> bool,
) -> Result<RoaringBitmap> {
    let graph = cx.graph;
    let mut sure = Vec::new();
    let mut consider = |site: SiteView| {
        let within = |set: Option<&RoaringBitmap>, end: Option<SymbolId>| {
            set.is_none_or(|set| end.is_some_and(|end| set.contains(end.0)))
        };
        let is_followed = walker.is_sure_of(site) && !walker.leaves_out(site);
        if is_followed && within(from, Some(site.from())) && within(to, site.to()) && keep(site) {
            sure.push(site.id().0);
        }
    };
    let smaller = [from.zip(Some(Out)), to.zip(Some(In))].into_iter().flatten().min_by_key(|(set, _)| set.len());
    for &edge in walker.edges {
        cx.check()?;
        match smaller.filter(|_| cx.setting.optimise) {
            Some((set, direction)) => {
                set.iter().for_each(|id| graph.sites_at(SymbolId(id), edge, direction).for_each(&mut consider))
            }
            None => graph.sites_of_kind(edge).iter().for_each(|id| consider(graph.site(SiteId(id)))),
        }
    }
    if let Some(to) = to.filter(|_| walker.edges.contains(&Imports) && !walker.edges.contains(&References)) {
        imported_names(graph, to).into_iter().for_each(&mut consider);
    }
    sure.sort_unstable();
    Ok(sure.into_iter().collect())
}

/// `from=#view.py` means only the file's own top-level code, which few would guess.
fn note_members_left_out(cx: &Context, side: &str, set: &RoaringBitmap) {
    let is_container = |id| {
        matches!(cx.graph.symbol(SymbolId(id)).kind(), Kind::File)
            || side == "from" && cx.graph.symbol(SymbolId(id)).kind().is_class()
    };
    if set.len() <= 20
        && set.iter().all(is_container)
        && !Walker::new(&[Contains], Out).neighbours(cx, set).is_subset(set)
    {
        cx.note(format!(
            "`{side}` leaves out what is defined inside these; `:in(path)` or `(#Name, #Name *)` takes it in"
        ));
    }
}

fn called_in_branch(cx: &Context, args: &Args, candidates: &RoaringBitmap) -> Result<RoaringBitmap> {
    let (walker, construct) = (Walker::new(&[Calls], In), args.text("construct"));
    let is_within = |site| branches(cx.graph.site(site).branches()).any(|name| name == construct);
    Ok(walker.having_step(cx, candidates, |step| step.site().is_some_and(is_within)))
}
