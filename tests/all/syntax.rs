//! tql's flat trees hold what tree-sitter's own cursor sees, for sound and for broken text in every language.

use tql::languages::Language;
use tql::syntax::{Tree, dense};

use crate::support::{data_files, txtar};

type Node = (u16, u16, bool, bool, u32, u32, usize);

/// Every source file of the resolution cases, as its grammar sees it.
fn sources() -> Vec<(String, &'static Language, String)> {
    let files = data_files("tests/resolution", "txtar").into_iter().flat_map(|(_, archive)| txtar::parse(&archive).1);
    let source = |(path, text): (String, String)| {
        let language = Language::of(&path)?.dialect(&text);
        Some((path, language, language.prepare(&text).into_owned()))
    };
    files.filter_map(source).collect()
}

fn nodes(tree: &Tree) -> Vec<Node> {
    let node = |id| {
        let size = tree.subtree(id).len();
        (tree.kind(id), tree.field(id), tree.is_named(id), tree.is_extra(id), tree.start(id), tree.end(id), size)
    };
    (0..tree.len()).map(node).collect()
}

fn by_cursor(language: &Language, text: &str) -> (Vec<Node>, Vec<u32>) {
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&language.grammar()).unwrap();
    let tree = parser.parse(text, None).unwrap();
    let (mut cursor, mut nodes, mut errors) = (tree.walk(), Vec::new(), Vec::new());
    loop {
        let (node, field) = (cursor.node(), cursor.field_id().map_or(0, u16::from));
        let (named, start, end) = (node.is_named(), node.start_byte() as u32, node.end_byte() as u32);
        nodes.push((node.kind_id(), field, named, named && node.is_extra(), start, end, node.descendant_count()));
        errors.extend((node.is_error() || node.is_missing()).then_some(start));
        if !cursor.goto_first_child() {
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return (nodes, errors);
                }
            }
        }
    }
}

#[test]
fn a_flat_tree_equals_the_cursors_walk() {
    for (path, language, text) in sources() {
        let middle = text.floor_char_boundary(text.len() / 2);
        for text in [&text, &text[..middle], &text[middle..], &text.replace([';', ')'], ""), ""] {
            let tree = Tree::parse(&language.grammar(), text, text).unwrap();
            assert_eq!((nodes(&tree), tree.errors().to_vec()), by_cursor(language, text), "{path}:\n{text}");
        }
    }
}

#[test]
fn a_dense_grammar_changes_no_sound_tree() {
    for (path, language, text) in sources() {
        let [sparse, dense] =
            [language.grammar(), dense(language.grammar())].map(|grammar| Tree::parse(&grammar, &text, &text).unwrap());
        assert!(!sparse.errors().is_empty() || nodes(&dense) == nodes(&sparse), "{path}");
    }
}
