//! VB.NET: C#'s projects, namespaces and types, in another syntax. No sound grammar exists for that, so it is translated
//! for TypeScript's, which also writes each type after its name.

mod declarations;
mod expressions;
mod reader;
mod statements;
mod tokens;

use super::csharp::CSHARP;
use super::rules::{Access, Calls, Constructors, Namespaces, Protocols, Rules, Scopes};
use super::{Depth, Language};
use crate::model::Visibility;

const SHARED: Rules = CSHARP.rules;

pub static VBNET: Language = Language {
    name: "vbnet",
    depth: Depth::Scope,
    extensions: &["vb"],
    test_files: &["**/*{Test,Tests}.vb", "**/*.{Test,Tests,UnitTests}/**/*.vb"],
    queries: &["vbnet"],
    builtins: None,
    scripts: Some(&CSHARP),
    rules: Rules {
        access: Access { members: Visibility::Public, ..SHARED.access },
        scopes: Scopes { ignores_case: true, ..SHARED.scopes },
        namespaces: Namespaces { imported_whole: true, rooted: true, ..SHARED.namespaces },
        calls: Calls { by_naming: true, ..SHARED.calls },
        constructors: Constructors { names: &["New"], primary: false, ..SHARED.constructors },
        protocols: Protocols { call: SHARED.protocols.index, ..SHARED.protocols },
        ..SHARED
    },
    grammar: grammar!("vbnet", tree_sitter_typescript::LANGUAGE_TYPESCRIPT),
    translate: Some(|text| reader::Reader::translate(text)),
    ..CSHARP
};
