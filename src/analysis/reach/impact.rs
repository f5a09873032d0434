//! Whether it is safe to edit something.

use itertools::Itertools;
use roaring::RoaringBitmap;

use super::selection::opaque_files;
use super::{Reached, Seed, absent, former_uses, tested, walk, with_members};
use crate::analysis::runs::Runs;
use crate::analysis::{Codebase, Reason, Risk};
use crate::model::Marks;
use crate::snapshot::SymbolId;

/// With more sure dependents than this, an edit needs a second look.
const MANY: u64 = 10;
/// With more than this, it is not safe without tests.
const VERY_MANY: u64 = 50;

/// All that may break, and a verdict.
pub struct Impact {
    /// The sure ones first, then by distance and risk. Each has its risk, from 0 to 1.
    pub reached: Vec<(Reached, f64)>,
    pub verdict: Risk,
    pub reasons: Vec<Reason>,
}

pub fn impact(code: Codebase<'_>, seeds: &[Seed], runs: Option<&Runs>) -> Impact {
    let graph = code.graph;
    let (tests, tested) = (graph.marked(Marks::TEST), tested(code, runs));
    // A break does the most harm where no test would show it.
    let risk = |reached: &Reached| {
        let exposure = match reached.symbol.0 {
            id if tests.contains(id) => 0.25,
            id if tested.contains(id) => 0.5,
            _ => 1.0,
        };
        reached.way.confidence * exposure / f64::from(reached.way.depth)
    };
    let others =
        walk(code, seeds).into_iter().filter(|reached| reached.way.depth > 0).map(|reached| (reached, risk(&reached)));
    let rank = |reached: &Reached| (!reached.is_sure, reached.way.depth);
    let reached = others.sorted_by(|a, b| rank(&a.0).cmp(&rank(&b.0)).then(b.1.total_cmp(&a.1))).collect_vec();

    let changed = with_members(graph, seeds);
    let former = former_uses(code, &absent(seeds)).concat();
    let broken: RoaringBitmap =
        former.iter().filter(|found| found.is_dangling).map(|found| found.trace.from(graph).0).collect();
    let sure = reached.iter().filter(|(reached, _)| reached.is_sure).map(|(reached, _)| reached.symbol.0);
    let sure = sure.collect::<RoaringBitmap>() - &tests;
    let possible = reached.iter().filter(|(reached, _)| !tests.contains(reached.symbol.0)).count() as u64;
    let files = sure.iter().filter_map(|id| graph.symbol(SymbolId(id)).path()).unique().count();
    let is_tested = !changed.is_disjoint(&tested) || changed.is_subset(&tests);
    let opaque = opaque_files(code, seeds);

    let mut findings = Vec::new();
    let mut find = |holds: bool, verdict, reason: Reason| findings.extend(holds.then_some((verdict, reason)));
    find(!broken.is_empty(), Risk::Unsafe, Reason::Dangling(broken.len()));
    let spread = match sure.len() {
        count if count > VERY_MANY && !is_tested => Risk::Unsafe,
        count if count > MANY || !is_tested => Risk::Review,
        _ => Risk::Caution,
    };
    find(!sure.is_empty(), spread, Reason::SureDependents { symbols: sure.len(), files });
    let (unsure, is_opaque) = (possible.saturating_sub(sure.len()), !opaque.is_empty());
    find(unsure > 0, Risk::Caution, Reason::UnsureDependents(unsure));
    find(!is_tested, Risk::Caution, Reason::Untested);
    find(is_opaque, Risk::Review, Reason::Opaque(opaque));
    find(possible == 0 && !is_opaque, Risk::Safe, Reason::NoDependents);

    let verdict = findings.iter().map(|&(verdict, _)| verdict).max().unwrap_or(Risk::Safe);
    Impact { reached, verdict, reasons: findings.into_iter().map(|(_, reason)| reason).collect() }
}
