//! The subjects of past commits as an index. It is read on a thread of its own, so that no answer waits long for git.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::postings::{Posting, Postings};
use super::segment::{indexed_text, owners};
use super::terms::Tokenizer;
use crate::analysis::Codebase;
use crate::history::{Edit, Error, Recent, Summary, Witnesses};
use crate::snapshot::{FileView, SideCache};

const CACHE: &str = "search-commits";
/// How long after its start an answer still waits for history.
const PATIENCE: Duration = Duration::from_millis(900);
/// In words.
const USUAL_SUBJECT: f32 = 8.0;
/// A commit counts half once so many have followed it.
const HALF_AGE: f32 = 1500.0;

/// The commits behind the graph of the moment.
pub struct Past {
    recent: Recent,
    pub subjects: Arc<Subjects>,
    /// For each path of `subjects`, the place of its file among the graph's.
    pub files: Vec<Option<u32>>,
}

#[derive(Serialize, Deserialize)]
pub struct Subjects {
    /// That of the history.
    identity: u64,
    /// Its documents are the `commits`.
    pub postings: Postings,
    pub commits: Vec<Commit>,
    paths: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Commit {
    /// What each word of its subject counts for. A long subject has many.
    pub brevity: f32,
    /// What it says about each of its files: less if it is old, or if they are many.
    pub weight: f32,
    /// By the number of their path.
    pub edits: Vec<(u32, Edit)>,
}

/// Why history that is there was left out.
#[derive(Clone, Debug)]
pub enum Absence {
    StillReading,
    Unreadable(String),
}

/// History on its way, while other work is done.
pub struct Reading {
    started: Instant,
    early: Result<Option<Arc<Past>>, Absence>,
}

impl Reading {
    pub fn start(code: Codebase<'_>) -> Self {
        let started = Instant::now();
        Self { started, early: past(code, started) }
    }

    /// The history, or why it is left out. Neither, for a project that has none.
    pub fn finish(self, code: Codebase<'_>) -> (Option<Arc<Past>>, Option<Absence>) {
        match self.early.or_else(|_| past(code, self.started + PATIENCE)) {
            Ok(past) => (past, None),
            Err(absence) => (None, Some(absence)),
        }
    }
}

/// The history, if the project has one. Reading it starts if need be, and goes on past the `deadline`.
fn past(code: Codebase<'_>, deadline: Instant) -> Result<Option<Arc<Past>>, Absence> {
    let state = code.memo.get(0, Mutex::<State>::default);
    let mut state = state.lock().unwrap_or_else(PoisonError::into_inner);
    loop {
        if let Some(reader) = &state.reader {
            let outcome = reader.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            if matches!(outcome, Err(RecvTimeoutError::Timeout)) {
                return Err(Absence::StillReading);
            }
            state.reader = None;
            state.last = Some(outcome.map_err(|_| Absence::Unreadable("reading it failed".into()))?);
        }
        match &state.last {
            Some(last) if last.generation == code.graph.generation() && !last.witnesses.have_changed() => {
                return last.past.clone();
            }
            last => {
                let former = last.as_ref().and_then(|last| Some(last.past.as_ref().ok()?.as_ref()?.subjects.clone()));
                state.reader = Some(start(code, former));
            }
        }
    }
}

#[derive(Default)]
struct State {
    reader: Option<Receiver<Outcome>>,
    last: Option<Outcome>,
}

struct Outcome {
    generation: u64,
    witnesses: Witnesses,
    past: Result<Option<Arc<Past>>, Absence>,
}

fn start(code: Codebase<'_>, former: Option<Arc<Subjects>>) -> Receiver<Outcome> {
    let (tree, cache, generation) = (code.tree.clone(), code.cache(), code.graph.generation());
    let paths = code.graph.files().map(|file| file.path().to_owned()).collect_vec();
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let mut witnesses = Witnesses::around(tree.root());
        let past = Recent::open(&tree, &paths).and_then(|(recent, called)| {
            witnesses = called;
            Past::read(recent, former, &cache, &paths)
        });
        let past = match past {
            Ok(past) => Ok(Some(Arc::new(past))),
            Err(Error::NoRepository | Error::NoCommits) => Ok(None),
            Err(error) => Err(Absence::Unreadable(error.to_string())),
        };
        // It fails only if nobody is left to ask.
        sender.send(Outcome { generation, witnesses, past }).ok();
    });
    receiver
}

impl Past {
    /// The files that commits changed together with any of `paths`, each with its share of those commits.
    pub fn changed_with(&self, paths: &FxHashSet<&str>) -> Vec<(&str, f32)> {
        let Subjects { commits, paths: all, .. } = &*self.subjects;
        let is_asked = all.iter().map(|path| paths.contains(path.as_str())).collect_vec();
        // As if one more commit had changed nothing else, so that a single one proves little.
        let (mut total, mut sums) = (1.0, vec![0.0; all.len()]);
        for commit in commits.iter().filter(|commit| commit.edits.iter().any(|&(path, _)| is_asked[path as usize])) {
            total += commit.weight;
            commit.edits.iter().for_each(|&(path, _)| sums[path as usize] += commit.weight);
        }
        all.iter().zip(sums).filter(|(_, sum)| *sum > 0.0).map(|(path, sum)| (path.as_str(), sum / total)).collect()
    }

    /// The places among a file's symbols of those that hold lines which `edit` changed, if any can be told.
    pub fn changed_symbols(&self, code: Codebase<'_>, file: FileView<'_>, edit: Edit) -> Option<Vec<usize>> {
        let text = if file.may_hold_secrets() { None } else { indexed_text(code, file) }?;
        let lines = text.lines().collect_vec();
        let owners = owners(code.graph, file, &lines);
        let changed = self.recent.lines(file.path(), edit, &text)?.into_iter().flatten().map(|line| line as usize);
        let changed = changed.filter(|&line| lines.get(line).is_some_and(|line| !line.trim().is_empty()));
        Some(changed.map(|line| owners[line]).unique().collect_vec()).filter(|changed| !changed.is_empty())
    }

    /// The `paths` are sorted.
    fn read(recent: Recent, former: Option<Arc<Subjects>>, cache: &SideCache, paths: &[String]) -> Result<Self, Error> {
        let is_current = |subjects: &Arc<Subjects>| subjects.identity == recent.identity;
        let subjects = match former.filter(is_current).or_else(|| cache.load(CACHE).filter(is_current)) {
            Some(subjects) => subjects,
            None => {
                let subjects = Arc::new(Subjects::new(recent.identity, recent.read(cache)?));
                cache.store(CACHE, &subjects);
                subjects
            }
        };
        let files = subjects.paths.iter().map(|path| paths.binary_search(path).ok().map(|at| at as u32)).collect();
        Ok(Self { recent, subjects, files })
    }
}

impl Subjects {
    fn new(identity: u64, summaries: Vec<Summary>) -> Self {
        let (mut tokenizer, mut entries) = (Tokenizer::default(), Vec::new());
        let (mut numbers, mut commits) = (FxHashMap::default(), Vec::new());
        for (id, Summary { subject, age, edits }) in (0..).zip(summaries.into_iter().filter(|it| !it.edits.is_empty()))
        {
            let mut keys = Vec::new();
            let length = tokenizer.read(&subject, |key, _| keys.push(key));
            entries.extend(
                keys.into_iter().sorted_unstable().dedup().map(|key| (key, Posting { id, ..Posting::default() })),
            );
            let number = |(path, edit)| {
                let next = numbers.len() as u32;
                (*numbers.entry(path).or_insert(next), edit)
            };
            commits.push(Commit {
                brevity: 2.0 / (1.0 + length as f32 / USUAL_SUBJECT),
                weight: 1.0 / (edits.len() as f32).sqrt() / (1.0 + age as f32 / HALF_AGE),
                edits: edits.into_iter().map(number).collect(),
            });
        }
        let paths = numbers.into_iter().sorted_by_key(|&(_, number)| number).map(|(path, _)| path).collect();
        Self { identity, postings: Postings::new(entries), commits, paths }
    }
}
