//! Hooks: members that may run without being named, as soon as what holds them is used.

use roaring::RoaringBitmap;
use strum::Display;

use super::{FAINT, LIKELY, Label, Links, REMOTE, Step, is_use, relatives, sites_at};
use crate::facts::SUBTYPES;
use crate::languages::{Conventions, Language};
use crate::model::{EdgeKind, Evidence, FOLLOWED, Kind, Marks, SiteFlags, Visibility};
use crate::snapshot::{Direction, Graph, SiteId, SiteView, SymbolId, SymbolView};

/// Who may run a member. Each reads as the end of a sentence about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Hook {
    #[strum(to_string = "constructs its class")]
    Constructor,
    #[strum(to_string = "is called by the language itself")]
    Protocol,
    #[strum(to_string = "is registered by code of the project")]
    Registered,
    #[strum(to_string = "is handed to a decorator")]
    Decorated,
    #[strum(to_string = "is handed on with the object that holds it")]
    Handed,
    #[strum(to_string = "may be called by a base or an interface from outside the project")]
    Outside,
    #[strum(to_string = "is looked up by a tool or a framework")]
    LookedUp,
    #[strum(to_string = "may be found by code that looks for the subtypes of its base")]
    Scanned,
    #[strum(to_string = "may be called by outside code, as the project only names its class")]
    Named,
    #[strum(to_string = "is data that a serialiser or generated code may read")]
    Data,
}

impl<'g> Links<'g> {
    pub(super) fn hook_steps(&self, id: SymbolId, direction: Direction, visit: &mut dyn FnMut(Step)) {
        let symbol = self.graph.symbol(id);
        let pairs = match direction {
            Direction::In => Vec::from_iter(symbol.parent().map(|parent| (id, parent))),
            Direction::Out => symbol.children().into_iter().map(|member| (member, member)).collect(),
        };
        for (member, end) in pairs {
            if let Some((_, confidence)) = self.hook(self.graph.symbol(member)) {
                visit(Step::unwritten(end, confidence, Label::Implicit));
            }
        }
    }

    /// The hook by which code of the project may call a function, with no site to show it.
    pub fn hidden_call(&self, symbol: SymbolView) -> Option<Hook> {
        let conventions = Conventions::of(symbol.language()?);
        if !symbol.kind().is_function() || symbol.marks().contains(Marks::CONSTRUCTOR) {
            return None;
        }
        let mut decorators = self.graph.sites_at(symbol.id(), EdgeKind::References, Direction::Out);
        if conventions.protocol.contains(symbol.name()) || is_operator(symbol) {
            Some(Hook::Protocol)
        } else {
            decorators
                .any(|site| site.flags().contains(SiteFlags::DECORATOR) && keeps(self.graph, site))
                .then_some(Hook::Registered)
        }
    }

    /// Why a symbol may run when its parent is used, and the chance of that in hundredths.
    pub fn hook(&self, symbol: SymbolView<'g>) -> Option<(Hook, u8)> {
        let (graph, file, marks) = (self.graph, symbol.file()?, symbol.marks());
        let (conventions, parent) = (Conventions::of(file.language()), graph.symbol(symbol.parent()?));
        let (name, kind) = (symbol.name(), symbol.kind());
        if marks.contains(Marks::CONSTRUCTOR) {
            return Some((Hook::Constructor, LIKELY));
        }
        if let Some(hook) = self.hidden_call(symbol).or(conventions.protocol.contains(name).then_some(Hook::Protocol)) {
            return Some((hook, LIKELY));
        }
        if marks.contains(Marks::HOOK) {
            return Some((Hook::Handed, LIKELY));
        }
        // A decorator that is known to wrap, or to make a fixture, leaves the function to those who name it.
        let decorators = || symbol.decorators().filter(|decorator| !conventions.inert_decorators.contains(decorator));
        if decorators()
            .any(|decorator| !conventions.fixtures.contains(decorator) && !only_wraps(graph, symbol, decorator))
        {
            return Some((Hook::Decorated, LIKELY));
        }
        let is_offered = is_open(symbol) || conventions.protected_names.contains(name);
        if is_offered && (self.framed().contains(parent.id().0) || overrides_outside(graph, symbol, parent)) {
            return Some((Hook::Outside, LIKELY));
        }
        if kind.is_class() && self.scanned().contains(symbol.id().0) {
            return Some((Hook::Scanned, LIKELY));
        }
        // A method like `read` or `dumps` lets the object stand in for an outside one, and outside code then calls it.
        let has_outside_namesake =
            || graph.named(name).iter().any(|id| graph.symbol(SymbolId(id)).kind() == Kind::External);
        let extends_test =
            || kind.is_class() && bases(graph, symbol.id()).any(|it| conventions.test_bases.contains(it.name()));
        let is_test = marks.contains(Marks::TEST) || extends_test();
        let hook = match kind {
            Kind::Variable | Kind::Constant if is_registered(graph, symbol) => return Some((Hook::Registered, LIKELY)),
            Kind::Method if is_open(symbol) && conventions.duck_typed && has_outside_namesake() => {
                return Some((Hook::Outside, LIKELY));
            }
            _ if decorators().next().is_some() => Hook::Decorated,
            _ if is_test && conventions.test_hooks.contains(name) || is_open(symbol) && self.is_loaded(file) => {
                Hook::LookedUp
            }
            Kind::Field | Kind::Constant | Kind::Variable | Kind::Type if parent.kind().is_class() => {
                let is_read = symbol.visibility() != Visibility::Private || parent.decorators().next().is_some();
                return is_read.then_some((Hook::Data, FAINT));
            }
            Kind::Field => return Some((Hook::Data, FAINT)),
            Kind::Method if conventions.data_accessors && is_accessor(graph, symbol, parent) => {
                return Some((Hook::Data, FAINT));
            }
            // It extends an outside type, and is called by whoever has a value of that.
            Kind::Method if !parent.kind().is_class() && is_open(symbol) => Hook::Outside,
            Kind::Method if parent.kind() == Kind::Interface && is_open(parent) => Hook::Outside,
            Kind::Method
                if conventions.duck_methods.contains(name) && meets_outside(graph, symbol, parent, conventions) =>
            {
                Hook::Outside
            }
            // It may be a setting for what is included after it.
            Kind::Macro
                if graph
                    .sites_at(parent.id(), EdgeKind::Imports, Direction::Out)
                    .any(|it| it.position().line > symbol.line())
                    && Language::named(file.language()).is_some_and(|language| language.rules.imports.textual) =>
            {
                Hook::LookedUp
            }
            // A component's exported variables are its properties, and a server may be pointed at `app = create_app()`.
            Kind::Variable
                if is_open(symbol)
                    && (conventions.components.contains(file.path()) || is_application(graph, symbol, parent)) =>
            {
                Hook::LookedUp
            }
            // It may inherit tests, or be registered by its base.
            _ if kind.is_class() && is_test && is_open(symbol) && bases(graph, symbol.id()).next().is_some() => {
                Hook::LookedUp
            }
            _ if kind.is_function() && is_open(symbol) && conventions.reflective && self.is_only_named(parent) => {
                return Some((Hook::Named, FAINT));
            }
            _ => return None,
        };
        Some((hook, REMOTE))
    }

    /// Whether the program neither makes nor extends a class or a module, and uses none of its members. If it is alive
    /// all the same, as by `register(Audit)` or `BACKEND = "shop.Audit"`, someone else does.
    fn is_only_named(&self, class: SymbolView) -> bool {
        let graph = self.graph;
        let is_from_program = |site: SiteView| {
            let from = graph.symbol(site.from());
            let mut around = std::iter::successors(Some(from), |it| Some(graph.symbol(it.parent()?)));
            site.confidence() >= FOLLOWED
                && !from.marks().contains(Marks::TEST)
                && around.all(|it| it.id() != class.id())
        };
        let is_used = |id, edges| sites_at(graph, id, edges, Direction::In).any(is_from_program);
        let runs = |member| graph.symbol(member).marks().contains(Marks::ENTRY) || is_used(member, &EdgeKind::USES[..]);
        (class.kind() == Kind::Class || class.kind() == Kind::Module)
            && !class.marks().contains(Marks::TEST)
            && class.decorators().next().is_none()
            && *self.known.only_named.borrow_mut().entry(class.id()).or_insert_with(|| {
                !is_used(class.id(), &[EdgeKind::Calls, EdgeKind::Extends, EdgeKind::Implements])
                    && !class.children().into_iter().any(runs)
            })
    }

    /// The classes whose members an outside base may call: those that inherit from one, and their mixins.
    fn framed(&self) -> &RoaringBitmap {
        self.known.framed.get_or_init(|| {
            let graph = self.graph;
            let sites = EdgeKind::INHERITS
                .iter()
                .flat_map(|&edge| graph.sites_of_kind(edge))
                .map(|site| graph.site(SiteId(site)));
            let calls_back = |site: &SiteView| {
                is_outside(*site) && !Conventions::of(site.file().language()).inert_bases.contains(site.name())
            };
            let heirs = relatives(graph, sites.filter(calls_back).map(|site| site.from().0).collect(), Direction::In);
            relatives(graph, heirs, Direction::Out)
        })
    }

    /// The subtypes of the classes that some code scans for.
    fn scanned(&self) -> &RoaringBitmap {
        self.known.scanned.get_or_init(|| {
            let graph = self.graph;
            let sites = EdgeKind::INHERITS.iter().flat_map(|&edge| graph.sites_of_kind(edge));
            let bases: RoaringBitmap = sites.filter_map(|site| Some(graph.site(SiteId(site)).to()?.0)).collect();
            let is_sought = |base: &u32| {
                let mut uses = graph.sites_at(SymbolId(*base), EdgeKind::References, Direction::In);
                uses.any(|site| site.channel() == Some(SUBTYPES))
            };
            let sought: RoaringBitmap = bases.iter().filter(is_sought).collect();
            relatives(graph, sought.clone(), Direction::In) - sought
        })
    }
}

/// The calls that give a variable its value are made even if nothing reads it.
pub fn has_running_initialiser(graph: &Graph, symbol: SymbolView) -> bool {
    matches!(symbol.kind(), Kind::Variable | Kind::Constant | Kind::Field)
        && graph.sites_at(symbol.id(), EdgeKind::Calls, Direction::Out).next().is_some()
}

fn is_application(graph: &Graph, variable: SymbolView, file: SymbolView) -> bool {
    has_running_initialiser(graph, variable)
        && graph.sites_at(file.id(), EdgeKind::Imports, Direction::In).next().is_none()
}

/// As in `const zoom = register({ perform() {..} })`, where `register` puts the object somewhere.
fn is_registered(graph: &Graph, variable: SymbolView) -> bool {
    graph.sites_at(variable.id(), EdgeKind::Calls, Direction::Out).any(|call| keeps(graph, call))
        && variable.children().into_iter().any(|member| graph.symbol(member).marks().contains(Marks::HOOK))
}

/// Whether a site leads to a function of the project that has somewhere to put what it is given.
fn keeps(graph: &Graph, site: SiteView) -> bool {
    let Some(function) = site.target().filter(|target| target.kind().is_function()) else { return false };
    // It may return a function of its own, and name the types of its signature.
    let is_harmless = |site: SiteView| {
        let is_in_signature = site.edge() == EdgeKind::References && function.signature().contains(site.name());
        let is_own = |used: SymbolView| used.kind() == Kind::External || used.enclosing() == Some(function.id());
        !is_use(graph, site) || is_in_signature || site.target().is_some_and(is_own)
    };
    !sites_at(graph, function.id(), &EdgeKind::IN_EXPRESSIONS, Direction::Out).all(is_harmless)
}

fn only_wraps(graph: &Graph, symbol: SymbolView, decorator: &str) -> bool {
    let mut sites = graph.sites_at(symbol.id(), EdgeKind::References, Direction::Out);
    let site = sites.find(|site| site.flags().contains(SiteFlags::DECORATOR) && site.name() == decorator);
    site.is_some_and(|site| site.target().is_some_and(|it| it.kind() == Kind::Function) && !keeps(graph, site))
}

fn is_operator(symbol: SymbolView) -> bool {
    let is_sign = |c: char| c.is_ascii_punctuation() && !"_$#?!@:.=".contains(c);
    symbol.name().ends_with(is_sign)
        || symbol.name().ends_with("==")
        || symbol.name().starts_with("operator") && symbol.signature().contains("operator ")
}

/// Whether a method is a public property, or the getter or setter of a field of its class.
fn is_accessor(graph: &Graph, method: SymbolView, class: SymbolView) -> bool {
    let property = ["get", "set", "is"].iter().find_map(|verb| method.name().strip_prefix(verb));
    let is_its_field = |member: SymbolView| {
        let name = member.name().trim_start_matches(['$', '_']);
        member.kind() == Kind::Field && property.is_some_and(|property| property.eq_ignore_ascii_case(name))
    };
    let has_field = || property.is_some() && class.children().into_iter().any(|id| is_its_field(graph.symbol(id)));
    method.visibility() == Visibility::Public
        && !method.marks().contains(Marks::STATIC)
        && (method.marks().contains(Marks::PROPERTY) || has_field())
}

/// Whether a method says `override`, or calls its namesake or `super`, and overrides nothing of the project's.
fn overrides_outside(graph: &Graph, method: SymbolView, parent: SymbolView) -> bool {
    let sites = |edge| graph.sites_at(method.id(), edge, Direction::Out);
    let mut words = method.signature().split(' ').chain(method.decorators().flat_map(|name| name.split('.')));
    let calls_namesake =
        |call: SiteView| call.flags().contains(SiteFlags::MEMBER) && is_outside(call) && call.name() == method.name();
    let calls_super = |call: SiteView| call.name() == "super" && call.to().is_none();
    let mut is_stated = || words.any(|word| word.eq_ignore_ascii_case("override"));
    // A module that is mixed into a class has no base of its own.
    let is_in_class = parent.kind().is_class() && method.kind() == Kind::Method;
    (is_in_class || parent.kind() == Kind::Module && method.kind().is_function())
        && sites(EdgeKind::Overrides).all(is_outside)
        && (is_in_class && (is_stated() || sites(EdgeKind::Calls).any(calls_namesake))
            || sites(EdgeKind::Calls).any(calls_super))
}

/// Whether an outside interface may ask for a method: it names an outside type, or its own type is used beside a library.
fn meets_outside(graph: &Graph, method: SymbolView, class: SymbolView, conventions: &Conventions) -> bool {
    let mut types = graph
        .sites_at(method.id(), EdgeKind::References, Direction::Out)
        .filter(|it| method.signature().contains(it.name()));
    let users = graph.neighbours(&RoaringBitmap::from([class.id().0]), EdgeKind::References, Direction::In, false, 0);
    let holders = graph.neighbours(&users, EdgeKind::Calls, Direction::In, false, 0) | users;
    let files: RoaringBitmap =
        holders.iter().filter_map(|id| Some(graph.symbol(SymbolId(id)).file()?.symbol().0)).collect();
    let imported = graph.neighbours(&files, EdgeKind::Imports, Direction::Out, false, 0);
    types.any(|site| site.target().is_some_and(|it| it.kind() == Kind::External))
        || imported
            .iter()
            .filter_map(|id| graph.symbol(SymbolId(id)).package())
            .any(|it| conventions.libraries.contains(it))
}

fn bases(graph: &Graph, class: SymbolId) -> impl Iterator<Item = SiteView<'_>> {
    sites_at(graph, class, &EdgeKind::INHERITS, Direction::Out)
}

/// A base that is computed, and so leads to no class, is as unknown as an outside one.
fn is_outside(site: SiteView) -> bool {
    site.evidence() == Evidence::Name
        || site.target().is_none_or(|to| matches!(to.kind(), Kind::External | Kind::Variable | Kind::Constant))
}

pub fn is_open(member: SymbolView) -> bool {
    matches!(member.visibility(), Visibility::Public | Visibility::Protected)
}
