//! Blocks and their local variables: which assignments can reach a name, and what tests have shown about it.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::builder::{Builder, Context};
use super::notes::Note;
use super::tables::Tables;
use super::vocabulary::{Part, Reach, TestForm};
use crate::facts::{DeclId, Expr, ExprId, NameId, Role, ScopeId, ScopeKind, Want};
use crate::model::Kind;
use crate::syntax::NodeId;

/// How many assignments or tests are weighed for one use.
const MAX_REACHING: usize = 4;
const MAX_TESTS: usize = 32;

pub struct Locals<'t> {
    frames: Vec<Frame>,
    /// In source order.
    variables: FxHashMap<(u32, NameId), SmallVec<[Local; 1]>>,
    nonlocals: FxHashSet<(u32, NameId)>,
    /// The names that are assigned in another function than the one that declares them.
    pub reassigned: FxHashSet<NameId>,
    /// By the text of what was tested.
    narrowings: FxHashMap<&'t str, Vec<Narrowing>>,
    /// The nodes that macros paste among their own items, in order, each with its macro's scope.
    expansions: Vec<(Range<NodeId>, ScopeId)>,
}

/// A block, or the body of a scope.
#[derive(Clone, Copy)]
struct Frame {
    parent: Option<u32>,
    scope: ScopeId,
    /// For a scope's own frame, where its header ends.
    body_start: Option<u32>,
}

/// One declaration of, or assignment to, a local.
#[derive(Clone, Default)]
pub struct Local {
    pub decl: DeclId,
    pub initialiser: Range<u32>,
    pub from: u32,
    /// Up to here it hides earlier assignments; beyond, it may not have run.
    pub until: u32,
    pub hoisted: bool,
    pub typed: bool,
}

struct Narrowing {
    bytes: Range<u32>,
    ty: NodeId,
}

impl Locals<'_> {
    pub fn new() -> Self {
        Self {
            frames: vec![Frame { parent: None, scope: ScopeId::NONE, body_start: Some(0) }],
            variables: FxHashMap::default(),
            nonlocals: FxHashSet::default(),
            reassigned: FxHashSet::default(),
            narrowings: FxHashMap::default(),
            expansions: Vec::new(),
        }
    }

    pub fn open_block(&mut self, context: Context) -> Context {
        self.open(context, None)
    }

    pub fn open_scope(&mut self, context: Context, body_start: u32) -> Context {
        self.open(context, Some(body_start))
    }

    fn open(&mut self, context: Context, body_start: Option<u32>) -> Context {
        self.frames.push(Frame { parent: Some(context.frame), scope: context.scope, body_start });
        Context { frame: self.frames.len() as u32 - 1, ..context }
    }

    fn outwards(&self, frame: u32) -> impl Iterator<Item = (u32, Frame)> {
        let indexes = std::iter::successors(Some(frame), |&inner| self.frames[inner as usize].parent);
        indexes.map(|index| (index, self.frames[index as usize]))
    }

    pub fn scope_of(&self, frame: u32) -> ScopeId {
        self.frames[frame as usize].scope
    }

    pub fn is_body(&self, frame: u32) -> bool {
        self.frames[frame as usize].body_start.is_some()
    }

    pub fn body_start(&self, frame: u32) -> u32 {
        self.frames[frame as usize].body_start.unwrap_or(0)
    }

    /// The frame that a binding goes into.
    pub fn reached(&self, context: Context, reach: Option<Reach>, tables: &Tables) -> Option<u32> {
        let mut frames = self.outwards(context.frame);
        let found = match reach {
            None => frames.next(),
            Some(Reach::Function) => frames.find(|(_, frame)| frame.body_start.is_some()),
            Some(Reach::Class) => {
                frames.find(|(_, frame)| frame.body_start.is_some() && tables.is_type_body(frame.scope))
            }
            Some(Reach::File) => frames.last(),
        };
        found.map(|(index, _)| index)
    }

    pub fn add(&mut self, frame: u32, name: NameId, local: Local) {
        self.variables.entry((frame, name)).or_default().push(local);
    }

    /// Adds to the frame in which the name is already a local.
    pub fn add_beside(&mut self, frame: u32, name: NameId, local: Local) {
        let home = self.outwards(frame).find(|(index, _)| self.variables.contains_key(&(*index, name)));
        self.add(home.map_or(frame, |(index, _)| index), name, local);
    }

    pub fn add_nonlocal(&mut self, frame: u32, name: NameId) {
        self.nonlocals.insert((frame, name));
    }

    pub fn is_nonlocal(&self, frame: u32, name: NameId) -> bool {
        self.nonlocals.contains(&(frame, name))
    }

    /// The declaration that gave this local a type.
    pub fn typed(&self, frame: u32, name: NameId) -> Option<DeclId> {
        let locals = self.variables.get(&(frame, name))?;
        locals.iter().take(MAX_REACHING).find(|local| local.typed).map(|local| local.decl)
    }
}

/// The assignments that may be the latest one at `byte`, latest first.
fn reaching(locals: &[Local], byte: u32) -> SmallVec<[&Local; MAX_REACHING]> {
    let mut found = SmallVec::new();
    let written = locals.partition_point(|local| local.initialiser.start <= byte).max(1);
    let visible = |local: &&Local| local.from <= byte || local.hoisted && !local.initialiser.contains(&byte);
    for local in locals[..written].iter().rev().filter(visible).take(MAX_REACHING) {
        found.push(local);
        if byte < local.until {
            return found;
        }
    }
    // The first declaration has the most to say about a variable that is assigned often.
    found.extend(locals.first().filter(|_| written > MAX_REACHING));
    found
}

impl<'t> Builder<'t> {
    /// The first declaration of the local that `node` names, among those walked so far.
    pub fn local_at(&mut self, node: NodeId, context: Context) -> Option<Local> {
        let name = self.name_at(node);
        let name = self.tables.filed(name);
        let mut frames = self.locals.outwards(context.frame);
        frames.find_map(|(frame, _)| self.locals.variables.get(&(frame, name))?.first().cloned())
    }

    /// Lets the `body` of a call see what its callee declares, if that is a macro which pastes it among its own items.
    pub fn note_expansion(&mut self, callee: NodeId, body: NodeId, context: Context) {
        let (name, facts) = (self.name_at(callee), &self.tables.facts);
        let named = facts.scopes_around(context.scope).find_map(|scope| self.tables.member(scope, name));
        let scope = named.map(|id| facts.decl(id)).filter(|decl| decl.kind == Kind::Macro).map(|decl| decl.body);
        let scope = scope.filter(|scope| self.tables.has_members(*scope));
        self.locals.expansions.extend(scope.map(|scope| (self.tree.subtree(body), scope)));
    }

    /// The macro around `node` that declares `name`.
    fn expansion_with(&self, node: NodeId, name: NameId) -> Option<ScopeId> {
        let all = &self.locals.expansions;
        let earlier = all[..all.partition_point(|(nodes, _)| nodes.start <= node)].iter().rev();
        let mut around = earlier.filter(|(nodes, _)| nodes.contains(&node)).map(|(_, scope)| *scope);
        around.find(|scope| self.tables.member(*scope, name).is_some())
    }

    /// Resolves a name to locals, or says from which scope resolution should seek it.
    pub fn name_expr(&mut self, node: NodeId, name: NameId, want: Want) -> ExprId {
        let (byte, filed) = (self.tree.start(node), self.tables.filed(name));
        let (mut start, mut forward, mut in_inner_scope) = (None, None, false);
        let mut found = SmallVec::<[DeclId; MAX_REACHING]>::new();
        let mut is_open = false;
        for (index, frame) in self.locals.outwards(self.context(node).frame) {
            if let Some(locals) = self.locals.variables.get(&(index, filed)).filter(|all| self.fits(all[0].decl, want))
            {
                let latest = reaching(locals, byte);
                is_open = self.may_miss_assignment(node, locals, &latest, in_inner_scope);
                found.extend(latest.into_iter().map(|local| local.decl));
                if !found.is_empty() {
                    break;
                }
                // A closure runs later, and so sees what is assigned after it.
                forward = forward.or(in_inner_scope.then_some(locals[0].decl));
            }
            let Some(body_start) = frame.body_start else { continue };
            let has_member = self.tables.member(frame.scope, name).is_some();
            let has_globs = !self.tables.lists[frame.scope.index()].globs.is_empty();
            let searchable = match self.tables.facts.scope(frame.scope).kind {
                ScopeKind::Module => {
                    start = start.or_else(|| self.expansion_with(node, name));
                    true
                }
                ScopeKind::Function => {
                    let implies_receiver = self.tables.lists[frame.scope.index()].implies_receiver;
                    has_member || has_globs || implies_receiver && byte >= body_start && want != Want::Type
                }
                ScopeKind::Class if self.rules.scopes.implicit_this => byte >= body_start,
                ScopeKind::Class => {
                    self.rules.scopes.executed_definitions && self.class_body_sees(node, frame.scope, name)
                }
            };
            if searchable {
                start = start.or(Some(frame.scope));
                if has_member {
                    break;
                }
            }
            in_inner_scope = true;
        }
        if found.is_empty() {
            found.extend(forward);
        }
        match found[..] {
            [] => self.tables.expr(Expr::Name { name, scope: start.unwrap_or_default(), want }),
            [only] if !is_open => self.tables.expr(Expr::Local(only)),
            _ => {
                let locals = found.iter().map(|decl| self.tables.expr(Expr::Local(*decl)));
                let locals: Vec<_> = locals.chain(is_open.then_some(ExprId::NONE)).collect();
                self.tables.either(&locals)
            }
        }
    }

    /// Whether an assignment that is not among the `latest` may reach `node`: one too far back, or one further down.
    ///
    /// ```text
    /// x = A()
    /// for _ in rows: x.save(); x = B()    # The second round calls `B.save`.
    /// ```
    fn may_miss_assignment(&self, node: NodeId, all: &[Local], latest: &[&Local], in_closure: bool) -> bool {
        if all.len() == 1 || all[0].typed || self.rules.types.is_uniform() {
            return false;
        }
        let byte = self.tree.start(node);
        let is_cut = latest.len() > MAX_REACHING && all.partition_point(|local| local.from <= byte) > latest.len();
        let later = all[all.partition_point(|local| local.from <= byte)..].first();
        let comes_round = |later: &Local| {
            let since = latest.last().map_or(0, |earliest| earliest.initialiser.start);
            self.loops_around(node).any(|body| since < self.tree.start(body) && later.from <= self.tree.end(body))
        };
        is_cut || later.is_some_and(|later| in_closure || comes_round(later))
    }

    fn fits(&self, local: DeclId, want: Want) -> bool {
        match want {
            Want::Method | Want::Macro | Want::Generic(_) => false,
            Want::Type => self.tables.facts.decl(local).role == Role::TypeParameter,
            Want::Value | Want::Any | Want::Field | Want::Template => true,
        }
    }

    /// Whether a name is evaluated while the class body runs, after a member of that name was made.
    fn class_body_sees(&self, node: NodeId, class: ScopeId, name: NameId) -> bool {
        let Some(member) = self.tables.member(class, name) else { return false };
        let (context, byte) = (self.context(node), self.tree.start(node));
        let in_header = byte < self.locals.body_start(context.frame);
        let scope = if in_header { self.tables.facts.scope(context.scope).parent } else { context.scope };
        scope == class && self.symbols[self.tables.facts.decl(member).symbol as usize].end_line < self.lines.line(byte)
    }

    /// Records what a condition shows in the code that it guards.
    pub fn guard(&mut self, note: Note, context: Context) {
        let tree = self.tree;
        let Some(condition) = note.one(Part::Condition) else { return };
        for (part, holds) in [(Part::Body, true), (Part::Otherwise, false)] {
            for region in note.all(part) {
                self.narrow(condition, holds, &(tree.start(region)..tree.end(region)), 0);
            }
        }
        if let Some(holds) = note.setting(|settings| settings.after) {
            let block_end = tree.end(tree.parent(note.node)).min(context.arm_end);
            self.narrow(condition, holds, &(tree.end(note.node)..block_end), 0);
        }
    }

    fn narrow(&mut self, condition: NodeId, holds: bool, bytes: &Range<u32>, depth: usize) {
        let Some((form, note)) = self.notes.test(self.unwrapped(condition)).filter(|_| depth < MAX_REACHING * 2) else {
            return;
        };
        match (form, holds) {
            (TestForm::Is, true) => {
                let (Some(subject), Some(ty)) = (note.one(Part::Of), note.one(Part::Type)) else { return };
                let narrowings = self.locals.narrowings.entry(self.tree.text(subject)).or_default();
                narrowings.push(Narrowing { bytes: bytes.clone(), ty });
            }
            (TestForm::All, true) | (TestForm::Any, false) | (TestForm::Not, _) => {
                for inner in note.all(Part::Of) {
                    self.narrow(inner, holds != (form == TestForm::Not), bytes, depth + 1);
                }
            }
            _ => {}
        }
    }

    /// The type that a test has shown the name or member at `node` to have, unless it was assigned since.
    pub fn narrowed_type(&self, node: NodeId, expr: ExprId) -> Option<NodeId> {
        if self.locals.narrowings.is_empty() {
            return None;
        }
        let byte = self.tree.start(node);
        let all = self.locals.narrowings.get(self.tree.text(node))?;
        let started = (all.partition_point(|narrowing| narrowing.bytes.start <= byte) + MAX_REACHING).min(all.len());
        let narrowing =
            all[..started].iter().rev().take(MAX_TESTS).find(|narrowing| narrowing.bytes.contains(&byte))?;
        let facts = &self.tables.facts;
        let latest = if let Expr::Either(locals) = facts.expr(expr) { facts.exprs_in(locals)[0] } else { expr };
        let Expr::Local(decl) = facts.expr(latest) else { return Some(narrowing.ty) };
        let name = self.tables.filed(self.tables.facts.decl(decl).name);
        let locals =
            self.locals.outwards(self.context(node).frame).find_map(|(f, _)| self.locals.variables.get(&(f, name)))?;
        reaching(locals, byte).iter().all(|local| local.from <= narrowing.bytes.start).then_some(narrowing.ty)
    }
}
