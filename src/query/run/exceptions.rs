//! The sites that `except=` takes out of a walk.

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::FxHashSet;

use super::{Context, Item, Rows, findings};
use crate::model::{EdgeKind, SiteFlags};
use crate::query::Result;
use crate::query::plan::{Args, Op, PlanStep};
use crate::snapshot::{FileView, SiteId, SiteView};

impl Context<'_> {
    /// The sites of the argument `except`. An import takes with it its file's uses of what it brings in.
    pub fn exceptions(&self, args: &Args) -> Result<RoaringBitmap> {
        let mut sites = RoaringBitmap::new();
        for steps in args.queries("except").flat_map(|query| alternatives(&query.steps)) {
            // What an exception misses can hide no row.
            let rows = self.quietly(|| self.repeated(0, || self.run(steps, Rows::none())))?;
            if rows.is_empty() {
                let written = steps.iter().map(|step| step.origin.shown()).dedup().join(" | ");
                self.note(format!("the exception `{written}` matches nothing; remove it"));
            }
            sites
                .extend(rows.items(self.graph).filter_map(|it| if let Item::Use(id) = it { Some(id.0) } else { None }));
        }
        let imports = sites.iter().map(|id| self.graph.site(SiteId(id))).filter(|it| it.edge() == EdgeKind::Imports);
        let files = imports.map(SiteView::file).unique_by(|file| file.id());
        Ok(files.flat_map(|file| self.brought_in(file, &sites)).collect::<RoaringBitmap>() | sites)
    }

    /// The uses in `file` of the modules that its `excepted` imports load or take names from.
    fn brought_in(&self, file: FileView, excepted: &RoaringBitmap) -> Vec<u32> {
        let graph = self.graph;
        let (imports, uses): (Vec<_>, Vec<_>) =
            file.sites().map(|id| graph.site(SiteId(id))).partition(|site| site.edge() == EdgeKind::Imports);
        let names = uses.iter().filter(|site| site.flags().contains(SiteFlags::IMPORTED));
        let parts = imports.iter().chain(names).copied().collect_vec();
        let leaders = findings::leaders(self, &Rows::list(parts.iter().map(|site| Item::Use(site.id()))));
        let is_excepted = |index: &usize| excepted.contains(parts[*leaders.get(index).unwrap_or(index)].id().0);
        let module = |site: SiteView<'_>| site.target().map(|to| to.path().or(to.package()).map(str::to_owned));
        let modules: FxHashSet<_> = (0..parts.len()).filter(is_excepted).map(|index| module(parts[index])).collect();
        uses.into_iter().filter(|&site| modules.contains(&module(site))).map(|site| site.id().0).collect()
    }
}

/// The queries that `union` joins in `steps`, so that each can be seen to match.
fn alternatives(steps: &[PlanStep]) -> Vec<&[PlanStep]> {
    match steps {
        [PlanStep { op: Op::Rows(inner), .. }] => alternatives(&inner.steps),
        [first @ .., last] if let Some(args) = last.call_of("union") => {
            [alternatives(first), alternatives(&args.query("rows").steps)].concat()
        }
        _ => vec![steps],
    }
}
