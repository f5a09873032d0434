//! How the public names of two versions differ, and which differences break the code that uses them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::{EitherOrBoth, Itertools};
use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::signature::{Misfit, Signature};
use super::surface::{bases, language_of_symbol, members, public, surface};
use crate::analysis::Codebase;
use crate::analysis::syntax::language_of;
use crate::facts::Facts;
use crate::index::decode_facts;
use crate::model::{ANY_METHOD, FileId, Kind, Marks, Visibility};
use crate::snapshot::{Direction, Graph, SymbolId, SymbolView};
use crate::walk::relatives;

/// A symbol of either version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Old(SymbolId),
    New(SymbolId),
}

/// One way in which a public name differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Difference {
    Added,
    /// Subclasses must now write it.
    Abstract,
    /// With the name as importers wrote it, if it is no member.
    Removed(Option<String>),
    /// It is still there, but not under this name.
    Unexported(String),
    Narrowed(Visibility),
    /// It was something else, such as a property or a static method.
    Became(&'static str),
    LostBase(String),
    /// An outside base gave way to another, whose own bases are not known.
    OtherBase(String, String),
    LostMembers(Vec<String>),
    Misfit(Misfit),
    /// It has another signature, which takes all calls of this one.
    Signature(String),
    /// A method and an address.
    Unrouted(String),
}

impl Difference {
    pub fn is_breaking(&self) -> bool {
        !matches!(self, Self::Added | Self::Signature(_))
    }
}

pub struct ApiChange {
    pub subject: Subject,
    /// The file that offers the name, or did.
    pub path: String,
    pub differences: Vec<Difference>,
}

impl ApiChange {
    pub fn is_breaking(&self) -> bool {
        self.differences.iter().any(Difference::is_breaking)
    }
}

/// The breaking ones first, then by file and line.
pub fn api_changes(old: Codebase<'_>, new: Codebase<'_>) -> Vec<ApiChange> {
    let mut comparison = Comparison {
        old: old.graph,
        new: new.graph,
        found: FxHashMap::default(),
        facts: FxHashMap::default(),
        seen: FxHashSet::default(),
    };
    let (before, after) = (surface(old), surface(new));
    for pair in before.iter().merge_join_by(&after, |(old, _), (new, _)| old.cmp(new)) {
        match pair {
            EitherOrBoth::Both((_, old), (_, new)) => comparison.compare(&old.symbols, &new.symbols),
            EitherOrBoth::Left(((_, module, name), entry)) => {
                let path = old.graph.symbol(entry.file).path().unwrap_or_default();
                let written = [module, name].into_iter().filter(|part| !part.is_empty()).join(".");
                let (subject, difference) = match entry.symbols.first() {
                    Some(&symbol) => comparison.fate(symbol, Some(written)),
                    None => (Subject::Old(entry.file), Difference::Unexported(written)),
                };
                comparison.note_in(subject, difference, path);
            }
            EitherOrBoth::Right((_, entry)) => {
                entry
                    .symbols
                    .iter()
                    .take(1)
                    .for_each(|&symbol| comparison.note(Subject::New(symbol), Difference::Added));
            }
        }
    }
    comparison.compare_routes();
    let graphs = [old.graph, new.graph];
    let place = |it: &ApiChange| {
        (
            !it.is_breaking(),
            it.subject.view(graphs).path(),
            it.subject.view(graphs).line(),
            it.subject.view(graphs).id_text(),
        )
    };
    comparison.found.into_values().sorted_by_cached_key(place).collect()
}

impl Subject {
    pub fn view(self, [old, new]: [&Graph; 2]) -> SymbolView<'_> {
        match self {
            Self::Old(id) => old.symbol(id),
            Self::New(id) => new.symbol(id),
        }
    }
}

struct Comparison<'g> {
    old: &'g Graph,
    new: &'g Graph,
    found: FxHashMap<Subject, ApiChange>,
    /// By whether they are new.
    facts: FxHashMap<(bool, FileId), Facts>,
    seen: FxHashSet<(SymbolId, SymbolId)>,
}

impl Comparison<'_> {
    fn note(&mut self, subject: Subject, difference: Difference) {
        self.note_in(subject, difference, subject.view([self.old, self.new]).path().unwrap_or_default());
    }

    fn note_in(&mut self, subject: Subject, difference: Difference, path: &str) {
        let blank = || ApiChange { subject, path: path.to_owned(), differences: Vec::new() };
        let known = &mut self.found.entry(subject).or_insert_with(blank).differences;
        known.extend(Some(difference).filter(|it| !known.contains(it)));
    }

    /// What became of a symbol whose public name is gone.
    fn fate(&self, old: SymbolId, written: Option<String>) -> (Subject, Difference) {
        let old = self.old.symbol(old);
        match (self.new.symbol_with_id(&old.id_text()).map(|id| self.new.symbol(id)), written) {
            (Some(new), _) if new.visibility() as u8 > old.visibility() as u8 && !has_exports(self.new, new.id()) => {
                (Subject::New(new.id()), Difference::Narrowed(new.visibility()))
            }
            (Some(new), Some(written)) => (Subject::New(new.id()), Difference::Unexported(written)),
            (_, written) => (Subject::Old(old.id()), Difference::Removed(written)),
        }
    }

    /// What one name led to, and leads to.
    fn compare(&mut self, old: &[SymbolId], new: &[SymbolId]) {
        let Some((&first, &now)) = old.first().zip(new.first()) else { return };
        if !self.seen.insert((first, now)) {
            return;
        }
        let (was, is) = (self.old.symbol(first), self.new.symbol(now));
        let became = match (form(was), form(is)) {
            (old, new) if old == new => None,
            (METHOD, FUNCTION) => None,
            // Where types are not checked, a variable may hold a function or a class.
            (VALUE, _) | (_, VALUE) if is_dynamic(self.new, now) && !is_property(was) && !is_property(is) => return,
            (_, new) => Some(Difference::Became(new)),
        };
        let gained = is.marks() - was.marks();
        let differences = [
            became.clone(),
            (was.visibility() == Visibility::Public && is.visibility() == Visibility::Protected)
                .then(|| Difference::Narrowed(is.visibility())),
            gained.contains(Marks::ABSTRACT).then_some(Difference::Abstract),
        ];
        differences.into_iter().flatten().for_each(|it| self.note(Subject::New(now), it));
        match () {
            () if became.is_some() || is_property(was) || is_property(is) => {}
            () if was.kind().is_class() => self.compare_types(old, new),
            () => self.compare_signatures(old, new),
        }
        let is_known = |id: &&SymbolId| {
            old.iter().any(|&old| self.old.symbol(old).signature() == self.new.symbol(**id).signature())
        };
        let overloads = new
            .iter()
            .filter(|id| is.kind().is_function() && !is_known(id))
            .rev()
            .take(new.len().saturating_sub(old.len()));
        overloads.collect_vec().into_iter().for_each(|&id| {
            self.note(
                Subject::New(id),
                if is_owed(self.new, self.new.symbol(id)) { Difference::Abstract } else { Difference::Added },
            )
        });
    }

    fn compare_signatures(&mut self, old: &[SymbolId], new: &[SymbolId]) {
        let (before, after) = (self.old, self.new);
        let is_kept =
            |&&old: &&SymbolId| new.iter().any(|&new| after.symbol(new).signature() == before.symbol(old).signature());
        // Only the start of a long signature is kept.
        let is_whole = |&&old: &&SymbolId| !before.symbol(old).signature().ends_with('…');
        for &old in old.iter().filter(|old| !is_kept(old) || !is_whole(old)) {
            let Some(was) = self.signature(Subject::Old(old)) else { continue };
            let fits = new.iter().filter_map(|&new| Some((new, was.misfits(&self.signature(Subject::New(new))?))));
            let Some((new, misfits)) = fits.min_by_key(|(_, misfits)| misfits.len()) else { continue };
            if misfits.is_empty() && after.symbol(new).kind().is_function() && !is_kept(&&old) {
                self.note(Subject::New(new), Difference::Signature(before.symbol(old).signature().to_owned()));
            }
            misfits.into_iter().for_each(|misfit| self.note(Subject::New(new), Difference::Misfit(misfit)));
        }
    }

    fn signature(&mut self, subject: Subject) -> Option<Signature> {
        let symbol = subject.view([self.old, self.new]);
        let (file, is_new) = (symbol.file()?, matches!(subject, Subject::New(_)));
        Signature::of(symbol, self.facts.entry((is_new, file.id())).or_insert_with(|| decode_facts(file.facts())))
    }

    fn compare_types(&mut self, old: &[SymbolId], new: &[SymbolId]) {
        let (class, (before, after)) = (Subject::New(new[0]), (members(self.old, old), members(self.new, new)));
        let ancestors = relatives(self.new, new.iter().map(|id| id.0).collect(), Direction::Out);
        let names: FxHashSet<_> = ancestors.iter().map(|id| self.new.symbol(SymbolId(id)).name()).collect();
        let former = old.iter().flat_map(|&id| bases(self.old, id)).collect_vec();
        let is_new = |base: &SymbolView| former.iter().all(|it| it.name() != base.name());
        let gained =
            new.iter().flat_map(|&id| bases(self.new, id)).filter(is_new).find(|it| it.kind() == Kind::External);
        for base in former {
            let is_root =
                language_of_symbol(self.old, old[0]).is_some_and(|it| it.rules.prelude.root_type == Some(base.name()));
            if !names.contains(base.name()) && base.visibility() == Visibility::Public && !is_root {
                let name = base.name().to_owned();
                let difference = match gained.filter(|_| base.kind() == Kind::External) {
                    Some(other) => Difference::OtherBase(name, other.name().to_owned()),
                    None => Difference::LostBase(name),
                };
                self.note(class, difference);
            }
        }
        let mut lost = Vec::new();
        for (name, all) in &before {
            let (was, all_now) = (public(self.old, all), after.get(name).map_or(&[][..], Vec::as_slice));
            let (Some(&first), is) = (was.first(), public(self.new, all_now)) else { continue };
            let member = self.old.symbol(first);
            match all_now.first().map(|&id| self.new.symbol(id)) {
                Some(_) if !is.is_empty() => self.compare(&was, &is),
                Some(hidden) => self.note(Subject::New(hidden.id()), Difference::Narrowed(hidden.visibility())),
                // A type without a constructor has one that takes nothing.
                None if member.marks().contains(Marks::CONSTRUCTOR) && member.metrics().params == 0 => {}
                None if self.new.symbol_with_id(&member.id_text()).is_some() => lost.push((*name).to_owned()),
                None => self.note(Subject::Old(first), Difference::Removed(None)),
            }
        }
        if !lost.is_empty() {
            self.note(class, Difference::LostMembers(lost));
        }
        for (_, all) in
            after.iter().filter(|(name, _)| before.get(*name).is_none_or(|old| public(self.old, old).is_empty()))
        {
            let added = public(self.new, all);
            let Some(member) = added.first().map(|&id| self.new.symbol(id)) else { continue };
            let is_inherited =
                self.old.symbol_with_id(&member.id_text()).is_some_and(|id| !public(self.old, &[id]).is_empty());
            let has_bases = old.iter().any(|&id| bases(self.old, id).next().is_some());
            let needs_arguments =
                |&id: &SymbolId| self.signature(Subject::New(id)).is_some_and(|it| it.needs_arguments());
            let is_own = member.parent().is_some_and(|owner| new.contains(&owner));
            if member.marks().contains(Marks::CONSTRUCTOR) && is_own && !has_bases && added.iter().all(needs_arguments)
            {
                self.note(Subject::New(member.id()), Difference::Became("a constructor that needs arguments"));
            } else if !is_inherited {
                self.note(
                    Subject::New(member.id()),
                    if is_owed(self.new, member) { Difference::Abstract } else { Difference::Added },
                );
            }
        }
    }

    fn compare_routes(&mut self) {
        let (before, after) = (routes(self.old), routes(self.new));
        let is_served = |all: &Routes, (address, method): &(String, String)| {
            [method, ANY_METHOD].iter().any(|method| all.contains_key(&(address.clone(), (*method).to_owned())))
        };
        for (route, (symbol, written)) in &before {
            if !is_served(&after, route) {
                self.note(Subject::Old(*symbol), Difference::Unrouted(written.clone()));
            }
        }
        for (_, (symbol, _)) in after.iter().filter(|(route, _)| !is_served(&before, route)) {
            self.note(Subject::New(*symbol), Difference::Added);
        }
    }
}

const VALUE: &str = "a value";
const FUNCTION: &str = "a synchronous function or static method";
const METHOD: &str = "a synchronous instance method";

/// What a use must take a symbol for.
fn form(symbol: SymbolView) -> &'static str {
    let (marks, types) = (symbol.marks(), symbol.file().and_then(language_of).map(|language| language.rules.types));
    // There, the type of the result says whether a call must wait, and `async` only how the body is written.
    let declares_future = types.is_some_and(|types| !types.is_dynamic() && !types.is_uniform());
    match symbol.kind() {
        kind if kind.is_class() || kind == Kind::Type => "a type",
        Kind::Macro => "a macro",
        kind if !kind.is_function() || is_property(symbol) => VALUE,
        _ if marks.contains(Marks::ASYNC) && !declares_future => "asynchronous",
        Kind::Method if !marks.contains(Marks::STATIC) => METHOD,
        _ => FUNCTION,
    }
}

fn is_property(symbol: SymbolView) -> bool {
    symbol.marks().contains(Marks::PROPERTY)
}

fn is_dynamic(graph: &Graph, id: SymbolId) -> bool {
    language_of_symbol(graph, id).is_some_and(|language| language.rules.types.is_dynamic())
}

/// Whether a top-level symbol is private for want of an `export`.
fn has_exports(graph: &Graph, id: SymbolId) -> bool {
    language_of_symbol(graph, id).is_some_and(|language| language.rules.imports.explicit_exports)
}

/// Whether each type that extends or implements the owner of a member must write it.
fn is_owed(graph: &Graph, member: SymbolView) -> bool {
    let in_interface = member.parent().is_some_and(|owner| graph.symbol(owner).kind().is_interface());
    let is_optional = member.signature().contains(&format!("{}?", member.name()));
    let is_plain_field =
        member.kind() == Kind::Field && !member.marks().contains(Marks::STATIC) && !member.signature().contains('=');
    !is_optional && (member.marks().contains(Marks::ABSTRACT) || in_interface && is_plain_field)
}

/// By address, without the names of its parameters, and by method: the route, and how it is written.
type Routes = BTreeMap<(String, String), (SymbolId, String)>;

fn routes(graph: &Graph) -> Routes {
    static PARAMETER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\(\?P<[^)]*\)|\{[^/]*\}|<[^/]*>|\[[^/]*\]|:\w+").expect("a valid regex"));
    let mut all = Routes::new();
    let symbols = graph.of_kind(Kind::Route) - graph.marked(Marks::TEST);
    for file in graph.in_order(&symbols).filter_map(|id| graph.symbol(id).file()).dedup_by(|a, b| a.id() == b.id()) {
        for endpoint in file.endpoints() {
            let route = graph.symbol(SymbolId(file.symbol().0 + endpoint.symbol));
            let own = route.name().split_once(' ').map(|(method, _)| method.to_owned());
            let methods = if endpoint.methods.is_empty() { Vec::from_iter(own) } else { endpoint.methods };
            for (address, method) in
                endpoint.addresses.iter().cartesian_product(methods).filter(|_| symbols.contains(route.id().0))
            {
                let written = format!("{method} {address}");
                all.entry((PARAMETER.replace_all(address, "{}").into_owned(), method)).or_insert((route.id(), written));
            }
        }
    }
    all
}
