//! COBOL: programs, their sections, paragraphs and data, and the copybooks that they take in.
//!
//! The one grammar that exists is very large, and knows neither the free format nor `EXEC`. So the text is translated
//! for TypeScript's, as `grammar-queries/cobol` describes.

mod data;
mod procedure;
mod program;
mod targets;
mod tokens;

use itertools::Itertools;

use super::paths::{file_name, shared_depth};
use super::rules::{Prelude, Rules, Scopes};
use super::{Depth, Import, Language, Located, Modules, Project};

pub static COBOL: Language = Language {
    depth: Depth::Scope,
    extensions: &["cbl", "cob", "cobol", "cpy"],
    test_files: &["**/{test,tests}/**/*.{cbl,cob,CBL,COB}"],
    queries: &["cobol"],
    rules: Rules {
        scopes: Scopes { ignores_case: true, ..Scopes::DEFAULT },
        prelude: Prelude { packages: &["cobol"], ..Prelude::DEFAULT },
        ..Rules::DEFAULT
    },
    modules: &Copybooks,
    translate: Some(|text| program::Reader::translate(text)),
    ..Language::new("cobol", grammar!("cobol", tree_sitter_typescript::LANGUAGE_TYPESCRIPT))
};

struct Copybooks;

impl Modules for Copybooks {
    /// Only the build knows the libraries, so the nearest file of that name is meant.
    fn locate(&self, project: &dyn Project, import: &Import) -> Vec<Located> {
        let name = file_name(import.path);
        let stems = [name.to_owned(), name.to_uppercase(), name.to_lowercase()];
        let with_ending = |ending: &str| {
            let endings = [ending.to_owned(), ending.to_uppercase()];
            let names = stems.iter().cartesian_product(&endings).map(|(stem, ending)| format!("{stem}{ending}"));
            let files = names.unique().flat_map(|name| project.files_ending(&name));
            files.filter(|file| *file != import.from).max_set_by_key(|file| shared_depth(file, import.from))
        };
        let found = [".cpy", "", ".cbl", ".cob"].into_iter().map(with_ending).find(|files| !files.is_empty());
        found.into_iter().flatten().map(|file| Located::File(file.to_owned())).collect()
    }
}
