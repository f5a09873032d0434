//! The tables in `grammar-queries/templates`. `docs/adding-a-language.md` explains their keys.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use itertools::Itertools;
use regex::bytes::{Regex, RegexBuilder};
use serde::Deserialize;

use crate::languages::{GrammarQueries, embedded};

/// How deep `{parens}` nests.
const MAX_PARENS: usize = 5;

/// How one template language is rewritten.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    /// The table that has the modes which this one lacks.
    with: Option<String>,
    /// What a text must hold, where its name does not tell its language.
    when: Option<String>,
    /// The whole script, with `{main}` and the other sections.
    #[serde(default)]
    pub script: String,
    /// The modes that copy what no rule matches. The others pass over it.
    #[serde(default)]
    code: Vec<String>,
    modes: BTreeMap<String, Vec<Rule>>,
    #[serde(skip)]
    compiled: OnceLock<BTreeMap<&'static str, OnceLock<Mode>>>,
    #[serde(skip)]
    sign: OnceLock<Regex>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rule {
    /// Stands for the rules of that mode.
    like: Option<String>,
    find: String,
    pub put: String,
    /// The section that is written to, also by the mode that is entered.
    pub into: Option<String>,
    /// The match has no mentions.
    pub quiet: bool,
    pub enter: Option<String>,
    /// The mode that reads the lines which are indented below the match.
    pub nested: Option<String>,
    /// Written when the entered mode is left, or after the nested lines.
    pub then: String,
    /// Replaces the mode in hand.
    pub go: Option<String>,
    pub leave: bool,
    /// The first group names an element: with `enter` one that starts, and with `leave` one that ends.
    pub element: bool,
    /// Starts a block, which this text ends. Unlike a mode, a block outlasts the tag that starts it.
    pub opens: Option<String>,
    pub closes: bool,
}

/// The rules that apply at some point. The first match counts, and of those at one place the earliest rule's.
pub struct Mode {
    pub choices: Vec<Choice>,
    /// Has an alternative for each choice.
    pub regex: Regex,
    pub is_code: bool,
}

/// A rule, with the numbers that its whole match and its group `next` have in the regex of a mode.
pub struct Choice {
    pub rule: &'static Rule,
    pub whole: usize,
    pub next: Option<usize>,
}

impl Table {
    pub fn named(name: &str) -> &'static Self {
        static ALL: LazyLock<BTreeMap<String, OnceLock<Table>>> =
            LazyLock::new(|| names().map(|name| (name, OnceLock::new())).collect());
        ALL[name].get_or_init(|| {
            let source = embedded(&format!("templates/{name}.toml")).unwrap_or_default();
            toml::from_str(&source).unwrap_or_else(|error| panic!("templates/{name}.toml: {error}"))
        })
    }

    pub fn recognises(&self, text: &str) -> bool {
        self.when.as_ref().is_some_and(|when| self.sign.get_or_init(|| compile(when)).is_match(text.as_bytes()))
    }

    pub fn mode(&'static self, name: &str) -> &'static Mode {
        let names = || self.chain().flat_map(|table| table.modes.keys()).map(|name| (&name[..], OnceLock::new()));
        self.compiled.get_or_init(|| names().collect())[name].get_or_init(|| {
            let rules = self.rules(name);
            let is_code = self.chain().flat_map(|table| &table.code).any(|mode| mode == name);
            let alternative = |(at, rule): (usize, &&Rule)| {
                format!("(?<rule{at}>{})", rule.find.replace("(?<next>", &format!("(?<next{at}>")))
            };
            let regex = compile(&rules.iter().enumerate().map(alternative).join("|"));
            let group = |name: String| regex.capture_names().position(|other| other == Some(&name));
            let choice = |(at, rule)| {
                Some(Choice { rule, whole: group(format!("rule{at}"))?, next: group(format!("next{at}")) })
            };
            Mode { choices: rules.into_iter().enumerate().filter_map(choice).collect(), regex, is_code }
        })
    }

    fn chain(&'static self) -> impl Iterator<Item = &'static Self> {
        std::iter::successors(Some(self), |table| table.with.as_deref().map(Self::named))
    }

    fn rules(&'static self, mode: &str) -> Vec<&'static Rule> {
        let rules = self.chain().find_map(|table| table.modes.get(mode)).unwrap_or_else(|| panic!("no mode `{mode}`"));
        rules.iter().flat_map(|rule| rule.like.as_ref().map_or(vec![rule], |other| self.rules(other))).collect()
    }
}

fn names() -> impl Iterator<Item = String> {
    GrammarQueries::iter().filter_map(|path| Some(path.strip_prefix("templates/")?.strip_suffix(".toml")?.to_owned()))
}

fn compile(pattern: &str) -> Regex {
    let around = |inner: &str| format!(r"(?:\((?:{{string}}|[^()]{inner})*\))");
    let parens = (1..MAX_PARENS).fold(around(""), |inner, _| around(&format!("|{inner}")));
    let pattern = pattern
        .replace("{parens}", &parens)
        .replace("{string}", r#"(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"#)
        .replace("{name}", r"(?:[A-Za-z_\x80-\xff][\w\x80-\xff]*)");
    let built = RegexBuilder::new(&pattern).unicode(false).dot_matches_new_line(true).build();
    built.unwrap_or_else(|error| panic!("{error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mode_compiles_and_names_modes_that_exist() {
        for table in names().map(|name| Table::named(&name)).filter(|table| !table.script.is_empty()) {
            table.recognises("");
            let modes = table.chain().flat_map(|table| table.modes.keys()).map(|name| table.mode(name));
            for Choice { rule, .. } in modes.flat_map(|mode| &mode.choices) {
                let read = rule.put.split("${").skip(1).filter_map(|rest| rest.split([':', '}']).nth(1));
                for name in read.chain([&rule.enter, &rule.go, &rule.nested].into_iter().filter_map(Option::as_deref)) {
                    assert!(!table.mode(name).choices.is_empty(), "{name}");
                }
            }
        }
    }
}
