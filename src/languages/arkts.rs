//! ArkTS: TypeScript with components, whose packages `oh-package.json5` describes.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use super::ecmascript::{Packages, TYPESCRIPT};
use super::manifests::Format;
use super::rules::{Imports, Members, Rules};
use super::{Depth, Import, Language, Located, Modules, Project, folder_of, join};

const ENDINGS: [&str; 9] = ["", ".ets", ".ts", ".d.ets", ".d.ts", ".js", "/index.ets", "/Index.ets", "/index.ts"];

pub static ARKTS: Language = Language {
    name: "arkts",
    depth: Depth::Scope,
    extensions: &["ets"],
    test_files: &["**/*.test.ets", "**/src/{test,ohosTest}/**/*.ets"],
    queries: &["arkts", "typescript"],
    builtins: None,
    scripts: Some(&TYPESCRIPT),
    rules: Rules {
        imports: Imports { automatic: false, ..TYPESCRIPT.rules.imports },
        members: Members { extension_functions: true, ..TYPESCRIPT.rules.members },
        ..TYPESCRIPT.rules
    },
    modules: &Harmony,
    prepare: mark_blocks,
    grammar: grammar!("arkts", tree_sitter_arkts::LANGUAGE),
    ..TYPESCRIPT
};

/// Puts a `;` into `=> { Row() { .. } }`, which the grammar may otherwise take for an object with a method.
fn mark_blocks(text: &str) -> Cow<'_, str> {
    static BLOCK: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)(=>\s*\{\s*)[ \t]([A-Z]\w*\()").expect("the regex is valid"));
    BLOCK.replace_all(text, "$1;$2")
}

struct Harmony;

impl Modules for Harmony {
    fn locate(&self, project: &dyn Project, import: &Import) -> Vec<Located> {
        let Import { path, from, .. } = *import;
        // The system's own modules have no slash, as in `@ohos.router`.
        if ["@ohos.", "@kit.", "@system.", "@hms.", "@arkts."].iter().any(|start| path.starts_with(start)) {
            return vec![Located::outside(path, path)];
        }
        let place = if path.starts_with('.') { Some(join(folder_of(from), path)) } else { in_module(project, import) };
        let file =
            place.and_then(|place| ENDINGS.iter().map(|it| format!("{place}{it}")).find(|it| project.has_file(it)));
        file.map_or_else(|| Packages.locate(project, import), |file| vec![Located::File(file)])
    }
}

/// The place that a path means in a module which the importer's depends on.
fn in_module(project: &dyn Project, &Import { path, from, .. }: &Import) -> Option<String> {
    let manifests = project.manifests();
    let slash = path.match_indices('/').nth(path.starts_with('@').into());
    let (package, rest) = path.split_at(slash.map_or(path.len(), |(slash, _)| slash));
    let folder = manifests.declaration(from, Format::OhPackage.ecosystem(), package)?.1.folder.as_ref()?;
    let main = || manifests.at(&join(folder, "oh-package.json5"))?.settings()["main"].as_str();
    Some(join(folder, if rest.is_empty() { main().unwrap_or_default() } else { &rest[1..] }))
}
