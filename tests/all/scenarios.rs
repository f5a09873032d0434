//! Plays the archives in `tests/scenarios`: history, changes, test selection, gaps, search and reading.
//!
//! Their files are written in order. A section named `run` is instead a list of steps, one a line:
//!
//! ```text
//! commit 40                  commits everything, 40 days ago
//! git mv a.py b.py           runs git; `rm PATH` removes a file
//! import runs.lcov           runs `tql import`
//! edit a.py OLD => NEW       replaces text, in which `\n` is a line break
//! > QUERY                    starts a query, which the lines below check:
//! = a.py::f a.py::g            its ids, in order; `= FIELD: ..` for another field
//! + TEXT                       its text output has this; `- TEXT` lacks it
//! ! TEXT                       it fails, and says this
//! ```

use std::fs;

use crate::support::{Project, data_files, txtar};

fn play(prefix: &str) {
    let mut archives = data_files("tests/scenarios", "txtar");
    archives.retain(|(name, _)| name.starts_with(prefix));
    assert!(!archives.is_empty());
    let mut failures = Vec::new();
    for (name, archive) in archives {
        let (project, mut query) = (Project::new(""), String::new());
        for (path, text) in txtar::parse(&archive).1 {
            if path != "run" {
                project.write(path, text);
                continue;
            }
            for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with("//")) {
                let outcome = step(&project, &mut query, line);
                failures.extend(outcome.err().map(|got| format!("{name}: {query}\n  wanted {line}\n  got {got}")));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

fn step(project: &Project, query: &mut String, line: &str) -> Result<(), String> {
    let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
    let require = |holds: bool, got: String| if holds { Ok(()) } else { Err(got) };
    match verb {
        "commit" => project.commit(rest.parse().unwrap()),
        "git" => project.git(&rest.split(' ').collect::<Vec<_>>()),
        "import" => {
            // A report must be no older than the code.
            let report = rest.split(' ').next().unwrap();
            project.write(report, project.read(report));
            let run = project.run(&line.split(' ').collect::<Vec<_>>());
            require(run.code == 0, run.stderr)?;
        }
        "rm" => project.remove(rest),
        "edit" => {
            let (path, change) = rest.split_once(' ').unwrap();
            let (change, text) = (change.replace("\\n", "\n"), project.read(path));
            let (old, new) = change.split_once(" =>").unwrap();
            assert!(text.contains(old), "{path} lacks {old:?}");
            project.write(path, text.replacen(old, new.strip_prefix(' ').unwrap_or(new), 1));
        }
        ">" => *query = rest.to_owned(),
        "=" => {
            let (field, wanted) = rest.split_once(": ").unwrap_or(("id", rest));
            let got = project.column(query, field).join(" ");
            require(got == wanted, got)?;
        }
        "+" | "-" | "!" => {
            let run = project.run(&["query", query]);
            let output = run.stdout + &run.stderr;
            for next in output.lines().filter_map(|line| line.strip_prefix("next: ")) {
                let suggested = project.run(&["query", next]);
                require(suggested.code != 2, format!("`{next}` is suggested, and fails: {}", suggested.stderr))?;
            }
            require((run.code == 2) == (verb == "!") && output.contains(rest) != (verb == "-"), output)?;
        }
        _ => panic!("unknown step: {line}"),
    }
    Ok(())
}

#[test]
fn history() {
    play("history-");
}

#[test]
fn changes() {
    play("changes-");
}

#[test]
fn affected() {
    play("affected-");
}

#[test]
fn apps() {
    play("apps-");
}

#[test]
fn gate() {
    play("gate-");
}

#[test]
fn gaps() {
    play("gaps-");
}

#[test]
fn reading() {
    play("reading-");
}

#[test]
fn formats() {
    play("formats-");
}

/// The shop, in which `discount` changed five days ago.
fn shop_with_history() -> Project {
    let project = Project::shop();
    project.commit(400);
    project.write("shop/service.py", project.read("shop/service.py").replace("0.9", "0.8"));
    project.commit(5);
    project
}

const HOT: &str = ".function:hot";

#[test]
fn damaged_side_caches_heal() {
    let project = shop_with_history();
    let queries = [HOT, "search('discount') | add(rank)"];
    let right = queries.map(|query| project.rows(query));
    let folders = ignore::WalkBuilder::new(project.cache()).standard_filters(false).build().flatten();
    let is_side = |name: &str| ["git-", "search", "rank"].iter().any(|start| name.starts_with(start));
    let sides: Vec<_> = folders.filter(|entry| is_side(&entry.file_name().to_string_lossy())).collect();
    assert_eq!(sides.len(), 7);
    for side in sides {
        let mut bytes = fs::read(side.path()).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle] ^= 1;
        fs::write(side.path(), bytes).unwrap();
    }
    assert_eq!(queries.map(|query| project.rows(query)), right);
}

#[test]
fn a_shallow_clone_answers_only_within_its_reach() {
    let (origin, clone) = (shop_with_history(), Project::new(""));
    clone.git(&["clone", "--no-local", "--depth=1", origin.root().to_str().unwrap(), "."]);
    for query in [HOT, "#discount | select(churn)", "changed(since='HEAD~1')"] {
        let run = clone.run(&["query", query]);
        assert!(run.code == 2 && run.stderr.contains("--unshallow"), "{run:?}");
    }
    assert!(clone.rows(".function:hot(2)").is_empty());
    clone.git(&["fetch", "--unshallow"]);
    assert_eq!(clone.column(HOT, "name"), ["discount"]);
}

#[test]
fn a_partial_clone_never_fetches() {
    let (origin, clone) = (shop_with_history(), Project::new(""));
    origin.git(&["config", "uploadpack.allowFilter", "true"]);
    clone.git(&["clone", "--no-local", "--filter=blob:none", origin.root().to_str().unwrap(), "."]);
    let run = clone.run(&["query", HOT]);
    assert!(run.code == 2 && run.stderr.contains("never fetches"), "{run:?}");
}

#[test]
fn the_root_may_be_a_linked_work_tree_or_lie_below_the_top() {
    let (project, linked) = (shop_with_history(), Project::new(""));
    project.git(&["worktree", "add", linked.root().to_str().unwrap(), "-b", "side"]);
    assert_eq!(linked.column(HOT, "name"), ["discount"]);

    project.write("tests/test_cache.py", "");
    for query in [HOT, "changed(since='HEAD~1')"] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tql"));
        command.arg("-C").arg(project.root().join("shop")).env("TQL_CACHE_DIR", project.cache());
        let output = command.args(["query", &format!("{query} | select(id)"), "--format", "jsonl"]).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), r#"{"id":"service.py::discount"}"#);
    }
}

#[test]
fn a_submodule_has_its_own_history_and_is_compared_with_its_pinned_commit() {
    let (library, project) = (shop_with_history(), Project::new("-- app.py --\ndef main(): pass\n"));
    project.commit(400);
    project.git(&["-c", "protocol.file.allow=always", "submodule", "add", library.root().to_str().unwrap(), "lib"]);
    project.git(&["-C", "lib", "checkout", "HEAD~1"]);
    project.commit(300);
    project.git(&["-C", "lib", "checkout", "main"]);
    for query in [HOT, "changed"] {
        assert_eq!(project.column(query, "id"), ["lib/shop/service.py::discount"]);
    }
}

#[test]
fn line_endings_and_byte_order_marks_are_no_change() {
    let project = shop_with_history();
    project.write("shop/db.py", project.read("shop/db.py").replace('\n', "\r\n"));
    project.write("shop/repo.py", format!("\u{feff}{}", project.read("shop/repo.py")));
    assert!(project.rows("changed").is_empty());
    assert_eq!(project.column(HOT, "name"), ["discount"]);
}

#[cfg(unix)]
#[test]
fn a_repository_s_settings_run_nothing() {
    let project = shop_with_history();
    let marker = project.home().with_file_name("ran");
    let command = format!("touch '{}'; cat", marker.display());
    project.write(".gitattributes", "* filter=one diff=one\n*.ts filter=two\n");
    for setting in
        ["core.fsmonitor", "core.pager", "diff.external", "diff.one.textconv", "filter.one.clean", "filter.two.process"]
    {
        project.git(&["config", setting, &command]);
    }
    project.git(&["config", "filter.one.required", "true"]);
    // With an index older than the files, git has to look at their content.
    let index = fs::File::options().write(true).open(project.root().join(".git/index")).unwrap();
    index.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(1)).unwrap();

    assert_eq!(project.column(HOT, "name"), ["discount"]);
    assert_eq!(project.column("review(since='HEAD~1') | .function", "name"), ["discount"]);
    let run = project.run(&["query", &format!("changed(since='--output={}')", marker.display())]);
    assert!(run.code == 2 && run.stderr.contains("no branch"), "{run:?}");
    assert!(!marker.exists());
}

#[test]
fn documents_keep_to_their_budget() {
    let project = Project::shop();
    for tokens in [80, 120, 250, 500] {
        for query in
            [format!("explore('save order row', budget={tokens})"), format!("#write_row | context(budget={tokens})")]
        {
            let text = project.run(&["query", &query]).stdout;
            assert!(!text.is_empty() && text.len() <= 4 * tokens, "{query} gave {} bytes:\n{text}", text.len());
        }
    }
}

#[test]
fn search_after_an_edit_equals_a_fresh_one() {
    let project = Project::shop();
    let query = "search('save row') | add(rank)";
    let before = project.rows(query);
    project.write("shop/cache.py", "from shop.db import write_row\n\ndef save_row():\n    write_row(1)\n");
    let updated = project.rows(query);
    fs::remove_dir_all(project.cache()).unwrap();
    assert_eq!(updated, project.rows(query));
    assert_ne!(updated, before);
}
