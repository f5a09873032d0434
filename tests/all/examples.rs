//! `tql test`, and the report of `allow` comments that excuse nothing.

use crate::support::Project;

const EXAMPLES: &str = ".tql/rules.tqltest";

/// The project, with one edit to its examples.
fn project(old: &str, new: &str) -> Project {
    let project = Project::new(include_str!("../rules/examples.txtar"));
    let text = project.read(EXAMPLES).replace("==", "--");
    assert!(text.contains(old));
    project.write(EXAMPLES, text.replacen(old, new, 1));
    project
}

#[test]
fn findings_are_held_to_the_marks() {
    for (old, new, code, said) in [
        ("", "", 0, "note: no example expects a finding of no_expect, untried"),
        ("import service  # tql: ok", "import db.rows  # tql: ok", 1, ":3: `ui_db` finds what is not expected"),
        ("    read()\n", "    pass\n", 1, ".tql/rules.tqltest:7: `ui_db` finds nothing here"),
        ("def read(): pass", "read = 1", 1, ":1: `crowded` finds nothing here"),
        ("expect(idle)", "expect(idel)", 2, "did you mean `idle`"),
        ("-- service.py", "-- ../service.py", 2, "needs a plain path"),
        ("-- service.py", "-- .git/config", 2, "needs a plain path"),
        ("-- service.py", "-- db/rows.py", 2, "given twice"),
    ] {
        let run = project(old, new).run(&["test"]);
        assert!(run.code == code && (run.stdout.clone() + &run.stderr).contains(said), "{new}: {run:?}");
    }
}

#[test]
fn examples_are_read_as_they_are_saved_and_are_no_part_of_the_project() {
    let project = project("", "");
    project.write(EXAMPLES, format!("\u{feff}{}", project.read(EXAMPLES).replace('\n', "\r\n")));
    assert_eq!(project.run(&["test"]).code, 0);
    assert!(project.rows("grep('service')").is_empty());
}

#[test]
fn a_run_that_tests_nothing_does_not_pass() {
    let project = project("", "");
    project.write(EXAMPLES, "-- a.py --\n");
    assert_eq!(project.run(&["test"]).code, 2);
    project.remove(EXAMPLES);
    assert_eq!(project.run(&["test"]).code, 2);
}

#[test]
fn examples_elsewhere_test_the_script_beside_them() {
    let project = project("", "");
    project.write("ci/own.tql", "deny own = .class;");
    project.write("ci/own.tqltest", "-- a.py --\nclass A: pass  # tql: expect(own)\n");
    assert_eq!(project.run(&["test", "ci/own.tqltest"]).code, 0);
}

#[test]
fn comments_that_excuse_nothing_are_noted_or_denied() {
    let project = project("", "");
    let run = project.run(&["run"]);
    assert!(run.code == 0 && run.stdout.contains("no finding for 1 `allow` comment: ui/a.py:1\n"), "{run:?}");
    assert!(run.stdout.contains("no rule for 1 `allow` comment: ui/a.py:2 (misspelt)"), "{run:?}");
    let run = project.run(&["run", "--deny-unused-allows", "--format", "github"]);
    assert!(run.code == 1 && run.stdout.matches("title=unused_allow").count() == 2, "{run:?}");
    // A script knows nothing of the comments for other rules.
    project.write("other.tql", "deny other = .class;");
    assert_eq!(project.run(&["run", "other.tql", "--deny-unused-allows"]).code, 0);
}
