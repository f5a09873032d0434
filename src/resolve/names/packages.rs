//! What a file's package adds to the namespaces that it sees, and what it keeps out of them.

use itertools::Itertools;

use super::or_else;
use crate::facts::{ScopeId, Want};
use crate::languages::{Ecosystem, Project, Reach};
use crate::model::FileId;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entities, Entity, Module};
use crate::resolve::incremental::view::{Item, Unit};

impl<'a> Evaluator<'a> {
    pub fn reach(&self, from: Unit, to: FileId) -> Reach {
        let ecosystem = Ecosystem::of(from.facts.language).filter(|_| from.id != to && from.is_project());
        let reach = |ecosystem| self.view.manifests().reach(ecosystem, self.view.path(from.id), self.view.path(to));
        ecosystem.map_or(Reach::Own, reach)
    }

    /// Of classes with one name, only those of the closest package count.
    pub fn keep_closest(&self, from: Unit, found: &mut Vec<Item<'a>>) {
        if found.len() > 1 {
            let shape = |item: &Item| item.is_class().then(|| item.generics().count());
            let reaches = found.iter().map(|item| (shape(item), self.reach(from, item.unit.id)));
            let closest = reaches.into_grouping_map().min();
            found.retain(|item| !item.is_class() || self.reach(from, item.unit.id) == closest[&shape(item)]);
        }
    }

    /// What the project file imports on behalf of `unit` without an alias.
    pub fn used_by_project(&mut self, unit: Unit<'a>) -> Entities<'a> {
        let is_own = |entity: &Entity| !matches!(entity, Entity::External(_));
        self.memoised(
            |memo| &mut memo.usings,
            unit.id,
            |this| this.usings(unit, None).into_iter().filter(is_own).collect(),
        )
    }

    fn usings(&mut self, unit: Unit<'a>, alias: Option<&str>) -> Entities<'a> {
        let usings = unit.facts.language.modules.usings(&self.view, self.view.path(unit.id));
        let mut paths = usings.iter().filter(|using| using.alias == alias).map(|it| it.path.to_owned()).collect_vec();
        if alias.is_none() && unit.rules().scopes.given {
            paths.splice(..0, self.namespaces_of_template(unit));
        }
        paths.iter().flat_map(|path| self.at_relative_path(unit, ScopeId::NONE, path)).collect()
    }

    /// What a name means by the imports of the project file.
    pub fn through_project(&mut self, unit: Unit<'a>, name: &str, want: Want) -> Entities<'a> {
        let mut found = self.usings(unit, Some(name));
        for source in self.used_by_project(unit) {
            found = or_else(found, || match source {
                Entity::Module(Module::Namespace(namespace, _)) if unit.rules().namespaces.imported_whole => {
                    self.in_namespace(unit, &namespace, name, want)
                }
                Entity::Module(Module::Namespace(namespace, _)) => self.shared(unit, &namespace, name, want),
                Entity::Item(class) => {
                    let class = self.declared(class);
                    self.declared_member(unit, &class, name, want).into_iter().flat_map(|hit| hit.entities).collect()
                }
                _ => Entities::new(),
            });
        }
        found
    }
}
