//! Every way in which one symbol's change reaches another, with or without an edge.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::{FxHashMap, FxHashSet};
use strum::{EnumIter, IntoStaticStr};

use super::names::{Parameters, Strings, Unsure, are_kin};
use super::uses::{USES, Use, ancestors, each_use, is_use};
use super::{Absent, is_test_run};
use crate::analysis::Codebase;
use crate::analysis::search::words;
use crate::languages::{Conventions, Language, file_name, folder_of};
use crate::model::{EdgeKind, Key, Kind, Marks, SiteFlags, Visibility};
use crate::snapshot::{Direction, FileView, Graph, SiteId, SymbolId, SymbolView};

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
    fn to(symbol: SymbolId, why: Why) -> Self {
        Self { symbol, confidence: why.confidence(), site: None, why }
    }
}

type Visit<'v> = &'v mut dyn FnMut(Link);

/// Finds the links of one walk.
pub struct Links<'a> {
    code: Codebase<'a>,
    graph: &'a Graph,
    unsure: Arc<Unsure>,
    strings: OnceCell<Arc<Strings>>,
    /// Many symbols share a name, and its unresolved uses need only one visit.
    names_done: RefCell<FxHashSet<Key>>,
    classes: RefCell<FxHashMap<SymbolId, Class<'a>>>,
}

/// How a class's methods may be called without being named.
struct Class<'a> {
    has_outside_base: bool,
    /// The first words of methods that nothing names, like `visit` in `visit_call`. Such names are built at run time.
    built_prefixes: Vec<&'a str>,
}

impl<'a> Links<'a> {
    pub fn new(code: Codebase<'a>) -> Self {
        let (graph, unsure) = (code.graph, code.remember(|| Unsure::new(code.graph)));
        Self {
            code,
            graph,
            unsure,
            strings: OnceCell::new(),
            names_done: RefCell::default(),
            classes: RefCell::default(),
        }
    }

    /// Visits what depends on `id`. Only a seed can have a new signature, so only that concerns types and overrides.
    pub fn of(&self, id: SymbolId, is_seed: bool, visit: Visit<'_>) {
        let symbol = self.graph.symbol(id);
        self.by_edges(symbol, is_seed, visit);
        let Some(file) = symbol.file() else { return };
        if symbol.kind() == Kind::File {
            return self.of_file(file, visit);
        }
        let conventions = Conventions::of(file.language());
        if symbol.decorators().any(|decorator| conventions.fixtures.contains(decorator)) {
            return self.of_fixture(symbol, file, visit);
        }
        let parent = self.graph.symbol(symbol.parent().unwrap_or(file.symbol()));
        if is_seed && self.runs_on_load(symbol) {
            visit(Link::to(file.symbol(), Why::Loads));
        }
        // The runner calls a test case, but a class may inherit it.
        if symbol.marks().contains(Marks::TEST | Marks::ENTRY) {
            return parent.kind().is_class().then(|| visit(Link::to(parent.id(), Why::Implicit))).unwrap_or(());
        }
        if !parent.kind().is_function() {
            self.by_name(symbol, parent, visit);
        }
        let is_used = self.is_surely_used(id);
        let is_handed_over = conventions.protocol.contains(symbol.name())
            || symbol.decorators().any(|decorator| !conventions.inert_decorators.contains(decorator));
        if is_handed_over || (is_used && parent.kind().is_class() && self.is_dispatched(symbol, parent)) {
            visit(Link::to(parent.id(), Why::Implicit));
        }
        if !is_used {
            self.by_strings("", symbol.name(), visit);
            // Importing a module does nothing with its functions and plain classes: someone has to look them up.
            let has_base = || self.graph.sites_at(id, EdgeKind::Extends, Direction::Out).next().is_some();
            let is_plain = symbol.kind().is_function() || (symbol.kind().is_class() && !has_base());
            if is_plain && parent.kind() == Kind::File && !conventions.folder_setup.contains(parent.name()) {
                self.by_lookup(file.path(), false, visit);
            } else {
                visit(Link::to(parent.id(), Why::Implicit));
            }
        }
    }

    /// Visits what depended on something that is gone, or may depend on a file that is not indexed.
    pub fn of_absent(&self, absent: &Absent, former: &[Use], visit: Visit<'_>) {
        former.iter().for_each(|found| visit(Link { site: Some(found.site), ..Link::to(found.symbol, Why::Former) }));
        let Some(language) = Language::of(&absent.path).filter(|_| absent.kind != Kind::File) else {
            self.by_place(&absent.path, visit);
            return self.by_lookup(&absent.path, true, visit);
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
        let mut follow = |target, edge, why| {
            graph.steps(target, edge, Direction::In, true, |step| {
                let (user, Some(site)) = (graph.symbol(step.symbol), step.site.map(|site| graph.site(site))) else {
                    return;
                };
                let flags = site.flags();
                if !is_use(graph, site) || (!is_seed && flags.contains(SiteFlags::TYPE_ONLY)) {
                    return;
                }
                visit(Link { symbol: step.symbol, confidence: step.confidence, site: step.site, why });
                if (edge == EdgeKind::Calls || flags.contains(SiteFlags::DECORATOR)) && self.is_load_time(user, flags) {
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
        while let Some(&method) = overridden.get(done) {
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
                if site.edge() == EdgeKind::Calls && self.is_load_time(self.graph.symbol(site.from()), site.flags()) {
                    visit(Link { site: Some(site.id()), ..Link::to(site.file().symbol(), Why::Name) });
                }
            }
        }
    }

    fn by_dotted(&self, before: &str, last: &str, visit: Visit<'_>) {
        if !before.is_empty() {
            self.by_strings(before, last, visit);
        }
    }

    fn by_strings(&self, before: &str, last: &str, visit: Visit<'_>) {
        let strings = self.strings.get_or_init(|| self.code.remember(|| Strings::new(self.code)));
        let holders = strings.ending(before, last).iter().filter(|&&id| self.graph.symbol(id).kind() != Kind::Section);
        holders.for_each(|&holder| visit(Link::to(holder, Why::String)));
    }

    fn is_surely_used(&self, id: SymbolId) -> bool {
        let mut is_used = false;
        each_use(self.graph, id, |_| is_used = true);
        is_used
    }

    /// Whether a member that code names may also be called by a framework, or by a name built at run time.
    fn is_dispatched(&self, member: SymbolView<'_>, class: SymbolView<'a>) -> bool {
        let mut classes = self.classes.borrow_mut();
        let class = classes.entry(class.id()).or_insert_with(|| self.class(class));
        (class.has_outside_base && member.visibility() != Visibility::Private)
            || member.marks().contains(Marks::CONSTRUCTOR)
            || prefix(member.name()).is_some_and(|prefix| class.built_prefixes.contains(&prefix))
    }

    fn class(&self, class: SymbolView<'a>) -> Class<'a> {
        let graph = self.graph;
        let inert = &Conventions::of(class.language().unwrap_or_default()).inert_bases;
        let lineage = ancestors(graph, RoaringBitmap::from([class.id().0]));
        let bases = lineage.iter().cartesian_product([EdgeKind::Extends, EdgeKind::Implements]);
        let mut bases = bases.flat_map(|(id, edge)| graph.sites_at(SymbolId(id), edge, Direction::Out));
        let is_outside = |to: Option<SymbolId>| to.is_none_or(|to| graph.symbol(to).kind() == Kind::External);
        let methods =
            class.children().into_iter().map(|id| graph.symbol(id)).filter(|member| member.kind().is_function());
        let unnamed =
            methods.filter(|method| self.unsure.named(method.name()).is_empty() && !self.is_surely_used(method.id()));
        Class {
            has_outside_base: bases.any(|base| is_outside(base.to()) && !inert.contains(base.name())),
            built_prefixes: unnamed.filter_map(|method| prefix(method.name())).duplicates().collect(),
        }
    }

    fn of_fixture(&self, fixture: SymbolView<'_>, file: FileView<'_>, visit: Visit<'_>) {
        let conventions = Conventions::of(file.language());
        let text = self.code.text(file).unwrap_or_default();
        let mut decorators = text.lines().take(fixture.line() as usize - 1).skip(fixture.start_line() as usize - 1);
        let is_unconditional = decorators.any(|line| conventions.fixture_options.contains(line));
        let is_setup = conventions.folder_setup.contains(file_name(file.path()));
        let is_shared = self.graph.sites_at(file.symbol(), EdgeKind::Imports, Direction::In).next().is_some();
        // A plugin's fixtures, and imported ones, may be asked for anywhere.
        let scope = match () {
            () if is_setup => self.graph.symbols_under(folder_of(file.path())),
            () if is_test_run(self.graph, file) && !is_shared => self.graph.symbols_under(file.path()),
            () => self.graph.marked(Marks::TEST),
        };
        if is_unconditional {
            let files = scope & self.graph.of_kind(Kind::File);
            return files.iter().for_each(|file| visit(Link::to(SymbolId(file), Why::Fixture)));
        }
        let mut in_scope = |link: Link| {
            scope.contains(link.symbol.0).then(|| visit(Link::to(link.symbol, Why::Fixture))).unwrap_or(())
        };
        let parameters = self.code.remember(|| Parameters::new(self.graph));
        parameters.named(fixture.name()).iter().for_each(|&user| in_scope(Link::to(user, Why::Fixture)));
        self.by_strings("", fixture.name(), &mut in_scope);
    }

    fn of_file(&self, file: FileView<'_>, visit: Visit<'_>) {
        self.by_place(file.path(), visit);
        if !is_test_run(self.graph, file) {
            let is_orphan = self.graph.sites_at(file.symbol(), EdgeKind::Imports, Direction::In).next().is_none();
            self.by_lookup(file.path(), is_orphan, visit);
        }
    }

    /// Visits the files that are loaded with the one at `path` because of where it lies.
    fn by_place(&self, path: &str, visit: Visit<'_>) {
        let Some(language) = Language::of(path) else { return };
        let (conventions, name, folder) = (Conventions::of(language.name), file_name(path), folder_of(path));
        let (is_setup, is_unit) = (conventions.folder_setup.contains(name), conventions.folder_units.contains(name));
        if is_setup || is_unit || conventions.package_files.contains(name) {
            let files = self.graph.files_under(folder).filter(|file| !is_unit || folder_of(file.path()) == folder);
            let why = if is_setup { Why::Fixture } else { Why::Loads };
            files.filter(|file| are_kin(file.path(), path)).for_each(|file| visit(Link::to(file.symbol(), why)));
        }
    }

    /// Visits what may load the file at `path` by a name in a string. If nothing imports it, looser signs count too.
    fn by_lookup(&self, path: &str, is_orphan: bool, visit: Visit<'_>) {
        let [module, folder, above] = module_path(path);
        let mut name = file_name(path).rsplit('.').filter(|part| !part.is_empty());
        let (last, before) = (name.next().unwrap_or_default(), name.next().unwrap_or_default());
        self.by_strings(before, last, visit);
        self.by_dotted(folder, module, visit);
        if !is_orphan {
            return;
        }
        match self.tests_around(path) {
            Some(tests) => tests.into_iter().for_each(|test| visit(Link::to(test, Why::Nearby))),
            None => {
                self.by_strings("", module, visit);
                self.by_dotted(above, folder, visit);
            }
        }
    }

    /// The tests of the nearest folder that has any, if that folder is for tests alone.
    fn tests_around(&self, path: &str) -> Option<Vec<SymbolId>> {
        let mut folders = path.rmatch_indices('/').map(|(slash, _)| &path[..slash]);
        let folder = folders.find(|folder| self.graph.files_under(folder).any(|file| is_test_run(self.graph, file)))?;
        let is_for_tests =
            |part: &str| words(part).any(|word| TEST_FOLDERS.iter().any(|name| word.eq_ignore_ascii_case(name)));
        let tests = self.graph.files_under(folder).filter(|&file| is_test_run(self.graph, file));
        folder_of(path).split('/').any(is_for_tests).then(|| tests.map(FileView::symbol).collect())
    }
}

/// Words in the name of a folder that holds only tests and their material.
const TEST_FOLDERS: [&str; 7] = ["test", "tests", "testing", "testdata", "spec", "fixtures", "snapshots"];

/// The name of a file's module, of the folder around it and of the one around that; empty where there is none.
pub(super) fn module_path(path: &str) -> [&str; 3] {
    /// Files that stand for their folder.
    const INDEXES: [&str; 3] = ["__init__", "index", "mod"];
    let stem = file_name(path).split('.').next().filter(|stem| !INDEXES.contains(stem));
    let mut parts = stem.into_iter().chain(folder_of(path).rsplit('/'));
    [(); 3].map(|()| parts.next().unwrap_or_default())
}

/// The first word of a name that has more.
fn prefix(name: &str) -> Option<&str> {
    words(name).next_tuple().map(|(first, _)| first)
}
