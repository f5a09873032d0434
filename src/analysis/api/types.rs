//! Types as they are written, and whether two spellings mean the same.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use rustc_hash::FxHashSet;

use super::surface::{bases, has_members, language_of_symbol};
use crate::model::Kind;
use crate::snapshot::{Graph, SymbolId, SymbolView};

/// How many aliases in a row are followed.
const ALIAS_DEPTH: usize = 4;

pub type Words = Vec<String>;

/// Facts leave out what does not help to resolve a name, such as `&` and `const`. So the words as written count too.
#[derive(Default)]
pub struct Type {
    pub resolved: Words,
    pub written: Words,
    /// As written, with what each alias stands for.
    pub expanded: Words,
    /// The names of all its bases, if it is a type of the project.
    pub ancestors: Words,
}

impl Type {
    /// Whether it is the same as `other`, or a union of that and more. A type that is not written says nothing.
    pub fn takes(&self, other: &Self) -> bool {
        let is_silent = |words: &Words| words.iter().all(|word| word == "?" || word == "|");
        let holds = |own: &Words, theirs: &Words| is_silent(own) || is_silent(theirs) || includes(own, theirs);
        holds(&self.resolved, &other.resolved) && holds(&self.written, &other.written)
            || !other.expanded.is_empty() && includes(&self.expanded, &other.expanded)
            || matches!(&self.resolved[..], [name] if self.written.len() < 2 && other.ancestors.contains(name))
    }

    /// Whether it is `old` with more in some union at any depth, or with more arguments for a callback.
    pub fn widens(&self, old: &Self) -> bool {
        let (old, new) = (&old.expanded, &self.expanded);
        let (mut pending, mut seen) = (vec![(0, 0)], FxHashSet::default());
        while let Some((from, at)) = pending.pop().filter(|_| !old.is_empty()) {
            let Some(word) = new.get(at).filter(|_| seen.insert((from, at))) else {
                if (from, at) == (old.len(), new.len()) {
                    return true;
                }
                continue;
            };
            let end = |start: usize| {
                let mut depth = 0;
                let is_end = |word: &String| {
                    depth += i32::from(matches!(&**word, "(" | "[" | "{" | "<"));
                    depth -= i32::from(matches!(&**word, ")" | "]" | "}" | ">"));
                    depth < 0 || depth == 0 && (word == "|" || word == ",")
                };
                new[start..].iter().position(is_end).map_or(new.len(), |length| start + length)
            };
            pending.extend((old.get(from) == Some(word)).then_some((from + 1, at + 1)));
            if word == "|" || word == "," && old.get(from).is_some_and(|it| it == ")") {
                pending.push((from, end(at + 1)));
            } else if new.get(end(at)).is_some_and(|it| it == "|") {
                pending.push((from, end(at) + 1));
            }
        }
        false
    }

    /// Whether it only promises not to write through a pointer, or differs in a `const` that callers do not see.
    pub fn only_adds_const(&self, old: &Self) -> bool {
        let is_indirect = |word: &String| matches!(&**word, "*" | "&" | "[");
        let bare = |it: &Self| it.written.iter().filter(|word| *word != "const").cloned().collect_vec();
        let promises = |it: &Self| {
            let last = it.written.iter().rposition(is_indirect).unwrap_or(0);
            it.written[..last].iter().filter(|word| *word == "const").count()
        };
        self.written != old.written
            && !old.written.is_empty()
            && is_same(&bare(self), &bare(old))
            && promises(self) >= promises(old)
    }
}

fn includes(union: &[String], other: &[String]) -> bool {
    let members = parts(union, "|");
    parts(other, "|").into_iter().all(|part| part == ["?"] || members.iter().any(|member| is_same(member, part)))
}

fn is_same(one: &[String], other: &[String]) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(a, b)| is_path_to(a, b) || is_path_to(b, a))
}

/// Whether `path` is `name`, or that with the modules that it lies in.
pub fn is_path_to(path: &str, name: &str) -> bool {
    path.strip_suffix(name).is_some_and(|start| start.is_empty() || start.ends_with(['.', ':']))
}

/// Each word with the number of brackets around it. A bracket itself lies outside.
pub fn with_depth(words: &[String]) -> impl Iterator<Item = (usize, &str)> {
    words.iter().scan(0_usize, |depth, word| {
        *depth = depth.saturating_sub(matches!(&**word, ")" | "]" | "}" | ">").into());
        let around = *depth;
        *depth += usize::from(matches!(&**word, "(" | "[" | "{" | "<"));
        Some((around, &**word))
    })
}

/// The place of the first `word` outside brackets.
pub fn find(words: &[String], word: &str) -> Option<usize> {
    with_depth(words).position(|it| it == (0, word))
}

/// What lies between the separators outside brackets.
pub fn parts<'w>(mut words: &'w [String], separator: &str) -> Vec<&'w [String]> {
    let mut parts = Vec::new();
    while let Some(at) = find(words, separator) {
        parts.push(&words[..at]);
        words = &words[at + 1..];
    }
    parts.into_iter().chain([words]).filter(|part| !part.is_empty()).collect()
}

/// The words of a signature. A path is one word. Annotations and the names of lifetimes are left out.
pub fn words(text: &str) -> Words {
    static LIFETIME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"('[^'\s,+>]*'|'static\b)|<\s*'\w+\s*(?:,\s*'\w+\s*)*>|<\s*(?:'[a-z_]\w{0,4}\s*,\s*)+|&'\w+")
            .expect("a valid regex")
    });
    static WORD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"@[\w.]+(\([^()]*\))?|[-=]>|'[^'\s,+>]*'|'?[\w$]+((::|\.)[\w$]+)*|"[^"]*"|\S"#)
            .expect("a valid regex")
    });
    let text = LIFETIME.replace_all(text, |found: &regex::Captures| match &found[0] {
        all if found.get(1).is_some() || all.contains("'static") => all.to_owned(),
        all if all.ends_with('>') => String::new(),
        all => all[..1].to_owned(),
    });
    // Go has two spellings of one type.
    let text = text.replace("interface{}", "any");
    let words = WORD.find_iter(&text).map(|word| word.as_str()).filter(|word| !word.starts_with('@'));
    let mut all = Words::new();
    for word in words {
        // A list may end in a comma.
        if matches!(word, ")" | ">" | "]") && all.last().is_some_and(|last| last == ",") {
            all.pop();
        }
        // Swift may write `any P` or `(any P)` for a protocol `P`.
        if word.starts_with(char::is_uppercase) && all.last().is_some_and(|last| last == "any") {
            all.pop();
        }
        if let ([.., open, _, close], "?") = (&all[..], word)
            && open == "("
            && close == ")"
        {
            all.pop();
            all.remove(all.len() - 2);
        }
        // A function type names its parameters only for the reader.
        if let ([.., open, _], ":") = (&all[..], word)
            && matches!(&**open, "(" | ",")
            && is_in_parentheses(&all)
        {
            all.pop();
            continue;
        }
        all.push(word.to_owned());
    }
    all
}

/// The words of a declaration that has no parameters of its own, so that any in it are those of a function type.
pub fn type_words(text: &str) -> Words {
    words(&format!("[ {text} ]")).into_iter().dropping(1).dropping_back(1).collect()
}

/// Whether the innermost bracket that is still open is a round one within another.
fn is_in_parentheses(words: &[String]) -> bool {
    let mut open = Vec::new();
    for word in words {
        match &**word {
            "(" | "[" | "{" | "<" => open.push(word),
            ")" | "]" | "}" | ">" => _ = open.pop(),
            _ => {}
        }
    }
    matches!(open[..], [_, .., last] if last == "(")
}

/// What an alias stands for, if all of that is in its signature.
pub fn aliased(symbol: SymbolView) -> Option<Words> {
    let all =
        Some(symbol.signature()).filter(|it| symbol.kind() == Kind::Type && !it.ends_with('…')).map(type_words)?;
    Some(all[find(&all, "=")? + 1..].to_vec())
}

/// The type of the project that a word names, if only one has that name.
fn type_named<'g>(graph: &'g Graph, word: &str) -> Option<SymbolView<'g>> {
    let named = graph.named(word.rsplit(['.', ':']).next()?).into_iter().map(|id| graph.symbol(SymbolId(id)));
    named.filter(|it| has_members(*it)).exactly_one().ok()
}

pub fn ancestors(graph: &Graph, words: &[String]) -> Words {
    // Where types are embedded, a base is only a part.
    let inherits =
        |id: &SymbolId| language_of_symbol(graph, *id).is_some_and(|it| !it.rules.inheritance.structural_interfaces);
    let named = words.first().filter(|_| find(words, "|").is_none()).and_then(|word| type_named(graph, word));
    let (mut pending, mut seen) = (Vec::from_iter(named.map(SymbolView::id).filter(inherits)), FxHashSet::default());
    while let Some(id) = pending.pop() {
        pending.extend(bases(graph, id).map(SymbolView::id).filter(|&base| seen.insert(base)));
    }
    seen.into_iter().map(|id| graph.symbol(id).name().to_owned()).collect()
}

/// Words as one would write them.
pub fn spelled(words: &[String]) -> String {
    static GAP: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"([(<\[&]) | ([:,()<>\[\]])").expect("a valid regex"));
    let once = |text: &str| GAP.replace_all(text, "$1$2").into_owned();
    once(&once(&words.join(" ")))
}

/// The words with each of the project's aliases written out, where its name leaves no doubt.
/// An object type keeps its name, since its members are compared one by one.
pub fn expanded(graph: &Graph, written: &[String]) -> Words {
    let meaning = |word: &str| aliased(type_named(graph, word)?).filter(|all| all.iter().all(|it| it != "{"));
    let once = |all: Words| all.into_iter().flat_map(|word| meaning(&word).unwrap_or_else(|| vec![word])).collect();
    (0..ALIAS_DEPTH).fold(written.to_vec(), |all, _| if all.len() < 1000 { once(all) } else { all })
}
