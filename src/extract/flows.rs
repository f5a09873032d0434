//! Keeps what value flow needs and types do not: stores, the elements of tables, decorators and built names.

use rustc_hash::FxHashSet;

use super::builder::Builder;
use super::notes::Note;
use super::vocabulary::{Head, Part};
use crate::facts::{DeclId, Expr, ExprId, Facts, List, Role, Slot, Traits, Use, Want};
use crate::model::{EdgeKind, SiteFlags};
use crate::syntax::NodeId;

/// A built name with less fixed text than this would fit too many members.
const MIN_FIXED: usize = 2;

/// What waits until every local is known.
#[derive(Default)]
pub struct Flowing<'t> {
    pub notes: Vec<Note<'t>>,
    /// Definitions with their decorators.
    pub decorated: Vec<(DeclId, NodeId)>,
    /// Variables of a declared type with their values.
    pub initialised: Vec<(DeclId, NodeId)>,
}

impl Builder<'_> {
    /// Runs before any use is translated, innermost first, as it gives some literals their expression.
    pub fn complete_holdings(&mut self) {
        for at in (0..self.flowing.notes.len()).rev() {
            let note = self.flowing.notes[at];
            let held = match note.head {
                Head::Holds if self.notes.get(note.node, Head::Lookup).is_none() => self.elements(note),
                Head::Lookup => self.looked_up(note),
                _ => None,
            };
            let Some(held) = held else { continue };
            let mut holder = self.unnarrowed(note.node, 0);
            if !holder.is_some() || note.head == Head::Holds {
                holder = self.tables.unshared(self.tables.facts.expr(holder));
                self.state(note.node).expr = holder;
            }
            let holdings = &mut self.tables.facts.flows.holdings;
            holdings.insert(holdings.partition_point(|(other, _)| *other < holder), (holder, held));
        }
    }

    fn elements(&mut self, note: Note) -> Option<ExprId> {
        let mut elements: Vec<ExprId> = note.all(Part::Element).map(|element| self.expr(element)).collect();
        elements.retain(|element| self.is_named_value(*element));
        let list = (!elements.is_empty()).then(|| self.tables.list(&elements))?;
        // In C an array is the same as what it holds.
        if self.rules.imports.textual {
            return Some(self.tables.expr(Expr::Either(list)));
        }
        let any = self.tables.expr(Expr::Either(list));
        let list = self.tables.list(&[any]);
        Some(self.tables.expr(Expr::Tuple(list)))
    }

    /// A first sieve, which needs no finished tables.
    fn is_named_value(&self, value: ExprId) -> bool {
        let (facts, rules) = (&self.tables.facts, self.rules);
        match facts.expr(value) {
            _ if facts.holding(value).is_some() => true,
            Expr::Unknown | Expr::Nothing => false,
            Expr::Instance(ty) => !matches!(facts.expr(ty), Expr::Builtin(_)),
            _ if rules.types.is_dynamic() => true,
            Expr::Name { name, .. } => facts.name(name).contains(char::is_lowercase),
            Expr::Local(decl) => facts.decl(decl).role != Role::Variable || !rules.imports.textual,
            _ => !rules.imports.textual,
        }
    }

    /// The members of `@of` that `@key` may name. A call of them is a use.
    fn looked_up(&mut self, note: Note) -> Option<ExprId> {
        let (key, context) = (note.one(Part::Key)?, self.context(note.node));
        let is_word = self.tree.text(key).chars().all(|c| c == '$' || is_word_character(c));
        let local = is_word.then(|| self.local_at(key, context)).flatten();
        let pattern = name_pattern(local.map_or(self.tree.text(key), |local| self.tree.slice(local.initialiser)))?;
        let of = match note.one(Part::Of) {
            Some(of) => self.expr(of),
            None => self.receiver_scope(context.scope).map(|class| self.tables.expr(Expr::This(class)))?,
        };
        let name = self.tables.made_name(&pattern);
        let member = self.tables.expr(Expr::Member { of, name, want: Want::Value });
        let is_run = note.one(Part::Callee).is_some();
        if !is_run && self.state(note.node).call == 0 && !self.is_callee(note.node) {
            return Some(member);
        }
        let call = self.tables.expr(Expr::Call { callee: member, args: List::default() });
        let usage = context.usage(EdgeKind::Calls, name, call, self.lines.position(self.tree.start(key)));
        self.tables.facts.uses.push(Use { flags: SiteFlags::MEMBER, ..usage });
        Some(if is_run { call } else { member })
    }

    fn is_callee(&self, node: NodeId) -> bool {
        self.notes.expr(self.tree.parent(node)).is_some_and(|(_, call)| call.one(Part::Callee) == Some(node))
    }

    /// Runs last, as only the variables that are called or gone through keep their values.
    pub fn complete_stores(&mut self) {
        let Flowing { notes, decorated, initialised } = std::mem::take(&mut self.flowing);
        for (decl, decorator) in decorated.into_iter().filter(|_| self.rules.types.is_dynamic()) {
            let (callee, definition) = (self.expr(decorator), self.tables.expr(Expr::Local(decl)));
            let args = self.tables.list(&[definition]);
            self.tables.expr(Expr::Call { callee, args });
        }
        let called = self.called_locals();
        for (decl, value) in initialised {
            if called.contains(&decl) {
                let store = (self.tables.expr(Expr::Local(decl)), self.expr(value));
                self.tables.facts.flows.stores.extend(store.1.is_some().then_some(store));
            } else if self.tables.facts.decl(decl).symbol != 0 {
                let target = self.tables.expr(Expr::Local(decl));
                self.keep_store(value, |_| target);
            }
        }
        for note in notes.into_iter().filter(|note| note.head == Head::Store) {
            if let Some(ty) = note.one(Part::Type) {
                for (position, item) in note.all(Part::Item).enumerate() {
                    self.keep_store(item, |this| {
                        let (ty, name) = (this.expr(ty), this.tables.made_name(&position.to_string()));
                        let of = this.tables.expr(Expr::Instance(ty));
                        this.tables.expr(Expr::Member { of, name, want: Want::Field })
                    });
                }
            } else if let Some(value) = note.one(Part::Value) {
                let target = self.expr(note.one(Part::Of).unwrap_or(note.node));
                match self.tables.facts.expr(target) {
                    Expr::Local(local) if called.contains(&local) => {
                        let value = self.expr(value);
                        self.tables.facts.flows.stores.extend(value.is_some().then_some((target, value)));
                    }
                    Expr::Local(_) => {}
                    _ => self.keep_store(value, |_| target),
                }
            }
        }
    }

    fn keep_store(&mut self, value: NodeId, target: impl FnOnce(&mut Self) -> ExprId) {
        let value = self.expr(value);
        if self.is_named_value(value) {
            let target = target(self);
            self.tables.facts.flows.stores.extend(target.is_some().then_some((target, value)));
        }
    }

    fn called_locals(&self) -> FxHashSet<DeclId> {
        let facts = &self.tables.facts;
        let used = facts.exprs.iter().filter_map(|expr| match *expr {
            Expr::Call { callee: of, .. } | Expr::Via { of, .. } | Expr::Apply { of, .. } => Some(facts.expr(of)),
            _ => None,
        });
        used.filter_map(|expr| if let Expr::Local(decl) = expr { Some(decl) } else { None }).collect()
    }
}

/// Turns the stores of functions into the fields of named C structs into slots.
pub fn settle_slots(facts: &mut Facts) {
    if !facts.language.rules.imports.textual {
        return;
    }
    let (mut stores, mut slots) = (std::mem::take(&mut facts.flows.stores), Vec::new());
    stores.retain(|&(target, value)| {
        let Expr::Member { of, name: field, .. } = facts.expr(target) else { return true };
        let holder = match facts.expr(of) {
            Expr::Instance(ty) => facts.last_name(ty),
            Expr::Local(decl) if facts.language.rules.types.is_uniform() => facts.last_name(facts.decl(decl).ty),
            _ => "",
        };
        let Expr::Name { name, scope, .. } = facts.expr(value) else { return true };
        let own = facts.scopes_around(scope).flat_map(|scope| facts.members_named(scope, facts.name(name)));
        let own = own.map(|id| facts.decl(id)).min_by_key(|decl| decl.traits.contains(Traits::PROTOTYPE));
        if own.is_some_and(|decl| !decl.kind.is_function()) {
            return false;
        }
        if !holder.is_empty() {
            let symbol = own.filter(|decl| !decl.traits.contains(Traits::PROTOTYPE)).map_or(0, |decl| decl.symbol);
            let name = if symbol == 0 { facts.name(name).to_owned() } else { String::new() };
            slots.push(Slot { key: Slot::key(holder, facts.name(field)), symbol, name });
        }
        holder.is_empty()
    });
    slots.sort_by_key(|slot| slot.key);
    (facts.flows.stores, facts.flows.slots) = (stores, slots);
}

fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The fixed start and end of a name that `source` builds, around a `*`: `visit_*` for `"visit_%s" % kind`.
fn name_pattern(source: &str) -> Option<String> {
    const QUOTES: [char; 3] = ['"', '\'', '`'];
    let marked = source.strip_prefix(['f', ':']).filter(|rest| rest.starts_with(QUOTES)).unwrap_or(source);
    let opened = marked.strip_prefix(QUOTES).or(marked.strip_prefix(':')).unwrap_or_default();
    let (start, rest) = opened.split_at(opened.find(|c| !is_word_character(c)).unwrap_or(opened.len()));
    if !start.is_empty() && rest.trim_matches(QUOTES).is_empty() {
        return Some(start.to_owned());
    }
    // In `"%s_done" % kind` and `"{}_done".format(kind)`, the first literal is the whole template.
    let (first, after) = opened.split_once(QUOTES).unwrap_or_default();
    let is_template = after.trim_start().starts_with('%') || after.starts_with(".format");
    let closed = if is_template { first } else { source.strip_suffix(QUOTES).unwrap_or_default() };
    let before = closed.trim_end_matches(is_word_character);
    let end = &closed[before.len()..];
    let end = match before.chars().last() {
        Some('%' | ')') => end.get(1..).unwrap_or_default(),
        Some('$') => "",
        _ => end,
    };
    (start.len() + end.len() >= MIN_FIXED).then(|| format!("{start}*{end}"))
}

#[cfg(test)]
mod tests {
    use super::name_pattern;

    #[test]
    fn built_names_keep_their_fixed_ends() {
        for (source, pattern) in [
            ("'visit_' + kind", Some("visit_*")),
            ("\"visit_%s\" % kind", Some("visit_*")),
            ("'%s_done' % kind", Some("*_done")),
            ("'do_{}_now'.format(kind)", Some("do_*_now")),
            ("f\"on_{kind}_end\"", Some("on_*_end")),
            ("`on${kind}`", Some("on*")),
            (":\"visit_#{kind}\"", Some("visit_*")),
            ("\"visit$kind\"", Some("visit*")),
            ("kind + 'Handler'", Some("*Handler")),
            ("'save'", Some("save")),
            (":save", Some("save")),
            ("kind", None),
            ("row['kind']", None),
        ] {
            assert_eq!(name_pattern(source).as_deref(), pattern, "{source}");
        }
    }
}
