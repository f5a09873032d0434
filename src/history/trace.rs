//! Follows symbols back through the commits, from each version of their file to the one that it was made from.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::diff::{DiffReader, Diffs, Fate};
use super::languages::Languages;
use super::layout::{FILE, SymbolKey};
use super::log::{FileChange, Log, Version};
use super::repository::Repository;
use super::{Depth, Error, Question};
use crate::model::Cancel;

/// In a commit that edits more files than this, a new symbol is not looked for in the others.
const MOVE_SEARCH_LIMIT: usize = 100;

/// A commit's position in the log, and a file's position among its changes.
type Spot = (usize, usize);

/// A symbol being followed: its key in the version at hand, and the caller's number for it.
pub type Followed = (SymbolKey, usize);

/// Symbols to follow from one version of a file, through the commits from position `from` on.
pub struct Trail<'a> {
    pub version: &'a Version,
    pub from: usize,
    pub symbols: Vec<Followed>,
}

/// A symbol that a commit added to a file, perhaps by moving it there.
struct Birth {
    commit: usize,
    fingerprint: u64,
    number: usize,
}

/// The numbers of symbols, each with the position of a commit that changed it.
type Touches = Vec<(usize, usize)>;

pub struct Tracer<'a> {
    repository: &'a Repository,
    languages: &'a Languages,
    log: &'a Log,
    diffs: &'a Diffs,
    since: u64,
    depth: Depth,
    cancel: &'a Cancel,
    /// The commits in the window that gave rise to each version, newest first.
    makers: FxHashMap<&'a Version, Vec<Spot>>,
}

impl<'a> Tracer<'a> {
    pub fn new(
        repository: &'a Repository,
        languages: &'a Languages,
        log: &'a Log,
        diffs: &'a Diffs,
        since: u64,
        Question { depth, cancel, .. }: Question<'a>,
    ) -> Self {
        let mut makers = FxHashMap::<_, Vec<_>>::default();
        for (at, commit) in log.commits.iter().enumerate().filter(|(_, commit)| commit.latest >= since) {
            for (file, change) in commit.changes.iter().enumerate() {
                change.after.iter().for_each(|version| makers.entry(version).or_default().push((at, file)));
            }
        }
        Self { repository, languages, log, diffs, since, depth, cancel, makers }
    }

    /// Every change to the symbols of the trails, by symbol and then newest first.
    pub fn trace(&self, mut trails: Vec<Trail<'a>>) -> Result<Touches, Error> {
        let mut touches = Vec::new();
        while !trails.is_empty() {
            self.cancel.begin("tracing", trails.len(), "files through history");
            let walks = trails.into_par_iter().map(|trail| self.walk(trail)).inspect(|_| self.cancel.advance(1));
            let walks: Vec<_> = walks.collect::<Result<_, _>>()?;
            let (found, births): (Vec<_>, Vec<_>) = walks.into_iter().unzip();
            let births = births.into_iter().flatten().into_group_map_by(|birth| birth.commit);
            self.cancel.begin("looking for moved code in", births.len(), "commits");
            let moves = births.into_par_iter().map(|(at, births)| self.find_moves(at, births));
            let moves: Vec<_> = moves.inspect(|_| self.cancel.advance(1)).collect::<Result<_, _>>()?;
            let (written, moved): (Vec<_>, Vec<_>) = moves.into_iter().unzip();
            touches.extend(found.into_iter().chain(written).flatten());
            trails = moved.into_iter().flatten().collect();
        }
        // A backdated commit is passed through, to reach the newer ones behind it.
        touches.retain(|&(_, at)| self.log.commits[at].time >= self.since);
        touches.sort_unstable();
        touches.dedup();
        Ok(touches)
    }

    /// Follows the symbols as long as they stay in their file, whatever its name.
    fn walk(&self, trail: Trail<'a>) -> Result<(Touches, Vec<Birth>), Error> {
        let (mut touches, mut births) = (Vec::new(), Vec::new());
        let mut reader = self.reader();
        let mut queue = BTreeMap::new();
        self.enqueue(&mut queue, trail);
        while let Some(((at, file), symbols)) = queue.pop_first() {
            let commit = &self.log.commits[at];
            if commit.is_boundary {
                return Err(Error::Shallow(self.repository.fetch()?));
            }
            if self.cancel.is_cancelled() {
                return Err(Error::Cancelled);
            }
            let change = &commit.changes[file];
            let parents = if change.before.is_empty() { vec![None] } else { change.before.iter().map(Some).collect() };
            let fates: Vec<_> = parents.iter().map(|old| fates(&mut reader, *old, change, &symbols)).try_collect()?;

            let mut onward = vec![Vec::new(); parents.len()];
            for (nth, &(key, number)) in symbols.iter().enumerate() {
                let fates = fates.iter().map(|fates| fates[nth]).collect_vec();
                // A merge that took a symbol from one side as it was did not change it, and that side has its past.
                if let Some(side) = fates.iter().position(|fate| matches!(fate, Fate::Kept(_)))
                    && let Fate::Kept(former) = fates[side]
                {
                    onward[side].push((former, number));
                    continue;
                }
                match fates[..] {
                    [Fate::Born(fingerprint)] if key != FILE => births.push(Birth { commit: at, fingerprint, number }),
                    // Joining the edits of two branches is not a third one.
                    _ if commit.is_merge && fates.iter().all(|fate| matches!(fate, Fate::Edited(_))) => {}
                    _ => touches.push((number, at)),
                }
                let is_done = self.depth == Depth::Latest
                    && commit.time == commit.latest
                    && touches.last() == Some(&(number, at));
                for (side, fate) in fates.into_iter().enumerate().filter(|_| !is_done) {
                    if let Fate::Edited(former) = fate {
                        onward[side].push((former, number));
                    }
                }
            }
            for (version, symbols) in change.before.iter().zip(onward) {
                self.enqueue(&mut queue, Trail { version, from: at + 1, symbols });
            }
        }
        Ok((touches, births))
    }

    fn reader(&self) -> DiffReader<'a> {
        DiffReader::new(self.repository, self.languages, self.diffs)
    }

    /// Hands the symbols to the commit that made their version. There is none if that lies before the window.
    fn enqueue(&self, queue: &mut BTreeMap<Spot, Vec<Followed>>, trail: Trail<'_>) {
        let maker = self.makers.get(trail.version).and_then(|spots| spots.iter().find(|spot| spot.0 >= trail.from));
        if let Some(&spot) = maker.filter(|_| !trail.symbols.is_empty()) {
            let symbols = queue.entry(spot).or_default();
            symbols.extend(trail.symbols);
            symbols.sort_unstable();
            symbols.dedup();
        }
    }

    /// Parts the symbols that a commit wrote from those that it took, unchanged, out of another file.
    fn find_moves(&self, at: usize, mut births: Vec<Birth>) -> Result<(Touches, Vec<Trail<'a>>), Error> {
        let commit = &self.log.commits[at];
        let is_source = |old: &Version| self.languages.suggests_source(&old.path);
        let edited = commit.changes.iter().filter(|change| change.before.first().is_some_and(is_source)).collect_vec();
        let mut trails = Vec::new();
        for change in if edited.len() <= MOVE_SEARCH_LIMIT { edited } else { Vec::new() } {
            let version = &change.before[0];
            let diff = self.reader().diff(Some(version), change.after.as_ref())?;
            let moved = births.extract_if(.., |birth| diff.gone.contains_key(&birth.fingerprint));
            let symbols = moved.map(|birth| (diff.gone[&birth.fingerprint], birth.number)).collect_vec();
            trails.extend((!symbols.is_empty()).then_some(Trail { version, from: at + 1, symbols }));
        }
        Ok((births.into_iter().map(|birth| (birth.number, at)).collect(), trails))
    }
}

/// The fate of each symbol, seen from one parent. The file's own takes no parsing.
fn fates(
    reader: &mut DiffReader<'_>,
    old: Option<&Version>,
    change: &FileChange,
    symbols: &[Followed],
) -> Result<Vec<Fate>, Error> {
    let new = change.after.as_ref();
    let diff = if symbols.iter().all(|&(key, _)| key == FILE) { Default::default() } else { reader.diff(old, new)? };
    let file = match old {
        None => Fate::Born(0),
        Some(old) if new.is_some_and(|new| new.blob == old.blob) => Fate::Kept(FILE),
        Some(_) => Fate::Edited(FILE),
    };
    Ok(symbols.iter().map(|&(key, _)| if key == FILE { file } else { diff.fate(key) }).collect())
}
