//! Each dependency that a manifest declares, with its group and place. The index keeps less, so this is read on demand.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use serde_json::Value;

use super::{Fault, json, npm, others, python, toml};
use crate::languages::manifests::{Contents, Format, entries, strings};
use crate::languages::paths::file_name;
use crate::model::Position;

/// Keys that describe a package or its dependencies. A name under them is no use.
const INERT_KEYS: &str = "name description keywords author authors contributors maintainers homepage repository bugs \
                          funding license overrides resolutions pnpm packageManager engines workspaces catalog catalogs \
                          require require-dev suggest conflict replace provide allow-plugins packages dev-packages \
                          sources extras urls classifiers dependency-groups deptry";

/// Whom a dependency is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Runtime,
    Development,
    /// Shipped code may import it, and it may as well be there for others: a peer, an optional binary.
    Offered,
    /// It is for shipped code, and turns on features. They also hold wherever another package uses it.
    Featured,
    /// It fixes the version of what others need.
    Pinned,
    /// One of all that was installed, as `pip freeze` lists it. Some are there only for others.
    Frozen,
    /// The members of a workspace may take it over.
    Shared,
}

#[derive(Clone, Debug)]
pub struct Declaration {
    /// As written.
    pub name: String,
    /// The table or list that it is in.
    pub group: String,
    pub role: Role,
    pub position: Position,
}

#[derive(Default)]
pub struct Declarations {
    pub all: Vec<Declaration>,
    /// The manifest's scripts and settings, where a name is a use.
    pub rest: String,
    /// Its package is not for others to depend on.
    pub is_private: bool,
    /// The namespaces of its own code.
    pub namespaces: Vec<String>,
    /// The files that its scripts for development run, from its folder.
    pub tools: Vec<String>,
}

impl Declarations {
    /// Whether manifests of this format declare dependencies that can be held against code.
    pub fn are_in(format: Format) -> bool {
        use Format::*;
        matches!(format, PackageJson | Deno | Pyproject | Requirements | PythonIni | SetupPy | Cargo | GoMod | Composer)
    }

    pub fn read(path: &str, format: Format, text: &str) -> Result<Self, Fault> {
        let mut reader = Reader { text, found: Self::default() };
        let group = file_name(path);
        match format {
            Format::PackageJson => reader.npm(&json(text)?),
            Format::Composer => reader.composer(&json(text)?),
            Format::Cargo => reader.cargo(&toml(text)?),
            Format::Pyproject => reader.pyproject(&toml(text)?),
            Format::Deno => reader.lines(npm::deno(&json(text)?), "imports", Role::Pinned),
            Format::GoMod => reader.lines(others::go(path, format, text)?, "require", Role::Runtime),
            Format::PythonIni if group != "setup.cfg" => reader.lines(python::ini(text), group, Role::Development),
            Format::PythonIni => reader.lines(python::ini(text), group, Role::Runtime),
            Format::SetupPy => reader.lines(python::setup_script(text), group, Role::Runtime),
            _ => {
                // A tool that compiles requirements says what asks for each.
                let is_compiled = text.contains("# via") || text.contains("--hash=") || path.contains("constraints");
                let role = match role_by_name(path) {
                    _ if is_compiled => Role::Pinned,
                    Role::Runtime if is_frozen(text) => Role::Frozen,
                    role => role,
                };
                reader.lines(python::requirements(text), group, role);
                reader.found.rest.clear();
            }
        }
        Ok(reader.found)
    }
}

/// Whether requirements are many, exact, and nearly all in the order of their names.
fn is_frozen(text: &str) -> bool {
    let lines = text.lines().filter(|line| python::required(line).is_some()).map(str::to_lowercase).collect_vec();
    let out_of_order = lines.windows(2).filter(|pair| pair[0].as_bytes()[0] > pair[1].as_bytes()[0]).count();
    lines.len() >= 10
        && out_of_order * 10 < lines.len()
        && lines.iter().all(|line| line.contains(['=', '@']) && !line.contains(">="))
}

/// Of a group, an extra or a file of requirements.
fn role_by_name(name: &str) -> Role {
    static DEVELOPMENT: LazyLock<Regex> = LazyLock::new(|| {
        let words = r"dev|develop\w*|test\w*|docs?|lint\w*|typ(es|ing)|mypy|ci|bench\w*|local|build|release";
        Regex::new(&format!(r"(?i)(^|[^a-z])({words})($|[^a-z])")).expect("the regex is valid")
    });
    if DEVELOPMENT.is_match(name) { Role::Development } else { Role::Runtime }
}

struct Reader<'t> {
    text: &'t str,
    found: Declarations,
}

impl Reader<'_> {
    fn npm(&mut self, data: &Value) {
        static CHORE: LazyLock<Regex> = LazyLock::new(|| {
            let words = "build|bundle|compile|gen|generate|codegen|lint|format|check|test|clean|docs|release|bump";
            Regex::new(&format!(r"\b(?:pre|post)?(?:{words})\b")).expect("the regex is valid")
        });
        static RUN: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"\b(?:node|tsx|bun) +(?:-\S+ +)*(?:\./)?([\w./-]+\.[cm]?[jt]s)\b").expect("the regex is valid")
        });
        self.keys(data, "dependencies", Role::Runtime);
        self.keys(data, "devDependencies", Role::Development);
        self.keys(data, "peerDependencies", Role::Offered);
        self.keys(data, "optionalDependencies", Role::Offered);
        self.keys(data, "peerDependenciesMeta", Role::Pinned);
        self.found.is_private = data["private"] == true || data["name"].is_null();
        let (chores, others): (Vec<_>, Vec<_>) = entries(&data["scripts"]).partition(|(name, _)| CHORE.is_match(name));
        // A test may also start the program itself.
        let shipping = others.into_iter().map(|(_, script)| script).chain([&data["main"], &data["bin"]]);
        let shipping = shipping.flat_map(strings).join(" ");
        let runs = chores.into_iter().flat_map(|(_, script)| RUN.captures_iter(script.as_str().unwrap_or_default()));
        self.found.tools = runs.map(|run| run[1].to_owned()).filter(|path| !shipping.contains(path)).collect();
        self.found.rest = settings(data);
    }

    fn composer(&mut self, data: &Value) {
        self.keys(data, "require", Role::Runtime);
        self.keys(data, "require-dev", Role::Development);
        self.keys(data, "suggest", Role::Pinned);
        // The rest are PHP and its extensions.
        self.found.all.retain(|declaration| declaration.name.contains('/'));
        let loaded = ["autoload", "autoload-dev"].iter().flat_map(|key| entries(&data[key]));
        self.found.namespaces = loaded.flat_map(|(_, map)| entries(map)).map(|(prefix, _)| prefix.clone()).collect();
        self.found.is_private = data["type"] == "project" || data["name"].is_null();
        self.found.rest = settings(data);
    }

    fn cargo(&mut self, data: &Value) {
        for holder in [data].into_iter().chain(entries(&data["target"]).map(|(_, platform)| platform)) {
            let (featured, plain) = names(&holder["dependencies"])
                .into_iter()
                .partition(|name| !holder["dependencies"][name]["features"].is_null());
            self.add("dependencies", Role::Featured, featured);
            self.add("dependencies", Role::Runtime, plain);
            self.keys(holder, "dev-dependencies", Role::Development);
            self.keys(holder, "build-dependencies", Role::Development);
        }
        self.add("workspace.dependencies", Role::Shared, names(&data["workspace"]["dependencies"]));
        self.found.namespaces.extend(data["lib"]["name"].as_str().map(str::to_owned));
        self.found.is_private = data["package"]["publish"] == false;
        // `tls = ["client/rustls"]` is a use, which `tls = ["dep:client"]` is not.
        let turned_on = strings(&data["features"]).into_iter().filter(|feature| feature.contains('/'));
        self.found.rest = turned_on.chain(strings(&data["package"]["build"])).join("\n");
    }

    fn pyproject(&mut self, data: &Value) {
        let (project, tool) = (&data["project"], &data["tool"]);
        self.add("dependencies", Role::Runtime, names(&project["dependencies"]));
        self.add("dependencies", Role::Runtime, names(&tool["poetry"]["dependencies"]));
        self.keys(data, "packages", Role::Runtime);
        self.keys(data, "dev-packages", Role::Development);
        self.add("requires", Role::Development, names(&data["build-system"]["requires"]));
        for (extra, list) in entries(&project["optional-dependencies"]) {
            self.add(&format!("optional-dependencies.{extra}"), role_by_name(extra), names(list));
        }
        for (group, list) in entries(&data["dependency-groups"]) {
            self.add(&format!("dependency-groups.{group}"), Role::Development, names(list));
        }
        for (group, table) in entries(&tool["poetry"]["group"]).chain(entries(&tool["hatch"]["envs"])) {
            self.add(group, Role::Development, names(&table["dependencies"]));
        }
        let older = [&tool["poetry"], &tool["uv"]].map(|it| &it["dev-dependencies"]);
        for list in older.into_iter().chain(entries(&tool["pdm"]["dev-dependencies"]).map(|(_, list)| list)) {
            self.add("dev-dependencies", Role::Development, names(list));
        }
        self.found.all.retain(|declaration| declaration.name != "python");
        self.found.is_private = tool["uv"]["package"] == false || tool["poetry"]["package-mode"] == false;
        self.found.rest = settings(data);
    }

    /// For a format that has a dependency on a line, and may have commands on the others.
    fn lines(&mut self, contents: Contents, group: &str, role: Role) {
        self.add(group, role, contents.dependencies.keys().map(String::as_str).collect());
        let mut lines = self.text.lines().map(|line| if line.contains("=>") { "" } else { line }).collect_vec();
        let written = lines.clone();
        for declaration in &mut self.found.all {
            let index = declaration.position.line as usize - 1;
            if written.get(index).is_some_and(|line| line.contains("// indirect")) {
                declaration.role = Role::Pinned;
            }
            lines.get_mut(index).into_iter().for_each(|line| *line = "");
        }
        self.found.rest = lines.join("\n");
    }

    fn keys(&mut self, data: &Value, group: &str, role: Role) {
        self.add(group, role, names(&data[group]));
    }

    fn add(&mut self, group: &str, role: Role, names: Vec<&str>) {
        let start = group.split('.').try_fold(0, |start, key| self.find(key, start)).filter(|_| role != Role::Pinned);
        for name in names {
            let at = start.and_then(|start| self.find(name, start)).or_else(|| self.find(name, 0)).unwrap_or(0);
            let (line, before) = self.text[..at].split('\n').enumerate().last().unwrap_or_default();
            let position = Position { line: line as u32 + 1, column: before.chars().count() as u32 + 1 };
            self.found.all.push(Declaration { name: name.to_owned(), group: group.to_owned(), role, position });
        }
    }

    /// Where `word` first stands whole from `start` on, outside comments.
    fn find(&self, word: &str, start: usize) -> Option<usize> {
        let joins = |letter: char| letter.is_alphanumeric() || "-_/@".contains(letter);
        self.text[start..].match_indices(word).map(|(at, _)| start + at).find(|&at| {
            let line = self.text[..at].rsplit('\n').next().unwrap_or_default();
            let is_comment = ["#", "//"].iter().any(|mark| line.trim_start().starts_with(mark));
            !is_comment && !line.ends_with(joins) && !self.text[at + word.len()..].starts_with(joins)
        })
    }
}

/// The keys of a table, or the names in a list of Python's requirements.
fn names(value: &Value) -> Vec<&str> {
    match value {
        Value::Array(list) => list.iter().filter_map(Value::as_str).filter_map(python::required).collect(),
        table => entries(table).map(|(name, _)| name.as_str()).collect(),
    }
}

/// The keys and texts of a manifest that configure or run something, one a line.
fn settings(value: &Value) -> String {
    let counts =
        |key: &str| !key.to_lowercase().contains("dependencies") && !INERT_KEYS.split_whitespace().contains(key);
    match value {
        Value::Object(table) => {
            let entry = |(key, value): (&String, &Value)| match key.as_str() {
                "scripts" => strings(value).join("\n"),
                _ => format!("{key}\n{}", settings(value)),
            };
            table.iter().filter(|(key, _)| counts(key)).map(entry).join("\n")
        }
        Value::Array(items) => items.iter().map(settings).join("\n"),
        other => other.as_str().unwrap_or_default().to_owned(),
    }
}
