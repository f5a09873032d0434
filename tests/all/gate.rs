//! `tql run` as a gate: exit codes, reports, baselines, `--since` and `tql: allow`.

use serde_json::{Value, json};

use crate::support::Project;

const RULES: &str = "
-- .tql/rules.tql --
/// The UI goes through the service layer.
deny ui_db = sites(calls, from=:in(shop/ui/), to=:in(shop/db.py));
";
const BASELINE: [&str; 2] = ["--baseline", "known.json"];
const UPDATE: [&str; 3] = ["--baseline", "known.json", "--update-baseline"];
const VIEW: &str = "shop/ui/view.py";

/// The exit code, the lines of the findings, and the notes.
#[track_caller]
fn run(project: &Project, args: &[&str]) -> (i32, Vec<u64>, String) {
    let run = project.run(&[&["run", "--format", "json"], args].concat());
    let envelope: Value = serde_json::from_str(&run.stdout).unwrap();
    let lines: Vec<_> = envelope["rows"].as_array().unwrap().iter().filter_map(|row| row["line"].as_u64()).collect();
    assert_eq!(envelope["verdict"], ["SAFE", "UNSAFE", "ERROR"][run.code as usize], "{envelope}");
    (run.code, lines, format!("{} {}", envelope["notes"], envelope["error"]))
}

fn edit(project: &Project, path: &str, old: &str, new: &str) {
    let text = project.read(path);
    assert!(text.contains(old));
    project.write(path, text.replacen(old, new, 1));
}

#[test]
fn only_deny_fails_and_a_broken_rule_cannot_pass() {
    for (rule, code) in
        [("deny a = #ping;", 1), ("warn a = #ping;", 0), ("deny a = #ping:test;", 0), ("deny a = #gone;", 2)]
    {
        let project = Project::shop();
        project.write("rule.tql", rule);
        for format in ["text", "json", "jsonl", "csv", "sarif", "github", "junit", "html"] {
            assert_eq!(project.run(&["run", "rule.tql", "--format", format]).code, code, "{rule} as {format}");
        }
    }
    assert_eq!(Project::shop().run(&["run"]).code, 2, "no rules is no pass");
}

#[test]
fn a_baseline_forgives_old_findings_wherever_they_move() {
    let project = Project::shop().with(RULES);
    assert!(run(&project, &BASELINE).2.contains("--update-baseline"));
    assert_eq!(run(&project, &UPDATE).0, 0);
    let stored = json!({"version": 1, "rules": {"ui_db": {"shop/ui/view.py::show -> shop/db.py::read_row": 1}}});
    assert_eq!(project.read("known.json"), format!("{stored:#}\n"));

    edit(&project, VIEW, "from shop import db", "\n\nfrom shop import db");
    assert_eq!(run(&project, &BASELINE).0, 0);
    edit(&project, VIEW, "    return db.read_row(key)", "    db.read_row(key)\n    return db.read_row(key)");
    let (code, lines, notes) = run(&project, &[&BASELINE[..], &["--limit", "1"]].concat());
    assert!(code == 1 && lines == [13] && notes.contains("1 in the baseline"), "{lines:?} {notes}");
}

#[test]
fn mended_findings_are_reported_and_then_dropped() {
    let project = Project::shop().with(RULES);
    let saved =
        "\u{feff}{\"version\": 1, \"rules\": {\r\n\"other\": {\"a.py\": 1}, \"ui_db\": {\"shop/old.py::f -> g\": 1}}}";
    project.write("known.json", saved);
    let (code, _, notes) = run(&project, &BASELINE);
    assert!(
        code == 1 && notes.contains("no longer found: shop/old.py::f -> g") && notes.contains("did not run: other"),
        "{notes}"
    );
    run(&project, &UPDATE);
    assert!(!project.read("known.json").contains("old.py") && project.read("known.json").contains("other"));
}

#[test]
fn a_file_that_is_no_baseline_is_never_overwritten() {
    for text in ["{\"name\": \"package\"}", "<<<<<<< HEAD", "{\"version\": 99, \"rules\": {}}"] {
        let project = Project::shop().with(RULES);
        project.write("known.json", text);
        assert_eq!((run(&project, &UPDATE).0, project.read("known.json").as_str()), (2, text));
    }
}

#[test]
fn a_baseline_does_not_hide_files_that_were_skipped() {
    let project = Project::shop().with(RULES);
    run(&project, &UPDATE);
    project.write("shop/ui/binary.py", [0; 4096]);
    let (code, _, notes) = run(&project, &BASELINE);
    assert!(code == 2 && notes.contains("binary.py"), "{notes}");
}

#[test]
fn since_counts_only_changed_lines() {
    let project = Project::shop().with(RULES);
    assert_eq!(run(&project, &["--since", "main"]).0, 2, "without git nothing is known to be old");
    project.commit(2);
    project.git(&["switch", "--create", "feature"]);
    edit(&project, VIEW, "    return checkout", "    db.open_db()\n    return checkout");
    project.commit(1);
    project.write("shop/ui/new.py", "from shop import db\ndb.open_db()\n");
    assert_eq!(run(&project, &["--since", "main"]).1, [2, 6]);
    assert_eq!(run(&project, &["--since", "HEAD"]).1, [2]);
    assert_eq!(run(&project, &["--since", "no-such-branch"]).0, 2);
}

#[test]
fn since_counts_a_symbol_whose_body_changed() {
    let project = Project::shop().with("-- .tql/rules.tql --\ndeny any = .function:in(shop/db.py);");
    project.commit(1);
    edit(&project, "shop/db.py", "    open_db()\n    return key", "    return key");
    assert_eq!(run(&project, &["--since", "HEAD"]).1, [14]);
}

#[test]
fn a_comment_allows_its_own_line_or_the_next() {
    let project = Project::new(
        "-- .tql/rules.tql --
deny calls_f = #f | sites(calls);
-- a.py --
def f(): pass
f()  # tql: allow(calls_f)
f()
# tql: allow(other, calls_f) because it is old
f()
f()  # tql: allow(calls)
f('tql: allow(calls_f)')
-- b.ts --
function f() {}
/* tql: allow(calls_f) */
f(); 
f(); // tql:allow(calls_f)
",
    );
    let (_, lines, notes) = run(&project, &[]);
    assert!(lines == [3, 6, 7] && notes.contains("4 allowed by a comment"), "{lines:?} {notes}");
}

#[test]
fn a_comment_reaches_a_symbol_past_its_decorators() {
    let source = "# tql: allow(any)\n@cache\ndef a(): pass\ndef b(): pass\n";
    let project = Project::new(&format!("-- .tql/rules.tql --\ndeny any = .function;\n-- a.py --\n{source}"));
    assert_eq!(run(&project, &[]).1, [4]);
}

#[test]
fn sarif_fingerprints_outlast_edits_and_tell_twins_apart() {
    let project = Project::shop().with(RULES);
    let fingerprints = || {
        let log: Value = serde_json::from_str(&project.run(&["run", "--format", "sarif"]).stdout).unwrap();
        log["runs"][0]["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(|result| result["partialFingerprints"].clone())
            .collect::<Vec<_>>()
    };
    let before = fingerprints();
    edit(&project, VIEW, "    return db.read_row(key)", "\n    return db.read_row(db.read_row(key))");
    let after = fingerprints();
    assert!(after.len() == 2 && after[0] == before[0] && after[1] != after[0], "{before:?} {after:?}");
}

#[cfg(unix)]
#[test]
fn the_example_hook_stops_a_new_finding_only() {
    let project = Project::shop().with(RULES);
    project.commit(1);
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_tql")).parent().unwrap();
    let hook = || {
        let mut hook = std::process::Command::new("sh");
        hook.arg(crate::support::repository("examples/ci/pre-commit")).current_dir(project.root());
        hook.env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
        hook.env("TQL_CACHE_DIR", project.cache()).output().unwrap().status.code()
    };
    assert_eq!(hook(), Some(0));
    edit(&project, VIEW, "    return checkout", "    db.open_db()\n    return checkout");
    assert_eq!(hook(), Some(1));
}

#[test]
fn a_group_of_clones_is_reported_at_its_first_member() {
    let body = (0..12).map(|step| format!("    total = total * {step} + load(rows, {step})\n")).collect::<String>();
    let project = Project::new("-- .tql/rules.tql --\nwarn copies = clones;\n");
    project.write("a.py", format!("import os\n\ndef one(rows, total):\n{body}\ndef two(rows, total):\n{body}"));
    let report = project.run(&["run", "--format", "github"]).stdout;
    assert!(report.starts_with("::warning file=a.py,line=3,"), "{report}");
}
