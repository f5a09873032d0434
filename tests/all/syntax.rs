//! tql's trees, tables and matcher give what tree-sitter's own give, in every language.

use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use regex::Regex;
use tql::languages::Language;
use tql::syntax::{Pattern, Patterns, Tree, dense};
use tree_sitter::{Query, QueryCursor, QueryErrorKind, StreamingIterator};

use crate::support::{data_files, txtar};

type Node = (u16, u16, bool, bool, u32, u32, usize);

/// Every source file of the cases, as its grammar sees it.
fn sources() -> Vec<(String, &'static Language, String)> {
    let archives = ["tests/resolution", "tests/routes", "tests/quality"].map(|folder| data_files(folder, "txtar"));
    let files = archives.concat().into_iter().flat_map(|(_, archive)| txtar::parse(&archive).1);
    let source = |(path, text): (String, String)| {
        let language = Language::of(&path)?.dialect(&text);
        let source = language.translate(&text).map_or_else(|| language.prepare(&text).into_owned(), |it| it.text);
        Some((path, language, source))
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

fn stock_tree(language: &Language, text: &str) -> tree_sitter::Tree {
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&language.grammar()).unwrap();
    parser.parse(text, None).unwrap()
}

fn by_cursor(language: &Language, text: &str) -> (Vec<Node>, Vec<u32>) {
    let tree = stock_tree(language, text);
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

/// The text with a few short stretches cut out, or replaced by others of it.
fn mutilated(text: &str, random: &mut TestRng) -> String {
    let mut stretch = |text: &str| {
        let start = text.floor_char_boundary(random.next_u32() as usize % (text.len() + 1));
        start..text.floor_char_boundary(start + random.next_u32() as usize % 12)
    };
    let mut broken = text.to_owned();
    for round in 0..4 {
        broken.replace_range(stretch(&broken), if round % 2 == 0 { "" } else { &text[stretch(text)] });
    }
    broken
}

#[test]
fn a_dense_grammar_changes_no_tree() {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let cases = std::env::var("PROPTEST_CASES").map_or(12, |cases| cases.parse().unwrap());
    for (path, language, text) in sources() {
        for text in (0..cases).map(|_| mutilated(&text, &mut random)).chain([text.clone()]) {
            let source = language.prepare(&text);
            let mended = language.mend(&source).map_or(source.len(), |mended| mended.len());
            assert_eq!([source.len(), mended], [text.len(); 2], "{path}:\n{text}");
            let parse = |grammar| Tree::parse(&grammar, &source, &text).as_ref().map(nodes);
            assert!(parse(dense(language.grammar())) == parse(language.grammar()), "{path}:\n{text}");
        }
    }
}

/// A decorator may belong to a class or to what holds it, so the order of two reductions decides how these recover.
#[test]
fn a_dense_grammar_recovers_alike_where_reductions_tie() {
    const PIECES: &[&str] = &["@d class {}", "@d class A {}", "@d", "(", ")", "{", ",", ":", "#", "new", "export"];
    let grammar = Language::named("typescript").unwrap().grammar();
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let soup = |_| (0..7).map(|_| PIECES[random.next_u32() as usize % PIECES.len()]).join(" ");
    for text in (0..500).map(soup).chain([", ( { @d class {} @d class {} @d @d \n".to_owned()]) {
        let parse = |grammar| Tree::parse(&grammar, &text, &text).as_ref().map(nodes);
        assert!(parse(dense(grammar.clone())) == parse(grammar.clone()), "{text}");
    }
}

#[test]
fn current_syntax_is_no_error() {
    let archives = data_files("tests/resolution", "txtar").into_iter().filter(|(name, _)| name.contains("-syntax"));
    for (path, text) in archives.flat_map(|(_, archive)| txtar::parse(&archive).1) {
        let Some(language) = Language::of(&path) else { continue };
        assert_eq!(tql::extract::extract(language.dialect(&text), &text).unwrap().syntax_errors, [], "{path}");
    }
}

#[test]
fn kotlin_that_ends_within_an_annotation_is_read() {
    for text in ["class A\n@Inject", "val a = 1\n  @Named(b, c", "var a = 1\n@A @B(c d)"] {
        let extraction = tql::extract::extract(Language::named("kotlin").unwrap(), text).unwrap();
        assert_eq!(extraction.symbols.len(), 2, "{text}");
    }
}

/// The number of a pattern, the name of a capture, and the bytes and kind of its node.
type Captured = (usize, String, u32, u32, u16);

fn by_matcher(patterns: &Patterns, tree: &Tree) -> BTreeSet<Captured> {
    let mut found = BTreeSet::new();
    patterns.find(tree, |pattern, captures| {
        found.extend(captures.iter().map(|capture| {
            let (name, node) = (patterns.capture_names()[usize::from(capture.index)].clone(), capture.node);
            (pattern, name, tree.start(node), tree.end(node), tree.kind(node))
        }));
    });
    found
}

fn by_query(query: &Query, tree: &tree_sitter::Tree, text: &str) -> BTreeSet<Captured> {
    let (mut cursor, mut found) = (QueryCursor::new(), BTreeSet::new());
    cursor.matches(query, tree.root_node(), text.as_bytes()).for_each(|matched| {
        found.extend(matched.captures().iter().map(|capture| {
            let (name, node) = (query.capture_names()[capture.index as usize].to_owned(), capture.node);
            (matched.pattern_index, name, node.start_byte() as u32, node.end_byte() as u32, node.kind_id())
        }));
    });
    found
}

/// A query with the same patterns, and the text of each. One that tree-sitter finds impossible has none, and is left out:
/// it serves another grammar, or nodes that tql adds to a tree.
fn stock_query(language: &Language) -> (Query, Vec<Option<String>>) {
    // tree-sitter's binding allows a setting one value at most.
    let settings = Regex::new(r#"\(#set! (?:[^")]|"(?:[^"\\]|\\.)*")*\)"#).unwrap();
    let mut texts = Vec::new();
    for (file, source) in language.query_files() {
        let mut patterns = Patterns::new(language.grammar());
        patterns.add(&file, &source).unwrap();
        let lines = source.split_inclusive('\n').collect_vec();
        let starts = patterns.patterns().iter().map(|pattern| pattern.line - 1).chain([lines.len()]);
        let text = |(first, end)| Some(settings.replace_all(&lines[first..end].concat(), "(#set! key)").into_owned());
        texts.extend(starts.tuple_windows().map(text));
    }
    loop {
        let pieces = texts.iter().map(|text| text.as_deref().unwrap_or("(ERROR)\n")).collect_vec();
        let error = match Query::new(&language.grammar(), &pieces.concat()) {
            Ok(query) => return (query, texts),
            Err(error) => error,
        };
        assert_eq!(error.kind, QueryErrorKind::Structure, "{language:?}: {error}");
        let mut end = 0;
        let faulty = pieces.iter().position(|piece| {
            end += piece.len();
            end > error.offset
        });
        texts[faulty.unwrap()] = None;
    }
}

/// Only tree-sitter's wildcards take comments, and its queries assume a tree without errors.
fn without_comments(language: &Language, text: &str) -> Option<String> {
    let mut bare =
        language.mend(text).filter(|_| stock_tree(language, text).root_node().has_error()).unwrap_or(text.into());
    let source = bare.clone();
    let tree = Tree::parse(&language.grammar(), &source, &source).filter(|tree| tree.errors().is_empty())?;
    for comment in (0..tree.len()).filter(|node| tree.is_extra(*node)) {
        let blanks = tree.text(comment).bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' });
        bare.replace_range(tree.start(comment) as usize..tree.end(comment) as usize, &blanks.collect::<String>());
    }
    Some(bare)
}

#[test]
fn the_matcher_captures_what_tree_sitters_queries_do() {
    // Where the two are meant to differ: tql's `*` takes every sibling that fits, and of alternatives only the first counts.
    let repeats = Regex::new(r"[)\]][*+]").unwrap();
    let overlaps = Regex::new(r"(?s)\[.*(\(_\)( @[\w.-]+)*\]|\((\w+) .*\(\w+ \. \(_\))").unwrap();
    // tree-sitter loses an anchor after a repeat that took nothing, and some matches of one before alternatives.
    let loose = Regex::new(r"\* \. |@\w+ \. \[").unwrap();
    let sources = sources().into_iter().into_group_map_by(|(_, language, _)| language.index());
    let (mut faults, mut agreed) = (Vec::new(), 0);
    for language in Language::all() {
        let mut patterns = Patterns::new(language.grammar());
        language.query_files().iter().for_each(|(file, source)| patterns.add(file, source).unwrap());
        let (query, texts) = stock_query(language);
        assert_eq!(query.pattern_count(), texts.len(), "{language:?}");
        for (path, _, text) in sources.get(&language.index()).into_iter().flatten() {
            let Some(text) = &without_comments(language, text) else { continue };
            let ours = by_matcher(&patterns, &Tree::parse(&language.grammar(), text, text).unwrap());
            let theirs = by_query(&query, &stock_tree(language, text), text);
            agreed += ours.intersection(&theirs).count();
            for captured @ (number, name, start, end, _) in ours.symmetric_difference(&theirs) {
                let (side, excuse) =
                    if ours.contains(captured) { ("tql", &repeats) } else { ("tree-sitter", &overlaps) };
                if texts[*number].as_ref().is_some_and(|text| !excuse.is_match(text) && !loose.is_match(text)) {
                    let (Pattern { file, line, .. }, node) =
                        (&patterns.patterns()[*number], *start as usize..*end as usize);
                    faults.push(format!("{file}:{line}: only {side} has @{name} {:?} in {path}", &text[node]));
                }
            }
        }
    }
    assert!(faults.is_empty() && agreed > 10_000, "{agreed} agree\n{}", faults.join("\n"));
}
