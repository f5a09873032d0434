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

fn both_ways<'t>(language: &Language, text: &'t str) -> [Tree<'t>; 2] {
    [Tree::parse, Tree::parse_abridged].map(|parse| parse(&language.grammar(), text.as_bytes(), text).unwrap())
}

#[test]
fn a_flat_tree_equals_the_cursors_walk() {
    for (path, language, text) in sources() {
        let middle = text.floor_char_boundary(text.len() / 2);
        for text in [&text, &text[..middle], &text[middle..], &text.replace([';', ')'], ""), ""] {
            let tree = Tree::parse(&language.grammar(), text.as_bytes(), text).unwrap();
            assert_eq!((nodes(&tree), tree.errors().to_vec()), by_cursor(language, text), "{path}:\n{text}");
        }
    }
}

#[test]
fn a_dense_grammar_changes_no_sound_tree() {
    for (path, language, text) in sources() {
        let [sparse, dense] = [language.grammar(), dense(language.grammar())]
            .map(|grammar| Tree::parse(&grammar, text.as_bytes(), &text).unwrap());
        assert!(!sparse.errors().is_empty() || nodes(&dense) == nodes(&sparse), "{path}");
    }
}

#[test]
fn abridging_changes_no_sound_tree() {
    let traps = r#"
        #define   REGISTER_OFFSET   (BASE_ADDRESS +   4)   
        const char *a = LINE_PREFIX"x" REALLY_LONG"(\nWARNING  \xABCDEF12)", b = ' ';
        int FALSEHOOD = FALSE, größenwahnsinniger_langer_Name = 0xABCDEFABCDEFABCDEFull + 0x1.ABCDEFp1;
    "#;
    let traps = ["c", "cpp", "cuda"].map(|name| (name.to_owned(), Language::named(name).unwrap(), traps.to_owned()));
    let mut compared = 0;
    for (path, language, text) in sources().into_iter().chain(traps).filter(|(_, language, _)| language.abridged) {
        let [whole, abridged] = both_ways(language, &text);
        if whole.errors().is_empty() || !path.contains('.') {
            assert_eq!((nodes(&abridged), abridged.errors()), (nodes(&whole), &[][..]), "{path}");
            compared += 1;
        }
    }
    assert!(compared > 10);
}

#[test]
fn abridging_spares_every_keyword() {
    for language in Language::all().iter().filter(|language| language.abridged) {
        let grammar = language.grammar();
        let kinds = (0..grammar.node_kind_count() as u16).filter(|&kind| grammar.node_kind_is_visible(kind));
        for kind in kinds.filter(|&kind| !grammar.node_kind_is_named(kind)) {
            let word = grammar.node_kind_for_id(kind).unwrap();
            let [whole, abridged] = both_ways(language, word);
            assert_eq!(nodes(&abridged), nodes(&whole), "{}: {word}", language.name);
        }
    }
}
