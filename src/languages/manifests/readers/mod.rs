//! From the text of a manifest to what is kept of it.

pub(super) mod bundlers;
pub(super) mod declarations;
mod dotnet;
mod jvm;
mod npm;
mod others;
pub(super) mod profiles;
mod python;

use serde_json::{Map, Value};

use super::{Contents, Dependency, Format};

/// Why a text is no manifest. It never quotes the text.
type Fault = String;

const MAX_BYTES: usize = 4 << 20;

pub(super) fn read(path: &str, format: Format, text: &str) -> Result<Contents, Fault> {
    if text.len() > MAX_BYTES {
        return Err("it is larger than 4 MB".to_owned());
    }
    let Contents { name, dependencies, settings, files } = match format {
        Format::PackageJson | Format::OhPackage => npm::package(path, &json(text)?),
        Format::Tsconfig => npm::tsconfig(&json(text)?),
        Format::Workspace => npm::workspace(&if path.ends_with(".yaml") { yaml(text) } else { json(text) }?),
        Format::Deno => npm::deno(&json(text)?),
        Format::Bundler if path.ends_with(".json") || path.ends_with("rc") => bundlers::data(path, &json(text)?),
        Format::Bundler => bundlers::script(path, text),
        Format::Pyproject => python::pyproject(&toml(text)?),
        Format::Requirements => python::requirements(text),
        Format::PythonIni => python::ini(text),
        Format::SetupPy => python::setup_script(text),
        Format::Cargo => others::cargo(path, &toml(text)?),
        Format::GoMod | Format::GoWork => others::go(path, format, text)?,
        Format::Composer => others::composer(&json(text)?),
        Format::Csproj | Format::BuildProps => dotnet::project(path, format, &xml(text)?),
        Format::Gemfile => others::gems(text),
        Format::Pom => jvm::pom(&xml(text)?),
        Format::Gradle => jvm::gradle(path, text),
        Format::VersionCatalog => jvm::version_catalog(&toml(text)?),
        Format::Pubspec => others::pubspec(&yaml(text)?),
        Format::Description => others::description(text),
    };
    let spelled = |name: String| format.ecosystem().spelling(&name);
    let dependencies = dependencies.into_iter().map(|(name, dependency)| (spelled(name), dependency)).collect();
    Ok(Contents { name: name.map(spelled), dependencies, settings, files })
}

impl Contents {
    /// A package whose dependencies all come from a registry.
    fn new<T: Into<String>>(name: Option<&str>, dependencies: impl IntoIterator<Item = T>) -> Self {
        let dependencies = dependencies.into_iter().map(|name| (name.into(), Dependency::default())).collect();
        Self { name: name.map(str::to_owned), dependencies, ..Self::default() }
    }

    fn with(self, settings: Value) -> Self {
        Self { settings, ..self }
    }
}

/// A table of those of `keys` that `table` has.
fn picked(table: &Value, keys: &[&str]) -> Value {
    Value::Object(keys.iter().filter_map(|&key| Some((key.to_owned(), table.get(key)?.clone()))).collect::<Map<_, _>>())
}

fn invalid(notation: &str, line: Option<usize>) -> Fault {
    format!("it is not valid {notation}{}", line.map(|line| format!(" at line {line}")).unwrap_or_default())
}

/// It may have comments.
fn json(text: &str) -> Result<Value, Fault> {
    jsonc_parser::parse_to_serde_value(text, &jsonc_parser::ParseOptions::default())
        .map_err(|error| invalid("JSON", Some(error.line_display())))
}

fn toml(text: &str) -> Result<Value, Fault> {
    let line = |at: usize| text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
    toml::from_str(text).map_err(|error| invalid("TOML", error.span().map(|span| line(span.start))))
}

fn yaml(text: &str) -> Result<Value, Fault> {
    serde_yaml_ng::from_str(text).map_err(|error| invalid("YAML", error.location().map(|place| place.line())))
}

fn xml(text: &str) -> Result<roxmltree::Document<'_>, Fault> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(text, options)
        .map_err(|error| invalid("XML", Some(error.pos().row as usize)))
}

/// The first groups of a pattern's matches.
fn captured<'t>(pattern: &regex::Regex, text: &'t str) -> Vec<&'t str> {
    pattern.captures_iter(text).filter_map(|found| Some(found.get(1)?.as_str())).collect()
}
