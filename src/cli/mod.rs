//! The front ends: the command line, the REPL and the MCP server. Each is a thin shell over the engine.

mod args;
mod doctor;
mod examples;
mod grammar;
mod install;
mod mcp;
mod progress;
mod remote;
mod repl;
mod terminal;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser};

use self::args::{Cli, Command, Settings};
use self::install::Action;
use self::mcp::Start;
use self::progress::Progress;
use self::remote::{Remote, remove_clones};
use crate::answer::{Answer, Code, Diagnostic};
use crate::engine::{Cleaned, Engine, Gate, Import, Options, Request, UnusedAllows};
use crate::render::{Format, clean};

/// How a command ended, as its exit code.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Ran = 0,
    Findings = 1,
    CouldNotRun = 2,
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|mut error| {
        if error.kind() == ErrorKind::InvalidSubcommand {
            error.insert(
                ContextKind::Suggested,
                ContextValue::StyledStrs(vec!["to run TQL, write tql query '...'".into()]),
            );
        }
        error.exit()
    });
    let format = match &cli.command {
        Some(Command::Query { settings, .. } | Command::Run { settings, .. } | Command::Status(settings)) => {
            settings.format
        }
        _ => Format::Text,
    };
    let exit = dispatch(cli).unwrap_or_else(|diagnostic| {
        terminal::show_error(&diagnostic, format);
        Exit::CouldNotRun
    });
    ExitCode::from(exit as u8)
}

fn dispatch(cli: Cli) -> Result<Exit, Diagnostic> {
    let (is_named, remote) = (cli.root.is_some(), remote(&cli)?);
    let current = || dunce::canonicalize(".").map_err(|error| io_error("find the current folder", &error));
    if !is_named && matches!(cli.command, Some(Command::Mcp)) {
        // The client may yet name another folder, so none is opened or refused here.
        return mcp::serve(Start::Found(current()?), cli.frozen).map(|()| Exit::Ran);
    }
    let root = match remote.as_ref().map(|remote| remote.folder.clone()).or(cli.root) {
        Some(root) => root,
        None => Engine::find_root(&current()?),
    };
    let progress = Progress::default();
    let options =
        Options { frozen: cli.frozen, root_is_guessed: !is_named, progress: progress.listener(), ..Options::default() };
    let command = cli.command.unwrap_or_else(|| Command::Repl(Settings::default()));
    let watch = matches!(command, Command::Repl(_)) && !cli.frozen;
    let mut engine = Engine::open(root, Options { watch, ..options })?;
    match command {
        Command::Query { tql, settings } => return answer(&mut engine, Request::query(&tql), &settings, &progress),
        Command::Status(settings) => return answer(&mut engine, Request::query("status"), &settings, &progress),
        Command::Run { files, baseline, update_baseline, since, deny_unused_allows, settings } => {
            let locate = |path| locate(path, engine.root());
            let request = Request::files(&files.into_iter().map(locate).collect::<Vec<_>>())?;
            let unused_allows = if deny_unused_allows { UnusedAllows::Deny } else { UnusedAllows::Note };
            let gate = Gate { baseline: baseline.map(locate), update_baseline, since, unused_allows };
            return answer(&mut engine, Request { gate, ..request }, &settings, &progress);
        }
        Command::Test { files } => {
            return examples::run(
                &engine,
                &files.into_iter().map(|path| locate(path, engine.root())).collect::<Vec<_>>(),
            );
        }
        Command::Repl(settings) => return repl::run(engine, settings, &progress),
        Command::Doctor => return doctor::run(&mut engine, &progress),
        Command::Mcp => mcp::serve(Start::Named(engine.root().to_owned()), cli.frozen)?,
        Command::Index => {
            let status = progress.during(|| engine.run(&Request { limit: Some(0), ..Request::query("status") }))?;
            terminal::print(|out| status.iter().try_for_each(|status| writeln!(out, "{}", status.summary)))?;
        }
        Command::Import { file, test } => {
            let file = locate(file, engine.root());
            let Import { summary, notes } = progress.during(|| engine.import(&file, test.as_deref()))?;
            notes.iter().for_each(|note| terminal::remark(&format!("note: {}\n", clean(note))));
            terminal::print(|out| writeln!(out, "{summary}"))?;
        }
        Command::Clean { all } => {
            let Cleaned { indexes, bytes } = engine.clean(all)?;
            if all || remote.is_some() {
                remove_clones(remote.as_ref().filter(|_| !all))?;
            }
            let noun = if indexes == 1 { "index" } else { "indexes" };
            terminal::print(|out| writeln!(out, "deleted {indexes} {noun}, {}", indicatif::DecimalBytes(bytes)))?;
        }
        Command::Grammar(action) => action.run(engine.root())?,
        Command::Install(setup) => setup.run(Action::Install, engine.root())?,
        Command::Uninstall(setup) => setup.run(Action::Uninstall, engine.root())?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tql", &mut script);
            terminal::print(|out| out.write_all(&script))?;
        }
    }
    Ok(Exit::Ran)
}

/// The repository whose URL `-C` gives, if it gives one, with its clone in place.
fn remote(cli: &Cli) -> Result<Option<Remote>, Diagnostic> {
    let refuse = |why: &str| Err(Diagnostic::new(Code::Argument, why));
    match (cli.root.as_deref().map(Remote::named).transpose()?.flatten(), &cli.command) {
        (None, _) if cli.fetch => refuse("--fetch updates the clone of a URL, and -C names none"),
        (None, _) => Ok(None),
        (_, Some(Command::Install(_) | Command::Uninstall(_) | Command::Import { .. })) => {
            refuse("this command writes to a project, so -C must name a folder")
        }
        (Some(remote), Some(Command::Clean { .. })) if !remote.folder.exists() => refuse("this URL has no clone"),
        (Some(remote), Some(Command::Clean { .. })) => Ok(Some(remote)),
        (Some(remote), _) => remote.prepare(cli.fetch).map(|()| Some(remote)),
    }
}

/// Runs the request and shows its answers.
fn answer(engine: &mut Engine, request: Request, settings: &Settings, progress: &Progress) -> Result<Exit, Diagnostic> {
    let request = settings.apply(Request { stdin: true, ..request });
    let is_streamed = settings.format == Format::Jsonl && request.limit.is_none();
    let run = || if is_streamed { terminal::stream(engine, &request, progress) } else { engine.run(&request) };
    let answers = progress.watching(&request.cancel, run)?;
    let exit = match answers.iter().any(Answer::fails) {
        _ if answers.iter().any(|answer| answer.fault.is_some()) => Exit::CouldNotRun,
        true => Exit::Findings,
        false => Exit::Ran,
    };
    terminal::show(answers, settings.format, "--limit 0 shows all")?;
    Ok(exit)
}

/// A file that the user named: as the shell would find it, or failing that under the root.
fn locate(path: PathBuf, root: &Path) -> PathBuf {
    Some(root.join(&path)).filter(|under_root| !path.exists() && under_root.exists()).unwrap_or(path)
}

fn io_error(action: &str, error: &dyn std::error::Error) -> Diagnostic {
    Diagnostic::new(Code::Io, format!("cannot {action}: {error}"))
}
