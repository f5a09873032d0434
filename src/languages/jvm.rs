//! Java, Kotlin and Scala: one family, whose imports name packages wherever their files lie.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Import, Language, Located, Modules, Overloads, Project, Rules};
use crate::model::Visibility;

const RULES: Rules = Rules {
    implicit_this: true,
    shared_namespaces: true,
    open_namespaces: true,
    functional_interfaces: true,
    bean_accessors: true,
    overloads: Overloads::Inherited,
    ..Rules::DEFAULT
};

pub static JAVA: Language = Language {
    family: "jvm",
    extensions: &["java"],
    test_files: &["**/src/{test,*Test}/**/*.java", "**/*{Test,Tests}.java"],
    queries: &["java"],
    builtins: Some("java/builtins.java"),
    rules: Rules {
        top_level: Visibility::Internal,
        members: Visibility::Internal,
        standard_packages: &["java"],
        root_type: Some("Object"),
        rest_type: Some("array"),
        index_member: Some("get"),
        ..RULES
    },
    modules: &Packages,
    ..Language::new("java", grammar!("java", tree_sitter_java::LANGUAGE))
};

pub static KOTLIN: Language = Language {
    family: "jvm",
    extensions: &["kt", "kts"],
    test_files: &["**/src/{test,*Test}/**/*.kt", "**/*{Test,Tests}.kt"],
    queries: &["kotlin"],
    builtins: Some("kotlin/builtins.kt"),
    rules: Rules {
        extension_functions: true,
        closure_receivers: true,
        constructor_names: &["constructor"],
        standard_packages: &["kotlin", "java"],
        root_type: Some("Any"),
        rest_type: Some("Array"),
        call_member: Some("invoke"),
        index_member: Some("get"),
        ..RULES
    },
    modules: &Packages,
    prepare: mend_kotlin,
    ..Language::new("kotlin", grammar!("kotlin", tree_sitter_kotlin_ng::LANGUAGE))
};

pub static SCALA: Language = Language {
    family: "jvm",
    extensions: &["scala", "sc"],
    test_files: &["**/{test,it}/**/*.scala", "**/*{Test,Tests,Spec,Suite}.scala"],
    queries: &["scala"],
    builtins: Some("scala/builtins.scala"),
    rules: Rules {
        extension_functions: true,
        optional_brackets: true,
        last_base_first: true,
        constructor_names: &["this"],
        standard_packages: &["scala", "java"],
        root_type: Some("Any"),
        rest_type: Some("Seq"),
        call_member: Some("apply"),
        ..RULES
    },
    modules: &Packages,
    ..Language::new("scala", grammar!("scala", tree_sitter_scala::LANGUAGE))
};

/// The grammar wants a `;` to end a body that is on one line, and a constructor on the line of its class.
fn mend_kotlin(text: &str) -> Cow<'_, str> {
    static SPOTS: LazyLock<Regex> = LazyLock::new(|| {
        let body = r"\b(?:class|object|interface)\b[^\n{]*\{ (?:\w+ )*(?:fun|val|var) [^\n]*[^;\s](?<end> )\}";
        let constructor = r"\bclass [^\n{(/]*\n(?:\s*[@/].*\n)*[ \t]*(?:@?\w+ )*constructor\b";
        Regex::new(&format!("{body}|{constructor}")).expect("the pattern is valid")
    });
    SPOTS.replace_all(text, |found: &Captures| match found.name("end") {
        Some(end) => format!("{};}}", &text[found.get_match().start()..end.start()]),
        None => found[0].replacen('\n', " ", 1),
    })
}

/// Package names start with a reversed domain, whose first part says nothing.
const DOMAINS: &[&str] = &["com", "org", "net", "io", "dev", "edu"];

struct Packages;

impl Modules for Packages {
    fn locate(&self, _: &dyn Project, import: &Import) -> Vec<Located> {
        // The members of a companion count as those of its class.
        vec![Located::Namespace(import.path.replace(".Companion.", "."))]
    }

    fn outside_package<'p>(&self, path: &'p str) -> &'p str {
        let has_domain = path.split('.').next().is_some_and(|first| DOMAINS.contains(&first));
        path.match_indices('.').nth(has_domain.into()).map_or(path, |(dot, _)| &path[..dot])
    }
}
