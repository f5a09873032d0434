//! The test files to run after a change, the likeliest to run it first.

use std::slice;

use itertools::Itertools;
use rayon::prelude::*;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::kinship::Kinship;
use super::likeliest::{Quest, Ways, search};
use super::{Absent, Seed, Use, absent, former_uses, with_members};
use crate::analysis::Codebase;
use crate::analysis::quality::is_code;
use crate::analysis::runs::Runs;
use crate::analysis::search::{self, Absence, Reading};
use crate::languages::{Language, Requirements};
use crate::model::{Kind, Marks};
use crate::snapshot::{FileView, Graph, SymbolId};
use crate::walk::{Label, Way, is_test_run};

/// What is unlikely depends on the seed, so each has a search of its own. More share one, which leaves nothing out.
const SEPARATE_SEEDS: usize = 24;
/// A file with many ways to the change is likelier to take one: their sum counts to this power.
const BREADTH: f64 = 0.3;
/// A file is left out if its odds are below this, where the best way to a test is sure...
const UNLIKELY: f64 = 0.0205;
/// ...and this is the power of that way's chance by which the bar falls where it is not.
const WITH_BEST: f64 = 0.3;
/// A file with this part of the best way's chance is never left out.
const PART_OF_BEST: f64 = 0.1;
/// A long file tries more: its number of symbols, against the usual, counts to this power.
const LENGTH: f64 = 0.36;
/// The most changed symbols whose names are looked for in the tests.
const NAMED_SYMBOLS: usize = 200;
/// What it counts for if a test file was part of every commit that changed the code.
const TOGETHER: f64 = 3.0;

/// The tests that a change may break, and what that answer leaves open.
pub struct Selection {
    /// The likeliest first.
    pub files: Vec<Chosen>,
    /// How many test files the project has.
    pub total: usize,
    /// How many of those were judged by recorded runs.
    pub recorded: usize,
    /// Some ways were too unlikely to follow.
    pub is_cut: bool,
    /// Why the order does without history.
    pub absence: Option<Absence>,
    /// Changed files that are not indexed or hold no code, so that only their names could be looked for.
    pub opaque: Vec<String>,
    /// A program that the change reaches. A test that starts it as a process leaves no trace in the graph.
    pub program: Option<SymbolId>,
}

/// A test file.
#[derive(Clone, Copy)]
pub struct Chosen {
    pub file: SymbolId,
    /// The likeliest, with its chance as its confidence.
    pub way: Way,
    /// The logarithm of a figure that grows with the chance that it runs the change.
    score: f64,
    /// Resolved uses or a recorded run lead to it.
    is_plain: bool,
}

/// With `is_exhaustive`, every test file that has any way to the change, whatever the `runs` say.
pub fn affected(code: Codebase<'_>, seeds: &[Seed], runs: Option<&Runs>, is_exhaustive: bool) -> Selection {
    let graph = code.graph;
    let reading = Reading::start(code);
    let tests = code.remember(|| Tests::new(graph));
    let mut former = former_uses(code, &absent(seeds)).into_iter();
    let is_many = seeds.len() > SEPARATE_SEEDS;
    let groups = if is_many { vec![seeds] } else { seeds.iter().map(slice::from_ref).collect() };
    let groups: Vec<(_, Vec<Vec<Use>>)> =
        groups.into_iter().map(|seeds| (seeds, former.by_ref().take(absent(seeds).len()).collect())).collect();
    let runs = runs.filter(|_| !is_exhaustive);
    let choose = |(seeds, former): &(&[Seed], Vec<Vec<Use>>)| {
        let quest = Quest { seeds, former, is_exhaustive: is_exhaustive || is_many };
        let ways = search(code, &quest, &[], &RoaringBitmap::new());
        let mut chosen = tests.reached(graph, &ways, |_| true);
        if let Some(runs) = runs {
            let by_graph = std::mem::replace(&mut chosen, tests.by_runs(code, &quest, &ways, runs));
            chosen.values_mut().for_each(|it| it.score = by_graph.get(&it.file).map_or(it.score, |it| it.score));
        }
        let is_cut = tests.weigh(code, &quest, &mut chosen) || ways.is_cut;
        let programs = likely(&ways).map(|(id, _)| id).filter(|&id| is_program(graph, id));
        (chosen, is_cut, programs.min_by_key(|&id| graph.order(id)))
    };
    // The threads must find the index of words there, or each would build its own.
    search::prepare(code);
    let mut found: Vec<_> = groups.par_iter().map(choose).collect();

    // History may come too late, so it decides the order and never the choice.
    let (past, absence) = reading.finish(code);
    for ((seeds, _), (chosen, ..)) in groups.iter().zip(&mut found) {
        let paths = seeds.iter().filter_map(|seed| path_of(graph, seed)).collect();
        for (path, share) in past.iter().flat_map(|past| past.changed_with(&paths)) {
            let file = graph.file_at(path).and_then(|file| chosen.get_mut(&file.symbol()));
            file.into_iter().for_each(|file| file.score += TOGETHER * f64::from(share).sqrt());
        }
    }

    let rank = |a: &&Chosen, b: &&Chosen| {
        let is_known = |it: &Chosen| it.way.label == Label::Ran && it.way.confidence >= 1.0;
        let by_place = || graph.order(a.file).cmp(&graph.order(b.file));
        is_known(b).cmp(&is_known(a)).then(b.score.total_cmp(&a.score)).then_with(by_place)
    };
    let files = found.iter().flat_map(|(chosen, ..)| chosen.values()).sorted_by(rank).unique_by(|it| it.file);
    Selection {
        files: files.copied().collect(),
        total: tests.files.len() as usize,
        recorded: runs.map_or(0, |runs| runs.recorded.intersection_len(&tests.files) as usize),
        is_cut: found.iter().any(|&(_, is_cut, _)| is_cut),
        absence,
        opaque: opaque_files(code, seeds),
        program: found.iter().find_map(|&(.., program)| program),
    }
}

/// The files that a runner runs.
struct Tests {
    files: RoaringBitmap,
    /// The median number of their symbols.
    usual_length: usize,
    kinship: Kinship,
}

type ByFile = FxHashMap<SymbolId, Chosen>;

impl Tests {
    fn new(graph: &Graph) -> Self {
        let files = graph.files().filter(|&file| is_test_run(graph, file)).collect_vec();
        let mut lengths = files.iter().map(|file| file.symbols().len()).sorted_unstable();
        Self {
            usual_length: lengths.nth(files.len() / 2).unwrap_or(1),
            files: files.iter().map(|file| file.symbol().0).collect(),
            kinship: Kinship::new(graph, files.into_iter()),
        }
    }

    /// The test files in which a search got to a symbol that `counts`.
    fn reached(&self, graph: &Graph, ways: &Ways, counts: impl Fn(SymbolId) -> bool) -> ByFile {
        let in_file = |(&id, &way): (&SymbolId, &Way)| {
            // A source file may hold its own tests, and then the rest of it is not test code.
            let symbol = Some(graph.symbol(id)).filter(|symbol| symbol.marks().contains(Marks::TEST) && counts(id))?;
            Some((symbol.file()?.symbol(), way)).filter(|(file, _)| self.files.contains(file.0))
        };
        let plain = ways.plain.iter().filter_map(|id| in_file(ways.by_symbol.get_key_value(&SymbolId(id))?));
        let plain: RoaringBitmap = plain.map(|(file, _)| file.0).collect();
        let choose = |(file, mut ways): (SymbolId, Vec<Way>)| {
            ways.sort_by(|a, b| {
                b.confidence.total_cmp(&a.confidence).then((a.depth, a.label).cmp(&(b.depth, b.label)))
            });
            let sum: f64 = ways.iter().map(|way| way.confidence).sum();
            let score = ways[0].confidence.ln() + BREADTH * sum.ln();
            (file, Chosen { file, way: ways[0], score, is_plain: plain.contains(file.0) })
        };
        ways.by_symbol.iter().filter_map(in_file).into_group_map().into_iter().map(choose).collect()
    }

    /// The graph is followed only as far as the functions whose tests are known. Code that was edited since the runs
    /// may reach the change in new ways, so what the graph has reached of that is a start too.
    fn by_runs<'g>(&self, code: Codebase<'g>, quest: &Quest<'g>, by_graph: &Ways, runs: &Runs) -> ByFile {
        let edited = likely(by_graph).filter(|(id, _)| runs.edited.contains(id.0)).collect_vec();
        let ways = search(code, quest, &edited, &runs.exact);
        let mut chosen = self.reached(code.graph, by_graph, |id| !runs.recorded.contains(id.0));
        chosen.extend(self.reached(code.graph, &ways, |_| true));

        let covered = ways.by_symbol.iter().filter(|(id, _)| runs.covered.contains(id.0));
        let covered = covered
            .map(|(&id, way)| (code.graph.symbol(id).id_text(), way.depth, way.confidence, ways.plain.contains(id.0)));
        let gone =
            absent(quest.seeds).into_iter().map(|gone| (format!("{}::{}", gone.path, gone.qualified), 0, 1.0, true));
        for (id, depth, confidence, is_plain) in covered.chain(gone) {
            for file in runs.tests_of(&id) {
                let way = Way { depth: depth + 1, confidence, via: file, label: Label::Ran, trace: None };
                let known = chosen.entry(file).or_insert(Chosen { file, way, score: f64::MIN, is_plain });
                known.is_plain |= is_plain;
                let merit = |way: &Way| (way.confidence.to_bits(), way.label == Label::Ran, u32::MAX - way.depth);
                known.way = std::cmp::max_by_key(known.way, way, merit);
                known.score = known.score.max(confidence.ln());
            }
        }
        chosen
    }

    /// Adds the signs outside the graph to the scores. Leaves out the unlikely files, and tells whether there were any.
    fn weigh(&self, code: Codebase<'_>, quest: &Quest<'_>, chosen: &mut ByFile) -> bool {
        let (graph, changed) = (code.graph, with_members(code.graph, quest.seeds));
        let present = graph.in_order(&changed).map(|id| graph.symbol(id));
        let present = present.filter_map(|it| Some((it.path()?, it.qualified(), it.kind())));
        let gone = absent(quest.seeds).into_iter().map(|gone| (&*gone.path, &*gone.qualified, gone.kind));
        let names = gone.chain(present).map(|(path, name, kind)| (path, if kind == Kind::File { "" } else { name }));
        let kinship = self.kinship.with(code, &names.take(NAMED_SYMBOLS).collect_vec());

        let (all, best) = (chosen.len(), chosen.values().map(|it| it.way.confidence).fold(0.0, f64::max));
        chosen.retain(|&file, it| {
            let kinship = kinship.get(&file).copied().unwrap_or_default();
            let length =
                graph.symbol(file).file().map_or(1, |file| file.symbols().len()) as f64 / self.usual_length as f64;
            let (chance, odds) = (it.way.confidence, it.way.confidence * kinship.exp() * length.powf(LENGTH));
            it.score += kinship;
            quest.is_exhaustive
                || it.is_plain
                || chance >= PART_OF_BEST * best
                || odds >= UNLIKELY * best.powf(WITH_BEST)
        });
        chosen.len() < all
    }
}

/// What a search got to by more than a long chain of guesses.
fn likely(ways: &Ways) -> impl Iterator<Item = (SymbolId, Way)> {
    let all = ways.by_symbol.iter().map(|(&id, &way)| (id, way));
    all.filter(|(id, way)| way.confidence >= UNLIKELY || ways.plain.contains(id.0))
}

fn path_of<'a>(graph: &'a Graph, seed: &'a Seed) -> Option<&'a str> {
    match seed {
        Seed::Symbol(id) => graph.symbol(*id).path(),
        Seed::Absent(Absent { path, .. }) | Seed::Requirements { path, .. } => Some(path),
    }
}

fn is_program(graph: &Graph, id: SymbolId) -> bool {
    graph.symbol(id).marks() & (Marks::ENTRY | Marks::TEST) == Marks::ENTRY && graph.symbol(id).name() == "main"
}

/// The seeds' files that exist but whose effect the graph cannot show.
pub(super) fn opaque_files(code: Codebase<'_>, seeds: &[Seed]) -> Vec<String> {
    let holds_no_code = |path: &&str| Language::of(path).is_none_or(|language| !language.is_code());
    let paths = seeds.iter().filter_map(|seed| match seed {
        Seed::Symbol(id) => code.graph.symbol(*id).file().filter(|file| !is_code(file)).map(FileView::path),
        Seed::Absent(Absent { path, kind, .. }) => {
            let is_skipped =
                *kind == Kind::File && code.graph.file_at(path).is_none_or(FileView::is_text) && code.tree.has(path);
            Some(path.as_str()).filter(|path| is_skipped || holds_no_code(path))
        }
        Seed::Requirements { .. } => None,
    });
    paths.filter(|path| Requirements::at(path).is_none()).sorted().dedup().map(str::to_owned).collect()
}
