//! The symbols that no entry can come to use.
//!
//! A wrong finding gets working code deleted, so every doubt keeps code alive. Life spreads from the entries and from
//! each file's top level along every edge, and by name wherever a use has no sure target. A member that is wanted only
//! by name or by dispatch waits until its type is alive.

mod implicit;
mod mentions;

use std::mem::take;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use self::mentions::Mentions;
use self::mentions::{Mention, SIGILS, Template};
use super::digest::{Digests, digests};
use super::is_code;
use crate::analysis::Codebase;
use crate::analysis::api::public_api;
use crate::analysis::syntax::language_of;
use crate::languages::{Conventions, file_name, folder_of};
use crate::model::{EdgeKind, Kind, Marks, SiteFlags};
use crate::snapshot::{Direction, Graph, SiteView, SymbolId, SymbolView};

/// A use of lower confidence, in hundredths, may mean any symbol of its name.
const CERTAIN: u8 = 90;
const USES: [EdgeKind; 5] =
    [EdgeKind::Calls, EdgeKind::References, EdgeKind::Extends, EdgeKind::Implements, EdgeKind::Overrides];

pub struct Dead {
    pub symbols: RoaringBitmap,
    /// The paths of the files that could not be read, and may hold the only use of a symbol.
    pub unread: Vec<String>,
}

/// Files, documents and data are never dead, and the last two keep nothing alive.
///
/// Without `api`, the project is taken for an application, whose public symbols no one else uses.
pub fn find(code: Codebase<'_>, api: bool) -> Arc<Dead> {
    let known = code.remember(<[OnceLock<Arc<Dead>>; 2]>::default);
    let known = &known[usize::from(api)];
    known.get().cloned().unwrap_or_else(|| {
        let dead = Arc::new(search(code, &if api { public_api(code.graph) } else { RoaringBitmap::new() }));
        if code.cancel.is_cancelled() { dead } else { known.get_or_init(|| dead).clone() }
    })
}

fn search(code: Codebase<'_>, api: &RoaringBitmap) -> Dead {
    let graph = code.graph;
    let files = graph.files().filter(is_code).collect_vec();
    let symbols: RoaringBitmap = files.iter().flat_map(|file| file.symbols()).collect();
    let mut life = Life::new(graph, symbols - graph.of_kind(Kind::Section) - graph.of_kind(Kind::Key));
    let Digests { of_files, unread } = digests(code, files);
    for (file, digest) in &of_files {
        let symbol = |index: u32| SymbolId(file.symbol().0 + index);
        for (holder, mention) in &digest.mentions.names {
            life.mentions.entry(symbol(*holder)).or_default().push(mention);
        }
        let handed_over = digest.mentions.handed_over.iter().map(|&member| symbol(member));
        handed_over.chain(implicit::imported_whole(graph, *file)).for_each(|id| life.want(id));
    }
    let entries = graph.marked(Marks::ENTRY | Marks::GENERATED) | graph.of_kind(Kind::Route) | api;
    (entries | graph.of_kind(Kind::File)).iter().for_each(|entry| life.wake(SymbolId(entry)));
    api.iter().flat_map(|id| implicit::handed_out(graph, graph.symbol(SymbolId(id)))).for_each(|id| life.want(id));
    life.spread();
    Dead { symbols: life.asleep, unread }
}

/// A name within a family of languages.
type Name<'g> = (&'static str, &'g str);

#[derive(PartialEq, Eq, Hash)]
enum Place<'g> {
    Anywhere,
    /// In a module that only some builds have.
    SomeBuilds,
    Path(&'g str),
}

struct Life<'g> {
    graph: &'g Graph,
    /// The code that is not known to be alive.
    asleep: RoaringBitmap,
    /// Alive, with its uses still to be followed.
    woken: Vec<SymbolId>,
    /// Alive as soon as its parent is.
    wanted: RoaringBitmap,
    /// The symbols whose name no live code has used yet.
    unnamed: FxHashMap<Name<'g>, Vec<SymbolId>>,
    /// See [`Self::variants_key`].
    variants: FxHashMap<(Name<'g>, Place<'g>), Vec<SymbolId>>,
    mentions: FxHashMap<SymbolId, Vec<&'g Mention>>,
    /// Those in live code that have not been tried on what is asleep.
    templates: FxHashSet<(&'static str, &'g Template)>,
    mixed_types: RoaringBitmap,
    conditional_modules: FxHashSet<&'g str>,
}

impl<'g> Life<'g> {
    fn new(graph: &'g Graph, code: RoaringBitmap) -> Self {
        let is_conditional = |module: &SymbolView| {
            let conditions = &Conventions::of(module.language().unwrap_or_default()).conditions;
            module.decorators().any(|decorator| conditions.contains(decorator))
        };
        let modules = graph.of_kind(Kind::Module).into_iter().map(|id| graph.symbol(SymbolId(id)));
        let mut life = Self {
            graph,
            woken: Vec::new(),
            wanted: RoaringBitmap::new(),
            unnamed: FxHashMap::default(),
            variants: FxHashMap::default(),
            mentions: FxHashMap::default(),
            templates: FxHashSet::default(),
            mixed_types: implicit::mixed_types(graph),
            conditional_modules: modules.filter(is_conditional).map(SymbolView::name).collect(),
            asleep: code,
        };
        for symbol in life.asleep.iter().map(|id| graph.symbol(SymbolId(id))) {
            life.unnamed
                .entry((family(symbol), symbol.name().trim_start_matches(SIGILS)))
                .or_default()
                .push(symbol.id());
            let key = life.variants_key(symbol);
            life.variants.entry(key).or_default().push(symbol.id());
        }
        life
    }

    fn spread(&mut self) {
        while !self.woken.is_empty() {
            while let Some(id) = self.woken.pop() {
                self.visit(self.graph.symbol(id));
            }
            // Templates come last, when few names are left to try them on.
            let templates = take(&mut self.templates);
            let fits = |name: &&Name| templates.iter().any(|(family, it)| *family == name.0 && it.fits(name.1));
            let asleep = self.asleep.iter().map(|id| self.graph.symbol(SymbolId(id)));
            let names = asleep.map(|symbol| (family(symbol), symbol.name())).collect_vec();
            names.iter().filter(fits).for_each(|&name| self.name(name));
        }
    }

    fn wake(&mut self, id: SymbolId) {
        if self.asleep.remove(id.0) {
            self.woken.push(id);
        }
    }

    fn want(&mut self, id: SymbolId) {
        match self.graph.symbol(id).parent() {
            Some(parent) if self.asleep.contains(parent.0) => _ = self.wanted.insert(id.0),
            _ => self.wake(id),
        }
    }

    fn name(&mut self, (family, name): Name<'g>) {
        self.unnamed
            .remove(&(family, name.trim_start_matches(SIGILS)))
            .into_iter()
            .flatten()
            .for_each(|id| self.want(id));
    }

    fn visit(&mut self, symbol: SymbolView<'g>) {
        let (graph, id) = (self.graph, symbol.id());
        symbol.parent().into_iter().for_each(|parent| self.wake(parent));
        self.follow(symbol);
        graph.sites_at(id, EdgeKind::Overrides, Direction::In).for_each(|site| self.want(site.from()));
        self.variants.remove(&self.variants_key(symbol)).into_iter().flatten().for_each(|variant| self.want(variant));
        if symbol.marks().contains(Marks::PROTOTYPE) {
            self.name((family(symbol), symbol.name()));
        } else if symbol.kind().is_function() || symbol.kind() == Kind::Variable {
            let prototypes = self.variants.remove(&((family(symbol), symbol.qualified()), Place::Anywhere));
            prototypes.into_iter().flatten().for_each(|prototype| self.wake(prototype));
        }
        if symbol.kind().is_class() {
            implicit::offered_to_bases(graph, symbol).into_iter().for_each(|member| self.want(member));
        }
        for child in symbol.children().into_iter().map(|child| graph.symbol(child)) {
            if !self.asleep.contains(child.id().0) {
            } else if self.wanted.contains(child.id().0) || implicit::comes_with_parent(graph, child) {
                self.wake(child.id());
            } else if implicit::has_running_initialiser(graph, child) {
                self.follow(child);
            }
        }
    }

    /// Wakes all that the symbol's own text uses.
    fn follow(&mut self, symbol: SymbolView<'g>) {
        let (graph, family) = (self.graph, family(symbol));
        for site in USES.into_iter().flat_map(|edge| graph.sites_at(symbol.id(), edge, Direction::Out)) {
            if let Some(target) = site.to().filter(|&to| self.asleep.contains(to.0) && !self.only_prepares(site, to)) {
                self.wake(target);
            }
            if self.may_mean_others(site) {
                self.name((family, site.name()));
            }
        }
        for mention in self.mentions.remove(&symbol.id()).into_iter().flatten() {
            match mention {
                Mention::Built(template) => _ = self.templates.insert((family, template)),
                Mention::Name(name) => self.name((family, name)),
            }
        }
    }

    /// What overloads, accessors and conditional definitions of one function have in common: a name and a place.
    /// Prototypes have no place, as they stand for a definition anywhere.
    fn variants_key(&self, symbol: SymbolView<'g>) -> (Name<'g>, Place<'g>) {
        let (path, conventions) =
            (symbol.path().unwrap_or_default(), Conventions::of(symbol.language().unwrap_or_default()));
        let place = if symbol.marks().contains(Marks::PROTOTYPE) {
            Place::Anywhere
        } else if conventions.folder_units.contains(file_name(path)) {
            Place::Path(folder_of(path))
        } else if path.split(['/', '.']).any(|part| self.conditional_modules.contains(part)) {
            Place::SomeBuilds
        } else {
            Place::Path(path)
        };
        ((family(symbol), symbol.qualified()), place)
    }

    /// Whether the site imports a name that its file goes on to use. Those uses then decide.
    fn only_prepares(&self, site: SiteView, target: SymbolId) -> bool {
        let own = site.file().sites();
        let mut uses = USES.into_iter().flat_map(|edge| self.graph.sites_at(target, edge, Direction::In));
        site.flags().contains(SiteFlags::IMPORTED)
            && uses.any(|other| own.contains(&other.id().0) && !other.flags().contains(SiteFlags::IMPORTED))
    }

    /// Whether the use may reach a namesake of its target that no edge leads to.
    fn may_mean_others(&self, site: SiteView) -> bool {
        let Some(target) = site.target().filter(|_| site.confidence() >= CERTAIN) else { return true };
        let is_member = site.flags().contains(SiteFlags::MEMBER);
        match target.parent().map(|owner| self.graph.symbol(owner)) {
            _ if site.edge() == EdgeKind::Overrides => false,
            None => is_member,
            // Anything with the right members may pass for an interface, and any base may provide for another.
            Some(owner) => {
                let is_structural =
                    matches!(owner.kind(), Kind::Interface | Kind::Type) || target.kind() == Kind::Field;
                is_member && (is_structural || self.mixed_types.contains(owner.id().0))
            }
        }
    }
}

fn family(symbol: SymbolView) -> &'static str {
    symbol.file().and_then(language_of).map_or("", |language| language.family)
}
