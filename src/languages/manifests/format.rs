//! Which files are manifests, and of what.

use crate::languages::Language;
use crate::languages::paths::{file_name, folder_of};

/// A package manager, with the tools around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumCount, strum::EnumIter)]
pub enum Ecosystem {
    Npm,
    Python,
    Cargo,
    Go,
    Composer,
    NuGet,
    Gems,
    /// Gradle too. A dependency is known as `group:artifact`, and by either half.
    Maven,
    Pub,
    Cran,
}

/// A kind of manifest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    PackageJson,
    /// Also a `jsconfig.json`, and whatever either extends.
    Tsconfig,
    /// The packages of a pnpm, Lerna or Rush workspace.
    Workspace,
    Deno,
    /// A module of a HarmonyOS application.
    OhPackage,
    /// The config of a bundler, compiler or test runner, which may set aliases.
    Bundler,
    Pyproject,
    Requirements,
    /// `setup.cfg`, `tox.ini` or `pytest.ini`.
    PythonIni,
    SetupPy,
    Cargo,
    GoMod,
    GoWork,
    Composer,
    Csproj,
    /// A `Directory.Build.props` or `.targets`.
    BuildProps,
    Gemfile,
    Pom,
    Gradle,
    VersionCatalog,
    Pubspec,
    Description,
}

const SCRIPTS: &[&str] = &["js", "mjs", "cjs", "ts", "mts", "cts"];
/// The tools whose config is `TOOL.config.js`, or has more words in its name.
const TOOLS: &[&str] = &[
    "astro",
    "babel",
    "craco",
    "cypress",
    "electron",
    "esbuild",
    "farm",
    "jest",
    "metro",
    "next",
    "nuxt",
    "playwright",
    "quasar",
    "rolldown",
    "rollup",
    "rsbuild",
    "rslib",
    "rspack",
    "svelte",
    "tsdown",
    "vite",
    "vitest",
    "vue",
    "webpack",
    "wxt",
];
/// Folders that hold the configs of the package above them.
const CONFIG_FOLDERS: &[&str] = &["config", "configs", "build", "webpack", "scripts", "tools", "internals", "jest"];

impl Ecosystem {
    pub fn of(language: &Language) -> Option<Self> {
        Some(match language.family {
            "javascript" => Self::Npm,
            "python" => Self::Python,
            "rust" => Self::Cargo,
            "go" => Self::Go,
            "php" => Self::Composer,
            "csharp" => Self::NuGet,
            "ruby" => Self::Gems,
            "jvm" => Self::Maven,
            "dart" => Self::Pub,
            "r" => Self::Cran,
            _ => return None,
        })
    }

    /// One spelling for all that mean the same package.
    pub fn spelling(self, name: &str) -> String {
        match self {
            Self::Python => name.to_lowercase().replace(['_', '.'], "-"),
            Self::Cargo => name.replace('-', "_"),
            Self::Composer | Self::NuGet => name.to_lowercase(),
            _ => name.to_owned(),
        }
    }
}

impl Format {
    /// As far as a file's path tells.
    pub fn of(path: &str) -> Option<Self> {
        let name = file_name(path);
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
        let folder = || file_name(folder_of(path));
        Some(match (stem, ending) {
            ("package", "json") => Self::PackageJson,
            ("pnpm-workspace", "yaml") | ("lerna" | "rush", "json") => Self::Workspace,
            ("deno", "json" | "jsonc") | ("import_map", "json") => Self::Deno,
            ("oh-package", "json5") => Self::OhPackage,
            ("composer", "json") => Self::Composer,
            (_, "json") if stem.starts_with("tsconfig") || stem.starts_with("jsconfig") => Self::Tsconfig,
            ("", "babelrc") | (".babelrc" | "babel.config" | "jest.config" | "jest-e2e", "json") => Self::Bundler,
            _ if SCRIPTS.contains(&ending) && is_tool_config(stem, folder) => Self::Bundler,
            ("pyproject", "toml") | ("Pipfile", "") => Self::Pyproject,
            (_, "txt" | "in") if stem.contains("requirements") || folder() == "requirements" => Self::Requirements,
            ("setup", "cfg") | ("tox" | "pytest", "ini") => Self::PythonIni,
            ("setup", "py") => Self::SetupPy,
            ("Cargo", "toml") => Self::Cargo,
            ("go", "mod") => Self::GoMod,
            ("go", "work") => Self::GoWork,
            (_, "csproj" | "vbproj") => Self::Csproj,
            ("Directory.Build", "props" | "targets") => Self::BuildProps,
            ("Gemfile", "") | ("gems", "rb") | (_, "gemspec") => Self::Gemfile,
            ("pom", "xml") => Self::Pom,
            ("build", "gradle") | ("build.gradle", "kts") => Self::Gradle,
            (_, "toml") if stem.ends_with(".versions") => Self::VersionCatalog,
            ("pubspec", "yaml") => Self::Pubspec,
            ("DESCRIPTION", "") => Self::Description,
            _ => return None,
        })
    }

    /// The format of a file that is known to be a manifest. Only a tsconfig can have any name.
    pub fn of_manifest(path: &str) -> Self {
        Self::of(path).unwrap_or(Self::Tsconfig)
    }

    pub fn ecosystem(self) -> Ecosystem {
        match self {
            Self::PackageJson | Self::Tsconfig | Self::Workspace | Self::Deno | Self::Bundler => Ecosystem::Npm,
            Self::OhPackage => Ecosystem::Npm,
            Self::Pyproject | Self::Requirements | Self::PythonIni | Self::SetupPy => Ecosystem::Python,
            Self::Cargo => Ecosystem::Cargo,
            Self::GoMod | Self::GoWork => Ecosystem::Go,
            Self::Composer => Ecosystem::Composer,
            Self::Csproj | Self::BuildProps => Ecosystem::NuGet,
            Self::Gemfile => Ecosystem::Gems,
            Self::Pom | Self::Gradle | Self::VersionCatalog => Ecosystem::Maven,
            Self::Pubspec => Ecosystem::Pub,
            Self::Description => Ecosystem::Cran,
        }
    }

    /// The folder whose files the manifest at `path` is about.
    pub fn home(self, path: &str) -> &str {
        let is_aside = |folder: &&str| match (self, file_name(folder)) {
            (Self::Bundler, name) => CONFIG_FOLDERS.contains(&name) || name.starts_with('.'),
            (Self::Requirements, name) => name == "requirements",
            (Self::VersionCatalog, name) => name == "gradle",
            _ => false,
        };
        let mut folders = std::iter::successors(Some(folder_of(path)), |folder| Some(folder_of(folder)));
        folders.find(|folder| !is_aside(folder)).unwrap_or_default()
    }

    /// Whether it makes its folder a package, which code elsewhere can depend on.
    pub fn is_package(self) -> bool {
        use Format::*;
        matches!(self, PackageJson | Pyproject | SetupPy | Cargo | GoMod | Composer | Csproj | Pom | Gradle | Pubspec)
    }

    /// Whether a file of this name may as well be something else.
    pub(super) fn is_optional(self) -> bool {
        matches!(self, Self::Bundler | Self::SetupPy | Self::Requirements | Self::PythonIni)
    }
}

fn is_tool_config<'a>(stem: &str, folder: impl Fn() -> &'a str) -> bool {
    let tool = stem.split(['.', '-']).next().unwrap_or_default();
    stem.starts_with("webpack")
        || stem.contains(".conf") && TOOLS.contains(&tool)
        || matches!(stem, ".babelrc" | "config-overrides" | "vitest.workspace" | "vitest.shared" | "gatsby-node")
        || matches!((stem, folder()), ("main", ".storybook") | ("config", ".vitepress") | (_, "webpack"))
}
