//! The name channel: what may mean a symbol without leading to it for sure.
//!
//! Open sites and unexplained words request a key, and a symbol provides the keys of its name, of the built names that
//! fit it and, for a file, of its path. `fit` judges each such pair.

mod fit;
mod stand_ins;
mod subject;

use std::rc::Rc;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::fit::{is_in_type, may_be};
use self::subject::{By, Sort};
pub use self::subject::{Subject, family_of, is_named_by_path};
use super::{Course, FAINT, Label, Links, POSSIBLE, REMOTE, Step, Trace, is_use, sites_at};
use crate::model::{EdgeKind, FOLLOWED, FileId, Form, Key, Kind, SiteFlags, UNKNOWN_ADDRESS, Word, site_keys};
use crate::snapshot::{Direction, Graph, SiteView, SymbolId, SymbolView};

/// A place that may mean a symbol.
#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub trace: Trace,
    /// In hundredths.
    pub confidence: u8,
}

/// A key with all that decides where a step through it leads.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Crossing {
    In(Key, By, Sort, bool),
    /// With the family, the form of a word, and the traits of a site.
    Out(Key, Option<&'static str>, Option<Form>, Option<(EdgeKind, [bool; 4])>),
    StandIn(SymbolId, Sort),
}

/// The symbols of each key that something requests.
pub(super) type Providers = FxHashMap<Key, Vec<(SymbolId, By)>>;

impl<'g> Links<'g> {
    /// Visits what may mean `subject` by one of `edges`, and is no sure edge to it.
    pub fn mentions(&self, subject: &Subject<'g>, edges: &[EdgeKind], mut visit: impl FnMut(Mention)) {
        let (graph, id) = (self.graph, subject.symbol.map(SymbolView::id));
        let mut offer = |trace, by| {
            let confidence = self.fit(trace, subject, by);
            if confidence >= REMOTE {
                visit(Mention { trace, confidence });
            }
        };
        let is_candidate = |site: &SiteView| may_be_one_of(*site, edges) && !leads_surely(*site, id);
        self.stand_ins(subject)
            .into_iter()
            .filter(is_candidate)
            .for_each(|site| offer(Trace::Site(site.id()), By::Name));
        for (key, by) in subject.keys().into_iter().filter(|&(key, _)| graph.is_requested(key)) {
            let home = subject.confined.or(subject.symbol.and_then(SymbolView::file).filter(|_| by == By::Building));
            let scoped = home.map_or(key, |file| within(key, file.id()));
            if !self.is_first(|| Crossing::In(scoped, by, subject.sort, subject.is_used(graph))) {
                continue;
            }
            for site in graph.open_sites(key).filter(|site| may_go_by(*site, by) && is_candidate(site)) {
                offer(Trace::Site(site.id()), by);
            }
            for (file, word) in graph.words(key).filter(|(_, word)| may_be(word.form, by, edges)) {
                offer(Trace::Word(file.id(), word), by);
            }
        }
    }

    /// The requests that may reach any route. That of a wrapper is left out if each of its calls is a request.
    pub fn unknown_requests(&self) -> impl Iterator<Item = SiteView<'g>> {
        let graph = self.graph;
        let is_request = move |call: SiteView| {
            let mut others = graph.sites_at(call.from(), EdgeKind::Calls, Direction::Out);
            others.any(|it| it.position().line == call.position().line && is_sent(graph, it))
        };
        let is_wrapped = move |site: &SiteView| {
            let uses = sites_at(graph, site.from(), &EdgeKind::USES, Direction::In);
            let mut uses = uses.filter(|it| is_use(graph, *it)).peekable();
            uses.peek().is_some()
                && uses.all(|it| it.edge() == EdgeKind::Calls && it.from() != site.from() && is_request(it))
        };
        graph
            .open_sites(Key::of_name(UNKNOWN_ADDRESS))
            .filter(move |site| site.name() == UNKNOWN_ADDRESS && !is_wrapped(site))
    }

    /// The open sites and the words in a symbol's own text that may be one of `edges`.
    pub fn requests(&self, id: SymbolId, course: Course) -> Vec<Trace> {
        let graph = self.graph;
        let is_open = |site: &SiteView| {
            (site.is_open() || self.looseness(*site) >= course.min_confidence.max(FAINT))
                && site.name() != UNKNOWN_ADDRESS
        };
        let sites =
            sites_at(graph, id, course.edges, Direction::Out).filter(is_open).map(|site| Trace::Site(site.id()));
        let Some(file) = graph.symbol(id).file() else { return Vec::new() };
        let by_holder = || file.words().sorted_by_key(|word| (word.from, word.position)).collect();
        let words: Rc<[Word]> = self.known.words.borrow_mut().entry(file.id()).or_insert_with(by_holder).clone();
        let place = id.0 - file.symbol().0;
        let own = words[words.partition_point(|word| word.from < place)..].iter().take_while(|word| word.from == place);
        sites.chain(own.map(|&word| Trace::Word(file.id(), word))).collect()
    }

    /// Whether a word spells the name of a symbol that it may use by one of `edges`. It needs no index of all keys.
    pub fn names_something(&self, trace: Trace, edges: &[EdgeKind]) -> Option<SymbolId> {
        let Trace::Word(_, word) = trace else { return None };
        let namesakes = self.graph.named_by_key(word.key).map(|id| Subject::of(self.graph, self.graph.symbol(id)));
        let mut fitting = namesakes
            .filter(|it| may_be(word.form, By::Name, edges) && it.sort.is_callable && it.sort.family.is_some());
        fitting.find(|subject| self.fit(trace, subject, By::Name) >= POSSIBLE)?.symbol.map(SymbolView::id)
    }

    pub(super) fn name_steps(&self, id: SymbolId, course: Course, visit: &mut dyn FnMut(Step)) {
        let graph = self.graph;
        let step = |symbol, Mention { trace, confidence }| {
            let label = if trace.site().is_some() { Label::Name } else { Label::String };
            Step { symbol, confidence, label, trace: Some(trace) }
        };
        if course.direction == Direction::In {
            let subject = Subject::of(graph, graph.symbol(id));
            return self.mentions(&subject, course.edges, |mention| visit(step(mention.trace.from(graph), mention)));
        }
        let providers = self.known.providers.get_or_init(|| providers(graph));
        for trace in self.requests(id, course) {
            let file = trace.place(graph).0;
            let site = trace.site().map(|site| graph.site(site));
            let keys = match trace {
                Trace::Site(site) => {
                    site_keys(graph.site(site).edge(), graph.site(site).flags(), graph.site(site).name()).collect()
                }
                Trace::Word(_, word) => vec![word.key],
            };
            let traits = |site: SiteView| {
                let [is_member, is_templates] =
                    [SiteFlags::MEMBER, SiteFlags::TEMPLATE].map(|it| site.flags().contains(it));
                (site.edge(), [is_member, is_templates, site.to().is_none(), is_in_type(graph, site)])
            };
            for key in keys.into_iter().flat_map(|key| [key, within(key, file.id())]) {
                let Some(symbols) = providers.get(&key) else { continue };
                // What these two mean depends on the file that they are in.
                let is_local = symbols[0].1 == By::Building || trace.form() == Some(Form::Listed);
                let scoped = if is_local { within(key, file.id()) } else { key };
                if !self.is_first(|| Crossing::Out(scoped, family_of(file), trace.form(), site.map(traits))) {
                    continue;
                }
                for &(symbol, by) in symbols {
                    let fits = site.is_some_and(|site| may_go_by(site, by))
                        || trace.form().is_some_and(|form| may_be(form, by, course.edges));
                    let confidence =
                        if fits { self.fit(trace, &Subject::of(graph, graph.symbol(symbol)), by) } else { 0 };
                    if confidence > 0 {
                        visit(step(symbol, Mention { trace, confidence }));
                    }
                }
            }
        }
    }

    fn is_first(&self, crossing: impl FnOnce() -> Crossing) -> bool {
        self.crossed.as_ref().is_none_or(|crossed| crossed.borrow_mut().insert(crossing()))
    }
}

fn providers(graph: &Graph) -> Providers {
    let of_symbol = |id: u32| {
        let subject = Subject::of(graph, graph.symbol(SymbolId(id)));
        let keys = subject.keys().into_iter().filter(|&(key, by)| by == By::Name || graph.is_requested(key));
        keys.map(move |(key, by)| (subject.confined.map_or(key, |file| within(key, file.id())), (SymbolId(id), by)))
    };
    let symbols = (graph.symbols() - graph.of_kind(Kind::Key)).into_iter().collect_vec();
    let pairs: Vec<_> = symbols.into_par_iter().flat_map_iter(of_symbol).collect();
    pairs.into_iter().fold(Providers::default(), |mut providers, (key, provider)| {
        providers.entry(key).or_default().push(provider);
        providers
    })
}

/// Whether the use that `site` is a part of is a followed edge to `id`. A use has a site for each of its targets.
fn leads_surely(site: SiteView, id: Option<SymbolId>) -> bool {
    let leads = |other: SiteView| other.to() == id && other.confidence() >= FOLLOWED;
    id.is_some() && site.to().is_some() && site.siblings().any(leads)
}

fn is_sent(graph: &Graph, site: SiteView) -> bool {
    site.name() == UNKNOWN_ADDRESS || site.to().is_some_and(|to| graph.symbol(to).kind() == Kind::Route)
}

/// An import names a file, and any other site a symbol. A template may leave out the `get` of a getter.
fn may_go_by(site: SiteView, by: By) -> bool {
    match site.edge() {
        EdgeKind::Imports => by == By::Stem,
        _ => by == By::Name || by == By::Property && site.flags().contains(SiteFlags::TEMPLATE),
    }
}

/// What a template reads may turn out to be a method, which it then calls.
fn may_be_one_of(site: SiteView, edges: &[EdgeKind]) -> bool {
    let may_call = site.flags().contains(SiteFlags::TEMPLATE) && site.edge() == EdgeKind::References && site.is_open();
    edges.contains(&site.edge()) || may_call && edges.contains(&EdgeKind::Calls)
}

/// Keeps apart the keys of one name in different files.
fn within(key: Key, file: FileId) -> Key {
    Key(key.0 ^ (file.0 + 1).wrapping_mul(0x9e37_79b9))
}
