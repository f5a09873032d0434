//! Coordinates for the page's pictures: dagre places the graph, and streemap the treemap.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use dagre::graph::{Graph, GraphOptions};
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};
use itertools::Itertools;
use serde_json::{Value, json};
use streemap::Rect;

use crate::answer::{Excerpt, Link, Node, Picture, Tile};
use crate::model::Kind;

/// The page sets a box's two lines in a monospaced font of about this width.
const CHARACTER: f64 = 7.3;
const NODE_HEIGHT: f64 = 36.0;
const LONGEST_LABEL: usize = 26;
const TREEMAP: Rect<f64> = Rect { x: 0.0, y: 0.0, w: 1000.0, h: 500.0 };
const FOLDER_HEADING: f64 = 22.0;

/// The `Graph` that `graph.js` declares, or null if nothing is linked. The table shows what has no link.
pub fn graph(picture: &Picture, excerpts: &[Option<Excerpt>], is_walk: bool) -> Value {
    // A walk is laid out by its steps alone, which gives a tree with a column for each depth.
    let steps = picture.links.iter().filter(|link| is_walk && link.is_walked);
    let in_tree: BTreeSet<_> = steps.flat_map(|link| [link.from, link.to]).collect();
    let is_aside = |link: &Link| !link.is_walked && in_tree.contains(&link.from) && in_tree.contains(&link.to);
    let links = picture.links.iter().filter(|link| link.from != link.to && !is_aside(link)).collect_vec();
    let linked = links.iter().flat_map(|link| [link.from, link.to]).sorted().dedup().collect_vec();
    if linked.is_empty() {
        return Value::Null;
    }
    let mut placed = Graph::with_options(GraphOptions { directed: true, multigraph: true, compound: true });
    for &index in &linked {
        let longest = lines(&picture.nodes[index]).iter().map(|line| line.chars().count()).max().unwrap_or_default();
        let width = longest as f64 * CHARACTER + 18.0;
        placed.set_node(index.to_string(), Some(NodeLabel { width, height: NODE_HEIGHT, ..NodeLabel::default() }));
    }
    for link in &links {
        placed.set_edge(link.from.to_string(), link.to.to_string(), Some(EdgeLabel::default()), None);
    }
    let options =
        LayoutOptions { rankdir: RankDir::LR, nodesep: 8.0, edgesep: 4.0, ranksep: 56.0, ..LayoutOptions::default() };
    dagre::layout(&mut placed, Some(options));

    let centre = |index: usize| {
        let node = placed.node(&index.to_string()).expect("layout keeps every node");
        (node.x.unwrap_or_default(), node.y.unwrap_or_default(), node.width)
    };
    let nodes = linked.iter().map(|&index| {
        let (node, (x, y, _)) = (&picture.nodes[index], centre(index));
        // The boxes of a column are equally wide, so that no arrow starts behind a neighbour.
        let column = linked.iter().map(|&other| centre(other)).filter(|other| (other.0 - x).abs() < 1.0);
        let w = column.map(|(.., width)| width).fold(0.0, f64::max);
        json!({
            "id": node.id,
            "lines": lines(node),
            "kind": node.kind.to_string(),
            "excerpt": excerpts[index],
            "frame": rounded(Rect { x: x - w / 2.0, y: y - NODE_HEIGHT / 2.0, w, h: NODE_HEIGHT }),
        })
    });
    let links = picture.links.iter().filter(|link| linked.contains(&link.from)).map(|link| {
        let route = placed.edge(&link.from.to_string(), &link.to.to_string(), None).map(|edge| &edge.points[..]);
        let bends = if let Some([_, bends @ .., _]) = route { bends } else { &[] };
        json!({
            "from": picture.nodes[link.from].id,
            "to": picture.nodes[link.to].id,
            "title": format!("{} ×{}, confidence {}", link.edge, link.count, f64::from(link.confidence) / 100.0),
            "doubtful": link.is_doubtful(),
            "aside": is_aside(link),
            "bends": bends.iter().map(|point| [point.x.round(), point.y.round()]).collect_vec(),
        })
    });
    json!({"type": "graph", "nodes": nodes.collect_vec(), "links": links.collect_vec(), "omitted": picture.omitted_links})
}

/// What a box says: its name, and where it is. Long ones are best known by their ends.
fn lines(node: &Node) -> [String; 2] {
    let place = match &node.extent {
        Some((file, ..)) if node.kind != Kind::File => file.as_str(),
        _ if node.kind == Kind::External => "outside",
        _ => node.group.as_str(),
    };
    [node.label.as_str(), place].map(|text| match text.char_indices().nth_back(LONGEST_LABEL) {
        Some((at, last)) => format!("…{}", &text[at + last.len_utf8()..]),
        None => text.to_owned(),
    })
}

/// The `Treemap` that `treemap.js` declares: files within their folders, with area by lines.
pub fn treemap(tiles: &[Tile]) -> Value {
    let size = |tile: &Tile| u64::from(tile.lines.max(1));
    let (mut sizes, total) = (BTreeMap::<_, u64>::new(), tiles.iter().map(size).sum::<u64>());
    for tile in tiles {
        folders_above(&tile.file).for_each(|folder| *sizes.entry(folder).or_default() += size(tile));
    }
    // A folder with over a third of all lines gives way to those within it.
    let folders = tiles.iter().into_group_map_by(|&tile| {
        folders_above(&tile.file).find_or_last(|folder| 3 * sizes[folder] <= total).unwrap_or_default()
    });
    let folders = folders.into_iter().sorted_by_key(|&(folder, _)| folder);

    let (mut groups, mut placed) = (Vec::new(), Vec::new());
    for ((folder, tiles), frame) in squarify(TREEMAP, folders, |(_, tiles)| tiles.iter().copied().map(size).sum()) {
        let has_heading = frame.h > 3.0 * FOLDER_HEADING && frame.w > 3.0 * FOLDER_HEADING;
        let (top, gap) = if has_heading { (FOLDER_HEADING, 2.0) } else { (0.0, 0.0) };
        groups.push(json!({"label": if has_heading { folder } else { "" }, "frame": rounded(frame)}));
        let inner = Rect { x: frame.x + gap, y: frame.y + top, w: frame.w - 2.0 * gap, h: frame.h - top - gap };
        for (tile, frame) in squarify(inner, tiles, |tile| size(tile)) {
            placed.push(json!({"file": tile.file, "lines": tile.lines, "grade": tile.grade, "frame": rounded(frame)}));
        }
    }
    json!({"type": "treemap", "size": [TREEMAP.w, TREEMAP.h], "groups": groups, "tiles": placed})
}

/// The outermost first.
fn folders_above(file: &str) -> impl Iterator<Item = &str> {
    file.match_indices('/').map(|(end, _)| &file[..end])
}

fn squarify<T>(frame: Rect<f64>, items: impl IntoIterator<Item = T>, size: impl Fn(&T) -> u64) -> Vec<(T, Rect<f64>)> {
    let mut items = items.into_iter().sorted_by_key(|item| Reverse(size(item))).map(|item| (item, frame)).collect_vec();
    streemap::squarify(frame, &mut items, |(item, _)| size(item) as f64, |(_, place), frame| *place = frame);
    items
}

fn rounded(frame: Rect<f64>) -> [f64; 4] {
    [frame.x, frame.y, frame.w, frame.h].map(|value| (value * 10.0).round() / 10.0)
}
