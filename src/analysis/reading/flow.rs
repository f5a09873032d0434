//! The connected code that covers a question best, and the way to it from an entry.

use std::cell::RefCell;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::steps::Steps;
use crate::analysis::search::Found;
use crate::model::{EdgeKind, Kind, Marks};
use crate::snapshot::{Direction, SymbolId};

/// From how many of the best matches a flow is grown.
const SEEDS: usize = 8;
/// The most symbols that join a flow for their own sake.
const MEMBERS: usize = 8;
/// What covering the whole question is worth. Being the best match is worth 1.
const COVERAGE_WORTH: f32 = 2.0;
/// What it costs to show a function only because it lies between two others.
const BRIDGE_COST: f32 = 0.15;
/// What a busy function gains by having its only caller in the flow. One with more than `SHARED` callers is a utility.
const PART_WORTH: f32 = 0.14;
const SHARED: usize = 4;
/// A second flow is shown if it is worth this share of the best.
const RIVAL: f32 = 0.7;
/// What a second way into a symbol counts for. It starts another flow, rather than tell more of this one.
const SECOND_WAY: f32 = 0.4;
/// A symbol that adds less stays out.
const LEAST_GAIN: f32 = 0.1;
/// Each further member counts this share of the one before, so that many fair matches do not beat a few good ones.
const NEXT_MEMBER: f32 = 0.7;
/// A function with this many calls counts in full.
const BUSY: usize = 5;
/// A function with more neighbours than this is a utility, and joins none of them to another.
const HUB: usize = 40;
/// The most calls on the way in.
const LONGEST_WAY: usize = 6;
/// How likely a way in must be, if it starts at an entry and if it does not.
const FROM_ENTRY: f32 = 0.1;
const FROM_ELSEWHERE: f32 = 0.6;
/// The relevance of a caller that has none of the words.
const ANY_CALLER: f32 = 0.02;

/// Symbols that calls join.
#[derive(Default)]
pub struct Flow {
    /// Those that were chosen for matching, in that order.
    pub members: Vec<SymbolId>,
    /// The same, each after the function that lies between it and the earlier ones, if one does.
    pub joined: Vec<SymbolId>,
    worth: f32,
}

/// How a symbol could join a flow.
#[derive(Clone, Copy)]
struct Offer {
    symbol: SymbolId,
    bridge: Option<SymbolId>,
    /// Lower where the way leads to one of many callers or overrides.
    closeness: f32,
    bonus: f32,
    /// The way to it starts at a caller.
    is_above: bool,
}

pub struct Flows<'a> {
    steps: &'a Steps<'a>,
    found: &'a Found,
    /// Each hit's match, from 0 to 1.
    matching: FxHashMap<SymbolId, f32>,
    offers: RefCell<FxHashMap<SymbolId, Rc<[Offer]>>>,
}

impl<'a> Flows<'a> {
    pub fn new(steps: &'a Steps<'a>, found: &'a Found) -> Self {
        let hits = || found.hits.iter().filter(|hit| !steps.aside.contains(hit.symbol.0));
        let (score, own) = hits().fold((0f32, 0f32), |(score, own), hit| (score.max(hit.score), own.max(hit.own)));
        // A flow crosses files, so a symbol's own text counts for more than it does in a search.
        let matching = hits().map(|hit| (hit.symbol, f32::midpoint(hit.score / score, hit.own / own))).collect();
        Self { steps, found, matching, offers: RefCell::default() }
    }

    /// The best flow through one of the `named` symbols, or else through one of the `best` matches; and one that is
    /// nearly as good and starts elsewhere, as a question can often be read in two ways.
    pub fn best(&self, named: &[SymbolId], best: &[SymbolId]) -> (Flow, Option<Flow>) {
        let running = |symbols: &[SymbolId]| symbols.iter().copied().filter(|&id| self.steps.runs(id)).collect_vec();
        let mut seeds = Some(running(named)).filter(|named| !named.is_empty()).unwrap_or_else(|| running(best));
        seeds.sort_by(|&a, &b| self.relevance(b).total_cmp(&self.relevance(a)));
        let flows = seeds.into_iter().take(SEEDS).map(|seed| self.grow(seed));
        let mut flows = flows.sorted_by(|a, b| b.worth.total_cmp(&a.worth));
        let best = flows.next().unwrap_or_default();
        let is_apart = |flow: &Flow| flow.joined.iter().take(2).all(|symbol| !best.joined.contains(symbol));
        let rival = flows.take_while(|flow| flow.worth >= RIVAL * best.worth).find(is_apart);
        (best, rival)
    }

    /// From 0 to 1. A question is about what code does, and a function with some work in it shows that best.
    pub fn relevance(&self, symbol: SymbolId) -> f32 {
        self.matching.get(&symbol).map_or(0.0, |matching| matching.powi(2) * (0.6 + 0.4 * self.substance(symbol)))
    }

    /// From 0 for a function that calls nothing to 1 for a busy one.
    fn substance(&self, symbol: SymbolId) -> f32 {
        self.steps.graph.sites_at(symbol, EdgeKind::Calls, Direction::Out).take(BUSY).count() as f32 / BUSY as f32
    }

    /// What a callee gains for doing a part of its caller's work, whatever its words. A utility gains nothing.
    fn as_part(&self, callee: SymbolId) -> f32 {
        let callers = self.steps.graph.sites_at(callee, EdgeKind::Calls, Direction::In).map(|site| site.from());
        match callers.filter(|caller| !self.steps.aside.contains(caller.0)).unique().take(SHARED + 1).count() {
            callers @ 1..=SHARED => PART_WORTH * self.substance(callee) / (callers as f32).sqrt(),
            _ => 0.0,
        }
    }

    /// Adds the neighbour that gains most, again and again.
    fn grow(&self, seed: SymbolId) -> Flow {
        let mut covered = vec![0.0; self.found.matches.len()];
        let mut flow = Flow { members: vec![seed], joined: vec![seed], worth: 0.0 };
        flow.worth = self.relevance(seed) + COVERAGE_WORTH * self.cover(&mut covered, seed);
        while flow.members.len() < MEMBERS {
            let has = |symbol| flow.joined.contains(&symbol);
            // Five overrides of one method say less than five different methods.
            let name = |id| self.steps.graph.symbol(id).name();
            let is_fresh = |symbol| flow.members.iter().filter(|&&member| name(member) == name(symbol)).count() < 2;
            let gain = |offer: Offer| {
                let worth =
                    self.relevance(offer.symbol) + COVERAGE_WORTH * self.cover(&mut covered.clone(), offer.symbol);
                let bridge = offer.bridge.filter(|&bridge| !has(bridge));
                let toll = bridge.map_or(0.0, |_| BRIDGE_COST);
                (worth * offer.closeness + offer.bonus - toll, Offer { bridge, ..offer })
            };
            let offers_at = |&member: &SymbolId| {
                let is_called = self.steps.at(member, Direction::In).iter().any(|&(caller, _)| has(caller));
                let weaken = |offer: &Offer| match is_called && offer.is_above {
                    true => Offer { closeness: offer.closeness * SECOND_WAY, ..*offer },
                    false => *offer,
                };
                self.offers(member).iter().filter(|offer| !has(offer.symbol)).map(weaken).collect_vec()
            };
            let offers = flow.joined.iter().flat_map(offers_at);
            let best = offers.map(gain).filter(|(gain, offer)| *gain >= LEAST_GAIN && is_fresh(offer.symbol));
            let Some((gain, offer)) = best.reduce(|best, next| if next.0 > best.0 { next } else { best }) else {
                break;
            };
            flow.worth += gain * NEXT_MEMBER.powi(flow.members.len() as i32);
            flow.members.push(offer.symbol);
            for symbol in offer.bridge.into_iter().chain([offer.symbol]) {
                flow.joined.push(symbol);
                self.cover(&mut covered, symbol);
            }
        }
        flow
    }

    /// Raises how well each term is `covered` to what `symbol` has of it, and gives the share of the question gained.
    pub fn cover(&self, covered: &mut [f32], symbol: SymbolId) -> f32 {
        let (mut gained, mut all) = (0.0, f32::EPSILON);
        for (term, covered) in self.found.matches.iter().zip(covered) {
            let strength = term.strength(self.steps.graph.symbol(symbol)).max(*covered);
            gained += term.weight * (strength - std::mem::replace(covered, strength));
            all += term.weight;
        }
        gained / all
    }

    /// What could join from within two steps: callees, callers, and what those callers also call.
    fn offers(&self, member: SymbolId) -> Rc<[Offer]> {
        let find = || {
            let mut offers = Vec::new();
            for direction in [Direction::Out, Direction::In] {
                let is_above = direction == Direction::In;
                for (near, closeness) in self.ends(member, direction) {
                    let bonus = if is_above { 0.0 } else { self.as_part(near) };
                    offers.push(Offer { symbol: near, bridge: None, closeness, bonus, is_above });
                    if self.steps.at(member, direction).len() > HUB {
                        continue;
                    }
                    let onward = [direction, Direction::Out].into_iter().dedup();
                    let onward = onward.filter(|&onward| self.steps.at(near, onward).len() <= HUB);
                    for (symbol, further) in onward.flat_map(|onward| self.ends(near, onward)) {
                        offers.push(Offer {
                            symbol,
                            bridge: Some(near),
                            closeness: closeness * further,
                            bonus: 0.0,
                            is_above,
                        });
                    }
                }
            }
            offers.into_iter().filter(|offer| offer.bonus > 0.0 || self.matching.contains_key(&offer.symbol)).collect()
        };
        self.offers.borrow_mut().entry(member).or_insert_with(find).clone()
    }

    /// The neighbours in one direction, each with how closely it belongs to `symbol`.
    fn ends(&self, symbol: SymbolId, direction: Direction) -> Vec<(SymbolId, f32)> {
        let ends = self.steps.at(symbol, direction);
        let at_site = ends.iter().counts_by(|&(_, site)| site);
        let rivals = |site| if direction == Direction::In { ends.len() } else { at_site[&site] };
        ends.iter().map(|&(end, site)| (end, (rivals(site) as f32).sqrt().sqrt().recip())).collect()
    }

    /// The callers that lead to `goal`, the nearest first: back to the likeliest entry, or as far as one stands out.
    pub fn way_in(&self, goal: SymbolId) -> Vec<SymbolId> {
        let (mut from_entry, mut otherwise) = ((0.0, Vec::new()), vec![goal]);
        let mut ways = vec![(1.0, vec![goal])];
        for _ in 0..=LONGEST_WAY {
            let mut longer = Vec::new();
            for (chance, way) in ways {
                let last = way[way.len() - 1];
                let symbol = self.steps.graph.symbol(last);
                let is_route = symbol.kind() == Kind::Route;
                // A handler or a job is an entry too, but the entry that leads to it says more.
                let is_better = chance > from_entry.0 || way.starts_with(&from_entry.1);
                if is_better && (is_route || symbol.marks().contains(Marks::ENTRY)) {
                    from_entry = (chance, way.clone());
                }
                if is_route {
                    continue;
                }
                let callers = self.steps.at(last, Direction::In);
                let callers = callers.iter().map(|&(caller, _)| caller).filter(|caller| !way.contains(caller));
                let callers = callers.map(|caller| (caller, ANY_CALLER + self.relevance(caller))).collect_vec();
                let all: f32 = callers.iter().map(|(_, weight)| weight).sum();
                let likely = callers.into_iter().map(|(caller, weight)| (caller, chance * weight / all));
                let likely = likely.filter(|&(_, chance)| chance >= FROM_ENTRY);
                longer.extend(likely.map(|(caller, chance)| (chance, [&way[..], &[caller]].concat())));
                if chance >= FROM_ELSEWHERE && way.len() <= LONGEST_WAY / 2 {
                    otherwise = way;
                }
            }
            ways = longer;
        }
        (if from_entry.1.is_empty() { otherwise } else { from_entry.1 }).split_off(1)
    }
}
