//! MSBuild's project files.

use itertools::Itertools;
use roxmltree::{Document, Node};
use serde_json::json;

use crate::languages::manifests::{Contents, Format};
use crate::languages::paths::file_name;

const REFERENCES: &[&str] = &["PackageReference", "ProjectReference", "FrameworkReference", "Reference"];
/// The namespaces that an SDK imports by itself, by the start of its name.
const IMPLICIT_USINGS: &[(&str, &str)] = &[
    ("Microsoft.NET.Sdk", "System System.Collections.Generic System.IO System.Linq System.Net.Http"),
    ("Microsoft.NET.Sdk", "System.Threading System.Threading.Tasks"),
    ("Microsoft.NET.Sdk.Web", "System.Net.Http.Json Microsoft.AspNetCore.Builder Microsoft.AspNetCore.Hosting"),
    ("Microsoft.NET.Sdk.Web", "Microsoft.AspNetCore.Http Microsoft.AspNetCore.Routing"),
    ("Microsoft.NET.Sdk.Web", HOSTING),
    ("Microsoft.NET.Sdk.Worker", HOSTING),
    ("Microsoft.NET.Sdk.BlazorWebAssembly", HOSTING),
];
const HOSTING: &str = "\
    Microsoft.Extensions.Configuration Microsoft.Extensions.DependencyInjection Microsoft.Extensions.Hosting \
    Microsoft.Extensions.Logging";

/// A project is known by its file's name, and depends on its SDK too. Its settings are its `usings`, its root
/// `namespace`, whether it is `sealed`: it takes code from nowhere but its folder and its references, and in VB.NET the
/// `root` that all its code lies in.
pub fn project(path: &str, format: Format, document: &Document) -> Contents {
    let elements = |name: &'static str| document.descendants().filter(move |node| node.tag_name().name() == name);
    let references = REFERENCES.iter().flat_map(|name| elements(name)).flat_map(included).map(name_of).collect_vec();
    let usings = elements("Using")
        .chain(elements("Import"))
        .flat_map(|using| included(using).map(move |name| json!({ "name": name, "alias": using.attribute("Alias") })));
    let is_standard = |file: &str| file.contains("MSBuildToolsPath") || file.contains("MSBuildExtensionsPath");
    let is_known =
        |import: Node| import.has_attribute("Include") || import.attribute("Project").is_some_and(is_standard);
    let is_sealed = elements("Import").all(is_known)
        && !elements("Compile").flat_map(included).any(|file| file.contains("..") || file.contains('$'))
        && !references.iter().any(|name| name.contains(['*', '$', '@']));
    let sdk = document.root_element().attribute("Sdk").and_then(|sdk| sdk.split('/').next());
    // The switch is often set in a file further up, so only turning it off counts.
    let is_off = elements("ImplicitUsings").any(|switch| matches!(switch.text(), Some("disable" | "false")));
    let implicit = IMPLICIT_USINGS.iter().filter(|(start, _)| !is_off && sdk.is_some_and(|sdk| sdk.starts_with(start)));
    let usings = usings.chain(implicit.flat_map(|(_, names)| names.split(' ')).map(|name| json!({ "name": name })));
    let namespace = elements("RootNamespace").find_map(|it| it.text());
    let mut settings = json!({ "usings": usings.collect_vec(), "sealed": is_sealed, "namespace": namespace });
    if path.ends_with(".vbproj") {
        let stated = elements("RootNamespace").next().map(|it| it.text().unwrap_or_default().trim());
        let default = || name_of(file_name(path)).replace(['-', ' '], "_");
        settings["root"] = json!(stated.filter(|it| !it.contains('$')).map_or_else(default, str::to_owned));
    }
    Contents::new((format == Format::Csproj).then(|| name_of(file_name(path))), references.into_iter().chain(sdk))
        .with(settings)
}

fn included<'a>(item: Node<'a, '_>) -> impl Iterator<Item = &'a str> + use<'a> {
    item.attribute("Include").into_iter().flat_map(|list| list.split(';')).map(str::trim)
}

/// `Core` for `..\Core\Core.csproj`, and for the assembly `Core, Version=1.0`.
fn name_of(reference: &str) -> &str {
    let file = reference.rsplit(['/', '\\', ')']).next().filter(|file| !file.is_empty()).unwrap_or(reference);
    file.split(',').next().unwrap_or(file).trim_end_matches(".csproj").trim_end_matches(".vbproj")
}
