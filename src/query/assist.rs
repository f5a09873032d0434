//! Help for someone who is typing: colours, completions, and whether the input is finished.

use std::ops::Range;

use itertools::Itertools;

use super::builtins::{CATALOG, FUNCTIONS, edge_names, kind_names, language_names};
use super::definitions::Definitions;
use super::manual;
use super::parse::{self, Class, Gap, KEYWORDS, Span, Token, name_selector};
use super::plan::{Namespace, ParamType, Type};
use crate::snapshot::{Graph, SymbolId};

const MOST_CANDIDATES: usize = 200;
/// Fields that common stages add.
const ADDED_FIELDS: [&str; 4] = ["depth", "via", "at", "count"];

/// What a stretch of TQL is, for colouring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Keyword,
    Stage,
    Kind,
    Name,
    PseudoClass,
    Variable,
    Text,
    Number,
    Comment,
}

/// Candidates for the word at the cursor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    /// A candidate replaces the bytes from here to the cursor.
    pub start: usize,
    pub candidates: Vec<String>,
}

fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    parse::tokens(text, Span::new(0, text.len()))
}

/// The stretches of `text` worth colouring, in order. The text may be unfinished or wrong.
pub fn highlight(text: &str) -> Vec<(Range<usize>, Highlight)> {
    let mut previous: Option<Token> = None;
    let mut colours = Vec::new();
    for token in tokens(text) {
        let opens_statement = previous.is_none_or(|previous| previous.is(";"));
        // `.py` in a bare path is no kind.
        let in_path = token.gap == Gap::None && previous.is_some_and(|previous| previous.class == Class::Word);
        let colour = match token.class {
            Class::Word if opens_statement && KEYWORDS.contains(&token.text) => Some(Highlight::Keyword),
            Class::Word if matches!(token.text, "and" | "or" | "not") => Some(Highlight::Keyword),
            Class::Word if opens_statement || previous.is_some_and(|previous| previous.is("|")) => {
                Some(Highlight::Stage)
            }
            Class::Word if text[token.span.end..].starts_with('(') => Some(Highlight::Stage),
            Class::Method => Some(Highlight::Stage),
            Class::Kind if !in_path => Some(Highlight::Kind),
            Class::Name => Some(Highlight::Name),
            Class::Pseudo => Some(Highlight::PseudoClass),
            Class::Variable => Some(Highlight::Variable),
            Class::Quoted | Class::Unclosed => Some(Highlight::Text),
            Class::Number => Some(Highlight::Number),
            Class::Comment => Some(Highlight::Comment),
            _ => None,
        };
        colours.extend(colour.map(|colour| (token.span.range(), colour)));
        previous = if token.class == Class::Comment { previous } else { Some(token) };
    }
    colours
}

/// False if `text` goes on in another line: a bracket or quote is open, or it ends with a `|`, `,`, `=` or `///` line.
pub fn is_complete(text: &str) -> bool {
    let code =
        tokens(text).filter(|token| token.class != Class::Comment || token.text.starts_with("///")).collect_vec();
    let goes_on =
        |last: &Token| matches!(last.class, Class::Unclosed | Class::Comment) || matches!(last.text, "|" | "," | "=");
    open_brackets(&code).is_empty() && !code.last().is_some_and(goes_on)
}

/// The same query without comments and line breaks. None if a string in it has a control character.
pub fn one_line(text: &str) -> Option<String> {
    let (mut line, mut end) = (String::new(), None);
    for token in tokens(text).filter(|token| token.class != Class::Comment) {
        line += if end.is_some_and(|end| end < token.span.start) { " " } else { "" };
        line += token.text;
        end = Some(token.span.end);
    }
    Some(line).filter(|line| !line.contains(char::is_control))
}

/// The indices of the brackets that are still open, outermost first.
fn open_brackets(tokens: &[Token]) -> Vec<usize> {
    let mut open = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match token.text {
            "(" | "[" | "{" => open.push(index),
            ")" | "]" | "}" => _ = open.pop(),
            _ => {}
        }
    }
    open
}

/// What could follow `text`. Names and paths come only if there is a graph.
pub fn complete(text: &str, definitions: &Definitions, graph: Option<&Graph>) -> Completions {
    let mut before = tokens(text).collect_vec();
    let bracket = open_brackets(&before).pop();
    let callee = bracket.filter(|&index| before[index].is("(")).and_then(|index| before.get(index.checked_sub(1)?));
    let callee = callee.map_or("", |callee| callee.text.trim_start_matches('.'));
    let (start, candidates) = if matches!(callee, ":in" | "at") {
        let start = text.rfind(['(', ',', ' ', '"', '\'']).map_or(0, |sign| sign + 1);
        (start, graph.map_or(Vec::new(), |graph| paths(graph, &text[start..])))
    } else {
        let is_word = |last: &mut Token| last.class != Class::Sign || matches!(last.text, "." | ":" | "$");
        let start = before
            .pop_if(|last| last.span.end == text.len() && is_word(last))
            .map_or(text.len(), |last| last.span.start);
        let word = &text[start..];
        let signed = |sign: &str, names: Vec<&str>| names.into_iter().map(|name| format!("{sign}{name}")).collect();
        let candidates = match word.chars().next() {
            Some('#') => graph.map_or(Vec::new(), |graph| names(graph, &word[1..])),
            Some('.') => signed(".", kind_names()),
            Some(':') => signed(":", definitions.names(Namespace::PseudoClass)),
            Some('$') => signed("$", definitions.names(Namespace::Variable)),
            _ => words(&before, bracket.is_some_and(|index| before[index].is("[")), callee, definitions),
        };
        (start, candidates)
    };
    let fitting = candidates.into_iter().filter(|candidate| candidate.starts_with(&text[start..]));
    Completions { start, candidates: fitting.sorted().dedup().take(MOST_CANDIDATES).collect() }
}

/// The bare words that fit after `before`, within brackets or the arguments of `callee`.
fn words(before: &[Token], in_attribute: bool, callee: &str, definitions: &Definitions) -> Vec<String> {
    let owned = |words: Vec<&str>| words.into_iter().map(String::from).collect_vec();
    let fields = || CATALOG.fields().map(|field| field.name).chain(ADDED_FIELDS).collect_vec();
    let params = match callee.strip_prefix(':') {
        Some(name) => CATALOG.pseudo_class(name).map(|pseudo| CATALOG[pseudo].params),
        None => CATALOG.stage(callee).map(|stage| CATALOG[stage].params),
    };
    let values = |ty| match ty {
        ParamType::Choice(choices) => choices.into(),
        ParamType::Language => language_names(),
        ParamType::Flag => vec!["true", "false"],
        ParamType::Depth => vec!["all"],
        ParamType::Edges => [edge_names(), vec!["all"]].concat(),
        ParamType::Rule => definitions.names(Namespace::Rule),
        ParamType::Topic => manual::topics(definitions),
        ParamType::Query | ParamType::Sites | ParamType::Symbols | ParamType::ManySymbols => {
            definitions.names(Namespace::Stage)
        }
        ParamType::Test | ParamType::Order | ParamType::Fields | ParamType::Groups => {
            fields().into_iter().chain(FUNCTIONS.iter().map(|function| function.name)).collect()
        }
        _ => Vec::new(),
    };
    match before {
        [.., last] if last.is("|") => owned(definitions.names(Namespace::Stage)),
        [.., name, sign] if matches!(sign.text, "=" | "!=") && (in_attribute || !callee.is_empty()) => {
            // A `def` passes its arguments on, as a rule to a parameter of the same name.
            let mut known = params.unwrap_or_default().iter().chain(CATALOG.stages().flat_map(|stage| stage.params));
            match CATALOG.fields().find(|field| field.name == name.text).map(|field| field.ty) {
                Some(Type::Choice(choices)) => owned(choices()),
                _ if in_attribute => Vec::new(),
                _ => owned(known.find(|param| param.name == name.text).map_or_else(fields, |param| values(param.ty))),
            }
        }
        _ if in_attribute => owned(fields()),
        _ if callee.is_empty() || callee == "count" => {
            owned([definitions.names(Namespace::Stage), KEYWORDS.into()].concat())
        }
        _ => match params {
            Some([]) => Vec::new(),
            Some(params @ [first, ..]) => {
                let named = params.iter().filter(|_| params.len() > 1).map(|param| format!("{}=", param.name));
                named.chain(owned(values(first.ty))).collect()
            }
            None => {
                let definition = definitions.get(Namespace::Stage, callee);
                let params = definition.and_then(|definition| Some(definition.params?.of(&definition.script.text)));
                let names = params.unwrap_or_default().split(',').filter_map(|param| param.split('=').next());
                names.map(|name| format!("{}=", name.trim())).filter(|name| name != "=").collect()
            }
        },
    }
}

/// `#name`s that start with `typed`: plain names, a type's members, paths, or a file's ids.
fn names(graph: &Graph, typed: &str) -> Vec<String> {
    let mut names = graph.names().filter(|name| name.starts_with(typed)).map(String::from).collect_vec();
    if let Some((owner, _)) = typed.rsplit_once('.') {
        let owners = graph.named(owner.rsplit('.').next().unwrap_or(owner));
        let members = owners.iter().flat_map(|id| graph.children(SymbolId(id)));
        names.extend(members.map(|member| format!("{owner}.{}", graph.symbol(member).name())));
    }
    if let Some(file) = typed.split_once("::").and_then(|(path, _)| graph.file_at(path)) {
        names.extend(file.symbols().map(|id| graph.symbol(SymbolId(id)).id_text()));
    }
    if typed.contains('/') {
        names.extend(paths(graph, typed));
    }
    names.iter().map(|name| name_selector(name)).collect()
}

/// The files and folders in the folder that `typed` has reached.
fn paths(graph: &Graph, typed: &str) -> Vec<String> {
    let folder = typed.rfind('/').map_or(0, |slash| slash + 1);
    let entries = graph.files_under(&typed[..folder]).filter_map(|file| {
        let rest = file.path().get(folder..)?;
        Some(&file.path()[..folder + rest.find('/').map_or(rest.len(), |slash| slash + 1)])
    });
    entries.dedup().map(String::from).collect()
}
