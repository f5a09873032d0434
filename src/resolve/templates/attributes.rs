//! `a.b` and `for x in a`, as templates mean them.

use itertools::Itertools;

use crate::facts::{Traits, Want};
use crate::languages::camel_case;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Hit, Meaning, Value, open_if};
use crate::resolve::incremental::view::{Item, Unit};

/// What a template leaves off the name of a getter.
const GETTERS: [&str; 3] = ["get", "is", "has"];

impl<'a> Evaluator<'a> {
    /// A field, a method, or the getter of a field that cannot be read from outside.
    pub(super) fn attribute(&mut self, from: Unit<'a>, receiver: &Value<'a>, name: &str) -> Meaning<'a> {
        let (mut meaning, mut is_open) = (Meaning::new(), false);
        for one in receiver.alternatives() {
            let hits = match one.instance().class_item() {
                Some(class) => self.attribute_of_object(class.unit, one, name),
                None if matches!(one, Value::Module(_)) => self.member(from, one, name, Want::Any),
                None => Meaning::new(),
            };
            is_open |= hits.is_empty();
            meaning.extend(hits);
        }
        open_if(is_open, meaning)
    }

    fn attribute_of_object(&mut self, host: Unit<'a>, object: &Value<'a>, name: &str) -> Meaning<'a> {
        let mut declared = |name: &str| {
            let mut meaning = self.member(host, object, name, Want::Any);
            meaning.retain(|hit| hit.items().next().is_some());
            meaning
        };
        let plain = declared(name);
        if plain.iter().flat_map(Hit::items).any(|member| member.is(Traits::EXPORTED)) {
            return plain;
        }
        let Some((first, rest)) = name.split_at_checked(1) else { return plain };
        let mut getters = GETTERS.iter().map(|verb| declared(&format!("{verb}{}{rest}", first.to_uppercase())));
        getters.find(|getter| !getter.is_empty()).unwrap_or(plain)
    }

    /// The one class that a variable is named after, as `order_line` is after `OrderLine`.
    pub(super) fn class_named_like(&mut self, host: Unit<'a>, variable: &str) -> Option<Item<'a>> {
        let namesakes = self.namesakes(host, &camel_case(variable.trim_start_matches('$')), false)?;
        namesakes.into_iter().filter(|item| item.is_class()).exactly_one().ok()
    }

    /// What a loop over a collection takes, in the language of that collection.
    pub(super) fn element_of(&mut self, from: Unit<'a>, collection: &Value<'a>) -> Value<'a> {
        let element = |one: &Value<'a>| {
            if let Value::Tuple(items) = one {
                return Value::either(items.iter().cloned());
            }
            let host = one.class_item().map_or(from, |class| class.unit);
            let (mut value, mut has_stepped) = (one.clone(), false);
            // An iterator lacks the step that makes one.
            for step in host.rules().protocols.iteration {
                let next = match (step.parse::<usize>(), &value) {
                    (Ok(place), Value::Tuple(items)) => items.get(place).cloned(),
                    (Ok(_), _) => continue,
                    _ => self.call_protocol(host, &value, step),
                };
                has_stepped = next.is_some();
                value = next.unwrap_or(value);
            }
            if has_stepped { value } else { Value::Unknown }
        };
        Value::either(collection.alternatives().iter().map(element).collect::<Vec<_>>())
    }
}
