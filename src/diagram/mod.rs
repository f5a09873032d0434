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

/// The most that a picture may hold.
#[derive(Clone, Copy)]
struct Size {
    boxes: usize,
    arrows: usize,
}

impl Size {
    /// With more than three arrows for each box allowed, a picture is a tangle.
    fn of(boxes: usize) -> Self {
        Self { boxes, arrows: boxes.saturating_mul(3) }
    }
}

impl Diagram {
    /// The diagram of `rows` with at most `most` boxes, and notes on what was left out.
    pub fn draw(self, graph: &Graph, rows: &[Row], most: usize) -> (Document, Vec<String>) {
        let subjects = Subjects::of(graph, rows);
        let (mut text, mut notes) = self.write(&subjects, most);
        let (mut boxes, is_too_long) = (most, |text: &str| self != Self::Dot && text.len() > mermaid::LONGEST_TEXT);
        while boxes > 1 && is_too_long(&text) {
            // A box takes a line at least.
            boxes = (boxes.min(text.lines().count()) * mermaid::LONGEST_TEXT / text.len()).max(1);
            (text, notes) = self.write(&subjects, boxes);
        }
        if boxes < most {
            notes.push(format!("Mermaid takes at most {} characters; `dot` has no such limit", mermaid::LONGEST_TEXT));
        }
        if subjects.symbols.is_empty() && rows.iter().all(|row| row.field("from").is_none()) {
            notes = vec![format!(
                "nothing to draw: {}",
                if rows.is_empty() { "no rows" } else { "the rows name no symbols" }
            )];
        }
        let notation = if self == Self::Dot { Notation::Dot } else { Notation::Mermaid };
        (Document { notation, text }, notes)
    }

    fn write(self, subjects: &Subjects, boxes: usize) -> (String, Vec<String>) {
        let written = |picture: Picture, write: fn(&Picture) -> String| (write(&picture), picture.notes);
        let flowchart = Size { boxes, arrows: Size::of(boxes).arrows.min(mermaid::MOST_ARROWS) };
        match self {
            Self::Mermaid => written(subjects.picture(flowchart), mermaid::flowchart),
            Self::Dot => written(subjects.picture(Size::of(boxes)), dot::digraph),
            Self::Package => written(folders::packages(subjects, flowchart), mermaid::flowchart),
            Self::Component => written(folders::components(subjects, flowchart), mermaid::flowchart),
            Self::Class => class::diagram(subjects, boxes),
            Self::Sequence => sequence::diagram(subjects, boxes),
        }
    }
}

/// The added fields that say what a row is about.
pub fn fields() -> impl Iterator<Item = &'static str> {
    ["via", "depth", "from", "to", "count"].into_iter().chain(Row::ID_LISTS)
}

/// The symbols that `rows` are about, at most `most` of them, and the edges between those.
pub fn picture(graph: &Graph, rows: &[Row], most: usize) -> Picture {
    Subjects::of(graph, rows).picture(Size::of(most))
}
