//! The address of a web route.

/// Joins the parts of an address with single slashes. A slash at the very end stays, as frameworks tell the two apart.
pub fn join_route(parts: &[&str]) -> String {
    let segments: Vec<&str> =
        parts.iter().flat_map(|part| part.split('/')).filter(|segment| !segment.is_empty()).collect();
    let last = parts.iter().rfind(|part| !part.trim_matches('/').is_empty());
    format!("/{}{}", segments.join("/"), if last.is_some_and(|last| last.ends_with('/')) { "/" } else { "" })
}
