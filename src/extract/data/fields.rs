//! The keys that name a model's fields, as `status` does in `orders.update(status=PAID)`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::recipe::{Inputs, Step};
use super::spelling::{Found, spelled};
use crate::extract::builder::Builder;
use crate::extract::notes::Note;
use crate::extract::vocabulary::{ExprForm, Part};
use crate::facts::{Expr, ExprId, Traits, Use, Want};
use crate::model::{EdgeKind, SiteFlags};
use crate::syntax::NodeId;

/// How many nodes may lie between a key and the one around it.
const MAX_DISTANCE: usize = 16;

/// What a key hands to those within its node.
#[derive(Clone, Copy, Default)]
struct Outer<'t> {
    owner: ExprId,
    writes: bool,
    /// The alias of the owner in a query's text, as in `from Order o`.
    label: &'t str,
}

impl<'t> Builder<'t> {
    /// Takes the notes in the order of the tree, so that an outer key comes before those within it.
    pub(super) fn translate_fields(&mut self, notes: impl Iterator<Item = Note<'t>>) {
        let mut outers = FxHashMap::default();
        for first in notes {
            let outer = self.outer_key(first.node, &outers);
            // Of several patterns that find one key, the earliest counts.
            let mut taken = FxHashSet::default();
            let mut transparent = first.each().filter(|note| note.traits().contains(Traits::TRANSPARENT));
            let passed_on = transparent.find_map(|note| self.translate_keys(note, outer, &mut taken));
            let leads_to = passed_on
                .or_else(|| first.each().fold(None, |to, it| to.or(self.translate_keys(it, outer, &mut taken))));
            outers.extend(leads_to.map(|leads_to| (first.node, leads_to)));
        }
    }

    /// The keys in a call or a closure are not those of what lies around it.
    fn outer_key(&self, node: NodeId, outers: &FxHashMap<NodeId, Outer<'t>>) -> Option<Outer<'t>> {
        let holders = std::iter::successors(Some(node), |&inner| (inner != 0).then(|| self.tree.parent(inner)));
        let ends = |holder: &NodeId| {
            outers.contains_key(holder)
                || matches!(self.notes.expr(*holder), Some((ExprForm::Call | ExprForm::Closure, _)))
        };
        outers.get(&holders.skip(1).take(MAX_DISTANCE).find(ends)?).copied()
    }

    fn translate_keys(
        &mut self,
        note: Note<'t>,
        outer: Option<Outer<'t>>,
        taken: &mut FxHashSet<u32>,
    ) -> Option<Outer<'t>> {
        let (recipe, traits) = (note.setting(|settings| settings.owner.as_ref())?, note.traits());
        let is_nested = recipe.0.first() == Some(&Step::Outer);
        let outer = match outer {
            None if is_nested && !traits.contains(Traits::OPTIONAL) => return None,
            _ => outer.filter(|_| is_nested).unwrap_or_default(),
        };
        let writes = traits.contains(Traits::WRITE);
        if traits.contains(Traits::TRANSPARENT) {
            let (key, label) = self.names_in(note, Part::Key).first().map_or(("", ""), |it| (it.name, it.label));
            let owner = self.cook(note, recipe, Inputs { key, outer: outer.owner, ..Inputs::default() });
            return Some(Outer { owner, writes, label });
        }
        let (writes, mut last) = (writes || outer.writes, None);
        for found in self.names_in(note, Part::Key).into_iter().filter(|found| taken.insert(found.at)) {
            let outer = if outer.label.is_empty() || outer.label == found.label { outer.owner } else { ExprId::NONE };
            let owner = self.cook(note, recipe, Inputs { label: found.label, outer, ..Inputs::default() });
            last = Some(Outer { owner: self.use_path(note, found, owner, writes), writes, label: "" });
            // All else in a longer text stays a mention.
            if !self.tree.text(found.node).contains(char::is_whitespace) {
                let state = self.state(found.node);
                (state.claimed, state.is_key) = (true, true);
            }
        }
        last
    }

    /// Each step of `customer__name` is a field of what the step before leads to.
    fn use_path(&mut self, note: Note, found: Found<'t>, mut of: ExprId, writes: bool) -> ExprId {
        // No name has a space in it.
        let separator = note.setting(|settings| settings.path.as_deref()).unwrap_or(" ");
        let form = note.setting(|settings| settings.spelled.as_deref()).unwrap_or("{}");
        let want = note.setting(|settings| settings.want).unwrap_or(Want::Field);
        let context = self.context(note.node);
        let mut steps = found.name.split(separator).filter(|step| !step.is_empty()).peekable();
        while let Some(step) = steps.next() {
            if !matches!(self.tables.facts.expr(of), Expr::Model { .. }) {
                of = self.tables.expr(Expr::Model { of, is_related: true });
            }
            let name = if form == "{}" { self.tables.name(step) } else { self.tables.made_name(&spelled(form, step)) };
            of = self.tables.expr(Expr::Member { of, name, want });
            let mut flags = SiteFlags::MEMBER;
            flags.set(SiteFlags::WRITE, writes && steps.peek().is_none());
            let position = self.lines.position(found.at + (step.as_ptr().addr() - found.name.as_ptr().addr()) as u32);
            self.tables.facts.uses.push(Use { flags, ..context.usage(EdgeKind::References, name, of, position) });
        }
        of
    }
}
