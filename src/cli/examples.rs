//! `tql test`: what came of each file of examples.

use std::io::{self, Write};
use std::path::PathBuf;

use super::{Exit, terminal};
use crate::answer::Diagnostic;
use crate::engine::{Engine, Trials};
use crate::render::{clean, draw};

pub fn run(engine: &Engine, files: &[PathBuf]) -> Result<Exit, Diagnostic> {
    let Trials { all, unproven } = engine.test(files)?;
    let faults = all.iter().filter_map(|trial| trial.failures.as_ref().err());
    let failed = all.iter().filter(|trial| !trial.failures.as_ref().is_ok_and(Vec::is_empty)).count();
    terminal::print(|out| {
        for trial in &all {
            match trial.failures.as_deref() {
                Ok([]) => writeln!(out, "ok {}", clean(&trial.name))?,
                Ok(failures) => {
                    writeln!(out, "fail {}", clean(&trial.name))?;
                    failures.iter().try_for_each(|failure| writeln!(out, "  {}", clean(failure)))?;
                }
                Err(fault) => writeln!(out, "error {}: {}", clean(&trial.name), clean(&fault.message))?,
            }
        }
        if !unproven.is_empty() {
            writeln!(out, "note: no example expects a finding of {}", clean(&unproven.join(", ")))?;
        }
        writeln!(out, "\n{failed} failed, {} ok", all.len() - failed)
    })?;
    faults.clone().for_each(|fault| terminal::remark(&draw(fault, terminal::paint(&io::stderr()))));
    Ok(match failed {
        _ if faults.count() > 0 => Exit::CouldNotRun,
        0 => Exit::Ran,
        _ => Exit::Findings,
    })
}
