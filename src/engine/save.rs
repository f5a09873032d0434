//! Makes a typed query one of the project's rules.

use std::fs::{self, File};
use std::io::{self, Write};
use std::mem;

use itertools::Itertools;

use super::{Engine, Request, program};
use crate::answer::{Answer, Code, Diagnostic, Script};
use crate::query::bind::PROJECT_FOLDER;
use crate::query::definitions::Definitions;
use crate::query::parse::ast::Form;
use crate::query::parse::{self, excerpt};
use crate::query::plan::{Definition, Namespace};

/// The last statement of an input that has rows.
pub struct LastQuery {
    /// Of a rule, its body.
    pub query: String,
    rule: Option<Definition>,
}

impl LastQuery {
    /// None if the `text` only defines names or asks for help.
    pub fn of(text: &str) -> Option<Self> {
        let script = Script::new("query", text);
        parse::statements(&script).ok()?.iter().rev().find_map(|statement| {
            let (span, rule) = match Definition::of(&script, statement) {
                Some(rule) if rule.namespace() == Namespace::Rule => (rule.body, Some(rule)),
                Some(_) => return None,
                None => (statement.span, None),
            };
            let first = parse::tokens(text, span).next()?.text;
            (!matches!(first, "help" | "use")).then(|| Self { query: span.of(text).into(), rule })
        })
    }
}

impl Engine {
    /// Writes a new file in `.tql/` with the query as a rule, and the session's definitions that it needs. A typed rule
    /// keeps its own `level` and `name` unless they are given. Gives the file's path and the rule's answer.
    pub fn save_rule(
        &mut self,
        last: &LastQuery,
        level: Option<&str>,
        name: Option<&str>,
        request: Request,
    ) -> Result<(String, Answer), Diagnostic> {
        let refuse = |message: String, hint| Diagnostic::new(Code::Definition, message).hint(hint);
        let name = name.or(last.rule.as_ref().map(Definition::name));
        let name = name.ok_or_else(|| refuse("a rule needs a name".into(), "write `\\save NAME`"))?;
        if !name.chars().all(|letter| letter.is_alphanumeric() || letter == '_') {
            return Err(refuse(format!("`{}` is not a valid rule name", excerpt(name)), "use letters, digits and `_`"));
        }
        let (project, ..) = program::project(self.root());
        if let Some(other) = project.get(Namespace::Rule, name) {
            return Err(refuse(format!("`{name}` is already defined in {}", other.script.name), "choose another name"));
        }

        let mut text = String::new();
        for definition in needed(&self.session, &last.query) {
            match project.get(definition.namespace(), definition.name()) {
                None => text += &format!("{}{};\n", comment(&definition.doc), statement_of(definition)),
                Some(saved) if statement_of(saved) == statement_of(definition) => {}
                Some(saved) => {
                    let message = format!("`{}` means something else in {}", saved.signature(), saved.script.name);
                    return Err(refuse(message, "define yours under another name, and run the query again"));
                }
            }
        }
        let typed = last.rule.as_ref().and_then(|rule| statement_of(rule).split_whitespace().next());
        let doc = last.rule.as_ref().map(|rule| comment(&rule.doc)).unwrap_or_default();
        text += &format!("{doc}{} {name} = {};\n", level.or(typed).unwrap_or("deny"), last.query);

        // It must run as `tql run` will run it: without the session, and without arguments.
        let path = format!("{PROJECT_FOLDER}/{name}.tql");
        let trial = Request { scripts: vec![Script::new(&path, &text)], args: Vec::new(), remember: false, ..request };
        let session = mem::take(&mut self.session);
        let answers = self.run(&trial);
        self.session = session;
        let mut answers = answers?;
        if let Some(fault) = answers.iter_mut().find_map(|answer| answer.fault.take()) {
            return Err(*fault);
        }
        let write = || -> io::Result<()> {
            fs::create_dir_all(self.root().join(PROJECT_FOLDER))?;
            File::create_new(self.root().join(&path))?.write_all(text.as_bytes())
        };
        write().map_err(|error| Diagnostic::new(Code::Io, format!("cannot write {path}: {error}")))?;
        Ok((path, answers.pop().unwrap_or_default()))
    }
}

/// The definitions that `query` names, and those that they name, each after what it needs.
fn needed<'a>(session: &'a Definitions, query: &'a str) -> Vec<&'a Definition> {
    let mut unused = session.own().map(|it| &**it).sorted_by_key(|it| (it.name(), it.namespace() as u8)).collect_vec();
    let (mut found, mut texts) = (Vec::new(), vec![query]);
    while let Some(text) = texts.pop() {
        for definition in unused.extract_if(.., |definition| is_named_in(text, definition)) {
            texts.push(statement_of(definition));
            found.insert(0, definition);
        }
    }
    found
}

fn is_named_in(text: &str, definition: &Definition) -> bool {
    let (sign, is_letter) = (definition.namespace().sign(), |letter: char| letter.is_alphanumeric() || letter == '_');
    text.match_indices(&format!("{sign}{}", definition.name())).any(|(at, name)| {
        let is_inside = sign.is_empty() && text[..at].ends_with(|last| is_letter(last) || "#$:".contains(last));
        !is_inside && !text[at + name.len()..].starts_with(is_letter)
    })
}

/// As it was written, without its doc and `;`.
fn statement_of(definition: &Definition) -> &str {
    let keywords: &[&str] = match definition.form {
        Form::Variable => &["let"],
        Form::Stage | Form::PseudoClass => &["def"],
        Form::Rule(_) => &["deny", "warn"],
    };
    let text = &definition.script.text;
    let start = keywords.iter().filter_map(|keyword| text[..definition.name.start].rfind(keyword)).max();
    &text[start.unwrap_or_default()..definition.body.end]
}

fn comment(doc: &str) -> String {
    doc.lines().map(|line| format!("/// {line}\n")).collect()
}
