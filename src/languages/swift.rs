//! Swift. Which files make up a module is the build's secret, so all share one namespace and the nearest name wins.

use super::paths::{folders_above, join};
use super::rules::{
    Access, Calls, Constructors, Imports, Inference, Labels, Members, Namespaces, Overloads, Prelude, Protocols, Rules,
    Scopes, Types,
};
use super::{Import, Language, Located, Modules, Project};
use crate::model::Visibility;

pub static SWIFT: Language = Language {
    extensions: &["swift"],
    test_files: &["**/*Tests/**/*.swift", "**/*Tests.swift"],
    queries: &["swift"],
    builtins: Some("swift/builtins.swift"),
    rules: Rules {
        access: Access { top_level: Visibility::Internal, members: Visibility::Internal, enforced: true },
        scopes: Scopes { implicit_this: true, ..Scopes::DEFAULT },
        namespaces: Namespaces { shared: true, bridged: Some("c"), ..Namespaces::DEFAULT },
        imports: Imports { unlisted: true, ..Imports::DEFAULT },
        types: Types { inference: Inference::CommonSupertype, nominal: true, placeholders: true, ..Types::DEFAULT },
        members: Members { extends_library_types: true, implicit_type: true, ..Members::DEFAULT },
        calls: Calls { overloads: Overloads::Inherited, labels: Labels::All, ..Calls::DEFAULT },
        constructors: Constructors {
            names: &["init"],
            primary: true,
            unnameable: true,
            factories: true,
            ..Constructors::DEFAULT
        },
        prelude: Prelude {
            packages: &["Swift"],
            class_type: Some("Metatype"),
            rest_type: Some("Array"),
            ..Prelude::DEFAULT
        },
        protocols: Protocols { call: Some("callAsFunction"), index: Some("subscript"), ..Protocols::DEFAULT },
        ..Rules::DEFAULT
    },
    modules: &Targets,
    ..Language::new("swift", grammar!("swift", tree_sitter_swift::LANGUAGE))
};

struct Targets;

impl Modules for Targets {
    fn locate(&self, project: &dyn Project, import: &Import) -> Vec<Located> {
        let module = import.path.split('.').next().unwrap_or_default();
        let mut folders = folders_above(import.from).flat_map(|above| [join(above, "Sources"), above.to_owned()]);
        let own = folders.find_map(|folder| Some(join(&folder, module)).filter(|target| project.has_folder(target)));
        vec![own.map_or_else(|| Located::outside(import.path, module), Located::Folder)]
    }
}
