//! Every way in which one symbol's change reaches another, with or without an edge.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use roaring::RoaringBitmap;
use rustc_hash::FxHashSet;
use strum::{EnumIter, IntoStaticStr};

use super::Absent;
use super::implicit::Implicit;
use super::loading::{Loaders, module_path};
use super::names::{Strings, Unsure, are_kin};
use super::selection::is_test_case;
use super::uses::{USES, Use, is_use};
use crate::analysis::Codebase;
use crate::languages::{Conventions, Depth, Language, folder_of};
use crate::model::{EdgeKind, Evidence, Key, Kind, Marks, SiteFlags};
use crate::snapshot::{Direction, Graph, SiteId, SymbolId, SymbolView};

/// Why a change reaches a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Why {
    /// It is where the change starts.
    Changed,
    /// An edge leads from it to what is affected.
    Uses,
    /// It overrides what changed, so it has to keep in step.
    Overrides,
    /// It used something that is gone.
    Former,
    /// It is a test that asks for an affected fixture, or lies under an affected setup file.
    Fixture,
    /// It holds something that the language or a framework calls without naming it.
    Implicit,
    /// It is a file, and loading it runs affected code.
    Loads,
    /// It has an unresolved use of the name.
    Name,
    /// It has the name in a string.
    String,
    /// It is a test beside an affected file that nothing imports.
    Nearby,
}

impl Why {
    /// In hundredths, for the links that have no edge to say it.
    fn confidence(self) -> u8 {
        match self {
            Self::Changed | Self::Uses | Self::Overrides => 100,
            Self::Former | Self::Fixture => 80,
            Self::Implicit | Self::Loads | Self::String => 40,
            Self::Name | Self::Nearby => 20,
        }
    }
}

/// One step of the walk.
#[derive(Clone, Copy)]
pub struct Link {
    pub symbol: SymbolId,
    pub confidence: u8,
    pub site: Option<SiteId>,
    pub why: Why,
}

impl Link {
    pub fn to(symbol: SymbolId, why: Why) -> Self {
        Self { symbol, confidence: why.confidence(), site: None, why }
    }
}

pub type Visit<'v> = &'v mut dyn FnMut(Link);

/// Finds the links of one walk.
pub struct Links<'a> {
    pub code: Codebase<'a>,
    pub graph: &'a Graph,
    unsure: Arc<Unsure>,
    strings: OnceCell<Arc<Strings>>,
    /// Many symbols share a name, and its unresolved uses need only one visit.
    names_done: RefCell<FxHashSet<Key>>,
    implicit: RefCell<Implicit<'a>>,
    /// What runs changed code whenever it is called. The rest of what is reached may merely pass it on.
    runners: RoaringBitmap,
}

impl<'a> Links<'a> {
    pub fn new(code: Codebase<'a>, changed: &RoaringBitmap) -> Self {
        let (mut runners, mut frontier) = (changed.clone(), changed.clone());
        while !frontier.is_empty() {
            frontier = code.graph.neighbours(&frontier, EdgeKind::Calls, Direction::In, true, 0) - &runners;
            runners |= &frontier;
        }
        let (graph, unsure) = (code.graph, code.remember(|| Unsure::new(code.graph)));
        Self {
            code,
            graph,
            implicit: RefCell::new(Implicit::new(graph, unsure.clone())),
            unsure,
            strings: OnceCell::new(),
            names_done: RefCell::default(),
            runners,
        }
    }

    /// Visits what depends on `id`. Only a seed can have a new signature, so only that concerns types and overrides.
    pub fn of(&self, id: SymbolId, is_seed: bool, visit: Visit<'_>) {
        let symbol = self.graph.symbol(id);
        let is_test = |id| self.graph.symbol(id).marks().contains(Marks::TEST);
        // Where the code under test has the name of some test code, it means something else.
        let visit = &mut |link: Link| {
            if !matches!(link.why, Why::Name | Why::String) || !is_test(id) || is_test(link.symbol) {
                visit(link);
            }
        };
        self.by_edges(symbol, is_seed, visit);
        let Some(file) = symbol.file() else { return };
        if symbol.kind() == Kind::File {
            return self.of_file(file, is_seed, visit);
        }
        let conventions = Conventions::of(file.language());
        if symbol.decorators().any(|decorator| conventions.fixtures.contains(decorator)) {
            return self.of_fixture(symbol, file, visit);
        }
        let parent = self.graph.symbol(symbol.parent().unwrap_or(file.symbol()));
        if is_seed && self.runs_on_load(symbol) {
            visit(Link::to(file.symbol(), Why::Loads));
        }
        // A test class's members run only where it is inherited or made, however much other code has their names.
        if symbol.marks().contains(Marks::TEST) && parent.kind().is_class() {
            return visit(Link::to(parent.id(), Why::Implicit));
        }
        if is_test_case(symbol) {
            return;
        }
        let is_local = parent.kind().is_function();
        if !is_local && !symbol.marks().contains(Marks::CONSTRUCTOR) {
            self.by_name(symbol, parent, visit);
        }
        let mut implicit = self.implicit.borrow_mut();
        if !is_local && implicit.may_be_looked_up(symbol) {
            self.by_bare_name(symbol, visit);
        }
        if implicit.is_handed_over(symbol, parent) {
            return visit(Link::to(parent.id(), Why::Implicit));
        }
        if implicit.is_named(symbol) {
            return;
        }

        // Importing a module does nothing with its functions and plain classes: someone has to look them up.
        let has_base = || self.graph.sites_at(id, EdgeKind::Extends, Direction::Out).next().is_some();
        let is_plain = symbol.kind().is_function() || (symbol.kind().is_class() && !has_base());
        if is_plain
            && matches!(parent.kind(), Kind::File | Kind::Module)
            && !conventions.folder_setup.contains(parent.name())
        {
            self.by_lookup(file.path(), Loaders::Known, visit);
        } else {
            visit(Link::to(parent.id(), Why::Implicit));
        }
    }

    /// Visits what depended on something that is gone, or may depend on a file that is not indexed.
    pub fn of_absent(&self, absent: &Absent, former: &[Use], visit: Visit<'_>) {
        former.iter().for_each(|found| visit(Link { site: Some(found.site), ..Link::to(found.symbol, Why::Former) }));
        let Some(language) = Language::of(&absent.path).filter(|_| absent.kind != Kind::File) else {
            self.by_place(&absent.path, visit);
            return self.by_lookup(&absent.path, Loaders::UnknownAndChanged, visit);
        };
        self.by_strings("", &absent.name, visit);
        self.by_strings(module_path(&absent.path)[0], &absent.name, visit);
        // What called it without naming it cannot be told any more, so all that depends on its holder counts.
        let Some(file) = self.graph.file_at(&absent.path) else { return };
        let owner = absent.owner().map(|owner| owner.rsplit('.').next().unwrap_or(owner));
        let owners = owner.map(|owner| self.graph.named(owner) & self.graph.in_language(language.name));
        let owners = owners.into_iter().flatten().map(SymbolId);
        let is_near = |id: &SymbolId| self.graph.symbol(*id).path().map(folder_of) == Some(folder_of(&absent.path));
        let holder = owners.filter(is_near).min_by_key(|&id| (!file.symbols().contains(&id.0), self.graph.order(id)));
        visit(Link::to(holder.unwrap_or(file.symbol()), Why::Implicit));
    }

    fn by_edges(&self, symbol: SymbolView<'_>, is_seed: bool, visit: Visit<'_>) {
        let (graph, id) = (self.graph, symbol.id());
        // Other code calls a test double only for the tests that make one, and its class leads to those.
        let may_override = !symbol.marks().contains(Marks::TEST);
        let mut follow = |target, edge, why| {
            graph.steps(target, edge, Direction::In, may_override, |step| {
                let (user, Some(site)) = (graph.symbol(step.symbol), step.site.map(|site| graph.site(site))) else {
                    return;
                };
                let flags = site.flags();
                let is_namesake =
                    !may_override && flags.contains(SiteFlags::MEMBER) && site.evidence() == Evidence::Name;
                if is_namesake || !is_use(graph, site) || (!is_seed && flags.contains(SiteFlags::TYPE_ONLY)) {
                    return;
                }
                visit(Link { symbol: step.symbol, confidence: step.confidence, site: step.site, why });
                let is_call = edge == EdgeKind::Calls || flags.contains(SiteFlags::DECORATOR);
                if is_call && self.runners.contains(id.0) && self.is_load_time(user, flags) {
                    visit(Link { site: step.site, ..Link::to(site.file().symbol(), Why::Loads) });
                }
            });
        };
        USES.into_iter().for_each(|edge| follow(id, edge, Why::Uses));
        if symbol.kind().is_class() {
            // `super().__init__()` and `Foo()` both make an object of this class.
            graph.constructors(id).for_each(|constructor| follow(constructor, EdgeKind::Calls, Why::Uses));
        }
        // Who passes on or reads `Base.name` may get this override.
        let (mut overridden, mut done) = (vec![id], 0);
        while let Some(&method) = overridden.get(done).filter(|_| may_override) {
            for base in graph.sites_at(method, EdgeKind::Overrides, Direction::Out).filter_map(|site| site.to()) {
                if !overridden.contains(&base) {
                    overridden.push(base);
                    follow(base, EdgeKind::References, Why::Uses);
                }
            }
            done += 1;
        }
        if is_seed {
            follow(id, EdgeKind::Overrides, Why::Overrides);
        }
    }

    /// Whether a call written in `user` is made when its file is loaded.
    fn is_load_time(&self, user: SymbolView<'_>, flags: SiteFlags) -> bool {
        let holders = std::iter::successors(Some(user), |symbol| Some(self.graph.symbol(symbol.enclosing()?)));
        !holders.skip(usize::from(flags.contains(SiteFlags::DECORATOR))).any(|symbol| symbol.kind().is_function())
    }

    fn runs_on_load(&self, symbol: SymbolView<'_>) -> bool {
        let mut calls = self.graph.sites_at(symbol.id(), EdgeKind::Calls, Direction::Out);
        self.is_load_time(symbol, SiteFlags::empty()) && calls.next().is_some()
    }

    fn by_name(&self, symbol: SymbolView<'_>, parent: SymbolView<'_>, visit: Visit<'_>) {
        let (name, path) = (symbol.name(), symbol.path().unwrap_or_default());
        let module = module_path(path);
        match parent.kind() {
            // A package often offers what its modules define.
            Kind::File => module[..2].iter().for_each(|holder| self.by_dotted(holder, name, visit)),
            _ => self.by_dotted(parent.name(), name, visit),
        }
        let family = Language::of(path).map_or("", |language| language.family);
        if self.names_done.borrow_mut().insert(Key::of(Key::of(0, family).0.into(), name)) {
            let sites = self.unsure.named(name).iter().map(|&site| self.graph.site(site));
            for site in sites
                .filter(|site| site.name() == name && is_use(self.graph, *site) && are_kin(site.file().path(), path))
            {
                visit(Link { site: Some(site.id()), ..Link::to(site.from(), Why::Name) });
                let runs = site.edge() == EdgeKind::Calls && self.runners.contains(symbol.id().0);
                if runs && self.is_load_time(self.graph.symbol(site.from()), site.flags()) {
                    visit(Link { site: Some(site.id()), ..Link::to(site.file().symbol(), Why::Name) });
                }
            }
        }
    }

    /// Visits what has just the symbol's name in a string: in its language or in data, and for test code, nearby.
    fn by_bare_name(&self, symbol: SymbolView<'_>, visit: Visit<'_>) {
        let path = symbol.path().unwrap_or_default();
        let scope = if symbol.marks().contains(Marks::TEST) { folder_of(path) } else { "" };
        let is_data = |path| Language::of(path).is_some_and(|language| language.depth == Depth::Outline);
        self.by_strings("", symbol.name(), &mut |link| {
            let user = self.graph.symbol(link.symbol).path().unwrap_or_default();
            if user.starts_with(scope) && (are_kin(user, path) || is_data(user) || is_data(path)) {
                visit(link);
            }
        });
    }

    pub fn by_dotted(&self, before: &str, last: &str, visit: Visit<'_>) {
        if !before.is_empty() {
            self.by_strings(before, last, visit);
        }
    }

    pub fn by_strings(&self, before: &str, last: &str, visit: Visit<'_>) {
        let strings = self.strings.get_or_init(|| self.code.remember(|| Strings::new(self.code)));
        // A list of exports, such as `__all__`, does no more than an import does.
        let is_user = |holder: SymbolView<'_>| match holder.kind() {
            Kind::Section => false,
            kind => {
                kind.is_function()
                    || kind == Kind::File
                    || !Conventions::of(holder.language().unwrap_or_default()).protocol.contains(holder.name())
            }
        };
        let holders = strings.ending(before, last).iter().filter(|&&id| is_user(self.graph.symbol(id)));
        holders.for_each(|&holder| visit(Link::to(holder, Why::String)));
    }
}
