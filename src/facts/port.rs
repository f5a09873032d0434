//! The two ends of a channel: code that provides a key, and code that requests it.

use serde::{Deserialize, Serialize};

use super::{DeclId, ExprId, List, NameId, Traits};
use crate::model::{Branches, EdgeKind, Position};

/// The channel on which each key is a setting: providers define it, and requests read it.
pub const SETTING: &str = "setting";
/// The channel on which every symbol provides its qualified name.
pub const NAME: &str = "name";
/// The channel on which code names a class whose subtypes it finds by reflection.
pub const SUBTYPES: &str = "subtypes";

impl Port {
    /// The channel on which every function with C's linkage provides its name.
    pub const FFI: &str = "ffi";
    /// The channel on which a native method of the JVM requests the function that is named after it.
    pub const JNI: &str = "jni";
    /// The channel on which a file provides each family of languages whose calls may cross a bridge of its own.
    pub const BRIDGES: &str = "(bridges)";
}

/// The channel on which code renders templates, and the one on which it tells them what they are given.
pub const TEMPLATE: &str = "template";
pub const CONTEXT: &str = "context";
/// The channel on which each key is a name that every template has.
pub const HELPER: &str = "helper";

/// The variable of a context whose members a template has as names, and how templates write that variable itself.
pub const WHOLE: &str = "*";
pub const DOT: [&str; 2] = ["_", "$this"];
/// The member that stands for any element of a collection in a template.
pub const ELEMENT: &str = "[]";

/// What the contexts for a template are filed under: its folder, if a path has one, and its name without endings.
pub fn context_key(path: &str) -> &str {
    let mut parts = path.rsplit('/');
    let (name, folder) = (parts.next().unwrap_or_default(), parts.next().filter(|it| !["", ".", ".."].contains(it)));
    let start = path.len() - name.len();
    &path[start - folder.map_or(0, |folder| folder.len() + 1)..start + name.find('.').unwrap_or(name.len())]
}

/// One end of an edge that no name makes, such as an event's listener or the line that emits it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Port {
    pub channel: NameId,
    /// What its sites are called.
    pub name: NameId,
    /// A text, or an expression that stands for a text, a symbol or an instance of a class. A request may do without.
    pub key: ExprId,
    /// For a request that a file answers, the ends that its path may have, the best first. These are texts.
    pub files: List<ExprId>,
    /// The object that it goes through, such as an event emitter.
    pub bus: ExprId,
    /// The declaration that it is or stands in.
    pub from: DeclId,
    /// The handler that it names, if that is not `from` itself.
    pub value: ExprId,
    /// The members that run, where a handler is a class or a file. These are texts.
    pub members: List<ExprId>,
    pub edge: EdgeKind,
    pub traits: Traits,
    pub branches: Branches,
    /// Where the key is written.
    pub position: Position,
}
