//! Dart: libraries with their parts, and `package:` paths.

use super::paths::{folder_of, join, shared_depth};
use super::{Import, Language, Located, Modules, Project, Rules};

pub static DART: Language = Language {
    extensions: &["dart"],
    test_files: &["**/*_test.dart", "**/{test,integration_test}/**/*.dart"],
    queries: &["dart"],
    builtins: Some("dart/builtins.dart"),
    rules: Rules {
        implicit_this: true,
        explicit_exports: true,
        unlisted_imports: true,
        standard_packages: &["dart"],
        root_type: Some("Object"),
        call_member: Some("call"),
        index_member: Some("[]"),
        ..Rules::DEFAULT
    },
    modules: &Packages,
    ..Language::new("dart", grammar!("dart", tree_sitter_dart::LANGUAGE))
};

struct Packages;

impl Modules for Packages {
    fn locate(&self, project: &dyn Project, import: &Import) -> Vec<Located> {
        if let Some(library) = import.path.strip_prefix("dart:") {
            return vec![Located::outside(&format!("dart.{library}"), "dart")];
        }
        let Some((package, path)) = import.path.strip_prefix("package:").and_then(|rest| rest.split_once('/')) else {
            return vec![Located::File(join(folder_of(import.from), import.path))];
        };
        let own =
            project.manifests().named("pubspec.yaml").filter(|pubspec| package_name(&pubspec.text) == Some(package));
        vec![match own.max_by_key(|pubspec| shared_depth(&pubspec.path, import.from)) {
            Some(pubspec) => Located::File(join(pubspec.folder(), &join("lib", path))),
            None => Located::outside(package, package),
        }]
    }
}

fn package_name(pubspec: &str) -> Option<&str> {
    let value = pubspec.lines().find_map(|line| line.strip_prefix("name:"))?;
    Some(value.split_whitespace().next()?.trim_matches(['"', '\'']))
}
