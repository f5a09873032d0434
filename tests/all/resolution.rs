//! Runs `tests/resolution/*.txtar`: small projects whose header says what must and must not be linked.
//!
//! | Line | Claim |
//! |---|---|
//! | `VERB FROM -> TO`, `no-VERB FROM -> TO` | Queries follow such an edge, or follow none |
//! | `VERB FROM -> TO [0.8 open]` | Each such site has this confidence, and is `open` or `closed`. Either may be left out |
//! | `VERB FROM -> TO [write]` | Each such site is a `write`, or a `read` |
//! | `only-VERB FROM -> TO TO ..` | These are all the symbols of the project that such edges lead to |
//! | `symbol NAME KIND` | There is such a symbol |
//!
//! A symbol is written `FILE`, `FILE::Dotted.Name` or `FILE::Dotted.Name@LINE`, and may leave out enclosing namespaces.
//! `CASE=rust-` runs only the archives whose names start so.

mod doubt;
mod growth;

use serde_json::Value;
use tql::extract::{Header, Packs};
use tql::languages::Language;

use crate::support::{Project, data_files, txtar};

const SITES: &str = "sites(min_confidence=0) | select(edge, from, to, confidence, open, access)";

#[test]
fn cases_resolve_as_their_headers_say() {
    let wanted = std::env::var("CASE").unwrap_or_default();
    let mut faults = Vec::new();
    for (name, archive) in data_files("tests/resolution", "txtar").iter().filter(|(name, _)| name.starts_with(&wanted))
    {
        let project = Project::new(archive);
        let (symbols, sites) = (project.rows("*, .external, .setting"), project.rows(SITES));
        let header = txtar::parse(archive).0;
        let claims = header.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        faults.extend(claims.filter(|claim| !holds(claim, &symbols, &sites)).map(|claim| format!("{name}: {claim}")));
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn every_language_reads_its_queries_and_builtins() {
    for language in Language::all() {
        let builtins = language.builtins();
        let extraction = tql::extract::extract(language, &builtins).unwrap_or_else(|error| panic!("{error}"));
        assert!(
            builtins.is_empty() || extraction.syntax_errors.is_empty(),
            "{language:?}: {:?}",
            extraction.syntax_errors
        );
    }
}

#[test]
fn every_pack_compiles() {
    for language in Language::all().iter().copied().chain([Language::text()]) {
        let packs = language.query_files().into_iter().filter(|(_, text)| !Header::of(text).is_empty());
        Packs::new(language, packs.collect()).unwrap().check().unwrap_or_else(|error| panic!("{language:?}: {error}"));
    }
}

fn holds(claim: &str, symbols: &[Value], sites: &[Value]) -> bool {
    let (claim, properties) = claim.strip_suffix(']').and_then(|rest| rest.rsplit_once(" [")).unwrap_or((claim, ""));
    let words: Vec<&str> = claim.split_whitespace().collect();
    let (verb, sources) = (words[0], find(symbols, words[1]));
    if verb == "symbol" {
        return sources.iter().any(|symbol| symbol["kind"] == words[2]);
    }
    let (mode, edge) = verb.split_once('-').unwrap_or(("", verb));
    let targets: Vec<_> = words[3..].iter().map(|target| find(symbols, target)).collect();
    let is_among = |id: &Value, symbols: &[&Value]| symbols.iter().any(|symbol| symbol["id"] == *id);
    let states_confidence = properties.starts_with('0');
    let leaving = sites.iter().filter(|site| {
        let kind = site["edge"].as_str().unwrap();
        let is_edge = kind == edge || edge == "inherits" && ["extends", "implements"].contains(&kind);
        is_edge && is_among(&site["from"], &sources) && (states_confidence || site["confidence"].as_f64() >= Some(0.5))
    });
    let (named, others): (Vec<&Value>, Vec<&Value>) =
        leaving.partition(|site| targets.iter().any(|target| is_among(&site["to"], target)));
    let reaches_all = targets.iter().all(|target| named.iter().any(|site| is_among(&site["to"], target)))
        && named.iter().all(|site| properties.split_whitespace().all(|property| has(site, property)));
    let is_own = |site: &&Value| symbols.iter().any(|symbol| symbol["id"] == site["to"] && !symbol["file"].is_null());
    let holds = match mode {
        "" => reaches_all,
        "no" => named.is_empty(),
        "only" => reaches_all && !others.iter().any(is_own),
        _ => panic!("`{verb}` is no claim"),
    };
    holds && !sources.is_empty() && targets.iter().all(|target| !target.is_empty())
}

fn has(site: &Value, property: &str) -> bool {
    match property {
        "open" | "closed" => site["open"] == (property == "open"),
        "read" | "write" => site["access"] == property,
        confidence => site["confidence"] == confidence.parse::<f64>().unwrap(),
    }
}

fn find<'a>(symbols: &'a [Value], written: &str) -> Vec<&'a Value> {
    let (id, line) = written
        .rsplit_once('@')
        .and_then(|(id, line)| Some((id, Some(line.parse::<u64>().ok()?))))
        .unwrap_or((written, None));
    let (file, name) = id.split_once("::").unwrap_or((id, ""));
    let matching = |fits: &dyn Fn(&str) -> bool| -> Vec<&Value> {
        let is_meant = |symbol: &&Value| {
            let id = symbol["id"].as_str().unwrap();
            let (its_file, qualified) = id.split_once("::").unwrap_or((id, ""));
            let qualified = qualified
                .rsplit_once('~')
                .filter(|(_, n)| n.parse::<u32>().is_ok())
                .map_or(qualified, |(name, _)| name);
            its_file == file && fits(qualified) && line.is_none_or(|line| symbol["line"] == line)
        };
        symbols.iter().filter(is_meant).collect()
    };
    let exact = matching(&|qualified| qualified == name);
    if exact.is_empty() { matching(&|qualified| qualified.ends_with(&format!(".{name}"))) } else { exact }
}
