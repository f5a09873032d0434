//! How the public names of two versions differ, and which differences break the code that uses them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::{EitherOrBoth, Itertools};
use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::headers::Headers;
use super::signature::{Misfit, Signature, decl_of, is_optional};
use super::surface::{bases, has_members, language_of_symbol, members, public, surface};
use super::types::words;
use crate::analysis::Codebase;
use crate::analysis::syntax::language_of;
use crate::facts::{Facts, Role};
use crate::index::decode_facts;
use crate::languages::Conventions;
use crate::model::{ANY_METHOD, EdgeKind, FileId, Kind, Marks, Visibility};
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
    /// Not so if the project marks it as public only for its own use.
    pub is_promised: bool,
}

impl ApiChange {
    pub fn is_breaking(&self) -> bool {
        self.is_promised && self.differences.iter().any(Difference::is_breaking)
    }
}

/// Whether a function only gained parameters at the end that no call has to pass.
pub fn only_gained_options(graphs: [&Graph; 2], old: SymbolId, new: SymbolId) -> bool {
    let (was, is) = (graphs[0].symbol(old), graphs[1].symbol(new));
    let of = |graph: &Graph, it: SymbolView| Signature::of(graph, it, &decode_facts(it.file()?.facts()));
    let (before, after) = (words(was.signature()), words(is.signature()));
    let start = before.iter().zip(&after).take_while(|(old, new)| old == new).count();
    let adds = |(old, new): (Signature, Signature)| new.parameters() > old.parameters() && old.misfits(&new).is_empty();
    after.ends_with(&before[start..])
        && before.get(start).is_some_and(|word| word == ")")
        && was.decorators().eq(is.decorators())
        && !is.marks().contains(Marks::ABSTRACT)
        && of(graphs[0], was).zip(of(graphs[1], is)).is_some_and(adds)
}

/// The breaking ones first, then by file and line.
pub fn api_changes<'g>(old: Codebase<'g>, new: Codebase<'g>) -> Vec<ApiChange> {
    let mut comparison = Comparison {
        old: old.graph,
        new: new.graph,
        found: FxHashMap::default(),
        facts: FxHashMap::default(),
        seen: FxHashSet::default(),
        headers: [old, new].map(Headers::new),
        is_promised: true,
    };
    let (before, after) = (surface(old), surface(new));
    for pair in before.iter().merge_join_by(&after, |(old, _), (new, _)| old.cmp(new)) {
        let file = pair.as_ref().left().and_then(|(_, entry)| old.graph.symbol(entry.file).file());
        comparison.is_promised =
            file.is_none_or(|it| !Conventions::of(it.language()).internal_files.contains(it.path()));
        match pair {
            EitherOrBoth::Both((_, old), (_, new)) => comparison.compare_namesakes(&old.symbols, &new.symbols),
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
    for change in comparison.found.values_mut().filter(|change| change.is_breaking()) {
        let former = old.graph.symbol_with_id(&change.subject.view([old.graph, new.graph]).id_text());
        change.is_promised = former.is_none_or(|id| !comparison.headers[0].is_internal(old.graph.symbol(id)));
    }
    comparison.is_promised = true;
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
    seen: FxHashSet<(SymbolId, SymbolId, bool)>,
    /// The old and the new.
    headers: [Headers<'g>; 2],
    /// Whether users may rely on the name that is being compared.
    is_promised: bool,
}

impl Comparison<'_> {
    fn note(&mut self, subject: Subject, difference: Difference) {
        self.note_in(subject, difference, subject.view([self.old, self.new]).path().unwrap_or_default());
    }

    fn note_in(&mut self, subject: Subject, difference: Difference, path: &str) {
        let blank = || ApiChange { subject, path: path.to_owned(), differences: Vec::new(), is_promised: false };
        let ApiChange { differences: known, is_promised, .. } = self.found.entry(subject).or_insert_with(blank);
        *is_promised |= self.is_promised;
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

    fn is_still_public(&self, old: SymbolId) -> bool {
        self.new.symbol_with_id(&self.old.symbol(old).id_text()).is_some_and(|id| !public(self.new, &[id]).is_empty())
    }

    /// A macro, a type, a function and a value may have the same name.
    fn compare_namesakes(&mut self, old: &[SymbolId], new: &[SymbolId]) {
        let by_space = |graph: &Graph, all: &[SymbolId]| {
            let is_called = |it: SymbolView| it.kind().is_function() && !is_property(it) && !is_dynamic(graph, it.id());
            let space = |it: SymbolView| (it.kind() == Kind::Macro, has_members(it), is_called(it));
            all.iter().copied().into_group_map_by(|&id| space(graph.symbol(id)))
        };
        let (before, after) = (by_space(self.old, old), by_space(self.new, new));
        for (space, old) in before.iter().sorted() {
            match after.get(space) {
                Some(new) => self.compare(old, new),
                // A macro hides no name of another kind.
                None if !space.0 && after.keys().all(|it| it.0) && self.is_still_public(old[0]) => {}
                None if before.len() == 1 || new.is_empty() => self.compare(old, new),
                None => self.note(Subject::Old(old[0]), Difference::Removed(None)),
            }
        }
    }

    /// What one name led to, and leads to.
    fn compare(&mut self, old: &[SymbolId], new: &[SymbolId]) {
        let Some((&first, &now)) = old.first().zip(new.first()) else { return };
        if !self.seen.insert((first, now, self.is_promised)) {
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
            match was.kind().is_class() {
                true => self.closed(was, is).map(Difference::Became),
                false => {
                    let is_required = is_optional(was) && is_owed(self.new, is);
                    (is_required || gained.contains(Marks::ABSTRACT)).then_some(Difference::Abstract)
                }
            },
        ];
        differences.into_iter().flatten().for_each(|it| self.note(Subject::New(now), it));
        match () {
            () if became.is_some() || is_property(was) || is_property(is) => {}
            () if has_members(was) => {
                self.compare_types(old, new);
                if was.kind() == Kind::Type && is.kind() == Kind::Type {
                    self.compare_signatures(old, new);
                }
            }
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
                if is_owed(self.new, self.new.symbol(id)) && !is_erased(self.new, id) {
                    Difference::Abstract
                } else {
                    Difference::Added
                },
            )
        });
    }

    /// What now keeps code outside from making or extending a class, if it could.
    fn closed(&self, was: SymbolView, is: SymbolView) -> Option<&'static str> {
        let says = |symbol: SymbolView, word: &str| symbol.signature().split(' ').contains(&word);
        let gained = ["abstract", "final", "sealed"].into_iter().find(|word| says(is, word) && !says(was, word))?;
        let mut constructors = was.children();
        constructors.retain(|&id| self.old.symbol(id).marks().contains(Marks::CONSTRUCTOR));
        (constructors.is_empty() || !public(self.old, &constructors).is_empty()).then_some(gained)
    }

    fn compare_signatures(&mut self, old: &[SymbolId], new: &[SymbolId]) {
        let (before, after) = (self.old, self.new);
        let (old, new) = (callable(before, old), callable(after, new));
        let is_former =
            |new: SymbolId| old.iter().any(|&old| after.symbol(new).signature() == before.symbol(old).signature());
        let is_kept =
            |&&old: &&SymbolId| new.iter().any(|&new| after.symbol(new).signature() == before.symbol(old).signature());
        // Only the start of a long signature is kept.
        let is_whole = |&&old: &&SymbolId| !before.symbol(old).signature().ends_with('…');
        for &old in old.iter().filter(|old| !is_kept(old) || !is_whole(old)) {
            let Some(was) = self.signature(Subject::Old(old)) else { continue };
            let fits = new.iter().filter_map(|&new| Some((new, was.misfits(&self.signature(Subject::New(new))?))));
            let fits = fits.collect_vec();
            // An optional parameter may give way to one overload with it and one without.
            let is_split = fits.iter().any(|(_, misfits)| {
                matches!(&misfits[..], [Misfit::Removed(name)] if fits.iter().any(|it| it.1 == [Misfit::Required(name.clone())]))
            });
            let best = fits
                .into_iter()
                .min_by_key(|(new, misfits)| (!misfits.is_empty(), is_former(*new) != is_kept(&&old), misfits.len()));
            let Some((new, misfits)) = best.filter(|_| !is_split) else { continue };
            if !misfits.is_empty() && !is_kept(&&old) && is_former(new) {
                self.note(Subject::Old(old), Difference::Removed(None));
                continue;
            }
            if misfits.is_empty() && after.symbol(new).kind().is_function() && !is_kept(&&old) {
                self.note(Subject::New(new), Difference::Signature(before.symbol(old).signature().to_owned()));
            }
            misfits.into_iter().for_each(|misfit| self.note(Subject::New(new), Difference::Misfit(misfit)));
        }
    }

    fn signature(&mut self, subject: Subject) -> Option<Signature> {
        let graphs = [self.old, self.new];
        let graph = graphs[usize::from(matches!(subject, Subject::New(_)))];
        Signature::of(graph, subject.view(graphs), self.facts(subject)?)
    }

    fn facts(&mut self, subject: Subject) -> Option<&Facts> {
        let (file, is_new) = (subject.view([self.old, self.new]).file()?, matches!(subject, Subject::New(_)));
        Some(self.facts.entry((is_new, file.id())).or_insert_with(|| decode_facts(file.facts())))
    }

    /// The trait that an old member was written for, in a block that holds nothing else.
    fn contract(&mut self, member: SymbolId) -> Option<String> {
        let symbol = Some(self.old.symbol(member)).filter(|it| !it.signature().starts_with("pub"))?;
        let facts = self.facts(Subject::Old(member))?;
        let block = facts.scope(decl_of(symbol, facts)?.scope);
        let base = facts.exprs_in(block.bases).first().filter(|_| facts.decl(block.owner).role == Role::Extension)?;
        Some(facts.last_name(*base).to_owned())
    }

    fn compare_types(&mut self, old: &[SymbolId], new: &[SymbolId]) {
        let (class, (before, after)) = (Subject::New(new[0]), (members(self.old, old), members(self.new, new)));
        let ancestors = relatives(self.new, new.iter().map(|id| id.0).collect(), Direction::Out);
        let (was, is) = (self.old.symbol(old[0]), self.new.symbol(new[0]));
        let is_edited = was.file().map(|it| it.content_hash()) != is.file().map(|it| it.content_hash());
        let mut derived = |side: usize, it| if is_edited { self.headers[side].derived(it) } else { Vec::new() };
        let (derived_before, derived) = (derived(0, was), derived(1, is));
        let names = ancestors.iter().map(|id| self.new.symbol(SymbolId(id)).name());
        let names: FxHashSet<_> = names.chain(derived.iter().map(String::as_str)).collect();
        // An alias has the bases of what it stands for.
        let is_alias = was.kind() == Kind::Type || is.kind() == Kind::Type;
        for base in derived_before.into_iter().filter(|base| !is_alias && !names.contains(&**base)) {
            self.note(class, Difference::LostBase(base));
        }
        let former = old.iter().flat_map(|&id| bases(self.old, id)).filter(|_| !is_alias).collect_vec();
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
            let (mut was, all_now) = (public(self.old, all), after.get(name).map_or(&[][..], Vec::as_slice));
            // A trait gives its members for as long as the type has it, and its loss is a difference of the type.
            if all_now.is_empty() || !derived.is_empty() {
                was.retain(|&id| self.contract(id).is_none_or(|it| !all_now.is_empty() && !derived.contains(&it)));
            }
            let (Some(&first), is) = (was.first(), public(self.new, all_now)) else { continue };
            let member = self.old.symbol(first);
            match all_now.first().map(|&id| self.new.symbol(id)) {
                Some(_) if !is.is_empty() => self.compare_namesakes(&was, &is),
                Some(hidden) => self.note(Subject::New(hidden.id()), Difference::Narrowed(hidden.visibility())),
                // A type without a constructor has one that takes nothing.
                None if member.marks().contains(Marks::CONSTRUCTOR) && member.metrics().params == 0 => {}
                // What it overrode is in a library, and is still inherited.
                None if is_override(member)
                    && self.old.sites_at(first, EdgeKind::Overrides, Direction::Out).next().is_none() => {}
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
            // A route for any method was meant for those that it is now kept for.
            let is_narrowed = route.1 == ANY_METHOD && after.keys().any(|(address, _)| *address == route.0);
            if !is_served(&after, route) && !is_narrowed {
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

/// Where a function has overloads and types are erased, callers do not see the signature of its body.
fn callable(graph: &Graph, all: &[SymbolId]) -> Vec<SymbolId> {
    let is_overload = |id: &SymbolId| graph.symbol(*id).marks().contains(Marks::PROTOTYPE) && is_erased(graph, *id);
    let has_overloads = all.iter().any(is_overload);
    all.iter().copied().filter(|id| !has_overloads || is_overload(id)).collect()
}

fn is_override(member: SymbolView) -> bool {
    member.decorators().chain(member.signature().split(' ')).any(|word| word.eq_ignore_ascii_case("override"))
        && !member.name().eq_ignore_ascii_case("override")
}

fn is_property(symbol: SymbolView) -> bool {
    symbol.marks().contains(Marks::PROPERTY)
}

fn is_dynamic(graph: &Graph, id: SymbolId) -> bool {
    language_of_symbol(graph, id).is_some_and(|language| language.rules.types.is_dynamic())
}

fn is_erased(graph: &Graph, id: SymbolId) -> bool {
    language_of_symbol(graph, id).is_some_and(|language| language.rules.types.erased)
}

/// Whether a top-level symbol is private for want of an `export`.
fn has_exports(graph: &Graph, id: SymbolId) -> bool {
    language_of_symbol(graph, id).is_some_and(|language| language.rules.imports.explicit_exports)
}

/// Whether each type that extends or implements the owner of a member must write it.
fn is_owed(graph: &Graph, member: SymbolView) -> bool {
    let is_shape =
        |owner: SymbolView| owner.kind().is_interface() || owner.kind() == Kind::Type && has_exports(graph, owner.id());
    let in_interface = member.parent().is_some_and(|owner| is_shape(graph.symbol(owner)));
    let is_plain_field =
        member.kind() == Kind::Field && !member.marks().contains(Marks::STATIC) && !member.signature().contains('=');
    let has_default = member.signature().contains(") default ");
    !is_optional(member) && !has_default && (member.marks().contains(Marks::ABSTRACT) || in_interface && is_plain_field)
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
