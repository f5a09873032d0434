//! Finds every way in which patterns fit a tree, by backtracking.

use std::cell::Cell;

use smallvec::SmallVec;

use super::pattern::{Condition, Pattern, PatternStep, Patterns, Predicate, Test};
use super::tree::{NodeId, Tree};

/// A node that a pattern named with `@`.
#[derive(Clone, Copy, Debug)]
pub struct Capture {
    pub index: u16,
    pub node: NodeId,
}

/// How many siblings the patterns of a pack may try in any tree, and for each node of it. Sound patterns need a few for each node.
const FREE_STEPS: u64 = 1 << 23;
const STEPS_PER_NODE: u64 = 256;

impl Patterns {
    /// Calls `found` with the number of the pattern and its captures, pattern by pattern.
    pub fn find(&self, tree: &Tree, found: impl FnMut(usize, &[Capture])) {
        self.find_in_steps(tree, u64::MAX, found);
    }

    /// The same for patterns that anyone may have written: one with many loose siblings has very many ways to fit.
    /// If the steps run out, it gives the node at which it stopped.
    pub fn find_with_limit(&self, tree: &Tree, found: impl FnMut(usize, &[Capture])) -> Option<NodeId> {
        self.find_in_steps(tree, FREE_STEPS + STEPS_PER_NODE * u64::from(tree.len()), found)
    }

    fn find_in_steps(&self, tree: &Tree, steps: u64, mut found: impl FnMut(usize, &[Capture])) -> Option<NodeId> {
        let steps = Cell::new(steps);
        let (search, kinds, mut captures) = (Search { tree, steps: &steps }, tree.kinds(), Vec::new());
        for start in &self.starts {
            let Pattern { root, predicates, .. } = &self.patterns[start.pattern];
            let mut complete = |captures: &mut Vec<Capture>| {
                let holds = predicates.iter().all(|predicate| predicate.holds(tree, captures));
                if holds {
                    found(start.pattern, captures);
                }
                holds
            };
            for (&node, summary) in kinds.nodes(start.kind) {
                for (choice, _) in start.choices.iter().filter(|(_, needs)| needs.iter().all(|it| it & summary != 0)) {
                    let step = &root.choices()[*choice];
                    captures.clear();
                    if !std::ptr::eq(step, root) {
                        capture(root, node, &mut captures);
                    }
                    // Of a pattern's alternatives, the first that fits counts.
                    if search.admits(step, node) && search.inside(step, node, &mut captures, &mut complete) {
                        break;
                    }
                }
                if steps.get() == 0 {
                    return Some(node);
                }
            }
        }
        None
    }
}

#[inline(always)]
fn capture(step: &PatternStep, node: NodeId, captures: &mut Vec<Capture>) {
    for &index in &step.captures {
        captures.push(Capture { index, node });
    }
}

impl Predicate {
    fn holds(&self, tree: &Tree, captures: &[Capture]) -> bool {
        let texts = |index: u16| captures.iter().filter(move |c| c.index == index).map(|c| tree.text(c.node));
        texts(self.capture).all(|text| {
            self.negated
                != match &self.condition {
                    Condition::OneOf(choices) => choices.iter().any(|choice| choice == text),
                    Condition::SameAs(other) => texts(*other).all(|other| other == text),
                    Condition::Matches(regex) => regex.is_match(text),
                }
        })
    }
}

/// The rest of a pattern. It says whether it led to a match.
type Then<'a> = &'a mut dyn FnMut(&mut Vec<Capture>) -> bool;

#[derive(Clone, Copy)]
struct Search<'a> {
    tree: &'a Tree<'a>,
    /// How many are left.
    steps: &'a Cell<u64>,
}

impl Search<'_> {
    /// The test of a node without its children. As a comment can be anywhere, no wildcard takes one.
    #[inline(always)]
    fn admits(self, step: &PatternStep, id: NodeId) -> bool {
        let node = self.tree.node(id);
        (step.field == 0 || step.field == node.field)
            && match &step.test {
                Test::Kind(kind) => *kind == node.kind,
                Test::Named => node.named && !node.extra,
                Test::Any => !node.extra,
                Test::OneOf(choices) => self.admits_any(choices, id),
            }
    }

    fn admits_any(self, choices: &[PatternStep], id: NodeId) -> bool {
        choices.iter().any(|choice| self.admits(choice, id))
    }

    fn node(self, step: &PatternStep, id: NodeId, captures: &mut Vec<Capture>, then: Then) -> bool {
        self.admits(step, id) && self.inside(step, id, captures, then)
    }

    /// The rest of the test of a node that is admitted.
    #[inline(always)]
    fn inside(
        self,
        step: &PatternStep,
        id: NodeId,
        captures: &mut Vec<Capture>,
        then: &mut (impl FnMut(&mut Vec<Capture>) -> bool + ?Sized),
    ) -> bool {
        let has = |field: &u16| self.tree.children(id).any(|child| self.tree.field(child) == *field);
        if step.absent_fields.iter().any(has) {
            return false;
        }
        let kept = captures.len();
        capture(step, id, captures);
        let matched = match &step.test {
            Test::OneOf(choices) => choices.iter().any(|choice| self.node(choice, id, captures, &mut &mut *then)),
            _ if step.children.is_empty() && !step.closed => then(captures),
            _ => {
                self.children(&step.children, step.closed, id + 1, self.tree.node(id).after, captures, &mut &mut *then)
            }
        };
        captures.truncate(kept);
        matched
    }

    /// Fits `steps` to the siblings from `from` up to `end`.
    fn children(
        self,
        steps: &[PatternStep],
        closed: bool,
        from: NodeId,
        end: NodeId,
        captures: &mut Vec<Capture>,
        then: Then,
    ) -> bool {
        let Some((step, rest)) = steps.split_first() else {
            return !(closed && self.siblings(from, end).any(|sibling| self.separates(sibling))) && then(captures);
        };
        if step.repeated {
            let kept = captures.len();
            let next = self.repeat(step, rest.first(), from, end, captures);
            let matched = (step.optional || next > from) && self.children(rest, closed, next, end, captures, then);
            captures.truncate(kept);
            return matched;
        }
        let mut matched = false;
        for child in self.siblings(from, end).take_while(|_| self.steps.replace(self.steps.get().saturating_sub(1)) > 0)
        {
            if self.admits(step, child) {
                let next = self.tree.node(child).after;
                matched |= if rest.is_empty() && !closed {
                    self.inside(step, child, captures, then)
                } else {
                    self.inside(step, child, captures, &mut |all| self.children(rest, closed, next, end, all, then))
                };
            }
            if step.anchored && self.separates(child) {
                break;
            }
        }
        matched || step.optional && self.children(rest, closed, from, end, captures, then)
    }

    /// Captures every sibling that fits, up to the first that the next step admits. Returns where to go on.
    fn repeat(
        self,
        step: &PatternStep,
        next: Option<&PatternStep>,
        from: NodeId,
        end: NodeId,
        captures: &mut Vec<Capture>,
    ) -> NodeId {
        let mut resume = from;
        let mut taken = SmallVec::<[Capture; 4]>::new();
        for child in self.siblings(from, end).take_while(|&child| !next.is_some_and(|next| self.admits(next, child))) {
            let kept = captures.len();
            let mut take = |all: &mut Vec<Capture>| {
                taken.extend_from_slice(&all[kept..]);
                true
            };
            if self.node(step, child, captures, &mut take) {
                resume = self.tree.node(child).after;
                captures.extend(taken.drain(..));
            }
        }
        resume
    }

    fn siblings(self, from: NodeId, end: NodeId) -> impl Iterator<Item = NodeId> {
        let within = move |id: NodeId| (id < end).then_some(id);
        std::iter::successors(within(from), move |&id| within(self.tree.node(id).after))
    }

    /// Whether an anchor may not pass over the node.
    fn separates(self, id: NodeId) -> bool {
        self.tree.is_named(id) && !self.tree.is_extra(id)
    }
}
