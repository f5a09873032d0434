//! The one pass over the tree, which hands each note to the code that understands it.

use super::builder::{Builder, Context, Pending};
use super::notes::Note;
use super::vocabulary::{ExprForm, Head, Part};
use crate::facts::{HTTP, ScopeKind};
use crate::syntax::NodeId;

/// Contexts nested deeper than this are passed over. Real code stays far below, and every later step may then recurse.
const MAX_DEPTH: usize = 1000;

impl<'t> Builder<'t> {
    pub fn walk(&mut self) {
        let (tree, notes) = (self.tree, self.notes);
        // Each open context, with the first node that lies outside it.
        let mut open: Vec<(NodeId, u32)> = vec![(tree.len(), 0)];
        let mut class_bindings = Vec::new();
        let mut node = 0;
        while node < tree.len() {
            while open.last().is_some_and(|(after, _)| *after <= node) {
                open.pop();
            }
            let around = open.last().map_or(0, |(_, context)| *context);
            self.state(node).context = around;
            if !tree.is_named(node) && notes.on(node).next().is_none() {
                node += 1;
                continue;
            }
            if open.len() > MAX_DEPTH || notes.get(node, Head::Ignore).is_some() {
                self.unread.extend((open.len() > MAX_DEPTH).then(|| tree.start(node)));
                self.keep_ports_of_data(node, around);
                node = tree.subtree(node).end;
                continue;
            }
            let mut inner = self.enter_arm(node, around);
            for note in notes.on(node) {
                let context = inner.unwrap_or(self.contexts[around as usize]);
                inner = self.visit(note, context, &mut class_bindings).or(inner);
            }
            if let Some(context) = inner {
                self.contexts.push(context);
                let index = self.contexts.len() as u32 - 1;
                self.state(node).context = index;
                open.push((tree.subtree(node).end, index));
            }
            node += 1;
        }
        self.unread.extend(notes.unfinished.iter().map(|node| tree.start(*node)));
        self.unread.sort_unstable();
        // A field that a method assigns is a new symbol only if the whole class declares no such name.
        for (note, context) in class_bindings {
            self.bind(note, context);
        }
    }

    /// What a data file has in a list declares nothing, but it may name a setting or a handler.
    fn keep_ports_of_data(&mut self, ignored: NodeId, context: u32) {
        let (notes, is_data) = (self.notes, !self.tables.facts.language.is_code());
        let within = self.tree.subtree(ignored).take_while(|_| is_data).flat_map(|node| notes.on(node));
        for port in within.filter(|note| matches!(note.head, Head::Provides | Head::Requests)) {
            self.state(port.node).context = context;
            self.pending.push(Pending::Port(port));
        }
    }

    /// Returns the context of the note's subtree, if that is a new one.
    fn visit(&mut self, note: Note<'t>, context: Context, later: &mut Vec<(Note<'t>, Context)>) -> Option<Context> {
        match note.head {
            Head::Definition(kind) => return self.define(kind, note, context),
            Head::Extension => return self.extend(note, context),
            Head::Expr(ExprForm::Closure | ExprForm::Class | ExprForm::Object) => {
                return self.open_anonymous(note, context);
            }
            Head::Expr(form) => self.assign_roles(form, note, context),
            Head::Branch(form) => return self.enter_branch(form, note, context),
            Head::Scope if note.node != context.body => return Some(self.locals.open_block(context)),
            Head::Binding
                if self.notes.is_definition(note.node) || self.notes.get(note.node, Head::Import).is_some() => {}
            Head::Binding if self.reaches_class(note) => later.push((note, context)),
            Head::Binding => return self.bind(note, context),
            Head::Parameter => self.bind_parameter(note, context),
            Head::TypeParameter => self.bind_type_parameter(note, context),
            Head::Assignment => self.assign(note, context),
            Head::Construction => self.pending.push(Pending::Construction(note)),
            Head::Implicit => self.implicit.push(note),
            Head::Annotation if self.rules.types.is_dynamic() => self.annotations.comments.push(note),
            Head::Nonlocal => self.declare_nonlocal(note, context),
            Head::Import => return self.import(note, context),
            Head::ImportGroup => return Some(self.enter_import_group(note, context)),
            Head::Package => return self.declare_package(note, context),
            Head::Route | Head::Mount | Head::Router | Head::Use | Head::Handover => {
                return self.visit_routing(note, context);
            }
            Head::Requests if note.setting(|it| it.channel.as_deref()) == Some(HTTP) => {
                return self.visit_routing(note, context);
            }
            Head::Provides | Head::Requests => self.pending.push(Pending::Port(note)),
            Head::Store | Head::Holds | Head::Lookup => self.flowing.notes.push(note),
            Head::Typed | Head::Member(_) | Head::Field => self.data.push(note),
            Head::Guard => self.guard(note, context),
            Head::Return if self.tables.facts.scope(context.scope).kind == ScopeKind::Function => {
                self.pending.extend(note.one(Part::Value).map(|value| Pending::Return(context.scope, value)));
            }
            Head::Label => {
                let visibility = self.modifier(note).1;
                self.member_visibility.extend(visibility.map(|visibility| (context.scope, visibility)));
            }
            Head::Decorator => self.mark_decorator(note),
            _ => {}
        }
        None
    }
}
