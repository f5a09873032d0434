//! Tells a mention of what is gone from one of a namesake that is still there.

use itertools::Itertools;

use crate::analysis::Codebase;
use crate::analysis::reach::Absent;
use crate::model::{EdgeKind, FOLLOWED, Kind};
use crate::snapshot::{Direction, FileView, SiteId, SymbolId, SymbolView};
use crate::walk::{Trace, module_path};

/// Whether a mention means another symbol of the name: it stands right after the name of what holds that one,
/// or its file has or uses that one and has nothing to do with the file of `gone`.
pub(super) fn means_namesake(code: Codebase<'_>, mention: Trace, gone: &Absent) -> bool {
    let (graph, (file, position)) = (code.graph, mention.place(code.graph));
    let is_rival = |it: &SymbolView| it.file().is_some() && !matches!(it.kind(), Kind::Key | Kind::Section);
    let rivals =
        graph.named(&gone.name).into_iter().map(|id| graph.symbol(SymbolId(id))).filter(is_rival).collect_vec();
    if rivals.is_empty() || gone.kind == Kind::File {
        return false;
    }
    let text = code.text(file).unwrap_or_default();
    let line = text.lines().nth(position.line.saturating_sub(1) as usize).unwrap_or_default();
    let names_holder = |path: &str, qualified: &str| {
        let holder = qualified.rsplit('.').nth(1).unwrap_or(module_path(path)[0]);
        let words = line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
        words.tuple_windows().any(|(before, word)| before == holder && word == gone.name)
    };
    if names_holder(&gone.path, &gone.qualified) {
        return false;
    }
    let by_line = rivals.iter().any(|it| names_holder(it.path().unwrap_or_default(), it.qualified()));
    let knows = |other: FileView| {
        let mut sites = file.sites().map(|id| graph.site(SiteId(id))).filter(|site| site.confidence() >= FOLLOWED);
        other.id() == file.id() || sites.any(|site| site.target().and_then(SymbolView::path) == Some(other.path()))
    };
    let uses = |rival: &SymbolView| {
        let mut sites = EdgeKind::IN_EXPRESSIONS.iter().flat_map(|&it| graph.sites_at(rival.id(), it, Direction::In));
        rival.path() == Some(file.path()) || sites.any(|it| it.confidence() >= FOLLOWED && it.file().id() == file.id())
    };
    // Who used a file that is gone cannot be told from the edges.
    let is_stranger =
        || graph.file_at(&gone.path).map_or_else(|| !text.contains(module_path(&gone.path)[0]), |it| !knows(it));
    by_line || rivals.iter().any(uses) && is_stranger()
}
