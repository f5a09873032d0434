//! From the text of one file to its symbols and facts.
//!
//! A language's query files put notes on the syntax tree. One walk turns the notes into scopes and declarations. Then,
//! with every local known, the expressions that uses and declarations need are translated.

mod annotations;
mod bindings;
mod branches;
mod bridges;
mod builder;
mod contexts;
mod data;
mod declarators;
mod definitions;
mod describe;
mod exprs;
mod flows;
mod implicit;
mod imports;
mod keys;
mod locals;
mod notes;
mod outline;
mod packs;
mod places;
mod ports;
mod prototypes;
mod queries;
mod routes;
mod tables;
mod tags;
mod templates;
mod texts;
mod uses;
mod vocabulary;
mod walk;
mod words;

use std::borrow::Cow;
use std::sync::LazyLock;

use builder::Builder;
use itertools::Itertools;
pub use notes::{Note, Notes};
pub use packs::{Header, Packs, Surroundings};
use queries::{LanguageQueries, Queries};
use tables::Tables;
use templates::Embedded;
pub use vocabulary::{BranchForm, ExprForm, Head, Part};
pub use words::Unparsed;

use crate::facts::Facts;
use crate::languages::{Language, Script, Translation};
use crate::model::{Key, Position, Symbol, Word};
use crate::syntax::{PatternError, Tree};

/// All that is known of a file without looking at another.
#[derive(Debug)]
pub struct Extraction {
    pub symbols: Vec<Symbol>,
    pub facts: Facts,
    /// What no use or definition explains, by key and line.
    pub words: Vec<Word>,
    /// Where the grammar could not read the text.
    pub syntax_errors: Vec<Position>,
}

/// Why a file yields nothing.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("this build of tql has no grammar for {0}")]
    NoGrammar(&'static str),
    #[error("the grammar {0} cannot be loaded: {1}; add it again")]
    NotLoaded(&'static str, &'static str),
    #[error("the parser made no headway in it")]
    Unparsable,
    #[error("a query file is faulty: {0}")]
    Queries(&'static PatternError),
}

/// Extracts one file. The result depends on the arguments alone.
pub fn extract(language: &'static Language, text: &str) -> Result<Extraction, Unreadable> {
    extract_within(language, text, &Surroundings::default())
}

/// The same for a file of a project, whose path and manifests may call for more packs.
pub fn extract_within(
    language: &'static Language,
    text: &str,
    around: &Surroundings,
) -> Result<Extraction, Unreadable> {
    if let Some(table) = language.template {
        return extract_template(language, text, &Script::read(table, text, 0..text.len(), around.path), around);
    }
    let translation = language.translate(text);
    let tree = translation.as_ref().map_or_else(|| parse(language, text), |it| parse_translated(language, text, it))?;
    let notes = take_notes(language, &tree, text, around)?;
    let scripts = templates::within(text, &tree, &notes);
    let embedded: Vec<_> = scripts.iter().map(Embedded::parse).try_collect()?;
    let document = language.document.map(|document| {
        let tree = parse(document, text)?;
        Ok((take_notes(document, &tree, text, &Surroundings::default())?, tree))
    });
    let document = document.transpose()?;
    let mut builder = Builder::new(language, text, &tree, &notes);
    if let Some((notes, tree)) = &document {
        let mut prose = Builder::new(language, text, tree, notes);
        prose.walk();
        prose.translate_uses();
        (builder.tables, builder.symbols) = (prose.tables, prose.symbols);
    }
    (builder.routing.page, builder.path) = (around.page.as_ref(), around.path);
    if language.rules.namespaces.rooted {
        builder.tables.facts.package = builder.tables.made_name(around.root_namespace);
    }
    builder.find_holders();
    builder.walk();
    builder.complete_routes();
    builder.complete_holdings();
    builder.translate_uses();
    if scripts.is_empty() {
        return Ok(builder.finish(Some(translation.map(|it| it.kept_of(text)).as_deref().unwrap_or(text))));
    }
    embedded.iter().for_each(|template| builder.read_embedded(text, template));
    let covered = scripts.iter().flat_map(|(_, script)| script.covered.iter().cloned());
    Ok(builder.finish(Some(&templates::without(text, covered))))
}

/// What the script does not account for is read as any text is.
fn extract_template(
    language: &'static Language,
    text: &str,
    script: &Script,
    around: &Surroundings,
) -> Result<Extraction, Unreadable> {
    let tree = parse_script(language, &script.text)?;
    let notes = take_notes(language, &tree, &script.text, around)?;
    let mut builder = Builder::new(language, text, &tree, &notes);
    builder.lines.script = Some(script);
    (builder.routing.page, builder.path) = (around.page.as_ref(), around.path);
    builder.more_words =
        words::words_of_text(&templates::without(text, script.covered.iter().cloned()), Unparsed::Text);
    builder.walk();
    builder.complete_routes();
    builder.translate_written_uses();
    let mut extraction = builder.finish(Some(&templates::copied_only(script)));
    if language.scripts.is_none() {
        extraction.words.iter_mut().for_each(|word| *word = templates::unquoted(*word));
    }
    Ok(extraction)
}

/// The declarations of a library's file, without its uses and words.
pub fn extract_interface(language: &'static Language, text: &str) -> Result<Extraction, Unreadable> {
    let tree = parse(language, text)?;
    let notes = notes(language, &tree)?;
    let mut builder = Builder::new(language, text, &tree, &notes);
    builder.walk();
    let mut extraction = builder.finish(None);
    extraction.facts.uses.clear();
    Ok(extraction)
}

/// What the language's own patterns say of each node, without any pack.
pub fn notes(language: &'static Language, tree: &Tree) -> Result<Notes, Unreadable> {
    Ok(Notes::take(&[&queries_of(language)?.base], tree))
}

/// A text that is not parsed has one symbol, its own.
pub fn plain(text: &str, holds: Unparsed) -> Extraction {
    let breaks = memchr::memchr_iter(b'\n', &text.as_bytes()[..text.len().saturating_sub(1)]).count();
    let (position, end_line) = (Position { line: 1, column: 1 }, 1 + breaks as u32);
    let file = Symbol { ordinal: 1, position, start_line: 1, end_line, ..Symbol::default() };
    let facts = Facts { symbol_ids: vec![Key::of(1, "").0], ..Tables::new(Language::text(), 0).finish() };
    Extraction { symbols: vec![file], facts, words: words::words_of_text(text, holds), syntax_errors: Vec::new() }
}

/// The same, with the ports that packs find in it, such as the settings of a `.env` sample.
pub fn plain_within(text: &str, holds: Unparsed, around: &Surroundings) -> Result<Extraction, Unreadable> {
    static SHIPPED: LazyLock<Result<Packs, PatternError>> =
        LazyLock::new(|| Packs::new(Language::text(), Language::text().query_files()));
    let (extraction, layers) =
        (plain(text, holds), active(SHIPPED.as_ref().map_err(Unreadable::Queries)?, text, around)?);
    if layers.is_empty() {
        return Ok(extraction);
    }
    let tree = Tree::whole(text);
    let notes = Notes::take(&layers, &tree);
    let mut builder = Builder::new(Language::text(), text, &tree, &notes);
    builder.walk();
    Ok(Extraction { facts: builder.finish(None).facts, ..extraction })
}

/// The syntax tree as extraction sees it.
pub fn parse<'t>(language: &'static Language, text: &'t str) -> Result<Tree<'t>, Unreadable> {
    parse_with_source(language, text).map(|(tree, _)| tree)
}

/// The same, with the text as the grammar read it.
pub fn parse_with_source<'t>(
    language: &'static Language,
    text: &'t str,
) -> Result<(Tree<'t>, Cow<'t, str>), Unreadable> {
    match language.translate(text) {
        Some(translation) => Ok((parse_translated(language, text, &translation)?, text.into())),
        None => parse_prepared(language, text, language.prepare(text)),
    }
}

fn parse_translated<'t>(language: &'static Language, text: &'t str, it: &Translation) -> Result<Tree<'t>, Unreadable> {
    let (tree, _) = parse_prepared(language, &it.text, it.text.as_str().into())?;
    Ok(tree.moved_to(text, |bytes| it.origin(bytes), &it.errors))
}

/// Compiles all query files of a language, and runs its parser once.
pub fn check(language: &'static Language) -> Result<(), Unreadable> {
    queries_of(language)?.packs.check().map_err(Unreadable::Queries)?;
    extract(language, "").map(drop)
}

/// The tree of the script that a template is rewritten to.
fn parse_script<'t>(language: &'static Language, script: &'t str) -> Result<Tree<'t>, Unreadable> {
    let source = language.scripts.map_or(script.into(), |host| host.prepare(script));
    parse_prepared(language, script, source).map(|(tree, _)| tree)
}

fn parse_prepared<'t>(
    language: &'static Language,
    text: &'t str,
    mut source: Cow<'t, str>,
) -> Result<(Tree<'t>, Cow<'t, str>), Unreadable> {
    let queries = queries_of(language)?;
    let grammar = queries.base.patterns.grammar();
    let tree = Tree::parse_mending(grammar, &mut source, text, |it| language.mend(it)).ok_or(Unreadable::Unparsable)?;
    Ok((queries.splitter.apply(queries.reparser.apply(tree, &source)), source))
}

/// The more particular a pattern, the earlier it counts: the project's own packs, then ours, then the language.
fn take_notes(
    language: &'static Language,
    tree: &Tree,
    text: &str,
    around: &Surroundings,
) -> Result<Notes, Unreadable> {
    let shipped = queries_of(language)?;
    let mut layers = active(&shipped.packs, text, around)?;
    layers.push(&shipped.base);
    Ok(Notes::take(&layers, tree))
}

fn active(shipped: &'static Packs, text: &str, around: &Surroundings) -> Result<Vec<&'static Queries>, Unreadable> {
    let each = around.own.into_iter().chain([shipped]).map(|packs| packs.active(text, around));
    each.flatten_ok().try_collect().map_err(Unreadable::Queries)
}

fn queries_of(language: &'static Language) -> Result<&'static LanguageQueries, Unreadable> {
    if !language.has_grammar() {
        let not_loaded = language.load_failure().map(|why| Unreadable::NotLoaded(language.name, why));
        return Err(not_loaded.unwrap_or(Unreadable::NoGrammar(language.name)));
    }
    LanguageQueries::of(language).as_ref().map_err(Unreadable::Queries)
}
