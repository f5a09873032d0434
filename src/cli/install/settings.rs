//! Reads and changes tql's entry in another program's JSON or TOML settings, and leaves the rest as it was written.

use std::path::Path;

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstRootNode};
use serde_json::Value;
use toml_edit::{DocumentMut, Item, Table};

/// The name of tql's entry.
const NAME: &str = "tql";
const BOM: &str = "\u{feff}";

/// A parsed settings file. Errors are the reason why it cannot be used.
pub struct Settings {
    document: Document,
    /// The key of the table of servers.
    table: &'static str,
    has_bom: bool,
    has_crlf: bool,
}

enum Document {
    Json(CstRootNode),
    Toml(DocumentMut),
}

impl Settings {
    pub fn parse(path: &Path, text: &str, table: &'static str) -> Result<Self, String> {
        let body = text.trim_start_matches(BOM);
        let document = if path.extension().is_some_and(|extension| extension == "toml") {
            Document::Toml(body.parse().map_err(|error: toml_edit::TomlError| {
                let before = &body[..error.span().map_or(0, |span| span.start)];
                format!("{} on line {}", error.message(), before.split('\n').count())
            })?)
        } else {
            Document::Json(CstRootNode::parse(body, &jsonc()).map_err(|error| error.to_string())?)
        };
        Ok(Self { document, table, has_bom: text.starts_with(BOM), has_crlf: text.contains("\r\n") })
    }

    /// tql's entry as it stands.
    pub fn entry(&self) -> Option<Value> {
        let whole: Value = match &self.document {
            Document::Json(root) => root.to_serde_value()?,
            Document::Toml(document) => toml::from_str(&document.to_string()).ok()?,
        };
        whole.get(self.table)?.get(NAME).cloned()
    }

    /// Sets the keys of `entry`. Keys that the user added to it, such as an environment, stay.
    pub fn set(&mut self, entry: &Value) -> Result<(), String> {
        let present = self.entry().unwrap_or_default();
        let changed = entry.as_object().into_iter().flatten().filter(|&(key, value)| present.get(key) != Some(value));
        let misshapen = || format!("`{}.{NAME}` cannot be added, since what would hold it is not a table", self.table);
        match &mut self.document {
            Document::Json(root) => {
                let ours = root
                    .object_value_or_create()
                    .and_then(|top| top.object_value_or_create(self.table)?.object_value_or_create(NAME))
                    .ok_or_else(misshapen)?;
                for (key, value) in changed {
                    match ours.get(key) {
                        Some(property) => property.set_value(json_value(value)),
                        None => drop(ours.append(key, json_value(value))),
                    }
                }
            }
            Document::Toml(document) => {
                let mut implicit = Table::new();
                implicit.set_implicit(true);
                let servers = document.entry(self.table).or_insert(Item::Table(implicit));
                let empty = if servers.is_inline_table() {
                    toml_edit::value(toml_edit::InlineTable::new())
                } else {
                    toml_edit::table()
                };
                let ours = servers
                    .as_table_like_mut()
                    .and_then(|servers| servers.entry(NAME).or_insert(empty).as_table_like_mut())
                    .ok_or_else(misshapen)?;
                for (key, value) in changed {
                    ours.insert(key, Item::Value(toml_value(value)));
                }
            }
        }
        Ok(())
    }

    pub fn remove(&mut self) {
        match &mut self.document {
            Document::Json(root) => {
                if let Some(ours) = root.object_value().and_then(|top| top.object_value(self.table)?.get(NAME)) {
                    ours.remove();
                }
            }
            Document::Toml(document) => {
                if let Some(servers) = document.get_mut(self.table).and_then(Item::as_table_like_mut) {
                    servers.remove(NAME);
                }
            }
        }
    }

    /// The file's text, saved the way it was found.
    pub fn text(&self) -> String {
        let body = match &self.document {
            Document::Json(root) => root.to_string(),
            Document::Toml(document) if self.has_crlf => {
                document.to_string().replace("\r\n", "\n").replace('\n', "\r\n")
            }
            Document::Toml(document) => document.to_string(),
        };
        if self.has_bom { format!("{BOM}{body}") } else { body }
    }
}

/// JSON with comments and trailing commas. The parser's default also takes what no client does.
fn jsonc() -> ParseOptions {
    ParseOptions {
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        ..ParseOptions::default()
    }
}

/// Entries hold only strings and lists of them.
fn json_value(value: &Value) -> CstInputValue {
    match value {
        Value::Array(items) => CstInputValue::Array(items.iter().map(json_value).collect()),
        text => text.as_str().unwrap_or_default().into(),
    }
}

fn toml_value(value: &Value) -> toml_edit::Value {
    match value {
        Value::Array(items) => items.iter().map(toml_value).collect(),
        text => text.as_str().unwrap_or_default().into(),
    }
}
