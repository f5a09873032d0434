//! What code does, whatever its syntax. It is read from the captures that every language has for extraction.
//!
//! An *operation* is a call, a member, an operator, a literal or a name from outside the function. The *features* of
//! a function are its operations, which of them feeds which, which decide a branch, and whether it loops, catches or
//! raises. Local variables and the idioms of loops only carry values, so both of these have the features
//! `rows`, `paid`, `total`, input → `rows`, `rows` → `paid`, `paid` → branch, `rows` → `total`, and a loop:
//!
//! ```text
//! for row in order.rows:
//!     if row.paid:                 return [total(it) for it in order.rows if it.paid]
//!         out.append(total(row))
//! ```

mod flow;
mod idioms;
mod variables;

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::idioms::Idiom;
use super::tokens::hash;
use crate::analysis::quality::control::Roles;
use crate::analysis::quality::digest::Syntax;
use crate::extract::{BranchForm, ExprForm, Head, Notes, Part};
use crate::syntax::{NodeId, Tree};

/// The hash of an operation's name, or one of the constants below.
type Label = u32;

const INPUT: Label = 1;
const BRANCH: Label = 2;
const LOOP: Label = 3;
const HANDLER: Label = 4;
const RAISE: Label = 5;
/// Any of `<`, `<=`, `>` and `>=`.
const ORDER: Label = 6;

pub struct Behaviour {
    acts: Vec<Act>,
    /// Sorted by node.
    features: Vec<(NodeId, u32)>,
}

/// What a node does with the values of its children.
#[derive(Clone, Copy, PartialEq)]
enum Act {
    Pass,
    /// Neither it nor what it holds does anything, like a type.
    Silent,
    Operation(Label),
    /// An operation only if it has a value to work on, which `i + 1` has not.
    Operator(Label),
    /// The same, but it needs two: `i < len(xs)` only runs a loop.
    Comparison,
    /// Compares them in a branch, and hands on one, as `min` does.
    Choice,
    /// Reads the variable of this number.
    Local(usize),
    Input,
}

struct Reader<'a> {
    tree: &'a Tree<'a>,
    notes: &'a Notes,
    /// By node: the first of the function or closure whose variables it sees, or 0 outside of any.
    scopes: Vec<NodeId>,
    acts: Vec<Act>,
    /// By node: whether its value does not reach its parent.
    is_kept: Vec<bool>,
    variables: FxHashMap<(NodeId, &'a str), usize>,
    /// A variable, and a node whose value it takes. A parameter takes none.
    writes: Vec<(usize, Option<NodeId>)>,
    /// Nodes whose values are used by other than their parents: by a branch, or by a field that is written.
    uses: Vec<(NodeId, Label)>,
    features: Vec<(NodeId, u32)>,
}

impl Behaviour {
    /// `functions` has the nodes of each function, outer ones first.
    pub fn of(Syntax { tree, roles, .. }: &Syntax, notes: &Notes, functions: &[Range<NodeId>]) -> Self {
        let count = tree.len() as usize;
        let mut reader = Reader {
            tree,
            notes,
            scopes: scopes(tree, notes, functions),
            acts: vec![Act::Pass; count],
            is_kept: vec![false; count],
            variables: FxHashMap::default(),
            writes: Vec::new(),
            uses: Vec::new(),
            features: Vec::new(),
        };
        let nodes = (0..tree.len()).filter(|&node| reader.scopes[node as usize] != 0).collect_vec();
        nodes.iter().for_each(|&node| reader.read_variables(node));
        for &node in &nodes {
            if roles[node as usize].contains(Roles::COMMENT) {
                reader.silence(node);
            }
            reader.features.extend(roles[node as usize].contains(Roles::RAISE).then_some((node, RAISE)));
            reader.read(node);
        }
        reader.follow_values(&nodes);
        reader.features.sort_unstable();
        Self { acts: reader.acts, features: reader.features }
    }

    pub fn is_local(&self, node: NodeId) -> bool {
        matches!(self.acts[node as usize], Act::Local(_))
    }

    pub fn takes_part(&self, node: NodeId) -> bool {
        self.acts[node as usize] != Act::Silent
    }

    /// The features of these nodes, sorted, each once.
    pub fn within(&self, nodes: Range<NodeId>) -> Vec<u32> {
        let [start, end] = [nodes.start, nodes.end].map(|node| self.features.partition_point(|it| it.0 < node));
        self.features[start..end].iter().map(|&(_, feature)| feature).sorted_unstable().dedup().collect()
    }
}

fn scopes(tree: &Tree, notes: &Notes, functions: &[Range<NodeId>]) -> Vec<NodeId> {
    let mut scopes = vec![0; tree.len() as usize];
    for closure in notes.nodes_with(Head::Expr(ExprForm::Closure)) {
        if scopes[closure as usize] == 0 {
            scopes[closure as usize..tree.subtree(closure).end as usize].fill(closure);
        }
    }
    functions.iter().for_each(|nodes| scopes[nodes.start as usize..nodes.end as usize].fill(nodes.start));
    scopes
}

fn label(word: &str) -> Label {
    hash([word]) as Label
}

impl<'a> Reader<'a> {
    fn is_word(&self, node: NodeId) -> bool {
        self.tree.is_named(node) && self.tree.subtree(node).len() == 1
    }

    fn words(&self, node: NodeId) -> impl DoubleEndedIterator<Item = NodeId> {
        self.tree.subtree(node).filter(|&inner| self.is_word(inner))
    }

    fn form(&self, node: NodeId) -> Option<ExprForm> {
        self.notes.expr(node).map(|(form, _)| form)
    }

    /// The name in `a.b`, `a::b` or `a.b(c)`, where the grammar makes one node of that.
    fn member_name(&self, node: NodeId) -> Option<NodeId> {
        let (form, note) = self.notes.expr(node)?;
        let name =
            note.one(Part::Name).filter(|_| matches!(form, ExprForm::Member | ExprForm::Path | ExprForm::Call))?;
        self.words(name).next()
    }

    fn key(&self, word: NodeId) -> (NodeId, &'a str) {
        (self.scopes[word as usize], self.tree.text(word))
    }

    fn declare(&mut self, word: NodeId) -> usize {
        let (key, next) = (self.key(word), self.variables.len());
        *self.variables.entry(key).or_insert(next)
    }

    fn silence(&mut self, node: NodeId) {
        let nodes = self.tree.subtree(node);
        if self.acts[node as usize] != Act::Silent {
            self.acts[nodes.start as usize..nodes.end as usize].fill(Act::Silent);
        }
    }

    /// The name, receiver and arguments of a call.
    fn call(&self, node: NodeId) -> (Option<NodeId>, Option<NodeId>, Vec<NodeId>) {
        let Some((_, note)) = self.notes.expr(node) else { return Default::default() };
        let callee = note.one(Part::Callee).unwrap_or(node);
        let name = self.member_name(callee).or_else(|| (callee != node).then(|| self.words(callee).next_back())?);
        let receiver = self.notes.expr(callee).and_then(|(_, note)| note.one(Part::Of));
        (name, receiver, note.all(Part::Item).collect())
    }

    fn branch(&self, node: NodeId) -> Option<BranchForm> {
        self.notes.branch(node).map(|(form, _)| form)
    }

    /// A guard is often turned around, so a comparison and its opposite are one operation.
    fn operator(&self, node: NodeId) -> Option<Act> {
        let tree = self.tree;
        let (left, sign, right) = tree.children(node).next_tuple()?;
        let is_between = tree.is_named(left) && tree.subtree(sign).len() <= 3 && tree.start(right) >= tree.end(sign);
        Some(match tree.text(sign) {
            _ if !is_between => return None,
            "==" | "!=" | "===" | "!==" | "is" | "is not" => Act::Operator(label("==")),
            "in" | "not in" if self.branch(node).is_none() => Act::Operator(label("in")),
            "<" | ">=" | ">" | "<=" => Act::Comparison,
            sign @ ("+" | "-" | "*" | "/" | "%" | "**" | "//" | "+=" | "-=" | "*=" | "/=" | "%=") => {
                Act::Operator(label(sign.trim_end_matches('=')))
            }
            _ => return None,
        })
    }

    /// Parents come first, and say what their names do.
    fn read(&mut self, node: NodeId) {
        if self.acts[node as usize] != Act::Pass || !self.tree.is_named(node) {
            return;
        }
        self.read_branch(node);
        self.read_append(node);
        self.acts[node as usize] = match (self.form(node), self.member_name(node)) {
            (Some(ExprForm::This | ExprForm::Super), _) => Act::Input,
            (Some(ExprForm::Call), _) => self.read_call(node),
            // The call around it has taken its name.
            (_, Some(name)) if self.acts[name as usize] == Act::Silent => Act::Pass,
            (_, Some(name)) => {
                self.silence(name);
                let name = self.tree.text(name);
                if Idiom::of(name) == Some(Idiom::Same) { Act::Pass } else { Act::Operation(label(name)) }
            }
            _ if self.is_word(node) => self.word(node),
            _ => self.operator(node).unwrap_or(Act::Pass),
        };
    }

    fn word(&self, node: NodeId) -> Act {
        let text = self.tree.text(node).trim();
        match self.variables.get(&self.key(node)) {
            Some(&variable) => Act::Local(variable),
            // A quote, with perhaps a letter before it.
            None if text.len() <= 2 && text.ends_with(['"', '\'']) => Act::Silent,
            None if !text.contains(char::is_alphanumeric) => Act::Silent,
            None if matches!(Idiom::of(text), Some(Idiom::Trivial | Idiom::Same)) => Act::Silent,
            None => Act::Operation(label(text)),
        }
    }

    fn read_branch(&mut self, node: NodeId) {
        let Some((form, note)) = self.notes.branch(node) else { return };
        match form {
            BranchForm::If | BranchForm::Elif | BranchForm::Match => {
                let first = || self.tree.children(node).find(|&child| self.tree.is_named(child));
                note.one(Part::Condition).or_else(first).into_iter().for_each(|condition| self.decide(condition));
            }
            BranchForm::Loop => self.features.push((node, LOOP)),
            BranchForm::Handler => self.features.push((node, HANDLER)),
            _ => {}
        }
    }

    /// `xs << x`, as Ruby and C++ write it.
    fn read_append(&mut self, node: NodeId) {
        if let Some((left, sign, right)) = self.tree.children(node).next_tuple()
            && self.tree.text(sign) == "<<"
            && let Some(&variable) = self.variables.get(&self.key(left))
        {
            self.writes.push((variable, Some(right)));
        }
    }

    fn decide(&mut self, condition: NodeId) {
        self.uses.push((condition, BRANCH));
        self.is_kept[condition as usize] = true;
    }

    fn read_call(&mut self, node: NodeId) -> Act {
        let (Some(name), receiver, items) = self.call(node) else { return Act::Pass };
        if receiver.is_none() && self.variables.contains_key(&self.key(name)) {
            return Act::Pass;
        }
        self.silence(name);
        let is_closure = |&inner: &NodeId| self.form(inner) == Some(ExprForm::Closure);
        let after_receiver =
            receiver.map_or(node, |it| self.tree.subtree(it).end).max(node)..self.tree.subtree(node).end;
        let idiom = Idiom::of(self.tree.text(name));
        let closure = idiom.and_then(|_| after_receiver.take(64).find(is_closure));
        let collection = receiver.and_then(|it| self.words(it).exactly_one().ok());
        let collection = collection.and_then(|word| self.variables.get(&self.key(word))).copied();
        match (idiom, closure) {
            (Some(idiom @ (Idiom::Map | Idiom::Filter | Idiom::Sum)), _)
                if closure.is_some() || receiver.is_none() || idiom != Idiom::Filter =>
            {
                self.features.push((node, LOOP));
                match closure {
                    Some(closure) if idiom == Idiom::Filter => self.decide(closure),
                    Some(_) => receiver.into_iter().for_each(|receiver| self.is_kept[receiver as usize] = true),
                    None => {}
                }
                if idiom == Idiom::Sum { Act::Operator(label("+")) } else { Act::Pass }
            }
            (Some(Idiom::Add), _) if collection.is_some() || receiver.is_none() => {
                self.writes.extend(collection.into_iter().cartesian_product(items.into_iter().map(Some)));
                Act::Pass
            }
            (Some(Idiom::Then), Some(_)) => {
                receiver.into_iter().for_each(|receiver| self.is_kept[receiver as usize] = true);
                Act::Pass
            }
            (Some(Idiom::Catch), Some(_)) => {
                self.features.push((node, HANDLER));
                Act::Pass
            }
            (Some(Idiom::Extreme), None) if items.len() > 1 => Act::Choice,
            (Some(Idiom::Same), _) => Act::Pass,
            _ => {
                let name = label(self.tree.text(name));
                // What is called says most about what a function is for, so it counts three times.
                self.features.extend([1, 2].map(|nth| (node, hash([name, name, nth]) as u32)));
                Act::Operation(name)
            }
        }
    }
}
