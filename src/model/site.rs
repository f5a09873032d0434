//! Uses of names, and what each one resolved to.

use bitflags::bitflags;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, FromRepr, IntoStaticStr};

use super::{Key, Position, SymbolRef};

/// How one symbol relates to another.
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
pub enum EdgeKind {
    #[default]
    Calls,
    References,
    Imports,
    Extends,
    Implements,
    Overrides,
    /// The only edge without a site.
    Contains,
}

impl EdgeKind {
    /// The edges that sites make.
    pub const USES: [Self; 6] =
        [Self::Calls, Self::References, Self::Imports, Self::Extends, Self::Implements, Self::Overrides];
    /// Those by which one symbol's behaviour depends on another's.
    pub const DEPENDS: [Self; 5] = [Self::Calls, Self::References, Self::Imports, Self::Extends, Self::Implements];
    /// The same without imports, which only make a name known.
    pub const DEPENDS_IN_CODE: [Self; 4] = [Self::Calls, Self::References, Self::Extends, Self::Implements];
    /// Those that an expression makes.
    pub const IN_EXPRESSIONS: [Self; 2] = [Self::Calls, Self::References];
    pub const INHERITS: [Self; 2] = [Self::Extends, Self::Implements];
}

/// The least confidence, in hundredths, of an edge that is no mere guess. Queries follow these unasked.
pub const FOLLOWED: u8 = 50;

/// Why an edge is believed, strongest first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumIter, EnumString, FromRepr, IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
#[repr(u8)]
pub enum Evidence {
    Scope,
    Import,
    Type,
    /// A function, class or instance that is passed or stored on its way to the use.
    Flow,
    /// A key that one place provides and another requests, on a channel.
    Link,
    Convention,
    Name,
}

bitflags! {
    /// Yes-or-no properties of a use.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct SiteFlags: u32 {
        /// Assigns to the target instead of reading it.
        const WRITE = 1;
        /// A call that may run an override of its target.
        const VIRTUAL = 1 << 1;
        /// An import that only a type checker sees.
        const TYPE_ONLY = 1 << 2;
        /// An import that runs later than the file's loading, or a link or redirect, whose request comes later.
        const DEFERRED = 1 << 3;
        /// Written after a receiver, as in `x.name`.
        const MEMBER = 1 << 4;
        /// Names a decorator, annotation or attribute of the `from` symbol.
        const DECORATOR = 1 << 5;
        /// The name that an import takes from a module, which by itself does nothing with it.
        const IMPORTED = 1 << 6;
        /// Makes its target an entry, as a manifest's script does.
        const ENTRY = 1 << 7;
        /// Something was unknown or cut off on the way to the target, so the use may also mean others of its name.
        const OPEN = 1 << 8;
        /// An import that only passes names on, as in `export * from "./tools"`.
        const REEXPORT = 1 << 16;
        /// An import or a use that takes a module as a value, and no name from it.
        const WHOLE = 1 << 17;
        /// A call of a local variable or a parameter, whose name says nothing of what it holds.
        const LOCAL = 1 << 18;
        /// A call that does not name what it runs, like `a + b`. The site has the name of its target.
        const IMPLICIT = 1 << 24;
        /// Written in a template, whose objects may come from anywhere.
        const TEMPLATE = 1 << 27;
        /// Written in a language that ignores case.
        const ANY_CASE = 1 << 30;
    }

    /// The constructs that enclose a use, within its function.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct Branches: u8 {
        const IF = 1;
        const LOOP = 1 << 1;
        const TRY = 1 << 2;
        const MATCH = 1 << 3;
    }
}

/// Something outside the project, such as `os.system` in the package `os`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct External {
    /// The parts are joined by `.` in every language. The last one is its `name`.
    pub qualified: String,
    pub package: String,
}

impl External {
    const SETTINGS: &str = "(settings)";

    pub fn setting(name: String) -> Self {
        Self { qualified: name, package: Self::SETTINGS.to_owned() }
    }

    pub fn is_setting(&self) -> bool {
        self.package == Self::SETTINGS
    }
}

/// Another true name of an outside symbol, as `shelf.core.Table` is of the `shelf.Table` that re-exports it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Alias {
    pub qualified: String,
    pub alias: String,
}

/// What a use leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Target {
    Symbol(SymbolRef),
    /// An index into the externals of the same [`Resolution`](crate::resolve::Resolution).
    External(u32),
    Unresolved,
}

/// One use of a name with one target. A use with several targets has a site for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site<'a> {
    pub edge: EdgeKind,
    /// The innermost symbol around the use. Only an inheritance edge can start in another file than it is written in.
    pub from: SymbolRef,
    pub to: Target,
    /// The token as written.
    pub name: &'a str,
    pub position: Position,
    /// In hundredths; 0 when unresolved.
    pub confidence: u8,
    pub evidence: Evidence,
    pub flags: SiteFlags,
    pub branches: Branches,
    /// For a virtual call, the receiver's class when that is narrower than the target's own.
    pub receiver: Option<SymbolRef>,
    /// For a link, its channel. Otherwise empty.
    pub channel: &'a str,
}

/// Whether a site may mean something that it does not surely lead to.
pub fn is_open(has_target: bool, confidence: u8, flags: SiteFlags) -> bool {
    !has_target || confidence < FOLLOWED || flags.contains(SiteFlags::OPEN)
}

/// The keys under which an open site is filed. An import's path may end in a module, or in what it takes from one.
pub fn site_keys(edge: EdgeKind, flags: SiteFlags, token: &str) -> impl Iterator<Item = Key> {
    let parts = token.rsplit(move |c| edge == EdgeKind::Imports && matches!(c, '.' | '/' | ':' | '\\'));
    let key = if flags.contains(SiteFlags::ANY_CASE) { Key::of_any_case } else { Key::of_name };
    parts.filter(|part| !part.is_empty()).take(if flags.contains(SiteFlags::LOCAL) { 0 } else { 2 }).map(key)
}
