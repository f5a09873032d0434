//! Grammars that trade memory for speed. See `dense.c`.

use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use tree_sitter::Language;
use tree_sitter::ffi::TSLanguage;

/// A larger table takes too long to fill for a command that parses one file.
const MOST_BYTES: usize = 12 << 20;

unsafe extern "C" {
    fn tql_dense(sparse: *const TSLanguage, most_bytes: usize) -> *const TSLanguage;
}

/// The same grammar, quicker to parse with.
pub fn dense(grammar: Language) -> Language {
    static MADE: LazyLock<Mutex<FxHashMap<Language, Language>>> = LazyLock::new(Mutex::default);
    // SAFETY: A grammar lives for ever, as no library is unloaded, and so does its copy.
    let make = |sparse: &Language| unsafe { Language::from_raw(tql_dense(sparse.clone().into_raw(), MOST_BYTES)) };
    MADE.lock().unwrap_or_else(PoisonError::into_inner).entry(grammar).or_insert_with_key(make).clone()
}
