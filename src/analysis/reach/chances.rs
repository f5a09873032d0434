//! The chance that running a symbol runs one that it depends on.
//!
//! A step's confidence says whether it is there at all. A test that gets to it may still not take it: the call may
//! stand in a branch, or have many targets. The figures are fitted to records of what test suites really ran.

use std::cell::RefCell;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::analysis::quality::is_code;
use crate::facts::HTTP;
use crate::languages::Conventions;
use crate::model::{Branches, EdgeKind, Evidence, FOLLOWED, Form, Kind, Marks, SiteFlags, is_compound};
use crate::snapshot::{Direction, Graph, SiteView, SymbolId, SymbolView};
use crate::walk::{Hook, LIKELY, Label, Links, POSSIBLE, Step, Trace, Way, is_use, sites_at};

const CALLED: f64 = 0.98;
const IN_BRANCH: f64 = 0.46;
/// Of a link, and of a virtual or flowing call that has no other target.
const LED: f64 = 0.9;
/// Of a request that is not a test's own: a page's link, a redirect, a front end's call. Few tests follow those.
const REQUESTED: f64 = 0.15;
const NAMED: f64 = 0.92;
/// Of a property that is read, and of a function that is named and not called.
const READ: f64 = 0.6;
const HANDED_ON: f64 = 0.35;
/// Of a class that is named, and not made.
const TYPE_NAMED: f64 = 0.1;
/// Of a decorator, which runs when its file is loaded.
const DECORATING: f64 = 0.3;
/// Of a function that flows to the helper or the wrapper that calls it. Its way to the tests is through the code that
/// passes or calls it, and not through every user of that helper.
const PASSED: f64 = 0.005;
/// Of a use whose target is not known.
const GUESSED: f64 = 0.9;
/// A guess is worse for a name of one word, like `get`, and outside the test itself, whose objects are at hand.
const COMMON_NAME: f64 = 0.36;
const AT_A_DISTANCE: f64 = 0.47;
const PATH_SPELLED: f64 = 0.7;
const SPELLED: f64 = 0.09;
/// Of a member that the language calls, of one that other code may, and of one that nothing names.
const IMPLIED: f64 = 0.85;
const HOOKED: f64 = 0.32;
const UNNAMED: f64 = 0.19;
/// Loading a file runs none of its functions.
const LOADED: f64 = 0.12;
/// Of a file whose loading is what changed, or registers what did.
const LOADED_FOR_EFFECT: f64 = 0.6;
const REMOTE: f64 = 0.1;

// Rivals share a chance by a power of their number. It is below one where a test takes the same step with many values.
const AMONG_NAMESAKES: f64 = 0.3;
const AMONG_FLOWING: f64 = 0.56;
const AMONG_OVERRIDES: f64 = 0.7;
const AMONG_HOOKS: f64 = 0.85;
/// A word that many strings have mostly means something else.
const AMONG_SPELLINGS: f64 = 1.0;
/// Having a table is far from running an entry.
const AMONG_ENTRIES: f64 = 1.35;
/// A variable that names fewer functions and classes is no table.
const SHORTEST_TABLE: usize = 4;

/// What is counted once for each symbol.
type Counts<K> = RefCell<FxHashMap<K, usize>>;

pub(super) struct Chances<'g> {
    graph: &'g Graph,
    links: Links<'g>,
    /// Whether files changed as a whole, and not just symbols in them.
    has_changed_files: bool,
    overrides: Counts<SymbolId>,
    hooks: Counts<SymbolId>,
    entries: Counts<SymbolId>,
    namesakes: Counts<&'g str>,
}

impl<'g> Chances<'g> {
    pub fn new(graph: &'g Graph, has_changed_files: bool) -> Self {
        let (overrides, hooks, entries, namesakes) = Default::default();
        Self { graph, links: Links::new(graph), has_changed_files, overrides, hooks, entries, namesakes }
    }

    /// For a step from `symbol`, which was reached by `way` and is spelled in the strings of so many symbols.
    pub fn of(&self, symbol: SymbolView<'g>, way: Way, step: &Step, spellings: usize) -> f64 {
        let site = step.site().map(|site| self.graph.site(site));
        let is_in_branch = site.is_some_and(|site| site.branches().intersects(Branches::IF | Branches::MATCH));
        let taken = match (step.label, site) {
            (Label::Uses, Some(site)) if step.confidence >= FOLLOWED => self.of_edge(symbol, way, site),
            (Label::Uses | Label::Name, Some(site)) => self.of_guess(symbol, step, site),
            // Nothing but its mentions leads from a changed file, so each of them counts.
            (Label::String, _) if way.depth == 0 && symbol.kind() == Kind::File => self.of_word(symbol, step),
            (Label::String, _) => self.of_word(symbol, step) * share(spellings, AMONG_SPELLINGS),
            (Label::Implicit, _) => self.of_hook(symbol),
            (Label::Loads, _) if symbol.kind() == Kind::File => self.of_loading(way),
            (Label::Loads, _) if way.depth == 0 => LOADED_FOR_EFFECT,
            (Label::Loads | Label::Overrides, _) => REMOTE,
            (Label::Nearby, _) => PATH_SPELLED,
            _ => 1.0,
        };
        if is_in_branch { taken * IN_BRANCH } else { taken }
    }

    /// Whether the step is an edge with no other target, so that only a branch can keep a test from taking it.
    pub fn is_plain(&self, symbol: SymbolView<'g>, way: Way, step: &Step) -> bool {
        let Some(site) = step.site().map(|site| self.graph.site(site)) else { return false };
        let names_class = site.edge() == EdgeKind::References && symbol.kind().is_class() && way.depth > 0;
        step.confidence >= FOLLOWED
            && step.label != Label::Overrides
            && site.evidence() != Evidence::Flow
            && !names_class
            && !self.is_onward_request(site)
            && self.entries_beside(site) < SHORTEST_TABLE
            && self.overridden(symbol, site).is_none_or(|base| self.overrides_of(base) == 1)
    }

    fn of_edge(&self, symbol: SymbolView<'g>, way: Way, site: SiteView<'g>) -> f64 {
        let is_module = |file| is_code(&file) && !Conventions::of(file.language()).components.contains(file.path());
        let in_table = || share(self.entries_beside(site), AMONG_ENTRIES);
        let kind = symbol.kind();
        match site.edge() {
            _ if self.is_onward_request(site) => REQUESTED,
            _ if site.evidence() == Evidence::Link => LED,
            _ if site.evidence() == Evidence::Flow && self.is_passed(symbol, site) => PASSED,
            _ if site.evidence() == Evidence::Flow => LED * share(site.siblings().count(), AMONG_FLOWING),
            _ if let Some(base) = self.overridden(symbol, site) => {
                LED * share(self.overrides_of(base), AMONG_OVERRIDES)
            }
            EdgeKind::Calls => CALLED,
            _ if kind == Kind::File && symbol.file().is_some_and(is_module) => self.of_loading(way),
            _ if site.flags().contains(SiteFlags::DECORATOR) => DECORATING,
            _ if symbol.marks().contains(Marks::PROPERTY) => READ,
            // A function makes its own inner ones in order to run or return them.
            _ if kind.is_function() && symbol.parent() == Some(site.from()) && self.is_function(site.from()) => NAMED,
            _ if kind.is_function() => HANDED_ON * in_table(),
            EdgeKind::References if kind.is_class() && way.depth > 0 => TYPE_NAMED * in_table(),
            _ => NAMED,
        }
    }

    fn is_onward_request(&self, site: SiteView<'g>) -> bool {
        site.channel() == Some(HTTP) && !self.graph.symbol(site.from()).marks().contains(Marks::TEST)
    }

    fn of_guess(&self, symbol: SymbolView<'g>, step: &Step, site: SiteView<'g>) -> f64 {
        let parent = symbol.parent().map(|parent| self.graph.symbol(parent).kind());
        let fit = match site.edge() {
            _ if site.evidence() == Evidence::Link => return PATH_SPELLED,
            // An unknown object is seldom a module.
            _ if site.flags().contains(SiteFlags::MEMBER) && parent == Some(Kind::File) => REMOTE,
            EdgeKind::Calls => 1.0,
            _ if site.flags().contains(SiteFlags::TEMPLATE) => 1.0,
            _ => 0.5,
        };
        let by_name = self.share_of_name(symbol) * if is_compound(symbol.name()) { 1.0 } else { COMMON_NAME };
        let by_place = if self.graph.symbol(step.symbol).marks().contains(Marks::TEST) { 1.0 } else { AT_A_DISTANCE };
        GUESSED * fit * (f64::from(step.confidence) / f64::from(POSSIBLE)).min(1.0) * by_name * by_place
    }

    fn of_word(&self, symbol: SymbolView<'g>, step: &Step) -> f64 {
        let fit = (f64::from(step.confidence) / f64::from(LIKELY)).min(1.0);
        match symbol.file().filter(|_| symbol.kind() == Kind::File) {
            Some(file) if !is_code(&file) => NAMED * fit,
            Some(_) => PATH_SPELLED * fit,
            None if step.trace.and_then(Trace::form) <= Some(Form::Stray) => PATH_SPELLED * self.share_of_name(symbol),
            None => SPELLED * fit * self.share_of_name(symbol),
        }
    }

    fn of_hook(&self, symbol: SymbolView<'g>) -> f64 {
        let Some(parent) = symbol.parent().map(|parent| self.graph.symbol(parent)) else { return HOOKED };
        match self.links.hook(symbol) {
            _ if symbol.marks().intersects(Marks::TEST | Marks::CONSTRUCTOR) || parent.kind().is_function() => 1.0,
            // All that speaks for it is that something outside has a method of its name.
            Some((Hook::Outside, _)) if !self.has_base(parent) => REMOTE,
            Some(_) if parent.kind() == Kind::File => LOADED_FOR_EFFECT,
            Some((Hook::Protocol, _)) => IMPLIED * share(self.hooks_of(parent), AMONG_HOOKS),
            Some(_) => HOOKED * share(self.hooks_of(parent), AMONG_HOOKS),
            None if parent.kind() == Kind::File => 2.0 * UNNAMED,
            None => UNNAMED,
        }
    }

    fn of_loading(&self, way: Way) -> f64 {
        if self.has_changed_files || way.label == Label::Implicit { LOADED_FOR_EFFECT } else { LOADED }
    }

    /// How many functions and classes the variable around a site names.
    fn entries_beside(&self, site: SiteView<'g>) -> usize {
        let is_entry = |site: SiteView<'g>| {
            let is_named = site.edge() == EdgeKind::References && site.confidence() >= FOLLOWED;
            site.target()
                .filter(|it| is_named && it.file().is_some())
                .is_some_and(|it| it.kind().is_function() || it.kind().is_class())
        };
        let holder = self.graph.symbol(site.from());
        if !matches!(holder.kind(), Kind::Variable | Kind::Constant | Kind::Field) || !is_entry(site) {
            return 0;
        }
        let entries =
            || self.graph.sites_at(holder.id(), EdgeKind::References, Direction::Out).filter(|it| is_entry(*it));
        *self.entries.borrow_mut().entry(holder.id()).or_insert_with(|| entries().map(SiteView::to).unique().count())
    }

    /// How many of a holder's members may run without being named.
    fn hooks_of(&self, holder: SymbolView<'g>) -> usize {
        let is_hook = |member: &SymbolId| match self.links.hook(self.graph.symbol(*member)) {
            None | Some((Hook::Constructor, _)) => false,
            Some((hook, confidence)) => confidence >= POSSIBLE && (hook != Hook::Outside || self.has_base(holder)),
        };
        *self
            .hooks
            .borrow_mut()
            .entry(holder.id())
            .or_insert_with(|| holder.children().into_iter().filter(is_hook).count())
    }

    /// The method that a site names, if that is one which `symbol` overrides.
    fn overridden(&self, symbol: SymbolView<'g>, site: SiteView<'g>) -> Option<SymbolId> {
        site.to().filter(|&to| to != symbol.id() && symbol.kind().is_function())
    }

    fn overrides_of(&self, base: SymbolId) -> usize {
        let count = || self.count_own(self.graph.closure(base, &[EdgeKind::Overrides], Direction::In));
        *self.overrides.borrow_mut().entry(base).or_insert_with(count)
    }

    fn share_of_name(&self, symbol: SymbolView<'g>) -> f64 {
        let count = || self.count_own(self.graph.named(symbol.name()).into_iter().map(SymbolId));
        share(*self.namesakes.borrow_mut().entry(symbol.name()).or_insert_with(count), AMONG_NAMESAKES)
    }

    /// Tests and outside code aside.
    fn count_own(&self, symbols: impl IntoIterator<Item = SymbolId>) -> usize {
        let symbols = symbols.into_iter().map(|id| self.graph.symbol(id));
        symbols.filter(|it| it.file().is_some() && !it.marks().contains(Marks::TEST)).count()
    }

    fn has_base(&self, class: SymbolView<'g>) -> bool {
        sites_at(self.graph, class.id(), &EdgeKind::INHERITS, Direction::Out).next().is_some()
    }

    fn is_function(&self, id: SymbolId) -> bool {
        self.graph.symbol(id).kind().is_function()
    }

    /// Whether a function gets to `site` only from its own decorator, or else only once a function has handed it on.
    fn is_passed(&self, symbol: SymbolView<'g>, site: SiteView<'g>) -> bool {
        let references = |direction| self.graph.sites_at(symbol.id(), EdgeKind::References, direction);
        if symbol.decorators().next().is_some() {
            let around = std::iter::successors(Some(site.from()), |&id| self.graph.symbol(id).parent()).collect_vec();
            let mut decorators = references(Direction::Out).filter(|site| site.flags().contains(SiteFlags::DECORATOR));
            return decorators.any(|site| site.to().is_some_and(|it| self.is_function(it) && around.contains(&it)));
        }
        let uses = references(Direction::In).filter(|site| site.confidence() >= FOLLOWED && is_use(self.graph, *site));
        let passers = uses.map(|site| self.graph.symbol(site.from()));
        let mut passers = passers.map(|it| it.kind().is_function() || it.marks().contains(Marks::TEST)).peekable();
        passers.peek().is_some() && passers.all(|is_passer| is_passer)
    }
}

fn share(rivals: usize, power: f64) -> f64 {
    (rivals.max(1) as f64).powf(-power)
}
