//! The two ends of a channel: code that provides a key, and code that requests it.

use serde::{Deserialize, Serialize};

use super::{DeclId, ExprId, List, NameId, Traits};
use crate::model::{Branches, EdgeKind, Position};

/// The channel on which each key is a setting: providers define it, and requests read it.
pub const SETTING: &str = "setting";
/// The channel on which every symbol provides its qualified name.
pub const NAME: &str = "name";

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
