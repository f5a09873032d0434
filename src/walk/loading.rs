//! Files that are loaded because of where they lie: by the language, a test runner or a framework.

use super::names::{family_of, is_named_by_path};
use super::{LIKELY, Label, Links, Step};
use crate::languages::{Conventions, Ecosystem, Language, file_name, folder_of, folders_above, join};
use crate::model::{EdgeKind, Kind, Marks};
use crate::snapshot::{Direction, FileView, Graph, SiteView, SymbolId, SymbolView};

/// The channel on which a test runner's configuration requests its setup files.
const SETUP: &str = "setup";

impl<'g> Links<'g> {
    pub(super) fn loading_steps(&self, id: SymbolId, direction: Direction, visit: &mut dyn FnMut(Step)) {
        let Some(file) = self.graph.symbol(id).file().filter(|file| file.symbol() == id) else { return };
        if direction == Direction::In {
            self.set_up_by(id, visit);
            return self.loaders(file.path(), visit);
        }
        let conventions = Conventions::of(file.language());
        let folders = folders_above(file.path());
        // The files of a unit would all lead to each other, and say nothing in this direction.
        for folder in folders.filter(|_| !conventions.folder_setup.is_empty() || !conventions.package_files.is_empty())
        {
            for other in self.graph.files_in(folder).filter(|other| other.id() != file.id()) {
                let label = label_of(conventions, file_name(other.path()));
                label.into_iter().for_each(|label| visit(Step::unwritten(other.symbol(), LIKELY, label)));
                let is_test = || self.graph.symbol(id).marks().contains(Marks::TEST);
                let imports = self.graph.sites_at(other.symbol(), EdgeKind::Imports, Direction::Out);
                let setups = imports.filter(|site| site.channel() == Some(SETUP) && is_test()).filter_map(SiteView::to);
                setups.for_each(|setup| visit(Step::unwritten(setup, LIKELY, Label::Fixture)));
            }
        }
    }

    /// Visits the tests before which a runner loads the file `setup`: all those in the folder of its configuration.
    fn set_up_by(&self, setup: SymbolId, visit: &mut dyn FnMut(Step)) {
        let graph = self.graph;
        let family = graph.symbol(setup).file().and_then(family_of);
        for config in
            graph.sites_at(setup, EdgeKind::Imports, Direction::In).filter(|site| site.channel() == Some(SETUP))
        {
            let files = graph.files_under(folder_of(config.file().path()));
            let tests = files.filter(|&file| family_of(file) == family && is_test_run(graph, file));
            tests.for_each(|test| visit(Step::unwritten(test.symbol(), LIKELY, Label::Fixture)));
        }
    }

    /// Visits the files with which the one at `path` is loaded: those under a package's `__init__.py` or a `conftest.py`.
    pub fn loaders(&self, path: &str, visit: &mut dyn FnMut(Step)) {
        let Some(language) = Language::of(path) else { return };
        let (conventions, name, folder) = (Conventions::of(language.name), file_name(path), folder_of(path));
        let is_kin = |file: &FileView| Language::named(file.language()).is_some_and(|it| it.family == language.family);
        let mut reach = |file: FileView, label| visit(Step::unwritten(file.symbol(), LIKELY, label));
        match label_of(conventions, name) {
            Some(label) => self.graph.files_under(folder).filter(is_kin).for_each(|file| reach(file, label)),
            None if conventions.folder_units.contains(name) => {
                self.graph.files_in(folder).filter(is_kin).for_each(|file| reach(file, Label::Loads));
            }
            None => {}
        }
    }

    /// Whether a tool, or a framework that the file's package uses, looks up what the file offers.
    pub(super) fn is_loaded(&self, file: FileView) -> bool {
        Conventions::of(file.language()).loaded_files.contains(file.path())
            || is_configuration(self.graph, file)
            || self.is_loaded_by_framework(file)
    }

    pub fn is_loaded_by_framework(&self, file: FileView) -> bool {
        let (conventions, path) = (Conventions::of(file.language()), file.path());
        let catalog = || self.known.manifests.get_or_init(|| crate::index::catalog(&self.graph.asides()));
        let ecosystem = Language::named(file.language()).and_then(Ecosystem::of);
        let declares = |package: &str| ecosystem.is_some_and(|it| catalog().manifests().declares(path, it, package));
        let imports = |package: &str| {
            let mut imports = self.graph.sites_at(file.symbol(), EdgeKind::Imports, Direction::Out);
            imports.any(|import| import.target().and_then(SymbolView::package) == Some(package))
        };
        let lies_above =
            |name: &String| folders_above(path).any(|folder| self.graph.file_at(&join(folder, name)).is_some());
        let mut frameworks = conventions.frameworks.iter().filter(|framework| framework.loaded_files.contains(path));
        frameworks
            .any(|it| it.packages.iter().any(|it| declares(it) || imports(it)) || it.markers.iter().any(lies_above))
    }
}

/// Whether a module is named by its path, as on a command line, though running it would not use what it defines.
fn is_configuration(graph: &Graph, file: FileView) -> bool {
    let is_own = |site: SiteView| site.to().is_some_and(|to| file.symbols().contains(&to.0));
    Conventions::of(file.language()).module_objects.contains(file.path())
        && graph.sites_at(file.symbol(), EdgeKind::Imports, Direction::In).next().is_none()
        && is_named_by_path(graph, file.path())
        && !graph.sites_at(file.symbol(), EdgeKind::Calls, Direction::Out).any(is_own)
}

fn label_of(conventions: &Conventions, name: &str) -> Option<Label> {
    let is_setup = conventions.folder_setup.contains(name);
    (is_setup || conventions.package_files.contains(name)).then_some(if is_setup {
        Label::Fixture
    } else {
        Label::Loads
    })
}

/// The name of a file's module, of the folder around it and of the one around that; empty where there is none.
pub fn module_path(path: &str) -> [&str; 3] {
    /// Files that stand for their folder.
    const INDEXES: [&str; 3] = ["__init__", "index", "mod"];
    let stem = file_name(path).split('.').next().filter(|stem| !INDEXES.contains(stem));
    let mut parts = stem.into_iter().chain(folder_of(path).rsplit('/'));
    [(); 3].map(|()| parts.next().unwrap_or_default())
}

/// Whether a test runner calls it. A route in test code is an entry too, but of the application under test.
pub fn is_test_case(symbol: SymbolView<'_>) -> bool {
    symbol.marks().contains(Marks::TEST | Marks::ENTRY) && symbol.kind() != Kind::Route
}

/// Whether a test runner would run this file, rather than only load it for others.
pub fn is_test_run(graph: &Graph, file: FileView<'_>) -> bool {
    let (name, conventions) = (file_name(file.path()), Conventions::of(file.language()));
    let marks = |id| graph.symbol(SymbolId(id)).marks();
    let is_code = || Language::named(file.language()).is_some_and(|language| language.is_code());
    let is_test_code = marks(file.symbol().0).contains(Marks::TEST) && is_code();
    let is_named_as_run = conventions.test_runs.is_empty() || conventions.test_runs.contains(name);
    // A page is an entry wherever it lies.
    let is_page = Language::named(file.language()).is_some_and(Language::is_html);
    let has_case = || file.symbols().skip(is_page.into()).any(|id| is_test_case(graph.symbol(SymbolId(id))));
    let declares_cases = || {
        let mut calls = graph.sites_at(file.symbol(), EdgeKind::Calls, Direction::Out);
        calls.any(|call| conventions.test_calls.contains(call.name()))
    };
    !conventions.folder_setup.contains(name) && ((is_test_code && (is_named_as_run || declares_cases())) || has_case())
}
