//! What runs from outside the project.

use roaring::RoaringBitmap;

use crate::languages::Language;
use crate::model::{FOLLOWED, Kind, Marks, SiteFlags};
use crate::snapshot::{FileView, Graph, SiteId};

/// The symbols that say so themselves, like `main` and routes, and those that a manifest or a deployment's file names.
pub fn entries(graph: &Graph) -> RoaringBitmap {
    let is_data =
        |file: &FileView| Language::named(file.language()).is_some_and(|it| !it.is_code() && !it.rules.scopes.prose);
    let sites = graph.files().filter(is_data).flat_map(|file| file.sites()).map(|id| graph.site(SiteId(id)));
    let named = sites.filter(|site| site.flags().contains(SiteFlags::ENTRY) && site.confidence() >= FOLLOWED);
    let named: RoaringBitmap = named.filter_map(|site| Some(site.to()?.0)).collect();
    graph.marked(Marks::ENTRY) | graph.of_kind(Kind::Route) | named
}
