//! From a request's scripts to plans, with the repository's and the session's definitions in force.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::Request;
use crate::answer::{Answer, Code, Diagnostic, Document, Notation, Shape};
use crate::query::assist::one_line;
use crate::query::bind::{Binder, Job, Loader, PROJECT_FOLDER};
use crate::query::definitions::Definitions;
use crate::query::optimise::optimise;
use crate::query::plan::Statement;

pub struct Program {
    pub statements: Vec<Statement>,
    /// An answer for each rule or file that cannot run, while others can.
    pub faults: Vec<Answer>,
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
    loader.load_project();
    (loader.definitions, loader.jobs, loader.faults)
}

impl Program {
    pub fn compile(root: &Path, session: &Definitions, request: &Request) -> Result<Self, Diagnostic> {
        let (mut definitions, project_jobs, project_faults) = project(root);
        let mut loader = Loader::new(root, request.confined);
        request.scripts.iter().for_each(|script| loader.load(script));
        definitions.extend(session);
        definitions.extend(&loader.definitions);
        let jobs = if request.scripts.is_empty() { project_jobs } else { loader.jobs };

        // A broken file in `.tql/` does not stop a query that does without it. A run of rules must not pass with one.
        let has_rules = jobs.iter().any(|job| matches!(job, Job::Rule(_)));
        let (mut faults, mut unloaded) = (loader.faults, project_faults);
        if has_rules || request.scripts.is_empty() {
            faults.append(&mut unloaded);
        }
        if !has_rules && !faults.is_empty() {
            return Err(faults.remove(0));
        }
        if jobs.is_empty() {
            refuse_empty(request, &loader.definitions)?;
        }
        // A file that another one uses is read twice.
        let faults = faults.into_iter().unique_by(|fault| (fault.message.clone(), place(fault)));
        let mut faults = faults.map(|fault| Answer::faulty(None, fault)).collect_vec();

        let mut binder = Binder::new(&definitions, &request.args);
        let mut statements = Vec::new();
        for job in &jobs {
            match (binder.statement(job), job.rule()) {
                (Ok(statement), _) => statements.push(statement),
                (Err(fault), Some(rule)) if fault.code != Code::Limit => faults.push(Answer::faulty(Some(rule), fault)),
                (Err(fault), _) => {
                    return Err(match unloaded.first().filter(|_| fault.code == Code::UnknownName) {
                        Some(cause) => {
                            let hint = fault.hint.clone().into_iter().chain([not_loaded(cause)]).join("\n");
                            fault.hint(hint)
                        }
                        None => fault,
                    });
                }
            }
        }
        if let Some(fault) = faults.first().and_then(|first| first.fault.as_deref()).filter(|_| statements.is_empty()) {
            return Err(fault.clone());
        }
        if !request.unoptimised {
            statements.iter_mut().for_each(|statement| optimise(&mut statement.query));
        }
        let unused = binder.unused().map(|name| format!("nothing reads the argument `${name}`"));
        let notes = unloaded.iter().map(not_loaded).chain(unused).collect();
        Ok(Self { statements, faults, definitions, own: loader.definitions, notes })
    }

    /// Whether there is nothing else to answer if one statement fails.
    pub fn is_single(&self) -> bool {
        self.statements.len() == 1 && self.faults.is_empty()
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
        self.statements.iter().map(page).collect::<Option<_>>().filter(|_| self.faults.is_empty())
    }
}

/// A suggested query on one line, if it can be asked in place of the `request`.
pub fn runnable(root: &Path, session: &Definitions, request: &Request, query: &str) -> Option<String> {
    let line = one_line(query)?;
    let asked = Request { args: request.args.clone(), confined: request.confined, ..Request::query(&line) };
    Program::compile(root, session, &asked).is_ok().then_some(line)
}

/// A run that checks nothing must not look like one that passed. Typed definitions are fine by themselves.
fn refuse_empty(request: &Request, own: &Definitions) -> Result<(), Diagnostic> {
    let files = request.scripts.iter().filter(|script| script.path.is_some()).map(|script| &script.name).join(", ");
    if request.scripts.is_empty() {
        let hint = format!("write some in {PROJECT_FOLDER}/rules.tql, or name a script; `help(scripts)` shows how");
        Err(Diagnostic::new(Code::NoMatch, format!("there are no rules in {PROJECT_FOLDER}/")).hint(hint))
    } else if request.remember {
        Ok(())
    } else if !files.is_empty() {
        let hint = "a rule starts with `deny` or `warn`; `let` and `def` only give names";
        Err(Diagnostic::new(Code::NoMatch, format!("there is no rule or query to run in {files}")).hint(hint))
    } else if own.own().next().is_none() {
        Err(Diagnostic::new(Code::Syntax, "there is no query to run").hint("`help` shows what there is"))
    } else {
        Ok(())
    }
}

fn place(fault: &Diagnostic) -> Option<(Option<Arc<Path>>, usize)> {
    fault.labels.first().map(|label| (label.script.path.clone(), label.span.start))
}

fn not_loaded(fault: &Diagnostic) -> String {
    match fault.labels.first() {
        Some(label) => format!("{}:{} is not loaded: {}", label.script.name, label.position().0, fault.message),
        None => fault.message.clone(),
    }
}
