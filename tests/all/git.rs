//! Checkouts as people and CI have them: behind their remote, shallow, with submodules and large files.

use std::fs;
use std::time::{Duration, SystemTime};

use tql::workspace::MAX_FILE_SIZE;

use crate::support::Project;

const FUNCTIONS: &str = "-- a.py --\ndef one(): return 1\n\ndef two(): return 2\n";

fn committed(archive: &str) -> Project {
    let project = Project::new(archive);
    project.commit(10);
    project
}

fn clone(origin: &Project, options: &[&str]) -> Project {
    let clone = Project::new("");
    clone.git(&[&["clone", "--no-local", origin.root().to_str().unwrap(), "."], options].concat());
    clone
}

fn changed(project: &Project, query: &str) -> Vec<String> {
    project.column(&format!("{query} | .function"), "name")
}

#[test]
fn what_others_merged_is_not_this_branch_s_work() {
    for (remote, branch) in [("origin", "main"), ("github", "master"), ("origin", "next")] {
        let origin = committed(FUNCTIONS);
        origin.git(&["branch", "--move", branch]);
        let project = clone(&origin, &["--origin", remote]);
        origin.write("theirs.py", "def theirs(): pass\n");
        origin.commit(5);
        project.git(&["fetch"]);
        project.git(&["switch", "--create", "mine", &format!("{remote}/{branch}")]);
        project.write("mine.py", "def mine(): pass\n");
        project.commit(1);
        project.write("../rule.tql", "deny old = #theirs;");

        for query in ["review".to_owned(), format!("changed(since='{branch}')")] {
            assert_eq!(changed(&project, &query), ["mine"], "{query}");
            let text = project.run(&["query", &query]).stdout;
            assert!(text.contains(&format!("compared with {remote}/{branch} as of")), "{text}");
        }
        let gate = project.run(&["run", "../rule.tql", "--since", branch]);
        assert!(gate.code == 0 && gate.stdout.contains(&format!("compared with {remote}/{branch}")), "{gate:?}");
        assert_eq!(changed(&project, &format!("changed(since='heads/{branch}')")), ["mine", "theirs"]);
        assert!(changed(&project, "changed").is_empty() && changed(&project, "changed(since='mine')").is_empty());
    }
}

#[test]
fn a_local_branch_that_is_ahead_is_the_base_and_a_colleague_s_is_not() {
    let origin = committed(FUNCTIONS);
    let project = clone(&origin, &[]);
    project.write("unpushed.py", "def unpushed(): pass\n");
    project.commit(5);
    project.git(&["switch", "--create", "mine"]);
    project.write("mine.py", "def mine(): pass\n");
    project.commit(1);
    project.git(&["remote", "add", "colleague", origin.root().to_str().unwrap()]);
    project.git(&["update-ref", "refs/remotes/colleague/main", "HEAD"]);
    assert_eq!(changed(&project, "review"), ["mine"]);
    assert!(project.run(&["query", "review"]).stdout.contains("compared with main as of"));
}

#[test]
fn the_cure_for_a_partial_checkout_works_there() {
    let origin = committed(FUNCTIONS);
    origin.git(&["switch", "--create", "topic"]);
    origin.write("a.py", origin.read("a.py").replace('2', "20"));
    origin.commit(5);
    origin.commit(4);
    origin.git(&["switch", "main"]);
    for options in [&["--depth=1"][..], &["--depth=1", "--no-single-branch"], &["--single-branch", "--origin=hub"]] {
        for query in ["review", "changed(since='main')"] {
            let project = clone(&origin, &[options, &["--branch=topic"]].concat());
            let error = project.run(&["query", query]).stderr;
            let cure = error.split_once("run `git ").and_then(|(_, rest)| rest.split_once('`')).expect(&error).0;
            project.git(&cure.split(' ').map(|word| word.trim_matches('"')).collect::<Vec<_>>());
            assert_eq!(changed(&project, query), ["two"], "{options:?}");
        }
    }
}

#[test]
fn a_new_submodule_is_added_whole() {
    let (library, project) = (committed(FUNCTIONS), committed("-- app.py --\n-- old/a.py --\ndef one(): return 1\n"));
    let add = |folder| {
        project.git(&[
            "-c",
            "protocol.file.allow=always",
            "submodule",
            "add",
            library.root().to_str().unwrap(),
            folder,
        ]);
    };
    let added = |since| project.column(&format!("changed(since='{since}') | .function"), "id");
    add("lib");
    assert_eq!(added("HEAD"), ["lib/a.py::one", "lib/a.py::two"]);
    project.commit(1);
    assert_eq!(added("HEAD~1"), ["lib/a.py::one", "lib/a.py::two"]);
    assert!(added("HEAD").is_empty());

    project.git(&["rm", "-r", "old"]);
    add("old");
    assert_eq!(added("HEAD"), ["old/a.py::two"]);
}

#[test]
fn large_files_change_only_with_their_content() {
    let hash = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    let pointer = format!("version https://git-lfs.github.com/spec/v1\noid sha256:{hash}\nsize 3\n");
    let project = Project::new(&format!("{FUNCTIONS}-- data.py --\n{pointer}-- logo.png --\n{pointer}"));
    let huge = fs::File::create(project.root().join("video.mp4")).unwrap();
    huge.set_len(MAX_FILE_SIZE + 1).unwrap();
    project.commit(10);

    // As a checkout with LFS leaves them, and with times that git's index does not know.
    project.write("data.py", "abc");
    project.write("logo.png", "abc");
    huge.set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
    assert_eq!(project.column("changed", "id"), [""; 0]);

    project.write("data.py", "a=1");
    project.write("logo.png", "abd");
    huge.set_len(MAX_FILE_SIZE + 2).unwrap();
    assert_eq!(project.column("changed", "id"), ["data.py", "logo.png", "video.mp4"]);
}

#[test]
fn a_gate_counts_the_new_lines_of_any_text() {
    let project = committed("-- tql.toml --\n-- a.py --\n-- Dockerfile --\nFROM old:latest\n\nRUN true\n");
    let findings = || {
        let run = project.run(&["run", "--since", "main", "--format", "jsonl"]);
        run.stdout.lines().count()
    };
    project.write(".tql/rules.tql", "deny unpinned = grep(':late[s]t');");
    project.write("Dockerfile", "FROM old:latest\n\nRUN false\n");
    assert_eq!(findings(), 0);
    project.write("Dockerfile", "FROM old:latest\n\nRUN true\nFROM new:latest\n");
    assert_eq!(findings(), 1);
}

#[cfg(unix)]
#[test]
fn the_documented_command_runs_just_the_affected_tests() {
    let page = include_str!("../../docs/cli.md");
    let blocks = page.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
    let script = blocks.into_iter().find(|block| block.contains("affected")).unwrap();
    let script = format!("tql() {{ \"$TQL\" \"$@\"; }}\n{}", script.replace("pytest", "printf 'ran [%s]'"));
    let project =
        Project::new(FUNCTIONS).with("-- tql.toml --\n-- it's my tests/test_a.py --\nimport a\ndef test(): a.one()\n");
    let run = || {
        let mut bash = std::process::Command::new("bash");
        bash.args(["-c", &script]).current_dir(project.root());
        let output = bash.env("TQL", env!("CARGO_BIN_EXE_tql")).env("TQL_CACHE_DIR", project.cache()).output().unwrap();
        (output.status.success(), String::from_utf8(output.stdout).unwrap())
    };
    assert_eq!(run(), (false, String::new()), "without a repository");
    project.commit(10);
    assert_eq!(run(), (true, String::new()));
    project.write("b.py", "def untested(): pass\n");
    assert_eq!(run(), (true, String::new()));
    project.write("a.py", project.read("a.py").replace('1', "10"));
    assert_eq!(run(), (true, "ran [it's my tests/test_a.py]".to_owned()));
}
