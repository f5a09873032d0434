//! The reasons for a verdict on an edit.

use crate::analysis::api::{Difference, Misfit};
use crate::analysis::{Places, Reason};
use crate::query::counted;

pub fn reason(reason: Reason) -> String {
    match reason {
        Reason::NewSyntaxErrors => "its file has new syntax errors".into(),
        Reason::Unanalysed => "tql cannot analyse this file".into(),
        Reason::Opaque(paths) => format!("cannot be analysed: {}", paths.join(", ")),
        Reason::Dangling(users) => format!("removed code is still used by {}", counted(users, "symbol")),
        Reason::StillUsed(name, at) => format!("`{name}` is still used at {}", places(at)),
        Reason::MayStillBeUsed(name, at) => format!("`{name}` may still be used at {}", places(at)),
        Reason::WasPublic(name) => format!("`{name}` was public, so other projects may use it"),
        Reason::BreaksApi(name, how) => format!("it breaks the API: `{name}` {}", api_difference(&how)),
        Reason::TestGone => "a test is gone".into(),
        Reason::UsesUnchanged(at) => format!("its signature changed, but not its use at {}", places(at)),
        Reason::MentionsUnchanged(at) => format!("its signature changed, and it may be used at {}", places(at)),
        Reason::SureDependents { symbols, files } => {
            format!("{} in {}, not counting tests", counted(symbols, "sure dependent"), counted(files, "file"))
        }
        Reason::UnsureDependents(symbols) => {
            format!(
                "{} only by a guess, a convention or a word in text, not counting tests",
                counted(symbols, "dependent")
            )
        }
        Reason::NoDependents => "no other code of the project depends on it".into(),
        Reason::WideBlast(symbols) => format!("{} depend on it", counted(symbols, "symbol")),
        Reason::NarrowBlast(0) => "no other code surely depends on it".into(),
        Reason::NarrowBlast(symbols) => format!("it has only {}", counted(symbols, "sure dependent")),
        Reason::IsNew => "it is new".into(),
        Reason::NeverRan => "no recorded test ran it".into(),
        Reason::Ran(1, first) => format!("{first} ran it"),
        Reason::Ran(files, first) => format!("{first} and {} ran it", counted(files - 1, "more test file")),
        Reason::Tested(test) => format!("{} reaches it", test.as_deref().unwrap_or("a test")),
        Reason::IsTest => "it is test code".into(),
        Reason::NoUsesLeft => "nothing uses its old name".into(),
        Reason::Packages(0) => "it changes no dependency".into(),
        Reason::Packages(count) => format!("it changes {}", counted(count, "package")),
        Reason::Untested => "no test surely reaches it".into(),
        Reason::ComplexityRose(to) => format!("its complexity rose to {to}"),
        Reason::Setting(Some(at)) => format!("it may be read at {}", places(at)),
        Reason::Setting(None) => "tql cannot see what reads this setting".into(),
    }
}

/// Completes a sentence that starts with the name.
pub fn api_difference(difference: &Difference) -> String {
    const NAMED: usize = 5;
    match difference {
        Difference::Added => "is new".into(),
        Difference::Abstract => "must now be implemented by each subtype".into(),
        Difference::Removed(None) => "is gone".into(),
        Difference::Removed(Some(name)) => format!("is gone, and with it `{name}`"),
        Difference::Unexported(name) => format!("is no longer exported as `{name}`"),
        Difference::Narrowed(visibility) => format!("is now {visibility}"),
        Difference::Became(what) => format!("is now {what}"),
        Difference::LostBase(base) => format!("no longer extends or implements `{base}`"),
        Difference::OtherBase(old, new) => format!("has the base `{new}` for `{old}`, which that may not extend"),
        Difference::LostMembers(names) if names.len() > NAMED => {
            format!("no longer inherits `{}` and {} more", names[..NAMED].join("`, `"), names.len() - NAMED)
        }
        Difference::LostMembers(names) => format!("no longer inherits `{}`", names.join("`, `")),
        Difference::Misfit(Misfit::Required(name)) => format!("now requires `{name}`"),
        Difference::Misfit(Misfit::Removed(name)) => format!("no longer takes `{name}`"),
        Difference::Misfit(Misfit::Moved(name)) => format!("takes `{name}` at another position"),
        Difference::Misfit(Misfit::NamedOnly(name)) => format!("takes `{name}` only by name"),
        Difference::Misfit(Misfit::PositionalOnly(name)) => format!("takes `{name}` only by position"),
        Difference::Misfit(Misfit::Retyped(name)) => format!("takes another type for `{name}`"),
        Difference::Misfit(Misfit::Type) => "has or returns another type".into(),
        Difference::Misfit(Misfit::Demands(what)) => format!("now says `{what}`"),
        Difference::Signature(old) => format!("was `{old}`"),
        Difference::Unrouted(route) => format!("no longer answers `{route}`"),
    }
}

fn places(Places { path, line, more }: Places) -> String {
    if more == 0 { format!("{path}:{line}") } else { format!("{path}:{line} and {more} more") }
}
