//! Properties: texts that configuration gives a name, and that routes in other files take as a prefix or a part.

use std::sync::LazyLock;

use regex::Regex;

use crate::extract::builder::Builder;
use crate::extract::notes::Note;
use crate::extract::vocabulary::Part;
use crate::facts::{DeclId, Port};
use crate::syntax::NodeId;

/// Only what reads like a path or a version is kept of a data file, whose other values may be secrets.
static PATH: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^((/[a-z\d._-]*|/?\$\{[\w.:/-]+\})+|(api/?|v\d+)+)$").expect("a valid regex"));

impl Builder<'_> {
    pub(super) fn complete_property(&mut self, note: Note, name: &str) {
        let value = self.path_of(note, None).pop().unwrap_or_default();
        let except: Vec<_> = note.all(Part::Otherwise).map(|path| self.text(path)).collect();
        let (members, name) = (self.tables.list(&except), self.tables.made_name(name));
        self.tables.facts.routing.properties.push(Port { name, value, members, ..Port::default() });
    }

    /// In a data file, the name is that of the key around the value. In a text, the `key` regex finds names and values.
    pub(super) fn read_properties(&mut self, note: Note, from: DeclId) {
        if let Some((module, name)) = note.one(Part::Module).zip(note.setting(|settings| settings.properties.first())) {
            return self.read_import(note, module, name);
        }
        let (source, key) = (self.tree.text(note.node), self.tables.facts.decl(from).symbol as usize);
        let pairs = match note.setting(|settings| settings.key.as_ref()) {
            Some(regex) => regex
                .captures_iter(source)
                .filter_map(|found| Some((found.get(1)?.as_str(), found.get(2)?.as_str())))
                .collect(),
            None => vec![(&*self.symbols[key].qualified, source.trim_matches(['"', '\'']))],
        };
        let paths =
            pairs.into_iter().filter(|(_, value)| PATH.is_match(value)).map(|(name, path)| (name.to_owned(), path));
        paths.collect::<Vec<_>>().into_iter().for_each(|(name, path)| self.add_property(&name, path));
    }

    /// The prefix for the routes in a folder or a file. What is no path, like a loader's name, means the whole project.
    fn read_import(&mut self, note: Note, module: NodeId, name: &str) {
        let written = |node| self.tree.text(node).trim_matches(['"', '\'']);
        let Some(prefix) = note.one(Part::Path).map(written) else { return };
        let place = Some(written(module)).filter(|path| path.starts_with('.')).unwrap_or("..");
        let (value, place) = (self.piece(prefix), self.piece(place.split('*').next().unwrap_or(place)));
        let (name, files) = (self.tables.made_name(name), self.tables.list(&[place]));
        self.tables.facts.routing.properties.push(Port { name, value, files, ..Port::default() });
    }

    pub(super) fn add_property(&mut self, name: &str, text: &str) {
        let (name, value) = (self.tables.made_name(name), self.piece(text));
        self.tables.facts.routing.properties.push(Port { name, value, ..Port::default() });
    }
}
