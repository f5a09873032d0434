//! From a request's scripts to plans, with the repository's and the session's definitions in force.

use std::path::Path;

use super::Request;
use crate::answer::{Answer, Code, Diagnostic, Document, Notation, Shape};
use crate::query::bind::{Binder, Definitions, Job, Loader, PROJECT_FOLDER};
use crate::query::optimise::optimise;
use crate::query::plan::Statement;

pub struct Program {
    pub statements: Vec<Statement>,
    /// All that are in force.
    pub definitions: Definitions,
    /// Those that the request itself makes.
    pub own: Definitions,
    /// For the first answer.
    pub notes: Vec<String>,
}

/// The definitions in the repository's `.tql/`, what runs there, and the faults of files that could not be loaded.
pub fn project(root: &Path) -> (Definitions, Vec<Job>, Vec<Diagnostic>) {
    let mut loader = Loader::new(root, true);
    let faults = loader.load_project();
    (loader.definitions, loader.jobs, faults)
}

impl Program {
    pub fn compile(root: &Path, session: &Definitions, request: &Request) -> Result<Self, Diagnostic> {
        let (mut definitions, project_jobs, faults) = project(root);
        let mut loader = Loader::new(root, request.confined);
        request.scripts.iter().try_for_each(|script| loader.load(script))?;
        definitions.extend(session);
        definitions.extend(&loader.definitions);
        let jobs = if request.scripts.is_empty() { project_jobs } else { loader.jobs };

        // A broken file does not stop a query that does without it. A rule must not run on half its definitions.
        let is_gate = request.scripts.is_empty() || jobs.iter().any(|job| matches!(job, Job::Rule(_)));
        if let Some(fault) = faults.first().filter(|_| is_gate) {
            return Err(fault.clone());
        }
        if jobs.is_empty() && request.scripts.is_empty() {
            let hint = format!("write some in {PROJECT_FOLDER}/rules.tql, or name a script; `help(scripts)` shows how");
            return Err(Diagnostic::new(Code::NoMatch, format!("there are no rules in {PROJECT_FOLDER}/")).hint(hint));
        }
        if jobs.is_empty() && !request.remember && loader.definitions.own().next().is_none() {
            return Err(Diagnostic::new(Code::Syntax, "there is no query to run").hint("`help` shows what there is"));
        }

        let mut binder = Binder::new(&definitions, &request.args);
        let statements: Result<Vec<_>, _> = jobs.iter().map(|job| binder.statement(job)).collect();
        let mut statements = statements.map_err(|error| match faults.first() {
            Some(fault) if error.code == Code::UnknownName => {
                let hint = [error.hint.clone(), Some(unloaded(fault))].into_iter().flatten().collect::<Vec<_>>();
                error.hint(hint.join("\n"))
            }
            _ => error,
        })?;
        if !request.unoptimised {
            statements.iter_mut().for_each(|statement| optimise(&mut statement.query));
        }
        let unused = binder.unused().map(|name| format!("nothing reads the argument `${name}`"));
        let notes = faults.iter().map(unloaded).chain(unused).collect();
        Ok(Self { statements, definitions, own: loader.definitions, notes })
    }

    /// The answers, if the program only asks for help and so needs no index.
    pub fn help(&self) -> Option<Vec<Answer>> {
        let page = |statement: &Statement| match &statement.query.steps[..] {
            [only] => Some(Answer {
                summary: "1 document".into(),
                shape: Shape::Record,
                document: Some(Document { notation: Notation::Text, text: only.call_of("help")?.text("topic").into() }),
                ..Answer::default()
            }),
            _ => None,
        };
        self.statements.iter().map(page).collect()
    }
}

fn unloaded(fault: &Diagnostic) -> String {
    match fault.labels.first() {
        Some(label) => format!("{}:{} is not loaded: {}", label.script.name, label.position().0, fault.message),
        None => fault.message.clone(),
    }
}
