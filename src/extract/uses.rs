//! Finds the names that a file uses, and in which way.

use super::builder::{Builder, Context};
use super::notes::Note;
use super::vocabulary::{ExprForm, Part};
use crate::facts::{Decl, DeclId, Expr, ExprId, NameId, Role, ScopeKind, Traits, Use, Want};
use crate::model::{Branches, EdgeKind, Position, SiteFlags};
use crate::syntax::NodeId;

impl Context {
    /// A plain use that is written here.
    pub fn usage(self, edge: EdgeKind, name: NameId, expr: ExprId, position: Position) -> Use {
        let Self { branches, from, .. } = self;
        Use { edge, flags: SiteFlags::empty(), branches, qualifier: false, name, expr, from, position }
    }
}

impl Builder<'_> {
    /// Tells an expression's parts what they are to it, before the walk reaches them.
    pub fn assign_roles(&mut self, form: ExprForm, note: Note, context: Context) {
        let node = note.node;
        let name = note.one(Part::Name).filter(|name| *name != node);
        let is_use = match form {
            ExprForm::Name | ExprForm::Bare | ExprForm::Member | ExprForm::Path => true,
            ExprForm::Overridden => {
                self.state(node).call = node;
                true
            }
            ExprForm::This | ExprForm::Super | ExprForm::Expected | ExprForm::TypeOf => self.state(node).call != 0,
            ExprForm::Named => note.traits().contains(Traits::FIELD),
            ExprForm::Call => {
                let callee = note.one(Part::Callee);
                if let Some((callee, body)) = callee.zip(note.one(Part::Body)) {
                    self.note_expansion(callee, body, context);
                }
                self.state(callee.map_or(node, |callee| self.core(callee))).call = node;
                callee.is_none() && !note.traits().contains(Traits::HIDDEN)
            }
            ExprForm::Apply if self.rules.types.named_by_arity => {
                self.state(self.core(node)).arity = note.all(Part::Item).count() as u8;
                false
            }
            _ => false,
        };
        // A shorthand such as `Point { x }` names a field and uses a variable with one token.
        if let Some(name) = name.filter(|name| Some(*name) != note.one(Part::Value)) {
            self.state(name).claimed = true;
        }
        if let Some(owner) = note.one(Part::Of).filter(|_| is_use) {
            let owner = self.state(self.core(owner));
            owner.qualifier = true;
            if form == ExprForm::Path {
                owner.want = Some(Want::Type);
            }
        }
        if is_use && !context.in_import {
            self.use_nodes.push(node);
        }
    }

    pub fn translate_uses(&mut self) {
        let nodes = std::mem::take(&mut self.use_nodes);
        let tokens = nodes.into_iter().filter(|node| !self.states[*node as usize].claimed).filter_map(|node| {
            let (form, note) = self.notes.expr(node)?;
            Some((note.one(Part::Name).unwrap_or(node), form, note))
        });
        // In source order the links of a chain come innermost first, so no translation has far to recurse.
        let mut tokens: Vec<_> = tokens.collect();
        tokens.sort_by_key(|(token, ..)| self.tree.start(*token));
        for (token, form, note) in tokens {
            let usage = self.translate_use(token, form, note);
            self.tables.facts.uses.extend(usage);
        }
    }

    fn translate_use(&mut self, token: NodeId, form: ExprForm, note: Note) -> Option<Use> {
        let (state, context) = (*self.state(note.node), self.context(note.node));
        let mut flags = state.flags;
        let mut expr = self.unnarrowed(note.node, 0);
        if form == ExprForm::Named {
            flags |= SiteFlags::WRITE | SiteFlags::MEMBER;
            expr = self.initialised_field(note.node, token)?;
        }
        let is_local = self.is_local(expr);
        if is_local && let Some((name, expr)) = self.rival_definition(expr) {
            let position = self.lines.position(self.tree.start(token));
            self.tables.facts.uses.push(Use { flags, ..context.usage(EdgeKind::References, name, expr, position) });
        }
        flags.set(SiteFlags::LOCAL, is_local);
        if state.call != 0 {
            expr = self.unnarrowed(state.call, 0);
        } else if is_local {
            return None;
        }
        flags |= if note.one(Part::Of).is_some() { SiteFlags::MEMBER } else { SiteFlags::empty() };
        Some(Use {
            edge: if state.call != 0 || form == ExprForm::Bare {
                EdgeKind::Calls
            } else {
                state.edge.unwrap_or(EdgeKind::References)
            },
            flags,
            branches: context.branches,
            qualifier: state.qualifier,
            name: self.name_at(token),
            expr,
            from: context.from,
            position: self.lines.position(self.tree.start(token)),
        })
    }

    /// The inner function that has the name of a local. Where definitions run, they are assignments too.
    fn rival_definition(&mut self, local: ExprId) -> Option<(NameId, ExprId)> {
        let facts = &self.tables.facts;
        let latest = if let Expr::Either(all) = facts.expr(local) { facts.exprs_in(all)[0] } else { local };
        let (Expr::Local(decl), true) = (facts.expr(latest), self.rules.scopes.executed_definitions) else {
            return None;
        };
        let Decl { name, scope, .. } = *facts.decl(decl);
        self.tables.member(scope, name).filter(|_| facts.scope(scope).kind == ScopeKind::Function)?;
        Some((name, self.tables.expr(Expr::Name { name, scope, want: Want::Value })))
    }

    /// A relation that the source does not write, and that sits at the symbol's name.
    pub fn push_implicit_use(&mut self, edge: EdgeKind, from: DeclId) {
        let Decl { name, symbol, .. } = *self.tables.facts.decl(from);
        let (flags, branches) = (SiteFlags::empty(), Branches::empty());
        let position = self.symbols[symbol as usize].position;
        self.tables.facts.uses.push(Use {
            edge,
            flags,
            branches,
            qualifier: false,
            name,
            expr: ExprId::NONE,
            from,
            position,
        });
    }

    pub fn is_local(&self, expr: ExprId) -> bool {
        match self.tables.facts.expr(expr) {
            Expr::Local(decl) => self.tables.facts.decl(decl).role != Role::Definition,
            Expr::Either(_) => true,
            _ => false,
        }
    }

    /// The field that a named argument of a struct literal sets.
    fn initialised_field(&mut self, node: NodeId, token: NodeId) -> Option<ExprId> {
        let ancestors = std::iter::successors(Some(node), |inner| Some(self.tree.parent(*inner)));
        let call =
            ancestors.take(3).find_map(|outer| self.notes.expr(outer).filter(|(form, _)| *form == ExprForm::Call))?;
        let ty = self.expr(call.1.one(Part::Callee)?);
        let (of, name) = (self.tables.expr(Expr::Instance(ty)), self.name_at(token));
        Some(self.tables.expr(Expr::Member { of, name, want: Want::Field }))
    }
}
