//! CFML: a component is the class of its file. One grammar reads its script, and its tags once they are translated.

mod markup;
mod tags;

use itertools::Itertools;

use super::modules::{file_above, nearest_ending};
use super::paths::{file_name, folder_of, join};
use super::rules::{Constructors, Prelude, Rules, Scopes};
use super::{Depth, Import, Language, Located, Modules, Project};

pub static COMPONENT: Language = Language {
    depth: Depth::Scope,
    extensions: &["cfc", "cfs"],
    test_files: &["**/*{Test,Spec}.cfc", "**/{test,tests}/**/*.{cfc,cfm}"],
    queries: &["cfml"],
    rules: Rules {
        scopes: Scopes { implicit_this: true, ignores_case: true, ..Scopes::DEFAULT },
        constructors: Constructors { names: &["init"], capitalised_calls: false, ..Constructors::DEFAULT },
        prelude: Prelude { packages: &["cfml"], ..Prelude::DEFAULT },
        ..Rules::DEFAULT
    },
    modules: &Paths,
    translate: Some(tags::translate_component),
    ..Language::new("cfml", grammar!("cfml", tree_sitter_cfml::LANGUAGE_CFSCRIPT))
};

pub static PAGE: Language = Language { extensions: &["cfm", "cfml"], translate: Some(tags::translate), ..COMPONENT };

/// What a type may be besides a component.
const SIMPLE_TYPES: &str =
    "any array binary boolean component date function guid numeric query string struct uuid void xml";

/// A path starts at the file's folder, or at the web root or a mapping, which only the server knows.
struct Paths;

impl Modules for Paths {
    fn locate(&self, project: &dyn Project, import: &Import) -> Vec<Located> {
        let Import { path, from, .. } = *import;
        let is_page = [".cfm", ".cfml", ".cfs"].iter().any(|ending| path.to_ascii_lowercase().ends_with(ending));
        let page = || find(project, from, &if is_page { path.to_owned() } else { format!("{path}.cfm") });
        let component = || find(project, from, &format!("{}.cfc", path.replace('.', "/"))).map(Located::Class);
        component().or_else(|| page().map(Located::File)).into_iter().collect()
    }

    fn implicit(&self, project: &dyn Project, name: &Import) -> Option<Located> {
        let is_simple = SIMPLE_TYPES.split(' ').any(|simple| simple.eq_ignore_ascii_case(name.path));
        let path = (!is_simple).then(|| format!("{}.cfc", name.path.replace('.', "/")))?;
        find(project, name.from, &path).map(Located::Class)
    }
}

fn find(project: &dyn Project, from: &str, path: &str) -> Option<String> {
    let relative = path.trim_start_matches('/');
    let beside = (relative == path).then(|| in_any_case(project, &join(folder_of(from), path))).flatten();
    // A mapping stands for the first folder, so the rest has to tell the file.
    let mapped = relative.split_once('/').map(|(_, rest)| rest);
    let elsewhere = || {
        let ending = |path: &str| nearest_ending(project, from, path);
        let at_root = || mapped.filter(|rest| project.has_file(rest)).map(|rest| Located::File(rest.to_owned()));
        let found = file_above(project, from, relative).or_else(|| ending(relative).filter(|_| mapped.is_some()));
        found.or_else(|| ending(mapped.filter(|rest| rest.contains('/'))?)).or_else(at_root)
    };
    let above = || super::folders_above(from).find_map(|folder| in_any_case(project, &join(folder, relative)));
    beside.or_else(|| if let Some(Located::File(file)) = elsewhere() { Some(file) } else { above() })
}

/// Servers find `User.cfc` by `user` too.
fn in_any_case(project: &dyn Project, path: &str) -> Option<String> {
    if project.has_file(path) {
        return Some(path.to_owned());
    }
    let files = project.files_in(folder_of(path)).into_iter();
    files.filter(|file| file_name(file).eq_ignore_ascii_case(file_name(path))).exactly_one().ok().map(str::to_owned)
}
