//! Vue, Svelte, Astro, MDX and HTML: markup that is read as the script which it amounts to.

mod markup;
mod mdx;
mod offered;
mod script;

use markup::Flavour;

use super::ecmascript::{BASE, Packages, TYPESCRIPT};
use super::markdown::MARKDOWN;
use super::modules::{file_above, nearest_ending};
use super::rules::{Imports, Rules};
use super::templates::Folders;
use super::{Depth, Import, Language, Located, Modules, Project};

const COMPONENT: Language = Language {
    depth: Depth::Scope,
    queries: &["markup", "jsx", "typescript"],
    builtins: None,
    scripts: Some(&TYPESCRIPT),
    rules: Rules { imports: Imports { files_are_components: true, ..BASE.rules.imports }, ..BASE.rules },
    modules: &Components,
    ..BASE
};

pub static VUE: Language = Language {
    name: "vue",
    extensions: &["vue"],
    queries: &["vue", "markup", "jsx", "typescript"],
    prepare: |text| Flavour::Vue.script(text).into(),
    ..COMPONENT
};

pub static SVELTE: Language = Language {
    name: "svelte",
    extensions: &["svelte"],
    prepare: |text| Flavour::Svelte.script(text).into(),
    ..COMPONENT
};

pub static ASTRO: Language =
    Language { name: "astro", extensions: &["astro"], prepare: |text| Flavour::Astro.script(text).into(), ..COMPONENT };

pub static MDX: Language = Language {
    name: "mdx",
    extensions: &["mdx"],
    queries: &["mdx", "markup", "jsx", "typescript"],
    document: Some(&MARKDOWN),
    prepare: |text| Flavour::Mdx.script(text).into(),
    ..COMPONENT
};

pub static HTML: Language = Language {
    name: "html",
    extensions: &["html", "htm"],
    test_files: &["**/{__tests__,test,tests,spec}/**/*.html"],
    queries: &["html", "markup", "jsx", "typescript"],
    rules: BASE.rules,
    modules: &Pages,
    prepare: |text| Flavour::Html.script(text).into(),
    ..COMPONENT
};

struct Components;

impl Modules for Components {
    fn locate(&self, project: &dyn Project, import: &Import) -> Vec<Located> {
        Packages.locate(project, import)
    }

    fn is_offered(&self, project: &dyn Project, to: &str, exporter: &str) -> bool {
        Packages.is_offered(project, to, exporter)
    }

    /// Build tools offer every Vue file of a `components` folder to templates without an import.
    fn implicit(&self, project: &dyn Project, name: &Import) -> Option<Located> {
        let file = name.from.ends_with(".vue").then(|| format!("{}.vue", name.path))?;
        let is_offered = |found: &Located| matches!(found, Located::File(path) if path.contains("components/"));
        offered::by_folders(project, name).or_else(|| nearest_ending(project, name.from, &file).filter(is_offered))
    }
}

struct Pages;

impl Modules for Pages {
    /// The `src` of a script is a URL, which starts at the page or at a served folder above it.
    fn locate(&self, project: &dyn Project, import: &Import) -> Vec<Located> {
        let path = import.path.split('?').next().unwrap_or_default();
        match path.split_once("//") {
            Some((_, address)) => vec![Located::outside(address, address.split('/').next().unwrap_or(address))],
            None if Language::of(path).is_some_and(|it| it.name == HTML.name || it.template.is_some()) => {
                Folders.locate(project, import)
            }
            None if path.starts_with('/') || path.ends_with(".js") && !path.starts_with('.') => {
                file_above(project, import.from, path).into_iter().collect()
            }
            None => Packages.locate(project, import),
        }
    }
}

impl Language {
    pub fn is_html(&self) -> bool {
        self.name == HTML.name
    }
}
