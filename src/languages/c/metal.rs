//! Metal's own words, as C++ would have them.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// Makes `extern` of what marks a shader, and blanks address spaces and attributes. Every offset stays.
pub fn as_cpp(text: &str) -> String {
    static OWN: LazyLock<Regex> = LazyLock::new(|| {
        let shader = r"\b(kernel|vertex|fragment)\s+\w|(\[\[\s*(?:kernel|vertex|fragment|mesh|object|visible|stitchable|intersection)\b[^\]\n]*\]\])";
        let space =
            r"\b(device|constant|thread|threadgroup|threadgroup_imageblock|ray_data|object_data)(?:\s+\w|\s*[*&])";
        Regex::new(&format!(r"(?m)//.*|^[ \t]*#[ \t]*include.*|{shader}|{space}|(\[\[[^\n]*?\]\])"))
            .expect("the regex is valid")
    });
    let rewrite = |found: &Captures| {
        let Some((group, own)) = found.iter().enumerate().skip(1).find_map(|(group, it)| Some((group, it?))) else {
            return found[0].to_owned();
        };
        let word = if group <= 2 {
            "extern"
        } else if own.as_str() == "constant" {
            "const"
        } else {
            ""
        };
        format!("{word:0$}{1}", own.len(), &found[0][own.len()..])
    };
    // A match takes the first letter of the next word, which may be another of these.
    let once = OWN.replace_all(text, rewrite);
    OWN.replace_all(&once, rewrite).into_owned()
}
