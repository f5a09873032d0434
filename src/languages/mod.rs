//! The languages that tql reads. Each is a grammar, query files, a few rules, and the way its imports find files.

/// A language's grammar, if the Cargo feature that builds it is on.
macro_rules! grammar {
    ($feature:literal, $grammar:path) => {
        cfg_select! {
            feature = $feature => Some(|| $grammar.into()),
            _ => None,
        }
    };
}

pub mod added;
mod arkts;
mod bash;
mod c;
mod cfml;
mod cobol;
mod components;
mod conventions;
mod csharp;
mod dart;
mod data;
mod ecmascript;
mod elixir;
mod erlang;
mod go;
mod hcl;
mod jvm;
mod lua;
mod manifests;
mod markdown;
mod mend;
mod modules;
mod mybatis;
mod nix;
mod pages;
mod pascal;
mod paths;
mod php;
mod prisma;
mod prose;
mod python;
mod r;
mod recognise;
mod ruby;
mod rules;
mod rust;
mod schemas;
mod solidity;
mod sql;
mod swift;
mod templates;
mod translation;
mod vbnet;
mod zig;

use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};

use itertools::Itertools;
use rust_embed::RustEmbed;

use added::Added;
pub use conventions::Conventions;
pub use ecmascript::{is_node_module, npm_package, sought_configs};
pub use go::dotted as go_package_name;
pub use manifests::{
    Catalog, Customs, Declaration, Declarations, Ecosystem, Format, Manifest, Manifests, Profile, Profiles, Reach,
    Reading, Requirements, Role, fold,
};
use mend::Mends;
pub use modules::{Elision, Import, Located, Modules, Project};
pub use pages::{Page, Pages};
pub use paths::{below, file_name, folder_of, folders_above, is_fixture, is_within, join, shared_depth};
pub use prose::is_prose;
pub use python::is_standard as is_python_module;
pub use ruby::camel_case;
pub use rules::{Labels, MemberOrder, Overloads, Rules};
pub use templates::Script;
pub use translation::Translation;

static ALL: &[&Language] = &[
    &python::PYTHON,
    &ecmascript::TYPESCRIPT,
    &ecmascript::TSX,
    &ecmascript::JAVASCRIPT,
    &rust::RUST,
    &php::PHP,
    &ruby::RUBY,
    &c::C,
    &c::CPP,
    &c::OBJC,
    &c::OBJCPP,
    &c::CUDA,
    &c::METAL,
    &swift::SWIFT,
    &dart::DART,
    &go::GO,
    &jvm::JAVA,
    &jvm::KOTLIN,
    &jvm::SCALA,
    &csharp::CSHARP,
    &components::VUE,
    &components::SVELTE,
    &components::ASTRO,
    &components::MDX,
    &components::HTML,
    &templates::ERB,
    &templates::SLIM,
    &templates::HAML,
    &templates::BLADE,
    &templates::RAZOR,
    &templates::RAZOR_VIEW,
    &templates::XAML,
    &templates::JINJA,
    &templates::TWIG,
    &templates::LIQUID,
    &templates::GO_TEMPLATE,
    &lua::LUA,
    &lua::LUAU,
    &bash::BASH,
    &r::R,
    &elixir::ELIXIR,
    &erlang::ERLANG,
    &zig::ZIG,
    &solidity::SOLIDITY,
    &pascal::PASCAL,
    &nix::NIX,
    &hcl::HCL,
    &vbnet::VBNET,
    &cobol::COBOL,
    &cfml::COMPONENT,
    &cfml::PAGE,
    &arkts::ARKTS,
    &prisma::PRISMA,
    &mybatis::MYBATIS,
    &markdown::MARKDOWN,
    &sql::SQL,
    &schemas::PROTOBUF,
    &schemas::GRAPHQL,
    &data::CSS,
    &data::YAML,
    &data::JSON,
    &data::TOML,
    &data::TEXT,
];

/// One language, read with one grammar.
pub struct Language {
    /// As the `language` field shows it. Several grammars may share one.
    pub name: &'static str,
    /// Languages of one family can use each other's symbols by name.
    pub family: &'static str,
    pub depth: Depth,
    pub extensions: &'static [&'static str],
    /// Globs, relative to the root, of files that are tests by convention.
    pub test_files: &'static [&'static str],
    /// Folders of `grammar-queries`. Where two patterns capture one node alike, the earlier wins.
    queries: &'static [&'static str],
    /// The file in `grammar-queries` that declares the standard types, written in the language itself.
    builtins: Option<&'static str>,
    /// The language of its scripts, whose standard types it has.
    pub scripts: Option<&'static Self>,
    /// The language of the prose around its code, in which it is read a second time.
    pub document: Option<&'static Self>,
    /// The table in `grammar-queries/templates` that rewrites it to a script.
    pub template: Option<&'static str>,
    pub rules: Rules,
    pub modules: &'static dyn Modules,
    grammar: Option<fn() -> tree_sitter::Language>,
    /// Blanks what the grammar cannot read. Every offset stays as it was.
    prepare: fn(&str) -> Cow<'_, str>,
    /// Writes the text anew for the grammar, where that is another language's.
    translate: Option<fn(&str) -> Translation>,
    dialect: fn(&str) -> Option<&'static Language>,
    added: Option<&'static Added>,
}

/// How much of a language tql understands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
pub enum Depth {
    /// Calls also follow types, inheritance and generics.
    #[strum(to_string = "full resolution")]
    Full,
    /// Symbols, imports, metrics, and the calls that scopes and imports explain.
    #[strum(to_string = "scope and import")]
    Scope,
    /// What the `tags.scm` of an added grammar finds: symbols, and uses that lead to their namesakes.
    #[strum(to_string = "names")]
    Names,
    /// Symbols to list and search. A file at this depth is a document or data, not code.
    #[strum(to_string = "outline")]
    Outline,
}

#[derive(RustEmbed)]
#[folder = "grammar-queries"]
struct GrammarQueries;

impl Language {
    /// The starting point of a definition.
    const fn new(name: &'static str, grammar: Option<fn() -> tree_sitter::Language>) -> Self {
        Self {
            name,
            family: name,
            depth: Depth::Full,
            extensions: &[],
            test_files: &[],
            queries: &[],
            builtins: None,
            scripts: None,
            document: None,
            template: None,
            rules: Rules::DEFAULT,
            modules: &modules::Namespaces,
            grammar,
            prepare: |text| Cow::Borrowed(text),
            translate: None,
            dialect: |_| None,
            added: None,
        }
    }

    /// Every language that has a grammar, whether or not this build includes it, and those that the user has added.
    pub fn all() -> &'static [&'static Self] {
        let all = added::languages();
        &all[..all.len() - 1]
    }

    /// The language of the files that are not parsed.
    pub fn text() -> &'static Self {
        &data::TEXT
    }

    /// All that the `language` field can show.
    pub fn names() -> Vec<&'static str> {
        added::languages().iter().map(|language| language.name).unique().collect()
    }

    pub fn is_text(&self) -> bool {
        std::ptr::eq(self, Self::text())
    }

    /// Whether it is for programs, and not for documents or data.
    pub fn is_code(&self) -> bool {
        self.depth != Depth::Outline
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        added::languages().iter().copied().find(|language| language.name == name)
    }

    /// The language that `text` is really in, where an extension is shared: a `.h` file may be C++.
    pub fn dialect(&'static self, text: &str) -> &'static Self {
        (self.dialect)(text).filter(|dialect| dialect.has_grammar()).unwrap_or(self)
    }

    /// A build can leave grammars out. Their files are then read as text.
    pub fn has_grammar(&self) -> bool {
        self.grammar.is_some() || self.added.is_some_and(|added| added.load().is_ok())
    }

    /// Why the library of an added grammar cannot be loaded.
    pub fn load_failure(&self) -> Option<&'static str> {
        self.added?.load().as_ref().err().map(String::as_str)
    }

    pub fn grammar(&self) -> tree_sitter::Language {
        let loaded = || self.added?.load().clone().ok();
        self.grammar.map(|grammar| grammar()).or_else(loaded).expect("only languages with a grammar are read")
    }

    /// The `tags.scm` that stands in for the query files of an added grammar.
    pub fn tags(&self) -> Option<&'static str> {
        self.added?.tags()
    }

    /// Whether a language of this family ignores case.
    pub fn may_ignore_case(family: &str) -> bool {
        static FAMILIES: LazyLock<Vec<&str>> =
            LazyLock::new(|| ALL.iter().filter(|it| it.rules.scopes.ignores_case).map(|it| it.family).collect());
        FAMILIES.contains(&family)
    }

    pub fn translate(&self, text: &str) -> Option<Translation> {
        self.translate.map(|translate| translate(text))
    }

    /// The text as the grammar should see it.
    pub fn prepare<'t>(&self, text: &'t str) -> Cow<'t, str> {
        (self.prepare)(text)
    }

    /// False for a debug build that has lost the folder which it reads them from.
    pub fn has_query_files() -> bool {
        GrammarQueries::iter().next().is_some()
    }

    /// A prepared text that has syntax errors, without the forms that the grammar is known to lack, if it has any.
    pub fn mend(&self, source: &str) -> Option<String> {
        static READ: PerLanguage<Vec<Mends>> = PerLanguage::empty();
        let read = |folder| {
            let path = format!("{folder}/mends.toml");
            embedded(&path).map(|text| toml::from_str(&text).unwrap_or_else(|error| panic!("{path}: {error}")))
        };
        let all = READ.get_or_init(self, || self.queries.iter().filter_map(read).collect());
        all.iter().fold(None, |mended, mends| mends.apply(mended.as_deref().unwrap_or(source)).or(mended))
    }

    /// The path and text of each of its query files.
    pub fn query_files(&self) -> Vec<(String, String)> {
        let mut files = self.added.map(Added::query_files).unwrap_or_default();
        for folder in self.queries {
            let mut paths: Vec<_> = GrammarQueries::iter()
                .filter(|path| folder_of(path).trim_end_matches("/frameworks") == *folder && path.ends_with(".scm"))
                .collect();
            paths.sort();
            files.extend(paths.into_iter().filter_map(|path| Some((path.to_string(), embedded(&path)?))));
        }
        files
    }

    /// Whether the patterns in a folder of this name are for it.
    pub fn reads_folder(&self, folder: &str) -> bool {
        self.name == folder || self.family == folder || self.queries.contains(&folder)
    }

    /// The source of its standard types.
    pub fn builtins(&self) -> String {
        self.builtins.and_then(embedded).unwrap_or_default()
    }

    /// A small number that no other language has.
    pub fn index(&self) -> usize {
        let shipped = || ALL.iter().position(|other| std::ptr::eq(*other, self)).unwrap_or_default();
        self.added.map_or_else(shipped, |added| added.index)
    }
}

impl std::fmt::Debug for Language {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.name)
    }
}

/// The text of every query file that tql ships.
pub fn all_query_files() -> impl Iterator<Item = String> {
    GrammarQueries::iter().filter(|path| path.ends_with(".scm")).filter_map(|path| embedded(&path))
}

pub fn embedded_paths() -> impl Iterator<Item = Cow<'static, str>> {
    GrammarQueries::iter()
}

pub fn embedded(path: &str) -> Option<String> {
    GrammarQueries::get(path).map(|file| String::from_utf8_lossy(&file.data).into_owned())
}

/// One value for each language, made on first use, so that an unused grammar costs nothing.
pub struct PerLanguage<T>(boxcar::Vec<OnceLock<T>>);

impl<T> PerLanguage<T> {
    pub const fn empty() -> Self {
        Self(boxcar::Vec::new())
    }

    pub fn get_or_init(&self, language: &Language, make: impl FnOnce() -> T) -> &T {
        let index = language.index();
        while self.0.get(index).is_none() {
            self.0.push(OnceLock::new());
        }
        self.0[index].get_or_init(make)
    }
}

/// Stores a language by its first extension, which means the same in builds with other grammars.
pub(crate) mod by_id {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Language, added};

    fn id_of(language: &Language) -> &'static str {
        language.added.map_or_else(|| *language.extensions.first().unwrap_or(&language.name), |added| &added.id)
    }

    pub fn serialize<S: Serializer>(language: &&'static Language, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(id_of(language))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<&'static Language, D::Error> {
        let id = String::deserialize(deserializer)?;
        added::languages().iter().copied().find(|language| id_of(language) == id).ok_or_else(|| D::Error::custom(id))
    }
}
