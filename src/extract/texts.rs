//! Texts that the link phase may have to spell out: literals, templates and concatenations.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use rustc_hash::FxHashSet;

use super::builder::Builder;
use super::notes::Note;
use super::tables::MAX_ITEMS;
use super::vocabulary::{ExprForm, Head, Part};
use crate::facts::{DeclId, Expr, ExprId, Role, ScopeKind, Want};
use crate::model::{METHOD_OPTION, names_address};
use crate::syntax::NodeId;

const MAX_DEPTH: u32 = 16;
/// Longer source is no part of an address.
const MAX_CONSTANT: usize = 160;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid regex")
}

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| regex(r"%[a-z]|\{\w*\}"));
/// The source of a path, as opposed to that of a file's or of a media type.
static ADDRESS: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"(?-u)["'`](/[\w{$%#]|api/|v\d/)|(\}|%s|\$\w+)/\w|\w/[$#]?\{"#));
static FILE: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"(?-u)^\w?["'`]/(tmp|usr|etc|dev|var|home|proc|sys|bin|opt|path)\b|\.\w{1,4}["'`]$"#));

/// The values whose texts may have to be kept. Which are is known once all texts that name them are.
#[derive(Default)]
pub struct Texts {
    /// Of variables and parameters, and the results of functions.
    values: Vec<(DeclId, NodeId)>,
    /// The locals that a text names.
    named: FxHashSet<DeclId>,
}

impl<'t> Builder<'t> {
    /// The text that a node stands for, in terms of [`Expr::Text`] and the names that it is made of.
    pub fn text(&mut self, node: NodeId) -> ExprId {
        self.nested_text(node, 0)
    }

    /// Takes note of what a variable holds, or of a function's result.
    pub fn may_keep_text(&mut self, decl: DeclId, value: NodeId) {
        self.texts.values.push((decl, value));
    }

    /// Keeps the texts that could be a part of an address, or that one names.
    pub fn complete_texts(&mut self) {
        let mut values = std::mem::take(&mut self.texts.values);
        let is_function = |decl: DeclId| self.tables.facts.decl(decl).role == Role::Definition;
        let results = values.extract_if(.., |(decl, _)| is_function(*decl)).sorted_unstable().collect_vec();
        for results in results.chunk_by(|one, other| one.0 == other.0) {
            let function = results[0].0;
            let name = self.tables.facts.name(self.tables.facts.decl(function).name);
            let is_address = |(_, node): &(DeclId, NodeId)| {
                !name.is_empty() && self.is_address(*node) || self.is_any_text(*node) && names_address(name)
            };
            if results.iter().any(is_address) {
                let texts = results.iter().map(|(_, node)| self.text(*node)).collect_vec();
                self.tables.decl_mut(function).text = self.tables.either(&texts);
            }
        }
        // A text names only what comes before it.
        for (decl, value) in values.into_iter().rev() {
            if self.texts.named.contains(&decl) || self.is_constant_text(decl, value) {
                self.tables.decl_mut(decl).text = self.text(value);
            }
        }
    }

    /// Whether other files may need a variable's text.
    fn is_constant_text(&self, decl: DeclId, value: NodeId) -> bool {
        let (source, variable) = (self.tree.text(value), self.tables.facts.decl(decl));
        let is_member = self.tables.facts.scope(variable.scope).kind == ScopeKind::Class;
        if variable.role == Role::Parameter || variable.symbol == 0 && !(is_member && source.contains('/')) {
            return false;
        }
        let is_word = |inner: &str| !inner.contains(char::is_whitespace);
        let is_text = self.notes.get(self.bare(value), Head::Text).is_some()
            || self.literal(value).is_some_and(is_word)
            || source.contains('/') && (self.is_any_text(value) || self.takes_address(value));
        source.len() <= MAX_CONSTANT && is_text || self.holds_address(value, 0)
    }

    /// Whether a node is a text, or a choice with one.
    fn is_any_text(&self, node: NodeId) -> bool {
        match self.notes.expr(self.bare(node)) {
            Some((ExprForm::Either, choice)) => choice.all(Part::Item).any(|item| self.is_composed(item)),
            _ => self.is_composed(node),
        }
    }

    /// Whether a node is a call such as `endpointFor("api/users")`.
    fn takes_address(&self, node: NodeId) -> bool {
        let call = self.notes.expr(self.bare(node)).filter(|(form, _)| *form == ExprForm::Call);
        call.and_then(|(_, call)| call.one(Part::Item)).is_some_and(|first| self.is_address(self.argument(first).1))
    }

    fn holds_address(&self, options: NodeId, depth: u32) -> bool {
        let is_address = |(_, value)| self.is_address(value) || self.holds_address(value, depth + 1);
        depth < MAX_DEPTH && self.options(options).any(is_address)
    }

    /// Whether a node is a string, or a text that is put together.
    pub fn is_composed(&self, node: NodeId) -> bool {
        let node = self.bare(node);
        self.tree.text(node).len() <= MAX_CONSTANT
            && (self.notes.get(node, Head::Text).is_some() || self.quoted(node).is_some())
    }

    pub fn is_address(&self, node: NodeId) -> bool {
        let source = self.tree.text(node);
        self.is_composed(node)
            && source.contains('/')
            && !self.literal(node).is_some_and(|text| text.contains([' ', '<']))
            && ADDRESS.is_match(source)
            && (!FILE.is_match(source) || source.contains(".json"))
    }

    /// The label of an argument, if it has one, and its value.
    pub fn argument(&self, node: NodeId) -> (Option<NodeId>, NodeId) {
        match self.notes.expr(node) {
            Some((ExprForm::Named, note)) => (note.one(Part::Name), note.one(Part::Value).unwrap_or(node)),
            _ => (None, self.bare(node)),
        }
    }

    /// A call with its arguments as texts. As an [`Expr::Call`] it would count among the file's value flows.
    pub fn applied_to_texts(&mut self, callee: ExprId, call: Note, depth: u32) -> ExprId {
        let text = |item: NodeId| {
            let (label, value) = self.argument(item);
            let is_prose = self.literal(value).is_some_and(|text| text.len() > MAX_CONSTANT || text.contains(' '));
            let value = if is_prose { ExprId::NONE } else { self.nested_text(value, depth) };
            let name = label.map(|label| self.name_at(label));
            name.map_or(value, |name| self.tables.expr(Expr::Named { name, value }))
        };
        let texts = call.all(Part::Item).take(MAX_ITEMS).map(text).collect_vec();
        let args = self.tables.list(&texts);
        self.tables.expr(Expr::Apply { of: callee, args })
    }

    /// The keys and values of an object literal. A spread and a shorthand are both.
    pub fn options(&self, node: NodeId) -> impl Iterator<Item = (NodeId, NodeId)> + use<'t> {
        let (tree, object) = (self.tree, self.bare(node));
        let is_object = matches!(self.notes.expr(object), Some((ExprForm::Object, _)));
        let parts =
            move |node| tree.children(node).filter(move |child| tree.is_named(*child) && !tree.is_extra(*child));
        let entries = is_object.then(|| parts(object)).into_iter().flatten();
        entries.map(move |entry| parts(entry).collect_tuple().unwrap_or((entry, entry)))
    }

    /// The options that may hold an address or a method.
    fn kept_options(&mut self, object: NodeId, depth: u32) -> ExprId {
        let mut kept = Vec::new();
        for (key, value) in self.options(object) {
            let name = self.tree.text(key).trim_matches(['"', '\'']);
            if matches!(self.notes.expr(value), Some((ExprForm::Spread, _))) {
                kept.push(self.nested_text(value, depth));
            } else if name == METHOD_OPTION
                || names_address(name)
                || self.is_address(value)
                || self.holds_address(value, depth)
            {
                let (name, value) = (self.tables.name(name), self.nested_text(value, depth));
                kept.push(self.tables.expr(Expr::Named { name, value }));
            }
        }
        let list = self.tables.list(&kept);
        self.tables.expr(Expr::Tuple(list))
    }

    /// What a string or a symbol without holes says.
    pub fn literal(&self, node: NodeId) -> Option<&'t str> {
        let node = self.bare(node);
        self.quoted(node).filter(|_| self.holes(node).next().is_none()).map(|inner| self.tree.slice(inner))
    }

    /// The alternatives that a list of texts holds, or else the node itself.
    pub fn alternatives(&self, node: NodeId) -> Vec<NodeId> {
        let list = self.notes.get(self.bare(node), Head::Text).filter(|note| note.one(Part::Element).is_some());
        list.map_or(vec![node], |list| list.all(Part::Element).take(MAX_ITEMS).collect())
    }

    /// What is within parentheses and the like. Unlike `unwrapped`, it does not take a sum for its left side.
    fn bare(&self, node: NodeId) -> NodeId {
        let inner = |outer: &NodeId| match self.notes.expr(*outer) {
            _ if self.notes.get(*outer, Head::Text).is_some() => None,
            Some((ExprForm::Same, note)) => note.one(Part::Of).filter(|inner| inner > outer),
            _ => None,
        };
        self.cell(std::iter::successors(Some(node), inner).last().unwrap_or(node))
    }

    /// The holes of a string, which may lie within a piece of its content.
    fn holes(&self, string: NodeId) -> impl Iterator<Item = NodeId> + use<'t> {
        let (tree, notes) = (self.tree, self.notes);
        let is_hole = move |node: &NodeId| notes.get(*node, Head::Text).is_some();
        let within = move |child: NodeId| tree.children(child).filter(move |_| !is_hole(&child));
        tree.children(string).flat_map(move |child| [child].into_iter().chain(within(child))).filter(is_hole)
    }

    /// The bytes between the quotes of a string, or after the colon of a symbol.
    fn quoted(&self, node: NodeId) -> Option<Range<u32>> {
        let is_literal = matches!(self.notes.expr(node), None | Some((ExprForm::Literal, _)));
        if !is_literal || self.notes.get(node, Head::Text).is_some() {
            return None;
        }
        let (source, end) = (self.tree.text(node), self.tree.end(node));
        if source.starts_with(':') && source[1..].starts_with(char::is_alphabetic) {
            return Some(self.tree.start(node) + 1..end);
        }
        let rest = source.trim_start_matches(|c: char| c.is_ascii_alphabetic() || matches!(c, '$' | '@'));
        let quote = ["\"\"\"", "'''", "\"", "'", "`"]
            .into_iter()
            .find(|quote| rest.len() >= 2 * quote.len() && rest.starts_with(quote) && rest.ends_with(quote))?;
        Some(end - (rest.len() - quote.len()) as u32..end - quote.len() as u32)
    }

    fn nested_text(&mut self, node: NodeId, depth: u32) -> ExprId {
        let node = self.bare(node);
        if depth > MAX_DEPTH {
            return ExprId::NONE;
        }
        if let Some(note) = self.notes.get(node, Head::Text) {
            return self.composed(note, depth + 1);
        }
        if let Some(Range { mut start, end }) = self.quoted(node) {
            let (tree, mut pieces) = (self.tree, Vec::new());
            // After `f` or `$`, a brace is written twice.
            let is_format = tree.slice(tree.start(node)..start).contains(['f', 'F', '$']);
            let plain =
                |text: &str| if is_format { text.replace("{{", "{").replace("}}", "}") } else { text.to_owned() };
            for hole in self.holes(node) {
                // The signs around the holes `{$x}`, `\(x)` and `$x` are no part of them in every grammar.
                let (before, after) =
                    (tree.slice(start..tree.start(hole).max(start)), tree.slice(tree.end(hole).min(end)..end));
                let is_around = |(open, close): &(&str, &str)| before.ends_with(open) && after.starts_with(close);
                let (open, close) =
                    [("{", "}"), ("\\(", ")"), ("$", "")].into_iter().find(is_around).unwrap_or_default();
                pieces.push(self.piece(&plain(&before[..before.len() - open.len()])));
                pieces.push(self.nested_text(hole, depth + 1));
                start = (tree.end(hole) + close.len() as u32).min(end);
            }
            pieces.push(self.piece(&plain(tree.slice(start..end))));
            return self.concatenated(&pieces);
        }
        match self.notes.expr(node) {
            Some((ExprForm::Either, note)) => self.either_text(note, Part::Item, depth + 1),
            Some((ExprForm::Object, _)) => self.kept_options(node, depth + 1),
            Some((ExprForm::Spread, note)) => {
                let of = note.one(Part::Of).map_or(ExprId::NONE, |of| self.nested_text(of, depth + 1));
                self.tables.expr(Expr::Spread(of))
            }
            Some((ExprForm::Call | ExprForm::Bare, note)) => self.result_text(note, depth + 1),
            // A word of a list such as `%w[a b]`.
            None if self.notes.get(self.tree.parent(node), Head::Table).is_some() => self.piece(self.tree.text(node)),
            _ => self.named_text(node),
        }
    }

    /// The result of a function that may build an address.
    fn result_text(&mut self, call: Note, depth: u32) -> ExprId {
        let whole = self.expr(call.node);
        let Expr::Call { callee, .. } = self.tables.facts.expr(whole) else { return self.named_text(call.node) };
        let (facts, is_address) = (&self.tables.facts, |item| self.is_address(self.argument(item).1));
        let is_in_table = matches!(facts.expr(callee), Expr::Member { of, .. } if is_table(facts.last_name(of)));
        if !(names_address(facts.last_name(callee)) || is_in_table || call.all(Part::Item).any(is_address)) {
            return ExprId::NONE;
        }
        self.applied_to_texts(callee, call, depth)
    }

    fn named_text(&mut self, node: NodeId) -> ExprId {
        let text = match self.notes.expr(node) {
            Some((ExprForm::Name | ExprForm::Member | ExprForm::Path | ExprForm::Bare, _)) => self.expr(node),
            _ => ExprId::NONE,
        };
        self.note_locals(text);
        text
    }

    fn note_locals(&mut self, text: ExprId) {
        match self.tables.facts.expr(text) {
            Expr::Local(decl) => drop(self.texts.named.insert(decl)),
            Expr::Member { of, .. } | Expr::Narrowed { of, .. } => self.note_locals(of),
            Expr::Either(all) => {
                self.tables.facts.exprs_in(all).to_vec().into_iter().for_each(|it| self.note_locals(it))
            }
            _ => {}
        }
    }

    /// Any `@element`, or the `@item`s one after the other, or in the placeholders of a `@pattern`.
    fn composed(&mut self, note: Note, depth: u32) -> ExprId {
        if note.one(Part::Element).is_some() {
            return self.either_text(note, Part::Element, depth);
        }
        let mut pieces: Vec<_> = (note.all(Part::Item).take(MAX_ITEMS))
            .map(|item| if item == note.node { self.named_text(item) } else { self.nested_text(item, depth) })
            .collect();
        if let Some(separator) = note.setting(|settings| settings.separator) {
            let between = self.piece(&separator.to_string());
            pieces = Itertools::intersperse(pieces.into_iter(), between).collect();
        }
        if let Some(pattern) = note.one(Part::Pattern) {
            let Some(pattern) = self.literal(pattern) else { return ExprId::NONE };
            let items = std::mem::take(&mut pieces);
            let (mut next, mut holes) = (items.iter(), PLACEHOLDER.find_iter(pattern));
            for between in PLACEHOLDER.split(pattern) {
                pieces.push(self.piece(between));
                pieces.extend(holes.next().map(|hole| match hole.as_str().trim_matches(['{', '}']) {
                    _ if hole.len() == 2 => next.next().copied().unwrap_or_default(),
                    label => label.parse().map_or_else(
                        |_| self.labelled(note, label, depth),
                        |at: usize| items.get(at).copied().unwrap_or_default(),
                    ),
                }));
            }
        }
        self.concatenated(&pieces)
    }

    /// What fills the placeholder `{label}`: the item of that name, or else the variable.
    fn labelled(&mut self, note: Note, label: &'t str, depth: u32) -> ExprId {
        let mut items = note.all(Part::Item).map(|item| self.argument(item));
        if let Some((_, value)) = items.find(|(name, _)| name.is_some_and(|name| self.tree.text(name) == label)) {
            drop(items);
            return self.nested_text(value, depth);
        }
        drop(items);
        let name = self.tables.name(label);
        let text = self.name_expr(note.node, name, Want::Value);
        self.note_locals(text);
        text
    }

    fn either_text(&mut self, note: Note, part: Part, depth: u32) -> ExprId {
        let texts: Vec<_> = note.all(part).take(MAX_ITEMS + 1).map(|node| self.nested_text(node, depth)).collect();
        self.tables.either(&texts)
    }

    pub fn piece(&mut self, text: &str) -> ExprId {
        let name = self.tables.made_name(text);
        self.tables.expr(Expr::Text(name))
    }

    pub fn concatenated(&mut self, pieces: &[ExprId]) -> ExprId {
        match pieces {
            [] => ExprId::NONE,
            [only] => *only,
            _ => {
                let list = self.tables.list(pieces);
                self.tables.expr(Expr::Concat(list))
            }
        }
    }
}

/// Whether something is called like a table of addresses, as in `ENDPOINTS.user(id)`.
fn is_table(name: &str) -> bool {
    names_address(name) && name.ends_with(['s', 'S'])
}
