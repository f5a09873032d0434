//! Finds the providers that answer a request: those with an equal key, on a bus that may be the same.

use std::rc::Rc;

use itertools::Itertools;

use super::texts::UNKNOWN;
use super::{BY_KEY, stubs};
use crate::facts::{Expr, ExprId, Port, Role, Traits};
use crate::model::{External, FileId};
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Hit, Value, last_part, looks_like_type};
use crate::resolve::incremental::keys::{ANY_KEY, COMPUTED_KEY, Space, filed_under};
use crate::resolve::incremental::view::{Item, Unit, View};
use crate::resolve::sites::BY_CONVENTION;

/// Of the files that provide one key, only so many of the nearest are read.
const MAX_FILES: usize = 256;
/// A key with an unknown part has to start with this much that is known.
const MIN_KNOWN: usize = 3;

/// One end of a channel, and its file.
pub type End<'a> = (Unit<'a>, &'a Port);

/// What a key turns out to be.
#[derive(PartialEq)]
pub enum Key<'a> {
    /// It may have [`UNKNOWN`] parts.
    Text(String),
    /// A class, a constant or an object such as a signal.
    Symbol(Item<'a>),
    Outside(Rc<External>),
}

impl Key<'_> {
    /// Whether they only say where a key is kept, as a parameter does, and not what it is.
    pub fn are_unknown(keys: &[Self]) -> bool {
        let is_empty = |item: &Item| match item.decl().role {
            Role::Variable => {
                !item.is(Traits::STATIC | Traits::CONSTANT | Traits::VARIANT)
                    && (item.parent().is_function() || !item.decl().value.is_some())
            }
            role => role == Role::Parameter,
        };
        keys.iter().all(|key| matches!(key, Self::Symbol(item) if is_empty(item)))
    }
}

impl<'a> Evaluator<'a> {
    /// All that a key may stand for. In a request, an instance also stands for its class and the ancestors of that.
    pub(super) fn keys(&mut self, unit: Unit<'a>, key: ExprId, is_request: bool) -> Vec<Key<'a>> {
        let is_telling = |text: &String| text.find(UNKNOWN).is_none_or(|known| known >= MIN_KNOWN);
        let mut keys = self.spellings(unit, key).into_iter().filter(is_telling).map(Key::Text).collect_vec();
        let mut symbols = self.holders(unit, key);
        let value = if keys.is_empty() { self.value(unit, key) } else { Value::Unknown };
        for one in value.alternatives() {
            match one.instance().class_item() {
                Some(class) if is_request => symbols.extend(self.mro(class).ancestors.iter().map(|it| it.class)),
                Some(class) if matches!(one, Value::Class(_)) => symbols.push(class),
                _ => {}
            }
            match one {
                Value::ExternalName(name) => keys.push(Key::Outside(name.clone())),
                Value::ExternalInstance(name) if is_request => keys.push(Key::Outside(name.clone())),
                _ => {}
            }
        }
        keys.extend(symbols.into_iter().filter(|item| !item.unit.is_prelude()).unique().map(Key::Symbol));
        keys
    }

    /// The providers of any of `keys`, each with the confidence of its link.
    pub(super) fn answering(&mut self, request: End<'a>, keys: &[Key<'a>]) -> Vec<(End<'a>, u8)> {
        let (own, channel) = (request.0, request.0.facts.name(request.1.channel));
        let names = keys.iter().flat_map(|key| match key {
            Key::Text(text) if text.contains(UNKNOWN) => [ANY_KEY; 2],
            Key::Text(text) => [text, COMPUTED_KEY],
            Key::Symbol(symbol) => [symbol.name(); 2],
            Key::Outside(name) => [last_part(name); 2],
        });
        let mut ends = Vec::new();
        for name in names.unique() {
            let mut files = self.view.providers(Space::Channel.key(channel, name));
            self.cut_short(self.view.keep_nearest(&mut files, self.view.path(own.id), MAX_FILES));
            ends.extend(providers_among(&self.view, files, channel, name));
        }
        let mut found = Vec::new();
        // Files with the same text may share their facts.
        for provider in ends.into_iter().unique_by(|(unit, port)| (unit.id, std::ptr::from_ref(*port))) {
            self.with_own_budget(|this| {
                let offered = this.keys(provider.0, provider.1.key, false);
                let may_answer = Key::are_unknown(&offered) && this.shares_holder(request, provider);
                this.cut_short(may_answer);
                let by_key = keys.iter().cartesian_product(&offered).filter_map(|(one, other)| fit(one, other)).max();
                let confidence = by_key.and_then(|by_key| Some(by_key.min(this.same_bus(request, provider)?)));
                found.extend(confidence.map(|confidence| (provider, confidence)));
            });
        }
        found
    }

    /// How sure it is that two ends go through one object. Nothing if they do not, or if only a common key suggests it.
    fn same_bus(&mut self, one: End<'a>, other: End<'a>) -> Option<u8> {
        let ends = [one, other];
        let has_bus = |(_, port): &End| port.bus.is_some() || port.traits.contains(Traits::OPAQUE);
        for [(unit, port), (owner, object)] in [[one, other], [other, one]] {
            if port.traits.contains(Traits::THROUGH) {
                let Expr::Tuple(forms) = unit.facts.expr(port.bus) else { return None };
                let names = unit.facts.exprs_in(forms).iter().filter_map(|it| unit.facts.text(*it)).collect_vec();
                return (!has_bus(&(owner, object)) || self.is_stub(owner, object.bus, &names, stubs::MAX_DEPTH))
                    .then_some(BY_KEY);
            }
        }
        if !ends.iter().any(has_bus) || self.shares_holder(one, other) {
            return Some(BY_KEY);
        }
        if ends.iter().all(|(unit, port)| self.holders(*unit, port.bus).pop().is_some_and(|it| self.is_made_here(it))) {
            return None;
        }
        let values = ends.map(|(unit, port)| self.value(unit, port.bus));
        if let [Some(first), Some(second)] =
            [0, 1].map(|end| values[end].class_item().filter(|it| it.unit.is_project()))
        {
            let is_related = self.distance(&values[0], second).or_else(|| self.distance(&values[1], first)).is_some();
            if is_related || !first.decl().kind.is_interface() && !second.decl().kind.is_interface() {
                return is_related.then_some(BY_KEY);
            }
        }
        let is_common = ends.iter().any(|(_, port)| port.traits.contains(Traits::COMMON));
        self.cut_short(is_common);
        (!is_common).then_some(BY_CONVENTION)
    }

    fn shares_holder(&mut self, one: End<'a>, other: End<'a>) -> bool {
        let [first, second] = [one, other].map(|(unit, port)| self.holders(unit, port.bus));
        first.iter().any(|holder| second.contains(holder))
    }

    /// The variable that an expression names, and those that this one has its value from.
    fn holders(&mut self, unit: Unit<'a>, value: ExprId) -> Vec<Item<'a>> {
        let (mut holders, mut next) = (Vec::new(), Some((unit, value)));
        while let Some((unit, value)) = next.take() {
            let mut named = match unit.facts.expr(value) {
                Expr::Local(local) => vec![unit.item(local)],
                _ => self.named_by(unit, value),
            };
            named.retain(|holder| !holders.contains(holder));
            next = named.last().filter(|it| it.decl().role == Role::Variable).map(|it| (it.unit, it.decl().value));
            holders.extend(named);
        }
        holders
    }

    /// Whether a variable holds an object that is constructed for it.
    fn is_made_here(&mut self, variable: Item<'a>) -> bool {
        let (unit, decl) = (variable.unit, variable.decl());
        let Expr::Call { callee, .. } = unit.facts.expr(decl.value) else { return false };
        let is_class = |value: &Value| {
            matches!(value, Value::Class(_)) || matches!(value, Value::ExternalName(name) if looks_like_type(name))
        };
        decl.role == Role::Variable && is_class(&self.callee(unit, callee))
    }

    pub(super) fn named_by(&mut self, unit: Unit<'a>, expr: ExprId) -> Vec<Item<'a>> {
        self.meaning(unit, expr).iter().flat_map(Hit::items).collect()
    }
}

/// The providers that are filed under a name on a channel.
pub fn providers<'a>(view: &View<'a>, channel: &str, name: &str) -> Vec<End<'a>> {
    providers_among(view, view.providers(Space::Channel.key(channel, name)), channel, name)
}

fn providers_among<'a>(view: &View<'a>, files: Vec<FileId>, channel: &str, name: &str) -> Vec<End<'a>> {
    let units = files.into_iter().map(|file| view.unit(file));
    let ends = units.flat_map(|unit| unit.facts.provides.iter().map(move |port| (unit, port)));
    let is_filed =
        |(unit, port): &End| unit.facts.name(port.channel) == channel && filed_under(unit.facts, port).contains(&name);
    ends.filter(is_filed).collect()
}

/// The confidence that two keys are one.
fn fit(one: &Key, other: &Key) -> Option<u8> {
    let covers = |pattern: &str, text: &str| {
        let ends = pattern.split_once(UNKNOWN).zip(pattern.rsplit_once(UNKNOWN));
        ends.is_some_and(|((start, _), (_, end))| text.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)))
    };
    match (one, other) {
        (Key::Text(one), Key::Text(other)) if covers(one, other) || covers(other, one) => Some(BY_CONVENTION),
        _ => (one == other).then_some(BY_KEY),
    }
}
