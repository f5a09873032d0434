//! What a framework makes at run time: types that no declaration gives, generated members, and keys that name fields.

mod fields;
mod members;
pub mod recipe;
pub mod spelling;

use recipe::{Inputs, Step};

use super::builder::{Builder, Context};
use super::notes::Note;
use super::vocabulary::{Head, Part};
use crate::facts::{Decl, DeclId, Expr, ExprId, Role, ScopeKind, Traits};
use crate::model::EdgeKind;
use crate::syntax::NodeId;

impl<'t> Builder<'t> {
    /// Runs once all declarations are complete.
    pub fn complete_data(&mut self) {
        let notes = std::mem::take(&mut self.data);
        let with = |wanted: fn(Head) -> bool| notes.iter().copied().filter(move |note| wanted(note.head));
        with(|head| head == Head::Typed).for_each(|note| self.use_named_class(note));
        self.generate_members(with(|head| matches!(head, Head::Member(_))).flat_map(Note::each));
        self.translate_fields(with(|head| head == Head::Field));
    }

    /// `expr`, with the value that a `@typed` pattern gives its node.
    pub fn typed(&mut self, node: NodeId, expr: ExprId, depth: u32) -> ExprId {
        match self.given_value(node, depth) {
            None => expr,
            // It only counts where the expression's own value is unknown, and may be wrong there.
            Some((value, true)) => {
                let of = self.tables.either(&[value, ExprId::NONE]);
                self.tables.expr(Expr::Typed { of, value: expr })
            }
            Some((value, false)) => self.tables.expr(Expr::Typed { of: expr, value }),
        }
    }

    /// The same for a parameter, or for the result of a function.
    pub fn retype(&mut self, decl: DeclId, node: NodeId) {
        let Some((value, _)) = self.given_value(node, 0) else { return };
        let Decl { ty, role, .. } = *self.tables.facts.decl(decl);
        if role == Role::Parameter && !ty.is_some() {
            self.tables.decl_mut(decl).value = self.tables.expr(Expr::Typed { of: ExprId::NONE, value });
        } else {
            let value = self.tables.expr(Expr::TypeOf(value));
            self.tables.decl_mut(decl).ty = self.tables.expr(Expr::Typed { of: ty, value });
        }
    }

    /// Also says whether the pattern is `optional`.
    fn given_value(&mut self, node: NodeId, depth: u32) -> Option<(ExprId, bool)> {
        let note = self.notes.get(node, Head::Typed)?.each().next()?;
        let recipe = note.setting(|settings| settings.value.as_ref())?;
        let key = self.names_in(note, Part::Key).first().map_or("", |found| found.name);
        let value = self.cook(note, recipe, Inputs { key, depth, ..Inputs::default() });
        value.is_some().then(|| (value, note.traits().contains(Traits::OPTIONAL)))
    }

    /// A text that names a class uses it.
    fn use_named_class(&mut self, note: Note<'t>) {
        let Some(note) = note.each().next() else { return };
        let start = note.setting(|settings| settings.value.as_ref()).and_then(|recipe| recipe.0.first());
        let (Some(start @ Step::Class(_)), Some(&found)) = (start, self.names_in(note, Part::Key).first()) else {
            return;
        };
        let expr = self.cook_step(note, start, ExprId::NONE, Inputs { key: found.name, ..Inputs::default() });
        let (context, state) = (self.context(note.node), *self.state(note.node));
        self.state(found.node).claimed = true;
        let name = self.tables.facts.last_name(expr).to_owned();
        let (edge, name) = (state.edge.unwrap_or(EdgeKind::References), self.tables.made_name(&name));
        let usage = context.usage(edge, name, expr, self.lines.position(found.at));
        self.tables.facts.uses.push(usage);
    }

    /// An `@extension` whose type a recipe gives, as the name of a table gives its model.
    pub fn extend_owner(&mut self, note: Note<'t>, context: Context) -> Option<Context> {
        let recipe = note.setting(|settings| settings.owner.as_ref())?;
        let key = self.names_in(note, Part::Key).first()?.name;
        let ty = self.cook(note, recipe, Inputs { key, ..Inputs::default() });
        let extension =
            Decl { role: Role::Extension, traits: Traits::DERIVED, ty, scope: context.scope, ..Decl::default() };
        let from = self.tables.declare(extension);
        let scope = self.tables.open_scope(from, ScopeKind::Class, context.scope);
        let extended = self.tables.facts.last_name(ty).to_owned();
        let extended = self.tables.made_name(&extended);
        Some(self.locals.open_scope(Context { scope, extended, from, ..context }, 0))
    }
}
