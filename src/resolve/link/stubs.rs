//! Tells by its name whether an object is of a generated class, such as the client of a service.
//!
//! Often only the build makes such a class. Its name, in the code that makes or declares the object, is then all there is.

use crate::facts::{DeclId, Expr, ExprId, Role, Traits};
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::Value;
use crate::resolve::incremental::view::{Item, Unit};

/// How many calls, variables and bases are looked through.
pub(super) const MAX_DEPTH: usize = 8;

impl<'a> Evaluator<'a> {
    /// Whether one of `names` is that of a value's class, of a base of that, or of what makes the value.
    pub(super) fn is_stub(&mut self, unit: Unit<'a>, value: ExprId, names: &[&str], depth: usize) -> bool {
        let Some(depth) = depth.checked_sub(1).filter(|_| value.is_some()) else { return false };
        let facts = unit.facts;
        let inner = match facts.expr(value) {
            Expr::Text(text) => return names.contains(&facts.name(text)),
            Expr::Call { callee: of, .. } | Expr::Instance(of) | Expr::Apply { of, .. } => vec![of],
            Expr::Via { of, .. } | Expr::Item { of, .. } | Expr::Narrowed { of, .. } | Expr::Typed { of, .. } => {
                vec![of]
            }
            Expr::Either(values) | Expr::All(values) => facts.exprs_in(values).to_vec(),
            // What a class makes, as in `Client::connect`, and an object with other options, as in `stub.withDeadline`.
            Expr::Member { of, name, .. }
                if facts.last_name(of).starts_with(char::is_uppercase) || facts.name(name).starts_with("with") =>
            {
                vec![of]
            }
            _ => Vec::new(),
        };
        let mut items = match facts.expr(value) {
            Expr::Local(local) => vec![unit.item(local)],
            _ => self.named_by(unit, value),
        };
        if names.contains(&facts.last_name(value)) && !items.iter().any(|item| is_hand_written(*item))
            || inner.into_iter().any(|inner| self.is_stub(unit, inner, names, depth))
        {
            return true;
        }
        let classes = self.value(unit, value);
        items.extend(classes.alternatives().iter().map(Value::instance).filter_map(Value::class_item));
        items.into_iter().any(|item| self.declares_stub(item, names, depth))
    }

    fn declares_stub(&mut self, item: Item<'a>, names: &[&str], depth: usize) -> bool {
        let (decl, bases) = (item.decl(), item.unit.facts.exprs_in(item.body().bases));
        item.is_class() && names.contains(&item.name()) && !is_hand_written(item)
            || [decl.ty, decl.value].iter().chain(bases).any(|expr| self.is_stub(item.unit, *expr, names, depth))
    }
}

/// Generators that write no banner nest their classes in another.
fn is_hand_written(item: Item) -> bool {
    item.unit.is_project()
        && item.decl().role == Role::Definition
        && !item.parent().is_class()
        && !item.unit.item(DeclId::NONE).is(Traits::GENERATED)
}
