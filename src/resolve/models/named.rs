//! The class that a text names, as `"shop.Order"` does in a relation.

use itertools::Itertools;

use crate::facts::{ScopeId, ScopeKind, Want};
use crate::languages::shared_depth;
use crate::model::Evidence;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entity, Hit, Meaning, Value, open_if};
use crate::resolve::incremental::keys::Space;
use crate::resolve::incremental::view::{Item, Unit};
use crate::resolve::names::namespaces::MAX_DEFINERS;

impl<'a> Evaluator<'a> {
    /// A plain name means the class that is in view, or else the nearest. What comes before the name is its namespace,
    /// or a folder above it.
    pub fn class_named(&mut self, from: Unit<'a>, scope: ScopeId, path: &'a str) -> Meaning<'a> {
        let mut parts = path.split(['.', ':', '\\']).filter(|part| !part.is_empty()).collect_vec();
        let Some(name) = parts.pop() else { return Meaning::new() };
        let mut classes = match parts.is_empty() {
            true => self.lookup(from, scope, name, Want::Type).iter().flat_map(Hit::items).collect_vec(),
            false if from.rules().namespaces.compact => self.classes_called(from, path),
            false => Vec::new(),
        };
        classes.retain(|class| class.is_class() && class.unit.is_project());
        let mut is_open = false;
        if classes.is_empty() {
            let (here, namespace) = (self.view.path(from.id), parts.join("."));
            let fit = |class: &Item<'a>| {
                let (file, own) = (self.view.path(class.unit.id), self.namespace_around(*class));
                let is_below = parts.last().is_none_or(|last| file.split('/').contains(last));
                (!parts.is_empty() && own.ends_with(&namespace), is_below, shared_depth(file, here))
            };
            let all = self.classes_called(from, name);
            is_open = all.iter().map(fit).all(|(is_within, is_below, _)| !is_within && !is_below);
            classes = all.into_iter().max_set_by_key(fit);
        }
        let hit = |class| Hit::meaning([Entity::Item(class)].into(), &Value::Unknown, Evidence::Type);
        open_if(is_open, classes.into_iter().flat_map(hit).collect())
    }

    fn classes_called(&self, from: Unit<'a>, name: &str) -> Vec<Item<'a>> {
        let mut files = self.view.providers(Space::TopLevel.key(from.family(), name));
        self.cut_short(self.view.keep_nearest(&mut files, self.view.path(from.id), MAX_DEFINERS));
        let units = files.into_iter().map(|file| self.view.unit(file)).filter(|unit| unit.family() == from.family());
        let is_top_level = |class: &Item| class.unit.facts.scope(class.decl().scope).kind == ScopeKind::Module;
        units
            .flat_map(|unit| self.view.members_anywhere(unit, name))
            .filter(|it| it.is_class() && is_top_level(it))
            .collect()
    }
}
