//! C#: namespaces that any file may add to.

use itertools::Itertools;

use super::manifests::{Ecosystem, Format, Manifest, items};
use super::modules::Using;
use super::rules::{
    Access, Calls, Constructors, Inference, Members, Namespaces, Overloads, Prelude, Protocols, Rules, Scopes, Types,
};
use super::{Import, Language, Located, Modules, Project, folder_of};
use crate::model::Visibility;

pub static CSHARP: Language = Language {
    extensions: &["cs"],
    test_files: &["**/*{Test,Tests}.cs", "**/*.{Test,Tests,UnitTests}/**/*.cs"],
    queries: &["csharp"],
    builtins: Some("csharp/builtins.cs"),
    rules: Rules {
        access: Access { top_level: Visibility::Internal, members: Visibility::Private, enforced: true },
        scopes: Scopes { implicit_this: true, ..Scopes::DEFAULT },
        namespaces: Namespaces { shared: true, nested: true, open: true, ..Namespaces::DEFAULT },
        types: Types { inference: Inference::CommonSupertype, nominal: true, named_by_arity: true, ..Types::DEFAULT },
        members: Members { extension_functions: true, ..Members::DEFAULT },
        calls: Calls { overloads: Overloads::Inherited, named_arguments: true, ..Calls::DEFAULT },
        constructors: Constructors {
            primary: true,
            unnameable: true,
            capitalised_calls: false,
            ..Constructors::DEFAULT
        },
        prelude: Prelude {
            packages: &["System"],
            root_type: Some("object"),
            rest_type: Some("Array"),
            ..Prelude::DEFAULT
        },
        protocols: Protocols { index: Some("this[]"), ..Protocols::DEFAULT },
        ..Rules::DEFAULT
    },
    modules: &Projects,
    ..Language::new("csharp", grammar!("csharp", tree_sitter_c_sharp::LANGUAGE))
};

struct Projects;

impl Modules for Projects {
    /// VB.NET's code does not write the root namespace of its project, and so is filed without it.
    fn locate(&self, project: &dyn Project, import: &Import) -> Vec<Located> {
        let path = import.path;
        let below =
            |root| path.strip_prefix(root).and_then(|rest| rest.strip_prefix('.').or(rest.is_empty().then_some("")));
        match roots(project).filter_map(below).min_by_key(|below| below.len()) {
            Some(below) => vec![Located::Rooted(path.to_owned(), below.to_owned())],
            None => vec![Located::Namespace(path.to_owned())],
        }
    }

    fn implicit(&self, project: &dyn Project, name: &Import) -> Option<Located> {
        roots(project).any(|root| root == name.path).then(|| Located::Rooted(name.path.to_owned(), String::new()))
    }

    /// The project's root namespace, and then the folders below it.
    fn default_namespace(&self, project: &dyn Project, file: &str) -> Option<String> {
        let manifests = project.manifests();
        let manifest = manifests.above(file, Format::Csproj).next()?;
        let root = manifest.settings()["namespace"].as_str().or(manifest.name())?;
        let folders = folder_of(file).strip_prefix(manifest.folder())?.split('/').filter(|it| !it.is_empty());
        Some(std::iter::once(root).chain(folders).join(".").replace(['-', ' '], "_"))
    }

    /// The `<Using>` items of the file's project, and of the `Directory.Build.props` above that. In VB.NET also the root
    /// namespace and those around it, as the file lies in them.
    fn usings<'p>(&self, project: &'p dyn Project, file: &str) -> Vec<Using<'p>> {
        let manifests = project.manifests();
        let files = manifests.above(file, Format::Csproj).take(1).chain(manifests.above(file, Format::BuildProps));
        let of_manifest = |manifest: &'p Manifest| {
            let root = manifest.settings()["root"].as_str().unwrap_or_default();
            let around = root.rmatch_indices('.').map(|(dot, _)| &root[..dot]);
            let roots = [root].into_iter().chain(around).filter(|path| !path.is_empty());
            let usings = items(&manifest.settings()["usings"]);
            let usings =
                usings.filter_map(|it| Some(Using { path: it["name"].as_str()?, alias: it["alias"].as_str() }));
            roots.map(|path| Using { path, alias: None }).chain(usings)
        };
        files.flat_map(of_manifest).collect()
    }
}

/// The root namespaces of the projects in VB.NET.
fn roots(project: &dyn Project) -> impl Iterator<Item = &str> {
    let manifests = project.manifests();
    let all = manifests.any_sets(Ecosystem::NuGet, "root").then(|| manifests.all(Ecosystem::NuGet));
    all.into_iter().flatten().filter_map(|manifest| manifest.settings()["root"].as_str())
}
