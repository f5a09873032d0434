//! What the REPL does with one input: a query, the stages that go on from the last one, or a command of its own.

use std::cell::RefCell;
use std::io::Write;

use clap::ValueEnum;

use super::pager;
use crate::answer::{Answer, Code, Diagnostic};
use crate::cli::args::Settings;
use crate::cli::progress::Progress;
use crate::cli::terminal;
use crate::engine::{Cancel, Engine, LastQuery, Request};
use crate::render::{Format, clean};

const HELP: &str = "\
| STAGE            go on from the last result, as in `| count`
\\save [warn] NAME  keep the last query as a rule, in .tql/NAME.tql
\\limit N           show at most N rows; 0 shows all
\\format NAME       show results as text, json, jsonl, csv and so on
\\help WORD         explain a word of the language; `help` lists them
exit               leave, as Ctrl-D does

Tab completes, Up and Ctrl-R recall earlier input, and Ctrl-C stops a query.
";
const MORE: &str = "`\\limit 0` shows all";

pub struct Session<'a> {
    pub engine: &'a RefCell<Engine>,
    pub settings: Settings,
    pub progress: &'a Progress,
    pub cancel: Cancel,
    /// The columns and rows of the terminal, if there is a reader at one.
    pub window: Option<(usize, usize)>,
    pub last: Option<LastQuery>,
}

impl Session<'_> {
    pub fn take(&mut self, input: &str) -> Result<(), Diagnostic> {
        match input.trim() {
            command if command.starts_with('\\') => self.command(command),
            stages if stages.starts_with('|') => self.ask(&format!("{} {stages}", self.last()?.query), true),
            _ => self.ask(input, false),
        }
    }

    fn ask(&mut self, text: &str, goes_on: bool) -> Result<(), Diagnostic> {
        self.cancel.reset();
        let request = self.request(text);
        let answers = self.progress.watching(&self.cancel, || self.engine.borrow_mut().run(&request))?;
        // Nothing goes on from a count or a picture, so the rows behind it stay at hand.
        let is_end = |last: &Answer| last.columns == ["count"] || last.document.is_some() && last.total == 0;
        if answers.last().is_some_and(|last| last.fault.is_none() && !(goes_on && is_end(last))) {
            self.last = LastQuery::of(text).or(self.last.take());
        }
        let format = self.settings.format;
        let Some(window) = self.window else { return terminal::show(answers, format, MORE) };
        terminal::show_with(answers, format, MORE, |write| {
            let mut text = Vec::new();
            write(&mut text).map_err(|error| crate::cli::io_error("write the output", &error))?;
            pager::show(&text, window)
        })
    }

    fn command(&mut self, command: &str) -> Result<(), Diagnostic> {
        match command.trim_end_matches(';').split_whitespace().collect::<Vec<_>>()[..] {
            ["\\help" | "\\h" | "\\?"] => terminal::print(|out| out.write_all(HELP.as_bytes()))?,
            ["\\help" | "\\h" | "\\?", word] => self.ask(&format!("help({word})"), false)?,
            ["\\limit", rows] if let Ok(rows) = rows.parse() => self.settings.limit = Some(rows),
            ["\\format", name] if let Ok(format) = Format::from_str(name, true) => self.settings.format = format,
            ["\\save"] => self.save(None, None)?,
            ["\\save", level @ ("deny" | "warn")] => self.save(Some(level), None)?,
            ["\\save", level @ ("deny" | "warn"), name] => self.save(Some(level), Some(name))?,
            ["\\save", name] => self.save(None, Some(name))?,
            _ => {
                let hint =
                    "the REPL's own commands are `\\save [warn] NAME`, `\\limit N`, `\\format NAME` and `\\help`";
                return Err(Diagnostic::new(Code::Argument, format!("cannot do `{command}`")).hint(hint));
            }
        }
        Ok(())
    }

    fn save(&mut self, level: Option<&str>, name: Option<&str>) -> Result<(), Diagnostic> {
        self.cancel.reset();
        let (last, request) = (self.last()?, self.request(""));
        let save = || self.engine.borrow_mut().save_rule(last, level, name, request);
        let (path, answer) = self.progress.watching(&self.cancel, save)?;
        terminal::remark(&format!("saved {}; `tql run` checks it, and it now has {}\n", clean(&path), answer.summary));
        Ok(())
    }

    fn request(&self, text: &str) -> Request {
        self.settings.apply(Request { remember: true, cancel: self.cancel.clone(), ..Request::query(text) })
    }

    fn last(&self) -> Result<&LastQuery, Diagnostic> {
        let error = || Diagnostic::new(Code::Argument, "no query has run yet").hint("run one first, such as `.class`");
        self.last.as_ref().ok_or_else(error)
    }
}
