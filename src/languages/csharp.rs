//! C#: namespaces that any file may add to.

use super::{Language, Overloads, Rules};
use crate::model::Visibility;

pub static CSHARP: Language = Language {
    extensions: &["cs"],
    test_files: &["**/*{Test,Tests}.cs", "**/*.{Test,Tests,UnitTests}/**/*.cs"],
    queries: &["csharp"],
    builtins: Some("csharp/builtins.cs"),
    rules: Rules {
        top_level: Visibility::Internal,
        members: Visibility::Private,
        implicit_this: true,
        shared_namespaces: true,
        nested_namespaces: true,
        open_namespaces: true,
        extension_functions: true,
        capitalised_functions: true,
        arity_names_types: true,
        overloads: Overloads::Inherited,
        standard_packages: &["System"],
        root_type: Some("object"),
        rest_type: Some("Array"),
        index_member: Some("this[]"),
        ..Rules::DEFAULT
    },
    ..Language::new("csharp", grammar!("csharp", tree_sitter_c_sharp::LANGUAGE))
};
