//! What Swift calls a method of Objective-C, and the other way round.
//!
//! Swift's importer also weighs parts of speech and nullability, so each name that its rules can lead to is accepted.

use itertools::Itertools;
use smallvec::SmallVec;

use crate::facts::{Expr, Traits};
use crate::languages::Labels;
use crate::resolve::calls::arguments::Arguments;
use crate::resolve::incremental::view::Item;

const PREPOSITIONS: &str = "about above across after against along among around as at before behind below between by \
    for from in inside into of off on onto out over since through to toward under until up upon using via with within without";
/// What a selector ends in where Swift has `throws` or `async` in place of a parameter.
const IMPLIED_ENDINGS: [&str; 4] = ["AndReturnError", "WithError", "WithCompletionHandler", "WithCompletion"];
const INIT: &str = "init";

pub fn is_swift(item: Item) -> bool {
    item.unit.rules().calls.labels == Labels::All
}

/// Whether the other language calls a member by this name.
pub fn is_called(member: Item, name: &str) -> bool {
    if is_swift(member) {
        return name.starts_with(member.name()) && selectors(member).iter().any(|selector| selector == name)
            || !is_method(member) && name.strip_prefix("set") == Some(&capitalised(member.name()));
    }
    (name == INIT || member.name().starts_with(name)) && swift_names(member).iter().any(|(base, _)| base == name)
}

/// Whether a Swift method has the name and the labels of a method of Objective-C.
pub fn corresponds(swift: Item, objc: Item) -> bool {
    let labels = swift.params().map(|param| Some(param.name())).collect_vec();
    is_called(objc, swift.name()) && fits_objc(&labels, objc)
        || is_called(swift, objc.name()) && fits_swift(&objc.params().map(|it| Some(it.name())).collect_vec(), swift)
}

impl<'a> Arguments<'a> {
    /// Whether the function is a method of the other language.
    pub fn cross_to(self, function: Item) -> bool {
        self.unit.rules().namespaces.bridged == Some(function.unit.family())
            && (is_swift(function) || function.decl().scope.is_some())
    }

    /// The parameter for each argument, if the labels fit the method's name in the caller's language.
    pub fn by_selector(self, method: Item<'a>) -> Option<SmallVec<[Item<'a>; 4]>> {
        let facts = self.unit.facts;
        let label = |arg: &_| match facts.expr(*arg) {
            Expr::Named { name, .. } => Some(facts.name(name)),
            Expr::Local(decl) if facts.decl(decl).body.is_some() => None,
            _ => Some(""),
        };
        let labels = self.exprs.iter().map(label).collect_vec();
        let fits = if is_swift(method) { fits_swift(&labels, method) } else { fits_objc(&labels, method) };
        // An error or a completion handler has no parameter in Swift.
        fits.then(|| method.params().chain(std::iter::repeat(method)).take(labels.len()).collect())
    }
}

/// Takes Swift's labels. A trailing closure has none at all.
fn fits_objc(labels: &[Option<&str>], method: Item) -> bool {
    let fits = |(place, param): (usize, Item)| match labels.get(place) {
        None if place == 0 => IMPLIED_ENDINGS.iter().any(|ending| method.name().ends_with(ending)),
        None => is_implied(param.name()) || param.name() == "options",
        Some(Some(_)) if method.is(Traits::VERBATIM) => true,
        Some(Some(label)) if place == 0 => swift_names(method).iter().any(|(_, first)| first == label),
        Some(Some(label)) => {
            let stems = stems(param.name(), type_name(param));
            stems.into_iter().any(|stem| stem == *label || without_with(stem) == *label)
        }
        Some(None) => true,
    };
    labels.len() <= method.params().count() && method.params().enumerate().all(fits)
}

/// Takes the parts of a selector. The first is in the name.
fn fits_swift(labels: &[Option<&str>], method: Item) -> bool {
    let count = method.params().count();
    let is_extra = |label: &Option<&str>| count == 0 || label.is_none_or(is_implied);
    let mut pairs = labels.iter().zip(method.params()).skip(1);
    (labels.len() == count || labels.len() == count + 1 && labels.last().is_some_and(is_extra))
        && (method.is(Traits::VERBATIM) || pairs.all(|(label, param)| *label == Some(param.name())))
}

fn is_implied(label: &str) -> bool {
    label == "error" || label.to_lowercase().contains("completion")
}

/// The first parts that the selector of a Swift member may have: `greet(name:)` is `greetWithName:`.
fn selectors(member: Item) -> Vec<String> {
    let name = member.name();
    let is_joined =
        |label| [words(label).first(), words(name).last()].into_iter().flatten().any(|it| is_preposition(it));
    match member.params().next().map(Item::name) {
        None => IMPLIED_ENDINGS.iter().chain(&[""]).map(|ending| format!("{name}{ending}")).collect(),
        Some("") => vec![name.to_owned()],
        Some(label) => vec![format!("{name}{}{}", if is_joined(label) { "" } else { "With" }, capitalised(label))],
    }
}

/// The base names and first labels that Swift may give a member: `moveToPoint:` is `move(to:)`.
fn swift_names(member: Item) -> Vec<(String, String)> {
    let (selector, holder) = (member.name(), member.parent());
    let class = if holder.name().is_empty() { holder.unit.facts.extended_name(holder.decl()) } else { holder.name() };
    let Some(first) = member.params().next() else {
        return stems(selector, class).into_iter().map(|stem| (stem.to_owned(), String::new())).collect();
    };
    let mut names = Vec::new();
    let implied = IMPLIED_ENDINGS.iter().filter_map(|ending| selector.strip_suffix(ending));
    for stem in stems(selector, type_name(first)).into_iter().chain(implied) {
        names.push((stem.to_owned(), String::new()));
        let parts = words(stem);
        for at in 1..parts.len() {
            let (base, rest) = stem.split_at(parts[..at].iter().map(|word| word.len()).sum());
            let makes_instance = base == INIT || member.is(Traits::STATIC) && class.ends_with(&capitalised(base));
            if makes_instance {
                names.push((INIT.to_owned(), without_with(rest)));
            } else if is_preposition(parts[at]) || rest == "Animated" {
                let labels = [lowered(rest), without_with(rest)];
                names.extend(stems(base, class).into_iter().map(str::to_owned).cartesian_product(labels));
            }
        }
    }
    names
}

/// A name, and what is left of it without the last words that only repeat a type.
fn stems<'n>(name: &'n str, ty: &str) -> Vec<&'n str> {
    let is_needless = |end: &str| match ty {
        "id" | "" => end == "Object",
        "NSInteger" | "NSUInteger" if end == "Index" => true,
        _ => {
            ty.ends_with(end) || ty.strip_suffix("Type").or(ty.strip_suffix("Ref")).is_some_and(|it| it.ends_with(end))
        }
    };
    let splits = name.match_indices(char::is_uppercase).map(|(at, _)| name.split_at(at));
    splits.filter(|(start, end)| !start.is_empty() && is_needless(end)).map(|(start, _)| start).chain([name]).collect()
}

fn type_name(param: Item<'_>) -> &str {
    let facts = param.unit.facts;
    match facts.expr(param.decl().ty) {
        Expr::Apply { args, .. } if facts.last_name(param.decl().ty).ends_with('_') => {
            facts.exprs_in(args).first().map_or("", |pointee| facts.last_name(*pointee))
        }
        _ => facts.last_name(param.decl().ty),
    }
}

fn is_method(member: Item) -> bool {
    member.is_function() && !member.is(Traits::PROPERTY)
}

fn is_preposition(word: &str) -> bool {
    PREPOSITIONS.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Each capital starts one.
fn words(name: &str) -> Vec<&str> {
    let starts = name.match_indices(char::is_uppercase).map(|(at, _)| at).filter(|at| *at > 0);
    [0].into_iter().chain(starts).chain([name.len()]).tuple_windows().map(|(start, end)| &name[start..end]).collect()
}

fn without_with(label: &str) -> String {
    lowered(label.strip_prefix("With").or(label.strip_prefix("with")).unwrap_or(label))
}

/// Lowers the first word, which may be all capitals: `URLString` gives `urlString`.
fn lowered(name: &str) -> String {
    let capitals = name.bytes().take_while(u8::is_ascii_uppercase).count();
    let (first, rest) = name.split_at(if capitals > 1 && capitals < name.len() { capitals - 1 } else { capitals });
    first.to_lowercase() + rest
}

pub fn capitalised(name: &str) -> String {
    name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect()
}
