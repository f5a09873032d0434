//! The statements of the procedure division. Each keeps its operands, and what it runs or branches on.

use super::program::Reader;
use super::targets::MAX_TARGETS;
use super::tokens::Sort;

const VERBS: &str = "accept add allocate alter call cancel close commit compute continue delete display divide entry \
    evaluate exec exit free generate go goback if initialize initiate inspect invoke merge move multiply open perform \
    read release return rewrite rollback search set sort start stop string subtract terminate unlock unstring use write";
/// What starts the statements that run only in some case, as in `READ f AT END`.
const PHRASES: &str = "end invalid exception overflow error end-of-page eop";
/// Deeper blocks are passed over, and their statements count for the one around them.
const MAX_BLOCKS: usize = 128;

/// A construct that is open until its own end, that of one around it, or a period.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Block {
    If,
    Else,
    Cases,
    Loop,
    Phrase,
}

impl Reader<'_> {
    /// Reads up to the end of the sentence.
    pub fn statements(&mut self) {
        while !self.at_period() {
            self.write_comments(self.peek(0).start);
            self.statement();
        }
        self.close_blocks(0);
        self.out.stand(";", self.peek(0).bytes());
    }

    fn statement(&mut self) {
        let (word, next) = (self.peek(0).text.to_ascii_lowercase(), self.peek(1));
        match word.as_str() {
            _ if self.blocks.len() > MAX_BLOCKS => {
                self.out.errors.push(self.peek(0).start as u32);
                self.close_blocks(MAX_BLOCKS / 2);
            }
            "if" => self.open("if", Block::If),
            "else" if self.reach(&[Block::If]) => {
                self.out.put("}");
                self.take("else");
                self.out.put("{");
                self.blocks.pop();
                self.blocks.push(Block::Else);
            }
            "evaluate" | "search" => {
                self.open("switch", Block::Cases);
                self.out.put("default:");
            }
            "when" if self.reach(&[Block::Cases]) => {
                self.take(if next.is("other") { "default" } else { "case" });
                if !self.skip("other") {
                    self.operands();
                }
                self.out.put(":");
            }
            "end-if" => self.end(&[Block::If, Block::Else]),
            "end-evaluate" | "end-search" => self.end(&[Block::Cases]),
            "end-perform" => self.end(&[Block::Loop]),
            _ if self.is(PHRASES) => {
                self.out.put(if self.blocks.pop_if(|it| *it == Block::Phrase).is_some() { "}" } else { "" });
                self.open("if", Block::Phrase);
            }
            _ if word.starts_with("end-") && self.blocks.last() == Some(&Block::Phrase) => self.end(&[Block::Phrase]),
            "perform" => self.perform(),
            "go" => {
                self.at += 1;
                self.skip("to");
                while matches!(self.peek(0).sort, Sort::Name | Sort::Number) {
                    self.procedures();
                }
                self.falls &= !self.blocks.is_empty() || self.is("depending");
            }
            "call" => {
                self.at += 1 + usize::from(next.is("static"));
                self.program_call();
            }
            "entry" => {
                self.at += 1;
                self.entry_name();
            }
            "exec" => self.embedded(),
            "move" if matches!(next.sort, Sort::Name | Sort::Text | Sort::Number | Sort::Keyword) => self.assignment(),
            "procedure" if next.sort == Sort::Name || next.is("is") => {
                self.at += 1 + usize::from(next.is("is"));
                self.procedures();
            }
            _ => {
                let stops = self.is("goback stop") || self.is("exit") && next.is("program function");
                self.falls &= !stops || !self.blocks.is_empty();
                self.at += usize::from(self.is("exit") && next.is("perform program function paragraph section"));
                self.operands_statement();
            }
        }
    }

    /// Takes the first token whatever it is, and what follows up to the next statement.
    pub fn operands_statement(&mut self) {
        if self.peek(0).sort == Sort::Keyword {
            self.take("[")
        } else {
            self.out.put("[")
        }
        self.items(false);
        self.out.put("];");
    }

    fn open(&mut self, keyword: &str, block: Block) {
        self.take(keyword);
        self.out.put("(");
        self.operands();
        self.out.put("){");
        self.blocks.push(block);
    }

    /// Ends what lies within the innermost of these blocks, if one is open.
    fn reach(&mut self, wanted: &[Block]) -> bool {
        let place = self.blocks.iter().rposition(|block| wanted.contains(block));
        place.inspect(|place| self.close_blocks(place + 1)).is_some()
    }

    fn end(&mut self, wanted: &[Block]) {
        if self.reach(wanted) {
            self.blocks.pop();
            self.take("}");
        } else {
            self.at += 1;
        }
    }

    fn close_blocks(&mut self, kept: usize) {
        self.out.put(&"}".repeat(self.blocks.drain(kept..).count()));
    }

    fn at_statement(&self) -> bool {
        let token = self.peek(0);
        let is_ending = token.text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("end-"));
        token.sort == Sort::Period
            || token.sort == Sort::Keyword
                && (is_ending || token.is(VERBS) || token.is(PHRASES) || token.is("else when procedure"))
    }

    fn operands(&mut self) {
        self.out.put("[");
        self.items(false);
        self.out.put("]");
    }

    /// The values up to the next statement, or up to `TO`, within square brackets that are open.
    fn items(&mut self, ends_at_to: bool) {
        while !(self.at_statement() || ends_at_to && self.is("to")) {
            let token = self.peek(0);
            match token.sort {
                _ if token.is("and or") && !self.peek(1).is("equal") => {
                    self.out.put("]");
                    self.take(if token.is("and") { "&&" } else { "||" });
                    self.out.put("[");
                    continue;
                }
                _ if self.peek(1).sort != Sort::Period && self.skip("function") => self.function_call(),
                Sort::Name if self.functions.contains(&token.text.to_ascii_uppercase()) => self.function_call(),
                Sort::Name => self.reference(),
                Sort::Text => self.take("'x'"),
                Sort::Number => self.take("0"),
                _ => {
                    self.at += 1;
                    continue;
                }
            }
            self.out.put(",");
        }
    }

    fn function_call(&mut self) {
        self.out.put("yield ");
        self.take("x");
    }

    /// A name, with the outermost of its qualifiers.
    pub fn reference(&mut self) {
        let is_qualified = |this: &Self| this.is("of in") && this.peek(1).sort == Sort::Name;
        self.out.put("(");
        self.take("x");
        if is_qualified(self) {
            self.take("in");
            self.at += 1;
            while is_qualified(self) {
                self.at += 2;
            }
            self.at -= 1;
            self.take("x");
        }
        self.out.put(")");
    }

    /// Each variable that is written stands after `++`.
    fn assignment(&mut self) {
        self.take("[");
        self.items(true);
        self.skip("to");
        while self.peek(0).sort == Sort::Name {
            self.out.put("++");
            self.reference();
            self.out.put(",");
        }
        self.items(false);
        self.out.put("];");
    }

    fn perform(&mut self) {
        let is_count = self.peek(2).is("times (") || self.peek(2).is("of in") && self.peek(4).is("times");
        let is_inline = !matches!(self.peek(1).sort, Sort::Name | Sort::Number) || is_count;
        let mut ahead = if is_inline { 1 } else { 2 };
        while !is_inline && self.peek(ahead).is("thru through of in") {
            ahead += 2;
        }
        let repeats =
            is_count || self.peek(ahead).is("until varying with test forever") || self.peek(ahead + 1).is("times");
        match (is_inline, repeats) {
            (true, true) => self.open("while", Block::Loop),
            (true, false) => {
                self.take("{");
                self.blocks.push(Block::Loop);
            }
            (false, _) => {
                self.take(if repeats { "do" } else { "" });
                self.out.put("{");
                self.procedures();
                self.out.put(if repeats { "}while(" } else { "}" });
                if repeats {
                    self.operands();
                    self.out.put(");");
                }
            }
        }
    }

    /// Calls a paragraph or a section, and with `THRU` all up to another.
    fn procedures(&mut self) {
        let first = self.peek(0);
        self.reference();
        self.out.put("();");
        if !self.is("thru through") || self.peek(1).sort == Sort::Period {
            return;
        }
        let (word, between) = (self.peek(0), self.targets.between(first.text, self.peek(1).text, self.at));
        self.out.errors.extend((between.len() > MAX_TARGETS).then_some(word.start as u32));
        for heading in between.iter().take(MAX_TARGETS) {
            self.out.stand("delete", word.bytes());
            self.out.stand("x", self.tokens[*heading].bytes());
            self.out.put(";");
        }
        self.at += 1;
        self.reference();
        self.out.put("();");
    }

    /// Requests each program that the operand may name.
    fn program_call(&mut self) {
        let operand = self.peek(0);
        let values = self.targets.values(&self.tokens, self.at);
        for (count, value) in values.into_iter().map(|at| self.tokens[at]).enumerate() {
            self.out.stand("await", operand.bytes());
            match value.sort {
                Sort::Text if count < MAX_TARGETS => self.out.stand("'x'", value.bytes()),
                Sort::Name if count < MAX_TARGETS => self.out.stand("x", value.bytes()),
                _ => self.out.stand("0", operand.bytes()),
            }
            self.out.stand(";", operand.bytes());
        }
        self.at += usize::from(operand.sort == Sort::Text);
    }

    /// A further name by which the program is called.
    pub fn entry_name(&mut self) {
        if self.peek(0).sort == Sort::Text {
            self.out.put("typeof ");
            self.take("'x'");
            self.out.put(";");
        }
    }

    /// CICS has its operands in brackets, and SQL after colons. The other words of SQL may be tables.
    pub fn embedded(&mut self) {
        let (is_sql, command, mut depth) = (self.peek(1).is("sql"), self.peek(2), 0);
        self.falls &= is_sql || !command.is("return xctl abend") || !self.blocks.is_empty();
        let start = self.peek(0).start;
        self.take(";");
        while !self.is("end-exec") && self.at + 1 < self.tokens.len() {
            let (before, token) = (self.tokens[self.at - 1], self.peek(0));
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            if command.is("link xctl") && token.is("program") && self.peek(1).is("(") {
                (self.at, depth) = (self.at + 2, depth + 1);
                self.program_call();
            } else if token.sort == Sort::Name && if is_sql { before.is(":") } else { depth > 0 } {
                self.reference();
                self.out.put(";");
            } else if token.sort == Sort::Text
                || is_sql && token.sort == Sort::Name && before.is("from into update join")
            {
                self.take("'x'");
                self.out.put(";");
            } else {
                self.at += 1;
            }
        }
        if self.is("end-exec") { self.take(";") } else { self.out.errors.push(start as u32) }
    }
}
