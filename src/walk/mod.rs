//! The one graph that queries and analyses walk: the stored edges, and the links that follow from them.
//!
//! A link that many symbols share is not stored for each pair. A string `"save"` is filed once under its key, and every
//! `save` asks for that key: see `names`. `hooks` and `loading` are the links that follow from where a symbol stands.
//! Each link has a confidence, so walks differ only in where they start and in how sure a step must be.

mod entries;
mod hooks;
mod loading;
mod names;
mod search;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use roaring::RoaringBitmap;
use rustc_hash::{FxHashMap, FxHashSet};
use strum::{EnumIter, IntoStaticStr};

pub use self::entries::entries;
pub use self::hooks::{Hook, has_running_initialiser, is_open};
pub use self::loading::{is_test_case, is_test_run, module_path};
pub use self::names::{Mention, Subject};
pub use self::search::{Search, Way};
use crate::languages::Catalog;
use crate::model::{EdgeKind, FileId, Form, Key, Kind, Position, SiteFlags, Word};
use crate::snapshot::{Direction, FileView, Graph, SiteId, SiteView, SymbolId};

// The confidence of links, in hundredths. All are below what a query follows unasked.
/// The language or a framework does this as a rule.
pub const LIKELY: u8 = 40;
/// One of several readings. `impact` goes down to here.
pub const POSSIBLE: u8 = 20;
/// Worth a look. `mentions` and `min_confidence=0` go down to here.
pub const REMOTE: u8 = 10;
/// Enough only to keep code from being called dead. Such a link is followed outwards only.
pub const FAINT: u8 = 5;

/// What a step goes by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Label {
    /// No step: it is where a change starts.
    Changed,
    /// A stored edge.
    Uses,
    /// An override, which has to keep in step with what changed.
    Overrides,
    /// A use of something that is gone.
    Former,
    /// A test asks for a fixture, or lies under a setup file.
    Fixture,
    /// The language or a framework runs a member when its holder is used.
    Implicit,
    /// Loading a file runs the code.
    Loads,
    /// A use of the name whose target is not known for sure.
    Name,
    /// The name, or the path, in a string or in other text.
    String,
    /// A test beside test material that nothing imports.
    Nearby,
    /// Code that runs with a package or a manifest that changed.
    Package,
    /// A test that ran the code in a recorded run.
    Ran,
}

/// One move from a symbol to another.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub symbol: SymbolId,
    /// In hundredths.
    pub confidence: u8,
    pub label: Label,
    /// None for a link that nothing spells out.
    pub trace: Option<Trace>,
}

impl Step {
    pub fn unwritten(symbol: SymbolId, confidence: u8, label: Label) -> Self {
        Self { symbol, confidence, label, trace: None }
    }

    pub fn site(&self) -> Option<SiteId> {
        self.trace.and_then(Trace::site)
    }
}

/// Where a step is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trace {
    Site(SiteId),
    Word(FileId, Word),
}

impl Trace {
    pub fn site(self) -> Option<SiteId> {
        if let Self::Site(site) = self { Some(site) } else { None }
    }

    pub fn form(self) -> Option<Form> {
        if let Self::Word(_, word) = self { Some(word.form) } else { None }
    }

    pub fn is_in_template(self, graph: &Graph) -> bool {
        match self {
            Self::Site(site) => graph.site(site).flags().contains(SiteFlags::TEMPLATE),
            Self::Word(_, word) => word.form == Form::Embedded,
        }
    }

    pub fn place(self, graph: &Graph) -> (FileView<'_>, Position) {
        match self {
            Self::Site(site) => (graph.site(site).file(), graph.site(site).position()),
            Self::Word(file, word) => (graph.file(file), word.position),
        }
    }

    /// The innermost symbol around it.
    pub fn from(self, graph: &Graph) -> SymbolId {
        match self {
            Self::Site(site) => graph.site(site).from(),
            Self::Word(file, word) => SymbolId(graph.file(file).symbol().0 + word.from),
        }
    }

    /// Sorts by path and position, whatever the snapshot's past.
    pub fn order(self, graph: &Graph) -> (u64, Position) {
        let (file, position) = self.place(graph);
        (graph.order(file.symbol()), position)
    }
}

/// Which steps a walk may take.
#[derive(Clone, Copy)]
pub struct Course<'e> {
    pub edges: &'e [EdgeKind],
    pub direction: Direction,
    /// Links below this are not looked for. Stored edges come at any confidence.
    pub min_confidence: u8,
    /// A virtual call also leads to the overrides that its receiver allows.
    pub dispatch: bool,
}

/// The graph with its links.
pub struct Links<'g> {
    pub graph: &'g Graph,
    /// The keys that this walk has been through. None if each symbol is to get all of its steps.
    crossed: Option<RefCell<FxHashSet<names::Crossing>>>,
    known: Rc<Known>,
}

/// What is worked out on first need.
#[derive(Default)]
struct Known {
    providers: OnceCell<names::Providers>,
    /// The words of a file, by the symbol that holds them.
    words: RefCell<FxHashMap<FileId, Rc<[Word]>>>,
    framed: OnceCell<RoaringBitmap>,
    scanned: OnceCell<RoaringBitmap>,
    only_named: RefCell<FxHashMap<SymbolId, bool>>,
    loose: RefCell<FxHashMap<Key, Rc<[SymbolId]>>>,
    mixed: OnceCell<RoaringBitmap>,
    manifests: OnceCell<Catalog>,
}

impl<'g> Links<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        Self { graph, crossed: None, known: Rc::default() }
    }

    /// For a walk that needs only its first way to each symbol. It crosses each key once, and so stays linear however
    /// many symbols share a name.
    #[must_use]
    pub fn for_one_walk(&self) -> Self {
        Self { graph: self.graph, crossed: Some(RefCell::default()), known: self.known.clone() }
    }

    /// Visits each step from `id`, in no set order.
    pub fn steps(&self, id: SymbolId, course: Course, mut visit: impl FnMut(Step)) {
        let Course { edges, direction, min_confidence, dispatch } = course;
        for &edge in edges {
            self.graph.steps(id, edge, direction, dispatch, |step| {
                let trace = step.site.map(Trace::Site);
                visit(Step { symbol: step.symbol, confidence: step.confidence, label: Label::Uses, trace });
            });
        }
        if min_confidence > LIKELY {
            return;
        }
        let visit = &mut |step: Step| {
            if step.confidence >= min_confidence {
                visit(step);
            }
        };
        self.name_steps(id, course, visit);
        if edges.contains(&EdgeKind::References) {
            self.hook_steps(id, direction, visit);
        }
        if edges.contains(&EdgeKind::Imports) {
            self.loading_steps(id, direction, visit);
        }
    }
}

/// Whether code depends on what a site leads to: a document that names it does not, nor does an import of its name.
pub fn is_use(graph: &Graph, site: SiteView<'_>) -> bool {
    !site.flags().contains(SiteFlags::IMPORTED) && graph.symbol(site.from()).kind() != Kind::Section
}

/// The `classes` and all that they inherit from (`Out`), or all that inherit from them.
pub fn relatives(graph: &Graph, mut classes: RoaringBitmap, direction: Direction) -> RoaringBitmap {
    let mut frontier = classes.clone();
    while !frontier.is_empty() {
        let steps = EdgeKind::INHERITS.map(|edge| graph.neighbours(&frontier, edge, direction, false, 0));
        frontier = (&steps[0] | &steps[1]) - &classes;
        classes |= &frontier;
    }
    classes
}

/// The sites of several kinds at one symbol.
pub fn sites_at<'g>(
    graph: &'g Graph,
    id: SymbolId,
    edges: &'g [EdgeKind],
    direction: Direction,
) -> impl Iterator<Item = SiteView<'g>> {
    edges.iter().flat_map(move |&edge| graph.sites_at(id, edge, direction))
}
