//! Prefixes: those that one file settles become part of a route's name, and the others are left as sites.

use super::spelling;
use crate::extract::builder::Builder;
use crate::extract::notes::Note;
use crate::extract::vocabulary::{ExprForm, Head, Part};
use crate::facts::{Expr, Role, Traits};
use crate::model::SiteFlags;
use crate::syntax::NodeId;

const MAX_MOUNTS: usize = 16;
const MAX_CHAIN: usize = 512;

/// Where a route or a mount is attached.
#[derive(Default)]
pub struct Place {
    pub prefix: String,
    /// The modules that its controllers are in.
    pub modules: Vec<String>,
    /// The router, if that is a symbol, which other files may give a prefix of their own.
    pub router: Option<NodeId>,
}

enum Anchor<'t> {
    Mount(Note<'t>),
    Router(NodeId),
}

impl<'t> Builder<'t> {
    pub(super) fn place_of(&mut self, mut note: Note<'t>) -> Place {
        let (mut place, mut parts) = (Place::default(), Vec::new());
        for _ in 0..MAX_MOUNTS {
            match self.anchor(note).filter(|_| !note.traits().contains(Traits::GLOBAL)) {
                Some(Anchor::Mount(mount)) => note = mount,
                Some(Anchor::Router(router)) => {
                    place.router = Some(router);
                    break;
                }
                None => break,
            }
            let path = self.path_of(note);
            if note.setting(|settings| settings.namespace).is_some() {
                place.modules.insert(0, path.clone());
            }
            parts.insert(0, path);
        }
        place.prefix = parts.join("/");
        place
    }

    /// The group that a route is added to, or else the mount that it is written in, or else its router.
    fn anchor(&mut self, note: Note<'t>) -> Option<Anchor<'t>> {
        let traced = note.one(Part::Of).and_then(|of| self.trace(of));
        if let Some(Anchor::Mount(_)) = traced {
            return traced;
        }
        let ancestors = std::iter::successors(Some(note.node), |&node| (node != 0).then(|| self.tree.parent(node)));
        let mut around = ancestors.skip(1).filter_map(|node| self.notes.get(node, Head::Mount));
        let mount = around.next().or_else(|| self.mount_of_local(note));
        mount.map(Anchor::Mount).or(traced)
    }

    /// Follows a chain of calls, and locals, back to a group or to a router that is a symbol.
    fn trace(&mut self, mut node: NodeId) -> Option<Anchor<'t>> {
        for _ in 0..MAX_CHAIN {
            node = self.unwrapped(node);
            if let Some(group) = self.notes.get(node, Head::Mount).filter(|mount| is_group(*mount)) {
                return Some(Anchor::Mount(group));
            }
            let (form, note) = self.notes.expr(node)?;
            node = match form {
                ExprForm::Call => match note.one(Part::Callee) {
                    Some(callee) => self
                        .notes
                        .expr(self.core(callee))
                        .filter(|(form, _)| *form == ExprForm::Member)?
                        .1
                        .one(Part::Of)?,
                    None => note.one(Part::Of)?,
                },
                _ => match self.local_at(node, self.context(node)) {
                    Some(local) if self.tables.facts.decl(local.decl).role == Role::Variable => {
                        self.tree.spanning(local.initialiser).filter(|value| self.tree.subtree(*value).end <= node)?
                    }
                    Some(_) => return None,
                    None => return Some(Anchor::Router(node)),
                },
            };
        }
        None
    }

    /// The mount of the local variable that a route is added to, or is part of the value of.
    fn mount_of_local(&mut self, note: Note<'t>) -> Option<Note<'t>> {
        let router = note.one(Part::Of).and_then(|of| self.local_at(of, self.context(of))).map(|local| local.decl);
        let start = self.tree.start(note.node);
        (0..self.routing.mounts.len()).find_map(|index| {
            let mount = self.routing.mounts[index];
            let child = mount.one(Part::Value).filter(|_| mount.node != note.node)?;
            let local = self.local_at(child, self.context(child))?;
            (Some(local.decl) == router || local.initialiser.contains(&start)).then_some(mount)
        })
    }

    /// Leaves a site, named by the prefix, on each router that is a symbol or a file.
    pub(super) fn link_mounts(&mut self) {
        for mount in self.routing.mounts.clone() {
            let context = self.context(mount.node);
            let holder = *self.tables.facts.decl(context.from);
            let child = match (mount.one(Part::Value), mount.one(Part::Module)) {
                (Some(value), _) => self.expr(value),
                (None, Some(module)) => {
                    let path = self.tables.name(spelling::unquoted(self.tree.text(module)));
                    self.tables.expr(Expr::Module { path, scope: context.scope })
                }
                (None, None) if holder.role == Role::Variable && self.is_whole_value(mount.node) => {
                    self.tables.expr(Expr::Local(context.from))
                }
                (None, None) => continue,
            };
            let place = self.place_of(mount);
            let prefix = spelling::join(&[&place.prefix, &self.path_of(mount)]);
            let is_optional = mount.traits().contains(Traits::OPTIONAL);
            if prefix == "/" && place.router.is_none() && (is_optional || is_group(mount))
                || self.is_local(child) && !is_group(mount)
            {
                continue;
            }
            let token = mount.one(Part::Path).unwrap_or(mount.node);
            let mut usage = self.routing_use(context.from, token, &prefix, child);
            usage.flags.set(SiteFlags::DEFERRED, is_optional);
            self.tables.facts.uses.push(usage);
            self.push_router(context.from, token, place.router);
        }
    }

    fn is_whole_value(&self, node: NodeId) -> bool {
        self.notes.expr(node).is_some_and(|(form, _)| form == ExprForm::Call)
    }
}

/// Whether a mount makes a new router, as opposed to attaching one.
fn is_group(mount: Note) -> bool {
    mount.one(Part::Value).is_none() && mount.one(Part::Module).is_none()
}
