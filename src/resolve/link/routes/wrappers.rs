//! What a call of the project's own wrapper around a client sends: the wrapper's requests, with the call's arguments.

use itertools::Itertools;

use super::Router;
use crate::facts::{DeclId, Request, Role, Traits, Use};
use crate::model::Position;
use crate::resolve::incremental::keys::REQUESTS;
use crate::resolve::incremental::view::{Item, Unit};
use crate::resolve::link::texts::{At, Calls, Text, UNKNOWN, UNKNOWN_PATH, Unbound};

/// How many wrappers may lie within each other.
const MAX_DEPTH: usize = 5;
const MAX_ADDRESSES: usize = 16;

/// One request as it goes out.
pub struct Sent {
    /// Each way in which its address may read, as a base and a path.
    pub addresses: Vec<Vec<String>>,
    pub methods: Vec<&'static str>,
}

impl Sent {
    /// Whether it may go to an address of which no part is known.
    pub fn is_unknown(&self) -> bool {
        let is_unknown = |parts: &Vec<String>| {
            let whole = parts.concat().replace(UNKNOWN_PATH, UNKNOWN);
            let path = whole.split(['?', '#']).next().unwrap_or_default();
            path.contains(UNKNOWN) && path.split(UNKNOWN).all(|known| known.trim_matches('/').is_empty())
        };
        self.addresses.iter().any(is_unknown)
    }
}

impl<'a> Router<'_, 'a> {
    pub(super) fn sent(&mut self, unit: Unit<'a>, request: &'a Request) -> Sent {
        self.send(&mut Calls::new(Unbound::Rest), unit, request, None)
    }

    /// The requests whose address depends on what a call passes.
    pub(super) fn sent_through(&mut self, unit: Unit<'a>, passing: &'a Use) -> Vec<Sent> {
        self.enter(&mut Calls::new(Unbound::Rest), unit, passing, None, 0)
    }

    fn enter(&mut self, calls: &mut Calls<'a>, unit: Unit<'a>, passing: &'a Use, at: At, depth: usize) -> Vec<Sent> {
        let mut all = Vec::new();
        let callees = self.evaluator.callees_with(unit, passing.expr);
        for (callee, arguments) in callees.into_iter().filter(|_| depth < MAX_DEPTH) {
            for function in self.implementations(callee) {
                let (unit, routing) = (function.unit, &function.unit.facts.routing);
                self.evaluator.view.depend(unit, REQUESTS);
                let Some(at) = calls.enter(function, arguments, at) else { continue };
                let mut wrapped: Vec<Position> = Vec::new();
                for inner in routing.passings.iter().filter(|inner| lies_in(inner.from, function)) {
                    let sent = self.enter(calls, unit, inner, Some(at), depth + 1);
                    wrapped.extend((!sent.is_empty()).then_some(inner.position));
                    all.extend(sent);
                }
                let is_own = |it: &&Request| lies_in(it.place.holder, function) && !wrapped.contains(&it.position);
                for request in routing.requests.iter().filter(is_own) {
                    let sent = self.send(calls, unit, request, Some(at));
                    all.extend(calls.take_use().then_some(sent));
                }
            }
        }
        all
    }

    fn send(&mut self, calls: &mut Calls<'a>, unit: Unit<'a>, request: &'a Request, at: At) -> Sent {
        self.evaluator.reset_budget();
        let unstated = unit.facts.name(request.method);
        let methods = self.evaluator.http_methods(calls, Text { unit, expr: request.verb, at }, unstated);
        calls.take_use();
        let mut addresses = self.bases(unit, request);
        for &expr in &request.place.path {
            let spellings = self.evaluator.spell(calls, Text { unit, expr, at });
            let spellings = spellings.iter().map(|text| self.with_properties(unit, text)).collect_vec();
            let longer = addresses.into_iter().cartesian_product(spellings);
            addresses = longer.map(|(start, text)| [start, vec![text]].concat()).take(MAX_ADDRESSES).collect();
        }
        Sent { addresses, methods }
    }

    /// The base address that a client states. One that is a variable of the project may have got it elsewhere.
    fn bases(&mut self, unit: Unit<'a>, request: &'a Request) -> Vec<Vec<String>> {
        let mut clients = self.mounted(unit, request.place.router, 0);
        clients.retain(|client| client.decl().role == Role::Variable);
        if let Some(bases) = clients.iter().find_map(|client| self.own_prefixes(*client)) {
            return bases;
        }
        let is_unknown =
            request.place.traits.contains(Traits::ABSTRACT) || !clients.is_empty() && !self.evaluator.is_test(unit);
        vec![is_unknown.then(|| UNKNOWN.to_owned()).into_iter().collect()]
    }
}

/// What a closure does belongs to the symbol around it.
fn lies_in<'a>(holder: DeclId, function: Item<'a>) -> bool {
    let outwards =
        |item: Item<'a>| std::iter::successors(Some(item), |inner| inner.id.is_some().then(|| inner.parent()));
    let symbol = outwards(function).find(|around| around.symbol().is_some());
    outwards(function.unit.item(holder)).any(|around| Some(around) == symbol)
}
