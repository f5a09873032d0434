//! Rules as JUnit test suites, with a test case for each finding.

use std::io::{self, Write};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{clean, line};
use crate::answer::{Answer, Level, Row, Rule};

pub fn write(answers: &[Answer], out: &mut impl Write) -> io::Result<()> {
    let mut report = Report::new("tql");
    for answer in answers {
        let Some(rule) = &answer.rule else { continue };
        let mut suite = TestSuite::new(&rule.name);
        suite.add_test_cases(answer.rows.iter().map(|row| case(rule, row)));
        if answer.total == 0 {
            suite.add_test_case(TestCase::new(&rule.name, TestCaseStatus::success()));
        }
        report.add_test_suite(suite);
    }
    out.write_all(report.to_string().map_err(io::Error::other)?.as_bytes())
}

/// JUnit has no warnings. A skipped case is seen, and does not fail the build.
fn case(rule: &Rule, row: &Row) -> TestCase {
    let mut status = match rule.level {
        Level::Deny => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Level::Warn => TestCaseStatus::skipped(),
    };
    status.set_type(&rule.name).set_message(line::message(rule, row));
    let place = row.anchor();
    if let Some(place) = &place {
        status.set_description(clean(&format!("{place}  {}", place.text.trim())).trim_end());
    }
    let name = line::spaced([place.as_ref().map(ToString::to_string).unwrap_or_default(), row.finding_key()]);
    let mut case = TestCase::new(&*clean(&name), status);
    case.set_classname(&rule.name);
    if let Some(place) = place {
        case.extra.extend([("file".into(), place.file.into()), ("line".into(), place.line.to_string().into())]);
    }
    case
}
