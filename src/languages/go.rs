//! Go: a package is a folder, and `go.mod` files say which import paths lead to which folders.

use super::manifests::{Ecosystem::Go, Format, entries};
use super::paths::{folder_of, is_fixture, join, shared_depth};
use super::rules::{
    Constructors, Inference, Inheritance, MemberOrder, Members, Namespaces, Prelude, Protocols, Rules, Types,
};
use super::{Import, Language, Located, Modules, Project};

pub static GO: Language = Language {
    extensions: &["go"],
    test_files: &["**/*_test.go"],
    queries: &["go"],
    builtins: Some("go/builtins.go"),
    rules: Rules {
        namespaces: Namespaces { shared: true, ..Namespaces::DEFAULT },
        types: Types { inference: Inference::Uniform, ..Types::DEFAULT },
        inheritance: Inheritance {
            order: MemberOrder::ShallowestFirst,
            class_overrides: false,
            structural_interfaces: true,
            ..Inheritance::DEFAULT
        },
        members: Members { package_extensions: true, ..Members::DEFAULT },
        constructors: Constructors { capitalised_calls: false, ..Constructors::DEFAULT },
        prelude: Prelude {
            packages: &["builtin", "slices", "maps", "iter", "sync/atomic", "cmp"],
            rest_type: Some("slice"),
            ..Prelude::DEFAULT
        },
        protocols: Protocols { index: Some("_index"), iteration: &["_range", "1"], ..Protocols::DEFAULT },
        ..Rules::DEFAULT
    },
    modules: &Packages,
    ..Language::new("go", grammar!("go", tree_sitter_go::LANGUAGE))
};

/// The folders of the standard library that have packages below them.
const STANDARD_FOLDERS: &str = "\
    archive compress container crypto database debug encoding go hash html image index io log math mime net os path \
    regexp runtime sync syscall testing text time unicode";

struct Packages;

impl Modules for Packages {
    fn locate(&self, project: &dyn Project, import: &Import) -> Vec<Located> {
        let is_package = |folder: &String| project.files_in(folder).iter().any(|file| file.ends_with(".go"));
        vec![match folders(project, import).into_iter().find(is_package) {
            Some(folder) => Located::Namespace(format!("/{folder}")),
            None => Located::outside(&dotted(import.path), import.path).unless(lookalikes(project, import)),
        }]
    }

    /// Commands and external tests share a folder with a package, but none of its names.
    fn namespace(&self, path: &str, package: &str) -> String {
        let is_apart = package == "main" || package.ends_with("_test") && path.ends_with("_test.go");
        if is_apart { format!("/{} {package}", folder_of(path)) } else { format!("/{}", folder_of(path)) }
    }

    /// Only a generic function can hand a type back, and few standard packages have any.
    fn is_closed(&self, package: &str) -> bool {
        let generic = ["sync", "errors", "unique", "weak", "unsafe", "C"].iter().chain(GO.rules.prelude.packages);
        !package.contains('.') && !generic.into_iter().any(|other| *other == package)
    }

    fn package_files(&self, project: &dyn Project, namespace: &str) -> Vec<String> {
        let files = project.files_in(namespace.trim_start_matches('/')).into_iter();
        files.filter(|file| file.ends_with(".go") && !file.ends_with("_test.go")).map(str::to_owned).collect()
    }
}

/// The folders that an import path may stand for, likeliest first.
fn folders(project: &dyn Project, import: &Import) -> Vec<String> {
    let Import { path, from, .. } = *import;
    if path.starts_with('.') {
        return vec![join(folder_of(from), path)];
    }
    let manifests = project.manifests();
    let own = manifests.above(from, Format::GoMod).next();
    let replacers = manifests.above(from, Format::GoWork).take(1).chain(own);
    let replaced = replacers.flat_map(|manifest| entries(&manifest.settings()["replaced"]));
    let replaced = replaced.filter_map(|(name, folder)| Some((name.as_str(), folder.as_str()?.to_owned())));
    let modules = manifests.all(Go).iter().filter(|module| !is_fixture(&module.path, from));
    let mut modules: Vec<_> = modules.filter_map(|module| Some((module.name()?, module.folder().to_owned()))).collect();
    modules.sort_by_key(|(_, folder)| std::cmp::Reverse(shared_depth(folder, from)));
    let mut roots: Vec<_> = replaced.chain(modules).collect();
    roots.sort_by_key(|(prefix, _)| std::cmp::Reverse(prefix.len()));
    let below = |(prefix, folder): &(&str, String)| {
        let rest = path.strip_prefix(prefix).filter(|rest| rest.is_empty() || rest.starts_with('/'))?;
        Some(join(folder, rest))
    };
    let mut folders: Vec<_> = roots.iter().filter_map(below).collect();
    // With the `go.mod` above the root, only the end of the path can be recognised.
    if own.is_none() && path.split('/').next().is_some_and(|host| host.contains('.')) {
        let endings = path.match_indices('/').skip(2).map(|(slash, _)| path[slash + 1..].to_owned());
        folders.extend([join("src", path), path.to_owned()].into_iter().chain(endings));
    }
    folders
}

/// The files of a folder that ends as an import path does, if that is neither standard nor required.
fn lookalikes(project: &dyn Project, &Import { path, from, .. }: &Import) -> Vec<String> {
    let manifests = project.manifests();
    let mut modules = path.match_indices('/').map(|(slash, _)| &path[..slash]).chain([path]);
    let is_standard = STANDARD_FOLDERS.split(' ').any(|folder| path.split('/').next() == Some(folder));
    if is_standard || modules.any(|module| manifests.any_declares(Go, module)) {
        return Vec::new();
    }
    let root = manifests.above(from, Format::GoMod).next().map_or("", |module| module.folder());
    let folders =
        path.match_indices('/').map(|(slash, _)| join(root, &path[slash..])).filter(|it| it != folder_of(from));
    folders.map(|folder| Packages.package_files(project, &folder)).find(|files| !files.is_empty()).unwrap_or_default()
}

/// An outside path with `.` between its parts, ending in the name that the package has by convention.
pub fn dotted(path: &str) -> String {
    let is_version = |part: &str| part.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok());
    // An API group's package is called after its version, a module never is, and modules start at `v2`.
    let path = path.rsplit_once('/').filter(|(_, last)| is_version(last) && *last != "v1").map_or(path, |(p, _)| p);
    let (above, last) = path.rsplit_once('/').unwrap_or(("", path));
    let mut pieces = last.split(['.', '-']).filter(|piece| !matches!(*piece, "go" | "golang"));
    let name = pieces.next().unwrap_or(last);
    if above.is_empty() { name.to_owned() } else { format!("{}.{name}", above.replace('/', ".")) }
}
