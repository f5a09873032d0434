//! `tql.toml`.

use tql::index::Freshness;
use tql::model::Marks;
use tql::workspace::Config;

use super::{ids, open, read};
use crate::support::Project;

#[test]
fn mistakes_are_named_with_their_line_and_fix() {
    let cases = [
        ("\nexlude = []", "tql.toml:2: unknown key `exlude`", "did you mean `exclude`?"),
        ("[zzz]", "tql.toml:1: unknown key `zzz`", "the keys are version, include"),
        ("[extensions]\npyx = 'pyton'", "tql.toml:2: unknown language `pyton`", "did you mean `python`?"),
        ("include = 'src'", "tql.toml:1: invalid type", "write a list"),
        ("version = 2", "tql.toml:1: unknown version 2", "this tql reads version 1"),
        ("tests = [\n'a',\n'[b']", "tql.toml:3: error parsing glob", ""),
        ("tests = [", "tql.toml:1: ", ""),
    ];
    for (text, message, hint) in cases {
        let error = Config::parse(text, &["python", "rust"]).unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
        assert!(error.hint.as_deref().unwrap_or("").starts_with(hint), "{error:?}");
    }
}

#[test]
fn a_change_of_settings_reaches_a_running_index() {
    let project = Project::new(
        "-- checks/a.py --\ndef check(): pass\n-- test_b.py --\n-- api.py --\ndef get():\n    def inner(): pass\n\
         def _hidden(): pass\n-- jobs.py --\ndef run_all(): pass\ndef other(): pass\n",
    );
    let index = &mut open(&project, Freshness::Watch);
    let mut marked = |mark| read(index, |graph| ids(graph, &graph.marked(mark)));
    assert_eq!(marked(Marks::TEST), ["test_b.py"]);
    project.write("tql.toml", "tests = ['checks/', '!test_b.py']\nentries = ['api.py', 'jobs.py::run_*']");
    assert_eq!(marked(Marks::TEST), ["checks/a.py", "checks/a.py::check"]);
    assert_eq!(marked(Marks::ENTRY), ["api.py", "api.py::get", "jobs.py::run_all"]);
    project.remove("tql.toml");
    assert_eq!(marked(Marks::TEST), ["test_b.py"]);
}
