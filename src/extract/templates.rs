//! Templates: the scripts that they are read as, and the templates within other files.

use std::ops::Range;

use super::builder::{Builder, Context};
use super::notes::Notes;
use super::vocabulary::{Head, Part};
use super::{Surroundings, Unreadable, parse_script, take_notes};
use crate::facts::{Expr, ExprId, NameId, Want};
use crate::languages::{Language, Script};
use crate::model::{Form, SiteFlags, Word};
use crate::syntax::{NodeId, Tree};

/// The templates within a file, each with the node that stands for it.
pub fn within(text: &str, tree: &Tree, notes: &Notes) -> Vec<(NodeId, Script)> {
    let read = |node| {
        let note = notes.get(node, Head::Template)?;
        let Some(string) = note.one(Part::Value) else {
            return Some((node, Script::read(Language::table_for_page(text)?, text, 0..text.len(), "")));
        };
        let inside = tree.start(string) as usize + 1..tree.end(string) as usize - 1;
        text.get(inside.clone())?;
        Some((node, Script::read(note.setting(|settings| settings.name.as_deref())?, text, inside, "")))
    };
    notes.nodes_with(Head::Template).filter_map(read).collect()
}

/// A template within a file, ready to be walked.
pub struct Embedded<'t> {
    node: NodeId,
    script: &'t Script,
    tree: Tree<'t>,
    notes: Notes,
}

impl<'t> Embedded<'t> {
    pub fn parse((node, script): &'t (NodeId, Script)) -> Result<Self, Unreadable> {
        let language = Language::embedded_template();
        let tree = parse_script(language, &script.text)?;
        let notes = take_notes(language, &tree, &script.text, &Surroundings::default())?;
        Ok(Self { node: *node, script, tree, notes })
    }
}

impl<'t> Builder<'t> {
    /// Adds what a template declares and uses. One in a class's decorator lies within that class.
    pub fn read_embedded(&mut self, text: &'t str, embedded: &'t Embedded<'t>) {
        let Context { from, .. } = self.context(embedded.node);
        let owner = *self.tables.facts.decl(from);
        let mut inner = Builder::new(Language::embedded_template(), text, &embedded.tree, &embedded.notes);
        inner.lines.script = Some(embedded.script);
        let around = Context { scope: owner.body, from, parent: owner.symbol, ..inner.contexts[0] };
        inner.contexts[0] = inner.locals.open_scope(around, 0);
        inner.path = self.path;
        self.exchange(&mut inner);
        inner.walk();
        inner.complete_routes();
        inner.translate_written_uses();
        inner.complete_pending();
        let unmoved: Vec<u32> = (0..inner.symbols.len() as u32).collect();
        self.more_words.extend(inner.words(&copied_only(embedded.script), &unmoved).into_iter().map(unquoted));
        self.exchange(&mut inner);
    }

    fn exchange(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.tables, &mut other.tables);
        std::mem::swap(&mut self.symbols, &mut other.symbols);
    }

    /// A script starts the names that it makes up for itself with `_`. They are no uses.
    pub fn translate_written_uses(&mut self) {
        let (first, nodes) = (self.tables.facts.uses.len(), std::mem::take(&mut self.use_nodes));
        for node in nodes {
            let token = self.notes.expr(node).and_then(|(_, note)| note.one(Part::Name)).unwrap_or(node);
            if self.lines.script.is_some_and(|script| script.is_made_up(self.tree.start(token)))
                && self.tree.text(token).starts_with('_')
            {
                self.state(token).claimed = true;
            } else {
                self.use_nodes.push(node);
            }
        }
        self.translate_uses();
        self.tables.facts.uses[first..].iter_mut().for_each(|usage| usage.flags |= SiteFlags::TEMPLATE);
    }

    /// A local, or else a name that is sought from the very scope that it stands in.
    pub fn template_name(&mut self, token: NodeId, name: NameId) -> ExprId {
        match self.name_expr(token, name, Want::Template) {
            local if self.is_local(local) => local,
            _ => self.tables.expr(Expr::Name { name, scope: self.context(token).scope, want: Want::Template }),
        }
    }

    /// Joins the words of its templates to a file's own.
    pub fn with_more_words(&mut self, mut words: Vec<Word>, moved: &[u32]) -> Vec<Word> {
        if !self.more_words.is_empty() {
            words.extend(self.more_words.drain(..).map(|word| Word { from: moved[word.from as usize], ..word }));
            words.sort_unstable_by_key(|word| (word.key, word.position.line, word.form, word.position.column));
            words.dedup_by_key(|word| (word.key, word.position.line, word.from));
        }
        words
    }
}

/// The strings in the script of a template's own language are its names of filters and tags.
pub fn unquoted(word: Word) -> Word {
    if word.form == Form::String { Word { form: Form::Embedded, ..word } } else { word }
}

/// A script without what was made up for it.
pub fn copied_only(script: &Script) -> String {
    let ends = script.pieces.iter().skip(1).map(|next| next.at).chain([script.text.len() as u32]);
    let made_up = script.pieces.iter().zip(ends).filter(|(piece, _)| piece.copied == 0);
    without(&script.text, made_up.map(|(piece, end)| piece.at..end))
}

/// `text` with some parts blank.
pub fn without(text: &str, parts: impl Iterator<Item = Range<u32>>) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for part in parts {
        let whole = text.floor_char_boundary(part.start as usize)..text.ceil_char_boundary(part.end as usize);
        bytes[whole].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    String::from_utf8(bytes).unwrap_or_default()
}
