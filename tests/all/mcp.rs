//! The MCP server, through its standard streams.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Mcp, Project};

fn many_functions() -> Project {
    let project = Project::new("");
    project.write("many.py", (0..500).map(|n| format!("def f{n}(): pass\n")).collect::<String>());
    project.write("long.py", format!("def long():\n{}", "    step()\n".repeat(2000)));
    project
}

#[test]
fn one_small_read_only_tool() {
    let mut server = Mcp::start(&Project::shop());
    let listing = &server.ask("tools/list", json!({}))["result"];
    let [tool] = &listing["tools"].as_array().unwrap()[..] else { panic!("{listing}") };
    assert_eq!((&tool["name"], &tool["annotations"]["readOnlyHint"]), (&json!("query"), &json!(true)));
    let size = listing.to_string().len() + server.greeting["instructions"].as_str().unwrap().len();
    assert!(size <= 4000, "{size} bytes");
    // Claude Code cuts both there.
    for text in [&tool["description"], &server.greeting["instructions"]] {
        assert!(text.as_str().unwrap().len() <= 2048, "{text}");
    }
}

#[test]
fn every_example_for_agents_runs_and_finds_something() {
    let routes = "import flask\napp = flask.Flask('shop')\n@app.get('/orders')\ndef orders(): pass\n";
    let project = Project::shop();
    project.write("shop/web.py", format!("{routes}@app.get('/old')\ndef old(): pass\n"));
    project.write("shop/_idle.py", "def idle(): pass\n");
    project.commit(100);
    project.write("shop/web.py", format!("{routes}from shop import db\ndef late(): db.write_row(1)\n"));
    project.write("shop/service.py", project.read("shop/service.py").replace("0.9", "0.8"));
    let mut server = Mcp::start(&project);
    let listing = server.ask("tools/list", json!({}));
    let description = listing["result"]["tools"][0]["description"].as_str().unwrap();
    let instructions = server.greeting["instructions"].as_str().unwrap().to_owned();
    let examples: Vec<_> =
        description.lines().chain(instructions.lines()).filter_map(|line| line.strip_prefix("  ")).collect();
    let skill = include_str!("../../src/cli/install/SKILL.md");
    let in_skill =
        skill.lines().filter_map(|line| Some(line.strip_suffix("` |")?.split_once("| `")?.1.replace("\\|", "|")));
    let in_skill: Vec<_> = in_skill.collect();
    assert!(examples.len() > 5 && in_skill.len() > 5);
    for example in examples.into_iter().chain(in_skill.iter().map(String::as_str)) {
        let answer = server.call(json!({"tql": example, "format": "json"}));
        assert!(answer.as_ref().is_ok_and(|text| !text.contains("NOT_FOUND")), "{example}\n{answer:?}");
    }
}

#[test]
fn a_mistake_costs_one_call() {
    let project = Project::shop();
    let mut server = Mcp::start(&project);
    assert!(server.query("#write_row | caller").unwrap_err().contains("callers"));
    assert!(server.call(json!({"query": "*"})).unwrap_err().contains("`tql`"));
    assert!(server.call(json!({"tql": "*", "budget": -1})).is_err());
    assert!(server.query("stdin").is_err());
    let both = server.query("deny faulty = #gone; deny sound = #ping").unwrap_err();
    assert!(both.contains("error faulty") && both.contains("deny sound: 1 finding"), "{both}");
    assert!(server.ask("tools/call", json!({"name": "other"}))["error"].is_object());
    let id = server.send("tools/call", json!({"name": "query", "arguments": {"tql": "*"}}));
    server.notify("notifications/cancelled", json!({"requestId": id}));
    assert!(server.query("#write_row | callers").unwrap().contains("db.write_row(item)"));
}

#[test]
fn each_edit_is_seen_at_once() {
    let project = Project::shop();
    let mut server = Mcp::start(&project);
    for n in 10..30 {
        project.write("shop/new.py", format!("from shop.walk import ping\ndef f{n}(): ping(1)\n"));
        let text = server.query("#ping | callers").unwrap();
        assert!(text.contains(&format!("f{n}")) && !text.contains(&format!("f{}", n - 1)), "{text}");
    }
}

#[test]
fn pages_keep_to_the_budget_and_leave_nothing_out() {
    let project = many_functions();
    let mut server = Mcp::start(&project);
    let mut names = Vec::new();
    loop {
        let text = server.call(json!({"tql": "#f*", "format": "json", "budget": 2000, "offset": names.len()})).unwrap();
        assert!(text.len() <= 8000, "{} characters", text.len());
        let page: Value = serde_json::from_str(&text).unwrap();
        names.extend(page["rows"].as_array().unwrap().iter().map(|row| row["name"].as_str().unwrap().to_owned()));
        if page["truncated"] == false {
            break;
        }
        assert!(text.contains(&format!("of 500; offset={}", names.len())), "{text}");
    }
    assert_eq!(names, project.column("#f*", "name"));
}

#[test]
fn a_large_answer_leaves_room_for_a_small_one() {
    let project = many_functions();
    let text = Mcp::start(&project).call(json!({"tql": "#f*; #long; help", "budget": 300})).unwrap();
    assert!(text.chars().count() <= 1200, "{text}");
    assert!(["of 500", "long.py:1", "cut after line"].iter().all(|part| text.contains(part)), "{text}");
}

#[test]
fn one_long_row_is_cut_between_lines() {
    let project = many_functions();
    let text = Mcp::start(&project).call(json!({"tql": "#long | source", "budget": 100})).unwrap();
    assert!(text.chars().count() <= 400 && text.contains("step()\nnote:") && text.contains("of 2001"), "{text}");
}

#[test]
fn nothing_outside_the_root_is_reached() {
    let outside = Project::new("-- secret.py --\ndef hidden(): pass\n-- rules.tql --\ndef :theirs = *;");
    let project = Project::shop();
    project.commit(0);
    let mut roots = vec![outside.root().to_owned(), "..".into(), "missing".into(), ".git".into(), "shop/db.py".into()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(outside.root(), project.root().join("link")).unwrap();
        roots.push("link".into());
    }
    let mut server = Mcp::start(&project);
    assert_eq!(server.call(json!({"tql": "#price | select(id)", "root": "web"})).unwrap(), "cart.ts::price\n");
    for root in roots {
        assert!(server.call(json!({"tql": "*", "root": root})).unwrap_err().contains("no folder under"));
    }
    assert!(server.query(&format!("use '{}'; :theirs", outside.root().join("rules.tql").display())).is_err());
}

#[test]
fn unknown_arguments_are_ignored() {
    let project = Project::shop();
    let arguments = json!({"tql": "#ping | select(id)", "wait_for_previous": true, "root": null});
    assert_eq!(Mcp::start(&project).call(arguments).unwrap(), "shop/walk.py::ping\n");
}

const NAMES: &str = ".function | select(name)";

fn defining(name: &str) -> Project {
    Project::new(&format!("-- tql.toml --\n-- a b/code.py --\ndef {name}(): pass\n"))
}

/// As VS Code writes them, with a drive's colon escaped too.
fn roots(folders: &[&Path]) -> Value {
    let uri = |folder: &&Path| {
        let path = folder.to_str().unwrap().replace('\\', "/").replace(' ', "%20").replace(':', "%3A");
        json!({"uri": format!("file:///{}", path.trim_start_matches('/'))})
    };
    json!({"roots": folders.iter().map(uri).collect::<Value>()})
}

/// A server that was started in the home folder, as editors do.
fn started_at_home(project: &Project) -> Mcp {
    project.write("../home/notes.py", "def private(): pass\n");
    Mcp::spawn(project.command_in(&project.home(), &["mcp"]))
}

#[test]
fn the_client_s_roots_say_what_is_served() {
    let (one, two) = (defining("one"), defining("two"));
    let mut server = started_at_home(&one).greet(json!({"roots": {"listChanged": true}}));
    let open = |server: &mut Mcp, folders: &[&Path]| {
        server.roots = Some(roots(folders));
        server.notify("notifications/roots/list_changed", json!({}));
        server.query(NAMES)
    };
    server.roots = Some(roots(&[&one.root().join("a b")]));
    assert_eq!(server.query(NAMES).unwrap(), "one\n");
    assert!(server.call(json!({"tql": NAMES, "root": two.root()})).is_err());

    server.roots = Some(json!({"roots": [{"uri": "https://example.com/"}, {"uri": two.root()}]}));
    server.notify("notifications/roots/list_changed", json!({}));
    assert_eq!(server.query(NAMES).unwrap(), "two\n");

    let both = open(&mut server, &[two.root(), one.root()]).unwrap();
    assert!(both.starts_with("two\n") && both.contains(one.root().to_str().unwrap()), "{both}");
    assert_eq!(server.call(json!({"tql": NAMES, "root": one.root()})).unwrap(), "one\n");

    for folders in [&[][..], &[&*one.home()]] {
        assert!(open(&mut server, folders).unwrap_err().contains("no project is open"));
        assert!(server.call(json!({"tql": NAMES, "root": one.root()})).is_err());
    }
}

#[test]
fn a_named_folder_wins_over_roots_and_the_current_one_stands_in_for_them() {
    let (one, two) = (defining("one"), defining("two"));
    for (command, named) in
        [(one.command(&["mcp"]), Some(roots(&[two.root()]))), (one.command_in(one.root(), &["mcp"]), None)]
    {
        let mut server = Mcp::spawn(command).greet(json!({"roots": {}}));
        server.roots = named;
        assert_eq!(server.query(NAMES).unwrap(), "one\n");
    }
}

#[test]
fn a_client_without_sessions_is_asked_for_its_roots_in_the_result() {
    let project = defining("one");
    let mut server = started_at_home(&project);
    let meta = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {"roots": {}},
        "io.modelcontextprotocol/clientInfo": {"name": "test", "version": "1"},
    });
    let mut call = json!({"name": "query", "arguments": {"tql": NAMES}, "_meta": meta});
    let question = server.ask("tools/call", call.clone());
    assert_eq!(question["result"]["inputRequests"]["roots"]["method"], "roots/list", "{question}");
    call["inputResponses"] = json!({"roots": roots(&[project.root()])});
    assert_eq!(server.ask("tools/call", call)["result"]["content"][0]["text"], "one\n");
}

#[test]
fn other_worktrees_are_named_and_can_be_asked_about() {
    let (project, beside) = (defining("one"), Project::new(""));
    project.commit(0);
    let mut server = Mcp::start(&project);
    assert!(!server.query("review").unwrap().contains("`root`"));

    let inner = project.root().join(".claude").join("topic");
    for tree in [&inner, beside.root()] {
        project.git(&["worktree", "add", "--detach", tree.to_str().unwrap()]);
        project.write(tree.join("new.py"), "def added(): pass\n");
        for query in ["review", "changed | affected", "#added"] {
            let text = server.query(query).unwrap();
            assert!(text.contains(tree.to_str().unwrap()), "{text}");
        }
        assert!(server.call(json!({"tql": "review", "root": "a b"})).unwrap().contains(tree.to_str().unwrap()));
        let changed = server.call(json!({"tql": "changed | .function | select(name)", "root": tree}));
        assert_eq!(changed.unwrap(), "added\n");
    }
    assert_eq!(server.call(json!({"tql": NAMES, "root": "."})).unwrap(), "one\n");
    assert_eq!(server.call(json!({"tql": NAMES, "root": ".claude/topic/a b"})).unwrap(), "one\n");
    assert_eq!(Mcp::start(&beside).call(json!({"tql": NAMES, "root": project.root()})).unwrap(), "one\n");

    // A server for one folder of the repository serves just that folder of the others.
    let mut narrow = Mcp::spawn(project.command_in(project.root(), &["-C", "a b", "mcp"])).greet(json!({}));
    assert!(narrow.call(json!({"tql": NAMES, "root": beside.root()})).is_err());
    assert_eq!(narrow.call(json!({"tql": NAMES, "root": beside.root().join("a b")})).unwrap(), "one\n");

    // Git still lists a worktree whose folder has become something else.
    beside.remove(".git");
    beside.commit(0);
    assert!(server.call(json!({"tql": NAMES, "root": beside.root()})).is_err());
}

#[test]
fn it_exits_with_its_client() {
    let project = Project::shop();
    let mut server = Mcp::start(&project);
    drop(server.process.stdin.take());
    assert!(server.process.wait().unwrap().success());
    assert_eq!(project.run(&["mcp"]).code, 0);
}
