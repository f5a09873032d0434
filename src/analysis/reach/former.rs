//! What used a symbol or a file that is gone. The graph has no edge to it any more, so these are found by name.

use itertools::Itertools;

use crate::analysis::Codebase;
use crate::languages::{Language, camel_case, folder_of};
use crate::model::{EdgeKind, Evidence, FOLLOWED, Form, Kind, SiteFlags, is_compound};
use crate::snapshot::{Direction, Graph, SiteId, SiteView, SymbolId, SymbolView};
use crate::walk::{Links, POSSIBLE, Subject, Trace, module_path, relatives};

/// A name that the graph does not have.
#[derive(Clone, Debug)]
pub struct Absent {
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
}

/// A place that may have meant something that is gone.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    pub trace: Trace,
    /// It now leads nowhere in the project, and all the signs say that it meant what is gone.
    pub is_dangling: bool,
}

/// The uses of each of `absent`, found by name in one pass over the graph.
pub fn former_uses(code: Codebase<'_>, absent: &[&Absent]) -> Vec<Vec<Use>> {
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
    // A name that nothing defines any more is merely taken for an outside one.
    let is_presumed = |to: &SymbolView| to.kind() == Kind::External && site.evidence() == Evidence::Convention;
    let target = site.target().filter(|to| site.confidence() >= FOLLOWED && !is_presumed(to));
    let module = module_path(&gone.path)[0];
    let is_answered =
        |other: SiteView| other.confidence() >= FOLLOWED && other.target().is_some_and(|it| !is_presumed(&it));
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
