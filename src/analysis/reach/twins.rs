//! Pairs the sites of two versions: those of one name, in one symbol, on lines that read the same.

use std::collections::HashMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::analysis::{Codebase, Text, Version};
use crate::model::EdgeKind;
use crate::snapshot::{SiteId, SiteView};

pub struct Twins<'a> {
    code: Codebase<'a>,
    /// By path: the old site of each new one, and the new of each old.
    files: FxHashMap<String, [FxHashMap<SiteId, SiteId>; 2]>,
}

impl<'a> Twins<'a> {
    pub fn new(code: Codebase<'a>) -> Self {
        Self { code, files: FxHashMap::default() }
    }

    pub fn former<'v>(&mut self, then: &'v Version, site: SiteView) -> Option<SiteView<'v>> {
        self.of(then, site.file().path())[0].get(&site.id()).map(|&old| then.graph.site(old))
    }

    pub fn present(&mut self, then: &Version, old: SiteView) -> Option<SiteView<'a>> {
        let graph = self.code.graph;
        self.of(then, old.file().path())[1].get(&old.id()).map(|&site| graph.site(site))
    }

    fn of(&mut self, then: &Version, path: &str) -> &[FxHashMap<SiteId, SiteId>; 2] {
        let code = self.code;
        self.files.entry(path.to_owned()).or_insert_with(|| {
            let [old, new] = [code.at(then), code].map(|code| written_sites(code, path));
            let pairs = old.iter().filter_map(|(written, old)| Some(old.iter().zip(new.get(written)?))).flatten();
            let mut maps = [FxHashMap::default(), FxHashMap::default()];
            for (old, new) in pairs {
                maps[0].extend(new.iter().map(|&site| (site, old[0])));
                maps[1].extend(old.iter().map(|&site| (site, new[0])));
            }
            maps
        })
    }
}

/// By its symbol, its line and its name, each place in a file, with a site for each of its targets.
type WrittenSites = HashMap<(String, String, String, bool), Vec<Vec<SiteId>>>;

fn written_sites(code: Codebase<'_>, path: &str) -> WrittenSites {
    let Some(file) = code.graph.file_at(path) else { return WrittenSites::new() };
    let text = Text::new(code.text(file).unwrap_or_default());
    let written = |site: &SiteView| {
        let (from, line) = (code.graph.symbol(site.from()), site.position().line);
        (
            from.qualified().to_owned(),
            text.lines(line, line).trim().to_owned(),
            site.name().to_owned(),
            site.edge() == EdgeKind::Imports,
        )
    };
    let sites = file.sites().map(|id| code.graph.site(SiteId(id))).into_group_map_by(written);
    let places = |sites: Vec<SiteView>| {
        sites
            .chunk_by(|a, b| a.position() == b.position())
            .map(|place| place.iter().map(|it| it.id()).collect())
            .collect()
    };
    sites.into_iter().map(|(written, sites)| (written, places(sites))).collect()
}
