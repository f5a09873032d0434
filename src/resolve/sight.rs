//! What a file has in sight through its includes.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::evaluator::Evaluator;
use super::value::{Entity, Module};
use super::view::{Item, Unit};
use crate::facts::{DeclId, Expr, ScopeId};
use crate::model::FileId;

/// Includes are followed, nearest first, up to this many. Beyond them any header may be in sight.
const MAX_INCLUDES: usize = 96;

/// The file being resolved with all that it includes.
#[derive(Default)]
pub struct Sight<'a> {
    pub files: FxHashSet<FileId>,
    /// The included files that are no headers, and so offer none of their local names.
    pub sources: Vec<Unit<'a>>,
    /// The top-level `using namespace` lines of the included files.
    pub directives: Vec<Item<'a>>,
    /// The included headers that lie outside the project.
    pub outside: FxHashSet<String>,
    /// Whether nothing else can be in sight. A header may rely on what is included before it.
    pub complete: bool,
}

impl<'a> Evaluator<'a> {
    pub fn is_header(&self, unit: Unit) -> bool {
        unit.facts.language.modules.is_header(self.view.path(unit.id))
    }

    pub fn sight(&mut self) -> Rc<Sight<'a>> {
        if self.memo.sight.is_none() {
            self.memo.sight = Some(Rc::new(self.follow_includes()));
        }
        self.memo.sight.clone().unwrap_or_default()
    }

    fn follow_includes(&mut self) -> Sight<'a> {
        let own = self.view.own();
        let mut sight =
            Sight { files: [own.id].into_iter().collect(), complete: !self.is_header(own), ..Sight::default() };
        let mut queue = VecDeque::from([own]);
        let mut followed = FxHashSet::default();
        while let Some(unit) = queue.pop_front() {
            for glob in self.view.globs(unit.item(DeclId::NONE)) {
                let Expr::Module { path, .. } = unit.facts.expr(glob.decl().value) else {
                    sight.directives.extend((unit.id != own.id).then_some(glob));
                    continue;
                };
                if unit.id != own.id && followed.len() >= MAX_INCLUDES {
                    return Sight { complete: false, ..sight };
                }
                let path = unit.facts.name(path);
                let Some(places) = followed.insert(path).then(|| self.locate(unit, ScopeId::NONE, path)) else {
                    continue;
                };
                sight.complete &= !places.is_empty();
                for place in places {
                    if let Entity::Outside(header) = &place {
                        sight.outside.insert(header.qualified.clone());
                    } else if let Entity::Module(Module::Body(file)) = place
                        && sight.files.insert(file.unit.id)
                    {
                        sight.sources.extend((!self.is_header(file.unit)).then_some(file.unit));
                        queue.push_back(file.unit);
                    }
                }
            }
        }
        sight
    }
}
