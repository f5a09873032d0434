//! The groups and mounts of its own file that a route lies in, and the router that they end at.

use crate::extract::builder::{Builder, Context};
use crate::extract::notes::Note;
use crate::extract::vocabulary::{ExprForm, Head, Part};
use crate::facts::{Role, Traits};
use crate::syntax::NodeId;

const MAX_MOUNTS: usize = 16;
const MAX_CALLS: usize = 512;

/// A route, a mount or a request, with the expression that it is added to.
#[derive(Clone, Copy)]
pub struct Step<'t> {
    pub note: Note<'t>,
    pub of: Option<NodeId>,
}

impl<'t> From<Note<'t>> for Step<'t> {
    fn from(note: Note<'t>) -> Self {
        Self { note, of: note.one(Part::Of) }
    }
}

#[derive(Clone)]
pub struct Chain<'t> {
    /// Outermost first. The last is the one that was asked about.
    pub steps: Vec<Step<'t>>,
    /// A variable or a parameter that other code may mount.
    pub router: Option<NodeId>,
}

impl Chain<'_> {
    /// A shallow resource keeps no resource around it once the address names one of its own members.
    pub fn drop_shallow_parents(&mut self, is_for_member: bool) {
        if !self.steps.iter().any(|step| step.note.setting(|settings| settings.shallow) == Some(true)) {
            return;
        }
        let prefix = |step: &Step| step.note.setting(|settings| settings.prefix.as_deref()).unwrap_or_default();
        let is_resource = |step: &Step| prefix(step).contains("{one}");
        let is_in_member = |at: &usize| is_resource(&self.steps[*at]) && prefix(&self.steps[at + 1]) != "..";
        let last = self.steps.len() - 1;
        let innermost = if is_for_member { last } else { (0..last).rfind(is_in_member).unwrap_or(0) };
        let inner = self.steps.split_off(innermost);
        self.steps.retain(|step| !is_resource(step));
        self.steps.extend(inner);
    }
}

/// Where a router comes from.
#[derive(Clone, Copy)]
pub enum Origin<'t> {
    Group(Note<'t>),
    /// What a `@router` pattern knows to be one.
    Known(NodeId),
    /// A name that is no local variable.
    Named(NodeId),
    Other,
}

impl<'t> Builder<'t> {
    /// One chain for each way in which the file mounts a step.
    pub(super) fn chains(&mut self, step: Step<'t>) -> Vec<Chain<'t>> {
        let (mut open, mut done) = (vec![Chain { steps: vec![step], router: None }], Vec::new());
        while let Some(mut chain) = open.pop().filter(|_| done.len() < MAX_MOUNTS) {
            let Step { note, of } = chain.steps[0];
            let origin = of.map_or(Origin::Other, |of| self.origin(of, self.context(of)));
            let mut above = match origin {
                _ if note.traits().contains(Traits::GLOBAL) || chain.steps.len() > MAX_MOUNTS => Vec::new(),
                Origin::Group(group) => vec![group],
                _ if step.note.head == Head::Requests => Vec::new(),
                _ => self.mounts_around(chain.steps[0]),
            };
            above.retain(|mount| chain.steps.iter().all(|it| (it.note.node, it.note.head) != (mount.node, mount.head)));
            let longer = |mount: &Note<'t>| [&[Step::from(*mount)], &chain.steps[..]].concat();
            open.extend(above.iter().rev().map(|mount| Chain { steps: longer(mount), router: None }));
            if above.is_empty() {
                chain.router =
                    if let Origin::Named(router) | Origin::Known(router) = origin { Some(router) } else { None };
                done.push(chain);
            }
        }
        done
    }

    /// Follows a chain of calls, and local variables, back to where a router comes from.
    pub(super) fn origin(&mut self, mut node: NodeId, context: Context) -> Origin<'t> {
        for _ in 0..MAX_CALLS {
            node = self.unwrapped(node);
            if let Some(group) = self.group_at(node) {
                return Origin::Group(group);
            }
            if self.notes.get(node, Head::Router).is_some() {
                return Origin::Known(node);
            }
            let inner = match self.notes.expr(node) {
                Some((ExprForm::Call, _)) => self.receiver_of(node),
                Some((ExprForm::Name | ExprForm::Bare | ExprForm::Member | ExprForm::Path | ExprForm::This, _)) => {
                    let Some(local) = self.local_at(node, context) else { return Origin::Named(node) };
                    let value = self.tree.spanning(local.initialiser);
                    match self.tables.facts.decl(local.decl).role {
                        Role::Variable => value.filter(|value| self.tree.subtree(*value).end <= node),
                        _ if value.is_some_and(|it| self.notes.get(it, Head::Router).is_some()) => {
                            return Origin::Known(node);
                        }
                        _ => return Origin::Named(node),
                    }
                }
                _ => None,
            };
            let Some(inner) = inner else { break };
            node = inner;
        }
        Origin::Other
    }

    /// Whether an expression is a router, or `None` if its file does not tell.
    pub(super) fn is_router(&mut self, node: NodeId, context: Context) -> Option<bool> {
        match self.origin(node, context) {
            Origin::Group(_) | Origin::Known(_) => Some(true),
            Origin::Other => Some(false),
            Origin::Named(named) => {
                let name = self.name_at(named);
                let member =
                    self.tables.facts.scopes_around(context.scope).find_map(|scope| self.tables.member(scope, name));
                let is_variable = |decl: &_| self.tables.facts.decl(*decl).role == Role::Variable;
                let known = member.filter(is_variable).map(|variable| self.routing.routers.contains(&variable));
                // A variable that a call on some import gives, as `axios.create()`, is what no pattern knew.
                let is_made = self.local_at(self.root(node), context).is_some() && named != self.root(node);
                known.or((is_made && self.local_at(named, context).is_none() && self.is_called(named)).then_some(false))
            }
        }
    }

    fn is_called(&self, node: NodeId) -> bool {
        self.calls_on(node).next().is_some()
    }

    /// The start of a chain of calls, or the last group in it.
    pub(super) fn root(&self, node: NodeId) -> NodeId {
        let inner = |node: &NodeId| self.group_at(*node).map_or(self.receiver_of(*node), |_| None);
        std::iter::successors(Some(node), inner).take(MAX_CALLS).last().unwrap_or(node)
    }

    /// The calls that are chained on a node, as `.b()` and `.c()` on `a`.
    pub(super) fn calls_on(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let next =
            move |inner: &NodeId| self.ancestors(*inner).take(2).find(|outer| self.receiver_of(*outer) == Some(*inner));
        std::iter::successors(Some(node), next).skip(1).take(MAX_CALLS)
    }

    /// The groups that are chained on a route, as `.middleware("auth")` may be. They say more about it.
    pub(super) fn groups_after(&self, note: Note) -> Vec<Note<'t>> {
        let is_call = |node: &NodeId| matches!(self.notes.expr(*node), Some((ExprForm::Call, _)));
        let own = match note.one(Part::Of) {
            Some(of) => self.calls_on(of).next(),
            None => [note.node, self.tree.parent(note.node)].into_iter().find(is_call),
        };
        own.into_iter().flat_map(|call| self.calls_on(call)).filter_map(|call| self.group_at(call)).collect()
    }

    fn receiver_of(&self, call: NodeId) -> Option<NodeId> {
        let (_, note) = self.notes.expr(call).filter(|(form, _)| *form == ExprForm::Call)?;
        let Some(callee) = note.one(Part::Callee) else { return note.one(Part::Of) };
        self.notes.expr(self.core(callee)).filter(|(form, _)| *form == ExprForm::Member)?.1.one(Part::Of)
    }

    fn group_at(&self, node: NodeId) -> Option<Note<'t>> {
        self.notes.get(node, Head::Mount).filter(|mount| is_group(*mount))
    }

    pub(super) fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(node), |&node| (node != 0).then(|| self.tree.parent(node))).skip(1)
    }

    /// The mount that a step is written in, or else those of the local variable that it is added to or is a part of.
    fn mounts_around(&mut self, Step { note, of }: Step<'t>) -> Vec<Note<'t>> {
        let attaching =
            self.routing.mounts.iter().copied().filter(|mount| !is_group(*mount) && mount.node != note.node);
        // A block of routes that has a name is mounted wherever that name is written.
        if let Some(name) = note.one(Part::Handler).and_then(|name| self.literal(name)) {
            let names =
                |mount: &Note| mount.all(Part::Value).any(|value| super::unquoted(self.tree.text(value)) == name);
            return attaching.filter(names).collect();
        }
        // What a mount is added to does not lie in it.
        let holds_it = |mount: &Note| mount.one(Part::Of).is_none_or(|of| !self.tree.subtree(of).contains(&note.node));
        let around = self.ancestors(note.node).filter_map(|node| self.notes.get(node, Head::Mount)).find(holds_it);
        if let Some(around) = around {
            return vec![around];
        }
        let attaching: Vec<_> = attaching.collect();
        let router = of.and_then(|of| self.local_at(self.root(of), self.context(of))).map(|local| local.decl);
        let start = self.tree.start(note.node);
        let mounts_it = |mount: &Note| {
            let children = mount.all(Part::Value).map(|child| self.wrappers(child).1).collect::<Vec<_>>();
            let mut locals = children.into_iter().filter_map(|child| self.local_at(child, self.context(child)));
            locals.any(|local| Some(local.decl) == router || local.initialiser.contains(&start))
        };
        attaching.into_iter().filter(mounts_it).collect()
    }
}

/// Whether a mount makes a new router, as opposed to attaching one.
pub fn is_group(mount: Note) -> bool {
    mount.one(Part::Value).is_none() && mount.one(Part::Module).is_none()
}
