//! Whether the calls that fitted one signature fit another.

use itertools::Itertools;

use super::types::{
    Type, Words, aliased, ancestors, expanded, find, is_path_to, parts, spelled, type_words, with_depth, words,
};
use crate::facts::{Decl, DeclId, ExprId, Facts, List, Role, Traits};
use crate::languages::Conventions;
use crate::model::Marks;
use crate::resolve::spelling_of;
use crate::snapshot::{Graph, SymbolView};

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
    /// A bound on a type parameter, or a checked exception.
    Demands(String),
}

pub struct Signature {
    parameters: Vec<Parameter>,
    result: Type,
    /// Each without the names of type parameters, and as written.
    demands: Vec<(Words, String)>,
    /// Users write values of the type more than they read them, as with an option.
    is_input: bool,
    /// None if the result is inferred.
    has_result: Option<bool>,
    /// It is a function, and all its signature is known.
    is_whole: bool,
    /// A call may pass any parameter by its name.
    has_named_arguments: bool,
    is_checked: bool,
    /// A type takes whatever has the right shape, and a callback may ignore arguments.
    is_structural: bool,
}

struct Parameter {
    name: String,
    traits: Traits,
    ty: Type,
}

impl Signature {
    pub fn of(graph: &Graph, symbol: SymbolView, facts: &Facts) -> Option<Self> {
        let (decl, is_function) = (decl_of(symbol, facts)?, symbol.kind().is_function());
        let body = Some(decl.body).filter(|body| body.is_some() && is_function).map(|body| facts.scope(body));
        let list =
            |list: Option<List<DeclId>>| list.map_or(&[][..], |it| facts.decls_in(it)).iter().map(|&id| facts.decl(id));
        let scopes = Some(decl.body).filter(|body| body.is_some()).into_iter().chain(facts.scopes_around(decl.scope));
        let generics = scopes.enumerate().flat_map(|(level, scope)| {
            let names = list(Some(facts.scope(scope).generics)).map(|it| facts.name(it.name)).unique();
            names.enumerate().map(move |(place, name)| (name, format!("#{level}#{place}")))
        });
        let generics = generics.collect_vec();
        let owner = symbol.parent().map(|id| graph.symbol(id).name());
        // A caller sees neither the name of a type parameter nor how a type calls itself.
        let neutral = |all: &[String]| -> Words {
            let word = |word: &String| {
                let (head, tail) = word.split_at(word.find([':', '.']).unwrap_or(word.len()));
                match (generics.iter().find(|it| it.0 == head), owner) {
                    (Some((_, place)), _) => format!("{place}{tail}"),
                    (None, Some(owner)) if word == "Self" => owner.to_owned(),
                    _ => word.clone(),
                }
            };
            all.iter().map(word).collect()
        };
        let ty = |decl: &Decl, written: &[String]| Type {
            resolved: neutral(&words(&spelling_of(facts, decl.ty))),
            written: neutral(written),
            expanded: expanded(graph, &neutral(written)),
            ancestors: ancestors(graph, &words(&spelling_of(facts, decl.ty))),
        };
        let Parts { parameters, result, demands } = Parts::of(symbol).filter(|_| is_function).unwrap_or_default();
        let parameter = |decl: &Decl| {
            let name = facts.name(decl.name).to_owned();
            let piece = parameters.iter().find(|words| words.contains(&name)).into_iter().flatten();
            let written = piece.filter(|word| **word != name).cloned().collect_vec();
            Parameter { traits: decl.traits, ty: ty(decl, &written), name }
        };
        let is_local = |name: &str| {
            let mut locals = facts.decls.iter().filter(|it| facts.name(it.name) == name);
            locals.any(|it| it.role != Role::TypeParameter && facts.scopes_around(it.scope).contains(&decl.body))
        };
        let (is_optional, target) = (is_optional(symbol), aliased(symbol));
        let result = match &target {
            // What follows its parameters only calls another.
            _ if symbol.marks().contains(Marks::CONSTRUCTOR) => Type::default(),
            _ if is_function => ty(decl, &unnamed(result, is_local)),
            // The members of an object type are compared one by one.
            Some(target) if target.iter().any(|word| word == "{") => Type::default(),
            Some(target) => ty(decl, target),
            None if symbol.signature().ends_with('…') => Type::default(),
            None => Type { written: Words::new(), ..ty(decl, &declared_type(symbol)) },
        };
        let types = facts.language.rules.types;
        Some(Self {
            parameters: list(body.map(|it| it.params)).map(parameter).collect(),
            result,
            demands: demands.iter().map(|it| (neutral(it), spelled(it))).collect(),
            is_input: is_optional || target.is_some(),
            has_result: (decl.ty.is_some() || decl.value == ExprId::NONE && !types.erased).then_some(decl.ty.is_some()),
            is_whole: is_function && !symbol.signature().ends_with('…'),
            has_named_arguments: facts.language.rules.calls.named_arguments,
            is_checked: !types.is_dynamic(),
            is_structural: types.erased && Conventions::of(facts.language.name).structural_types,
        })
    }

    pub fn parameters(&self) -> usize {
        self.parameters.len()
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
                () if self.is_checked && !self.accepts(&now.ty, &old.ty) => Some(Misfit::Retyped(name())),
                () => None,
            });
        }
        misfits.dedup_by(|next, first| matches!((next, first), (Misfit::Moved(_), Misfit::Moved(_))));
        let added = new.parameters.iter().zip(is_matched).filter(|(it, is_matched)| !is_matched && it.is_required());
        misfits.extend(added.map(|(it, _)| Misfit::Required(it.name.clone())));
        if self.is_checked {
            let fits =
                if self.is_input { self.accepts(&new.result, &self.result) } else { self.result.takes(&new.result) };
            let is_dropped = self.is_whole
                && self.has_result == Some(true)
                && !self.result.written.is_empty()
                && new.result.written.is_empty()
                && new.has_result == Some(false);
            misfits.extend((!fits || is_dropped).then_some(Misfit::Type));
            let is_new = |words: &Words| self.is_whole && !self.demands.iter().any(|(old, _)| implies(old, words));
            misfits.extend(new.demands.iter().filter(|it| is_new(&it.0)).map(|it| Misfit::Demands(it.1.clone())));
        }
        misfits
    }

    /// Whether all that users gave for `old` is a `new`.
    fn accepts(&self, new: &Type, old: &Type) -> bool {
        new.takes(old) || new.only_adds_const(old) || self.is_structural && new.widens(old)
    }

    /// Whether a call may pass a parameter by its place.
    fn is_positional(&self, place: usize) -> bool {
        let ends = Traits::REST | Traits::KEYWORDS | Traits::NAMED_ONLY;
        !self.parameters[..=place].iter().any(|it| it.traits.intersects(ends))
    }
}

/// Whether what met one bound meets another.
fn implies(old: &[String], new: &[String]) -> bool {
    /// A closure of each kind is one of the later kinds too.
    const CLOSURES: [&str; 3] = ["Fn", "FnMut", "FnOnce"];
    let kind = |word: &String| CLOSURES.iter().position(|it| it == word);
    let holds = |(old, new)| match kind(old).zip(kind(new)) {
        Some((old, new)) => old <= new,
        None => is_path_to(old, new) || is_path_to(new, old),
    };
    old.len() == new.len() && old.iter().zip(new).all(holds)
}

pub fn decl_of<'f>(symbol: SymbolView, facts: &'f Facts) -> Option<&'f Decl> {
    let place = symbol.id().0 - symbol.file()?.symbol().0;
    facts.decls.iter().find(|decl| decl.symbol == place && decl.role != Role::Import)
}

pub fn is_optional(member: SymbolView) -> bool {
    member.signature().contains(&format!("{}?", member.name()))
}

impl Parameter {
    fn is_required(&self) -> bool {
        !self.traits.intersects(Traits::OPTIONAL | Traits::REST | Traits::KEYWORDS)
    }
}

/// A function's signature in its parts.
#[derive(Default)]
struct Parts {
    /// The words of each parameter without its default.
    parameters: Vec<Words>,
    result: Words,
    /// Each thing that a type parameter must be, and each exception that a caller must catch.
    demands: Vec<Words>,
}

impl Parts {
    /// None if the signature was cut short.
    fn of(symbol: SymbolView) -> Option<Self> {
        let all = Some(symbol.signature()).filter(|it| !it.ends_with('…')).map(words)?;
        let named = with_depth(&all).position(|(depth, word)| depth == 0 && is_path_to(word, symbol.name()));
        let all = &all[named.or_else(|| all.iter().position(|word| word == symbol.name()))? + 1..];
        let open = find(all, "(")?;
        let close = open + find(&all[open..], ")")?;
        let generics = all[..open].strip_prefix(&["<".to_owned()]).and_then(|it| it.split_last()).map(|it| it.1);

        let parameter = |piece: &[String]| {
            let piece = with_depth(&piece[..find(piece, "=").unwrap_or(piece.len())]);
            // These say how the function itself treats the parameter.
            let piece = piece.skip_while(|(_, word)| matches!(*word, "mut" | "final" | "val" | "var"));
            piece.filter(|it| !matches!(it, (0, ":" | "?"))).map(|(_, word)| word.to_owned()).collect()
        };
        // Optional parameters may stand together in brackets.
        let parameters = parts(&all[open + 1..close], ",").into_iter().flat_map(|piece| match piece {
            [_, inner @ .., _]
                if ["]", "}"].iter().any(|it| find(piece, it) == Some(piece.len() - 1))
                    && matches!(&*piece[0], "[" | "{") =>
            {
                parts(inner, ",")
            }
            _ => vec![piece],
        });
        let parameters = parameters.map(parameter).collect();

        let rest = &all[close + 1..];
        let (rest, clause) = rest.split_at(find(rest, "where").unwrap_or(rest.len()));
        let is_list = |&at: &usize| rest.get(at + 1).is_some_and(|next| next.starts_with(char::is_alphabetic));
        let (rest, thrown) = rest.split_at(find(rest, "throws").filter(is_list).unwrap_or(rest.len()));
        let mut demands = Vec::new();
        for bounds in [generics, clause.get(1..)].into_iter().flatten().flat_map(|list| parts(list, ",")) {
            let (subject, bounds) = bounds.split_at(find(bounds, ":").map_or(bounds.len(), |colon| colon + 1));
            let asked = parts(bounds, "+").into_iter().filter(|bound| bound[0] != "?");
            demands.extend(asked.map(|bound| [subject, bound].concat()));
        }
        demands
            .extend(parts(thrown.get(1..).unwrap_or_default(), ",").into_iter().map(|it| [&thrown[..1], it].concat()));

        let result = rest.iter().skip_while(|word| matches!(&***word, ":" | "->" | "=>"));
        let result = result.filter(|word| !matches!(&***word, "=>" | "=" | "override" | "final" | "noexcept"));
        Some(Self { parameters, result: result.cloned().collect(), demands })
    }
}

/// The type that follows the name of a variable or field.
fn declared_type(symbol: SymbolView) -> Words {
    let all = type_words(symbol.signature().split('`').next().unwrap_or_default());
    let after = all[..find(&all, "=").unwrap_or(all.len())].iter().skip_while(|word| *word != symbol.name()).skip(1);
    after.skip_while(|word| matches!(&***word, "?" | ":")).cloned().collect()
}

/// A list of results without the names that the function's own body has for them.
fn unnamed(results: Words, is_local: impl Fn(&str) -> bool) -> Words {
    if results.first().is_none_or(|it| it != "(") || find(&results, ")") != Some(results.len() - 1) {
        return results;
    }
    let mut types = parts(&results[1..results.len() - 1], ",");
    if types.last().is_some_and(|it| it.len() > 1) && types.iter().all(|it| is_local(&it[0]) || it[0] == "_") {
        // Several names may share the type that follows the last.
        for at in (0..types.len()).rev() {
            let own = types[at];
            types[at] = if own.len() > 1 { &own[1..] } else { types[at + 1] };
        }
    }
    types.join(&",".to_owned())
}
