//! Coordinates for the page's pictures: dagre places the graph, and streemap the treemap.

use std::cmp::Reverse;

use dagre::graph::{Graph, GraphOptions};
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};
use itertools::Itertools;
use serde_json::{Value, json};
use streemap::Rect;

use crate::answer::{Picture, Tile};
use crate::model::clip;

/// The page sets labels in a monospaced font of this width.
const CHARACTER: f64 = 7.3;
const NODE_HEIGHT: f64 = 26.0;
const LONGEST_LABEL: usize = 44;
const TREEMAP: Rect<f64> = Rect { x: 0.0, y: 0.0, w: 1000.0, h: 550.0 };
const FOLDER_HEADING: f64 = 16.0;

/// The `Graph` that `pictures.js` declares, or null if nothing is linked. The table shows what has no link.
pub fn graph(picture: &Picture) -> Value {
    let linked = picture.links.iter().flat_map(|link| [link.from, link.to]).sorted().dedup().collect_vec();
    if linked.is_empty() {
        return Value::Null;
    }
    let label = |index: usize| clip(&picture.nodes[index].label, LONGEST_LABEL);
    let groups = linked
        .iter()
        .map(|&index| picture.nodes[index].group.as_str())
        .filter(|group| !group.is_empty())
        .unique()
        .collect_vec();
    let mut placed = Graph::with_options(GraphOptions { directed: true, multigraph: true, compound: true });
    for group in &groups {
        placed.set_node(format!("/{group}"), Some(NodeLabel::default()));
    }
    for &index in &linked {
        let width = label(index).chars().count() as f64 * CHARACTER + 20.0;
        placed.set_node(index.to_string(), Some(NodeLabel { width, height: NODE_HEIGHT, ..NodeLabel::default() }));
        if let Some(group) = Some(&picture.nodes[index].group).filter(|group| !group.is_empty()) {
            placed.set_parent(&index.to_string(), Some(&format!("/{group}")));
        }
    }
    for link in &picture.links {
        placed.set_edge(link.from.to_string(), link.to.to_string(), Some(EdgeLabel::default()), None);
    }
    let options =
        LayoutOptions { rankdir: RankDir::LR, nodesep: 20.0, edgesep: 8.0, ranksep: 56.0, ..LayoutOptions::default() };
    dagre::layout(&mut placed, Some(options));

    let frame = |name: String| {
        let node = placed.node(&name).expect("layout keeps every node");
        let (x, y) = (node.x.unwrap_or_default(), node.y.unwrap_or_default());
        rounded(Rect { x: x - node.width / 2.0, y: y - node.height / 2.0, w: node.width, h: node.height })
    };
    let nodes = linked.iter().map(|&index| {
        let node = &picture.nodes[index];
        let place = node.extent.as_ref().map(|(file, line, _)| json!({"file": file, "line": line}));
        json!({"id": node.id, "label": label(index), "kind": node.kind.to_string(), "place": place, "frame": frame(index.to_string())})
    });
    let links = picture.links.iter().map(|link| {
        let route = placed.edge(&link.from.to_string(), &link.to.to_string(), None).map(|edge| &edge.points[..]);
        let bends = if let Some([_, bends @ .., _]) = route { bends } else { &[] };
        json!({
            "from": picture.nodes[link.from].id,
            "to": picture.nodes[link.to].id,
            "title": format!("{} ×{}, confidence {}", link.edge, link.count, f64::from(link.confidence) / 100.0),
            "doubtful": link.is_doubtful(),
            "bends": bends.iter().map(|point| [point.x.round(), point.y.round()]).collect_vec(),
        })
    });
    let groups = groups.iter().map(|group| json!({"label": group, "frame": frame(format!("/{group}"))}));
    json!({"nodes": nodes.collect_vec(), "links": links.collect_vec(), "groups": groups.collect_vec()})
}

/// The `Treemap` that `pictures.js` declares: files within their folders, with area by lines. Null without tiles.
pub fn treemap(tiles: &[Tile]) -> Value {
    if tiles.is_empty() {
        return Value::Null;
    }
    let paths = tiles.iter().map(|tile| tile.file.split('/').collect_vec()).collect_vec();
    let shared = (0..)
        .take_while(|&depth| paths.iter().all(|path| depth + 1 < path.len() && path[depth] == paths[0][depth]))
        .count();
    let folders =
        tiles.iter().zip(&paths).map(|(tile, path)| (path[..(shared + 1).min(path.len() - 1)].join("/"), tile));
    let folders = folders.into_group_map().into_iter().sorted_by(|a, b| a.0.cmp(&b.0));
    let size = |tile: &Tile| u64::from(tile.lines.max(1));

    let (mut groups, mut placed) = (Vec::new(), Vec::new());
    for ((folder, tiles), frame) in squarify(TREEMAP, folders, |(_, tiles)| tiles.iter().copied().map(size).sum()) {
        let has_heading = frame.h > 3.0 * FOLDER_HEADING && frame.w > 3.0 * FOLDER_HEADING;
        let (top, gap) = if has_heading { (FOLDER_HEADING, 2.0) } else { (0.0, 0.0) };
        groups.push(json!({"label": if has_heading { folder.as_str() } else { "" }, "frame": rounded(frame)}));
        let inner = Rect { x: frame.x + gap, y: frame.y + top, w: frame.w - 2.0 * gap, h: frame.h - top - gap };
        for (tile, frame) in squarify(inner, tiles, |tile| size(tile)) {
            placed.push(json!({"file": tile.file, "lines": tile.lines, "grade": tile.grade, "frame": rounded(frame)}));
        }
    }
    json!({"groups": groups, "tiles": placed})
}

fn squarify<T>(frame: Rect<f64>, items: impl IntoIterator<Item = T>, size: impl Fn(&T) -> u64) -> Vec<(T, Rect<f64>)> {
    let mut items = items.into_iter().sorted_by_key(|item| Reverse(size(item))).map(|item| (item, frame)).collect_vec();
    streemap::squarify(frame, &mut items, |(item, _)| size(item) as f64, |(_, place), frame| *place = frame);
    items
}

fn rounded(frame: Rect<f64>) -> [f64; 4] {
    [frame.x, frame.y, frame.w, frame.h].map(|value| (value * 10.0).round() / 10.0)
}
