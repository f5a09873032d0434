//! Finds the names within a text, and spells the names that a framework makes of them.

use crate::extract::builder::Builder;
use crate::extract::notes::Note;
use crate::extract::routes::singular;
use crate::extract::tables::MAX_ITEMS;
use crate::extract::vocabulary::Part;
use crate::languages::camel_case;
use crate::syntax::NodeId;

/// A longer text is no name.
const MAX_NAME: usize = 200;

/// A name within a captured node.
#[derive(Clone, Copy)]
pub struct Found<'t> {
    pub node: NodeId,
    pub name: &'t str,
    /// The byte at which it starts.
    pub at: u32,
    pub label: &'t str,
}

impl<'t> Builder<'t> {
    /// What the nodes of a part say, or each `name` that the pattern's `key` regex finds in that.
    pub(super) fn names_in(&self, note: Note, part: Part) -> Vec<Found<'t>> {
        let mut found = Vec::new();
        for node in note.all(part) {
            let source = self.tree.text(node);
            let text = self.literal(node).unwrap_or(source);
            let start = self.tree.start(node) + (text.as_ptr().addr() - source.as_ptr().addr()) as u32;
            let Some(regex) = note.setting(|settings| settings.key.as_ref()) else {
                found.push(Found { node, name: text, at: start, label: "" });
                continue;
            };
            let (mut from, most) = (0, found.len() + 8 * MAX_ITEMS);
            while let Some(groups) = regex.captures_at(text, from).filter(|_| found.len() < most) {
                let (whole, label) = (groups.get_match(), groups.name("label").map_or("", |label| label.as_str()));
                let name = groups.name("name").unwrap_or(whole);
                found.push(Found { node, name: name.as_str(), at: start + name.start() as u32, label });
                // A regex cannot look ahead, so it may say where the next search starts.
                match groups.name("next").map_or(whole.end(), |next| next.start()) {
                    next if next > from => from = next,
                    _ => break,
                }
            }
        }
        found.retain(|it| !it.name.is_empty() && it.name.len() <= MAX_NAME && !it.name.contains(char::is_whitespace));
        found
    }
}

/// Puts a name into a form such as `get{Capital}`.
pub fn spelled(form: &str, name: &str) -> String {
    let Some((before, (case, after))) = form.split_once('{').and_then(|(a, b)| Some((a, b.split_once('}')?))) else {
        return form.to_owned();
    };
    let (first, rest) = name.split_at(name.chars().next().map_or(0, char::len_utf8));
    let name = match case {
        "Capital" => first.to_uppercase() + rest,
        "small" => first.to_lowercase() + rest,
        "lower" => name.to_lowercase(),
        "snake" => snake_case(name),
        "Camel" => camel_case(name),
        "one" => singular(name),
        "One" => camel_case(&singular(name)),
        _ => name.to_owned(),
    };
    [before, &name, after].concat()
}

fn snake_case(name: &str) -> String {
    let letters = name.char_indices().flat_map(|(at, letter)| {
        (at > 0 && letter.is_uppercase()).then_some('_').into_iter().chain(letter.to_lowercase())
    });
    letters.collect()
}
