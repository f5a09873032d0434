//! Rules about several parts of a project at once. Those about two parts are in `tql/architecture.tql`.

use itertools::Itertools;
use roaring::RoaringBitmap;

use super::edges::{DEFERRED, EXCEPT, MIN_CONFIDENCE, TYPE_ONLY, refuse_contains, uses};
use super::paths::ids;
use super::{Gives, Param, ParamType, Stage, Takes, Vocabulary};
use crate::analysis::architecture::detours::{Between, Parts};
use crate::analysis::architecture::folders::{self, Cycle, Grain, leading};
use crate::analysis::quality::{is_code, with_contents};
use crate::answer::{Code, Value};
use crate::languages::file_name;
use crate::model::{EdgeKind, SiteFlags};
use crate::query::plan::{Args, RowKind, Schema, Type};
use crate::query::run::gaps::{Adds, in_code};
use crate::query::run::{Context, Item, Rows, Walker, check_size, is_manifest_entry};
use crate::query::{Result, counted};
use crate::snapshot::{Direction, SiteId, SiteView, SymbolId};
use crate::walk::{Trace, module_path};

const PARTS: Param = Param::required("parts", ParamType::ManySymbols);
const EDGES: Param = Param::default("edges", ParamType::Edges, "all");
/// Passing a callback or an object down is how a lower layer avoids depending on a higher one.
const FLOW: Param = Param::default("flow", ParamType::Flag, "false");
const INDIRECT: Param = Param::default("indirect", ParamType::Flag, "false");
const DEPTH: Param = Param::optional("depth", ParamType::Count);

pub static VOCABULARY: Vocabulary = Vocabulary {
    title: "Architecture",
    pseudo_classes: &[],
    fields: &[],
    stages: &[
        Stage {
            name: "layers",
            params: &[PARTS, EDGES, MIN_CONFIDENCE, TYPE_ONLY, DEFERRED, FLOW, INDIRECT, EXCEPT],
            takes: Takes::Nothing,
            gives: Gives::Depends(breaches),
            doc: "Each place where a layer uses one above it. The highest is written first. A symbol in several parts \
                  belongs to the first. `indirect=true` also finds uses through code outside all parts, and adds the \
                  `chain`.",
            example: "layers(:in(shop/db.py), :in(shop/repo.py))",
            run: |cx, args, _| crossing(cx, args, |from, to| to < from),
        },
        Stage {
            name: "independent",
            params: &[PARTS, EDGES, MIN_CONFIDENCE, TYPE_ONLY, DEFERRED, FLOW, INDIRECT, EXCEPT, DEPTH],
            takes: Takes::Nothing,
            gives: Gives::Depends(breaches),
            doc: "Each place where one of the parts uses another. With `depth`, each folder or file at that depth \
                  within them is a part of its own.",
            example: "independent(:in(shop/ui/), :in(shop/cache.py), :in(shop/db.py))",
            run: |cx, args, _| crossing(cx, args, |from, to| to != from),
        },
        Stage {
            name: "folder_cycles",
            params: &[
                DEPTH,
                Param::default("siblings", ParamType::Flag, "false"),
                EDGES,
                MIN_CONFIDENCE,
                TYPE_ONLY,
                DEFERRED,
                FLOW,
                EXCEPT,
            ],
            takes: Takes::SymbolsOrProject,
            gives: Gives::Depends(|_, args| {
                let schema = Schema::of(RowKind::Record).with("members", Type::Path).with("size", Type::Measure);
                refuse_contains(args)
                    .map(|()| schema.with("uses", Type::Measure).with("cut", Type::List).with("at", Type::List))
            }),
            doc: "The groups of folders that use each other. `cut` lists the dependencies with the fewest `uses` whose \
                  removal breaks every cycle, and `at` where each starts. Folders below `depth` count as the one above \
                  them. `siblings=true` compares the children of each folder, with all that is below them.",
            example: "folder_cycles(depth=2)",
            run: folder_cycles,
        },
    ],
};

fn breaches(_: &Schema, args: &Args) -> Result<Schema> {
    refuse_contains(args)?;
    if args.selectors("parts").len() == 1 && !args.has("depth") {
        return Err(args.error("parts", "one part has nothing to be compared with").hint("write `:in(ui/), :in(db/)`"));
    }
    let schema = Schema::of(RowKind::Use);
    Ok(if args.flag("indirect") { schema.with("chain", Type::Path) } else { schema })
}

fn depth(args: &Args) -> Result<Option<usize>> {
    match args.has("depth").then(|| args.count("depth")) {
        Some(0) => Err(args.error("depth", "the top folders are at depth 1")),
        depth => Ok(depth),
    }
}

fn parts(cx: &Context, args: &Args) -> Result<Parts> {
    let mut parts = Parts::default();
    for selector in args.selectors("parts") {
        let part = cx.symbols(selector)?;
        if !part.is_empty() && part.is_subset(&parts.all) {
            let error = selector.origin.error(Code::Argument, "earlier parts cover all of this one");
            return Err(error.hint("take it out of them, as in `:in(src/):not(:in(src/db/))`"));
        }
        parts.push(&part);
    }
    let Some(depth) = depth(args)? else { return Ok(parts) };
    // An `index.ts` or `__init__.py` stands for its folder, which lies higher.
    let lies_deep = |path: &str| {
        let stands_for_folder = !file_name(path).starts_with(&format!("{}.", module_path(path)[0]));
        path.split('/').count() - usize::from(stands_for_folder) >= depth
    };
    let files = cx.graph.files().filter(|file| is_code(file) && lies_deep(file.path()));
    let mut split = Parts::default();
    for (_, files) in &files.chunk_by(|file| leading(file.path(), depth)) {
        let part = files.flat_map(|file| file.symbols()).collect::<RoaringBitmap>() & &parts.all;
        (!part.is_empty()).then(|| split.push(&part));
    }
    match split.each.len() {
        0 | 1 => Err(args
            .error("depth", format!("there is {} at this depth", counted(split.each.len(), "part")))
            .hint("depths count from the root: `src/features/cart` lies at 3")),
        _ => Ok(split),
    }
}

/// The sites from one part to another, where `is_wrong` holds for the parts' numbers.
fn crossing(cx: &Context, args: &Args, is_wrong: fn(usize, usize) -> bool) -> Result<Rows> {
    let (parts, except) = (parts(cx, args)?, cx.exceptions(args)?);
    let walker = Walker::new(args.edges("edges"), Direction::Out).configured(args).except(&except);
    let direct = uses(cx, walker, Some(&parts.all), Some(&parts.all), |site| {
        parts.of(site.from()).zip(site.to().and_then(|to| parts.of(to))).is_some_and(|(from, to)| is_wrong(from, to))
    })?;
    if args.flag("indirect") {
        return with_detours(cx, walker, &parts, &direct, is_wrong);
    }
    for (to, part) in parts.each.iter().enumerate() {
        doubt_breaches(cx, walker, part, |user| parts.of(user).is_some_and(|from| is_wrong(from, to)))?;
    }
    Ok(Rows::uses(direct))
}

fn doubt_breaches(cx: &Context, walker: Walker, to: &RoaringBitmap, by: impl Fn(SymbolId) -> bool) -> Result<()> {
    let targets = if walker.between_files() { walker.nodes(cx.graph, to) } else { in_code(cx, to) };
    cx.doubt_uses_of(walker, cx.in_order(&targets), Adds::Site, |user, _| by(user))
}

/// The `direct` breaches, and each use by which a part sets out for one that it must not reach.
fn with_detours(
    cx: &Context,
    walker: Walker,
    parts: &Parts,
    direct: &RoaringBitmap,
    is_wrong: fn(usize, usize) -> bool,
) -> Result<Rows> {
    let graph = cx.graph;
    let is_passed_over = |site: SiteView| is_manifest_entry(site) && parts.of(site.from()).is_none();
    let sites = uses(cx, walker, None, None, |site| site.to().is_some() && !is_passed_over(site))?;
    // Importing a file loads all that it imports, whichever of its names is used.
    let by_file = walker.edges.contains(&EdgeKind::Imports);
    let between = Between::new(graph, parts, by_file, graph.sites_in_order(&sites).map(|id| graph.site(id)));
    let ends = |site: SiteView| [site.from()].into_iter().chain(site.to()).map(|end| between.stop(end)).collect_vec();
    let mut chains = direct.iter().map(SiteId).map(|id| (id, ends(graph.site(id)))).collect_vec();
    let mut steps = 0;
    for (to, part) in parts.each.iter().enumerate() {
        cx.check()?;
        let (ways, barred) = (between.ways_to(to), (0..parts.each.len()).filter(|&from| is_wrong(from, to)));
        for found in barred.clone().map(|from| between.chains(from, &ways)) {
            steps += found.iter().map(|(_, chain)| chain.len()).sum::<usize>();
            check_size(steps, 1)?;
            chains.extend(found);
        }
        let ahead = between.ahead_of(barred);
        doubt_breaches(cx, walker, &(between.behind(&ways) | part), |user| match parts.of(user) {
            Some(from) => is_wrong(from, to),
            None => ahead.contains(between.stop(user).0),
        })?;
    }
    chains.sort_by_key(|(site, _)| graph.site_order(*site));
    let rows = Rows::list(chains.iter().map(|(site, _)| Item::Use(*site)));
    Ok(rows.with_lazy_column("chain", move |cx, row| Ok(ids(cx.graph, &chains[row].1))))
}

fn folder_cycles(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let (graph, except) = (cx.graph, cx.exceptions(args)?);
    let grain = Grain { depth: depth(args)?.unwrap_or(usize::MAX), siblings: args.flag("siblings") };
    let walker = Walker::new(args.edges("edges"), Direction::Out).configured(args).except(&except);
    let code: RoaringBitmap = graph.files().filter(is_code).flat_map(|file| file.symbols()).collect();
    let scope = with_contents(graph, &rows.symbol_set(graph)) & code;
    // A request to a route or a template's name ties no build to another. The names of an import count with it.
    let is_tie = |site: SiteView| site.channel().is_none() && !site.flags().contains(SiteFlags::IMPORTED);
    let sites = uses(cx, walker, Some(&scope), Some(&scope), is_tie)?;
    let cycles = folders::cycles(graph.sites_in_order(&sites).map(|id| graph.site(id)), grain);
    let targets = walker.nodes(graph, &scope);
    let by_folder = graph.in_order(&targets).chunk_by(|&id| graph.symbol(id).path().unwrap_or_default());
    for (path, targets) in &by_folder {
        cx.doubt_uses_of(walker, targets.map(|id| id.0), Adds::Unknown, |user, gap| {
            let is_import = |site: SiteId| graph.site(site).edge() == EdgeKind::Imports;
            let is_elsewhere = || graph.symbol(user).path().and_then(|from| grain.ends(from, path)).is_some();
            scope.contains(user.0) && gap.trace().and_then(Trace::site).is_some_and(is_import) && is_elsewhere()
        })?;
    }
    if let Some(large) = cycles.iter().find(|cycle| !cycle.is_least) {
        cx.note(format!("among as many as {} folders, a smaller cut may exist", large.members.len()));
    }
    let record = |Cycle { members, cut, .. }: Cycle| {
        let ties: Value = cut.iter().map(|tie| format!("{} -> {}", tie.from, tie.to)).collect();
        let places = cut.iter().map(|tie| graph.site(tie.first));
        let places = places.map(|site| format!("{}:{}", site.file().path(), site.position().line)).collect();
        let (size, uses) = (members.len().into(), cut.iter().map(|tie| tie.uses).sum::<usize>().into());
        (Item::Use(cut[0].first), [members.into_iter().collect(), size, uses, ties, places])
    };
    Ok(Rows::table(["members", "size", "uses", "cut", "at"], cycles.into_iter().map(record)))
}
