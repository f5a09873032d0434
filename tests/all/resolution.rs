//! Runs `tests/resolution/*.txtar`: small projects whose header says what must and must not be linked.
//!
//! A line is `VERB FROM -> TO`, `no-VERB FROM -> TO` or `symbol NAME KIND`. A symbol is written `FILE`,
//! `FILE::Dotted.Name` or `FILE::Dotted.Name@LINE`, and may leave out enclosing namespaces. `CASE=rust-` runs only the
//! archives whose names start so.

use serde_json::Value;
use tql::languages::Language;

use crate::support::{Project, data_files, txtar};

#[test]
fn cases_resolve_as_their_headers_say() {
    let wanted = std::env::var("CASE").unwrap_or_default();
    let mut faults = Vec::new();
    for (name, archive) in data_files("tests/resolution", "txtar").iter().filter(|(name, _)| name.starts_with(&wanted))
    {
        let project = Project::new(archive);
        let (symbols, sites) = (project.rows("*, .external"), project.rows("sites"));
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

fn holds(claim: &str, symbols: &[Value], sites: &[Value]) -> bool {
    let words: Vec<&str> = claim.split_whitespace().collect();
    let (verb, first, last) = (words[0], find(symbols, words[1]), words[words.len() - 1]);
    if verb == "symbol" {
        return first.iter().any(|symbol| symbol["kind"] == last);
    }
    let (edge, expected) = verb.strip_prefix("no-").map_or((verb, true), |edge| (edge, false));
    let last = find(symbols, last);
    let is_among = |id: &Value, symbols: &[&Value]| symbols.iter().any(|symbol| symbol["id"] == *id);
    let linked = sites.iter().any(|site| {
        let kind = site["edge"].as_str().unwrap();
        let is_edge = kind == edge || edge == "inherits" && ["extends", "implements"].contains(&kind);
        is_edge && is_among(&site["from"], &first) && is_among(&site["to"], &last)
    });
    !first.is_empty() && !last.is_empty() && linked == expected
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
