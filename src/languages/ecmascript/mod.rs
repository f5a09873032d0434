//! TypeScript and JavaScript: modules as Node, TypeScript, bundlers and package managers find them.

mod aliases;
mod exports;
mod finder;
mod globs;
mod imports;
mod tsconfig;
mod workspaces;

pub(super) use imports::Packages;
pub use imports::{is_node_module, npm_package};
pub use tsconfig::sought_configs;

use super::Language;
use super::rules::{Access, Constructors, Imports, Inference, Inheritance, Prelude, Protocols, Rules, Types};
use crate::model::Visibility;

pub(super) const BASE: Language = Language {
    family: "javascript",
    test_files: &["**/*.{test,spec}.*", "**/{__tests__,test,tests,spec}/**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"],
    queries: &["jsx", "typescript"],
    builtins: Some("typescript/builtins.d.ts"),
    rules: Rules {
        access: Access { top_level: Visibility::Private, ..Access::DEFAULT },
        imports: Imports {
            explicit_exports: true,
            default_export: Some("default"),
            automatic: true,
            ..Imports::DEFAULT
        },
        types: Types { erased: true, ..Types::DEFAULT },
        inheritance: Inheritance { prototypes: true, ..Inheritance::DEFAULT },
        constructors: Constructors { names: &["constructor"], ..Constructors::DEFAULT },
        prelude: Prelude {
            packages: &["global"],
            root_type: Some("Object"),
            tuple_type: Some("Array"),
            future_type: Some("Promise"),
            ..Prelude::DEFAULT
        },
        protocols: Protocols {
            call: Some("()"),
            index: Some("[]"),
            iteration: &["[Symbol.iterator]", "[next]"],
            ..Protocols::DEFAULT
        },
        ..Rules::DEFAULT
    },
    modules: &Packages,
    ..Language::new("typescript", grammar!("typescript", tree_sitter_typescript::LANGUAGE_TSX))
};

const TYPED: Rules = Rules { types: Types { inference: Inference::CommonSupertype, ..BASE.rules.types }, ..BASE.rules };

pub static TYPESCRIPT: Language = Language {
    extensions: &["ts", "mts", "cts"],
    queries: &["typescript"],
    rules: TYPED,
    grammar: grammar!("typescript", tree_sitter_typescript::LANGUAGE_TYPESCRIPT),
    ..BASE
};

pub static TSX: Language = Language { extensions: &["tsx"], rules: TYPED, ..BASE };

/// The TSX grammar reads JavaScript, and Flow annotations too, so one set of queries serves all three.
pub static JAVASCRIPT: Language = Language { name: "javascript", extensions: &["js", "jsx", "mjs", "cjs"], ..BASE };
