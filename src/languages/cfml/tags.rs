//! Writes CFML's tags as the script that they amount to. Expressions and `<cfscript>` blocks are copied.

use std::ops::Range;

use super::markup::{Tag, comment_end, expression_end, unquoted};
use crate::languages::Translation;

/// The tags within which `#` starts an expression.
const EVALUATING: [&str; 3] = ["output", "query", "mail"];
/// How many open blocks a closing tag looks through for its own.
const MAX_UNCLOSED: usize = 8;

struct Writer<'t> {
    text: &'t str,
    at: usize,
    out: Translation,
    /// The tags whose block is open.
    blocks: Vec<String>,
    evaluating: usize,
}

/// A component is all script or all tags.
pub fn translate_component(text: &str) -> Translation {
    let mut rest = text.trim_start_matches(|it: char| it.is_whitespace() || it == '\u{feff}');
    while let Some(end) = comment_end(rest, 0) {
        rest = rest[end..].trim_start();
    }
    if rest.starts_with('<') {
        return translate(text);
    }
    let mut out = Translation::default();
    out.copy(text, 0..text.len());
    out
}

pub fn translate(text: &str) -> Translation {
    let mut writer = Writer { text, at: 0, out: Translation::default(), blocks: Vec::new(), evaluating: 0 };
    while let Some(found) = text[writer.at..].find(['<', '#']) {
        writer.step(writer.at + found);
    }
    writer.blocks.iter().rev().for_each(|name| writer.out.put(ending(name)));
    writer.out
}

/// What ends the block of a tag. A `try` may have no handler.
fn ending(name: &str) -> &'static str {
    if name == "try" { "}finally{}\n" } else { "}\n" }
}

impl<'t> Writer<'t> {
    fn step(&mut self, start: usize) {
        self.at = start + 1;
        if let Some(end) = comment_end(self.text, start) {
            let words = self.text[start + "<!---".len()..end].trim_end_matches("--->");
            self.out.stand("/**/", start + "<!---".len()..start + "<!---".len() + words.len());
            self.at = end;
        } else if let Some(tag) = Tag::at(self.text, start) {
            self.at = tag.whole.end;
            if EVALUATING.contains(&tag.name.as_str()) && !tag.is_empty {
                self.evaluating = self.evaluating.saturating_add_signed(if tag.is_closing { -1 } else { 1 });
            }
            if tag.is_closing { self.close(&tag) } else { self.open(&tag) }
        } else if self.text[start..].starts_with("##") {
            self.at += 1;
        } else if self.evaluating > 0
            && self.text[start..].starts_with('#')
            && let Some(end) = expression_end(self.text, start, 0)
        {
            self.enclosed("(", start + 1..end - 1, ");\n");
            self.at = end;
        }
    }

    fn open(&mut self, tag: &Tag) {
        let (name, inside) = (tag.name.as_str(), tag.inside.clone());
        let is_in = |wanted: &str| self.blocks.last().is_some_and(|inner| inner == wanted);
        match name {
            "script" => {
                let is_end =
                    |at: &usize| self.text.get(*at..at + 10).is_some_and(|it| it.eq_ignore_ascii_case("</cfscript"));
                let mut ends = self.text[self.at..].match_indices("</").map(|(at, _)| self.at + at);
                let end = ends.find(is_end).unwrap_or(self.text.len());
                self.enclosed("", self.at..end, "\n");
                self.at = end;
            }
            "set" => self.enclosed("", inside, ";\n"),
            "return" => self.headed(tag, "return", |this| this.enclosed("", inside, ";\n")),
            "break" | "continue" => self.headed(tag, name, |this| this.out.put(";\n")),
            "if" => self.block(tag, "if", |this| this.enclosed("(", inside, ")")),
            "elseif" if is_in("if") => self.headed(tag, "}else if", |this| this.enclosed("(", inside, "){\n")),
            "else" if is_in("if") => self.headed(tag, "}else", |this| this.out.put("{\n")),
            "loop" | "while" => self.block(tag, "while", |this| this.values(tag, "([", "])")),
            "switch" => self.block(tag, "switch", |this| this.values(tag, "([", "])")),
            "case" if is_in("switch") => self.block(tag, "case", |this| this.values(tag, "[", "]:")),
            "defaultcase" if is_in("switch") => self.block(tag, "default", |this| this.out.put(":")),
            "try" => self.block(tag, "try", |_| ()),
            "catch" if is_in("try") => self.headed(tag, "}catch", |this| this.out.put("(any cfcatch){\n")),
            "component" | "interface" => {
                self.block(tag, name, |this| this.settings(tag, &["extends", "implements", "accessors"]))
            }
            "property" if tag.word("name").is_some() => self.headed(tag, "property", |this| {
                this.settings(tag, &["name", "type", "inject"]);
                this.out.put(";\n");
            }),
            "function" => self.function(tag),
            "include" | "module" if let Some(page) = tag.value("template") => self.headed(tag, "include", |this| {
                this.value(page);
                this.values(tag, ";\n[", "];\n");
            }),
            _ if name.len() > 1 && name.starts_with('_') => {
                self.out.stand("include", tag.head.start..tag.head.start + "<cf_".len());
                self.out.stand("'x'", tag.head.start + "<cf_".len()..tag.head.end);
                self.values(tag, ";\n[", "];\n");
            }
            "invoke" | "object" => self.invocation(tag),
            _ if is_in("switch") => {}
            _ => self.values(tag, "[", "];\n"),
        }
    }

    fn close(&mut self, tag: &Tag) {
        let Some(inner) = self.blocks.iter().rev().take(MAX_UNCLOSED).position(|name| *name == tag.name) else {
            return;
        };
        for name in self.blocks.drain(self.blocks.len() - 1 - inner..).rev() {
            self.out.stand(ending(&name), tag.whole.clone());
        }
    }

    fn headed(&mut self, tag: &Tag, keyword: &str, rest: impl FnOnce(&mut Self)) {
        // The brace that ends the block before is no part of this tag.
        let (brace, keyword) = keyword.split_at(usize::from(keyword.starts_with('}')));
        self.out.put(brace);
        self.out.stand(keyword, tag.head.clone());
        rest(self);
    }

    fn block(&mut self, tag: &Tag, keyword: &str, header: impl FnOnce(&mut Self)) {
        self.headed(tag, keyword, header);
        let end = self.text[..self.at].trim_end().len();
        self.out.stand("{", end..end);
        if tag.is_empty { self.out.put(ending(&tag.name)) } else { self.blocks.push(tag.name.clone()) }
    }

    fn enclosed(&mut self, before: &str, bytes: Range<usize>, after: &str) {
        self.out.put(before);
        self.out.copy(self.text, bytes);
        self.out.put(after);
    }

    /// An attribute's value as an expression. `"#x#"` is `x` itself.
    fn value(&mut self, value: Range<usize>) {
        let inner = unquoted(self.text, value.clone());
        let is_expression = self.text[inner.clone()].starts_with('#') && !self.text[inner.clone()].starts_with("##");
        if is_expression && expression_end(self.text, inner.start, 0) == Some(inner.end) {
            self.enclosed("(", inner.start + 1..inner.end - 1, ")");
        } else if inner == value {
            self.out.stand("'x'", value);
        } else {
            self.out.copy(self.text, value);
        }
    }

    /// Those of all attributes but the ones that name what the tag runs.
    fn values(&mut self, tag: &Tag, before: &str, after: &str) {
        self.out.put(before);
        let mut comma = "";
        for (name, value) in tag.attributes() {
            let is = |wanted: &str| self.text[name.clone()].eq_ignore_ascii_case(wanted);
            let (is_condition, is_target) = (
                is("condition"),
                is("template") || is("hint") || tag.name == "invoke" && (is("method") || is("component")),
            );
            if !is_target {
                self.out.put(std::mem::replace(&mut comma, ","));
                if is_condition { self.enclosed("(", unquoted(self.text, value), ")") } else { self.value(value) }
            }
        }
        self.out.put(after);
    }

    /// Some attributes, as the script writes them too.
    fn settings(&mut self, tag: &Tag, wanted: &[&str]) {
        for (name, value) in tag.attributes() {
            if wanted.iter().any(|it| self.text[name.clone()].eq_ignore_ascii_case(it)) {
                self.enclosed(" ", name, "=");
                self.value(value);
            }
        }
    }

    /// Its parameters are the `<cfargument>` tags that it starts with.
    fn function(&mut self, tag: &Tag) {
        let Some(name) = tag.word("name") else { return };
        self.block(tag, "function", |this| {
            this.out.stand("x", name);
            this.out.put("(");
            let mut comma = "";
            while let Some(argument) = this.next_tag().filter(|next| next.name == "argument") {
                this.at = argument.whole.end;
                let Some(name) = argument.word("name") else { continue };
                this.out.put(std::mem::replace(&mut comma, ","));
                argument.word("type").into_iter().chain([name]).for_each(|word| this.out.stand("x", word));
                if let Some(default) = argument.value("default") {
                    this.out.put("=");
                    this.value(default);
                }
            }
            this.out.put(")");
            this.settings(tag, &["access", "returntype", "hint"]);
        });
    }

    /// The tag that only blanks and comments come before.
    fn next_tag(&self) -> Option<Tag<'t>> {
        let past_blanks = |at: usize| self.text.len() - self.text[at..].trim_start().len();
        let starts =
            std::iter::successors(Some(past_blanks(self.at)), |at| comment_end(self.text, *at).map(past_blanks));
        Tag::at(self.text, starts.last()?)
    }

    /// `<cfinvoke component="C" method="m">` is `C::m()`, and the object of `<cfobject>` is a member without a name.
    fn invocation(&mut self, tag: &Tag) {
        let method = tag.word("method");
        if method.is_none() && tag.word("component").is_none() {
            return self.values(tag, "[", "];\n");
        }
        if let Some(result) = tag.word("returnvariable").or_else(|| tag.word("name").filter(|_| tag.name == "object")) {
            self.enclosed("", result, "=");
        }
        match (tag.word("component"), tag.value("component")) {
            (Some(path), _) => {
                self.out.stand("x", path);
                self.out.put("::");
            }
            (None, Some(object)) => {
                self.value(object);
                self.out.put(".");
            }
            (None, None) => {}
        }
        match method {
            Some(method) => {
                self.out.stand("x", method);
                self.values(tag, "(...[", "]);\n");
            }
            None => self.out.put("x;\n"),
        }
    }
}
