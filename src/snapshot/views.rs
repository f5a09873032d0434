//! Cheap handles on one file, symbol or site. Each field is read when asked for.

use std::ops::Range;

use super::blocks::OrDamaged;
use super::layer::{Layer, STYLED, file, name_in, optional, site, symbol};
use super::table::{Row, partition_point};
use super::{Graph, SiteId, SymbolId, codec};
use crate::model::{
    Branches, EdgeKind, Endpoint, Evidence, FileId, Key, Kind, Marks, Metrics, Position, SiteFlags, SymbolRef, TEXT,
    Visibility, is_open,
};

/// An indexed file.
#[derive(Clone, Copy)]
pub struct FileView<'g> {
    pub(super) layer: &'g Layer,
    id: FileId,
}

impl<'g> FileView<'g> {
    pub(super) fn new(layer: &'g Layer, id: FileId) -> Self {
        Self { layer, id }
    }

    pub fn id(self) -> FileId {
        self.id
    }

    /// Relative to the root, with `/`.
    pub fn path(self) -> &'g str {
        self.layer.path(self.id.0)
    }

    pub fn language(self) -> &'g str {
        self.layer.header.languages.get(self.cell(file::LANGUAGE) as usize).or_damaged()
    }

    /// Whether it is known only as text, and has no symbol but its own.
    pub fn is_text(self) -> bool {
        self.language() == TEXT
    }

    /// Whether it is data or a text of unknown format. Its lines may hold secrets, and are shown only when asked for.
    pub fn may_hold_secrets(self) -> bool {
        matches!(self.language(), TEXT | "json" | "yaml" | "toml")
    }

    /// The symbol that stands for the file.
    pub fn symbol(self) -> SymbolId {
        SymbolId(self.cell(file::SYMBOLS))
    }

    /// The ids of the symbols written here: the file itself, then the rest in source order, parents first.
    pub fn symbols(self) -> Range<u32> {
        self.layer.extent(self.id.0..self.id.0 + 1, file::SYMBOLS)
    }

    /// The ids of the sites written here, in source order.
    pub fn sites(self) -> Range<u32> {
        self.layer.extent(self.id.0..self.id.0 + 1, file::SITES)
    }

    pub fn syntax_errors(self) -> Vec<Position> {
        codec::decode(self.blob(file::ERRORS)).or_damaged()
    }

    /// The addresses and guards of its routes, by symbol.
    pub fn endpoints(self) -> Vec<Endpoint> {
        let bytes = self.blob(file::ENDPOINTS);
        if bytes.is_empty() { Vec::new() } else { codec::decode(bytes).or_damaged() }
    }

    /// A hash of the bytes that were indexed.
    pub fn content_hash(self) -> u64 {
        u64::from(self.cell(file::HASH_HIGH)) << 32 | u64::from(self.cell(file::HASH_LOW))
    }

    /// The encoded facts, which the snapshot keeps without looking at them.
    pub fn facts(self) -> &'g [u8] {
        self.blob(file::FACTS)
    }

    /// Whether resolving this file looked up one of `keys`, which are sorted.
    pub fn looked_up(self, keys: &[Key]) -> bool {
        let lookups = self.blob(file::LOOKUPS).as_chunks().0;
        let key = |bytes: &[u8; 4]| Key(u32::from_le_bytes(*bytes));
        if keys.len() < lookups.len() {
            keys.iter().any(|wanted| lookups.binary_search_by_key(wanted, key).is_ok())
        } else {
            lookups.iter().any(|lookup| keys.binary_search(&key(lookup)).is_ok())
        }
    }

    pub(super) fn blob(self, column: usize) -> &'g [u8] {
        self.layer.blob(self.id.0, column)
    }

    fn cell(self, column: usize) -> u32 {
        self.layer.file(self.id.0).get(column)
    }
}

/// A definition, a file, an external or a setting.
#[derive(Clone, Copy)]
pub struct SymbolView<'g> {
    graph: &'g Graph,
    layer: &'g Layer,
    pub(super) row: Row<'g>,
    id: SymbolId,
}

impl<'g> SymbolView<'g> {
    #[inline]
    pub(super) fn new(graph: &'g Graph, layer: &'g Layer, id: SymbolId) -> Self {
        Self { graph, layer, row: layer.symbol(id.0), id }
    }

    pub fn id(self) -> SymbolId {
        self.id
    }

    /// The id that users see, which survives edits: `shop/repo.py::Repo.save`.
    pub fn id_text(self) -> String {
        match (self.kind(), self.path().unwrap_or(self.kind().into()), self.ordinal()) {
            (Kind::File, path, _) => path.to_owned(),
            (_, path, 0 | 1) => [path, "::", self.qualified()].concat(),
            (_, path, ordinal) => format!("{path}::{}~{ordinal}", self.qualified()),
        }
    }

    pub fn name(self) -> &'g str {
        name_in(self.qualified(), self.row)
    }

    /// For a file, its path.
    pub fn qualified(self) -> &'g str {
        self.layer.qualified(self.row)
    }

    pub fn ordinal(self) -> u32 {
        self.row.get(symbol::ORDINAL)
    }

    #[inline]
    pub fn kind(self) -> Kind {
        Kind::from_repr(self.row.get(symbol::KIND) as u8).or_damaged()
    }

    /// None for an external.
    #[inline]
    pub fn file(self) -> Option<FileView<'g>> {
        let file = self.row.get(symbol::FILE);
        self.layer.files().contains(&file).then(|| FileView::new(self.layer, FileId(file)))
    }

    pub fn path(self) -> Option<&'g str> {
        self.file().map(FileView::path)
    }

    pub fn language(self) -> Option<&'g str> {
        self.file().map(FileView::language)
    }

    /// The package of an external.
    pub fn package(self) -> Option<&'g str> {
        (self.kind() == Kind::External).then(|| self.detail(0))
    }

    /// Where the name is written. Zero for an external, as are the lines.
    pub fn position(self) -> Position {
        Position { line: self.line(), column: self.row.get(symbol::COLUMN) }
    }

    pub fn line(self) -> u32 {
        self.row.get(symbol::LINE)
    }

    pub fn start_line(self) -> u32 {
        self.row.get(symbol::START)
    }

    pub fn end_line(self) -> u32 {
        self.row.get(symbol::END)
    }

    /// What this is a member of, which may be in another file. None for files and externals.
    pub fn parent(self) -> Option<SymbolId> {
        self.owner().or_else(|| self.enclosing())
    }

    pub(super) fn owner(self) -> Option<SymbolId> {
        self.graph.current(optional(self.row.get(symbol::OWNER))?)
    }

    /// The symbol whose text holds this one.
    pub fn enclosing(self) -> Option<SymbolId> {
        let first = self.file()?.symbol();
        (first != self.id).then(|| SymbolId(first.0.saturating_add(self.row.get(symbol::ENCLOSING))))
    }

    /// Those whose [`parent`](Self::parent) this is, in row order.
    pub fn children(self) -> Vec<SymbolId> {
        self.graph.children(self.id)
    }

    /// The symbols that are written before it in its file, nearest first.
    pub fn preceding(self) -> impl Iterator<Item = Self> {
        let first = self.file().map_or(self.id, FileView::symbol);
        (first.0..self.id.0).rev().map(move |id| self.graph.symbol(SymbolId(id)))
    }

    pub fn signature(self) -> &'g str {
        if self.file().is_some() { self.detail(0) } else { "" }
    }

    pub fn doc(self) -> &'g str {
        self.detail(1)
    }

    pub fn decorators(self) -> impl Iterator<Item = &'g str> {
        self.layer.details(self.row).texts(2)
    }

    #[inline]
    pub fn marks(self) -> Marks {
        Marks::from_bits_retain(self.row.get(symbol::MARKS) as _)
    }

    pub fn visibility(self) -> Visibility {
        Visibility::from_repr(self.row.get(symbol::VISIBILITY) as u8).or_damaged()
    }

    pub fn metrics(self) -> Metrics {
        let [params, complexity, cognitive, nesting] =
            [symbol::PARAMS, symbol::COMPLEXITY, symbol::COGNITIVE, symbol::NESTING]
                .map(|column| self.row.get(column) as u16);
        Metrics { params, complexity, cognitive, nesting }
    }

    pub(super) fn reference(self) -> Option<SymbolRef> {
        self.file().map(|file| SymbolRef { file: file.id, index: self.id.0.wrapping_sub(file.symbol().0) })
    }

    fn detail(self, index: usize) -> &'g str {
        self.layer.details(self.row).texts(index).next().unwrap_or_default()
    }
}

/// One use of a name, with its static target.
#[derive(Clone, Copy)]
pub struct SiteView<'g> {
    graph: &'g Graph,
    layer: &'g Layer,
    row: Row<'g>,
    id: SiteId,
}

impl<'g> SiteView<'g> {
    #[inline]
    pub(super) fn new(graph: &'g Graph, layer: &'g Layer, id: SiteId) -> Self {
        Self { graph, layer, row: layer.site(id.0), id }
    }

    pub fn id(self) -> SiteId {
        self.id
    }

    /// Where it is written.
    pub fn file(self) -> FileView<'g> {
        let ends_before = |file: u32| self.layer.file(file + 1).get(file::SITES) <= self.id.0;
        FileView::new(self.layer, FileId(partition_point(self.layer.files(), ends_before)))
    }

    #[inline]
    pub fn from(self) -> SymbolId {
        self.graph.current(self.row.get(site::FROM)).unwrap_or_else(|| self.file().symbol())
    }

    /// None if unresolved.
    #[inline]
    pub fn to(self) -> Option<SymbolId> {
        self.graph.current(optional(self.row.get(site::TO))?)
    }

    /// The symbol that [`to`](Self::to) names.
    pub fn target(self) -> Option<SymbolView<'g>> {
        self.to().map(|to| self.graph.symbol(to))
    }

    /// For a virtual call, the receiver's class when that is narrower than the target's own.
    #[inline]
    pub fn receiver(self) -> Option<SymbolId> {
        self.graph.current(self.layer.header.receivers.get(&self.layer.blocks, self.id.0).next()?)
    }

    #[inline]
    fn styled(self, column: usize) -> u32 {
        self.layer.header.styles.get(self.row.get(site::STYLE) as usize).or_damaged()[column - STYLED.start]
    }

    /// Its row as a draft has it.
    pub(super) fn cells(self) -> [u32; site::COLUMNS] {
        let mut cells = self.row.cells();
        STYLED.for_each(|column| cells[column] = self.styled(column));
        cells[site::STYLE] = 0;
        cells
    }

    #[inline]
    pub fn edge(self) -> EdgeKind {
        EdgeKind::from_repr(self.styled(site::EDGE) as u8).or_damaged()
    }

    /// The token as written; for a link, its key.
    pub fn name(self) -> &'g str {
        self.token().0
    }

    /// Whether it is a link, a form or a redirect. The code around it ends before the browser makes that request.
    pub fn is_navigation(self) -> bool {
        // A test's helper builds an address in order to request it.
        let is_in_test = || self.graph.symbol(self.from()).marks().contains(Marks::TEST);
        self.flags().contains(SiteFlags::DEFERRED) && self.edge() == EdgeKind::Calls && !is_in_test()
    }

    /// The channel of a link.
    pub fn channel(self) -> Option<&'g str> {
        (self.evidence() == Evidence::Link).then(|| self.token().1).flatten()
    }

    fn token(self) -> (&'g str, Option<&'g str>) {
        let token =
            str::from_utf8(self.layer.record(self.file().id.0, file::TOKENS, self.row.get(site::TOKEN))).or_damaged();
        token.rsplit_once('\0').map_or((token, None), |(name, channel)| (name, Some(channel)))
    }

    /// Whether it may mean something that it does not surely lead to.
    #[inline]
    pub fn is_open(self) -> bool {
        is_open(self.row.get(site::TO) != 0, self.confidence(), self.flags())
    }

    /// The sites of the same use, this one among them: one for each target.
    pub fn siblings(self) -> impl Iterator<Item = Self> {
        let (graph, all, position) = (self.graph, self.file().sites(), self.position());
        let site = move |id| graph.site(SiteId(id));
        let earlier = (all.start..self.id.0).rev().map(site).take_while(move |other| other.position() == position);
        earlier.chain((self.id.0..all.end).map(site).take_while(move |other| other.position() == position))
    }

    pub fn position(self) -> Position {
        Position { line: self.row.get(site::LINE), column: self.row.get(site::COLUMN) }
    }

    /// In hundredths.
    #[inline]
    pub fn confidence(self) -> u8 {
        self.styled(site::CONFIDENCE) as u8
    }

    pub fn evidence(self) -> Evidence {
        Evidence::from_repr(self.styled(site::EVIDENCE) as u8).or_damaged()
    }

    #[inline]
    pub fn flags(self) -> SiteFlags {
        SiteFlags::from_bits_retain(self.styled(site::FLAGS) as _)
    }

    pub fn branches(self) -> Branches {
        Branches::from_bits_retain(self.styled(site::BRANCHES) as _)
    }
}
