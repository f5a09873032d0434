//! What changed, and what a change may break.

use std::sync::Arc;

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use super::{Cost, Gives, Param, ParamType, PseudoClass, Stage, Takes, Test, Vocabulary};
use crate::analysis::Risk;
use crate::analysis::change::{self, Change, Former, How};
use crate::analysis::reach::{self, Absent, Chosen, Reached, Seed};
use crate::analysis::runs::Runs;
use crate::answer::{Place, SymbolRow, Value, Verdict};
use crate::history::Fallback;
use crate::languages::{Language, Requirements, file_name};
use crate::model::{EdgeKind, Kind};
use crate::query::plan::{Args, RowKind, Type};
use crate::query::run::gaps::{Adds, Gap};
use crate::query::run::{Context, Deleted, Item, Rows, Walker};
use crate::query::{Result, counted, present};
use crate::snapshot::Direction;
use crate::walk::Label;

const CHANGE: (&str, Type) = ("change", Type::Choice(|| How::iter().map(Into::into).collect()));
const PACKAGES: (&str, Type) = ("packages", Type::List);
const WHY: (&str, Type) = ("why", Type::Choice(|| Label::iter().map(Into::into).collect()));
const RISK: Type = Type::Choice(|| Risk::iter().map(Into::into).collect());
const DEPTH: (&str, Type) = ("depth", Type::Position);
const CONFIDENCE: (&str, Type) = ("confidence", Type::Measure);

pub static VOCABULARY: Vocabulary = Vocabulary {
    title: "Changes",
    stages: &[
        Stage {
            name: "changed",
            params: &[Param::default("since", ParamType::Text, "\"HEAD\"")],
            takes: Takes::Nothing,
            gives: Gives::New(RowKind::Symbol, &[CHANGE, ("was", Type::Path), PACKAGES]),
            doc: "The innermost symbols that differ between the merge base with `since` and the work tree, deleted \
                  ones and files that cannot be analysed too.",
            example: "changed(since=\"main\")",
            run: changed,
        },
        Stage {
            name: "review",
            params: &[Param::optional("since", ParamType::Text)],
            takes: Takes::Nothing,
            gives: Gives::New(
                RowKind::Symbol,
                &[
                    CHANGE,
                    ("was", Type::Path),
                    PACKAGES,
                    ("risk", RISK),
                    ("blast", Type::Measure),
                    ("tests", Type::Measure),
                    ("reasons", Type::List),
                ],
            ),
            doc: "The changes since the main branch, the riskiest first, each with its blast radius, tests and \
                  reasons.",
            example: "review(since=\"main\")",
            run: review,
        },
        Stage {
            name: "impact",
            params: &[],
            takes: Takes::SymbolsOrSites,
            gives: Gives::New(
                RowKind::Symbol,
                &[DEPTH, CONFIDENCE, ("risk", Type::Measure), WHY, ("via", Type::Path), ("at", Type::Text)],
            ),
            doc: "Everything that may break if the rows change, with a verdict on editing them. Sure dependents come \
                  first; text output only counts the possible ones.",
            example: "#write_row | impact",
            run: impact,
        },
        Stage {
            name: "affected",
            params: &[Param::default("unlikely", ParamType::Flag, "false")],
            takes: Takes::SymbolsOrSites,
            gives: Gives::New(RowKind::Symbol, &[DEPTH, CONFIDENCE, WHY]),
            doc: "The test files to run if the rows change, the likeliest to run them first. `unlikely` adds those that \
                  only a long chain of guesses leads to, or that imported runs rule out.",
            example: "changed | affected",
            run: affected,
        },
    ],
    pseudo_classes: &[PseudoClass {
        name: "tested",
        params: &[],
        doc: "is reached from a test by calls and references or in an imported run, or has a member that is",
        example: ".function:not(:tested):not(:test)",
        test: Test::Keep(Cost::Costly, |cx, _, _| Ok(reach::tested(cx.codebase(), runs(cx).as_deref()))),
    }],
    fields: &[],
};

fn changes(cx: &Context, args: &Args) -> Result<Vec<Change>> {
    let base = cx.base(args.has("since").then(|| args.text("since")), Fallback::Never)?;
    let changes = change::changed(cx.codebase(), &base)?;
    changes.notes.into_iter().for_each(|note| cx.note(note));
    if changes.reformatted > 0 {
        cx.note(format!("in {}, lines only moved or blank lines changed", counted(changes.reformatted, "file")));
    }
    Ok(changes.list)
}

/// Runs that cannot be read leave the answer to the graph.
fn runs(cx: &Context) -> Option<Arc<Runs>> {
    Runs::load(cx.codebase()).inspect_err(|error| cx.note(format!("{error}; only the graph was used"))).ok()?
}

fn changed(cx: &Context, args: &Args, _: Rows) -> Result<Rows> {
    let row = |change: Change| (item(&change), [<&str>::from(change.how).into(), was(&change), packages(&change)]);
    Ok(Rows::table(["change", "was", "packages"], changes(cx, args)?.into_iter().map(row)))
}

fn review(cx: &Context, args: &Args, _: Rows) -> Result<Rows> {
    let (changes, then) = (changes(cx, args)?, cx.compared()?.expect("there is a base"));
    let review = change::review(cx.codebase(), &then, changes, runs(cx).as_deref());
    let risk = <&str>::from;
    let verdicts = review.findings.iter().map(|finding| finding.verdict).dedup_with_count();
    let tally = verdicts.map(|(count, verdict)| format!("{count} {}", risk(verdict))).join(", ");
    let summary =
        format!("{}{}{tally}", counted(review.findings.len(), "change"), if tally.is_empty() { "" } else { ": " });
    let rows = review.findings.into_iter().map(|finding| {
        let change = &finding.change;
        let reasons = finding.reasons.into_iter().map(present::reason).collect();
        let [blast, tests] = [finding.blast, finding.tests].map(|count| Value::Int(count as i64));
        let (how, risk) = (<&str>::from(change.how).into(), risk(finding.verdict).into());
        (item(change), [how, was(change), packages(change), risk, blast, tests, reasons])
    });
    let mut rows = Rows::table(["change", "was", "packages", "risk", "blast", "tests", "reasons"], rows);
    (rows.verdict, rows.summary) = (Some(verdict(review.verdict)), Some(summary));
    if !rows.is_empty() {
        cx.suggest(format!("{} | affected", args.origin.text()));
    }
    Ok(rows)
}

fn verdict(risk: Risk) -> Verdict {
    match risk {
        Risk::Safe => Verdict::Safe,
        Risk::Caution => Verdict::Caution,
        Risk::Review => Verdict::Review,
        Risk::Unsafe => Verdict::Unsafe,
    }
}

fn item(change: &Change) -> Item {
    match (change.symbol, &change.former) {
        (Some(symbol), _) => Item::Symbol(symbol),
        (None, Some(former)) => {
            Item::Deleted(Arc::new(Deleted { row: former_row(former), marks: former.symbol.marks }))
        }
        (None, None) => Item::Nothing,
    }
}

fn former_row(former: &Former) -> SymbolRow {
    let Former { path, symbol } = former;
    SymbolRow {
        id: former.id(),
        name: symbol.name.clone(),
        qualified: symbol.qualified.clone(),
        kind: symbol.kind,
        language: Language::of(path).map(|language| language.name),
        place: Some(Place {
            file: path.clone(),
            line: symbol.position.line,
            column: symbol.position.column,
            text: String::new(),
        }),
        end_line: symbol.end_line.max(symbol.position.line),
        signature: symbol.signature.clone(),
        addresses: Vec::new(),
    }
}

/// The former id of what is still there under another.
fn was(change: &Change) -> Value {
    change.former.as_ref().filter(|_| matches!(change.how, How::Renamed | How::Moved)).map(Former::id).into()
}

fn packages(change: &Change) -> Value {
    change.packages.clone().map_or(Value::Null, Value::from_iter)
}

/// What the rows stand for, and what they were called before.
fn seeds(cx: &Context, rows: &Rows) -> Result<Vec<Seed>> {
    // A deleted or unindexed file that was piped in is no row, and its users must not be lost with it.
    let strays = super::sources::named_on_stdin(cx)?.1;
    let kind = |id: &str| if id.contains("::") { Kind::Function } else { Kind::File };
    let mut seeds = strays.iter().map(|id| Seed::Absent(absent(id, kind(id)))).collect_vec();
    for (item, was) in rows.items(cx.graph).zip(rows.column(cx, "was")?) {
        match &item {
            Item::Deleted(deleted) => {
                let SymbolRow { name, qualified, kind, place, .. } = deleted.row.clone();
                seeds.extend(
                    place.map(|place| Seed::Absent(Absent { then: None, path: place.file, name, qualified, kind })),
                );
            }
            // What a row of another commit lay in may well be there today.
            Item::Past(past) => {
                let Some(old) = past.item.symbol(&past.version.graph).map(|id| past.version.graph.symbol(id)) else {
                    continue;
                };
                let gone = || Seed::Absent(absent(&old.id_text(), old.kind()));
                seeds.push(cx.graph.symbol_with_id(&old.id_text()).map_or_else(gone, Seed::Symbol));
            }
            // A range of lines may run through several symbols.
            Item::Found(found) if found.end_line > found.position.line => {
                let owner = cx.graph.symbol(found.from).file().map(|file| cx.codebase().owners(file));
                let owners = owner.iter().flat_map(|owner| (found.position.line..=found.end_line).map(owner));
                seeds.extend(owners.unique().map(Seed::Symbol));
            }
            _ => seeds.extend(item.symbol(cx.graph).map(Seed::Symbol)),
        }
        if let Some((symbol, id)) = item.symbol(cx.graph).zip(was.as_str()) {
            seeds.push(Seed::Absent(absent(id, cx.graph.symbol(symbol).kind())));
        }
    }
    let mut gone =
        seeds.iter_mut().filter_map(|seed| if let Seed::Absent(gone) = seed { Some(gone) } else { None }).peekable();
    let then = if gone.peek().is_some() { cx.compared()? } else { None };
    gone.for_each(|gone| gone.then = then.clone());
    let requirements = requirements(cx, rows, &seeds)?;
    Ok([seeds, requirements].concat())
}

/// The manifests and lock files among `seeds`. Unless a row has their `packages`, anything in them may have changed.
fn requirements(cx: &Context, rows: &Rows, seeds: &[Seed]) -> Result<Vec<Seed>> {
    let mut known = FxHashMap::default();
    for (item, packages) in rows.items(cx.graph).zip(rows.column(cx, "packages")?) {
        let Value::List(packages) = packages else { continue };
        let path = match &item {
            Item::Deleted(deleted) => deleted.row.place.as_ref().map(|place| place.file.clone()),
            _ => item.symbol(cx.graph).and_then(|id| Some(cx.graph.symbol(id).path()?.to_owned())),
        };
        known.extend(path.map(|path| (path, packages.iter().map(Value::to_string).collect_vec())));
    }
    let paths = seeds.iter().filter_map(|seed| match seed {
        Seed::Symbol(id) => cx.graph.symbol(*id).path(),
        Seed::Absent(Absent { path, .. }) | Seed::Requirements { path, .. } => Some(path.as_str()),
    });
    let paths = paths.unique().filter(|path| Requirements::at(path).is_some());
    Ok(paths.map(|path| Seed::Requirements { path: path.to_owned(), packages: known.remove(path) }).collect())
}

fn absent(id: &str, kind: Kind) -> Absent {
    let (path, qualified, name) = match id.split_once("::").filter(|_| kind != Kind::File) {
        Some((path, rest)) => {
            let qualified =
                rest.rsplit_once('~').filter(|(_, nth)| nth.parse::<u32>().is_ok()).map_or(rest, |(name, _)| name);
            (path, qualified, qualified.rsplit('.').next().unwrap_or(qualified))
        }
        None => (id, id, file_name(id)),
    };
    Absent { then: None, path: path.into(), name: name.into(), qualified: qualified.into(), kind }
}

fn impact(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let seeds = seeds(cx, &rows)?;
    if seeds.is_empty() {
        return Ok(Rows::none());
    }
    let impact = reach::impact(cx.codebase(), &seeds, runs(cx).as_deref());
    cx.check()?;
    let (reached, risks): (Vec<_>, Vec<_>) = impact.reached.into_iter().unzip();
    let ways = Arc::new(reached);
    let (for_via, for_at) = (ways.clone(), ways.clone());
    let row = |it: &Reached| (Item::Symbol(it.symbol), [it.way.depth.into(), rounded(it.way.confidence)]);
    let mut rows = Rows::table(["depth", "confidence"], ways.iter().map(row))
        .with_column("risk", risks.into_iter().map(rounded).collect())
        .with_column("why", ways.iter().map(|reached| <&str>::from(reached.way.label).into()).collect())
        .with_lazy_column("via", move |cx, row| {
            let Reached { symbol, way, .. } = for_via[row];
            Ok((way.via != symbol).then(|| cx.graph.symbol(way.via).id_text()).into())
        })
        .with_lazy_column("at", move |cx, row| Ok(for_at[row].way.trace.map(|trace| cx.place_at(trace)).into()));
    let sure = ways.partition_point(|reached| reached.is_sure);
    if sure < ways.len() {
        rows.summary =
            Some(format!("{}, and {} more that may be affected", counted(sure, "sure dependent"), ways.len() - sure));
        cx.suggest_after(&args.origin, &format!("skip({sure})"));
    }
    rows.leading = Some(sure);
    // The walk takes all but the remotest mentions, and an edit is not safe while one of those is left.
    let (changed, before) = (reach::with_members(cx.graph, &seeds), cx.doubt_count());
    let known = ways.iter().map(|reached| reached.symbol.0).collect::<RoaringBitmap>() | &changed;
    let walker = Walker::new(&EdgeKind::DEPENDS, Direction::In);
    cx.doubt_uses_of(walker, cx.in_order(&changed), Adds::Unknown, |user, gap| {
        matches!(gap, Gap::Mention(_)) && !known.contains(user.0)
    })?;
    let least =
        if cx.doubt_count() > before || !cx.graph.skipped_code().is_empty() { Risk::Caution } else { Risk::Safe };
    if !cx.is_repeating() {
        impact.reasons.into_iter().for_each(|reason| cx.note(present::reason(reason)));
    }
    rows.verdict = Some(verdict(impact.verdict.max(least)));
    Ok(rows)
}

fn affected(cx: &Context, args: &Args, rows: Rows) -> Result<Rows> {
    let seeds = seeds(cx, &rows)?;
    if seeds.is_empty() {
        return Ok(Rows::none());
    }
    let selection = reach::affected(cx.codebase(), &seeds, runs(cx).as_deref(), args.flag("unlikely"));
    cx.check()?;
    let row = |&Chosen { file, way, .. }: &Chosen| {
        (Item::Symbol(file), [way.depth.into(), rounded(way.confidence), <&str>::from(way.label).into()])
    };
    let mut rows = Rows::table(["depth", "confidence", "why"], selection.files.iter().map(row));
    let recorded =
        if selection.recorded > 0 { format!(", with recorded runs of {}", selection.recorded) } else { String::new() };
    rows.summary = Some(format!("{} of {}{recorded}", rows.len(), counted(selection.total, "test file")));
    if selection.is_cut && selection.files.len() < selection.total && selection.recorded < selection.total {
        cx.note("long chains of guesses were not followed; `affected(unlikely=true)` follows them all");
    }
    super::reading::note_absence(cx, selection.absence.as_ref().filter(|_| selection.files.len() > 1));
    if !selection.opaque.is_empty() {
        cx.note(format!("other tests may depend on files that tql cannot analyse: {}", selection.opaque.join(", ")));
        rows.verdict = Some(Verdict::Review);
    }
    if let Some(program) = selection.program.filter(|_| selection.files.len() < selection.total) {
        let program = cx.graph.symbol(program).id_text();
        cx.note(format!("{program} is affected too, and with it any test that starts it as a process"));
    }
    cx.note_unread_files();
    Ok(rows)
}

fn rounded(fraction: f64) -> Value {
    ((fraction * 1e4).round() / 1e4).into()
}
