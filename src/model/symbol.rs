//! Definitions, as extraction finds them in one file.

use bitflags::bitflags;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, FromRepr, IntoStaticStr};

/// A file of the project. The numbers are dense, and say nothing about order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FileId(pub u32);

/// A symbol by its file and its place among that file's symbols. Place 0 is the file itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SymbolRef {
    pub file: FileId,
    pub index: u32,
}

/// What sort of thing a symbol is.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumIter,
    EnumString,
    FromRepr,
    IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
#[repr(u8)]
pub enum Kind {
    #[default]
    File,
    Module,
    Class,
    Struct,
    Interface,
    Trait,
    Enum,
    Type,
    Function,
    Method,
    Field,
    Variable,
    Constant,
    Macro,
    Route,
    /// A heading of a document, or a rule of a style sheet.
    Section,
    /// A key of a data file.
    Key,
    External,
    /// An environment variable or a setting. Like an outside symbol, it belongs to no file.
    Setting,
}

impl Kind {
    /// Functions and methods.
    pub fn is_function(self) -> bool {
        matches!(self, Self::Function | Self::Method)
    }

    /// Types that can have members and bases.
    pub fn is_class(self) -> bool {
        matches!(self, Self::Class | Self::Struct | Self::Interface | Self::Trait | Self::Enum)
    }

    /// Types that only describe others.
    pub fn is_interface(self) -> bool {
        matches!(self, Self::Interface | Self::Trait)
    }
}

bitflags! {
    /// Yes-or-no properties of a symbol.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Marks: u16 {
        /// A test, or part of a test module.
        const TEST = 1;
        /// Visible outside its module.
        const EXPORTED = 1 << 1;
        const ASYNC = 1 << 2;
        const STATIC = 1 << 3;
        const ABSTRACT = 1 << 4;
        const GENERATED = 1 << 5;
        /// Run from outside: `main`, a route, a test case.
        const ENTRY = 1 << 6;
        const CONSTRUCTOR = 1 << 7;
        /// A signature whose body is written elsewhere: a C prototype, an overload signature.
        const PROTOTYPE = 1 << 8;
        /// A method that is read or written like a field.
        const PROPERTY = 1 << 9;
        /// Whoever gets its holder may run it without naming it, like a method of an object literal.
        const HOOK = 1 << 10;
    }
}

/// Who may use a symbol.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumIter,
    EnumString,
    FromRepr,
    IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
#[repr(u8)]
pub enum Visibility {
    #[default]
    Public,
    Protected,
    /// The package, crate or assembly.
    Internal,
    Private,
}

/// A place in a file. Both parts start at 1, and columns count characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// Measures of a function's own body. All are 0 for other kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Metrics {
    pub params: u16,
    pub complexity: u16,
    pub cognitive: u16,
    pub nesting: u16,
}

/// One definition. A file's symbols are in source order, parents first, and start with the file itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Symbol {
    /// Empty for the file, whose name extraction does not know.
    pub name: String,
    /// The names of the owners and of the symbol, joined by `.`. It always ends with `name`.
    pub qualified: String,
    /// 1 for the first symbol of this qualified name in the file, 2 for the one whose id ends in `~2`.
    pub ordinal: u32,
    pub kind: Kind,
    /// The enclosing symbol in this file; 0 for the file itself too. Resolution may name an owner elsewhere.
    pub parent: u32,
    pub marks: Marks,
    pub visibility: Visibility,
    /// Where the name is written.
    pub position: Position,
    /// The first line, decorators included.
    pub start_line: u32,
    pub end_line: u32,
    /// The definition up to its body, on one line.
    pub signature: String,
    /// The first paragraph of the documentation, without comment marks.
    pub doc: String,
    /// Dotted names, without arguments.
    pub decorators: Vec<String>,
    pub metrics: Metrics,
}
