//! The frame of a translation: programs, their divisions, sections and paragraphs.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::procedure::Block;
use super::targets::Targets;
use super::tokens::{self, Sort, Token};
use crate::languages::Translation;

/// Deeper programs stand beside the one around them.
const MAX_PROGRAMS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Division {
    /// A copybook may hold a part of any.
    Unknown,
    Identification,
    Environment,
    Data,
    Procedure,
}

pub struct Reader<'t> {
    pub tokens: Vec<Token<'t>>,
    pub at: usize,
    pub out: Translation,
    comments: VecDeque<Range<usize>>,
    division: Division,
    programs: usize,
    in_section: bool,
    in_paragraph: bool,
    /// Whether control can come to the next heading from above.
    pub falls: bool,
    /// The levels of the open groups of data.
    pub groups: Vec<u8>,
    pub blocks: Vec<Block>,
    /// The names of functions that need no `FUNCTION` before them, in capitals.
    pub functions: FxHashSet<String>,
    pub targets: Targets,
}

impl<'t> Reader<'t> {
    pub fn translate(text: &'t str) -> Translation {
        let ((tokens, comments), mut out) = (tokens::read(text), Translation::default());
        let tokens = without_copies(tokens, &mut out);
        let mut reader = Self {
            targets: Targets::of(&tokens),
            tokens,
            at: 0,
            out,
            comments: comments.into(),
            division: Division::Unknown,
            programs: 0,
            in_section: false,
            in_paragraph: false,
            falls: false,
            groups: Vec::new(),
            blocks: Vec::new(),
            functions: FxHashSet::default(),
        };
        while reader.at < reader.tokens.len() {
            reader.sentence();
        }
        reader.close_section();
        reader.out.put(&"}".repeat(reader.programs));
        reader.write_comments(text.len());
        reader.out
    }

    pub fn peek(&self, ahead: usize) -> Token<'t> {
        self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    pub fn is(&self, words: &str) -> bool {
        self.peek(0).is(words)
    }

    pub fn at_period(&self) -> bool {
        self.peek(0).sort == Sort::Period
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

    pub fn write_comments(&mut self, before: usize) {
        while let Some(comment) = self.comments.pop_front_if(|comment| comment.start <= before) {
            self.out.stand("/**/", comment);
        }
    }

    fn sentence(&mut self) {
        let (first, second) = (self.peek(0), self.peek(1));
        let is_code = matches!(self.division, Division::Procedure | Division::Unknown);
        let may_be_data = !matches!(self.division, Division::Procedure | Division::Identification);
        if first.is("program-id function-id") {
            self.program();
        } else if first.is("end") && second.is("program function") {
            self.end_program();
        } else if second.is("division") {
            self.division_header();
        } else if may_be_data && first.is("exec") {
            // It needs no period.
            self.close_groups(0);
            return self.embedded();
        } else if may_be_data && self.is_data() {
            self.data_entry();
        } else if is_code && is_heading(&self.tokens, self.at) {
            self.heading();
        } else if is_code && !first.is("declaratives end select") {
            self.close_groups(0);
            self.statements();
        }
        while !self.at_period() {
            // An author's name may have a quote, which hides its period.
            if self.peek(2).is("division") {
                break;
            }
            if self.division == Division::Environment { self.environment_clause() } else { self.at += 1 }
        }
        self.at += 1;
    }

    /// Passes at least one token. A file's status and keys are uses of data.
    fn environment_clause(&mut self) {
        if self.skip("function") {
            self.functions.insert(self.peek(0).text.to_ascii_uppercase());
        } else if self.skip("status key") {
            self.skip("is");
            if self.peek(0).sort == Sort::Name {
                self.reference();
                self.out.put(";");
            }
        } else {
            self.at += 1;
        }
    }

    fn division_header(&mut self) {
        self.close_groups(0);
        self.division = match self.peek(0) {
            word if word.is("environment") => Division::Environment,
            word if word.is("data") => Division::Data,
            word if word.is("procedure") => Division::Procedure,
            _ => Division::Identification,
        };
        if self.division == Division::Procedure {
            self.falls = true;
            self.write_comments(self.peek(0).start);
            self.operands_statement();
        }
    }

    /// A program that takes no arguments may be started from outside.
    fn program(&mut self) {
        self.close_section();
        if self.programs == MAX_PROGRAMS || self.programs > 0 && !self.targets.has_ends {
            self.out.put("}");
            self.programs -= 1;
        }
        self.write_comments(self.peek(0).start);
        let rest = &self.tokens[self.at + 1..];
        let header = rest.iter().position(|token| token.is("procedure program-id function-id"));
        let is_called = header.and_then(|at| rest.get(at + 2)).is_some_and(|token| token.is("using"));
        self.out.put(if is_called || self.programs > 0 || self.is("function-id") { "" } else { "export " });
        self.take("function*");
        self.at += usize::from(self.at_period());
        self.take("x");
        self.out.put("(){");
        if self.skip("as") {
            self.entry_name();
        }
        self.out.stand(";", self.peek(0).bytes());
        (self.programs, self.division) = (self.programs + 1, Division::Identification);
    }

    fn end_program(&mut self) {
        self.close_section();
        if self.programs > 0 {
            self.write_comments(self.peek(0).start);
            self.out.stand("}", self.peek(0).start..self.peek(2).bytes().end);
            self.programs -= 1;
        }
        self.division = Division::Identification;
    }

    /// What control falls into is called by the program or the section around it. Not so a paragraph of a program that
    /// is performed by name, as the one before it may never come back.
    fn heading(&mut self) {
        let (name, is_section, is_first) =
            (self.peek(0), self.peek(1).is("section"), !self.in_paragraph && !self.in_section);
        if is_section {
            self.close_section()
        } else {
            self.close_paragraph()
        }
        let is_own = self.in_section || is_first || !self.targets.is_performed(name.text);
        if self.falls && is_own && (self.in_section || self.programs > 0) {
            self.out.stand("delete", name.bytes());
            self.out.stand("x", name.bytes());
            self.out.put(";");
        }
        self.falls = is_section || self.falls && is_own;
        self.write_comments(name.start);
        self.out.put(if is_section { "async function " } else { "function " });
        self.take("x");
        self.out.put("(){");
        self.at += usize::from(is_section);
        self.out.stand(";", self.peek(0).bytes());
        (self.in_section, self.in_paragraph) = (self.in_section || is_section, !is_section);
        self.targets.enter(self.at);
    }

    fn close_paragraph(&mut self) {
        self.close_groups(0);
        self.out.put(if std::mem::take(&mut self.in_paragraph) { "}" } else { "" });
    }

    fn close_section(&mut self) {
        self.close_paragraph();
        self.out.put(if std::mem::take(&mut self.in_section) { "}" } else { "" });
    }
}

/// Whether the sentence that starts at this token names a paragraph or a section.
pub fn is_heading(tokens: &[Token], at: usize) -> bool {
    matches!(tokens[at].sort, Sort::Name | Sort::Number)
        && tokens.get(at + 1).is_some_and(|next| next.text == "." || next.is("section"))
}

/// `COPY` may stand anywhere, and what it brings is for the whole program. So each is written first, as an import.
fn without_copies<'t>(tokens: Vec<Token<'t>>, out: &mut Translation) -> Vec<Token<'t>> {
    let (mut kept, mut at) = (Vec::with_capacity(tokens.len()), 0);
    while at + 1 < tokens.len() {
        let rest = &tokens[at..tokens.len() - 1];
        let name = match rest {
            [copy, name, ..] if copy.is("copy") => Some(name),
            [exec, sql, include, name, ..] if exec.is("exec") && sql.is("sql") && include.is("include") => Some(name),
            _ => None,
        };
        if let Some(name) = name {
            // `COPY totals.cpy.` has its ending without quotes.
            let is_joined = |pair: &[Token]| pair[0].bytes().end == pair[1].start;
            let has_ending =
                rest.len() > 3 && is_joined(&rest[1..3]) && is_joined(&rest[2..4]) && rest[3].sort == Sort::Name;
            out.put("import ");
            out.stand("'x'", name.start..if has_ending { rest[3].bytes().end } else { name.bytes().end });
            out.put(";");
            let named = if has_ending { 4 } else { 2 };
            let is_last =
                |token: &Token| if rest[0].is("copy") { token.sort == Sort::Period } else { token.is("end-exec") };
            at += rest[named..].iter().position(is_last).map_or(rest.len(), |last| named + last + 1);
        } else {
            kept.extend(Some(rest[0]).filter(|token| !token.is("eject skip1 skip2 skip3")));
            at += 1;
        }
    }
    kept.extend(tokens.last());
    kept
}
