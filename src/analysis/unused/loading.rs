//! Which files start a program, and which files each one loads.

use itertools::Itertools;
use regex::Regex;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::ecosystem_of;
use super::packages::{Package, Packages};
use crate::analysis::api::public_files;
use crate::analysis::quality::dead::{Roots, liveness};
use crate::analysis::quality::is_code;
use crate::languages::{
    Conventions, Customs, Ecosystem, Language, below, file_name, folder_of, is_fixture, is_prose, join,
};
use crate::model::{EdgeKind, Evidence, FOLLOWED, Kind, Marks};
use crate::snapshot::{Direction, FileView, Graph, SiteId, SymbolId};
use crate::walk::{self, Course, Label, Links, POSSIBLE, is_test_run, module_path};

/// Folders that a build writes to, which a manifest names in place of the sources.
const BUILT: [&str; 8] = ["dist", "build", "lib", "out", "esm", "cjs", "es", "types"];

/// Spreads from files to those that they load.
pub struct Loading<'a, 'g> {
    pub packages: &'a Packages<'g>,
    links: Links<'g>,
    /// By their symbols.
    loaded: RoaringBitmap,
    /// Files that a loaded one may load, with the sign of it.
    pub hinted: Vec<(FileView<'g>, String)>,
    declares: FxHashMap<Ecosystem, Option<Regex>>,
}

/// The files that are not shipped: tests, tools, and what only those load.
pub fn tooling(packages: &Packages) -> RoaringBitmap {
    let (graph, mut loading) = (packages.code.graph, Loading::new(packages));
    let code = graph.files().filter(|file| ecosystem_of(*file).is_some());
    let (tools, others): (Vec<_>, Vec<_>) = code.partition(|&file| is_test(graph, file) || loading.is_tooling(file));
    let plain: RoaringBitmap = tools.iter().map(|file| file.symbol().0).collect();
    let helpers = loading.spread(tools, &|_| true).into_iter().map(|file| file.symbol().0).collect::<RoaringBitmap>();
    let (mut shipping, programs) = (Loading::new(packages), program_files(graph) | public_files(graph));
    let is_start = |file: &FileView| {
        !helpers.contains(file.symbol().0) || programs.contains(file.symbol().0) || shipping.is_entry(*file)
    };
    let starts = others.into_iter().filter(is_start).chain(shipping.built_entries()).collect_vec();
    let is_shipped = |file: &FileView| !plain.contains(file.symbol().0);
    shipping.spread(starts.into_iter().filter(is_shipped).collect(), &is_shipped);
    helpers - shipping.loaded
}

pub fn program_files(graph: &Graph) -> RoaringBitmap {
    walk::entries(graph).iter().filter_map(|id| Some(graph.symbol(SymbolId(id)).file()?.symbol().0)).collect()
}

pub fn is_test(graph: &Graph, file: FileView) -> bool {
    graph.symbol(file.symbol()).marks().contains(Marks::TEST)
}

/// Whether a folder of `path` has a name like `tests_e2e`, which no runner takes unasked.
pub fn is_named_as_test(path: &str) -> bool {
    folder_of(path).split(['/', '_', '-']).any(|word| matches!(word, "test" | "tests" | "e2e"))
}

/// Pages, templates and schemas are found by servers and tools, in ways that leave no trace.
pub fn is_judged(file: FileView) -> bool {
    let is_template = Language::named(file.language()).is_some_and(|language| language.template.is_some());
    is_code(&file) && !is_template && !matches!(file.language(), "html" | "mdx" | "sql") && !is_fixture(file.path(), "")
}

/// Whether the language runs only what an import or a declaration loads. Others find a class by its name.
fn loads_by_import(file: FileView) -> bool {
    matches!(ecosystem_of(file), Some(Ecosystem::Npm | Ecosystem::Python | Ecosystem::Cargo | Ecosystem::Go))
}

impl<'a, 'g> Loading<'a, 'g> {
    pub fn new(packages: &'a Packages<'g>) -> Self {
        let (links, (loaded, hinted, declares)) = (Links::new(packages.code.graph).for_one_walk(), Default::default());
        Self { packages, links, loaded, hinted, declares }
    }

    pub fn has(&self, file: FileView) -> bool {
        self.loaded.contains(file.symbol().0)
    }

    fn package(&self, file: FileView) -> Option<&'a Package<'g>> {
        let mut around =
            self.packages.around(file.path(), ecosystem_of(file)?).into_iter().map(|it| &self.packages.all[it]);
        // A `package.json` may only say what kind of modules a folder has.
        around.clone().find(|it| it.name.is_some() || !it.declared.is_empty()).or(around.next_back())
    }

    /// Whether other projects may depend on the file's package.
    pub fn is_offered(&self, file: FileView) -> bool {
        self.package(file).is_none_or(|package| !package.is_private)
    }

    /// Tells the packages apart. The first is None for a language that does not load by imports.
    pub fn home(&self, file: FileView) -> (Option<Ecosystem>, &'a str) {
        (ecosystem_of(file).filter(|_| loads_by_import(file)), self.package(file).map_or("", |package| &package.home))
    }

    pub fn is_listed(&self, file: FileView, test: impl Fn(&Customs, &str) -> bool) -> bool {
        let customs = ecosystem_of(file).and_then(Customs::of);
        customs.zip(below(file.path(), self.home(file).1)).is_some_and(|(customs, path)| test(customs, path))
    }

    pub fn is_tooling(&self, file: FileView) -> bool {
        // A package may lie in `docs/` or `examples/` as a whole, and still ships its own code.
        self.is_listed(file, |customs, path| customs.tooling.contains(path) || is_named_as_test(path))
            || self.package(file).is_some_and(|it| it.tools.iter().any(|tool| tool == file.path()))
    }

    fn is_entry(&self, file: FileView) -> bool {
        let conventions = Conventions::of(file.language());
        // Every component offers what it exports to the framework, which does not load it for that.
        let is_component = matches!(file.language(), "vue" | "astro");
        self.is_listed(file, |customs, path| customs.entries.contains(path))
            || conventions.folder_setup.contains(file_name(file.path()))
            || conventions.loaded_files.contains(file.path()) && !is_component
            || self.links.is_loaded_by_framework(file)
    }

    pub fn starts(&self, programs: &RoaringBitmap, roots: Roots) -> Vec<FileView<'g>> {
        let (code, graph) = (self.packages.code, self.packages.code.graph);
        let is_lifeless = |file: FileView| {
            let symbols = file.symbols().skip(1).map(|id| graph.symbol(SymbolId(id)));
            let own = symbols.filter(|symbol| symbol.kind() != Kind::Module).collect_vec();
            let runs_code = graph.sites_at(file.symbol(), EdgeKind::Calls, Direction::Out).next().is_some();
            let life = liveness(code, Roots { api: roots.api && self.is_offered(file), ..roots });
            !own.is_empty() && !runs_code && own.iter().all(|symbol| life.dead.contains(symbol.id().0))
        };
        let is_start = |&file: &FileView<'g>| {
            let is_document = is_prose(file.path()) || file.language() == "markdown";
            let is_generated = graph.symbol(file.symbol()).marks().contains(Marks::GENERATED);
            match is_judged(file) {
                false => !is_document,
                true if is_generated || programs.contains(file.symbol().0) || is_test_run(graph, file) => true,
                true => self.is_entry(file) || !loads_by_import(file) && !is_lifeless(file),
            }
        };
        graph.files().filter(is_start).chain(self.built_entries()).collect()
    }

    /// The sources of the files that a `package.json` names, such as `src/cli.ts` for `dist/cli.js` or `./dist/*.js`.
    fn built_entries(&self) -> Vec<FileView<'g>> {
        let bare = |path: &str| {
            let parts =
                path.split('/').skip_while(|part| matches!(*part, "." | "src") || BUILT.contains(part)).join("/");
            let name = file_name(&parts).split('.').next().unwrap_or_default();
            join(folder_of(&parts), name).trim_end_matches("/index").to_owned()
        };
        let of_package = |package: &'a Package<'g>| {
            let lines = package.manifests.iter().flat_map(|(_, rest)| rest.lines());
            // Only `exports` has a pattern alone. One in a script is for a linter.
            let words = lines
                .flat_map(|line| line.split([' ', '"', '\'', '=']).filter(move |it| *it == line || !it.contains('*')));
            let paths =
                words.filter(|word| word.contains('/') && (Language::of(word).is_some() || word.starts_with("./")));
            let named = paths.filter(|path| !path.contains("**") && *path != "./*").map(bare).unique().collect_vec();
            self.packages.code.graph.files_under(&package.home).filter(move |file| {
                let own = bare(below(file.path(), &package.home).unwrap_or_default());
                let fits = |name: &String| match name.split_once('*') {
                    Some((start, end)) => !package.is_private && own.starts_with(start) && own.ends_with(end),
                    None => *name == own,
                };
                ecosystem_of(*file) == Some(Ecosystem::Npm) && named.iter().any(fits)
            })
        };
        self.packages.all.iter().filter(|package| package.ecosystem == Ecosystem::Npm).flat_map(of_package).collect()
    }

    /// Takes in `waiting` and all that they load, as far as those `count`. Gives the files that are new.
    pub fn spread(&mut self, mut waiting: Vec<FileView<'g>>, counts: &dyn Fn(&FileView) -> bool) -> Vec<FileView<'g>> {
        let mut new = Vec::new();
        waiting.reverse();
        while let Some(file) = waiting.pop().filter(|_| !self.packages.code.cancel.is_cancelled()) {
            if self.loaded.insert(file.symbol().0) {
                new.push(file);
                let next = self.loaded_by(file).into_iter().filter(|other| !self.has(*other) && counts(other));
                waiting.extend(next.sorted_by_key(|other| other.path()).dedup_by(|a, b| a.id() == b.id()));
            }
        }
        new
    }

    fn loaded_by(&mut self, file: FileView<'g>) -> Vec<FileView<'g>> {
        let graph = self.packages.code.graph;
        if file.language() == "markdown" {
            return Vec::new();
        }
        // A request to a route, or a call of what was passed in, does not load the file that answers it.
        let sites = file.sites().map(|id| graph.site(SiteId(id))).filter(|site| {
            site.confidence() >= FOLLOWED
                && site.evidence() != Evidence::Flow
                && site.target().is_some_and(|to| to.kind() != Kind::Route)
        });
        let mut next = sites.filter_map(|site| site.target()?.file()).collect_vec();
        let course = Course {
            edges: &[EdgeKind::Imports],
            direction: Direction::Out,
            min_confidence: POSSIBLE,
            dispatch: false,
        };
        let mut hints = Vec::new();
        for symbol in file.symbols().map(SymbolId) {
            self.links.steps(symbol, course, |step| match graph.symbol(step.symbol).file() {
                Some(other) if step.confidence >= walk::LIKELY => {
                    next.extend((step.label != Label::Fixture).then_some(other))
                }
                Some(other) => hints.push((other, format!("{} may name it", file.path()))),
                None => {}
            });
        }
        self.hinted.extend(hints.into_iter().sorted_by_key(|(other, _)| other.path()));
        if Conventions::of(file.language()).folder_units.contains(file_name(file.path())) && !is_test(graph, file) {
            let unit = graph.files_in(folder_of(file.path()));
            next.extend(unit.filter(|other| other.language() == file.language() && !is_test(graph, *other)));
        }
        next.extend(self.declared_by(file));
        next
    }

    /// The modules that a file declares, as Rust's `mod` does, also inside a macro.
    fn declared_by(&mut self, file: FileView<'g>) -> Vec<FileView<'g>> {
        let (code, Some(ecosystem)) = (self.packages.code, ecosystem_of(file)) else { return Vec::new() };
        let compile = || Regex::new(&format!(r"(?m)^[^/\n]*{}", Customs::of(ecosystem)?.declares.as_ref()?)).ok();
        let Some(pattern) = self.declares.entry(ecosystem).or_insert_with(compile) else { return Vec::new() };
        let text = code.text(file).unwrap_or_default();
        let lines = pattern.find_iter(&text).flat_map(|line| line.as_str().split_inclusive(';'));
        let names = lines.filter_map(|line| Some(pattern.captures(line)?.get(1)?.as_str())).collect_vec();
        let files = code.graph.files_under(folder_of(file.path())).take_while(|_| !names.is_empty());
        files.filter(|it| it.language() == file.language() && names.contains(&module_path(it.path())[0])).collect()
    }
}
