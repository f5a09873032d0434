//! The files that a file includes, directly or through others.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::facts::{DeclId, Expr, ScopeId};
use crate::model::FileId;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entity, Module};
use crate::resolve::incremental::view::{Item, Unit};

/// Includes are followed, nearest first, up to this many. Beyond them any header may be visible.
const MAX_INCLUDES: usize = 96;

/// The file being resolved with all that it includes.
#[derive(Default)]
pub struct IncludeClosure<'a> {
    pub files: FxHashSet<FileId>,
    /// The included files that are no headers, and so offer none of their local names.
    pub sources: Vec<Unit<'a>>,
    /// The top-level `using namespace` lines of the included files.
    pub directives: Vec<Item<'a>>,
    /// The included headers that lie outside the project.
    pub external: FxHashSet<String>,
    /// Whether nothing else can be visible. A header may rely on what is included before it.
    pub complete: bool,
}

impl<'a> Evaluator<'a> {
    pub fn is_header(&self, unit: Unit) -> bool {
        unit.facts.language.modules.is_header(self.view.path(unit.id))
    }

    pub fn include_closure(&mut self) -> Rc<IncludeClosure<'a>> {
        if self.memo.include_closure.is_none() {
            self.memo.include_closure = Some(Rc::new(self.follow_includes()));
        }
        self.memo.include_closure.clone().unwrap_or_default()
    }

    fn follow_includes(&mut self) -> IncludeClosure<'a> {
        let own = self.view.own();
        let mut closure = IncludeClosure {
            files: [own.id].into_iter().collect(),
            complete: !self.is_header(own),
            ..IncludeClosure::default()
        };
        let mut queue = VecDeque::from([own]);
        let mut followed = FxHashSet::default();
        while let Some(unit) = queue.pop_front() {
            for glob in self.view.globs(unit.item(DeclId::NONE)) {
                let Expr::Module { path, .. } = unit.facts.expr(glob.decl().value) else {
                    closure.directives.extend((unit.id != own.id).then_some(glob));
                    continue;
                };
                if unit.id != own.id && followed.len() >= MAX_INCLUDES {
                    return IncludeClosure { complete: false, ..closure };
                }
                if !followed.insert(unit.facts.name(path)) {
                    continue;
                }
                let places = self.locate(unit, ScopeId::NONE, path);
                closure.complete &= !places.is_empty();
                for place in places {
                    if let Entity::External(header) = &place {
                        closure.external.insert(header.qualified.clone());
                    } else if let Entity::Module(Module::Body(file)) = place
                        && closure.files.insert(file.unit.id)
                    {
                        closure.sources.extend((!self.is_header(file.unit)).then_some(file.unit));
                        queue.push_back(file.unit);
                    }
                }
            }
        }
        closure
    }
}
