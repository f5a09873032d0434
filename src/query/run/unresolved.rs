//! Calls that lead nowhere in the graph and yet may mean a given symbol, so that no list of callers looks whole when it
//! is not.

use itertools::Itertools;
use roaring::RoaringBitmap;

use super::Context;
use crate::languages::Language;
use crate::model::{Kind, SiteFlags};
use crate::query::counted;
use crate::query::parse::{name_selector, quote};
use crate::snapshot::SymbolId;

/// Beyond so many symbols a question is about the project, and a note about names would say nothing.
const FEW: u64 = 50;

impl Context<'_> {
    /// The unresolved calls that have the name of one of `symbols`, in its family of languages.
    pub fn unresolved_calls(&self, symbols: &RoaringBitmap) -> RoaringBitmap {
        let family = |language| Language::named(language).map(|language| language.family);
        let symbols = symbols.iter().map(|id| self.graph.symbol(SymbolId(id)));
        let sorts = symbols.filter_map(|symbol| match symbol.kind() {
            Kind::Method | Kind::External => Some((symbol.name(), symbol.language(), true)),
            kind => (kind.is_function() || kind.is_class()).then(|| (symbol.name(), symbol.language(), false)),
        });
        let calls = sorts.unique().flat_map(|(name, language, may_be_member)| {
            self.graph.unresolved_calls(name).filter(move |site| {
                let written_in = site.file().language();
                (may_be_member || !site.flags().contains(SiteFlags::MEMBER))
                    && language.is_none_or(|language| written_in == language || family(written_in) == family(language))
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

    /// Says so if some of `uncalled`, which none of the many `callers` was found to call, may be called after all.
    pub fn note_doubtfully_uncalled(&self, uncalled: &RoaringBitmap, callers: &RoaringBitmap) {
        if callers.len() <= FEW || self.is_repeating() {
            return;
        }
        let symbols =
            (uncalled & self.graph.of_kind(Kind::Method)).into_iter().map(|id| self.graph.symbol(SymbolId(id)));
        let count = symbols.filter(|method| self.graph.unresolved_calls(method.name()).next().is_some()).count();
        if count > 0 {
            self.note(format!("unresolved calls have the name of {} without a known caller", counted(count, "method")));
        }
    }

    /// Says so if `name`, which no symbol has, is called nonetheless.
    pub fn note_unresolved_name(&self, name: &str) {
        let last = name.rsplit(['.', ':']).next().unwrap_or(name);
        let count = self.graph.unresolved_calls(last).count();
        if count > 0 {
            let listing = format!("sites(calls, min_confidence=0) | where(name = {})", quote(last));
            self.note(format!("{} of `{last}` could not be resolved: `{listing}`", counted(count, "call")));
        }
    }
}
