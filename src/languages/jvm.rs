//! Java, Kotlin and Scala: one family, whose imports name packages wherever their files lie.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::rules::{
    Access, Calls, Closures, Constructors, Inference, Inheritance, MemberOrder, Members, Namespaces, Overloads,
    Prelude, Protocols, Rules, Scopes, Types,
};
use super::{Import, Language, Located, Modules, Project};
use crate::model::Visibility;

const RULES: Rules = Rules {
    access: Access { enforced: true, ..Access::DEFAULT },
    scopes: Scopes { implicit_this: true, ..Scopes::DEFAULT },
    namespaces: Namespaces { shared: true, open: true, ..Namespaces::DEFAULT },
    types: Types { inference: Inference::CommonSupertype, nominal: true, ..Types::DEFAULT },
    members: Members { bean_accessors: true, ..Members::DEFAULT },
    calls: Calls { overloads: Overloads::Inherited, ..Calls::DEFAULT },
    closures: Closures { functional_interfaces: true, ..Closures::DEFAULT },
    constructors: Constructors { primary: true, unnameable: true, ..Constructors::DEFAULT },
    ..Rules::DEFAULT
};

pub static JAVA: Language = Language {
    family: "jvm",
    extensions: &["java"],
    test_files: &["**/src/{test,*Test}/**/*.java", "**/*{Test,Tests}.java"],
    queries: &["java"],
    builtins: Some("java/builtins.java"),
    rules: Rules {
        access: Access { top_level: Visibility::Internal, members: Visibility::Internal, ..RULES.access },
        prelude: Prelude { packages: &["java"], root_type: Some("Object"), rest_type: Some("array"), ..RULES.prelude },
        protocols: Protocols { index: Some("get"), iteration: &["iterator", "next"], ..RULES.protocols },
        ..RULES
    },
    modules: &Packages,
    ..Language::new("java", grammar!("java", tree_sitter_java_orchard::LANGUAGE))
};

pub static KOTLIN: Language = Language {
    family: "jvm",
    extensions: &["kt", "kts"],
    test_files: &["**/src/{test,*Test}/**/*.kt", "**/*{Test,Tests}.kt"],
    queries: &["kotlin"],
    builtins: Some("kotlin/builtins.kt"),
    rules: Rules {
        types: Types { placeholders: true, ..RULES.types },
        members: Members { extension_functions: true, ..RULES.members },
        closures: Closures { receivers: true, trailing: true, ..RULES.closures },
        constructors: Constructors { names: &["constructor"], factories: true, ..RULES.constructors },
        prelude: Prelude {
            packages: &["kotlin", "java"],
            root_type: Some("Any"),
            rest_type: Some("Array"),
            ..RULES.prelude
        },
        calls: Calls { named_arguments: true, ..RULES.calls },
        protocols: Protocols { call: Some("invoke"), index: Some("get"), ..RULES.protocols },
        ..RULES
    },
    modules: &Packages,
    prepare: prepare_kotlin,
    ..Language::new("kotlin", grammar!("kotlin", tree_sitter_kotlin_ng::LANGUAGE))
};

pub static SCALA: Language = Language {
    family: "jvm",
    extensions: &["scala", "sc"],
    test_files: &["**/{test,it}/**/*.scala", "**/*{Test,Tests,Spec,Suite}.scala"],
    queries: &["scala"],
    builtins: Some("scala/builtins.scala"),
    rules: Rules {
        namespaces: Namespaces { chained: true, ..RULES.namespaces },
        types: Types { placeholders: true, ..RULES.types },
        inheritance: Inheritance { order: MemberOrder::LastBaseFirst, ..RULES.inheritance },
        members: Members { extension_functions: true, ..RULES.members },
        calls: Calls { optional_brackets: true, named_arguments: true, ..RULES.calls },
        constructors: Constructors { names: &["this"], factories: true, ..RULES.constructors },
        prelude: Prelude {
            packages: &["scala", "java"],
            root_type: Some("Any"),
            rest_type: Some("Seq"),
            ..RULES.prelude
        },
        protocols: Protocols { call: Some("apply"), ..RULES.protocols },
        ..RULES
    },
    modules: &Packages,
    ..Language::new("scala", grammar!("scala", tree_sitter_scala::LANGUAGE))
};

fn prepare_kotlin(text: &str) -> Cow<'_, str> {
    static CUT_OFF: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\s@(?:[^\s(]|\([^)]*\))*(?:\([^)]*)?\z").expect("the pattern is valid"));
    let (mut source, last_line) = (with_plain_ends(text), text.rfind('\n').unwrap_or(text.len()));
    // The scanner never returns from an annotation that the text ends in.
    if text[last_line..].contains('@')
        && let Some(annotation) = CUT_OFF.find_at(text, last_line)
    {
        source.to_mut().replace_range(annotation.range(), &" ".repeat(annotation.len()));
    }
    source
}

/// The grammar wants a `;` to end a body that is on one line, and a constructor on the line of its class.
fn with_plain_ends(text: &str) -> Cow<'_, str> {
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
