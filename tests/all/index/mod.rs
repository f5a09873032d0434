//! The index: which files it holds, and that it stays true whatever happens to them or to the cache.

mod barrels;
mod commits;
mod config;
mod dependencies;
mod edits;
mod explain;
mod faults;
mod files;
mod layers;
mod manifests;
mod templates;
mod texts;
mod watch;

use std::fmt::Write;
use std::sync::Mutex;

use itertools::Itertools;
use roaring::RoaringBitmap;
use strum::IntoEnumIterator;
use tql::index::{Freshness, Index, Options, Phase, Progress, Storage};
use tql::model::{Cancel, EdgeKind, Kind, Marks};
use tql::snapshot::{Direction, Graph, SiteId, SymbolId};

use crate::support::Project;

fn open(project: &Project, freshness: Freshness) -> Index {
    Index::open(project.root(), Options { freshness, storage: Storage::Folder(project.cache()) }).unwrap()
}

fn read<T>(index: &mut Index, mut read: impl FnMut(&Graph) -> T) -> T {
    index.read(&|_| (), &Cancel::default(), |_, graph| read(graph)).unwrap()
}

/// What one command would see.
fn scanned<T>(project: &Project, look: impl FnMut(&Graph) -> T) -> T {
    read(&mut open(project, Freshness::Scan), look)
}

/// The dump of an index that has no past.
fn fresh(project: &Project) -> String {
    read(&mut Index::open(project.root(), Options { storage: Storage::Memory, ..Options::default() }).unwrap(), dump)
}

fn paths(graph: &Graph) -> Vec<String> {
    graph.files().map(|file| file.path().to_owned()).collect()
}

fn ids(graph: &Graph, symbols: &RoaringBitmap) -> Vec<String> {
    graph.in_order(symbols).map(|id| graph.symbol(id).id_text()).collect()
}

/// How many files a refresh read, and how many it resolved.
fn work(index: &mut Index) -> [usize; 2] {
    let totals = Mutex::new([0, 0]);
    let count = |Progress { phase, total, .. }| match phase {
        Phase::Parsing => totals.lock().unwrap()[0] = total,
        Phase::Resolving => totals.lock().unwrap()[1] = total,
        _ => {}
    };
    index.refresh(&count, &Cancel::default()).unwrap();
    totals.into_inner().unwrap()
}

/// Everything that a graph can be asked, without the numbers that depend on its past.
fn dump(graph: &Graph) -> String {
    let name = |id: SymbolId| format!("{}{}", graph.symbol(id).id_text(), graph.symbol(id).package().unwrap_or(""));
    let place = |id: SiteId| format!("{}#{}", graph.site(id).file().path(), id.0 - graph.site(id).file().sites().start);
    let mut lines = vec![format!("{:?} {:?}", graph.asides(), graph.names().sorted().collect_vec())];
    lines.push(format!("{:?}", graph.aliases().sorted().dedup().collect_vec()));
    for file in graph.files() {
        let symbols = ids(graph, &graph.symbols_under(file.path()));
        lines.push(format!("{} {} {:?} {symbols:?}", file.path(), file.language(), file.syntax_errors()));
        lines.push(format!("{:?}", file.endpoints()));
    }
    for symbol in graph.in_order(&(graph.symbols() | graph.externals())).map(|id| graph.symbol(id)) {
        assert!(graph.named(symbol.name()).contains(symbol.id().0), "{} is lost by name", symbol.id_text());
        let mut line = format!(
            "{} {:?} {:?} {:?}",
            name(symbol.id()),
            (symbol.name(), symbol.kind(), symbol.marks(), symbol.visibility(), symbol.metrics()),
            (symbol.position(), symbol.start_line(), symbol.end_line(), symbol.signature(), symbol.doc()),
            (symbol.decorators().collect_vec(), symbol.children().into_iter().map(name).collect_vec()),
        );
        for (edge, direction) in EdgeKind::iter().cartesian_product([Direction::Out, Direction::In]) {
            let mut steps = Vec::new();
            graph.steps(symbol.id(), edge, direction, true, |step| {
                steps.push((step.site.map(place), name(step.symbol), step.confidence));
            });
            steps.iter().sorted().for_each(|step| write!(line, " {edge} {direction:?} {step:?}").unwrap());
        }
        lines.push(line);
    }
    let sites = EdgeKind::iter().fold(RoaringBitmap::new(), |all, edge| all | graph.sites_of_kind(edge));
    for site in graph.sites_in_order(&sites).map(|id| graph.site(id)) {
        let ends = (name(site.from()), site.to().map(name), site.receiver().map(name));
        let facts = (site.edge(), site.position(), site.confidence(), site.evidence(), site.flags(), site.branches());
        lines.push(format!("{} {} {ends:?} {facts:?}", place(site.id()), site.name()));
    }
    let languages = graph.files().map(|file| file.language()).unique().map(|language| graph.in_language(language));
    let sets = Kind::iter().map(|kind| graph.of_kind(kind)).chain(Marks::all().iter().map(|mark| graph.marked(mark)));
    lines.extend(sets.chain(languages).map(|set| ids(graph, &set).join(" ")));
    lines.join("\n")
}

/// Names the first line on which two dumps differ.
#[track_caller]
fn assert_same(found: &str, expected: &str, context: &str) {
    let lines = found.lines().zip_longest(expected.lines()).map(|pair| pair.left_and_right());
    if let Some((found, expected)) = lines.into_iter().find(|(found, expected)| found != expected) {
        panic!("{context}\n   found: {}\nexpected: {}", found.unwrap_or_default(), expected.unwrap_or_default());
    }
}

/// A seeded generator, so that a failure can be replayed.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}
