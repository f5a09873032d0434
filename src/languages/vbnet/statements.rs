//! The statements of a body.

use super::declarations::MODIFIERS;
use super::reader::Reader;
use super::tokens::Sort;

/// What ends a block. A declaration does too, so that a missing `End` costs only its own method.
const ENDINGS: &str = "else elseif case catch finally next loop class module structure interface enum namespace \
    property sub function";

impl Reader<'_> {
    pub fn block(&mut self) {
        self.nested("", |this| {
            loop {
                this.end_line("{");
                this.start_line();
                let is_end = this.is("end") && this.peek(1).sort == Sort::Word;
                if this.at_end() || is_end || this.is(ENDINGS) || this.is(MODIFIERS) {
                    return;
                }
                this.statement();
            }
        });
    }

    /// Between braces.
    fn body(&mut self) {
        self.put("{");
        self.block();
    }

    pub fn statement(&mut self) {
        let (first, second) = (self.peek(0), self.peek(1));
        let word = if first.sort == Sort::Word { first.text.to_ascii_lowercase() } else { String::new() };
        match word.as_str() {
            "dim" | "const" | "static" => {
                self.take("let");
                while self.skip("dim const static") {}
                self.list(Self::variable);
            }
            "if" => return self.conditional(),
            "select" => return self.selection(),
            "for" => return self.counted_loop(),
            "while" => {
                self.condition("while");
                self.body();
                return self.close("while", "}");
            }
            "do" => return self.do_loop(),
            "try" => return self.attempt(),
            "using" | "synclock" | "with" => return self.holding(&word),
            "return" | "throw" => {
                self.take(&word);
                if self.at_break() || self.is("else ) ,") {
                    self.put(if word == "throw" { "0" } else { "" })
                } else {
                    self.expression()
                }
            }
            "exit" | "continue" => {
                let made = if second.is("sub function property") {
                    "return"
                } else if word == "exit" {
                    "break"
                } else {
                    &word
                };
                self.out.stand(made, first.start..second.bytes().end);
                self.at += 2;
            }
            "goto" => {
                self.take("continue x");
                self.at += 1;
            }
            "on" | "resume" | "stop" | "end" => return self.skip_line(),
            "addhandler" | "removehandler" | "raiseevent" | "redim" | "erase" | "error" => self.operands(),
            "yield" if !second.is("= .") => self.operands(),
            _ if second.text == ":"
                && self.previous().text == "\n"
                && (self.is_name() || first.sort == Sort::Number) =>
            {
                self.take("x:");
            }
            _ => self.call_or_assignment(),
        }
        self.put(";");
    }

    /// A statement that only uses some values.
    fn operands(&mut self) {
        let is_event = self.is("raiseevent");
        self.take("[");
        self.skip("preserve");
        if is_event {
            self.name();
            if self.is("(") {
                self.put(",this");
                self.put(".x");
                self.arguments();
            }
        } else {
            self.list(Self::expression);
        }
        self.put("]");
    }

    fn call_or_assignment(&mut self) {
        self.skip("call");
        let is_awaited = self.is("await");
        self.operand();
        let has_brackets = self.previous().is(")");
        if self.is("= += -= *= /= \\= &= ^= <<= >>=") && !is_awaited {
            self.put(if has_brackets { "[0]" } else { "" });
            self.take(if self.is("=") { "=" } else { "+=" });
            self.expression();
        } else if !is_awaited && (!has_brackets || self.out.text.ends_with("(...0)")) {
            self.put("()");
        }
    }

    /// Takes the keyword before it too.
    fn condition(&mut self, keyword: &str) {
        let is_negated = self.is("until");
        self.take(keyword);
        self.put(if is_negated { "(!(" } else { "(" });
        self.expression();
        self.put(if is_negated { "))" } else { ")" });
    }

    fn conditional(&mut self) {
        self.condition("if");
        self.skip("then");
        if !self.at_break() {
            self.same_line();
            if self.turn("else", "else") {
                self.same_line();
            }
            return;
        }
        self.body();
        while self.is("elseif") || self.is("else") && self.peek(1).is("if") {
            self.put("}else ");
            self.skip("else");
            self.condition("if");
            self.skip("then");
            self.body();
        }
        if self.is("else") {
            self.put("}");
            self.take("else");
            self.body();
        }
        self.close("if", "}");
    }

    fn same_line(&mut self) {
        self.put("{");
        self.nested("", |this| {
            while !this.at_break() && !this.is("else") {
                this.statement();
                if this.peek(0).text != ":" {
                    return;
                }
                this.at += 1;
            }
        });
        self.put("}");
    }

    fn selection(&mut self) {
        self.take("switch");
        self.skip("case");
        self.put("(");
        self.expression();
        self.put("){");
        self.start_line();
        while self.is("case") {
            if self.peek(1).is("else") {
                self.take("default");
                self.at += 1;
            } else {
                self.take("case");
                self.put("[");
                self.list(|this| {
                    this.skip("is");
                    this.skip("= <> < > <= >=");
                    this.expression();
                    if this.turn("to", ",") {
                        this.expression();
                    }
                });
                self.put("]");
            }
            self.put(":");
            self.body();
            self.put("}");
        }
        self.close("select", "}");
    }

    /// `For Each x As T In xs` has no place for its type but that of a counter's.
    fn counted_loop(&mut self) {
        self.take("for");
        let is_each = self.skip("each");
        self.put("(let ");
        if is_each && self.peek(1).is("in") {
            self.name();
            self.take("of");
            self.expression();
        } else {
            self.variable();
            self.put(";[");
            while self.skip("in to step") {
                self.expression();
                self.put(",");
            }
            self.put("];");
        }
        self.put(")");
        self.body();
        self.expect("next", "}");
        self.at += usize::from(self.is_name());
    }

    fn do_loop(&mut self) {
        if self.peek(1).is("while until") {
            self.at += 1;
            self.condition("while");
            self.body();
            return self.expect("loop", "}");
        }
        self.take("do");
        self.body();
        self.expect("loop", "}");
        if self.is("while until") {
            self.condition("while")
        } else {
            self.put("while(true)")
        }
        self.put(";");
    }

    /// The grammar has one `catch`, so each handler is a labelled block within that.
    fn attempt(&mut self) {
        self.take("try");
        self.body();
        self.put("}");
        if self.is("catch") {
            self.put("catch{");
            while self.turn("catch", "x") {
                self.put(":{");
                if self.is_name() {
                    self.put("let ");
                    self.variable();
                    self.put(";");
                }
                if self.turn("when", "[") {
                    self.expression();
                    self.put("];");
                }
                self.block();
                self.put("}");
            }
            self.put("}");
        }
        if self.turn("finally", "finally") {
            self.body()
        } else {
            self.put("finally{")
        }
        self.close("try", "}");
    }

    /// A block that holds a value. That of `With` is a variable of this name, which a leading dot stands for.
    fn holding(&mut self, keyword: &str) {
        self.put("{");
        if keyword == "with" {
            self.put("let ");
            self.take("x");
            self.put("=");
            self.expression();
        } else if keyword == "using" && self.peek(2).is("as =") {
            self.take("let");
            self.list(Self::variable);
        } else {
            self.operands();
        }
        self.put(";");
        self.block();
        self.close(keyword, "}");
    }
}
