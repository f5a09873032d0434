//! The REPL: one engine that watches the files, and remembers what the session defines.

mod editor;
mod pager;
mod session;

use std::cell::RefCell;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::{env, fs, process};

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{ColorMode, CompletionType, Config, Editor};

use self::editor::Assistant;
use self::session::Session;
use super::args::Settings;
use super::progress::Progress;
use super::{Exit, io_error, terminal};
use crate::answer::Diagnostic;
use crate::engine::{Cancel, Engine};
use crate::render::{Format, Paint};

const WELCOME: &str = "Try `overview`, `help` or `\\help`. Tab completes, Ctrl-C stops a query, Ctrl-D leaves.";
const HISTORY_LINES: usize = 5000;

/// Reads and answers until the input ends. Input from a pipe is a script, so an error in it shows in the exit code.
pub fn run(mut engine: Engine, settings: Settings, progress: &Progress) -> Result<Exit, Diagnostic> {
    let is_interactive = io::stdin().is_terminal();
    let history = history_file().filter(|_| is_interactive);
    if is_interactive {
        terminal::remark(&format!("tql {} in {}\n{WELCOME}\n", env!("CARGO_PKG_VERSION"), engine.root().display()));
        // Completion needs the names. A fault here is shown, and can be mended without leaving.
        progress.during(|| engine.refresh()).unwrap_or_else(|error| terminal::show_error(&error, Format::Text));
    }
    let cancel = if is_interactive { cancel_on_interrupt()? } else { Cancel::default() };
    let engine = RefCell::new(engine);
    let mut editor = editor(&engine).map_err(|error| io_error("use the terminal", &error))?;
    // History is a convenience: a session without it still works.
    let _ = history.as_ref().map(|file| editor.load_history(file));

    let mut session = Session { engine: &engine, settings, progress, cancel, window: None, last: None };
    let mut exit = Exit::Ran;
    loop {
        let input = match editor.readline("tql> ") {
            Ok(input) => input,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(exit),
            Err(error) => return Err(io_error("read the input", &error)),
        };
        let _ = editor.add_history_entry(input.as_str());
        let _ = history.as_ref().map(|file| editor.append_history(file));
        let window = editor.dimensions().filter(|_| is_interactive && io::stdout().is_terminal());
        session.window = window.map(|(columns, rows)| (columns.into(), rows.into()));
        let outcome = match input.trim() {
            "" => continue,
            "exit" | "quit" | "\\q" => return Ok(exit),
            _ => session.take(&input),
        };
        if let Err(error) = outcome {
            terminal::show_error(&error, session.settings.format);
            exit = if is_interactive { exit } else { Exit::CouldNotRun };
        }
    }
}

fn editor(engine: &RefCell<Engine>) -> rustyline::Result<Editor<Assistant<'_>, FileHistory>> {
    let colour = if terminal::paint(&io::stdout()) == Paint::Colour { ColorMode::Enabled } else { ColorMode::Disabled };
    let config =
        Config::builder().completion_type(CompletionType::List).color_mode(colour).max_history_size(HISTORY_LINES)?;
    let mut editor = Editor::with_config(config.build())?;
    editor.set_helper(Some(Assistant { engine }));
    Ok(editor)
}

/// The first Ctrl-C stops the query. A second one, before that has taken effect, ends the process.
fn cancel_on_interrupt() -> Result<Cancel, Diagnostic> {
    let cancel = Cancel::default();
    let flag = cancel.clone();
    let interrupt = move || if flag.is_cancelled() && !pager::is_open() { process::exit(130) } else { flag.cancel() };
    ctrlc::set_handler(interrupt).map_err(|error| io_error("catch Ctrl-C", &error))?;
    Ok(cancel)
}

fn history_file() -> Option<PathBuf> {
    let folder = dirs::data_local_dir()?.join("tql");
    fs::create_dir_all(&folder).ok().map(|()| folder.join("history"))
}
