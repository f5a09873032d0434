//! Names that are asked for exactly.

use itertools::Itertools;
use roaring::RoaringBitmap;

use super::words;
use crate::model::Kind;
use crate::snapshot::{Graph, SymbolId};

/// The code that `text` names in full: by name, by `Owner.name`, or word by word in any of the usual styles.
pub fn exactly_named(graph: &Graph, text: &str) -> RoaringBitmap {
    let text = text.trim().trim_end_matches("()").replace("::", ".");
    let lower = words(&text).map(str::to_lowercase).collect_vec();
    let capitalised = |word: &String| {
        word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>()
    };
    let pascal = lower.iter().map(capitalised).collect_vec();
    let camel = lower.iter().take(1).chain(pascal.iter().skip(1)).join("");
    let is_code = |id: &u32| !matches!(graph.symbol(SymbolId(*id)).kind(), Kind::Key | Kind::Section | Kind::External);

    let last = text.rsplit(['.', '/']).next().unwrap_or_default();
    let ends_with_text = |id: &u32| graph.symbol(SymbolId(*id)).qualified().ends_with(&text);
    let written: RoaringBitmap =
        (graph.named(last).iter().filter(ends_with_text).chain(graph.named(&text))).filter(is_code).collect();
    // As written, a plain word would find a field `session` and miss the class `Session`.
    if !written.is_empty() && lower.first() != Some(&text) {
        return written;
    }
    let styles = [lower.join("_"), lower.join("_").to_uppercase(), pascal.concat(), camel];
    styles.iter().flat_map(|name| graph.named(name)).filter(is_code).collect()
}
