//! The ways in which frameworks write methods, paths and controllers.

use crate::facts::{Expr, ExprId, Facts};
use crate::languages::camel_case;

/// The text of a string or symbol literal.
pub fn unquoted(text: &str) -> &str {
    let quoted = text.find(['"', '\'', '`']).and_then(|start| text.get(start + 1..text.rfind(['"', '\'', '`'])?));
    quoted.unwrap_or(text.trim_start_matches(':'))
}

/// A text as its own file shows it: what is not written out stands in braces, as in `{BASE}/users`.
pub fn shown(facts: &Facts, text: ExprId) -> String {
    match facts.expr(text) {
        Expr::Text(name) => facts.name(name).to_owned(),
        Expr::Concat(pieces) => facts.exprs_in(pieces).iter().map(|piece| shown(facts, *piece)).collect(),
        _ => format!("{{{}}}", facts.last_name(text)),
    }
}

/// The last segment of a path that every request to it must have, in lower case.
pub fn plain_segment(path: &str) -> String {
    let is_plain =
        |segment: &&str| !segment.is_empty() && segment.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    let required = path.split('(').next().unwrap_or(path);
    required.rsplit('/').find(is_plain).unwrap_or_default().to_lowercase()
}

/// The path of the class, and the action, in `admin/users#show` or `Admin\UserController@show`.
pub fn controller<'s>(written: &'s str, modules: &[&str]) -> (Vec<String>, Option<&'s str>) {
    let (class, action) =
        written.split_once(['#', '@']).map_or((written, None), |(class, action)| (class, Some(action)));
    let modules = if class.starts_with(['/', '\\']) { &[] } else { modules };
    let parts = modules.iter().copied().chain([class]).flat_map(|path| path.split(['/', '\\']));
    let mut path: Vec<String> = parts.filter(|part| !part.is_empty()).map(camel_case).collect();
    if let Some(class) = path.last_mut().filter(|class| !class.ends_with("Controller")) {
        class.push_str("Controller");
    }
    (path, action)
}

/// Fills `{id}` with the name of a parameter. Where none is given, `{id=pk}` states its own default.
pub fn with_parameter(form: &str, named: Option<&str>, default: &str) -> String {
    let Some((before, (own, after))) =
        form.split_once("{id").and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
    else {
        return form.to_owned();
    };
    format!("{before}{}{after}", named.or(own.strip_prefix('=')).unwrap_or(default))
}

/// The ends of plurals with those of their singulars. The first that fits counts.
const ENDS: &[(&str, &str)] = &[
    ("people", "person"),
    ("children", "child"),
    ("media", "medium"),
    ("movies", "movie"),
    ("series", "series"),
    ("news", "news"),
    ("statuses", "status"),
    ("status", "status"),
    ("aliases", "alias"),
    ("buses", "bus"),
    ("lyses", "lysis"),
    ("lves", "lf"),
    ("ies", "y"),
    ("sses", "ss"),
    ("ss", "ss"),
    ("xes", "x"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("s", ""),
];

pub fn singular(plural: &str) -> String {
    let changed = ENDS.iter().find_map(|(many, one)| Some(format!("{}{one}", plural.strip_suffix(many)?)));
    changed.unwrap_or_else(|| plural.to_owned())
}

pub fn plural(singular: &str) -> String {
    if ["ay", "ey", "oy", "uy"].iter().any(|end| singular.ends_with(end)) {
        return format!("{singular}s");
    }
    let changed = ENDS.iter().find_map(|(many, one)| Some(format!("{}{many}", singular.strip_suffix(one)?)));
    changed.filter(|plural| !plural.ends_with("ss")).unwrap_or_else(|| singular.to_owned())
}

/// The path and the parameter of a resource such as `photos.comments`, which lies within one photo.
pub fn nested(written: &str, separator: char) -> (String, String) {
    let parameter = |path: &str| singular(path.rsplit('/').next().unwrap_or(path)).replace('-', "_");
    let (parents, own) = written.rsplit_once(separator).unwrap_or(("", written));
    let parents = parents.split(separator).filter(|parent| !parent.is_empty());
    let start: String = parents.map(|parent| format!("{parent}/{{{}}}/", parameter(parent))).collect();
    (start + own, parameter(own))
}
