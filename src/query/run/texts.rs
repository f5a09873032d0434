//! The text of source files, for rows that show a line.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::analysis::{Codebase, Text};
use crate::snapshot::FileView;

/// The bytes of text that are kept at most.
const KEPT_BYTES: usize = 32 << 20;

/// The text that each path had last, with the hash of its content, so that none is stale and edits leave none behind.
#[derive(Default)]
pub struct Texts {
    by_path: FxHashMap<String, (u64, Arc<Text>)>,
    bytes: usize,
}

impl Texts {
    pub fn get(&mut self, code: Codebase, file: FileView) -> Option<Arc<Text>> {
        if let Some((_, text)) = self.by_path.get(file.path()).filter(|(hash, _)| *hash == file.content_hash()) {
            return Some(text.clone());
        }
        let text = code.text(file).ok()?;
        if self.bytes > KEPT_BYTES {
            *self = Self::default();
        }
        self.bytes += text.len();
        let text = Arc::new(Text::new(text));
        let former = self.by_path.insert(file.path().to_owned(), (file.content_hash(), text.clone()));
        self.bytes -= former.map_or(0, |(_, former)| former.bytes());
        Some(text)
    }
}
