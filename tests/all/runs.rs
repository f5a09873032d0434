//! `tql import`: what it refuses, and that what it stored lasts. `tests/scenarios` has what the runs select.

use std::fs;
use std::time::{Duration, SystemTime};

use crate::support::Project;

const RUNS: &str = ".tql/runs.json.zst";
const APP: &str = "\
-- app.py --
def run(name):
    return globals()[name]()

def one():
    return 1

def two():
    return 2

TABLE = [one, two]

def each(at):
    return TABLE[at]()
-- tests/test_one.py --
from app import each
def test_it(): each(0)
-- tests/test_two.py --
from app import each
def test_it(): each(1)
";
const LCOV: &str = "\
TN:tests/test_one.py
SF:app.py
DA:5,1
DA:13,1
end_of_record
TN:tests/test_two.py
SF:app.py
DA:8,1
DA:13,1
end_of_record
";

fn import(project: &Project, report: impl AsRef<[u8]>) -> crate::support::Run {
    let path = project.home().with_file_name("report");
    fs::write(&path, report).unwrap();
    project.run(&["import", path.to_str().unwrap()])
}

fn chosen(project: &Project) -> Vec<String> {
    project.column("#two | affected | sort(by=file)", "file")
}

#[test]
fn bad_reports_are_refused_and_lose_nothing() {
    let project = Project::new(APP);
    assert_eq!(import(&project, LCOV).code, 0);
    let stored = fs::read(project.root().join(RUNS)).unwrap();
    let reports: [(&[u8], &str); 10] = [
        (b"", "no source files"),
        (b"<?xml version='1.0'?>", "line 1 is neither"),
        (b"\xff\x00\x01", "line 1 is neither"),
        (b"SQLite format 3\0", "coverage json"),
        (b"{\"files\": [", "not coverage.py's JSON"),
        (b"{\"files\": {\"app.py\": {\"executed_lines\": [5]}}}", "which test ran"),
        (b"TN:test_one\nSF:app.py\nDA:5,1\n", "cut short"),
        (b"TN:test_one\nSF:app.py\nDA:five,1\nend_of_record\n", "line 3"),
        (b"TN:nightly\nSF:app.py\nDA:5,1\nend_of_record\n", "`nightly`"),
        (b"TN:test_one\nSF:other.py\nDA:5,1\nend_of_record\n", "other.py"),
    ];
    for (report, why) in reports {
        let run = import(&project, report);
        assert!(run.code == 2 && run.stderr.contains(why), "{why}: {run:?}");
        assert_eq!(fs::read(project.root().join(RUNS)).unwrap(), stored);
    }
}

#[test]
fn a_report_that_is_older_than_the_code_is_refused() {
    let project = Project::new(APP);
    let source = fs::File::options().write(true).open(project.root().join("app.py")).unwrap();
    source.set_modified(SystemTime::now() + Duration::from_secs(3600)).unwrap();
    let run = import(&project, LCOV);
    assert!(run.code == 2 && run.stderr.contains("changed after"), "{run:?}");
}

#[test]
fn a_report_may_be_saved_in_any_way() {
    let windows = format!("\u{feff}{}", LCOV.replace('\n', "\r\n").replace("SF:", "SF:C:\\ci\\").replace('/', "\\"));
    for report in [windows.clone().into_bytes(), windows.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let project = Project::new(APP);
        assert_eq!(chosen(&project), ["tests/test_one.py", "tests/test_two.py"]);
        assert_eq!(import(&project, report).code, 0);
        assert_eq!(chosen(&project), ["tests/test_two.py"]);
    }
}

#[test]
fn runs_outlast_the_index() {
    let project = Project::new(APP);
    import(&project, LCOV);
    assert_eq!(project.run(&["clean", "--all"]).code, 0);
    assert_eq!(chosen(&project), ["tests/test_two.py"]);
}

/// Never record this file anew: it stands for those that users keep.
#[test]
fn version_1_is_read() {
    let project = Project::new(APP);
    project.write(RUNS, zstd::encode_all(&include_bytes!("../fixtures/runs-version-1.json")[..], 0).unwrap());
    assert_eq!(chosen(&project), ["tests/test_two.py"]);
}

#[test]
fn runs_that_cannot_be_read_are_kept_and_leave_the_answer_to_the_graph() {
    let newer = zstd::encode_all(&b"{\"version\": 2}"[..], 0).unwrap();
    for (stored, why) in [(newer, "needs a newer tql"), (b"<<<<<<<".to_vec(), "cannot be read")] {
        let project = Project::new(APP);
        project.write(RUNS, &stored);
        let run = import(&project, LCOV);
        assert!(run.code == 2 && run.stderr.contains(why), "{run:?}");
        assert_eq!(fs::read(project.root().join(RUNS)).unwrap(), stored);
        assert_eq!(chosen(&project).len(), 2);
        assert!(project.run(&["query", "#two | affected"]).stdout.contains(why));
    }
}
