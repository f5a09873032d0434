//! Where reports pin findings: always on a line of a file, by its path in the repository.

use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;

use crate::analysis::Codebase;
use crate::answer::{Pin, Place, Row, Rule, Subject, Value};
use crate::model::Kind;
use crate::snapshot::Graph;
use crate::workspace;

/// A pin for each of a rule's rows.
pub fn pins(rule: &Rule, rows: &[Row], code: Codebase) -> Vec<Pin> {
    let (root, graph) = (code.tree.root(), code.graph);
    let mut files = HashMap::new();
    let pin = |row: &Row| {
        let (path, line, column) = match place(row, graph) {
            Some(place) => (root.join(place.file), place.line.max(1), place.column.max(1)),
            None => match rule.source.as_ref().filter(|(path, _)| path.starts_with(top(root))) {
                Some((path, line)) => (path.to_path_buf(), *line, 1),
                None => (root.join(graph.files().next().map_or("", |file| file.path())), 1, 1),
            },
        };
        let (file, hashes) = files.entry(path).or_insert_with_key(|path| {
            let within = path.starts_with(root).then(|| relative(path, root));
            let text = within.map_or_else(|| workspace::read_file(path), |it| code.tree.read(&it)).unwrap_or_default();
            (relative(path, top(root)), line_hashes(&String::from_utf8_lossy(&text)))
        });
        let name = match &row.subject {
            Subject::Symbol(symbol) if symbol.kind != Kind::File && symbol.place.is_some() => &symbol.name,
            Subject::Site(site) => site.name.lines().next().unwrap_or_default(),
            _ => "",
        };
        let (hash, occurrence) = hashes[(line as usize).min(hashes.len()) - 1];
        let end_column = column + name.chars().count().max(1) as u32;
        Pin { file: file.clone(), line, column, end_column, line_hash: format!("{hash:x}:{occurrence}") }
    };
    rows.iter().map(pin).collect()
}

/// The path of a file from the top of the repository that holds it, if one does.
pub fn repository_path(file: &Path) -> Option<String> {
    let top = top(file);
    (top != file).then(|| relative(file, top))
}

fn top(root: &Path) -> &Path {
    root.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(root)
}

fn relative(path: &Path, top: &Path) -> String {
    path.strip_prefix(top).unwrap_or(path).iter().map(|part| part.to_string_lossy()).join("/")
}

/// The row's own place, or else the top of the first file that it names.
fn place(row: &Row, graph: &Graph) -> Option<Place> {
    row.place().cloned().or_else(|| {
        let named = row.fields.iter().filter_map(|(_, value)| Value::as_str(value));
        let mut files = row.members().chain(named).map(|id| id.split_once("::").map_or(id, |(file, _)| file));
        let file = files.find(|file| graph.file_at(file).is_some())?;
        Some(Place { file: file.to_owned(), line: 1, column: 1, text: String::new() })
    })
}

/// For each line, its hash as GitHub's `upload-sarif` action computes it, and how often that hash has occurred so far.
///
/// It is a polynomial over the 100 UTF-16 units from the line's start on, without blanks. The action warns of any other.
fn line_hashes(text: &str) -> Vec<(u64, u32)> {
    const WINDOW: usize = 100;
    const BASE: u64 = 37;
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace([' ', '\t'], "");
    let units = text.encode_utf16().chain([u16::MAX]).chain([0; WINDOW]).collect_vec();
    let mut prefixes = vec![0u64];
    for (at, &unit) in units.iter().enumerate() {
        prefixes.push(prefixes[at].wrapping_mul(BASE).wrapping_add(unit.into()));
    }
    let starts = [0].into_iter().chain(units.iter().positions(|&unit| unit == u16::from(b'\n')).map(|end| end + 1));
    let (shift, mut seen) = (BASE.wrapping_pow(WINDOW as u32), HashMap::new());
    let hashes = starts.map(|start| prefixes[start + WINDOW].wrapping_sub(prefixes[start].wrapping_mul(shift)));
    hashes.map(|hash| (hash, *seen.entry(hash).and_modify(|count| *count += 1).or_insert(1))).collect()
}
