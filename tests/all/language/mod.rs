//! The language, through the engine: cases as data, the docs' examples, limits, and properties.

mod cases;
mod docs;
mod properties;
mod requests;

use std::fs;

use tql::answer::{Answer, Diagnostic};
use tql::engine::{Engine, Options, Request};

use crate::support::{Project, repository};

fn open(project: &Project) -> Engine {
    Engine::open(project.root(), Options { cache_dir: Some(project.cache()), ..Options::default() }).unwrap()
}

/// Whatever an answer suggests must run too.
fn ask(engine: &mut Engine, query: &str) -> Result<Vec<Answer>, Diagnostic> {
    let answers = engine.run(&Request::query(query))?;
    for next in answers.iter().filter_map(|answer| answer.next.as_ref()) {
        assert!(!next.contains('\n'), "`{query}` suggests several lines");
        engine
            .run(&Request::query(next))
            .unwrap_or_else(|error| panic!("`{query}` suggests `{next}`: {}", error.message));
    }
    Ok(answers)
}

/// Holds a file of this repository to `text`, or with `UPDATE=1` rewrites it.
#[track_caller]
fn assert_current(path: &str, text: &str) {
    if std::env::var_os("UPDATE").is_some() {
        return fs::write(repository(path), text).unwrap();
    }
    let stored = fs::read_to_string(repository(path)).unwrap().replace("\r\n", "\n");
    if let Some((stored, made)) = stored.split("\n\n").zip(text.split("\n\n")).find(|(stored, made)| stored != made) {
        panic!("{path} has\n{stored}\n\nbut now it is\n{made}\n\nIf that is right, run the test with UPDATE=1.");
    }
    assert_eq!(stored.len(), text.len(), "{path} is out of date: run the test with UPDATE=1");
}
