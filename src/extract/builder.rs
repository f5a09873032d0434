//! The state of one file's extraction.

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Extraction;
use super::annotations::Annotations;
use super::bindings::Bound;
use super::flows::{Flowing, settle_slots};
use super::locals::Locals;
use super::notes::{Note, Notes};
use super::places::Places;
use super::prototypes::Holders;
use super::routes::Routing;
use super::tables::Tables;
use super::texts::Texts;
use super::vocabulary::Part;
use crate::facts::{DeclId, ExprId, NameId, Role, ScopeId, ScopeKind, Traits, Want};
use crate::languages::{Language, Rules};
use crate::model::{Branches, EdgeKind, Key, Kind, Marks, Position, SiteFlags, Symbol, Visibility, Word};
use crate::syntax::{NodeId, Tree};

const MAX_SYNTAX_ERRORS: usize = 100;

pub struct Builder<'t> {
    pub rules: &'static Rules,
    pub tree: &'t Tree<'t>,
    pub notes: &'t Notes,
    pub lines: Places<'t>,
    pub tables: Tables<'t>,
    pub locals: Locals<'t>,
    pub routing: Routing<'t>,
    pub texts: Texts,
    pub flowing: Flowing<'t>,
    pub symbols: Vec<Symbol>,
    pub contexts: Vec<Context>,
    /// By node.
    pub states: Vec<NodeState>,
    /// The declaration that a closure or a class expression stands for.
    pub bodies: FxHashMap<NodeId, DeclId>,
    /// The visibility of members that state none, where it is not the language's.
    pub member_visibility: FxHashMap<ScopeId, Visibility>,
    /// The latest function that a further clause may continue, and its number of parameters.
    pub last_clause: Option<(DeclId, usize)>,
    /// Nodes that use a name.
    pub use_nodes: Vec<NodeId>,
    /// The calls that are not written as calls.
    pub implicit: Vec<Note<'t>>,
    /// What frameworks make at run time.
    pub data: Vec<Note<'t>>,
    pub holders: Holders,
    pub annotations: Annotations<'t>,
    /// Work that waits until every local is known.
    pub pending: Vec<Pending<'t>>,
    /// Where code starts that is nested too deeply to be read.
    pub unread: Vec<u32>,
    /// Empty for a file that is not the project's.
    pub path: &'t str,
    /// The words that are not in this tree's text.
    pub more_words: Vec<Word>,
}

/// What surrounds a node.
#[derive(Clone, Copy, Default)]
pub struct Context {
    pub scope: ScopeId,
    /// The innermost block.
    pub frame: u32,
    /// The body of the innermost definition, which is no block of its own.
    pub body: NodeId,
    /// What uses here belong to.
    pub from: DeclId,
    /// The symbol that a definition here is a child of.
    pub parent: u32,
    /// The type that the enclosing extension adds to, which qualifies its members.
    pub extended: NameId,
    /// The innermost branching construct, and the context around it.
    pub branch: (NodeId, u32),
    pub branches: Branches,
    pub nesting: u16,
    /// Where the innermost branch ends. An assignment here surely holds up to there.
    pub arm_end: u32,
    /// The path that the names of a grouped import continue.
    pub import_prefix: Option<NodeId>,
    pub import_traits: Traits,
    pub in_import: bool,
}

/// What the walk learns about a node, mostly from the notes of its ancestors.
#[derive(Clone, Copy, Default)]
pub struct NodeState {
    pub context: u32,
    /// Its translation, once made.
    pub expr: ExprId,
    /// The call of which it is the callee, or 0.
    pub call: NodeId,
    /// It declares or labels something, and is no use.
    pub claimed: bool,
    /// It names a field of a model, and has a use for that.
    pub is_key: bool,
    pub qualifier: bool,
    pub flags: SiteFlags,
    pub want: Option<Want>,
    /// How many type arguments follow it, where that tells types apart.
    pub arity: u8,
    pub edge: Option<EdgeKind>,
}

pub enum Pending<'t> {
    /// The type, value and bases of a definition.
    Definition(DeclId, Note<'t>),
    /// The target of an extension that a member's `@owner` implies.
    Owner(DeclId, NodeId),
    /// More bases for the type with this body.
    Bases(ScopeId, Note<'t>),
    Bound(Bound<'t>),
    TypeParameter(DeclId, Note<'t>),
    Return(ScopeId, NodeId),
    Construction(Note<'t>),
    Import(Option<DeclId>, Note<'t>),
    Port(Note<'t>),
}

impl<'t> Builder<'t> {
    pub fn new(language: &'static Language, text: &'t str, tree: &'t Tree<'t>, notes: &'t Notes) -> Self {
        let lines = Places::new(text);
        let file = Symbol {
            kind: Kind::File,
            ordinal: 1,
            position: Position { line: 1, column: 1 },
            start_line: 1,
            end_line: lines.line(text.len().saturating_sub(1) as u32),
            ..Symbol::default()
        };
        Self {
            rules: &language.rules,
            tree,
            notes,
            lines,
            tables: Tables::new(language, tree.len() as usize),
            locals: Locals::new(),
            routing: Routing::default(),
            texts: Texts::default(),
            flowing: Flowing::default(),
            symbols: vec![file],
            contexts: vec![Context { arm_end: u32::MAX, branch: (NodeId::MAX, 0), ..Context::default() }],
            states: vec![NodeState::default(); tree.len() as usize],
            bodies: FxHashMap::default(),
            member_visibility: FxHashMap::default(),
            last_clause: None,
            use_nodes: Vec::new(),
            implicit: Vec::new(),
            data: Vec::new(),
            holders: Holders::default(),
            annotations: Annotations::default(),
            pending: Vec::new(),
            unread: Vec::new(),
            path: "",
            more_words: Vec::new(),
        }
    }

    pub fn state(&mut self, node: NodeId) -> &mut NodeState {
        &mut self.states[node as usize]
    }

    pub fn context(&self, node: NodeId) -> Context {
        self.contexts[self.states[node as usize].context as usize]
    }

    /// The name that a node writes, without any quotes or the colon of a `:symbol`.
    pub fn name_at(&mut self, node: NodeId) -> NameId {
        let text = self.tree.text(node);
        let unquoted = text.strip_prefix(['"', '\'', '`']).and_then(|rest| rest.strip_suffix(['"', '\'', '`']));
        let symbol = || {
            text.strip_prefix(':').filter(|rest| rest.starts_with(|first: char| first.is_alphabetic() || first == '_'))
        };
        self.tables.name(unquoted.or_else(symbol).unwrap_or(text))
    }

    /// The name that a note declares or uses, where that is not simply the one that is written.
    pub fn respelled(&mut self, note: Note, name: NameId) -> NameId {
        let stated = note.setting(|settings| settings.prefix.as_deref());
        let mut parts: Vec<&str> =
            stated.into_iter().chain(note.all(Part::Prefix).map(|n| self.tree.text(n))).collect();
        let written = self.tables.facts.name(name);
        let spelled = if note.setting(|settings| settings.kebab) == Some(true) {
            let words = written.split('-').map(str::chars);
            words
                .flat_map(|mut word| word.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(word))
                .collect()
        } else if let Some(suffix) = note.setting(|settings| settings.suffix.as_deref()) {
            format!("{}{suffix}", written.trim_end_matches(suffix))
        } else if let Some(form) = note.setting(|settings| settings.spelled.as_deref()) {
            form.replace("{}", written)
        } else if parts.is_empty() {
            return name;
        } else {
            parts.push(written);
            parts.join(".")
        };
        self.tables.made_name(&spelled)
    }

    pub fn complete_pending(&mut self) {
        for work in std::mem::take(&mut self.pending) {
            match work {
                Pending::Definition(decl, note) => self.complete_definition(decl, note),
                Pending::Owner(decl, node) => self.tables.decl_mut(decl).ty = self.expr(node),
                Pending::Bases(body, note) => self.complete_bases(body, note),
                Pending::Bound(bound) => self.complete_binding(&bound),
                Pending::TypeParameter(decl, note) => self.complete_type_parameter(decl, note),
                Pending::Construction(note) => self.complete_construction(note),
                Pending::Return(scope, node) => self.complete_return(scope, node),
                Pending::Import(decl, note) => self.complete_import(decl, note),
                Pending::Port(note) => self.complete_port(note),
            }
        }
        self.complete_texts();
    }

    /// Words are only sought if the text is given.
    pub fn finish(mut self, text: Option<&str>) -> Extraction {
        self.locate_declarations();
        self.complete_pending();
        self.apply_annotations();
        self.complete_data();
        self.complete_stores();
        self.open_reassigned();
        self.translate_implicit_calls();
        self.describe_file();
        self.mark_handed_members();
        let (symbols, moved) = in_source_order(std::mem::take(&mut self.symbols));
        let words = text.map(|text| self.words(text, &moved)).unwrap_or_default();
        let words = self.with_more_words(words, &moved);
        let mut facts = self.tables.finish();
        facts.uses.sort_by_key(|usage| usage.position);
        facts.symbol_ids = symbols.iter().map(|symbol| Key::of(symbol.ordinal.into(), &symbol.qualified).0).collect();
        for decl in &mut facts.decls {
            decl.symbol = moved[decl.symbol as usize];
        }
        settle_slots(&mut facts);
        let mut errors: Vec<_> = self
            .tree
            .errors()
            .iter()
            .merge(&self.unread)
            .take(MAX_SYNTAX_ERRORS)
            .map(|at| self.lines.position(*at))
            .collect();
        errors.dedup_by_key(|position| position.line);
        Extraction { symbols, facts, words, syntax_errors: errors }
    }

    /// Whoever gets an object literal or an anonymous class may call its members.
    fn mark_handed_members(&mut self) {
        let facts = &self.tables.facts;
        let symbols = facts.decls.iter().filter(|decl| decl.symbol != 0 && !decl.traits.contains(Traits::DERIVED));
        for decl in symbols.filter(|decl| facts.scope(decl.scope).kind == ScopeKind::Class) {
            let owner = self.tables.owner(decl.scope);
            if owner.role != Role::Extension && (owner.symbol == 0 || !owner.kind.is_class()) {
                self.symbols[decl.symbol as usize].marks |= Marks::HOOK;
            }
        }
    }
}

/// Sorts and numbers the symbols, and passes marks down. Also returns where each one went.
fn in_source_order(symbols: Vec<Symbol>) -> (Vec<Symbol>, Vec<u32>) {
    // A name can follow its members, as in a C `typedef`, and a parent must still come first.
    let mut keys: Vec<Position> = symbols.iter().map(|symbol| symbol.position).collect();
    for (index, symbol) in symbols.iter().enumerate().rev() {
        keys[symbol.parent as usize] = keys[symbol.parent as usize].min(keys[index]);
    }
    let mut numbered: Vec<_> = symbols.into_iter().enumerate().collect();
    numbered.sort_by_key(|(index, _)| keys[*index]);
    let mut moved = vec![0; numbered.len()];
    for (new, (old, _)) in numbered.iter().enumerate() {
        moved[*old] = new as u32;
    }
    let mut seen = FxHashMap::<&str, u32>::with_capacity_and_hasher(numbered.len(), FxBuildHasher);
    let ordinals: Vec<u32> = numbered
        .iter()
        .map(|(_, symbol)| *seen.entry(&symbol.qualified).and_modify(|n| *n += 1).or_insert(1))
        .collect();
    let mut sorted: Vec<Symbol> = Vec::with_capacity(numbered.len());
    for ((_, symbol), ordinal) in numbered.into_iter().zip(ordinals) {
        let parent = moved[symbol.parent as usize];
        let inherited =
            sorted.get(parent as usize).map_or(Marks::empty(), |p| p.marks & (Marks::TEST | Marks::GENERATED));
        // A function hides what is within it, but not the members that it is given later.
        let hides = |p: &Symbol| p.kind.is_function() && symbol.start_line <= p.end_line;
        let reachable = sorted
            .get(parent as usize)
            .is_some_and(|p| p.kind == Kind::File || p.marks.contains(Marks::EXPORTED) && !hides(p));
        let mut marks = symbol.marks | inherited;
        if reachable && matches!(symbol.visibility, Visibility::Public | Visibility::Protected) {
            marks |= Marks::EXPORTED;
        }
        sorted.push(Symbol { parent, ordinal, marks, ..symbol });
    }
    (sorted, moved)
}
