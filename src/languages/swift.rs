//! Swift. Which files make up a module is the build's secret, so all share one namespace and the nearest name wins.

use super::paths::{folders_above, join};
use super::{Import, Language, Located, Modules, Overloads, Project, Rules};
use crate::model::Visibility;

pub static SWIFT: Language = Language {
    extensions: &["swift"],
    test_files: &["**/*Tests/**/*.swift", "**/*Tests.swift"],
    queries: &["swift"],
    builtins: Some("swift/builtins.swift"),
    rules: Rules {
        top_level: Visibility::Internal,
        members: Visibility::Internal,
        implicit_this: true,
        shared_namespaces: true,
        argument_labels: true,
        unlisted_imports: true,
        overloads: Overloads::Inherited,
        constructor_names: &["init"],
        standard_packages: &["Swift"],
        class_type: Some("Metatype"),
        rest_type: Some("Array"),
        call_member: Some("callAsFunction"),
        index_member: Some("subscript"),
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
