//! The tables of a file's facts while they grow.

use std::cell::RefCell;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::facts::{Decl, DeclId, Expr, ExprId, Facts, List, NameId, Role, Scope, ScopeId, ScopeKind, Traits};
use crate::languages::Language;

/// Arguments, tuple items and alternatives past this many count as unknown.
pub const MAX_ITEMS: usize = 32;

pub struct Tables<'t> {
    pub facts: Facts,
    names: FxHashMap<&'t str, NameId>,
    /// Where case is ignored, the first spelling of each name, by its lower case.
    spellings: RefCell<FxHashMap<String, NameId>>,
    exprs: FxHashMap<Expr, ExprId>,
    /// The [`Expr::Local`] of each declaration, once made. These are common, and need no hashing.
    locals: Vec<ExprId>,
    /// By scope.
    pub lists: Vec<ScopeLists>,
    /// The first member of each name in each scope.
    members: FxHashMap<(ScopeId, NameId), DeclId>,
}

/// The lists of a scope that is still open to additions.
#[derive(Default)]
pub struct ScopeLists {
    members: Vec<DeclId>,
    pub params: SmallVec<[DeclId; 4]>,
    pub generics: SmallVec<[DeclId; 2]>,
    pub globs: SmallVec<[DeclId; 2]>,
    pub bases: SmallVec<[ExprId; 2]>,
    /// What a function without a declared type returns.
    pub results: SmallVec<[ExprId; 2]>,
    /// Whether a function may have a receiver that its bare names are members of.
    pub implies_receiver: bool,
}

impl<'t> Tables<'t> {
    /// Has room for what a tree of so many `nodes` commonly yields, as growing a hash table is slow.
    pub fn new(language: &'static Language, nodes: usize) -> Self {
        let facts = Facts {
            language,
            package: NameId::NONE,
            name_text: String::new(),
            name_ends: vec![0],
            symbol_ids: Vec::new(),
            scopes: vec![Scope::default()],
            decls: vec![Decl::default()],
            decl_lists: Vec::new(),
            exprs: vec![Expr::Unknown],
            expr_lists: Vec::new(),
            uses: Vec::new(),
            provides: Vec::new(),
            requests: Vec::new(),
            flows: Default::default(),
            routing: Default::default(),
            by_name: Default::default(),
            by_extended_name: Default::default(),
        };
        let mut tables = Self {
            facts,
            names: FxHashMap::with_capacity_and_hasher(nodes / 12, FxBuildHasher),
            spellings: RefCell::default(),
            exprs: FxHashMap::with_capacity_and_hasher(nodes / 12, FxBuildHasher),
            locals: vec![ExprId::NONE],
            lists: vec![ScopeLists::default()],
            members: FxHashMap::with_capacity_and_hasher(nodes / 32, FxBuildHasher),
        };
        tables.names.insert("", NameId::NONE);
        tables.exprs.insert(Expr::Unknown, ExprId::NONE);
        tables
    }

    pub fn name(&mut self, text: &'t str) -> NameId {
        *self.names.entry(text).or_insert_with(|| push_name(&mut self.facts, text))
    }

    /// A name that is not a piece of the source.
    pub fn made_name(&mut self, text: &str) -> NameId {
        self.names.get(text).copied().unwrap_or_else(|| push_name(&mut self.facts, text))
    }

    /// What members and locals are filed under: one id for all spellings of a name.
    pub fn filed(&self, name: NameId) -> NameId {
        if !self.facts.language.rules.scopes.ignores_case {
            return name;
        }
        *self.spellings.borrow_mut().entry(self.facts.name(name).to_ascii_lowercase()).or_insert(name)
    }

    /// Equal expressions share an id, so that resolution evaluates them once.
    pub fn expr(&mut self, expr: Expr) -> ExprId {
        let exprs = &mut self.facts.exprs;
        let mut push = || {
            exprs.push(expr);
            ExprId(exprs.len() as u32 - 1)
        };
        match expr {
            Expr::Local(decl) => {
                let known = &mut self.locals[decl.index()];
                *known = if known.is_some() { *known } else { push() };
                *known
            }
            Expr::Call { args, .. } if !args.is_empty() => push(),
            _ => *self.exprs.entry(expr).or_insert_with(push),
        }
    }

    /// An expression that is yet to be filled in.
    pub fn unshared(&mut self, expr: Expr) -> ExprId {
        self.facts.exprs.push(expr);
        ExprId(self.facts.exprs.len() as u32 - 1)
    }

    pub fn list(&mut self, items: &[ExprId]) -> List<ExprId> {
        List::append(&mut self.facts.expr_lists, items.iter().copied())
    }

    /// Any one of `items`. An unknown one stays among them, so that nobody takes the others for all.
    pub fn either(&mut self, items: &[ExprId]) -> ExprId {
        self.joined(items.iter().copied(), Expr::Either)
    }

    /// All of `items` at once. What the known ones say holds whatever the others are.
    pub fn all(&mut self, items: &[ExprId]) -> ExprId {
        self.joined(items.iter().copied().filter(|item| item.is_some()), Expr::All)
    }

    fn joined(&mut self, items: impl Iterator<Item = ExprId>, join: fn(List<ExprId>) -> Expr) -> ExprId {
        let mut distinct = SmallVec::<[ExprId; 4]>::new();
        for item in items {
            if distinct.len() == MAX_ITEMS {
                distinct.push(ExprId::NONE);
                break;
            }
            distinct.extend((!distinct.contains(&item)).then_some(item));
        }
        match distinct[..] {
            [] => ExprId::NONE,
            [only] => only,
            _ => {
                let list = self.list(&distinct);
                self.expr(join(list))
            }
        }
    }

    pub fn declare(&mut self, decl: Decl) -> DeclId {
        self.facts.decls.push(decl);
        self.locals.push(ExprId::NONE);
        DeclId(self.facts.decls.len() as u32 - 1)
    }

    pub fn decl_mut(&mut self, id: DeclId) -> &mut Decl {
        &mut self.facts.decls[id.index()]
    }

    /// Lets a declaration be found by name in its scope.
    pub fn publish(&mut self, id: DeclId) {
        let Decl { scope, name, traits, .. } = *self.facts.decl(id);
        let (name, mut next) = (self.filed(name), Some(scope).filter(|_| !traits.contains(Traits::HIDDEN)));
        while let Some(scope) = next {
            self.lists[scope.index()].members.push(id);
            if !traits.contains(Traits::OUTWARD) {
                self.members.entry((scope, name)).or_insert(id);
            }
            next = self.owner(scope).traits.contains(Traits::TRANSPARENT).then(|| self.owner(scope).scope);
        }
    }

    pub fn member(&self, scope: ScopeId, name: NameId) -> Option<DeclId> {
        self.members.get(&(scope, self.filed(name))).copied()
    }

    pub fn has_members(&self, scope: ScopeId) -> bool {
        scope.is_some() && !self.lists[scope.index()].members.is_empty()
    }

    /// Gives a declaration a body.
    pub fn open_scope(&mut self, owner: DeclId, kind: ScopeKind, parent: ScopeId) -> ScopeId {
        let id = ScopeId(self.facts.scopes.len() as u32);
        self.facts.scopes.push(Scope { kind, parent, owner, ..Scope::default() });
        self.lists.push(ScopeLists::default());
        self.decl_mut(owner).body = id;
        id
    }

    pub fn owner(&self, scope: ScopeId) -> &Decl {
        self.facts.decl(self.facts.scope(scope).owner)
    }

    /// Whether the scope is a type's body, as opposed to an object literal's.
    pub fn is_type_body(&self, scope: ScopeId) -> bool {
        let owner = self.owner(scope);
        self.facts.scope(scope).kind == ScopeKind::Class
            && (owner.kind.is_class() || owner.role == Role::Extension || owner.name.is_some())
    }

    pub fn finish(mut self) -> Facts {
        for scope in 0..self.lists.len() {
            let results = std::mem::take(&mut self.lists[scope].results);
            if !results.is_empty() {
                self.decl_mut(self.facts.scopes[scope].owner).value = self.either(&results);
            }
        }
        let mut facts = self.facts;
        for (index, lists) in self.lists.into_iter().enumerate() {
            let pool = &mut facts.decl_lists;
            let scope = &mut facts.scopes[index];
            scope.members = List::append(pool, lists.members);
            scope.params = List::append(pool, lists.params);
            scope.generics = List::append(pool, lists.generics);
            scope.globs = List::append(pool, lists.globs);
            scope.bases = List::append(&mut facts.expr_lists, lists.bases);
        }
        facts.name_text.shrink_to_fit();
        facts.name_ends.shrink_to_fit();
        facts.scopes.shrink_to_fit();
        facts.decls.shrink_to_fit();
        facts.decl_lists.shrink_to_fit();
        facts.exprs.shrink_to_fit();
        facts.expr_lists.shrink_to_fit();
        facts.uses.shrink_to_fit();
        facts
    }
}

fn push_name(facts: &mut Facts, text: &str) -> NameId {
    facts.name_text.push_str(text);
    facts.name_ends.push(facts.name_text.len() as u32);
    NameId(facts.name_ends.len() as u32 - 1)
}
