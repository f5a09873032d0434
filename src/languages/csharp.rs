//! C#: namespaces that any file may add to.

use itertools::Itertools;

use super::manifests::{Format, items};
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
    fn locate(&self, _: &dyn Project, import: &Import) -> Vec<Located> {
        vec![Located::Namespace(import.path.to_owned())]
    }

    /// The project's root namespace, and then the folders below it.
    fn default_namespace(&self, project: &dyn Project, file: &str) -> Option<String> {
        let manifests = project.manifests();
        let manifest = manifests.above(file, Format::Csproj).next()?;
        let root = manifest.settings()["namespace"].as_str().or(manifest.name())?;
        let folders = folder_of(file).strip_prefix(manifest.folder())?.split('/').filter(|it| !it.is_empty());
        Some(std::iter::once(root).chain(folders).join(".").replace(['-', ' '], "_"))
    }

    /// The `<Using>` items of the file's project, and of the `Directory.Build.props` above that.
    fn usings<'p>(&self, project: &'p dyn Project, file: &str) -> Vec<Using<'p>> {
        let manifests = project.manifests();
        let files = manifests.above(file, Format::Csproj).take(1).chain(manifests.above(file, Format::BuildProps));
        let usings = files.flat_map(|manifest| items(&manifest.settings()["usings"]));
        usings.filter_map(|it| Some(Using { path: it["name"].as_str()?, alias: it["alias"].as_str() })).collect()
    }
}
