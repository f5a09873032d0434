//! `install`, `uninstall`, `doctor` and `completions`.

use serde_json::{Value, json};

use crate::support::Project;

const COMMENTED: &str = r#"{
  // The team's servers.
  "servers": {
    "other": { "command": "other", "env": { "KEY": "secret" } }, // keep
    "last": { "command": "last" }
  },
  "inputs": []
}
"#;

#[track_caller]
fn change(project: &Project, args: &[&str]) -> String {
    let run = project.run(&[args, &["--project"]].concat());
    assert_eq!(run.code, 0, "{}", run.stderr);
    run.stdout
}

fn json_in(project: &Project, path: impl AsRef<std::path::Path>) -> Value {
    serde_json::from_str(&project.read(path)).unwrap()
}

#[test]
fn each_client_gets_its_own_format() {
    let project = Project::new("");
    change(&project, &["install", "claude-code", "cursor", "vscode", "codex", "gemini", "opencode"]);
    let in_workspace = json!({"type": "stdio", "command": "tql", "args": ["-C", "${workspaceFolder}", "mcp"]});
    for (file, table, entry) in [
        (".mcp.json", "mcpServers", json!({"type": "stdio", "command": "tql", "args": ["mcp"]})),
        (".cursor/mcp.json", "mcpServers", in_workspace.clone()),
        (".vscode/mcp.json", "servers", in_workspace),
        (".gemini/settings.json", "mcpServers", json!({"command": "tql", "args": ["mcp"]})),
        ("opencode.json", "mcp", json!({"type": "local", "command": ["tql", "mcp"]})),
    ] {
        assert_eq!(json_in(&project, file), json!({table: {"tql": entry}}), "{file}");
    }
    assert_eq!(project.read(".codex/config.toml"), "[mcp_servers.tql]\ncommand = \"tql\"\nargs = [\"mcp\"]\n");
}

#[test]
fn uninstall_gives_back_the_file_as_it_was_saved() {
    let toml = "# Mine.\nmodel = 'x' # why\n\n[mcp_servers.other]\ncommand = \"other\"\n\n[tui]\ntheme = \"dark\"\n";
    let inline = "mcp_servers = {other = {command = \"other\"}}\n";
    let cases = [
        ("vscode", ".vscode/mcp.json", COMMENTED),
        ("codex", ".codex/config.toml", toml),
        ("codex", ".codex/config.toml", inline),
    ];
    for (client, file, text) in cases {
        for saved in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            let project = Project::new("");
            project.write(file, &saved);
            let shown = change(&project, &["install", client]);
            assert!(shown.contains("tql") && !shown.contains("secret"), "{shown}");
            let installed = project.read(file);
            assert!(installed.contains("tql") && installed.contains("other"), "{installed}");
            assert_eq!(installed.matches("\r\n").count() == installed.matches('\n').count(), saved.contains('\r'));
            assert!(change(&project, &["install", client]).contains("nothing to change"));
            change(&project, &["uninstall", client]);
            assert_eq!(project.read(file), saved);
        }
    }
}

#[test]
fn what_the_user_added_to_our_entry_stays() {
    let project =
        Project::new("-- .mcp.json --\n{\"mcpServers\": {\"tql\": {\"command\": \"old\", \"env\": {\"A\": \"1\"}}}}");
    change(&project, &["install", "claude-code"]);
    let entry = &json_in(&project, ".mcp.json")["mcpServers"]["tql"];
    assert_eq!((&entry["command"], &entry["env"]["A"]), (&json!("tql"), &json!("1")));
}

#[test]
fn the_user_s_own_arguments_stay() {
    let variable = "${workspaceFolder}";
    for (before, after) in [
        (&["/old/tql", "mcp", "--frozen"][..], &["tql", "mcp", "--frozen"][..]),
        (&["tql", "--root=api", "mcp"], &["tql", "--root=api", "mcp"]),
        (&["tql", "-C", variable, "--frozen", "mcp"], &["tql", "--frozen", "mcp"]),
        (&["wsl", "tql", "mcp"], &["wsl", "tql", "mcp"]),
        (&["sh", "-c", "nice tql mcp"], &["sh", "-c", "nice tql mcp"]),
        (&["tql", "serve"], &["tql", "mcp"]),
    ] {
        let project = Project::new("");
        let split = |words: &[&str]| json!({"mcpServers": {"tql": {"command": words[0], "args": words[1..]}}});
        let joined = |words: &[&str]| json!({"mcp": {"tql": {"type": "local", "command": words}}});
        project.write(".gemini/settings.json", split(before).to_string());
        project.write("opencode.json", joined(before).to_string());
        change(&project, &["install", "gemini", "opencode"]);
        assert_eq!(json_in(&project, ".gemini/settings.json"), split(after));
        assert_eq!(json_in(&project, "opencode.json"), joined(after));
    }
}

#[test]
fn user_settings_need_no_variable_and_the_desktop_follows_the_project() {
    let project = Project::new("");
    let config = project.home().join(if cfg!(target_os = "macos") { "Library/Application Support" } else { ".config" });
    for (client, file, table, root, after) in [
        ("vscode", config.join("Code/User/mcp.json"), "servers", "${workspaceFolder}", json!(["mcp", "--frozen"])),
        (
            "cursor",
            project.home().join(".cursor/mcp.json"),
            "mcpServers",
            "${workspaceFolder}",
            json!(["mcp", "--frozen"]),
        ),
        (
            "claude-desktop",
            config.join("Claude/claude_desktop_config.json"),
            "mcpServers",
            "/other",
            json!(["-C", project.root(), "mcp", "--frozen"]),
        ),
    ] {
        project.write(
            &file,
            json!({table: {"tql": {"command": "tql", "args": ["-C", root, "mcp", "--frozen"]}}}).to_string(),
        );
        assert_eq!(project.run(&["install", client]).code, 0);
        assert_eq!(json_in(&project, file)[table]["tql"]["args"], after, "{client}");
    }
}

#[test]
fn a_broken_file_stops_every_change() {
    for broken in [&b"{\"servers\": {"[..], b"{\"a\": 1 \"b\": 2}", b"[]", b"{\"servers\": 3}", b"\xff\xfe{\0}\0"] {
        let project = Project::new("");
        project.write(".vscode/mcp.json", broken);
        let run = project.run(&["install", "cursor", "vscode", "--project"]);
        assert!(run.code == 2 && run.stderr.contains("mcp.json"), "{run:?}");
        assert_eq!(std::fs::read(project.root().join(".vscode/mcp.json")).unwrap(), broken);
        assert!(!project.root().join(".cursor").exists());
    }
}

#[test]
fn print_and_a_needless_uninstall_write_nothing() {
    let project = Project::new("");
    assert!(change(&project, &["install", "gemini", "--skill", "--print"]).contains("+  \"mcpServers\""));
    change(&project, &["uninstall", "gemini", "codex", "--skill"]);
    assert_eq!(project.root().read_dir().unwrap().count(), 0);
}

#[test]
fn the_skill_comes_and_goes_on_request() {
    let project = Project::new("");
    change(&project, &["install", "claude-code"]);
    assert!(!project.root().join(".claude").exists());
    change(&project, &["install", "claude-code", "codex", "gemini", "--skill"]);
    assert!(project.read(".claude/skills/tql/SKILL.md").starts_with("---\nname: tql"));
    assert!(change(&project, &["uninstall", "codex", "--skill"]).contains("kept, as gemini"));
    assert!(project.root().join(".agents/skills/tql/SKILL.md").exists());
    change(&project, &["uninstall", "gemini", "--skill"]);
    assert!(!project.root().join(".agents/skills/tql/SKILL.md").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn user_settings_keep_their_link_and_permissions() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let project = Project::new("-- dotfiles/claude.json --\n{}\n");
    assert!(project.run(&["install"]).stderr.contains("name one"));
    let (real, link) = (project.root().join("dotfiles/claude.json"), project.home().join(".claude.json"));
    fs::create_dir_all(project.home().join(".claude")).unwrap();
    fs::create_dir_all(project.home().join(".config/Claude")).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();

    assert_eq!(project.run(&["install"]).code, 0);
    assert!(link.is_symlink() && real.metadata().unwrap().permissions().mode() & 0o777 == 0o640);
    assert_eq!(json_in(&project, real)["mcpServers"]["tql"]["command"], env!("CARGO_BIN_EXE_tql"));
    let desktop = json_in(&project, project.home().join(".config/Claude/claude_desktop_config.json"));
    assert_eq!(desktop["mcpServers"]["tql"]["args"], json!(["-C", project.root(), "mcp"]));
}

#[cfg(unix)]
#[test]
fn a_projects_links_cannot_redirect_the_write() {
    let (project, outside) = (Project::new(""), Project::new("-- skills/tql/SKILL.md --\nmine\n"));
    std::os::unix::fs::symlink(outside.root(), project.root().join(".agents")).unwrap();
    assert_eq!(project.run(&["install", "gemini", "--skill", "--project"]).code, 2);
    assert_eq!(outside.read("skills/tql/SKILL.md"), "mine\n");
}

#[test]
fn doctor_finds_an_entry_that_cannot_start() {
    let project = Project::shop();
    assert_eq!(project.run(&["doctor"]).code, 0);
    project.write(".mcp.json", r#"{"mcpServers": {"tql": {"command": "moved/away/tql"}}}"#);
    let run = project.run(&["doctor"]);
    assert!(run.code == 1 && run.stdout.contains("tql install claude-code"), "{run:?}");
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Project::new("").run(&["completions", shell]).stdout.contains("uninstall"), "{shell}");
    }
}

/// Runs a copy of tql's binary at `path`.
#[cfg(target_os = "linux")]
fn started_from(project: &Project, path: &std::path::Path, args: &[&str]) -> std::process::Output {
    let usual = project.command(args);
    if !path.exists() {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        // Another process writes it, so that no thread of this one holds it open while it is started.
        assert!(std::process::Command::new("cp").arg(usual.get_program()).arg(path).status().unwrap().success());
    }
    let mut command = std::process::Command::new(path);
    command.args(args).current_dir(project.root()).env_clear().env("PATH", path.parent().unwrap());
    command.envs(usual.get_envs().filter_map(|(name, value)| Some((name, value?)))).output().unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn the_command_outlives_the_cache_of_npx() {
    let project = Project::new("");
    let cached = project.home().join(".npm/_npx/0a1b/node_modules/@tql-cli/linux-x64/bin/tql");
    let kept = project.home().join(".local/share/tql/bin/tql");
    assert_eq!(started_from(&project, &cached, &["install", "cursor", "--project"]).status.code(), Some(2));
    assert!(started_from(&project, &cached, &["install", "cursor", "--print"]).status.success());
    assert!(!kept.exists() && !project.root().join(".cursor").exists());

    assert!(started_from(&project, &cached, &["install", "cursor"]).status.success());
    assert_eq!(json_in(&project, project.home().join(".cursor/mcp.json"))["mcpServers"]["tql"]["command"], json!(kept));
    std::fs::remove_file(cached).unwrap();
    assert!(kept.exists() && started_from(&project, &kept, &["--version"]).status.success());
}

#[test]
#[cfg(target_os = "linux")]
fn a_project_that_depends_on_tql_starts_its_own() {
    let project = Project::new("");
    let own = project.root().join("node_modules/@tql-cli/linux-x64/bin/tql");
    assert!(started_from(&project, &own, &["install", "gemini", "--project"]).status.success());
    let entry = &json_in(&project, ".gemini/settings.json")["mcpServers"]["tql"];
    assert_eq!(*entry, json!({"command": "npx", "args": ["--no", "--", "tql", "mcp"]}));
}
