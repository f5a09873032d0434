//! Classes and modules that have a path as their name, as in `class Admin::Users`.

use itertools::Itertools;

use crate::facts::{DeclId, Expr, ExprId};
use crate::model::{Evidence, Kind};
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entities, Entity, Hit, MAX_ALTERNATIVES, Meaning, Module, Value};
use crate::resolve::incremental::view::Unit;

/// Of a longer path, only the end may be a class's name.
const MAX_PARTS: usize = 6;

impl<'a> Evaluator<'a> {
    /// The class of that sort which a path of constants means, from the innermost module or class around it outwards.
    pub fn compact_class(&self, unit: Unit<'a>, mut path: ExprId) -> Option<Meaning<'a>> {
        let (facts, mut written) = (unit.facts, Vec::new());
        while let Expr::Member { of, name, .. } = facts.expr(path) {
            written.insert(0, facts.name(name));
            path = of;
        }
        let Expr::Name { name, scope, .. } = facts.expr(path) else { return None };
        written.insert(0, facts.name(name));
        if !written.iter().all(|part| part.starts_with(char::is_uppercase)) {
            return None;
        }
        let owners = facts.scopes_around(scope).map(|scope| unit.owner(scope));
        let owners = owners.filter(|owner| owner.is_class() || owner.decl().kind == Kind::Module);
        let mut around = owners.map(|owner| owner.name()).filter(|name| !name.is_empty()).collect_vec();
        around.reverse();
        (0..=around.len()).rev().find_map(|depth| {
            let start = around[..depth].iter().flat_map(|name| name.split("::"));
            let parts = start.chain(written.iter().copied()).collect_vec();
            self.class_at_path(unit, &parts).or_else(|| self.module_at_path(unit, &parts))
        })
    }

    fn module_at_path(&self, unit: Unit<'a>, parts: &[&str]) -> Option<Meaning<'a>> {
        let path = (parts.len() > 1).then(|| parts.join("."))?;
        let is_compact = self.module_bodies(unit, &path).iter().any(|body| body.name().contains("::"));
        let module = Entity::Module(Module::Namespace(path.as_str().into(), unit.item(DeclId::NONE)));
        is_compact.then(|| Hit::meaning([module].into(), &Value::Unknown, Evidence::Import))
    }

    /// Any start of the path may be written as modules, and the rest as the class's name.
    fn class_at_path(&self, unit: Unit<'a>, parts: &[&str]) -> Option<Meaning<'a>> {
        (parts.len().saturating_sub(MAX_PARTS)..parts.len() - 1).find_map(|modules| {
            let declared = self.declarations(unit, &parts[..modules].join("."), &parts[modules..].join("::"));
            let classes = declared.into_iter().filter(|item| item.is_class());
            let classes: Entities = classes.take(MAX_ALTERNATIVES).map(Entity::Item).collect();
            (!classes.is_empty()).then(|| Hit::meaning(classes, &Value::Unknown, Evidence::Import))
        })
    }
}
