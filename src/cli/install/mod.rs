//! `tql install` and `tql uninstall`: register the MCP server with coding agents.

mod clients;
mod command;
mod program;
mod settings;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use imara_diff::{Algorithm, BasicLineDiffPrinter, Diff, InternedInput, UnifiedDiffConfig};
use itertools::Itertools;
use strum::IntoEnumIterator;

pub use self::clients::{Client, Places, Scope};
use self::program::Program;
use self::settings::Settings;
use super::{io_error, terminal};
use crate::answer::{Code, Diagnostic};
use crate::engine::replace_file;

const SKILL: &str = include_str!("SKILL.md");

#[derive(Args)]
pub struct Setup {
    /// The clients to change [default: those found on this machine]
    clients: Vec<Client>,
    /// Change the project's settings, which its team shares, instead of yours
    #[arg(long)]
    project: bool,
    /// Include the skill file that teaches an agent when to use tql
    #[arg(long)]
    skill: bool,
    /// Show the change and write nothing
    #[arg(long)]
    print: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Install,
    Uninstall,
}

/// A file's text now and afterwards. `None` is no file.
struct Change {
    path: PathBuf,
    before: Option<String>,
    after: Option<String>,
}

impl Setup {
    /// Works out every change before it makes any, so that a refusal leaves all files as they were.
    pub fn run(&self, action: Action, root: &Path) -> Result<(), Diagnostic> {
        let places = Places::find(root).ok_or_else(|| Diagnostic::new(Code::Io, "cannot find your home folder"))?;
        let scope = if self.project { Scope::Project } else { Scope::User };
        let (mut changes, mut kept) = (Vec::new(), Vec::new());
        let chosen = self.chosen(scope, &places)?;
        let program = (action == Action::Install).then(|| Program::choose(scope, root)).transpose()?;
        for &client in &chosen {
            changes.push(settings_change(client, program.as_ref(), scope, &places)?);
            if let Some(path) = client.skill(scope, &places).filter(|_| self.skill) {
                let mut staying = Client::iter().filter(|other| action == Action::Uninstall && !chosen.contains(other));
                if let Some(other) = staying.find(|&other| needs_skill(other, &path, scope, &places)) {
                    kept.push(format!("{}: kept, as {other} reads it too", path.display()));
                    continue;
                }
                let after = (action == Action::Install).then(|| SKILL.to_owned());
                changes.push(Change { before: read(&path)?, after, path });
            }
        }
        if let Some(stray) = changes.iter().find(|change| self.project && !stays_in(&change.path, root)) {
            return Err(refusal(&stray.path, "it is reached by a link that leaves the project"));
        }
        if let Some((running, kept)) = program.and_then(|program| program.copy) {
            if !self.print {
                program::copy(&running, &kept)
                    .map_err(|error| io_error(&format!("write {}", kept.display()), &error))?;
            }
            let verb = if self.print { "would be" } else { "is now" };
            terminal::print(|out| writeln!(out, "{}: {verb} a copy of tql, which runs from a cache", kept.display()))?;
        }
        for change in changes.iter().unique_by(|change| real(&change.path)).collect_vec() {
            let path = change.path.display();
            let report = if change.before == change.after {
                "nothing to change\n".to_owned()
            } else if self.print {
                format!("would change\n{}", change.diff())
            } else {
                change.apply().map_err(|error| io_error(&format!("write {path}"), &error))?;
                format!("changed\n{}", change.diff())
            };
            terminal::print(|out| write!(out, "{path}: {report}"))?;
        }
        terminal::print(|out| kept.iter().unique().try_for_each(|line| writeln!(out, "{line}")))
    }

    fn chosen(&self, scope: Scope, places: &Places) -> Result<Vec<Client>, Diagnostic> {
        if !self.clients.is_empty() {
            return Ok(self.clients.clone());
        }
        let found =
            Client::iter().filter(|client| client.is_present(places) && client.settings(scope, places).is_some());
        Some(found.collect_vec()).filter(|found| !found.is_empty()).ok_or_else(|| {
            Diagnostic::new(Code::Argument, "found no MCP client on this machine")
                .hint(format!("name one: {}", Client::iter().join(", ")))
        })
    }
}

/// Without a program, the entry is removed.
fn settings_change(
    client: Client,
    program: Option<&Program>,
    scope: Scope,
    places: &Places,
) -> Result<Change, Diagnostic> {
    let path = client.settings(scope, places).ok_or_else(|| {
        Diagnostic::new(Code::Argument, format!("{client} has no settings per project")).hint("leave out --project")
    })?;
    let before = read(&path)?;
    let mut settings = parse(&path, before.as_deref(), client)?;
    let entry = settings.entry();
    match program {
        Some(program) => settings
            .set(&client.entry(scope, places, &program.words, entry.as_ref()))
            .map_err(|reason| refusal(&path, &reason))?,
        None => settings.remove(),
    }
    let after = if settings.entry() == entry { before.clone() } else { Some(settings.text()) };
    Ok(Change { path, before, after })
}

/// Whether the client has tql at this scope, or may have, and reads its skill from `path`.
fn needs_skill(client: Client, path: &Path, scope: Scope, places: &Places) -> bool {
    path.exists()
        && client.skill(scope, places).is_some_and(|own| real(&own) == real(path))
        && client.settings(scope, places).is_some_and(|file| !matches!(entry_in(&file, client), Ok(None)))
}

/// One client's folder of skills is often a link to another's.
fn real(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// A cloned repository could otherwise aim a write at any of the user's files.
fn stays_in(path: &Path, root: &Path) -> bool {
    let present = path.ancestors().find(|path| path.symlink_metadata().is_ok());
    present.and_then(|path| dunce::canonicalize(path).ok()).is_some_and(|path| path.starts_with(root))
}

/// tql's entry in one of the client's settings files.
pub fn entry_in(path: &Path, client: Client) -> Result<Option<serde_json::Value>, Diagnostic> {
    Ok(parse(path, read(path)?.as_deref(), client)?.entry())
}

fn parse(path: &Path, text: Option<&str>, client: Client) -> Result<Settings, Diagnostic> {
    Settings::parse(path, text.unwrap_or_default(), client.table()).map_err(|reason| refusal(path, &reason))
}

fn refusal(path: &Path, reason: &str) -> Diagnostic {
    Diagnostic::new(Code::Io, format!("{}: {reason}", path.display())).hint("nothing was changed; fix the file first")
}

/// The exact text, as it is to be written back: a file that is not UTF-8 is refused rather than converted.
fn read(path: &Path) -> Result<Option<String>, Diagnostic> {
    match fs::read_to_string(path) {
        Ok(text) => Ok(Some(text)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(io_error(&format!("read {}", path.display()), &error)),
    }
}

impl Change {
    /// The changed lines alone, since those around them may hold other servers' keys.
    fn diff(&self) -> String {
        let [before, after] = [&self.before, &self.after].map(|text| text.as_deref().unwrap_or_default());
        let input = InternedInput::new(before, after);
        let mut diff = Diff::compute(Algorithm::Histogram, &input);
        diff.postprocess_lines(&input);
        let mut config = UnifiedDiffConfig::default();
        config.context_len(0);
        diff.unified_diff(&BasicLineDiffPrinter(&input.interner), config, &input).to_string()
    }

    fn apply(&self) -> io::Result<()> {
        self.after.as_ref().map_or_else(|| fs::remove_file(&self.path), |after| replace_file(&self.path, after))
    }
}
