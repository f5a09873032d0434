//! The project as the resolver sees it during an update: the files just parsed, over those of the snapshot.

use std::sync::OnceLock;

use rayon::slice::ParallelSliceMut;

use crate::facts::Facts;
use crate::languages::Manifests;
use crate::model::{FileId, Key};
use crate::resolve::Corpus;
use crate::snapshot::{Damaged, Draft, Graph, codec};

pub(super) fn encode(facts: &Facts) -> Vec<u8> {
    lz4_flex::block::compress_prepend_size(&codec::encode(facts))
}

pub(super) fn decode(bytes: &[u8]) -> Facts {
    let bytes = lz4_flex::block::decompress_size_prepended(bytes).ok();
    bytes.and_then(|bytes| codec::decode(&bytes)).unwrap_or_else(|| Damaged::raise())
}

#[derive(Default)]
enum State<'a> {
    #[default]
    Stored,
    Parsed(&'a Draft<'a>),
    Removed,
}

pub(super) struct Project<'a> {
    graph: Option<&'a Graph>,
    /// By file id.
    files: Vec<(State<'a>, OnceLock<Box<Facts>>)>,
    /// What the parsed files offer, by key and then in path order.
    offers: Vec<(Key, u32)>,
    parsed: &'a [Draft<'a>],
    manifests: Manifests,
}

impl<'a> Project<'a> {
    /// The `parsed` files are in path order.
    pub fn new(
        graph: Option<&'a Graph>,
        parsed: &'a [Draft<'a>],
        facts: Vec<Facts>,
        removed: &[FileId],
        manifests: Manifests,
    ) -> Self {
        let bound =
            parsed.iter().map(|draft| draft.id().0 as usize + 1).fold(graph.map_or(0, Graph::file_bound), Ord::max);
        let mut files: Vec<(State, _)> = std::iter::repeat_with(Default::default).take(bound).collect();
        for id in removed {
            files[id.0 as usize].0 = State::Removed;
        }
        for (draft, facts) in parsed.iter().zip(facts) {
            files[draft.id().0 as usize] = (State::Parsed(draft), OnceLock::from(Box::new(facts)));
        }
        let offers = parsed.iter().zip(0..).flat_map(|(draft, rank)| draft.offers().map(move |key| (key, rank)));
        let mut offers: Vec<_> = offers.collect();
        offers.par_sort_unstable();
        Self { graph, files, offers, parsed, manifests }
    }

    /// Whether the snapshot's text of this file is still the true one.
    pub fn is_unchanged(&self, file: FileId) -> bool {
        matches!(self.files[file.0 as usize].0, State::Stored)
    }

    fn graph(&self) -> &'a Graph {
        self.graph.expect("a file that was not parsed is in the snapshot")
    }
}

impl Corpus for Project<'_> {
    fn path(&self, file: FileId) -> &str {
        match self.files[file.0 as usize].0 {
            State::Parsed(draft) => draft.path(),
            _ => self.graph().file(file).path(),
        }
    }

    fn facts(&self, file: FileId) -> &Facts {
        self.files[file.0 as usize].1.get_or_init(|| Box::new(decode(self.graph().file(file).facts())))
    }

    fn providers(&self, key: Key) -> Vec<FileId> {
        let offers = &self.offers[self.offers.partition_point(|&(offered, _)| offered < key)..];
        let parsed = offers.iter().take_while(|&&(offered, _)| offered == key);
        let mut files: Vec<_> = parsed.map(|&(_, rank)| self.parsed[rank as usize].id()).collect();
        if let Some(graph) = self.graph {
            files.extend(graph.providers(key).filter(|&file| self.is_unchanged(file)));
            files.sort_by_cached_key(|&file| self.path(file));
        }
        files
    }

    fn manifests(&self) -> &Manifests {
        &self.manifests
    }
}
