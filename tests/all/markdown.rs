//! `--format markdown` on hostile and on large input. `tests/output/reports.txtar` pins its layout.

use itertools::Itertools;

use crate::support::Project;

/// A line without its code spans, as CommonMark finds them.
fn outside_code(line: &str) -> String {
    let runs = line.chars().chunk_by(|&c| c == '`').into_iter().map(|(_, run)| run.collect::<String>()).collect_vec();
    let (mut outside, mut at) = (String::new(), 0);
    while let Some(run) = runs.get(at) {
        match runs[at + 1..].iter().position(|other| run.starts_with('`') && other == run) {
            Some(length) => at += length + 1,
            None => outside += run,
        }
        at += 1;
    }
    outside
}

#[test]
fn users_text_stays_text() {
    let hostile = "`|<b> ``` @all #12 ![x](https://a.example) :smile: *x* \\| $x$ &amp; www.a.example`` `";
    let project = Project::new(&format!("-- @all.py --\ndef f():\n    '{hostile}'\n"));
    let script = format!("/// - {hostile}\n/// `@all`@all\nwarn r = grep('all'); .function | select(file, doc);");
    let run = project.run(&["query", &script, "--format", "markdown"]);
    assert!(run.stdout.matches("@all #12").count() == 3, "{run:?}");
    for line in run.stdout.lines() {
        let outside = outside_code(line).replace("<br>", "");
        assert!(!outside.contains(['`', '<', '@', '[', '*', '$', '&', '\\']) && !outside.contains("www"), "{line}");
        assert!(!line.starts_with('|') || line.replace("\\|", "").matches('|').count() == 3, "{line}");
    }
}

#[test]
fn a_report_fits_in_a_comment_and_says_what_it_leaves_out() {
    let project = Project::new(&format!("-- a.py --\n{}-- b.py --\nrare = 1\n", "print('übermäßig')\n".repeat(3000)));
    let run = project.run(&["query", "warn many = grep('print'); deny few = grep('rare')", "--format", "markdown"]);
    assert!((40_000..65_536).contains(&run.stdout.len()), "{}", run.stdout.len());
    assert!(run.code == 1 && run.stdout.find("b.py:1").unwrap() < run.stdout.find("a.py:1").unwrap());
    assert!(run.stdout.contains("3000 findings") && run.stdout.contains("more do not fit"));
}

#[test]
fn a_run_that_fails_leaves_no_empty_report() {
    let run = Project::shop().run(&["run", "--format", "markdown"]);
    assert!(run.code == 2 && run.stdout.contains("could not run"), "{run:?}");
}
