//! One row, said in one line. Text output and the CI reports all describe a row this way.

use itertools::Itertools;

use super::diagnostic::MESSAGE;
use super::paint::{FAINT, NAME, Paint, clean};
use crate::answer::{Diagnostic, Row, Rule, SURE, SiteRow, Subject, SymbolRow, Value};
use crate::model::Kind;
use crate::model::clip;

/// The most items of a list that are shown beside other fields.
const LISTED: usize = 8;

/// What the row is, without its place or the fields that stages added.
pub fn subject(row: &Row, paint: Paint) -> String {
    match &row.subject {
        Subject::Symbol(symbol) => symbol_title(symbol, paint),
        Subject::Site(site) => site_title(site, paint),
        Subject::Record { id, .. } => paint.styled(NAME, id.as_deref().map_or("", short)),
    }
}

/// `name=value` for each of the fields that has a value.
pub fn fields<'a>(fields: impl Iterator<Item = (&'a str, &'a Value)>, paint: Paint) -> String {
    fields
        .filter(|(_, value)| **value != Value::Null)
        .map(|(name, value)| match value {
            Value::List(items) if items.len() > LISTED && !is_chain(name) => {
                format!("{name}={} and {} more", items[..LISTED].iter().join(", "), items.len() - LISTED)
            }
            _ => format!("{name}={}", cell(name, value)),
        })
        .map(|field| paint.styled(FAINT, field))
        .join(" ")
}

/// A field's value for people: numbers rounded, and a chain of steps with arrows.
pub fn cell(name: &str, value: &Value) -> String {
    match value {
        Value::Float(number) if number.abs() >= 0.1 => format!("{}", (number * 100.0).round() / 100.0),
        Value::Float(number) => format!("{number:.1e}").parse::<f64>().unwrap_or(*number).to_string(),
        Value::List(steps) if is_chain(name) => steps.iter().join(" → "),
        Value::Text(id) if name == "via" => short(id).to_owned(),
        other => other.to_string(),
    }
}

/// A finding as a plain sentence, for reports that show its place separately.
pub fn message(rule: &Rule, row: &Row) -> String {
    let added = row.fields.iter().filter(|(name, value)| !is_block(name, value)).map(|(name, value)| (&**name, value));
    let what = spaced([subject(row, Paint::Plain), fields(added, Paint::Plain)]);
    if rule.doc.is_empty() { what } else { format!("{} ({what})", clean(&rule.doc.split_whitespace().join(" "))) }
}

/// A fault in one line: its place, what is wrong, and the fix.
pub fn fault(fault: &Diagnostic) -> String {
    let place = fault.labels.first().map(|label| format!("{}:{}: ", label.script.name, label.position().0));
    clean(&format!("{}{}", place.unwrap_or_default(), clip(&fault.to_string(), MESSAGE))).into_owned()
}

/// Whether a field is shown on lines of its own.
pub fn is_block(name: &str, value: &Value) -> bool {
    match value {
        Value::List(_) => matches!(name, "worst" | "places"),
        _ => value.as_str().is_some_and(|text| name == "source" || text.contains('\n')),
    }
}

/// The text of such a field. A list has an item on each line.
pub fn block(value: &Value) -> String {
    match value {
        Value::List(items) => items.iter().join("\n"),
        other => other.to_string(),
    }
}

/// The parts that are not empty, two spaces apart.
pub fn spaced(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).join("  ")
}

/// What a signature says after the name: parameters, bases or a type.
pub fn signature_tail(symbol: &SymbolRow) -> String {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let (signature, name) = (symbol.signature.as_str(), symbol.name.as_str());
    let tail = signature.match_indices(name).find_map(|(start, _)| {
        let after = &signature[start + name.len()..];
        (!signature[..start].ends_with(in_word) && !after.starts_with(in_word)).then_some(after)
    });
    // A name may stand in quotes, or in a macro's parentheses.
    clip(tail.unwrap_or_default().trim_start_matches(['"', '\'', ')']).trim_end_matches([':', '{', ';', ' ']), 100)
        .into_owned()
}

fn symbol_title(symbol: &SymbolRow, paint: Paint) -> String {
    let kind = paint.styled(FAINT, symbol.kind);
    let name = paint.styled(NAME, short(&symbol.id));
    match symbol.kind {
        Kind::File => kind,
        _ if symbol.addresses.is_empty() => format!("{kind} {name}"),
        _ => format!("{kind} {name} {}", paint.styled(FAINT, format!("at {}", symbol.addresses.join(", ")))),
    }
}

fn site_title(site: &SiteRow, paint: Paint) -> String {
    let from = paint.styled(NAME, if site.from == site.place.file { "" } else { short(&site.from) });
    let Some(usage) = &site.usage else { return from };
    let target = match &usage.to {
        Some(id) if usage.confidence < SURE => format!("{id} ({})", cell("confidence", &usage.confidence.into())),
        Some(id) => id.clone(),
        None => format!("{} (unresolved)", site.name),
    };
    let title = format!("{from} {} {}", paint.styled(FAINT, usage.edge), paint.styled(anstyle::Style::new(), target));
    title.trim_start().to_owned()
}

fn is_chain(field: &str) -> bool {
    matches!(field, "path" | "chain" | "cycle")
}

/// An id without its file.
pub fn short(id: &str) -> &str {
    id.split_once("::").map_or(id, |(_, qualified)| qualified)
}
