//! What one file declares and uses, in language-neutral form.
//!
//! Extraction writes facts and resolution reads them. They hold no syntax, and only uses have positions, so an edit
//! that moves a declaration leaves it equal.

mod columns;
mod decl;
mod expr;
mod ids;

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

pub use decl::{Decl, Role, Scope, ScopeKind, Traits};
pub use expr::{Expr, Use, Want};
pub use ids::{DeclId, ExprId, List, NameId, ScopeId};

use crate::languages::Language;
use crate::model::Key;

/// All that resolution needs of a file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Facts {
    #[serde(with = "crate::languages::by_id")]
    pub language: &'static Language,
    /// The package or namespace that the whole file declares itself part of.
    pub package: NameId,
    /// Every name, end to end.
    pub name_text: String,
    pub name_ends: Vec<u32>,
    /// For each symbol, a hash of its qualified name and ordinal.
    pub symbol_ids: Vec<u32>,
    /// The first is the file's.
    pub scopes: Vec<Scope>,
    /// The first is the file.
    pub decls: Vec<Decl>,
    pub decl_lists: Vec<DeclId>,
    /// The first is [`Expr::Unknown`].
    pub exprs: Vec<Expr>,
    pub expr_lists: Vec<ExprId>,
    /// In source order.
    #[serde(with = "columns")]
    pub uses: Vec<Use>,
    /// The members of all scopes by the key of their name, made on first use.
    #[serde(skip)]
    pub by_name: OnceLock<Vec<(Key, DeclId)>>,
}

impl Facts {
    pub fn name(&self, id: NameId) -> &str {
        &self.name_text[self.name_range(id)]
    }

    fn name_range(&self, id: NameId) -> std::ops::Range<usize> {
        let start = id.index().checked_sub(1).map_or(0, |before| self.name_ends[before]);
        start as usize..self.name_ends[id.index()] as usize
    }

    pub fn scope(&self, id: ScopeId) -> &Scope {
        &self.scopes[id.index()]
    }

    pub fn decl(&self, id: DeclId) -> &Decl {
        &self.decls[id.index()]
    }

    pub fn expr(&self, id: ExprId) -> Expr {
        self.exprs[id.index()]
    }

    pub fn decls_in(&self, list: List<DeclId>) -> &[DeclId] {
        list.within(&self.decl_lists)
    }

    pub fn exprs_in(&self, list: List<ExprId>) -> &[ExprId] {
        list.within(&self.expr_lists)
    }

    /// The members of `scope` that have this name, in source order.
    pub fn members_named(&self, scope: ScopeId, name: &str) -> &[DeclId] {
        let members = self.decls_in(self.scope(scope).members);
        let name_of = |id: &DeclId| &self.name_text.as_bytes()[self.name_range(self.decl(*id).name)];
        // Names differ early, so a plain loop beats a call to `memcmp`.
        let rest = &members[members.partition_point(|id| name_of(id).iter().lt(name.as_bytes()))..];
        &rest[..rest.iter().take_while(|id| name_of(id) == name.as_bytes()).count()]
    }

    /// The members of this name, scope by scope.
    pub fn members_anywhere<'f, 'n>(&'f self, name: &'n str) -> impl Iterator<Item = DeclId> + use<'f, 'n> {
        let name_of = |id: DeclId| self.name(self.decl(id).name);
        let by_name = self.by_name.get_or_init(|| {
            let members = self.scopes.iter().flat_map(|scope| self.decls_in(scope.members));
            let mut keyed: Vec<_> = members.map(|&id| (Key::of(0, name_of(id)), id)).collect();
            keyed.sort_by_key(|&(key, _)| key);
            keyed
        });
        let wanted = Key::of(0, name);
        let from_first = by_name[by_name.partition_point(|&(key, _)| key < wanted)..].iter();
        from_first.take_while(move |&&(key, _)| key == wanted).map(|&(_, id)| id).filter(move |&id| name_of(id) == name)
    }

    /// `scope` and those around it, innermost first.
    pub fn scopes_around(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&inner| inner.is_some().then(|| self.scope(inner).parent))
    }

    /// What a short chain of members and calls starts from.
    pub fn root_of(&self, expr: ExprId) -> ExprId {
        let inner = |outer: &ExprId| match self.expr(*outer) {
            Expr::Member { of, .. } | Expr::Call { callee: of, .. } => Some(of),
            _ => None,
        };
        std::iter::successors(Some(expr), inner).take(16).last().unwrap_or(expr)
    }

    /// The name that an expression ends in, as `Vec` for `std::vec::Vec<T>`.
    pub fn last_name(&self, mut expr: ExprId) -> &str {
        loop {
            match self.expr(expr) {
                Expr::Name { name, .. } | Expr::Member { name, .. } | Expr::Builtin(name) => return self.name(name),
                Expr::Local(decl) => return self.name(self.decl(decl).name),
                Expr::Apply { of, .. } | Expr::Instance(of) => expr = of,
                _ => return "",
            }
        }
    }
}
