//! TypeScript and JavaScript: the declarations in `node_modules`, a package's own or those under `@types`.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Ecosystem, Module, Search, external, json};
use crate::dependencies::built_in::Sections;
use crate::resolve::{Found, Request};

pub static STANDARD: Sections = Sections::new("typescript/standard.d.ts", "//");
pub static FRAMEWORKS: Sections = Sections::new("typescript/frameworks/*.d.ts", "//");

const FOLDER: &str = "node_modules";
const ENDINGS: [&str; 4] = [".d.ts", ".d.mts", ".d.cts", ".ts"];
const CONDITIONS: [&str; 6] = ["types", "import", "node", "default", "require", "browser"];
/// Without `node:` these name packages of the registry.
const PREFIXED: [&str; 3] = ["sea", "sqlite", "test"];
/// In lines.
const LONG_TYPE: usize = 64;
/// How the compiler indents the members of a member.
const NESTED: &str = "        ";

pub struct Npm;

impl Ecosystem for Npm {
    fn find(&self, search: &Search, request: &Request) -> Option<Found<Module>> {
        match request {
            Request::Written { path, .. } if path.starts_with('.') => {
                let (importer, mut rest) = (search.importer?, format!("{path}/"));
                let mut folder = importer.file()?.parent()?;
                while let Some(inner) = rest.strip_prefix("../").or(rest.strip_prefix("./")) {
                    folder = if rest.starts_with("..") { folder.parent()? } else { folder };
                    rest = inner.to_owned();
                }
                let file = declarations(search, folder, rest.trim_end_matches('/'))?;
                let is_within = file.starts_with(&importer.environment);
                is_within.then(|| Module::of_file(file, importer.name.clone(), &importer.environment))
            }
            Request::Written { path, .. } => {
                let bare = path.strip_prefix("node:").unwrap_or(path);
                Some(Found::Outside(external(&bare.replace('/', "."), split(bare).0)))
            }
            // What such a package installs is generated from the project's files, and those are read instead.
            Request::Import(path) if let Some(text) = FRAMEWORKS.get(path) => {
                Some(Module::built_in(text, external(&path.replace('/', "."), split(path).0)))
            }
            Request::Import(path) => imported(search, path),
            Request::Name(_) | Request::Submodule(_) => None,
        }
    }

    /// Most of a declaration file is its documentation, or a constant's type as the compiler spelled it out. Of such a
    /// type only the outermost members are kept.
    fn abridge(&self, texts: Vec<String>) -> String {
        let lines = without_comments(texts.iter().flat_map(|text| text.lines()));
        let continues = |_: &&str, line: &&str| line.starts_with([' ', '}', ']', ')']);
        let statements = lines.chunk_by(continues).flat_map(|statement| {
            let is_spelled_out = statement.len() > LONG_TYPE && statement[0].contains("declare const ");
            statement.iter().filter(move |line| !(is_spelled_out && line.starts_with(NESTED)))
        });
        statements.flat_map(|line| [line.trim(), "\n"]).collect()
    }
}

fn without_comments<'t>(lines: impl Iterator<Item = &'t str>) -> Vec<&'t str> {
    let mut in_comment = false;
    let code = lines.map(|line| {
        if !in_comment && !line.trim_start().starts_with("/*") {
            return line;
        }
        let after = line.split_once("*/").map(|(_, after)| after);
        in_comment = after.is_none();
        after.unwrap_or_default()
    });
    code.filter(|line| !line.is_empty()).collect()
}

/// A package's name, and the path within it.
fn split(path: &str) -> (&str, &str) {
    let slash = path.match_indices('/').nth(usize::from(path.starts_with('@')));
    slash.map_or((path, ""), |(slash, _)| (&path[..slash], &path[slash + 1..]))
}

fn imported(search: &Search, path: &str) -> Option<Found<Module>> {
    let bare = path.strip_prefix("node:").unwrap_or(path);
    let ((package, inner), stores) = (split(bare), stores(search));
    let installed = |name: String| {
        stores.iter().filter_map(move |store| {
            let folder = search.disk.real(&search.disk.has(store, &name)?)?;
            // A link into the project leads to a workspace's own package, which is no dependency.
            let inside = folder.strip_prefix(search.settings.root()).ok();
            let is_own = !folder.starts_with(store) && inside.is_some_and(|it| it.iter().all(|part| part != FOLDER));
            if search.importer.is_none() && !is_own {
                search.report("npm packages", store);
            }
            (!is_own).then_some(folder)
        })
    };
    let standard = || {
        let name = external(&bare.replace('/', "."), package);
        let declared = installed("@types/node".to_owned()).next().and_then(|folder| {
            Some(Module::of_file(search.disk.has(&folder, &format!("{bare}.d.ts"))?, name.clone(), &folder))
        });
        declared.or_else(|| Some(Module::built_in(STANDARD.get(bare)?, name)))
    };
    let of_registry = || {
        let types = format!("@types/{}", package.trim_start_matches('@').replace('/', "__"));
        installed(package.to_owned()).take(1).chain(installed(types).take(1)).find_map(|folder| {
            let name = external(&package.replace('/', "."), package);
            Some(Module::of_file(entry(search, &folder, inner)?, name, &folder))
        })
    };
    match bare == path {
        true if PREFIXED.contains(&package) => of_registry(),
        true => standard().or_else(of_registry),
        false => standard(),
    }
}

/// The `node_modules` folders in view, nearest first. A library sees those around its real place, and the root's.
fn stores(search: &Search) -> Vec<PathBuf> {
    let around = search.importer.into_iter().flat_map(|importer| importer.environment.ancestors());
    let own = search.importer.map(|importer| importer.environment.as_path());
    let nested = around.filter_map(|folder| match folder.ends_with(FOLDER) {
        true => Some(folder.to_owned()),
        false if Some(folder) == own || folder.parent()?.ends_with(FOLDER) => search.disk.has(folder, FOLDER),
        false => None,
    });
    let named = search.named().filter(|folder| folder.ends_with(FOLDER));
    nested.chain(named).chain(search.homes().filter_map(|home| search.disk.real(&home.join(FOLDER)))).collect()
}

/// The declarations of a package, or of the path `inner` within it.
fn entry(search: &Search, folder: &Path, inner: &str) -> Option<PathBuf> {
    let manifest = search.disk.data(&folder.join("package.json"), json);
    let exports = &manifest["exports"];
    let has_paths = exports.as_object().is_some_and(|table| table.keys().any(|key| key.starts_with('.')));
    let mut targets = match inner {
        "" => targets(if has_paths { &exports["."] } else { exports }, ""),
        _ => mapped(exports, &format!("./{inner}")),
    };
    if inner.is_empty() {
        targets.extend(["types", "typings", "main"].iter().filter_map(|key| manifest[key].as_str()).map(str::to_owned));
    } else {
        targets.extend(mapped(&manifest["typesVersions"]["*"], inner));
    }
    targets.iter().map(String::as_str).chain([inner]).find_map(|target| declarations(search, folder, target))
}

/// What the most specific key of a table gives for `path`. A key may have one `*`.
fn mapped(table: &Value, path: &str) -> Vec<String> {
    let fitting = table.as_object().into_iter().flatten().filter_map(|(key, value)| match key.split_once('*') {
        Some((start, end)) => Some((path.strip_prefix(start)?.strip_suffix(end)?, value)),
        None => (key == path).then_some(("", value)),
    });
    fitting.min_by_key(|(star, _)| star.len()).map(|(star, value)| targets(value, star)).unwrap_or_default()
}

fn targets(value: &Value, star: &str) -> Vec<String> {
    match value {
        Value::String(target) => vec![target.replace('*', star)],
        Value::Array(choices) => choices.iter().flat_map(|choice| targets(choice, star)).collect(),
        Value::Object(_) => CONDITIONS.iter().flat_map(|condition| targets(&value[condition], star)).collect(),
        _ => Vec::new(),
    }
}

/// The file that declares what a path stands for: itself, the one beside a script, or a folder's index.
fn declarations(search: &Search, folder: &Path, path: &str) -> Option<PathBuf> {
    let stem = [".js", ".mjs", ".cjs"].iter().find_map(|ending| path.strip_suffix(ending)).unwrap_or(path);
    let itself = [".ts", ".mts", ".cts"].iter().any(|ending| path.ends_with(ending)).then(|| path.to_owned());
    let with_endings = |stem: String| ENDINGS.map(|ending| format!("{stem}{ending}"));
    let mut files =
        itself.into_iter().chain(with_endings(stem.to_owned())).chain(with_endings(format!("{path}/index")));
    files.find_map(|file| search.disk.has(folder, &file))
}
