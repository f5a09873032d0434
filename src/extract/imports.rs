//! Imports, re-exports and package declarations.

use itertools::Itertools;

use super::builder::{Builder, Context, Pending};
use super::notes::Note;
use super::vocabulary::{Head, Part};
use crate::facts::{Decl, DeclId, Expr, ExprId, NameId, Role, ScopeId, ScopeKind, Traits, Use, Want};
use crate::languages::Import;
use crate::model::{EdgeKind, SiteFlags, Symbol, Visibility};
use crate::syntax::NodeId;

/// How many definitions after the first of a name are searched for the one with an exported number of parameters.
const MAX_ARITY_DISTANCE: usize = 64;

impl<'t> Builder<'t> {
    pub fn declare_package(&mut self, note: Note, context: Context) -> Option<Context> {
        let written = self.tree.text(note.one(Part::Name)?);
        let mut path = written.replace("::", ".").replace('\\', ".");
        if self.rules.namespaces.chained && self.tables.facts.package.is_some() {
            path = format!("{}.{path}", self.tables.facts.name(self.tables.facts.package));
        }
        self.tables.facts.package = self.tables.made_name(&path);
        Some(Context { in_import: true, ..context })
    }

    pub fn enter_import_group(&mut self, note: Note, context: Context) -> Context {
        if let Some(path) = note.one(Part::Value) {
            self.state(path).want = Some(Want::Type);
        }
        let import_prefix = note.one(Part::Value).or(context.import_prefix);
        let in_import = context.in_import || note.one(Part::Body).is_none();
        Context { import_prefix, in_import, import_traits: context.import_traits | note.traits(), ..context }
    }

    pub fn import(&mut self, note: Note<'t>, context: Context) -> Option<Context> {
        let traits = note.traits() | context.import_traits;
        let (module, value) = (note.one(Part::Module), note.one(Part::Value));
        for part in [Part::Module, Part::Name, Part::Alias] {
            note.all(part).for_each(|node| self.state(node).claimed = true);
        }
        let path = value.or(context.import_prefix.filter(|_| module.is_none()));
        let fixed_name = note.setting(|settings| settings.name.as_deref()).filter(|_| module.is_none());
        let name = match (note.one(Part::Alias).or(note.one(Part::Name)), fixed_name, path) {
            _ if traits.intersects(Traits::GLOB | Traits::REST) => NameId::NONE,
            (Some(node), _, None) if module.is_none() => {
                let written = self.name_at(node);
                self.respelled(note, written)
            }
            (Some(node), ..) => self.name_at(node),
            (None, Some(name), _) => self.tables.name(name),
            (None, None, Some(path)) => self.name_at(self.last_token(path)),
            (None, None, None) => NameId::NONE,
        };
        let scope = if traits.contains(Traits::OUTWARD) && !self.is_module(context.scope) {
            ScopeId::NONE
        } else {
            context.scope
        };
        let decl = (name.is_some() || traits.contains(Traits::GLOB))
            .then(|| self.tables.declare(Decl { name, role: Role::Import, traits, scope, ..Decl::default() }));
        match decl {
            Some(decl) if name.is_some() => self.tables.publish(decl),
            Some(glob) => self.tables.lists[scope.index()].globs.push(glob),
            None => {}
        }
        if let Some(value) = value {
            self.state(self.core(value)).want = Some(Want::Any);
        }
        self.pending.push(Pending::Import(decl, note));
        // What a file exports of its own is an ordinary expression, with ordinary uses.
        (!self.exports_own(note)).then_some(Context { in_import: true, ..context })
    }

    fn is_module(&self, scope: ScopeId) -> bool {
        self.tables.facts.scope(scope).kind == ScopeKind::Module
    }

    fn exports_own(&self, note: Note) -> bool {
        note.traits().contains(Traits::OUTWARD) && note.one(Part::Module).is_none()
    }

    pub fn complete_import(&mut self, decl: Option<DeclId>, note: Note) {
        let context = self.context(note.node);
        let module = note.one(Part::Module);
        let Some(written) = module.or(note.one(Part::Value)).or(context.import_prefix) else { return };
        let mut value = match module {
            Some(module) => {
                let options = note.all(Part::Item).collect();
                self.module(module, note.setting(|settings| settings.prefix.as_deref()), options, context.scope)
            }
            None => self.expr(written),
        };
        let member = match (note.one(Part::Name), note.setting(|settings| settings.name.as_deref())) {
            (Some(node), _) => Some(self.name_at(node)),
            (None, fixed) => fixed.filter(|_| module.is_some()).map(|name| self.tables.name(name)),
        };
        let whole = value;
        if let Some(name) = member {
            value = self.tables.expr(Expr::Member { of: value, name, want: Want::Any });
        }
        if let Some(decl) = decl {
            self.tables.decl_mut(decl).value = value;
        }
        if self.exports_own(note) {
            return self.mark_exported(value, note);
        }
        // `import a.b` binds `a` by an import within the one that names the module.
        let parent = self.notes.get(self.tree.parent(note.node), Head::Import);
        if parent.is_some_and(|outer| outer.one(Part::Module).is_some() && outer.one(Part::Alias).is_none()) {
            return;
        }
        let token = if module.is_some() { written } else { self.last_token(written) };
        if note.traits().contains(Traits::REST) {
            let exports = self.tables.expr(Expr::Spread(value));
            self.push_import_use(EdgeKind::Imports, token, whole, note);
            return self.push_import_use(EdgeKind::References, token, exports, note);
        }
        self.push_import_use(EdgeKind::Imports, token, value, note);
        if matches!(self.tables.facts.expr(value), Expr::Member { .. }) {
            let token = note.one(Part::Name).or(module.and(note.one(Part::Alias))).unwrap_or(token);
            self.push_import_use(EdgeKind::References, token, value, note);
        }
    }

    /// The module at the path that a node writes. The text of `options` goes with it.
    pub fn module(&mut self, node: NodeId, prefix: Option<&str>, options: Vec<NodeId>, scope: ScopeId) -> ExprId {
        let mut path = self.name_at(node);
        if prefix.is_some() || !options.is_empty() {
            let (start, written) = (prefix.unwrap_or_default(), self.tables.facts.name(path));
            let options = options.iter().map(|option| self.tree.text(*option)).join(" ");
            let end = if options.is_empty() { options } else { format!("{}{options}", Import::OPTIONS) };
            path = self.tables.made_name(&format!("{start}{written}{end}"));
        }
        self.tables.expr(Expr::Module { path, scope })
    }

    fn push_import_use(&mut self, edge: EdgeKind, token: NodeId, expr: ExprId, note: Note) {
        let context = self.context(note.node);
        let traits = note.traits() | context.import_traits;
        let mut scopes = self.tables.facts.scopes_around(context.scope);
        let in_function = scopes.any(|scope| self.tables.facts.scope(scope).kind == ScopeKind::Function);
        drop(scopes);
        let mut flags = SiteFlags::empty();
        flags.set(SiteFlags::IMPORTED, edge == EdgeKind::References && !traits.contains(Traits::REST));
        flags.set(SiteFlags::OPEN, traits.contains(Traits::OPTIONAL));
        flags.set(SiteFlags::REEXPORT, traits.contains(Traits::OUTWARD));
        let names_nothing =
            !traits.contains(Traits::GLOB) && matches!(self.tables.facts.expr(expr), Expr::Module { .. });
        flags.set(SiteFlags::WHOLE, names_nothing && !traits.intersects(Traits::OUTWARD | Traits::HIDDEN));
        flags.set(SiteFlags::TYPE_ONLY, traits.contains(Traits::TYPE_ONLY));
        flags.set(SiteFlags::DEFERRED, in_function || traits.contains(Traits::DEFERRED));
        let usage = Use {
            edge,
            flags,
            branches: context.branches,
            qualifier: edge == EdgeKind::References,
            name: self.name_at(token),
            expr,
            from: if edge == EdgeKind::Imports { DeclId::NONE } else { context.from },
            position: self.lines.position(self.tree.start(token)),
        };
        self.tables.facts.uses.push(usage);
    }

    /// `export { name }` makes the definition of that name public. An `@item` says how many parameters it has.
    fn mark_exported(&mut self, value: ExprId, note: Note) {
        let Expr::Name { name, scope, .. } = self.tables.facts.expr(value) else { return };
        let symbol = self.tables.member(scope, name).map_or(0, |decl| self.tables.facts.decl(decl).symbol);
        let arity = note.one(Part::Item).and_then(|number| self.tree.text(number).parse::<u16>().ok());
        let name = self.tables.facts.name(name);
        let mut near =
            self.symbols[symbol as usize..].iter_mut().take(if symbol == 0 { 0 } else { MAX_ARITY_DISTANCE });
        let is_meant = |it: &&mut Symbol| {
            arity.is_none_or(|arity| it.name == name && it.kind.is_function() && it.metrics.params == arity)
        };
        if let Some(symbol) = near.find(is_meant) {
            symbol.visibility = Visibility::Public;
        }
    }
}
