//! What a file takes from other packages, in the terms of its ecosystem.

use itertools::Itertools;

use super::packages::Packages;
use super::{ecosystem_of, is_under};
use crate::analysis::Text;
use crate::languages::{Ecosystem, is_node_module, is_python_module, npm_package};
use crate::model::{EdgeKind, SiteFlags};
use crate::snapshot::{FileView, SiteId, SiteView};

pub struct Import<'g> {
    pub site: SiteView<'g>,
    /// An npm package, a crate, a Go import path, or a dotted name of Python or PHP.
    pub module: String,
    /// The runtime has a module of that name.
    pub is_standard: bool,
    /// False where the code does not name the package, as for a member that a value inherits from it.
    pub is_written: bool,
}

/// In source order.
pub fn of<'g>(packages: &Packages<'g>, file: FileView<'g>) -> Vec<Import<'g>> {
    let Some(ecosystem) = ecosystem_of(file) else { return Vec::new() };
    let sites = file.sites().map(|id| packages.code.graph.site(SiteId(id))).filter(|site| site.channel().is_none());
    let (imports, uses): (Vec<_>, Vec<_>) = sites.partition(|site| site.edge() == EdgeKind::Imports);
    let outside = |site: &SiteView<'g>| site.target().and_then(|to| Some((to.package()?, to.qualified())));
    let import = |site: &SiteView<'g>, module: &str, is_standard| Import {
        site: *site,
        module: module.into(),
        is_standard,
        is_written: true,
    };
    let mut found = Vec::new();
    match ecosystem {
        Ecosystem::Npm => found.extend(imports.iter().filter_map(|site| {
            let written = site.name().rsplit('!').next()?.split('?').next()?;
            let name = if written.starts_with('#') { outside(site)?.0 } else { npm_package(written) };
            // An alias may lead to a file, under a name that only looks like a package's.
            let is_package = outside(site).is_some() || packages.named(ecosystem, name).is_some();
            let is_name = name.trim_start_matches('@').starts_with(|first: char| first.is_ascii_alphanumeric())
                && name.starts_with('@') == name.contains('/');
            (is_name && is_package && !name.contains([':', '$', '*'])).then(|| import(site, name, is_node_module(name)))
        })),
        Ecosystem::Go => {
            found.extend(imports.iter().map(|site| {
                import(site, site.name(), !site.name().split('/').next().unwrap_or_default().contains('.'))
            }))
        }
        Ecosystem::Python => {
            let names = uses.iter().filter(|site| site.flags().contains(SiteFlags::IMPORTED)).filter_map(outside);
            let names = names.map(|(_, name)| name).collect_vec();
            for site in imports.iter().filter(|site| !site.name().starts_with('.')) {
                // In `from google.cloud import storage`, only the whole name tells the distribution.
                let module = outside(site).map_or(site.name(), |(_, module)| module);
                let longer = names.iter().copied().filter(|name| is_under(name, module, '.'));
                let is_standard = is_python_module(module.split('.').next().unwrap_or_default());
                found.extend(longer.pad_using(1, |_| module).map(|module| import(site, module, is_standard)));
            }
        }
        Ecosystem::Cargo => {
            let text = Text::new(packages.code.text(file).unwrap_or_default());
            found.extend(imports.iter().chain(&uses).filter_map(|site| {
                let is_use = site.edge() == EdgeKind::Imports;
                let name = match outside(site) {
                    Some(("std", name)) if site.edge() == EdgeKind::References => unknown_root(&text, *site, name)?,
                    None if is_use && site.to().is_none() => root_of_use(&text, *site)?,
                    target => target?.0,
                };
                let root = name.replace('-', "_");
                let is_written = match is_use {
                    true => root_of_use(&text, *site) == Some(root.as_str()),
                    false => text.line(site.position().line).contains(&(root + "::")),
                };
                name.starts_with(char::is_lowercase).then(|| Import { is_written, ..import(site, name, false) })
            }));
        }
        _ => {
            let text = Text::new(packages.code.text(file).unwrap_or_default());
            found.extend(uses.iter().filter_map(|site| {
                let (package, name) = outside(site)?;
                let root = format!("{}\\", name.split('.').next()?);
                let is_written =
                    site.flags().contains(SiteFlags::IMPORTED) || text.line(site.position().line).contains(&root);
                Some(Import { is_written, ..import(site, name, package == "php" || !name.contains('.')) })
            }))
        }
    }
    found.sort_by_key(|import| import.site.position());
    found
}

/// A path whose start no manifest explains is taken for the prelude's. This is its start, if the site is one.
fn unknown_root<'n>(text: &Text, site: SiteView, name: &'n str) -> Option<&'n str> {
    let line = text.line(site.position().line);
    let (before, rest) = line.split_at(line.char_indices().nth(site.position().column.checked_sub(1)? as usize)?.0);
    // `collect::<Vec<_>>()` has type arguments, and is no path.
    (!before.ends_with(':') && !rest.strip_prefix(name)?.strip_prefix("::")?.starts_with('<')).then_some(name)
}

/// The first name of the `use` that a site lies in. The site has only the last.
fn root_of_use<'t>(text: &'t Text, site: SiteView) -> Option<&'t str> {
    let mut lines = (1..=site.position().line).rev().take(100).map(|number| text.line(number));
    let path = lines.find_map(|line| Some(line.split_once("use ")?.1))?;
    path.trim_start_matches(':').split([':', ';', ' ']).next()
}
