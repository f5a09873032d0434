//! The quality analyses. `tests/language/quality.txtar` pins their rows and messages.
//!
//! In `tests/quality/*.txtar` a comment marks each line that has a finding, and any other finding is a failure.

use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::Value;

use crate::support::{Project, data_files, txtar};

/// Holds the rows of `query` to the lines that end in `marker: VALUE`, in the archives named after the marker.
fn check(marker: &str, query: &str, field: &str) {
    let archives = data_files("tests/quality", "txtar").into_iter().filter(|(name, _)| name.starts_with(marker));
    for (name, archive) in archives {
        let mut marked = BTreeSet::new();
        for (path, text) in txtar::parse(&archive).1 {
            for (line, number) in text.lines().zip(1..) {
                let values = line.split_once(&format!(" {marker}: ")).map_or("", |(_, values)| values);
                marked.extend(values.split_whitespace().map(|value| format!("{path}:{number} {value}")));
            }
        }
        let describe = |row: &Value| format!("{}:{} {}", row["file"], row["line"], row[field]).replace('"', "");
        let found: BTreeSet<_> = Project::new(&archive).rows(query).iter().map(describe).collect();
        let (missed, noisy) = (&marked - &found, &found - &marked);
        assert!(!marked.is_empty() && marked == found, "{name}: missed {missed:#?}, and wrongly found {noisy:#?}");
    }
}

#[test]
fn dead_code_is_found_and_live_code_is_not() {
    check("dead", ":dead", "name");
}

#[test]
fn in_an_application_what_frameworks_and_tools_reach_is_alive() {
    check("unused", ":dead(api=false)", "name");
}

#[test]
fn unreachable_statements_are_found_with_their_reason() {
    check("unreachable", "unreachable", "reason");
}

#[test]
fn classes_fall_into_parts() {
    check("lcom", ".class | select(file, line, lcom)", "lcom");
}

#[test]
fn classes_count_the_types_that_they_use() {
    check("cbo", ".class | select(file, line, cbo)", "cbo");
}

#[test]
fn cached_syntax_follows_edits() {
    let project = Project::new("-- a.py --\ndef f():\n    return 1\n    g()\n-- b.py --\ndef g():\n    pass\n");
    assert_eq!(project.column("unreachable", "file"), ["a.py"]);
    project.write("b.py", project.read("a.py").replace('\n', "\r\n"));
    project.write("a.py", "def f():\n    g()\n");
    assert_eq!(project.column("unreachable", "name"), ["g()"]);
    assert_eq!(project.column("unreachable", "file"), ["b.py"]);
}

#[test]
fn hotspots_are_scored_where_there_is_history() {
    let branches = (0..12).map(|n| format!("    if x == {n}:\n        print(x)\n")).join("");
    let project = Project::new(&format!("-- a.py --\ndef main(x):\n{branches}"));
    assert_eq!(project.rows("health")[0]["hotspots"], Value::Null);
    project.commit(200);
    assert_eq!(project.rows("health")[0]["hotspots"], 100);
    project.write("a.py", project.read("a.py") + "    return x\n");
    assert_eq!(project.rows("health")[0]["hotspots"], 0);
}

/// Writes Python that looks like nothing else it has written.
struct Writer(TestRng);

impl Writer {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn expression(&mut self, depth: usize) -> String {
        const FORMS: [&str; 10] = [
            "A + B",
            "A * B",
            "A.get(B)",
            "[A, B]",
            "A[B]",
            "(A or B)",
            "{A: B}",
            "len(A) - B",
            "(A < B)",
            "max(A, key=B)",
        ];
        match depth {
            0 => format!("v{}", self.below(500)),
            _ => {
                let (form, shallower) = (FORMS[self.below(FORMS.len())], self.below(depth));
                form.replace('A', &self.expression(depth - 1)).replace('B', &self.expression(shallower))
            }
        }
    }

    fn statement(&mut self) -> String {
        const FORMS: [&str; 6] =
            ["N = A", "N += A", "if A:\n        return N", "for N in A:\n        yield N", "assert A, N", "N.add(A)"];
        let (form, depth) = (FORMS[self.below(FORMS.len())], 1 + self.below(2));
        format!("    {}\n", form.replace('A', &self.expression(depth)).replace('N', &self.expression(0)))
    }
}

#[test]
fn planted_copies_are_found_with_their_type() {
    const FUNCTIONS: usize = 300;
    const COPIES: usize = 90;
    let mut writer = Writer(TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]));
    let (mut originals, mut copies, mut planted) = (String::new(), String::new(), BTreeSet::new());
    for n in 0..FUNCTIONS {
        let mut body = (0..12 + writer.below(20)).map(|_| writer.statement()).collect_vec();
        originals += &format!("def f{n}(x):\n{}\n", body.concat());
        let likeness = ["exact", "renamed", "near_miss"][n % 3];
        match likeness {
            "exact" => body.insert(1, "\n    # A comment changes nothing.\n".into()),
            "renamed" => body.iter_mut().for_each(|statement| *statement = statement.replace('v', "w")),
            _ => {
                body.remove(writer.below(body.len()));
                (0..2).for_each(|_| body.insert(writer.below(body.len()), writer.statement()));
            }
        }
        if n < COPIES {
            copies += &format!("def g{n}(x):\n{}\n", body.concat());
            planted.insert(format!("{likeness} [a.py::f{n},b.py::g{n}]"));
        }
    }
    let rows = Project::new(&format!("-- a.py --\n{originals}-- b.py --\n{copies}")).rows("clones");
    let found: BTreeSet<_> =
        rows.iter().map(|row| format!("{} {}", row["type"], row["members"]).replace('"', "")).collect();
    assert_eq!(&found - &planted, BTreeSet::new());
    assert!(found.len() * 100 >= COPIES * 95, "missed {:#?}", &planted - &found);
}

#[test]
fn planted_blocks_are_found_with_their_lines() {
    const COPIES: usize = 60;
    let mut writer = Writer(TestRng::from_seed(RngAlgorithm::ChaCha, &[8; 32]));
    let (mut files, mut planted) = ([String::new(), String::new()], BTreeSet::new());
    for n in 0..COPIES {
        let (mut block, mut ranges) = ((0..8).map(|_| writer.statement()).collect_vec(), Vec::new());
        for (name, file) in ["a", "b"].into_iter().zip(&mut files) {
            *file += &format!("def {name}{n}(x):\n{}", (0..12).map(|_| writer.statement()).join(""));
            let first = file.lines().count() + 1;
            *file += &block.concat();
            ranges.push(format!("{name}.py:{first}-{}", file.lines().count()));
            *file += &(0..12).map(|_| writer.statement()).join("");
            block.splice(4..4, (n % 2 == 1).then(|| writer.statement()));
        }
        planted.insert(format!("{} [{}]", ["exact", "near_miss"][n % 2], ranges.join(",")));
    }
    let rows = Project::new(&format!("-- a.py --\n{}-- b.py --\n{}", files[0], files[1])).rows("clones");
    let found: BTreeSet<_> =
        rows.iter().map(|row| format!("{} {}", row["type"], row["ranges"]).replace('"', "")).collect();
    assert_eq!(found, planted);
}

#[test]
fn a_chain_of_small_changes_is_not_one_group() {
    let mut writer = Writer(TestRng::from_seed(RngAlgorithm::ChaCha, &[9; 32]));
    let statements = (0..80).map(|_| writer.statement()).collect_vec();
    let functions = statements.windows(20).step_by(2).enumerate();
    let file = functions.map(|(n, body)| format!("def f{n}(x):\n{}", body.concat())).join("");
    let project = Project::new(&format!("-- a.py --\n{file}"));
    assert_eq!(project.rows("clones | where(unit = function) | ungroup").len(), 31);
    assert_eq!(project.rows("clones | where(unit = function and size > 6)"), Vec::<Value>::new());
}

#[test]
fn a_crowd_of_copies_is_one_group() {
    let mut writer = Writer(TestRng::from_seed(RngAlgorithm::ChaCha, &[10; 32]));
    let block = (0..6).map(|_| writer.statement()).join("");
    let file = (0..300).map(|n| format!("import m{n}\nif x:\n{block}")).join("");
    assert_eq!(
        Project::new(&format!("-- a.py --\n{file}")).rows("clones | select(size)"),
        [serde_json::json!({"size": 300})]
    );
}

#[test]
fn rewritten_functions_are_semantic_clones() {
    let archives = data_files("tests/quality", "txtar").into_iter().filter(|(name, _)| name.starts_with("semantic"));
    for (name, archive) in archives {
        let project = Project::new(&archive);
        let copy = |id: &String| {
            let original = id.strip_suffix("_again").or_else(|| id.strip_suffix("Again"))?;
            let is_missed = txtar::parse(&archive).0.contains(original);
            (!is_missed).then(|| format!("semantic [{original},{id}]"))
        };
        let planted: BTreeSet<_> = project.column(".function", "id").iter().filter_map(copy).collect();
        let describe = |row: &Value| format!("{} {}", row["type"], row["members"]).replace('"', "");
        let found: BTreeSet<_> = project.rows("clones").iter().map(describe).collect();
        assert!(
            !planted.is_empty() && found == planted,
            "{name}: missed {:#?}, and wrongly found {:#?}",
            &planted - &found,
            &found - &planted
        );
    }
}

#[test]
fn health_scores_only_what_there_is_to_judge() {
    let project = Project::new("-- a.py --\ndef main():\n    return 1\nmain()\n");
    let card = &project.rows("health")[0];
    for category in ["coupling", "cohesion", "dependencies", "rules", "hotspots"] {
        assert_eq!(card[category], Value::Null, "{category}");
    }
    project.write(".tql/rules.tql", "deny long = .function[lines>50];");
    assert_eq!(project.rows("health")[0]["rules"], 100);
}
