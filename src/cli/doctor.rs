//! `tql doctor`: checks what tql depends on, and names the cure for each fault.

use std::io::Write;
use std::path::Path;
use std::{env, iter};

use serde_json::Value;
use strum::IntoEnumIterator;

use super::install::{self, Client, Places, Scope};
use super::progress::Progress;
use super::{Exit, terminal};
use crate::answer::Diagnostic;
use crate::engine::{Engine, Request};
use crate::render::clean;

#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum State {
    Ok,
    /// Some feature is out of reach, and the rest works.
    Note,
    Fault,
}

struct Check {
    state: State,
    subject: String,
    finding: String,
}

impl Check {
    fn new(state: State, subject: impl ToString, finding: impl ToString) -> Self {
        Self { state, subject: subject.to_string(), finding: finding.to_string() }
    }
}

pub fn run(engine: &mut Engine, progress: &Progress) -> Result<Exit, Diagnostic> {
    let version = format!("{} in {}", env!("CARGO_PKG_VERSION"), engine.root().display());
    let mut checks = vec![Check::new(State::Ok, "tql", version)];
    let mut ask = |query| progress.during(|| engine.run(&Request::query(query)));
    match ask("status") {
        Ok(answers) => checks.extend(answers.iter().flat_map(|status| {
            let notes = status.notes.iter().map(|note| Check::new(State::Note, "index", note));
            iter::once(Check::new(State::Ok, "index", &status.summary)).chain(notes)
        })),
        Err(error) => checks.push(Check::new(State::Fault, "index", error)),
    }
    checks.push(match ask(".file | take(1) | select(age)") {
        Ok(_) => Check::new(State::Ok, "history", "git history can be read"),
        Err(error) => Check::new(State::Note, "history", error),
    });
    if let Some(places) = Places::find(engine.root()) {
        checks.extend(Client::iter().flat_map(|client| registrations(client, &places)));
    }
    terminal::print(|out| {
        checks
            .iter()
            .try_for_each(|check| writeln!(out, "{:5}  {:14}  {}", check.state, check.subject, clean(&check.finding)))
    })?;
    Ok(if checks.iter().any(|check| check.state == State::Fault) { Exit::Findings } else { Exit::Ran })
}

fn registrations(client: Client, places: &Places) -> Vec<Check> {
    let files = [Scope::User, Scope::Project].into_iter().filter_map(|scope| client.settings(scope, places));
    let mut checks: Vec<_> = files
        .filter_map(|file| match install::entry_in(&file, client) {
            Ok(entry) => entry.map(|entry| registration(client, &file, &entry)),
            Err(error) => Some(Check::new(State::Fault, client, error.message)),
        })
        .collect();
    if checks.is_empty() && client.is_present(places) {
        checks.push(Check::new(State::Note, client, format!("not registered; run `tql install {client}`")));
    }
    checks
}

fn registration(client: Client, file: &Path, entry: &Value) -> Check {
    let program = entry["command"].as_str().or(entry["command"][0].as_str()).unwrap_or_default();
    if can_start(program) {
        Check::new(State::Ok, client, format!("registered in {}", file.display()))
    } else {
        let finding = format!("{} starts `{program}`, which is not there; run `tql install {client}`", file.display());
        Check::new(State::Fault, client, finding)
    }
}

fn can_start(program: &str) -> bool {
    let search = env::var_os("PATH").unwrap_or_default();
    let mut candidates = iter::once(program.into()).chain(env::split_paths(&search).map(|folder| folder.join(program)));
    candidates.any(|path| path.is_file() || path.with_extension(env::consts::EXE_EXTENSION).is_file())
}
