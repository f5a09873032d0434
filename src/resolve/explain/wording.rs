//! Expressions, values and declarations in words.

use itertools::Itertools;

use super::Explainer;
use crate::facts::{Expr, ExprId, Facts, Role};
use crate::languages::Import;
use crate::resolve::eval::value::{Entity, Module, Value};
use crate::resolve::incremental::view::Item;

/// How many levels of an expression, and how many items of a list, are spelled out.
const MAX_SHOWN: usize = 4;

impl<'a> Explainer<'a, '_> {
    /// "`Repo.save` (shop/db.py:12)"
    pub(super) fn located(&self, item: Item<'a>) -> String {
        let name = match (item.name(), item.parent()) {
            ("", _) if item.is_function() => "a closure".to_owned(),
            ("", _) => "an unnamed value".to_owned(),
            (name, owner) if owner.is_class() && owner.decl().name.is_some() => format!("`{}.{name}`", owner.name()),
            (name, owner) if owner.decl().role == Role::Extension => {
                format!("`{}.{name}`", item.unit.facts.extended_name(owner.decl()))
            }
            (name, _) => format!("`{name}`"),
        };
        let path = self.evaluator.view.path(item.unit.id);
        match item.symbol() {
            _ if item.unit.is_prelude() => format!("{name} (built in)"),
            Some(symbol) => format!("{name} ({path}:{})", (self.line_of)(symbol)),
            None => format!("{name} ({path})"),
        }
    }

    pub(super) fn entity(&self, entity: &Entity<'a>) -> String {
        match entity {
            Entity::Item(item) => format!("the {} {}", item.decl().kind, self.located(*item)),
            Entity::Module(module) => self.module(module),
            Entity::External(external) => format!("`{}`, outside the project", external.qualified),
        }
    }

    fn module(&self, module: &Module<'a>) -> String {
        match module {
            Module::Body(body) if body.id.is_some() => format!("the module {}", self.located(*body)),
            Module::Body(file) => format!("the file {}", self.evaluator.view.path(file.unit.id)),
            Module::Folder(path, _) => format!("the folder {path}"),
            Module::Namespace(path, _) => format!("the namespace `{path}`"),
        }
    }

    pub(super) fn described(&self, value: &Value<'a>) -> String {
        let each = |values: &[Value<'a>], word| values.iter().map(|value| self.described(value)).join(word);
        match value {
            Value::Unknown => "a value of unknown type".into(),
            Value::Nothing => "nothing".into(),
            Value::Object(object) if object.class.name().is_empty() => "an object literal".into(),
            Value::Object(object) => format!("an instance of `{}`", object.class.name()),
            Value::Variable(class) if class.is_class() => format!("an instance of `{}` or of a subclass", class.name()),
            Value::Variable(parameter) => format!("a value of the type parameter `{}`", parameter.name()),
            Value::Class(instance) => format!("the type of {}", self.described(instance)),
            Value::Function(callable) => self.located(callable.candidates[0]),
            Value::Module(module) => self.module(module),
            Value::Super(class) => format!("the base of `{}`", class.name()),
            Value::ExternalName(external) => format!("`{}`, outside the project", external.qualified),
            Value::ExternalInstance(external) => format!("an instance of the external `{}`", external.qualified),
            Value::Tuple(_) => "a tuple".into(),
            Value::Either(values) => each(values, ", or "),
            Value::All(values) => each(values, " and "),
        }
    }
}

/// An expression, much as the source writes it. What was not understood is `?`.
pub fn source(facts: &Facts, expr: ExprId) -> String {
    spelled(facts, expr, MAX_SHOWN)
}

fn spelled(facts: &Facts, expr: ExprId, levels: usize) -> String {
    let inner = |expr| if levels == 0 { "..".to_owned() } else { spelled(facts, expr, levels - 1) };
    let list = |items, separator| {
        let items = facts.exprs_in(items);
        let more = (items.len() > MAX_SHOWN).then(|| "..".to_owned());
        items.iter().take(MAX_SHOWN).map(|item| inner(*item)).chain(more).dedup().join(separator)
    };
    match facts.expr(expr) {
        Expr::Unknown | Expr::Alias { .. } | Expr::Text(_) | Expr::Concat(_) | Expr::Argument { .. } => "?".into(),
        Expr::Nothing => "null".into(),
        Expr::Name { name, .. } | Expr::Builtin(name) => facts.name(name).into(),
        Expr::Module { path, .. } => Import::new(facts.name(path), "", &[]).path.into(),
        Expr::Local(decl) if facts.decl(decl).name.is_some() => facts.name(facts.decl(decl).name).into(),
        Expr::Local(_) => "{..}".into(),
        Expr::This(_) => "this".into(),
        Expr::Super(_) => "super".into(),
        Expr::Member { of, name, .. } | Expr::Payload { of, field: name, .. } => {
            format!("{}.{}", inner(of), facts.name(name))
        }
        Expr::Via { of, name } => format!("{}.{}()", inner(of), facts.name(name)),
        Expr::Call { callee, args } => format!("{}({})", inner(callee), if args.is_empty() { "" } else { ".." }),
        Expr::Apply { of, args } => format!("{}[{}]", inner(of), list(args, ", ")),
        Expr::Item { of, index } => format!("{}[{index}]", inner(of)),
        Expr::Spread(of) => format!("...{}", inner(of)),
        Expr::Tuple(items) => format!("({})", list(items, ", ")),
        Expr::Either(items) => list(items, " | "),
        Expr::All(items) => list(items, " & "),
        Expr::ClassNamed { path, .. } => facts.name(path).into(),
        Expr::Provided { channel, .. } => format!("{}[..]", facts.name(channel)),
        Expr::Typed { of: ExprId::NONE, value: of }
        | Expr::Typed { of, .. }
        | Expr::Model { of, .. }
        | Expr::Parameter { of, .. }
        | Expr::Instance(of)
        | Expr::TypeOf(of)
        | Expr::Narrowed { of, .. }
        | Expr::Implied { name: of, .. }
        | Expr::Named { value: of, .. } => spelled(facts, of, levels),
    }
}
