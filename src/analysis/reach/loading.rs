//! The links that come from how files and fixtures are loaded: by their place, or by a name in a string.

use super::is_test_run;
use super::links::{Link, Links, Visit, Why};
use super::names::{Parameters, are_kin};
use crate::analysis::search::words;
use crate::languages::{Conventions, Language, file_name, folder_of};
use crate::model::{EdgeKind, Kind, Marks};
use crate::snapshot::{Direction, FileView, SymbolId, SymbolView};

/// How little is known of who loads a file. The less, the looser the signs that count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Loaders {
    Known,
    /// Nothing imports it.
    Unknown,
    /// Nothing imports it, and it is what changed.
    UnknownAndChanged,
}

impl Links<'_> {
    pub(super) fn of_fixture(&self, fixture: SymbolView<'_>, file: FileView<'_>, visit: Visit<'_>) {
        let conventions = Conventions::of(file.language());
        let text = self.code.text(file).unwrap_or_default();
        let mut decorators = text.lines().take(fixture.line() as usize - 1).skip(fixture.start_line() as usize - 1);
        let is_unconditional = decorators.any(|line| conventions.fixture_options.contains(line));
        let is_setup = conventions.folder_setup.contains(file_name(file.path()));
        let is_shared = self.graph.sites_at(file.symbol(), EdgeKind::Imports, Direction::In).next().is_some();
        // A plugin's fixtures, and imported ones, may be asked for anywhere.
        let scope = match () {
            () if is_setup => self.graph.symbols_under(folder_of(file.path())),
            () if is_test_run(self.graph, file) && !is_shared => self.graph.symbols_under(file.path()),
            () => self.graph.marked(Marks::TEST),
        };
        if is_unconditional {
            let files = scope & self.graph.of_kind(Kind::File);
            return files.iter().for_each(|file| visit(Link::to(SymbolId(file), Why::Fixture)));
        }
        let mut in_scope = |link: Link| {
            if scope.contains(link.symbol.0) {
                visit(Link::to(link.symbol, Why::Fixture));
            }
        };
        let parameters = self.code.remember(|| Parameters::new(self.graph));
        parameters.named(fixture.name()).iter().for_each(|&user| in_scope(Link::to(user, Why::Fixture)));
        self.by_strings("", fixture.name(), &mut in_scope);
    }

    pub(super) fn of_file(&self, file: FileView<'_>, is_seed: bool, visit: Visit<'_>) {
        self.by_place(file.path(), visit);
        if !is_test_run(self.graph, file) {
            let is_orphan = self.graph.sites_at(file.symbol(), EdgeKind::Imports, Direction::In).next().is_none();
            let loaders = match (is_orphan, is_seed) {
                (false, _) => Loaders::Known,
                (true, false) => Loaders::Unknown,
                (true, true) => Loaders::UnknownAndChanged,
            };
            self.by_lookup(file.path(), loaders, visit);
        }
    }

    /// Visits the files that are loaded with the one at `path` because of where it lies.
    pub(super) fn by_place(&self, path: &str, visit: Visit<'_>) {
        let Some(language) = Language::of(path) else { return };
        let (conventions, name, folder) = (Conventions::of(language.name), file_name(path), folder_of(path));
        let (is_setup, is_unit) = (conventions.folder_setup.contains(name), conventions.folder_units.contains(name));
        if is_setup || is_unit || conventions.package_files.contains(name) {
            let files = self.graph.files_under(folder).filter(|file| !is_unit || folder_of(file.path()) == folder);
            let why = if is_setup { Why::Fixture } else { Why::Loads };
            files.filter(|file| are_kin(file.path(), path)).for_each(|file| visit(Link::to(file.symbol(), why)));
        }
    }

    /// Visits what may load the file at `path` by a name in a string.
    pub(super) fn by_lookup(&self, path: &str, loaders: Loaders, visit: Visit<'_>) {
        let [module, folder, above] = module_path(path);
        let mut name = file_name(path).rsplit('.').filter(|part| !part.is_empty());
        let (last, before) = (name.next().unwrap_or_default(), name.next().unwrap_or_default());
        self.by_strings(before, last, visit);
        self.by_dotted(folder, module, visit);
        if loaders == Loaders::Known {
            return;
        }
        match self.tests_around(path, loaders) {
            Some(tests) => tests.into_iter().for_each(|test| visit(Link::to(test, Why::Nearby))),
            None => {
                self.by_strings("", module, visit);
                self.by_dotted(above, folder, visit);
            }
        }
    }

    /// The tests of the nearest folder that has any, if that folder is for tests alone.
    fn tests_around(&self, path: &str, loaders: Loaders) -> Option<Vec<SymbolId>> {
        let mut folders = path.rmatch_indices('/').map(|(slash, _)| &path[..slash]);
        let folder = folders.find(|folder| self.graph.files_under(folder).any(|file| is_test_run(self.graph, file)))?;
        let is_for_tests =
            |part: &str| words(part).any(|word| TEST_FOLDERS.iter().any(|name| word.eq_ignore_ascii_case(name)));
        let tests = self.graph.files_under(folder).filter(|&file| is_test_run(self.graph, file));
        // The top folder of the tests is beside everything, which is sign enough only for what changed itself.
        let is_near = loaders == Loaders::UnknownAndChanged || folder_of(folder).split('/').any(is_for_tests);
        (is_near && folder_of(path).split('/').any(is_for_tests)).then(|| tests.map(FileView::symbol).collect())
    }
}

/// Words in the name of a folder that holds only tests and their material.
const TEST_FOLDERS: [&str; 7] = ["test", "tests", "testing", "testdata", "spec", "fixtures", "snapshots"];

/// The name of a file's module, of the folder around it and of the one around that; empty where there is none.
pub(super) fn module_path(path: &str) -> [&str; 3] {
    /// Files that stand for their folder.
    const INDEXES: [&str; 3] = ["__init__", "index", "mod"];
    let stem = file_name(path).split('.').next().filter(|stem| !INDEXES.contains(stem));
    let mut parts = stem.into_iter().chain(folder_of(path).rsplit('/'));
    [(); 3].map(|()| parts.next().unwrap_or_default())
}
