//! Solidity: imports by relative path, from the project's root, or from a package.

use super::modules::{file_above, file_beside, nearest_ending};
use super::{Depth, Import, Language, Located, Modules, Overloads, Project, Rules};
use crate::model::Visibility;

pub static SOLIDITY: Language = Language {
    depth: Depth::Scope,
    extensions: &["sol"],
    test_files: &["**/*.t.sol", "**/{test,tests}/**/*.sol"],
    queries: &["solidity"],
    rules: Rules {
        members: Visibility::Protected,
        implicit_this: true,
        last_base_first: true,
        overloads: Overloads::Inherited,
        constructor_names: &["constructor"],
        standard_packages: &["global"],
        ..Rules::DEFAULT
    },
    modules: &Sources,
    ..Language::new("solidity", grammar!("solidity", tree_sitter_solidity::LANGUAGE))
};

struct Sources;

impl Modules for Sources {
    fn locate(&self, project: &dyn Project, import: &Import) -> Vec<Located> {
        let Import { path, from, .. } = *import;
        if path.starts_with('.') {
            return file_beside(project, from, path).into_iter().collect();
        }
        let (package, rest) = path.split_once('/').unwrap_or((path, path));
        let remapped = || file_above(project, from, &format!("lib/{package}/src/{rest}"));
        let found = file_above(project, from, path).or_else(remapped).or_else(|| nearest_ending(project, from, path));
        vec![found.unwrap_or_else(|| Located::outside(&path.trim_end_matches(".sol").replace('/', "."), package))]
    }
}
