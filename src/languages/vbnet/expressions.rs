//! Values and types. The grammar's own precedence will do, as no edge depends on it.

use super::reader::Reader;
use super::tokens::Sort;

const OPERATORS: [(&str, &str); 9] = [
    ("and andalso", "&&"),
    ("or orelse", "||"),
    ("= is like", "=="),
    ("<> isnot", "!="),
    ("< <=", "<="),
    ("> >=", ">="),
    ("+ &", "+"),
    ("-", "-"),
    ("* / \\ ^ mod xor << >>", "*"),
];
const PRIMITIVES: &str =
    "boolean byte sbyte char short ushort integer uinteger long ulong single double decimal string object";
const CLAUSES: &str =
    "from aggregate join where select order group let into on equals by skip take while distinct ascending descending";

impl Reader<'_> {
    pub fn expression(&mut self) {
        self.operand();
        while OPERATORS.iter().any(|(written, made)| self.turn(written, made)) {
            self.operand();
        }
    }

    /// A method that is named and not called.
    pub fn method_name(&mut self) {
        self.put("void ");
        self.operand();
    }

    pub fn operand(&mut self) {
        self.nested("0 ", |this| {
            if this.turn("not", "!") || this.turn("- +", "-") || this.turn("addressof", "void") {
                this.operand();
            } else if this.is("await") && !this.peek(1).is("= .") {
                // Without brackets, the grammar binds it more tightly than type arguments.
                this.take("await");
                this.put("(");
                this.operand();
                this.put(")");
            } else {
                this.primary();
                this.suffixes();
            }
        });
    }

    fn primary(&mut self) {
        self.at += if self.is("global") && self.peek(1).is(".") { 2 } else { 0 };
        let (first, second) = (self.peek(0), self.peek(1));
        match first.sort {
            Sort::Number => self.take(if first.text.contains('.') { "0.1" } else { "0" }),
            Sort::Text => self.take("'x'"),
            Sort::TextBefore | Sort::TextAfter => self.interpolated(),
            _ if first.is("true") => self.take("true"),
            _ if first.is("false") => self.take("false"),
            _ if first.is("nothing") => self.take("null"),
            _ if first.is("me myclass mybase") => {
                self.take(if first.is("mybase") { "super" } else { "this" });
                self.at += if second.is(".") && self.peek(1).is("new") { 2 } else { 0 };
            }
            _ if first.is(". ?.") => self.out.stand("x", first.bytes()),
            _ if first.is("(") => self.enclosed("(", ")", Self::argument),
            _ if first.is("{") => self.enclosed("[", "]", Self::expression),
            _ if first.is("new") => self.construction(),
            _ if first.is("sub function") || first.is("async iterator") && second.is("sub function") => self.lambda(),
            _ if first.is("from aggregate") && self.peek(2).is("in as") => self.query(),
            _ if first.is("typeof") => {
                self.take("(");
                self.operand();
                self.expect("is isnot", "satisfies ");
                self.type_name();
                self.put(")");
            }
            _ if second.is("(") && first.is("if ctype directcast trycast gettype nameof") => self.special_form(),
            _ if self.is_name() => self.name(),
            _ => self.fail("0 "),
        }
    }

    fn suffixes(&mut self) {
        loop {
            self.at += usize::from(self.is("?") && self.peek(1).is("("));
            if self.turn(". ?.", ".") {
                self.name();
            } else if self.is("!") {
                self.at += 1;
                self.take("[0]");
            } else if self.is("(") && self.peek(1).is("of") {
                // The grammar takes type arguments only before a call, so a spread stands for none.
                self.type_arguments();
                if self.is("(") { self.arguments() } else { self.put("(...0)") }
            } else if self.is("(") {
                self.arguments();
            } else {
                return;
            }
        }
    }

    /// Takes the brackets that start here, and the items between them.
    fn enclosed(&mut self, opening: &str, closing: &str, item: impl Fn(&mut Self)) {
        self.take(opening);
        if self.is(") }") {
            self.put(if opening == "(" { "0" } else { "" })
        } else {
            self.list(item)
        }
        self.expect(") }", closing);
    }

    pub fn arguments(&mut self) {
        self.open_arguments();
        self.expect(")", ")");
    }

    fn open_arguments(&mut self) {
        self.take("(");
        if !self.is(")") {
            self.list(Self::argument);
        }
    }

    fn argument(&mut self) {
        if self.peek(1).is(":=") {
            self.name();
            self.take("=");
        }
        if self.is(", )") {
            self.put("undefined")
        } else {
            self.expression()
        }
        if self.turn("to", "+") {
            self.expression();
        }
    }

    fn special_form(&mut self) {
        let (keyword, commas) = (self.peek(0), self.peek(1).commas);
        self.take("(");
        self.at += 1;
        if keyword.is("gettype") {
            self.put("null satisfies ");
            self.type_name();
        } else if keyword.is("nameof") {
            self.put("typeof ");
            self.method_name();
        } else if keyword.is("if") {
            for sign in if commas == 2 { &["?", ":"][..] } else { &["??"] } {
                self.expression();
                self.expect(",", sign);
            }
            self.expression();
        } else {
            self.put("(");
            self.expression();
            self.put(")");
            self.expect(",", "as ");
            self.type_name();
        }
        self.expect(")", ")");
    }

    fn interpolated(&mut self) {
        self.put("`");
        while self.peek(0).sort == Sort::TextBefore {
            self.take("x");
            self.put("${");
            self.expression();
            self.put("}");
            // What a hole has besides is passed over.
            while !matches!(self.peek(0).sort, Sort::TextBefore | Sort::TextAfter) && !self.at_end() {
                self.fail("");
                self.at += 1;
            }
        }
        self.take("x`");
    }

    /// `New T(a) With {.b = c}` is `new (0 as T)(a, {b: c})`, and the items after `From` are a field without a name.
    fn construction(&mut self) {
        if self.peek(1).is("with") {
            self.at += 2;
            self.put("(");
            self.initialiser();
            return self.put(")");
        }
        let mut after = 2;
        while self.peek(after).is(". ( ?") {
            after += if self.peek(after).is(".") { 2 } else { self.peek(after).reach + 1 };
        }
        if self.peek(after).is("{") {
            let items = self.at + after;
            self.take("(");
            self.put("<");
            self.plain_type();
            self.put("[]>");
            self.at = items;
            self.enclosed("[", "]", Self::expression);
            return self.put(")");
        }
        self.take("new");
        self.put("(0 as ");
        self.plain_type();
        self.put(")");
        let has_arguments = self.is("(") && !self.peek(1).is(")");
        if self.is("(") {
            self.open_arguments();
            self.expect(")", "");
        } else {
            self.put("(");
        }
        if self.peek(1).is("{") && self.is("with from") {
            self.put(if has_arguments { "," } else { "" });
            if self.skip("with") {
                self.initialiser();
            } else {
                self.take("{");
                self.put("0:");
                self.enclosed("[", "]", Self::expression);
                self.put("}");
            }
        }
        self.out.stand(")", self.previous().bytes().end..self.previous().bytes().end);
    }

    fn initialiser(&mut self) {
        self.enclosed("{", "}", |this| {
            this.at += usize::from(this.is("key") && !this.peek(1).is(", }"));
            if this.is(".") && this.peek(2).is("=") {
                this.at += 1;
                this.name();
                this.take(":");
            } else {
                this.put("0:");
            }
            this.expression();
        });
    }

    fn lambda(&mut self) {
        self.put("(");
        self.turn("async", "async");
        self.skip("iterator");
        let keyword = self.peek(0);
        self.take("function");
        self.signature();
        if self.at_break() {
            self.put("{");
            self.block();
            self.close(keyword.text, "}");
        } else if keyword.is("sub") {
            self.put("{");
            self.statement();
            self.put("}");
        } else {
            self.put("{return ");
            self.expression();
            self.put("}");
        }
        self.put(")");
    }

    /// A query is a function with a variable for each range, of whose value nothing is known.
    fn query(&mut self) {
        self.put("(delete function(){");
        loop {
            let is_continued = self.peek(0).text == "\n" && self.peek(1).is(CLAUSES);
            let is_statement = self.peek(1).is("while on") || self.peek(2).is("case = .");
            self.at +=
                usize::from(is_continued && (!is_statement || self.peek(1).is("on") && !self.peek(2).is("error")));
            let is_range = self.is("from aggregate join");
            if !self.is(CLAUSES) {
                return self.put("})");
            }
            self.at += 1;
            while !self.at_break() && !self.is(CLAUSES) && !self.is(") }") {
                self.skip(",");
                self.clause_item(is_range);
                if !self.is(",") {
                    break;
                }
            }
        }
    }

    fn clause_item(&mut self, is_range: bool) {
        if is_range && self.peek(1).is("in") {
            self.put("for(var ");
            self.name();
            self.take("of");
            self.expression();
            return self.put(");");
        }
        if is_range || self.peek(1).is("=") && !self.previous().is("where while") {
            self.put("var ");
            self.variable();
            if !self.skip("in") {
                return self.put(";");
            }
            self.put(";");
        }
        self.put("[");
        self.expression();
        self.put("];");
    }

    pub fn type_name(&mut self) {
        self.plain_type();
        while self.is("(") && self.peek(1).is(") ,") {
            self.at += self.peek(0).reach;
            self.take("[]");
        }
    }

    /// Without the brackets of an array.
    fn plain_type(&mut self) {
        self.at += if self.is("global") && self.peek(1).is(".") { 2 } else { 0 };
        if self.is("(") {
            self.put("unknown ");
            return self.skip_brackets();
        }
        if !self.turn(PRIMITIVES, "any") {
            self.name();
        }
        loop {
            let has_arguments = self.is("(") && self.peek(1).is("of");
            if has_arguments && (self.peek(self.peek(0).reach + 1).is(".") || self.peek(2).is(") ,")) {
                self.skip_brackets();
            } else if has_arguments {
                self.type_arguments();
            } else if self.turn(".", ".") {
                self.name();
            } else {
                self.skip("?");
                return;
            }
        }
    }

    fn type_arguments(&mut self) {
        self.take("<");
        self.at += 1;
        self.nested("unknown", |this| this.list(Self::type_name));
        self.expect(")", ">");
    }
}
