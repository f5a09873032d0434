//! Pictures in the programs that show them. These need Chromium, Playwright, Graphviz and Mermaid, which `.ci/run` installs.

use std::fs;
use std::process::Command;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{Project, repository};

const MARKUP: &str = include_str!("../pictures/markup.txtar");

/// What a script of `tests/pictures` prints. It runs in the project's home folder, where its input is.
#[track_caller]
fn browse(project: &Project, script: &str) -> String {
    let mut node = Command::new("node");
    node.arg(repository("tests/pictures").join(script)).current_dir(project.home());
    let run = node.output().expect("node is on PATH");
    let printed = String::from_utf8(run.stdout).unwrap();
    assert!(run.status.success(), "{printed}{}", String::from_utf8_lossy(&run.stderr));
    printed
}

#[track_caller]
fn output(project: &Project, args: &[&str]) -> String {
    let run = project.run(&[&["query"], args].concat());
    assert_eq!(run.code, 0, "{}", run.stderr);
    run.stdout
}

/// A small application with three commits, of which the second is tagged `v1`.
fn application() -> Project {
    let project = Project::new(include_str!("../pictures/application.txtar"));
    project.commit(30);
    let (import, filler, far) = ("from lib.store import save\n", "    step = 1\n".repeat(99), "far ".repeat(60));
    project.write("app/long.py", format!("{import}def long():\n{filler}    return \"{far}\", save()\n"));
    let branches: String = (0..15).map(|n| format!("    if x == {n}: return {n}\n")).collect();
    project.write("lib/tangle.py", format!("def tangle(x):\n{branches}\ndef _unused():\n    pass\n"));
    project.commit(20);
    project.git(&["tag", "v1"]);
    let users: String = (0..40).map(|n| format!("def user{n}():\n    save()\n")).collect();
    project.write("app/users.py", format!("{import}{users}"));
    project.write("lib/api.py", "def fresh():\n    pass\n\ndef grown(a, b):\n    pass\n");
    project.commit(0);
    project
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_works_in_a_wide_and_a_narrow_window() {
    let (project, markup) = (application(), Project::new(MARKUP));
    markup.write("z.py", (0..5000).map(|n| format!("def f{n}(): pass\n")).collect::<String>());
    for (name, asked, query) in [
        ("callers", &project, "#save | callers(depth=2)"),
        ("callees", &project, "#middle | callees"),
        ("mixed", &project, "#save, #password, .external#print"),
        ("health", &project, "health"),
        ("files", &project, ".file | health"),
        ("matrix", &project, "matrix"),
        ("trend", &project, "trend((.file, .function) | group(by=kind))"),
        ("diff", &project, "diff(.function:in(lib/), since=\"v1\")"),
        ("api", &project, "api_changes(since=\"v1\") | :in(lib/)"),
        ("many", &markup, ".function, .class | add(about=doc, at_line=line)"),
    ] {
        project.write(project.home().join(format!("{name}.html")), output(asked, &[query, "--format", "html"]));
    }
    browse(&project, "use-page.mjs");
}

#[test]
fn a_mermaid_diagram_keeps_within_mermaids_limits() {
    let project = Project::new("");
    let function = |n: usize| {
        format!(
            "def function_number_{n}(): {}\n",
            (1..4).map(|step| format!("function_number_{}()", n + step)).join("; ")
        )
    };
    project.write("web.py", (0..2000).map(function).collect::<String>());
    for (most, reason) in
        [(300, "the heaviest 499 of 894 arrows, as Mermaid takes no more"), (2000, "50000 characters")]
    {
        let run = project.run(&["query", &format!(".function | mermaid(max={most})")]);
        assert!(run.stdout.matches("-->").count() == 499 && run.stdout.len() <= 50_000);
        assert!(run.stderr.contains(reason), "{}", run.stderr);
    }
    assert_eq!(output(&project, &[".function | dot(max=300)"]).matches("->").count(), 894);
}

#[test]
#[ignore = "needs Chromium and Mermaid"]
fn mermaid_shows_every_name_as_it_is() {
    let project = Project::new(MARKUP);
    let stages = ["mermaid", "uml(class)", "uml(sequence)", "uml(package)", "uml(component)"];
    let queries =
        [".function", "#nothing", "#__init__"].iter().flat_map(|rows| stages.map(|stage| format!("{rows} | {stage}")));
    let mut diagrams: Vec<_> = queries.map(|query| output(&project, &[&query])).collect();
    diagrams
        .extend(stages.map(|stage| output(&Project::shop(), &[&format!("* | {stage}(max=9)").replace(")(", ", ")])));
    project.write(project.home().join("diagrams.json"), json!(diagrams).to_string());
    let shown: Value = serde_json::from_str(&browse(&project, "draw-mermaid.mjs")).unwrap();

    assert_eq!(shown.as_array().map(Vec::len), Some(diagrams.len()), "{shown}");
    let names = project.column(".method, #__init__", "name");
    for (diagram, wanted) in [(0, &names[..]), (1, &names[..2]), (2, &names[..])] {
        let shown = shown[diagram].as_str().unwrap();
        assert!(wanted.iter().all(|name| shown.contains(name)), "{wanted:?} in {shown}");
    }
    assert!(shown[3].as_str().unwrap().contains("x</script><img"), "{}", shown[3]);
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_shows_every_name_as_it_is() {
    let project = Project::new(MARKUP);
    let file = project.cache().with_file_name("graph.dot");
    fs::write(&file, output(&project, &["* | dot"])).unwrap();
    let drawn = Command::new("dot").arg("-Tjson").arg(file).output().expect("dot is on PATH");
    assert!(drawn.status.success(), "{}", String::from_utf8_lossy(&drawn.stderr));
    let graph: Value = serde_json::from_slice(&drawn.stdout).unwrap();
    let strokes = graph["objects"].as_array().unwrap().iter().flat_map(|object| object["_ldraw_"].as_array().unwrap());
    let shown: Vec<_> = strokes.filter_map(|stroke| stroke["text"].as_str()).collect();
    for name in project.column("*", "name") {
        assert!(shown.iter().any(|label| label.ends_with(&name)), "{name} in {shown:?}");
    }
}
