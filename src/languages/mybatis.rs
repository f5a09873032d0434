//! MyBatis's mapper files: XML whose statements are the bodies of a Java interface's methods.

use super::Language;
use super::jvm::JAVA;
use super::rules::{Access, Calls, Rules};

pub static MYBATIS: Language = Language {
    name: "mybatis",
    extensions: &[],
    test_files: &["**/src/test/**/*.xml"],
    queries: &["mybatis"],
    builtins: None,
    scripts: Some(&JAVA),
    rules: Rules { access: Access::DEFAULT, calls: Calls::DEFAULT, ..JAVA.rules },
    grammar: grammar!("mybatis", tree_sitter_xml::LANGUAGE_XML),
    ..JAVA
};

/// Other XML stays text.
pub(super) fn is_mapper(text: &str) -> bool {
    text[..text.floor_char_boundary(4096)].contains("<mapper namespace=")
}
