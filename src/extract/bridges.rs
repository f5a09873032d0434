//! What a request with `is alias` finds: an expression or a declaration that stands for code in another language.

use super::builder::Builder;
use super::notes::Note;
use super::vocabulary::{Head, Part};
use crate::facts::{Expr, ExprId, Port, Traits};
use crate::syntax::NodeId;

impl Builder<'_> {
    /// The value of a node, together with what it is an alias of. That goes wherever the value goes.
    pub fn with_alias(&mut self, node: NodeId, value: ExprId) -> ExprId {
        let request = self.notes.get(node, Head::Requests).filter(|note| note.traits().contains(Traits::ALIAS));
        let Some(alias) = request.and_then(|note| self.alias(note)) else { return value };
        let both = self.tables.list(&[value, alias]);
        self.tables.expr(Expr::All(both))
    }

    /// Marks a declaration as an alias, and tells the files that may call across this port to look.
    pub fn complete_bridge(&mut self, note: Note) {
        if note.head == Head::Provides && note.setting(|settings| settings.channel.as_deref()) == Some(Port::FFI) {
            self.announce("c");
        } else if note.head == Head::Requests && note.traits().contains(Traits::ALIAS) {
            self.announce(self.tables.facts.language.family);
            if self.notes.is_definition(note.node) || self.notes.get(note.node, Head::Binding).is_some() {
                self.tables.decl_mut(self.context(note.node).from).text = self.alias(note).unwrap_or_default();
            } else {
                self.keep_value_with(note.node);
            }
        }
    }

    /// A variable with a declared type keeps no value. It needs one if that has an alias within it.
    fn keep_value_with(&mut self, alias: NodeId) {
        let holder = self.flowing.initialised.last().filter(|(_, value)| self.tree.subtree(*value).contains(&alias));
        if let Some(&(variable, value)) = holder {
            self.tables.decl_mut(variable).value = self.expr(value);
        }
    }

    fn alias(&mut self, note: Note) -> Option<ExprId> {
        let channel = self.tables.name(note.setting(|settings| settings.channel.as_deref())?);
        let key = match note.one(Part::Key) {
            Some(node) => {
                let written = self.written_key(note, node);
                self.key(note, written)?
            }
            None => self.piece(""),
        };
        Some(self.tables.expr(Expr::Alias { channel, key, is_glob: note.traits().contains(Traits::GLOB) }))
    }

    fn announce(&mut self, family: &'static str) {
        let (channel, key) = (self.tables.name(Port::BRIDGES), self.piece(family));
        let provides = &mut self.tables.facts.provides;
        if !provides.iter().any(|port| (port.channel, port.key) == (channel, key)) {
            provides.insert(0, Port { channel, key, ..Port::default() });
        }
    }
}
