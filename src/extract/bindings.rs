//! Variables, parameters and the patterns that bind them.

use smallvec::SmallVec;

use super::builder::{Builder, Context, Pending};
use super::locals::Local;
use super::notes::Note;
use super::vocabulary::{ExprForm, Part, PatternForm, Reach};
use crate::facts::{Decl, DeclId, Expr, ExprId, NameId, Role, ScopeKind, Traits, Want};
use crate::model::{Kind, SiteFlags};
use crate::syntax::NodeId;

const MAX_PATTERN_DEPTH: usize = 16;

/// A declared name, and how it gets its share of the binding's value.
pub struct Bound<'t> {
    decl: DeclId,
    note: Note<'t>,
    steps: Projections,
    /// The declaration that gives the type or, with steps, the value: an earlier assignment, or a whole parameter.
    source: Option<DeclId>,
}

impl Bound<'_> {
    /// Its node and its declaration, unless that takes only a part of the value.
    pub fn whole(&self) -> Option<(NodeId, DeclId)> {
        self.steps.is_empty().then_some((self.note.node, self.decl))
    }
}

type Projections = SmallVec<[Projection; 1]>;

/// One step from a value to the part of it that a pattern binds.
#[derive(Clone, Copy)]
enum Projection {
    Item(u32),
    Field(NameId),
    Payload(NodeId, NameId),
}

impl<'t> Builder<'t> {
    pub fn reaches_class(&self, note: Note) -> bool {
        note.setting(|settings| settings.reach) == Some(Reach::Class)
    }

    /// Declares a binding's names. What initialises a single symbol belongs to it, hence the context returned.
    pub fn bind(&mut self, note: Note<'t>, context: Context) -> Option<Context> {
        let mut target = context;
        target.frame = self.locals.reached(context, note.setting(|settings| settings.reach), &self.tables)?;
        target.scope = self.locals.scope_of(target.frame);
        let is_member =
            self.locals.is_body(target.frame) && self.tables.facts.scope(target.scope).kind != ScopeKind::Function;
        let names = self.bound_names(note);
        let mut symbol = None;
        for (node, steps) in &names {
            let name = self.name_at(*node);
            if !name.is_some() || self.locals.is_nonlocal(target.frame, name) {
                self.state(*node).flags |= SiteFlags::WRITE;
                self.locals.reassigned.insert(self.tables.filed(name));
                continue;
            }
            self.state(*node).claimed = note.one(Part::Value) != Some(*node);
            let decl =
                Decl { name, role: Role::Variable, kind: Kind::Variable, scope: target.scope, ..Decl::default() };
            let decl = self.tables.declare(decl);
            let mut source = None;
            if is_member {
                symbol = self.publish_variable(decl, note, *node, target).then_some(decl);
            } else {
                source = self
                    .locals
                    .typed(target.frame, self.tables.filed(name))
                    .filter(|_| self.rules.types.narrowed_by_assignment && steps.is_empty());
                self.locals.add(target.frame, self.tables.filed(name), self.local(decl, note, *node, context));
            }
            self.pending.push(Pending::Bound(Bound { decl, note, steps: steps.clone(), source }));
        }
        let decl = symbol.filter(|_| names.len() == 1 && target.scope == context.scope)?;
        let inner =
            Context { from: decl, parent: self.tables.facts.decl(decl).symbol, extended: NameId::NONE, ..context };
        self.adopt_type(note, inner);
        Some(inner)
    }

    /// Makes a variable a member of its scope, and says whether that made a new symbol.
    fn publish_variable(&mut self, decl: DeclId, note: Note<'t>, node: NodeId, context: Context) -> bool {
        let Decl { name, scope, .. } = *self.tables.facts.decl(decl);
        let earlier = self.tables.member(scope, name).map(|earlier| *self.tables.facts.decl(earlier));
        let in_class = self.tables.facts.scope(scope).kind == ScopeKind::Class;
        let is_new = match earlier {
            Some(Decl { role: Role::Variable, symbol, kind, traits, .. }) => {
                *self.tables.decl_mut(decl) = Decl { symbol, kind, traits, ..*self.tables.facts.decl(decl) };
                false
            }
            // Assigning to a property or wrapping a function declares nothing.
            Some(Decl { role: Role::Definition, kind, .. })
                if kind.is_function() && self.rules.scopes.executed_definitions =>
            {
                return false;
            }
            _ => !in_class || self.tables.is_type_body(scope),
        };
        if is_new {
            let owner = self.tables.owner(scope).symbol;
            let parent = if in_class && owner != 0 { owner } else { context.parent };
            if in_class && !note.traits().contains(Traits::CONSTANT) {
                self.tables.decl_mut(decl).kind = Kind::Field;
            }
            self.describe(decl, note, None, node, Context { parent, ..context });
        }
        self.tables.publish(decl);
        is_new
    }

    fn local(&self, decl: DeclId, note: Note, name: NodeId, context: Context) -> Local {
        let value = note.one(Part::Value).unwrap_or(name);
        Local {
            decl,
            initialiser: self.tree.start(value)..self.tree.end(value),
            from: self.tree.end(value).max(self.tree.end(name)),
            until: context.arm_end,
            hoisted: note.traits().contains(Traits::HOISTED),
            typed: note.one(Part::Type).is_some(),
        }
    }

    pub fn bind_parameter(&mut self, note: Note<'t>, context: Context) {
        let scope = context.scope;
        let owner_id = self.tables.facts.scope(scope).owner;
        let owner = *self.tables.facts.decl(owner_id);
        let position = self.tables.lists[scope.index()].params.len();
        let mut traits = note.traits();
        let may_take_receiver =
            owner.kind == Kind::Method && !owner.traits.intersects(Traits::STATIC | Traits::RECEIVER);
        if self.rules.calls.receiver_first && may_take_receiver && position == 0 && !traits.contains(Traits::REST) {
            traits |= Traits::RECEIVER;
        }
        if note.one(Part::Value).is_some() {
            traits |= Traits::OPTIONAL;
        }
        let names = self.bound_names(note);
        let simple = names.first().filter(|(_, steps)| names.len() == 1 && steps.is_empty()).map(|(node, _)| *node);
        let unwritten = note.setting(|settings| settings.name.as_deref()).map(|name| self.tables.name(name));
        let name = simple.map_or(unwritten.unwrap_or_default(), |node| self.name_at(node));
        let name = note.one(Part::Alias).map_or(name, |label| self.label(label));
        let blank = Decl { role: Role::Parameter, kind: Kind::Variable, scope, ..Decl::default() };
        let parameter = self.tables.declare(Decl { name, traits, ..blank });
        self.pending.push(Pending::Bound(Bound { decl: parameter, note, steps: Projections::new(), source: None }));
        if traits.contains(Traits::RECEIVER) {
            self.tables.decl_mut(owner_id).traits |= Traits::RECEIVER;
        } else {
            self.tables.lists[scope.index()].params.push(parameter);
            if owner.kind.is_function() && owner.symbol != 0 {
                self.symbols[owner.symbol as usize].metrics.params = u16::try_from(position + 1).unwrap_or(u16::MAX);
            }
        }
        if let Some(name) = unwritten {
            self.locals.add(
                context.frame,
                self.tables.filed(name),
                Local { decl: parameter, until: u32::MAX, ..Local::default() },
            );
        }
        for (node, steps) in names {
            self.state(node).claimed = true;
            let name = self.name_at(node);
            let mut decl = parameter;
            if simple.is_none() {
                decl = self.tables.declare(Decl { name, role: Role::Variable, ..blank });
                self.pending.push(Pending::Bound(Bound { decl, note, steps, source: Some(parameter) }));
            }
            let local = self.local(decl, note, node, context);
            let from = if self.rules.scopes.executed_definitions { self.locals.body_start(context.frame) } else { 0 };
            self.locals.add(
                context.frame,
                self.tables.filed(name),
                Local { from: local.from.max(from), until: u32::MAX, ..local },
            );
        }
        if traits.contains(Traits::FIELD) {
            self.parameter_as_field(note, simple, position, context);
        }
    }

    fn label(&mut self, node: NodeId) -> NameId {
        self.state(node).claimed = true;
        if matches!(self.tree.text(node), "_" | ":") { NameId::NONE } else { self.name_at(node) }
    }

    /// A constructor's property, or without a name the field `0`, `1`, .. of a tuple type.
    fn parameter_as_field(&mut self, note: Note<'t>, node: Option<NodeId>, position: usize, context: Context) {
        let Some(frame) = self.locals.reached(context, Some(Reach::Class), &self.tables) else { return };
        let scope = self.locals.scope_of(frame);
        let name = match node {
            Some(node) => self.name_at(node),
            None => self.tables.made_name(&position.to_string()),
        };
        let decl =
            self.tables.declare(Decl { name, role: Role::Variable, kind: Kind::Field, scope, ..Decl::default() });
        match node {
            Some(node) => drop(self.publish_variable(decl, note, node, Context { scope, ..context })),
            None => self.tables.publish(decl),
        }
        self.pending.push(Pending::Bound(Bound { decl, note, steps: Projections::new(), source: None }));
    }

    /// Declares the type parameter `@name`, or adds bounds to the one that `@of` names.
    pub fn bind_type_parameter(&mut self, note: Note<'t>, context: Context) {
        let decl = if let Some(node) = note.one(Part::Name) {
            let decl = self.declare_type_parameter(node, context);
            // The extensions of a type see its parameters.
            if note.traits().contains(Traits::TYPE_VARIABLE) {
                self.tables.publish(decl);
            }
            Some(decl)
        } else {
            note.one(Part::Of).and_then(|node| self.local_at(node, context)).map(|local| local.decl)
        };
        self.pending.extend(decl.map(|decl| Pending::TypeParameter(decl, note)));
    }

    pub fn declare_type_parameter(&mut self, node: NodeId, context: Context) -> DeclId {
        self.state(node).claimed = true;
        let name = self.name_at(node);
        let decl = Decl { name, role: Role::TypeParameter, kind: Kind::Type, scope: context.scope, ..Decl::default() };
        let decl = self.tables.declare(decl);
        self.tables.lists[context.scope.index()].generics.push(decl);
        self.locals.add(context.frame, self.tables.filed(name), Local { decl, until: u32::MAX, ..Local::default() });
        decl
    }

    pub fn complete_type_parameter(&mut self, decl: DeclId, note: Note) {
        let mut bounds: SmallVec<[ExprId; 4]> = note.all(Part::Type).map(|bound| self.expr(bound)).collect();
        bounds.push(self.tables.facts.decl(decl).ty);
        self.tables.decl_mut(decl).ty = self.tables.all(&bounds);
    }

    /// Marks the targets as written. With a `@value`, an untyped local may hold that too from here on.
    pub fn assign(&mut self, note: Note<'t>, context: Context) {
        for (node, steps) in self.bound_names(note) {
            self.state(node).flags |= SiteFlags::WRITE;
            let earlier = note.one(Part::Value).and_then(|_| self.local_at(node, context));
            let Some(earlier) = earlier else {
                if note
                    .one(Part::Value)
                    .is_some_and(|value| !matches!(self.notes.expr(value), Some((ExprForm::Nothing, _))))
                {
                    let name = self.name_at(node);
                    self.locals.reassigned.insert(self.tables.filed(name));
                }
                continue;
            };
            if earlier.typed {
                continue;
            }
            let variable =
                Decl { role: Role::Variable, traits: Traits::empty(), ..*self.tables.facts.decl(earlier.decl) };
            let decl = self.tables.declare(variable);
            let local = Local { until: 0, ..self.local(decl, note, node, context) };
            self.locals.add_beside(context.frame, self.tables.filed(variable.name), local);
            self.pending.push(Pending::Bound(Bound { decl, note, steps, source: None }));
        }
    }

    /// Adds an unknown value to the untyped variables that some function assigns from afar, as after `global x`.
    pub fn open_reassigned(&mut self) {
        if self.locals.reassigned.is_empty() {
            return;
        }
        for id in (0..self.tables.facts.decls.len() as u32).map(DeclId) {
            let Decl { name, role, scope, ty, value, .. } = *self.tables.facts.decl(id);
            let is_field = self.tables.facts.scope(scope).kind == ScopeKind::Class;
            if role == Role::Variable
                && !is_field
                && !ty.is_some()
                && self.locals.reassigned.contains(&self.tables.filed(name))
            {
                self.tables.decl_mut(id).value = self.tables.either(&[value, ExprId::NONE]);
            }
        }
    }

    pub fn declare_nonlocal(&mut self, note: Note, context: Context) {
        for node in note.all(Part::Name) {
            self.state(node).claimed = true;
            let name = self.name_at(node);
            self.locals.add_nonlocal(context.frame, name);
        }
    }

    fn bound_names(&mut self, note: Note) -> SmallVec<[(NodeId, Projections); 1]> {
        let mut names: SmallVec<_> = note.one(Part::Name).map(|name| (name, Projections::new())).into_iter().collect();
        if let Some(pattern) = note.one(Part::Pattern) {
            self.destructure(pattern, &Projections::new(), 0, &mut names);
        }
        names
    }

    fn destructure(
        &mut self,
        node: NodeId,
        steps: &Projections,
        depth: usize,
        names: &mut SmallVec<[(NodeId, Projections); 1]>,
    ) {
        let Some((form, note)) = self.notes.pattern(node).filter(|_| depth < MAX_PATTERN_DEPTH) else {
            match self.notes.expr(node) {
                Some((ExprForm::Name, _)) => names.push((node, steps.clone())),
                _ => self.state(self.core(node)).flags |= SiteFlags::WRITE,
            }
            return;
        };
        let then = |step: Projection| steps.iter().copied().chain([step]).collect::<Projections>();
        match form {
            PatternForm::Name => names.push((node, steps.clone())),
            PatternForm::Value => {}
            PatternForm::Same => note.all(Part::Of).for_each(|inner| self.destructure(inner, steps, depth + 1, names)),
            PatternForm::Tuple => {
                for (index, item) in note.all(Part::Item).enumerate() {
                    self.destructure(item, &then(Projection::Item(index as u32)), depth + 1, names);
                }
            }
            PatternForm::Field => {
                let Some(label) = note.one(Part::Name) else { return };
                self.state(label).claimed = true;
                let field = self.name_at(label);
                let steps = match steps.last() {
                    Some(&Projection::Payload(case, NameId::NONE)) => {
                        steps[..steps.len() - 1].iter().copied().chain([Projection::Payload(case, field)]).collect()
                    }
                    _ => then(Projection::Field(field)),
                };
                match note.one(Part::Of) {
                    Some(inner) => self.destructure(inner, &steps, depth + 1, names),
                    None => names.push((label, steps)),
                }
            }
            PatternForm::Case => {
                let Some(case) = note.one(Part::Type) else { return };
                for (index, item) in note.all(Part::Item).enumerate() {
                    // A field pattern fills in its own name.
                    let by_name = matches!(self.notes.pattern(item), Some((PatternForm::Field, _)));
                    let field = if by_name { NameId::NONE } else { self.tables.made_name(&index.to_string()) };
                    self.destructure(item, &then(Projection::Payload(case, field)), depth + 1, names);
                }
            }
        }
    }

    /// As in `address, err := url.Parse(base + path)`.
    fn is_first_result(&self, steps: &[Projection], value: NodeId) -> bool {
        matches!(steps, [Projection::Item(0)]) && self.is_composed(value) && self.literal(value).is_none()
    }

    pub fn complete_binding(&mut self, bound: &Bound) {
        let Bound { decl, note, ref steps, source } = *bound;
        let declared = note.one(Part::Type).map_or(ExprId::NONE, |node| self.expr(node));
        let declared = self.with_declarator(declared, note.one(Part::Pattern));
        let assigned = note.one(Part::Value);
        if let Some(value) = assigned.filter(|_| declared.is_some()) {
            self.expect_type(value, declared);
        }
        let text =
            assigned.filter(|it| note.via().is_empty() && (steps.is_empty() || self.is_first_result(steps, *it)));
        text.into_iter().for_each(|it| self.may_keep_text(decl, it));
        let matters = !declared.is_some()
            || self.rules.types.narrowed_by_assignment
            || self.rules.types.placeholders && note.one(Part::Type).is_some_and(|ty| self.tree.text(ty).contains('_'));
        let mut value = assigned.filter(|_| matters).map_or(ExprId::NONE, |node| self.expr(node));
        self.flowing.initialised.extend(assigned.filter(|_| !matters && steps.is_empty()).map(|node| (decl, node)));
        value = self.through(value, note.via());
        let mut ty = declared;
        match source {
            Some(whole) if !steps.is_empty() || !self.tables.facts.decl(whole).name.is_some() => {
                (ty, value) = (ExprId::NONE, self.tables.expr(Expr::Local(whole)));
            }
            Some(earlier) if !ty.is_some() => ty = self.tables.facts.decl(earlier).ty,
            _ if ty.is_some() && !steps.is_empty() => {
                (ty, value) = (ExprId::NONE, self.tables.expr(Expr::Instance(ty)))
            }
            _ => {}
        }
        for step in steps.iter().filter(|_| value.is_some()).copied().collect::<Projections>() {
            let part = match step {
                Projection::Item(index) => Expr::Item { of: value, index },
                Projection::Field(name) => Expr::Member { of: value, name, want: Want::Value },
                Projection::Payload(case, field) => Expr::Payload { of: value, case: self.expr(case), field },
            };
            value = self.tables.expr(part);
        }
        let bound = self.tables.decl_mut(decl);
        (bound.ty, bound.value) = (ty, value);
        if bound.role == Role::Parameter {
            self.retype(decl, note.node);
        }
    }
}
