//! `--rev`, `run --since` and `-C URL`, as people and CI use them.

use serde_json::Value;

use crate::support::Project;

const RULES: &str = "-- .tql/rules.tql --
deny no_print = sites(calls, to=.external#print);
deny unused = .function:dead(api=false);
deny long = .function[lines>2];
deny ring = import_cycles;
";

/// The rule and the line of each new finding.
fn new_findings(project: &Project, since: &str) -> Vec<String> {
    let run = project.run(&["run", "--since", since, "--format", "json"]);
    let envelopes = serde_json::Deserializer::from_str(&run.stdout).into_iter::<Value>().map(Result::unwrap);
    let envelopes = envelopes.flat_map(|it| it.as_array().cloned().unwrap_or(vec![it]));
    let findings = |it: Value| {
        let rule = it["rule"].as_str().or(it["rule"]["name"].as_str()).unwrap_or_else(|| panic!("{run:?}")).to_owned();
        it["rows"].as_array().unwrap().iter().map(|row| format!("{rule}:{}", row["line"])).collect::<Vec<_>>()
    };
    envelopes.flat_map(findings).collect()
}

fn edit(project: &Project, path: &str, old: &str, new: &str) {
    project.write(path, project.read(path).replace(old, new));
}

#[test]
fn since_reports_what_is_new_wherever_it_lies() {
    let project = Project::new(RULES).with(
        "-- a.py --\nimport b\ndef run(x):\n    print(x)\n    b.used()\nrun(b.KEPT)\nprint('ok')  # tql: allow(no_print)\n\
         -- b.py --\nimport c\ndef used(): pass\ndef idle(): pass\nKEPT = 1\n-- c.py --\nimport a\n",
    );
    project.commit(1);
    project.git(&["mv", "c.py", "d.py"]);
    edit(&project, "b.py", "import c", "\n\nimport d");
    edit(&project, "a.py", "run", "start");
    assert!(new_findings(&project, "HEAD").is_empty(), "old findings follow their files and functions");
    project.commit(1);
    edit(&project, "b.py", "import d", "import a");
    assert!(new_findings(&project, "HEAD").is_empty(), "a cycle shrank");
    edit(&project, "a.py", "    print(x)\n    b.used()", "    print(x + 1)\n    print(x)");
    assert_eq!(new_findings(&project, "HEAD"), ["no_print:3", "unused:4"]);
    edit(&project, "a.py", "    print(x + 1)", "    b.used()\n    pass");
    edit(&project, "a.py", "# tql: allow(no_print)", "");
    assert_eq!(new_findings(&project, "HEAD"), ["no_print:7", "long:2"]);
}

#[test]
fn since_works_in_a_shallow_checkout_that_has_the_base() {
    let origin = Project::new(RULES).with("-- a.py --\nprint('old')\n");
    origin.commit(3);
    origin.git(&["switch", "--create", "topic"]);
    origin.commit(2);
    origin.write("b.py", "\nprint('new')\n");
    origin.commit(1);
    let clone = Project::new("");
    clone.git(&["clone", "--no-local", "--depth=1", origin.root().to_str().unwrap(), "."]);
    assert_eq!(clone.run(&["run", "--since", "main"]).code, 2);
    clone.git(&["fetch", "--depth=1", "origin", "main:refs/remotes/origin/main"]);
    assert_eq!(new_findings(&clone, "main"), ["no_print:2"]);
}

#[test]
fn a_request_at_a_commit_reads_its_text_and_its_history() {
    let project = Project::new("-- a.py --\ndef one(): return 'first'\ndef two(): pass\n");
    project.commit(90);
    edit(&project, "a.py", "first", "second");
    project.commit(2);
    project.git(&["tag", "v2"]);
    project.write("a.py", "def three(): pass\n");
    project.commit(1);
    project.write("b.py", "def four(): return 'second'\n");
    let at = |query| project.run(&["query", query, "--rev", "v2", "--format", "csv"]).stdout;
    assert!(at("#one | source").contains("second"));
    assert_eq!(at("grep('second') | select(file)"), "file\na.py\n");
    assert_eq!(at("search('second') | .function | select(name)"), "name\none\n");
    assert_eq!(at(".function:hot(7) | select(name, churn)"), "name,churn\none,2\n");
    assert_eq!(at("changed(since='HEAD~1') | select(name)"), "name\none\n");
    assert_eq!(at("changed | count"), "count\n0\n");
    for rev in ["nowhere", "--output=x", "HEAD~9"] {
        let run = project.run(&["query", ".file", &format!("--rev={rev}")]);
        assert!(run.code == 2 && run.stderr.contains("no branch, tag or commit"), "{run:?}");
    }
}

#[test]
fn a_url_is_cloned_once_and_updated_on_request() {
    let (origin, user) = (Project::new("-- a.py --\ndef first(): pass\n"), Project::new(""));
    origin.commit(3);
    origin.git(&["tag", "v1"]);
    origin.write("a.py", "def second(): pass\n");
    origin.commit(2);
    let url = format!("file://{}", origin.root().display());
    let run = |url: &str, args: &[&str]| {
        let output = user.command_in(user.root(), &[&["-C", url], args].concat()).output().unwrap();
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap()).concat()
    };
    let ask = |options: &[&str]| run(&url, &[&["query", ".function"], options].concat());
    assert!(ask(&[]).contains("cloning file://") && ask(&["--rev", "v1"]).contains("first"));
    origin.write("a.py", "def third(): pass\n");
    origin.commit(1);
    assert!(ask(&[]).contains("second") && ask(&[]).contains("using the clone"));
    assert!(ask(&["--fetch"]).contains("third") && ask(&["--rev", "main"]).contains("third"));
    let failed = run(&format!("file://name:secret@{}/none", origin.root().display()), &["query", ".file"]);
    assert!(failed.contains("cannot fetch") && !failed.contains("secret"), "{failed}");
    run(&url, &["clean"]);
    assert_eq!(user.cache().join("clones").read_dir().unwrap().count(), 0);
}
