//! Translates syntax into [`Expr`], on demand, so that only what resolution can ask about is kept.

use smallvec::SmallVec;

use super::builder::Builder;
use super::notes::Note;
use super::tables::MAX_ITEMS;
use super::tags::qualifier_in;
use super::vocabulary::{ExprForm, Head, Part, Reach};
use crate::facts::{DeclId, ELEMENT, Expr, ExprId, List, ScopeId, ScopeKind, Traits, Want};
use crate::languages::Labels;
use crate::model::Kind;
use crate::syntax::NodeId;

/// Deeper parts are unknown to the expression around them. Their own uses are still translated.
const MAX_DEPTH: u32 = 48;

type Exprs = SmallVec<[ExprId; 4]>;

impl Builder<'_> {
    pub fn expr(&mut self, node: NodeId) -> ExprId {
        self.nested(Some(node), 0)
    }

    pub fn nested(&mut self, node: Option<NodeId>, depth: u32) -> ExprId {
        let Some(node) = node else { return ExprId::NONE };
        let expr = self.unnarrowed(node, depth);
        let may_narrow = matches!(
            self.notes.expr(node),
            Some((ExprForm::Name | ExprForm::Bare | ExprForm::Member | ExprForm::This, _))
        );
        let narrowed = may_narrow.then(|| self.narrowed_type(node, expr)).flatten();
        let expr = if depth < MAX_DEPTH { self.typed(node, expr, depth) } else { expr };
        match narrowed {
            Some(ty) => {
                let ty = self.unnarrowed(ty, depth + 1);
                self.tables.expr(Expr::Narrowed { of: expr, ty })
            }
            None => self.with_alias(node, expr),
        }
    }

    /// The expression without what tests have shown about it.
    pub fn unnarrowed(&mut self, node: NodeId, depth: u32) -> ExprId {
        let known = self.state(node).expr;
        let Some((form, note)) = self.notes.expr(node).filter(|_| !known.is_some() && depth < MAX_DEPTH) else {
            return known;
        };
        let expr = self.translate(form, note, depth + 1);
        self.state(node).expr = expr;
        expr
    }

    fn translate(&mut self, form: ExprForm, note: Note, depth: u32) -> ExprId {
        let node = note.node;
        let expr = match form {
            ExprForm::Unknown => Expr::Unknown,
            ExprForm::Nothing => Expr::Nothing,
            ExprForm::Expected => return self.tables.unshared(Expr::TypeOf(ExprId::NONE)),
            ExprForm::Name | ExprForm::Member | ExprForm::Path => return self.named(note, depth),
            ExprForm::Call => return self.call(note, depth),
            ExprForm::Overridden => return self.overridden_call(note, depth),
            ExprForm::Bare => match self.named(note, depth) {
                local if self.is_local(local) => return local,
                callee => Expr::Call { callee, args: List::default() },
            },
            ExprForm::Same => {
                let of = self.nested(note.one(Part::Of), depth);
                let of = self.with_declarator(of, note.one(Part::Pattern));
                return self.through(of, note.via());
            }
            ExprForm::Apply => {
                let (of, items) = (self.nested(note.one(Part::Of), depth), self.items(note, depth));
                Expr::Apply { of, args: self.tables.list(&items) }
            }
            ExprForm::Element => {
                let of = self.nested(note.one(Part::Of), depth);
                Expr::Member { of, name: self.tables.name(ELEMENT), want: Want::Template }
            }
            ExprForm::Named => {
                let name = note.one(Part::Name).map(|name| self.name_at(name)).unwrap_or_default();
                Expr::Named { name, value: self.nested(note.one(Part::Value), depth) }
            }
            ExprForm::Spread => Expr::Spread(self.nested(note.one(Part::Of), depth)),
            ExprForm::Instance => Expr::Instance(self.nested(note.one(Part::Type), depth)),
            ExprForm::TypeOf => Expr::TypeOf(self.nested(note.one(Part::Of), depth)),
            ExprForm::Builtin => return self.builtin(note, depth, |_, item| item),
            ExprForm::Literal => {
                Expr::Instance(self.builtin(note, depth, |this, item| this.tables.expr(Expr::TypeOf(item))))
            }
            ExprForm::Tuple => {
                let items = self.items(note, depth);
                Expr::Tuple(self.tables.list(&items))
            }
            ExprForm::Either => return self.any_of(note, Part::Item, depth).unwrap_or_default(),
            ExprForm::All => {
                let items = self.items(note, depth);
                return self.tables.all(&items);
            }
            ExprForm::Module => {
                let (path, options) = (note.one(Part::Module).unwrap_or(node), note.all(Part::Item).collect());
                return self.module(path, None, options, self.context(node).scope);
            }
            ExprForm::This if note.setting(|settings| settings.reach) == Some(Reach::File) => Expr::Local(DeclId::NONE),
            // A function may declare its own receiver, as in `function (this: Server)`.
            ExprForm::This if self.local_at(node, self.context(node)).is_some() => return self.named(note, depth),
            ExprForm::This | ExprForm::Super => {
                let Some(class) = self.receiver_scope(self.context(node).scope) else { return ExprId::NONE };
                match form {
                    ExprForm::Super => Expr::Super(class),
                    _ if note.setting(|settings| settings.want) == Some(Want::Type) => {
                        Expr::TypeOf(self.tables.expr(Expr::This(class)))
                    }
                    _ => Expr::This(class),
                }
            }
            ExprForm::Closure | ExprForm::Class | ExprForm::Object => {
                let Some(local) = self.bodies.get(&node).map(|decl| Expr::Local(self.published_as(*decl))) else {
                    return ExprId::NONE;
                };
                if form == ExprForm::Object { Expr::Instance(self.tables.expr(local)) } else { local }
            }
        };
        self.tables.expr(expr)
    }

    /// A note's `@item`s. A spread of unknown values stands for those that are too many.
    pub fn items(&mut self, note: Note, depth: u32) -> Exprs {
        let mut nodes = note.all(Part::Item);
        let mut items: Exprs = nodes.by_ref().take(MAX_ITEMS).map(|item| self.nested(Some(item), depth)).collect();
        items.extend(nodes.next().map(|_| self.tables.expr(Expr::Spread(ExprId::NONE))));
        items
    }

    /// Any one of the nodes that a note captures as `part`, if there are some.
    fn any_of(&mut self, note: Note, part: Part, depth: u32) -> Option<ExprId> {
        let mut distinct = Exprs::new();
        for node in note.all(part) {
            let item = self.nested(Some(node), depth);
            distinct.extend((!distinct.contains(&item)).then_some(item));
            if distinct.len() > MAX_ITEMS {
                break;
            }
        }
        (!distinct.is_empty()).then(|| self.tables.either(&distinct))
    }

    /// A name, or with `@of` a member.
    fn named(&mut self, note: Note, depth: u32) -> ExprId {
        let token = note.one(Part::Name).unwrap_or(note.node);
        let name = match note.setting(|settings| settings.name.as_deref()) {
            Some(name) => self.tables.name(name),
            None => self.name_at(token),
        };
        let name = self.respelled(note, name);
        let state = *self.state(note.node);
        let want = match (note.setting(|settings| settings.want), state.want) {
            (Some(Want::Field), _) if state.call != 0 => Want::Method,
            (Some(stated), _) => stated,
            (None, None) if state.call != 0 && self.rules.calls.labels != Labels::None => Want::Any,
            (None, by_position) => by_position.unwrap_or_default(),
        };
        let want = if want == Want::Type && state.arity > 0 { Want::Generic(state.arity) } else { want };
        if let Some(ty) = note.one(Part::Type).filter(|_| note.head == Head::Expr(ExprForm::Member)) {
            let ty = self.nested(Some(ty), depth);
            let of = self.tables.expr(Expr::Instance(ty));
            return self.tables.expr(Expr::Member { of, name, want });
        }
        if note.setting(|settings| settings.reach) == Some(Reach::File) {
            return self.tables.expr(Expr::Name { name, scope: ScopeId::NONE, want });
        }
        if let Some(qualifier) =
            self.rules.scopes.tagged.then(|| qualifier_in(self.tree.slice(0..self.tree.start(token)))).flatten()
        {
            let qualifier = self.tables.name(qualifier);
            let of = self.tables.expr(Expr::Name { name: qualifier, scope: ScopeId::NONE, want });
            return self.tables.expr(Expr::Member { of, name, want });
        }
        let Some(owner) = note.one(Part::Of).or(self.context(note.node).import_prefix) else {
            let name = if want == Want::Template {
                self.template_name(token, name)
            } else {
                self.name_expr(token, name, want)
            };
            let of = self.nested(note.one(Part::Owner), depth);
            let is_implied = of.is_some() && matches!(self.tables.facts.expr(name), Expr::Name { .. });
            return if is_implied { self.tables.expr(Expr::Implied { of, name }) } else { name };
        };
        let of = self.nested(Some(owner), depth);
        let of = self.through(of, note.via());
        self.tables.expr(Expr::Member { of, name, want })
    }

    fn call(&mut self, note: Note, depth: u32) -> ExprId {
        let callee = match note.one(Part::Callee) {
            Some(callee) => self.nested(Some(callee), depth),
            None => self.named(note, depth),
        };
        let types: Exprs = note.all(Part::Type).map(|ty| self.nested(Some(ty), depth)).collect();
        let args = self.tables.list(&types);
        let callee = if types.is_empty() { callee } else { self.tables.expr(Expr::Apply { of: callee, args }) };
        let items = self.items(note, depth);
        let args = self.tables.list(&items);
        let call = self.tables.expr(Expr::Call { callee, args });
        for (index, item) in items.into_iter().enumerate() {
            self.expect(item, Expr::Argument { call, index: index as u32 });
        }
        call
    }

    fn overridden_call(&mut self, note: Note, depth: u32) -> ExprId {
        let from = self.context(note.node).scope;
        let mut owners = self.tables.facts.scopes_around(from).map(|scope| *self.tables.owner(scope));
        let method = owners.find(|owner| owner.name.is_some());
        drop(owners);
        let (Some(method), Some(class)) = (method, self.receiver_scope(from)) else { return ExprId::NONE };
        let of = self.tables.expr(Expr::Super(class));
        let callee = self.tables.expr(Expr::Member { of, name: method.name, want: Want::Method });
        let items = self.items(note, depth);
        let args = self.tables.list(&items);
        self.tables.expr(Expr::Call { callee, args })
    }

    fn builtin(&mut self, note: Note, depth: u32, as_type: fn(&mut Self, ExprId) -> ExprId) -> ExprId {
        let name =
            self.tables.name(note.setting(|settings| settings.name.as_deref()).unwrap_or(self.tree.text(note.node)));
        let of = self.tables.expr(Expr::Builtin(name));
        let mut items = self.items(note, depth);
        items.extend([Part::Index, Part::Element].into_iter().filter_map(|part| self.any_of(note, part, depth)));
        let items: Exprs = items.into_iter().map(|item| as_type(self, item)).collect();
        if items.is_empty() {
            return of;
        }
        let args = self.tables.list(&items);
        self.tables.expr(Expr::Apply { of, args })
    }

    /// Passes a value through the members of a protocol.
    pub fn through(&mut self, value: ExprId, members: &'static [String]) -> ExprId {
        members.iter().filter(|_| value.is_some()).fold(value, |of, member| {
            let name = self.tables.name(member);
            self.tables.expr(Expr::Via { of, name })
        })
    }

    /// Tells a closure or an object literal at `node` which type is wanted there.
    pub fn expect_type(&mut self, node: NodeId, ty: ExprId) {
        if self.rules.members.implicit_type || self.bodies.contains_key(&self.unwrapped(node)) {
            let value = self.expr(node);
            self.expect(value, Expr::Instance(ty));
        }
    }

    fn expect(&mut self, value: ExprId, expected: Expr) {
        match self.tables.facts.expr(value) {
            Expr::Named { value: inner, .. } | Expr::Instance(inner) => self.expect(inner, expected),
            Expr::Member { .. } | Expr::Call { .. } if self.rules.members.implicit_type => {
                let root = self.tables.facts.root_of(value);
                if self.tables.facts.expr(root) == Expr::TypeOf(ExprId::NONE) {
                    self.tables.facts.exprs[root.index()] = Expr::TypeOf(self.tables.expr(expected));
                }
            }
            Expr::Local(decl) if self.tables.facts.decl(decl).body.is_some() => {
                let body = self.tables.facts.decl(decl).body;
                self.tables.facts.scopes[body.index()].expected = self.tables.expr(expected);
            }
            _ => {}
        }
    }

    /// The class that `this` means. An object literal is one only for its own methods.
    pub fn receiver_scope(&self, from: ScopeId) -> Option<ScopeId> {
        let mut in_method = false;
        self.tables.facts.scopes_around(from).find(|&scope| {
            let is_class = self.tables.facts.scope(scope).kind == ScopeKind::Class;
            let found = is_class && (in_method || self.tables.is_type_body(scope))
                || self.tables.lists[scope.index()].implies_receiver
                || self.rules.inheritance.modules_are_mixins && self.tables.owner(scope).kind == Kind::Module;
            in_method = self.tables.owner(scope).traits.contains(Traits::RECEIVER);
            found
        })
    }

    /// What is within parentheses and the like.
    pub fn unwrapped(&self, node: NodeId) -> NodeId {
        self.descend(node, |form, note| (form == ExprForm::Same && note.via().is_empty()).then_some(Part::Of))
    }

    /// The name or member at the heart of an expression, without type arguments.
    pub fn core(&self, node: NodeId) -> NodeId {
        self.descend(node, |form, note| {
            (form == ExprForm::Apply || form == ExprForm::Same && note.via().is_empty()).then_some(Part::Of)
        })
    }

    /// The token that an expression's last name is written with.
    pub fn last_token(&self, node: NodeId) -> NodeId {
        self.descend(node, |form, _| match form {
            ExprForm::Apply | ExprForm::Same => Some(Part::Of),
            ExprForm::Name | ExprForm::Member | ExprForm::Path => Some(Part::Name),
            _ => None,
        })
    }

    fn descend(&self, node: NodeId, next: impl Fn(ExprForm, Note) -> Option<Part>) -> NodeId {
        let step = |outer: &NodeId| {
            let (form, note) = self.notes.expr(*outer)?;
            note.one(next(form, note)?).filter(|inner| inner > outer)
        };
        std::iter::successors(Some(node), step).take(MAX_DEPTH as usize).last().unwrap_or(node)
    }
}
