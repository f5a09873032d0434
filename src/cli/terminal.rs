//! The process's two output streams: results on one, remarks and errors on the other.

use std::io::{self, BufWriter, StdoutLock, Write};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};

use super::io_error;
use super::progress::Progress;
use crate::answer::{Answer, Code, Diagnostic};
use crate::engine::{Engine, Request, repository_path};
use crate::render::{self, Format, Paint};

/// Writes the answers. `more` tells the reader how to see rows that a limit cut off.
pub fn show(answers: Vec<Answer>, format: Format, more: &str) -> Result<(), Diagnostic> {
    show_with(answers, format, more, |write| print(|out| write(out)))
}

/// The same, where `output` sends the results to their reader.
pub fn show_with(
    mut answers: Vec<Answer>,
    format: Format,
    more: &str,
    output: impl FnOnce(&dyn Fn(&mut dyn Write) -> io::Result<()>) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    if format.is_report() && answers.iter().all(|answer| answer.rule.is_none()) {
        let refusal =
            Diagnostic::new(Code::Argument, format!("`{format}` reports the findings of rules, and none ran"));
        return Err(refusal.hint("make the query a rule, as in `warn my_rule = QUERY`"));
    }
    for answer in &mut answers {
        render::keep_leading(answer, format);
        match (&answer.document, format) {
            (Some(_), Format::Text | Format::Markdown) => {}
            (Some(_), Format::Jsonl | Format::Csv) if answer.total == 0 => {
                answer.notes.push("this result is a document without rows; `text` and `json` show it".to_owned());
            }
            _ => render::announce_cut(answer, more),
        }
    }
    format.fit(&mut answers);
    let faults = answers.iter().filter_map(|answer| answer.fault.as_deref()).filter(|_| format != Format::Json);
    let faults: String = faults.map(|fault| render::draw(fault, paint(&io::stderr()))).collect();
    if format.is_report() {
        answers.iter_mut().filter_map(|answer| answer.fault.as_deref_mut()).for_each(name_from_top);
    }
    let mut asides = String::new();
    for answer in answers.iter_mut().filter(|answer| !format.holds_notes(answer)) {
        let rule = answer.rule.as_ref().map(|rule| format!("{}: ", rule.name)).unwrap_or_default();
        asides.extend(answer.notes.drain(..).map(|note| format!("note: {rule}{}\n", render::clean(&note))));
        asides.extend(answer.next.take().map(|next| format!("next: {}\n", render::clean(&next))));
    }
    output(&|mut out| format.write(&answers, paint(&io::stdout()), &mut out))?;
    remark(&inert(asides + &faults, format));
    Ok(())
}

/// Reports name files from the top of the repository.
fn name_from_top(diagnostic: &mut Diagnostic) {
    for script in diagnostic.labels.iter_mut().map(|label| &mut label.script) {
        if let Some(path) = script.path.as_deref().and_then(repository_path) {
            script.name = path.into();
        }
    }
}

/// GitHub's runner also reads standard error, and takes `##[` anywhere in a line for a command.
fn inert(text: String, format: Format) -> String {
    if matches!(format, Format::Github | Format::Markdown) { text.replace("##[", "## [") } else { text }
}

/// Runs the request, and writes a query's rows as JSON lines while it makes them.
pub fn stream(engine: &mut Engine, request: &Request, progress: &Progress) -> Result<Vec<Answer>, Diagnostic> {
    let mut is_closed = false;
    let answers = engine.stream(request, |rows| {
        progress.clear();
        print(|out| {
            render::json_lines(rows, out)
                .and_then(|()| out.flush())
                .inspect_err(|error| is_closed = is_closed_pipe(error))
        })?;
        if is_closed { Err(Diagnostic::new(Code::Cancelled, "the reader has gone")) } else { Ok(()) }
    });
    if is_closed { Ok(Vec::new()) } else { answers }
}

pub fn show_error(diagnostic: &Diagnostic, format: Format) {
    let mut reported = diagnostic.clone();
    if format.is_report() {
        name_from_top(&mut reported);
    }
    if let Some(error) = format.error(&reported)
        && print(|out| out.write_all(error.as_bytes())).is_ok()
        && format == Format::Json
    {
        return;
    }
    remark(&inert(render::draw(diagnostic, paint(&io::stderr())), format));
}

/// Writes to standard output. A reader that has seen enough and closed the pipe is no error.
pub fn print(write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>) -> Result<(), Diagnostic> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if !is_closed_pipe(&error) => Err(io_error("write the output", &error)),
        _ => Ok(()),
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Writes to standard error. If that fails there is nowhere left to say so.
pub fn remark(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Colour for terminals, unless `NO_COLOR` or `CLICOLOR_FORCE` says otherwise.
pub fn paint(stream: &impl RawStream) -> Paint {
    if AutoStream::choice(stream) == ColorChoice::Never {
        return Paint::Plain;
    }
    // A Windows console understands escape codes only once a stream has asked it to.
    let _ = AutoStream::always(io::stdout());
    Paint::Colour
}
