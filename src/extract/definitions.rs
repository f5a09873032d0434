//! Functions, types, modules and extensions: the declarations that have a body.

use smallvec::SmallVec;

use super::builder::{Builder, Context, Pending};
use super::notes::Note;
use super::vocabulary::{ExprForm, Head, Part, PatternForm, Reach};
use crate::facts::{Decl, DeclId, Expr, ExprId, List, NameId, Role, ScopeId, ScopeKind, Traits, Want};
use crate::languages::file_name;
use crate::model::{Branches, EdgeKind, Kind, Visibility};
use crate::syntax::NodeId;

/// Deeper definitions are no symbols, as each one's name holds those of all its parents.
const MAX_NESTING: usize = 64;

impl<'t> Builder<'t> {
    pub fn define(&mut self, kind: Kind, note: Note<'t>, mut context: Context) -> Option<Context> {
        if self.tables.facts.scopes_around(context.scope).nth(MAX_NESTING).is_some() {
            self.unread.push(self.tree.start(note.node));
            return None;
        }
        let owner = self.holder(note.one(Part::Owner), context);
        if owner.is_none() && note.traits().contains(Traits::OPTIONAL) {
            return None;
        }
        let (name_node, qualifier) = note.one(Part::Name).map(|node| self.declared_name(node)).unzip();
        let name = match note.setting(|settings| settings.name.as_deref()) {
            Some("{stem}") => self.tables.name(file_name(self.path).split('.').next()?),
            Some(name) => self.tables.name(name),
            None => self.name_at(name_node?),
        };
        if !name.is_some() {
            return None;
        }
        name_node.into_iter().for_each(|node| self.state(node).claimed = true);
        // What a macro's body defines has no name until the macro is used.
        if self.rules.scopes.textual_macros && self.symbols[context.parent as usize].kind == Kind::Macro {
            return None;
        }
        if matches!(kind, Kind::Section | Kind::Key) {
            return self.outline(kind, name, note, context);
        }
        let lexical = context;
        if note.setting(|settings| settings.reach) == Some(Reach::File) {
            context = Context { scope: ScopeId::NONE, parent: 0, extended: NameId::NONE, ..context };
        }
        if let Some(holder) = owner {
            // The `View.render` that is assigned to is no use of the member.
            name_node.into_iter().for_each(|node| self.state(self.tree.parent(node)).claimed = true);
            context = self.enter_holder(holder, context);
        } else if let Some(owner) = note.one(Part::Owner).or(qualifier.flatten()) {
            let extension;
            (extension, context) = self.open_extension(Some(owner), Traits::empty(), context);
            self.pending.push(Pending::Owner(extension, owner));
        }
        let kind = if kind == Kind::Function && self.tables.is_type_body(context.scope) { Kind::Method } else { kind };

        // `const f = () => ..` is one function: the closure lends it its parameters and body.
        let value = note.one(Part::Value).map(|value| self.unwrapped(value));
        let adopted = value.and_then(|value| self.notes.expr(value)).filter(|(form, _)| match form {
            ExprForm::Closure => kind.is_function() && !note.traits().contains(Traits::ALIAS),
            ExprForm::Class | ExprForm::Object => kind.is_class(),
            _ => false,
        });
        let adopted = adopted.map(|(_, note)| note);
        let class = if context.extended.is_some() { context.extended } else { self.tables.owner(context.scope).name };
        let names_class = || self.tables.facts.name(class).rsplit('.').next() == Some(self.tables.facts.name(name));
        let mut traits = Traits::empty();
        traits.set(
            Traits::CONSTRUCTOR,
            self.rules.constructors.named_after_class && kind == Kind::Method && names_class(),
        );
        let decl = self.tables.declare(Decl { name, kind, traits, scope: context.scope, ..Decl::default() });
        if !self.continues_function(decl, note) {
            self.describe(decl, note, adopted, name_node.unwrap_or(note.node), context);
            context = self.publish_definition(decl, context);
            self.publish_synonym(decl, note);
        }
        self.bodies.extend(adopted.map(|inner| (inner.node, decl)));
        self.pending.push(Pending::Definition(decl, note));
        let Decl { symbol, traits, .. } = *self.tables.facts.decl(decl);
        if traits.contains(Traits::TYPE_VARIABLE) {
            self.tables.lists[context.scope.index()].generics.push(decl);
        }

        if kind == Kind::Method {
            self.push_implicit_use(EdgeKind::Overrides, decl);
        }
        if self.rules.inheritance.structural_interfaces && matches!(kind, Kind::Struct | Kind::Type) {
            self.push_implicit_use(EdgeKind::Implements, decl);
        }

        let scope_kind = match kind {
            Kind::Function | Kind::Method | Kind::Macro | Kind::Route => ScopeKind::Function,
            Kind::Module => ScopeKind::Module,
            _ => ScopeKind::Class,
        };
        let has_members = kind != Kind::Macro || note.one(Part::Body).is_some();
        let context = Context { from: decl, parent: symbol, extended: NameId::NONE, ..context };
        if !has_members {
            return Some(context);
        }
        let holder = adopted.unwrap_or(note);
        self.mark_bases(holder);
        let around = if context.scope.is_some() { context.scope } else { lexical.scope };
        let inner = self.open_body(decl, scope_kind, holder, Context { scope: around, ..context });
        for name in note.all(Part::Generic) {
            self.declare_type_parameter(name, inner);
        }
        self.adopt_type(note, inner);
        // The function that an alias stands for may be defined within its text.
        if traits.contains(Traits::ALIAS) && value.is_some_and(|value| self.is_closure(value)) {
            return None;
        }
        Some(Context { branches: Branches::empty(), nesting: 0, ..inner })
    }

    fn is_closure(&self, node: NodeId) -> bool {
        matches!(self.notes.expr(node), Some((ExprForm::Closure, _)))
    }

    /// Gives a definition the second name that its note asks for, as `size=` is for Ruby's `attr_accessor :size`.
    fn publish_synonym(&mut self, decl: DeclId, note: Note) {
        let Some(form) = note.setting(|settings| settings.synonym.as_deref()) else { return };
        let Decl { name, scope, .. } = *self.tables.facts.decl(decl);
        let name = self.tables.made_name(&form.replace("{}", self.tables.facts.name(name)));
        let value = self.tables.expr(Expr::Local(decl));
        let synonym = self.tables.declare(Decl { name, role: Role::Import, scope, value, ..Decl::default() });
        self.tables.publish(synonym);
    }

    /// Makes `decl` a part of the function before it, if it is a further clause of that.
    fn continues_function(&mut self, decl: DeclId, note: Note) -> bool {
        let own = *self.tables.facts.decl(decl);
        if !self.rules.calls.clauses || own.kind == Kind::Module {
            return false;
        }
        let arity = note.all(Part::Item).count();
        let earlier = self.last_clause.replace((decl, arity)).filter(|(_, count)| *count == arity);
        let earlier = earlier.map(|(earlier, _)| *self.tables.facts.decl(earlier));
        let Some(Decl { symbol, traits, .. }) =
            earlier.filter(|it| (it.name, it.scope, it.kind) == (own.name, own.scope, own.kind))
        else {
            return false;
        };
        *self.tables.decl_mut(decl) = Decl { symbol, traits, ..own };
        let end_line = self.last_line(note.node);
        let function = &mut self.symbols[symbol as usize];
        function.end_line = end_line;
        function.metrics.complexity = function.metrics.complexity.saturating_add(own.kind.is_function().into());
        true
    }

    /// The identifier within a declarator, and the type or namespace that qualifies it.
    fn declared_name(&mut self, mut node: NodeId) -> (NodeId, Option<NodeId>) {
        let mut qualifier = None;
        loop {
            self.state(node).claimed = true;
            let inner = match (self.notes.pattern(node), self.notes.expr(node)) {
                (Some((PatternForm::Same, note)), _) | (_, Some((ExprForm::Apply, note))) => note.one(Part::Of),
                (_, Some((ExprForm::Path, note))) => {
                    qualifier = note.one(Part::Of).or(qualifier);
                    note.one(Part::Name)
                }
                _ => None,
            };
            match inner.filter(|inner| *inner > node) {
                Some(inner) => node = inner,
                None => return (node, qualifier),
            }
        }
    }

    pub fn extend(&mut self, note: Note<'t>, context: Context) -> Option<Context> {
        let within_holder = self.extend_owner(note, context).or_else(|| self.extend_holder(note, context));
        if within_holder.is_some() || note.traits().contains(Traits::OPTIONAL) {
            return within_holder;
        }
        let (decl, context) = self.open_extension(note.one(Part::Type), note.traits(), context);
        self.member_visibility
            .extend(note.setting(|settings| settings.members).map(|members| (context.scope, members)));
        self.mark_bases(note);
        self.pending.push(Pending::Definition(decl, note));
        Some(Context { from: decl, body: note.one(Part::Body).unwrap_or(0), ..context })
    }

    fn open_extension(&mut self, target: Option<NodeId>, traits: Traits, context: Context) -> (DeclId, Context) {
        let decl = self.tables.declare(Decl { role: Role::Extension, traits, scope: context.scope, ..Decl::default() });
        let scope = self.tables.open_scope(decl, ScopeKind::Class, context.scope);
        let extended = target.map_or(NameId::NONE, |target| self.extended_name(target));
        let members_from =
            target.filter(|_| self.rules.scopes.out_of_line_members).map_or(0, |target| self.tree.end(target));
        (decl, self.locals.open_scope(Context { scope, extended, ..context }, members_from))
    }

    /// What a member's name gets from the type that it is added to: `Outer.Inner` for `Outer::Inner::run`.
    fn extended_name(&mut self, target: NodeId) -> NameId {
        let qualifier = |node: &NodeId| {
            let (form, note) = self.notes.expr(self.core(*node))?;
            note.one(Part::Of).filter(|_| form == ExprForm::Path && self.rules.scopes.out_of_line_members)
        };
        let mut path: SmallVec<[NodeId; 2]> =
            std::iter::successors(Some(target), qualifier).take(MAX_NESTING).collect();
        if path.len() == 1 {
            return self.name_at(self.last_token(target));
        }
        path.reverse();
        let names: Vec<_> = path.iter().map(|node| self.tree.text(self.last_token(*node))).collect();
        self.tables.made_name(&names.join("."))
    }

    /// A closure, an anonymous class or an object literal.
    pub fn open_anonymous(&mut self, note: Note<'t>, context: Context) -> Option<Context> {
        if let Some(&adopter) = self.bodies.get(&note.node) {
            self.pending.push(Pending::Definition(adopter, note));
            return None;
        }
        let (kind, scope_kind) = match note.head {
            Head::Expr(ExprForm::Closure) => (Kind::Function, ScopeKind::Function),
            Head::Expr(ExprForm::Object) if note.one(Part::Body).or(note.one(Part::Base)).is_none() => {
                (Kind::Variable, ScopeKind::Class)
            }
            _ => (Kind::Class, ScopeKind::Class),
        };
        note.one(Part::Name).into_iter().for_each(|name| self.state(name).claimed = true);
        let decl = self.tables.declare(Decl { kind, traits: note.traits(), scope: context.scope, ..Decl::default() });
        note.one(Part::Alias).into_iter().for_each(|variable| self.name_object(decl, variable, context));
        self.bodies.insert(note.node, decl);
        self.pending.push(Pending::Definition(decl, note));
        let is_files = note.setting(|settings| settings.reach) == Some(Reach::File);
        let context = if is_files { Context { from: DeclId::NONE, ..context } } else { context };
        Some(self.open_body(decl, scope_kind, note, context))
    }

    fn open_body(&mut self, decl: DeclId, kind: ScopeKind, note: Note, context: Context) -> Context {
        let scope = self.tables.open_scope(decl, kind, context.scope);
        let is_closure = kind == ScopeKind::Function && !self.tables.facts.decl(decl).name.is_some();
        let may_have_receiver = is_closure || note.one(Part::Receiver).is_some();
        self.tables.lists[scope.index()].implies_receiver = self.rules.closures.receivers && may_have_receiver;
        let is_interface = self.tables.facts.decl(decl).kind.is_interface();
        let members = note.setting(|settings| settings.members).or(is_interface.then_some(Visibility::Public));
        self.member_visibility.extend(members.map(|members| (scope, members)));
        let body = note.one(Part::Body);
        let inner = Context { scope, body: body.unwrap_or(0), ..context };
        self.locals.open_scope(inner, body.map_or(0, |body| self.tree.start(body)))
    }

    pub fn mark_bases(&mut self, note: Note) {
        for (part, edge) in [(Part::Base, EdgeKind::Extends), (Part::Interface, EdgeKind::Implements)] {
            for base in note.all(part) {
                let state = self.state(self.core(base));
                state.edge = Some(edge);
                state.want = state.want.or(Some(Want::Any));
            }
        }
    }

    pub fn complete_definition(&mut self, decl: DeclId, note: Note) {
        let Decl { body, kind, name, scope, traits, .. } = *self.tables.facts.decl(decl);
        let types: SmallVec<[ExprId; 2]> = note.all(Part::Type).map(|node| self.expr(node)).collect();
        let ty = self.tables.all(&types);
        let ty = self.with_declarator(ty, note.one(Part::Name));
        let value = note.one(Part::Value);
        if value.is_some_and(|value| self.bodies.get(&self.unwrapped(value)) == Some(&decl)) {
            // This note is the variable's, so its type is that of the whole function.
            if ty.is_some() {
                self.tables.facts.scopes[body.index()].expected = self.tables.expr(Expr::Instance(ty));
            }
            return;
        }
        self.tables.decl_mut(decl).ty = ty;
        self.retype(decl, note.node);
        if let Some(receiver) = note.one(Part::Receiver) {
            self.tables.facts.scopes[body.index()].receiver = self.expr(receiver);
        }
        self.complete_bases(body, note);
        if let Some(form) = note.setting(|settings| settings.returns.as_deref()) {
            let name = self.tables.made_name(&form.replace("{}", self.tables.facts.name(name)));
            self.tables.decl_mut(decl).value = self.tables.expr(Expr::Name { name, scope, want: Want::Value });
        }
        if let Some(module) = note.one(Part::Module) {
            let is_attribute = |node: &NodeId| self.notes.get(*node, Head::Decorator).is_some();
            let header = self.tree.siblings_before(note.node).filter(|node| !self.tree.is_extra(*node));
            let attributes = header.take_while(is_attribute).collect();
            self.tables.decl_mut(decl).value =
                self.module(module, None, attributes, self.tables.facts.decl(decl).scope);
        }
        match value {
            Some(value) if traits.contains(Traits::ALIAS) => {
                let target = self.expr(value);
                let callee =
                    if let Expr::Call { callee, .. } = self.tables.facts.expr(target) { callee } else { target };
                self.tables.decl_mut(decl).value = self.tables.expr(Expr::Call { callee, args: List::default() });
            }
            Some(value) if kind.is_function() => self.complete_return(body, value),
            Some(value) => self.tables.decl_mut(decl).value = self.expr(value),
            None => {}
        }
    }

    pub fn complete_bases(&mut self, body: ScopeId, note: Note) {
        for base in note.all(Part::Base).chain(note.all(Part::Interface)) {
            let base = self.expr(base);
            self.tables.lists[body.index()].bases.extend(base.is_some().then_some(base));
        }
    }

    /// Adds to the results from which a function without a declared type gets one.
    pub fn complete_return(&mut self, scope: ScopeId, node: NodeId) {
        self.may_keep_text(self.tables.facts.scope(scope).owner, node);
        let ty = self.tables.owner(scope).ty;
        if ty.is_some() {
            return self.expect_type(node, ty);
        }
        let result = self.expr(node);
        self.tables.lists[scope.index()].results.push(result);
    }
}
