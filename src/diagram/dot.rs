//! Graphviz's DOT.

use itertools::Itertools;

use crate::answer::{Node, Picture};
use crate::model::Kind;

const PREAMBLE: [&str; 4] = [
    "digraph {",
    r##"graph [rankdir=LR, fontname="Helvetica", fontsize=11, labeljust=l, color="#bbbbbb", style=rounded];"##,
    r#"node [shape=box, fontname="Helvetica", fontsize=11, height=0.3];"#,
    r##"edge [fontname="Helvetica", fontsize=9, color="#555555", arrowsize=0.7];"##,
];

pub fn digraph(picture: &Picture) -> String {
    let mut lines = PREAMBLE.map(str::to_owned).to_vec();
    for (number, (group, members)) in picture.groups().into_iter().enumerate() {
        let nodes = members.into_iter().map(|index| format!("n{index} [{}];", attributes(&picture.nodes[index])));
        if group.is_empty() {
            lines.extend(nodes);
        } else {
            lines.push(format!("subgraph cluster_{number} {{"));
            lines.extend([format!("label={};", quote(group))].into_iter().chain(nodes).map(|line| format!("  {line}")));
            lines.push("}".to_owned());
        }
    }
    for link in &picture.links {
        let label = Some(link.label(picture))
            .filter(|label| !label.is_empty())
            .map(|label| format!(" [label={}]", quote(&label)));
        let style = if link.is_doubtful() { " [style=dashed]" } else { "" };
        lines.push(format!("n{} -> n{}{}{style};", link.from, link.to, label.unwrap_or_default()));
    }
    if !picture.notes.is_empty() {
        lines.push(format!("label={};", quote(&picture.notes.join("; "))));
    }
    lines.iter().join("\n  ") + "\n}\n"
}

fn attributes(node: &Node) -> String {
    let look = match node.kind {
        Kind::Function | Kind::Method => ", style=rounded",
        Kind::File => ", shape=note",
        Kind::Module => ", shape=folder",
        Kind::External | Kind::Setting => ", shape=ellipse",
        _ => "",
    };
    format!("label={}{look}", quote(&node.label))
}

/// Graphviz expands backslash escapes and HTML entities even in a quoted string.
fn quote(text: &str) -> String {
    let text =
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace(char::is_control, "\u{fffd}");
    format!("\"{text}\"")
}
