//! Reads what a coverage tool wrote: the lines of each file that each test ran.

use std::borrow::Cow;
use std::collections::BTreeMap;

use itertools::Itertools;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;
use serde::Deserialize;

/// Why a text is no report.
type Fault = String;

/// Paths and names are as the tool wrote them.
#[derive(Default)]
pub struct Report {
    /// The number of each test. The empty name stands for what ran outside any.
    pub names: FxHashMap<String, u32>,
    pub files: BTreeMap<String, Lines>,
}

/// By line, the numbers of tests.
#[derive(Default)]
pub struct Lines {
    pub ran: BTreeMap<u32, RoaringBitmap>,
    /// Those that entered the function which starts there, if the tool tells.
    pub entered: BTreeMap<u32, RoaringBitmap>,
}

impl Report {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let report = if text.trim_start().starts_with('{') { Self::coverage_py(text) } else { Self::lcov(text) }?;
        if report.files.is_empty() { Err("it has no source files".into()) } else { Ok(report) }
    }

    fn number(&mut self, name: &str) -> u32 {
        let next = self.names.len() as u32;
        self.names.get(name).copied().unwrap_or_else(|| *self.names.entry(name.to_owned()).or_insert(next))
    }

    fn coverage_py(text: &str) -> Result<Self, Fault> {
        #[derive(Deserialize)]
        struct Json<'a> {
            #[serde(borrow)]
            files: BTreeMap<String, File<'a>>,
        }
        #[derive(Deserialize)]
        struct File<'a> {
            #[serde(default)]
            executed_lines: Vec<u32>,
            #[serde(borrow)]
            contexts: Option<BTreeMap<i64, Vec<Context<'a>>>>,
        }
        #[derive(Deserialize)]
        struct Context<'a>(#[serde(borrow)] Cow<'a, str>);

        let json: Json =
            serde_json::from_str(text).map_err(|error| format!("it is not coverage.py's JSON: {error}"))?;
        let mut report = Self::default();
        for (path, File { executed_lines, contexts }) in json.files {
            let unnamed = || executed_lines.iter().map(|&line| (line.into(), vec![Context("".into())])).collect();
            let mut lines = Lines::default();
            for (line, contexts) in contexts.unwrap_or_else(unnamed) {
                let tests = contexts.iter().map(|context| report.number(&context.0)).collect();
                lines.ran.extend(u32::try_from(line).ok().map(|line| (line, tests)));
            }
            report.files.insert(path, lines);
        }
        Ok(report)
    }

    fn lcov(text: &str) -> Result<Self, Fault> {
        let (mut report, mut name, mut section) = (Self::default(), "", None::<Section>);
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            let fault = || format!("line {number} is neither LCOV nor the start of coverage.py's JSON");
            match line.split_once(':') {
                _ if line.is_empty() || line.starts_with('#') => {}
                Some(("TN", test)) => name = test.trim(),
                Some(("SF" | "KF", path)) if section.is_none() => {
                    section = Some(Section { path, ..Section::default() })
                }
                Some(("SF" | "KF", _)) => return Err(format!("`end_of_record` is missing before line {number}")),
                Some((tag, fields)) if tag.bytes().all(|byte| byte.is_ascii_uppercase()) => {
                    section.as_mut().and_then(|section| section.read(tag, fields)).ok_or_else(fault)?;
                }
                None if line == "end_of_record" => {
                    let (section, test) = (section.take().ok_or_else(fault)?, report.number(name));
                    section.add_to(report.files.entry(section.path.to_owned()).or_default(), test);
                }
                _ => return Err(fault()),
            }
        }
        if section.is_some() { Err("it is cut short: the last `end_of_record` is missing".into()) } else { Ok(report) }
    }
}

/// What LCOV says about one file in one test.
#[derive(Default)]
struct Section<'a> {
    path: &'a str,
    ran: Vec<u32>,
    /// The line of each function, by its name or its number.
    starts: FxHashMap<&'a str, u32>,
    calls: Vec<(&'a str, bool)>,
}

impl<'a> Section<'a> {
    fn read(&mut self, tag: &str, fields: &'a str) -> Option<()> {
        // Counters that overflow are written as negative numbers, or with an exponent.
        let is_hit = |count: &str| count.trim().parse::<f64>().ok().map(|count| count != 0.0);
        let mut parts = fields.split(',');
        match tag {
            "DA" => {
                let (line, count) = parts.next_tuple()?;
                self.ran.extend(is_hit(count)?.then_some(line.trim().parse::<u32>().ok()?));
            }
            "FN" => {
                let (line, rest) = fields.split_once(',')?;
                let after_end = rest.split_once(',').filter(|(end, _)| end.parse::<u32>().is_ok());
                self.starts.insert(after_end.map_or(rest, |(_, name)| name), line.parse().ok()?);
            }
            "FNDA" => {
                let (count, name) = fields.split_once(',')?;
                self.calls.push((name, is_hit(count)?));
            }
            "FNL" => _ = self.starts.insert(parts.next()?, parts.next()?.parse().ok()?),
            "FNA" => self.calls.push((parts.next()?, is_hit(parts.next()?)?)),
            _ => {}
        }
        Some(())
    }

    fn add_to(&self, lines: &mut Lines, test: u32) {
        for &line in &self.ran {
            lines.ran.entry(line).or_default().insert(test);
        }
        for (name, is_called) in &self.calls {
            if let Some(&line) = self.starts.get(name) {
                lines.entered.entry(line).or_default().extend(is_called.then_some(test));
            }
        }
    }
}
