//! The sites of the names and members in a template.

use super::{is_loose, is_templated};
use crate::facts::{DOT, Expr, ExprId, Traits, Use};
use crate::model::{EdgeKind, Evidence, Kind, Site, SiteFlags};
use crate::resolve::eval::value::{Entity, Hit, Value};
use crate::resolve::incremental::view::Item;
use crate::resolve::sites::{GUESS, SiteBuilder, with_confidence};

impl<'a> SiteBuilder<'a> {
    /// Says whether it has dealt with the use. Most of what a template writes in its host's language is like other code.
    pub fn resolve_in_template(&mut self, site: Site<'a>, usage: &Use) -> bool {
        let unit = self.unit;
        let named = if let Expr::Call { callee, .. } = unit.facts.expr(usage.expr) { callee } else { usage.expr };
        if !is_templated(unit, named) {
            return false;
        }
        let is_variable = self.evaluator.variable_in_template(unit, named).is_some() || DOT.contains(&site.name);
        let meaning = self.evaluator.meaning(unit, named);
        if !is_loose(unit, named) {
            return meaning.is_empty() && (is_variable || site.name.starts_with('$'));
        }
        for hit in &meaning {
            let site = with_confidence(site, hit, meaning.len());
            self.is_open |= hit.is_open;
            self.use_attribute(site, hit);
        }
        if meaning.is_empty() && !is_variable {
            self.guess_attribute(site, named);
        }
        true
    }

    /// A template calls a method whether or not it writes brackets, and passes what it likes.
    fn use_attribute(&mut self, site: Site<'a>, hit: &Hit<'a>) {
        let runs = |item: &Item| item.is_function() || item.decl().kind == Kind::Macro;
        for item in hit.items().filter(|item| item.unit.is_project()) {
            let mut site = Site { edge: if runs(&item) { EdgeKind::Calls } else { EdgeKind::References }, ..site };
            let class = hit.receiver.class_item().filter(|_| item.is_function() && !item.is(Traits::FINAL));
            site.flags.set(SiteFlags::VIRTUAL, class.is_some());
            site.receiver = class.filter(|class| *class != item.parent()).and_then(Item::symbol);
            self.emit(site, &Entity::Item(item));
        }
    }

    /// A variable is often named after its class. Failing that, any member of the name may be meant.
    fn guess_attribute(&mut self, site: Site<'a>, named: ExprId) {
        let unit = self.unit;
        let host = self.evaluator.host_of(unit);
        if let (Some(host), Expr::Member { of, .. }) = (host, unit.facts.expr(named)) {
            let receiver = Some(unit.facts.last_name(of)).filter(|it| !it.starts_with('_') && !DOT.contains(it));
            let class = receiver.and_then(|receiver| self.evaluator.class_named_like(host, receiver));
            let instance = class.filter(|_| self.evaluator.value(unit, of).closed().class_item().is_none());
            let instance = instance.map_or(Value::Unknown, |class| Value::object(class, Vec::new()));
            for hit in self.evaluator.attribute(host, &instance, site.name) {
                let hit = Hit { evidence: Evidence::Convention, ..hit };
                self.use_attribute(with_confidence(site, &hit, 1), &hit);
            }
            self.is_open = true;
            if self.resolution.sites.len() == self.first {
                let namesakes = self.evaluator.namesakes(host, site.name, true).unwrap_or_default();
                let site = Site { confidence: GUESS / namesakes.len().max(1) as u8, ..site };
                let entities = namesakes.into_iter().map(Entity::Item).collect();
                Hit::meaning(entities, &Value::Unknown, Evidence::Name)
                    .iter()
                    .for_each(|it| self.use_attribute(site, it));
            }
        }
        if self.resolution.sites.len() == self.first {
            self.resolution.sites.push(site);
        }
    }
}
