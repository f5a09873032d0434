//! The functions of expressions, and the aggregates of `group`.

use itertools::Itertools;

use super::{Aggregate, Function};
use crate::answer::Value;
use crate::query::plan::Type;

pub static FUNCTIONS: &[Function] = &[
    Function {
        name: "if",
        params: &["test", "then", "else"],
        doc: "`then` if the test holds, otherwise `else`",
        ty: |types| (types[1].is_number() == types[2].is_number()).then_some(types[1]),
        apply: |values| values[if values[0].is_present() { 1 } else { 2 }].clone(),
    },
    Function {
        name: "min",
        params: &["a", "b"],
        doc: "the smaller of two numbers",
        ty: numbers,
        apply: |values| present(values).min_by(Value::total_cmp).unwrap_or_default(),
    },
    Function {
        name: "max",
        params: &["a", "b"],
        doc: "the larger of two numbers",
        ty: numbers,
        apply: |values| present(values).max_by(Value::total_cmp).unwrap_or_default(),
    },
    Function {
        name: "round",
        params: &["number", "digits?"],
        doc: "the nearest number with so many decimals",
        ty: numbers,
        apply: round,
    },
    Function {
        name: "len",
        params: &["value"],
        doc: "the characters of a text, or the items of a list",
        ty: |types| types[0].is_text().then_some(Type::Measure),
        apply: |values| match values[0] {
            Value::Text(text) => text.chars().count().into(),
            Value::List(items) => items.len().into(),
            _ => Value::Null,
        },
    },
    Function {
        name: "lower",
        params: &["text"],
        doc: "the text in lower case",
        ty: |types| types[0].is_text().then_some(Type::Text),
        apply: |values| values[0].as_str().map(str::to_lowercase).into(),
    },
    Function {
        name: "folder",
        params: &["path", "depth"],
        doc: "the first `depth` folders of a path or id",
        ty: |types| (types[0].is_text() && types[1].is_number()).then_some(Type::Text),
        apply: |values| {
            values[0].as_str().zip(values[1].as_f64()).map(|(path, depth)| folder(path, depth as usize)).into()
        },
    },
];

pub static AGGREGATES: &[Aggregate] = &[
    Aggregate { name: "sum", doc: "the total; a test counts as 1 or 0", ty: addable, apply: sum },
    Aggregate {
        name: "avg",
        doc: "the mean",
        ty: addable,
        apply: |values| {
            let count = Some(values.len() as f64).filter(|&count| count > 0.0);
            sum(values).as_f64().zip(count).map(|(sum, count)| (sum / count * 1e4).round() / 1e4).into()
        },
    },
    Aggregate {
        name: "min",
        doc: "the least",
        ty: Some,
        apply: |values| values.into_iter().min_by(Value::total_cmp).unwrap_or_default(),
    },
    Aggregate {
        name: "max",
        doc: "the greatest",
        ty: Some,
        apply: |values| values.into_iter().max_by(Value::total_cmp).unwrap_or_default(),
    },
    Aggregate {
        name: "list",
        doc: "the different values, sorted",
        ty: |_| Some(Type::List),
        apply: |values| values.into_iter().sorted_by(Value::total_cmp).dedup().collect(),
    },
];

fn numbers(types: &[Type]) -> Option<Type> {
    types.iter().all(|ty| ty.is_number()).then_some(Type::Measure)
}

fn addable(ty: Type) -> Option<Type> {
    (!ty.is_text()).then_some(Type::Measure)
}

fn present<'a>(values: &'a [&Value]) -> impl Iterator<Item = Value> + 'a {
    values.iter().filter(|value| ***value != Value::Null).map(|&value| value.clone())
}

fn round(values: &[&Value]) -> Value {
    let Some(number) = values[0].as_f64() else { return Value::Null };
    match values.get(1).and_then(|digits| digits.as_f64()).filter(|&digits| digits >= 1.0) {
        Some(digits) => {
            let scale = 10_f64.powi(digits.min(15.0) as i32);
            Value::Float((number * scale).round() / scale)
        }
        None => Value::Int(number.round() as i64),
    }
}

fn folder(path: &str, depth: usize) -> String {
    let file = path.split_once("::").map_or(path, |(file, _)| file);
    file.rsplit_once('/').map_or(".".into(), |(folders, _)| folders.split('/').take(depth).join("/"))
}

fn sum(values: Vec<Value>) -> Value {
    let whole = |value: &Value| match *value {
        Value::Int(number) => Some(number),
        Value::Bool(truth) => Some(truth.into()),
        _ => None,
    };
    let exact = values.iter().try_fold(0_i64, |sum, value| sum.checked_add(whole(value)?));
    exact.map_or_else(|| Value::Float(values.iter().filter_map(Value::as_f64).sum()), Value::Int)
}
