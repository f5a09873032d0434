//! Gaps as places, rows and words.

use itertools::Itertools;

use super::{Doubt, Gap};
use crate::answer::Place;
use crate::model::{Evidence, Form, Kind, Position, UNKNOWN_ADDRESS};
use crate::query::run::{Context, Found, Item};
use crate::walk::Trace;

impl Context<'_> {
    /// The place of a trace. A line of data may hold a secret, so only a line of code is quoted.
    pub fn place_at(&self, trace: Trace) -> Place {
        let (file, position) = trace.place(self.graph);
        let place = self.place(file, position);
        if self.may_quote(trace) { place } else { Place { text: String::new(), ..place } }
    }

    pub fn item_at(&self, trace: Trace, name: &str) -> Item {
        let found = self.found_at(trace, name).into();
        if self.may_quote(trace) { Item::Found(found) } else { Item::Unquoted(found) }
    }

    fn may_quote(&self, trace: Trace) -> bool {
        trace.form().is_none_or(|form| form <= Form::Stray) || !trace.place(self.graph).0.may_hold_secrets()
    }

    /// A trace as a row. A word's text is not kept, so it goes by the `name` that it may mean.
    pub(super) fn found_at(&self, trace: Trace, name: &str) -> Found {
        let position = trace.place(self.graph).1;
        let name = trace.site().map_or(name, |site| self.graph.site(site).name()).to_owned();
        Found { from: trace.from(self.graph), position, end_line: position.line, name }
    }
}

/// Each place once, and each line once for one symbol, in source order. Those that stop a rule come first.
pub fn distinct(cx: &Context, doubts: Vec<Doubt>) -> Vec<Doubt> {
    let place =
        |doubt: &Doubt| match doubt.gap {
            Gap::Mention(trace) | Gap::Value(trace) => trace.order(cx.graph),
            Gap::Hook(symbol, _) => cx.graph.symbol(symbol).file().map_or_else(Default::default, |file| {
                (cx.graph.order(file.symbol()), cx.graph.symbol(symbol).position())
            }),
        };
    let sorted = doubts.into_iter().map(|doubt| (place(&doubt), doubt));
    let sorted = sorted
        .sorted_by_key(|(place, doubt)| (*place, !doubt.is_unread_code, doubt.about.map(|id| cx.graph.order(id))));
    let line = |(file, position): (_, Position)| (file, position.line);
    sorted
        .dedup_by(|(here, one), (there, other)| {
            here == there || line(*here) == line(*there) && one.about.is_some() && one.about == other.about
        })
        .map(|(_, doubt)| doubt)
        .collect()
}

/// What a gap is, in words that follow its name.
pub fn describe(cx: &Context, gap: Gap) -> String {
    let text = match gap {
        Gap::Hook(_, hook) => return hook.to_string(),
        Gap::Value(_) => "is taken as a value",
        Gap::Mention(Trace::Site(site)) => match cx.graph.site(site) {
            site if site.name() == UNKNOWN_ADDRESS => "may be requested here, by an address that is not known",
            site if site.to().is_none() => "is not resolved",
            site if site.confidence() < crate::model::FOLLOWED => "is a guess",
            site if site.evidence() == Evidence::Flow => "is called on a value whose origins are only partly known",
            site if site.is_open() => "is used on a value that is only partly known",
            site if site.target().is_some_and(|to| to.kind() == Kind::External) => {
                "is used through a type from outside the project"
            }
            _ => "is used through an interface, or is below `min_confidence`",
        },
        Gap::Mention(Trace::Word(_, word)) => match word.form {
            Form::Unparsed => "is in code that could not be parsed",
            Form::Embedded => "is in a template or other code that tql does not parse",
            Form::Stray => "is in syntax that makes no edge",
            Form::Text => "is in data or text",
            Form::String => "is in a string",
            Form::Listed => "is in a list of exports",
            Form::Label => "is a key or a named argument",
        },
    };
    text.to_owned()
}
