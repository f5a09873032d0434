//! The names that a module offers to those who import it.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::facts::{DeclId, Role, ScopeId, Traits, Want};
use crate::model::SymbolRef;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entity, Module};
use crate::resolve::incremental::keys::namespace_of;
use crate::resolve::incremental::view::Item;

/// One name of a module.
pub struct Export<'a> {
    pub name: &'a str,
    /// The symbol that declares the name, unless an import does.
    pub own: Option<SymbolRef>,
    /// What it leads to in the project. A module is its file or its body.
    pub targets: Vec<SymbolRef>,
}

/// What a file or a module within it offers.
pub struct Exports<'a> {
    /// Where other files add to the same names.
    pub namespace: Option<String>,
    pub names: Vec<Export<'a>>,
}

impl<'a> Evaluator<'a> {
    /// For the module at a place among the file's symbols. A facade offers all that it imports from the project.
    pub fn exports(&mut self, symbol: u32, is_facade: bool) -> Exports<'a> {
        let unit = self.view.own();
        let place = unit.facts.decls.iter().position(|decl| decl.symbol == symbol && decl.body.is_some());
        let module = unit.item(place.filter(|_| symbol > 0).map_or(DeclId::NONE, |place| DeclId(place as u32)));
        let scope = if symbol > 0 { module.decl().body } else { ScopeId::NONE };
        let namespace = namespace_of(self.view.path(unit.id), unit.facts, scope);

        let list = unit.rules().imports.export_list;
        let has_list = list.is_some_and(|list| self.view.members(module, list).next().is_some());
        let passes_on =
            |import: &Item| import.is(Traits::EXPORTED | Traits::OUTWARD) || list.is_some() && (has_list || is_facade);
        let (mut pending, mut seen, mut members) = (vec![module], FxHashSet::default(), Vec::new());
        while let Some(body) = pending.pop() {
            if !seen.insert(body) {
                continue;
            }
            let is_offered = |member: &Item| match member.decl().role {
                Role::Import => passes_on(member),
                Role::Definition | Role::Variable => member.is(Traits::EXPORTED | Traits::OUTWARD) || has_list,
                _ => false,
            };
            // A variable such as `__version__` is public without being listed.
            let is_special = |it: &Item| {
                body == module
                    && it.decl().role == Role::Variable
                    && it.name().ends_with("__")
                    && Some(it.name()) != list
            };
            let is_listed =
                |it: &Item| is_special(it) || [body, module].iter().all(|holder| self.is_listed(*holder, it.name()));
            members.extend(self.view.all_members(body).filter(is_offered).filter(is_listed).map(|it| (it, body)));
            for glob in self.view.globs(body).filter(passes_on).collect_vec() {
                let sources = self.meaning(glob.unit, glob.decl().value).into_iter().flat_map(|hit| hit.entities);
                pending.extend(
                    sources
                        .filter_map(|it| if let Entity::Module(Module::Body(body)) = it { Some(body) } else { None }),
                );
            }
        }
        let export = |(member, holder): (Item<'a>, Item<'a>)| {
            self.reset_budget();
            let targets = self.own_exports(holder, member.name(), Want::Any).into_iter().filter_map(|it| match it {
                Entity::Module(Module::Body(body)) if body.unit.is_project() => {
                    Some(SymbolRef { file: body.unit.id, index: body.decl().symbol })
                }
                Entity::Item(item) => item.symbol(),
                _ => None,
            });
            let own = member.symbol().filter(|_| member.decl().role != Role::Import);
            let export = Export { name: member.name(), own, targets: targets.unique().collect() };
            // What a facade takes from a library is only its tool.
            let is_tool = list.is_some() && !has_list && export.targets.is_empty();
            (!is_tool).then_some(export)
        };
        Exports { namespace, names: members.into_iter().unique_by(|(it, _)| it.name()).filter_map(export).collect() }
    }
}
