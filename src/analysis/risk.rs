//! Verdicts on an edit, and their reasons.

use super::api::Difference;

/// How safe an edit is, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Risk {
    Safe,
    Caution,
    Review,
    Unsafe,
}

/// Why an edit is as safe or as risky as it is.
pub enum Reason {
    NewSyntaxErrors,
    /// The changed file cannot be analysed.
    Unanalysed,
    /// These files, by path, cannot be analysed.
    Opaque(Vec<String>),
    /// So many symbols use what is gone.
    Dangling(u64),
    /// A name that is gone.
    StillUsed(String, Places),
    MayStillBeUsed(String, Places),
    WasPublic(String),
    /// With the name that it is about.
    BreaksApi(String, Difference),
    TestGone,
    /// A signature changed, and these uses did not.
    UsesUnchanged(Places),
    /// As above, for mentions.
    MentionsUnchanged(Places),
    /// Tests aside.
    SureDependents {
        symbols: u64,
        files: usize,
    },
    UnsureDependents(u64),
    NoDependents,
    /// So many symbols depend on it nearby.
    WideBlast(u64),
    Untested,
    /// The recorded runs measured it, and it never ran.
    NeverRan,
    /// So many test files ran it, of which this is the first.
    Ran(usize, String),
    /// The id of a test that surely reaches it, if one is near.
    Tested(Option<String>),
    IsTest,
    /// It is gone or has another name, and no use of the old one is left.
    NoUsesLeft,
    /// It is no function, and so many symbols depend on it nearby.
    NarrowBlast(u64),
    /// It is no function, and was not there before.
    IsNew,
    /// A manifest or a lock file differs in so many packages.
    Packages(usize),
    ComplexityRose(u16),
    /// A setting changed, which these places may read.
    Setting(Option<Places>),
}

/// The first of some lines, and how many more there are.
pub struct Places {
    pub path: String,
    pub line: u32,
    pub more: usize,
}
