//! The members that a framework generates. Each is no symbol, and stands for the one that it is made from.

use rustc_hash::{FxHashMap, FxHashSet};

use super::recipe::Inputs;
use super::spelling::spelled;
use crate::extract::builder::Builder;
use crate::extract::notes::Note;
use crate::extract::vocabulary::{Head, Part};
use crate::facts::{Decl, Expr, ExprId, Role, ScopeId, ScopeKind, Traits};
use crate::model::{Kind, Position};

#[derive(Default)]
struct Generated {
    /// The file's symbols by where their names are written.
    symbols: FxHashMap<Position, u32>,
    /// The bodies of the generated classes, and of the extensions that hold members for other classes.
    classes: FxHashMap<(ScopeId, String), ScopeId>,
    extensions: FxHashMap<ExprId, ScopeId>,
    /// Several patterns may ask for one member.
    made: FxHashSet<(ScopeId, String, Kind, bool, u32)>,
}

impl<'t> Builder<'t> {
    pub(super) fn generate_members(&mut self, notes: impl Iterator<Item = Note<'t>>) {
        let (mut notes, mut generated) = (notes.peekable(), Generated::default());
        if notes.peek().is_some() {
            generated.symbols = self.symbols.iter().map(|symbol| symbol.position).zip(0..).skip(1).collect();
        }
        for note in notes {
            self.generate(note, &mut generated);
        }
    }

    fn generate(&mut self, note: Note<'t>, generated: &mut Generated) -> Option<()> {
        let Head::Member(kind) = note.head else { return None };
        let around = self.receiver_scope(self.context(note.node).scope)?;
        let key = note.one(Part::Key).map_or("", |key| self.literal(key).unwrap_or(self.tree.text(key)));
        let scope = self.body_for(note, around, key, generated)?;
        let symbol = self.made_from(note, around, generated);
        let source = [Part::Alias, Part::Name].into_iter().find(|part| note.one(*part).is_some());
        let written = source.map_or(Some(""), |part| Some(self.names_in(note, part).first()?.name))?;
        let recipe = note.setting(|settings| settings.value.as_ref());
        let inputs = Inputs { key, this: scope, ..Inputs::default() };
        let value = recipe.map_or(ExprId::NONE, |recipe| self.cook(note, recipe, inputs));

        let mut traits = note.traits() | Traits::DERIVED | Traits::EXPORTED;
        let runs = self.symbols[symbol as usize].kind.is_function() || traits.contains(Traits::CONSTRUCTOR);
        traits.set(Traits::RUNS, runs);
        for form in note.setting(|settings| Some(&settings.names))? {
            let text = spelled(form, written);
            let name = self.tables.made_name(&text);
            // What the class writes itself takes the place of a generated method or class.
            let own = self.tables.member(scope, name).map(|own| *self.tables.facts.decl(own));
            let is_replaced = own.is_some_and(|own| {
                own.kind == kind && kind != Kind::Field && !own.traits.intersects(Traits::DERIVED | Traits::CONSTRUCTOR)
            });
            if is_replaced
                || !generated.made.insert((scope, text.clone(), kind, traits.contains(Traits::WRITE), symbol))
            {
                continue;
            }
            let role = if kind == Kind::Field { Role::Variable } else { Role::Definition };
            let member = Decl { name, role, kind, traits: traits - Traits::REST, scope, symbol, ..Decl::default() };
            let member = self.tables.declare(member);
            self.tables.publish(member);
            if kind.is_class() {
                let body = self.tables.open_scope(member, ScopeKind::Class, scope);
                self.tables.lists[body.index()].bases.extend(value.is_some().then_some(value));
                generated.classes.insert((scope, text), body);
                continue;
            }
            self.tables.decl_mut(member).value = value;
            if kind.is_function() && traits.intersects(Traits::WRITE | Traits::REST) {
                let body = self.tables.open_scope(member, ScopeKind::Function, scope);
                let (role, kind, traits) = (Role::Parameter, Kind::Variable, traits & Traits::REST);
                let parameter = self.tables.declare(Decl { role, kind, traits, scope: body, ..Decl::default() });
                self.tables.lists[body.index()].params.push(parameter);
            }
        }
        Some(())
    }

    /// The body that a member goes into: that of the class `around` it, of a class within that, or of an extension.
    fn body_for(&mut self, note: Note, around: ScopeId, key: &'t str, generated: &mut Generated) -> Option<ScopeId> {
        let Some(recipe) = note.setting(|settings| settings.owner.as_ref()) else { return Some(around) };
        let ty = Some(self.cook(note, recipe, Inputs { key, ..Inputs::default() })).filter(|ty| ty.is_some())?;
        if let Expr::ClassNamed { path, .. } = self.tables.facts.expr(ty) {
            let written = self.tables.member(around, path).map(|inner| self.tables.facts.decl(inner));
            let inner = generated.classes.get(&(around, self.tables.facts.name(path).to_owned())).copied();
            if let Some(body) = inner.or(written.filter(|inner| inner.kind.is_class()).map(|inner| inner.body)) {
                return Some(body);
            }
        }
        Some(*generated.extensions.entry(ty).or_insert_with(|| {
            let extension = Decl { role: Role::Extension, traits: Traits::DERIVED, ty, ..Decl::default() };
            let extension = self.tables.declare(extension);
            self.tables.open_scope(extension, ScopeKind::Class, ScopeId::NONE)
        }))
    }

    /// The symbol that `@name` declares, or 0.
    fn made_from(&mut self, note: Note, around: ScopeId, generated: &Generated) -> u32 {
        let Some(node) = note.one(Part::Name) else { return 0 };
        let declared = generated.symbols.get(&self.lines.position(self.tree.start(node))).copied();
        let name = self.name_at(node);
        let repeated = || Some(self.tables.facts.decl(self.tables.member(around, name)?).symbol);
        declared.or_else(repeated).unwrap_or(0)
    }
}
