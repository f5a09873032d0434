//! The `allow` comments that excused nothing in a run, and would hide a finding that came later.

use itertools::Itertools;

use super::allow::{Allowance, Comments};
use crate::analysis::Codebase;
use crate::answer::{Answer, Level, Row, Rule, Shape, SiteRow, Subject, Verdict};
use crate::engine::pins::pins;
use crate::query::counted;

const RULE: &str = "unused_allow";
const NAMED: usize = 5;

/// What to do about such comments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum UnusedAllows {
    /// Looking for them reads every file.
    #[default]
    Ignore,
    Note,
    /// They are the findings of one more `deny` rule.
    Deny,
}

/// If `answers` are those of all the project's rules, a comment that names another is unused too.
pub fn report(code: Codebase, comments: Comments, how: UnusedAllows, are_all: bool, answers: &mut Vec<Answer>) {
    if how == UnusedAllows::Ignore || answers.iter().all(|answer| answer.rule.is_none()) {
        return;
    }
    let place_of = |name: &str| answers.iter().position(|it| it.rule.as_ref().is_some_and(|rule| rule.name == name));
    let is_sound = answers.iter().all(|answer| answer.fault.is_none());
    let judged = comments.unused().into_iter().filter_map(|allowance| match place_of(&allowance.rule) {
        Some(place) => answers[place].fault.is_none().then_some((Some(place), allowance)),
        None => (are_all && is_sound).then_some((None, allowance)),
    });
    let unused = judged.collect_vec();
    if how == UnusedAllows::Deny {
        return answers.push(as_rule(code, unused));
    }
    for (place, unused) in unused.into_iter().into_group_map().into_iter().sorted_by_key(|(place, _)| place.is_none()) {
        let shown =
            |it: &Allowance| if place.is_some() { it.place.to_string() } else { format!("{} ({})", it.place, it.rule) };
        let (first, more) =
            (unused.iter().take(NAMED).map(shown).join(", "), if unused.len() > NAMED { ", .." } else { "" });
        let (count, what) =
            (counted(unused.len(), "`allow` comment"), if place.is_some() { "finding" } else { "rule" });
        let last = answers.len() - 1;
        answers[place.unwrap_or(last)].notes.push(format!("no {what} for {count}: {first}{more}"));
    }
}

fn as_rule(code: Codebase, unused: Vec<(Option<usize>, Allowance)>) -> Answer {
    let doc = "Each `allow` comment must excuse a finding.".to_owned();
    let rule = Rule { name: RULE.to_owned(), level: Level::Deny, doc, source: None };
    let row = |(_, Allowance { rule, place }): (_, Allowance)| {
        let site = SiteRow { name: rule, from: place.file.clone(), place, ..SiteRow::default() };
        Row::new(Subject::Site(site))
    };
    let rows = unused.into_iter().map(row).collect_vec();
    Answer {
        verdict: if rows.is_empty() { Verdict::Safe } else { Verdict::Unsafe },
        summary: counted(rows.len(), "finding"),
        shape: Shape::Site,
        columns: Shape::Site.columns(false).map(String::from).collect(),
        total: rows.len(),
        complete: Some(true),
        pins: pins(&rule, &rows, code),
        rule: Some(rule),
        rows,
        ..Answer::default()
    }
}
