//! The entries of the data division. A group is a class, and any other item a variable or a field.

use super::program::Reader;
use super::tokens::{Sort, Token};

/// Conditions and second names, which lie within nothing of their own level.
const CONDITION: u8 = 88;

fn level(token: Token) -> Option<u8> {
    token.text.parse().ok().filter(|level| token.sort == Sort::Number && matches!(level, 1..=49 | 66 | 77 | 78 | 88))
}

impl Reader<'_> {
    pub fn is_data(&self) -> bool {
        self.is("fd sd rd")
            || level(self.peek(0)).is_some() && self.peek(1).sort != Sort::Period && !self.peek(1).is("section")
    }

    pub fn data_entry(&mut self) {
        let own = level(self.peek(0)).map_or(1, |level| if matches!(level, 66 | 77 | 78) { 1 } else { level });
        self.close_groups(own);
        self.write_comments(self.peek(0).start);
        if self.peek(1).sort != Sort::Name {
            return;
        }
        let length = (0..).find(|ahead| self.peek(*ahead).sort == Sort::Period).unwrap_or_default();
        let (clauses, is_nested) = (self.at + 2..self.at + length, !self.groups.is_empty());
        if own != CONDITION && self.next_level(length + 1).is_some_and(|next| (own + 1..=49).contains(&next)) {
            self.out.put(if is_nested { "x=" } else { "" });
            self.take("class");
            self.take("x");
            self.out.put("{");
            self.groups.push(own);
        } else {
            self.take(if is_nested { "public" } else { "let" });
            self.take("x");
            if let Some(value) = self.targets.initial_text(&self.tokens, clauses.clone()) {
                self.out.put("=");
                self.out.stand("'x'", self.tokens[value].bytes());
            }
            self.out.stand(";", self.tokens[clauses.end].bytes());
        }
        self.at = clauses.start;
        self.names_in_clauses();
    }

    /// The level of the entry that starts so far ahead, past any conditions.
    fn next_level(&self, mut ahead: usize) -> Option<u8> {
        while level(self.peek(ahead))? == CONDITION {
            ahead = (ahead..).find(|ahead| self.peek(*ahead).sort == Sort::Period)? + 1;
        }
        level(self.peek(ahead))
    }

    /// An index is declared, and what is redefined, renamed or depended on is used.
    fn names_in_clauses(&mut self) {
        let (is_nested, mut clause) = (!self.groups.is_empty(), "");
        while !self.at_period() {
            let token = self.peek(0);
            if token.sort == Sort::Name && clause.eq_ignore_ascii_case("indexed") {
                self.out.put(if is_nested { "public " } else { "let " });
                self.take("x");
                self.out.put(";");
            } else if token.sort == Sort::Name
                && ["redefines", "renames", "depending", "occurs"].iter().any(|it| clause.eq_ignore_ascii_case(it))
            {
                self.out.put(if is_nested { "static{[" } else { "{[" });
                self.reference();
                self.out.put("]}");
            } else {
                clause =
                    if token.sort == Sort::Keyword && !token.is("by on to thru through") { token.text } else { clause };
                self.at += 1;
            }
        }
    }

    /// Ends the groups that an entry of this level does not lie in.
    pub fn close_groups(&mut self, level: u8) {
        while self.groups.pop_if(|open| *open >= level).is_some() {
            self.out.put("};");
        }
    }
}
