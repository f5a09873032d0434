//! What an edit changes for other files, name by name.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::discriminant;

use itertools::{EitherOrBoth, Itertools};
use rustc_hash::{FxBuildHasher, FxHashMap};
use xxhash_rust::xxh3::Xxh3;

use super::keys::{EVERYTHING, GLOBS, REQUESTS, ROUTING, Space, channel_keys, inflow_key, offered_keys};
use crate::facts::{Child, DeclId, Expr, ExprId, Facts, Guard, List, NameId, Place, Role, ScopeId, ScopeKind, Traits};
use crate::model::Key;

/// The look-ups whose answers may differ after a file is added (no `old`), edited or removed (no `new`), sorted.
///
/// A file that made none of them keeps its sites, and each of their targets in this file keeps its qualified name
/// and ordinal.
pub fn stale_keys(path: &str, old: Option<&Facts>, new: Option<&Facts>) -> Vec<Key> {
    let state = |facts: Option<&Facts>| {
        let offered = facts.into_iter().flat_map(|facts| offered_keys(path, facts)).map(|key| (key, 0));
        offered.chain(facts.into_iter().flat_map(|facts| digests(path, facts))).sorted_unstable()
    };
    let differences = state(old).merge_join_by(state(new), Ord::cmp).filter(|pair| !pair.is_both());
    differences.map(|pair: EitherOrBoth<(Key, u64)>| pair.reduce(|one, _| one).0).dedup().collect()
}

/// For each question that can be asked about a file, a hash of all that an evaluator can learn from the answer.
fn digests(path: &str, facts: &Facts) -> Vec<(Key, u64)> {
    let mut answers = BTreeMap::<&str, Vec<DeclId>>::new();
    for scope in &facts.scopes {
        for &member in facts.decls_in(scope.members) {
            answers.entry(facts.name(facts.decl(member).name)).or_default().push(member);
        }
        answers.entry(GLOBS).or_default().extend(facts.decls_in(scope.globs));
        if facts.decl(scope.owner).role == Role::Extension {
            answers.entry(facts.extended_name(facts.decl(scope.owner))).or_default().push(scope.owner);
        }
    }
    let (seed, scopes) = (Space::Inside.within(path), scope_identities(facts));
    let new_digest =
        || Digest { facts, scopes: &scopes, hasher: Xxh3::new(), seen: FxHashMap::default(), queue: Vec::new() };
    let mut digests: Vec<_> =
        answers.iter().map(|(name, decls)| (Key::of(seed, &facts.folded(name)), new_digest().of(decls))).collect();
    let mut all = Xxh3::new();
    digests.hash(&mut all);
    // The order of members tells which field a positional initialiser fills.
    facts
        .scopes
        .iter()
        .flat_map(|scope| facts.decls_in(scope.members))
        .for_each(|decl| facts.name(facts.decl(*decl).name).hash(&mut all));
    digests.push((Key::of(seed, EVERYTHING), all.finish()));
    for (key, port) in channel_keys(facts) {
        let mut digest = new_digest();
        digest.add((port.traits, port.edge));
        digest.exprs(&[port.key, port.bus, port.value]);
        digest.exprs(facts.exprs_in(port.members));
        digest.exprs(facts.exprs_in(port.files));
        digest.names(&[port.name]);
        digests.push((key, digest.of(&[port.from])));
    }
    digests.push((Key::of(seed, ROUTING), new_digest().of_routing()));
    digests.push((Key::of(seed, REQUESTS), new_digest().of_requests()));
    for inflows in facts.inflows().chunk_by(|one, other| one.key == other.key) {
        let mut digest = new_digest();
        for inflow in inflows {
            digest.add(inflow.depth);
            digest.exprs(&[inflow.target, inflow.value]);
        }
        digests.push((inflow_key(path, inflows[0].key), digest.of(&[])));
    }
    for slot in &facts.flows.slots {
        digests.push((slot.key, FxBuildHasher.hash_one((facts.symbol_ids[slot.symbol as usize], &slot.name))));
    }
    let declared = Space::Declared.within("");
    for (scope, identity) in facts.scopes.iter().zip(&scopes).filter(|(scope, _)| scope.kind == ScopeKind::Module) {
        for member in facts.decls_in(scope.members).iter().map(|member| facts.decl(*member)) {
            let visibility = member.traits & (Traits::EXPORTED | Traits::OUTWARD);
            digests.push((
                Key::of(declared, facts.name(member.name)),
                FxBuildHasher.hash_one((identity, member.role, visibility)),
            ));
        }
    }
    digests
}

/// A hash for each scope that edits elsewhere in the file leave alone.
fn scope_identities(facts: &Facts) -> Vec<u64> {
    let mut identities: Vec<u64> = Vec::with_capacity(facts.scopes.len());
    let mut twins = FxHashMap::<u64, u32>::default();
    for scope in &facts.scopes {
        let owner = facts.decl(scope.owner);
        let mut hasher = Xxh3::new();
        (identities.get(scope.parent.index()), scope.kind, owner.kind, facts.symbol_ids[owner.symbol as usize])
            .hash(&mut hasher);
        match owner.role {
            Role::Extension => facts.extended_name(owner).hash(&mut hasher),
            _ => (facts.name(facts.package), facts.language.name).hash(&mut hasher),
        }
        let earlier = twins.entry(hasher.finish()).and_modify(|count| *count += 1).or_default();
        earlier.hash(&mut hasher);
        identities.push(hasher.finish());
    }
    identities
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Decl(DeclId),
    Expr(ExprId),
}

/// Hashes all that some declarations lead to, numbering the nodes as they are met so that their ids do not matter.
struct Digest<'a> {
    facts: &'a Facts,
    scopes: &'a [u64],
    hasher: Xxh3,
    seen: FxHashMap<Node, usize>,
    queue: Vec<Node>,
}

impl Digest<'_> {
    fn of(mut self, decls: &[DeclId]) -> u64 {
        decls.iter().for_each(|decl| self.link(Node::Decl(*decl)));
        while let Some(node) = self.queue.pop() {
            match node {
                Node::Decl(decl) => self.decl(decl),
                Node::Expr(expr) => self.expr(expr),
            }
        }
        self.hasher.finish()
    }

    fn of_requests(mut self) -> u64 {
        let routing = &self.facts.routing;
        for request in &routing.requests {
            self.names(&[request.method]);
            self.exprs(&[request.verb]);
            self.place(&request.place);
        }
        for passing in &routing.passings {
            self.link(Node::Decl(passing.from));
            self.exprs(&[passing.expr]);
            self.add(routing.requests.iter().position(|request| request.position == passing.position));
        }
        self.of(&[])
    }

    fn of_routing(mut self) -> u64 {
        let routing = &self.facts.routing;
        for route in &routing.routes {
            self.link(Node::Decl(route.decl));
            self.names(&[route.method, route.alias]);
            self.names(&route.properties);
            self.place(&route.place);
        }
        for mount in &routing.mounts {
            self.add((discriminant(&mount.child), mount.branches));
            match mount.child {
                Child::Holder => {}
                Child::Value(value) => self.exprs(&[value]),
                Child::Parameter { callee, index } => {
                    self.add(index);
                    self.exprs(&[callee]);
                }
            }
            self.place(&mount.place);
        }
        for filter in &routing.filters {
            self.link(Node::Decl(filter.on));
            self.add(filter.traits);
            self.names(&[filter.group]);
            self.names(&filter.only);
            self.names(&filter.except);
            self.guard(&filter.guard);
        }
        for property in &routing.properties {
            self.names(&[property.name]);
            self.applied(property.value, property.members);
        }
        self.of(&[])
    }

    fn place(&mut self, place: &Place) {
        self.link(Node::Decl(place.holder));
        self.add((place.traits, place.guards.len()));
        self.exprs(&[place.router]);
        self.exprs(&place.path);
        self.names(&place.namespaces);
        place.guards.iter().for_each(|guard| self.guard(guard));
    }

    fn guard(&mut self, guard: &Guard) {
        self.add(guard.is_lifted);
        self.names(&[guard.name]);
        self.names(&guard.actions);
        self.exprs(&[guard.value]);
        self.exprs(&guard.under);
    }

    fn names(&mut self, names: &[NameId]) {
        self.add(names.iter().map(|name| self.facts.name(*name)).collect_vec());
    }

    fn add(&mut self, value: impl Hash) {
        value.hash(&mut self.hasher);
    }

    fn link(&mut self, node: Node) {
        let next = self.seen.len();
        let number = *self.seen.entry(node).or_insert(next);
        if number == next {
            self.queue.push(node);
        }
        self.add(number);
    }

    fn exprs(&mut self, exprs: &[ExprId]) {
        self.add(exprs.len());
        exprs.iter().for_each(|expr| self.link(Node::Expr(*expr)));
    }

    fn applied(&mut self, of: ExprId, list: List<ExprId>) {
        self.exprs(&[of]);
        self.exprs(self.facts.exprs_in(list));
    }

    /// Evaluation can climb from a scope to its owner, as `this` and a closure's parameters do.
    fn scope(&mut self, scope: ScopeId) {
        self.add(self.scopes[scope.index()]);
        self.link(Node::Decl(self.facts.scope(scope).owner));
    }

    fn decl(&mut self, id: DeclId) {
        let facts = self.facts;
        let decl = facts.decl(id);
        self.add((
            facts.name(decl.name),
            decl.role,
            decl.kind,
            decl.traits - Traits::ENTRY,
            facts.symbol_ids[decl.symbol as usize],
        ));
        self.exprs(&[decl.text]);
        self.exprs(&[decl.ty, decl.value]);
        self.scope(decl.scope);
        if decl.body.is_some() {
            let body = facts.scope(decl.body);
            self.add(self.scopes[decl.body.index()]);
            self.applied(body.expected, body.bases);
            self.exprs(&[body.receiver]);
            for decls in [body.params, body.generics].map(|list| facts.decls_in(list)) {
                self.add(decls.len());
                decls.iter().for_each(|decl| self.link(Node::Decl(*decl)));
            }
        }
    }

    fn expr(&mut self, id: ExprId) {
        let facts = self.facts;
        let expr = facts.expr(id);
        self.add(discriminant(&expr));
        self.exprs(facts.holding(id).as_slice());
        match expr {
            Expr::Name { name, want, .. } | Expr::Member { name, want, .. } => self.add((facts.name(name), want)),
            Expr::Builtin(name)
            | Expr::Text(name)
            | Expr::Module { path: name, .. }
            | Expr::Named { name, .. }
            | Expr::Via { name, .. }
            | Expr::ClassNamed { path: name, .. }
            | Expr::Provided { channel: name, .. }
            | Expr::Parameter { name, .. }
            | Expr::Payload { field: name, .. } => self.add(facts.name(name)),
            Expr::Alias { channel, is_glob, .. } => self.add((facts.name(channel), is_glob)),
            Expr::Item { index, .. } | Expr::Argument { index, .. } => self.add(index),
            Expr::Model { is_related, .. } => self.add(is_related),
            _ => {}
        }
        match expr {
            Expr::Unknown | Expr::Nothing | Expr::Builtin(_) | Expr::Text(_) => {}
            Expr::Local(decl) => self.link(Node::Decl(decl)),
            Expr::Name { scope, .. }
            | Expr::Module { scope, .. }
            | Expr::ClassNamed { scope, .. }
            | Expr::This(scope)
            | Expr::Super(scope) => self.scope(scope),
            Expr::Call { callee: of, args } | Expr::Apply { of, args } => self.applied(of, args),
            Expr::Tuple(items) | Expr::Either(items) | Expr::All(items) | Expr::Concat(items) => {
                self.exprs(facts.exprs_in(items))
            }
            Expr::Payload { of, case: other, .. }
            | Expr::Implied { of, name: other }
            | Expr::Typed { of, value: other }
            | Expr::Narrowed { of, ty: other } => self.exprs(&[of, other]),
            Expr::Member { of, .. }
            | Expr::Named { value: of, .. }
            | Expr::Alias { key: of, .. }
            | Expr::Spread(of)
            | Expr::Instance(of)
            | Expr::TypeOf(of)
            | Expr::Item { of, .. }
            | Expr::Via { of, .. }
            | Expr::Provided { key: of, .. }
            | Expr::Model { of, .. }
            | Expr::Parameter { of, .. }
            | Expr::Argument { call: of, .. } => self.exprs(&[of]),
        }
    }
}
