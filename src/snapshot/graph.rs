//! The layers of a snapshot, shown as one graph: its files, and its sets of symbols.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::FxHashSet;

use super::blocks::OrDamaged;
use super::codec::{self, Cursor};
use super::layer::{Aside, Layer, Set, file, name_key};
use super::order::Anchors;
use super::postings::Members;
use super::{FileView, SiteId, SiteView, SymbolId, SymbolView};
use crate::model::{Alias, EdgeKind, FileId, Key, Kind, Marks, Skip, TEXT};

/// The symbols and edges of a project at one moment. It never changes, and a clone is cheap.
///
/// Bitmaps hold the numbers of [`SymbolId`]s, or of [`SiteId`]s where the method says so.
#[derive(Clone)]
pub struct Graph {
    pub(super) base: Arc<Layer>,
    pub(super) delta: Option<Arc<Delta>>,
}

pub(super) struct Delta {
    pub layer: Layer,
    pub hidden_files: RoaringBitmap,
    pub hidden_symbols: RoaringBitmap,
    pub hidden_sites: RoaringBitmap,
    pub anchors: OnceLock<Anchors>,
}

impl Graph {
    pub fn new(base: Layer) -> Self {
        Self { base: Arc::new(base), delta: None }
    }

    /// This graph's base under `layer`, unless that was written for another base.
    pub fn with_delta(&self, layer: Layer) -> Option<Self> {
        (layer.header.base == Some(self.base.header.identity) && layer.header.origin == self.base.end()).then(|| {
            let [hidden_files, hidden_symbols, hidden_sites] =
                [Set::HiddenFiles, Set::HiddenSymbols, Set::HiddenSites].map(|set| layer.set(&set));
            let delta = Delta { layer, hidden_files, hidden_symbols, hidden_sites, anchors: OnceLock::new() };
            Self { base: self.base.clone(), delta: Some(Arc::new(delta)) }
        })
    }

    /// The older, larger part of this graph, which outlasts most edits and so is worth a side cache.
    ///
    /// Its ids either mean the same here or are gone. Newer symbols start at its [`symbol_bound`](Self::symbol_bound).
    pub fn base(&self) -> Self {
        Self { base: self.base.clone(), delta: None }
    }

    /// Two graphs of one generation hold the same things under the same ids, in any process.
    pub fn generation(&self) -> u64 {
        self.layers().fold(0, |hash: u64, layer| hash.rotate_left(1) ^ layer.header.identity)
    }

    /// The bytes that the snapshot takes.
    pub fn size(&self) -> u64 {
        self.layers().map(|layer| layer.blocks.size()).sum()
    }

    /// One more than the largest symbol id, for columns indexed by id.
    pub fn symbol_bound(&self) -> usize {
        self.top().end().symbol as usize
    }

    /// One more than the largest file id.
    pub fn file_bound(&self) -> usize {
        self.top().end().file as usize
    }

    #[inline]
    pub fn symbol(&self, id: SymbolId) -> SymbolView<'_> {
        SymbolView::new(self, self.layer_with(|layer| layer.header.origin.symbol <= id.0), id)
    }

    #[inline]
    pub fn site(&self, id: SiteId) -> SiteView<'_> {
        SiteView::new(self, self.layer_with(|layer| layer.header.origin.site <= id.0), id)
    }

    #[inline]
    pub fn file(&self, id: FileId) -> FileView<'_> {
        FileView::new(self.layer_with(|layer| layer.header.origin.file <= id.0), id)
    }

    /// Every symbol of the project, files included and externals not.
    pub fn symbols(&self) -> RoaringBitmap {
        self.symbols_where(|layer| range(layer.extent(layer.files(), file::SYMBOLS)))
    }

    /// The symbols of no file: outside names, and settings.
    pub fn externals(&self) -> RoaringBitmap {
        self.symbols_where(|layer| range(layer.externals()))
    }

    pub fn of_kind(&self, kind: Kind) -> RoaringBitmap {
        self.symbols_where(|layer| layer.set(&Set::Kind(kind as u8)))
    }

    /// The symbols that have any of `marks`.
    pub fn marked(&self, marks: Marks) -> RoaringBitmap {
        let sets = marks.iter().map(Set::mark);
        sets.fold(RoaringBitmap::new(), |all, set| all | self.symbols_where(|layer| layer.set(&set)))
    }

    pub fn in_language(&self, language: &str) -> RoaringBitmap {
        self.symbols_where(|layer| layer.set(&Set::Language(language.to_owned())))
    }

    /// The symbols in a file or folder. The empty path is the root.
    pub fn symbols_under(&self, path: &str) -> RoaringBitmap {
        self.symbols_where(|layer| range(layer.extent(files_under(layer, path), file::SYMBOLS)))
    }

    /// The symbols of exactly this name, externals included. A file's name is the last part of its path.
    pub fn named(&self, name: &str) -> RoaringBitmap {
        self.ids_named(name).map(|id| id.0).collect()
    }

    /// The symbols whose name passes `test`, which sees each name once.
    pub fn named_where(&self, mut test: impl FnMut(&str) -> bool) -> RoaringBitmap {
        let names = self.names().filter(|name| test(name));
        let ids = names.flat_map(|name| self.ids_named(name)).map(|id| id.0).sorted_unstable();
        RoaringBitmap::from_sorted_iter(ids).or_damaged()
    }

    /// The symbols whose plain name has `key`.
    pub fn named_by_key(&self, key: Key) -> impl Iterator<Item = SymbolId> {
        let candidates = self.layers().flat_map(move |layer| layer.header.named.get(&layer.blocks, key.0));
        candidates.map(SymbolId).filter(|&id| !self.hides(id))
    }

    fn ids_named<'g>(&'g self, name: &'g str) -> impl Iterator<Item = SymbolId> + 'g {
        let candidates = self.layers().flat_map(|layer| layer.header.named.get(&layer.blocks, name_key(name)));
        candidates.map(SymbolId).filter(move |&id| !self.hides(id) && self.symbol(id).name() == name)
    }

    /// Each name once, in an order that depends on the snapshot's past: break ties by the name itself.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let mut touched = FxHashSet::default();
        if let Some(delta) = &self.delta {
            touched.extend(stored_names(&delta.layer));
            touched.extend(delta.hidden_symbols.iter().map(|id| self.symbol(SymbolId(id)).name()));
        }
        let alive = touched.iter().copied().filter(|name| self.ids_named(name).next().is_some()).collect_vec();
        stored_names(&self.base).filter(move |name| !touched.contains(name)).chain(alive)
    }

    /// The symbol whose [`SymbolView::id_text`] is `id`.
    pub fn symbol_with_id(&self, id: &str) -> Option<SymbolId> {
        let in_file = |(at, _)| {
            let mut symbols = self.file_at(&id[..at])?.symbols().map(SymbolId);
            symbols.find(|&symbol| self.symbol(symbol).id_text() == id)
        };
        let external = || {
            let qualified = id.split_once("::")?.1;
            let candidates = self.layers().flat_map(|layer| {
                let from_first = layer.seek_external((qualified, ""))..layer.externals().end;
                from_first.take_while(move |&symbol| layer.external(symbol).0 == qualified)
            });
            let is_meant = |&symbol: &SymbolId| !self.hides(symbol) && self.symbol(symbol).id_text() == id;
            candidates.map(SymbolId).filter(is_meant).min_by_key(|&id| self.order(id))
        };
        let file = self.file_at(id).map(FileView::symbol);
        file.or_else(|| id.match_indices("::").find_map(in_file)).or_else(external)
    }

    /// Every file, in path order.
    pub fn files(&self) -> impl Iterator<Item = FileView<'_>> {
        self.files_under("")
    }

    /// The file at `path` or those in that folder, in path order.
    pub fn files_under<'g>(&'g self, path: &str) -> impl Iterator<Item = FileView<'g>> + use<'g> {
        let views = |ids: Range<u32>| ids.map(FileId).filter(|&id| !self.hides_file(id)).map(|id| self.file(id));
        let newer = self.delta.as_ref().map_or(0..0, |delta| files_under(&delta.layer, path));
        views(files_under(&self.base, path)).merge_by(views(newer), |left, right| left.path() < right.path())
    }

    /// The files directly in a folder, in path order.
    pub fn files_in<'g>(&'g self, folder: &'g str) -> impl Iterator<Item = FileView<'g>> {
        let start = folder.len() + usize::from(!folder.is_empty());
        self.files_under(folder).filter(move |file| file.path().get(start..).is_some_and(|name| !name.contains('/')))
    }

    pub fn file_at(&self, path: &str) -> Option<FileView<'_>> {
        let mut found = self.layers().filter_map(|layer| layer.find_file(path)).map(FileId);
        found.find(|&id| !self.hides_file(id)).map(|id| self.file(id))
    }

    /// The ids of all sites of one kind of edge, unresolved ones included.
    pub fn sites_of_kind(&self, edge: EdgeKind) -> RoaringBitmap {
        let set = Set::Sites(edge as u8);
        match &self.delta {
            Some(delta) => (self.base.set(&set) - &delta.hidden_sites) | delta.layer.set(&set),
            None => self.base.set(&set),
        }
    }

    /// The [open](SiteView::is_open) sites that are filed under `key`, in no set order.
    pub fn open_sites(&self, key: Key) -> impl Iterator<Item = SiteView<'_>> {
        let sites = self.layers().flat_map(move |layer| layer.header.open.get(&layer.blocks, key.0));
        let current = sites.filter(|&site| self.delta.as_ref().is_none_or(|delta| !delta.hidden_sites.contains(site)));
        current.map(|site| self.site(SiteId(site)))
    }

    /// Whether an open site or a word may have `key`.
    pub fn is_requested(&self, key: Key) -> bool {
        self.layers()
            .any(|layer| [&layer.header.open, &layer.header.worded].iter().any(|it| it.has(&layer.blocks, key.0)))
    }

    /// What is not parsed, as path and reason, in path order. The path of a folder ends with `/`.
    pub fn skipped(&self) -> Vec<(String, Skip)> {
        self.asides().into_iter().filter_map(|(path, aside)| Some((path, aside.skipped?))).collect()
    }

    /// The part of that which could hold the project's own code.
    pub fn skipped_code(&self) -> Vec<(String, Skip)> {
        self.skipped().into_iter().filter(|(_, skip)| skip.may_hold_code()).collect()
    }

    /// The manifests that could not be read, and why.
    pub fn faulty_manifests(&self) -> Vec<(String, String)> {
        self.asides().into_iter().filter_map(|(path, aside)| Some((path, aside.manifest_fault?))).collect()
    }

    /// The symbols of the files that are known only as text.
    pub fn texts(&self) -> RoaringBitmap {
        self.in_language(TEXT)
    }

    pub fn asides(&self) -> BTreeMap<String, Aside> {
        codec::decode(self.top().blocks.get(self.top().header.asides)).or_damaged()
    }

    pub fn dependencies(&self) -> &[u8] {
        self.top().blocks.get(self.top().header.dependencies)
    }

    /// The other names of outside symbols. One may come many times.
    pub fn aliases(&self) -> impl Iterator<Item = &Alias> {
        let of_file = |id: FileId| {
            let stored = Some(self.file(id).blob(super::layer::file::ALIASES)).filter(|bytes| !bytes.is_empty());
            let aliases = stored.map(|bytes| codec::decode::<Vec<Alias>>(&codec::decompress(bytes)).or_damaged());
            aliases.into_iter().flatten().map(move |alias| (id, alias))
        };
        let of_layer = move |layer: &Layer| layer.files().map(FileId).flat_map(of_file).collect();
        let all = self.layers().flat_map(move |layer| layer.aliases.get_or_init(|| of_layer(layer)));
        all.filter(|(file, _)| !self.hides_file(*file)).map(|(_, alias)| alias)
    }

    /// The files that offer `key`, in path order.
    pub fn providers(&self, key: Key) -> impl Iterator<Item = FileId> {
        let older = self.base.header.providers.get(&self.base.blocks, key.0);
        let delta = self.delta.as_ref().map(|delta| &delta.layer);
        let newer = delta.map_or_else(Members::none, |layer| layer.header.providers.get(&layer.blocks, key.0));
        let older = older.map(FileId).filter(|&id| !self.hides_file(id));
        older.merge_by(newer.map(FileId), |&left, &right| self.file(left).path() < self.file(right).path())
    }

    fn symbols_where(&self, select: impl Fn(&Layer) -> RoaringBitmap) -> RoaringBitmap {
        match &self.delta {
            Some(delta) => (select(&self.base) - &delta.hidden_symbols) | select(&delta.layer),
            None => select(&self.base),
        }
    }

    pub(super) fn layers(&self) -> impl Iterator<Item = &Layer> {
        std::iter::once(&*self.base).chain(self.delta.as_ref().map(|delta| &delta.layer))
    }

    fn top(&self) -> &Layer {
        self.layer_with(|_| true)
    }

    #[inline]
    fn layer_with(&self, holds: impl Fn(&Layer) -> bool) -> &Layer {
        self.delta.as_ref().map(|delta| &delta.layer).filter(|layer| holds(layer)).unwrap_or(&self.base)
    }

    #[inline]
    pub(super) fn hides(&self, id: SymbolId) -> bool {
        self.delta.as_ref().is_some_and(|delta| delta.hidden_symbols.contains(id.0))
    }

    pub(super) fn hides_file(&self, id: FileId) -> bool {
        self.delta.as_ref().is_some_and(|delta| delta.hidden_files.contains(id.0))
    }

    /// The symbol that a stored number means today.
    #[inline]
    pub(super) fn current(&self, stored: u32) -> Option<SymbolId> {
        match &self.delta {
            Some(delta) if delta.hidden_symbols.contains(stored) => {
                delta.layer.header.successors.get(&delta.layer.blocks, stored).next().map(SymbolId)
            }
            _ => Some(SymbolId(stored)),
        }
    }
}

fn stored_names(layer: &Layer) -> impl Iterator<Item = &str> {
    Cursor(layer.blocks.get(layer.header.names)).texts(0)
}

fn files_under(layer: &Layer, path: &str) -> Range<u32> {
    match (path.trim_end_matches('/'), layer.find_file(path)) {
        ("", _) => layer.files(),
        (_, Some(file)) => file..file + 1,
        // `0` is the character after `/`.
        (folder, None) => layer.seek_file(&format!("{folder}/"))..layer.seek_file(&format!("{folder}0")),
    }
}

pub(super) fn range(ids: Range<u32>) -> RoaringBitmap {
    let mut bitmap = RoaringBitmap::new();
    bitmap.insert_range(ids);
    bitmap
}
