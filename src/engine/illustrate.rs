//! Gathers what a page shows besides an answer's rows, since renderers cannot reach the graph or the files.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::analysis::Codebase;
use crate::answer::{Answer, Chart, Excerpt, Illustration, Node, Place, Revision, Row, Subject, Tile, Value};
use crate::diagram;
use crate::model::clip;
use crate::query::run::Context;
use crate::snapshot::Graph;

/// A page can be zoomed, so it holds more than a diagram does.
const MOST_NODES: usize = 100;
/// The most members of a group whose source is shown.
const MOST_MEMBERS: usize = 12;
/// The lines shown above a definition, where its decorators and comment are.
const ABOVE: u32 = 3;
/// The lines shown on either side of a marked one.
const AROUND: u32 = 6;
/// The lines shown from the start of a definition.
const HEAD: u32 = 32;
const LONGEST_LINE: usize = 400;

/// What the treemap shows for an answer that [grades the whole project](grades_the_project).
pub const GRADED_FILES: &str = ".file:scored | health | sort(by=score, desc=false)";

pub fn illustrate(answer: &Answer, title: &str, cx: &Context) -> Illustration {
    let now = cx.codebase();
    let looks_back = answer.has_column("change") || answer.rows.iter().any(|row| row.commit.is_some());
    let base = looks_back.then(|| cx.compared().ok()?).flatten();
    let then = base.as_ref().map(|base| (base.name.as_str(), now.at(base)));
    let sources = Sources { now, then };

    let mut chart = chart(answer, now.graph);
    let mut excerpts = answer.rows.iter().map(|row| sources.excerpts(row)).collect_vec();
    let of_nodes = if let Chart::Graph(_, excerpts) = &mut chart { excerpts.as_mut_slice() } else { &mut [] };
    let by_revision = excerpts.iter_mut().flatten().chain(of_nodes.iter_mut().flatten());
    let by_revision = by_revision.into_group_map_by(|excerpt| excerpt.revision.clone());
    let mut listings: BTreeMap<_, _> = by_revision
        .into_iter()
        .map(|(revision, excerpts)| (revision.clone(), sources.listing(&revision, excerpts)))
        .collect();
    // Of a file that may hold secrets, these are the only lines shown.
    for row in &answer.rows {
        for place in row.place().into_iter().chain(step(row)).filter(|place| !place.text.is_empty()) {
            let lines = listings.entry(Revision { file: place.file.clone(), commit: row.commit.clone() }).or_default();
            lines.entry(place.line).or_insert_with(|| place.text.clone());
        }
    }
    Illustration { title: title.to_owned(), chart, excerpts, listings, by_file: None }
}

/// Whether this is the project's one row of `health`, which names no files to draw.
pub fn grades_the_project(answer: &Answer) -> bool {
    let is_graded = answer.rows.len() == 1 && answer.has_column("grade") && answer.has_column("score");
    let is_bare = answer.illustration.as_ref().is_some_and(|illustration| illustration.chart == Chart::None);
    is_graded && is_bare && !answer.has_column("change")
}

fn chart(answer: &Answer, graph: &Graph) -> Chart {
    let are_records_of = |columns: &[&str]| {
        columns.iter().all(|column| answer.has_column(column))
            && answer.rows.iter().all(|row| row.symbol_id().is_none())
    };
    let tiles = answer.rows.iter().filter_map(|row| tile(row, graph)).unique_by(|tile| tile.file.clone()).collect_vec();
    if are_records_of(&["commit", "date"]) {
        Chart::Trend
    } else if are_records_of(&["from", "to", "count"]) {
        Chart::Matrix
    } else if !tiles.is_empty() {
        Chart::Treemap(tiles)
    } else if answer.has_column("ranges") {
        // The calls between copies say nothing about them.
        Chart::None
    } else {
        let picture = diagram::picture(graph, &answer.rows, MOST_NODES);
        let source = |Node { extent, label, .. }: &Node| {
            extent.as_ref().map(|(file, first, last)| definition(label, file, *first, *last))
        };
        let excerpts = picture.nodes.iter().map(source).collect();
        if picture.links.is_empty() { Chart::None } else { Chart::Graph(picture, excerpts) }
    }
}

fn tile(row: &Row, graph: &Graph) -> Option<Tile> {
    let grade = row.field("grade")?.as_str()?.to_owned();
    let file = graph.file_at(row.symbol_id().or_else(|| row.field("file")?.as_str())?)?;
    Some(Tile { file: file.path().to_owned(), lines: graph.symbol(file.symbol()).end_line(), grade })
}

/// The project now, and at the commit that the query compared with.
struct Sources<'a> {
    now: Codebase<'a>,
    then: Option<(&'a str, Codebase<'a>)>,
}

impl Sources<'_> {
    fn at(&self, commit: Option<&str>) -> Option<Codebase<'_>> {
        match commit {
            None => Some(self.now),
            Some(commit) => self.then.filter(|&(name, _)| name == commit).map(|(_, code)| code),
        }
    }

    /// The row's faults, the row itself, the line that led to it, its members or copies, and what it was before a change.
    fn excerpts(&self, row: &Row) -> Vec<Excerpt> {
        let graph = self.at(row.commit.as_deref()).map(|code| code.graph);
        let faults = texts(row, "worst").filter_map(|fault| {
            let (category, id) = fault.split_once(": ")?;
            Some(Excerpt { category: Some(category.to_owned()), ..named(graph?, id)? })
        });
        let own = row.place().map(|place| match &row.subject {
            Subject::Symbol(symbol) => Excerpt {
                marked: row.focus().unwrap_or(place).line.max(1),
                ..definition("Source", &place.file, place.line, symbol.end_line)
            },
            _ => around("Source", place),
        });
        let reached_from = step(row).filter(|_| row.focus().is_none()).map(|place| around("Reached from", place));
        let copies = texts(row, "ranges").take(MOST_MEMBERS).filter_map(range).collect_vec();
        let members = row.members().unique().take(MOST_MEMBERS).filter_map(|id| named(graph?, id));
        let parts =
            if copies.is_empty() { own.into_iter().chain(reached_from).chain(members).collect() } else { copies };
        let excerpts = faults.chain(parts);
        excerpts.map(|excerpt| dated(excerpt, row.commit.as_deref())).chain(self.before(row)).collect()
    }

    fn before(&self, row: &Row) -> Option<Excerpt> {
        let (Subject::Symbol(symbol), (commit, then)) = (&row.subject, self.then?) else { return None };
        let is_changed = row.commit.is_none() && row.field("change")?.as_str() != Some("added");
        let former = is_changed.then(|| named(then.graph, &symbol.id))??;
        Some(dated(Excerpt { label: "Before".to_owned(), ..former }, Some(commit)))
    }

    /// The lines to show of the excerpts, which are made to end with the file. A file that has gone has none.
    fn listing(&self, Revision { file, commit }: &Revision, excerpts: Vec<&mut Excerpt>) -> BTreeMap<u32, String> {
        let may_show = |code: &Codebase| code.graph.file_at(file).is_some_and(|file| !file.may_hold_secrets());
        let text = self.at(commit.as_deref()).filter(may_show).and_then(|code| code.tree.text(file).ok());
        let lines = text.as_deref().unwrap_or_default().lines().collect_vec();
        let mut listing = BTreeMap::new();
        for Excerpt { first, last, marked, .. } in excerpts {
            (*first, *last) =
                if lines.is_empty() { (*marked, *marked) } else { (*first, (*last).min(lines.len() as u32)) };
            let wanted = (*first..first.saturating_add(HEAD))
                .chain(marked.saturating_sub(AROUND)..=marked.saturating_add(AROUND));
            for number in wanted.filter(|number| (*first..=*last).contains(number)) {
                if let Some(line) = lines.get(number as usize - 1) {
                    listing.entry(number).or_insert_with(|| clip(line, LONGEST_LINE).into_owned());
                }
            }
        }
        listing
    }
}

/// The line by which a walk reached the row.
fn step(row: &Row) -> Option<&Place> {
    if let Some(Value::Place(place)) = row.field("at") { Some(place) } else { None }
}

fn definition(label: &str, file: &str, line: u32, end_line: u32) -> Excerpt {
    let (revision, marked) = (Revision { file: file.to_owned(), commit: None }, line.max(1));
    let first = marked.saturating_sub(ABOVE).max(1);
    Excerpt { label: label.to_owned(), category: None, revision, first, last: end_line.max(marked), marked }
}

fn around(label: &str, place: &Place) -> Excerpt {
    let first = place.line.saturating_sub(AROUND).max(1);
    Excerpt { first, ..definition(label, &place.file, place.line, place.line + AROUND) }
}

/// A copy that `clones` found, as in `shop/db.py:3-11`.
fn range(text: &str) -> Option<Excerpt> {
    let (file, lines) = text.rsplit_once(':')?;
    let (first, last) = lines.split_once('-').unwrap_or((lines, lines));
    let whole = definition(text.rsplit('/').next()?, file, first.parse().ok()?, last.parse().ok()?);
    Some(Excerpt { first: whole.marked, ..whole })
}

fn texts<'r>(row: &'r Row, field: &str) -> impl Iterator<Item = &'r str> + use<'r> {
    let items = if let Some(Value::List(items)) = row.field(field) { items.as_slice() } else { &[] };
    items.iter().filter_map(Value::as_str)
}

fn named(graph: &Graph, id: &str) -> Option<Excerpt> {
    let symbol = graph.symbol(graph.symbol_with_id(id)?);
    Some(definition(symbol.qualified(), symbol.path()?, symbol.line(), symbol.end_line()))
}

fn dated(mut excerpt: Excerpt, commit: Option<&str>) -> Excerpt {
    excerpt.revision.commit = commit.map(str::to_owned);
    excerpt
}
