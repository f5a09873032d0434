//! All that the analyses need of a file's syntax, from one parse. It is kept by content, in memory and on disk.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::clones::Tokens;
use super::control::{Control, Roles};
use super::unreachable::{self, Unreachable};
use crate::analysis::Codebase;
use crate::analysis::syntax::language_of;
use crate::extract;
use crate::languages::Language;
use crate::snapshot::FileView;
use crate::syntax::{Lines, Tree};

const CACHE_NAME: &str = "quality-syntax";

#[derive(Default, Serialize, Deserialize)]
pub struct Digest {
    pub unreachable: Vec<Unreachable>,
    pub(super) tokens: Arc<Tokens>,
}

/// The digests of some files, in their order, and the paths of those that could not be read.
pub struct Digests<'g> {
    pub of_files: Vec<(FileView<'g>, Arc<Digest>)>,
    pub unread: Vec<String>,
}

/// One file, parsed.
pub(super) struct Syntax<'t> {
    pub language: &'static Language,
    pub tree: Tree<'t>,
    /// By node.
    pub roles: Vec<Roles>,
    pub lines: Lines<'t>,
    /// The bytes that were kept from the grammar, such as C's `#if` lines, in order.
    pub hidden: Vec<Range<u32>>,
}

type Store = FxHashMap<u64, Arc<Digest>>;

pub fn digests<'g>(code: Codebase<'g>, files: Vec<FileView<'g>>) -> Digests<'g> {
    let store = code.memo.get(0, || Mutex::new(code.cache().load::<Store>(CACHE_NAME).unwrap_or_default()));
    let mut store = store.lock().unwrap_or_else(PoisonError::into_inner);
    let missing = files.iter().copied().filter(|&file| !store.contains_key(&key(file))).collect_vec();
    let made: Vec<_> =
        missing.into_par_iter().filter_map(|file| Some((key(file), Arc::new(digest(code, file)?)))).collect();
    if !made.is_empty() {
        store.extend(made);
        *store = code.graph.files().filter_map(|file| store.remove_entry(&key(file))).collect();
        code.cache().store(CACHE_NAME, &*store);
    }
    let find = |file| store.get(&key(file)).map(|digest| (file, digest.clone())).ok_or_else(|| file.path().to_owned());
    let (of_files, unread) = files.into_iter().map(find).partition_result();
    Digests { of_files, unread }
}

/// Whether tql knows the statements of the file's language.
pub fn has_control_flow(file: FileView<'_>) -> bool {
    language_of(file).is_some_and(|language| !Control::of(language).as_ref().is_ok_and(Control::is_empty))
}

fn key(file: FileView<'_>) -> u64 {
    let extension = file.path().rsplit('.').next().unwrap_or_default();
    xxh3_64_with_seed(extension.as_bytes(), file.content_hash())
}

fn digest(code: Codebase<'_>, file: FileView<'_>) -> Option<Digest> {
    let language = language_of(file).filter(|_| !code.cancel.is_cancelled())?;
    let text = code.text(file).ok()?;
    let (tree, source) = extract::parse_with_source(language, &text).ok()?;
    let roles = Control::of(language).as_ref().ok()?.roles(&tree);
    let syntax = Syntax { language, tree, roles, lines: Lines::new(&text), hidden: hidden(&text, &source) };
    let tokens = Tokens::of(code.graph, file, &syntax, &extract::notes(language, &syntax.tree).ok()?);
    Some(Digest { unreachable: unreachable::find(&syntax), tokens: Arc::new(tokens) })
}

/// The stretches in which two texts of one length differ.
fn hidden(text: &str, shown: &str) -> Vec<Range<u32>> {
    if text == shown {
        return Vec::new();
    }
    let places = text.bytes().zip(shown.bytes()).positions(|(a, b)| a != b).map(|at| at as u32..at as u32 + 1);
    places.coalesce(|a, b| if a.end == b.start { Ok(a.start..b.end) } else { Err((a, b)) }).collect()
}
