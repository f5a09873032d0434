//! Python: a virtual or conda environment, its stub packages, and the standard library that it was made from.

use std::path::{Path, PathBuf};

use super::{Ecosystem, Module, Search, Source, external};
use crate::dependencies::built_in::Sections;
use crate::languages::Language;
use crate::resolve::{Found, Request};

pub static STANDARD: Sections = Sections::new("python/standard.pyi", "#");
pub static SUPPLEMENTS: Sections = Sections::new("python/supplements.pyi", "#");
pub static FRAMEWORKS: Sections = Sections::new("python/frameworks/*.pyi", "#");

const ENVIRONMENTS: [&str; 5] = [".venv", "venv", "env", ".env", ".pixi/envs/default"];
/// The type checkers that bring stubs for the standard library along.
const TYPESHEDS: [&str; 3] = [
    "mypy/typeshed/stdlib",
    "basedpyright/dist/typeshed-fallback/stdlib",
    "pyright/dist/dist/typeshed-fallback/stdlib",
];
const MODULE_FILES: [&str; 4] = ["/__init__.pyi", "/__init__.py", ".pyi", ".py"];

pub struct Python;

impl Ecosystem for Python {
    fn find(&self, search: &Search, request: &Request) -> Option<Found<Module>> {
        match request {
            Request::Import(dotted) => module(search, dotted),
            Request::Name(name) => module(search, name).filter(|_| !name.contains('.')),
            Request::Submodule(name) => module(search, &format!("{}.{name}", search.importer?.name.qualified)),
            Request::Written { path, .. } => {
                let dotted = path.trim_start_matches('.');
                let Some(levels) = (path.len() - dotted.len()).checked_sub(1) else {
                    return Some(Found::Outside(external(dotted, top_of(dotted))));
                };
                let importer = search.importer?;
                let is_package = importer.file()?.file_stem()? == "__init__";
                let mut parts: Vec<_> = importer.name.qualified.split('.').collect();
                parts.truncate(parts.len().checked_sub(levels + usize::from(!is_package))?);
                parts.extend(Some(dotted).filter(|dotted| !dotted.is_empty()));
                module(search, &parts.join("."))
            }
        }
    }

    /// A body counts only for what it returns, where that is not declared, and for the fields that it sets.
    fn abridge(&self, texts: Vec<String>) -> String {
        let (text, mut kept) = (texts.concat(), String::new());
        let lines = indented_lines(&text);
        let mut rest = &lines[..];
        while let Some(&(indent, line)) = rest.first() {
            let (mut head, mut end) = (1, 1);
            if let Some(indent) = indent.filter(|_| line.trim_start().trim_start_matches("async ").starts_with("def "))
            {
                end += rest[1..].iter().take_while(|(inner, _)| inner.is_none_or(|inner| inner > indent)).count();
                head = end_of_head(&rest[..end]).unwrap_or(end);
            }
            let is_declared = rest[..head].iter().any(|(_, line)| line.contains("->"));
            let counts = |line: &str| {
                line.trim_start().starts_with("self.") && line.contains([':', '='])
                    || !is_declared && ["return ", ":rtype", "# type:"].iter().any(|word| line.contains(word))
            };
            let is_dropped = head < end && !rest[head..end].iter().any(|(_, line)| counts(line));
            kept.extend(rest[..if is_dropped { head } else { end }].iter().flat_map(|(_, line)| [line, "\n"]));
            if is_dropped {
                kept.insert_str(kept.len() - 1, " ...");
            }
            rest = &rest[end..];
        }
        kept
    }
}

/// Each line with its indentation, if it may start a statement.
fn indented_lines(text: &str) -> Vec<(Option<usize>, &str)> {
    let mut quotes = None;
    let lines = text.lines().map(str::trim_end).map(|line| {
        let (code, was_in_text) = (line.trim_start(), quotes.is_some());
        if let Some(marks) = quotes.or_else(|| ["\"\"\"", "'''"].into_iter().find(|marks| line.contains(marks)))
            && line.matches(marks).count() % 2 == 1
        {
            quotes = quotes.xor(Some(marks));
        }
        let starts = !was_in_text && !code.is_empty() && !code.starts_with(['#', ')', ']', '}']);
        (starts.then_some(line.len() - code.len()), line)
    });
    lines.collect()
}

/// How many lines the head of a function has, if its body starts on the next.
fn end_of_head(lines: &[(Option<usize>, &str)]) -> Option<usize> {
    let mut depth = 0;
    let last = lines.iter().position(|(_, line)| {
        depth += line.matches(['(', '[']).count() as isize - line.matches([')', ']']).count() as isize;
        depth <= 0
    })?;
    (lines[last].1.ends_with(':') && !lines[last].1.contains('#')).then_some(last + 1)
}

fn top_of(dotted: &str) -> &str {
    dotted.split('.').next().unwrap_or_default()
}

/// The standard library's source has few types, so built-in declarations come before it.
fn module(search: &Search, dotted: &str) -> Option<Found<Module>> {
    let (top, name) = (top_of(dotted), external(dotted, top_of(dotted)));
    if top.is_empty() || Language::named("python")?.rules.prelude.packages.contains(&top) {
        return None;
    }
    if let Some(text) = STANDARD.get(dotted) {
        return Some(Module::built_in(text, name));
    }
    let environment = search.importer.map_or_else(|| environment(search), |it| Some(it.environment.clone()));
    let environment = environment.unwrap_or_default();
    let declared = || FRAMEWORKS.get(dotted).or(FRAMEWORKS.has_below(dotted).then_some("")).map(Source::BuiltIn);
    let source =
        environment.is_absolute().then(|| installed(search, &environment, dotted)).flatten().or_else(declared)?;
    Some(Found::Module(Module { source, name, environment }))
}

/// A framework's own declarations join its source, and so stubs from elsewhere do not count for that module.
fn installed(search: &Search, environment: &Path, dotted: &str) -> Option<Source> {
    let (top, declared) = (top_of(dotted), FRAMEWORKS.get(dotted));
    let (sites, disk, path) = (sites(search, environment), search.disk, dotted.replace('.', "/"));
    let stubs = format!("{top}-stubs{}", &path[top.len()..]);
    let typesheds = sites.iter().flat_map(|site| TYPESHEDS.iter().filter_map(|typeshed| disk.has(site, typeshed)));
    let standard = typesheds.chain(standard_library(search, environment)).map(|folder| (folder, &path));
    let paths = [&stubs, &path].into_iter().skip(usize::from(declared.is_some()));
    let installed = paths.flat_map(|path| sites.iter().map(move |site| (site.clone(), path)));
    let places: Vec<_> = standard.chain(installed).collect();
    let mut files = places.iter().flat_map(|(folder, path)| MODULE_FILES.map(|end| (folder, format!("{path}{end}"))));
    Some(match files.find_map(|(folder, file)| disk.has(folder, &file)) {
        Some(file) if file.extension()? == "py" => {
            Source::Files(vec![file], declared.or(SUPPLEMENTS.get(dotted)).unwrap_or(""))
        }
        Some(stub) => Source::Files(vec![stub], ""),
        // A namespace package has only submodules.
        None => {
            places.iter().find_map(|(folder, path)| disk.has(folder, path)).map(|_| Source::Files(Vec::new(), ""))?
        }
    })
}

/// The one that `tql.toml` names, the nearest in the project, or the active one.
fn environment(search: &Search) -> Option<PathBuf> {
    let disk = search.disk;
    let is_environment =
        |folder: &PathBuf| ["pyvenv.cfg", "conda-meta"].iter().any(|it| disk.has(folder, it).is_some());
    let has_packages = |folder: &PathBuf| is_environment(folder) || is_site(search, folder);
    let homes = search.homes().take_while(|home| home.starts_with(search.settings.root()));
    let own = homes.flat_map(|home| ENVIRONMENTS.map(|name| home.join(name)));
    let active = ["VIRTUAL_ENV", "CONDA_PREFIX"].into_iter().filter_map(|name| search.machine()?.variable(name));
    let unnamed = own.chain(active).filter_map(|folder| disk.real(&folder)).filter(is_environment);
    let found = search.named().filter(has_packages).chain(unnamed).next()?;
    search.report("Python packages", &found);
    Some(found)
}

fn is_site(search: &Search, folder: &Path) -> bool {
    folder.ends_with("site-packages") || search.disk.list(folder).iter().any(|name| name.ends_with(".dist-info"))
}

/// The folders such as `lib/python3.13` in an installation, or `Lib` on Windows.
fn libraries(search: &Search, prefix: &Path) -> Vec<PathBuf> {
    let Some(lib) = search.disk.has(prefix, "lib") else { return search.disk.has(prefix, "Lib").into_iter().collect() };
    let names = search.disk.list(&lib);
    names.iter().filter(|name| name.starts_with("python") || name.starts_with("pypy")).map(|it| lib.join(it)).collect()
}

fn sites(search: &Search, environment: &Path) -> Vec<PathBuf> {
    if is_site(search, environment) {
        return vec![environment.to_owned()];
    }
    libraries(search, environment).iter().filter_map(|library| search.disk.has(library, "site-packages")).collect()
}

/// A conda environment has its own, and a virtual one names the Python that it was made from.
fn standard_library(search: &Search, environment: &Path) -> Option<PathBuf> {
    let disk = search.disk;
    let base = || {
        let config = disk.data(&disk.has(environment, "pyvenv.cfg")?, |text| {
            text.lines().find_map(|line| Some(line.strip_prefix("home")?.trim_start_matches([' ', '=']).trim().into()))
        });
        search.machine()?.real(Path::new(config.as_str()?.trim_end_matches("/bin")))
    };
    let own = libraries(search, environment);
    let of_base = std::iter::once_with(base).flatten().flat_map(|base| {
        own.iter().filter_map(move |library| Some(base.join(library.strip_prefix(environment).ok()?)))
    });
    let found = own.iter().cloned().chain(of_base).find(|library| disk.has(library, "os.py").is_some())?;
    search.report("Python's standard library", &found);
    Some(found)
}
