//! The key of a port: how the source writes it, and what a pattern's forms make of it.

use itertools::Itertools;

use super::builder::Builder;
use super::notes::Note;
use super::vocabulary::{Head, Part};
use crate::facts::{DeclId, Expr, ExprId, List, Traits};
use crate::languages::{camel_case, file_name, folder_of};
use crate::model::name_parts;
use crate::syntax::NodeId;

/// A key as the source has it.
#[derive(Clone, Copy)]
pub enum Written<'k> {
    Text(&'k str),
    /// It is only known once names are resolved.
    Computed(ExprId),
    Absent,
}

impl<'t> Builder<'t> {
    pub fn written_key(&mut self, note: Note, node: NodeId) -> Written<'t> {
        match self.literal(node) {
            Some(text) => Written::Text(text),
            None if self.is_token(node) || note.traits().contains(Traits::VERBATIM) => {
                Written::Text(self.tree.text(node))
            }
            None => Written::Computed(
                Some(self.text(node)).filter(|text| text.is_some()).unwrap_or_else(|| self.expr(node)),
            ),
        }
    }

    /// A name that is declared here, or that is no expression by itself, is a text as a literal is.
    fn is_token(&self, node: NodeId) -> bool {
        self.states[node as usize].claimed
            || self.notes.get(node, Head::Text).is_none() && self.notes.expr(node).is_none()
    }

    pub fn text_or_token(&mut self, node: NodeId) -> ExprId {
        match self.literal(node) {
            Some(text) => self.piece(text),
            None if self.is_token(node) => self.piece(self.tree.text(node)),
            None => self.text(node),
        }
    }

    /// Each part of a text that the `key` regex matches, with where it starts in the file. Without one, all of it.
    pub fn matches_in(&self, note: Note, node: NodeId, written: Written<'t>) -> Vec<(u32, Written<'t>)> {
        let start = self.tree.start(node);
        let (Some(regex), Written::Text(text)) = (note.setting(|settings| settings.key.as_ref()), written) else {
            return vec![(start, written)];
        };
        let start = start + self.tree.text(node).find(text).unwrap_or_default() as u32;
        let placed = |found: regex::Captures<'t>| {
            let whole = found.get_match();
            (start + found.get(1).unwrap_or(whole).start() as u32, Written::Text(whole.as_str()))
        };
        regex.captures_iter(text).map(placed).collect()
    }

    /// The key that is meant, after its `@prefix`es. A request's prefix may be a text, or just be named like one.
    pub fn key(&mut self, note: Note, written: Written) -> Option<ExprId> {
        let stated = note.setting(|settings| settings.prefix.as_deref());
        let mut pieces = Vec::from_iter(stated.map(|prefix| self.piece(&format!("{prefix}."))));
        for node in note.all(Part::Prefix) {
            let mut prefix = vec![self.text_or_token(node)];
            prefix.extend((note.head == Head::Requests).then(|| self.piece(self.tree.text(self.last_token(node)))));
            pieces.extend([self.tables.either(&prefix), self.piece(".")]);
        }
        pieces.push(self.formed(
            note,
            note.setting(|settings| settings.spelled.as_deref()).unwrap_or("{}"),
            written,
            ".",
        )?);
        let facts = &self.tables.facts;
        let as_text =
            |piece: &ExprId| if let Expr::Text(text) = facts.expr(*piece) { Some(facts.name(text)) } else { None };
        Some(match pieces.iter().map(as_text).collect::<Option<String>>() {
            Some(whole) if note.setting(|settings| settings.upper) == Some(true) => self.piece(&whole.to_uppercase()),
            Some(whole) if pieces.len() > 1 => self.piece(&whole),
            _ => self.concatenated(&pieces),
        })
    }

    pub fn all_formed(&mut self, note: Note, forms: &[String], key: Written) -> List<ExprId> {
        let texts = forms.iter().filter_map(|form| self.formed(note, form, key, "/")).collect_vec();
        self.tables.list(&texts)
    }

    /// Fills in where a note stands. Gives nothing if the form asks for a class or a function, and there is none.
    fn placed(&self, note: Note, form: &str) -> Option<String> {
        let from = self.context(note.node).from;
        let symbol = |decl: DeclId| decl.is_some().then(|| &self.symbols[self.tables.facts.decl(decl).symbol as usize]);
        let suffixes = note.setting(|settings| settings.suffix.as_deref()).unwrap_or_default();
        let short = |name: &str| suffixes.split(' ').find_map(|it| name.strip_suffix(it)).unwrap_or(name).to_owned();
        let mut form = form.to_owned();
        for place in ["{Class}", "{class}", "{function}", "{stem}", "{folder}"] {
            if form.contains(place) {
                let text = match place {
                    "{Class}" => short(&symbol(self.class_around(from))?.name),
                    "{class}" => snake_path(&short(&symbol(self.class_around(from))?.qualified)),
                    "{function}" => short(&symbol(from)?.name),
                    "{stem}" => file_name(self.path).split('.').next()?.to_owned(),
                    _ => file_name(folder_of(self.path)).to_owned(),
                };
                form = form.replace(place, &text);
            }
        }
        Some(form)
    }

    /// Puts a key into a form at `{}`, and the groups of the `key` regex at `$1` and so on.
    ///
    /// With `key "(.*)\\.(\\w+)"` and `separator "."`, the form `$1.py` makes `shop/jobs.py` of `shop.jobs.sweep`.
    fn formed(&mut self, note: Note, form: &str, key: Written, joint: &str) -> Option<ExprId> {
        let form = &self.placed(note, form)?;
        let text = match key {
            Written::Text(text) => text,
            _ if form.contains('$') => return None,
            Written::Absent if form.contains("{}") => return Some(ExprId::NONE),
            Written::Absent => "",
            Written::Computed(text) => {
                let between =
                    form.split("{}").map(|piece| (!piece.is_empty()).then(|| self.piece(piece))).collect_vec();
                let pieces = Itertools::intersperse(between.into_iter(), Some(text)).flatten().collect_vec();
                return Some(self.concatenated(&pieces));
            }
        };
        let separator = note.setting(|settings| settings.separator);
        let joined = |part: &str| {
            let part = separator.map_or_else(|| part.to_owned(), |separator| part.replace(separator, joint));
            let capitalised = |part: &str| camel_case(&part.replace('-', "_"));
            if note.setting(|settings| settings.kebab) == Some(true) {
                part.split(joint).map(capitalised).join(joint)
            } else {
                part
            }
        };
        let mut formed = form.replace("{}", &joined(text)).replace("{lower}", &text.to_lowercase());
        if let Some(regex) = note.setting(|settings| settings.key.as_ref()) {
            for (number, group) in regex.captures(text)?.iter().enumerate() {
                formed = formed.replace(&format!("${number}"), &joined(group.map_or("", |group| group.as_str())));
            }
        }
        Some(self.piece(&formed))
    }
}

/// `admin/blog_posts` for `Admin::BlogPosts`.
fn snake_path(class: &str) -> String {
    let parts = class.split([':', '.']).filter(|part| !part.is_empty());
    parts.map(|part| name_parts(part).join("_").to_lowercase()).join("/")
}
