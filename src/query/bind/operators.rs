//! Constants and operators: which types each accepts, and what a comparison means for each type.

use super::literals::number;
use crate::answer::{Code, Diagnostic, Value};
use crate::query::Result;
use crate::query::near::suggest_or_list;
use crate::query::parse::excerpt;
use crate::query::plan::{Arithmetic, Comparison, Expr, ExprKind, Snippet, Type, regex};

pub(super) fn constant(value: Value, origin: Snippet) -> Expr {
    let ty = match value {
        Value::Bool(_) => Type::Flag,
        Value::Int(_) | Value::Float(_) => Type::Measure,
        _ => Type::Text,
    };
    Expr { kind: ExprKind::Constant(value), ty, origin }
}

/// Text of no fixed type, as the type that is wanted if it reads so.
pub(super) fn loose(text: String, wanted: Option<Type>) -> Value {
    let read = match wanted {
        Some(Type::Flag) => text.parse().ok().map(Value::Bool),
        Some(ty) if ty.is_text() => None,
        _ => number(&text),
    };
    read.unwrap_or(Value::Text(text))
}

pub(super) fn refuse_constant(test: Expr) -> Result<Expr> {
    match &test.kind {
        ExprKind::Constant(value) if !matches!(value, Value::Bool(_)) => {
            let hint = "compare it with a field, as in `name = \"save\"`; each side of `or` needs its own comparison";
            Err(test.origin.error(Code::Argument, "this is a value, not a test").hint(hint))
        }
        _ => Ok(test),
    }
}

pub(super) fn compute(operator: Arithmetic, sides: [Expr; 2], origin: Snippet) -> Result<Expr> {
    if let Some(side) = sides.iter().find(|side| !side.ty.is_number()) {
        let message = format!("`{operator}` needs numbers, and this is {}", side.ty.describe());
        let error = side.origin.error(Code::Argument, message);
        return Err(if matches!(side.ty, Type::Flag) {
            error.hint("`if(test, 1, 0)` makes a number of a test")
        } else {
            error
        });
    }
    Ok(Expr { kind: ExprKind::Compute(operator, Box::new(sides)), ty: Type::Measure, origin })
}

pub(super) fn compare(comparison: Comparison, left: Expr, right: Expr, origin: Snippet) -> Result<Expr> {
    use Comparison::{Equal, Prefix, Regex as Matches, Substring, Suffix, Unequal};
    let equality = matches!(comparison, Equal | Unequal);
    let fits = match comparison {
        Equal | Unequal if matches!(right.kind, ExprKind::Constant(Value::Null)) => true,
        Prefix | Suffix | Substring | Matches => left.ty.is_text() && right.ty.is_text(),
        _ => {
            let flags = equality && matches!((left.ty, right.ty), (Type::Flag, Type::Flag));
            flags || left.ty.is_number() && right.ty.is_number() || left.ty.is_text() && right.ty.is_text()
        }
    };
    if !fits {
        return Err(mismatch(comparison, &left, &right, &origin));
    }
    let kind = match (&right.kind, left.ty) {
        (ExprKind::Constant(Value::Text(pattern)), _) if comparison == Matches => {
            ExprKind::Matches(Box::new(left), regex(pattern).map_err(|error| right.origin.locate(error))?)
        }
        _ if comparison == Matches => {
            return Err(right.origin.error(Code::Argument, "a regex is written as quoted text"));
        }
        (ExprKind::Constant(Value::Text(text)), Type::Choice(choices))
            if equality && !choices().contains(&text.as_str()) =>
        {
            let message = format!("`{}` is not a value of `{}`", excerpt(text), excerpt(left.origin.text()));
            return Err(right.origin.error(Code::UnknownName, message).hint(suggest_or_list(
                text.trim_start_matches('.'),
                "",
                &choices(),
            )));
        }
        (ExprKind::Constant(Value::Text(parts)), Type::Path) if equality => {
            let ends = ExprKind::EndsWithParts(Box::new(left), parts.trim_start_matches("./").into());
            if comparison == Equal { ends } else { ExprKind::Not(Box::new(Expr::test(ends, origin.clone()))) }
        }
        _ => ExprKind::Compare(comparison, Box::new([left, right])),
    };
    Ok(Expr::test(kind, origin))
}

fn mismatch(comparison: Comparison, left: &Expr, right: &Expr, origin: &Snippet) -> Diagnostic {
    let [a, b] = [left, right].map(|side| excerpt(side.origin.text()));
    let message = format!(
        "`{comparison}` cannot compare `{a}`, which is {}, with `{b}`, which is {}",
        left.ty.describe(),
        right.ty.describe()
    );
    let error = origin.error(Code::Argument, message);
    match (&left.kind, &right.kind) {
        (ExprKind::Is(_), ExprKind::Is(_)) => {
            error.hint(format!("a selector with a combinator needs parentheses here: `({a} > {b})`"))
        }
        (ExprKind::Compare(..), _) => error.hint("write two comparisons with `and` between them"),
        (_, ExprKind::Is(_)) if matches!(a.as_str(), "from" | "to") => error.hint(format!("write `sites({a}={b})`")),
        (_, ExprKind::Is(_)) => error.hint(format!("the selector is a test by itself: `{b}`")),
        (_, ExprKind::Constant(_)) if left.ty.is_text() => {
            error.hint(format!("text is written in quotes; its length is `len({a})`"))
        }
        _ => error,
    }
}
