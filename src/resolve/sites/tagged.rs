//! The sites of a language that is only tagged. Its imports and locals are not known, so each site is open.

use itertools::Itertools;

use super::{GUESS, SiteBuilder};
use crate::facts::{Expr, ExprId, Want};
use crate::languages::file_name;
use crate::model::{Evidence, Site};
use crate::resolve::eval::value::{Entity, Hit};
use crate::resolve::incremental::view::Item;

/// The one symbol that has a name, or the one in scope.
const BY_TAG: u8 = 70;

impl<'a> SiteBuilder<'a> {
    pub(super) fn resolve_tag(&mut self, site: Site<'a>, expr: ExprId) {
        let facts = self.unit.facts;
        let named = if let Expr::Call { callee, .. } = facts.expr(expr) { callee } else { expr };
        let (scope, qualifier) = match facts.expr(named) {
            Expr::Member { of, .. } => (None, Some(facts.last_name(of))),
            Expr::Name { scope, .. } => (Some(scope), None),
            _ => return,
        };
        let in_scope = scope.map(|scope| self.evaluator.lookup(self.unit, scope, site.name, Want::Any));
        let mut found = in_scope.iter().flatten().flat_map(Hit::items).collect_vec();
        if found.is_empty() {
            let namesakes = [false, true].map(|members| self.evaluator.namesakes(self.unit, site.name, members));
            found = namesakes.into_iter().collect::<Option<Vec<_>>>().unwrap_or_default().concat();
        }
        // `Cart.total` may be the project's, while `List.map` is not its only `map`.
        let is_placed = |item: &Item| {
            let stem = file_name(self.evaluator.view.path(item.unit.id)).split('.').next().unwrap_or_default();
            qualifier.is_none_or(|qualifier| match qualifier {
                "self" | "this" => item.unit.id == self.unit.id && item.parent().id.is_some(),
                _ => [item.parent().name(), stem].iter().any(|owner| owner.eq_ignore_ascii_case(qualifier)),
            })
        };
        let placed = found.iter().copied().filter(is_placed).collect_vec();
        // Those of one place are the clauses or overloads of one function.
        let is_sure = !placed.is_empty() && placed.iter().map(|item| item.parent()).all_equal();
        let (targets, evidence) = if is_sure { (placed, Evidence::Convention) } else { (found, Evidence::Name) };
        let confidence = if is_sure { BY_TAG } else { GUESS / targets.len().clamp(1, 9) as u8 };
        targets.into_iter().for_each(|item| self.emit(Site { confidence, evidence, ..site }, &Entity::Item(item)));
        self.is_open = true;
    }
}
