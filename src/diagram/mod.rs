//! Pictures of rows: what to draw is read from the graph, and written as Mermaid or DOT.

mod class;
mod dot;
mod folders;
mod mermaid;
mod sequence;
mod subjects;
mod symbols;

use strum::EnumString;

use self::subjects::Subjects;
use crate::answer::{Document, Notation, Picture, Row};
use crate::snapshot::Graph;

/// A kind of diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Diagram {
    /// The rows and the edges between them, as a Mermaid flowchart.
    Mermaid,
    /// The same for Graphviz.
    Dot,
    Class,
    /// Every folder.
    Package,
    /// The top folders, and the outside packages that they use.
    Component,
    Sequence,
}

impl Diagram {
    /// The diagram of `rows` with at most `most` boxes, and notes on what was left out.
    pub fn draw(self, graph: &Graph, rows: &[Row], most: usize) -> (Document, Vec<String>) {
        let subjects = Subjects::of(graph, rows);
        let written = |picture: Picture, write: fn(&Picture) -> String| (write(&picture), picture.notes);
        let (text, mut notes) = match self {
            Self::Mermaid => written(subjects.picture(most), mermaid::flowchart),
            Self::Dot => written(subjects.picture(most), dot::digraph),
            Self::Package => written(folders::packages(&subjects, most), mermaid::flowchart),
            Self::Component => written(folders::components(&subjects, most), mermaid::flowchart),
            Self::Class => class::diagram(&subjects, most),
            Self::Sequence => sequence::diagram(&subjects, most),
        };
        if subjects.symbols.is_empty() && rows.iter().all(|row| row.field("from").is_none()) {
            notes = vec![format!(
                "nothing to draw: {}",
                if rows.is_empty() { "no rows" } else { "the rows name no symbols" }
            )];
        }
        let notation = if self == Self::Dot { Notation::Dot } else { Notation::Mermaid };
        (Document { notation, text }, notes)
    }
}

/// The added fields that say what a row is about.
pub fn fields() -> impl Iterator<Item = &'static str> {
    ["via", "depth", "from", "to", "count"].into_iter().chain(Row::ID_LISTS)
}

/// The symbols that `rows` are about, at most `most` of them, and the edges between those.
pub fn picture(graph: &Graph, rows: &[Row], most: usize) -> Picture {
    Subjects::of(graph, rows).picture(most)
}
