//! Calls that lead nowhere in the graph and yet may mean a given symbol, so that no list of callers looks whole when it
//! is not.

use itertools::Itertools;
use roaring::RoaringBitmap;

use super::Context;
use crate::languages::Language;
use crate::model::{Kind, SiteFlags};
use crate::query::counted;
use crate::query::parse::name_selector;
use crate::snapshot::SymbolId;

/// Beyond so many symbols a question is about the project, and a note about names would say nothing.
const FEW: u64 = 50;

impl Context<'_> {
    /// The unresolved calls that have the name of one of `symbols`, in its family of languages.
    pub fn unresolved_calls(&self, symbols: &RoaringBitmap) -> RoaringBitmap {
        let family = |language| Language::named(language).map(|language| language.family);
        let symbols = symbols.iter().map(|id| self.graph.symbol(SymbolId(id)));
        let callable = symbols.filter(|symbol| symbol.kind().is_function() || symbol.kind().is_class());
        let sorts =
            callable.filter_map(|symbol| Some((symbol.name(), symbol.language()?, symbol.kind() == Kind::Method)));
        let calls = sorts.unique().flat_map(|(name, language, is_method)| {
            self.graph.unresolved_calls(name).filter(move |site| {
                let written_in = site.file().language();
                (is_method || !site.flags().contains(SiteFlags::MEMBER))
                    && (written_in == language || family(written_in) == family(language))
            })
        });
        calls.map(|site| site.id().0).collect()
    }

    /// Says so if calls of `symbols` may be missing from the answer.
    pub fn note_unresolved_calls(&self, symbols: &RoaringBitmap) {
        if symbols.len() > FEW || self.is_repeating() {
            return;
        }
        let count = self.unresolved_calls(symbols).len();
        if count > 0 {
            let names = symbols.iter().map(|id| self.graph.symbol(SymbolId(id)).qualified()).sorted().dedup();
            let listing = format!(
                "{} | sites(calls, min_confidence=0) | where(to = null)",
                { names }.take(5).map(name_selector).join(", ")
            );
            self.note(format!(
                "{} of that name could not be resolved, and may belong here: `{listing}`",
                counted(count, "call")
            ));
        }
    }
}
