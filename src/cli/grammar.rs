//! `tql grammar`: the tree-sitter grammars that the user adds.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Subcommand;

use super::terminal;
use crate::answer::Diagnostic;
use crate::engine::grammars::{Choices, Grammars, Listing};
use crate::render::clean;

#[derive(Subcommand)]
pub enum Action {
    /// Build the grammar in a folder, and read its files in every project. It is native code, which runs as you
    Add {
        /// The folder with src/parser.c, or a package of several such folders
        path: PathBuf,
        /// What queries call the language [default: the grammar's name]
        #[arg(long)]
        name: Option<String>,
        /// The extensions or whole names of its files [default: those that the grammar names]
        #[arg(long = "extension", value_name = "EXT", value_delimiter = ',')]
        extensions: Vec<String>,
        /// A folder of .scm files in tql's vocabulary [default: queries/tql in the grammar's folder]
        #[arg(long, value_name = "DIR")]
        queries: Option<PathBuf>,
    },
    /// Show the grammars that were added
    List,
    /// Delete a grammar that was added
    Remove { name: String },
}

impl Action {
    pub fn run(self, root: &Path) -> Result<(), Diagnostic> {
        let grammars = Grammars::open(root)?;
        match self {
            Self::Add { path, name, extensions, queries } => {
                show("added ", grammars.add(&path, &Choices { name, extensions, queries })?)
            }
            Self::List => show("", grammars.list()),
            Self::Remove { name } => {
                grammars.remove(&name)?;
                terminal::print(|out| writeln!(out, "removed {name}"))
            }
        }
    }
}

fn show(verb: &str, Listing { grammars, mut notes }: Listing) -> Result<(), Diagnostic> {
    if grammars.is_empty() && notes.is_empty() {
        notes.push("no grammar was added; `tql grammar add PATH` adds one".to_owned());
    }
    notes.iter().for_each(|note| terminal::remark(&format!("note: {}\n", clean(note))));
    terminal::print(|out| {
        grammars.iter().try_for_each(|it| {
            let line =
                format!("{} ({}): {}, from {}", it.name, it.file_types.join(", "), it.gives(), it.source.display());
            writeln!(out, "{verb}{}", clean(&line))
        })
    })
}
