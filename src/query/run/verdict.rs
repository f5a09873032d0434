//! Whether an answer is complete, and what its gaps do to a rule.

use std::mem::take;

use itertools::Itertools;

use super::gaps::{self, Account, Doubt, Gap};
use super::{Context, misses, scope};
use crate::answer::{Code, Level, Rule, Verdict};
use crate::query::plan::{RowKind, Statement};
use crate::query::{Result, counted};
use crate::snapshot::SymbolId;

const WAY_OUT: &str = "leave such files out in `tql.toml` or an ignore file, or narrow the rule with `:in(..)`";

/// What was found to be missing from an answer.
pub struct Shortfall {
    /// None for an answer that follows no edges and is no rule.
    pub is_complete: Option<bool>,
    /// Why a `deny` rule without findings proves nothing.
    unproven: Option<String>,
}

/// Closes the account of a statement, and notes what it holds.
pub fn close(cx: &Context, statement: &Statement) -> Shortfall {
    let (mut account, query) = (cx.account.take(), &statement.query);
    if !account.is_open && statement.rule.is_none() {
        return Shortfall { is_complete: None, unproven: None };
    }
    account.doubts = gaps::distinct(cx, take(&mut account.doubts));
    let gaps = gaps_in_words(cx, &account).or(account.in_past.clone());
    let gaps = gaps.into_iter().chain(take(&mut account.shortfalls)).collect_vec();
    gaps.iter().for_each(|gaps| cx.note(format!("incomplete: {gaps}")));
    if !account.doubts.is_empty() {
        suggest_mentions(cx, statement);
    }
    let unread_code = account.doubts.iter().find(|doubt| doubt.is_unread_code);
    let mut unproven = unread_code.map(|doubt| format!("could not check {}", shown(cx, doubt)));
    // Of code that is read as text, the words have spoken already, but a rule also judges what it cannot name.
    let mut unread = scope::skipped_in_scope(cx, query);
    unread.retain(|(path, _)| statement.rule.is_some() || cx.graph.file_at(path).is_none());
    if !unread.is_empty() {
        let first = unread.iter().take(3).map(|(path, reason)| format!("{path} ({reason})")).join(", ");
        let message = format!("could not check {}: {first}", counted(unread.len(), "skipped file"));
        cx.note(format!("incomplete: {message}"));
        unproven = Some(message);
    }
    let misleading = statement.rule.as_ref().and_then(|_| scope::misleading_in_scope(cx, query).into_iter().next());
    if let Some((path, fault)) = misleading {
        let message = format!("could not tell where some imports lead, as {path} was not read: {fault}");
        cx.note(format!("incomplete: {message}"));
        unproven = Some(message);
    }
    // A use in a broken part has left its words. A definition there has not.
    let judges_definitions = statement.rule.is_some() && (query.schema.kind != RowKind::Use || !account.is_open);
    let broken = if judges_definitions { scope::broken_in_scope(cx, query) } else { Vec::new() };
    if let Some(first) = broken.first() {
        cx.note(format!(
            "incomplete: syntax errors may hide findings in {}, such as {first}",
            counted(broken.len(), "file")
        ));
    }
    Shortfall { is_complete: Some(gaps.is_empty() && unproven.is_none() && broken.is_empty()), unproven }
}

/// How many gaps there are, and the first of them.
pub fn gaps_in_words(cx: &Context, Account { doubts, is_cut, .. }: &Account) -> Option<String> {
    let Some(first) = doubts.iter().find(|doubt| doubt.is_unread_code).or(doubts.first()) else {
        return is_cut.then(|| "there are too many gaps to check them all".to_owned());
    };
    let (more, lead) = (if *is_cut { "at least " } else { "" }, if doubts.len() > 1 { ", such as" } else { ":" });
    Some(format!("{more}{} may add to this{lead} {}", counted(doubts.len(), "place"), shown(cx, first)))
}

/// A `deny` rule never passes over the project's own code where that could not be read.
pub fn judge(statement: &Statement, rule: &Rule, findings: usize, shortfall: &Shortfall) -> Result<Verdict> {
    Ok(match (rule.level, &shortfall.unproven) {
        (Level::Deny, Some(why)) if findings == 0 => {
            return Err(statement.origin.error(Code::Incomplete, format!("`{}` {why}", rule.name)).hint(WAY_OUT));
        }
        (_, None) if findings == 0 && shortfall.is_complete == Some(true) => Verdict::Safe,
        (_, None) if findings == 0 => Verdict::Caution,
        (Level::Deny, _) => Verdict::Unsafe,
        (Level::Warn, _) => Verdict::Warn,
    })
}

/// As in ``page.erb:3 (`title` in a template)``.
fn shown(cx: &Context, doubt: &Doubt) -> String {
    let graph = cx.graph;
    let name_of = |id: SymbolId| graph.symbol(id).name();
    let (path, line, name) = match doubt.gap {
        Gap::Mention(trace) | Gap::Value(trace) => {
            let (file, position) = trace.place(graph);
            (file.path(), position.line, trace.site().map(|site| graph.site(site).name()).or(doubt.about.map(name_of)))
        }
        Gap::Hook(id, _) => (graph.symbol(id).path().unwrap_or_default(), graph.symbol(id).line(), Some(name_of(id))),
    };
    let name = name.map(|name| format!("`{}` ", crate::model::clip(name, 60))).unwrap_or_default();
    format!("{path}:{line} ({name}{})", gaps::describe(cx, doubt.gap))
}

fn suggest_mentions(cx: &Context, statement: &Statement) {
    let query = format!("mentions({})", statement.body.text());
    match statement.rule {
        None => misses::replaced(statement, &statement.body, &query).into_iter().for_each(|query| cx.suggest(query)),
        Some(_) => cx.suggest(query),
    }
}
