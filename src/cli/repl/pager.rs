//! Shows output that is longer than the window in the user's pager.

use std::env;
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::adapter::strip_str;

use crate::answer::Diagnostic;
use crate::cli::terminal;

const USUAL: &str = if cfg!(windows) { "more.com" } else { "less" };

/// Ctrl-C reaches the REPL as well as the pager, and is meant only for that.
static IS_OPEN: AtomicBool = AtomicBool::new(false);

pub fn is_open() -> bool {
    IS_OPEN.load(Ordering::Relaxed)
}

/// Prints the text, unless it overflows the `window`, given as columns and rows, and there is a pager.
pub fn show(text: &[u8], window: (usize, usize)) -> Result<(), Diagnostic> {
    if overflows(&String::from_utf8_lossy(text), window) && page(text).is_some() {
        return Ok(());
    }
    terminal::print(|out| out.write_all(text))
}

fn overflows(text: &str, (columns, rows): (usize, usize)) -> bool {
    let width = |line| strip_str(line).flat_map(str::chars).count();
    text.lines().take(rows).map(|line| width(line).div_ceil(columns.max(1)).max(1)).sum::<usize>() >= rows
}

/// None if no pager could be started. An empty `PAGER` asks for none.
fn page(text: &[u8]) -> Option<()> {
    let command = env::var("PAGER").unwrap_or_else(|_| USUAL.into());
    let mut words = command.split_whitespace();
    // `less` is to show colours, and to leave the text on the screen.
    let options = format!("{} -RX", env::var("LESS").unwrap_or_default());
    let mut pager = Command::new(words.next()?).args(words).env("LESS", options).stdin(Stdio::piped()).spawn().ok()?;
    IS_OPEN.store(true, Ordering::Relaxed);
    // The reader may leave before the end.
    let _ = pager.stdin.take().map(|mut input| input.write_all(text));
    let _ = pager.wait();
    IS_OPEN.store(false, Ordering::Relaxed);
    Some(())
}
