//! The order of rows: by path, then by place in the file, with externals last.
//!
//! Each layer is in that order by itself, so it is enough to know where each part of the delta falls in the base.

use itertools::Itertools;
use roaring::RoaringBitmap;

use super::blocks::OrDamaged;
use super::graph::Delta;
use super::layer::{file, symbol};
use super::{Graph, SiteId, SymbolId};

/// For each file and external of the delta, the first one of the base that does not sort before it.
pub(super) struct Anchors {
    files: Vec<u32>,
    externals: Vec<u32>,
}

impl Graph {
    /// A key that sorts symbols into row order. Compare keys of one graph only.
    #[inline]
    pub fn order(&self, id: SymbolId) -> u64 {
        let Some(delta) = self.delta.as_ref().filter(|delta| delta.layer.header.origin.symbol <= id.0) else {
            return key(id.0, u32::MAX);
        };
        let anchor = match id.0.checked_sub(delta.layer.externals().start) {
            Some(external) => *self.anchors(delta).externals.get(external as usize).or_damaged(),
            None => self.anchor(delta, delta.layer.symbol(id.0).get(symbol::FILE), file::SYMBOLS),
        };
        key(anchor, id.0)
    }

    /// A key that sorts sites into row order.
    pub fn site_order(&self, id: SiteId) -> u64 {
        match self.delta.as_ref().filter(|delta| delta.layer.header.origin.site <= id.0) {
            Some(delta) => key(self.anchor(delta, self.site(id).file().id().0, file::SITES), id.0),
            None => key(id.0, u32::MAX),
        }
    }

    /// The symbols in row order, lazily.
    pub fn in_order<'a>(&'a self, symbols: &'a RoaringBitmap) -> impl Iterator<Item = SymbolId> + 'a {
        let split = self.base.end().symbol;
        let (older, newer) = (symbols.range(..split).map(SymbolId), symbols.range(split..).map(SymbolId));
        let keyed = |id| (self.order(id), id);
        older.map(keyed).merge(newer.map(keyed)).map(|(_, id)| id)
    }

    /// The sites in row order, lazily.
    pub fn sites_in_order<'a>(&'a self, sites: &'a RoaringBitmap) -> impl Iterator<Item = SiteId> + 'a {
        let split = self.base.end().site;
        let (older, newer) = (sites.range(..split).map(SiteId), sites.range(split..).map(SiteId));
        let keyed = |id| (self.site_order(id), id);
        older.map(keyed).merge(newer.map(keyed)).map(|(_, id)| id)
    }

    fn anchor(&self, delta: &Delta, file: u32, column: usize) -> u32 {
        let index = file.wrapping_sub(delta.layer.header.origin.file) as usize;
        self.base.file(*self.anchors(delta).files.get(index).or_damaged()).get(column)
    }

    fn anchors<'d>(&self, delta: &'d Delta) -> &'d Anchors {
        let layer = &delta.layer;
        delta.anchors.get_or_init(|| Anchors {
            files: layer.files().map(|file| self.base.seek_file(layer.path(file))).collect(),
            externals: layer.externals().map(|symbol| self.base.seek_external(layer.external(symbol))).collect(),
        })
    }
}

fn key(base: u32, delta: u32) -> u64 {
    u64::from(base) << 32 | u64::from(delta)
}
