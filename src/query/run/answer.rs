//! Runs a statement, and turns the rows that are shown into plain data.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::measures::Thresholds;
use super::{Context, Item, Rows, findings, misses, scope, verdict};
use crate::answer::{Answer, Code, Finding, Place, Row, SiteRow, Subject, SymbolRow, UseRow, Verdict};
use crate::languages::Language;
use crate::model::{Branches, Kind, Position, SiteFlags};
use crate::query::plan::{Op, RowKind, Schema, SelectorKind, Snippet, Statement};
use crate::query::{Result, counted};
use crate::snapshot::{Graph, SiteView, SymbolId};

/// The rows to make.
#[derive(Clone, Copy)]
pub struct Page {
    pub offset: usize,
    pub limit: Option<usize>,
}

/// Where a statement's rows pass on their way into the answer.
pub trait RowSink {
    /// Whether [`sift`](Self::sift) reads the findings' measures.
    fn needs_measures(&self) -> bool;

    /// Takes those that do not count out of all that a rule found, and gives notes on them.
    fn sift(&mut self, cx: &Context, rule: (&str, &Statement), findings: &mut Vec<Finding>) -> Result<Vec<String>>;

    /// Sees a query's rows a batch at a time, and may take them so that the answer need not hold them.
    fn drain(&mut self, batch: &mut Vec<Row>) -> Result<()>;
}

const BATCH: usize = 4096;

pub const BRANCH_NAMES: &[&str] = &["if", "loop", "try", "match"];
const BRANCHES: [Branches; 4] = [Branches::IF, Branches::LOOP, Branches::TRY, Branches::MATCH];

pub fn answer(cx: &Context, statement: &Statement, page: Page, sink: &mut impl RowSink) -> Result<Answer> {
    let schema = &statement.query.schema;
    check_index(cx, statement)?;
    statement.notes.iter().for_each(|note| cx.note(note));
    cx.account.borrow_mut().is_exhaustive = statement.rule.is_some();
    cx.sought.replace(statement.anchors.clone());
    let missed = !statement.looks_back && misses::check(cx, statement)?;
    let is_measured = statement.rule.is_some() && sink.needs_measures();
    let thresholds = if is_measured { Thresholds::of(&statement.query) } else { Thresholds::default() };
    cx.measured.replace(thresholds.columns());
    let outcome = run_watching(cx, statement);
    // An analysis that is stopped gives what it has so far, which must not pass for an answer.
    let (mut rows, emptied) = cx.check().and(outcome)?;
    let missed = missed || statement.looks_back && misses::check(cx, statement)?;
    let is_empty = rows.is_empty() && rows.document.is_none();
    if let Some(emptied) = emptied.filter(|_| is_empty && !missed && statement.rule.is_none()) {
        cx.notes.borrow_mut().insert(0, emptied);
    }

    let added = added_fields(schema);
    let (mut made, mut total, mut drained) = (Vec::new(), rows.len(), 0);
    let limit = page.limit.unwrap_or(usize::MAX);
    if let Some(rule) = &statement.rule {
        let mut found = as_findings(cx, &rows, schema, &thresholds)?;
        let notes = sink.sift(cx, (&rule.name, statement), &mut found)?;
        cx.notes.borrow_mut().extend(notes);
        total = found.len();
        made = found.into_iter().skip(page.offset).take(limit).map(|finding| finding.row).collect();
    } else {
        let shown = rows.slice(cx.graph, page.offset, limit);
        for start in (0..shown.len()).step_by(BATCH) {
            let mut batch = make(cx, &shown.slice(cx.graph, start, BATCH), schema.kind, &added, false)?;
            sink.drain(&mut batch)?;
            made.append(&mut batch);
        }
        drained = shown.len() - made.len();
    }

    let shortfall = verdict::close(cx, statement);
    let verdict = match &statement.rule {
        Some(rule) => verdict::judge(statement, rule, total, &shortfall)?,
        None => rows.verdict.unwrap_or(if is_empty { Verdict::NotFound } else { Verdict::Info }),
    };
    let noun = if statement.rule.is_some() { "finding" } else { schema.kind.noun() };
    let summary = rows.summary.take().filter(|_| statement.rule.is_none());
    let summary = summary.unwrap_or_else(|| counted(if schema.kind == RowKind::Document { 1 } else { total }, noun));
    Ok(Answer {
        verdict,
        summary,
        shape: schema.kind.shape(),
        columns: schema.kind.columns().map(String::from).chain(added.iter().map(ToString::to_string)).collect(),
        rows: made,
        total,
        leading: rows.leading.filter(|_| statement.rule.is_none()),
        complete: shortfall.is_complete,
        offset: page.offset.min(total) + drained,
        document: rows.document.filter(|_| statement.rule.is_none()),
        notes: cx.notes.take(),
        next: cx.next.take(),
        rule: statement.rule.clone(),
        ..Answer::default()
    })
}

/// All that a rule finds, with measures. A name that matches nothing is no fault here.
pub fn findings_of(cx: &Context, statement: &Statement) -> Result<Vec<Finding>> {
    let thresholds = Thresholds::of(&statement.query);
    cx.measured.replace(thresholds.columns());
    let rows = cx.quietly(|| cx.rows(&statement.query));
    as_findings(cx, &cx.check().and(rows)?, &statement.query.schema, &thresholds)
}

fn as_findings(cx: &Context, rows: &Rows, schema: &Schema, thresholds: &Thresholds) -> Result<Vec<Finding>> {
    let all = make(cx, rows, schema.kind, &added_fields(schema), true)?;
    Ok(findings::gather(cx, rows, all, thresholds.measure(cx, rows)?))
}

/// The added fields that rows of this kind do not show anyway.
fn added_fields(schema: &Schema) -> Vec<Arc<str>> {
    let added = schema.added.iter().map(|(name, _)| name.clone());
    added.filter(|name| !schema.kind.columns().any(|own| *own == **name)).collect()
}

/// The rows with as much as a diagram reads of them.
pub fn drawable(cx: &Context, rows: &Rows) -> Result<Vec<Row>> {
    let are_uses = rows.items(cx.graph).all(|item| matches!(item, Item::Use(_)));
    let fields = crate::diagram::fields().filter(|name| rows.has_column(name)).map(Arc::from).collect_vec();
    make(cx, rows, if are_uses { RowKind::Use } else { RowKind::Record }, &fields, false)
}

pub(super) fn make(cx: &Context, rows: &Rows, kind: RowKind, fields: &[Arc<str>], with_text: bool) -> Result<Vec<Row>> {
    let mut made = Vec::with_capacity(rows.len());
    for item in rows.items(cx.graph) {
        cx.check()?;
        let commit = match &item {
            Item::Past(past) => Some(past.version.name.clone()),
            // A file that is not indexed has no symbol, but is still there.
            Item::Deleted(deleted) if cx.codebase().tree.has(&deleted.row.id) => None,
            Item::Deleted(_) => cx.base.borrow().as_ref().map(|base| base.name()),
            _ => None,
        };
        made.push(Row { commit, ..Row::new(subject(cx, &item, kind, with_text)) });
    }
    for name in fields {
        made.iter_mut().zip(rows.column(cx, name)?).for_each(|(row, value)| row.fields.push((name.clone(), value)));
    }
    Ok(made)
}

fn check_index(cx: &Context, statement: &Statement) -> Result<()> {
    if cx.graph.files().all(|file| file.is_text())
        && (cx.graph.texts().is_empty() || !scope::looks_at_text(&statement.query))
    {
        let message = format!("no source file is indexed in {}", cx.setting.root.display());
        if statement.rule.is_some() {
            let error = statement.origin.error(Code::Incomplete, format!("{message}, so the rule proves nothing"));
            return Err(error.hint("check the root and the ignore files; `status` lists what was skipped"));
        }
        cx.note(message);
    }
    Ok(())
}

/// Runs the query, and says which part of it last left no rows.
fn run_watching(cx: &Context, statement: &Statement) -> Result<(Rows, Option<String>)> {
    let mut emptied = None;
    let mut watch = |part: &Snippet, before: Option<usize>, after: usize| match before {
        _ if after > 0 => {}
        Some(0) => {}
        Some(before) => emptied = Some(format!("`{}` left 0 of {}", part.shown(), counted(before, "row"))),
        None => emptied = Some(format!("`{}` found nothing", part.shown())),
    };
    let (mut rows, mark) = (Rows::none(), cx.doubt_count());
    for step in &statement.query.steps {
        if let Op::Select(selector) = &step.op
            && let SelectorKind::And(parts) = &selector.kind
        {
            let (mut left, mut before) = (cx.everything().clone(), None);
            for part in parts {
                cx.narrow_doubts(mark..cx.doubt_count(), part)?;
                left = cx.matching(part, &left)?;
                watch(&part.origin, before, left.len() as usize);
                before = Some(left.len() as usize)
                    .filter(|_| before.is_some() || !matches!(part.kind, SelectorKind::Project));
            }
            rows = Rows::symbols(left);
        } else {
            let before = (!step.opens()).then(|| rows.len());
            rows = cx.step(step, rows, mark)?;
            watch(&step.origin, before, rows.len());
        }
    }
    Ok((rows, emptied))
}

fn subject(cx: &Context, item: &Item, kind: RowKind, with_text: bool) -> Subject {
    let graph = cx.graph;
    let symbol = match item {
        Item::Symbol(id) => {
            let (mut row, symbol) = (symbol_row(cx, *id), graph.symbol(*id));
            if let Some(file) = symbol.file().filter(|file| with_text && !file.may_hold_secrets()) {
                row.place = Some(cx.place(file, symbol.position()));
            }
            Some(row)
        }
        Item::Deleted(deleted) => Some(deleted.row.clone()),
        Item::Past(past) => return cx.at(&past.version, |then| subject(then, &past.item, kind, with_text)),
        _ => None,
    };
    let site = item.spot(graph).map(|spot| SiteRow {
        place: match spot.is_quoted && (kind != RowKind::Record || with_text) {
            true => cx.place(spot.file, spot.position),
            false => bare_place(spot.file.path(), spot.position),
        },
        language: language(spot.file.language()),
        name: spot.name.into(),
        from: graph.symbol(spot.from).id_text(),
        usage: match item {
            Item::Use(site) if kind == RowKind::Use => Some(use_row(graph, graph.site(*site))),
            _ => None,
        },
    });
    match (kind, symbol, site) {
        (RowKind::Symbol, Some(symbol), _) => Subject::Symbol(symbol),
        (RowKind::Use | RowKind::Site, _, Some(site)) => Subject::Site(site),
        (_, Some(symbol), _) => Subject::Record { id: Some(symbol.id), place: symbol.place },
        (_, _, Some(site)) => Subject::Record { id: Some(site.from), place: Some(site.place) },
        _ => Subject::Record { id: None, place: None },
    }
}

fn symbol_row(cx: &Context, id: SymbolId) -> SymbolRow {
    let symbol = cx.graph.symbol(id);
    let addresses = (symbol.kind() == Kind::Route).then(|| cx.codebase().remember(|| Mounted::new(cx.graph)));
    SymbolRow {
        id: symbol.id_text(),
        name: symbol.name().into(),
        qualified: symbol.qualified().into(),
        kind: symbol.kind(),
        language: symbol.language().and_then(language),
        place: symbol.path().map(|path| bare_place(path, symbol.position())),
        end_line: symbol.end_line(),
        signature: symbol.signature().into(),
        addresses: addresses.and_then(|all| all.0.get(&id).cloned()).unwrap_or_default(),
    }
}

/// The addresses of the routes whose names do not tell them.
struct Mounted(FxHashMap<SymbolId, Vec<String>>);

impl Mounted {
    fn new(graph: &Graph) -> Self {
        let routes = graph.of_kind(Kind::Route).into_iter().map(|id| graph.symbol(SymbolId(id)));
        let files = routes.filter_map(|route| route.file()).unique_by(|file| file.id());
        let all = files.flat_map(|file| {
            file.endpoints().into_iter().map(move |it| (SymbolId(file.symbol().0 + it.symbol), it.addresses))
        });
        let is_told = |id, addresses: &[String]| {
            graph.symbol(id).name().split_once(' ').is_some_and(|(_, own)| addresses.iter().all(|it| it == own))
        };
        Self(all.filter(|(id, addresses)| !is_told(*id, addresses)).collect())
    }
}

fn use_row(graph: &Graph, site: SiteView) -> UseRow {
    let to = site.to().map(|to| graph.symbol(to));
    UseRow {
        edge: site.edge(),
        to: to.map(|to| to.id_text()),
        to_line: to.and_then(|to| to.file().map(|_| to.line())),
        confidence: f64::from(site.confidence()) / 100.0,
        evidence: site.evidence(),
        access: access(site),
        branch: branches(site.branches()).collect(),
        type_only: site.flags().contains(SiteFlags::TYPE_ONLY),
        deferred: site.flags().contains(SiteFlags::DEFERRED),
    }
}

pub fn access(site: SiteView) -> &'static str {
    if site.flags().contains(SiteFlags::WRITE) { "write" } else { "read" }
}

pub fn branches(around: Branches) -> impl Iterator<Item = &'static str> {
    BRANCH_NAMES.iter().zip(BRANCHES).filter(move |&(_, branch)| around.contains(branch)).map(|(name, _)| *name)
}

fn bare_place(path: &str, position: Position) -> Place {
    Place { file: path.into(), line: position.line, column: position.column, text: String::new() }
}

fn language(name: &str) -> Option<&'static str> {
    Language::named(name).map(|language| language.name)
}
