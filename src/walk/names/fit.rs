//! How likely a site or a word is to mean a symbol whose key it has. Walks in both directions go by this alone.

use super::subject::{By, Subject, family_of};
use crate::languages::Language;
use crate::model::{EdgeKind, Form, Kind, Marks, SiteFlags, name_parts};
use crate::snapshot::{Direction, FileView, Graph, SiteView, SymbolView};
use crate::walk::{FAINT, LIKELY, Links, POSSIBLE, REMOTE, Trace};

impl<'g> Links<'g> {
    /// In hundredths.
    pub(super) fn fit(&self, trace: Trace, subject: &Subject<'g>, by: By) -> u8 {
        let (graph, file) = (self.graph, trace.place(self.graph).0);
        let confidence = match trace {
            _ if subject.confined.is_some_and(|confined| confined.id() != file.id()) => 0,
            Trace::Site(site) if trace.is_in_template(graph) && graph.site(site).is_open() => {
                word_fit(graph, file, Form::Embedded, subject, by)
            }
            Trace::Site(site) => self.site_fit(graph.site(site), subject, by),
            Trace::Word(_, word) => word_fit(graph, file, word.form, subject, by),
        };
        // Where the code under test has the name of some test code, it mostly means something else.
        let is_under_test =
            || family_of(file).is_some() && !graph.symbol(trace.from(graph)).marks().contains(Marks::TEST);
        if subject.sort.is_test && is_under_test() { confidence.min(REMOTE) } else { confidence }
    }

    fn site_fit(&self, site: SiteView, subject: &Subject<'g>, by: By) -> u8 {
        let (sort, family, is_member) =
            (subject.sort, family_of(site.file()), site.flags().contains(SiteFlags::MEMBER));
        let is_kin = sort.family.is_none() || sort.family == family;
        // In a block outside any class, a plain `create` is a word of some library, and no controller's action.
        let may_be_on_self = || {
            Language::named(site.file().language()).is_some_and(|language| language.rules.scopes.implicit_this)
                && (sort.is_compound || !sort.is_of_class || is_in_type(self.graph, site))
        };
        let fits_place =
            || if is_member { sort.is_member || sort.is_exported } else { !sort.is_member || may_be_on_self() };
        match by {
            By::Stem if family == subject.symbol.and_then(SymbolView::file).and_then(family_of) => POSSIBLE,
            _ if by != By::Name || subject.kind == Kind::Key => 0,
            // A telling name on an unknown object may cross a bridge to another language.
            _ if !is_kin && is_member && sort.is_compound && sort.is_callable && site.to().is_none() => REMOTE,
            _ if !is_kin => 0,
            _ if !fits_place() => FAINT,
            _ if site.is_open() => POSSIBLE,
            _ => self.looseness(site),
        }
    }
}

fn word_fit<'g>(graph: &'g Graph, file: FileView, form: Form, subject: &Subject<'g>, by: By) -> u8 {
    let (sort, family, home) = (subject.sort, family_of(file), subject.symbol.and_then(SymbolView::file));
    let is_kin = sort.family.is_none() || sort.family == family;
    let is_home = home.is_some_and(|home| home.id() == file.id());
    let is_near = || is_home || home.is_some_and(|home| imports(graph, home, file) || imports(graph, file, home));
    match (by, form) {
        (By::Path, _) => LIKELY,
        (By::Stem, Form::String | Form::Text) if subject.is_used(graph) => 0,
        (By::Stem, Form::String | Form::Text) if sort.is_compound => POSSIBLE,
        (By::Stem, Form::String | Form::Text) => REMOTE,
        // Code that builds a name is near what it means, unless nothing else uses that.
        (By::Building, _) if is_kin && is_near() => LIKELY,
        (By::Building, _) if is_kin && (subject.is_used(graph) || sort.is_test) => FAINT,
        (By::Building, _) if is_kin => POSSIBLE,
        (By::Property, Form::Embedded) => REMOTE,
        (By::Property, Form::Text) if name_parts(subject.name).count() > 2 => REMOTE,
        (By::Name, Form::Embedded) => LIKELY,
        (By::Name, Form::Unparsed | Form::Stray) if is_kin || file.is_text() && family.is_none() => LIKELY,
        (By::Name, Form::Label) if sort.is_data && (is_kin || family.is_none()) => REMOTE,
        (By::Name, Form::Listed) if is_home && !sort.is_member => REMOTE,
        (By::Name, Form::String) if !is_kin && !sort.is_compound => 0,
        (By::Name, Form::String | Form::Text) if sort.is_compound || !subject.is_used(graph) => LIKELY,
        // One plain word often means something else.
        (By::Name, Form::String | Form::Text) => REMOTE,
        _ => 0,
    }
}

/// Whether a word may stand for one of `edges`. A string can name what is called, but makes no subtype.
pub fn may_be(form: Form, by: By, edges: &[EdgeKind]) -> bool {
    edges.iter().any(|edge| match edge {
        EdgeKind::Imports => matches!(by, By::Path | By::Stem),
        EdgeKind::References => true,
        EdgeKind::Calls => !matches!(by, By::Path | By::Stem) && form < Form::Label,
        EdgeKind::Extends | EdgeKind::Implements | EdgeKind::Overrides => by == By::Name && form == Form::Unparsed,
        EdgeKind::Contains => false,
    })
}

pub fn is_in_type(graph: &Graph, site: SiteView) -> bool {
    let mut holders = std::iter::successors(Some(graph.symbol(site.from())), |it| Some(graph.symbol(it.enclosing()?)));
    holders.any(|holder| holder.kind().is_class() || matches!(holder.kind(), Kind::Module | Kind::Method))
}

fn imports(graph: &Graph, importer: FileView, file: FileView) -> bool {
    graph.sites_at(importer.symbol(), EdgeKind::Imports, Direction::Out).any(|site| site.to() == Some(file.symbol()))
}
