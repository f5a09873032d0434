//! Which symbols may run without being named, as soon as what holds them is used.

use std::sync::Arc;

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::names::Unsure;
use super::uses::{each_use, is_use, relatives};
use crate::analysis::search::words;
use crate::languages::Conventions;
use crate::model::{EdgeKind, Kind, Marks, SiteFlags, Visibility};
use crate::snapshot::{Direction, Graph, SymbolId, SymbolView};

pub struct Implicit<'g> {
    graph: &'g Graph,
    unsure: Arc<Unsure>,
    classes: FxHashMap<SymbolId, Class<'g>>,
}

/// How a class's methods may be called without being named.
struct Class<'g> {
    /// It, or a class that mixes it in, extends something of a framework.
    has_outside_base: bool,
    /// The first words of methods that nothing names, like `visit` in `visit_call`. Such names are built at run time.
    built_prefixes: Vec<&'g str>,
}

impl<'g> Implicit<'g> {
    pub fn new(graph: &'g Graph, unsure: Arc<Unsure>) -> Self {
        Self { graph, unsure, classes: FxHashMap::default() }
    }

    /// Whether code names it, surely or, for a member, perhaps.
    pub fn is_named(&self, symbol: SymbolView<'_>) -> bool {
        let is_member = symbol.parent().is_some_and(|parent| self.graph.symbol(parent).kind().is_class());
        let mut namesakes = self.unsure.named(symbol.name()).iter().map(|&site| self.graph.site(site));
        self.is_surely_named(symbol) || (is_member && namesakes.any(|site| site.flags().contains(SiteFlags::MEMBER)))
    }

    fn is_surely_named(&self, symbol: SymbolView<'_>) -> bool {
        let mut is_used = false;
        each_use(self.graph, symbol.id(), |_| is_used = true);
        is_used
    }

    /// Whether a string that holds just its name is likely to mean it. One plain word often means something else.
    pub fn may_be_looked_up(&self, symbol: SymbolView<'_>) -> bool {
        prefix(symbol.name()).is_some() || !self.is_surely_named(symbol)
    }

    /// Whether the language, a framework or a name built at run time may call it, whoever else does.
    pub fn is_handed_over(&mut self, symbol: SymbolView<'_>, parent: SymbolView<'g>) -> bool {
        let conventions = Conventions::of(symbol.language().unwrap_or_default());
        let registers =
            |decorator| !conventions.inert_decorators.contains(decorator) && !self.only_wraps(symbol, decorator);
        if symbol.marks().contains(Marks::CONSTRUCTOR)
            || conventions.protocol.contains(symbol.name())
            || symbol.decorators().any(registers)
        {
            return true;
        }
        if !parent.kind().is_class() {
            return false;
        }
        if !self.classes.contains_key(&parent.id()) {
            self.classes.insert(parent.id(), self.class(parent));
        }
        let class = &self.classes[&parent.id()];
        // A method like `read` or `dumps` lets the object stand in for an outside one, and outside code then calls it.
        let is_outside = |id| self.graph.symbol(SymbolId(id)).kind() == Kind::External;
        let has_outside_namesake =
            || symbol.kind().is_function() && self.graph.named(symbol.name()).iter().any(is_outside);
        (symbol.visibility() != Visibility::Private && (class.has_outside_base || has_outside_namesake()))
            || prefix(symbol.name()).is_some_and(|prefix| class.built_prefixes.contains(&prefix))
    }

    /// Whether a decorator is a function of the project that has nowhere to put what it is given.
    fn only_wraps(&self, symbol: SymbolView<'_>, decorator: &str) -> bool {
        let graph = self.graph;
        let mut sites = graph.sites_at(symbol.id(), EdgeKind::References, Direction::Out);
        let site = sites.find(|site| site.flags().contains(SiteFlags::DECORATOR) && site.name() == decorator);
        let Some(wrapper) = site.and_then(|site| site.to()).filter(|&id| graph.symbol(id).kind() == Kind::Function)
        else {
            return false;
        };
        let mut uses = [EdgeKind::Calls, EdgeKind::References]
            .into_iter()
            .flat_map(|edge| graph.sites_at(wrapper, edge, Direction::Out));
        // It may return a function of its own, and name the types of its signature.
        uses.all(|site| {
            let Some(used) = site.to().map(|id| graph.symbol(id)) else { return false };
            let is_in_signature =
                site.edge() == EdgeKind::References && graph.symbol(wrapper).signature().contains(site.name());
            !is_use(graph, site)
                || is_in_signature
                || used.kind() == Kind::External
                || used.enclosing() == Some(wrapper)
        })
    }

    fn class(&self, class: SymbolView<'g>) -> Class<'g> {
        let graph = self.graph;
        let inert = &Conventions::of(class.language().unwrap_or_default()).inert_bases;
        let heirs = relatives(graph, RoaringBitmap::from([class.id().0]), Direction::In);
        let bases = relatives(graph, heirs, Direction::Out)
            .into_iter()
            .cartesian_product([EdgeKind::Extends, EdgeKind::Implements]);
        let mut bases = bases.flat_map(|(id, edge)| graph.sites_at(SymbolId(id), edge, Direction::Out));
        let is_outside = |to: Option<SymbolId>| to.is_none_or(|to| graph.symbol(to).kind() == Kind::External);
        let members = class.children().into_iter().map(|id| graph.symbol(id));
        let unnamed = members.filter(|&member| member.kind().is_function() && !self.is_named(member));
        Class {
            has_outside_base: bases.any(|base| is_outside(base.to()) && !inert.contains(base.name())),
            built_prefixes: unnamed.filter_map(|method| prefix(method.name())).duplicates().collect(),
        }
    }
}

/// The first word of a name that has more.
fn prefix(name: &str) -> Option<&str> {
    words(name).next_tuple().map(|(first, _)| first)
}
