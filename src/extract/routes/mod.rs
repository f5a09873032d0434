//! Web routes: their symbols, and what a file writes about them. Each framework is a query file of patterns.

mod chains;
mod guards;
mod loops;
mod names;
mod pages;
mod places;
mod properties;
mod requests;
mod spelling;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

pub use spelling::singular;

use super::builder::{Builder, Context};
use super::notes::Note;
use super::vocabulary::{Head, Part};
use crate::facts::{Decl, DeclId, Expr, ExprId, HTTP, NameId, Port, ROUTE_NAME, Route, ScopeId, Traits, Use, Want};
use crate::languages::Page;
use crate::model::{
    ANY_METHOD, Branches, EdgeKind, Kind, Marks, Position, SiteFlags, Symbol, join_route, method_in, split_method,
};
use crate::syntax::NodeId;
use chains::Chain;
use loops::Turn;
use spelling::unquoted;

/// What the walk has seen of routing. It becomes facts afterwards, when every local is known.
#[derive(Default)]
pub struct Routing<'t> {
    pub page: Option<&'t Page>,
    routes: Vec<Declared<'t>>,
    mounts: Vec<Note<'t>>,
    uses: Vec<Note<'t>>,
    handovers: Vec<Note<'t>>,
    requests: Vec<Note<'t>>,
    /// The variables that hold a router.
    routers: FxHashSet<DeclId>,
    /// Definitions by the position of their names.
    defined: FxHashMap<Position, DeclId>,
    /// The turns in which loops make routes, and the one in hand.
    turns: Vec<Turn<'t>>,
    turn: Turn<'t>,
}

#[derive(Clone, Copy)]
struct Declared<'t> {
    note: Note<'t>,
    decl: DeclId,
    /// What it is written in.
    from: DeclId,
    variant: Variant<'t>,
    /// Its place in `turns`.
    turn: usize,
}

/// One of the routes that a note stands for.
#[derive(Clone, Copy, Default)]
struct Variant<'t> {
    method: &'t str,
    /// One of several paths.
    path: Option<NodeId>,
    /// For one of a resource's routes: what it adds to the path, its action, and a template for its name.
    suffix: &'t str,
    action: Option<&'t str>,
    label: Option<&'t str>,
}

impl<'t> Builder<'t> {
    /// Takes in a note about routing. Gives the context of its subtree, if that is a new one.
    pub fn visit_routing(&mut self, note: Note<'t>, context: Context) -> Option<Context> {
        if note.head == Head::Router || note.head == Head::Mount && chains::is_group(note) {
            self.routing.routers.insert(context.from);
        }
        match note.head {
            Head::Route => return self.route(note, context),
            Head::Mount if !self.tables.facts.language.is_code() => self.read_properties(note, context.from),
            Head::Mount => self.routing.mounts.push(note),
            Head::Use => self.routing.uses.push(note),
            Head::Handover => self.routing.handovers.push(note),
            Head::Requests => self.routing.requests.push(note),
            _ => {}
        }
        None
    }

    /// Declares a route for each method, path or action. A handler that is written in place belongs to the first.
    fn route(&mut self, note: Note<'t>, context: Context) -> Option<Context> {
        // What a component exports are its options. Its page is the whole file.
        let is_option = self.rules.imports.files_are_components && note.one(Part::Path).is_none();
        let receiver = note.one(Part::Receiver);
        let is_handler = |page| note.one(Part::Handler).is_some() && self.own_page(page).is_some();
        if is_option
            || self.routing.page.is_some_and(|page| page.is_markup() && !is_handler(page))
            || note.traits().contains(Traits::PROTOTYPE)
            || receiver.is_some_and(|receiver| self.is_router(receiver, context) == Some(false))
        {
            return None;
        }
        let handler = note.one(Part::Handler).map(|name| self.lines.position(self.tree.start(name)));
        let around = &self.symbols[context.parent as usize];
        let is_on_function = Some(around.position) == handler && !around.kind.is_class();
        let parent = if is_on_function { around.parent } else { context.parent };
        let first = self.routing.routes.len();
        let mut variants = Vec::new();
        for turn in self.turns(note.node) {
            self.routing.turn = turn;
            variants.extend(self.variants(note).into_iter().map(|variant| (variant, self.routing.turns.len())));
            self.routing.turns.push(std::mem::take(&mut self.routing.turn));
        }
        for (variant, turn) in variants {
            // A controller may both inherit an action and write it.
            let mut earlier = self.routing.routes.iter().rev().take_while(|it| it.note.one(Part::Handler).is_some());
            let is_same = |it: &Declared| {
                it.note.one(Part::Handler) == note.one(Part::Handler) && it.variant.action == variant.action
            };
            if variant.action.is_some() && earlier.any(is_same) {
                continue;
            }
            let name = variant.path.or(note.one(Part::Path)).unwrap_or(note.node);
            let decl = self.declare_route(name, note.node, parent, context.scope);
            self.routing.routes.push(Declared { note, decl, from: context.from, variant, turn });
        }
        let decl = self.routing.routes.get(first).filter(|_| handler.is_none())?.decl;
        Some(Context { from: decl, parent: self.tables.facts.decl(decl).symbol, ..context })
    }

    fn variants(&self, note: Note<'t>) -> Vec<Variant<'t>> {
        let texts = |note: Note<'t>, part| {
            note.all(part)
                .flat_map(|node| self.alternatives(node))
                .map(|node| unquoted(self.tree.text(self.cell(node))))
        };
        let chained = self.groups_after(note);
        let all = |part| [note].iter().chain(&chained).flat_map(|note| texts(*note, part)).collect_vec();
        if let Some(actions) = note.setting(|settings| Some(&settings.actions).filter(|actions| !actions.is_empty())) {
            let (only, except) = (all(Part::Item), all(Part::Otherwise));
            let variant = |line: &'t String| {
                let mut words = line.split(' ');
                let (method, suffix, action) = words.next_tuple()?;
                let is_wanted = !except.contains(&action) && (only.is_empty() || only.contains(&action));
                is_wanted.then(|| Variant { method, path: None, suffix, action: Some(action), label: words.next() })
            };
            return actions.iter().filter_map(variant).collect();
        }
        let mut methods = all(Part::Method).into_iter().map(method_in).unique().collect::<Vec<&str>>();
        let unstated =
            note.setting(|settings| settings.name.as_deref()).or(self.routing.page.map(|page| &*page.method));
        methods.extend(methods.is_empty().then(|| unstated.unwrap_or(ANY_METHOD)));
        let listed = note.one(Part::Path).map(|path| self.alternatives(path)).filter(|paths| paths.len() > 1);
        let paths = listed.map_or(vec![None], |paths| paths.into_iter().map(Some).collect());
        let variants = paths.into_iter().cartesian_product(methods);
        variants.map(|(path, method)| Variant { method, path, ..Variant::default() }).collect()
    }

    fn declare_route(&mut self, name: NodeId, extent: NodeId, parent: u32, scope: ScopeId) -> DeclId {
        let position = self.lines.position(self.tree.start(name));
        let (start_line, end_line) = (self.lines.line(self.tree.start(extent)), self.last_line(extent));
        let start_line = start_line.min(position.line);
        let (kind, marks) = (Kind::Route, Marks::ENTRY);
        self.symbols.push(Symbol { kind, parent, marks, position, start_line, end_line, ..Symbol::default() });
        self.tables.declare(Decl { kind, scope, symbol: self.symbols.len() as u32 - 1, ..Decl::default() })
    }

    /// Names the routes, and turns the notes about routing into facts.
    pub fn complete_routes(&mut self) {
        let routes = std::mem::take(&mut self.routing.routes);
        match self.routing.page {
            Some(page) if page.is_markup() && routes.iter().all(|route| route.variant.method != page.method) => {
                self.complete_markup(page);
            }
            Some(page) if routes.is_empty() => self.route_to_file(page, &page.path),
            _ => {}
        }
        if !(routes.is_empty() && self.routing.uses.is_empty() && self.routing.mounts.is_empty()) {
            let decls = self.tables.facts.decls.iter().zip((0..).map(DeclId));
            let symbols = decls.filter(|(decl, _)| decl.kind != Kind::Route && decl.symbol != 0);
            self.routing.defined =
                symbols.map(|(decl, id)| (self.symbols[decl.symbol as usize].position, id)).collect();
        }
        for route in &routes {
            self.routing.turn.clone_from(&self.routing.turns[route.turn]);
            for (index, chain) in self.chains(route.note.into()).iter_mut().enumerate() {
                chain.drop_shallow_parents(route.variant.suffix.contains("{id}"));
                let mut decl = *self.tables.facts.decl(route.decl);
                if index > 0 {
                    self.symbols.push(self.symbols[decl.symbol as usize].clone());
                    decl.symbol = self.symbols.len() as u32 - 1;
                }
                let decl = if index > 0 { self.tables.declare(decl) } else { route.decl };
                self.complete_route(Declared { decl, ..*route }, chain);
            }
        }
        self.routing.turn.clear();
        self.tables.facts.routing.routes.sort_by_key(|route| route.decl);
        self.routing.mounts.clone().into_iter().for_each(|note| self.complete_mount(note));
        self.routing.handovers.clone().into_iter().for_each(|note| self.complete_handover(note));
        let filters = self.routing.uses.iter().copied().filter(|note| note.one(Part::Of).is_none()).collect_vec();
        filters.into_iter().for_each(|note| self.complete_filter(note));
        self.complete_requests(&routes.iter().map(|route| route.note.node).collect());
    }

    fn defined_at(&self, name: NodeId) -> Option<DeclId> {
        self.routing.defined.get(&self.lines.position(self.tree.start(name))).copied()
    }

    fn complete_route(&mut self, Declared { note, decl, from, variant, .. }: Declared<'t>, chain: &Chain<'t>) {
        let own = self.own_path(note, variant);
        let shown = own.iter().map(|part| spelling::shown(&self.tables.facts, *part)).collect_vec();
        let (method, first) = split_method(&shown[0]).unwrap_or((variant.method, &shown[0]));
        let mut parts = self.written_prefix(chain);
        parts.extend([first].into_iter().chain(shown[1..].iter().map(String::as_str)).map(str::to_owned));
        self.name_route(decl, method, &join_route(&parts));

        let defined = note.one(Part::Handler).and_then(|name| self.defined_at(name));
        let mut place = self.place(chain, defined.unwrap_or(from), own);
        let mut values = note.all(Part::Value).collect_vec();
        let value = values.pop().map(|value| self.cell(value));
        let (value, listed) =
            value.and_then(|it| self.action_in(it)).map_or((value, None), |it| (Some(it.0), Some(it.1)));
        place.guards.extend(self.guards(note, values.into_iter()));
        let written = note.one(Part::Name).map(|name| unquoted(self.tree.text(self.cell(name))));
        let named = variant.action.or(listed).or(written);
        let (handler, action) = match (defined, value) {
            (Some(defined), _) => (self.tables.expr(Expr::Local(defined)), named),
            (None, Some(value)) => (self.expr(value), named),
            (None, None) => self.controller(chain, named),
        };
        let actions = action.map_or_else(|| note.via().iter().map(String::as_str).collect(), |action| vec![action]);
        let actions = actions.into_iter().map(|action| self.tables.name(action)).collect_vec();
        let is_name = value.is_some_and(|it| self.last_token(it) != it || self.tree.subtree(it).len() == 1);
        let is_plain = actions.is_empty() && (defined.is_some() || is_name);
        if let Some(value) = value.filter(|_| is_plain) {
            self.state(self.core(value)).claimed = true;
        }

        let token = note.one(Part::Handler).or(value.map(|value| self.last_token(value))).or(note.one(Part::Module));
        let position = self.lines.position(self.tree.start(token.unwrap_or(note.node)));
        let call = is_plain.then(|| self.call_with_anything(decl, handler, position));
        let method = self.tables.made_name(method);
        let properties = note.setting(|settings| Some(&settings.properties).filter(|names| !names.is_empty()));
        let properties = properties.into_iter().flatten().map(|name| self.tables.name(name)).collect();
        let alias = note.one(Part::Index).filter(|_| defined.is_some()).map_or(NameId::NONE, |name| self.word(name));
        self.push_route(Route { decl, method, place, handler, actions, call, properties, alias, position });
        if let Some(label) = self.label_of(chain, variant) {
            self.provide(ROUTE_NAME, &label, decl);
        }
    }

    /// A route's own part of the address.
    fn own_path(&mut self, note: Note<'t>, variant: Variant) -> Vec<ExprId> {
        let notes = [note].into_iter().chain(self.groups_after(note)).collect_vec();
        let named = notes.iter().find_map(|note| note.one(Part::Index)).map(|name| unquoted(self.tree.text(name)));
        let written = note.one(Part::Path).and_then(|path| self.literal(path)).filter(|_| variant.action.is_some());
        let mut parameter = "id".to_owned();
        let mut own = match (self.routing.page, written.zip(note.setting(|settings| settings.separator))) {
            (Some(page), _) if note.one(Part::Path).is_none() => {
                let path = self.own_page(page).unwrap_or_else(|| page.path.clone());
                vec![self.piece(&path)]
            }
            (_, Some((mut written, separator))) => {
                if variant.suffix.contains("{id}") && notes.iter().any(|it| it.setting(|it| it.shallow) == Some(true)) {
                    written = written.rsplit(separator).next().unwrap_or(written);
                }
                let path;
                (path, parameter) = spelling::nested(written, separator);
                vec![self.piece(&path)]
            }
            _ => self.path_of(note, variant.path),
        };
        own.push(self.piece(&spelling::with_parameter(variant.suffix, named, &parameter)));
        own
    }

    /// The class that a text such as `users#show` names, or else the `@owner` of the nearest mount; and the action.
    fn controller(&mut self, chain: &Chain<'t>, action: Option<&'t str>) -> (ExprId, Option<&'t str>) {
        let own = chain.steps[chain.steps.len() - 1].note;
        let owners = chain.steps.iter().rev().filter_map(|step| Some((step.note, step.note.one(Part::Owner)?)));
        let modules = chain.steps.iter().flat_map(|step| step.note.all(Part::Prefix));
        let modules = modules.map(|module| unquoted(self.tree.text(module))).collect_vec();
        let Some((note, node)) = own.one(Part::Module).map(|module| (own, module)).into_iter().chain(owners).next()
        else {
            // The innermost module stands in for a controller.
            let Some((class, modules)) = modules.split_last().filter(|_| action.is_some()) else {
                return (ExprId::NONE, None);
            };
            return (self.class_at(&spelling::controller(class, modules).0), action);
        };
        if !self.tables.facts.language.is_code() {
            let written = self.tree.text(node).trim_matches(['"', '\'']);
            let (class, action) =
                written.split_once("::").map_or((written, None), |(class, action)| (class, Some(action)));
            return (self.piece(class), action);
        }
        let Some(written) = self.literal(node) else { return (self.expr(node), action) };
        let is_singular = note.setting(|settings| settings.plural) == Some(true) && note.one(Part::Path) == Some(node);
        let (class, named) = match written.rsplit_once('/').filter(|_| own.one(Part::Path) == Some(node)) {
            // The path `photos/search` stands for `photos#search`.
            Some((class, action)) => (spelling::controller(class.trim_start_matches('/'), &modules).0, Some(action)),
            None if is_singular => (spelling::controller(&spelling::plural(written), &modules).0, None),
            None => spelling::controller(written, &modules),
        };
        (self.class_at(&class), named.or(action))
    }

    fn class_at(&mut self, path: &[String]) -> ExprId {
        path.iter().fold(ExprId::NONE, |of, part| {
            let (name, scope, want) = (self.tables.made_name(part), ScopeId::NONE, Want::Type);
            self.tables.expr(if of.is_some() {
                Expr::Member { of, name, want }
            } else {
                Expr::Name { name, scope, want }
            })
        })
    }

    /// The framework passes whatever the handler asks for.
    fn call_with_anything(&mut self, from: DeclId, callee: ExprId, position: Position) -> Use {
        let any = self.tables.expr(Expr::Spread(ExprId::NONE));
        let args = self.tables.list(&[any]);
        let name = self.tables.facts.last_name(callee).to_owned();
        let (name, expr) = (self.tables.made_name(&name), self.tables.expr(Expr::Call { callee, args }));
        let (edge, flags, branches) = (EdgeKind::Calls, SiteFlags::empty(), Branches::empty());
        Use { edge, flags, branches, qualifier: false, name, expr, from, position }
    }

    fn push_route(&mut self, mut route: Route) {
        if let Some(page) = self.routing.page.filter(|page| page.has_markup()) {
            // Its markup may give it any path.
            route.properties.push(self.tables.made_name(&page.path));
            self.provide(HTTP, "", route.decl);
        } else if !route.place.traits.contains(Traits::HIDDEN) {
            let shown = route.place.path.iter().map(|part| spelling::shown(&self.tables.facts, *part)).collect_vec();
            self.provide(HTTP, &spelling::plain_segment(&join_route(&shown)), route.decl);
        }
        self.tables.facts.routing.routes.push(route);
    }

    fn provide(&mut self, channel: &'static str, key: &str, from: DeclId) {
        let (channel, name) = (self.tables.name(channel), self.tables.made_name(key));
        let position = self.symbols[self.tables.facts.decl(from).symbol as usize].position;
        let key = self.tables.expr(Expr::Text(name));
        self.tables.facts.provides.push(Port { channel, name, key, from, position, ..Port::default() });
    }
}
