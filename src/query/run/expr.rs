//! Expressions, computed for all rows at once.

use std::cmp::Ordering;

use itertools::Itertools;

use super::anchors::ends_with_parts;
use super::catalog::{Field, Read};
use super::{Context, Deleted, Item, Rows};
use crate::answer::{Row, Subject, Value};
use crate::query::Result;
use crate::query::plan::{Arithmetic, Comparison, Expr, ExprKind, Query};

/// The values of an expression, without a copy for each row where all are the same.
enum Cells {
    Same(Value),
    Each(Vec<Value>),
}

impl Cells {
    fn at(&self, row: usize) -> &Value {
        match self {
            Self::Same(value) => value,
            Self::Each(values) => &values[row],
        }
    }
}

impl Context<'_> {
    /// The expression's value for each row.
    pub fn values(&self, expr: &Expr, rows: &Rows) -> Result<Vec<Value>> {
        Ok(match self.cells(expr, rows)? {
            Cells::Same(value) => vec![value; rows.len()],
            Cells::Each(values) => values,
        })
    }

    /// Whether the expression holds, for each row.
    pub fn test(&self, expr: &Expr, rows: &Rows) -> Result<Vec<bool>> {
        self.check()?;
        let each = |test: &dyn Fn(usize) -> bool| (0..rows.len()).map(test).collect_vec();
        Ok(match &expr.kind {
            ExprKind::Is(selector) => {
                let matching = self.matching(selector, &rows.symbol_set(self.graph))?;
                let matches = |item: Item| match &item {
                    Item::Deleted(deleted) => self.matches_deleted(selector, deleted),
                    _ => Ok(item.symbol(self.graph).is_some_and(|symbol| matching.contains(symbol.0))),
                };
                self.read_past(rows, rows.items(self.graph).map(matches).try_collect()?, |then, rows| {
                    then.test(expr, rows)
                })?
            }
            ExprKind::Not(inner) => self.test(inner, rows)?.into_iter().map(|holds| !holds).collect(),
            ExprKind::And(operands) | ExprKind::Or(operands) => {
                let all = matches!(expr.kind, ExprKind::And(_));
                let mut so_far = vec![all; rows.len()];
                for operand in operands {
                    for (so_far, holds) in so_far.iter_mut().zip(self.test(operand, rows)?) {
                        *so_far = if all { *so_far && holds } else { *so_far || holds };
                    }
                }
                so_far
            }
            ExprKind::Compare(comparison, sides) => {
                let (left, right) = (self.cells(&sides[0], rows)?, self.cells(&sides[1], rows)?);
                each(&|row| compare(*comparison, left.at(row), right.at(row)))
            }
            ExprKind::EndsWithParts(inner, parts) => {
                let cells = self.cells(inner, rows)?;
                each(&|row| any_text(cells.at(row), &|text| ends_with_parts(text, parts)))
            }
            ExprKind::Matches(inner, regex) => {
                let cells = self.cells(inner, rows)?;
                each(&|row| any_text(cells.at(row), &|text| regex.is_match(text)))
            }
            _ => {
                let cells = self.cells(expr, rows)?;
                each(&|row| cells.at(row).is_present())
            }
        })
    }

    fn cells(&self, expr: &Expr, rows: &Rows) -> Result<Cells> {
        if rows.is_empty() {
            return Ok(Cells::Each(Vec::new()));
        }
        self.check()?;
        let each_row = 0..rows.len();
        Ok(Cells::Each(match &expr.kind {
            ExprKind::Constant(value) => return Ok(Cells::Same(value.clone())),
            ExprKind::Count(query) if query.steps[0].opens() => return Ok(Cells::Same(self.rows(query)?.len().into())),
            ExprKind::Count(stages) => self.count_from_each(stages, rows)?,
            ExprKind::Field(field) => {
                self.field(&self.setting.catalog[*field], rows).map_err(|error| expr.origin.locate(error))?
            }
            ExprKind::Column(name) => rows.column(self, name)?,
            ExprKind::Compute(operator, sides) => {
                let (left, right) = (self.cells(&sides[0], rows)?, self.cells(&sides[1], rows)?);
                each_row.map(|row| compute(*operator, left.at(row), right.at(row))).collect()
            }
            ExprKind::Apply(function, operands) => {
                let operands: Vec<_> = operands.iter().map(|operand| self.cells(operand, rows)).try_collect()?;
                each_row
                    .map(|row| (function.apply)(&operands.iter().map(|cells| cells.at(row)).collect_vec()))
                    .collect()
            }
            _ => self.test(expr, rows)?.into_iter().map(Value::Bool).collect(),
        }))
    }

    fn count_from_each(&self, stages: &Query, rows: &Rows) -> Result<Vec<Value>> {
        let rows = rows.slice(self.graph, 0, usize::MAX);
        let count = |row| {
            let one = rows.pick(self.graph, &[row]);
            Ok(if one.past().next().is_some() { Value::Null } else { self.run(&stages.steps, one)?.len().into() })
        };
        let repeats = rows.len().saturating_mul(self.repeats.get().max(1));
        let counts = self.repeated(repeats, || (0..rows.len()).map(count).collect::<Result<_>>())?;
        self.read_past(&rows, counts, |then, rows| then.count_from_each(stages, rows))
    }

    /// A declared field's value for each row.
    fn field(&self, field: &Field, rows: &Rows) -> Result<Vec<Value>> {
        let graph = self.graph;
        let mut batch = Vec::new().into_iter();
        if let Read::Symbols(_, read) = field.read {
            batch = read(self, &rows.items(graph).filter_map(|item| item.symbol(graph)).collect_vec())?.into_iter();
        }
        let value = |item: Item| match (field.read, &item) {
            (_, Item::Deleted(deleted)) => deleted_field(deleted, field.name),
            (Read::Symbol(read), Item::Symbol(symbol)) => read(graph.symbol(*symbol)),
            (Read::Symbols(..), Item::Symbol(_)) => batch.next().unwrap_or_default(),
            (Read::Use(read), Item::Use(site)) => read(graph.site(*site)),
            (Read::Site(read), _) => item.spot(graph).map(|spot| read(self, &spot)).unwrap_or_default(),
            _ => Value::Null,
        };
        self.read_past(rows, rows.items(graph).map(value).collect(), |then, rows| then.field(field, rows))
    }
}

fn deleted_field(deleted: &Deleted, name: &str) -> Value {
    match name {
        "qualified" => deleted.row.qualified.as_str().into(),
        _ => Row::new(Subject::Symbol(deleted.row.clone())).get(name).unwrap_or_default(),
    }
}

fn any_text(value: &Value, test: &dyn Fn(&str) -> bool) -> bool {
    match value {
        Value::Null => false,
        Value::Text(text) => test(text),
        Value::List(items) => items.iter().any(|item| any_text(item, test)),
        _ => test(&value.to_string()),
    }
}

/// Null equals only itself and empty text, and is neither less nor greater than anything.
fn compare(comparison: Comparison, left: &Value, right: &Value) -> bool {
    let ordered =
        |test: fn(Ordering) -> bool| *left != Value::Null && *right != Value::Null && test(left.total_cmp(right));
    let texts =
        |test: fn(&str, &str) -> bool| right.as_str().is_some_and(|part| any_text(left, &|text| test(text, part)));
    match (comparison, left) {
        (Comparison::Equal, Value::List(_) | Value::Place(_)) if right.as_str().is_some() => {
            texts(|text, other| text == other)
        }
        (Comparison::Equal, Value::Text(_) | Value::List(_)) if *right == Value::Null => !left.is_present(),
        (Comparison::Equal, _) => left.total_cmp(right).is_eq(),
        (Comparison::Unequal, _) => !compare(Comparison::Equal, left, right),
        (Comparison::Less, _) => ordered(Ordering::is_lt),
        (Comparison::AtMost, _) => ordered(Ordering::is_le),
        (Comparison::Greater, _) => ordered(Ordering::is_gt),
        (Comparison::AtLeast, _) => ordered(Ordering::is_ge),
        (Comparison::Prefix, _) => texts(|text, part| text.starts_with(part)),
        (Comparison::Suffix, _) => texts(|text, part| text.ends_with(part)),
        (Comparison::Substring, _) => texts(|text, part| text.contains(part)),
        (Comparison::Regex, _) => unreachable!("the binder compiles regexes"),
    }
}

/// Whole numbers stay whole where they can. What has no value, such as a division by zero, is null.
fn compute(operator: Arithmetic, left: &Value, right: &Value) -> Value {
    let whole = match (operator, left, right) {
        (Arithmetic::Add, Value::Int(a), Value::Int(b)) => a.checked_add(*b),
        (Arithmetic::Subtract, Value::Int(a), Value::Int(b)) => a.checked_sub(*b),
        (Arithmetic::Multiply, Value::Int(a), Value::Int(b)) => a.checked_mul(*b),
        _ => None,
    };
    let real = left.as_f64().zip(right.as_f64()).map(|(a, b)| match operator {
        Arithmetic::Add => a + b,
        Arithmetic::Subtract => a - b,
        Arithmetic::Multiply => a * b,
        Arithmetic::Divide => a / b,
    });
    whole.map_or_else(|| real.filter(|real| real.is_finite()).into(), Value::Int)
}
