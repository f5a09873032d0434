//! Finds what a wrong word was meant to be.

use itertools::Itertools;

use super::parse::excerpt;

/// Words that other tools use, each with ours. One is offered only where ours would fit.
const SYNONYMS: &[(&str, &[&str])] = &[
    ("take", &["limit", "head", "first", "top"]),
    ("skip", &["offset", "drop"]),
    ("sort", &["order", "order_by", "orderby", "sort_by", "sorted", "reverse"]),
    ("group", &["group_by", "groupby", "distinct", "unique", "uniq", "sum", "aggregate"]),
    ("select", &["map", "pick", "project", "fields", "columns", "cut"]),
    ("count", &["wc", "length", "len", "size"]),
    ("exclude", &["not", "except", "minus", "reject", "without"]),
    ("where", &["intersect", "keep", "only"]),
    ("users", &["references", "refs", "usages", "used_by"]),
    ("callers", &["called_by", "incoming"]),
    ("callees", &["calls", "outgoing"]),
    ("members", &["children", "methods", "contents"]),
    ("subtypes", &["subclasses", "implementations", "implementors", "descendants"]),
    ("supertypes", &["superclasses", "bases", "ancestors", "extends"]),
    ("importers", &["dependents", "imported_by"]),
    ("imports", &["dependencies", "deps"]),
    ("source", &["code", "body", "show", "cat", "read", "print"]),
    ("search", &["find", "lookup"]),
    ("function", &["fn", "func", "def", "fun"]),
    ("constant", &["const"]),
    ("variable", &["var", "global"]),
    ("field", &["property", "attribute", "attr", "prop"]),
    ("module", &["namespace", "mod", "package"]),
    ("file", &["path", "filename"]),
    ("package", &["folder", "dir", "directory", "module"]),
    ("lines", &["loc", "length", "size"]),
    ("kind", &["type"]),
    ("language", &["lang"]),
    ("complexity", &["cyclomatic", "cc"]),
    ("params", &["args", "arguments", "arity", "parameters"]),
    ("fan_in", &["callers"]),
    ("fan_out", &["callees"]),
    ("doc", &["docstring", "comment", "documentation"]),
    ("exported", &["public", "pub"]),
    ("dead", &["unused"]),
    ("has", &["contains"]),
    ("in", &["path", "file", "under", "within"]),
    ("depth", &["max_depth", "levels", "hops"]),
    ("min_confidence", &["confidence"]),
    ("python", &["py"]),
    ("typescript", &["ts", "tsx"]),
    ("javascript", &["js", "jsx"]),
    ("rust", &["rs"]),
    ("cpp", &["c++"]),
    ("csharp", &["c#", "cs"]),
];

/// Stages that one may expect, each with the words that do their job.
const ADVICE: &[(&[&str], &str)] = &[
    (
        &["tests", "test", "specs", "tested_by", "coverage"],
        "`#name | affected` gives the test files that may run a symbol; `:test` is test code, and `:tested` what it reaches",
    ),
    (
        &["history", "log", "commits", "blame"],
        "`#name | context` lists a symbol's commits, and `select(name, churn, age, authors)` counts them; `changed` gives edits",
    ),
];

/// The hint for a stage that does not exist, if its job is done by others.
pub fn advice_on(word: &str) -> Option<&'static str> {
    ADVICE.iter().find(|(words, _)| words.contains(&word)).map(|&(_, advice)| advice)
}

/// Up to three of `known` that `word` may have meant, likeliest first.
pub fn near<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    const LONGEST: usize = 100;
    if word.len() > LONGEST {
        return Vec::new();
    }
    let word = fold(word);
    let allowed = (word.len() / 3).clamp(1, 3);
    let distance = |candidate: &str| {
        let close_in_length = candidate.len().abs_diff(word.len()) <= allowed + 3;
        let candidate = close_in_length.then(|| fold(candidate))?;
        let distance = strsim::osa_distance(&word, &candidate);
        let extends =
            word.len().min(candidate.len()) > 3 && (candidate.starts_with(&word) || word.starts_with(&candidate));
        (distance <= allowed && distance < word.len() || extends).then_some(distance)
    };
    let scored = known.into_iter().filter_map(|candidate| Some((distance(candidate)?, candidate)));
    let scored = scored.sorted_unstable().dedup().collect_vec();
    scored.iter().take_while(|(distance, _)| *distance == scored[0].0).take(3).map(|&(_, name)| name).collect()
}

/// The hint for a word of the language that is not among `known`. `sign` is what stands in front of each.
pub fn suggest(word: &str, sign: &str, known: &[&str]) -> Option<String> {
    let synonym = SYNONYMS.iter().find(|(ours, theirs)| theirs.contains(&word) && known.contains(ours));
    let meant = synonym.map_or_else(|| near(word, known.iter().copied()), |(ours, _)| vec![*ours]);
    (!meant.is_empty()).then(|| did_you_mean(meant.iter().map(|name| format!("{sign}{name}"))))
}

/// As [`suggest`], but lists all of `known` when none is near.
pub fn suggest_or_list(word: &str, sign: &str, known: &[&str]) -> String {
    const MOST: usize = 60;
    let list = || {
        let more = known.iter().unique().skip(MOST).count();
        let names = known.iter().unique().take(MOST).map(|name| format!("{sign}{}", excerpt(name)));
        names.chain((more > 0).then(|| format!("and {more} more"))).join(", ")
    };
    suggest(word, sign, known).unwrap_or_else(|| format!("there are: {}", list()))
}

pub fn did_you_mean(choices: impl Iterator<Item = String>) -> String {
    format!("did you mean {}?", choices.map(|choice| format!("`{choice}`")).join(" or "))
}

/// Case and word separators are what people most often get wrong, so they do not count.
fn fold(word: &str) -> String {
    word.chars().filter(|c| !matches!(c, '_' | '-')).flat_map(char::to_lowercase).collect()
}
