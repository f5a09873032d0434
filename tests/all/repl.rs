//! The REPL, fed through a pipe.

use crate::support::Project;

#[test]
fn it_remembers_definitions_and_outlives_errors() {
    let input = "def :mine = #ping;\n:mien\n\\format jsonl\n:mine |\n  select(name)\nexit\n#pong\n";
    let run = Project::shop().run_with_input(&["repl"], input);
    assert_eq!((run.code, run.stdout.as_str()), (2, "{\"name\":\"ping\"}\n"));
    assert!(run.stderr.contains(":mine"), "{}", run.stderr);
}

#[test]
fn stages_go_on_from_the_last_rows() {
    // Neither a count, an error, help nor a definition takes their place.
    let input = "| count\n\\format csv\nlet two = #ping, #pong; $two | select(name); // both\n| count\n| nonsense\n\
                 help(take)\nlet other = #open_db\n| sort(by=name) | skip(1)\n| count\n";
    let run = Project::shop().run_with_input(&["repl"], input);
    assert_eq!(run.stdout.split_whitespace().collect::<Vec<_>>().join(" "), "name ping pong count 2 name pong count 1");
    assert!(run.stderr.contains("no query has run yet"), "{}", run.stderr);
}

#[test]
fn a_saved_rule_runs_without_the_session() {
    let project = Project::shop();
    let input = "let unused = #pong; let start = #ping; def :mine = $start;\n.function:mine\n\\save no_ping\n\
                 \\save warn again\n/// Why.\nwarn typed = #pong\n\\save\n";
    let run = project.run_with_input(&["repl"], input);
    assert!(run.code == 0 && run.stderr.contains("saved .tql/no_ping.tql"), "{}", run.stderr);
    assert_eq!(
        project.read(".tql/no_ping.tql"),
        "let start = #ping;\ndef :mine = $start;\ndeny no_ping = .function:mine;\n"
    );
    assert_eq!(project.read(".tql/again.tql"), "warn again = .function:mine;\n");
    assert_eq!(project.read(".tql/typed.tql"), "/// Why.\nwarn typed = #pong;\n");
    assert_eq!(project.run(&["run"]).code, 1);
}

#[test]
fn saving_refuses_what_would_break_the_rules() {
    let project = Project::shop();
    let rules = "let start = #pong;\ndeny taken = #ping;\n";
    project.write(".tql/rules.tql", rules);
    for (input, why) in [
        ("#ping\n\\save\n", "needs a name"),
        ("#ping\n\\save taken\n", "already defined"),
        ("#ping\n\\save rules\n", "cannot write .tql/rules.tql"),
        ("#ping\n\\save ../up\n", "not a valid rule name"),
        ("#pnig\n\\save typo\n", "could never fail"),
        ("let start = #ping; $start\n\\save clash\n", "means something else"),
    ] {
        let run = project.run_with_input(&["repl"], input);
        assert!(run.code == 2 && run.stderr.contains(why), "{input}: {}", run.stderr);
    }
    assert_eq!(std::fs::read_dir(project.root().join(".tql")).unwrap().count(), 1);
    assert_eq!(project.read(".tql/rules.tql"), rules);
}

#[test]
fn it_explains_its_commands_and_the_language() {
    let run = Project::shop().run_with_input(&["repl"], "\\help\n\\help callers\n");
    assert!(run.code == 0 && run.stdout.contains("\\save") && run.stdout.contains("callers("), "{}", run.stdout);
}

#[test]
fn a_command_ends_with_its_line() {
    let run = Project::shop().run_with_input(&["repl"], "\\help |\n#ping | select(name)\n");
    assert_eq!(run.stdout, "ping\n", "{}", run.stderr);
}
