//! What runs for a port: the functions that it names, or some members of a class or a file.

use itertools::Itertools;

use crate::facts::{Expr, ExprId, Port, Traits, Want};
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Hit, Value};
use crate::resolve::incremental::view::{Item, Unit};

impl<'a> Evaluator<'a> {
    pub fn handlers(&mut self, unit: Unit<'a>, port: &Port) -> Vec<Item<'a>> {
        let values = match unit.facts.expr(port.value) {
            Expr::Either(values) => unit.facts.exprs_in(values),
            _ => std::slice::from_ref(&port.value),
        };
        values.iter().flat_map(|&value| self.handlers_of(unit, port, value)).collect()
    }

    /// The functions that a value is, or the members that run if it is a class or an instance.
    fn handlers_of(&mut self, unit: Unit<'a>, port: &Port, value: ExprId) -> Vec<Item<'a>> {
        let mut handlers = self.named_by(unit, value);
        handlers.retain(|item| item.is_function() && !item.is(Traits::PROPERTY));
        let value = if handlers.is_empty() { self.value(unit, value) } else { Value::Unknown };
        for one in value.alternatives() {
            match one {
                Value::Function(function) => handlers.extend(function.candidates.iter().copied()),
                _ if port.members.is_empty() => {}
                _ => handlers.extend(
                    one.instance().class_item().into_iter().flat_map(|it| self.members_that_run(unit, port, it)),
                ),
            }
        }
        handlers.retain(|handler| handler.symbol().is_some());
        handlers
    }

    pub(super) fn with_members(
        &mut self,
        unit: Unit<'a>,
        request: &Port,
        owners: Vec<(Item<'a>, u8)>,
    ) -> Vec<(Item<'a>, u8)> {
        let each = |(owner, confidence)| {
            self.members_that_run(unit, request, owner).into_iter().map(move |it| (it, confidence))
        };
        owners.into_iter().flat_map(each).collect()
    }

    /// The members that a port names of the class or file that `owner` is or lies in, such as `Command.handle`. With none, the owner itself.
    pub(super) fn members_that_run(&mut self, unit: Unit<'a>, port: &Port, owner: Item<'a>) -> Vec<Item<'a>> {
        if port.members.is_empty() {
            return vec![owner];
        }
        let mut around = std::iter::successors(Some(owner), |inner| Some(inner.parent()));
        let owner = around.find(|it| it.is_class() || !it.id.is_some()).unwrap_or(owner);
        let paths = unit.facts.exprs_in(port.members).iter().flat_map(|path| self.spellings(unit, *path));
        let mut found = Vec::new();
        for path in paths.collect_vec() {
            let mut items = vec![owner];
            for name in path.split('.').filter(|name| !name.is_empty()) {
                let member = |item: Item<'a>| {
                    let value = self.declared(item);
                    let meaning = self.member(item.unit, value.instance(), name, Want::Any);
                    meaning.iter().flat_map(Hit::items).collect_vec()
                };
                items = items.into_iter().flat_map(member).collect();
            }
            found.extend(items.into_iter().filter(|item| item.symbol().is_some()));
        }
        found
    }
}
