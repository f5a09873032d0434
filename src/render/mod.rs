//! Answers and diagnostics as text, data and reports. It sees only [`crate::answer`], never the graph.

mod budget;
mod csv;
mod diagnostic;
mod github;
mod html;
mod json;
mod junit;
mod line;
mod markdown;
mod paint;
mod sarif;
mod table;
mod text;

use std::io::{self, Write};

use strum::Display;

pub use budget::within_budget;
pub use diagnostic::draw;
pub use json::json_lines;
pub use paint::{Paint, clean};

use crate::answer::{Answer, Diagnostic, Notation};

/// A way to write answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, clap::ValueEnum)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// One object per result, with its rows and notes
    Json,
    /// One JSON object per row
    Jsonl,
    /// A table for spreadsheets
    Csv,
    /// One page with a table, source and a picture
    Html,
    /// A report for a pull request's comment or a job's summary
    Markdown,
    /// Findings, for code scanning
    Sarif,
    /// Findings, as GitHub Actions annotations
    Github,
    /// Rules as test cases
    Junit,
}

impl Format {
    /// Whether it shows only the findings of rules.
    pub fn is_report(self) -> bool {
        matches!(self, Self::Sarif | Self::Github | Self::Junit)
    }

    /// Whether the answer's notes can stand in the output without upsetting a program that reads it.
    pub fn holds_notes(self, answer: &Answer) -> bool {
        match self {
            Self::Text => match &answer.document {
                Some(document) => document.notation == Notation::Text,
                None => !text::is_list(answer),
            },
            Self::Json | Self::Html | Self::Markdown => true,
            Self::Jsonl | Self::Csv | Self::Sarif | Self::Github | Self::Junit => false,
        }
    }

    /// Drops the rows that are past a limit of this format's readers, and says so in notes.
    pub fn fit(self, answers: &mut [Answer]) {
        if self == Self::Sarif {
            sarif::fit(answers);
        }
    }

    /// Writes the answers to one request.
    pub fn write(self, answers: &[Answer], paint: Paint, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Text => text::write(answers, paint, out),
            Self::Json => answers.iter().try_for_each(|answer| json::envelope(answer, out)),
            Self::Jsonl => answers.iter().try_for_each(|answer| json::rows(answer, out)),
            Self::Csv => csv::write(answers, out),
            Self::Html => html::write(answers, out),
            Self::Markdown => markdown::write(answers, out),
            Self::Sarif => sarif::write(answers, out),
            Self::Github => github::write(answers, out),
            Self::Junit => junit::write(answers, out),
        }
    }

    /// The error as this format's readers expect it, for the formats that have a form for errors.
    pub fn error(self, diagnostic: &Diagnostic) -> Option<String> {
        match self {
            Self::Json => Some(json::error(diagnostic)),
            Self::Github => Some(github::error(diagnostic)),
            Self::Markdown => Some(markdown::error(diagnostic)),
            _ => None,
        }
    }
}

/// Cuts an answer down to its leading rows, for text. Its summary counts the rest.
pub fn keep_leading(answer: &mut Answer, format: Format) {
    if let Some(leading) = answer.leading.filter(|_| matches!(format, Format::Text | Format::Markdown)) {
        answer.rows.truncate(leading.saturating_sub(answer.offset));
        answer.total = leading;
    }
}

/// Notes which rows an answer shows, if more follow. `how` tells the reader the way to the rest.
pub fn announce_cut(answer: &mut Answer, how: &str) {
    if answer.truncated() {
        let (first, last) = (answer.offset + 1, answer.offset + answer.rows.len());
        let shown = if answer.rows.is_empty() { "none".to_owned() } else { format!("{first}-{last}") };
        answer.notes.insert(0, format!("showing {shown} of {}; {how}", answer.total));
    }
}
