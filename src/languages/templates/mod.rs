//! Templates. Each is rewritten by a table to a script, which an existing grammar reads.
//!
//! ERB, Slim, Haml, Blade and Razor hold code of their host language, and become that. The Jinja family, FreeMarker,
//! Go's templates and Angular's have small languages of their own, and become the few forms that
//! `grammar-queries/template` knows.

mod script;
mod table;

use std::borrow::Cow;

pub use script::Script;
use table::Table;

use super::components::HTML;
use super::csharp::CSHARP;
use super::go::GO;
use super::modules::{file_beside, nearest_ending};
use super::php::PHP;
use super::ruby::RUBY;
use super::rules::{Rules, Scopes, Types};
use super::{Depth, Import, Language, Located, Modules, Project, folder_of};

/// The tables that a page may be written for, the most telling first.
const FOR_PAGES: [&str; 5] = ["thymeleaf", "freemarker", "go", "angular", "jinja"];

/// A template that holds code of the language `host`.
const fn within(host: &'static Language, name: &'static str, table: &'static str) -> Language {
    Language {
        name,
        template: Some(table),
        test_files: &[],
        builtins: None,
        scripts: Some(host),
        rules: Rules { scopes: Scopes { given: true, ..host.rules.scopes }, ..host.rules },
        ..*host
    }
}

pub static ERB: Language = Language {
    extensions: &["erb", "rhtml"],
    queries: &["erb", "ruby"],
    prepare: |text| RUBY.prepare(&in_place("erb", text)).into_owned().into(),
    ..within(&RUBY, "erb", "erb")
};

pub static SLIM: Language = Language {
    name: "slim",
    extensions: &["slim"],
    template: Some("slim"),
    prepare: |text| RUBY.prepare(&in_place("slim", text)).into_owned().into(),
    ..ERB
};

pub static HAML: Language = Language {
    name: "haml",
    extensions: &["haml"],
    template: Some("haml"),
    prepare: |text| RUBY.prepare(&in_place("haml", text)).into_owned().into(),
    ..ERB
};

pub static BLADE: Language = {
    let blade = within(&PHP, "php", "blade");
    let rules = Rules { types: Types { suggested_by_names: true, ..blade.rules.types }, ..blade.rules };
    Language { extensions: &["blade.php"], queries: &["blade", "php"], rules, ..blade }
};

pub static RAZOR: Language = Language {
    extensions: &["razor"],
    queries: &["razor", "csharp"],
    prepare: |text| in_place("razor", text),
    ..within(&CSHARP, "razor", "razor")
};

pub static RAZOR_VIEW: Language = Language { extensions: &["cshtml"], template: Some("cshtml"), ..RAZOR };

pub static XAML: Language = Language {
    extensions: &["xaml", "axaml"],
    queries: &["xaml", "csharp"],
    prepare: |text| in_place("xaml", text),
    ..within(&CSHARP, "xaml", "xaml")
};

/// It also reads the templates within pages and scripts.
pub static JINJA: Language = Language {
    depth: Depth::Scope,
    extensions: &["jinja", "jinja2", "j2", "njk"],
    template: Some("jinja"),
    queries: &["template"],
    modules: &Folders,
    prepare: |text| in_place("jinja", text),
    ..Language::new("jinja", grammar!("typescript", tree_sitter_typescript::LANGUAGE_TYPESCRIPT))
};

pub static TWIG: Language = Language { name: "twig", family: PHP.family, extensions: &["twig"], ..JINJA };

pub static LIQUID: Language = Language { name: "liquid", family: "liquid", extensions: &["liquid"], ..JINJA };

pub static GO_TEMPLATE: Language = Language {
    name: "gotemplate",
    family: GO.family,
    extensions: &["gohtml", "gotmpl"],
    template: Some("go"),
    prepare: |text| in_place("go", text),
    ..JINJA
};

impl Language {
    /// The table for the template that a page also is, if it looks like one.
    pub fn table_for_page(text: &str) -> Option<&'static str> {
        FOR_PAGES.into_iter().find(|table| Table::named(table).recognises(text))
    }

    /// The language that the templates within other files are read in.
    pub fn embedded_template() -> &'static Self {
        &JINJA
    }

    /// The language of a file such as `templates/mail.txt` or `page.tmpl`, whose name only says that it is a template.
    pub(super) fn of_unnamed_template(path: &str, text: &str) -> Option<&'static Self> {
        // Fluent's translations have this ending too.
        if path.ends_with(".ftl") || path.ends_with(".ftlh") {
            return Some(&HTML).filter(|page| page.has_grammar() && Table::named("freemarker").recognises(text));
        }
        let is_placed = folder_of(path).split('/').any(|folder| folder == "templates");
        let is_named = path.ends_with(".tmpl") || path.ends_with(".tpl");
        if !(is_placed || is_named) || !text.contains("{{") && !text.contains("{%") {
            return None;
        }
        let is_text = [".txt", ".xml", ".ics", ".rss"].iter().any(|ending| path.ends_with(ending));
        let language = match Table::named("go").recognises(text) {
            true => Some(&GO_TEMPLATE),
            false => (is_text || text.contains("{%")).then_some(&JINJA),
        };
        language.filter(|language| language.has_grammar())
    }
}

fn in_place<'t>(table: &str, text: &'t str) -> Cow<'t, str> {
    Script::read(table, text, 0..text.len(), "").in_place(text).into()
}

/// A template names another by its path from any folder of templates.
pub(super) struct Folders;

impl Modules for Folders {
    fn locate(&self, project: &dyn Project, import: &Import) -> Vec<Located> {
        let path = import.path.strip_prefix('@').and_then(|rest| rest.split_once('/')).map_or(import.path, |it| it.1);
        let found = nearest_ending(project, import.from, path).or_else(|| file_beside(project, import.from, path));
        found.into_iter().collect()
    }
}
