//! The declarations that tql brings along: a language's file of them has a section for each module.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::languages::{embedded, embedded_paths};

/// After a comment's mark, this starts the line that names a section's module.
const HEADING: &str = " module: ";

pub struct Sections {
    /// A path, which may have one `*`.
    files: &'static str,
    comment: &'static str,
    /// What goes before and after each section to make it a file.
    frame: [&'static str; 2],
    by_module: OnceLock<FxHashMap<String, String>>,
}

impl Sections {
    pub const fn new(files: &'static str, comment: &'static str) -> Self {
        Self::framed(files, comment, ["", ""])
    }

    pub const fn framed(files: &'static str, comment: &'static str, frame: [&'static str; 2]) -> Self {
        Self { files, comment, frame, by_module: OnceLock::new() }
    }

    /// Whether a dotted name leads to a section's module.
    pub fn has_below(&'static self, outer: &str) -> bool {
        self.all().keys().any(|module| module.strip_prefix(outer).is_some_and(|rest| rest.starts_with('.')))
    }

    pub fn get(&'static self, module: &str) -> Option<&'static str> {
        self.all().get(module).map(String::as_str)
    }

    pub fn all(&'static self) -> &'static FxHashMap<String, String> {
        self.by_module.get_or_init(|| {
            let (start, end) = self.files.split_once('*').unwrap_or((self.files, ""));
            let paths = embedded_paths().filter(|path| path.starts_with(start) && path.ends_with(end));
            let texts: Vec<_> = paths.filter_map(|path| embedded(&path)).collect();
            let (heading, [before, after]) = (format!("\n{}{HEADING}", self.comment), self.frame);
            let sections =
                texts.iter().flat_map(|text| text.split(&heading).skip(1).filter_map(|it| it.split_once('\n')));
            sections.map(|(module, text)| (module.trim().to_owned(), format!("{before}{text}\n{after}"))).collect()
        })
    }
}
