//! A report for a pull request's comment or a job's summary.
//!
//! Whatever comes from the repository goes into code spans, unless it is plain words. There it can make no markup, link
//! or image, and mention nobody.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Paint, clean, line};
use crate::answer::{Answer, Diagnostic, Notation, Row, Shape, Subject, Verdict};
use crate::model::clip;

/// GitHub refuses a comment of more than 65,536 characters. A job's summary may have 1 MiB.
const MOST_BYTES: usize = 64_000;
/// In characters.
const LONGEST_TEXT: usize = 500;

pub fn write(answers: &[Answer], out: &mut impl Write) -> io::Result<()> {
    // Each answer keeps as many rows as the others, and a row takes more than 16 bytes.
    let shares = std::iter::successors(Some(MOST_BYTES / 16), |&share| (share > 0).then_some(share * 3 / 4));
    let fitting = shares
        .map(|share| sections(answers, share))
        .find(|all| all.iter().map(String::len).sum::<usize>() <= MOST_BYTES);
    let (sections, mut size) = (fitting.unwrap_or_else(|| sections(answers, 0)), 0);
    for (index, section) in sections.iter().enumerate() {
        size += section.len();
        if size > MOST_BYTES {
            return writeln!(out, "*{} more sections do not fit in a comment.*", sections.len() - index);
        }
        out.write_all(section.as_bytes())?;
    }
    Ok(())
}

pub fn error(diagnostic: &Diagnostic) -> String {
    format!("## tql could not run\n\n{}\n", prose(&line::fault(diagnostic)))
}

/// What matters most comes first: rules that could not run, then those that failed.
fn sections(answers: &[Answer], share: usize) -> Vec<String> {
    let is_rule = |answer: &&Answer| answer.rule.is_some() || answer.fault.is_some();
    let rules = answers.iter().filter(is_rule).sorted_by_key(|it| (it.fault.is_none(), !it.fails(), it.total == 0));
    let (passed, others): (Vec<_>, Vec<_>) = rules.partition(|answer| answer.fault.is_none() && answer.total == 0);
    let mut sections = Vec::from_iter(super::text::tally(answers).map(|(tally, _)| format!("## tql: {tally}\n\n")));
    sections.extend(others.iter().map(|answer| rule(answer, share)));
    sections.extend(answers.iter().filter(|answer| !is_rule(answer)).map(|answer| query(answer, share)));
    if !passed.is_empty() {
        let item = |answer: &&Answer| format!("- {}\n{}", name(answer), notes(answer, "  - ", share));
        sections.push(format!("### Passed\n\n{}\n", passed.iter().map(item).join("")));
    }
    sections
}

fn name(answer: &Answer) -> String {
    answer.rule.as_ref().map_or_else(|| "a script".to_owned(), |rule| code(&rule.name))
}

fn rule(answer: &Answer, share: usize) -> String {
    if let Some(fault) = &answer.fault {
        return format!("### Could not run: {}\n\n{}\n\n", name(answer), prose(&line::fault(fault)));
    }
    let level = if answer.fails() { "Failed" } else { "Warning" };
    let doc = answer.rule.as_ref().map(|rule| prose(&rule.doc)).unwrap_or_default();
    // A pin has the path from the top of the repository.
    let items = answer
        .rows
        .iter()
        .zip(&answer.pins)
        .take(share)
        .map(|(row, pin)| item(row, format!("{}:{}", pin.file, pin.line)));
    let title = format!("### {level}: {}, {}", name(answer), prose(&answer.summary));
    paragraphs([title, doc, items.collect(), left_out(answer, share), notes(answer, "> - ", share)])
}

fn query(answer: &Answer, share: usize) -> String {
    let title = match answer.verdict {
        Verdict::Info | Verdict::NotFound => format!("### {}", prose(&answer.summary)),
        verdict => format!("### {verdict}: {}", prose(&answer.summary)),
    };
    let rows = answer.rows.iter().take(share);
    let body = match &answer.document {
        Some(document) => fenced(document.notation, &document.text, share),
        None if answer.shape != Shape::Record => {
            rows.map(|row| item(row, row.place().map(ToString::to_string).unwrap_or_default())).collect()
        }
        None if rows.len() == 0 => String::new(),
        None => {
            // A bar ends a cell even inside a code span.
            let cells =
                |cells: Vec<String>| format!("| {} |\n", cells.iter().map(|it| it.replace('|', "\\|")).join(" | "));
            let head =
                [answer.columns.iter().map(|name| prose(name)).collect(), vec!["---".to_owned(); answer.columns.len()]];
            let values =
                rows.map(|row| row.entries().iter().map(|(name, value)| code(&line::cell(name, value))).collect());
            head.into_iter().chain(values).map(cells).collect()
        }
    };
    let left_out = if answer.document.is_some() { String::new() } else { left_out(answer, share) };
    paragraphs([title, body, left_out, notes(answer, "> - ", share)])
}

fn item(row: &Row, place: String) -> String {
    let fields = line::fields(row.fields.iter().map(|(name, value)| (&**name, value)), Paint::Plain);
    let parts = [place, line::subject(row, Paint::Plain), fields].into_iter().filter(|part| !part.is_empty());
    let is_file = matches!(&row.subject, Subject::Symbol(symbol) if symbol.kind == crate::model::Kind::File);
    let quote = row.place().map(|place| place.text.trim()).filter(|text| !text.is_empty() && !is_file);
    let quote = quote.map(|text| format!("<br>{}", code(&clip(text, 160)))).unwrap_or_default();
    format!("- {}{quote}\n", parts.map(|part| code(&part)).join(" "))
}

fn left_out(answer: &Answer, share: usize) -> String {
    match answer.rows.len().saturating_sub(share) {
        0 => String::new(),
        more => format!("*{more} more do not fit in a comment. Other formats show all.*"),
    }
}

fn notes(answer: &Answer, lead: &str, share: usize) -> String {
    answer.notes.iter().take(share.max(1)).map(|note| format!("{lead}{}\n", prose(note))).collect()
}

fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).map(|part| format!("{}\n\n", part.trim_end())).collect()
}

/// At most `share` lines of a document. A diagram that is cut could not be drawn, and is shown as text.
fn fenced(notation: Notation, text: &str, share: usize) -> String {
    let (fence, more) = (ticks(text, 3), text.lines().count().saturating_sub(share));
    let lines = text.lines().take(share).map(clean).join("\n");
    match more {
        0 => format!("{fence}{notation}\n{lines}\n{fence}"),
        _ => format!("{fence}text\n{lines}\n{fence}\n\n*{more} more lines do not fit in a comment.*"),
    }
}

/// A run of backticks that `text` does not hold.
fn ticks(text: &str, least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(str::len).max().map_or(least, |longest| least.max(longest + 1)))
}

fn code(text: &str) -> String {
    let text = clean(&clip(text.trim(), LONGEST_TEXT)).into_owned();
    let (ticks, gap) = (ticks(&text, 1), if text.contains('`') { " " } else { "" });
    if text.is_empty() { text } else { format!("{ticks}{gap}{text}{gap}{ticks}") }
}

/// A sentence on one line. What stands in backticks stays code, and so becomes any word that markup could read.
fn prose(text: &str) -> String {
    let text = clip(&text.split_whitespace().join(" "), 2 * LONGEST_TEXT).into_owned();
    let is_plain = |word: &str| {
        word.chars().all(|c| c.is_alphanumeric() || ".,;:()'\"/?%-".contains(c))
            && !word.trim_end_matches(':').contains(':')
            && !["www.", "gh-"].iter().any(|start| word.to_lowercase().contains(start))
    };
    let stretches =
        if text.matches('`').count().is_multiple_of(2) { text.split('`').collect() } else { vec![text.as_str()] };
    let pieces = stretches.into_iter().enumerate().flat_map(|(index, stretch)| match index % 2 {
        0 => stretch.split_inclusive(' ').map(|word| (!is_plain(word.trim_end()), word)).collect(),
        _ => vec![(true, stretch)],
    });
    // Two spans side by side would run into each other, and `-` or `1.` in front would open a list.
    let opens_list =
        |word: &str| word.starts_with('-') || word.trim_start_matches(char::is_numeric).starts_with(['.', ')']);
    let pieces =
        pieces.enumerate().map(|(index, (is_code, piece))| (is_code || index == 0 && opens_list(piece), piece));
    let mut written = String::new();
    for (is_code, run) in &pieces.chunk_by(|(is_code, _)| *is_code) {
        let run: String = run.map(|(_, piece)| piece).collect();
        written += &if is_code { code(&run) + if run.ends_with(' ') { " " } else { "" } } else { run };
    }
    written
}
