//! Pictures whose boxes are folders and outside packages.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::Size;
use super::subjects::{Links, Subjects, cap_note};
use crate::answer::{Link, Node, Picture, Row, Value};
use crate::model::{EdgeKind, Kind};
use crate::snapshot::SymbolId;

/// A component diagram shows only the outside packages that are imported most.
const OUTSIDE_PACKAGES: usize = 8;

/// A box by its name, and whether it lies outside the project.
type Part<'a> = (bool, &'a str);

/// The parts to draw, and how often each uses each other one.
#[derive(Default)]
struct Tally<'a> {
    weights: BTreeMap<Part<'a>, usize>,
    /// The number of uses, and the confidence of the surest.
    uses: BTreeMap<(Part<'a>, Part<'a>), (usize, u8)>,
}

pub fn packages(subjects: &Subjects, most: Size) -> Picture {
    tally(subjects, folder_of, false).picture(most)
}

/// A component is a folder directly in the one that holds all the rows.
pub fn components(subjects: &Subjects, most: Size) -> Picture {
    let folders = paths(subjects).map(|path| folder_of(path).split_terminator('/').collect_vec());
    let shared = folders.reduce(|a, b| a.into_iter().zip(b).map_while(|(a, b)| (a == b).then_some(a)).collect());
    let depth = shared.map_or(0, |parts| parts.len());
    tally(subjects, |path| path.match_indices('/').nth(depth).map_or(folder_of(path), |(end, _)| &path[..end]), true)
        .picture(most)
}

/// Records that name two things in `from` and `to`, as those of `matrix` do.
pub fn pairs(rows: &[Row], most: Size) -> Picture {
    let mut tally = Tally::default();
    for row in rows {
        let part = |field| Some((false, row.field(field)?.as_str()?));
        if let (Some(from), Some(to)) = (part("from"), part("to")) {
            tally.add(from, to, row.field("count").and_then(Value::as_f64).map_or(1, |count| count as usize), 100);
        }
    }
    tally.picture(most)
}

/// The folder that holds a file; nothing for the root.
pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

fn paths<'a>(subjects: &Subjects<'a>) -> impl Iterator<Item = &'a str> {
    subjects.symbols.iter().filter_map(|&symbol| subjects.graph.symbol(symbol).path())
}

fn tally<'a>(subjects: &Subjects<'a>, part_of: impl Fn(&'a str) -> &'a str, with_outside: bool) -> Tally<'a> {
    let folders: BTreeMap<_, _> = paths(subjects).map(|path| (folder_of(path), (false, part_of(path)))).collect();
    let mut tally = Tally { weights: folders.values().map(|&part| (part, 0)).collect(), ..Tally::default() };
    let inside = |symbol: SymbolId| folders.get(folder_of(subjects.graph.symbol(symbol).path()?)).copied();
    subjects.uses(&subjects.symbols, |usage| {
        let package =
            subjects.graph.symbol(usage.to).package().filter(|_| with_outside && usage.edge == EdgeKind::Imports);
        if let (Some(from), Some(to)) = (inside(usage.from), package.map(|name| (true, name)).or(inside(usage.to)))
            && !usage.dispatched
        {
            tally.add(from, to, 1, usage.confidence);
        }
    });
    tally
}

impl<'a> Tally<'a> {
    fn add(&mut self, from: Part<'a>, to: Part<'a>, count: usize, confidence: u8) {
        if from != to {
            let (total, surest) = self.uses.entry((from, to)).or_default();
            (*total, *surest) = (*total + count, confidence.max(*surest));
            [from, to].into_iter().for_each(|part| *self.weights.entry(part).or_default() += count);
        }
    }

    fn picture(self, most: Size) -> Picture {
        let heaviest = self.weights.iter().sorted_by_key(|&(_, weight)| Reverse(weight)).map(|(&part, _)| part);
        let (outside, inside): (Vec<_>, Vec<_>) = heaviest.partition(|&(is_outside, _)| is_outside);
        let drawn = inside.iter().take(most.boxes).chain(outside.iter().take(OUTSIDE_PACKAGES)).sorted().collect_vec();
        let mut links = Links::default();
        for ((from, to), &(count, confidence)) in &self.uses {
            if let (Ok(from), Ok(to)) = (drawn.binary_search(&from), drawn.binary_search(&to)) {
                links.add(Link { from, to, edge: EdgeKind::References, confidence, count, is_walked: false });
            }
        }
        let mut notes = Vec::from_iter(cap_note(most.boxes, inside.len(), "folders"));
        if outside.len() > OUTSIDE_PACKAGES {
            notes.push(format!("drew the {OUTSIDE_PACKAGES} most imported of {} outside packages", outside.len()));
        }
        links.finish(Picture { nodes: drawn.into_iter().map(node).collect(), notes, ..Picture::default() }, most)
    }
}

fn node(&(is_outside, name): &Part) -> Node {
    let name = if name.is_empty() { "." } else { name };
    let (kind, group) = if is_outside { (Kind::External, "outside") } else { (Kind::Module, "") };
    Node { id: name.to_owned(), label: name.to_owned(), kind, group: group.to_owned(), extent: None }
}
