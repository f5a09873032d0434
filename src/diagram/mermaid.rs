//! Mermaid flowcharts, and text that stays text in any Mermaid diagram.

use itertools::Itertools;

use crate::answer::{Node, Picture};
use crate::model::Kind;

/// Mermaid shows an error in place of a flowchart with over 500 edges, or of any diagram with a longer text than this.
pub const MOST_ARROWS: usize = 499;
pub const LONGEST_TEXT: usize = 50_000;

pub fn flowchart(picture: &Picture) -> String {
    let mut lines = vec!["flowchart LR".to_owned()];
    for (number, (group, members)) in picture.groups().into_iter().enumerate() {
        let shapes = members.into_iter().map(|index| format!("n{index}{}", shape(&picture.nodes[index])));
        if group.is_empty() {
            lines.extend(shapes);
        } else {
            lines.push(format!("subgraph g{number}[\"{}\"]", escape(group)));
            lines.extend(shapes.map(|shape| format!("  {shape}")));
            lines.push("end".to_owned());
        }
    }
    for link in &picture.links {
        let arrow = if link.is_doubtful() { "-.->" } else { "-->" };
        let label = Some(link.label(picture)).filter(|label| !label.is_empty()).map(|label| format!("|{label}|"));
        lines.push(format!("n{} {arrow}{} n{}", link.from, label.unwrap_or_default(), link.to));
    }
    document(lines, &picture.notes)
}

/// The lines under their heading, and the notes as comments so that they travel with the diagram.
pub fn document(lines: Vec<String>, notes: &[String]) -> String {
    lines.into_iter().chain(notes.iter().map(|note| format!("%% {note}"))).join("\n  ") + "\n"
}

/// Writes as a character code whatever Mermaid, Markdown or HTML could give a meaning.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    let before = std::iter::once(' ').chain(text.chars());
    let after = text.chars().skip(1).chain([' ']);
    for (before, c, after) in itertools::izip!(before, text.chars(), after) {
        // Markdown reads `_x_` as emphasis and `1. x` as a list, and Mermaid `fa-x` as an icon.
        let is_inside_word = before.is_alphanumeric() && after.is_alphanumeric();
        match c {
            '/' => escaped.push(c),
            '.' if after.is_alphanumeric() => escaped.push(c),
            '_' | '-' if is_inside_word => escaped.push(c),
            _ if c.is_alphanumeric() => escaped.push(c),
            _ if c.is_control() => escaped.push('\u{fffd}'),
            _ => escaped += &format!("#{};", u32::from(c)),
        }
    }
    escaped
}

fn shape(node: &Node) -> String {
    let (open, close) = match node.kind {
        Kind::Function | Kind::Method => ("(", ")"),
        Kind::External | Kind::Setting => ("([", "])"),
        _ => ("[", "]"),
    };
    format!("{open}\"{}\"{close}", escape(&node.label))
}
