//! The sites that reach a model without naming it: keys that name its fields, and members that are generated for it.

use super::{GUESS, SiteBuilder, with_confidence};
use crate::facts::{ExprId, Role, Traits, Want};
use crate::model::{EdgeKind, Site, SiteFlags};
use crate::resolve::eval::value::{Entity, Hit, Meaning, Value};
use crate::resolve::incremental::view::Item;

impl<'a> SiteBuilder<'a> {
    /// A key is a field of the model `of`. Where that is not known, the fields of its name are guesses.
    pub(super) fn resolve_key(&mut self, site: Site<'a>, of: ExprId, want: Want) {
        let model = self.evaluator.value(self.unit, of);
        if model == Value::Unknown {
            return self.guess_field(site, want);
        }
        self.is_open |= model.is_open();
        self.emit_field(site, &model, site.name, want);
    }

    fn emit_field(&mut self, site: Site<'a>, model: &Value<'a>, name: &str, want: Want) {
        if let Some(field) = self.field(model, name, Want::Field).or_else(|| self.field(model, name, want)) {
            return self.emit_own(site, &field);
        }
        // Among beans, `ownerName` may be the `name` of the `owner`.
        let has_beans = self.unit.rules().members.bean_accessors;
        for (at, hump) in name.rmatch_indices(char::is_uppercase).filter(|(at, _)| has_beans && *at > 0) {
            if let Some(field) = self.field(model, &name[..at], Want::Field) {
                self.emit_own(site, &field);
                let value = self.evaluator.value_of(self.unit, &field);
                let related = self.evaluator.model_of(self.unit, &value, true);
                return self.emit_field(site, &related, &(hump.to_lowercase() + &name[at + hump.len()..]), want);
            }
        }
    }

    fn field(&mut self, model: &Value<'a>, name: &str, want: Want) -> Option<Meaning<'a>> {
        let meaning = self.evaluator.member(self.unit, model, name, want);
        Some(meaning).filter(|meaning| meaning.iter().flat_map(Hit::items).any(|field| field.unit.is_project()))
    }

    /// Makes sites for what the project has of a meaning, and none for the rest.
    pub(super) fn emit_own(&mut self, site: Site<'a>, meaning: &Meaning<'a>) {
        for hit in meaning {
            for item in hit.items().filter(|item| item.unit.is_project()) {
                self.is_open |= hit.is_open;
                self.emit(with_confidence(site, hit, meaning.len()), &Entity::Item(item));
            }
        }
    }

    fn guess_field(&mut self, site: Site<'a>, want: Want) {
        let Some(mut fields) = self.evaluator.namesakes(self.unit, site.name, true) else {
            self.is_open = true;
            return;
        };
        fields.retain(|field| want != Want::Field || field.decl().role == Role::Variable);
        self.is_open |= !fields.is_empty();
        let site = Site { confidence: GUESS / fields.len().max(1) as u8, ..site };
        fields.into_iter().for_each(|field| self.emit(site, &Entity::Item(field)));
    }
}

/// What a use of a generated member is to the symbol that it is made from: a getter reads its field, a setter writes
/// it, and a member that is made from a method runs that.
pub(super) fn through_generated<'a>(mut site: Site<'a>, member: Item) -> Option<Site<'a>> {
    let (writes, runs) = (member.is(Traits::WRITE), member.is(Traits::RUNS));
    let is_other_accessor = runs && !member.is_function() && writes != site.flags.contains(SiteFlags::WRITE);
    if is_other_accessor || !matches!(site.edge, EdgeKind::Calls | EdgeKind::References) {
        return None;
    }
    site.flags.remove(SiteFlags::VIRTUAL);
    site.flags |= if writes { SiteFlags::WRITE } else { SiteFlags::empty() };
    Some(Site { edge: if runs { EdgeKind::Calls } else { EdgeKind::References }, receiver: None, ..site })
}
