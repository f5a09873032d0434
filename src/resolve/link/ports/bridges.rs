//! Calls into another language. An alias, such as an `extern` declaration or the handle of a native module, stands for
//! what provides its key. A call of it, or of a member of it, is linked wherever the alias has been handed.

use itertools::Itertools;

use super::linker::jni_symbols;
use crate::facts::{Expr, ExprId, Port, Role, Traits, Want};
use crate::languages::shared_depth;
use crate::model::{EdgeKind, Site};
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entity, items};
use crate::resolve::incremental::keys::{COMPUTED_KEY, Space};
use crate::resolve::incremental::view::{Item, Unit};
use crate::resolve::link::BY_KEY;
use crate::resolve::link::keys::{End, providers};
use crate::resolve::link::texts::UNKNOWN;
use crate::resolve::sites::{POSSIBLE, SiteBuilder};

/// An alias is followed through so many variables and members.
const MAX_DEPTH: usize = 12;

/// What an alias, or a member of one, stands for.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Foreign<'a> {
    channel: &'a str,
    /// A key, or a key and a member with a dot between them.
    path: String,
    /// Whether any method of the provider can be called, and not only those that it exports.
    is_glob: bool,
    /// The declaration that is the alias.
    declaration: Option<Item<'a>>,
}

pub type Targets<'a> = Vec<(Item<'a>, u8)>;

impl<'a> SiteBuilder<'a> {
    pub(super) fn link_bridges(&mut self) {
        let unit = self.unit;
        unit.facts.provides.iter().for_each(|provider| self.link_declarations(provider));
        if !unit.facts.uses.is_empty() && self.has_bridges(unit.family()) {
            self.link_aliased_calls();
        }
        let uses_linker = unit.rules().imports.textual || unit.rules().namespaces.bridged.is_some();
        if uses_linker && self.has_bridges("c") {
            self.link_undefined_functions();
        }
    }

    /// This one look-up is all that a file pays in a project without bridges.
    fn has_bridges(&self, family: &str) -> bool {
        self.evaluator.view.is_offered(Space::Channel.key(Port::BRIDGES, family))
    }

    /// Links an alias itself to what it stands for.
    pub(super) fn link_alias(&mut self, request: &'a Port) {
        let (site, holder) = (self.begin_port(request), self.unit.item(request.from));
        let mut found = self.evaluator.aliased(self.unit, holder.decl().text, Some(holder));
        if found.is_empty() {
            let keys = self.evaluator.spellings(self.unit, request.key).into_iter();
            found.extend(keys.map(|path| Foreign { channel: site.channel, path, is_glob: false, declaration: None }));
        }
        self.link_foreign(site, found);
    }

    fn link_aliased_calls(&mut self) {
        let unit = self.unit;
        for usage in unit.facts.uses.iter().filter(|usage| usage.edge == EdgeKind::Calls) {
            let Expr::Call { callee, .. } = unit.facts.expr(usage.expr) else { continue };
            self.evaluator.reset_budget();
            let found = self.evaluator.foreign(unit, callee, 0);
            if !found.is_empty() {
                let site = self.begin_link(usage.from, "", unit.facts.name(usage.name), usage.position, usage.branches);
                self.link_foreign(site, found);
            }
        }
    }

    fn link_foreign(&mut self, site: Site<'a>, mut found: Vec<Foreign<'a>>) {
        found.retain(|one| !one.path.is_empty() && !one.path.contains(UNKNOWN));
        let mut answered = found.into_iter().unique().map(|one| (self.targets(&one, site.edge), one)).collect_vec();
        answered.retain(|(targets, _)| !targets.is_empty());
        let most = if answered.iter().map(|(_, one)| &one.path).all_equal() { BY_KEY } else { POSSIBLE };
        for (targets, Foreign { channel, .. }) in answered {
            for (target, confidence) in targets {
                self.emit(Site { channel, confidence: confidence.min(most), ..site }, &Entity::Item(target));
            }
        }
    }

    fn targets(&mut self, foreign: &Foreign<'a>, edge: EdgeKind) -> Targets<'a> {
        match (foreign.channel, foreign.declaration) {
            (Port::FFI, _) => self.evaluator.linked_functions(std::slice::from_ref(&foreign.path), None),
            (Port::JNI, Some(method)) => {
                let symbols = jni_symbols(self.evaluator.view.path(method.unit.id), method);
                self.evaluator.linked_functions(&symbols, Some(method))
            }
            _ => self.provided(foreign, edge),
        }
    }

    /// The providers of a path, or else the member that it ends in.
    fn provided(&mut self, foreign: &Foreign<'a>, edge: EdgeKind) -> Targets<'a> {
        let mut targets = Targets::new();
        for ((unit, port), confidence) in self.evaluator.providers_of(foreign.channel, &foreign.path) {
            let Some(class) = self.evaluator.enclosing_class(unit.item(port.from)) else { continue };
            let members =
                if edge == EdgeKind::Calls { self.evaluator.members_that_run(unit, port, class) } else { Vec::new() };
            let bodies = members.into_iter().filter(|member| !member.is(Traits::PROTOTYPE));
            targets.extend(bodies.chain([class]).map(|target| (target, confidence)));
        }
        let Some((key, name)) = foreign.path.rsplit_once('.').filter(|_| targets.is_empty()) else { return targets };
        for ((unit, port), confidence) in self.evaluator.providers_of(foreign.channel, key) {
            let members = self.exported_members(unit.item(port.from), foreign, name);
            targets.extend(members.into_iter().map(|member| (member, confidence)));
        }
        targets
    }

    /// The members of the class around `holder` that provide `.name`. Those of the nearest ancestor hide the others.
    fn exported_members(&mut self, holder: Item<'a>, foreign: &Foreign<'a>, name: &str) -> Vec<Item<'a>> {
        let mut bodies = Vec::from_iter(body_around(holder));
        if let Some(class) = self.evaluator.enclosing_class(holder) {
            let mro = self.evaluator.mro(class);
            bodies.extend(mro.ancestors.iter().flat_map(|it| it.bodies.iter().chain(&it.conformances)));
        }
        let rank = |member: Item<'a>| bodies.iter().position(|body| Some(*body) == body_around(member));
        let exports = providers(&self.evaluator.view, foreign.channel, &format!(".{name}"));
        let ranked = exports.into_iter().filter_map(|end| Some((rank(end.0.item(end.1.from))?, end)));
        let mut members = Vec::new();
        for (_, (unit, port)) in ranked.min_set_by_key(|(rank, _)| *rank) {
            if port.value.is_some() {
                members.extend(self.evaluator.named_by(unit, port.value));
            } else {
                members.extend(self.evaluator.implementations(unit.item(port.from)));
                members.push(unit.item(port.from));
            }
        }
        if members.is_empty() && foreign.is_glob {
            let is_body = |it: &Item| it.is_function() && it.is(Traits::EXPORTED) && !it.is(Traits::PROTOTYPE);
            let mut each = bodies.iter().map(|body| self.evaluator.view.members(*body, name).filter(is_body));
            members.extend(each.find(|found| found.clone().next().is_some()).into_iter().flatten());
        }
        members
    }
}

impl<'a> Evaluator<'a> {
    /// What an expression stands for in another language.
    fn foreign(&mut self, unit: Unit<'a>, expr: ExprId, depth: usize) -> Vec<Foreign<'a>> {
        let (facts, depth) = (unit.facts, depth + 1);
        self.step(|this| match facts.expr(expr) {
            _ if depth > MAX_DEPTH => Vec::new(),
            Expr::Alias { .. } => this.aliased(unit, expr, None),
            Expr::All(all) | Expr::Either(all) => {
                facts.exprs_in(all).iter().flat_map(|one| this.foreign(unit, *one, depth)).collect()
            }
            Expr::Narrowed { of, .. } | Expr::Apply { of, .. } | Expr::Via { of, .. } => this.foreign(unit, of, depth),
            Expr::Local(decl) => this.foreign_item(unit.item(decl), depth),
            Expr::Name { .. } | Expr::Module { .. } => this.foreign_name(unit, expr, depth),
            Expr::Member { of, name, .. } => {
                let member = |owner: Foreign<'a>| {
                    let path = [&owner.path, facts.name(name)].into_iter().filter(|part| !part.is_empty()).join(".");
                    Foreign { path, declaration: None, ..owner }
                };
                let owners = this.foreign(unit, of, depth);
                if owners.is_empty() {
                    this.foreign_name(unit, expr, depth)
                } else {
                    owners.into_iter().map(member).collect()
                }
            }
            Expr::Call { callee, .. } => {
                let functions =
                    this.named_by(unit, callee).into_iter().filter(|it| it.is_function() && it.unit.is_project());
                functions.flat_map(|function| this.foreign(function.unit, function.decl().value, depth)).collect()
            }
            _ => Vec::new(),
        })
    }

    fn foreign_name(&mut self, unit: Unit<'a>, name: ExprId, depth: usize) -> Vec<Foreign<'a>> {
        let mut named = Vec::new();
        for entity in self.meaning(unit, name).into_iter().flat_map(|hit| hit.entities) {
            match (entity, unit.rules().imports.default_export) {
                (Entity::Item(item), _) => named.push(item),
                (Entity::Module(module), Some(default)) => {
                    named.extend(items(&self.module_member(&module, default, Want::Value)))
                }
                _ => {}
            }
        }
        named.into_iter().flat_map(|item| self.foreign_item(item, depth)).collect()
    }

    fn foreign_item(&mut self, item: Item<'a>, depth: usize) -> Vec<Foreign<'a>> {
        let decl = item.decl();
        match decl.role {
            _ if !item.unit.is_project() => Vec::new(),
            _ if matches!(item.unit.facts.expr(decl.text), Expr::Alias { .. }) => {
                self.aliased(item.unit, decl.text, Some(item))
            }
            Role::Variable | Role::Import => self.foreign(item.unit, decl.value, depth),
            _ => Vec::new(),
        }
    }

    fn aliased(&mut self, unit: Unit<'a>, alias: ExprId, declaration: Option<Item<'a>>) -> Vec<Foreign<'a>> {
        let Expr::Alias { channel, key, is_glob } = unit.facts.expr(alias) else { return Vec::new() };
        let channel = unit.facts.name(channel);
        self.spellings(unit, key).into_iter().map(|path| Foreign { channel, path, is_glob, declaration }).collect()
    }

    pub fn providers_named(&self, channel: &str, key: &str) -> Vec<End<'a>> {
        providers(&self.view, channel, key)
    }

    /// Also those whose key is a constant, and of rivals only the nearest.
    fn providers_of(&mut self, channel: &str, key: &str) -> Vec<(End<'a>, u8)> {
        let mut ends = [key, COMPUTED_KEY].map(|name| providers(&self.view, channel, name)).concat();
        ends.retain(|(unit, port)| {
            let mut fits = false;
            self.with_own_budget(|this| fits = this.spellings(*unit, port.key) == [key]);
            fits
        });
        let mut found = ends.into_iter().map(|end| (end, BY_KEY)).collect();
        self.keep_nearest_providers(&mut found);
        found
    }

    /// A repository may hold several applications. Of the providers that say `is nearest`, each family's nearest count.
    pub(super) fn keep_nearest_providers(&self, found: &mut Vec<(End<'a>, u8)>) {
        // One that says `is hidden` is a listing, which only chooses among the others.
        if found.iter().all(|((_, port), _)| port.traits.contains(Traits::NEAREST | Traits::HIDDEN)) {
            found.clear();
        }
        let nearness = |unit: Unit| shared_depth(self.view.path(unit.id), self.view.path(self.view.own().id));
        // One that says `is optional` gives way to any other that is as near.
        let rank = |(unit, port): End| (nearness(unit), !port.traits.contains(Traits::OPTIONAL));
        let rivals = found.iter().map(|(end, _)| *end).filter(|end| end.1.traits.contains(Traits::NEAREST));
        let best = rivals.map(|end| (end.0.family(), rank(end))).into_grouping_map().max();
        found.retain(|(end, _)| best.get(end.0.family()).is_none_or(|best| rank(*end) >= *best));
    }

    fn enclosing_class(&mut self, member: Item<'a>) -> Option<Item<'a>> {
        let body = body_around(member)?;
        if body.decl().role == Role::Extension { self.extended_class(body) } else { Some(body) }
    }
}

/// The class or the extension that a declaration is, or lies in.
fn body_around(member: Item<'_>) -> Option<Item<'_>> {
    let around = std::iter::successors(Some(member), |inner| Some(inner.parent()));
    around.take_while(|item| item.id.is_some()).find(|item| item.is_class() || item.decl().role == Role::Extension)
}
