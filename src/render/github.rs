//! Findings as the workflow commands that GitHub Actions shows as annotations.

use std::io::{self, Write};

use super::diagnostic::MESSAGE;
use super::line;
use crate::answer::{Answer, Diagnostic, Level};
use crate::model::clip;

pub fn write(answers: &[Answer], out: &mut impl Write) -> io::Result<()> {
    for answer in answers {
        let Some(rule) = &answer.rule else { continue };
        let command = if rule.level == Level::Deny { "error" } else { "warning" };
        for row in &answer.rows {
            let place = row.anchor().map(|place| location(&place.file, place.line as usize, place.column as usize));
            let (title, message) = (property(&rule.name), data(&line::message(rule, row)));
            writeln!(out, "::{command} {}title={title}::{message}", place.unwrap_or_default())?;
        }
    }
    Ok(())
}

pub fn error(diagnostic: &Diagnostic) -> String {
    let place = diagnostic.labels.first().map(|label| {
        let (line, column) = label.position();
        location(&label.script.name, line, column)
    });
    format!("::error {}title=tql::{}\n", place.unwrap_or_default(), data(&clip(&diagnostic.to_string(), MESSAGE)))
}

fn location(file: &str, line: usize, column: usize) -> String {
    format!("file={},line={},col={},", property(file), line.max(1), column.max(1))
}

/// A line break would end the command and let the rest start another.
fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
