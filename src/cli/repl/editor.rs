//! What the line editor knows of TQL: completion, colours, and when a statement goes on in the next line.

use std::borrow::Cow;
use std::cell::RefCell;

use anstyle::{AnsiColor, Style};
use rustyline::completion::Completer;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, Helper};

use crate::engine::{self, Engine, Highlight};

pub struct Assistant<'a> {
    pub engine: &'a RefCell<Engine>,
}

impl Helper for Assistant<'_> {}

impl Hinter for Assistant<'_> {
    type Hint = String;
}

impl Completer for Assistant<'_> {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        let mut completions = self.engine.borrow().complete(line, cursor);
        // The editor prints candidates as they are.
        completions.candidates.retain(|candidate| !candidate.contains(char::is_control));
        Ok((completions.start, completions.candidates))
    }
}

impl Validator for Assistant<'_> {
    /// An empty line ends the input whatever is open, so that a stray bracket gets its error.
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let input = context.input();
        let is_done = input.trim_start().starts_with('\\') || engine::is_complete(input) || input.ends_with('\n');
        Ok(if is_done { ValidationResult::Valid(None) } else { ValidationResult::Incomplete })
    }
}

impl Highlighter for Assistant<'_> {
    fn highlight<'l>(&self, line: &'l str, _cursor: usize) -> Cow<'l, str> {
        let mut coloured = String::new();
        let mut done = 0;
        for (span, highlight) in engine::highlight(line) {
            let style = style(highlight);
            coloured += &format!("{}{style}{}{style:#}", &line[done..span.start], &line[span.clone()]);
            done = span.end;
        }
        (coloured + &line[done..]).into()
    }

    fn highlight_char(&self, _line: &str, _cursor: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}

fn style(highlight: Highlight) -> Style {
    match highlight {
        Highlight::Keyword => AnsiColor::Magenta.on_default().bold(),
        Highlight::Stage => AnsiColor::Blue.on_default().bold(),
        Highlight::Kind => AnsiColor::Cyan.on_default(),
        Highlight::Name => Style::new().bold(),
        Highlight::PseudoClass => AnsiColor::Magenta.on_default(),
        Highlight::Variable | Highlight::Number => AnsiColor::Yellow.on_default(),
        Highlight::Text => AnsiColor::Green.on_default(),
        Highlight::Comment => Style::new().dimmed(),
    }
}
