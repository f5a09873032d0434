//! Which language a file is in: by its extension, its name, or the program that its first line names.

use super::{Language, file_name, mybatis};

/// Files that are code by their name alone, and the extension that they would have.
const NAMES: &[(&str, &str)] = &[
    ("rb", "Rakefile rakefile Gemfile Guardfile Capfile Thorfile Vagrantfile Podfile Fastfile Appfile Brewfile"),
    ("rb", "Berksfile Dangerfile Appraisals Steepfile .irbrc .pryrc .simplecov"),
    ("py", "SConstruct SConscript wscript"),
    ("js", "Jakefile"),
    ("sh", "PKGBUILD APKBUILD .bashrc .bash_profile .bash_aliases .bash_logout"),
    ("r", ".Rprofile"),
];
/// Further extensions, and the usual one of their language.
const ALIASES: &[(&str, &str)] = &[("rb", "jbuilder podspec thor"), ("py", "wsgi ipynb")];
/// Programs without their version, and the extension of what they run.
const INTERPRETERS: &[(&str, &str)] = &[
    ("py", "python pypy ipython uv"),
    ("js", "node nodejs zx javascript"),
    ("ts", "deno bun tsx ts-node typescript"),
    ("sh", "sh bash dash ash ksh"),
    ("rb", "ruby jruby"),
    ("php", "php"),
    ("lua", "lua luajit"),
    ("r", "rscript r"),
    ("exs", "elixir"),
    ("erl", "escript"),
    ("swift", "swift"),
    ("kts", "kotlin kscript"),
    ("sc", "scala scala-cli"),
    ("dart", "dart"),
    ("rs", "rust-script"),
];
/// What makes a script, or is about one, and may start like one.
const TEMPLATES: &str = "ejs hbs mustache in tmpl tpl template tt txt sample example snap";

impl Language {
    /// The language of a file, as far as its path tells.
    pub fn of(path: &str) -> Option<&'static Self> {
        let name = file_name(path);
        let by_extension = |(_, extension): (&str, &str)| {
            let extension = extension.to_ascii_lowercase();
            Self::with_extension(&extension).or_else(|| Self::listed(ALIASES, &extension))
        };
        let mut added = Self::all().iter().copied().take_while(|language| language.added.is_some());
        let language = added.find(|language| language.extensions.iter().any(|file_type| is_of_type(name, file_type)));
        let language = language.or_else(|| by_extension(name.rsplit_once('.')?)).or_else(|| Self::listed(NAMES, name));
        let language = if name.ends_with(".blade.php") { Self::with_extension("blade.php") } else { language };
        // What it is filled with may be a secret.
        language.filter(|language| language.template.is_none() || !name.starts_with(".env"))
    }

    /// The language of a file that holds `text`.
    pub fn of_text(path: &str, text: &str) -> Option<&'static Self> {
        let extension = file_name(path).rsplit_once('.').map_or("", |(_, extension)| extension);
        // A notebook's script names its kernel on the first line.
        match Self::of(path).filter(|_| !extension.eq_ignore_ascii_case("ipynb")) {
            Some(language) => Some(language.dialect(text)),
            None if extension == "xml" && mybatis::is_mapper(text) => Some(&mybatis::MYBATIS),
            None if let Some(template) = Self::of_unnamed_template(path, text) => Some(template),
            None if lists(TEMPLATES, extension) => None,
            // As a script, its values would be signatures.
            None if extension == "env" || file_name(path).starts_with(".env") => None,
            None => Self::listed(INTERPRETERS, &interpreter(text)?.to_ascii_lowercase()),
        }
    }

    fn with_extension(extension: &str) -> Option<&'static Self> {
        Self::all().iter().copied().find(|language| language.extensions.contains(&extension))
    }

    fn listed(table: &[(&str, &str)], word: &str) -> Option<&'static Self> {
        Self::with_extension(table.iter().find(|(_, words)| lists(words, word))?.0)
    }
}

/// A grammar names its files by their whole names or by their extensions, which may have several parts.
fn is_of_type(name: &str, file_type: &str) -> bool {
    let parts = name.len().checked_sub(file_type.len()).and_then(|start| name.split_at_checked(start));
    parts.is_some_and(|(start, end)| end.eq_ignore_ascii_case(file_type) && (start.is_empty() || start.ends_with('.')))
}

fn lists(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

/// The program on a `#!` line, past launchers such as `env` and their options, and without its version.
fn interpreter(text: &str) -> Option<&str> {
    let words = text.strip_prefix("#!")?.lines().next()?.split_ascii_whitespace();
    let mut programs = words.filter(|word| !word.starts_with('-') && !word.contains('=')).map(file_name);
    let program = programs.find(|program| !lists("env npx busybox xcrun", program))?;
    Some(program.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.'))
}
