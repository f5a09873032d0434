//! Whether the calls that fitted one signature fit another.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::facts::{Decl, Facts, Role, Traits};
use crate::resolve::spelling_of;
use crate::snapshot::SymbolView;

/// How a call that was right may now be wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Misfit {
    /// Each names a parameter.
    Required(String),
    Removed(String),
    Moved(String),
    NamedOnly(String),
    PositionalOnly(String),
    Retyped(String),
    /// The type of the result, or of a variable.
    Type,
}

pub struct Signature {
    parameters: Vec<Parameter>,
    result: Type,
    /// A call may pass any parameter by its name.
    has_named_arguments: bool,
    is_checked: bool,
}

struct Parameter {
    name: String,
    traits: Traits,
    ty: Type,
}

/// Facts leave out what does not help to resolve a name, such as `&` and `const`. So the words as written count too.
struct Type {
    resolved: String,
    written: Vec<String>,
}

impl Signature {
    pub fn of(symbol: SymbolView, facts: &Facts) -> Option<Self> {
        let place = symbol.id().0 - symbol.file()?.symbol().0;
        let decl = facts.decls.iter().find(|decl| decl.symbol == place && decl.role != Role::Import)?;
        let declared = Some(decl.body).filter(|body| body.is_some() && symbol.kind().is_function());
        let declared = declared.map_or(&[][..], |body| facts.decls_in(facts.scope(body).params));
        let (pieces, rest) = split(symbol).filter(|_| symbol.kind().is_function()).unwrap_or_default();
        let ty = |decl: &Decl, written| Type { resolved: spelling_of(facts, decl.ty), written };
        let parameter = |decl: &Decl| {
            let name = facts.name(decl.name).to_owned();
            let piece = pieces.iter().find(|words| words.contains(&name)).into_iter().flatten();
            let written = piece.filter(|word| **word != name).cloned().collect();
            Parameter { traits: decl.traits, ty: ty(decl, written), name }
        };
        Some(Self {
            parameters: declared.iter().map(|&id| parameter(facts.decl(id))).collect(),
            result: ty(decl, rest),
            has_named_arguments: facts.language.rules.calls.named_arguments,
            is_checked: !facts.language.rules.types.is_dynamic(),
        })
    }

    pub fn needs_arguments(&self) -> bool {
        self.parameters.iter().any(Parameter::is_required)
    }

    /// What keeps the uses of this one from working with `new`.
    pub fn misfits(&self, new: &Self) -> Vec<Misfit> {
        let has = |signature: &Self, traits| signature.parameters.iter().any(|it| it.traits.contains(traits));
        let (mut misfits, mut is_matched) = (Vec::new(), vec![false; new.parameters.len()]);
        for (place, old) in self.parameters.iter().enumerate() {
            // By custom, no call names a parameter such as `__value`.
            let by_name = self.has_named_arguments
                && !old.traits.contains(Traits::POSITIONAL_ONLY)
                && !old.name.starts_with("__");
            let found = match old.traits & (Traits::REST | Traits::KEYWORDS) {
                many if !many.is_empty() => new.parameters.iter().position(|it| it.traits.contains(many)),
                _ if by_name => new.parameters.iter().position(|it| it.name == old.name),
                _ => Some(place).filter(|&place| place < new.parameters.len()),
            };
            let (name, by_place) = (|| old.name.clone(), self.is_positional(place));
            let Some((at, now)) = found.map(|at| (at, &new.parameters[at])) else {
                let is_swallowed = !old.traits.intersects(Traits::REST | Traits::KEYWORDS)
                    && (!by_place || has(new, Traits::REST))
                    && (!by_name || has(new, Traits::KEYWORDS));
                misfits.extend((!is_swallowed).then(|| Misfit::Removed(name())));
                continue;
            };
            is_matched[at] = true;
            misfits.extend(match () {
                () if now.is_required() && !old.is_required() => Some(Misfit::Required(name())),
                () if by_place && !new.is_positional(at) && !now.traits.contains(Traits::REST) => {
                    Some(Misfit::NamedOnly(name()))
                }
                () if by_name && now.traits.contains(Traits::POSITIONAL_ONLY) => Some(Misfit::PositionalOnly(name())),
                () if by_place && at != place => Some(Misfit::Moved(name())),
                () if self.is_checked && !now.ty.takes(&old.ty) => Some(Misfit::Retyped(name())),
                () => None,
            });
        }
        misfits.dedup_by(|next, first| matches!((next, first), (Misfit::Moved(_), Misfit::Moved(_))));
        let added = new.parameters.iter().zip(is_matched).filter(|(it, is_matched)| !is_matched && it.is_required());
        misfits.extend(added.map(|(it, _)| Misfit::Required(it.name.clone())));
        misfits.extend((self.is_checked && !self.result.takes(&new.result)).then_some(Misfit::Type));
        misfits
    }

    /// Whether a call may pass a parameter by its place.
    fn is_positional(&self, place: usize) -> bool {
        let ends = Traits::REST | Traits::KEYWORDS | Traits::NAMED_ONLY;
        !self.parameters[..=place].iter().any(|it| it.traits.intersects(ends))
    }
}

impl Parameter {
    fn is_required(&self) -> bool {
        !self.traits.intersects(Traits::OPTIONAL | Traits::REST | Traits::KEYWORDS)
    }
}

impl Type {
    /// Whether it is the same as `other`, or a union of that and more. A type that is not written says nothing.
    fn takes(&self, other: &Self) -> bool {
        fn parts<T: PartialEq>(all: &[T], bar: T) -> Vec<&[T]> {
            all.split(|word| *word == bar).collect()
        }
        let [own, theirs] = [self, other].map(|it| it.resolved.split(" | ").filter(|it| *it != "?").collect_vec());
        let [words, their_words] = [self, other].map(|it| parts(&it.written, "|".to_owned()));
        (own.is_empty() || theirs.iter().all(|part| own.contains(part)))
            && (self.written.is_empty() || other.written.is_empty() || their_words.iter().all(|it| words.contains(it)))
    }
}

/// The words of each parameter without its default, and those after the list. None if the signature was cut short.
fn split(symbol: SymbolView) -> Option<(Vec<Vec<String>>, Vec<String>)> {
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"@[\w.]+(\([^()]*\))?|[-=]>|'?[\w$]+|"[^"]*"|\S"#).expect("a valid regex"));
    // Go has two spellings of one type.
    let signature = symbol.signature().replace("interface{}", "any");
    let words = WORD.find_iter(&signature).map(|word| word.as_str());
    let words = words.skip_while(|word| *word != symbol.name()).skip(1).filter(|word| !word.starts_with('@'));
    let (mut pieces, mut rest, mut depth, mut is_default) = (Vec::<Vec<String>>::new(), None::<Vec<String>>, 0, false);
    for word in words {
        depth -= usize::from(depth > 0 && matches!(word, ")" | "]" | "}" | ">"));
        let (is_outermost, is_between) = (depth == 0, depth == 1 && !pieces.is_empty());
        depth += usize::from(matches!(word, "(" | "[" | "{" | "<"));
        match (word, &mut rest, pieces.last_mut()) {
            (":" | "->" | "=>", Some(rest), _) if rest.is_empty() => {}
            (_, Some(rest), _) => rest.push(word.to_owned()),
            ("(", _, None) if is_outermost => pieces.push(Vec::new()),
            (")", _, Some(_)) if is_outermost => rest = Some(Vec::new()),
            (",", _, _) if is_between => (is_default, _) = (false, pieces.push(Vec::new())),
            ("=", _, _) if is_between => is_default = true,
            // These say how the function itself treats the parameter.
            ("mut" | "final" | "val" | "var", _, Some(piece)) if piece.is_empty() => {}
            (":" | "?", _, _) if is_between => {}
            (_, _, Some(piece)) if !is_default => piece.push(word.to_owned()),
            _ => {}
        }
    }
    let rest = rest.filter(|_| !symbol.signature().ends_with('…'))?;
    Some((
        pieces,
        rest.into_iter().filter(|word| !matches!(&**word, "=>" | "=" | "override" | "final" | "noexcept")).collect(),
    ))
}
