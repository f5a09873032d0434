//! The symbol that a document means by a name, in whatever language. Only a name that one symbol has means anything.

use itertools::Itertools;

use crate::facts::{Role, Traits};
use crate::model::FileId;
use crate::resolve::eval::Evaluator;
use crate::resolve::incremental::keys::{Space, is_nameable_in_prose};
use crate::resolve::incremental::view::Item;

/// A symbol's prototype and definition may lie in several files, but a name that is in more than this is not its alone.
const MAX_FILES: usize = 8;

impl<'a> Evaluator<'a> {
    /// The symbol, with its overloads, whose module path and qualified name end as `written` does.
    pub fn named_in_prose(&mut self, written: &'a str) -> Vec<Item<'a>> {
        let parts = written.split(['.', ':', '#']).filter(|part| !part.is_empty()).rev().collect_vec();
        let Some(&name) = parts.first() else { return Vec::new() };
        let mut files = self.files_naming(name);
        if let Some(&owner) = parts.get(1).filter(|_| files.len() > MAX_FILES) {
            let with_owner = self.files_naming(owner).into_iter().sorted().collect_vec();
            files.retain(|file| {
                with_owner.binary_search(file).is_ok() || module_path(self.view.path(*file)).next() == Some(owner)
            });
        }
        if files.len() > MAX_FILES {
            return Vec::new();
        }
        let namesakes = files.into_iter().flat_map(|file| self.view.members_anywhere(self.view.unit(file), name));
        let fits = |item: &Item<'a>| {
            // A class and its constructor may share a name.
            is_nameable_in_prose(item.unit.facts, item.decl())
                && !(parts.len() == 1 && item.is(Traits::CONSTRUCTOR))
                && full_name(*item).chain(module_path(self.view.path(item.unit.id))).take(parts.len()).eq(parts.clone())
        };
        let mut found = namesakes.filter(fits).unique_by(|item| item.symbol()).collect_vec();
        if found.iter().any(|item| !item.is(Traits::PROTOTYPE)) {
            found.retain(|item| !item.is(Traits::PROTOTYPE));
        }
        let is_one = found.iter().map(|item| (item.unit.id, full_name(*item).collect_vec())).all_equal();
        if is_one { found } else { Vec::new() }
    }

    fn files_naming(&self, name: &str) -> Vec<FileId> {
        self.view.providers(Space::Named.key("", name))
    }
}

/// The names of an item and of its owners, innermost first.
pub fn full_name(item: Item<'_>) -> impl Iterator<Item = &str> {
    let owners = std::iter::successors(Some(item), |inner| Some(inner.parent())).take_while(|owner| owner.id.is_some());
    let names = owners.map(|owner| match owner.decl().role {
        Role::Extension => owner.unit.facts.extended_name(owner.decl()),
        _ => owner.name(),
    });
    names.flat_map(|name| name.rsplit('.'))
}

/// The parts of a path without its extension, innermost first.
fn module_path(path: &str) -> impl Iterator<Item = &str> {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem).rsplit('/')
}
