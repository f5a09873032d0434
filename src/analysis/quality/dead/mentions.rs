//! Names that are written where no site records them: in strings, in macros, and in syntax that extraction passes over.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use roaring::RoaringBitmap;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::analysis::Codebase;
use crate::analysis::quality::control::Roles;
use crate::analysis::quality::digest::Syntax;
use crate::facts::{Facts, Role, Scope, ScopeKind, Traits};
use crate::index::decode_facts;
use crate::model::{Kind, Position};
use crate::snapshot::{FileView, Graph, SymbolId, SymbolView};
use crate::syntax::{NodeId, Tree};

/// `@size`, `:size` and `$size` may all be one member.
pub const SIGILS: [char; 4] = [':', '$', '&', '@'];
/// Longer strings are prose.
const LONGEST_STRING: usize = 200;
/// Stands for the part of a name that is filled in at run time.
const HOLE: char = '*';

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mention {
    Name(String),
    Built(Template),
}

/// The ends of a name that is put together, as in `"visit_" + kind`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Template {
    start: String,
    end: String,
}

impl Template {
    /// The hole has to start and end with a word: `"on" + event` builds `onClick`, and not `once`.
    pub fn fits(&self, name: &str) -> bool {
        let Some(hole) = name.strip_prefix(&self.start).and_then(|rest| rest.strip_suffix(&self.end)) else {
            return false;
        };
        let opens_word = |text: &str| !text.starts_with(char::is_lowercase);
        !hole.is_empty()
            && (self.start.is_empty() || self.start.ends_with('_') || opens_word(hole))
            && opens_word(&self.end)
    }
}

/// What one file says of symbols without using them. Symbols are given by their place in the file.
#[derive(Default, Serialize, Deserialize)]
pub struct Mentions {
    /// Each with the innermost symbol around it.
    pub(super) names: Vec<(u32, Mention)>,
    /// The symbols that are in use if their parent is, because of where they are written.
    pub(super) handed_over: Vec<u32>,
}

impl Mentions {
    pub(in crate::analysis::quality) fn new(code: Codebase<'_>, file: FileView<'_>, syntax: &Syntax) -> Self {
        let (facts, owner) = (decode_facts(file.facts()), code.owners(file));
        let (text, leaves) = without_comments(&syntax.tree, &syntax.roles);
        let definitions = file.symbols().map(|id| code.graph.symbol(SymbolId(id)).position());
        let recorded = facts.uses.iter().map(|usage| usage.position).chain(definitions).collect();

        let mut placed = strays(syntax, &facts, &recorded, leaves);
        for quote in memchr::memchr3_iter(b'"', b'\'', b'`', text.as_bytes()) {
            placed.extend(string(&text, quote).into_iter().map(|mention| (quote as u32, mention)));
        }
        for bytes in &syntax.hidden {
            placed.extend(words(syntax.tree.slice(bytes.clone())).into_iter().map(|word| (bytes.start, word)));
        }
        let mut names = placed.into_iter().map(|(at, mention)| (owner(syntax.lines.line(at)), mention)).collect_vec();
        for (line, holder) in text.lines().zip((1..).map(&owner)) {
            if code.graph.symbol(holder).kind() == Kind::Macro {
                names.extend(words(line).into_iter().map(|word| (holder, word)));
            }
        }
        let names = names.into_iter().map(|(holder, mention)| (holder.0 - file.symbol().0, mention));
        let handed_over = [unnamed_members(&facts), assigned_fields(code.graph, file)].concat();
        Self { names: names.unique().collect(), handed_over }
    }
}

/// The leaves that look like names, and that extraction took for no use, definition or local. Each has its offset.
fn strays(syntax: &Syntax, facts: &Facts, recorded: &FxHashSet<Position>, leaves: Vec<NodeId>) -> Vec<(u32, Mention)> {
    let locals = facts.decls.iter().filter(|decl| decl.symbol == 0 && decl.role != Role::Import);
    let mut locals: FxHashSet<_> = locals.map(|decl| facts.name(decl.name)).collect();
    // A constructor's parameter may be a field as well.
    let fields = facts.decls.iter().filter(|decl| decl.kind == Kind::Field || decl.traits.contains(Traits::FIELD));
    fields.for_each(|field| _ = locals.remove(facts.name(field.name)));
    let stray = |leaf: NodeId| {
        let (at, word) = (syntax.tree.start(leaf), syntax.tree.text(leaf));
        let is_stray = syntax.roles[leaf as usize].contains(Roles::MEMBER)
            || !locals.contains(word) && !recorded.contains(&syntax.lines.position(at));
        let name = word.trim_start_matches(SIGILS);
        let is_name = name.trim_end_matches(['?', '!']).chars().all(is_in_name) && !name.starts_with(char::is_numeric);
        Some(at).zip((is_stray && is_name).then(|| mention(name))?)
    };
    leaves.into_iter().filter_map(stray).collect()
}

/// The fields that a function defines by assigning to them, which is a use without a site.
fn assigned_fields(graph: &Graph, file: FileView) -> Vec<u32> {
    let symbols = file.symbols().map(|id| graph.symbol(SymbolId(id)));
    let mut in_functions = RoaringBitmap::new();
    for function in symbols.clone().filter(|symbol| symbol.kind().is_function()) {
        in_functions.insert_range(function.line()..=function.end_line());
    }
    let is_assigned = |symbol: SymbolView| symbol.kind() == Kind::Field && in_functions.contains(symbol.line());
    symbols.positions(is_assigned).map(|index| index as u32).collect()
}

/// The members of object literals and anonymous classes, which whoever gets the object may call.
fn unnamed_members(facts: &Facts) -> Vec<u32> {
    let is_unnamed_type = |scope: &Scope| {
        let owner = facts.decl(scope.owner);
        scope.kind == ScopeKind::Class && owner.role != Role::Extension && (owner.symbol == 0 || !owner.kind.is_class())
    };
    let members = facts.decls.iter().filter(|decl| decl.symbol != 0 && is_unnamed_type(facts.scope(decl.scope)));
    members.map(|decl| decl.symbol).collect()
}

/// The text with its comments blanked, and the named leaves outside them.
fn without_comments(tree: &Tree, roles: &[Roles]) -> (String, Vec<NodeId>) {
    let (mut text, mut leaves, mut node) = (String::new(), Vec::new(), 0);
    while node < tree.len() {
        if roles[node as usize].contains(Roles::COMMENT) && tree.start(node) as usize >= text.len() {
            text += tree.slice(text.len() as u32..tree.start(node));
            text.extend(tree.text(node).bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
            node = tree.subtree(node).end;
        } else {
            leaves.extend((tree.is_named(node) && tree.subtree(node).len() == 1).then_some(node));
            node += 1;
        }
    }
    text += tree.slice(text.len() as u32..tree.end(0));
    (text, leaves)
}

/// In text that is not parsed, every word counts.
fn words(line: &str) -> Vec<Mention> {
    let pasted = line.replace(HOLE, " ").split("##").map(str::trim).join(&HOLE.to_string());
    pasted.split(|c| !is_in_name(c) && c != HOLE).flat_map(pasted_names).collect()
}

/// `uv_##name` may paste a parameter to either side.
fn pasted_names(word: &str) -> Vec<Mention> {
    let parts = word.split(HOLE).collect_vec();
    let templates = match parts[..] {
        [first, .., last] => vec![format!("{first}{HOLE}"), format!("{HOLE}{last}")],
        _ => Vec::new(),
    };
    parts.into_iter().chain(templates.iter().map(String::as_str)).filter_map(mention).collect()
}

/// What the string that opens at `at` names. Every quote is tried as an opening one, so no language's rules for
/// strings are needed.
fn string(text: &str, at: usize) -> Vec<Mention> {
    /// `{LIMIT}` in a format, and `.render(` in code that is written out.
    static EMBEDDED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)\{\w+[:}]|\._\w+\(").expect("the pattern is valid"));
    let rest = &text.as_bytes()[at + 1..text.len().min(at + LONGEST_STRING)];
    let closing = memchr::memchr2(text.as_bytes()[at], b'\n', rest).filter(|&end| end > 0 && rest[end] != b'\n');
    let Some(length) = closing else { return Vec::new() };
    let (before, body, after) = (&text[..at], &text[at + 1..][..length], &text[at + length + 2..]);
    let embedded =
        EMBEDDED.find_iter(body).filter_map(|found| mention(found.as_str().trim_matches(|c| !is_in_name(c))));
    embedded.chain(dotted_name(before.trim_end_matches(' '), body, after.trim_start_matches(' '))).collect()
}

/// The last part of a string that looks like a name or a path, with holes for what is filled in or joined on.
fn dotted_name(before: &str, body: &str, after: &str) -> Option<Mention> {
    static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u:\$\w+|%(\(\w+\))?[sdv@])|[$#]?\{[^{}]*\}|\\\([^)]*\)").expect("the pattern is valid")
    });
    let mut name = PLACEHOLDER.replace_all(body, "*").into_owned();
    if body.contains(HOLE) || !name.chars().all(|c| is_in_name(c) || "*.:/\\@#-?!".contains(c)) {
        return None;
    }
    if before.ends_with(['+', '.']) {
        name.insert(0, HOLE);
    }
    let is_continued = ["+", "..", ". ", ".$"].iter().any(|operator| after.starts_with(operator));
    if is_continued || name.ends_with('_') && !name.starts_with("__") {
        name.push(HOLE);
    }
    mention(name.rsplit(['.', ':', '/', '\\', '@', '#']).find(|part| !part.is_empty())?)
}

fn mention(text: &str) -> Option<Mention> {
    let Some((start, rest)) = text.split_once(HOLE) else {
        return (!text.is_empty()).then(|| Mention::Name(text.to_owned()));
    };
    let end = rest.rsplit(HOLE).next().unwrap_or_default();
    let letters = start.chars().chain(end.chars()).filter(|c| c.is_alphabetic()).count();
    (letters > 1).then(|| Mention::Built(Template { start: start.to_owned(), end: end.to_owned() }))
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
