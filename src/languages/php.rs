//! PHP: namespaces that files share, and `require` by relative path.

use super::paths::{folder_of, join};
use super::rules::{Constructors, Namespaces, Prelude, Protocols, Rules};
use super::{Import, Language, Located, Modules, Project};

pub static PHP: Language = Language {
    extensions: &["php", "phtml"],
    test_files: &["**/*Test.php", "**/{tests,Tests}/**/*.php"],
    queries: &["php"],
    builtins: Some("php/builtins.php"),
    rules: Rules {
        namespaces: Namespaces { shared: true, nested: true, named_like_types: true, ..Namespaces::DEFAULT },
        constructors: Constructors { names: &["__construct"], ..Constructors::DEFAULT },
        prelude: Prelude { packages: &["php"], tuple_type: Some("array_"), ..Prelude::DEFAULT },
        protocols: Protocols {
            call: Some("__invoke"),
            index: Some("offsetGet"),
            element: Some("current"),
            iteration: &["getIterator", "current"],
            missing_method: &["__call", "__callStatic"],
            missing_field: &["__get"],
            ..Protocols::DEFAULT
        },
        ..Rules::DEFAULT
    },
    modules: &Includes,
    ..Language::new("php", grammar!("php", tree_sitter_php::LANGUAGE_PHP))
};

struct Includes;

impl Modules for Includes {
    fn locate(&self, project: &dyn Project, import: &Import) -> Vec<Located> {
        if !import.path.contains(['.', '/']) {
            return vec![Located::Namespace(import.path.trim_matches('\\').replace('\\', "."))];
        }
        let mut places = [folder_of(import.from), ""].into_iter().map(|folder| join(folder, import.path));
        places.find(|file| project.has_file(file)).map(Located::File).into_iter().collect()
    }
}
