//! Namespaces, types and members. Each modifier and keyword becomes a decorator, and each member a field:
//! `Shared Sub Run(a As T)` is `@Shared @Sub Run = function (a: T) {`.

use super::reader::Reader;
use super::tokens::Sort;

pub const MODIFIERS: &str = "public private protected friend shared shadows overloads overrides overridable \
    notoverridable mustoverride mustinherit notinheritable partial readonly writeonly withevents default widening \
    narrowing";
/// These are names too, unless a word follows.
const SOFT_MODIFIERS: &str = "async iterator custom declare delegate dim const static";
const TYPES: &str = "class module structure interface enum";
const ACCESSORS: &str = "get set addhandler removehandler raiseevent";
/// How far ahead a variable seeks the type that it shares, as `a` does in `a, b As T`.
const MAX_SHARING: usize = 64;

impl Reader<'_> {
    pub fn file(&mut self) {
        while !self.at_end() {
            self.namespace_members();
            self.end_line("{");
        }
    }

    fn namespace_members(&mut self) {
        loop {
            self.start_line();
            if self.at_end() || self.is("end") && self.peek(1).is("namespace") {
                return;
            } else if self.is("option") || self.is("imports") && self.peek(1).is("<") {
                self.skip_line();
            } else if self.is("imports") {
                self.imports();
            } else if self.is("namespace") {
                // Such a file leaves the root namespace.
                self.put(if self.peek(1).is("global") { "debugger;" } else { "" });
                self.take("namespace");
                self.path("x");
                self.put("{");
                self.nested("", Self::namespace_members);
                self.close("namespace", "}");
                self.put(";");
            } else if self.is("<") && self.peek(1).is("assembly module") && self.peek(2).sort == Sort::Break {
                // Its colon is no end of a statement, and its line's end is none either.
                self.at += 3;
                self.skip_attribute();
                continue;
            } else {
                self.top_level_type();
            }
            self.end_line("{");
        }
    }

    fn imports(&mut self) {
        while self.turn("imports ,", "import") {
            if self.peek(1).is("=") {
                self.name();
                self.take("from");
            }
            self.path("'x'");
            self.put(";");
            if self.is("(") {
                self.skip_brackets();
            }
        }
    }

    /// Only a class can have decorators here.
    fn top_level_type(&mut self) {
        let line = (0..).map(|ahead| self.peek(ahead)).take_while(|it| !matches!(it.sort, Sort::Break | Sort::End));
        let keyword = line.into_iter().find(|it| it.is(TYPES) || it.is("delegate end"));
        if keyword.is_some_and(|it| !it.is("end")) {
            self.modifiers();
            self.type_declaration();
        }
    }

    fn modifiers(&mut self) {
        loop {
            if self.skip("<") {
                self.attributes();
            } else if self.is(MODIFIERS) || self.is(SOFT_MODIFIERS) && !self.is("delegate") && self.names_something() {
                self.decorator();
            } else {
                return;
            }
        }
    }

    fn names_something(&self) -> bool {
        matches!(self.peek(1).sort, Sort::Word | Sort::Escaped) && !self.peek(1).is("as")
    }

    fn decorator(&mut self) {
        self.put("@");
        self.take("x");
    }

    fn attributes(&mut self) {
        loop {
            self.at += if self.is("global") { 2 } else { 0 };
            self.out.stand("@", self.previous().bytes());
            self.name();
            while self.turn(".", ".") {
                self.name();
            }
            if self.is("(") {
                self.arguments()
            } else {
                self.put("()")
            }
            if !self.skip(",") {
                return self.expect(">", "");
            }
        }
    }

    fn type_declaration(&mut self) {
        let keyword = self.peek(0);
        self.decorator();
        self.put("class ");
        self.at += usize::from(keyword.is("delegate"));
        self.name();
        self.type_parameters();
        if keyword.is("delegate") {
            self.put("{x=function");
            self.signature();
            return self.put("{}}");
        }
        if self.skip("as") {
            self.skip_line();
        }
        let mut word = "implements";
        while self.peek(0).sort == Sort::Break && self.peek(1).is("inherits implements") {
            self.at += 1;
            self.take(std::mem::replace(&mut word, ","));
            self.list(Self::type_name);
        }
        self.put("{");
        self.nested("", |this| this.members(keyword.is("interface")));
        self.close(keyword.text, "}");
    }

    fn members(&mut self, in_interface: bool) {
        loop {
            self.end_line("static{");
            self.start_line();
            if self.at_end() || self.is("end") && (self.peek(1).is(TYPES) || self.peek(1).is("namespace")) {
                return;
            } else if !self.is("end") {
                self.member(in_interface);
            }
        }
    }

    fn member(&mut self, in_interface: bool) {
        let mut line = (0..).map(|ahead| self.peek(ahead)).take_while(|it| !matches!(it.sort, Sort::Break | Sort::End));
        let is_type = line.any(|it| it.is(TYPES) || it.is("delegate")) && self.declares_type();
        self.put(if is_type { "x=" } else { "" });
        let first = self.at;
        self.modifiers();
        let modifiers = std::mem::replace(&mut self.at, first) - first;
        let has = |word| (0..modifiers).any(|ahead| self.peek(ahead).is(word));
        let has_no_body = in_interface || has("mustoverride declare");
        self.at += modifiers;
        if is_type {
            self.type_declaration();
        } else if self.skip("ansi unicode auto") && !self.is("sub function") {
            self.at -= 1;
            self.fields(first);
        } else if self.is("sub function operator") {
            self.method(has_no_body);
        } else if self.is("property event") {
            self.property();
        } else {
            self.fields(first);
        }
        self.put(";");
    }

    /// Whether the first word after the attributes and modifiers starts a type.
    fn declares_type(&self) -> bool {
        let mut ahead = 0;
        while self.peek(ahead).is("<") {
            while !self.peek(ahead).is(">") && !matches!(self.peek(ahead).sort, Sort::Break | Sort::End) {
                ahead += self.peek(ahead).reach + 1;
            }
            ahead += 1;
        }
        let keyword = (ahead..).map(|ahead| self.peek(ahead)).find(|it| !it.is(MODIFIERS));
        keyword.is_some_and(|it| it.is(TYPES) || it.is("delegate"))
    }

    /// Each has the modifiers that start at the token `first`.
    fn fields(&mut self, first: usize) {
        self.variable();
        while self.skip(",") {
            self.put(";");
            let next = std::mem::replace(&mut self.at, first);
            while self.is(MODIFIERS) || self.is("dim const") {
                self.decorator();
            }
            self.at = next;
            self.variable();
        }
    }

    fn method(&mut self, has_no_body: bool) {
        let keyword = self.peek(0);
        self.decorator();
        if keyword.is("operator") {
            self.take("x")
        } else {
            self.name()
        }
        while self.skip("lib alias") {
            self.at += 1;
        }
        self.put("=function");
        self.type_parameters();
        self.signature();
        self.put("{");
        // Whatever it handles or implements runs it without naming it.
        while self.turn("handles implements", "with") {
            self.put("([");
            self.list(Self::method_name);
            self.put("]);");
        }
        if has_no_body {
            return self.put("}");
        }
        self.block();
        self.close(keyword.text, "}");
    }

    /// One that has accessors is a function, and any other a field.
    fn property(&mut self) {
        let keyword = self.peek(0);
        self.decorator();
        let end = (0..).find(|ahead| matches!(self.peek(*ahead).sort, Sort::Break | Sort::End)).unwrap_or_default();
        let mut next = (end + 1..).map(|ahead| self.peek(ahead)).take_while(|it| it.sort != Sort::End);
        let is_attribute = self.peek(end + 1).is("<");
        let word = next.find(|it| it.sort == Sort::Break || it.is(ACCESSORS) || !is_attribute && !it.is(MODIFIERS));
        let has_accessors = word.is_some_and(|it| it.is(ACCESSORS));
        if has_accessors || self.peek(1).is("(") && self.peek(1).reach > 1 {
            self.name();
            self.put("=function");
            self.signature();
            self.put("{");
            if self.is("implements") {
                self.skip_line();
            }
            if has_accessors { self.accessors(keyword.text) } else { self.put("}") }
        } else {
            self.name();
            if self.is("(") {
                self.skip_brackets();
            }
            self.type_and_value(false);
            if self.is("implements") {
                self.skip_line();
            }
        }
    }

    fn accessors(&mut self, keyword: &str) {
        loop {
            self.end_line("{");
            self.start_line();
            while !self.at_break() && !self.is(ACCESSORS) && !self.is("end") {
                self.at += 1;
            }
            let accessor = self.peek(0);
            if !self.turn(ACCESSORS, "{") {
                return self.close(keyword, "}");
            }
            if self.skip("(") {
                while !self.skip(")") && !self.at_break() {
                    self.skip("byval ,");
                    self.put("let ");
                    self.variable();
                    self.put(";");
                    self.at += usize::from(!self.is(", )") && !self.at_break());
                }
            }
            self.block();
            self.close(accessor.text, "}");
        }
    }

    fn type_parameters(&mut self) {
        if !(self.is("(") && self.peek(1).is("of")) {
            return;
        }
        self.take("<");
        self.at += 1;
        self.list(|this| {
            this.at += usize::from(this.is("in out") && this.names_something());
            this.name();
            if this.skip("as") {
                match this.is("{ new class structure") {
                    true => this.skip_brackets(),
                    false => {
                        this.put("extends ");
                        this.type_name();
                    }
                }
            }
        });
        self.expect(")", ">");
    }

    /// The parameters, and the type of the result.
    pub fn signature(&mut self) {
        if self.turn("(", "(") {
            if !self.is(")") {
                self.list(Self::parameter);
            }
            self.expect(")", ")");
        } else {
            self.put("()");
        }
        if self.turn("as", ":") {
            self.skip_attributes();
            self.type_name();
        }
    }

    fn skip_attributes(&mut self) {
        while self.is("<") {
            self.skip_attribute();
        }
    }

    fn skip_attribute(&mut self) {
        while !self.skip(">") && !self.at_end() && self.peek(0).text != "\n" {
            self.skip_brackets();
        }
    }

    fn parameter(&mut self) {
        self.skip_attributes();
        let mut is_rest = false;
        while self.is("byval byref optional paramarray") {
            is_rest |= self.is("paramarray");
            self.at += 1;
        }
        self.put(if is_rest { "..." } else { "" });
        self.declarator(false);
    }

    pub fn variable(&mut self) {
        self.declarator(true);
    }

    fn declarator(&mut self, may_share_type: bool) {
        self.name();
        self.skip("?");
        let is_array = self.is("(");
        if is_array {
            self.skip_brackets();
        }
        let mut commas = (0..MAX_SHARING).step_by(2).take_while(|ahead| may_share_type && self.peek(*ahead).is(","));
        if let Some(ahead) = commas.find(|ahead| self.peek(ahead + 2).is("as")) {
            let here = self.at;
            self.at += ahead + 2 + usize::from(self.peek(ahead + 3).is("new"));
            self.take(":");
            self.type_name();
            self.at = here;
        } else {
            self.type_and_value(is_array);
        }
    }

    fn type_and_value(&mut self, is_array: bool) {
        if self.peek(1).is("new") && self.turn("as", "=") {
            return self.expression();
        }
        if self.turn("as", ":") {
            self.skip_attributes();
            self.type_name();
            self.put(if is_array { "[]" } else { "" });
        }
        if self.turn("=", "=") {
            self.expression();
        }
    }
}
