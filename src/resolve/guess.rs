//! The last resort: the few symbols that have a use's name.

use super::evaluator::Evaluator;
use super::keys::Space;
use super::view::{Item, Unit};
use crate::facts::{Role, ScopeKind, Traits};

/// With more namesakes than this a guess says nothing, and the use stays unresolved.
const MAX_NAMESAKES: usize = 5;

impl<'a> Evaluator<'a> {
    /// The members, or the top-level symbols, called `name` in the language family of `from`. `None` if too many.
    pub fn namesakes(&mut self, from: Unit<'a>, name: &'a str, members: bool) -> Option<Vec<Item<'a>>> {
        let space = if members { Space::Member } else { Space::TopLevel };
        let files: Vec<_> = self.view.each_provider(space.key(from.family(), name)).take(MAX_NAMESAKES + 1).collect();
        if files.len() > MAX_NAMESAKES {
            return None;
        }
        let is_candidate = |item: &Item| {
            let in_class = item.unit.facts.scope(item.decl().scope).kind == ScopeKind::Class;
            let placed = if members { in_class } else { !item.decl().scope.is_some() };
            placed && item.decl().symbol != 0 && item.decl().role != Role::Import && !item.is(Traits::PROTOTYPE)
        };
        let units = files.into_iter().map(|file| self.view.unit(file)).filter(|unit| unit.family() == from.family());
        let mut found: Vec<Item> =
            units.flat_map(|unit| self.view.members_anywhere(unit, name)).filter(is_candidate).collect();
        found.dedup_by_key(|item| item.symbol());
        (found.len() <= MAX_NAMESAKES).then_some(found)
    }
}
