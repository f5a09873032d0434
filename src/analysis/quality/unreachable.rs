//! Statements that can never run. What `control.scm` does not describe is taken to end normally.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoStaticStr};

use super::control::Roles;
use super::digest::Syntax;
use crate::model::Position;
use crate::syntax::{Lines, NodeId, Tree};

/// A run of statements that nothing leads to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unreachable {
    pub position: Position,
    pub end_line: u32,
    /// The start of its first line.
    pub text: String,
    pub reason: Reason,
    pub severity: Severity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Reason {
    AfterReturn,
    AfterRaise,
    AfterBreak,
    AfterContinue,
    AfterGoto,
    AfterEndlessLoop,
    /// Every branch before it jumps, and not all in the same way.
    AfterBranches,
    ConstantCondition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Severity {
    /// Work that was meant to be done.
    Critical,
    /// Code that may have been switched off on purpose.
    Warning,
    /// A lone jump, as written to be on the safe side.
    Info,
}

const JUMPS: [(Roles, Reason); 5] = [
    (Roles::RETURN, Reason::AfterReturn),
    (Roles::RAISE, Reason::AfterRaise),
    (Roles::BREAK, Reason::AfterBreak),
    (Roles::CONTINUE, Reason::AfterContinue),
    (Roles::GOTO, Reason::AfterGoto),
];
const SHOWN_CHARACTERS: usize = 80;

/// The unreachable parts of a file, outermost only, in source order.
pub(super) fn find(Syntax { tree, roles, lines, hidden, .. }: &Syntax) -> Vec<Unreachable> {
    let doubts = tree.errors().iter().copied().merge(hidden.iter().map(|bytes| bytes.start)).collect();
    let nodes = tree.len() as usize;
    let mut flow =
        Flow { tree, roles, doubts, exits: vec![None; nodes], holds: vec![Roles::empty(); nodes], runs: Vec::new() };
    // Children come after their parents, so this order has each node's parts ready without recursion.
    (0..tree.len()).rev().for_each(|node| flow.settle(node));
    flow.runs.sort_by_key(|run| run.first);
    let mut covered = 0;
    let outermost = flow.runs.iter().filter(|run| {
        let is_new = run.first >= covered;
        covered = covered.max(tree.subtree(run.last).end);
        is_new
    });
    outermost.map(|run| flow.describe(run, lines)).collect()
}

/// Siblings, from one to another.
struct Run {
    first: NodeId,
    last: NodeId,
    reason: Reason,
}

struct Flow<'a> {
    tree: &'a Tree<'a>,
    roles: &'a [Roles],
    /// The offsets of what the grammar could not read, or was not shown.
    doubts: Vec<u32>,
    /// Why nothing runs after a node, if so.
    exits: Vec<Option<Reason>>,
    /// The breaks that leave a node, and the labels by which it can be entered.
    holds: Vec<Roles>,
    runs: Vec<Run>,
}

impl Flow<'_> {
    fn settle(&mut self, node: NodeId) {
        let roles = self.roles[node as usize];
        let mut holds = self.holds[node as usize];
        if !roles.is_empty() {
            let exit = self.exit(node, roles, holds);
            let is_left = roles.contains(Roles::SWITCH) && holds.intersects(Roles::BREAK | Roles::FAR);
            self.exits[node as usize] = exit.filter(|_| !is_left && !roles.contains(Roles::OPTIONAL));
            holds.remove(if roles.intersects(Roles::LOOP | Roles::SWITCH) { Roles::BREAK } else { Roles::empty() });
            holds.remove(if roles.contains(Roles::SWITCH) { Roles::LABEL } else { Roles::empty() });
            holds |= roles & (Roles::BREAK | Roles::FAR | Roles::LABEL);
            self.holds[node as usize] = holds;
        }
        self.holds[self.tree.parent(node) as usize] |= holds;
    }

    fn exit(&mut self, node: NodeId, roles: Roles, holds: Roles) -> Option<Reason> {
        if let Some((_, reason)) = JUMPS.iter().find(|(jump, _)| roles.contains(*jump)) {
            Some(*reason)
        } else if roles.contains(Roles::IF) {
            self.choice(node)
        } else if roles.contains(Roles::LOOP) {
            let constant = self.constant(node);
            if constant == Some(false) {
                self.rule_out(&Vec::from_iter(self.parts(node, Roles::ARM).first().copied()));
            }
            let is_endless = roles.contains(Roles::ENDLESS) || constant == Some(true);
            (is_endless && !holds.intersects(Roles::BREAK | Roles::FAR)).then_some(Reason::AfterEndlessLoop)
        } else if roles.contains(Roles::EITHER) {
            self.common_exit(&self.parts(node, Roles::ARM))
        } else if roles.contains(Roles::BLOCK) {
            self.sequence(node)
        } else {
            None
        }
    }

    fn sequence(&mut self, block: NodeId) -> Option<Reason> {
        let tree = self.tree;
        let (mut exit, mut runs, mut is_open) = (None, Vec::<Run>::new(), false);
        for statement in tree.children(block).filter(|&child| tree.is_named(child)) {
            if self.holds[statement as usize].contains(Roles::LABEL) {
                (exit, is_open) = (None, false);
            }
            match (exit, runs.last_mut()) {
                _ if self.roles[statement as usize].intersects(Roles::COMMENT | Roles::DECLARATION) => {}
                (None, _) => exit = self.exits[statement as usize],
                (Some(_), Some(run)) if is_open => run.last = statement,
                (Some(reason), _) => {
                    runs.push(Run { first: statement, last: statement, reason });
                    is_open = true;
                }
            }
        }
        // What looks like a jump may then be the body of a macro's loop, or be left out of some builds.
        let next_doubt = self.doubts.get(self.doubts.partition_point(|&at| at < tree.start(block)));
        if next_doubt.is_some_and(|&at| at <= tree.end(block)) {
            return None;
        }
        self.runs.append(&mut runs);
        exit
    }

    /// An `if` with its chain of alternatives. It exits if every arm does, whatever the conditions.
    fn choice(&mut self, node: NodeId) -> Option<Reason> {
        let arms = self.parts(node, Roles::ARM);
        let (mut bodies, mut is_exhaustive, mut is_decided) = (Vec::new(), false, false);
        for (at, &arm) in arms.iter().enumerate() {
            let (test, body) = match self.roles[arm as usize].contains(Roles::ELIF) {
                true => (Some(arm), *self.parts(arm, Roles::ARM).first()?),
                false => ((at == 0).then_some(node), arm),
            };
            match test.and_then(|test| self.constant(test)).filter(|_| !is_decided) {
                Some(false) => self.rule_out(&[body]),
                Some(true) => {
                    self.rule_out(&arms[at + 1..]);
                    is_decided = true;
                }
                None => {}
            }
            bodies.push(body);
            is_exhaustive = test.is_none();
        }
        self.common_exit(&bodies).filter(|_| is_exhaustive)
    }

    fn common_exit(&self, arms: &[NodeId]) -> Option<Reason> {
        let exits = arms.iter().map(|&arm| self.exits[arm as usize]);
        exits.reduce(|a, b| a.zip(b).map(|(a, b)| if a == b { a } else { Reason::AfterBranches }))?
    }

    fn rule_out(&mut self, arms: &[NodeId]) {
        let is_entered = arms.iter().any(|&arm| self.holds[arm as usize].contains(Roles::LABEL));
        if let Some((&first, &last)) = arms.first().zip(arms.last()).filter(|_| !is_entered)
            && let Some(first) = self.first_statement(first)
        {
            self.runs.push(Run { first, last, reason: Reason::ConstantCondition });
        }
    }

    /// Goes into blocks. There is none if they hold nothing that runs.
    fn first_statement(&self, node: NodeId) -> Option<NodeId> {
        let mut node = node;
        while self.roles[node as usize].contains(Roles::BLOCK) {
            let runs = |&child: &NodeId| {
                self.tree.is_named(child) && !self.roles[child as usize].intersects(Roles::COMMENT | Roles::DECLARATION)
            };
            node = self.tree.children(node).find(runs)?;
        }
        Some(node)
    }

    /// The children in this role, or else the grandchildren, as some grammars wrap the arms in a body.
    fn parts(&self, node: NodeId, role: Roles) -> Vec<NodeId> {
        let has = |child: &NodeId| self.roles[*child as usize].contains(role);
        let children: Vec<_> = self.tree.children(node).filter(has).collect();
        match children.is_empty() {
            true => self.tree.children(node).flat_map(|child| self.tree.children(child)).filter(has).collect(),
            false => children,
        }
    }

    fn constant(&self, construct: NodeId) -> Option<bool> {
        let tree = self.tree;
        let mut node = tree.children(construct).find(|&child| self.roles[child as usize].contains(Roles::CONDITION))?;
        while !self.roles[node as usize].intersects(Roles::TRUE | Roles::FALSE) {
            let mut inner = tree.children(node).filter(|&child| !matches!(tree.text(child), "(" | ")" | ";"));
            node = inner.next().filter(|_| inner.next().is_none())?;
        }
        Some(self.roles[node as usize].contains(Roles::TRUE))
    }

    fn describe(&self, run: &Run, lines: &Lines) -> Unreachable {
        let (tree, Run { first, last, reason }) = (self.tree, run);
        let is_jump = |node: NodeId| JUMPS.iter().any(|(jump, _)| self.roles[node as usize].contains(*jump));
        let severity = match reason {
            Reason::ConstantCondition => Severity::Warning,
            _ if first == last && self.first_statement(*first).is_some_and(is_jump) => Severity::Info,
            _ => Severity::Critical,
        };
        let text: String = tree.text(*first).chars().take(SHOWN_CHARACTERS).take_while(|&c| c != '\n').collect();
        Unreachable {
            position: lines.position(tree.start(*first)),
            end_line: lines.line(tree.start(*last) + tree.text(*last).trim_end().len().saturating_sub(1) as u32),
            text: text.trim_end().to_owned(),
            reason: *reason,
            severity,
        }
    }
}
