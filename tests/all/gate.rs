//! `tql run` as a gate: exit codes, reports, baselines, `--since` and `tql: allow`.

use serde_json::{Value, json};

use crate::support::{Project, txtar};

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

/// The exit code, and each answer's envelope.
fn run_all(project: &Project, args: &[&str]) -> (i32, Vec<Value>) {
    let run = project.run(&[&["run", "--format", "json"], args].concat());
    (run.code, run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn verdicts(answers: &[Value]) -> Vec<String> {
    let said = |answer: &Value| {
        format!("{} {}", answer["rule"]["name"].as_str().unwrap_or("?"), answer["verdict"].as_str().unwrap())
    };
    answers.iter().map(said).collect()
}

fn sarif(run: &crate::support::Run) -> Value {
    serde_json::from_str::<Value>(&run.stdout).unwrap()["runs"][0].take()
}

fn branches(count: usize) -> String {
    format!("def f(x):\n{}", "    if x: pass\n".repeat(count))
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
    let stored = json!({"version": 2, "rules": {"ui_db": {"shop/ui/view.py::show -> shop/db.py::read_row": 1}}});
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
fn since_counts_only_new_findings() {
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
            .map(|result| result["partialFingerprints"]["tql/v1"].clone())
            .collect::<Vec<_>>()
    };
    let before = fingerprints();
    edit(&project, VIEW, "    return db.read_row(key)", "\n    return db.read_row(db.read_row(key))");
    let after = fingerprints();
    assert!(after.len() == 2 && after[0] == before[0] && after[1] != after[0], "{before:?} {after:?}");
}

#[cfg(unix)]
#[test]
fn the_example_hook_checks_what_is_staged() {
    let project = Project::shop().with(RULES);
    project.commit(1);
    let hook = project.root().join(".git/hooks/pre-commit");
    std::fs::create_dir_all(hook.parent().unwrap()).unwrap();
    std::os::unix::fs::symlink(crate::support::repository("examples/ci/pre-commit"), hook).unwrap();
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_tql")).parent().unwrap();
    let commits = |args: &[&str]| {
        let mut git = std::process::Command::new("git");
        git.args(["-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "--allow-empty", "-m", "x"])
            .args(args);
        git.env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap())).current_dir(project.root());
        git.env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_CONFIG_GLOBAL", project.home().join(".gitconfig"));
        let output = git.env("TQL_CACHE_DIR", project.cache()).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(said.contains(if output.status.success() { "ok ui_db" } else { "deny ui_db" }), "{said}");
        output.status.success()
    };
    let clean = project.read(VIEW);
    assert!(commits(&[]), "an old finding stops nothing");
    edit(&project, VIEW, "    return checkout", "    db.open_db()\n    return checkout");
    assert!(commits(&[]), "nor does one that is not staged");
    assert!(!commits(&["--all"]) && !commits(&[VIEW]));
    project.git(&["add", "--all"]);
    project.write(VIEW, &clean);
    assert!(!commits(&[]), "the mend is not staged");
    assert_eq!(project.read(VIEW), clean);
    assert!(commits(&["--all"]));
}

#[test]
fn a_group_of_clones_is_reported_at_its_first_member() {
    let body = (0..12).map(|step| format!("    total = total * {step} + load(rows, {step})\n")).collect::<String>();
    let project = Project::new("-- .tql/rules.tql --\nwarn copies = clones;\n");
    project.write("a.py", format!("import os\n\ndef one(rows, total):\n{body}\ndef two(rows, total):\n{body}"));
    let report = project.run(&["run", "--format", "github"]).stdout;
    assert!(report.starts_with("::warning file=a.py,line=3,"), "{report}");
}

#[test]
fn rules_in_subfolders_run() {
    let project = Project::shop().with(
        "-- .tql/top.tql --\nlet wanted = #ping;\ndeny top = #ping:test;
-- .tql/a/b/deep.TQL --\nlet wanted = #ping:test;\ndeny deep = $wanted;",
    );
    let (code, answers) = run_all(&project, &[]);
    assert_eq!((code, verdicts(&answers)), (1, vec!["deep UNSAFE".into(), "top SAFE".into()]));
}

#[test]
fn a_faulty_rule_fails_the_run_and_stops_no_other() {
    for (faulty, name) in [
        ("deny bad = :in(nowhere/);", "bad"),
        ("deny bad = .function | no_such_stage;", "bad"),
        ("deny bad = .function[lines>1;", "?"),
        ("deny = ;", "?"),
        ("use \"gone.tql\";", "?"),
    ] {
        let project = Project::shop();
        project.write(".tql/rules.tql", format!("{faulty}\ndeny sound = #ping;\nwarn quiet = #ping:test;"));
        let (code, answers) = run_all(&project, &[]);
        let mut expected = [format!("{name} ERROR"), "sound UNSAFE".into(), "quiet SAFE".into()];
        let mut verdicts = verdicts(&answers);
        expected.sort();
        verdicts.sort();
        assert_eq!((code, verdicts), (2, expected.into()), "{faulty}");
        for (format, sign) in [
            ("text", "1 could not run"),
            ("github", "title=tql"),
            ("junit", "<error"),
            ("sarif", "\"executionSuccessful\": false"),
        ] {
            let run = project.run(&["run", "--format", format]);
            assert!(run.code == 2 && run.stdout.contains(sign) && run.stdout.contains("walk.py"), "{faulty}: {run:?}");
            assert!(run.stderr.contains("rules.tql:1"), "{faulty}: {run:?}");
        }
        assert!(run_all(&project, &UPDATE).0 == 2 && !project.root().join("known.json").exists());
    }
}

#[test]
fn a_file_with_nothing_to_run_is_an_error() {
    let project =
        Project::shop().with("-- names.tql --\nlet a = #ping;\n-- rule.tql --\nwarn b = $a;\n-- empty.tql --\n// deny");
    for (files, code) in [(&["names.tql"][..], 2), (&["empty.tql"], 2), (&["names.tql", "rule.tql"], 0)] {
        assert_eq!(project.run(&[&["run"], files].concat()).code, code, "{files:?}");
    }
}

#[test]
fn allow_in_a_string_allows_nothing() {
    let project = Project::new(include_str!("../rules/allow.txtar"));
    let (_, answers) = run_all(&project, &[]);
    let rows = answers[0]["rows"].as_array().unwrap();
    let found: Vec<_> = rows.iter().map(|row| row["text"].as_str().unwrap()).collect();
    let source = txtar::parse(include_str!("../rules/allow.txtar")).1;
    let expected = source.iter().flat_map(|(_, text)| text.lines()).filter(|line| line.contains("FOUND")).count();
    assert!(found.len() == expected && found.iter().all(|line| line.contains("FOUND")), "{found:#?}");
}

#[test]
fn a_baseline_holds_a_finding_to_the_measure_that_was_tested() {
    for rule in [
        ".function[complexity>10]",
        ".function:not([complexity<=10]) | select(name)",
        ".function | exclude(10 >= complexity) | sort(by=name)",
        ".function | add(size=lines * 2) | where(size > 10) | select(id)",
        ".function | where(complexity > params + 5)",
        ".function | add(share=1 / lines) | where(share < 0.1)",
        ".function[lines>500] | union(.function[complexity>10])",
        ".function | group(by=file, total=sum(complexity)) | where(total > 10)",
        "grep(\"pass$\") | count | where(count > 10)",
        "grep(\"pass$\") | group(by=file)",
    ] {
        let project = Project::new(&format!("-- .tql/rules.tql --\ndeny knots = {rule};"));
        project.write("a.py", branches(12));
        assert_eq!(run(&project, &UPDATE).0, 0, "{rule}");
        for (count, code) in [(12, 0), (11, 0), (13, 1)] {
            project.write("a.py", branches(count));
            let (actual, _, notes) = run(&project, &BASELINE);
            assert!(actual == code && notes.contains("worse than") == (code == 1), "{rule} at {count}: {notes}");
        }
    }
}

#[test]
fn a_measure_may_grow_while_it_is_within_its_limit() {
    let project = Project::new("-- .tql/rules.tql --\ndeny big = .function[complexity>10], .function[lines>20];");
    project.write("a.py", branches(12));
    run(&project, &UPDATE);
    assert!(project.read("known.json").contains("\n      \"a.py::f\": [{\"complexity\": 13, \"lines\": 13}]\n"));
    for (more, code) in [(5, 0), (50, 1)] {
        project.write("a.py", branches(12) + &"    x += 1\n".repeat(more));
        assert_eq!(run(&project, &BASELINE).0, code);
    }
}

#[test]
fn a_baseline_of_version_1_holds_and_is_migrated() {
    let project = Project::new(include_str!("../rules/baseline-1.txtar"));
    let stored = project.read("known.json");
    let (code, answers) = run_all(&project, &BASELINE);
    let notes = json!(answers).to_string();
    assert!(code == 0 && notes.contains("no measure") && !notes.contains("no longer found"), "{notes}");
    assert_eq!(project.read("known.json"), stored);

    let rules = project.read(".tql/rules.tql");
    project.write(".tql/rules.tql", rules.lines().next().unwrap());
    run_all(&project, &UPDATE);
    let mut expected: Value = serde_json::from_str(&stored).unwrap();
    expected["version"] = json!(2);
    expected["rules"]["knots"]["ui/view.py::show"] = json!([{"complexity": 3}]);
    assert_eq!(serde_json::from_str::<Value>(&project.read("known.json")).unwrap(), expected);

    project.write(".tql/rules.tql", rules);
    project.write("db/0.go", "package db\n");
    assert_eq!(run_all(&project, &BASELINE).0, 0, "a package's new file is no new import");
    edit(&project, "ui/view.py", "import read, write", "import read, write, drop");
    assert_eq!(run_all(&project, &BASELINE).0, 1);
}

#[test]
fn neither_a_baseline_nor_a_rule_finds_itself() {
    let project = Project::new(
        "-- .tql/rules.tql --
deny todo = grep(\"TODO\");
deny counted = grep(\"FIX[M]E\") | count | where(count > 0);
deny fixme = grep(\"FIX[M]E\");
deny unused = .function:dead;
deny keys = .key;
-- a.py --
def _forgotten(): pass  # TODO FIXME
",
    );
    let totals =
        |args| run_all(&project, args).1.iter().map(|answer| answer["total"].as_u64().unwrap()).collect::<Vec<_>>();
    assert_eq!(totals(&[]), [1, 1, 1, 1, 0]);
    run_all(&project, &UPDATE);
    assert_eq!(totals(&[]), [1, 1, 1, 1, 0]);
    assert_eq!(totals(&BASELINE), [0; 5]);
}

#[test]
fn sarif_has_the_line_hashes_that_github_computes() {
    let project = Project::new("-- .tql/rules.tql --\nwarn lines = .file:in(a.py) | grep(\"^\");");
    let hashes = |text: &str| {
        project.write("a.py", text);
        let run = sarif(&project.run(&["run", "--format", "sarif"]));
        let results = run["results"].as_array().unwrap().iter();
        results
            .map(|result| result["partialFingerprints"]["primaryLocationLineHash"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let expected = ["271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1", "a23a3dc5e078b07b:1"];
    assert_eq!(hashes(" a\nb\n  \t\tc\n d"), expected);
    assert_eq!(hashes("a\r\nb\r\nc\r\nd"), expected);
    assert_eq!(hashes(&"Lorem ipsum dolor sit amet.\n".repeat(10))[5..7], ["a7f2ff13bc495cf2:6", "a7f2ff1481e87703:1"]);
}

#[test]
fn sarif_keeps_to_the_limits_of_github() {
    let rules = format!("/// {}\nwarn many = grep(\"^#\");\ndeny few = .function;", "long ".repeat(300));
    let project = Project::new(&format!("-- .tql/rules.tql --\n{rules}"));
    project.write("a.py", "#\n".repeat(25_010) + "def f(): pass\n");
    let run = project.run(&["run", "--format", "sarif"]);
    let log = sarif(&run);
    let results = log["results"].as_array().unwrap();
    assert!(results.len() == 25_000 && results[24_999]["ruleId"] == "few" && run.stderr.contains("at most 25000"));
    for text in ["shortDescription", "fullDescription"] {
        assert_eq!(log["tool"]["driver"]["rules"][0][text]["text"].as_str().unwrap().chars().count(), 1024);
    }
}

#[test]
fn reports_give_every_finding_a_path_from_the_top_of_the_repository() {
    let project = Project::new(
        "-- app/.tql/rules.tql --
warn own = .function;
warn grouped = .function | group(by=file);
warn counted = .file | count;
warn outside = .external#os;
warn faulty = #gone;
-- app/a b.py --
import os
def f(): pass
",
    );
    project.commit(1);
    let report = |format| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tql"));
        command.args(["-C", "app", "run", "--format", format]).current_dir(project.root());
        String::from_utf8(command.env("TQL_CACHE_DIR", project.cache()).output().unwrap().stdout).unwrap()
    };
    let log: Value = serde_json::from_str(&report("sarif")).unwrap();
    let places = log["runs"][0]["results"].as_array().unwrap().iter().map(|result| {
        let place = &result["locations"][0]["physicalLocation"];
        format!("{}:{}", place["artifactLocation"]["uri"].as_str().unwrap(), place["region"]["endLine"])
    });
    assert_eq!(
        places.collect::<Vec<_>>(),
        ["app/a%20b.py:2", "app/a%20b.py:1", "app/.tql/rules.tql:3", "app/.tql/rules.tql:4"]
    );
    let annotations = report("github");
    assert!(annotations.starts_with("::error file=app/.tql/rules.tql,line=5,"), "{annotations}");
    assert!(annotations.contains("file=app/a b.py,line=2,col=5,title=own::app/a b.py:2:5: "), "{annotations}");
    assert!(report("junit").contains("file=\"app/a b.py\""));
}

#[test]
fn control_codes_are_spelled_out() {
    let project = Project::new("");
    project.write(".tql/rules.tql", "/// Ring \u{7} here.\nwarn all = grep(\"a.*z\") | add(found=name);");
    project.write("a.py", "# a\u{1b}[2J\u{202e}z\n");
    for format in ["csv", "github"] {
        let report = project.run(&["run", "--format", format]).stdout;
        assert!(report.contains("a\\u{1b}[2J\\u{202e}z") && !report.contains(['\u{1b}', '\u{7}']), "{report}");
    }
}
