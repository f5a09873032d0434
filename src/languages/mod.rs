//! The languages that tql reads.

/// One language.
#[derive(Debug)]
pub struct Language {
    /// As the `language` field shows it. Several grammars may share one.
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// Globs, relative to the root, of files that are tests by convention.
    pub test_files: &'static [&'static str],
    grammar: fn() -> tree_sitter::Language,
}

static ALL: &[&Language] = &[&Language {
    name: "python",
    extensions: &["py"],
    test_files: &["**/test_*.py"],
    grammar: || tree_sitter_python::LANGUAGE.into(),
}];

impl Language {
    /// Every language in this build.
    pub fn all() -> &'static [&'static Self] {
        ALL
    }

    /// The language of a file, by its path.
    pub fn of(path: &str) -> Option<&'static Self> {
        let extension = path.rsplit_once('.')?.1;
        ALL.iter().copied().find(|language| language.extensions.contains(&extension))
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.iter().copied().find(|language| language.name == name)
    }

    /// The language that `text` is really in, where an extension is shared: a `.h` file may be C++.
    pub fn dialect(&'static self, _text: &str) -> &'static Self {
        self
    }

    pub fn grammar(&self) -> tree_sitter::Language {
        (self.grammar)()
    }
}

/// The files that say how modules are laid out: `tsconfig.json`, `go.mod` and the like.
#[derive(Debug, Default)]
pub struct Manifests {}

impl Manifests {
    pub fn is_manifest(_path: &str) -> bool {
        false
    }

    /// Takes `(path, text)` pairs. Each is parsed when first needed.
    pub fn new(_files: Vec<(String, String)>) -> Self {
        Self {}
    }
}
