//! What one file declares and uses, in language-neutral form.
//!
//! Extraction writes facts and resolution reads them. They hold no syntax, and only uses have positions, so an edit
//! that moves a declaration leaves it equal.

mod columns;
mod decl;
mod expr;
mod flows;
mod ids;
mod lengths;
mod members;
mod port;
mod routing;

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

pub use decl::{Decl, Role, Scope, ScopeKind, Traits};
pub use expr::{Expr, Use, Want};
pub use flows::{Flows, Inflow, Slot, TAKES, Way};
pub use ids::{DeclId, ExprId, List, NameId, ScopeId};
pub use port::{CONTEXT, DOT, ELEMENT, HELPER, NAME, Port, SETTING, SUBTYPES, TEMPLATE, WHOLE, context_key};
pub use routing::{Child, Filter, Guard, HTTP, Mount, Place, ROUTE_NAME, Request, Route, Routing};

use crate::languages::Language;

/// The target of an extension of all types that meet a bound.
pub const ANY_TYPE: &str = "*";

/// All that resolution needs of a file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Facts {
    #[serde(with = "crate::languages::by_id")]
    pub language: &'static Language,
    /// The package or namespace that the whole file declares itself part of.
    pub package: NameId,
    /// Every name, end to end.
    pub name_text: String,
    #[serde(with = "lengths")]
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
    pub provides: Vec<Port>,
    pub requests: Vec<Port>,
    pub flows: Flows,
    pub routing: Routing,
    /// The members of all scopes by their name, made on first use.
    #[serde(skip)]
    pub by_name: OnceLock<members::ByName>,
    /// The extensions by the name of what they extend, made on first use.
    #[serde(skip)]
    pub by_extended_name: OnceLock<Vec<DeclId>>,
}

impl Facts {
    pub fn name(&self, id: NameId) -> &str {
        let start = id.index().checked_sub(1).map_or(0, |before| self.name_ends[before]);
        &self.name_text[start as usize..self.name_ends[id.index()] as usize]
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
                Expr::ClassNamed { path, .. } => {
                    return self.name(path).rsplit(['.', ':', '\\']).next().unwrap_or_default();
                }
                Expr::Apply { of, .. } | Expr::Instance(of) | Expr::Typed { of, .. } => expr = of,
                _ => return "",
            }
        }
    }
}
