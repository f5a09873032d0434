//! The command that a client is to start, with what the user made of it before.

use std::path::Path;

use clap::Parser;
use serde_json::Value;

use crate::cli::args::{Cli, Command};

/// Stands for the open folder in the settings of VS Code and Cursor.
pub const WORKSPACE: &str = "${workspaceFolder}";

/// The program and its arguments: those of the `present` entry if it starts the server, or else new ones.
pub fn command_line(program: &[String], root: Option<&str>, present: Option<&Value>) -> Vec<String> {
    let mut words = present.map(words).unwrap_or_default();
    match Cli::try_parse_from(&words) {
        Ok(Cli { command: Some(Command::Mcp), root: named, .. }) => {
            // `install` chooses the folder of a client that has no other, and the variable. Any other is the user's.
            let is_ours =
                root.is_some_and(|root| root != WORKSPACE) || named.is_none_or(|named| named == Path::new(WORKSPACE));
            if is_ours {
                set_root(&mut words, root);
            }
        }
        // Another program starts tql, as in `wsl tql mcp` or `sh -c "tql mcp"`.
        _ if is_wrapper(&words) => return words,
        _ => {
            words = vec![String::new(), "mcp".to_owned()];
            set_root(&mut words, root);
        }
    }
    words.splice(..1, program.iter().cloned());
    words
}

/// An entry has its command as one list, or as a program with `args`.
fn words(entry: &Value) -> Vec<String> {
    let parts = [&entry["command"], &entry["args"]].into_iter();
    let words = parts.flat_map(|part| part.as_array().map_or(std::slice::from_ref(part), Vec::as_slice));
    words.filter_map(Value::as_str).map(str::to_owned).collect()
}

fn is_wrapper(words: &[String]) -> bool {
    words.split_first().is_some_and(|(program, args)| {
        Path::new(program).file_stem().is_some_and(|name| name != "tql")
            && args.iter().flat_map(|arg| arg.split_whitespace()).any(|word| word == "mcp")
    })
}

/// Puts `root` in the place of the option, however that is spelled.
fn set_root(words: &mut Vec<String>, root: Option<&str>) {
    let at = words.iter().position(|word| word.starts_with("-C") || word.starts_with("--root"));
    let option = at.map_or(1..1, |at| at..at + if matches!(&*words[at], "-C" | "--root") { 2 } else { 1 });
    words.splice(option, root.into_iter().flat_map(|root| ["-C", root]).map(str::to_owned));
}
