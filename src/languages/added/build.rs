//! Builds the grammars in a folder, as tree-sitter's own tools lay them out.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use itertools::Itertools;
use regex::bytes::Regex;
use serde_json::Value;
use tree_sitter::{LANGUAGE_VERSION, MIN_COMPATIBLE_LANGUAGE_VERSION};
use tree_sitter_loader::{CompileConfig, Loader, LoaderError};
use xxhash_rust::xxh3::xxh3_64;

use super::{ALL, Fault, Grammar, Language};
use crate::languages::manifests::{items, strings};

/// How far below a package its grammars may lie, as in `grammars/ocaml`.
const MAX_DEPTH: usize = 2;
/// Of a compiler's complaints, the first tell the cause.
const LINES_SHOWN: usize = 12;
const GENERATE: &str = "run `tree-sitter generate` in the grammar's folder";

/// What the user says, in place of what the grammar does.
#[derive(Default)]
pub struct Choices {
    pub name: Option<String>,
    pub extensions: Vec<String>,
    /// A folder of query files in tql's vocabulary.
    pub queries: Option<PathBuf>,
}

/// A grammar that is not stored yet.
pub struct Built {
    pub grammar: Grammar,
    pub language: &'static Language,
    /// The file types that it names and that stay those of a language which tql ships.
    pub left: Vec<String>,
    pub(super) library: Vec<u8>,
}

/// A folder with `src/parser.c`, and what its package says of it.
struct Source {
    folder: PathBuf,
    package: PathBuf,
    settings: Value,
}

/// Builds each grammar of `folder` that names its files, or its only one. The libraries go into `scratch`.
pub fn build(folder: &Path, choices: &Choices, scratch: &Path) -> Result<Vec<Built>, Fault> {
    let folder = dunce::canonicalize(folder).map_err(Fault::io(folder))?;
    let all = folders_with_parser(&folder, MAX_DEPTH).into_iter().map(Source::new).collect::<Result<Vec<_>, _>>()?;
    let is_particular = choices.name.is_some() || choices.queries.is_some() || !choices.extensions.is_empty();
    let is_meant = |source: &&Source| all.len() == 1 || !is_particular && !source.file_types().is_empty();
    match all.iter().filter(is_meant).collect_vec() {
        _ if all.is_empty() && folder.join("grammar.js").exists() => {
            Err(Fault::new(format!("{} has no src/parser.c", folder.display()), GENERATE))
        }
        _ if all.is_empty() => {
            let problem = format!("{} holds no tree-sitter grammar", folder.display());
            Err(Fault::new(problem, "name the folder that has src/parser.c"))
        }
        meant if meant.is_empty() => {
            let folders = all.iter().map(|source| source.folder.display()).join(", ");
            Err(Fault::new(format!("{} holds several grammars", folder.display()), format!("name one of {folders}")))
        }
        meant => meant.into_iter().map(|source| source.build(choices, scratch)).collect(),
    }
}

fn folders_with_parser(folder: &Path, depth: usize) -> Vec<PathBuf> {
    if folder.join("src/parser.c").is_file() {
        return vec![folder.to_owned()];
    }
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().take_while(|_| depth > 0);
    let below = entries.filter(|entry| entry.file_name() != "node_modules").map(|entry| entry.path()).sorted();
    below.flat_map(|below| folders_with_parser(&below, depth - 1)).collect()
}

impl Source {
    /// Older grammars have their settings in `package.json`.
    fn new(folder: PathBuf) -> Result<Self, Fault> {
        let manifests = [("tree-sitter.json", "grammars"), ("package.json", "tree-sitter")];
        let mut places = folder.ancestors().take(MAX_DEPTH + 1).cartesian_product(manifests);
        let Some((package, (file, key))) = places.find(|(above, (file, _))| above.join(file).is_file()) else {
            return Ok(Self { package: folder.clone(), folder, settings: Value::Null });
        };
        let path = package.join(file);
        let json = read(&path)?;
        let json: Value = serde_json::from_str(&json).map_err(|error| Fault::io(&path)(error.into()))?;
        let is_own = |entry: &&Value| package.join(entry["path"].as_str().unwrap_or(".")) == folder;
        let settings = items(&json[key]).find(is_own).cloned().unwrap_or_default();
        Ok(Self { package: package.to_owned(), folder, settings })
    }

    fn file_types(&self) -> Vec<&str> {
        strings(&self.settings["file-types"])
    }

    fn build(&self, choices: &Choices, scratch: &Path) -> Result<Built, Fault> {
        let own_name = self.name()?;
        let name = choices.name.as_ref().unwrap_or(&own_name).to_lowercase();
        if name.is_empty() || !name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_') {
            return Err(Fault::new(format!("`{name}` is no name for a language"), "use letters, digits and `_`"));
        } else if ALL.iter().any(|shipped| shipped.name == name) {
            return Err(Fault::new(
                format!("tql has a language `{name}` already"),
                "give this one another with --name",
            ));
        }
        let (mut file_types, mut left) = (spelled(&choices.extensions), Vec::new());
        if file_types.is_empty() {
            let is_free = |it: &String| !ALL.iter().any(|shipped| shipped.extensions.contains(&it.as_str()));
            (file_types, left) = spelled(&self.file_types()).into_iter().partition(is_free);
        }
        if file_types.is_empty() {
            let why = if left.is_empty() { "does not say which files it reads" } else { "is for files that tql reads" };
            return Err(Fault::new(format!("the grammar {own_name} {why}"), "name its files, as in --extension ml"));
        }
        let queries = self.queries(choices)?;
        let tags = if queries.is_empty() { self.tags()? } else { None };
        let path = scratch.join(format!("{name}.{}", std::env::consts::DLL_EXTENSION));
        self.compile(&own_name, &path)?;
        let library = fs::read(&path).map_err(Fault::io(&path))?;
        let (source, function) = (self.folder.clone(), format!("tree_sitter_{own_name}"));
        let grammar = Grammar { name, file_types, source, function, library_hash: xxh3_64(&library), tags, queries };
        Ok(Built { language: grammar.clone().language(path), grammar, left, library })
    }

    /// The name that the parser gives itself, if tql can run it.
    fn name(&self) -> Result<String, Fault> {
        static FORMS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
            [r"#define LANGUAGE_VERSION (\d+)", r"TSLanguage \*\s*tree_sitter_(\w+)\("]
                .map(|form| Regex::new(&format!("(?-u){form}")).expect("the regex is valid"))
        });
        let path = self.folder.join("src/parser.c");
        let parser = fs::read(&path).map_err(Fault::io(&path))?;
        let found = |form: &Regex| String::from_utf8(form.captures(&parser)?[1].to_vec()).ok();
        let Some((version, name)) = found(&FORMS[0]).and_then(|it| it.parse::<usize>().ok()).zip(found(&FORMS[1]))
        else {
            return Err(Fault::new(format!("{} is no whole parser of tree-sitter's", path.display()), GENERATE));
        };
        let (least, most) = (MIN_COMPATIBLE_LANGUAGE_VERSION, LANGUAGE_VERSION);
        if !(least..=most).contains(&version) {
            let problem = format!("the grammar {name} has ABI version {version}, and tql reads {least} to {most}");
            return Err(Fault::new(problem, format!("run `tree-sitter generate --abi {most}` in its folder")));
        }
        if self.folder.join("src/scanner.cc").exists() && !self.folder.join("src/scanner.c").exists() {
            let problem = format!("the scanner of {name} is in C++, which tree-sitter no longer builds");
            return Err(Fault::new(problem, "take a later release of the grammar"));
        }
        Ok(name)
    }

    fn compile(&self, name: &str, library: &Path) -> Result<(), Fault> {
        let sources = self.folder.join("src");
        let config =
            CompileConfig { name: name.to_owned(), ..CompileConfig::new(&sources, None, Some(library.into())) };
        let problem = |why: &str| format!("the grammar {name} does not build: {why}");
        match Loader::with_parser_lib_path(library.into()).load_language_at_path_with_name(config) {
            Ok(_) => Ok(()),
            Err(LoaderError::Compiler(failure)) => {
                let why = format!("cannot run {}: {}", failure.command.get_program().display(), failure.error);
                Err(Fault::new(problem(&why), "install a C compiler, or name one in CC"))
            }
            Err(LoaderError::Compilation(out, errors)) => {
                let complaints = errors.lines().chain(out.lines()).take(LINES_SHOWN).join("\n");
                Err(Fault::new(problem("the C compiler refuses it"), complaints))
            }
            Err(other) => Err(Fault { problem: problem(&other.to_string()), hint: None }),
        }
    }

    fn queries(&self, choices: &Choices) -> Result<Vec<(String, String)>, Fault> {
        let Some(folder) = choices.queries.clone().or_else(|| self.nearest("queries/tql")) else {
            return Ok(Vec::new());
        };
        let paths = fs::read_dir(&folder).map_err(Fault::io(&folder))?.flatten().map(|entry| entry.path());
        let paths = paths.filter(|path| path.extension().is_some_and(|it| it == "scm")).sorted().collect_vec();
        if paths.is_empty() {
            return Err(Fault::new(format!("{} has no query file", folder.display()), "their names end in .scm"));
        }
        paths.iter().map(|path| Ok((path.file_name().unwrap_or_default().display().to_string(), read(path)?))).collect()
    }

    /// A package may list files of its dependencies, which need not be installed.
    fn tags(&self) -> Result<Option<String>, Fault> {
        let listed = strings(&self.settings["tags"]).into_iter().map(|path| self.package.join(path));
        let mut paths = listed.filter(|path| path.is_file()).collect_vec();
        paths.extend(self.nearest("queries/tags.scm").filter(|_| paths.is_empty()));
        let texts: Vec<String> = paths.iter().map(|path| read(path)).try_collect()?;
        Ok((!texts.is_empty()).then(|| texts.join("\n")))
    }

    fn nearest(&self, path: &str) -> Option<PathBuf> {
        [&self.folder, &self.package].into_iter().map(|folder| folder.join(path)).find(|path| path.exists())
    }
}

fn spelled(file_types: &[impl AsRef<str>]) -> Vec<String> {
    let bare = file_types.iter().map(|it| it.as_ref().trim().trim_start_matches(['*', '.']).to_ascii_lowercase());
    bare.filter(|it| !it.is_empty()).unique().collect()
}

fn read(path: &Path) -> Result<String, Fault> {
    let bytes = fs::read(path).map_err(Fault::io(path))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
