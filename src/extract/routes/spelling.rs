//! The ways in which frameworks write methods, paths and controllers.

use crate::languages::camel_case;
pub use crate::model::join_route as join;

/// The method of a route that answers all of them.
pub const ANY: &str = "ANY";
const METHODS: &[&str] = &["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "CONNECT"];

/// The text of a string or symbol literal, without the anchors of a regular expression.
pub fn unquoted(text: &str) -> &str {
    let quoted = text.find(['"', '\'', '`']).and_then(|start| text.get(start + 1..text.rfind(['"', '\'', '`'])?));
    quoted.map_or(text.trim_start_matches(':'), |inner| inner.trim_start_matches('^').trim_end_matches('$'))
}

/// The method in `get`, `GetMapping`, `HttpGet` or `RequestMethod.GET`.
pub fn method(written: &str) -> String {
    let upper = written.to_uppercase();
    METHODS.iter().find(|method| upper.contains(*method)).unwrap_or(&ANY).to_string()
}

/// Splits a pattern such as `GET /items`.
pub fn split_method(path: &str) -> Option<(&str, &str)> {
    path.split_once(' ').filter(|(method, _)| METHODS.contains(method))
}

/// The path of the class, and the action, in `admin/users#show` or `Admin\UserController@show`.
pub fn controller<'s>(written: &'s str, modules: &[String]) -> (Vec<String>, Option<&'s str>) {
    let (class, action) =
        written.split_once(['#', '@']).map_or((written, None), |(class, action)| (class, Some(action)));
    let parts = modules.iter().map(String::as_str).chain(class.split(['/', '\\'])).filter(|part| !part.is_empty());
    let mut path: Vec<String> = parts.map(camel_case).collect();
    if let Some(class) = path.last_mut().filter(|class| !class.ends_with("Controller")) {
        class.push_str("Controller");
    }
    (path, action)
}

pub fn singular(plural: &str) -> String {
    plural.strip_suffix("ies").map_or_else(|| plural.trim_end_matches('s').to_owned(), |stem| format!("{stem}y"))
}
