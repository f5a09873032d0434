//! An updated index equals a fresh one, and costs what the edit touches.

use std::collections::BTreeMap;
use std::fs::File;
use std::time::Duration;

use itertools::Itertools;
use tql::index::Freshness;

use super::{Dice, assert_same, dump, fresh, open, read, scanned, work};
use crate::support::{Project, data_files, txtar};

/// Edits that know no language, and so suit them all.
pub fn edit(dice: &mut Dice, files: &mut BTreeMap<String, String>, original: &[(String, String)]) -> String {
    let (path, first_text) = dice.pick(original).clone();
    let Some(text) = files.remove(&path) else {
        files.insert(path.clone(), first_text);
        return format!("restore {path}");
    };
    let (other, other_text) = dice.pick(original);
    let word = |dice: &mut Dice, text: &str| {
        let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        dice.pick(&words.filter(|word| !word.is_empty()).chain(["x"]).collect_vec()).to_string()
    };
    let (from, to) = (word(dice, &text), word(dice, other_text));
    let without = |dice: &mut Dice, separator: &str| {
        let gone = dice.below(text.split(separator).count());
        text.split(separator).enumerate().filter(|(index, _)| *index != gone).map(|(_, part)| part).join(separator)
    };
    let (what, path, text) = match dice.below(10) {
        0 => return format!("delete {path}"),
        1 => ("rename", path.rsplit_once('.').map_or(path.clone(), |(stem, end)| format!("{stem}2.{end}")), text),
        2 => ("shift", path, format!("\n\n{text}")),
        3 => ("drop a line of", path, without(dice, "\n")),
        4 => ("drop a paragraph of", path, without(dice, "\n\n")),
        5 => ("replace a word once in", path, text.replacen(&from, &to, 1)),
        6 => ("replace a word throughout", path, text.replace(&from, &to)),
        7 => ("prepend another file to", path, format!("{other_text}\n{text}")),
        8 => ("move", other.clone(), text),
        _ => ("revert", path, first_text),
    };
    files.insert(path.clone(), text);
    format!("{what} {path} ({from}, {to}, {other})")
}

pub fn apply(project: &Project, before: &BTreeMap<String, String>, after: &BTreeMap<String, String>) {
    before.keys().filter(|path| !after.contains_key(*path)).for_each(|path| project.remove(path));
    let changed = after.iter().filter(|(path, text)| before.get(*path) != Some(text));
    changed.for_each(|(path, text)| project.write(path, text));
}

fn survives_edits(name: &str, archive: &str, seed: u64, steps: usize) {
    let (project, original) = (Project::new(archive), txtar::parse(archive).1);
    let mut files: BTreeMap<_, _> = original.iter().cloned().collect();
    let (dice, mut story) = (&mut Dice(seed), format!("{name}, seed {seed}"));
    let index = &mut open(&project, [Freshness::Watch, Freshness::Scan][seed as usize % 2]);
    read(index, |_| ());
    for _ in 0..steps {
        let before = files.clone();
        for _ in 0..1 + dice.below(4) / 3 {
            story += &format!("\n  {}", edit(dice, &mut files, &original));
        }
        apply(&project, &before, &files);
        assert_same(&read(index, dump), &fresh(&project), &story);
    }
}

/// `TQL_TEST_SEEDS=100` makes the search longer.
pub fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("TQL_TEST_SEEDS").map_or(1, |seeds| seeds.parse().unwrap())
}

#[test]
fn updated_equals_fresh() {
    for ((name, archive), seed) in data_files("tests/fixtures", "txtar").iter().cartesian_product(seeds()) {
        survives_edits(name, archive, seed, 20);
    }
}

/// These cases are the hardest that each language has.
#[test]
fn updated_equals_fresh_in_every_language() {
    for ((name, archive), seed) in ["tests/resolution", "tests/routes"]
        .map(|folder| data_files(folder, "txtar"))
        .concat()
        .iter()
        .cartesian_product(seeds())
    {
        survives_edits(name, archive, seed * 1001 + archive.len() as u64, 6);
    }
}

/// What flows to a call is written in other files' bodies, which nothing else depends on.
#[test]
fn updated_equals_fresh_where_values_flow() {
    let cases = data_files("tests/resolution", "txtar");
    for ((name, archive), seed) in cases.iter().filter(|(name, _)| name.contains("flow-")).cartesian_product(seeds()) {
        survives_edits(name, archive, seed + 7, 30);
    }
}

#[test]
fn a_changed_argument_resolves_only_the_files_that_it_flows_to() {
    let app = |rest| format!("from lib import run\ndef one(): pass\ndef two(): pass\ndef main():\n    {rest}\n");
    let project = Project::new("-- lib.py --\ndef run(step):\n    step()\n-- other.py --\nimport app\napp.main()\n");
    project.write("app.py", app("run(one)"));
    let index = &mut open(&project, Freshness::Scan);
    work(index);
    project.write("app.py", app("run(one); print(1)"));
    assert_eq!(work(index)[1], 1, "nothing else flows");
    project.write("app.py", app("run(two)"));
    assert_eq!(work(index)[1], 2, "another function flows");
    assert_same(&read(index, dump), &fresh(&project), "after both");
}

#[test]
fn the_number_of_threads_makes_no_difference() {
    let dumps = ["1", "7"].map(|threads| {
        let project = Project::shop();
        assert!(project.command(&["index"]).env("RAYON_NUM_THREADS", threads).output().unwrap().status.success());
        read(&mut open(&project, Freshness::Frozen), dump)
    });
    assert_same(&dumps[0], &dumps[1], "one thread and seven");
}

#[test]
fn an_edit_resolves_only_the_files_that_read_what_changed() {
    let project = Project::new(
        "-- lib.py --\ndef save():\n    print(1)\n-- user.py --\nfrom lib import save\nsave()\n\
         -- waiting.py --\nfrom lib import load\nload()\n-- stranger.py --\ndef other(): pass\n",
    );
    let index = &mut open(&project, Freshness::Scan);
    assert_eq!(work(index)[1], 4);
    project.write("lib.py", "\n\ndef save():\n    print(2)\n    print(3)\n");
    assert_eq!(work(index)[1], 1, "a body changed");
    project.write("lib.py", "def load(): pass\ndef save():\n    print(2)\n");
    assert!((2..4).contains(&work(index)[1]), "a function appeared");
    assert_same(&read(index, dump), &fresh(&project), "after both");
}

#[test]
fn settled_files_are_not_read_and_no_edit_hides_behind_its_time() {
    let project = Project::new("-- a.py --\ndef one(): pass\n-- b.py --\n");
    let path = project.root().join("a.py");
    let modified = path.metadata().unwrap().modified().unwrap();
    let sneak_in = |name: &str| {
        project.write("a.py", format!("def {name}(): pass\n"));
        File::options().write(true).open(&path).unwrap().set_modified(modified).unwrap();
        assert_eq!(scanned(&project, |graph| graph.named(name).len()), 1);
    };
    sneak_in("two");
    sneak_in("six");
    std::thread::sleep(Duration::from_millis(2100));
    scanned(&project, |_| ());
    assert_eq!(work(&mut open(&project, Freshness::Scan)), [0, 0]);
    // Only Unix has a change time that cannot be set back.
    #[cfg(unix)]
    sneak_in("ten");
}
