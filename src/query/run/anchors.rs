//! What the names and paths in a query match.

use std::iter::successors;
use std::path::Path;

use globset::{GlobBuilder, GlobMatcher};
use itertools::Itertools;
use roaring::RoaringBitmap;

use super::{Context, packages};
use crate::answer::{Code, SymbolRow};
use crate::model::{EdgeKind, Kind};
use crate::query::Result;
use crate::query::plan::{Anchor, Pattern};
use crate::snapshot::{Direction, FileView, Graph, SymbolId, SymbolView};

/// What stands for the project's own root in a module's name.
const OWN_ROOTS: [&str; 3] = ["crate.", "@.", "~."];
/// The file names that stand for their folder in a module's name.
const FOLDER_MODULES: [&str; 4] = ["__init__", "index", "mod", "lib"];

pub fn find(cx: &Context, anchor: &Anchor) -> Result<RoaringBitmap> {
    let found = matches(cx, anchor)?;
    if !anchor.prefers_code {
        return Ok(found);
    }
    // `#setup` means a function, where there is one, and not `bin/setup`.
    let texts = &found & cx.graph.texts();
    let found = if (&found - &texts).is_subset(&cx.graph.externals()) || anchor.pattern != Pattern::Name {
        found
    } else {
        found - texts
    };
    let outlined = &found & (cx.graph.of_kind(Kind::Key) | cx.graph.of_kind(Kind::Section));
    if outlined.is_empty() || (&found - &outlined).is_subset(&cx.graph.externals()) {
        return Ok(found);
    }
    let name = anchor.origin.shown();
    cx.note(format!("data keys or headings have this name too: `.key{name}, .section{name}`"));
    Ok(found - outlined)
}

fn matches(cx: &Context, anchor: &Anchor) -> Result<RoaringBitmap> {
    cx.check()?;
    let (graph, text) = (cx.graph, anchor.text.as_str());
    Ok(match anchor.pattern {
        Pattern::Name => {
            let found = named(graph, text) | (graph.named(text) & graph.of_kind(Kind::Setting));
            // A plain name that the project defines means that, and no package.
            let is_outside = anchor.with_submodules && (!anchor.required || found.is_subset(&graph.externals()));
            if is_outside { packages::submodules(graph, text, &found) | found } else { found }
        }
        Pattern::NameGlob => {
            let mut found = graph.named_where(|name| wildcard(text, name));
            if text.contains(['.', '/', ':']) {
                found.extend(cx.everything().iter().filter(|&id| fits_symbol(graph, text, wildcard, id)));
                found |= aliased(graph, text, wildcard);
            }
            found
        }
        Pattern::Path => {
            let path = tidy_path(cx.setting.root, text);
            match graph.symbols_under(&path) {
                none if none.is_empty() && is_glob(&path) => {
                    let glob = glob(anchor, &path)?;
                    contents(graph.files().filter(|file| glob_covers(&glob, file.path())))
                }
                found => found,
            }
        }
        Pattern::File => contents(files_ending_with(graph, &tidy_path(cx.setting.root, text))),
        Pattern::Module => modules(graph, text),
        Pattern::Package => packages::members(graph, text),
        Pattern::Decorator | Pattern::WholeDecorator => {
            let is_whole = anchor.pattern == Pattern::WholeDecorator;
            let fits = |name: &str| if is_whole { name == text } else { trailing(text, str::eq, name, '.') };
            graph
                .symbols()
                .into_iter()
                .find(|&id| graph.symbol(SymbolId(id)).decorators().any(fits))
                .into_iter()
                .collect()
        }
    })
}

/// Whether the anchor would match a symbol that is not in the graph.
pub fn matches_row(cx: &Context, anchor: &Anchor, row: &SymbolRow) -> bool {
    let path = row.place.as_ref().map_or("", |place| &place.file);
    match anchor.pattern {
        Pattern::Name => anchor.text == row.id || fits(&anchor.text, str::eq, path, &row.qualified, row.kind),
        Pattern::NameGlob => fits(&anchor.text, wildcard, path, &row.qualified, row.kind),
        Pattern::Package => path.rsplit_once('/').map_or(".", |(folder, _)| folder) == anchor.text,
        _ => covers(cx, anchor, path) == Some(true),
    }
}

/// Whether the anchor takes in the file or folder at `path`. Only paths can tell.
pub fn covers(cx: &Context, anchor: &Anchor, path: &str) -> Option<bool> {
    let written = tidy_path(cx.setting.root, &anchor.text);
    match anchor.pattern {
        Pattern::Path if path.ends_with('/') && Path::new(&written).starts_with(path) => Some(true),
        Pattern::Path => {
            let by_glob = || is_glob(&written) && glob(anchor, &written).is_ok_and(|glob| glob_covers(&glob, path));
            Some(Path::new(path).starts_with(&written) || by_glob())
        }
        Pattern::File => Some(trailing(&written, str::eq, path, '/')),
        _ => None,
    }
}

/// The symbols with this id, or else with this name or these trailing parts.
pub fn named(graph: &Graph, text: &str) -> RoaringBitmap {
    if let Some(symbol) = text.contains("::").then(|| graph.symbol_with_id(text)).flatten() {
        return RoaringBitmap::from([symbol.0]);
    }
    let text = text.strip_prefix("./").unwrap_or(text);
    let mut candidates = RoaringBitmap::new();
    // A name may itself hold separators, as `db.py` does.
    for (at, _) in text.rmatch_indices(['.', '/', ':']).take(8) {
        candidates |= graph.named(&text[at + 1..]);
    }
    let mut found = graph.named(text);
    found.extend(candidates.iter().filter(|&id| fits_symbol(graph, text, str::eq, id)));
    if found.is_empty() {
        found.extend(candidates.iter().filter(|&id| has_full_name(graph, SymbolId(id), &text.replace("::", "."))));
    }
    if text.contains(['.', ':']) { found | aliased(graph, text, str::eq) } else { found }
}

/// The outside symbols that have such a name too: where a library declares them, or where it re-exports them.
fn aliased(graph: &Graph, pattern: &str, same: Same) -> RoaringBitmap {
    let last = pattern.rsplit(['.', ':']).next().unwrap_or(pattern);
    let aliases = graph.aliases().filter(|it| it.alias.ends_with(last) || last.contains('*'));
    let fitting = aliases.filter(|it| fits(pattern, same, "external", &it.alias, Kind::External));
    let symbols = |qualified: &str| {
        let namesakes = graph.named(qualified.rsplit('.').next().unwrap_or(qualified)) & graph.externals();
        namesakes.into_iter().filter(|&id| graph.symbol(SymbolId(id)).qualified() == qualified).collect_vec()
    };
    fitting.map(|it| it.qualified.as_str()).unique().flat_map(symbols).collect()
}

/// Whether `dotted` names the symbol through a module: its own, or one that takes it in to pass it on.
fn has_full_name(graph: &Graph, symbol: SymbolId, dotted: &str) -> bool {
    let symbol = graph.symbol(symbol);
    let Some(module) = dotted.strip_suffix(symbol.qualified()).and_then(|module| module.strip_suffix('.')) else {
        return false;
    };
    let around = successors(Some(symbol), |inner| inner.enclosing().map(|outer| graph.symbol(outer)));
    let outermost = around.take_while(|outer| outer.kind() != Kind::File).last().unwrap_or(symbol);
    let users =
        graph.sites_at(outermost.id(), EdgeKind::References, Direction::In).map(|site| graph.symbol(site.from()));
    let mut homes =
        symbol.path().into_iter().chain(users.filter(|user| user.kind() == Kind::File).filter_map(SymbolView::path));
    homes.any(|path| trailing(without_own_root(module), str::eq, &module_name(path), '.'))
}

/// The files whose paths end with the whole parts of `path`.
pub fn files_ending_with<'g>(graph: &'g Graph, path: &str) -> impl Iterator<Item = FileView<'g>> {
    let named = graph.named(path.rsplit('/').next().unwrap_or(path)) & graph.of_kind(Kind::File);
    let files = named.into_iter().filter_map(|id| graph.symbol(SymbolId(id)).file());
    files.filter(move |file| trailing(path, str::eq, file.path(), '/'))
}

/// A path as the graph writes them: relative to the root, with `/`, and with none at either end.
pub fn tidy_path(root: &Path, written: &str) -> String {
    let relative = Path::new(written).strip_prefix(root).ok().and_then(Path::to_str).unwrap_or(written);
    let parts = relative.split(['/', std::path::MAIN_SEPARATOR]).filter(|part| !matches!(*part, "" | "."));
    parts.collect::<Vec<_>>().join("/")
}

/// Whether a path or id ends with the whole parts `end`. An `end` with a file in it has to be the whole id.
pub fn ends_with_parts(text: &str, end: &str) -> bool {
    let boundaries: &[&str] = if text.contains("::") { &["::", "."] } else { &["/"] };
    let bounded = |start: &str| !end.contains("::") && boundaries.iter().any(|boundary| start.ends_with(boundary));
    text.strip_suffix(end).is_some_and(|start| start.is_empty() || bounded(start))
}

pub fn is_glob(path: &str) -> bool {
    path.contains(['*', '?', '{', '['])
}

type Same = fn(&str, &str) -> bool;

fn fits_symbol(graph: &Graph, pattern: &str, same: Same, id: u32) -> bool {
    let symbol = graph.symbol(SymbolId(id));
    fits(pattern, same, symbol.path().unwrap_or(symbol.kind().into()), symbol.qualified(), symbol.kind())
}

fn fits(pattern: &str, same: Same, path: &str, qualified: &str, kind: Kind) -> bool {
    if kind == Kind::File {
        return trailing(pattern, same, path, '/');
    }
    let names = |pattern: &str| match pattern.contains("::") {
        true => trailing(&pattern.replace("::", "."), same, qualified, '.'),
        false => trailing(pattern, same, qualified, '.'),
    };
    names(pattern)
        || pattern.split_once("::").is_some_and(|(file, rest)| trailing(file, same, path, '/') && names(rest))
}

/// Whether the parts of `pattern` are the last parts of `text`.
fn trailing(pattern: &str, same: Same, text: &str, separator: char) -> bool {
    let mut parts = text.rsplit(separator);
    pattern.rsplit(separator).all(|wanted| parts.next().is_some_and(|part| same(wanted, part)))
}

/// Only `*` is special, since `?` and brackets occur in names.
fn wildcard(pattern: &str, text: &str) -> bool {
    let Some((first, pattern)) = pattern.split_once('*') else { return pattern == text };
    let (middle, last) = pattern.rsplit_once('*').unwrap_or(("", pattern));
    let rest = text.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    rest.and_then(|rest| middle.split('*').try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1))).is_some()
}

/// As in an ignore file, a glob without a `/` matches at any depth.
fn glob(anchor: &Anchor, path: &str) -> Result<GlobMatcher> {
    let anywhere = if path.contains('/') { "" } else { "**/" };
    let glob = GlobBuilder::new(&format!("{anywhere}{path}")).literal_separator(true).build();
    let glob = glob.map_err(|error| anchor.origin.error(Code::Argument, format!("invalid glob: {}", error.kind())))?;
    Ok(glob.compile_matcher())
}

fn glob_covers(glob: &GlobMatcher, path: &str) -> bool {
    Path::new(path).ancestors().any(|path| !path.as_os_str().is_empty() && glob.is_match(path))
}

pub fn contents<'g>(files: impl Iterator<Item = FileView<'g>>) -> RoaringBitmap {
    let mut symbols = RoaringBitmap::new();
    files.for_each(|file| _ = symbols.insert_range(file.symbols()));
    symbols
}

/// `shop/db.py` is `shop.db`, and `shop/__init__.py` is `shop`.
pub fn module_name(path: &str) -> String {
    let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    let module =
        stem.rsplit_once('/').filter(|(_, name)| FOLDER_MODULES.contains(name)).map_or(stem, |(folder, _)| folder);
    module.replace('/', ".")
}

fn without_own_root(dotted: &str) -> &str {
    OWN_ROOTS.iter().find_map(|root| dotted.strip_prefix(root)).unwrap_or(dotted)
}

/// The outside modules of this name with all that is under them; or else the project's files that it names.
fn modules(graph: &Graph, name: &str) -> RoaringBitmap {
    let dotted = name.trim_start_matches(['.', '/']).trim_end_matches('/').replace("::", ".").replace('/', ".");
    let dotted = without_own_root(&dotted);
    let outer = format!(".{dotted}.");
    let mut found =
        packages::under(graph, if OWN_ROOTS.iter().any(|root| name.starts_with(root)) { dotted } else { name });
    // `json` must not also mean `django/core/serializers/json.py`, unless no outside module has that name.
    let anywhere = found.is_empty();
    let names = |file: &FileView| {
        let module = format!(".{}.", module_name(file.path()));
        module.starts_with(&outer) || anywhere && module.contains(&outer) || trailing(name, str::eq, file.path(), '/')
    };
    found.extend(graph.files().filter(names).map(|file| file.symbol().0));
    found
}
