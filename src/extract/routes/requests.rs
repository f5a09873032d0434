//! The facts about requests, and about calls that may hand an address to the project's own wrapper around a client.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::bytes::Regex;
use rustc_hash::FxHashSet;

use super::spelling::{plural, unquoted};
use crate::extract::builder::Builder;
use crate::extract::data::spelling::spelled;
use crate::extract::notes::Note;
use crate::extract::vocabulary::{ExprForm, Head, Part};
use crate::facts::{Expr, ExprId, Request, Traits, Want};
use crate::model::{ANY_METHOD, EdgeKind, METHOD_OPTION, METHODS, method_in, names_address};
use crate::syntax::NodeId;

/// Longer source is no name of a function that sends, or of an address.
const MAX_NAME: usize = 80;

/// What functions that send requests are called. A bare `get` may as well be a table's, so it needs a fitting owner.
static SENDER: LazyLock<Regex> = LazyLock::new(|| {
    let verb = "(get|post|put|patch|delete|del)";
    let owned =
        format!(r"(^(await )?|^\$?(this|self)\W+|(api|http|client|service|request)\W+|(api|http|do|send)_?){verb}");
    let any = r"(request|fetch|fetcher|api|ajax|\bpost|\bcall_?api)";
    Regex::new(&format!(r"(?i-u)({owned}|{any})(_?(json|async|request|api|data))?(<[^(]*>)?$")).expect("a valid regex")
});

impl<'t> Builder<'t> {
    /// `served` are the nodes of the file's routes: `api.get("/x", f)` is a request only if it is no route.
    pub(super) fn complete_requests(&mut self, served: &FxHashSet<NodeId>) {
        for note in std::mem::take(&mut self.routing.requests) {
            if !served.contains(&note.node) {
                self.complete_request(note);
            }
        }
        // No request of the C family is known, and its files have the most calls.
        for index in 0..if self.rules.imports.textual { 0 } else { self.use_nodes.len() } {
            let call = self.states[self.use_nodes[index] as usize].call;
            if let Some((ExprForm::Call, note)) = self.notes.expr(call).filter(|_| call != 0) {
                self.complete_passing(note);
            }
        }
    }

    fn complete_request(&mut self, note: Note<'t>) {
        let Some(token) = note.one(Part::Key).or(note.one(Part::Path)) else { return };
        let Some(chain) = self.chains(note.into()).pop() else { return };
        let (mut own, context) = (self.path_of(note, None), self.context(note.node));
        let mut keys = note.all(Part::Key).map(|key| self.name_in(note, key)).collect_vec();
        let mut name = keys.pop().unwrap_or_default();
        if name.is_empty() && !own.iter().any(|part| part.is_some()) {
            // An address that is worked out is unknown, unless a route's name gives it.
            let is_named = self.notes.get(self.unwrapped(token), Head::Requests).is_some();
            if is_named || note.one(Part::Key).is_some() || note.traits().contains(Traits::OPTIONAL) {
                return;
            }
            own = vec![self.piece("*")];
        }
        let mut place = self.place(&chain, context.from, own);
        if let Some((namespace, last)) = note.setting(|settings| settings.separator).and_then(|it| name.rsplit_once(it))
        {
            place.namespaces.extend((!namespace.is_empty()).then(|| self.tables.name(namespace)));
            name = last;
        }
        // In `post(reverse("x"))`, the outer request has the method.
        let sends_it = |outer: &Note| outer.one(Part::Path).is_some_and(|path| self.unwrapped(path) == note.node);
        let outer = self.ancestors(note.node).take(4).filter_map(|node| self.notes.get(node, Head::Requests));
        let sender = outer.filter(sends_it).last().unwrap_or(note);
        let (method, verb) = self.method_of(sender);
        let is_plural = note.setting(|settings| settings.plural) == Some(true);
        let form = note.setting(|settings| settings.spelled.as_deref()).unwrap_or("{}");
        let whole = keys.into_iter().chain([name]).map(|key| spelled(form, key)).join("_");
        let whole = if is_plural { plural(&whole) } else { whole };
        let name = if whole == name { self.tables.name(name) } else { self.tables.made_name(&whole) };
        let method = self.tables.name(method);
        let rival = note.one(Part::Callee).map_or(ExprId::NONE, |helper| self.expr(helper));
        let (branches, position) = (context.branches, self.lines.position(self.tree.start(token)));
        self.tables.facts.routing.requests.push(Request { method, verb, place, name, rival, branches, position });
    }

    /// What one key adds to the name of the route that a request asks for.
    fn name_in(&self, note: Note, key: NodeId) -> &'t str {
        let name = unquoted(self.tree.text(key));
        let Some(regex) = note.setting(|settings| settings.key.as_ref()) else { return name };
        regex.captures(name).and_then(|groups| groups.get(1)).map_or("", |group| group.as_str())
    }

    /// The method that a request has unless it states another, and the text that may do so.
    fn method_of(&mut self, note: Note) -> (&'static str, ExprId) {
        let unstated = note.setting(|settings| settings.name.as_deref()).unwrap_or(ANY_METHOD);
        if let Some(node) = note.one(Part::Method) {
            let is_word = self.notes.expr(node).is_none() || self.state(node).claimed || self.literal(node).is_some();
            return match method_in(self.tree.text(node)) {
                ANY_METHOD if !is_word => (unstated, self.any_text(node)),
                _ if matches!(self.notes.expr(self.unwrapped(node)), Some((ExprForm::Either, _))) => {
                    (unstated, self.any_text(node))
                }
                method => (method, ExprId::NONE),
            };
        }
        let Some(options) = note.one(Part::Value) else { return (unstated, ExprId::NONE) };
        let (of, name) = (self.text(options), self.tables.name(METHOD_OPTION));
        (unstated, self.tables.expr(Expr::Member { of, name, want: Want::Value }))
    }

    /// Like `text`, but what is unknown has an expression too, which tells it from what is not written.
    fn any_text(&mut self, node: NodeId) -> ExprId {
        let text = self.text(node);
        if text.is_some() { text } else { self.piece("*") }
    }

    fn complete_passing(&mut self, call: Note<'t>) {
        let Some(first) = call.one(Part::Item) else { return };
        let callee =
            self.tree.slice(self.tree.start(call.node)..self.tree.start(first).max(self.tree.start(call.node)));
        let sends = std::cell::LazyCell::new(|| {
            let callee = callee.trim_end_matches(|c: char| c == '(' || c.is_whitespace());
            callee.len() <= MAX_NAME && SENDER.is_match(callee.as_bytes())
        });
        // A method alone says that the other argument is an address.
        let is_method = |source: &str| call.all(Part::Item).nth(1).is_some() && METHODS.contains(&unquoted(source));
        let may_be_address = |node: &NodeId| {
            let source = self.tree.text(*node);
            match self.notes.expr(*node) {
                _ if self.is_composed(*node) => {
                    self.is_address(*node)
                        || is_method(source)
                        || !source.contains(['.', ' ']) && *sends
                        || self.forwards(*node, &sends)
                }
                Some((ExprForm::Name | ExprForm::Bare | ExprForm::Member | ExprForm::Path | ExprForm::Call, _)) => {
                    source.len() <= MAX_NAME && self.forwards(*node, &sends)
                }
                _ => false,
            }
        };
        let values = call.all(Part::Item).map(|item| self.argument(item).1);
        let mut values = values.flat_map(|value| [value].into_iter().chain(self.options(value).map(|(_, it)| it)));
        let Some(token) = values.find(may_be_address) else { return };
        drop(values);
        // What a pattern knows is no wrapper, unless that goes by the name of the client alone.
        let known = [Head::Route, Head::Mount, Head::Requests]
            .into_iter()
            .cartesian_product([call.node, self.tree.parent(first)]);
        let mut known = known.filter_map(|(head, node)| self.notes.get(node, head));
        if known.any(|note| !note.traits().contains(Traits::OPTIONAL)) {
            return;
        }
        let whole = self.expr(call.node);
        let Expr::Call { callee, .. } = self.tables.facts.expr(whole) else { return };
        let (expr, name) = (self.applied_to_texts(callee, call, 0), self.tables.facts.last_name(callee).to_owned());
        let (name, position) = (self.tables.made_name(&name), self.lines.position(self.tree.start(token)));
        let usage = self.context(call.node).usage(EdgeKind::Calls, name, expr, position);
        self.tables.facts.routing.passings.push(usage);
    }

    /// Whether an argument is named like an address, and is a constant or goes to or from a function that sends.
    fn forwards(&self, node: NodeId, sends: &impl std::ops::Deref<Target = bool>) -> bool {
        let (source, name) = (self.tree.text(node), self.tree.text(self.last_token(node)));
        let is_constant = !name.contains(char::is_lowercase) && !self.is_composed(node);
        if !names_address(source) || self.literal(node).is_some() {
            return is_constant && name.contains('_') && **sends;
        }
        let around = self.tables.facts.name(self.tables.facts.decl(self.context(node).from).name);
        is_constant && name.contains("PREFIX") || **sends || SENDER.is_match(around.as_bytes())
    }
}
