//! Adds, lists and removes the user's own grammars. No query leads here, so only a command line does.

use std::path::Path;

use itertools::Itertools;

use crate::answer::{Code, Diagnostic};
use crate::extract;
pub use crate::languages::added::{Choices, Grammar};
use crate::languages::added::{Fault, Store, build};

/// The user's grammars, as seen from one project.
pub struct Grammars(Store);

/// Some grammars, and what the user should know about them.
pub struct Listing {
    pub grammars: Vec<Grammar>,
    pub notes: Vec<String>,
}

impl Grammars {
    pub fn open(root: &Path) -> Result<Self, Diagnostic> {
        let missing = || Diagnostic::new(Code::Io, "there is no home folder to keep grammars in");
        Store::of(root).map(Self).ok_or_else(missing)
    }

    /// Builds the grammars in `folder`, and stores them if all are sound. This runs their code.
    pub fn add(&self, folder: &Path, choices: &Choices) -> Result<Listing, Diagnostic> {
        let scratch = tempfile::tempdir_in(self.0.create()?);
        let scratch = scratch.map_err(|error| Diagnostic::new(Code::Io, format!("cannot build a grammar: {error}")))?;
        let (all, stored, mut notes) = (build(folder, choices, scratch.path())?, self.0.list().0, Vec::new());
        for built in &all {
            let Grammar { name, file_types, .. } = &built.grammar;
            let refusal = |why: String| Diagnostic::new(Code::Argument, format!("the grammar {name} {why}"));
            extract::check(built.language).map_err(|why| refusal(format!("cannot be used: {why}")))?;
            for (other, _) in stored.iter().filter(|(other, _)| other.name != *name) {
                if let Some(shared) = file_types.iter().find(|it| other.file_types.contains(it)) {
                    let hint = format!("remove {}, or choose other files with --extension", other.name);
                    return Err(refusal(format!("is for `{shared}` files, which {} reads", other.name)).hint(hint));
                }
            }
            let left = built.left.iter().map(|it| format!(".{it}")).join(", ");
            notes.extend(
                (!left.is_empty()).then(|| format!("{left} stays with tql's own grammar; --extension takes it over")),
            );
        }
        all.iter().try_for_each(|built| self.0.save(built))?;
        Ok(Listing { grammars: all.into_iter().map(|built| built.grammar).collect(), notes })
    }

    pub fn list(&self) -> Listing {
        let (stored, notes) = self.0.list();
        Listing { grammars: stored.into_iter().map(|(grammar, _)| grammar).collect(), notes }
    }

    pub fn remove(&self, name: &str) -> Result<(), Diagnostic> {
        let missing = || Diagnostic::new(Code::NoMatch, format!("no grammar `{name}` was added"));
        self.0.remove(name)?.then_some(()).ok_or_else(|| missing().hint("`tql grammar list` shows those that were"))
    }
}

impl From<Fault> for Diagnostic {
    fn from(Fault { problem, hint }: Fault) -> Self {
        Self { hint, ..Self::new(Code::Argument, problem) }
    }
}
