//! Turns each use into sites, with the confidence that its evidence deserves.

mod calls;
mod doubts;
mod erasure;
mod fields;
mod implicit;
mod imports;
mod references;
mod tagged;

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::facts::{Expr, ExprId, NameId, Role, Traits, Use};
use crate::model::{EdgeKind, Evidence, External, Kind, Position, Site, SiteFlags, SymbolRef, Target};
use crate::resolve::Resolution;
use crate::resolve::calls::arguments::Arguments;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entity, Hit, builtin_external, has_unknown_owner};
use crate::resolve::explain::{LineOf, explain};
use crate::resolve::flow;
use crate::resolve::incremental::view::{Item, Unit};

// Confidence in hundredths. `docs/languages.md` lists the levels, and the precision measured above 0.9.
const BY_NAME_RULES: u8 = 99;
pub(super) const BY_TYPE: u8 = 97;
/// Through a variable that holds the function, or on one of several types that the receiver may have. An open site has
/// no more than this.
pub(super) const POSSIBLE: u8 = 80;
/// A name that the project does not define and that is taken to be external, or a receiver that is named after a class.
pub(super) const BY_CONVENTION: u8 = 75;
/// A document may mean another thing by a word that happens to be the name of one symbol.
const IN_PROSE: u8 = 70;
/// Also the first of several overloads that fit alike. Namesakes share it.
pub(super) const GUESS: u8 = 45;

pub fn resolve(evaluator: Evaluator<'_>) -> Resolution<'_> {
    let mut builder = SiteBuilder::new(evaluator);
    let unit = builder.unit;
    builder.resolution.sites.reserve(unit.facts.uses.len());
    for usage in &unit.facts.uses {
        builder.resolve_use(usage);
    }
    builder.resolve_owners();
    builder.link();
    builder.evaluator.depend_on_own_barrels();
    builder.resolution.aliases = builder.evaluator.take_aliases();
    builder.mark_erased_imports();
    Resolution { lookups: builder.evaluator.view.into_lookups(), ..builder.resolution }
}

/// Resolves a file as far as the use that makes a site of this kind here, and tells how. Empty if there is none.
pub fn explain_sites(evaluator: Evaluator, wanted: &[(EdgeKind, Position)], line_of: LineOf) -> Vec<Vec<String>> {
    let (mut builder, mut steps) = (SiteBuilder::new(evaluator), FxHashMap::default());
    let (last, asked) = (wanted.iter().map(|&(_, position)| position).max(), FxHashSet::from_iter(wanted));
    for usage in builder.unit.facts.uses.iter().take_while(|usage| Some(usage.position) <= last) {
        builder.resolve_use(usage);
        let sites = &builder.resolution.sites[builder.first..];
        for place in sites.iter().map(|site| (site.edge, site.position)).filter(|place| asked.contains(place)) {
            steps.entry(place).or_insert_with(|| explain(&mut builder.evaluator, usage, sites, line_of));
        }
    }
    builder.link();
    let told = |place| steps.get(place).cloned().unwrap_or_else(|| builder.explain_link(*place, line_of));
    wanted.iter().map(told).collect()
}

pub(super) struct SiteBuilder<'a> {
    pub evaluator: Evaluator<'a>,
    pub unit: Unit<'a>,
    pub resolution: Resolution<'a>,
    pub flow: flow::Memo<'a>,
    externals: FxHashMap<Rc<External>, u32>,
    /// The lines and targets of imports, as one line often names a module several times.
    imported: FxHashSet<(u32, Target, SiteFlags)>,
    /// The sites of each reference so far, by all that they depend on.
    references: FxHashMap<(ExprId, NameId, SiteFlags, bool), Range<usize>>,
    /// The first site of the use in hand.
    pub first: usize,
    /// Whether that use may mean more than its sites say.
    pub is_open: bool,
    /// Whether it leads to a generated member, and so may have no site of its own kind.
    is_generated: bool,
}

impl<'a> SiteBuilder<'a> {
    fn new(evaluator: Evaluator<'a>) -> Self {
        let unit = evaluator.view.own();
        Self {
            evaluator,
            unit,
            resolution: Resolution::default(),
            flow: flow::Memo::default(),
            externals: FxHashMap::default(),
            imported: FxHashSet::default(),
            references: FxHashMap::default(),
            first: 0,
            is_open: false,
            is_generated: false,
        }
    }

    pub fn resolve_use(&mut self, usage: &'a Use) {
        self.evaluator.reset_budget();
        self.first = self.resolution.sites.len();
        let from = self.source(self.unit.item(usage.from), usage.edge);
        let Use { edge, flags, branches, position, .. } = *usage;
        // A reference that is written again means the same.
        let is_repeatable = edge == EdgeKind::References && !self.is_in_prose(usage);
        let reference = is_repeatable.then_some((usage.expr, usage.name, flags, usage.qualifier));
        if let Some(earlier) = reference.and_then(|reference| self.references.get(&reference)) {
            let sites = &mut self.resolution.sites;
            return earlier.clone().for_each(|at| sites.push(Site { from, position, branches, ..sites[at] }));
        }
        let name = self.unit.facts.name(usage.name);
        let site = Site {
            edge,
            from,
            to: Target::Unresolved,
            name,
            position,
            confidence: 0,
            evidence: Evidence::Name,
            flags: if self.unit.rules().scopes.ignores_case { flags | SiteFlags::ANY_CASE } else { flags },
            branches,
            receiver: None,
            channel: "",
        };
        (self.is_open, self.is_generated) = (false, false);
        self.evaluator.take_cut();
        self.find_targets(site, usage);
        self.admit_doubts();
        // An import leads to a file, whatever the names that it takes turn out to mean.
        if (self.is_open || self.evaluator.take_cut()) && edge != EdgeKind::Imports {
            self.open(site);
        }
        self.references.extend(reference.map(|reference| (reference, self.first..self.resolution.sites.len())));
    }

    fn is_in_prose(&self, usage: &Use) -> bool {
        self.unit.facts.language.document.is_some() && self.unit.item(usage.from).decl().kind == Kind::Section
            || self.unit.rules().scopes.prose
    }

    /// Marks the sites of the use in hand as open. If it has none, an unresolved one keeps the doubt on record.
    fn open(&mut self, unresolved: Site<'a>) {
        let sites = &mut self.resolution.sites;
        sites.extend((sites.len() == self.first).then_some(unresolved));
        for site in &mut sites[self.first..] {
            site.flags |= SiteFlags::OPEN;
            site.confidence = site.confidence.min(POSSIBLE);
        }
    }

    /// Whether the name of a site may mean more than a hit on it says.
    ///
    /// A call of the project's own method is not open on account of overrides, as those have edges of their own.
    fn may_mean_more(&mut self, site: Site<'a>, hit: &Hit<'a>) -> bool {
        hit.is_open
            || match hit.items().find(|item| item.unit.is_project()) {
                Some(member) if member.is_function() && site.edge == EdgeKind::Calls => false,
                Some(member) => self.evaluator.may_be_replaced(member, &hit.receiver),
                None => self.evaluator.is_redefined_below(&hit.receiver, site.name),
            }
    }

    fn find_targets(&mut self, site: Site<'a>, usage: &'a Use) {
        let (edge, name) = (site.edge, site.name);
        match (edge, self.unit.facts.expr(usage.expr)) {
            _ if self.is_in_prose(usage) => {
                for symbol in self.evaluator.named_in_prose(name) {
                    let site = Site { confidence: IN_PROSE, evidence: Evidence::Convention, ..site };
                    self.emit(site, &Entity::Item(symbol));
                }
            }
            (EdgeKind::Calls | EdgeKind::References, _) if self.unit.rules().scopes.tagged => {
                self.resolve_tag(site, usage.expr)
            }
            (EdgeKind::References, _) if self.unit.rules().calls.by_naming && self.names_a_call(usage) => {
                let nothing = Arguments { unit: self.unit, exprs: &[] };
                self.resolve_call(Site { edge: EdgeKind::Calls, ..site }, usage.expr, nothing)
            }
            (EdgeKind::Calls, _) if site.flags.contains(SiteFlags::IMPLICIT) => {
                self.resolve_implicit(site, &usage.expr)
            }
            _ if site.flags.contains(SiteFlags::IMPLICIT) => self.resolve_annotation(site, usage),
            _ if site.flags.contains(SiteFlags::TEMPLATE) && self.resolve_in_template(site, usage) => {}
            (EdgeKind::Imports, _) => self.resolve_import(site, usage.expr),
            (EdgeKind::References, Expr::Member { of, want, .. })
                if let Expr::Model { .. } = self.unit.facts.expr(of) =>
            {
                self.resolve_key(site, of, want)
            }
            (_, Expr::ClassNamed { .. }) => {
                let classes = self.evaluator.meaning(self.unit, usage.expr);
                self.emit_own(site, &classes)
            }
            (EdgeKind::References, Expr::Spread(modules)) => self.resolve_exports(site, modules),
            (EdgeKind::Overrides, _) => {
                for method in self
                    .evaluator
                    .overridden(self.unit.item(usage.from))
                    .into_iter()
                    .filter(|method| method.unit.is_project())
                {
                    self.emit(Site { confidence: BY_TYPE, evidence: Evidence::Type, ..site }, &Entity::Item(method));
                }
            }
            (EdgeKind::Implements, Expr::Unknown) => self.resolve_conformances(site, self.unit.item(usage.from)),
            (EdgeKind::Calls, Expr::Call { callee, args })
                if let Expr::Instance(made) = self.unit.facts.expr(callee) =>
            {
                self.resolve_implied_construction(site, made, Arguments::new(self.unit, args))
            }
            (EdgeKind::Calls, Expr::Call { callee, args }) => {
                self.resolve_call(site, callee, Arguments::new(self.unit, args));
                self.resolve_flow(site, callee, Arguments::new(self.unit, args));
            }
            _ => self.resolve_reference(site, usage),
        }
    }

    /// The symbol that a use belongs to. What an extension inherits, its type does, wherever that is defined.
    pub fn source(&mut self, from: Item<'a>, edge: EdgeKind) -> SymbolRef {
        let extended = (from.decl().role == Role::Extension).then(|| self.evaluator.extended_class(from)).flatten();
        let may_leave_file = matches!(edge, EdgeKind::Extends | EdgeKind::Implements);
        let class = extended.and_then(Item::symbol).filter(|class| may_leave_file || class.file == self.unit.id);
        let enclosing = std::iter::successors(Some(from), |inner| Some(inner.parent())).find_map(Item::symbol);
        class.or(enclosing).unwrap_or(SymbolRef { file: self.unit.id, index: 0 })
    }

    fn owner_of(&mut self, member: Item<'a>) -> Option<Item<'a>> {
        let holder = member.parent();
        if holder.decl().role == Role::Extension {
            self.evaluator.extended_class(holder)
        } else {
            Some(self.evaluator.class_parts(holder)[0])
        }
    }

    fn resolve_owners(&mut self) {
        let unit = self.unit;
        for scope in unit.facts.scopes.iter().filter(|scope| unit.facts.decl(scope.owner).role == Role::Extension) {
            self.evaluator.reset_budget();
            let Some(class) = self.evaluator.extended_class(unit.item(scope.owner)).and_then(Item::symbol) else {
                continue;
            };
            let members = unit.items(unit.facts.decls_in(scope.members)).filter(|it| !it.is(Traits::DERIVED));
            let members = members.filter_map(Item::symbol);
            self.resolution.owners.extend(members.map(|member| (member.index, class)));
        }
        self.resolution.owners.sort_unstable();
        self.resolution.owners.dedup();
    }

    pub fn emit(&mut self, mut site: Site<'a>, entity: &Entity<'a>) {
        if let Entity::External(external) = entity
            && !external.is_setting()
        {
            site.confidence = if has_unknown_owner(external) { site.confidence.min(GUESS) } else { site.confidence };
            self.evaluator.note_aliases(external);
        }
        if let Entity::Item(member) = entity
            && member.is(Traits::DERIVED)
        {
            self.is_generated = true;
            let Some(through) = fields::through_generated(site, *member) else { return };
            site = through;
        }
        let to = self.target(entity);
        let is_new = self.resolution.sites[self.first..].iter().all(|known| (known.edge, known.to) != (site.edge, to));
        if to != Target::Unresolved && is_new {
            self.resolution.sites.push(Site { to, ..site });
        }
    }

    fn target(&mut self, entity: &Entity<'a>) -> Target {
        let external = match entity {
            Entity::Item(item) if item.unit.is_dependency() => match self.evaluator.outside_name(*item) {
                Some(external) => external,
                None => return Target::Unresolved,
            },
            Entity::Item(item) if item.unit.is_prelude() && !item.name().is_empty() => builtin_external(*item),
            Entity::Item(item) => return item.symbol().map_or(Target::Unresolved, Target::Symbol),
            Entity::External(external) => external.clone(),
            Entity::Module(_) => return Target::Unresolved,
        };
        let externals = &mut self.resolution.externals;
        Target::External(*self.externals.entry(external).or_insert_with_key(|external| {
            externals.push((**external).clone());
            externals.len() as u32 - 1
        }))
    }
}

pub(super) fn with_confidence<'a>(site: Site<'a>, hit: &Hit, alternatives: usize) -> Site<'a> {
    let confidence = match hit.evidence {
        Evidence::Convention => BY_CONVENTION,
        Evidence::Name => GUESS,
        _ if alternatives > 1 => POSSIBLE,
        Evidence::Type => BY_TYPE,
        _ => BY_NAME_RULES,
    };
    Site { confidence, evidence: hit.evidence, ..site }
}
