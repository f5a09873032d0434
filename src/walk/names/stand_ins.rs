//! Sure uses of a member that may run a namesake all the same, because no edge says that the one replaces the other.

use std::cell::OnceCell;
use std::rc::Rc;

use itertools::Itertools;
use roaring::RoaringBitmap;

use super::{Crossing, Subject};
use crate::languages::Conventions;
use crate::model::{EdgeKind, Key, Kind, SiteFlags};
use crate::snapshot::{Direction, Graph, SiteId, SiteView, SymbolId, SymbolView};
use crate::walk::{FAINT, Links, REMOTE, relatives, sites_at};

impl<'g> Links<'g> {
    /// The chance of that for one use, in hundredths.
    pub(super) fn looseness(&self, site: SiteView) -> u8 {
        let Some(target) = site.target().filter(|_| site.flags().contains(SiteFlags::MEMBER)) else { return 0 };
        match target.parent().map(|owner| self.graph.symbol(owner)) {
            None => REMOTE,
            Some(owner) if is_structural(owner) => REMOTE,
            // A field may hold anything with the right members, and any base of a class may provide for another.
            Some(owner) if target.kind() == Kind::Field || self.mixed().contains(owner.id().0) => FAINT,
            Some(_) => 0,
        }
    }

    /// The sure uses of the members that `subject` may stand in for: those of an outside base, of a value from a library,
    /// and of an interface that anything with the right members fulfils.
    pub(super) fn stand_ins(&self, subject: &Subject<'g>) -> Vec<SiteView<'g>> {
        let graph = self.graph;
        let member = subject.symbol.filter(|it| subject.sort.is_member && it.file().is_some());
        let Some((member, owner)) = member.and_then(|member| Some((member, member.parent()?))) else {
            return Vec::new();
        };
        let bases = OnceCell::new();
        let outside_bases = || {
            // A mixin has the bases of the classes that take it in.
            let owners = RoaringBitmap::from([owner.0]);
            let heirs = if subject.sort.is_of_class { owners } else { relatives(graph, owners, Direction::In) };
            let lineage = relatives(graph, heirs, Direction::Out).into_iter().map(|id| graph.symbol(SymbolId(id)));
            lineage.filter(|base| base.kind() == Kind::External).map(SymbolView::qualified).collect_vec()
        };
        let is_overridden =
            |other| graph.sites_at(member.id(), EdgeKind::Overrides, Direction::Out).any(|it| it.to() == Some(other));
        let is_replaced = |&other: &SymbolId| match (
            graph.symbol(other).parent(),
            graph.symbol(other).qualified().rsplit_once('.'),
        ) {
            (Some(parent), _) => parent != owner && !is_overridden(other),
            (None, Some((of, _))) => is_value(graph, of) || bases.get_or_init(outside_bases).contains(&of),
            (None, None) => false,
        };
        let loose = self.loose_namesakes(subject.name);
        let replaced = loose
            .iter()
            .copied()
            .filter(is_replaced)
            .filter(|&it| self.is_first(|| Crossing::StandIn(it, subject.sort)));
        let uses = replaced.flat_map(|other| sites_at(graph, other, &EdgeKind::IN_EXPRESSIONS, Direction::In));
        uses.filter(|site| !site.is_open()).collect()
    }

    /// The members of this name that are outside the project, or belong to such an interface.
    fn loose_namesakes(&self, name: &str) -> Rc<[SymbolId]> {
        let graph = self.graph;
        let is_loose = |symbol: &SymbolView| match symbol.parent() {
            Some(owner) => is_structural(graph.symbol(owner)),
            None => symbol.kind() == Kind::External,
        };
        let find = || {
            graph.named(name).iter().map(|id| graph.symbol(SymbolId(id))).filter(is_loose).map(SymbolView::id).collect()
        };
        self.known.loose.borrow_mut().entry(Key::of(0, name)).or_insert_with(find).clone()
    }

    /// The types that share a subtype with another base.
    fn mixed(&self) -> &RoaringBitmap {
        self.known.mixed.get_or_init(|| {
            let graph = self.graph;
            let heirs = graph.sites_of_kind(EdgeKind::Extends).into_iter().map(|site| graph.site(SiteId(site)).from());
            let has_several =
                |&heir: &SymbolId| sites_at(graph, heir, &EdgeKind::INHERITS, Direction::Out).nth(1).is_some();
            relatives(graph, heirs.filter(has_several).map(|heir| heir.0).collect(), Direction::Out)
        })
    }
}

/// Whether an outside name is a value, as `flask_login.current_user` is, which may be an object of the project.
fn is_value(graph: &Graph, qualified: &str) -> bool {
    let is_imported = |module| graph.sites_at(module, EdgeKind::Imports, Direction::In).next().is_some();
    qualified.rsplit_once('.').is_some_and(|(_, last)| last.starts_with(char::is_lowercase))
        && !graph.symbol_with_id(&format!("external::{qualified}")).is_some_and(is_imported)
}

fn is_structural(owner: SymbolView) -> bool {
    let conventions = || Conventions::of(owner.language().unwrap_or_default());
    let names =
        |base: &String| owner.signature().split(['(', ')', '[', ',', '.', ' ']).skip(2).contains(&base.as_str());
    match owner.kind() {
        Kind::Interface | Kind::Type if conventions().structural_types => true,
        Kind::Interface | Kind::Class => conventions().structural_base.as_ref().is_some_and(names),
        _ => false,
    }
}
