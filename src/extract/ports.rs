//! What `@provides` and `@requests` patterns find.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::{Captures, Regex};

use super::builder::Builder;
use super::keys::Written;
use super::notes::Note;
use super::vocabulary::{ExprForm, Head, Part};
use super::{Extraction, extract};
use crate::facts::{Expr, ExprId, List, NameId, Port, TEMPLATE, Traits};
use crate::languages::Language;
use crate::model::{EdgeKind, Position};
use crate::syntax::NodeId;

/// Longer source is no key.
const MAX_KEY: usize = 200;

impl<'t> Builder<'t> {
    pub fn complete_port(&mut self, note: Note) {
        self.complete_bridge(note);
        let nodes = note.all(Part::Key).flat_map(|node| self.alternatives(node)).unique().collect_vec();
        if let Some(language) = note.setting(|settings| settings.language.as_deref()).and_then(Language::named) {
            return nodes.into_iter().for_each(|node| self.adopt_requests(note, node, language));
        }
        for &node in &nodes {
            let written = self.written_key(note, node);
            for (start, key) in self.matches_in(note, node, written) {
                // If nothing answers an optional request, its key has to stay a mention.
                let is_explained = !note.traits().intersects(Traits::OPTIONAL | Traits::HIDDEN)
                    || note.traits().contains(Traits::NEAREST | Traits::OPTIONAL);
                let is_whole = matches!((key, written), (Written::Text(part), Written::Text(all)) if part == all);
                self.state(node).claimed |= self.push_port(note, (node, start), key) && is_explained && is_whole;
            }
        }
        let here = (note.node, self.tree.start(note.node));
        if let Some(name) = note.setting(|settings| settings.name.as_deref()) {
            self.push_port(note, here, Written::Text(name));
        } else if nodes.is_empty() && note.head == Head::Provides {
            let symbol = self.tables.facts.decl(self.context(note.node).from).symbol;
            let qualified = self.symbols[symbol as usize].qualified.clone();
            self.push_port(note, here, Written::Text(&qualified));
        } else if nodes.is_empty() {
            // It names its handler itself, as `task.delay()` does.
            for value in note.all(Part::Value).filter(|value| !self.is_unnamed(*value)).collect_vec() {
                self.push_port(note, (value, self.tree.start(value)), Written::Absent);
            }
        }
    }

    /// Takes over the calls that a string requests, as a document in another language.
    fn adopt_requests(&mut self, note: Note, string: NodeId, language: &'static Language) {
        static HOLE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"^\w*["'`]+|\$\{[^}]*\}|["'`]+$"#).expect("the regex is valid"));
        let document = HOLE.replace_all(self.tree.text(string), |hole: &Captures| " ".repeat(hole[0].len()));
        let Ok(Extraction { facts, .. }) = extract(language, &document) else { return };
        let starts = std::iter::once(0).chain(document.match_indices('\n').map(|(end, _)| end + 1)).collect_vec();
        for request in
            facts.requests.iter().filter(|it| it.edge == EdgeKind::Calls && !it.traits.contains(Traits::ENTRY))
        {
            let Position { line, column } = request.position;
            let start = starts[line as usize - 1];
            let at = start + document[start..].char_indices().nth(column as usize - 1).map_or(0, |(at, _)| at);
            let Some(key) = facts.text(request.key) else { continue };
            if self.push_port(note, (string, self.tree.start(string) + at as u32), Written::Text(key)) {
                let channel = self.tables.made_name(facts.name(request.channel));
                self.tables.facts.requests.last_mut().into_iter().for_each(|port| port.channel = channel);
            }
        }
    }

    /// Takes the node of the key, and where the key starts. Says whether it makes a port.
    fn push_port(&mut self, note: Note, (node, start): (NodeId, u32), written: Written) -> bool {
        let channel = note.setting(|settings| settings.channel.as_deref());
        let Some((channel, key)) = channel.zip(self.key(note, written)).filter(|_| !self.is_excepted(note, written))
        else {
            return false;
        };
        let files = note.setting(|settings| Some(&settings.files[..]).filter(|forms| !forms.is_empty()));
        let context = self.context(note.node);
        let mut port = Port {
            channel: self.tables.name(channel),
            name: self.port_name(node, key),
            key,
            files: self.all_formed(note, files.unwrap_or_default(), written),
            bus: note.one(Part::Of).map_or(ExprId::NONE, |bus| self.bus(bus)),
            from: context.from,
            value: ExprId::NONE,
            members: self.members(note, written),
            edge: note.setting(|settings| settings.edge).unwrap_or_default(),
            traits: note.traits(),
            branches: context.branches,
            position: self.lines.position(note.one(Part::Operator).map_or(start, |it| self.tree.start(it))),
        };
        port.traits.set(Traits::OPAQUE, note.one(Part::Of).is_some() && !port.bus.is_some());
        if let Some(forms) = note.setting(|settings| Some(&settings.through[..]).filter(|forms| !forms.is_empty())) {
            let names = self.all_formed(note, forms, written);
            (port.bus, port.traits) = (self.tables.expr(Expr::Tuple(names)), port.traits | Traits::THROUGH);
        }
        match if matches!(written, Written::Absent) { Some(node) } else { note.one(Part::Value) } {
            Some(closure) if self.is_unnamed(closure) => {
                (port.value, port.members) = (self.callees_within(closure), List::default());
                port.traits |= Traits::TRANSPARENT;
            }
            Some(value) => {
                let values = self.alternatives(value).into_iter().map(|one| self.expr(one)).collect_vec();
                port.value = self.tables.either(&values);
                port.traits.set(Traits::TRANSPARENT, !port.value.is_some());
            }
            None => {}
        }
        if note.head == Head::Requests && channel == TEMPLATE {
            self.offer_context(note.node, port);
        }
        let facts = &mut self.tables.facts;
        if note.head == Head::Provides { &mut facts.provides } else { &mut facts.requests }.push(port);
        true
    }

    /// A text names a bus.
    fn bus(&mut self, node: NodeId) -> ExprId {
        match self.literal(node) {
            Some(name) => self.piece(name),
            None => self.expr(node),
        }
    }

    fn is_excepted(&self, note: Note, key: Written) -> bool {
        let Written::Text(text) = key else { return false };
        let exceptions = note.all(Part::Otherwise).map(|node| self.tree.text(node));
        let mut words = exceptions.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'));
        text.is_empty() || text.len() > MAX_KEY || words.contains(&text)
    }

    fn members(&mut self, note: Note, key: Written) -> List<ExprId> {
        let forms = note.via().iter().filter(|form| form.contains("{name}")).collect_vec();
        let mut named = Vec::new();
        for node in note.all(Part::Name) {
            match self.literal(node).filter(|_| !forms.is_empty()) {
                Some(name) => named.extend(forms.iter().map(|form| self.piece(&form.replace("{name}", name)))),
                None => named.push(self.text_or_token(node)),
            }
        }
        if named.is_empty() { self.all_formed(note, note.via(), key) } else { self.tables.list(&named) }
    }

    fn is_unnamed(&self, node: NodeId) -> bool {
        let body = self.bodies.get(&self.unwrapped(node)).map(|decl| self.tables.facts.decl(*decl));
        body.is_some_and(|decl| decl.symbol == 0 && decl.kind.is_function())
    }

    /// A closure is no symbol, so what it calls stands in for it.
    fn callees_within(&mut self, closure: NodeId) -> ExprId {
        let callee = |node: NodeId| match self.tables.facts.expr(self.states[node as usize].expr) {
            Expr::Call { callee, .. } => Some(callee),
            _ => None,
        };
        let callees = self.tree.subtree(closure).filter_map(callee).collect_vec();
        self.tables.either(&callees)
    }

    /// The key itself if it is a text, or else the name that its source ends in.
    fn port_name(&mut self, node: NodeId, key: ExprId) -> NameId {
        if let Expr::Text(text) = self.tables.facts.expr(key) {
            return text;
        }
        let call = self.notes.expr(self.unwrapped(node)).filter(|(form, _)| *form == ExprForm::Call);
        let callee = call.and_then(|(_, call)| call.one(Part::Callee).or(call.one(Part::Name)));
        let token = self.tree.text(self.last_token(callee.unwrap_or(node)));
        self.tables.name(if token.len() > MAX_KEY || token.contains('\n') { "*" } else { token })
    }
}
