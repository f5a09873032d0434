//! Findings as a SARIF 2.1.0 log.

use std::collections::HashMap;
use std::io::{self, Write};

use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_128;

use super::line;
use crate::answer::{Answer, Level, Row, Rule};

const ESCAPED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub fn write(answers: &[Answer], out: &mut impl Write) -> io::Result<()> {
    let rules = answers.iter().filter_map(|answer| Some((answer.rule.as_ref()?, &answer.rows))).collect_vec();
    let mut results = Vec::new();
    for (index, &(rule, rows)) in rules.iter().enumerate() {
        let mut seen = HashMap::new();
        for row in rows {
            let key = row.finding_key();
            let occurrence = seen.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
            let fingerprint = xxh3_128(format!("{}\n{key}\n{occurrence}", rule.name).as_bytes());
            results.push(json!({
                "ruleId": rule.name,
                "ruleIndex": index,
                "level": level(rule),
                "message": {"text": plain(&line::message(rule, row))},
                "locations": Vec::from_iter(location(row)),
                "partialFingerprints": {"tql/v1": format!("{fingerprint:032x}")},
            }));
        }
    }
    let driver = json!({
        "name": "tql",
        "semanticVersion": env!("CARGO_PKG_VERSION"),
        "rules": rules.iter().map(|(rule, _)| descriptor(rule)).collect_vec(),
    });
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}],
    });
    serde_json::to_writer_pretty(&mut *out, &log)?;
    writeln!(out)
}

fn descriptor(rule: &Rule) -> Value {
    let doc = if rule.doc.is_empty() { &rule.name } else { &rule.doc };
    json!({
        "id": rule.name,
        "shortDescription": {"text": doc.lines().next()},
        "fullDescription": {"text": doc},
        "defaultConfiguration": {"level": level(rule)},
    })
}

fn location(row: &Row) -> Option<Value> {
    let place = row.anchor()?;
    let uri = utf8_percent_encode(&place.file, ESCAPED_IN_PATH).to_string();
    let mut location = json!({"physicalLocation": {
        "artifactLocation": {"uri": uri, "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": place.line.max(1), "startColumn": place.column.max(1)},
    }});
    if let Some(id) = row.symbol_id() {
        location["logicalLocations"] = json!([{"fullyQualifiedName": id}]);
    }
    Some(location)
}

/// In a message, square brackets make a link and braces a placeholder.
fn plain(text: &str) -> String {
    text.replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}")
}

fn level(rule: &Rule) -> &'static str {
    match rule.level {
        Level::Deny => "error",
        Level::Warn => "warning",
    }
}
