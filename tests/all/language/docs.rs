//! Every query that the docs, `help` and `examples/` show has to run.

use std::fs;

use tql::answer::Script;
use tql::engine::{self, Engine, Request};

use super::{ask, assert_current, open};
use crate::support::{Project, data_files, repository};

/// The shop, with an old commit, a new one on a branch, and a rule.
fn shop_with_history() -> Project {
    let project = Project::shop();
    project.commit(400);
    project.git(&["switch", "--create", "change"]);
    project.write("shop/service.py", project.read("shop/service.py").replace("0.9", "0.8"));
    project.commit(1);
    project
}

/// The fault of a query, if it fails or names something that is not there.
fn fault(engine: &mut Engine, query: &str) -> Option<String> {
    let is_miss = |note: &&String| note.starts_with("nothing is named") || note.starts_with("no indexed file");
    match ask(engine, query) {
        Ok(answers) => {
            answers.iter().flat_map(|answer| &answer.notes).find(is_miss).map(|note| format!("{query}\n  {note}"))
        }
        Err(error) => Some(format!("{query}\n  {error}")),
    }
}

#[test]
fn reference_is_current() {
    assert_current("docs/reference.md", &engine::reference());
}

#[test]
fn examples_in_the_manual_run() {
    let project = shop_with_history();
    let mut engine = open(&project);
    // Only the command line has standard input, and `requests` tests that.
    let examples = engine::examples().into_iter().filter(|example| !example.starts_with("stdin"));
    let faults: Vec<_> = examples.filter_map(|example| fault(&mut engine, &example)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// A block is one script, or else a list with a query on each line.
#[test]
fn blocks_in_the_docs_run() {
    let project = shop_with_history();
    let mut engine = open(&project);
    let readme = fs::read_to_string(repository("README.md")).unwrap_or_default();
    let (mut blocks, mut faults) = (0, Vec::new());
    for (name, page) in data_files("docs", "md").into_iter().chain([("README.md".into(), readme)]) {
        for block in page.replace("\r\n", "\n").split("```tql\n").skip(1).filter_map(|rest| rest.split("```").next()) {
            let is_script = block.contains(';') || block.lines().any(|line| line.starts_with([' ', '|']));
            let lines = block.lines().filter(|line| !line.is_empty() && !line.starts_with("//"));
            let queries = if is_script { vec![block] } else { lines.collect() };
            faults.extend(
                queries
                    .into_iter()
                    .filter_map(|query| fault(&mut engine, query))
                    .map(|fault| format!("{name}: {fault}")),
            );
            blocks += 1;
        }
    }
    assert!(blocks > 0 && faults.is_empty(), "{}", faults.join("\n"));
}

/// Each rule in an example says after `// Finds in the shop:` how many findings it has there.
#[test]
fn example_scripts_find_what_they_say() {
    let project = shop_with_history();
    let mut engine = open(&project);
    for (name, text) in data_files("examples", "tql") {
        let answers = engine.run(&Request { scripts: vec![Script::new(&name, &text)], ..Request::default() });
        let answers = answers.unwrap_or_else(|error| panic!("{name}: {error}"));
        let found: Vec<_> = answers.iter().filter(|answer| answer.rule.is_some()).map(|answer| answer.total).collect();
        let stated =
            text.split("// Finds in the shop: ").skip(1).map(|rest| rest.lines().next().unwrap().parse().unwrap());
        assert_eq!(found, stated.collect::<Vec<usize>>(), "{name}");
    }
}
