//! Declarations in the manner of C, where the type comes first and each name may add to it.

use super::builder::{Builder, Context};
use super::notes::Note;
use super::vocabulary::{Part, PatternForm};
use crate::facts::{Expr, ExprId};
use crate::model::EdgeKind;
use crate::syntax::NodeId;

impl Builder<'_> {
    /// Wraps a type in the built-in ones that the patterns of a declarator name, as `*p` does in a pointer.
    pub fn with_declarator(&mut self, mut ty: ExprId, mut declarator: Option<NodeId>) -> ExprId {
        while let Some((PatternForm::Same, note)) =
            declarator.filter(|_| ty.is_some()).and_then(|node| self.notes.pattern(node))
        {
            if let Some(wrapper) = note.setting(|settings| settings.name.as_deref()) {
                let wrapper = self.tables.name(wrapper);
                let (of, args) = (self.tables.expr(Expr::Builtin(wrapper)), self.tables.list(&[ty]));
                ty = self.tables.expr(Expr::Apply { of, args });
            }
            declarator = note.one(Part::Of).filter(|inner| *inner > note.node);
        }
        ty
    }

    /// Moves a `@type` that was walked before its declaration into that declaration's context.
    pub fn adopt_type(&mut self, note: Note, inner: Context) {
        let Some(ty) = note.one(Part::Type).filter(|ty| *ty < note.node) else { return };
        if !self.notes.is_definition(ty) && !self.bodies.contains_key(&ty) {
            self.contexts.push(inner);
            let (old, new) = (self.state(ty).context, self.contexts.len() as u32 - 1);
            let states = &mut self.states[ty as usize..self.tree.subtree(ty).end as usize];
            states.iter_mut().filter(|state| state.context == old).for_each(|state| state.context = new);
        }
    }

    /// A call whose callee is an [`Expr::Instance`].
    pub fn complete_construction(&mut self, note: Note) {
        let Some(ty) = note.one(Part::Type) else { return };
        let (made, items) = (self.expr(ty), self.items(note, 0));
        let (callee, args) = (self.tables.expr(Expr::Instance(made)), self.tables.list(&items));
        let (token, context) = (self.last_token(ty), self.context(note.node));
        let (name, call) = (self.name_at(token), self.tables.expr(Expr::Call { callee, args }));
        let usage = context.usage(EdgeKind::Calls, name, call, self.lines.position(self.tree.start(token)));
        self.tables.facts.uses.push(usage);
    }
}
