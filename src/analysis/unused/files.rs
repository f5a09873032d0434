//! The files that no entry loads, directly or through others.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::loading::{Loading, is_judged, is_named_as_test, is_test, program_files};
use super::packages::Packages;
use super::{DOUBTFUL, Judged, LIKELY, Report, SURE, ecosystem_of, signs};
use crate::analysis::Codebase;
use crate::analysis::api::public_files;
use crate::analysis::quality::dead::Roots;
use crate::languages::{Conventions, Customs, Ecosystem, below, file_name, fold, folder_of, folders_above, is_within};
use crate::model::EdgeKind;
use crate::snapshot::{Direction, FileView, SiteId, SymbolId};

/// Whether a file is looked at, and may load others.
type Counts<'c> = &'c dyn Fn(&FileView) -> bool;

/// In path order.
pub fn find(code: Codebase<'_>, roots: Roots) -> Report<SymbolId> {
    let (graph, packages) = (code.graph, Packages::of(code));
    let mut loading = Loading::new(&packages);
    let counts = |file: &FileView| roots.tests || !is_test(graph, *file);
    let (programs, public) = (program_files(graph), public_files(graph));
    let with_programs = loading.homes_of(|file| programs.contains(file.symbol().0));
    let is_public = |file: &FileView| roots.api && public.contains(file.symbol().0) && loading.is_offered(*file);
    // A package with a program is taken for an application, though it may be a library too.
    let (offered, api): (Vec<_>, Vec<_>) =
        graph.files().filter(is_public).partition(|&file| with_programs.contains(&loading.home(file)));
    let starts = loading.starts(&programs, roots).into_iter().chain(api).filter(counts).collect_vec();
    loading.spread(starts, &counts);
    let mut idle = graph.files().filter(|file| !loading.has(*file) && is_judged(*file)).filter(counts).collect_vec();
    loading.spread_by_dotted_names(&idle, &counts);
    idle.retain(|file| !loading.has(*file));

    let (doubts, offered) =
        (loading.doubts(&idle, &counts), offered.iter().map(|it| it.id()).collect::<FxHashSet<_>>());
    let judge = |file: &FileView| {
        let (confidence, reason) = match doubts.get(&file.symbol()) {
            Some(doubt) => (DOUBTFUL, format!("no entry point loads it, but {doubt}")),
            None if offered.contains(&file.id()) => {
                (LIKELY, "no entry point loads it, unless code outside does".into())
            }
            None => (SURE, "no entry point loads it".to_owned()),
        };
        Judged { what: file.symbol(), confidence, reason }
    };
    Report { found: idle.iter().map(judge).collect(), unchecked: packages.unchecked.clone() }
}

impl<'a, 'g> Loading<'a, 'g> {
    /// The packages that ship a file which passes `test`.
    fn homes_of(&self, test: impl Fn(&FileView) -> bool) -> FxHashSet<(Option<Ecosystem>, &'a str)> {
        let graph = self.packages.code.graph;
        let shipped = graph.files().filter(test).filter(|&file| !is_test(graph, file) && !self.is_tooling(file));
        shipped.map(|file| self.home(file)).collect()
    }

    /// Takes in the modules that settings and strings name as Python does, as in `"shop.audit.Middleware"`.
    fn spread_by_dotted_names(&mut self, idle: &[FileView<'g>], counts: Counts) {
        let names = |&file: &FileView<'g>| {
            let module = file.path().trim_end_matches(".py").trim_end_matches("/__init__");
            let starts = [0].into_iter().chain(module.match_indices('/').map(|(slash, _)| slash + 1));
            let tails = starts.map(|start| &module[start..]).filter(|tail| tail.contains('/'));
            tails.map(|tail| (fold(&tail.replace('/', ".")), file)).collect_vec()
        };
        let named =
            idle.iter().filter(|file| ecosystem_of(**file) == Some(Ecosystem::Python)).flat_map(names).collect_vec();
        let signs = signs::find(self.packages, &named.iter().map(|(name, _)| name.clone()).collect());
        loop {
            let is_named = |name| signs.get(name).is_some_and(|signs| signs.iter().any(|sign| self.has(sign.file)));
            let more = named.iter().filter(|(name, _)| is_named(name)).map(|(_, file)| *file).collect();
            if self.spread(more, counts).is_empty() {
                return;
            }
        }
    }

    /// Why some of `idle` may be in use after all. What such a file loads is in doubt too.
    fn doubts(&mut self, idle: &[FileView<'g>], counts: Counts) -> FxHashMap<SymbolId, String> {
        let (graph, with_entries) = (self.packages.code.graph, self.homes_of(|file| self.has(*file)));
        let own_doubt = |&file: &FileView<'g>| {
            let doubt = match self.home(file) {
                home if !with_entries.contains(&home) && home.0.is_some() => "no entry point of its package is known",
                (_, home) if is_test(graph, file) || below(file.path(), home).is_some_and(is_named_as_test) => {
                    "a test runner may load it"
                }
                _ if self.may_be_run(file) => "it may be run or served by itself",
                _ => return None,
            };
            Some((file, doubt.to_owned()))
        };
        let mut hints: VecDeque<_> = idle.iter().filter_map(own_doubt).chain(self.scanned(idle)).collect();
        hints.extend(self.hinted.drain(..));
        let mut doubts = FxHashMap::default();
        while let Some((file, doubt)) = hints.pop_front() {
            for other in self.spread(Vec::from_iter(Some(file).filter(counts)), counts) {
                let through = || format!("{} loads it, which may be in use", file.path());
                doubts.insert(other.symbol(), if other.id() == file.id() { doubt.clone() } else { through() });
            }
            hints.extend(self.hinted.drain(..));
        }
        doubts
    }

    fn may_be_run(&self, file: FileView) -> bool {
        let (code, conventions) = (self.packages.code, Conventions::of(file.language()));
        let mut beside = code.graph.files_in(folder_of(file.path()));
        let is_loose = !conventions.package_files.is_empty()
            && !beside.any(|other| conventions.package_files.contains(file_name(other.path())));
        self.is_listed(file, |customs, path| customs.by_hand.contains(path))
            || is_loose && code.graph.sites_at(file.symbol(), EdgeKind::Calls, Direction::Out).next().is_some()
            || code.text(file).is_ok_and(|text| text.starts_with("#!") || text.contains("__main__"))
    }

    /// Those of `idle` in a folder that loaded code may go through: it lists files, and names the folder or lies in
    /// it, or has a pattern for their names.
    fn scanned(&self, idle: &[FileView<'g>]) -> Vec<(FileView<'g>, String)> {
        let (code, graph) = (self.packages.code, self.packages.code.graph);
        let scans = |file: &FileView| {
            let words = ecosystem_of(*file).and_then(Customs::of).map_or(&[][..], |customs| &customs.scans);
            let mut calls = file.sites().map(|id| graph.site(SiteId(id))).filter(|site| site.edge() == EdgeKind::Calls);
            !words.is_empty() && calls.any(|call| words.iter().any(|word| word == call.name()))
        };
        let scanners = graph.files().filter(|file| !idle.is_empty() && self.has(*file));
        let hints = scanners.filter(|file| !is_test(graph, *file)).filter(scans).flat_map(|scanner| {
            let (text, home) = (code.text(scanner).unwrap_or_default(), folder_of(scanner.path()));
            let strings = text.lines().filter(|line| !line.contains("from ") && !line.contains("require('"));
            let strings = strings.flat_map(|line| line.split(['"', '\'', '`']).skip(1).step_by(2));
            let words = strings.clone().flat_map(|it| it.split(['/', '.'])).map(str::to_owned).collect_vec();
            // `**/*.job.ts` picks its files, where `**/*.ts` only goes through them.
            let endings =
                strings.filter_map(|it| Some(it.rsplit_once('*')?.1)).filter(|it| it.matches('.').count() > 1);
            let (endings, is_tool) = (endings.map(str::to_owned).collect_vec(), self.is_tooling(scanner));
            let scans_own =
                ["__path__", "__file__", "(__dirname)", "__name__}", "__package__"].iter().any(|it| text.contains(it));
            let reached = idle.iter().filter(move |file| {
                // A folder that holds the scanner's own is named for many reasons.
                let is_telling = |folder: &&str| *folder == home || !is_within(home, folder);
                let near = folders_above(file.path()).take(2).filter(is_telling);
                let mut folders = near.map(file_name).filter(|it| !["", "src"].contains(it));
                let is_in_folder =
                    scans_own && is_within(file.path(), home) || folders.any(|it| words.iter().any(|word| word == it));
                ecosystem_of(**file) == ecosystem_of(scanner)
                    && (is_in_folder && !is_tool || endings.iter().any(|ending| file.path().ends_with(ending)))
            });
            reached.map(move |file| (*file, format!("{} lists files, and may load it", scanner.path())))
        });
        hints.collect()
    }
}
