//! The `query` tool: how it presents itself, and what a call does.

use std::path::PathBuf;
use std::time::Duration;

use rmcp::model::{JsonObject, Tool, ToolAnnotations, object};
use serde::Deserialize;
use serde_json::{Value, json};

use super::projects::Projects;
use super::scope::Scope;
use crate::answer::{BYTES_PER_TOKEN, Code, Diagnostic};
use crate::engine::{Cancel, Request};
use crate::render::{self, Format, Paint};

pub const NAME: &str = "query";
/// Claude Code cuts each of these two at 2,048 characters. An indented line is a query, which the tests run.
pub const INSTRUCTIONS: &str = include_str!("instructions.txt");
const DESCRIPTION: &str = include_str!("description.txt");

const DEFAULT_TOKENS: usize = 4000;
/// Hardly a row is shorter, so more rows than a budget holds of these are not worth making.
const SHORT_ROW: usize = 16;
const TIMEOUT: Duration = Duration::from_secs(60);

/// Others are ignored, since a client may add its own, as Gemini CLI does `wait_for_previous`.
#[derive(Deserialize)]
struct Arguments {
    tql: String,
    format: Option<Style>,
    budget: Option<usize>,
    offset: Option<usize>,
    root: Option<String>,
    rev: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Style {
    Text,
    Json,
}

pub fn definition() -> Tool {
    let schema = json!({
        "type": "object",
        "properties": {
            "tql": {"type": "string"},
            "format": {"type": "string", "enum": ["text", "json"]},
            "budget": {"type": "integer", "description": format!("Tokens, default {DEFAULT_TOKENS}")},
            "offset": {"type": "integer", "description": "Continues a cut answer"},
            "root": {"type": "string", "description": "Your git worktree, or a sub-project"},
            "rev": {"type": "string", "description": "Answer for this git commit"},
        },
        "required": ["tql"],
    });
    Tool::new(NAME, DESCRIPTION.trim_end(), object(schema))
        .annotate(ToolAnnotations::new().read_only(true).open_world(false))
}

/// The text of the answer, or of the error.
pub fn call(arguments: JsonObject, scope: &Scope, projects: &Projects, cancel: Cancel) -> Result<String, String> {
    let arguments: Arguments = serde_json::from_value(Value::Object(arguments)).map_err(|error| {
        render::draw(&Diagnostic::new(Code::Argument, format!("bad arguments: {error}")), Paint::Plain)
    })?;
    let format = match arguments.format {
        Some(Style::Json) => Format::Json,
        Some(Style::Text) | None => Format::Text,
    };
    let budget = arguments.budget.unwrap_or(DEFAULT_TOKENS).saturating_mul(BYTES_PER_TOKEN);
    let offset = arguments.offset.unwrap_or(0);
    let request = Request {
        limit: Some(budget / SHORT_ROW + 1),
        offset,
        rev: arguments.rev.filter(|rev| !rev.is_empty()),
        budget: Some(budget),
        confined: true,
        timeout: Some(TIMEOUT),
        cancel,
        ..Request::query(&arguments.tql)
    };
    let asked = arguments.root.as_deref().filter(|root| !root.is_empty());
    let ask = |root: PathBuf| {
        let mut answers = projects.with(&root, |engine| engine.run(&request))?;
        answers.iter_mut().take(1).for_each(|first| first.notes.extend(scope.note(asked, &root)));
        Ok(answers)
    };
    match scope.root(asked).and_then(ask) {
        Ok(answers) if answers.is_empty() => Ok("no query to answer; definitions last for one call".to_owned()),
        Ok(answers) if answers.iter().any(|answer| answer.fault.is_some()) => {
            Err(render::within_budget(answers, format, budget, offset))
        }
        Ok(answers) => Ok(render::within_budget(answers, format, budget, offset)),
        Err(error) => Err(format.error(&error).unwrap_or_else(|| render::draw(&error, Paint::Plain))),
    }
}
