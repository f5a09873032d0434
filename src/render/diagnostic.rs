//! Diagnostics drawn by ariadne, over a window of the script that is small whatever the script's size.

use std::ops::Range;

use ariadne::{CharSet, Color, Config, IndexType, Report, ReportKind, Source};
use itertools::Itertools;

use super::paint::{BAD, GOOD, Paint, clean};
use crate::answer::{Diagnostic, Label};
use crate::model::clip;

/// The most characters shown of a message, which may quote the script.
pub const MESSAGE: usize = 800;
/// The most characters shown on either side of a span, and half the most shown of the span itself.
const MARGIN: usize = 60;
const MOST_LABELS: usize = 3;

/// The message, the text that it points at, and the fix.
pub fn draw(diagnostic: &Diagnostic, paint: Paint) -> String {
    let sentence = |text: &str| clean_lines(&clip(text, MESSAGE));
    let mut drawn = format!("{} {}\n", paint.styled(BAD, "error:"), sentence(&diagnostic.message));
    drawn.extend(diagnostic.labels.iter().take(MOST_LABELS).map(|label| snippet(label, paint)));
    drawn.extend(diagnostic.hint.iter().map(|hint| format!("{} {}\n", paint.styled(GOOD, "hint:"), sentence(hint))));
    drawn
}

fn snippet(label: &Label, paint: Paint) -> String {
    let (text, span) = window(&label.script.text, &label.span);
    let (line, column) = label.position();
    let column_in_window = text[..span.start].chars().count() + 1;
    // ariadne numbers the lines that it is given.
    let (text, span) = ("\n".repeat(line - 1) + &text, span.start + line - 1..span.end + line - 1);
    let name = clean(&label.script.name).into_owned();
    let config = Config::new()
        .with_color(paint == Paint::Colour)
        .with_char_set(if paint == Paint::Colour { CharSet::Unicode } else { CharSet::Ascii })
        .with_index_type(IndexType::Byte);
    // Without a message ariadne draws no underline.
    let message = if label.text.is_empty() { "here" } else { label.text };
    let mark = ariadne::Label::new((name.as_str(), span.clone())).with_color(Color::Red).with_message(message);
    let report =
        Report::build(ReportKind::Error, (name.as_str(), span.clone())).with_config(config).with_label(mark).finish();
    let mut drawn = Vec::new();
    report.write((name.as_str(), Source::from(text)), &mut drawn).expect("writing to memory cannot fail");

    // The heading is ours, and ariadne counts columns from the window's edge.
    let drawn = String::from_utf8_lossy(&drawn);
    let drawn = drawn.replacen(&format!("{name}:{line}:{column_in_window}"), &format!("{name}:{line}:{column}"), 1);
    drawn.lines().skip(1).map(|line| format!("{}\n", line.trim_end())).collect()
}

/// The span with its surroundings on the same line, and where it lies in them. It is never empty.
fn window(script: &str, span: &Range<usize>) -> (String, Range<usize>) {
    let before = script[..span.start].rsplit('\n').next().unwrap_or_default();
    let before = match before.char_indices().rev().nth(MARGIN) {
        Some((start, _)) => clean(&format!("…{}", &before[start..])).into_owned(),
        None => clean(before).into_owned(),
    };
    let whole = &script[span.clone()];
    let first_line = whole.lines().next().unwrap_or_default();
    let inside = clean(&clip(first_line, 2 * MARGIN)).into_owned();
    let rest = if first_line.len() == whole.len() { &script[span.end..] } else { "" };
    let after = clean(&clip(rest.lines().next().unwrap_or_default(), MARGIN)).into_owned();
    let text = format!("{before}{inside}{after} ");
    let end = text.ceil_char_boundary(before.len() + inside.len().max(1));
    (text, before.len()..end)
}

fn clean_lines(text: &str) -> String {
    text.lines().map(clean).join("\n")
}
