//! The sites of other uses: references and bases, and the fallback for any name that means nothing.

use std::rc::Rc;

use super::{BY_CONVENTION, BY_TYPE, GUESS, POSSIBLE, SiteBuilder, with_confidence};
use crate::facts::{DeclId, Expr, ExprId, Role, ScopeKind, Traits, Use};
use crate::languages::Conventions;
use crate::model::{EdgeKind, Evidence, External, Site, SiteFlags, Target};
use crate::resolve::eval::value::{Entity, Module, Value};
use crate::resolve::incremental::view::Item;
use crate::resolve::names::fits;

impl<'a> SiteBuilder<'a> {
    pub(super) fn resolve_reference(&mut self, mut site: Site<'a>, usage: &Use) {
        let meaning = self.evaluator.meaning(self.unit, usage.expr);
        let meaning = self.evaluator.with_outside_names(meaning);
        if meaning.is_empty() {
            self.resolve_by_name(site, usage.expr);
            return self.run_stand_in(site, usage.expr);
        }
        let heir = self.unit.item(usage.from);
        let is_base = matches!(site.edge, EdgeKind::Extends | EdgeKind::Implements);
        for hit in &meaning {
            site = with_confidence(site, hit, meaning.len());
            self.is_open |= self.may_mean_more(site, hit);
            let has_body = hit.items().any(|item| !item.is(Traits::PROTOTYPE));
            for entity in &hit.entities {
                match entity {
                    Entity::Module(Module::Namespace(mixin, _)) if is_base => {
                        self.evaluator
                            .mixin(self.unit, mixin)
                            .into_iter()
                            .for_each(|body| self.emit(site, &Entity::Item(body)));
                    }
                    Entity::Module(Module::Body(file)) if self.hands_on(usage, *file) => {
                        self.emit(Site { flags: site.flags | SiteFlags::WHOLE, ..site }, &Entity::Item(*file));
                        continue;
                    }
                    Entity::Module(module) => {
                        for symbol in self.evaluator.module_symbols(module).into_iter().filter(|_| !usage.qualifier) {
                            self.emit(site, &Entity::Item(symbol));
                        }
                        continue;
                    }
                    // The name in `from django import db` may be a module, which a rule must be able to ban.
                    Entity::External(_) if usage.qualifier && !site.flags.contains(SiteFlags::IMPORTED) => continue,
                    Entity::Item(item) if has_body && item.is(Traits::PROTOTYPE) || is_base && *item == heir => {
                        continue;
                    }
                    // Every use of `int` or `Vec` would be noise.
                    Entity::Item(item) if item.unit.is_prelude() && !item.is_function() && !is_base => continue,
                    Entity::Item(base)
                        if is_base && base.decl().kind.is_interface() && !heir.decl().kind.is_interface() =>
                    {
                        site.edge = EdgeKind::Implements;
                    }
                    _ => {}
                }
                // What an extension of an outside type implements, no symbol of the project does.
                let is_orphan = is_base
                    && heir.decl().role == Role::Extension
                    && self.evaluator.extended_class(heir).and_then(Item::symbol).is_none();
                self.emit(if is_orphan { Site { edge: EdgeKind::References, ..site } } else { site }, entity);
            }
            self.run_accessor(site, hit);
        }
    }

    /// Whether a use takes a file's module as a value, as `migrate(steps)` does after `import steps`.
    fn hands_on(&self, usage: &Use, module: Item<'a>) -> bool {
        let (unit, is_file) = (module.unit, !module.id.is_some());
        !usage.qualifier
            && !usage.flags.intersects(SiteFlags::IMPORTED | SiteFlags::REEXPORT)
            && is_file
            && unit.is_project()
            && !unit.rules().imports.files_are_components
            && Conventions::of(unit.facts.language.name).module_objects.contains(self.evaluator.view.path(unit.id))
    }

    /// A name in a comment is a use only if it leads to the project.
    pub(super) fn resolve_annotation(&mut self, site: Site<'a>, usage: &Use) {
        let meaning = self.evaluator.meaning(self.unit, usage.expr);
        if meaning.iter().flat_map(|hit| hit.items()).any(|item| item.symbol().is_some()) {
            self.resolve_reference(Site { flags: SiteFlags::empty(), ..site }, usage);
        } else {
            self.evaluator.take_cut();
        }
    }

    /// A method that a type gets from a base overrides the interface's by the type's doing, so that is linked here.
    pub(super) fn resolve_conformances(&mut self, site: Site<'a>, class: Item<'a>) {
        for conformance in self.evaluator.conformances(class).iter() {
            self.evaluator.reset_budget();
            let confidence = if conformance.is_certain { BY_TYPE } else { POSSIBLE };
            let site = Site { confidence, evidence: Evidence::Type, ..site };
            if self.evaluator.distance(&Value::Variable(class), conformance.interface).is_none() {
                self.emit(site, &Entity::Item(conformance.interface));
            }
            for &(required, method) in conformance.methods.iter().filter(|(required, method)| required != method) {
                let is_new =
                    self.owner_of(method) != Some(class) && !self.evaluator.overridden(method).contains(&required);
                if let (true, Some(from), Some(to)) = (is_new, method.symbol(), required.symbol()) {
                    self.resolution.sites.push(Site {
                        edge: EdgeKind::Overrides,
                        from,
                        to: Target::Symbol(to),
                        ..site
                    });
                }
            }
        }
    }

    pub(super) fn resolve_by_name(&mut self, site: Site<'a>, mut expr: ExprId) {
        while let Expr::Apply { of, .. } | Expr::Implied { name: of, .. } | Expr::Narrowed { of, .. } =
            self.unit.facts.expr(expr)
        {
            expr = of;
        }
        if let Some(qualified) = self.library_constant(expr) {
            return self.emit_unknown(site, qualified);
        }
        let (is_member, is_bare) = match self.unit.facts.expr(expr) {
            Expr::Member { of, .. } => (!matches!(self.evaluator.value(self.unit, of), Value::Module(_)), false),
            Expr::Name { .. } => (false, !site.name.starts_with(['$', '@'])),
            _ => return self.resolution.sites.push(site),
        };
        let mut namesakes = self.evaluator.namesakes(self.unit, site.name, is_member);
        let facts = self.unit.facts;
        let may_be_member = match facts.expr(expr) {
            Expr::Name { scope, .. } if self.unit.rules().imports.unlisted => {
                facts.scopes_around(scope).any(|scope| facts.scope(scope).kind == ScopeKind::Class)
                    && !self.unit.rules().imports.textual
            }
            _ => is_bare,
        };
        if may_be_member && self.unit.rules().scopes.implicit_this && namesakes.as_ref().is_some_and(Vec::is_empty) {
            namesakes = self.evaluator.namesakes(self.unit, site.name, true);
        }
        if let (Some(namesakes), Expr::Name { want, .. }) = (&mut namesakes, self.unit.facts.expr(expr)) {
            namesakes.retain(|item| fits(&Entity::Item(*item), want));
        }
        if is_bare && namesakes.as_ref().is_some_and(Vec::is_empty) && !self.is_imported(site.name) {
            return self.emit_unknown(site, site.name.to_owned());
        }
        if site.edge == EdgeKind::Calls
            && let Some(namesakes) = &mut namesakes
        {
            namesakes.retain(|item| item.decl().role == Role::Definition);
        }
        match namesakes.filter(|namesakes| !namesakes.is_empty()) {
            Some(namesakes) => {
                let site = Site { confidence: GUESS / namesakes.len() as u8, ..site };
                namesakes.into_iter().for_each(|item| self.emit(site, &Entity::Item(item)));
            }
            None => self.resolution.sites.push(site),
        }
    }

    /// A name that nothing in the project defines is taken for the language's or a library's.
    fn emit_unknown(&mut self, site: Site<'a>, qualified: String) {
        let external = External { qualified, package: self.unit.rules().prelude.packages[0].to_owned() };
        let site = Site { confidence: BY_CONVENTION, evidence: Evidence::Convention, ..site };
        self.emit(site, &Entity::External(Rc::new(external)));
    }

    /// The dotted name of a path of constants whose first is not the project's, as in Ruby's `Net::HTTP`.
    fn library_constant(&mut self, expr: ExprId) -> Option<String> {
        let facts = self.unit.facts;
        let constant = |name| Some(facts.name(name)).filter(|name| name.starts_with(char::is_uppercase));
        let (mut parts, mut root) = (Vec::new(), expr);
        while let Expr::Member { of, name, .. } = facts.expr(root) {
            parts.push(constant(name)?);
            root = of;
        }
        let Expr::Name { name, .. } = facts.expr(root) else { return None };
        let first = constant(name).filter(|_| !parts.is_empty())?;
        let is_unknown = self.evaluator.meaning(self.unit, root).is_empty()
            && self.evaluator.namesakes(self.unit, first, false).is_some_and(|namesakes| namesakes.is_empty())
            && !self.is_imported(first);
        is_unknown.then(|| parts.iter().rev().fold(first.to_owned(), |path, part| format!("{path}.{part}")))
    }

    /// Whether the file imports this name, though from nowhere that could be found.
    fn is_imported(&self, name: &'a str) -> bool {
        self.evaluator.view.members(self.unit.item(DeclId::NONE), name).any(|member| member.decl().role == Role::Import)
    }
}
