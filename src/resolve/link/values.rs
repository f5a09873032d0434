//! What is provided for a key as a value, such as the service that a container has under a name.

use itertools::Itertools;

use super::keys::{Key, providers};
use crate::facts::ExprId;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::Value;
use crate::resolve::incremental::keys::COMPUTED_KEY;
use crate::resolve::incremental::view::Unit;

impl<'a> Evaluator<'a> {
    /// An instance of what the providers of a key name. A key that is a class stands for itself.
    pub fn provided(&mut self, unit: Unit<'a>, channel: &str, key: ExprId) -> Value<'a> {
        if let Value::Class(instance) = self.value(unit, key) {
            return (*instance).clone();
        }
        let mut values = Vec::new();
        for key in self.keys(unit, key, false) {
            let Key::Text(text) = &key else { continue };
            let filed = [text, COMPUTED_KEY].into_iter().flat_map(|name| providers(&self.view, channel, name));
            for (unit, port) in filed.collect_vec() {
                if self.keys(unit, port.key, false).contains(&key) {
                    values.extend(self.value(unit, port.value).alternatives().iter().map(|it| it.instance().clone()));
                }
            }
        }
        Value::either(values)
    }
}
