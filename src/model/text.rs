//! Text as answers quote it.

use std::borrow::Cow;

/// The first `most` characters, and an ellipsis if there were more.
pub fn clip(text: &str, most: usize) -> Cow<'_, str> {
    text.char_indices().nth(most).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]).into())
}
