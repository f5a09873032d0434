//! Stages that draw their rows.

use super::{Gives, Param, ParamType, Stage, Takes, Vocabulary};
use crate::answer::Verdict;
use crate::diagram::Diagram;
use crate::query::Result;
use crate::query::plan::{Args, RowKind};
use crate::query::run::{Context, Rows, drawable};

const MAX: Param = Param::default("max", ParamType::Count, "50");

pub static VOCABULARY: Vocabulary = Vocabulary {
    title: "Diagrams",
    pseudo_classes: &[],
    fields: &[],
    stages: &[
        Stage {
            name: "mermaid",
            params: &[MAX],
            takes: Takes::Any,
            gives: Gives::New(RowKind::Document, &[]),
            doc: "A Mermaid flowchart of at most `max` rows, grouped by folder, and the edges between them.",
            example: "#write_row | callers(depth=2) | mermaid",
            run: |cx, args, rows| draw(Diagram::Mermaid, cx, args, &rows),
        },
        Stage {
            name: "dot",
            params: &[MAX],
            takes: Takes::Any,
            gives: Gives::New(RowKind::Document, &[]),
            doc: "The same diagram as `mermaid`, for Graphviz.",
            example: ".file:in(shop/) | dot",
            run: |cx, args, rows| draw(Diagram::Dot, cx, args, &rows),
        },
        Stage {
            name: "uml",
            params: &[
                Param::default("kind", ParamType::Choice(&["class", "package", "component", "sequence"]), "class"),
                MAX,
            ],
            takes: Takes::Any,
            gives: Gives::New(RowKind::Document, &[]),
            doc: "A UML diagram in Mermaid: of the rows' classes, folders or top folders, or of their calls in order.",
            example: "#submit | uml(sequence)",
            run: |cx, args, rows| {
                draw(args.text("kind").parse().expect("each choice names a diagram"), cx, args, &rows)
            },
        },
    ],
};

fn draw(diagram: Diagram, cx: &Context, args: &Args, rows: &Rows) -> Result<Rows> {
    let (document, notes) = diagram.draw(cx.graph, &drawable(cx, rows)?, args.count("max"));
    notes.into_iter().for_each(|note| cx.note(note));
    let mut drawn = Rows::document(document);
    drawn.verdict = rows.is_empty().then_some(Verdict::NotFound);
    Ok(drawn)
}
