//! What rows of any shape are about: symbols, and the uses between them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use strum::IntoEnumIterator;

use super::{Size, folders, symbols};
use crate::answer::{Link, Picture, Row, Subject, Value};
use crate::model::{EdgeKind, FOLLOWED};
use crate::snapshot::{Direction, Graph, SymbolId};

pub struct Subjects<'a> {
    pub graph: &'a Graph,
    rows: &'a [Row],
    /// The ones to draw first come first: a walk's start, then what is near it.
    pub symbols: Vec<SymbolId>,
    /// The uses that the rows are, if they are sites. Then no others are drawn.
    stated: Vec<Use>,
    /// Pairs that a walk or a path stepped between, both ways round.
    walked: FxHashSet<(SymbolId, SymbolId)>,
}

#[derive(Clone, Copy)]
pub struct Use {
    pub from: SymbolId,
    pub to: SymbolId,
    pub edge: EdgeKind,
    pub confidence: u8,
    /// The call names a method that `to` overrides. It may run `to`, but does not depend on what holds `to`.
    pub dispatched: bool,
}

impl<'a> Subjects<'a> {
    pub fn of(graph: &'a Graph, rows: &'a [Row]) -> Self {
        let mut known = FxHashMap::default();
        let mut find = |id: &str| known.get(id).copied().or_else(|| learn(graph, id, &mut known));
        let mut subjects = Self { graph, rows, symbols: Vec::new(), stated: Vec::new(), walked: FxHashSet::default() };
        for row in rows.iter().sorted_by_key(|row| row.field("depth").and_then(Value::as_f64).map(|depth| depth as u32))
        {
            let ids = row.field("via").and_then(Value::as_str).into_iter().chain(row.symbol_id()).chain(row.members());
            let chain = ids.filter_map(&mut find).collect_vec();
            subjects.walked.extend(chain.iter().tuple_windows().flat_map(|(&a, &b)| [(a, b), (b, a)]));
            subjects.symbols.extend(&chain);
            if let Subject::Site(site) = &row.subject
                && let Some(usage) = &site.usage
                && row.members().next().is_none()
                && let (Some(from), Some(to)) = (find(&site.from), usage.to.as_deref().and_then(&mut find))
            {
                subjects.stated.push(Use {
                    from,
                    to,
                    edge: usage.edge,
                    confidence: (usage.confidence * 100.0).round() as u8,
                    dispatched: false,
                });
                subjects.symbols.push(to);
            }
        }
        subjects.symbols = subjects.symbols.into_iter().unique().collect();
        subjects
    }

    /// The plain picture: a box for each symbol, or for records with `from` and `to`, for each of those.
    pub fn picture(&self, most: Size) -> Picture {
        if self.symbols.is_empty() {
            folders::pairs(self.rows, most)
        } else {
            symbols::picture(self, &self.symbols, most)
        }
    }

    pub fn is_walked(&self, from: SymbolId, to: SymbolId) -> bool {
        self.walked.contains(&(from, to))
    }

    /// Visits the uses to draw that start in `symbols` or in what they contain.
    pub fn uses(&self, symbols: &[SymbolId], mut visit: impl FnMut(Use)) {
        if !self.stated.is_empty() {
            return self.stated.iter().copied().for_each(visit);
        }
        let mut seen: FxHashSet<_> = symbols.iter().copied().collect();
        let mut pending = symbols.to_vec();
        while let Some(from) = pending.pop() {
            for edge in EdgeKind::iter() {
                self.graph.steps(from, edge, Direction::Out, true, |step| {
                    let is_containment = edge == EdgeKind::Contains;
                    if is_containment && seen.insert(step.symbol) {
                        pending.push(step.symbol);
                    }
                    if self.is_walked(from, step.symbol) || !is_containment && step.confidence >= FOLLOWED {
                        visit(Use {
                            from,
                            to: step.symbol,
                            edge,
                            confidence: step.confidence,
                            dispatched: step.dispatched,
                        });
                    }
                });
            }
        }
    }
}

/// Finds a symbol, and notes the ids of all in its file, since each search would read through them again.
fn learn(graph: &Graph, id: &str, known: &mut FxHashMap<String, SymbolId>) -> Option<SymbolId> {
    let found = graph.symbol_with_id(id)?;
    let neighbours = graph.symbol(found).file().into_iter().flat_map(|file| file.symbols()).map(SymbolId);
    known.extend(neighbours.chain([found]).map(|symbol| (graph.symbol(symbol).id_text(), symbol)));
    Some(found)
}

/// Uses, merged into one link for each pair of nodes.
#[derive(Default)]
pub struct Links(BTreeMap<(usize, usize), Link>);

impl Links {
    pub fn add(&mut self, new: Link) {
        let link = self.0.entry((new.from, new.to)).or_insert(Link { count: 0, ..new });
        link.edge = std::cmp::min_by_key(link.edge, new.edge, |&edge| precedence(edge));
        link.confidence = link.confidence.max(new.confidence);
        link.count += new.count;
        link.is_walked |= new.is_walked;
    }

    /// Puts the links into the picture: all, or if there are too many, the steps of a walk and then the heaviest.
    pub fn finish(self, mut picture: Picture, most: Size) -> Picture {
        let (total, allowed) = (self.0.len(), most.arrows);
        let weight =
            |link: &Link| (!link.is_walked, precedence(link.edge) >= precedence(EdgeKind::Calls), Reverse(link.count));
        picture.links = self.0.into_values().sorted_by_key(weight).take(allowed).collect();
        picture.links.sort_by_key(|link| (link.from, link.to));
        if total > allowed {
            let why = if most.arrows < Size::of(most.boxes).arrows { ", as Mermaid takes no more" } else { "" };
            picture.omitted_links = total - allowed;
            picture.notes.push(format!("drew the heaviest {allowed} of {total} arrows{why}"));
        }
        picture
    }
}

fn precedence(edge: EdgeKind) -> u8 {
    match edge {
        EdgeKind::Extends => 0,
        EdgeKind::Implements => 1,
        EdgeKind::Calls => 2,
        EdgeKind::Overrides => 3,
        EdgeKind::Imports => 4,
        EdgeKind::Contains => 5,
        EdgeKind::References => 6,
    }
}

/// The note for a picture that shows `most` of `total` things, if that is not all.
pub fn cap_note(most: usize, total: usize, things: &str) -> Option<String> {
    (total > most).then(|| format!("drew {most} of {total} {things}, as more are hard to read; narrow the query"))
}
