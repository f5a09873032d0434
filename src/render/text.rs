//! Output for people and agents: a row a line, led by a `path:line` that editors can follow.

use std::io::{self, Write};

use anstyle::Style;
use itertools::Itertools;

use super::paint::{BAD, DOUBTFUL, FAINT, GOOD, NAME, PLACE, Paint, clean};
use super::{line, table};
use crate::answer::{Answer, Level, Place, Row, Rule, SURE, Shape, Subject, Value, Verdict};
use crate::model::Kind;
use crate::model::clip;

/// The most characters shown of a line that is only quoted.
const QUOTED: usize = 160;

pub fn write(answers: &[Answer], paint: Paint, out: &mut impl Write) -> io::Result<()> {
    let mut page = Page { out, paint };
    for (index, answer) in answers.iter().enumerate() {
        if index > 0 && !(is_passed_rule(answer) && is_passed_rule(&answers[index - 1])) {
            writeln!(page.out)?;
        }
        match (&answer.fault, &answer.rule) {
            (Some(fault), rule) => {
                let name = rule.iter().map(|rule| format!(" {}", paint.styled(NAME, &rule.name))).join("");
                writeln!(page.out, "{}{name}: {}", paint.styled(BAD, "error"), line::fault(fault))?;
            }
            (None, Some(rule)) => page.rule(rule, answer)?,
            (None, None) => page.query(answer)?,
        }
        page.notes(answer)?;
    }
    let Some((tally, is_bad)) = tally(answers) else { return Ok(()) };
    writeln!(page.out, "\n{}", paint.styled(if is_bad { BAD } else { GOOD }, tally))
}

/// Whether the answer is one value a line, fit to be piped.
pub fn is_list(answer: &Answer) -> bool {
    answer.shape == Shape::Record && answer.columns.len() == 1 && answer.rule.is_none()
}

struct Page<'a, W> {
    out: &'a mut W,
    paint: Paint,
}

impl<W: Write> Page<'_, W> {
    fn query(&mut self, answer: &Answer) -> io::Result<()> {
        if let Some(document) = &answer.document {
            return self.block("", &document.text);
        }
        if let Some(leading) = answer.leading {
            let verdict = self.paint.styled(verdict_style(answer.verdict), answer.verdict);
            writeln!(self.out, "{verdict}: {}", self.paint.styled(FAINT, &answer.summary))?;
            let rows = &answer.rows[..leading.saturating_sub(answer.offset).min(answer.rows.len())];
            let obvious = Obvious::of(rows);
            return rows.iter().try_for_each(|row| self.row("", row, &obvious, false));
        }
        if answer.shape == Shape::Record {
            table::write(answer, self.paint, self.out)?;
        } else {
            let obvious = Obvious::of(&answer.rows);
            answer.rows.iter().try_for_each(|row| self.row("", row, &obvious, false))?;
        }
        let summary = self.paint.styled(FAINT, &answer.summary);
        match answer.verdict {
            _ if is_list(answer) => Ok(()),
            Verdict::Info if answer.total == 1 => Ok(()),
            Verdict::Info | Verdict::NotFound => writeln!(self.out, "{summary}"),
            verdict => writeln!(self.out, "{}: {summary}", self.paint.styled(verdict_style(verdict), verdict)),
        }
    }

    fn rule(&mut self, rule: &Rule, answer: &Answer) -> io::Result<()> {
        let name = self.paint.styled(NAME, &rule.name);
        if answer.total == 0 {
            let account = self.paint.styled(FAINT, if answer.complete == Some(true) { " (complete)" } else { "" });
            return writeln!(self.out, "{} {name}{account}", self.paint.styled(GOOD, "ok"));
        }
        let level = self.paint.styled(if rule.level == Level::Deny { BAD } else { DOUBTFUL }, rule.level);
        writeln!(self.out, "{level} {name}: {}", clean(&answer.summary))?;
        self.block("  ", &rule.doc)?;
        let obvious = Obvious::of(&answer.rows);
        answer.rows.iter().try_for_each(|row| self.row("  ", row, &obvious, true))
    }

    /// A row's line, and under it the source lines and long texts that it carries.
    fn row(&mut self, indent: &str, row: &Row, obvious: &Obvious, is_finding: bool) -> io::Result<()> {
        let paint = self.paint;
        let shown =
            row.fields.iter().map(|(name, value)| (&**name, value)).filter(|(name, value)| !obvious.is(name, value));
        let (below, beside): (Vec<_>, Vec<_>) = shown.partition(|(name, value)| {
            line::is_block(name, value) || matches!(value, Value::Place(place) if !place.text.is_empty())
        });
        let has_block = below.iter().any(|(name, value)| line::is_block(name, value));
        let mut title = line::subject(row, paint);
        let mut quote = String::new();
        match &row.subject {
            Subject::Symbol(symbol) if below.is_empty() && !is_finding => {
                title += &clean(&line::signature_tail(symbol))
            }
            Subject::Site(site) if !has_block && !is_finding && !site.place.text.is_empty() => {
                quote = format!("{} {}", paint.styled(FAINT, "|"), quoted(site.place.text.trim()));
            }
            _ => {}
        }
        let place = paint.styled(PLACE, location(row, has_block));
        writeln!(self.out, "{indent}{}", line::spaced([place, title, line::fields(beside.into_iter(), paint), quote]))?;
        if is_finding && !has_block {
            self.excerpt(row)?;
        }
        below.into_iter().try_for_each(|(_, value)| match value {
            Value::Place(place) => self.evidence(indent, row, place),
            text => self.block(indent, &line::block(text)),
        })
    }

    /// The line that led to a row, such as the call that makes it a caller.
    fn evidence(&mut self, indent: &str, row: &Row, place: &Place) -> io::Result<()> {
        let same_file = row.place().is_some_and(|own| own.file == place.file);
        let label = if same_file { place.line.to_string() } else { place.to_string() };
        writeln!(self.out, "{indent}  {} {}", self.paint.styled(FAINT, label + " |"), quoted(place.text.trim()))
    }

    /// A finding's line, with its name underlined.
    fn excerpt(&mut self, row: &Row) -> io::Result<()> {
        let name = match &row.subject {
            Subject::Symbol(symbol) if symbol.kind == Kind::File => return Ok(()),
            Subject::Symbol(symbol) => &symbol.name,
            Subject::Site(site) => &site.name,
            Subject::Record { .. } => "",
        };
        let Some(place) = row.place().filter(|place| !place.text.is_empty()) else { return Ok(()) };
        let text = place.text.trim().replace('\t', " ");
        writeln!(self.out, "{} {}", self.paint.styled(FAINT, format_args!("{:>7} |", place.line)), quoted(&text))?;
        let indentation = place.text.chars().take_while(|c| c.is_whitespace()).count();
        let start = (place.column as usize).saturating_sub(1 + indentation);
        let width = name.chars().count().min(text.chars().count().min(QUOTED).saturating_sub(start));
        if width == 0 {
            return Ok(());
        }
        let lead = clean(&text.chars().take(start).collect::<String>()).chars().count();
        let marks = self.paint.styled(BAD, "^".repeat(width));
        writeln!(self.out, "{} {:lead$}{marks}", self.paint.styled(FAINT, "        |"), "")
    }

    fn block(&mut self, indent: &str, text: &str) -> io::Result<()> {
        text.lines().try_for_each(|line| writeln!(self.out, "{indent}{}", clean(line)))
    }

    fn notes(&mut self, answer: &Answer) -> io::Result<()> {
        if answer.complete == Some(true) && answer.rule.is_none() && super::Format::Text.holds_notes(answer) {
            writeln!(
                self.out,
                "{} no unresolved use and no other text could add to this",
                self.paint.styled(FAINT, "complete:")
            )?;
        }
        let notes =
            answer.notes.iter().map(|note| ("note:", note)).chain(answer.next.iter().map(|next| ("next:", next)));
        let indent = if answer.rule.is_some() { "  " } else { "" };
        for (label, text) in notes {
            writeln!(self.out, "{indent}{} {}", self.paint.styled(FAINT, label), clean(text))?;
        }
        Ok(())
    }
}

/// How a run with several rules went, and whether that is badly.
pub fn tally(answers: &[Answer]) -> Option<(String, bool)> {
    let rules = answers.iter().filter(|answer| answer.rule.is_some() || answer.fault.is_some()).count();
    let failed = answers.iter().filter(|answer| answer.fails()).count();
    let passed = answers.iter().filter(|answer| is_passed_rule(answer)).count();
    let faulty = answers.iter().filter(|answer| answer.fault.is_some()).count();
    let mut tally = format!("{rules} rules: {failed} failed, {} warned, {passed} ok", rules - failed - passed - faulty);
    if faulty > 0 {
        tally += &format!(", {faulty} could not run");
    }
    (rules > 1).then_some((tally, failed + faulty > 0))
}

/// What the fields of a walk need not say.
struct Obvious<'a> {
    one_step: bool,
    all_sure: bool,
    /// Where the walk began, if that is one symbol.
    start: Option<&'a Value>,
}

impl<'a> Obvious<'a> {
    fn of(rows: &'a [Row]) -> Self {
        let numbers = |name| rows.iter().filter_map(move |row| row.field(name)?.as_f64());
        let first_steps = rows.iter().filter(|row| row.field("depth") == Some(&Value::Int(1)));
        Self {
            one_step: numbers("depth").all(|depth| depth == 1.0),
            all_sure: numbers("confidence").all(|confidence| confidence >= SURE),
            start: first_steps.filter_map(|row| row.field("via")).all_equal_value().ok(),
        }
    }

    fn is(&self, name: &str, value: &Value) -> bool {
        match name {
            "depth" => self.one_step,
            "confidence" => self.all_sure,
            "via" => self.start == Some(value),
            _ => false,
        }
    }
}

fn location(row: &Row, with_end: bool) -> String {
    match (&row.subject, row.place()) {
        (_, None) => String::new(),
        (Subject::Symbol(symbol), Some(place)) if symbol.kind == Kind::File => place.file.clone(),
        (Subject::Symbol(symbol), Some(place)) if with_end => format!("{place}-{}", symbol.end_line),
        (_, Some(place)) => place.to_string(),
    }
}

fn quoted(text: &str) -> String {
    clean(&clip(text, QUOTED)).into_owned()
}

fn is_passed_rule(answer: &Answer) -> bool {
    answer.rule.is_some() && answer.total == 0 && answer.fault.is_none()
}

fn verdict_style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Safe => GOOD,
        Verdict::Unsafe | Verdict::Error => BAD,
        _ => DOUBTFUL,
    }
}
