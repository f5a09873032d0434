//! What still uses a symbol or a file that is gone.
//!
//! The graph that had it tells which uses meant it. Only a use that was written since is judged by its name.

use std::sync::Arc;

use itertools::Itertools;

use super::twins::Twins;
use crate::analysis::{Codebase, Version};
use crate::languages::{Language, camel_case, folder_of};
use crate::model::{EdgeKind, Evidence, FOLLOWED, Form, Kind, SiteFlags, is_compound};
use crate::snapshot::{Direction, Graph, SiteId, SiteView, SymbolId, SymbolView};
use crate::walk::{Links, POSSIBLE, Subject, Trace, module_path, relatives, sites_at};

/// A name that the graph does not have.
#[derive(Clone)]
pub struct Absent {
    /// A version that may have had it.
    pub then: Option<Arc<Version>>,
    pub path: String,
    pub name: String,
    pub qualified: String,
    pub kind: Kind,
}

impl Absent {
    /// The qualified name of what it was a member of.
    pub(super) fn owner(&self) -> Option<&str> {
        self.qualified.strip_suffix(&self.name)?.strip_suffix('.').filter(|_| self.kind != Kind::File)
    }

    /// What it was, with its overloads, if that is known.
    fn former(&self) -> Option<(&Version, Vec<SymbolView<'_>>)> {
        let then = self.then.as_deref()?;
        let all = then.graph.file_at(&self.path)?.symbols().map(|id| then.graph.symbol(SymbolId(id)));
        let is_it = |it: &SymbolView| {
            if self.kind == Kind::File { it.kind() == Kind::File } else { it.qualified() == self.qualified }
        };
        Some((then, all.filter(is_it).collect_vec())).filter(|(_, found)| !found.is_empty())
    }
}

/// A place that may have meant something that is gone.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    pub trace: Trace,
    /// It now leads nowhere in the project, and all the signs say that it meant what is gone.
    pub is_dangling: bool,
}

/// The uses of each of `absent`.
pub fn former_uses(code: Codebase<'_>, absent: &[&Absent]) -> Vec<Vec<Use>> {
    let mut twins = Twins::new(code);
    let uses = |(gone, mut found): (&&Absent, Vec<Use>)| {
        let Some((then, symbols)) = gone.former() else { return found };
        let edges = symbols.iter().flat_map(|it| sites_at(&then.graph, it.id(), &EdgeKind::DEPENDS, Direction::In));
        let users = edges.filter(|site| site.confidence() >= FOLLOWED).collect_vec();
        // A use that meant something else says nothing, and one that was in doubt still is.
        found.retain_mut(|found| {
            let Some(old) = found.trace.site().and_then(|site| twins.former(then, code.graph.site(site))) else {
                return true;
            };
            found.is_dangling = false;
            !is_answered(old) || old.is_open() && !users.iter().any(|user| user.id() == old.id())
        });
        for site in users.into_iter().filter_map(|old| twins.present(then, old)) {
            let is_led_on = site
                .siblings()
                .chain([site])
                .any(|it| it.confidence() >= FOLLOWED && it.target().is_some_and(|to| leads_on(it, to, gone)));
            found.retain(|found| found.trace != Trace::Site(site.id()));
            found.push(Use { trace: Trace::Site(site.id()), is_dangling: !is_led_on });
        }
        found
    };
    absent.iter().zip(by_name(code, absent)).map(uses).collect()
}

/// Whether a use of what is gone has found something in its place: an inherited member, or the same in another file.
fn leads_on(site: SiteView, to: SymbolView, gone: &Absent) -> bool {
    match to.kind() {
        // Without the module, an import of it looks like one of an outside package.
        Kind::External => {
            !is_presumed(site, to) && !to.qualified().split(['.', '/']).contains(&module_path(&gone.path)[0])
        }
        Kind::File => gone.kind == Kind::File,
        _ => true,
    }
}

/// A name that nothing defines is merely taken for an outside one.
fn is_presumed(site: SiteView, to: SymbolView) -> bool {
    to.kind() == Kind::External && site.evidence() == Evidence::Convention
}

fn is_answered(site: SiteView) -> bool {
    site.confidence() >= FOLLOWED && site.target().is_some_and(|to| !is_presumed(site, to))
}

/// The uses that have the name of each of `absent`, found in one pass over the graph.
fn by_name(code: Codebase<'_>, absent: &[&Absent]) -> Vec<Vec<Use>> {
    let graph = code.graph;
    let names = absent.iter().map(|gone| used_names(gone)).collect_vec();
    let by_name = names.iter().enumerate().flat_map(|(at, names)| names.iter().map(move |name| (&**name, at)));
    let by_name = by_name.into_group_map();
    let links = Links::new(graph);
    let mut uses = absent.iter().map(|gone| words(&links, gone)).collect_vec();
    for file in graph.files().take_while(|_| !absent.is_empty() && !code.cancel.is_cancelled()) {
        for site in file.sites().map(|id| graph.site(SiteId(id))) {
            // An import is written as a path or a dotted name, and may end with what it takes from the module.
            let is_import = site.edge() == EdgeKind::Imports;
            let parts = site.name().split(|c| is_import && matches!(c, '.' | '/' | ':' | '"' | '\''));
            for &at in parts.filter_map(|name| by_name.get(name)).flatten() {
                uses[at].extend(
                    is_kin(file.language(), &absent[at].path).then(|| judge(graph, site, absent[at])).flatten(),
                );
            }
        }
    }
    uses
}

/// The words that name what is gone. While a namesake is left, a plain word in a string more likely means that.
fn words(links: &Links, gone: &Absent) -> Vec<Use> {
    let subject = Subject::gone(gone.kind, &gone.path, &gone.name);
    let is_telling = gone.kind == Kind::File || is_compound(&gone.name) || links.graph.named(&gone.name).is_empty();
    let mut found = Vec::new();
    links.mentions(&subject, &[EdgeKind::References], |mention| {
        let counts = mention.trace.form().is_some_and(|form| is_telling || form <= Form::Stray);
        found.extend(
            (counts && mention.confidence >= POSSIBLE).then_some(Use { trace: mention.trace, is_dangling: false }),
        );
    });
    found
}

fn is_kin(language: &str, path: &str) -> bool {
    Language::named(language).zip(Language::of(path)).is_some_and(|(one, other)| one.family == other.family)
}

/// What code writes to use it: for a file, the name of its module, and for a field also accessors that may be generated.
fn used_names(gone: &Absent) -> Vec<String> {
    let own = if gone.kind == Kind::File { module_path(&gone.path)[0] } else { &gone.name };
    let has_accessors =
        gone.kind == Kind::Field && Language::of(&gone.path).is_some_and(|it| it.rules.members.bean_accessors);
    let accessors = ["get", "is", "set", "with"].iter().filter(|_| has_accessors);
    accessors.map(|prefix| format!("{prefix}{}", camel_case(own))).chain([own.to_owned()]).collect()
}

/// Whether a site with the name of what is gone may have meant it.
fn judge(graph: &Graph, site: SiteView<'_>, gone: &Absent) -> Option<Use> {
    let found = |is_dangling| Some(Use { trace: Trace::Site(site.id()), is_dangling });
    let is_member = site.flags().contains(SiteFlags::MEMBER);
    let (user, home) = (site.file(), graph.file_at(&gone.path));
    let is_home = home.is_some_and(|home| home.id() == user.id());
    let target = site.target().filter(|_| is_answered(site));
    let module = module_path(&gone.path)[0];
    match target {
        // A parameter or a local variable has the name, or the use has a target beside an unknown one.
        None if site.flags().contains(SiteFlags::LOCAL) && !is_member => None,
        None if gone.kind != Kind::File && site.to().is_none() && site.siblings().any(is_answered) => None,
        _ if gone.kind == Kind::File
            && site.edge() != EdgeKind::Imports
            && !site.flags().contains(SiteFlags::IMPORTED) =>
        {
            None
        }
        // Without the module, an import of it looks like one of an outside package.
        Some(outside) if outside.kind() == Kind::External => {
            let names_module = outside.qualified().split(['.', '/']).contains(&module);
            if names_module {
                found(home.is_none() && gone.kind != Kind::File)
            } else {
                is_home.then(|| found(false))?
            }
        }
        // What it overrode or shadowed now gets its calls.
        Some(other) => {
            let took_over = if gone.owner().is_some() { inherits(graph, gone, other.parent()?) } else { is_home };
            let takes_from_home = home.is_some_and(|home| home.symbol() == other.id());
            (took_over || takes_from_home).then(|| found(takes_from_home))?
        }
        None if gone.kind == Kind::File => found(true),
        None if gone.owner().is_some() => {
            let user_name = graph.symbol(site.from()).qualified();
            let is_sibling = is_home && user_name.rsplit_once('.').map(|(owner, _)| owner) == gone.owner();
            (is_member || is_home).then(|| found(is_sibling))?
        }
        None => {
            let mut imports =
                user.sites().map(|id| graph.site(SiteId(id))).filter(|site| site.edge() == EdgeKind::Imports);
            let sees_module = imports.any(|import| match home {
                Some(home) => import.to() == Some(home.symbol()),
                None => import.name().split(|c: char| !c.is_alphanumeric() && c != '_').contains(module),
            });
            let is_neighbour = folder_of(user.path()) == folder_of(&gone.path);
            found(sees_module || (!is_member && (is_home || is_neighbour)))
        }
    }
}

/// Whether the class that held `gone` is, or inherits from, `base`.
fn inherits(graph: &Graph, gone: &Absent, base: SymbolId) -> bool {
    let Some(owner) = gone.owner().and_then(|owner| owner.rsplit('.').next()) else { return false };
    relatives(graph, graph.named(owner), Direction::Out).contains(base.0)
}
