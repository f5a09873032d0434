//! The method and the address of a web route.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

/// The method of a route that answers all of them.
pub const ANY_METHOD: &str = "ANY";
pub const METHODS: &[&str] = &["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "CONNECT"];
/// The name of the site that a request leaves if nothing of its address is known. It may reach any route.
pub const UNKNOWN_ADDRESS: &str = "<request>";
/// The option that holds the method of a request.
pub const METHOD_OPTION: &str = "method";

/// What the link phase works out about a route.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Endpoint {
    /// Its place among the symbols of its file.
    pub symbol: u32,
    /// Where the route itself takes any method, those that its handler's decorators allow.
    pub methods: Vec<String>,
    /// One for each mount.
    pub addresses: Vec<String>,
    /// The names of what runs before its handler, at every address.
    pub guards: Vec<String>,
}

/// Joins the parts of an address with single slashes. A slash at the very end stays, as frameworks tell the two apart.
///
/// The anchors of a regular expression are left out, and `..` takes back a segment.
pub fn join_route(parts: &[impl AsRef<str>]) -> String {
    let (mut segments, mut end) = (Vec::new(), "");
    for part in parts {
        let part = part.as_ref().trim_start_matches('^').trim_end_matches('$');
        let part = part.strip_prefix("~/").unwrap_or(part);
        for segment in part.split('/').filter(|segment| !segment.is_empty()) {
            if segment == ".." {
                segments.pop();
            } else {
                segments.push(segment);
            }
            end = if part.ends_with('/') && !segments.is_empty() { "/" } else { "" };
        }
    }
    format!("/{}{end}", segments.join("/"))
}

/// Splits a pattern such as `GET /items`.
pub fn split_method(path: &str) -> Option<(&str, &str)> {
    path.split_once(' ').filter(|(method, _)| METHODS.contains(method))
}

/// The method in `get`, `GetMapping`, `HttpGet` or `RequestMethod.GET`.
pub fn method_in(written: &str) -> &'static str {
    let upper = written.to_uppercase();
    METHODS.iter().find(|method| upper.contains(*method)).unwrap_or(&ANY_METHOD)
}

/// Whether a name, or one in some source, is that of an address or of a part that may have several segments.
pub fn names_address(source: &str) -> bool {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i-u)(path|url|uri|endpoint|route|prefix)(s?\b|_?for\b)").expect("a valid regex")
    });
    NAME.is_match(source)
}
