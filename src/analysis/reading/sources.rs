//! The source of symbols, by line number.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::analysis::{Codebase, Text};
use crate::model::FileId;
use crate::snapshot::{FileView, SymbolView};

/// What opens and closes documentation that is written inside a body.
const DOC_QUOTES: &str = "\"\"\"";

/// Reads each file once.
pub struct Sources<'a> {
    code: Codebase<'a>,
    texts: RefCell<FxHashMap<FileId, Rc<Text>>>,
}

impl<'a> Sources<'a> {
    pub fn new(code: Codebase<'a>) -> Self {
        Self { code, texts: RefCell::default() }
    }

    /// Empty if the file can no longer be read.
    pub fn text(&self, file: FileView<'_>) -> Rc<Text> {
        let read = || Rc::new(Text::new(self.code.text(file).unwrap_or_default()));
        self.texts.borrow_mut().entry(file.id()).or_insert_with(read).clone()
    }
}

/// The numbers of a symbol's lines, but for its inner documentation after the first paragraph.
pub fn without_long_doc(text: &Text, symbol: SymbolView<'_>) -> Vec<u32> {
    let all = symbol.start_line()..=symbol.end_line();
    let has_quotes = |number: &u32| text.line(*number).contains(DOC_QUOTES);
    let cut = || {
        let open = all.clone().find(has_quotes).filter(|_| !symbol.doc().is_empty())?;
        let rest = text.line(open).trim_start().trim_start_matches('r').strip_prefix(DOC_QUOTES)?;
        let close = (open + 1..=*all.end()).find(has_quotes).filter(|_| !rest.contains(DOC_QUOTES))?;
        let gap = (open + 1..close).find(|&number| text.line(number).trim().is_empty())?;
        Some(gap..close)
    };
    let cut = cut().unwrap_or_default();
    all.filter(|number| !cut.contains(number)).collect()
}
