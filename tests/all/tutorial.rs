//! Follows `docs/tutorial.md` on the application that it names, which `.ci/run` puts into `target/tutorial`.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::support::{Project, repository};

/// Each `$ ` line of a `console` block is run by the shell, and followed by its output. `UPDATE=1` rewrites the outputs.
#[test]
#[ignore = "needs the application of the tutorial"]
fn commands_print_what_the_page_shows() {
    // The wheel lacks the manifest of the repository.
    let project = Project::new("-- pyproject.toml --\n[project]\nname = 'ihatemoney'\n");
    let application = repository("target/tutorial/ihatemoney");
    assert!(Command::new("cp").arg("-R").arg(application).arg(project.root()).status().unwrap().success());
    project.commit(1);
    let folders = env::split_paths(&env::var_os("PATH").unwrap()).collect::<Vec<_>>();
    let own = Path::new(env!("CARGO_BIN_EXE_tql")).parent().unwrap().to_owned();
    let search = env::join_paths([own].into_iter().chain(folders)).unwrap();

    let page = fs::read_to_string(repository("docs/tutorial.md")).unwrap();
    let (mut actual, mut is_console, mut commands) = (String::new(), false, 0);
    for line in page.split_inclusive('\n') {
        let command = line.strip_prefix("$ ").filter(|_| is_console);
        if line.starts_with("```") {
            is_console = line.starts_with("```console");
        } else if is_console && command.is_none() {
            continue;
        }
        actual += line;
        if let Some(command) = command {
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("exec 2>&1; {command}")]).current_dir(project.root());
            let output = shell.env("PATH", &search).env("TQL_CACHE_DIR", project.cache()).output().unwrap();
            actual += &String::from_utf8(output.stdout).unwrap();
            commands += 1;
        }
    }
    if env::var_os("UPDATE").is_some() {
        return fs::write(repository("docs/tutorial.md"), actual).unwrap();
    }
    assert!(commands > 0 && actual == page, "the tutorial now reads:\n{actual}");
}
