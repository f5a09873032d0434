//! Names and paths that match nothing: an error in a rule, and otherwise a note with what may have been meant.

use std::iter::successors;

use itertools::Itertools;

use super::{Context, Walker, anchors, packages, scope};
use crate::answer::Code;
use crate::languages::Language;
use crate::model::{EdgeKind, Form, Word};
use crate::query::near::{did_you_mean, near};
use crate::query::parse::{excerpt, name_selector, quote};
use crate::query::plan::{Anchor, Pattern, Snippet, Statement, kinds_named};
use crate::query::{Result, counted};
use crate::snapshot::{Direction, FileView, Graph, SymbolId};

/// Looking for near names reads every name of the project, so it is done for the first few misses only.
const EXPLAINED: usize = 5;
/// A misspelt name is sought among so many words of so many files that could not be parsed. The exact name has no limit.
const SEARCHED_FILES: usize = 200;
const SEARCHED_WORDS: usize = 500;

/// Looks up all the statement's anchors, and tells whether any missed.
pub fn check(cx: &Context, statement: &Statement) -> Result<bool> {
    let (sought, mut misses) = (cx.sought.take(), Vec::new());
    for anchor in &sought {
        note_member_read_as_stage(cx, anchor);
        let found = cx.anchored(anchor)?;
        if found.is_empty() {
            misses.push(&**anchor);
        } else if found.is_subset(&cx.graph.texts()) && !scope::looks_at_text(&statement.query) {
            only_text(cx, statement, anchor)?;
        }
    }
    let names = misses.iter().filter(|anchor| anchor.pattern == Pattern::Name).map(|anchor| &anchor.text).collect_vec();
    if statement.rule.is_some() {
        misses
            .iter()
            .filter(|anchor| !anchor.required)
            .unique_by(|anchor| &anchor.text)
            .for_each(|anchor| note_near_miss(cx, anchor));
        misses.retain(|anchor| anchor.required && !anchors::is_glob(&anchor.text));
    }
    let misses = misses.into_iter().unique_by(|anchor| &anchor.text).collect_vec();
    for anchor in misses.iter().take(EXPLAINED) {
        refuse_kind_after_name(cx.graph, anchor)?;
        let message = describe(anchor);
        let meant = meant(cx, anchor);
        let advice = skipped(cx, anchor)
            .or_else(|| unparsed(cx, anchor))
            .or((!meant.is_empty()).then(|| did_you_mean(meant.iter().cloned())));
        if statement.rule.is_some() {
            let fallback = || match anchor.pattern {
                Pattern::Name => {
                    format!(
                        "to ban an external name that may be unused, write `.external{}`",
                        name_selector(&anchor.text)
                    )
                }
                _ => "paths start at the project's root".into(),
            };
            let message = format!("{message}, so the rule could never fail");
            return Err(anchor.origin.error(Code::NoMatch, message).hint(advice.unwrap_or_else(fallback)));
        }
        cx.note(advice.map_or(message.clone(), |advice| format!("{message}; {advice}")));
        // Only in brackets can an attribute take the place of another.
        let is_test = matches!(anchor.pattern, Pattern::Package | Pattern::WholeDecorator)
            && !anchor.origin.text().starts_with('[');
        let is_one_of_several = anchor.pattern == Pattern::Decorator && anchor.origin.text().contains(',');
        if let Some(query) = meant
            .first()
            .filter(|_| !is_test && !is_one_of_several)
            .and_then(|meant| replaced(statement, &anchor.origin, meant))
        {
            cx.suggest(query);
        }
    }
    cx.missing.replace(names.into_iter().unique().cloned().collect());
    for name in cx.missing.borrow().iter() {
        cx.doubt_uses_of_name(name, |path| statement.rule.is_none() || scope::concerns(cx, &statement.query, path));
    }
    if misses.iter().any(|anchor| anchor.pattern == Pattern::Name)
        && let skipped @ 1.. = cx.graph.skipped_code().len()
    {
        cx.note(format!("the index leaves out {}, which `status` lists", counted(skipped, "skipped file")));
    }
    if misses.len() > EXPLAINED {
        cx.note(format!("{} matched nothing either", counted(misses.len() - EXPLAINED, "more name")));
    }
    Ok(!misses.is_empty())
}

/// A question about code finds nothing in files that were not parsed, and that says nothing about them.
fn only_text(cx: &Context, statement: &Statement, anchor: &Anchor) -> Result<()> {
    let message = format!("`{}` matches only files that tql reads as plain text", excerpt(&anchor.text));
    let why = skipped(cx, anchor);
    if statement.rule.is_some() && anchor.required && !anchors::is_glob(&anchor.text) {
        let hint =
            why.unwrap_or_else(|| "`grep` searches them; `[extensions]` in `tql.toml` gives them a language".into());
        return Err(anchor.origin.error(Code::NoMatch, format!("{message}, so the rule could never fail")).hint(hint));
    }
    cx.note(why.unwrap_or(message));
    Ok(())
}

/// A rule may ban what nobody uses. But if something much like it is used, the name is probably misspelled.
fn note_near_miss(cx: &Context, anchor: &Anchor) {
    let meant = match anchor.pattern {
        Pattern::Name if !packages::own(cx.graph, &anchor.text).is_empty() => {
            let own = format!("[package={}]", as_argument(&anchor.text));
            return cx
                .note(format!("`{}` is not an external package; the project's own is `{own}`", excerpt(&anchor.text)));
        }
        Pattern::Name => near_outside_names(cx.graph, &anchor.text),
        _ => meant(cx, anchor),
    };
    if !meant.is_empty() {
        cx.note(format!("{}; {}", describe(anchor), did_you_mean(meant.into_iter())));
    }
}

fn near_outside_names(graph: &Graph, text: &str) -> Vec<String> {
    packages::near_imports(graph, text).iter().map(|name| name_selector(name)).collect()
}

/// The statement's script with `part` written as `text`, if `part` is in it and the script is short.
pub fn replaced(statement: &Statement, part: &Snippet, text: &str) -> Option<String> {
    const LONGEST: usize = 500;
    let script = statement.origin.script();
    let fits = part.script() == script && script.path.is_none() && script.text.len() <= LONGEST;
    fits.then(|| [&script.text[..part.span.start], text, &script.text[part.span.end..]].concat().trim().into())
}

fn describe(anchor: &Anchor) -> String {
    let text = excerpt(&anchor.text);
    match anchor.pattern {
        Pattern::Name => format!("nothing is named `{text}`"),
        Pattern::NameGlob => format!("no name matches `{text}`"),
        Pattern::Path => format!("no indexed file is in `{text}`"),
        Pattern::File => format!("no indexed file's path ends with `{text}`"),
        Pattern::Module => format!("no module named `{text}` is imported or part of the project"),
        Pattern::Package => format!("no folder or imported package is named `{text}`"),
        Pattern::Decorator | Pattern::WholeDecorator => format!("no decorator is named `{text}`"),
    }
}

/// In CSS the order of parts is free, but here `#save.method` names the member `method` of `save`.
fn refuse_kind_after_name(graph: &Graph, anchor: &Anchor) -> Result<()> {
    if matches!(anchor.pattern, Pattern::Name | Pattern::NameGlob)
        && let Some((name, kind)) = anchor.text.rsplit_once('.')
        && let Some(kinds) = kinds_named(kind)
        && (name.contains('*')
            || anchors::named(graph, name).iter().any(|id| kinds.contains(&graph.symbol(SymbolId(id)).kind())))
    {
        let error = anchor.origin.error(Code::NoMatch, describe(anchor));
        return Err(error.hint(format!("the kind goes in front: `.{kind}#{}`", excerpt(name))));
    }
    Ok(())
}

/// `#QuerySet.count()` counts one class, where the method may have been meant.
fn note_member_read_as_stage(cx: &Context, anchor: &Anchor) {
    let after = &anchor.origin.script().text[anchor.origin.span.end..];
    let Some(rest) = after.strip_prefix('.').filter(|_| anchor.pattern == Pattern::Name) else { return };
    let word = &rest[..rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len())];
    let member = format!("{}.{word}", anchor.text);
    if rest[word.len()..].starts_with("()") && !anchors::named(cx.graph, &member).is_empty() {
        cx.note(format!("`.{word}()` is read as a stage; the member is `{}`", name_selector(&member)));
    }
}

fn skipped(cx: &Context, anchor: &Anchor) -> Option<String> {
    let is_meant =
        |path: &str| anchors::covers(cx, anchor, path).unwrap_or_else(|| anchors::ends_with_parts(path, &anchor.text));
    let (path, reason) = cx.graph.skipped().into_iter().find(|(path, _)| is_meant(path))?;
    Some(format!("{path} was skipped: {reason}"))
}

/// Says where code that could not be parsed has the name, or one much like it: a definition there makes no symbol.
fn unparsed(cx: &Context, anchor: &Anchor) -> Option<String> {
    let name = anchor.text.rsplit(['.', ':']).next().filter(|_| anchor.pattern == Pattern::Name)?;
    let is_broken = |file: &FileView| {
        !file.syntax_errors().is_empty() || file.is_text() && Language::of(file.path()).is_some_and(Language::is_code)
    };
    let mut written = Vec::new();
    for file in cx.graph.files().filter(is_broken).take(SEARCHED_FILES) {
        let Some(text) = cx.text(file) else { continue };
        for Word { position, .. } in file.words().filter(|word| word.form == Form::Unparsed).take(SEARCHED_WORDS) {
            let rest = text.lines(position.line, position.line).chars().skip(position.column as usize - 1);
            written.push((
                rest.take_while(|&c| c.is_alphanumeric() || c == '_').collect::<String>(),
                file.path(),
                position.line,
            ));
        }
    }
    let unknown = written.iter().map(|(word, ..)| word.as_str()).filter(|word| cx.graph.named(word).is_empty());
    let meant = if unknown.clone().contains(name) { name } else { *near(name, unknown).first()? };
    let (_, path, line) =
        written.iter().filter(|(word, ..)| word == meant).min_by_key(|&&(_, path, line)| (path, line))?;
    Some(format!("`{meant}` is written at {path}:{line}, in code that could not be parsed"))
}

/// What could stand in the anchor's place.
fn meant(cx: &Context, anchor: &Anchor) -> Vec<String> {
    let (graph, text) = (cx.graph, anchor.text.as_str());
    let paths = || near_paths(graph, &anchors::tidy_path(cx.setting.root, text)).into_iter();
    match anchor.pattern {
        Pattern::Name => {
            let stage = text
                .rsplit_once('.')
                .filter(|(name, stage)| (cx.setting.is_stage)(stage) && !anchors::named(graph, name).is_empty());
            let as_stage = stage.map(|(name, stage)| format!("{} | {stage}", name_selector(name)));
            let as_folder = (!graph.symbols_under(text).is_empty()).then(|| format!(":in({})", as_argument(text)));
            let end = format!(".{}", text.replace("::", ".").replace('/', "."));
            let as_module =
                graph.files().filter(|file| format!(".{}", anchors::module_name(file.path())).ends_with(&end));
            let as_module = as_module.take(3).map(|file| name_selector(file.path()));
            let other_forms =
                as_stage.into_iter().chain(inherited(cx, text)).chain(as_folder).chain(as_module).collect_vec();
            let names = if other_forms.is_empty() { near_names(graph, text) } else { other_forms };
            if names.is_empty() { near_outside_names(graph, text) } else { names }
        }
        Pattern::Path => paths().map(|path| as_argument(&path)).collect(),
        Pattern::File => {
            let selector = |path: String| match path.ends_with('/') {
                true => format!(":in({})", as_argument(&path)),
                false => format!("[file={}]", as_argument(&path)),
            };
            paths().map(selector).collect()
        }
        Pattern::Module => packages::near_imports(graph, text).iter().map(|name| as_argument(name)).collect(),
        Pattern::Package => {
            let imports =
                packages::near_imports(graph, text).into_iter().map(|name| format!("[package={}]", as_argument(&name)));
            let folders =
                || paths().filter(|path| path.ends_with('/')).map(|path| format!(":in({})", as_argument(&path)));
            Some(imports.collect_vec()).filter(|imports| !imports.is_empty()).unwrap_or_else(|| folders().collect())
        }
        Pattern::Decorator | Pattern::WholeDecorator => {
            let name = match anchor.pattern {
                Pattern::Decorator => |name| format!(":decorated({name})"),
                _ => |name| format!("[decorators={name}]"),
            };
            near_decorators(graph, text).into_iter().map(name).collect()
        }
        Pattern::NameGlob => Vec::new(),
    }
}

/// The decorators in use that end with `text`, or are spelled much like it.
fn near_decorators(graph: &Graph, text: &str) -> Vec<String> {
    let all = graph.symbols().into_iter().flat_map(|id| graph.symbol(SymbolId(id)).decorators()).unique().collect_vec();
    let last = |name: &str| name.rsplit(['.', '\\']).next().unwrap_or(name).trim_start_matches('@').to_owned();
    let lasts = all.iter().map(|name| last(name)).collect_vec();
    let close = near(&last(text), lasts.iter().map(String::as_str));
    let meant = all.iter().zip(&lasts).filter(|(_, last)| close.contains(&last.as_str()));
    meant.map(|(name, _)| as_argument(name)).sorted().take(3).collect()
}

/// For `Type.member`, that member in the nearest supertype that has one.
fn inherited(cx: &Context, text: &str) -> Option<String> {
    let (graph, (owner, member)) = (cx.graph, text.rsplit_once(['.', ':'])?);
    let owners = anchors::named(graph, owner.trim_end_matches(':'));
    let upwards = Walker::new(&EdgeKind::INHERITS, Direction::Out);
    let supertypes = upwards.search(cx, &owners, u32::MAX, None).ok()?;
    let nearest_first = supertypes.iter().sorted_by_key(|&(&supertype, way)| (way.depth, graph.order(supertype)));
    let mut members = nearest_first.flat_map(|(&supertype, _)| graph.children(supertype)).map(|id| graph.symbol(id));
    members.find(|found| found.name() == member).map(|found| name_selector(found.qualified()))
}

fn near_names(graph: &Graph, text: &str) -> Vec<String> {
    let is_file = Language::of(text).is_some();
    let last = text.rsplit(if is_file { &['/'][..] } else { &['.', '/', ':'] }).next().unwrap_or(text);
    let names = if graph.named(last).is_empty() { near(last, graph.names()) } else { vec![last] };
    if last == text {
        return names.into_iter().map(name_selector).collect();
    }
    let symbols = names.into_iter().flat_map(|name| graph.named(name)).map(|id| graph.symbol(SymbolId(id)));
    let spelled = symbols.take(2000).map(|symbol| match text.contains('/') {
        true => symbol.id_text(),
        false => symbol.qualified().into(),
    });
    let likeness = |name: &String| -strsim::jaro_winkler(&excerpt(text), name);
    let ranked =
        spelled.unique().map(|name| (likeness(&name), name)).sorted_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    ranked.take(3).map(|(_, name)| name_selector(&name)).collect()
}

/// Paths that end with `path`, or else are spelled much like it. A folder ends with `/`.
fn near_paths(graph: &Graph, path: &str) -> Vec<String> {
    let with_folders = |path| successors(Some(path), |path: &&str| Some(path.rsplit_once('/')?.0));
    let all = graph.files().flat_map(|file| with_folders(file.path())).unique().collect_vec();
    let undotted = path.replace(['.', '\\'], "/");
    let ends_so = |known: &&str| {
        let stem = known.rsplit_once('.').map_or(*known, |(stem, _)| stem);
        anchors::ends_with_parts(known, path) || anchors::ends_with_parts(stem, &undotted)
    };
    let mut found = all.iter().copied().filter(ends_so).sorted_by_key(|known| known.len()).take(3).collect_vec();
    if found.is_empty() {
        found = near(path, all);
    }
    found
        .into_iter()
        .map(|known| if graph.file_at(known).is_some() { known.into() } else { format!("{known}/") })
        .collect()
}

fn as_argument(text: &str) -> String {
    let plain = text.chars().all(|c| c.is_alphanumeric() || "_-./@".contains(c));
    if plain { text.into() } else { quote(text) }
}
