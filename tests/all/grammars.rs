//! Grammars that the user adds. Those of Lua and JSON stand in for them, from the crates that tql is built with.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::support::{Mcp, Project, Run};

const MOON: &str = "\
-- tax.moon --
-- Adds the tax.
function gross(net) return net end
function insert() end
-- cart.moon --
local tax = require('tax')
function total(net)
  table.insert(net)
  return tax.gross(net)
end
-- broken.moon --
function (
";

/// A copy of a grammar's crate, beside the project.
fn grammar(project: &Project, name: &str) -> PathBuf {
    static METADATA: LazyLock<Value> = LazyLock::new(|| {
        let arguments = ["metadata", "--offline", "--format-version=1", "--filter-platform=host-tuple"];
        let output = Command::new(env!("CARGO")).args(arguments).current_dir(env!("CARGO_MANIFEST_DIR")).output();
        serde_json::from_slice(&output.unwrap().stdout).unwrap()
    });
    let package = METADATA["packages"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap();
    let folder = project.home().with_file_name(name);
    copy(Path::new(package["manifest_path"].as_str().unwrap()).parent().unwrap(), &folder);
    folder
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy(&from, &to) } else { fs::write(to, fs::read(from).unwrap()).unwrap() }
    }
}

fn add(project: &Project, folder: &Path, name: &str) -> Run {
    project.run(&["grammar", "add", folder.to_str().unwrap(), "--name", name, "--extension", name])
}

#[test]
#[cfg_attr(windows, ignore = "Windows names the folder of grammars itself")]
fn a_running_server_follows_a_grammar_that_is_added_changed_and_removed() {
    let project = Project::new(MOON);
    let (mut server, lua) = (Mcp::start(&project), grammar(&project, "tree-sitter-lua"));
    assert!(!server.query(".function").unwrap().contains("gross"));

    let added = add(&project, &lua, "moon");
    assert!(added.stdout.starts_with("added moon (moon): symbols and calls by its tags.scm"), "{added:?}");
    assert!(server.query("#gross[language=moon] | callers").unwrap().contains("total"));
    assert_eq!(project.column("#gross | select(doc)", "doc"), ["Adds the tax."]);
    assert_eq!(project.column("#total | callees", "name"), ["gross"]);
    assert_eq!(project.column("syntax_errors", "file"), ["broken.moon"]);
    assert_eq!(project.column(r#"#cart.moon | match("(string_content) @text")"#, "file"), ["cart.moon"]);
    assert!(server.query("#gross | syntax").unwrap().contains("(function_declaration"));
    assert!(project.rows("sites(imports)").is_empty());

    fs::create_dir(lua.join("queries/tql")).unwrap();
    let queries = "(function_declaration name: (_) @name) @definition.function\n\
        (assignment_statement (variable_list (_) @alias) (_ (_ (arguments (string) @module)))) @import\n\
        (function_call name: (_) @callee) @expr.call (dot_index_expression table: (_) @of field: (_) @name) @expr.member\n\
        (identifier) @expr.name";
    fs::write(lua.join("queries/tql/all.scm"), queries).unwrap();
    assert_eq!(add(&project, &lua, "moon").code, 0);
    assert!(server.query("sites(imports)").unwrap().contains("tax.moon"));
    assert_eq!(project.rows("sites(calls, to=#gross) | select(confidence)")[0]["confidence"], 0.99);
    assert!(project.run(&["grammar", "list"]).stdout.contains("by its queries"));

    assert_eq!(project.run(&["grammar", "remove", "moon"]).stdout, "removed moon\n");
    assert!(!server.query(".function").unwrap().contains("gross"));
    assert!(project.run(&["grammar", "remove", "moon"]).stderr.contains("no grammar `moon` was added"));
}

#[test]
#[cfg_attr(windows, ignore = "Windows names the folder of grammars itself")]
fn a_broken_grammar_is_refused_and_costs_nothing() {
    let project = Project::new("-- a.data --\n{\"a\": [1]}\n");
    let json = grammar(&project, "tree-sitter-json");
    let parser = fs::read_to_string(json.join("src/parser.c")).unwrap();
    assert!(parser.contains("LANGUAGE_VERSION 14") && add(&project, &json, "data").code == 0);
    let refusal = |file: &str, text: &str| {
        fs::write(json.join(file), text).unwrap();
        let run = add(&project, &json, "data");
        assert_eq!(run.code, 2);
        run.stderr
    };
    assert!(refusal("src/parser.c", &parser.replace("VERSION 14", "VERSION 11")).contains("has ABI version 11"));
    assert!(refusal("src/parser.c", &format!("{parser}oops")).contains("the C compiler refuses it"));
    assert!(refusal("src/parser.c", "").contains("is no whole parser"));
    fs::write(json.join("src/parser.c"), &parser).unwrap();
    assert!(refusal("queries/tags.scm", "\n(nothing) @name").contains("tags.scm:2"));
    assert!(add(&project, &json, "json").stderr.contains("tql has a language `json` already"));
    assert!(add(&project, &json, "../up").stderr.contains("is no name"));
    assert!(add(&project, project.root(), "data").stderr.contains("holds no tree-sitter grammar"));
    assert_eq!(project.rows(r#"match("(number) @n")"#).len(), 1);

    // The oldest version has no table of primary states.
    fs::remove_file(json.join("queries/tags.scm")).unwrap();
    fs::write(json.join("src/parser.c"), parser.replace("VERSION 14", "VERSION 13")).unwrap();
    assert_eq!(add(&project, &json, "data").code, 0);
    assert!(project.rows("syntax_errors").is_empty() && project.rows(r#"match("(number) @n")"#).len() == 1);

    let stored = fs::read_dir(store(&project.home())).unwrap().map(|entry| entry.unwrap().path());
    let libraries: Vec<_> = stored.filter(|path| path.extension().is_some_and(|it| it != "json")).collect();
    assert_eq!(libraries.len(), 1);
    fs::write(&libraries[0], "cut short").unwrap();
    assert!(project.column("status", "problem")[0].contains("its library is damaged"));
}

fn store(home: &Path) -> PathBuf {
    home.join(if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/share" })
        .join("tql/grammars")
}

#[test]
#[cfg(unix)]
fn no_grammar_is_loaded_from_a_project_or_a_checkout() {
    use std::os::unix::fs::PermissionsExt;

    let project = Project::new("-- a.data --\n[1]\n-- sub/b.data --\n[2]\n-- tql.toml --\n");
    assert_eq!(add(&project, &grammar(&project, "tree-sitter-json"), "data").code, 0);
    let status = |root: &Path, home: &Path, mode: u32| {
        copy(&store(&project.home()), &store(&project.root().join("sub").join(home)));
        fs::set_permissions(store(&project.root().join("sub").join(home)), fs::Permissions::from_mode(mode)).unwrap();
        let mut command = project.command_in(&project.root().join("sub"), &["-C", root.to_str().unwrap(), "status"]);
        let output = command.env("HOME", home).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let (root, outside) = (project.root(), project.home().with_file_name("other"));
    for (root, home) in [(root, root), (&root.join("sub"), root), (root, Path::new("."))] {
        let status = status(root, home, 0o700);
        assert!(status.contains("are not used: it lies in the project") && !status.contains("(names)"), "{status}");
    }
    assert!(status(root, &outside, 0o755).contains("are not used: it is open to other users"));
    assert!(status(root, &outside, 0o700).contains("data 2 (names)"));
}
