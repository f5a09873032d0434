//! The last resort: the few symbols that have a use's name.

use crate::facts::{Expr, ExprId, Role, ScopeKind, Traits, Want};
use crate::languages::camel_case;
use crate::model::Evidence;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entity, Hit, Meaning, Value, open_if};
use crate::resolve::incremental::keys::Space;
use crate::resolve::incremental::view::{Item, Unit};

/// With more namesakes than this a guess says nothing, and the use stays unresolved.
pub const MAX_NAMESAKES: usize = 5;

impl<'a> Evaluator<'a> {
    /// A member of the one class that an untyped receiver is named after, as `site.config` is `Site`'s.
    pub fn suggested_member(&mut self, from: Unit<'a>, receiver: ExprId, name: &str, want: Want) -> Meaning<'a> {
        let named = if let Expr::Call { callee, .. } = from.facts.expr(receiver) { callee } else { receiver };
        let class = camel_case(from.facts.last_name(named).trim_start_matches(['@', '$']));
        let Some(&[class]) = self.namesakes(from, &class, false).as_deref() else { return Meaning::new() };
        let instance = if class.is_class() { Value::object(class, Vec::new()) } else { Value::Unknown };
        let mut meaning = self.declared_member(from, &instance, name, want);
        meaning.iter_mut().for_each(|hit| hit.evidence = Evidence::Convention);
        open_if(true, meaning)
    }

    /// A comment may name a class that its file does not import. That is the one class of this name.
    pub fn described_class(&mut self, from: Unit<'a>, name: ExprId) -> Meaning<'a> {
        let meaning = self.meaning(from, name);
        match meaning.is_empty().then(|| self.namesakes(from, from.facts.last_name(name), false)).flatten().as_deref() {
            Some(&[class]) if class.is_class() => {
                Hit::meaning([Entity::Item(class)].into(), &Value::Unknown, Evidence::Convention)
            }
            _ => meaning,
        }
    }

    /// A method that the project adds to one outside type, which may be an ancestor of the receiver's.
    pub fn added_to_library_type(&mut self, from: Unit<'a>, receiver: &Value<'a>, name: &str) -> Option<Meaning<'a>> {
        let mut added = self.namesakes(from, name, true)?;
        added.retain(|method| {
            let is_added =
                method.parent().decl().role == Role::Extension && !method.is(Traits::PROPERTY | Traits::CONSTRUCTOR);
            is_added
                && method.is_function()
                && self.extended_class(method.parent()).is_none_or(|class| !class.unit.is_project())
        });
        let extended = |method: &Item<'a>| method.unit.facts.last_name(method.parent().decl().ty);
        let is_one_type = added.iter().all(|method| extended(method) == extended(&added[0]));
        let evidence = if is_one_type { Evidence::Convention } else { Evidence::Name };
        (!added.is_empty()).then(|| Hit::meaning(added.into_iter().map(Entity::Item).collect(), receiver, evidence))
    }

    /// The members, or the top-level symbols, called `name` in the language family of `from`. `None` if too many.
    pub fn namesakes(&mut self, from: Unit<'a>, name: &str, members: bool) -> Option<Vec<Item<'a>>> {
        let space = if members { Space::Member } else { Space::TopLevel };
        let mut files: Vec<_> =
            self.view.each_provider(space.key(from.family(), name)).take(MAX_NAMESAKES + 1).collect();
        if from.rules().scopes.ignores_case {
            files = self.view.with_providers(files, space.key(from.family(), &from.facts.folded(name)));
        }
        if files.len() > MAX_NAMESAKES {
            return None;
        }
        let is_candidate = |item: &Item| {
            let kind = item.unit.facts.scope(item.decl().scope).kind;
            let placed = if members { kind == ScopeKind::Class } else { kind == ScopeKind::Module };
            placed && item.decl().symbol != 0 && item.decl().role != Role::Import && !item.is(Traits::PROTOTYPE)
        };
        let units = files.into_iter().map(|file| self.view.unit(file)).filter(|unit| unit.family() == from.family());
        let mut found: Vec<Item> =
            units.flat_map(|unit| self.view.members_anywhere(unit, name)).filter(is_candidate).collect();
        found.dedup_by_key(|item| item.symbol());
        (found.len() <= MAX_NAMESAKES).then_some(found)
    }
}
