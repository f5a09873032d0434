//! Colour, and users' text made safe for a terminal.

use std::borrow::Cow;
use std::fmt::Display;

use anstyle::{AnsiColor, Style};

pub const PLACE: Style = AnsiColor::Cyan.on_default();
pub const NAME: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// Whether output is in colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paint {
    #[default]
    Plain,
    Colour,
}

impl Paint {
    /// `text` on one line, [cleaned](clean) and in this style.
    pub fn styled(self, style: Style, text: impl Display) -> String {
        let text = text.to_string();
        match self {
            Self::Colour if !text.is_empty() => format!("{style}{}{style:#}", clean(&text)),
            _ => clean(&text).into_owned(),
        }
    }
}

/// Spells out the characters with which a repository could move the cursor, fake a line or reorder what is shown.
pub fn clean(text: &str) -> Cow<'_, str> {
    let is_unsafe =
        |c: char| c.is_control() && c != '\t' || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let mut cleaned = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unsafe(c) { cleaned.extend(c.escape_default()) } else { cleaned.push(c) }
    }
    cleaned.into()
}
