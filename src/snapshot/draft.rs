//! One file on its way into a layer, packed tightly: a cold index holds a draft of every file at once.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::blocks::OrDamaged;
use super::codec::{self, Cursor, push_number, push_text};
use super::layer::{BLOBS, COMPRESSED_ON_WRITING, file, optional, site, symbol};
use super::table::{Packed, Row};
use super::{FileView, Graph, SiteId, SymbolId};
use crate::model::{Alias, Endpoint, External, FileId, Key, Kind, Position, Site, Symbol, SymbolRef, Target, Word};

/// A draft's site has further columns: the receiver, and then the file of each of its ends.
const END_FILES: usize = site::COLUMNS + 1;
const ENDS: [usize; 3] = [site::FROM, site::TO, site::COLUMNS];
type SiteCells = [u32; END_FILES + ENDS.len()];

/// The symbols and sites of one file, which point to other files by [`FileId`].
pub struct Draft<'a> {
    pub(super) id: FileId,
    pub(super) language: &'a str,
    pub(super) content_hash: u64,
    pub(super) blobs: [Cow<'a, [u8]>; BLOBS],
    pub(super) symbols: Packed,
    pub(super) sites: Packed,
    pub(super) externals: Vec<External>,
    pub(super) owners: Vec<(u32, SymbolRef)>,
}

impl<'a> Draft<'a> {
    /// A file without sites. Its first symbol stands for the file, and is named after `path`.
    ///
    /// A file that replaces another takes its `id`. A new one takes any from [`Graph::file_bound`] up, densely.
    pub fn new(id: FileId, path: &str, language: &'a str, symbols: &[Symbol]) -> Self {
        let name = path.rsplit('/').next().unwrap_or(path).to_owned();
        let first = symbols.first().cloned().unwrap_or_default();
        let first = Symbol { name, qualified: path.to_owned(), ordinal: 0, kind: Kind::File, ..first };
        let mut draft = Self::of_symbols(id, language, std::iter::once(&first).chain(symbols.iter().skip(1)));
        draft.blobs[file::PATH] = path.as_bytes().to_vec().into();
        draft.with_syntax_errors(&[])
    }

    pub(super) fn of_symbols<'s>(id: FileId, language: &'a str, symbols: impl Iterator<Item = &'s Symbol>) -> Self {
        let (mut names, mut details, mut record) = (Vec::new(), Vec::new(), Vec::new());
        let rows = symbols.map(|symbol| {
            let mut row = symbol_cells(symbol);
            (row[symbol::QUALIFIED], row[symbol::DETAILS]) = (names.len() as u32, details.len() as u32);
            push_text(&mut names, &symbol.qualified);
            record.clear();
            for text in [&symbol.signature, &symbol.doc].into_iter().chain(&symbol.decorators) {
                push_text(&mut record, text);
            }
            push_number(&mut details, record.len() as u32);
            details.extend_from_slice(&record);
            row
        });
        let mut draft = Self::unlinked(id, language, Packed::of(&rows.collect::<Vec<_>>()));
        draft.set_blob(file::NAMES, names);
        draft.set_blob(file::DETAILS, codec::compress(&details));
        draft
    }

    /// A stored file without its sites, ready to be [linked](Self::link) anew.
    pub fn stored(file: FileView<'a>) -> Self {
        let rows = file.symbols().map(|id| {
            let mut row = file.layer.symbol(id).cells::<{ symbol::COLUMNS }>();
            (row[symbol::FILE], row[symbol::OWNER]) = (0, 0);
            row
        });
        Self {
            content_hash: file.content_hash(),
            blobs: std::array::from_fn(|column| match COMPRESSED_ON_WRITING.contains(&column) {
                true => codec::decompress(file.blob(column)).into(),
                false => file.blob(column).into(),
            }),
            ..Self::unlinked(file.id(), file.language(), Packed::of(&rows.collect::<Vec<_>>()))
        }
    }

    fn unlinked(id: FileId, language: &'a str, symbols: Packed) -> Self {
        let (blobs, sites, externals, owners) = Default::default();
        Self { id, language, content_hash: 0, blobs, symbols, sites, externals, owners }
    }

    /// A stored file with its sites. `moved` says where a symbol of `graph` is now.
    pub(super) fn carried(graph: &Graph, file: FileView<'a>, moved: impl Fn(SymbolRef) -> Option<SymbolRef>) -> Self {
        let mut draft = Self::stored(file);
        let mut externals = FxHashMap::default();
        let mut target = |id: SymbolId| {
            let symbol = graph.symbol(id);
            match symbol.reference() {
                Some(reference) => moved(reference).map_or(Target::Unresolved, Target::Symbol),
                None => Target::External(*externals.entry(id).or_insert_with(|| {
                    let qualified = symbol.qualified().to_owned();
                    draft.externals.push(match symbol.package() {
                        Some(package) => External { qualified, package: package.to_owned() },
                        None => External::setting(qualified),
                    });
                    draft.externals.len() as u32 - 1
                })),
            }
        };
        let rows = file.sites().map(|id| {
            let site = graph.site(SiteId(id));
            let ends = [Some(site.from()), site.to(), site.receiver()];
            with_ends(site.cells(), ends.map(|end| end.map_or(Target::Unresolved, &mut target)))
        });
        draft.sites = Packed::of(&rows.collect::<Vec<_>>());
        let owner = |id| moved(graph.symbol(graph.symbol(SymbolId(id)).owner()?).reference()?);
        draft.owners = (0..).zip(file.symbols()).filter_map(|(index, id)| Some((index, owner(id)?))).collect();
        draft
    }

    /// Adds what later updates need: the hash of the file's bytes, its encoded facts and the keys that it offers.
    pub fn with_facts(mut self, content_hash: u64, facts: Vec<u8>, offers: &[Key]) -> Self {
        self.content_hash = content_hash;
        self.set_blob(file::FACTS, facts);
        self.set_blob(file::OFFERS, key_bytes(offers));
        self
    }

    pub fn with_syntax_errors(mut self, errors: &[Position]) -> Self {
        self.set_blob(file::ERRORS, codec::encode(&errors));
        self
    }

    /// Takes words that are sorted by key and line.
    pub fn with_words(mut self, words: &[Word]) -> Self {
        self.set_blob(file::WORDS, super::words::encode(words));
        self
    }

    pub fn link(&mut self, Links { sites, tokens, externals, owners, lookups, aliases, endpoints }: Links) {
        self.blobs[file::ALIASES] = aliases.into();
        self.blobs[file::ENDPOINTS] = endpoints.into();
        (self.sites, self.externals, self.owners) = (sites, externals, owners);
        (self.blobs[file::TOKENS], self.blobs[file::LOOKUPS]) = (tokens.into(), lookups.into());
    }

    pub fn id(&self) -> FileId {
        self.id
    }

    pub fn path(&self) -> &str {
        str::from_utf8(&self.blobs[file::PATH]).or_damaged()
    }

    /// The encoded facts.
    pub fn facts(&self) -> &[u8] {
        &self.blobs[file::FACTS]
    }

    pub fn offers(&self) -> impl ExactSizeIterator<Item = Key> {
        self.blobs[file::OFFERS].as_chunks().0.iter().map(|bytes| Key(u32::from_le_bytes(*bytes)))
    }

    /// The symbol that stands for the file.
    pub(super) fn itself(&self) -> Target {
        Target::Symbol(SymbolRef { file: self.id, index: 0 })
    }

    pub(super) fn qualified(&self, symbol: Row) -> &str {
        let record = self.blobs[file::NAMES].get(symbol.get(symbol::QUALIFIED) as usize..);
        record.and_then(|record| Cursor(record).text()).or_damaged()
    }

    pub(super) fn token(&self, site: Row) -> &str {
        let record = self.blobs[file::TOKENS].get(site.get(site::TOKEN) as usize..);
        record.and_then(|record| Cursor(record).text()).or_damaged()
    }

    /// What a site's start (0), target (1) or receiver (2) is.
    #[inline]
    pub(super) fn end(site: Row, end: usize) -> Target {
        let index = site.get(ENDS[end]);
        match optional(site.get(END_FILES + end)).map(optional) {
            None => Target::Unresolved,
            Some(None) => Target::External(index),
            Some(Some(file)) => Target::Symbol(SymbolRef { file: FileId(file), index }),
        }
    }

    fn set_blob(&mut self, column: usize, mut bytes: Vec<u8>) {
        bytes.shrink_to_fit();
        self.blobs[column] = bytes.into();
    }
}

/// The outcome of resolving one file.
#[derive(Default)]
pub struct Links {
    sites: Packed,
    tokens: Vec<u8>,
    externals: Vec<External>,
    owners: Vec<(u32, SymbolRef)>,
    lookups: Vec<u8>,
    aliases: Vec<u8>,
    endpoints: Vec<u8>,
}

impl Links {
    pub fn new(sites: &[Site], externals: Vec<External>, owners: Vec<(u32, SymbolRef)>, lookups: &[Key]) -> Self {
        let (mut tokens, mut offsets) = (Vec::new(), FxHashMap::default());
        let rows = sites.iter().map(|site| {
            let token = *offsets.entry((site.name, site.channel)).or_insert_with(|| {
                let offset = tokens.len() as u32;
                // Few sites have a channel, so it follows the token instead of taking a column.
                match site.channel {
                    "" => push_text(&mut tokens, site.name),
                    channel => push_text(&mut tokens, &[site.name, channel].join("\0")),
                }
                offset
            });
            let receiver = site.receiver.map_or(Target::Unresolved, Target::Symbol);
            with_ends(site_cells(site, token), [Target::Symbol(site.from), site.to, receiver])
        });
        let sites = Packed::of(&rows.collect::<Vec<_>>());
        tokens.shrink_to_fit();
        Self {
            sites,
            tokens,
            externals,
            owners,
            lookups: key_bytes(lookups),
            aliases: Vec::new(),
            endpoints: Vec::new(),
        }
    }

    pub fn with_aliases(self, aliases: &[Alias]) -> Self {
        Self {
            aliases: if aliases.is_empty() { Vec::new() } else { codec::compress(&codec::encode(&aliases)) },
            ..self
        }
    }

    pub fn with_endpoints(self, endpoints: &[Endpoint]) -> Self {
        if endpoints.is_empty() { self } else { Self { endpoints: codec::encode(&endpoints), ..self } }
    }
}

fn with_ends(cells: [u32; site::COLUMNS], ends: [Target; 3]) -> SiteCells {
    let mut row = SiteCells::default();
    row[..site::COLUMNS].copy_from_slice(&cells);
    for (end, target) in ends.into_iter().enumerate() {
        (row[END_FILES + end], row[ENDS[end]]) = match target {
            Target::Unresolved => (0, 0),
            Target::External(index) => (1, index),
            Target::Symbol(SymbolRef { file, index }) => (file.0 + 2, index),
        };
    }
    row
}

fn key_bytes(keys: &[Key]) -> Vec<u8> {
    keys.iter().flat_map(|key| key.0.to_le_bytes()).collect()
}

fn symbol_cells(from: &Symbol) -> [u32; symbol::COLUMNS] {
    let mut row = [0; symbol::COLUMNS];
    row[symbol::NAME] = from.name.len() as u32;
    row[symbol::ORDINAL] = from.ordinal;
    row[symbol::KIND] = from.kind as u32;
    row[symbol::ENCLOSING] = from.parent;
    row[symbol::MARKS] = from.marks.bits().into();
    row[symbol::VISIBILITY] = from.visibility as u32;
    row[symbol::LINE] = from.position.line;
    row[symbol::COLUMN] = from.position.column;
    row[symbol::START] = from.start_line;
    row[symbol::END] = from.end_line;
    row[symbol::PARAMS] = from.metrics.params.into();
    row[symbol::COMPLEXITY] = from.metrics.complexity.into();
    row[symbol::COGNITIVE] = from.metrics.cognitive.into();
    row[symbol::NESTING] = from.metrics.nesting.into();
    row
}

fn site_cells(from: &Site, token: u32) -> [u32; site::COLUMNS] {
    let mut row = [0; site::COLUMNS];
    row[site::EDGE] = from.edge as u32;
    row[site::CONFIDENCE] = from.confidence.into();
    row[site::EVIDENCE] = from.evidence as u32;
    row[site::FLAGS] = from.flags.bits();
    row[site::BRANCHES] = from.branches.bits().into();
    row[site::TOKEN] = token;
    row[site::LINE] = from.position.line;
    row[site::COLUMN] = from.position.column;
    row
}
