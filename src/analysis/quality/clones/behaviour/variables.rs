//! The local variables, and the values that each is given.

use itertools::Itertools;

use super::{Idiom, Reader, label};
use crate::extract::{BranchForm, ExprForm, Head, Note, Part};
use crate::syntax::NodeId;

impl Reader<'_> {
    pub(super) fn read_variables(&mut self, node: NodeId) {
        let (tree, notes) = (self.tree, self.notes);
        for note in notes.on(node) {
            if matches!(note.head, Head::Binding | Head::Parameter | Head::Definition(_)) {
                note.all(Part::Type)
                    .filter(|&written| note.one(Part::Value) != Some(written))
                    .for_each(|it| self.silence(it));
            }
            let targets = note.all(Part::Pattern).chain(note.all(Part::Name));
            match note.head {
                Head::Parameter => {
                    let value = self.elements_for(node);
                    for word in targets.flat_map(|target| self.words(target)).collect_vec() {
                        let variable = self.declare(word);
                        self.writes.push((variable, value));
                    }
                }
                Head::Binding if self.is_entry(note) => {}
                Head::Binding | Head::Assignment => targets.for_each(|target| self.read_write(note, target)),
                Head::Store => note.all(Part::Of).for_each(|target| self.read_write(note, target)),
                _ => {}
            }
        }
        if self.is_word(node)
            && tree.text(node).len() == 2
            && Idiom::of(tree.text(node)) == Some(Idiom::Element)
            && let Some(value) = self.elements_for(node)
        {
            let variable = self.declare(node);
            self.writes.push((variable, Some(value)));
        }
    }

    /// The key of an object's entry is bound too, and is no variable.
    fn is_entry(&self, binding: Note) -> bool {
        let holder = self.form(self.tree.parent(binding.node));
        binding.one(Part::Name).is_some() && matches!(holder, Some(ExprForm::Object | ExprForm::Literal))
    }

    /// `x = v`, `x += v`, `x[k] = v` or `a.x = v`.
    fn read_write(&mut self, note: Note, target: NodeId) {
        let tree = self.tree;
        let statement = if note.node == target { tree.parent(target) } else { note.node };
        let value = note.one(Part::Value).filter(|_| self.operator(statement).is_none());
        // Without a value, as in `x += v`, it takes that of the statement.
        let is_unset =
            value.is_none() && note.head == Head::Binding && self.branch(statement) != Some(BranchForm::Loop);
        let outer = Some(tree.parent(target)).filter(|&parent| self.member_name(parent) == Some(target));
        let (target, value) = (outer.unwrap_or(target), value.unwrap_or(statement));
        if let Some(name) = self.member_name(target) {
            self.uses.extend((value != statement).then(|| (value, label(tree.text(name)))));
        } else {
            let declares = note.head == Head::Binding && self.form(target) != Some(ExprForm::Apply);
            for word in self.words(target).take(if declares { usize::MAX } else { 1 }).collect_vec() {
                let variable =
                    if declares { Some(self.declare(word)) } else { self.variables.get(&self.key(word)).copied() };
                self.writes.extend(variable.filter(|_| !is_unset).map(|variable| (variable, Some(value))));
            }
        }
        // The clause of a comprehension adds nothing to its elements.
        self.is_kept[statement as usize] = true;
    }

    /// For a node in a closure that is handed to a call, what the closure is run on: `xs` in `xs.map(x => ..)`.
    fn elements_for(&self, node: NodeId) -> Option<NodeId> {
        const FARTHEST: usize = 8;
        let tree = self.tree;
        let outwards = |node| std::iter::successors(Some(node), |&node| Some(tree.parent(node))).take(FARTHEST);
        let closure = outwards(node).find(|&node| self.form(node) == Some(ExprForm::Closure))?;
        let is_own = closure >= self.scopes[node as usize];
        let call = outwards(closure).take(4).find(|&node| is_own && self.form(node) == Some(ExprForm::Call))?;
        let (_, receiver, items) = self.call(call);
        let other = items.into_iter().find(|&item| !tree.subtree(item).contains(&closure));
        receiver.or(other)
    }
}
