//! Examples that rules must and must not find: small projects, each in one file beside the rules.
//!
//! A line `-- path --` starts each file. A comment `tql: expect(rule)` marks a finding, and `tql: ok(rule)` a line
//! without one. A rule that either names must find nothing else in the example.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;
use std::{fs, io};

use ignore::WalkBuilder;
use itertools::Itertools;
use regex::Regex;

use super::program::Program;
use super::{Engine, Options, Request};
use crate::answer::{Answer, Code, Diagnostic, Script};
use crate::query::bind::{PROJECT_FOLDER, read_script};
use crate::query::near::suggest_or_list;

const ENDING: &str = "tqltest";

/// What came of the examples.
#[derive(Debug, Default)]
pub struct Trials {
    pub all: Vec<Trial>,
    /// The rules that no example expects to find anything.
    pub unproven: Vec<String>,
}

/// What came of one file of examples.
#[derive(Debug)]
pub struct Trial {
    pub name: String,
    /// Where the findings differ from the marks, or why the rules could not run.
    pub failures: Result<Vec<String>, Diagnostic>,
}

/// One file of examples.
struct Archive<'s> {
    script: &'s Script,
    /// By path: the text without its marks, and the archive's line before its first.
    files: BTreeMap<&'s str, (String, u32)>,
    marks: Vec<Mark<'s>>,
}

struct Mark<'s> {
    rule: &'s str,
    is_expected: bool,
    /// The archive's lines that it speaks of. None before the first file, where it stands for a finding without a place.
    lines: Option<[u32; 2]>,
    offset: usize,
}

impl Engine {
    /// Runs the rules on the examples in `files`, or with none on those in `.tql/`.
    pub fn test(&self, files: &[PathBuf]) -> Result<Trials, Diagnostic> {
        let folder = self.root().join(PROJECT_FOLDER);
        let is_archive = |path: &PathBuf| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(ENDING));
        let paths = if files.is_empty() { files_under(&folder).filter(is_archive).collect() } else { files.to_vec() };
        if paths.is_empty() {
            let hint = format!("write some in {PROJECT_FOLDER}/rules.{ENDING}; `help(scripts)` shows how");
            return Err(
                Diagnostic::new(Code::NoMatch, format!("there are no examples in {PROJECT_FOLDER}/")).hint(hint)
            );
        }
        let (mut trials, mut unproven, mut proven) = (Trials::default(), BTreeSet::new(), BTreeSet::new());
        for path in paths {
            let name = path.strip_prefix(self.root()).unwrap_or(&path).iter().map(|it| it.to_string_lossy()).join("/");
            let failures = read_script(&path, &name).and_then(|script| {
                let (archive, program) = (Archive::read(&script)?, self.rules_beside(&script, &folder)?);
                unproven.extend(program.statements.iter().filter_map(|it| Some(it.rule.as_ref()?.name.clone())));
                proven.extend(archive.marks.iter().filter(|mark| mark.is_expected).map(|mark| mark.rule.to_owned()));
                self.try_rules(&archive, program)
            });
            trials.all.push(Trial { name, failures });
        }
        trials.unproven = (&unproven - &proven).into_iter().filter(|_| files.is_empty()).collect();
        Ok(trials)
    }

    /// The project's rules, or outside `.tql/` those of the script with the archive's name.
    fn rules_beside(&self, archive: &Script, folder: &Path) -> Result<Program, Diagnostic> {
        let outside = archive.path.as_deref().filter(|path| !path.starts_with(folder));
        let script = outside.map(|path| path.with_extension("tql")).filter(|script| script.is_file());
        Program::compile(self.root(), &self.session, &Request::files(script.as_slice())?)
    }

    fn try_rules(&self, archive: &Archive, mut program: Program) -> Result<Vec<String>, Diagnostic> {
        let is_marked = |name: &str| archive.marks.iter().any(|mark| mark.rule == name);
        let mut faulty =
            program.faults.drain(..).filter(|it| it.rule.as_ref().is_none_or(|rule| is_marked(&rule.name)));
        if let Some(fault) = faulty.find_map(|answer| answer.fault) {
            return Err(*fault);
        }
        drop(faulty);
        let known = program.statements.iter().filter_map(|it| Some(it.rule.as_ref()?.name.as_str())).collect_vec();
        if let Some(mark) = archive.marks.iter().find(|mark| !known.contains(&mark.rule)) {
            let error = Diagnostic::new(Code::UnknownName, format!("there is no rule `{}`", mark.rule));
            let span = mark.offset..mark.offset + mark.rule.len();
            return Err(error.at(archive.script, span).hint(suggest_or_list(mark.rule, "", &known)));
        }
        program.statements.retain(|statement| statement.rule.as_ref().is_some_and(|rule| is_marked(&rule.name)));
        // An example need not have every folder that a rule names. `tql run` holds those against the project.
        program.statements.iter_mut().for_each(|statement| statement.anchors.clear());

        let unwritten = |error: io::Error| Diagnostic::new(Code::Io, format!("cannot lay out the example: {error}"));
        let place = tempfile::tempdir().map_err(unwritten)?;
        let (root, cache_dir) = (place.path().join("project"), Some(place.path().join("cache")));
        self.lay_out(archive, &root).map_err(unwritten)?;
        let answers = Self::open(root, Options { cache_dir, ..Options::default() })?.execute(
            &program,
            &Request::default(),
            None,
        )?;
        let failures = answers.into_iter().map(|answer| match answer.fault {
            Some(fault) => Err(*fault),
            None => Ok(archive.differences(&answer)),
        });
        let failures: Vec<_> = failures.flatten_ok().try_collect()?;
        Ok(failures
            .into_iter()
            .sorted()
            .map(|(line, text)| format!("{}:{line}: {text}", archive.script.name))
            .collect())
    }

    /// The project's settings and frameworks hold for an example too, unless it has its own.
    fn lay_out(&self, archive: &Archive, root: &Path) -> io::Result<()> {
        let write = |path: &Path, text: &str| {
            fs::create_dir_all(root.join(path).parent().unwrap_or(root))?;
            fs::write(root.join(path), text)
        };
        let frameworks = files_under(&self.root().join(PROJECT_FOLDER).join("frameworks"));
        for path in frameworks.chain([self.root().join("tql.toml")]) {
            let path = path.strip_prefix(self.root()).unwrap_or(&path);
            crate::workspace::read_text(self.root(), path).ok().map(|text| write(path, &text)).transpose()?;
        }
        archive.files.iter().try_for_each(|(path, (text, _))| write(Path::new(path), text))
    }
}

fn files_under(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkBuilder::new(folder).standard_filters(false).build().flatten();
    entries.map(ignore::DirEntry::into_path).filter(|path| path.is_file()).sorted()
}

impl<'s> Archive<'s> {
    fn read(script: &'s Script) -> Result<Self, Diagnostic> {
        static MARK: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\btql:\s*(expect|ok)\(([^)]*)\)").expect("the regex is valid"));
        let (mut archive, mut current) = (Self { script, files: BTreeMap::new(), marks: Vec::new() }, None);
        let offset = |part: &str| part.as_ptr().addr() - script.text.as_ptr().addr();
        let refuse = |part: &str, why: &str| {
            Diagnostic::new(Code::Syntax, why).at(script, offset(part)..offset(part) + part.len())
        };
        for (line, number) in script.text.lines().zip(1..) {
            if let Some(path) =
                line.trim_end().strip_prefix("-- ").and_then(|rest| rest.strip_suffix(" --")).map(str::trim)
            {
                let is_plain = |part| matches!(part, Component::Normal(name) if !name.eq_ignore_ascii_case(".git"));
                if path.is_empty() || path.contains([':', '\\']) || !Path::new(path).components().all(is_plain) {
                    return Err(refuse(line, "an example's file needs a plain path, such as `src/a.py`"));
                }
                if archive.files.insert(path, (String::new(), number)).is_some() {
                    return Err(refuse(line, "this file is given twice"));
                }
                current = Some(path);
                continue;
            }
            for found in MARK.captures_iter(line) {
                let is_alone = !line[..found.get_match().start()].contains(char::is_alphanumeric);
                let lines = current.map(|_| [number, number + u32::from(is_alone)]);
                let rules = found.get(2).into_iter().flat_map(|names| names.as_str().split(',')).map(str::trim);
                archive.marks.extend(rules.map(|rule| Mark {
                    rule,
                    is_expected: &found[1] == "expect",
                    lines,
                    offset: offset(rule),
                }));
            }
            // A rule that searches text must not find the marks.
            let text = current.and_then(|path| archive.files.get_mut(path));
            text.into_iter().for_each(|(text, _)| text.extend([&MARK.replace_all(line, ""), "\n"]));
        }
        if archive.files.is_empty() || archive.marks.is_empty() {
            let error = Diagnostic::new(Code::NoMatch, format!("{} tests nothing", script.name));
            return Err(error.hint("start each file with `-- path --`, and mark findings with `tql: expect(rule)`"));
        }
        Ok(archive)
    }

    /// By the archive's line, where a rule's findings and its marks differ.
    fn differences(&self, answer: &Answer) -> Vec<(u32, String)> {
        let rule = answer.rule.as_ref().map_or("", |rule| &rule.name);
        let line = |place: &crate::answer::Place| Some(self.files.get(place.file.as_str())?.1 + place.line.max(1));
        let found = answer.rows.iter().map(|row| (row.place().and_then(line), row)).collect_vec();
        let expected = self.marks.iter().filter(|mark| mark.rule == rule && mark.is_expected).collect_vec();
        let covers = |mark: &Mark, line: Option<u32>| match mark.lines.zip(line) {
            Some((lines, line)) => lines.contains(&line),
            None => mark.lines.is_none() && line.is_none(),
        };
        let missed = expected.iter().filter(|mark| !found.iter().any(|(line, _)| covers(mark, *line)));
        let missed =
            missed.map(|mark| (mark.lines.map_or(1, |lines| lines[0]), format!("`{rule}` finds nothing here")));
        let noisy = found.iter().filter(|(line, _)| !expected.iter().any(|mark| covers(mark, *line)));
        let noisy = noisy.map(|(line, row)| {
            (line.unwrap_or(1), format!("`{rule}` finds what is not expected: {}", row.finding_key()))
        });
        missed.chain(noisy).collect()
    }
}
