//! The command line and the REPL. What they print is pinned by the transcripts in `tests/output/`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::{env, fs};

use serde_json::Value;

use crate::support::{Project, data_files, repository, txtar};

/// Each `$ ` line of a transcript's header is a command, with its arguments two spaces apart, and is followed by its
/// output. The files are added to the shop. `UPDATE=1` rewrites the outputs.
#[test]
fn transcripts() {
    for (name, archive) in data_files("tests/output", "txtar") {
        let (expected, project) = (txtar::parse(&archive).0, Project::shop().with(&archive));
        let mut actual: String = expected.split_inclusive('\n').take_while(|line| !line.starts_with("$ ")).collect();
        for command in expected.lines().filter_map(|line| line.strip_prefix("$ ")) {
            let run = project.run(&command.split("  ").collect::<Vec<_>>());
            let errors: String = run.stderr.lines().map(|line| format!("! {line}\n")).collect();
            let exit = if run.code == 0 { String::new() } else { format!("exit {}\n", run.code) };
            actual +=
                &format!("$ {command}\n{}{errors}{exit}\n", run.stdout.replace(env!("CARGO_PKG_VERSION"), "VERSION"));
        }
        if env::var_os("UPDATE").is_some() {
            fs::write(repository("tests/output").join(name), actual + &archive[expected.len()..]).unwrap();
        } else {
            assert!(actual == expected, "{name} now reads:\n{actual}");
        }
    }
}

#[test]
fn the_root_is_found_from_below_and_left_alone() {
    let project = Project::shop().with("-- tql.toml --\n");
    let files = || ignore::WalkBuilder::new(project.root()).standard_filters(false).build().count();
    let before = files();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tql"));
    command.args(["query", "#ping | select(id)"]).current_dir(project.root().join("shop/ui"));
    assert_eq!(command.env("TQL_CACHE_DIR", project.cache()).output().unwrap().stdout, b"shop/walk.py::ping\n");
    assert_eq!(files(), before);
}

#[test]
fn frozen_answers_from_the_index_until_it_is_cleaned() {
    let project = Project::shop();
    assert_eq!(project.run(&["index"]).code, 0);
    project.write("new.py", "def added(): pass\n");
    let count = || project.run(&["query", "[name=added] | count", "--frozen"]).stdout;
    assert_eq!(count(), "0\n");
    assert_eq!(project.run(&["clean"]).code, 0);
    assert_eq!(count(), "1\n");
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_exit_code() {
    let project = Project::new("");
    project.write("many.py", (0..6000).map(|n| format!("def function_{n}(): pass\n")).collect::<String>());
    for (query, format, code) in [("*", "text", 0), ("*", "jsonl", 0), ("*", "csv", 0), ("deny all = *", "jsonl", 1)] {
        let mut command = project.command(&["query", query, "--limit", "0", "--format", format]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(code), &b""[..]), "{query} as {format}");
    }
}

#[test]
fn streamed_rows_equal_collected_ones() {
    let project = Project::new("");
    project.write("many.py", (0..9000).map(|n| format!("v{n} = 1\n")).collect::<String>());
    let query = ".variable | add(twice=line*2)";
    let envelope: Value = serde_json::from_str(&project.run(&["query", query, "--format", "json"]).stdout).unwrap();
    assert!(envelope["total"] == 9000 && envelope["rows"] == Value::from(project.rows(query)));
}

#[test]
fn the_page_of_the_projects_health_maps_its_files() {
    let page = Project::shop().run(&["query", "health", "--format", "html"]).stdout;
    assert!(page.contains(r#"{"file":"shop/service.py","lines":"#), "no tile");
}

#[test]
fn only_text_is_capped_by_default() {
    let project = Project::new("");
    project.write("many.py", (0..150).map(|n| format!("def f{n}(): pass\n")).collect::<String>());
    assert!(project.run(&["query", ".function"]).stdout.contains("showing 1-100 of 150"));
    let envelope: Value =
        serde_json::from_str(&project.run(&["query", ".function", "--format", "json"]).stdout).unwrap();
    assert_eq!(envelope["rows"].as_array().unwrap().len(), 150);
}

#[test]
fn a_repository_cannot_steer_the_terminal() {
    let project = Project::new("");
    project.write("a.py", "def f():\n    '''\x1b[2J \u{202e} doc'''\n    f('\x1b]0;title\x07')\n");
    for query in ["#f | callers", "#f | sites", "#f | select(name, doc)", "deny r = #f | sites", "#f | '\x1b[2J'"] {
        let run = project.run(&["query", query]);
        let shown = run.stdout + &run.stderr;
        assert!(shown.contains("\\u{1b}") && !shown.contains(['\x1b', '\x07', '\u{202e}']), "{query}: {shown}");
    }
}

#[test]
fn colour_comes_only_on_request_in_a_pipe() {
    let project = Project::shop();
    let coloured =
        project.command(&["query", "#ping"]).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap();
    assert!(coloured.stdout.contains(&0x1b) && !project.run(&["query", "#ping"]).stdout.contains('\x1b'));
}

#[test]
fn an_error_in_a_huge_line_is_short_and_has_its_true_column() {
    let project = Project::shop();
    project.write("long.tql", format!("\n#ping{} | é{}", " ".repeat(400_000), "x".repeat(400_000)));
    let run = project.run(&["run", "long.tql"]);
    assert!(run.code == 2 && run.stderr.len() < 2000 && run.stderr.contains("long.tql:2:400009"), "{}", run.stderr);
    assert!(run.stderr.contains(" 2 | … "), "{}", run.stderr);
}
