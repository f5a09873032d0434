//! Python: packages, namespace packages and `src` layouts.

mod imports;
mod names;

pub use names::is_standard;
use std::borrow::Cow;

use itertools::Itertools;

use super::Language;
use super::rules::{Calls, Constructors, Imports, Prelude, Protocols, Rules, Scopes, Types};

pub static PYTHON: Language = Language {
    extensions: &["py", "pyi", "pyw"],
    test_files: &[
        "**/test_*.py",
        "**/*_test.py",
        "**/tests.py",
        "**/conftest.py",
        "**/{tests,tests[_-]*,*[_-]tests,e2e}/**/*.py",
    ],
    queries: &["python"],
    builtins: Some("python/builtins.pyi"),
    rules: Rules {
        scopes: Scopes { executed_definitions: true, ..Scopes::DEFAULT },
        types: Types { are_values: true, narrowed_by_assignment: true, ..Types::DEFAULT },
        calls: Calls { receiver_first: true, named_arguments: true, ..Calls::DEFAULT },
        constructors: Constructors { names: &["__init__", "__new__"], ..Constructors::DEFAULT },
        prelude: Prelude {
            packages: &[
                "builtins",
                "typing",
                "typing_extensions",
                "collections",
                "contextlib",
                "copy",
                "itertools",
                "functools",
                "weakref",
                "queue",
                "abc",
            ],
            root_type: Some("object"),
            class_type: Some("type"),
            tuple_type: Some("tuple"),
            keywords_type: Some("dict"),
            ..Prelude::DEFAULT
        },
        protocols: Protocols {
            call: Some("__call__"),
            index: Some("__getitem__"),
            descriptor: Some("__get__"),
            iteration: &["__iter__", "__next__"],
            missing_method: &["__getattr__"],
            missing_field: &["__getattr__"],
            ..Protocols::DEFAULT
        },
        imports: Imports { export_list: Some("__all__"), last_glob_wins: true, ..Imports::DEFAULT },
        ..Rules::DEFAULT
    },
    modules: &imports::Packages,
    prepare: within_scanner_limits,
    ..Language::new("python", grammar!("python", tree_sitter_python::LANGUAGE))
};

/// The grammar's scanner overruns its buffer at some 380 levels of indentation, which ends the process.
fn within_scanner_limits(text: &str) -> Cow<'_, str> {
    const DEEPEST: usize = 360;
    let is_too_deep = |line: &str| line.len() > DEEPEST && line.len() - line.trim_start().len() > DEEPEST;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    if std::iter::once(0).chain(ends).tuple_windows().all(|(start, end)| end - start <= DEEPEST)
        || !text.lines().any(is_too_deep)
    {
        return Cow::Borrowed(text);
    }
    let blanked = |line: &str| if is_too_deep(line) { " ".repeat(line.len() - 1) + "\n" } else { line.to_owned() };
    Cow::Owned(text.split_inclusive('\n').map(blanked).collect())
}
