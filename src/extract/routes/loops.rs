//! Routes that a loop makes from a literal table: there is one for each row, with its cells for the loop's variables.

use itertools::Itertools;

use super::spelling::unquoted;
use crate::extract::builder::Builder;
use crate::extract::notes::Note;
use crate::extract::vocabulary::{ExprForm, Head, Part};
use crate::syntax::NodeId;

/// A loop over more rows stays one route.
const MAX_ROWS: usize = 1024;

/// The variables of the loops around a route, each with the cell that it holds in one turn.
pub type Turn<'t> = Vec<(&'t str, NodeId)>;

impl<'t> Builder<'t> {
    /// There is at least one.
    pub(super) fn turns(&mut self, route: NodeId) -> Vec<Turn<'t>> {
        let loops = self.ancestors(route).filter_map(|node| self.notes.get(node, Head::Loop)).collect_vec();
        let mut turns = vec![Turn::new()];
        for note in loops.into_iter().rev() {
            let mut inner = Vec::new();
            for turn in &turns {
                self.routing.turn.clone_from(turn);
                let rows = note.one(Part::Of).and_then(|table| self.table(table)).map(|it| it.all(Part::Element));
                let rows = rows.into_iter().flatten().map(|row| [&turn[..], &self.cells(note, row)].concat());
                let before = inner.len();
                inner.extend(rows.take(MAX_ROWS + 1));
                inner.extend((inner.len() == before).then(|| turn.clone()));
                if inner.len() > MAX_ROWS {
                    inner.clone_from(&turns);
                    break;
                }
            }
            turns = inner;
        }
        turns
    }

    /// The cell that a loop's variable, or a field of it, stands for in the turn in hand. Anything else is itself.
    pub fn cell(&self, node: NodeId) -> NodeId {
        if self.routing.turn.is_empty() {
            return node;
        }
        let variable = |node| self.routing.turn.iter().rfind(|(name, _)| *name == self.tree.text(node));
        let field = || {
            let (_, member) = self.notes.expr(node).filter(|(form, _)| *form == ExprForm::Member)?;
            self.field(variable(member.one(Part::Of)?)?.1, self.tree.text(member.one(Part::Name)?))
        };
        variable(node).map(|(_, cell)| *cell).or_else(field).unwrap_or(node)
    }

    /// The class and the action, if a cell holds a handler as such a pair.
    pub(super) fn action_in(&self, cell: NodeId) -> Option<(NodeId, &'t str)> {
        let (class, action) = self.notes.get(cell, Head::Table)?.all(Part::Element).collect_tuple()?;
        Some((self.entry(class).1, self.literal(self.entry(action).1)?))
    }

    /// The literal that a node is, or that is the only value of the variable which it names.
    fn table(&self, node: NodeId) -> Option<Note<'t>> {
        let (notes, tree, name) = (self.notes, self.tree, self.tree.text(node));
        let literal = |node| notes.get(self.unwrapped(node), Head::Table).filter(|it| it.one(Part::Value).is_none());
        literal(self.cell(node)).or_else(|| {
            let bindings = notes.nodes_with(Head::Binding).dedup().filter_map(|node| notes.get(node, Head::Binding));
            let is_named =
                |it: &Note| it.one(Part::Name).or(it.one(Part::Pattern)).is_some_and(|it| tree.text(it) == name);
            let binding = bindings.filter(is_named).exactly_one().ok()?;
            let between = tree.slice(tree.end(binding.node).min(tree.start(node))..tree.start(node));
            let is_changed =
                between.split(name).skip(1).any(|rest| rest.trim_start().starts_with(['[', '.', '<', '+', '=']));
            literal(binding.one(Part::Value)?).filter(|_| !is_changed)
        })
    }

    /// A loop takes a row's `@key` and `@value`, its cells by position as `@item`s, or its fields by `@name`.
    fn cells(&self, note: Note, row: NodeId) -> Turn<'t> {
        let (key, value) = self.entry(row);
        let cells = self.notes.get(value, Head::Table).into_iter().flat_map(|cells| cells.all(Part::Element));
        let whole = note.one(Part::Key).zip(key).into_iter().chain(note.one(Part::Value).map(|name| (name, value)));
        let by_position = note.all(Part::Item).zip(cells.map(|cell| self.entry(cell).1));
        let by_name = note.all(Part::Name).filter_map(|name| Some((name, self.field(value, self.tree.text(name))?)));
        whole.chain(by_position).chain(by_name).map(|(name, cell)| (self.tree.text(name), cell)).collect()
    }

    /// A row's cell by its key, or by its place among the `@name`s of the table around the row.
    fn field(&self, row: NodeId, name: &str) -> Option<NodeId> {
        let cells = self.notes.get(row, Head::Table)?.all(Part::Element).map(|cell| self.entry(cell));
        let mut tables = self.ancestors(row).filter_map(|node| self.notes.get(node, Head::Table));
        let place = tables.find_map(|table| table.all(Part::Name).position(|it| self.tree.text(it) == name));
        let is_it = |(at, (key, _)): &(usize, (Option<NodeId>, NodeId))| {
            key.map_or(place == Some(*at), |key| unquoted(self.tree.text(key)) == name)
        };
        cells.enumerate().find(is_it).map(|(_, (_, cell))| cell)
    }

    fn entry(&self, element: NodeId) -> (Option<NodeId>, NodeId) {
        let note = self.notes.get(element, Head::Table);
        note.and_then(|note| Some((note.one(Part::Key), note.one(Part::Value)?))).unwrap_or((None, element))
    }
}
