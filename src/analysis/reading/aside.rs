//! The code that is no part of an answer unless the question asks for it.

use roaring::RoaringBitmap;

use crate::analysis::search::Found;
use crate::model::Marks;
use crate::snapshot::Graph;

/// Tests, generated code, migrations and mocks, and signatures whose body is written elsewhere.
pub fn aside(graph: &Graph, found: &Found) -> RoaringBitmap {
    let mut aside = graph.marked(Marks::TEST | Marks::GENERATED);
    if found.hits.first().is_some_and(|best| aside.contains(best.symbol.0)) {
        aside.clear();
    }
    let asks_for = |start| found.matches.iter().any(|term| term.stem().starts_with(start));
    let (wants_migrations, wants_mocks) = (asks_for("migrat"), asks_for("mock"));
    let mut others = RoaringBitmap::new();
    for file in graph.files() {
        if (!wants_migrations && is_migration(file.path())) || (!wants_mocks && is_mock(file.path())) {
            others.insert_range(file.symbols());
        }
    }
    if found.hits.iter().any(|hit| !others.contains(hit.symbol.0) && !aside.contains(hit.symbol.0)) {
        aside |= others;
    }
    aside | (graph.marked(Marks::PROTOTYPE) - graph.marked(Marks::ABSTRACT))
}

/// Migrations are numbered, unlike the code that runs them.
fn is_migration(path: &str) -> bool {
    let is_folder = |part: &str| ["migrations", "migration", "migrate"].iter().any(|it| it.eq_ignore_ascii_case(part));
    path.split('/').skip_while(|part| !is_folder(part)).any(|part| part.contains(|c: char| c.is_ascii_digit()))
}

fn is_mock(path: &str) -> bool {
    path.split('/').any(|part| part.trim_matches('_').eq_ignore_ascii_case("mocks"))
}
