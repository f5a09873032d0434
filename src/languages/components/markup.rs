//! Finds the code in markup: scripts, tags of components, and expressions in text and attributes.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::mdx;
use super::script::{Block, Script};

/// How many elements left open, such as `<li>` or `<img>`, a closing tag looks past.
const MAX_UNCLOSED: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavour {
    Html,
    Vue,
    Svelte,
    Astro,
    Mdx,
}

struct Reader<'t> {
    flavour: Flavour,
    text: &'t str,
    at: usize,
    script: Script<'t>,
    /// The open elements of a Vue template, or the open blocks of a Svelte one.
    open: Vec<(&'t str, Option<Block>)>,
}

impl Flavour {
    pub fn script(self, text: &str) -> String {
        /// What a server fills in before a browser sees the page.
        static SERVER_TAG: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(\{\{.*?\}\}|\{%.*?%\}|<%.*?%>|<\?.*?\?>)").expect("the regex is valid"));
        /// The `$` with which Svelte reads a store.
        static STORE: LazyLock<Regex> = LazyLock::new(|| {
            let runes = "state|derived|effect|props|bindable|inspect|host";
            Regex::new(&format!(r"[\w$.]\$|\$(?:{runes})(?-u:\b)|\$\$|(\$)[a-zA-Z_]")).expect("the regex is valid")
        });
        let page = (self == Self::Mdx).then(|| mdx::statements_and_markup(text));
        let markup = page.as_ref().map_or(text, |(_, markup)| markup);
        let mut reader = Reader { flavour: self, text: markup, at: 0, script: Script::blank(text), open: Vec::new() };
        reader.read();
        match self {
            Self::Html => reader.script.replace(&SERVER_TAG, |tag| if tag.starts_with("{%") { "" } else { "0" }),
            Self::Svelte => reader.script.replace(&STORE, |_| ""),
            Self::Mdx => {
                for block in page.iter().flat_map(|(statements, _)| statements) {
                    reader.script.copy(block.clone());
                    // The blank line after a block has room to end it, and a comment at its end.
                    reader.script.write(block.end, "\n;");
                }
            }
            Self::Vue | Self::Astro => {}
        }
        reader.script.finish()
    }

    fn has_braces(self) -> bool {
        matches!(self, Self::Svelte | Self::Astro | Self::Mdx)
    }
}

impl<'t> Reader<'t> {
    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        self.at += if found { token.len() } else { 0 };
        found
    }

    /// Takes the text up to a character, or all that is left.
    fn until(&mut self, is_end: impl Fn(char) -> bool) -> Range<usize> {
        let start = self.at;
        self.at += self.rest().find(is_end).unwrap_or(self.rest().len());
        start..self.at
    }

    /// Takes the text up to `end`, and passes that too.
    fn through(&mut self, end: &str) -> Range<usize> {
        let start = self.at;
        self.at += self.rest().find(end).unwrap_or(self.rest().len());
        let taken = start..self.at;
        self.eat(end);
        taken
    }

    fn read(&mut self) {
        self.until(|c| !c.is_whitespace());
        if self.flavour == Flavour::Astro && self.eat("---") {
            let front_matter = self.through("\n---");
            self.script.statements(front_matter);
        }
        while self.until(|c| c == '<' || c == '{').end < self.text.len() {
            if self.eat("<!--") {
                self.through("-->");
            } else if self.eat("</") {
                let name = self.until(|c| c == '>' || c == '<' || c.is_whitespace());
                self.close(&self.text[name], self.at - 1);
            } else if self.eat("<") {
                self.element();
            } else if self.flavour.has_braces() {
                self.braces();
            } else if self.flavour == Flavour::Vue && self.eat("{{") {
                let code = self.through("}}");
                self.script.expression(code);
            } else {
                self.at += 1;
            }
        }
    }

    fn close(&mut self, name: &str, end: usize) {
        let Some(depth) = self.open.iter().rev().take(MAX_UNCLOSED).position(|(open, _)| *open == name) else { return };
        self.open.truncate(self.open.len() - depth);
        if let Some((_, Some(block))) = self.open.pop() {
            self.script.close(&block, end);
        }
    }

    fn element(&mut self) {
        if !self.rest().starts_with(|c: char| c.is_ascii_alphabetic()) {
            return;
        }
        let tag = self.until(|c| !c.is_ascii_alphanumeric() && !"-_.:".contains(c));
        let name = &self.text[tag.clone()];
        let is_component = match self.flavour {
            _ if name.contains(':') || !self.rest().starts_with([' ', '\t', '\r', '\n', '/', '>']) => false,
            Flavour::Html => false,
            Flavour::Vue => name.contains(['-', '.']) || name.starts_with(char::is_uppercase),
            Flavour::Svelte | Flavour::Astro | Flavour::Mdx => {
                name.contains('.') || name.starts_with(char::is_uppercase)
            }
        };
        if is_component {
            self.script.component(tag.clone());
        }
        let is_script = !is_component && name.eq_ignore_ascii_case("script");
        let mut block = Block { start: self.until(|c| !c.is_whitespace()).end, patterns: Vec::new() };
        let mut holds_code = is_script;
        while self.until(|c| !c.is_whitespace() && c != '/').end < self.text.len() && !self.eat(">") {
            match self.attribute() {
                ("type", Some(value)) => holds_code &= is_script_type(&self.text[value]),
                ("src", Some(path)) if is_script && !self.text[path.clone()].contains(['{', '<', '"']) => {
                    self.script.source(path)
                }
                (key, Some(value)) => self.directive(key, value, &mut block),
                _ => {}
            }
        }
        let block = match self.flavour {
            Flavour::Vue if name == "template" && self.open.is_empty() => Some(self.script.template(tag.start - 1)),
            _ => Some(block).filter(|block| !block.patterns.is_empty()),
        };
        if self.text[..self.at].ends_with("/>") || ["img", "input", "br", "hr"].contains(&name) {
            block.iter().for_each(|block| self.script.close(block, self.at - 1));
        } else if is_script || name == "style" || name == "textarea" && self.flavour == Flavour::Html {
            let contents = self.through(&format!("</{name}"));
            if holds_code {
                self.script.statements(contents);
            }
        } else if self.flavour == Flavour::Vue {
            self.open.push((name, block));
        }
    }

    /// Reads an attribute and any code in its braces. Gives its name, and its value if that is quoted.
    fn attribute(&mut self) -> (&'t str, Option<Range<usize>>) {
        let has_braces = self.flavour.has_braces();
        let key = self.until(|c| c.is_whitespace() || "=>/".contains(c) || has_braces && c == '{');
        let (name, has_value) = (&self.text[key.clone()], self.eat("="));
        if let Some((directive, _)) = name.split_once(':').filter(|_| self.flavour == Flavour::Svelte) {
            let is_shorthand = !has_value && ["bind", "class"].contains(&directive);
            if is_shorthand || ["use", "transition", "in", "out", "animate"].contains(&directive) {
                let end = key.start + name.find('|').unwrap_or(name.len());
                self.script.expression(key.start + directive.len() + 1..end);
            }
        }
        let quote = self.rest().chars().next().filter(|c| has_value && matches!(c, '"' | '\''));
        let Some(quote) = quote else {
            if has_braces && self.rest().starts_with('{') {
                self.braces();
            } else if has_value {
                self.until(|c| c.is_whitespace() || c == '>');
            }
            return (name, None);
        };
        self.at += 1;
        let (start, interpolates) = (self.at, self.flavour == Flavour::Svelte);
        while self.until(|c| c == quote || interpolates && c == '{').end < self.text.len() {
            if !self.rest().starts_with('{') {
                self.at += 1;
                return (name, Some(start..self.at - 1));
            }
            self.braces();
        }
        (name, None)
    }

    /// An attribute whose quoted value may be code.
    fn directive(&mut self, key: &str, value: Range<usize>, block: &mut Block) {
        match self.flavour {
            Flavour::Html if key.starts_with("on") => self.script.expression(value),
            Flavour::Vue if key.starts_with('#') || key.starts_with("v-slot") => block.patterns.push(value),
            Flavour::Vue if key == "v-for" => {
                let found = [" in ", " of "].iter().filter_map(|word| self.text[value.clone()].find(word)).min();
                let Some(middle) = found.map(|at| value.start + at) else { return };
                block.patterns.push(value.start..middle);
                self.script.expression(middle + " in ".len()..value.end);
            }
            Flavour::Vue if key.starts_with([':', '@']) || key.starts_with("v-") => self.script.expression(value),
            _ => {}
        }
    }

    fn braces(&mut self) {
        let start = self.at + 1;
        let Some(end) = closing_brace(&self.text[start..]).map(|length| start + length) else {
            self.at = self.text.len();
            return;
        };
        self.at = end + 1;
        let code = &self.text[start..end];
        if self.flavour == Flavour::Svelte && code.starts_with(['#', ':', '@', '/']) && !code.starts_with("/*") {
            self.svelte_tag(start..end);
        } else {
            self.script.expression(start..end);
        }
    }

    /// `{#each ..}`, `{:else}`, `{/if}`, `{@render ..}` and the like.
    fn svelte_tag(&mut self, tag: Range<usize>) {
        let text = self.text;
        let after =
            |word: &str, from: usize| text[from..tag.end].find(word).map(|at| (from + at, from + at + word.len()));
        let (keyword_end, rest) =
            [" ", "\n"].iter().filter_map(|gap| after(gap, tag.start)).min().unwrap_or((tag.end, tag.end));
        let keyword = text[tag.start..keyword_end].trim_end();
        let mut block = Block { start: tag.start - 1, patterns: Vec::new() };
        match (keyword, [" as ", " then ", " catch "].iter().find_map(|word| after(word, rest))) {
            ("#each" | "#await", Some((subject_end, pattern))) => {
                let key =
                    after("(", pattern).map(|(_, key)| key..tag.end - 1).filter(|_| text[..tag.end].ends_with(')'));
                self.script.expression(rest..subject_end);
                block.patterns.push(pattern..key.as_ref().map_or(tag.end, |key| key.start - 1));
                key.into_iter().for_each(|key| self.script.expression(key));
            }
            ("#snippet", _) => {
                self.script.write(tag.start - 1, "function");
                self.script.copy(rest..tag.end);
                block.start = tag.end;
            }
            (":then" | ":catch", _) => {
                let around = self.open.last_mut().and_then(|(_, block)| block.as_mut());
                around.into_iter().for_each(|block| block.patterns.push(rest..tag.end));
            }
            (":else", _) => after("if", rest).into_iter().for_each(|(_, test)| self.script.expression(test..tag.end)),
            ("@const", _) => self.script.expression(tag.start + 1..tag.end),
            _ if keyword.starts_with('/') => self.close(&keyword[1..], tag.end),
            _ => self.script.expression(rest..tag.end),
        }
        self.open.extend(keyword.strip_prefix('#').map(|name| (name, Some(block))));
    }
}

fn is_script_type(name: &str) -> bool {
    ["module", "script", "babel", "jsx"].iter().any(|ending| name.ends_with(ending)) || name.is_empty()
}

/// The length of the code up to the brace that closes it.
fn closing_brace(code: &str) -> Option<usize> {
    /// A brace, or a string that may hold one. An apostrophe in markup starts no string.
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"[{}]|"(?:\\.|[^"\\\n])*"|(?-u:\B)'(?:\\.|[^'\\\n])*'"#).expect("the regex is valid")
    });
    let mut depth = 0_usize;
    for token in TOKEN.find_iter(code) {
        match token.as_str() {
            "{" => depth += 1,
            "}" if depth == 0 => return Some(token.start()),
            "}" => depth -= 1,
            _ => {}
        }
    }
    None
}
