//! The state of one translation. What it writes is always sound: a line that it cannot read is noted and passed over.

use std::collections::VecDeque;
use std::ops::Range;

use super::tokens::{self, Sort, Token};
use crate::languages::Translation;

/// What is nested deeper is not read, so that no text can overflow the stack.
const MAX_DEPTH: usize = 96;
/// No name is one of these, unless it follows a dot.
const RESERVED: &str = "addhandler and andalso as byref byval case catch class const dim do each else elseif end enum \
    finally for friend function handles if implements imports in inherits interface is isnot like loop mod module \
    namespace new next not of operator or orelse private property protected public return select shared step structure \
    sub then to try using when while with xor";

pub struct Reader<'t> {
    tokens: Vec<Token<'t>>,
    pub at: usize,
    comments: VecDeque<Range<usize>>,
    depth: usize,
    pub out: Translation,
}

impl<'t> Reader<'t> {
    pub fn translate(text: &'t str) -> Translation {
        let (tokens, comments) = tokens::read(text);
        let mut reader = Self { tokens, at: 0, comments: comments.into(), depth: 0, out: Translation::default() };
        reader.file();
        reader.out
    }

    pub fn peek(&self, ahead: usize) -> Token<'t> {
        self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    pub fn previous(&self) -> Token<'t> {
        self.tokens[self.at.saturating_sub(1).min(self.tokens.len() - 1)]
    }

    pub fn is(&self, words: &str) -> bool {
        self.peek(0).is(words)
    }

    pub fn is_name(&self) -> bool {
        matches!(self.peek(0).sort, Sort::Word | Sort::Escaped) && !self.is(RESERVED)
    }

    pub fn at_end(&self) -> bool {
        self.peek(0).sort == Sort::End
    }

    pub fn at_break(&self) -> bool {
        matches!(self.peek(0).sort, Sort::Break | Sort::End)
    }

    pub fn skip(&mut self, words: &str) -> bool {
        let is_there = self.is(words);
        self.at += usize::from(is_there);
        is_there
    }

    /// Writes `made` for the next token.
    pub fn take(&mut self, made: &str) {
        self.out.stand(made, self.peek(0).bytes());
        self.at += 1;
    }

    /// The same if that is one of `words`.
    pub fn turn(&mut self, words: &str, made: &str) -> bool {
        self.is(words).then(|| self.take(made)).is_some()
    }

    /// Writes `made` whether or not the token is there.
    pub fn expect(&mut self, words: &str, made: &str) {
        if !self.turn(words, made) {
            self.fail(made);
        }
    }

    pub fn put(&mut self, made: &str) {
        self.out.put(made);
    }

    /// Notes an error, and writes what keeps the translation sound.
    pub fn fail(&mut self, made: &str) {
        let last = self.previous().start;
        self.out.errors.push(if self.at_end() { last } else { self.peek(0).start } as u32);
        self.put(made);
    }

    /// Takes any word, as a keyword is a name after a dot.
    pub fn name(&mut self) {
        if matches!(self.peek(0).sort, Sort::Word | Sort::Escaped) { self.take("x") } else { self.fail("x ") }
    }

    /// Takes a dotted name as one token.
    pub fn path(&mut self, made: &str) {
        self.at += if self.is("global") && self.peek(1).is(".") { 2 } else { 0 };
        let start = self.peek(0).start;
        while self.peek(1).is(".") {
            self.at += 2;
        }
        self.out.stand(made, start..self.peek(0).bytes().end);
        self.at += 1;
    }

    /// Passes over the brackets that start here.
    pub fn skip_brackets(&mut self) {
        self.at += self.peek(0).reach + 1;
    }

    /// Reads items with commas between them.
    pub fn list(&mut self, item: impl Fn(&mut Self)) {
        item(self);
        while self.turn(",", ",") {
            item(self);
        }
    }

    /// Reads something that may hold its like, or writes `made` if that is too deep.
    pub fn nested(&mut self, made: &str, read: impl FnOnce(&mut Self)) {
        if self.depth == MAX_DEPTH {
            return self.fail(made);
        }
        self.depth += 1;
        read(self);
        self.depth -= 1;
    }

    /// Goes to the start of the next statement, and writes the comments before it.
    pub fn start_line(&mut self) {
        while self.peek(0).sort == Sort::Break {
            self.at += 1;
        }
        let start = self.peek(0).start;
        while let Some(comment) = self.comments.pop_front_if(|comment| comment.start <= start) {
            self.out.stand("/**/", comment);
        }
    }

    pub fn skip_line(&mut self) {
        while !self.at_break() {
            self.at += 1;
        }
    }

    /// What is left of the line was not understood, so its names count as mentions. They go between two brackets.
    pub fn end_line(&mut self, opening: &str) {
        if self.at_break() {
            return;
        }
        self.fail(opening);
        while !self.at_break() {
            if self.is_name() {
                self.out.mention(self.peek(0).bytes());
            }
            self.at += 1;
        }
        self.put("}");
    }

    /// Writes `made` for `End` and this word.
    pub fn close(&mut self, word: &str, made: &str) {
        if self.is("end") && self.peek(1).is(word) {
            self.out.stand(made, self.peek(0).start..self.peek(1).bytes().end);
            self.at += 2;
        } else {
            self.fail(made);
        }
    }
}
