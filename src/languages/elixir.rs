//! Elixir: modules are global, whichever file declares them.

use super::{Depth, Import, Language, Located, Modules, Overloads, Project, Rules};

pub static ELIXIR: Language = Language {
    depth: Depth::Scope,
    extensions: &["ex", "exs"],
    test_files: &["**/*_test.exs", "**/test/**/*.{ex,exs}"],
    queries: &["elixir"],
    rules: Rules {
        shared_namespaces: true,
        global_modules: true,
        clauses: true,
        overloads: Overloads::Nearest,
        standard_packages: &["Kernel"],
        ..Rules::DEFAULT
    },
    modules: &Aliases,
    ..Language::new("elixir", grammar!("elixir", tree_sitter_elixir::LANGUAGE))
};

struct Aliases;

impl Modules for Aliases {
    fn locate(&self, _: &dyn Project, import: &Import) -> Vec<Located> {
        vec![match import.path {
            "__MODULE__" => Located::Enclosing(import.within.len()),
            alias if alias.starts_with(char::is_uppercase) => Located::Namespace(alias.to_owned()),
            atom => Located::outside(atom, atom),
        }]
    }

    fn implicit(&self, _: &dyn Project, name: &Import) -> Option<Located> {
        name.path.starts_with(char::is_uppercase).then(|| Located::Namespace(name.path.to_owned()))
    }
}
