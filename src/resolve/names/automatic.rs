//! The exports that a build tool imports by itself, wherever their names are used.

use std::cmp::Reverse;

use itertools::Itertools;

use super::or_else;
use crate::facts::{DeclId, Want};
use crate::languages::{file_name, shared_depth};
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entities, Module};
use crate::resolve::incremental::keys::shared_key;
use crate::resolve::incremental::view::Unit;

impl<'a> Evaluator<'a> {
    /// An export of this name, or else the default one of a file that has it.
    pub(super) fn imported_automatically(&mut self, unit: Unit<'a>, name: &str, want: Want) -> Entities<'a> {
        let Some(default) = unit.rules().imports.default_export else { return Entities::new() };
        let is_named_so = |path: &str| {
            let stem = file_name(path).split('.').next().unwrap_or_default();
            stem.replace('-', "").eq_ignore_ascii_case(name)
        };
        or_else(self.offered(unit, name, want, |_| true), || self.offered(unit, default, want, is_named_so))
    }

    /// Of several, those of the nearest folder count: `server/utils` is for the server, and `utils` for all else.
    fn offered(&mut self, unit: Unit<'a>, name: &str, want: Want, fits: impl Fn(&str) -> bool) -> Entities<'a> {
        let (view, here) = (&self.view, self.view.path(unit.id));
        let is_offered = |path: &str| fits(path) && unit.facts.language.modules.is_offered(view, here, path);
        let files = view.each_provider(shared_key(unit.family(), "", name)).filter(|file| is_offered(view.path(*file)));
        let nearness = |path: &str| (shared_depth(path, here), Reverse(path.matches('/').count()));
        let files = files.max_set_by_key(|file| nearness(view.path(*file)));
        let modules = files.into_iter().map(|file| Module::Body(view.unit(file).item(DeclId::NONE))).collect_vec();
        modules.iter().flat_map(|module| self.module_member(module, name, want)).collect()
    }
}
