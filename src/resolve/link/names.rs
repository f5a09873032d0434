//! Requests that need no provider: a file answers to the end of its path, and a symbol to its qualified name.

use itertools::Itertools;

use super::BY_KEY;
use super::texts::UNKNOWN;
use crate::facts::{DeclId, Port};
use crate::languages::{file_name, folder_of, join, shared_depth};
use crate::resolve::eval::Evaluator;
use crate::resolve::incremental::keys::{Space, stem_key};
use crate::resolve::incremental::view::{Item, Unit};
use crate::resolve::names::prose::full_name;
use crate::resolve::sites::{GUESS, POSSIBLE};

/// More that fit alike are no answer.
const MAX_ALIKE: usize = 8;

impl<'a> Evaluator<'a> {
    /// The files that the first of a request's forms leads to, each with the confidence of its link.
    pub fn files_for(&mut self, unit: Unit<'a>, request: &Port) -> Vec<(Item<'a>, u8)> {
        let here = self.view.path(unit.id);
        for &form in unit.facts.exprs_in(request.files) {
            let (mut found, endings) = (Vec::new(), self.spellings(unit, form));
            for ending in &endings {
                let (ending, is_open) = ending.strip_suffix(".*").map_or((&ending[..], false), |start| (start, true));
                let is_relative = ending.starts_with("./") || ending.starts_with("../");
                let ending = join(if is_relative { folder_of(here) } else { "" }, ending);
                self.cut_short(ending.contains(UNKNOWN));
                let fits = |path: &str| {
                    let name = file_name(path);
                    let dots =
                        name.match_indices('.').filter(|_| is_open).map(|(dot, _)| path.len() - name.len() + dot);
                    let mut starts = dots.chain([path.len()]).filter_map(|end| path[..end].strip_suffix(&ending));
                    starts.any(|start| start.is_empty() || !is_relative && start.ends_with('/'))
                };
                let files = self.view.each_provider(stem_key(&ending)).filter(|file| fits(self.view.path(*file)));
                let files = files.collect_vec();
                // A template may extend another of its own name.
                let others = files.iter().copied().filter(|&file| file != unit.id || files.len() == 1);
                let files = others.map(|file| self.view.unit(file).item(DeclId::NONE)).collect();
                found.extend(self.nearest_answers(here, files));
            }
            if !found.is_empty() {
                let most = if endings.len() > 1 { POSSIBLE } else { BY_KEY };
                return found.into_iter().map(|(file, confidence)| (file, confidence.min(most))).collect();
            }
        }
        Vec::new()
    }

    /// The symbols, of any language, whose package and qualified name end as `written` does.
    pub(super) fn symbols_for(&mut self, from: Unit<'a>, written: &str) -> Vec<(Item<'a>, u8)> {
        let split = |text| str::rsplit(text, ['.', ':', '\\', '$']).filter(|part| !part.is_empty());
        let Some(name) = split(written).next() else { return Vec::new() };
        let units = self.view.each_provider(Space::Named.key("", name)).map(|file| self.view.unit(file));
        let fits = |item: &Item<'a>| {
            let package = item.unit.facts.name(item.unit.facts.package);
            let parts = full_name(*item).chain([package]).flat_map(|part| part.rsplit(['.', ':', '\\']));
            item.is_class() && parts.filter(|part| !part.is_empty()).take(split(written).count()).eq(split(written))
        };
        let found = units.flat_map(|unit| self.view.members_anywhere(unit, name)).filter(fits).collect();
        self.nearest_answers(self.view.path(from.id), found)
    }

    fn nearest_answers(&self, here: &str, items: Vec<Item<'a>>) -> Vec<(Item<'a>, u8)> {
        let count = items.len();
        let mut nearest = items.into_iter().max_set_by_key(|item| shared_depth(self.view.path(item.unit.id), here));
        self.cut_short(nearest.len() > MAX_ALIKE);
        nearest.truncate(MAX_ALIKE);
        // Those of one folder are variants, such as the formats of a view.
        let confidence = match count {
            1 => BY_KEY,
            _ if nearest.iter().map(|item| folder_of(self.view.path(item.unit.id))).all_equal() => POSSIBLE,
            _ => GUESS,
        };
        nearest.into_iter().map(|item| (item, confidence)).collect()
    }
}
