//! UML class diagrams, in Mermaid.

use itertools::Itertools;

use super::Size;
use super::mermaid::{document, escape};
use super::subjects::Subjects;
use super::symbols::{self, lineage};
use crate::answer::Link;
use crate::model::{EdgeKind, FOLLOWED, Kind, Marks, Visibility};
use crate::snapshot::{Direction, Graph, SymbolId, SymbolView};

const MEMBERS_SHOWN: usize = 12;

pub fn diagram(subjects: &Subjects, most: usize) -> (String, Vec<String>) {
    let classes = classes(subjects);
    let picture = symbols::picture(subjects, &classes, Size::of(most));
    let mut lines = vec!["classDiagram".to_owned()];
    for (group, members) in picture.groups() {
        let boxes = members.into_iter().flat_map(|index| class_box(subjects.graph, classes[index], index));
        if group.is_empty() {
            lines.extend(boxes);
        } else {
            // A namespace has no label apart from its name, which the closing `_` keeps from being a keyword.
            lines.push(format!("namespace {}_ {{", group.replace(|c: char| !c.is_ascii_alphanumeric(), "_")));
            lines.extend(boxes.map(|line| format!("  {line}")));
            lines.push("}".to_owned());
        }
    }
    lines.extend(picture.links.iter().map(relation));
    if classes.is_empty() {
        lines.push("note \"no classes\"".to_owned());
    }
    (document(lines, &picture.notes), picture.notes)
}

/// The classes that the rows are, lie in or hold; then their direct supertypes.
fn classes(subjects: &Subjects) -> Vec<SymbolId> {
    let graph = subjects.graph;
    let is_class = |symbol: &SymbolId| graph.symbol(*symbol).kind().is_class();
    let (mut classes, mut pending) = (Vec::new(), subjects.symbols.iter().rev().copied().collect_vec());
    while let Some(symbol) = pending.pop() {
        match graph.symbol(symbol).kind() {
            Kind::File | Kind::Module => pending.extend(graph.children(symbol).into_iter().rev()),
            _ => classes.extend(lineage(graph, symbol).find(is_class)),
        }
    }
    let inheritance = classes.iter().unique().cartesian_product(EdgeKind::INHERITS);
    let sites = inheritance.flat_map(|(&class, edge)| graph.sites_at(class, edge, Direction::Out));
    let bases = sites.filter(|site| site.confidence() >= FOLLOWED).filter_map(|site| site.to());
    classes.iter().copied().chain(bases.sorted_by_key(|&base| graph.order(base))).unique().collect()
}

fn class_box(graph: &Graph, class: SymbolId, index: usize) -> Vec<String> {
    let class = graph.symbol(class);
    let heading = format!("class n{index}[\"{}\"]", escape(class.qualified()));
    let members =
        class.children().into_iter().map(|member| graph.symbol(member)).filter(|member| !member.kind().is_class());
    let members = members.sorted_by_key(|member| member.visibility() as u8).map(member).unique().collect_vec();
    let mut body =
        Vec::from_iter((!matches!(class.kind(), Kind::Class | Kind::Struct)).then(|| format!("<<{}>>", class.kind())));
    body.extend(members.iter().take(MEMBERS_SHOWN).cloned());
    body.extend((members.len() > MEMBERS_SHOWN).then(|| format!("and {} more", members.len() - MEMBERS_SHOWN)));
    if body.is_empty() {
        return vec![heading];
    }
    [heading + " {"].into_iter().chain(body.iter().map(|line| format!("  {line}"))).chain(["}".to_owned()]).collect()
}

fn member(member: SymbolView) -> String {
    let sign = match member.visibility() {
        Visibility::Public => '+',
        Visibility::Protected => '#',
        Visibility::Internal => '~',
        Visibility::Private => '-',
    };
    let is_operation = member.kind().is_function() && !member.marks().contains(Marks::PROPERTY);
    format!("{sign}{}{}", escape(member.name()), if is_operation { "()" } else { "" })
}

fn relation(link: &Link) -> String {
    let Link { from, to, .. } = link;
    match link.edge {
        EdgeKind::Extends if !link.is_doubtful() => format!("n{to} <|-- n{from}"),
        EdgeKind::Extends | EdgeKind::Implements => format!("n{to} <|.. n{from}"),
        _ if link.is_doubtful() => format!("n{from} ..> n{to}"),
        _ => format!("n{from} --> n{to}"),
    }
}
