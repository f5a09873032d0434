//! The chance that running a symbol runs one that it depends on.
//!
//! A step's confidence says whether it is there at all. A test that gets to it may still not take it: the call may
//! stand in a branch, or have many targets. The figures are fitted to records of what test suites really ran.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::analysis::quality::is_code;
use crate::languages::Conventions;
use crate::model::{Branches, EdgeKind, Evidence, FOLLOWED, Form, Kind, Marks, SiteFlags};
use crate::snapshot::{Direction, Graph, SiteView, SymbolId, SymbolView};
use crate::walk::{Hook, LIKELY, Label, Links, POSSIBLE, Step, Trace, Way, is_use, sites_at};

const CALLED: f64 = 0.98;
const IN_BRANCH: f64 = 0.6;
const DISPATCHED: f64 = 0.9;
const NAMED: f64 = 0.9;
/// Of a class that is named, and not made.
const TYPE_NAMED: f64 = 0.4;
/// Of a function that flows from a table or a registry to the call.
const FLOWED: f64 = 0.7;
/// Of one that a function passes on. Its way to the tests is through that one, and not through every caller of the
/// helper that calls it.
const PASSED: f64 = 0.02;
/// Of a use whose target is not known.
const GUESSED: f64 = 0.7;
const SPELLED: f64 = 0.3;
const HOOKED: f64 = 0.45;
/// Loading a file runs none of its functions.
const LOADED: f64 = 0.1;
/// Of a file whose loading is what changed, or registers what did.
const LOADED_FOR_EFFECT: f64 = 0.6;
const REMOTE: f64 = 0.1;
/// Rivals share a chance far less than evenly, since one test takes the same step with many values.
const SHARING: f64 = 0.3;

pub(super) struct Chances<'g> {
    graph: &'g Graph,
    links: Links<'g>,
    /// Whether files changed as a whole, and not just symbols in them.
    has_changed_files: bool,
    overrides: RefCell<FxHashMap<SymbolId, usize>>,
    namesakes: RefCell<FxHashMap<&'g str, usize>>,
}

impl<'g> Chances<'g> {
    pub fn new(graph: &'g Graph, has_changed_files: bool) -> Self {
        let (overrides, namesakes) = Default::default();
        Self { graph, links: Links::new(graph), has_changed_files, overrides, namesakes }
    }

    /// For a step from `symbol`, which was reached by `way`.
    pub fn of(&self, symbol: SymbolView<'g>, way: Way, step: &Step) -> f64 {
        let site = step.site().map(|site| self.graph.site(site));
        let is_in_branch = site.is_some_and(|site| site.branches().intersects(Branches::IF | Branches::MATCH));
        let taken = match (step.label, site) {
            (Label::Uses, Some(site)) if step.confidence >= FOLLOWED => self.of_edge(symbol, way, site),
            (Label::Uses | Label::Name, Some(site)) => self.of_guess(symbol, step, site),
            (Label::String, _) => self.of_word(symbol, step),
            (Label::Implicit, _) => self.of_hook(symbol),
            (Label::Loads, _) if symbol.kind() == Kind::File => self.of_loading(way),
            (Label::Loads, _) if way.depth == 0 => LOADED_FOR_EFFECT,
            (Label::Loads | Label::Overrides, _) => REMOTE,
            (Label::Nearby, _) => GUESSED,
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
            && self.overridden(symbol, site).is_none_or(|base| self.overrides_of(base) == 1)
    }

    fn of_edge(&self, symbol: SymbolView<'g>, way: Way, site: SiteView<'g>) -> f64 {
        let is_module = |file| is_code(&file) && !Conventions::of(file.language()).components.contains(file.path());
        match site.edge() {
            _ if site.evidence() == Evidence::Link => CALLED,
            _ if site.evidence() == Evidence::Flow && self.is_passed(symbol) => PASSED,
            _ if site.evidence() == Evidence::Flow => FLOWED * share(site.siblings().count()),
            _ if let Some(base) = self.overridden(symbol, site) => DISPATCHED * share(self.overrides_of(base)),
            EdgeKind::Calls => CALLED,
            _ if symbol.kind() == Kind::File && symbol.file().is_some_and(is_module) => self.of_loading(way),
            EdgeKind::References if symbol.kind().is_class() && way.depth > 0 => TYPE_NAMED,
            _ => NAMED,
        }
    }

    fn of_guess(&self, symbol: SymbolView<'g>, step: &Step, site: SiteView<'g>) -> f64 {
        let parent = symbol.parent().map(|parent| self.graph.symbol(parent).kind());
        let fit = match site.edge() {
            _ if site.evidence() == Evidence::Link => return GUESSED,
            // An unknown object is seldom a module.
            _ if site.flags().contains(SiteFlags::MEMBER) && parent == Some(Kind::File) => REMOTE,
            EdgeKind::Calls => 1.0,
            _ if site.flags().contains(SiteFlags::TEMPLATE) => 1.0,
            _ => 0.5,
        };
        GUESSED * fit * (f64::from(step.confidence) / f64::from(POSSIBLE)).min(1.0) * self.share_of_name(symbol)
    }

    fn of_word(&self, symbol: SymbolView<'g>, step: &Step) -> f64 {
        let fit = (f64::from(step.confidence) / f64::from(LIKELY)).min(1.0);
        match symbol.file().filter(|_| symbol.kind() == Kind::File) {
            Some(file) if !is_code(&file) => NAMED * fit,
            Some(_) => GUESSED * fit,
            None if step.trace.and_then(Trace::form) <= Some(Form::Stray) => GUESSED * self.share_of_name(symbol),
            None => SPELLED * fit * self.share_of_name(symbol),
        }
    }

    fn of_hook(&self, symbol: SymbolView<'g>) -> f64 {
        let Some(parent) = symbol.parent().map(|parent| self.graph.symbol(parent)) else { return HOOKED };
        let has_base = || sites_at(self.graph, parent.id(), &EdgeKind::INHERITS, Direction::Out).next().is_some();
        match self.links.hook(symbol) {
            _ if symbol.marks().intersects(Marks::TEST | Marks::CONSTRUCTOR) || parent.kind().is_function() => 1.0,
            // All that speaks for it is that something outside has a method of its name.
            Some((Hook::Outside, _)) if !has_base() => REMOTE,
            Some(_) => HOOKED,
            None => SPELLED,
        }
    }

    fn of_loading(&self, way: Way) -> f64 {
        if self.has_changed_files || way.label == Label::Implicit { LOADED_FOR_EFFECT } else { LOADED }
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
        share(*self.namesakes.borrow_mut().entry(symbol.name()).or_insert_with(count))
    }

    /// Tests and outside code aside.
    fn count_own(&self, symbols: impl IntoIterator<Item = SymbolId>) -> usize {
        let symbols = symbols.into_iter().map(|id| self.graph.symbol(id));
        symbols.filter(|it| it.file().is_some() && !it.marks().contains(Marks::TEST)).count()
    }

    /// Whether only functions hand it on, so that it is nowhere before one of them has run.
    fn is_passed(&self, symbol: SymbolView<'g>) -> bool {
        let uses = self.graph.sites_at(symbol.id(), EdgeKind::References, Direction::In);
        let uses = uses.filter(|site| site.confidence() >= FOLLOWED && is_use(self.graph, *site));
        let passers = uses.map(|site| self.graph.symbol(site.from()));
        let mut passers = passers.map(|it| it.kind().is_function() || it.marks().contains(Marks::TEST)).peekable();
        symbol.decorators().next().is_none() && passers.peek().is_some() && passers.all(|is_passer| is_passer)
    }
}

fn share(rivals: usize) -> f64 {
    (rivals.max(1) as f64).powf(-SHARING)
}
