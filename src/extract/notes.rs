//! What the query files say about each node of one tree.

use std::mem::discriminant;
use std::ops::Range;

use regex::Regex;

use super::queries::Queries;
use super::vocabulary::{BranchForm, ExprForm, Head, Meaning, Part, PatternForm, Settings, TestForm};
use crate::facts::Traits;
use crate::syntax::{Capture, NodeId, Tree};

/// The matches of a tree, by the node that each one describes.
pub struct Notes {
    /// The settings of each set of patterns, after the number that its first pattern has here.
    settings: Vec<(u16, &'static [Settings])>,
    /// Sorted by node, then by pattern.
    entries: Vec<Entry>,
    /// Where each node's entries start.
    starts: Vec<u32>,
    parts: Vec<(Part, NodeId)>,
    /// The nodes at which a pack's patterns took too many steps.
    pub unfinished: Vec<NodeId>,
}

#[derive(Clone)]
struct Entry {
    node: NodeId,
    pattern: u16,
    /// The number of the capture that stands for `head`.
    capture: u16,
    head: Head,
    parts: Range<u32>,
}

/// One statement about a node, with what `@also` patterns add to it.
#[derive(Clone, Copy)]
pub struct Note<'n> {
    pub node: NodeId,
    pub head: Head,
    /// The pattern and the capture of its entries.
    origin: (u16, u16),
    siblings: &'n [Entry],
    notes: &'n Notes,
}

impl Notes {
    /// The patterns of earlier `layers` count as earlier.
    pub fn take(layers: &[&'static Queries], tree: &Tree) -> Self {
        let (mut entries, mut parts) =
            (Vec::with_capacity(tree.len() as usize), Vec::with_capacity(tree.len() as usize));
        let (mut settings, mut unfinished, mut first) = (Vec::new(), Vec::new(), 0);
        for queries in layers {
            let meaning = |index: u16| queries.meanings[usize::from(index)];
            let keep = |pattern, captures: &[Capture]| {
                let start = parts.len() as u32;
                for capture in captures {
                    if let Meaning::Part(part) = meaning(capture.index) {
                        parts.push((part, capture.node));
                    }
                }
                for capture in captures {
                    if let Meaning::Head(head) = meaning(capture.index) {
                        let (pattern, parts) = (first + pattern as u16, start..parts.len() as u32);
                        entries.push(Entry { node: capture.node, pattern, capture: capture.index, head, parts });
                    }
                }
            };
            match queries.is_pack {
                true => unfinished.extend(queries.patterns.find_with_limit(tree, keep)),
                false => queries.patterns.find(tree, keep),
            }
            for (node, head, own) in queries.tagger.iter().flat_map(|tagger| tagger.find(tree)) {
                let start = parts.len() as u32;
                parts.extend(own);
                let capture = entries.len() as u16;
                entries.push(Entry { node, pattern: first, capture, head, parts: start..parts.len() as u32 });
            }
            settings.push((first, &queries.settings[..]));
            first += queries.settings.len() as u16;
        }
        let (entries, starts) = by_node(&entries, tree.len());
        Self { settings, entries, starts, parts, unfinished }
    }

    fn settings_of(&self, entry: &Entry) -> &'static Settings {
        let (first, settings) =
            self.settings.iter().rfind(|(first, _)| *first <= entry.pattern).unwrap_or(&self.settings[0]);
        &settings[usize::from(entry.pattern - first)]
    }

    fn entries(&self, node: NodeId) -> &[Entry] {
        &self.entries[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    /// The earliest pattern's note of each sort of head, and for ports of each channel and `key` regex.
    pub fn on(&self, node: NodeId) -> impl Iterator<Item = Note<'_>> {
        let siblings = self.entries(node);
        let sort_of_port = |entry: &Entry| {
            let Settings { channel, key, .. } = self.settings_of(entry);
            (channel, key.as_ref().map(Regex::as_str))
        };
        let differ = move |one: &Entry, other: &Entry| {
            discriminant(&one.head) != discriminant(&other.head)
                || matches!(one.head, Head::Provides | Head::Requests) && sort_of_port(one) != sort_of_port(other)
        };
        let is_first = move |at: usize| siblings[..at].iter().all(|earlier| differ(earlier, &siblings[at]));
        (0..siblings.len()).filter(move |&at| is_first(at)).map(|at| self.note(&siblings[at], siblings))
    }

    fn note<'n>(&'n self, entry: &Entry, siblings: &'n [Entry]) -> Note<'n> {
        Note { node: entry.node, head: entry.head, origin: (entry.pattern, entry.capture), siblings, notes: self }
    }

    fn first<T>(&self, node: NodeId, pick: impl Fn(Head) -> Option<T>) -> Option<(T, Note<'_>)> {
        let siblings = self.entries(node);
        siblings.iter().find_map(|entry| Some((pick(entry.head)?, self.note(entry, siblings))))
    }

    pub fn get(&self, node: NodeId, head: Head) -> Option<Note<'_>> {
        self.first(node, |found| (found == head).then_some(())).map(|((), note)| note)
    }

    /// The nodes with this head, in order.
    pub fn nodes_with(&self, head: Head) -> impl Iterator<Item = NodeId> {
        self.entries.iter().filter(move |entry| entry.head == head).map(|entry| entry.node)
    }

    pub fn is_definition(&self, node: NodeId) -> bool {
        self.entries(node).iter().any(|entry| matches!(entry.head, Head::Definition(_)))
    }

    pub fn expr(&self, node: NodeId) -> Option<(ExprForm, Note<'_>)> {
        self.first(node, |head| if let Head::Expr(form) = head { Some(form) } else { None })
    }

    pub fn pattern(&self, node: NodeId) -> Option<(PatternForm, Note<'_>)> {
        self.first(node, |head| if let Head::Pattern(form) = head { Some(form) } else { None })
    }

    pub fn test(&self, node: NodeId) -> Option<(TestForm, Note<'_>)> {
        self.first(node, |head| if let Head::Test(form) = head { Some(form) } else { None })
    }

    pub fn branch(&self, node: NodeId) -> Option<(BranchForm, Note<'_>)> {
        self.first(node, |head| if let Head::Branch(form) = head { Some(form) } else { None })
    }
}

/// Sorts entries by node in linear time, and keeps their order. Also gives where those of each node start.
fn by_node(found: &[Entry], nodes: u32) -> (Vec<Entry>, Vec<u32>) {
    let mut starts = vec![0; nodes as usize + 1];
    found.iter().for_each(|entry| starts[entry.node as usize] += 1);
    let mut sum = 0;
    for end in &mut starts {
        sum += *end;
        *end = sum;
    }
    let mut sorted = found.to_vec();
    for entry in found.iter().rev() {
        let start = &mut starts[entry.node as usize];
        *start -= 1;
        sorted[*start as usize] = entry.clone();
    }
    (sorted, starts)
}

impl<'n> Note<'n> {
    /// Each match that gives its node this sort of head, by itself.
    pub fn each(self) -> impl Iterator<Item = Self> {
        let alike = self.siblings.iter().filter(move |entry| discriminant(&entry.head) == discriminant(&self.head));
        alike.map(move |entry| self.notes.note(entry, std::slice::from_ref(entry)))
    }

    fn entries(self) -> impl Iterator<Item = &'n Entry> {
        let own = move |entry: &Entry| (entry.pattern, entry.capture) == self.origin;
        self.siblings.iter().filter(move |entry| own(entry) || matches!(entry.head, Head::Also))
    }

    fn parts(self, entry: &Entry) -> &'n [(Part, NodeId)] {
        &self.notes.parts[entry.parts.start as usize..entry.parts.end as usize]
    }

    pub fn all(self, wanted: Part) -> impl Iterator<Item = NodeId> + 'n {
        let parts = self.entries().flat_map(move |entry| self.parts(entry));
        parts.filter(move |(part, _)| *part == wanted).map(|(_, node)| *node)
    }

    pub fn one(self, part: Part) -> Option<NodeId> {
        self.entries()
            .find_map(|entry| self.parts(entry).iter().find(|(found, _)| *found == part))
            .map(|(_, node)| *node)
    }

    fn settings(self) -> impl Iterator<Item = &'static Settings> + 'n {
        self.entries().map(move |entry| self.notes.settings_of(entry))
    }

    /// The earliest pattern's value of a setting.
    pub fn setting<T>(self, pick: impl Fn(&'static Settings) -> Option<T>) -> Option<T> {
        self.settings().find_map(pick)
    }

    pub fn traits(self) -> Traits {
        self.settings().fold(Traits::empty(), |traits, settings| traits | settings.traits)
    }

    pub fn via(self) -> &'static [String] {
        self.setting(|settings| Some(settings.via.as_slice()).filter(|via| !via.is_empty())).unwrap_or_default()
    }
}
