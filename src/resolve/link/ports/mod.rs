//! The sites of a file's requests, and of the settings that it defines.

mod bridges;
mod linker;

use std::rc::Rc;

use itertools::Itertools;

use super::keys::{End, Key};
use super::{BY_KEY, texts};
use crate::facts::{DeclId, Expr, NAME, Port, Role, SETTING, SUBTYPES, Traits};
use crate::languages::{Conventions, file_name, folder_of};
use crate::model::{EdgeKind, External, Site, SiteFlags};
use crate::resolve::eval::value::Entity;
use crate::resolve::incremental::keys::{ANY_KEY, Space};
use crate::resolve::incremental::view::Item;
use crate::resolve::sites::{BY_CONVENTION, GUESS, POSSIBLE, SiteBuilder};

impl<'a> SiteBuilder<'a> {
    pub(super) fn link_ports(&mut self) {
        let facts = self.unit.facts;
        let is_setting = |port: &Port| facts.name(port.channel) == SETTING;
        facts.provides.iter().filter(|port| is_setting(port)).for_each(|it| self.link_setting(it, SiteFlags::WRITE));
        for request in &facts.requests {
            if is_setting(request) { self.link_setting(request, SiteFlags::empty()) } else { self.link_port(request) }
        }
        self.link_bridges();
    }

    fn begin_port(&mut self, port: &Port) -> Site<'a> {
        let [channel, name] = [port.channel, port.name].map(|name| self.unit.facts.name(name));
        self.evaluator.take_cut();
        Site { edge: port.edge, ..self.begin_link(port.from, channel, name, port.position, port.branches) }
    }

    /// A setting is one symbol for all files and languages, as an outside name is.
    fn link_setting(&mut self, port: &Port, flags: SiteFlags) {
        let (site, mut names) = (self.begin_port(port), self.evaluator.spellings(self.unit, port.key));
        let confidence = if names.len() > 1 { POSSIBLE } else { BY_KEY };
        names.retain(|name| !name.contains(texts::UNKNOWN));
        let stem = file_name(self.evaluator.view.path(self.unit.id)).split('.').next().unwrap_or_default();
        for name in names.into_iter().map(|name| name.replace("{stem}", stem)) {
            let site = Site { edge: EdgeKind::References, confidence, flags, ..site };
            self.emit(site, &Entity::External(Rc::new(External::setting(name))));
        }
    }

    fn link_port(&mut self, request: &'a Port) {
        if request.traits.contains(Traits::ALIAS) {
            return self.link_alias(request);
        }
        let (mut site, unit) = (self.begin_port(request), self.unit);
        if site.channel == SUBTYPES {
            let site = Site { edge: EdgeKind::References, confidence: BY_KEY, ..site };
            let meaning = self.evaluator.meaning(unit, request.value);
            return meaning.iter().flat_map(|hit| &hit.entities).for_each(|base| self.emit(site, base));
        }
        let mut owners = self.evaluator.files_for(unit, request);
        if site.channel == NAME {
            let names = self.evaluator.spellings(unit, request.key);
            owners.extend(names.iter().flat_map(|name| self.evaluator.symbols_for(unit, name)));
        }
        let mut targets = self.evaluator.with_members(unit, request, owners);
        if request.value.is_some() && !request.key.is_some() {
            targets.extend(self.evaluator.handlers(unit, request).into_iter().map(|handler| (handler, BY_KEY)));
        } else if targets.is_empty() {
            targets = self.answers(request, &mut site.edge);
        }
        let is_open = self.evaluator.take_cut();
        // A variable's name says nothing of the key that it holds.
        site.flags.set(SiteFlags::LOCAL, targets.is_empty() && !matches!(unit.facts.expr(request.key), Expr::Text(_)));
        site.flags.set(SiteFlags::OPEN, is_open);
        site.flags.set(SiteFlags::ENTRY, request.traits.contains(Traits::ENTRY));
        for (target, confidence) in targets.into_iter().sorted_by_key(|(_, confidence)| std::cmp::Reverse(*confidence))
        {
            let confidence = if is_open { confidence.min(POSSIBLE) } else { confidence };
            self.emit(Site { confidence, ..site }, &Entity::Item(target));
        }
        let is_quiet = request.traits.contains(Traits::HIDDEN) || request.traits.contains(Traits::OPTIONAL) && !is_open;
        if self.resolution.sites.len() == self.first && !is_quiet {
            self.resolution.sites.push(site);
        }
    }

    /// What runs for the providers of a request's key. If they say that they are not called, that changes `edge`.
    fn answers(&mut self, request: &'a Port, edge: &mut EdgeKind) -> Vec<(Item<'a>, u8)> {
        let (unit, mut answers) = (self.unit, Vec::new());
        let keys = self.evaluator.keys(unit, request.key, true);
        let any_provider = Space::Channel.key(unit.facts.name(request.channel), ANY_KEY);
        self.evaluator.cut_short(Key::are_unknown(&keys) && self.evaluator.view.is_offered(any_provider));
        let mut providers = self.evaluator.answering((unit, request), &keys);
        self.evaluator.keep_nearest_providers(&mut providers);
        let most =
            if request.traits.contains(Traits::NEAREST) { self.keep_nearest(request, &mut providers) } else { BY_KEY };
        if let Ok(stated) = providers.iter().map(|((_, provider), _)| provider.edge).all_equal_value()
            && stated != EdgeKind::Calls
        {
            *edge = stated;
        }
        for ((unit, provider), confidence) in providers {
            let mut handlers = self.evaluator.handlers(unit, provider);
            let mut around = std::iter::successors(Some(unit.item(provider.from)), |inner| Some(inner.parent()));
            let holder = around.find(|item| item.symbol().is_some());
            if provider.traits.contains(Traits::TRANSPARENT) || provider.value.is_some() && handlers.is_empty() {
                // Only a part of the code around the handler runs.
                answers.extend(holder.map(|holder| (holder, GUESS)));
            } else if !provider.value.is_some() {
                handlers.extend(
                    holder.into_iter().flat_map(|holder| self.evaluator.members_that_run(unit, provider, holder)),
                );
            }
            answers.extend(handlers.into_iter().map(|handler| (handler, confidence.min(most))));
        }
        answers
    }

    /// Keeps the providers that hide the others, as a test's own fixture hides one in `conftest.py`. Gives their confidence.
    fn keep_nearest(&self, request: &Port, providers: &mut Vec<(End<'a>, u8)>) -> u8 {
        let (view, own) = (&self.evaluator.view, self.unit);
        let (path, conventions) = (view.path(own.id), Conventions::of(own.facts.language.name));
        let is_imported =
            view.members(own.item(DeclId::NONE), own.facts.name(request.name)).any(|it| it.decl().role == Role::Import);
        let around = own.facts.scopes_around(own.facts.decl(request.from).scope).collect_vec();
        // The higher, the nearer. 0 and 1 are providers that a plugin or a base class may bring in.
        let nearness = |((unit, port), _): &(End<'a>, u8)| {
            let (other, name) = (view.path(unit.id), file_name(view.path(unit.id)));
            let folder = folder_of(other);
            let is_above = folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'));
            match around.iter().position(|&scope| scope == unit.facts.decl(port.from).scope) {
                _ if unit.id == own.id && port.from == request.from => None,
                Some(steps) if unit.id == own.id => Some(usize::MAX - steps),
                _ if unit.id == own.id => Some(1),
                _ if is_imported => Some(0),
                _ if conventions.folder_setup.contains(name) => is_above.then_some(folder.len() + 2),
                _ => (!conventions.test_runs.contains(name)).then_some(0),
            }
        };
        let nearest = providers.iter().filter_map(nearness).max();
        providers.retain(|provider| nearest.is_some() && nearness(provider) == nearest);
        match (nearest, providers.len()) {
            (Some(0 | 1), 1) => BY_CONVENTION,
            (Some(0 | 1), _) => GUESS,
            (_, 1) => BY_KEY,
            _ => POSSIBLE,
        }
    }
}
