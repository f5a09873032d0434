//! Takes a coverage report into the project's recorded runs. No query leads here, so no agent can over MCP.

use std::path::Path;

use super::{Cancel, Engine, report};
use crate::analysis::runs::{self, Error, Imported};
use crate::analysis::{Memo, Versions};
use crate::answer::{Code, Diagnostic};
use crate::query::counted;

/// What an import did, in words.
#[derive(Debug)]
pub struct Import {
    pub summary: String,
    /// What it left out.
    pub notes: Vec<String>,
}

impl Engine {
    /// Records what each test file ran, from LCOV or coverage.py's JSON. With `test`, the whole report is that file's.
    pub fn import(&mut self, path: &Path, test: Option<&str>) -> Result<Import, Diagnostic> {
        self.check_root()?;
        let (memo, cancel) = (&Memo::default(), &Cancel::default());
        let outcome = self.index.read(&|done| report(&self.progress, done), cancel, |index, graph| {
            runs::import(Versions::new(index, graph, &|_| ()).work(memo, cancel), path, test)
        })?;
        outcome.map(describe).map_err(|error| {
            let refusal = Diagnostic::from(error);
            Diagnostic { message: format!("cannot import {}: {}", path.display(), refusal.message), ..refusal }
        })
    }
}

fn describe(imported: Imported) -> Import {
    let Imported { test_files, functions, recorded, unknown_tests, unknown_files, outdated_files } = imported;
    let (tests, functions) = (counted(test_files, "test file"), counted(functions, "function"));
    let left_out = [
        (unknown_tests, "name", "that no one test file fits"),
        (unknown_files, "file", "outside the index"),
        (outdated_files, "file", "changed since the report"),
    ];
    let note = |(all, noun, why): (Vec<String>, _, _)| {
        Some(format!("left out {} {why}, such as {}", counted(all.len(), noun), all.first()?))
    };
    Import {
        summary: format!("imported {tests} that ran {functions}; {} now has {recorded}", runs::RUNS_FILE),
        notes: left_out.into_iter().filter_map(note).collect(),
    }
}

impl From<Error> for Diagnostic {
    fn from(error: Error) -> Self {
        let hint = match error {
            Error::NoTests | Error::UnknownTests(_) => Some(
                "name the test file in LCOV's `TN:` or with `--test`; for coverage.py, run \
                 `pytest --cov --cov-context=test` and then `coverage json --show-contexts`",
            ),
            Error::Outdated(_) => Some("run the tests again, or `touch` the report if the files are as they were"),
            Error::Damaged(_) => Some("restore it, or delete it and import again"),
            _ => None,
        };
        Self { hint: hint.map(str::to_owned), ..Self::new(Code::Io, error.to_string()) }
    }
}
