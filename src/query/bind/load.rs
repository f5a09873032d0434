//! Reads scripts, and those that they `use`, into definitions and the statements to run.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::{Definition, Definitions, Namespace};
use crate::answer::{Code, Diagnostic, Script};
use crate::query::parse::ast::{Form, StatementKind};
use crate::query::parse::{self, Span};
use crate::query::plan::Snippet;
use crate::query::{Result, limits};
use crate::workspace;

/// The folder of a repository's own definitions and rules.
pub const PROJECT_FOLDER: &str = ".tql";

/// Something that gives an answer.
pub enum Job {
    Query(Script, Span),
    Rule(Arc<Definition>),
}

pub struct Loader<'a> {
    root: &'a Path,
    /// `use` reaches only what is under the root.
    confined: bool,
    seen: Vec<PathBuf>,
    bytes: usize,
    pub definitions: Definitions,
    pub jobs: Vec<Job>,
}

/// The script in a file. Errors show it as `name`.
pub fn read_script(path: &Path, name: &str) -> Result<Script> {
    if fs::metadata(path).is_ok_and(|metadata| metadata.len() > 4 * limits::SCRIPT_BYTES as u64) {
        return Err(limits::script_too_long(name));
    }
    let unreadable = |error| Diagnostic::new(Code::Io, format!("cannot read {name}: {error}"));
    let text = workspace::decode_text(&workspace::read_file(path).map_err(unreadable)?);
    Ok(Script { path: Some(dunce::canonicalize(path).map_err(unreadable)?.into()), ..Script::new(name, &text) })
}

impl<'a> Loader<'a> {
    pub fn new(root: &'a Path, confined: bool) -> Self {
        Self { root, confined, seen: Vec::new(), bytes: 0, definitions: Definitions::default(), jobs: Vec::new() }
    }

    /// Loads `.tql/*.tql` in name order, and gives the faults of those that could not be loaded.
    pub fn load_project(&mut self) -> Vec<Diagnostic> {
        let entries = fs::read_dir(self.root.join(PROJECT_FOLDER)).into_iter().flatten().flatten();
        let scripts = entries.map(|entry| entry.path()).filter(|path| path.extension().is_some_and(|end| end == "tql"));
        scripts.sorted().filter_map(|path| self.read(&path).and_then(|script| self.load(&script)).err()).collect()
    }

    pub fn load(&mut self, script: &Script) -> Result<()> {
        self.load_within(script, 0, true)
    }

    /// At `depth` 0 the script's queries run. Its rules run if `with_rules`.
    fn load_within(&mut self, script: &Script, depth: usize, with_rules: bool) -> Result<()> {
        if let Some(path) = &script.path {
            if depth > 0 && self.seen.iter().any(|seen| *seen == **path) {
                return Ok(());
            }
            self.seen.push(path.to_path_buf());
        }
        self.bytes += script.text.len();
        if depth > limits::NESTING || self.bytes > limits::EXPANDED_BYTES {
            return Err(Diagnostic::new(Code::Limit, "these scripts `use` too many others"));
        }
        for statement in parse::statements(script)? {
            if let StatementKind::Use(path) = statement.kind {
                let used = self.used(script, &parse::unquote(path.of(&script.text)));
                // A rule file that uses shared rules means to run them; a typed query only wants the definitions.
                let loaded =
                    used.and_then(|used| self.load_within(&used, depth + 1, with_rules && script.path.is_some()));
                loaded.map_err(|error| error.at(script, path.range()))?;
            } else if let Some(definition) = Definition::of(script, &statement) {
                self.define(Arc::new(definition), with_rules)?;
            } else if depth == 0 {
                self.jobs.push(Job::Query(script.clone(), statement.span));
            }
        }
        Ok(())
    }

    fn define(&mut self, definition: Arc<Definition>, with_rules: bool) -> Result<()> {
        check_syntax(&definition)?;
        let name = definition.name();
        let refuse = |why: &str, hint: &str| {
            let origin = Snippet::new(&definition.script, definition.name);
            Err(origin.error(Code::Definition, format!("`{}{name}` {why}", definition.namespace().sign())).hint(hint))
        };
        if definition.namespace() == Namespace::Stage && parse::KEYWORDS.contains(&name) {
            return refuse("is a keyword", "choose another name");
        }
        let is_rule = matches!(definition.form, Form::Rule(_));
        match self.definitions.insert(definition.clone()) {
            // The same file, loaded again.
            Some(earlier)
                if earlier.script.path.is_some()
                    && earlier.script.path == definition.script.path
                    && earlier.name == definition.name => {}
            Some(earlier) if is_rule || earlier.script == definition.script => {
                return refuse(&format!("is already defined in {}", earlier.script.name), "give each its own name");
            }
            _ if is_rule && with_rules => self.jobs.push(Job::Rule(definition)),
            _ => {}
        }
        Ok(())
    }

    fn used(&self, user: &Script, written: &str) -> Result<Script> {
        self.read(&user.path.as_deref().and_then(Path::parent).unwrap_or(self.root).join(written))
    }

    fn read(&self, path: &Path) -> Result<Script> {
        let name = path.strip_prefix(self.root).unwrap_or(path).display().to_string();
        // One message for both, so that it tells nothing of what exists outside.
        if self.confined && !dunce::canonicalize(path).is_ok_and(|real| real.starts_with(self.root)) {
            return Err(Diagnostic::new(
                Code::Io,
                format!("there is no script {} under the project's root", parse::excerpt(&name)),
            ));
        }
        read_script(path, &name)
    }
}

/// A forgotten `;` makes the next statement part of a body, so bodies are read even if nothing uses them.
fn check_syntax(definition: &Definition) -> Result<()> {
    let Definition { script, body, form, .. } = definition;
    match parse::pipeline(script, *body) {
        Err(_) if *form == Form::Variable && parse::expression(script, *body).is_ok() => Ok(()),
        parsed => parsed.map(drop),
    }
}
