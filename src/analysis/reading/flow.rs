//! The connected code that covers a question best, and the way to it from an entry.

use std::cell::RefCell;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::steps::Steps;
use crate::analysis::search::{Found, words};
use crate::model::{EdgeKind, Kind, Marks, Visibility};
use crate::snapshot::{Direction, SymbolId};

/// From how many functions a flow is grown, and among how many of the best matching ones they are chosen.
const SEEDS: usize = 8;
const POSSIBLE_SEEDS: usize = 40;
/// If no function has this share of the best match, the question is about something other than a flow.
const LEAST_SEED: f32 = 0.4;
/// The most symbols that join a flow for their own sake.
const MEMBERS: usize = 7;
/// What covering the whole question is worth. Being the best match is worth 1.
const COVERAGE_WORTH: f32 = 2.0;
/// What it costs to show a function only because it lies between two others.
const BRIDGE_COST: f32 = 0.15;
/// The share of a match that comes from a name made of the question's words.
const NAME_WORTH: f32 = 0.2;
/// What an accessor counts for, beside a function with much to do.
const IDLE: f32 = 0.3;
/// The most functions that are shown for doing a part of the flow's work, and how much of it they must do.
const PARTS: usize = 4;
const LEAST_PART: f32 = 0.3;
/// A function with more callers than this serves other flows too, and one with more busy callees does several things.
const FEW: f32 = 3.0;
/// The substance below which a function is an accessor or a utility.
const TELLING: f32 = 0.5;
/// How many times more a flow is worth if it is clear which entry starts it.
const ENTERED: f32 = 1.2;
/// A second flow is shown if it is worth this share of the best.
const RIVAL: f32 = 0.7;
/// What a second way into a symbol counts for. It starts another flow, rather than tell more of this one.
const SECOND_WAY: f32 = 0.4;
/// A symbol that adds less stays out.
const LEAST_GAIN: f32 = 0.1;
/// Each further member counts this share of the one before, so that many fair matches do not beat a few good ones.
const NEXT_MEMBER: f32 = 0.7;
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
    /// From the outermost of those back to an entry.
    pub way_in: Vec<SymbolId>,
    pub start: Option<SymbolId>,
    worth: f32,
}

/// How a symbol could join a flow.
#[derive(Clone, Copy)]
struct Offer {
    symbol: SymbolId,
    bridge: Option<SymbolId>,
    /// Lower where the way leads to one of many callers or overrides.
    closeness: f32,
    /// The way to it starts at a caller.
    is_above: bool,
}

pub struct Flows<'a> {
    steps: &'a Steps<'a>,
    found: &'a Found,
    /// The match of each hit that can run, from 0 to 1.
    matching: FxHashMap<SymbolId, f32>,
    /// The relevance and the substance of those that were looked at.
    weighed: RefCell<FxHashMap<SymbolId, (f32, f32)>>,
    offers: RefCell<FxHashMap<SymbolId, Rc<[Offer]>>>,
}

impl<'a> Flows<'a> {
    pub fn new(steps: &'a Steps<'a>, found: &'a Found) -> Self {
        let hits = found.hits.iter().filter(|hit| !steps.aside.contains(hit.symbol.0) && steps.runs(hit.symbol));
        let hits = hits.collect_vec();
        let (score, own) = hits.iter().fold((0f32, 0f32), |(score, own), hit| (score.max(hit.score), own.max(hit.own)));
        // A flow crosses files, so a symbol's own text counts for more than it does in a search.
        let matching = hits.iter().map(|hit| (hit.symbol, f32::midpoint(hit.score / score, hit.own / own))).collect();
        Self { steps, found, matching, weighed: RefCell::default(), offers: RefCell::default() }
    }

    /// The best flow through one of the `named` symbols, or else through one of the best matches; and one that is
    /// nearly as good and starts elsewhere, as a question can often be read in two ways.
    pub fn best(&self, named: &[SymbolId]) -> (Flow, Option<Flow>) {
        let mut seeds = named.iter().copied().filter(|&id| self.steps.runs(id)).collect_vec();
        let mut hits = self.found.hits.iter().filter(|hit| !self.steps.aside.contains(hit.symbol.0)).peekable();
        let least = hits.peek().map_or(0.0, |best| best.score * LEAST_SEED);
        if seeds.is_empty() && hits.any(|hit| hit.score >= least && self.steps.runs(hit.symbol)) {
            let order = |id| self.steps.graph.order(id);
            let best = self.matching.iter().map(|(&id, &matching)| (id, matching));
            let best = best
                .k_smallest_by(POSSIBLE_SEEDS, |a, b| b.1.total_cmp(&a.1).then_with(|| order(a.0).cmp(&order(b.0))));
            seeds.extend(best.map(|(id, _)| id));
        }
        seeds.sort_by(|&a, &b| self.relevance(b).total_cmp(&self.relevance(a)));
        let flows = seeds.into_iter().take(SEEDS).map(|seed| self.grow(seed));
        let mut flows = flows.sorted_by(|a, b| b.worth.total_cmp(&a.worth));
        let best = flows.next().unwrap_or_default();
        let is_apart = |flow: &Flow| flow.joined.iter().take(2).all(|symbol| !best.joined.contains(symbol));
        let rival = flows.take_while(|flow| flow.worth >= RIVAL * best.worth).find(is_apart);
        (best, rival)
    }

    /// From 0 to 1.
    pub fn relevance(&self, symbol: SymbolId) -> f32 {
        self.weigh(symbol).0
    }

    /// Its relevance and its substance.
    fn weigh(&self, symbol: SymbolId) -> (f32, f32) {
        let Some(matching) = self.matching.get(&symbol) else { return (0.0, 0.0) };
        *self.weighed.borrow_mut().entry(symbol).or_insert_with(|| {
            let name = words(self.steps.graph.symbol(symbol).name()).map(str::to_lowercase).collect_vec();
            let asked = name.iter().filter(|word| self.found.matches.iter().any(|term| word.starts_with(term.stem())));
            let asked = asked.count() as f32 / name.len().max(1) as f32;
            let substance = self.substance(symbol);
            ((matching * (1.0 - NAME_WORTH + NAME_WORTH * asked)).powi(2) * substance, substance)
        })
    }

    /// What a symbol adds to a flow that has `covered` so much of each term.
    fn worth(&self, covered: &[f32], symbol: SymbolId) -> f32 {
        let (relevance, substance) = self.weigh(symbol);
        relevance + COVERAGE_WORTH * substance * self.cover(&mut covered.to_vec(), symbol)
    }

    /// Whether a function is specific to a flow, and no accessor or utility.
    pub fn is_telling(&self, symbol: SymbolId) -> bool {
        self.substance(symbol) >= TELLING
    }

    /// Up to 1. A question is about what code does, and a function with work in it and few callers shows that best.
    fn substance(&self, symbol: SymbolId) -> f32 {
        let callers = self.steps.graph.sites_at(symbol, EdgeKind::Calls, Direction::In).map(|site| site.from());
        let callers = callers.filter(|caller| !self.steps.aside.contains(caller.0)).unique().take(HUB).count();
        (IDLE + (1.0 - IDLE) * self.steps.work(symbol)) / (callers as f32 / FEW).max(1.0).sqrt().sqrt()
    }

    /// The functions that do most of the work below a flow, whatever their words, without those that are `shown`.
    pub fn parts(&self, flow: &Flow, shown: &[SymbolId]) -> Vec<SymbolId> {
        let best = flow.members.iter().map(|&member| self.relevance(member)).fold(f32::EPSILON, f32::max);
        let share = |member| (self.relevance(member) / best).sqrt();
        let with_handler = |&member| [Some(member), self.handler(member)].map(|id| Some((id?, share(member))));
        let mut open = flow.members.iter().flat_map(with_handler).flatten().collect_vec();
        let (mut seen, mut parts) = (Vec::new(), Vec::new());
        while parts.len() < PARTS {
            open.retain(|(part, share)| *share >= LEAST_PART && !seen.contains(part));
            let Some(&(part, share)) = open.iter().min_by(|a, b| b.1.total_cmp(&a.1)) else { break };
            seen.push(part);
            parts.extend((!shown.contains(&part)).then_some(part));
            open.extend(self.shares(part, share));
        }
        parts
    }

    /// Each callee's share of a `whole`: less for one of many, and for one that others call too.
    fn shares(&self, caller: SymbolId, whole: f32) -> Vec<(SymbolId, f32)> {
        let callees = self.ends(caller, Direction::Out).into_iter().take(HUB);
        let callees = callees.filter(|&(id, _)| !self.steps.graph.symbol(id).marks().contains(Marks::CONSTRUCTOR));
        let callees = callees.map(|(callee, closeness)| (callee, closeness * self.steps.work(callee))).collect_vec();
        let each = whole / (callees.iter().map(|(_, work)| work).sum::<f32>() / FEW).max(1.0);
        let callers = |callee| self.steps.at(callee, Direction::In).len().max(1) as f32;
        let callees = callees.into_iter().filter(|&(_, work)| each * work >= LEAST_PART);
        callees.map(|(callee, work)| (callee, each * work / callers(callee).sqrt())).collect()
    }

    /// What a route calls for its own sake. Its filters and middleware also serve others.
    fn handler(&self, route: SymbolId) -> Option<SymbolId> {
        if self.steps.graph.symbol(route).kind() != Kind::Route {
            return None;
        }
        let callees = self.steps.at(route, Direction::Out);
        let callers = |id| self.steps.at(id, Direction::In).len();
        let is_private = |id| self.steps.graph.symbol(id).visibility() == Visibility::Private;
        callees.iter().map(|&(callee, _)| callee).min_by_key(|&callee| (is_private(callee), callers(callee)))
    }

    /// Adds the neighbour that gains most, again and again.
    fn grow(&self, seed: SymbolId) -> Flow {
        let mut covered = vec![0.0; self.found.matches.len()];
        let mut flow =
            Flow { members: vec![seed], joined: vec![seed], worth: self.worth(&covered, seed), ..Flow::default() };
        self.cover(&mut covered, seed);
        if let Some(handler) = self.handler(seed) {
            flow.worth += NEXT_MEMBER * self.worth(&covered, handler);
            flow.members.push(handler);
            flow.joined.push(handler);
            self.cover(&mut covered, handler);
        }
        let is_route = |id| self.steps.graph.symbol(id).kind() == Kind::Route;
        while flow.members.len() < MEMBERS {
            let has = |symbol| flow.joined.contains(&symbol);
            // Five overrides of one method say less than five different methods.
            let name = |id| self.steps.graph.symbol(id).name();
            let is_fresh = |symbol| flow.members.iter().filter(|&&member| name(member) == name(symbol)).count() < 2;
            // A second route into the same code is another flow.
            let has_route = flow.joined.iter().any(|&id| is_route(id));
            let is_open = |offer: &Offer| {
                let mut new = offer.bridge.into_iter().chain([offer.symbol]).filter(|&id| !has(id));
                !(has(offer.symbol) || has_route && offer.is_above && new.any(is_route))
            };
            let gain = |offer: Offer| {
                let worth = self.worth(&covered, offer.symbol);
                let bridge = offer.bridge.filter(|&bridge| !has(bridge));
                let toll = bridge.map_or(0.0, |_| BRIDGE_COST);
                (worth * offer.closeness - toll, Offer { bridge, ..offer })
            };
            let offers_at = |&member: &SymbolId| {
                let is_called = self.steps.at(member, Direction::In).iter().any(|&(caller, _)| has(caller));
                let weaken = |offer: &Offer| match is_called && offer.is_above {
                    true => Offer { closeness: offer.closeness * SECOND_WAY, ..*offer },
                    false => *offer,
                };
                self.offers(member).iter().filter(|offer| is_open(offer)).map(weaken).collect_vec()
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
        let top = self.top(seed, &flow.joined);
        flow.way_in = self.way_in(top);
        let start = flow.way_in.last().copied().unwrap_or(top);
        flow.start = Some(start);
        if is_route(start) || self.steps.graph.symbol(start).marks().contains(Marks::ENTRY) {
            flow.worth *= ENTERED;
        }
        flow
    }

    /// The outermost of the `joined` symbols that leads to `best`.
    pub fn top(&self, best: SymbolId, joined: &[SymbolId]) -> SymbolId {
        let mut way = vec![best];
        loop {
            let callers = self.steps.at(way[way.len() - 1], Direction::In);
            let callers = callers.iter().map(|&(id, _)| id).filter(|id| joined.contains(id) && !way.contains(id));
            match callers.max_by(|&a, &b| self.relevance(a).total_cmp(&self.relevance(b))) {
                Some(caller) => way.push(caller),
                None => return way[way.len() - 1],
            }
        }
    }

    /// Raises how well each term is `covered` to what `symbol` has of it, and gives the share of the question gained.
    pub fn cover(&self, covered: &mut [f32], symbol: SymbolId) -> f32 {
        let (mut gained, mut all) = (0.0, f32::EPSILON);
        for (term, covered) in self.found.matches.iter().zip(covered) {
            let strength = term.strength(self.steps.graph.symbol(symbol)).max(*covered);
            // The word that a project is all about is common in it, and must be covered all the same.
            let weight = term.weight.sqrt();
            gained += weight * (strength - std::mem::replace(covered, strength));
            all += weight;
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
                    offers.push(Offer { symbol: near, bridge: None, closeness, is_above });
                    if self.steps.at(member, direction).len() > HUB {
                        continue;
                    }
                    let onward = [direction, Direction::Out].into_iter().dedup();
                    let onward = onward.filter(|&onward| self.steps.at(near, onward).len() <= HUB);
                    for (symbol, further) in onward.flat_map(|onward| self.ends(near, onward)) {
                        offers.push(Offer { symbol, bridge: Some(near), closeness: closeness * further, is_above });
                    }
                }
            }
            offers.into_iter().filter(|offer| self.matching.contains_key(&offer.symbol)).collect()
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
