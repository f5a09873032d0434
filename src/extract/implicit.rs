//! Calls that are not written as calls, such as `a + b`, `rows[0]` and `for row in rows`.
//!
//! Most have a number or a list as their receiver, so a use is kept small: its name is the members that it may run, and
//! its expression is the receiver, or a tuple of that and the arguments.

use rustc_hash::FxHashSet;

use super::builder::Builder;
use super::notes::Note;
use super::vocabulary::{ExprForm, Part};
use crate::facts::{Expr, ExprId, Role, ScopeId, Use};
use crate::model::{EdgeKind, SiteFlags};

/// How many variables are followed to see that a receiver is a literal.
const MAX_DEPTH: usize = 4;

impl<'t> Builder<'t> {
    /// Runs once all variables have their values.
    pub fn translate_implicit_calls(&mut self) {
        let mut seen = FxHashSet::default();
        for note in std::mem::take(&mut self.implicit) {
            // One site stands for all alike in its function and branch.
            let usage = self.implicit_call(note).filter(|it| seen.insert((it.from, it.name, it.expr, it.branches)));
            self.tables.facts.uses.extend(usage);
        }
    }

    fn implicit_call(&mut self, note: Note<'t>) -> Option<Use> {
        let (receiver, operator) = (note.one(Part::Of)?, note.one(Part::Operator));
        let table = note.setting(|settings| Some(&settings.calls[..]).filter(|calls| !calls.is_empty()))?;
        let members = match table {
            [only] => only,
            pairs => pairs.chunks(2).find(|pair| Some(&*pair[0]) == operator.map(|it| self.tree.text(it)))?.get(1)?,
        };
        if matches!(self.notes.expr(receiver)?, (ExprForm::Literal | ExprForm::Tuple, _)) {
            return None;
        }
        let mut expr = Some(self.expr(receiver)).filter(|expr| !self.is_plain(*expr, 0))?;
        if note.one(Part::Item).is_some() {
            let mut operands = self.items(note, 0);
            operands.insert(0, expr);
            let operands = self.tables.list(&operands);
            expr = self.tables.unshared(Expr::Tuple(operands));
        }
        let context = self.context(note.node);
        let position = self.lines.position(self.tree.start(operator.unwrap_or(note.node)));
        Some(Use {
            flags: SiteFlags::IMPLICIT,
            ..context.usage(EdgeKind::Calls, self.tables.name(members), expr, position)
        })
    }

    fn is_standard_type(&self, ty: ExprId) -> bool {
        let facts = &self.tables.facts;
        match facts.expr(if let Expr::Apply { of, .. } = facts.expr(ty) { of } else { ty }) {
            Expr::Builtin(_) | Expr::Nothing | Expr::Tuple(_) => true,
            // Where each name must be imported, one that is not is the language's own.
            Expr::Name { name, scope: ScopeId::NONE, .. } => {
                !self.rules.namespaces.shared
                    && !self.rules.imports.unlisted
                    && self.tables.lists[0].globs.is_empty()
                    && self.tables.member(ScopeId::NONE, name).is_none()
                    && facts.name(name).starts_with(char::is_lowercase)
            }
            _ => false,
        }
    }

    /// Whether the file alone shows that a value is no object of the project, or that nothing can be learned of it.
    fn is_plain(&self, expr: ExprId, depth: usize) -> bool {
        let facts = &self.tables.facts;
        let is_plain = |inner| depth < MAX_DEPTH && self.is_plain(inner, depth + 1);
        match facts.expr(expr) {
            Expr::Unknown | Expr::Nothing | Expr::Tuple(_) => true,
            Expr::Instance(ty) => self.is_standard_type(ty),
            Expr::Either(values) => facts.exprs_in(values).iter().copied().all(is_plain),
            Expr::Local(local) => match facts.decl(local) {
                typed if typed.ty.is_some() => self.is_standard_type(typed.ty),
                untyped => untyped.role == Role::Variable && is_plain(untyped.value),
            },
            _ => false,
        }
    }
}
