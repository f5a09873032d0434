//! Users' own tree-sitter queries, and the trees that they are written against.

use std::fmt::Write;
use std::ops::{ControlFlow, Range};

use itertools::Itertools;
use roaring::RoaringBitmap;
use tree_sitter::{Node, ParseOptions, Parser, Query, QueryCursor, QueryCursorOptions, QueryError, QueryErrorKind};
use tree_sitter::{StreamingIterator, Tree};

use super::Codebase;
use super::grep::{Haystack, Match, Matches, clipped, files_of, scan};
use crate::languages::{Language, Translation};
use crate::snapshot::{FileView, SymbolView};
use crate::syntax::Lines;

/// How many partial matches tree-sitter may keep at once. A file that needs more is reported as unread.
const PARTIAL_MATCHES: u32 = 4096;
/// How deep a pattern may nest. tree-sitter compiles it by recursion.
const DEEPEST_PATTERN: usize = 200;
/// Deeper levels of a printed tree are not indented further.
const DEEPEST_INDENT: usize = 40;
/// Stands for the whole match in a pattern that captures nothing.
const WHOLE: &str = " @_match";

/// Why a pattern cannot be used.
#[derive(Debug)]
pub struct PatternError {
    pub message: String,
    /// Bytes of the pattern.
    pub span: Range<usize>,
    /// The names that would have been valid there.
    pub known: Vec<String>,
}

/// A pattern, compiled for each grammar that knows its node types.
pub struct Pattern(Vec<(&'static Language, Query)>);

/// A match, with the text of each of [`capture_names`].
pub struct Captured {
    pub at: Match,
    pub captures: Vec<Option<String>>,
}

/// The captures of a pattern that become fields: all but those that start with `_`.
pub fn capture_names(pattern: &str) -> Vec<&str> {
    let names = outside_strings(pattern).filter(|&(_, c)| c == '@').map(|(at, _)| name_at(pattern, at + 1));
    names.filter(|name| !name.is_empty() && !name.starts_with('_')).unique().collect()
}

/// The characters of a pattern that are in no string or comment.
fn outside_strings(pattern: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut until, mut is_escaped) = (None, false);
    pattern.char_indices().filter(move |&(_, c)| {
        let was_outside = until.is_none();
        until = match (until, c) {
            (None, '"') => Some('"'),
            (None, ';') => Some('\n'),
            (Some(end), _) if c == end && !is_escaped => None,
            (same, _) => same,
        };
        is_escaped = until == Some('"') && c == '\\' && !is_escaped;
        was_outside && until.is_none()
    })
}

fn name_at(pattern: &str, start: usize) -> &str {
    let rest = pattern.get(start..).unwrap_or_default();
    rest.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-' | '.' | '?' | '!')).next().unwrap_or_default()
}

impl Pattern {
    /// Fails if it fits none of `languages`, with the error of the one that it fits best.
    pub fn new(pattern: &str, languages: &[&'static Language]) -> Result<Self, PatternError> {
        let mut depth = 0usize;
        for (at, c) in outside_strings(pattern) {
            depth =
                depth.saturating_add_signed(isize::from(matches!(c, '(' | '[')) - isize::from(matches!(c, ')' | ']')));
            if depth > DEEPEST_PATTERN {
                return Err(error(format!("the pattern nests more than {DEEPEST_PATTERN} deep"), at..at + 1));
            }
        }
        let captures = outside_strings(pattern).any(|(_, c)| c == '@');
        let source = if captures { pattern.to_owned() } else { format!("{pattern}\n{WHOLE}") };
        let compile = |&language: &&'static Language| match Query::new(&language.grammar(), &source) {
            Ok(query) => check_predicates(pattern, &query).map(|()| (language, query)),
            Err(failure) => Err(explain(pattern, language, &failure)),
        };
        let (compiled, errors): (Vec<_>, Vec<_>) =
            languages.iter().filter(|language| language.has_grammar()).map(compile).partition_result();
        match errors.into_iter().rev().max_by_key(|error| error.span.start) {
            Some(error) if compiled.is_empty() => Err(error),
            _ => Ok(Self(compiled)),
        }
    }

    /// The matches that start in `symbols`, each at its first capture in the source.
    pub fn run(&self, code: Codebase<'_>, symbols: &RoaringBitmap, names: &[&str]) -> Matches<Captured> {
        let query = |file: FileView<'_>| {
            self.0.iter().find(|(language, _)| Some(language.index()) == language_of(file).map(Language::index))
        };
        let files = files_of(code, symbols).into_iter().filter(|&file| query(file).is_some()).collect();
        let search = |haystack: &Haystack<'_>| {
            let (language, query) = query(haystack.file)?;
            let parsed = parse(code, language, haystack.text)?;
            let mut cursor = QueryCursor::new();
            cursor.set_match_limit(PARTIAL_MATCHES);
            let mut progress = |_: &_| proceed(code);
            let options = QueryCursorOptions::new().progress_callback(&mut progress);
            let written = |node: Node<'_>| haystack.text.as_bytes().get(parsed.bytes(node)).into_iter();
            let mut matches = cursor.matches_with_options(query, parsed.tree.root_node(), written, options);
            let mut found = Vec::new();
            while let Some(matched) = matches.next() {
                let name = |index: u32| query.capture_names()[index as usize];
                let shown = matched.captures().iter().min_by_key(|capture| {
                    (name(capture.index).starts_with('_'), capture.node.start_byte(), !capture.node.end_byte())
                });
                let text = |wanted: &&str| {
                    let nodes = matched.captures().iter().filter(|capture| name(capture.index) == *wanted);
                    let bytes = nodes.map(|capture| parsed.bytes(capture.node)).reduce(|a, b| a.start..b.end)?;
                    haystack.text.get(bytes).map(clipped)
                };
                let shown = shown.map(|capture| parsed.bytes(capture.node));
                let shown = shown.filter(|bytes| parsed.translation.is_none() || !bytes.is_empty());
                let at = shown.and_then(|bytes| haystack.locate(bytes));
                found.extend(at.map(|at| Captured { at, captures: names.iter().map(text).collect() }));
            }
            drop(matches);
            found.sort_by_key(|found| found.at.position);
            found.dedup_by(|a, b| {
                (a.at.position, a.at.end_line, &a.captures) == (b.at.position, b.at.end_line, &b.captures)
            });
            (!cursor.did_exceed_match_limit()).then_some(found)
        };
        scan(code, files, symbols, |_| true, search)
    }
}

/// The grammar that a file was indexed with.
pub fn language_of(file: FileView<'_>) -> Option<&'static Language> {
    Language::of(file.path())
        .filter(|language| language.name == file.language())
        .or_else(|| Language::named(file.language()))
        .filter(|language| !language.is_text())
}

fn error(message: String, span: Range<usize>) -> PatternError {
    PatternError { message, span, known: Vec::new() }
}

/// tree-sitter passes over a predicate that it does not know, which would quietly match too much.
fn check_predicates(pattern: &str, query: &Query) -> Result<(), PatternError> {
    let general =
        (0..query.pattern_count()).flat_map(|at| query.general_predicates(at)).map(|predicate| &*predicate.operator);
    let about_properties = (0..query.pattern_count()).flat_map(|at| query.property_predicates(at)).map(|_| "is");
    let Some(name) = general.chain(about_properties).next() else { return Ok(()) };
    let start = pattern.find(&format!("#{name}")).map_or(0, |at| at + 1);
    let name = name_at(pattern, start);
    let known = ["eq?", "not-eq?", "match?", "not-match?", "any-of?", "not-any-of?"].map(String::from).into();
    Err(PatternError { known, ..error(format!("there is no predicate `#{name}`"), start..start + name.len()) })
}

fn explain(pattern: &str, language: &Language, failure: &QueryError) -> PatternError {
    let start = pattern.floor_char_boundary(failure.offset);
    let name = name_at(pattern, start);
    let span = start..pattern.ceil_char_boundary(start + name.len().max(1));
    let (grammar, language) = (language.grammar(), language.name);
    match failure.kind {
        QueryErrorKind::NodeType => {
            let kinds = (0..grammar.node_kind_count() as u16).filter(|&id| grammar.node_kind_is_named(id));
            let known = kinds.filter_map(|id| grammar.node_kind_for_id(id)).map(String::from).collect();
            PatternError { known, ..error(format!("{language} has no node type `{name}`"), span) }
        }
        QueryErrorKind::Field => {
            let known = (1..=grammar.field_count() as u16).filter_map(|id| grammar.field_name_for_id(id));
            PatternError {
                known: known.map(String::from).collect(),
                ..error(format!("{language} has no field `{name}`"), span)
            }
        }
        QueryErrorKind::Capture => error(format!("the pattern does not capture `@{name}`"), span),
        QueryErrorKind::Structure => error(format!("this cannot occur here in a {language} tree"), span),
        QueryErrorKind::Predicate | QueryErrorKind::Language => error(failure.message.clone(), 0..pattern.len()),
        QueryErrorKind::Syntax => error("this is not a tree-sitter pattern".to_owned(), span),
    }
}

fn proceed(code: Codebase<'_>) -> ControlFlow<()> {
    if code.cancel.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// The tree of a file, or of its translation.
struct Parsed {
    tree: Tree,
    translation: Option<Translation>,
}

impl Parsed {
    /// Those of the file.
    fn bytes(&self, node: Node<'_>) -> Range<usize> {
        self.translation.as_ref().map_or_else(|| node.byte_range(), |it| it.origin(node.byte_range()))
    }
}

fn parse(code: Codebase<'_>, language: &Language, text: &str) -> Option<Parsed> {
    let (mut parser, translation) = (Parser::new(), language.translate(text));
    let source = translation.as_ref().map_or_else(|| language.prepare(text), |it| it.text.as_str().into());
    parser.set_language(&language.grammar()).ok()?;
    let mut read = |source: &str| {
        let mut progress = |_: &_| proceed(code);
        let options = ParseOptions::new().progress_callback(&mut progress);
        parser.parse_with_options(&mut |at, _| source.as_bytes().get(at..).unwrap_or_default(), None, Some(options))
    };
    let tree = read(&source)?;
    let tree = match tree.root_node().has_error().then(|| language.mend(&source)).flatten() {
        Some(mended) => read(&mended)?,
        None => tree,
    };
    Some(Parsed { tree, translation })
}

/// A symbol's syntax tree in the notation of patterns, with the text of each leaf in a comment.
pub fn tree(code: Codebase<'_>, symbol: SymbolView<'_>) -> Option<String> {
    let file = symbol.file()?;
    let text = code.text(file).ok()?;
    let (parsed, lines) = (parse(code, language_of(file)?, &text)?, Lines::new(&text));
    let start: usize = text.split_inclusive('\n').take(symbol.line() as usize - 1).map(str::len).sum();
    let column = text[start..].char_indices().nth(symbol.position().column as usize - 1).map_or(0, |(at, _)| at);
    let name = parsed.translation.as_ref().and_then(|it| it.place_of(start + column)).unwrap_or(start + column);

    // The largest node around the name that stays within the symbol's lines.
    let mut top = parsed.tree.root_node();
    let target = top.named_descendant_for_byte_range(name, name)?;
    let is_too_large = |node: Node<'_>| {
        let Range { start, end } = parsed.bytes(node);
        lines.line(start as u32) < symbol.start_line()
            || lines.line(end.saturating_sub(1) as u32) > symbol.end_line()
            || node == parsed.tree.root_node()
    };
    while symbol.id() != file.symbol() && is_too_large(top) {
        let Some(child) = top.child_with_descendant(target) else { break };
        top = child;
    }
    Some(print(top, &parsed, &text))
}

fn print(top: Node<'_>, parsed: &Parsed, text: &str) -> String {
    let (mut out, mut cursor, mut depth) = (String::new(), top.walk(), 0);
    // A leaf's comment has to wait for the closing parentheses on its line.
    let mut comment = String::new();
    loop {
        let (node, field) = (cursor.node(), cursor.field_name().map(|name| format!("{name}: ")).unwrap_or_default());
        if node.is_named() || !field.is_empty() {
            let (break_, indent) = (if out.is_empty() { "" } else { "\n" }, 2 * depth.min(DEEPEST_INDENT));
            let _ = write!(out, "{}{break_}{:indent$}{field}", std::mem::take(&mut comment), "");
            let _ = if node.is_named() { write!(out, "({}", node.kind()) } else { write!(out, "{:?}", node.kind()) };
            if node.is_named() && node.named_child_count() == 0 {
                let leaf = text.get(parsed.bytes(node)).and_then(|leaf| leaf.lines().next()).unwrap_or_default();
                comment = format!(" ; {}", leaf.chars().take(60).collect::<String>());
            }
        }
        if cursor.goto_first_child() {
            depth += 1;
            continue;
        }
        loop {
            out.extend(cursor.node().is_named().then_some(')'));
            if cursor.goto_next_sibling() {
                break;
            }
            if !cursor.goto_parent() {
                return out + &comment;
            }
            depth -= 1;
        }
    }
}
