//! Deciding what a new layer holds, and how the numbers of the old graph lead into it.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;
use roaring::RoaringBitmap;
use rustc_hash::{FxHashMap, FxHashSet};
use strum::IntoEnumIterator;

use super::blocks::OrDamaged;
use super::layer::{Aside, Layer, Origin, Set, file, optional, site, symbol};
use super::{Direction, Draft, FileView, Graph, Revision, SymbolId, codec};
use crate::model::{EdgeKind, External, FileId, Kind, Symbol, SymbolRef, Target};

/// Each edit rewrites the delta, and a fold rewrites all. Folding when the delta has about the square root of the
/// base's rows keeps the sum of the two least.
const FOLD_FACTOR: usize = 64;

impl Graph {
    /// A graph in memory, of drafts whose ids count from zero.
    pub fn of(drafts: Vec<Draft>) -> Self {
        let mut bytes = Vec::new();
        Revision::new(None, drafts, &[], &BTreeMap::new()).write(0, &mut bytes).expect("a vector takes any write");
        Self::new(Layer::from_bytes(bytes, 0).or_damaged())
    }
}

impl<'a> Revision<'a> {
    /// The layer that gives `old` these new and replaced files, and takes the `removed` ones away.
    pub fn new(
        old: Option<&'a Graph>,
        mut drafts: Vec<Draft<'a>>,
        removed: &[FileId],
        asides: &BTreeMap<String, Aside>,
    ) -> Self {
        let gone: RoaringBitmap = drafts.iter().map(Draft::id).chain(removed.iter().copied()).map(|id| id.0).collect();
        let base = old.filter(|old| !outgrows_base(old, &drafts, removed));
        if let Some(old) = old {
            let layers = old.layers().skip(usize::from(base.is_some()));
            let kept = layers.flat_map(Layer::files).filter(|&id| !gone.contains(id)).map(FileId);
            let kept = kept.filter(|&id| !old.hides_file(id)).collect_vec();
            drafts.extend(carry(old, kept, &drafts, removed));
        }
        drafts.sort_unstable_by(|left, right| left.blobs[file::PATH].cmp(&right.blobs[file::PATH]));
        let (numbers, externals) = Numbers::new(base, &drafts);
        let overlay = base.map(|old| Overlay::new(old, &gone, &drafts, &numbers));
        drafts.push(externals);
        Self { drafts, numbers, overlay, asides: codec::encode(asides), dependencies: Vec::new() }
    }
}

fn outgrows_base(old: &Graph, drafts: &[Draft], removed: &[FileId]) -> bool {
    let rows = |layer: &Layer| layer.header.symbols.len() as usize + layer.header.sites.len() as usize;
    let stored = |&id: &FileId| old.file(id).symbols().len() + old.file(id).sites().len();
    let drafted = |draft: &Draft| draft.symbols.len() as usize + draft.sites.len() as usize;
    let before = old.delta.as_ref().map_or(0, |delta| rows(&delta.layer).max(delta.hidden_sites.len() as usize));
    let after = before + drafts.iter().map(drafted).sum::<usize>() + removed.iter().map(stored).sum::<usize>();
    after > FOLD_FACTOR * rows(&old.base).isqrt()
}

/// Drafts of the `kept` files, whose sites follow their targets into the `changed` ones.
fn carry<'a>(old: &'a Graph, kept: Vec<FileId>, changed: &[Draft], removed: &[FileId]) -> Vec<Draft<'a>> {
    if kept.is_empty() {
        return Vec::new();
    }
    let replacing = changed.par_iter().filter(|draft| (draft.id.0 as usize) < old.file_bound());
    let mut places: FxHashMap<_, _> =
        replacing.map(|draft| (draft.id, new_places(old.file(draft.id), draft))).collect();
    places.extend(removed.iter().map(|&id| (id, Vec::new())));
    let moved = |symbol: SymbolRef| match places.get(&symbol.file) {
        Some(places) => Some(SymbolRef { index: (*places.get(symbol.index as usize)?)?, ..symbol }),
        None => Some(symbol),
    };
    kept.into_par_iter().map(|id| Draft::carried(old, old.file(id), moved)).collect()
}

/// For each symbol of `old`, the place in `new` of the one with its qualified name and ordinal.
fn new_places(old: FileView, new: &Draft) -> Vec<Option<u32>> {
    let mut places: FxHashMap<_, _> =
        new.symbols.rows().map(|row| (new.qualified(row), row.get(symbol::ORDINAL))).zip(0..).collect();
    let rows = old.symbols().map(|id| old.layer.symbol(id));
    rows.map(|row| places.remove(&(old.layer.qualified(row), row.get(symbol::ORDINAL)))).collect()
}

/// The ids that symbols have once the new layer is in place.
pub(super) struct Numbers<'g> {
    pub origin: Origin,
    base: Option<&'g Graph>,
    /// The first symbol of each draft.
    starts: FxHashMap<FileId, u32>,
    /// The ids of each draft's externals.
    externals: Vec<Vec<u32>>,
}

impl<'g> Numbers<'g> {
    /// Also gives the draft of the externals that the base does not have.
    fn new(base: Option<&'g Graph>, drafts: &[Draft]) -> (Self, Draft<'static>) {
        let origin = base.map(|old| old.base.end()).unwrap_or_default();
        let mut next = origin.symbol;
        let mut take = |count: u32| {
            next += count;
            next - count
        };
        let starts = drafts.iter().map(|draft| (draft.id, take(draft.symbols.len()))).collect();

        let distinct: FxHashSet<&External> = drafts.iter().flat_map(|draft| &draft.externals).collect();
        let mut distinct = Vec::from_iter(distinct);
        distinct.par_sort_unstable();
        let (mut ids, mut added) = (FxHashMap::default(), Vec::new());
        for external in distinct {
            let known = base.and_then(|old| old.base.find_external((&external.qualified, &external.package)));
            ids.insert(external, known.unwrap_or_else(|| take(1)));
            added.extend(known.is_none().then(|| external_symbol(external)));
        }
        let externals = drafts.par_iter().map(|draft| draft.externals.iter().map(|external| ids[external]).collect());
        let numbers = Self { origin, base, starts, externals: externals.collect() };
        (numbers, Draft::of_symbols(FileId(u32::MAX), "", added.iter()))
    }

    /// The id of what the `draft`th draft means by `target`.
    #[inline]
    pub fn of(&self, draft: usize, target: Target) -> Option<u32> {
        match target {
            Target::Symbol(SymbolRef { file, index }) => {
                let start = self.starts.get(&file).copied().or_else(|| Some(self.base?.file(file).symbol().0))?;
                Some(start + index)
            }
            Target::External(index) => Some(self.externals[draft][index as usize]),
            Target::Unresolved => None,
        }
    }
}

fn external_symbol(external: &External) -> Symbol {
    let qualified = external.qualified.as_str();
    let (kind, name) = match external.is_setting() {
        true => (Kind::Setting, qualified),
        false => (Kind::External, qualified.rsplit('.').next().unwrap_or(qualified)),
    };
    Symbol {
        name: name.into(),
        qualified: qualified.into(),
        signature: external.package.clone(),
        kind,
        ..Symbol::default()
    }
}

/// What a delta does to its base.
pub(super) struct Overlay {
    pub base: u64,
    pub hidden: [(Set, RoaringBitmap); 3],
    /// Each hidden symbol that lives on, and its id in the delta.
    pub successors: Vec<(u32, u32)>,
}

impl Overlay {
    fn new(old: &Graph, gone: &RoaringBitmap, drafts: &[Draft], numbers: &Numbers) -> Self {
        let base = old.base();
        let mut files: RoaringBitmap = gone.range(old.base.files()).collect();
        if let Some(delta) = &old.delta {
            files |= &delta.hidden_files;
        }
        let (mut symbols, mut sites) = (RoaringBitmap::new(), RoaringBitmap::new());
        for file in files.iter().map(|id| base.file(FileId(id))) {
            symbols.insert_range(file.symbols());
            sites.insert_range(file.sites());
        }
        symbols |= unused_externals(&base, &sites, numbers);

        let successors = drafts.par_iter().filter_map(|draft| Some((base.file_at(draft.path())?, draft)));
        let successors = successors.flat_map_iter(|(file, draft)| {
            let places = file.symbols().zip(new_places(file, draft));
            places.filter_map(|(id, place)| Some((id, numbers.starts[&draft.id] + place?)))
        });
        Self {
            base: old.base.header.identity,
            successors: successors.collect(),
            hidden: [(Set::HiddenFiles, files), (Set::HiddenSymbols, symbols), (Set::HiddenSites, sites)],
        }
    }
}

/// The externals of `base` that only `hidden` sites lead to. A fresh graph would not have them.
fn unused_externals(base: &Graph, hidden: &RoaringBitmap, numbers: &Numbers) -> RoaringBitmap {
    let externals = base.base.externals();
    let targets = hidden.iter().filter_map(|id| optional(base.base.site(id).get(site::TO)));
    let mut candidates: RoaringBitmap = targets.filter(|id| externals.contains(id)).collect();
    for &id in numbers.externals.iter().flatten() {
        candidates.remove(id);
    }
    let is_used = |id| {
        let mut uses = EdgeKind::iter().flat_map(|edge| base.sites_at(SymbolId(id), edge, Direction::In));
        uses.any(|site| !hidden.contains(site.id().0))
    };
    candidates.iter().filter(|&id| !is_used(id)).collect()
}
