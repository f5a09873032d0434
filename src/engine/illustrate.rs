//! Gathers what a page shows besides an answer's rows, since renderers cannot reach the graph or the files.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::analysis::Codebase;
use crate::answer::{Answer, Illustration, Picture, Row, Subject, Tile};
use crate::diagram;
use crate::snapshot::Graph;

/// A page can be zoomed, so it holds more than a diagram does.
const MOST_NODES: usize = 100;
/// The lines shown on either side of a site.
const AROUND: u32 = 3;
/// The most lines shown of a definition.
const BODY: u32 = 24;
const LONGEST_LINE: usize = 240;

/// What the treemap shows for an answer that [grades the whole project](grades_the_project).
pub const GRADED_FILES: &str = ".file:scored | health";

pub fn illustrate(answer: &Answer, title: &str, code: Codebase) -> Illustration {
    let graph = code.graph;
    let tiles = answer.rows.iter().filter_map(|row| tile(row, graph)).unique_by(|tile| tile.file.clone()).collect_vec();
    let picture = if tiles.is_empty() { diagram::picture(graph, &answer.rows, MOST_NODES) } else { Picture::default() };

    let nodes = picture.nodes.iter().filter_map(|node| node.extent.as_ref());
    let extents =
        nodes.map(|(file, first, last)| (file.as_str(), (*first, *last))).chain(answer.rows.iter().flat_map(extents));
    let sites = answer.rows.iter().filter(|row| matches!(row.subject, Subject::Site(_))).filter_map(Row::place);
    let sites = sites.into_group_map_by(|place| place.file.as_str());
    let shown = |(file, extents): (&str, Vec<_>)| {
        let lines = match graph.file_at(file).is_some_and(|file| !file.may_hold_secrets()) {
            true => excerpt(code, file, &extents),
            // Only the very lines that were asked for.
            false => sites.get(file).into_iter().flatten().map(|place| (place.line, place.text.clone())).collect(),
        };
        (file.to_owned(), lines)
    };
    let excerpts = extents.into_group_map().into_iter().map(shown);
    Illustration { title: title.to_owned(), excerpts: excerpts.collect(), picture, tiles }
}

/// Whether this is the project's one row of `health`, which names no files to draw.
pub fn grades_the_project(answer: &Answer) -> bool {
    let is_graded = matches!(&answer.rows[..], [row] if row.field("grade").and(row.field("score")).is_some());
    is_graded && answer.illustration.as_ref().is_some_and(|illustration| illustration.tiles.is_empty())
}

/// Gives the answer the illustration of [`GRADED_FILES`], under its own title.
pub fn adopt_treemap(answer: &mut Answer, graded: Vec<Answer>) {
    if let (Some(own), Some(adopted)) =
        (&mut answer.illustration, graded.into_iter().find_map(|graded| graded.illustration))
    {
        (own.tiles, own.excerpts) = (adopted.tiles, adopted.excerpts);
    }
}

fn tile(row: &Row, graph: &Graph) -> Option<Tile> {
    let grade = row.field("grade")?.as_str()?.to_owned();
    let file = graph.file_at(row.symbol_id().or_else(|| row.field("file")?.as_str())?)?;
    Some(Tile { file: file.path().to_owned(), lines: graph.symbol(file.symbol()).end_line(), grade })
}

/// The file, first line and last line of the row itself, and of the line that led to it.
fn extents(row: &Row) -> impl Iterator<Item = (&str, (u32, u32))> {
    let end_line = if let Subject::Symbol(symbol) = &row.subject { symbol.end_line } else { 0 };
    let own = row.place().map(|place| (place.file.as_str(), (place.line, end_line.max(place.line))));
    own.into_iter().chain(row.focus().map(|place| (place.file.as_str(), (place.line, place.line))))
}

/// A file that has gone since it was indexed has no excerpt.
fn excerpt(code: Codebase, file: &str, extents: &[(u32, u32)]) -> BTreeMap<u32, String> {
    let text = code.tree.text(file).unwrap_or_default();
    let lines = text.lines().collect_vec();
    let numbers =
        extents.iter().flat_map(|&(first, last)| first.saturating_sub(AROUND).max(1)..=last.min(first + BODY) + AROUND);
    numbers
        .filter_map(|number| Some((number, lines.get(number as usize - 1)?.chars().take(LONGEST_LINE).collect())))
        .collect()
}
