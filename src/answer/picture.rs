//! What can be drawn of an answer, as plain data.

use std::collections::BTreeMap;

use super::SURE;
use crate::model::{EdgeKind, Kind};

/// Boxes and arrows, not yet laid out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    /// How many more links there are between these nodes.
    pub omitted_links: usize,
    /// What was left out to keep it readable.
    pub notes: Vec<String>,
}

/// A symbol, a folder or an outside package.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// A symbol's id, or a folder's path.
    pub id: String,
    pub label: String,
    pub kind: Kind,
    /// The folder to draw it in, or nothing.
    pub group: String,
    /// Where a symbol of the project is: its file, first line and last line.
    pub extent: Option<(String, u32, u32)>,
}

/// All the uses of one node by another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// An index into the nodes, as is `to`.
    pub from: usize,
    pub to: usize,
    /// The most telling kind among the uses.
    pub edge: EdgeKind,
    /// That of the surest use, in hundredths.
    pub confidence: u8,
    pub count: usize,
    /// Whether a walk or a path stepped along it.
    pub is_walked: bool,
}

impl Picture {
    /// The nodes' indices by group, in order of the groups' names.
    pub fn groups(&self) -> BTreeMap<&str, Vec<usize>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        self.nodes
            .iter()
            .enumerate()
            .for_each(|(index, node)| groups.entry(node.group.as_str()).or_default().push(index));
        groups
    }
}

impl Link {
    pub fn is_doubtful(&self) -> bool {
        f64::from(self.confidence) / 100.0 < SURE
    }

    /// What to write on the arrow. A call needs no word, and between folders the number of uses says most.
    pub fn label(&self, picture: &Picture) -> String {
        match self.edge {
            _ if picture.nodes[self.from].extent.is_none() => self.count.to_string(),
            EdgeKind::Calls => String::new(),
            _ if picture.nodes[self.from].kind == Kind::File && picture.nodes[self.to].kind == Kind::File => {
                String::new()
            }
            edge => edge.to_string(),
        }
    }
}
