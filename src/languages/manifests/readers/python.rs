//! Python's manifests. Their settings are `roots`, the folders that they put on the import path, and `test_globs`.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use serde_json::{Value, json};

use super::captured;
use crate::languages::manifests::{Contents, entries, items, strings};

/// Lists of requirements, or tables of such lists.
const LISTS: &[&str] = &[
    "/project/dependencies",
    "/project/optional-dependencies",
    "/dependency-groups",
    "/build-system/requires",
    "/tool/uv/dev-dependencies",
    "/tool/pdm/dev-dependencies",
];
/// Tables with a key for each dependency. The last two are a Pipfile's.
const TABLES: &[&str] = &["/tool/poetry/dependencies", "/tool/poetry/dev-dependencies", "/packages", "/dev-packages"];
const ROOTS: &[&str] = &[
    "/tool/setuptools/package-dir/",
    "/tool/setuptools/packages/find/where",
    "/tool/pdm/build/package-dir",
    "/tool/maturin/python-source",
    "/tool/uv/build-backend/module-root",
    "/tool/hatch/build/sources",
    "/tool/hatch/build/targets/wheel/sources",
    "/tool/pytest/ini_options/pythonpath",
    "/tool/pytest/pythonpath",
    "/tool/mypy/mypy_path",
    "/tool/pyright/extraPaths",
];

fn with_roots<'a>(contents: Contents, roots: impl IntoIterator<Item = &'a str>) -> Contents {
    let roots = roots.into_iter().unique().collect_vec();
    contents.with(if roots.is_empty() { Value::Null } else { json!({ "roots": roots }) })
}

/// Takes the values of pytest's `python_files`.
fn with_tests<'a>(mut contents: Contents, globs: impl IntoIterator<Item = &'a str>) -> Contents {
    let globs = globs.into_iter().flat_map(str::split_whitespace).filter(|glob| *glob != "*.py").collect_vec();
    if !globs.is_empty() {
        contents.settings["test_globs"] = json!(globs);
    }
    contents
}

/// The name that a requirement such as `requests[socks]>=2` starts with. An option or an address has none.
pub fn required(line: &str) -> Option<&str> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^\s*([[:alnum:]][\w.-]*)\s*(?:$|[\[(<>=!~;@#\\])|#egg=([\w.-]+)").expect("the regex is valid")
    });
    NAME.captures(line).and_then(|found| found.get(1).or(found.get(2))).map(|name| name.as_str())
}

pub fn pyproject(data: &Value) -> Contents {
    let at = |pointers: &'static [&str]| pointers.iter().filter_map(|pointer| data.pointer(pointer));
    let poetry = &data["tool"]["poetry"];
    let groups = entries(&poetry["group"]).chain(entries(&data["tool"]["hatch"]["envs"]));
    let groups = groups.map(|(_, group)| &group["dependencies"]).collect_vec();
    let keys = at(TABLES).chain(groups.iter().copied()).flat_map(entries).map(|(name, _)| name.as_str());
    let lists = at(LISTS).chain(groups.iter().copied().filter(|group| group.is_array()));
    let name = data["project"]["name"].as_str().or(poetry["name"].as_str());
    let wheels = at(&["/tool/hatch/build/targets/wheel/packages", "/tool/hatch/build/packages"]).flat_map(strings);
    let roots = at(ROOTS).flat_map(strings).chain(items(&poetry["packages"]).filter_map(|it| it["from"].as_str()));
    let roots = roots.chain(wheels.filter_map(|package| Some(package.rsplit_once('/')?.0)));
    let contents = Contents::new(name, lists.flat_map(strings).filter_map(required).chain(keys));
    let tests = at(&["/tool/pytest/ini_options/python_files", "/tool/pytest/python_files"]).flat_map(strings);
    with_tests(with_roots(contents, roots), tests)
}

pub fn requirements(text: &str) -> Contents {
    Contents::new(None, text.lines().filter_map(required))
}

/// `setup.cfg`, `tox.ini` and `pytest.ini`.
pub fn ini(text: &str) -> Contents {
    let (mut section, mut key) = ("", "");
    let (mut name, mut dependencies, mut roots, mut tests) = (None, Vec::new(), Vec::new(), Vec::new());
    for line in text.lines().filter(|line| !line.trim_start().starts_with(['#', ';'])) {
        let mut value = line.trim();
        if line.starts_with('[') {
            (section, key) = (value.trim_matches(['[', ']']), "");
        } else if !line.starts_with([' ', '\t'])
            && let Some((before, after)) = line.split_once(['=', ':'])
        {
            (key, value) = (before.trim(), after.trim());
        }
        match (section, key) {
            (_, "") => {}
            _ if value.is_empty() => {}
            ("metadata", "name") => name = Some(value),
            ("options.extras_require", _) | (_, "install_requires" | "tests_require" | "deps") => {
                dependencies.extend(required(value))
            }
            ("options", "package_dir") => roots.extend(value.strip_prefix('=').map(str::trim)),
            ("options.packages.find", "where") | (_, "pythonpath") => roots.extend(value.split_whitespace()),
            (_, "python_files") => tests.push(value),
            _ => {}
        }
    }
    with_tests(with_roots(Contents::new(name, dependencies), roots), tests)
}

/// What a `setup.py` writes as literals.
pub fn setup_script(text: &str) -> Contents {
    static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        [
            r#"(?s)\bsetup\(.*?\bname\s*=\s*["']([\w.-]+)["']"#,
            r#"(?i)(?:require\w*|deps|dependencies)["']?\s*[=:]\s*[\[{]((?:"[^"\n]*"|'[^'\n]*'|\[[^\]]*\]|[^\]}])*)"#,
            r#"["']([^"'\n]+)["']\s*(?:[^:\s]|$)"#,
            r#"package_dir\s*=\s*\{\s*(?:""|'')\s*:\s*["']([^"'\n]+)"#,
        ]
        .map(|pattern| Regex::new(pattern).expect("the regex is valid"))
    });
    let [name, lists, quoted, roots] = &*PATTERNS;
    if !text.contains("setuptools") && !text.contains("distutils") {
        return Contents::default();
    }
    let dependencies = captured(lists, text).into_iter().flat_map(|list| captured(quoted, list)).filter_map(required);
    // The folder is a root even if the script tells nothing more.
    with_roots(
        Contents::new(captured(name, text).first().copied(), dependencies),
        captured(roots, text).into_iter().chain([""]),
    )
}
