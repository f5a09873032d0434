//! The MCP clients that tql can register with: where each keeps its settings, and the entry that it expects.

use std::env;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde_json::{Value, json};
use strum::{Display, EnumIter};

use super::command::{WORKSPACE, command_line};

/// A program that can start `tql mcp`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Display, EnumIter)]
#[strum(serialize_all = "kebab-case")]
pub enum Client {
    ClaudeCode,
    ClaudeDesktop,
    Cursor,
    Vscode,
    Codex,
    Gemini,
    Opencode,
}

/// Whose settings are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    User,
    Project,
}

/// The folders that clients' settings are found from.
pub struct Places {
    pub home: PathBuf,
    /// The platform's folder for applications' settings.
    pub config: PathBuf,
    pub root: PathBuf,
}

impl Places {
    /// This user's places, if the system knows them.
    pub fn find(root: &Path) -> Option<Self> {
        // The clients go by the environment on Windows too, where `dirs` asks the system.
        let config = folder_in("APPDATA").filter(|_| cfg!(windows)).or_else(dirs::config_dir)?;
        Some(Self { home: env::home_dir()?, config, root: root.to_owned() })
    }
}

impl Client {
    /// Whether the client has left its folder on this machine.
    pub fn is_present(self, places: &Places) -> bool {
        self.folder(places).is_dir()
    }

    /// The file that lists the client's servers, unless it has none at this scope.
    pub fn settings(self, scope: Scope, places: &Places) -> Option<PathBuf> {
        let (folder, root) = (self.folder(places), &places.root);
        let file = match (self, scope) {
            (Self::ClaudeCode, Scope::User) => {
                folder_in("CLAUDE_CONFIG_DIR").unwrap_or_else(|| places.home.clone()).join(".claude.json")
            }
            (Self::ClaudeCode, Scope::Project) => root.join(".mcp.json"),
            (Self::ClaudeDesktop, Scope::User) => folder.join("claude_desktop_config.json"),
            (Self::ClaudeDesktop, Scope::Project) => return None,
            (Self::Cursor | Self::Vscode, Scope::User) => folder.join("mcp.json"),
            (Self::Cursor, Scope::Project) => root.join(".cursor").join("mcp.json"),
            (Self::Vscode, Scope::Project) => root.join(".vscode").join("mcp.json"),
            (Self::Codex, Scope::User) => folder.join("config.toml"),
            (Self::Codex, Scope::Project) => root.join(".codex").join("config.toml"),
            (Self::Gemini, Scope::User) => folder.join("settings.json"),
            (Self::Gemini, Scope::Project) => root.join(".gemini").join("settings.json"),
            (Self::Opencode, Scope::User) => opencode_settings(&folder),
            (Self::Opencode, Scope::Project) => opencode_settings(root),
        };
        Some(file)
    }

    /// The key of the table of servers in the client's settings.
    pub fn table(self) -> &'static str {
        match self {
            Self::ClaudeCode | Self::ClaudeDesktop | Self::Cursor | Self::Gemini => "mcpServers",
            Self::Vscode => "servers",
            Self::Codex => "mcp_servers",
            Self::Opencode => "mcp",
        }
    }

    /// What tql's entry in that table holds, given the one that is `present`.
    pub fn entry(self, scope: Scope, places: &Places, program: &[String], present: Option<&Value>) -> Value {
        let root = match (self, scope) {
            // It has no notion of a current project, so the entry names one.
            (Self::ClaudeDesktop, _) => Some(places.root.to_string_lossy()),
            // In a user's own settings the variable is not to be relied on, and the server asks for the folder.
            (Self::Cursor | Self::Vscode, Scope::Project) => Some(WORKSPACE.into()),
            _ => None,
        };
        let words = command_line(program, root.as_deref(), present);
        let (command, args) = (&words[0], &words[1..]);
        match self {
            Self::ClaudeCode | Self::Cursor | Self::Vscode => {
                json!({"type": "stdio", "command": command, "args": args})
            }
            Self::ClaudeDesktop | Self::Codex | Self::Gemini => json!({"command": command, "args": args}),
            Self::Opencode => json!({"type": "local", "command": words}),
        }
    }

    /// Where the client looks for tql's skill, if it reads skills from files.
    pub fn skill(self, scope: Scope, places: &Places) -> Option<PathBuf> {
        let folder = match (self, scope) {
            (Self::ClaudeDesktop, _) => return None,
            (Self::ClaudeCode, Scope::User) => self.folder(places),
            (Self::ClaudeCode, Scope::Project) => places.root.join(".claude"),
            (_, Scope::User) => places.home.join(".agents"),
            (_, Scope::Project) => places.root.join(".agents"),
        };
        Some(folder.join("skills").join("tql").join("SKILL.md"))
    }

    fn folder(self, Places { home, config, .. }: &Places) -> PathBuf {
        match self {
            Self::ClaudeCode => folder_in("CLAUDE_CONFIG_DIR").unwrap_or_else(|| home.join(".claude")),
            Self::ClaudeDesktop => config.join("Claude"),
            Self::Cursor => home.join(".cursor"),
            Self::Vscode => config.join("Code").join("User"),
            Self::Codex => folder_in("CODEX_HOME").unwrap_or_else(|| home.join(".codex")),
            Self::Gemini => home.join(".gemini"),
            Self::Opencode => folder_in("XDG_CONFIG_HOME").unwrap_or_else(|| home.join(".config")).join("opencode"),
        }
    }
}

fn folder_in(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn opencode_settings(folder: &Path) -> PathBuf {
    Some(folder.join("opencode.jsonc")).filter(|file| file.exists()).unwrap_or_else(|| folder.join("opencode.json"))
}
