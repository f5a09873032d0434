//! Writes the script that some markup amounts to. Every piece stays at its offset, and all else is blank.
//!
//! `grammar-queries/markup` knows the made-up forms by the text that is really written there: `~Name;` is a
//! component's tag, `name:` declares a template's variable, and `-"path";` is the source of a script.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

pub struct Script<'t> {
    text: &'t str,
    bytes: Vec<u8>,
}

/// A part of a template with variables of its own. It is written once its end is known.
pub struct Block {
    pub start: usize,
    pub patterns: Vec<Range<usize>>,
}

impl<'t> Script<'t> {
    pub fn blank(text: &'t str) -> Self {
        Self { text, bytes: text.bytes().map(|byte| if byte == b'\n' { byte } else { b' ' }).collect() }
    }

    pub fn finish(self) -> String {
        // Pieces begin and end at ASCII punctuation, so nothing is lost.
        String::from_utf8(self.bytes).unwrap_or_default()
    }

    pub fn write(&mut self, at: usize, piece: &str) {
        if let Some(place) = self.bytes.get_mut(at..at + piece.len()) {
            place.copy_from_slice(piece.as_bytes());
        }
    }

    pub fn copy(&mut self, range: Range<usize>) {
        self.write(range.start, &self.text[range]);
    }

    /// The contents of a script element, whose closing tag makes room to end a comment.
    pub fn statements(&mut self, range: Range<usize>) {
        self.write(range.start - 1, ";");
        self.write(range.end, "\n;");
        self.copy(range);
    }

    /// Code between two delimiters of one byte each.
    pub fn expression(&mut self, range: Range<usize>) {
        let code = self.text[range.clone()].trim_start();
        let is_no_statement = ["{", "...", "function"].iter().any(|start| code.starts_with(start));
        let (open, close) = if is_no_statement { ("[", "];") } else { (";", ";") };
        self.write(range.start - 1, open);
        self.write(range.end, close);
        self.copy(range);
    }

    pub fn component(&mut self, name: Range<usize>) {
        self.write(name.start - 1, &format!("~{};", self.text[name].replace('-', "_")));
    }

    /// Makes a template a closure, so that it has a scope in which a component's members come before its imports.
    pub fn template(&mut self, at: usize) -> Block {
        self.write(at, "_=>");
        Block { start: at + "_=>".len(), patterns: Vec::new() }
    }

    /// The quoted path of a script.
    pub fn source(&mut self, path: Range<usize>) {
        self.write(path.start - 2, &format!("-\"{}\";", &self.text[path]));
    }

    pub fn close(&mut self, block: &Block, end: usize) {
        /// A name, unless it is a key or a default.
        static BOUND: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"=[^,})]*|[\w$]+\s*:|([a-zA-Z_$][\w$]*)").expect("the regex is valid"));
        self.write(block.start, "{");
        for pattern in &block.patterns {
            for name in BOUND.captures_iter(&self.text[pattern.clone()]).filter_map(|found| found.get(1)) {
                self.write(pattern.start + name.start(), &format!("{}:", name.as_str()));
            }
        }
        if self.bytes[end - 1].is_ascii_whitespace() {
            self.write(end - 1, ";");
        }
        self.write(end, "}");
    }

    /// Blanks the matches of `regex` within what is written so far, leaving `stand_in` of each.
    pub fn replace(&mut self, regex: &Regex, stand_in: fn(&str) -> &str) {
        for found in regex.captures_iter(self.text).filter_map(|found| found.get(1)) {
            if self.bytes[found.range()] == *found.as_str().as_bytes() {
                self.write(found.start(), &format!("{:1$}", stand_in(found.as_str()), found.len()));
            }
        }
    }
}
