//! Contracts on seeded random projects, held against plain searches. `tests/scenarios/gate-*` pin their rows.

use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::support::Project;

type Imports = BTreeSet<(usize, usize)>;

/// A project with a module in each of so many folders, and which of them imports which.
fn tangle(seed: u8, folders: usize) -> (Project, Imports) {
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    let mut any = || rng.next_u32() as usize % folders;
    let imports: Imports = (0..folders * 2).map(|_| (any(), any())).filter(|(from, to)| from != to).collect();
    let text = |from| imports.iter().filter(|it| it.0 == from).map(|(_, to)| format!("import f{to}.m\n")).join("");
    (Project::new(&(0..folders).map(|n| format!("-- f{n}/m.py --\n{}", text(n))).join("")), imports)
}

fn reaches(imports: &Imports, from: usize, to: usize) -> bool {
    let mut reached = BTreeSet::new();
    let mut waiting = vec![from];
    while let Some(node) = waiting.pop() {
        waiting.extend(imports.iter().filter(|it| it.0 == node && reached.insert(it.1)).map(|it| it.1));
    }
    reached.contains(&to)
}

fn has_cycle(imports: &Imports) -> bool {
    imports.iter().any(|&(from, _)| reaches(imports, from, from))
}

#[test]
fn a_cut_ends_every_cycle_and_no_smaller_one_does() {
    for (seed, folders) in [(1, 5), (2, 6), (3, 7), (4, 7), (5, 40)] {
        let (project, imports) = tangle(seed, folders);
        let rows = project.rows("folder_cycles");
        let ties = rows.iter().flat_map(|row| row["cut"].as_array().unwrap()).map(|tie| tie.as_str().unwrap());
        let ends = |tie: &str| tie.split(" -> ").map(|end| end[1..].parse().unwrap()).collect_tuple().unwrap();
        let cut: Imports = ties.map(ends).collect();
        assert!(!has_cycle(&(&imports - &cut)), "seed {seed}");
        if folders < 10 && !cut.is_empty() {
            let mut smaller = imports.iter().copied().combinations(cut.len() - 1).map(Imports::from_iter);
            assert!(smaller.all(|other| has_cycle(&(&imports - &other))), "seed {seed}");
        }
    }
}

#[test]
fn indirect_layers_fail_just_when_a_lower_one_reaches_a_higher_one() {
    for seed in 0..8 {
        let (project, imports) = tangle(seed, 10);
        let is_broken = [(1, 0), (2, 0), (2, 1)].iter().any(|&(from, to)| reaches(&imports, from, to));
        let rows = project.rows("layers(:in(f0/), :in(f1/), :in(f2/), indirect=true)");
        assert_eq!(!rows.is_empty(), is_broken, "seed {seed}");
        for row in rows {
            let number = |id: &serde_json::Value| id.as_str().unwrap()[1..2].parse::<usize>().unwrap();
            let chain = row["chain"].as_array().unwrap().iter().map(number).collect_vec();
            assert!(chain.windows(2).all(|step| imports.contains(&(step[0], step[1]))), "seed {seed}: {chain:?}");
        }
    }
}
