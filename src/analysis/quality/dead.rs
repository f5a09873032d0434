//! The symbols that no entry can come to use.
//!
//! A wrong finding gets working code deleted, so life spreads from the entries along every edge and link, however
//! faint. A member that only a link leads to waits for its holder: an unresolved `x.save()` keeps `Repo.save` alive
//! only if `Repo` is alive.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::is_code;
use crate::analysis::Codebase;
use crate::analysis::api::{handed_out, offered_by, public_api};
use crate::languages::{Conventions, file_name, folder_of};
use crate::model::{EdgeKind, Evidence, FOLLOWED, Kind, Marks, SiteFlags, is_compound};
use crate::snapshot::{Direction, FileView, Graph, SiteId, SiteView, SymbolId, SymbolView};
use crate::walk::{self, Course, FAINT, Label, Links, Step, has_running_initialiser, sites_at};

/// Every file is alive already, so imports lead to nothing new.
const EDGES: [EdgeKind; 5] =
    [EdgeKind::Calls, EdgeKind::References, EdgeKind::Extends, EdgeKind::Implements, EdgeKind::Overrides];

/// What keeps a symbol alive.
#[derive(Clone, Copy, Debug)]
pub enum Cause {
    Entry(Entry),
    /// A step from this live symbol.
    Step(SymbolId, Step),
    /// It holds this live member.
    Holds(SymbolId),
    /// It overrides this live method, or is its overload, prototype or variant for another build.
    Replaces(SymbolId),
    /// It is a part of this live symbol, or of what that hands to its users.
    PartOf(SymbolId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// `main`, a route, or what the settings name.
    Program,
    /// The top level of a file, or a key in a data file.
    File,
    Api,
    Test,
    Generated,
    /// A copy of a library, which the project does not edit.
    Vendored,
}

pub struct Liveness {
    pub dead: RoaringBitmap,
    pub causes: FxHashMap<SymbolId, Cause>,
}

/// What keeps code alive besides the project's programs.
#[derive(Clone, Copy)]
pub struct Roots {
    /// Without it, the project is taken for an application, whose public symbols no one else uses.
    pub api: bool,
    pub tests: bool,
}

/// Files, documents and data are never dead, and nor are tests that do not count.
pub fn liveness(code: Codebase<'_>, roots: Roots) -> Arc<Liveness> {
    let known = code.remember(<[[OnceLock<Arc<Liveness>>; 2]; 2]>::default);
    let known = &known[usize::from(roots.api)][usize::from(roots.tests)];
    known.get().cloned().unwrap_or_else(|| {
        let found = Arc::new(search(code, roots));
        if code.cancel.is_cancelled() { found } else { known.get_or_init(|| found).clone() }
    })
}

fn search(code: Codebase<'_>, roots: Roots) -> Liveness {
    let (graph, mut life) = (code.graph, Life::new(code));
    let (tests, tops) = (graph.marked(Marks::TEST), graph.of_kind(Kind::File) | graph.of_kind(Kind::Key));
    let (programs, api) = (walk::entries(graph), if roots.api { public_api(graph) } else { RoaringBitmap::new() });
    let is_vendored = |file: &FileView| Conventions::of(file.language()).vendored_files.contains(file.path());
    let vendored = graph.files().filter(is_vendored).flat_map(|file| file.symbols()).collect();
    if !roots.tests {
        // What cannot be woken takes no steps.
        life.asleep -= &tests;
    }
    // In the order in which they best explain a symbol's life.
    let entries = [
        (&programs - &tests, Entry::Program),
        (&tops - &tests, Entry::File),
        (api.clone(), Entry::Api),
        (&programs & &tests, Entry::Test),
        (&tops & &tests, Entry::File),
        (graph.marked(Marks::GENERATED), Entry::Generated),
        (vendored, Entry::Vendored),
    ];
    for (symbols, entry) in entries {
        graph.in_order(&symbols).for_each(|id| life.wake(id, Cause::Entry(entry)));
        life.spread();
    }
    for id in graph.in_order(&api) {
        life.unsure.extend(handed_out(graph, graph.symbol(id)).into_iter().map(|member| (member, Cause::PartOf(id))));
    }
    while let Some((id, cause)) = life.unsure.pop_front().filter(|_| !code.cancel.is_cancelled()) {
        // A template's objects come from anywhere, so a telling name there speaks for the member's class too.
        let is_in_template =
            matches!(cause, Cause::Step(_, step) if step.trace.is_some_and(|it| it.is_in_template(graph)));
        if is_in_template && is_compound(graph.symbol(id).name()) {
            life.wake(id, cause)
        } else {
            life.want(id, cause)
        }
        life.spread();
    }
    let in_code: RoaringBitmap = graph.files().filter(is_code).flat_map(|file| file.symbols()).collect();
    Liveness { dead: life.asleep & in_code, causes: life.causes }
}

/// What overloads, accessors and conditional definitions of one function have in common, besides their name.
#[derive(PartialEq, Eq, Hash)]
enum Place<'g> {
    /// A prototype stands for a definition anywhere.
    Anywhere,
    /// In a module that only some builds have.
    SomeBuilds,
    Path(&'g str),
}

struct Life<'g> {
    code: Codebase<'g>,
    links: Links<'g>,
    /// What is not known to be alive.
    asleep: RoaringBitmap,
    causes: FxHashMap<SymbolId, Cause>,
    /// Alive, with its steps still to be taken.
    woken: VecDeque<SymbolId>,
    /// The ends of unsure steps. They wait until no sure step is left, so that a cause is sure where it can be.
    unsure: VecDeque<(SymbolId, Cause)>,
    /// Alive as soon as its parent is.
    wanted: FxHashMap<SymbolId, Cause>,
    /// By qualified name, the symbols that share theirs with another.
    variants: FxHashMap<&'g str, FxHashMap<Place<'g>, Vec<SymbolId>>>,
    conditional_modules: FxHashSet<&'g str>,
}

impl<'g> Life<'g> {
    fn new(code: Codebase<'g>) -> Self {
        let graph = code.graph;
        let is_conditional = |module: &SymbolView| {
            let conditions = &Conventions::of(module.language().unwrap_or_default()).conditions;
            module.decorators().any(|decorator| conditions.contains(decorator))
        };
        let modules = graph.of_kind(Kind::Module).into_iter().map(|id| graph.symbol(SymbolId(id)));
        let conditional_modules = modules.filter(is_conditional).map(SymbolView::name).collect();
        let (causes, woken, unsure, wanted, variants) = Default::default();
        let (links, asleep) = (Links::new(graph).for_one_walk(), graph.symbols() - graph.of_kind(Kind::Section));
        let mut life = Self { code, links, asleep, causes, woken, unsure, wanted, variants, conditional_modules };
        let symbols = &life.asleep - graph.of_kind(Kind::Key);
        let by_name =
            graph.in_order(&symbols).map(|id| graph.symbol(id)).into_group_map_by(|symbol| symbol.qualified());
        for symbol in by_name.into_values().filter(|namesakes| namesakes.len() > 1).flatten() {
            let place = life.place_of(symbol);
            life.variants.entry(symbol.qualified()).or_default().entry(place).or_default().push(symbol.id());
        }
        life
    }

    fn spread(&mut self) {
        while let Some(id) = self.woken.pop_front().filter(|_| !self.code.cancel.is_cancelled()) {
            self.visit(self.code.graph.symbol(id));
        }
    }

    fn wake(&mut self, id: SymbolId, cause: Cause) {
        if self.asleep.remove(id.0) {
            self.causes.insert(id, cause);
            self.woken.push_back(id);
        }
    }

    fn want(&mut self, id: SymbolId, cause: Cause) {
        match self.code.graph.symbol(id).parent() {
            Some(parent) if self.asleep.contains(parent.0) => _ = self.wanted.entry(id).or_insert(cause),
            _ => self.wake(id, cause),
        }
    }

    fn visit(&mut self, symbol: SymbolView<'g>) {
        let (graph, id) = (self.code.graph, symbol.id());
        symbol.parent().into_iter().for_each(|parent| self.wake(parent, Cause::Holds(id)));
        self.follow(symbol, id);
        let overriders = graph.sites_at(id, EdgeKind::Overrides, Direction::In).map(SiteView::from);
        let others = overriders.sorted_by_key(|&other| graph.order(other)).chain(self.variants_of(symbol));
        others.for_each(|other| self.want(other, Cause::Replaces(id)));
        let conventions = Conventions::of(symbol.language().unwrap_or_default());
        for child in symbol.children().into_iter().map(|child| graph.symbol(child)) {
            if !self.asleep.contains(child.id().0) {
            } else if let Some(cause) = self.wanted.remove(&child.id()) {
                self.wake(child.id(), cause);
            } else if child.kind() == Kind::Module
                || conventions.unused_on_purpose.contains(child.name())
                || is_assigned(symbol, child)
                || may_be_misplaced(symbol, child)
            {
                self.wake(child.id(), Cause::PartOf(id));
            } else if has_running_initialiser(graph, child) {
                self.follow(child, id);
            }
        }
    }

    /// Takes the steps that the text of `symbol` makes, on behalf of the live symbol `from`.
    fn follow(&mut self, symbol: SymbolView<'g>, from: SymbolId) {
        let (graph, mut steps) = (self.code.graph, Vec::new());
        let course = Course { edges: &EDGES, direction: Direction::Out, min_confidence: FAINT, dispatch: false };
        self.links.steps(symbol.id(), course, |step| steps.extend(self.asleep.contains(step.symbol.0).then_some(step)));
        steps.retain(|step| step.site().is_none_or(|site| !only_prepares(graph, graph.site(site), step.symbol)));
        steps.sort_by_cached_key(|step| (step.trace.map(|trace| trace.order(graph)), graph.order(step.symbol)));
        for step in steps.into_iter().filter(|_| symbol.file().is_some_and(|file| file.language() != "markdown")) {
            // What may flow to a call does not show that its class is ever made.
            let is_flow = step.site().is_some_and(|site| graph.site(site).evidence() == Evidence::Flow);
            match step.label == Label::Uses && step.confidence >= FOLLOWED && !is_flow {
                true => self.wake(step.symbol, Cause::Step(from, step)),
                false => self.unsure.push_back((step.symbol, Cause::Step(from, step))),
            }
        }
        // A module that is taken as a whole, as by `import("./page")`, may have any of its exports used.
        let imports = graph.sites_at(symbol.id(), EdgeKind::Imports, Direction::Out);
        let values = graph.sites_at(symbol.id(), EdgeKind::References, Direction::Out);
        let values = values.filter(|site| site.flags().contains(SiteFlags::WHOLE));
        let whole = imports.filter(|&import| is_taken_whole(graph, import)).chain(values);
        let modules = whole.filter_map(SiteView::to).collect_vec();
        self.unsure.extend(graph.in_order(&offered_by(graph, modules)).map(|export| (export, Cause::PartOf(from))));
    }

    fn variants_of(&mut self, symbol: SymbolView<'g>) -> Vec<SymbolId> {
        let place = self.place_of(symbol);
        let Some(by_place) = self.variants.get_mut(symbol.qualified()) else { return Vec::new() };
        let graph = self.code.graph;
        match place {
            Place::Anywhere => by_place.drain().flat_map(|(_, ids)| ids).sorted_by_key(|&id| graph.order(id)).collect(),
            place => [place, Place::Anywhere].iter().filter_map(|place| by_place.remove(place)).flatten().collect(),
        }
    }

    fn place_of(&self, symbol: SymbolView<'g>) -> Place<'g> {
        let path = symbol.path().unwrap_or_default();
        if symbol.marks().contains(Marks::PROTOTYPE) {
            Place::Anywhere
        } else if Conventions::of(symbol.language().unwrap_or_default()).folder_units.contains(file_name(path)) {
            Place::Path(folder_of(path))
        } else if path.split(['/', '.']).any(|part| self.conditional_modules.contains(part)) {
            Place::SomeBuilds
        } else {
            Place::Path(path)
        }
    }
}

/// Whether a method of `class` defines the field by assigning to it, which is a use without a site.
fn is_assigned(class: SymbolView, field: SymbolView) -> bool {
    let earlier = field.preceding().find(|other| other.kind().is_function() || other.id() == class.id());
    field.kind() == Kind::Field && earlier.is_some_and(|it| it.kind().is_function() && field.line() <= it.end_line())
}

/// After a syntax error, a function may seem to lie within the one before it, where its callers do not find it.
fn may_be_misplaced(outer: SymbolView, inner: SymbolView) -> bool {
    outer.kind().is_function()
        && inner.kind().is_function()
        && inner.file().is_some_and(|file| !file.syntax_errors().is_empty())
}

/// Whether a site only passes a name on, or imports one that its file goes on to use. Those uses then decide.
fn only_prepares(graph: &Graph, site: SiteView, target: SymbolId) -> bool {
    let is_use_beside = |other: SiteView| !other.flags().contains(SiteFlags::IMPORTED) && other.to() == Some(target);
    site.flags().contains(SiteFlags::REEXPORT)
        || site.flags().contains(SiteFlags::IMPORTED)
            && site.file().sites().map(|id| graph.site(SiteId(id))).any(is_use_beside)
}

/// Whether an import takes a module as a value, and its file names nothing in that module.
fn is_taken_whole(graph: &Graph, import: SiteView) -> bool {
    let Some(module) = import.target().and_then(SymbolView::file).filter(|_| import.flags().contains(SiteFlags::WHOLE))
    else {
        return false;
    };
    let mut uses = import.file().symbols().flat_map(|id| sites_at(graph, SymbolId(id), &EDGES, Direction::Out));
    Conventions::of(module.language()).module_objects.contains(module.path())
        && !uses.any(|site| site.to().is_some_and(|to| module.symbols().contains(&to.0)))
}
