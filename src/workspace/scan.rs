//! Listing the project's files, on all cores.

use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use rayon::Scope;

use super::rules::{self, Admits, Consulted, Rules};
use super::tree::{Child, Node};
use super::{Config, Remember, SourceTree, Stamp, Watcher, formats, join, stamp};
use crate::model::{Cancel, Reason};

/// A file that may be worth reading.
#[derive(Debug)]
pub struct Entry {
    pub path: String,
    pub size: u64,
    /// None while the file is too new for its stamp to prove anything.
    pub stamp: Option<Stamp>,
}

/// All that is now in some parts of the project.
#[derive(Debug, Default)]
pub struct Scan {
    /// The files and folders that were looked at, none inside another. The empty path is the root.
    pub scopes: Vec<String>,
    /// In path order.
    pub entries: Vec<Entry>,
    /// Paths, with a closing `/` for folders, and why they were passed over.
    pub skipped: Vec<(String, Reason)>,
}

impl Scan {
    pub fn is_whole(&self) -> bool {
        self.scopes == [""]
    }
}

/// What to list.
pub struct Scanner<'a> {
    pub tree: &'a SourceTree,
    pub config: &'a Config,
    /// Whether the file at a path matters, be it excluded or not.
    pub wanted: &'a (dyn Fn(&str) -> bool + Sync),
    /// Whether its path says that a file is in a language.
    pub is_source: &'a (dyn Fn(&str) -> bool + Sync),
    /// Keeps the list of what git tracks, so that git runs only when its index has changed.
    pub remember: Remember<'a>,
    /// Cuts a scan short, and its result is then of no use.
    pub cancel: &'a Cancel,
}

/// A path to look at again, and the rules of the folder that it is in.
pub(super) type Dirty = (String, Arc<Rules>);

impl Scanner<'_> {
    /// Lists the whole project, and has `watcher` watch it.
    pub fn scan(&self, mut watcher: Option<&mut Watcher>) -> io::Result<Scan> {
        fs::read_dir(self.tree.root())?;
        if let Some(watcher) = &mut watcher {
            watcher.restart(self.tree.root());
        }
        Ok(self.walk(vec![String::new()], watcher, |walk, tasks| {
            let mut found = Found::default();
            let rules = Rules::above(self.tree.root(), &mut found.consulted);
            walk.keep(found);
            walk.folder(tasks, String::new(), rules, Admits::All);
        }))
    }

    /// Lists what changed since the last call, or everything if `watcher` cannot tell.
    pub fn rescan(&self, watcher: &mut Watcher) -> io::Result<Scan> {
        let Some(dirty) = watcher.drain(self.tree.root()) else { return self.scan(Some(watcher)) };
        if dirty.is_empty() {
            return Ok(Scan::default());
        }
        Ok(self.walk(dirty.iter().map(|(path, _)| path.clone()).collect(), Some(watcher), |walk, tasks| {
            let mut found = Found::default();
            for (path, rules) in dirty {
                if let Ok(metadata) = self.tree.root().join(&path).symlink_metadata() {
                    walk.entry(tasks, path, metadata.file_type().into(), || Ok(metadata), &rules, &mut found);
                }
            }
            walk.keep(found);
        }))
    }

    fn walk(
        &self,
        scopes: Vec<String>,
        watcher: Option<&mut Watcher>,
        start: impl for<'w> FnOnce(&'w Walk, &Scope<'w>) + Send,
    ) -> Scan {
        let walk = Walk { scanner: self, watcher: watcher.as_deref(), now: SystemTime::now(), found: Mutex::default() };
        rayon::scope(|tasks| start(&walk, tasks));
        let Found { mut entries, skipped, consulted } = walk.found.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some(watcher) = watcher {
            watcher.poll_too(consulted);
        }
        entries.sort_unstable_by(|left, right| left.path.cmp(&right.path));
        Scan { scopes, entries, skipped }
    }
}

#[derive(Default)]
struct Found {
    entries: Vec<Entry>,
    skipped: Vec<(String, Reason)>,
    consulted: Consulted,
}

struct Walk<'a> {
    scanner: &'a Scanner<'a>,
    watcher: Option<&'a Watcher>,
    now: SystemTime,
    found: Mutex<Found>,
}

impl Walk<'_> {
    fn keep(&self, Found { entries, skipped, consulted }: Found) {
        let mut all = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        all.entries.extend(entries);
        all.skipped.extend(skipped);
        all.consulted.extend(consulted);
    }

    fn folder<'w>(&'w self, tasks: &Scope<'w>, path: String, outer: Arc<Rules>, admits: Admits) {
        let mut found = Found::default();
        match self.list(tasks, &path, outer, admits, &mut found) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                found.skipped.push((path + "/", Reason::Failed(error.kind().to_string())))
            }
            _ => {}
        }
        self.keep(found);
    }

    fn list<'w>(
        &'w self,
        tasks: &Scope<'w>,
        path: &str,
        outer: Arc<Rules>,
        admits: Admits,
        found: &mut Found,
    ) -> io::Result<()> {
        let Scanner { tree, config, cancel, .. } = self.scanner;
        let folder = tree.root().join(path);
        // Watching first leaves no moment in which a change is neither listed nor reported.
        let watch = self.watcher.and_then(|watcher| watcher.add(&folder));
        let mut entries = tree.list(path)?;
        let has = |wanted: &str| entries.iter().any(|child| child.name == wanted);
        // Git's patterns are about the files on disk, so they are today's for any commit.
        let has_rules = |name: &str| has(name) || name == ".gitignore" && tree.commits().is_some();
        let patterns = |file: &Path| match join(path, ".ignore") {
            own if file.ends_with(".ignore") && tree.blob(&own).is_some() => {
                rules::patterns_in(&tree.read(&own).unwrap_or_default())
            }
            _ => rules::read_patterns(file),
        };

        let is_chosen = path.is_empty() || config.names(path);
        let foreign = if is_chosen { None } else { outer.foreign(&folder, has) };
        found.skipped.extend(foreign.clone().map(|why| (format!("{path}/"), why)));
        let admits = match admits {
            _ if is_chosen => Admits::All,
            _ if foreign.is_some() => Admits::Named,
            // A submodule goes by its own rules.
            Admits::Tracked if has(".git") => Admits::All,
            admits => admits,
        };
        let mut rules = outer.enter(&folder, has_rules, patterns, &mut found.consulted);
        // Some source archives ignore all that they hold, Debian's of Linux among them. An empty index helps nobody.
        if path.is_empty() && rules.has_catch_all && entries.iter().all(|child| self.leaves_out(child, &rules)) {
            found.skipped.push((".gitignore".to_owned(), Reason::CatchAll));
            let others = |file: &Path| patterns(file).into_iter().filter(|it| !rules::is_catch_all(it)).collect();
            rules = outer.enter(&folder, has, others, &mut found.consulted);
            // The next new file may end this exception, so the watcher has to know.
            Arc::make_mut(&mut rules).has_catch_all = true;
            entries.retain(|child| child.name != ".gitignore");
        }
        if rules.admits != admits {
            Arc::make_mut(&mut rules).admits = admits;
        }
        if let Some(watch) = watch {
            watch.covers(path, &rules);
        }
        for Child { name, node, on_disk } in entries.iter().take_while(|_| !cancel.is_cancelled()) {
            let (Some(name), Some(node)) = (name.to_str(), *node) else {
                let (path, place) = (join(path, &name.to_string_lossy()), folder.join(name));
                if rules.admit(&place, place.is_dir()) == Admits::All
                    && (place.is_dir() || (self.scanner.wanted)(&path))
                {
                    found.skipped.push((path, Reason::OddName));
                }
                continue;
            };
            let metadata = || on_disk.as_ref().ok_or(ErrorKind::NotFound)?.metadata();
            self.entry(tasks, join(path, name), node, metadata, &rules, found);
        }
        Ok(())
    }

    /// Whether an entry of the root adds nothing under `rules`.
    fn leaves_out(&self, child: &Child, rules: &Rules) -> bool {
        let (Some(name), Some(node)) = (child.name.to_str(), child.node) else { return true };
        let is_candidate = self.matters(name, node) && (node == Node::Folder || (self.scanner.is_source)(name));
        !is_candidate || rules.admit(&self.scanner.tree.root().join(name), node == Node::Folder) != Admits::All
    }

    fn matters(&self, path: &str, node: Node) -> bool {
        let Scanner { tree, config, wanted, .. } = self.scanner;
        let is_candidate =
            node == Node::Folder || wanted(path) || node == Node::Link && tree.root().join(path).is_dir();
        is_candidate
            && !rules::is_version_control(path.rsplit('/').next().unwrap_or(path))
            && (node == Node::File || !config.excludes(path, node == Node::Folder))
    }

    fn entry<'w>(
        &'w self,
        tasks: &Scope<'w>,
        path: String,
        node: Node,
        metadata: impl FnOnce() -> io::Result<Metadata>,
        rules: &Arc<Rules>,
        found: &mut Found,
    ) {
        let Scanner { tree, config, remember, .. } = self.scanner;
        if !self.matters(&path, node) {
            return;
        }
        let (absolute, is_folder) = (tree.root().join(&path), node == Node::Folder);
        let (admits, is_unsure) = match rules.admit(&absolute, is_folder) {
            Admits::Tracked if tree.holds_blob(&path) => (Admits::Tracked, false),
            Admits::Tracked => match rules.tracks(&absolute, *remember) {
                Some(true) => (Admits::Tracked, false),
                answer => (Admits::Named, answer.is_none()),
            },
            admits => (admits, false),
        };
        if admits == Admits::Named && !config.names_within(&path) {
            let path = if is_folder { path + "/" } else { path };
            return found.skipped.extend(is_unsure.then_some((path, Reason::NoGit)));
        }
        if is_folder {
            let rules = rules.clone();
            return tasks.spawn(move |tasks| self.folder(tasks, path, rules, admits));
        }
        if node != Node::File {
            return found.skipped.push((path, if node == Node::Link { Reason::Link } else { Reason::Special }));
        }
        if formats::has_secret_name(&path) {
            return found.skipped.push((path, Reason::Credentials));
        }
        if let Some(blob) = tree.blob(&path) {
            return found.entries.push(Entry { path, size: blob.size, stamp: Some(blob.stamp) });
        }
        match metadata() {
            Ok(metadata) => {
                if let Some(watcher) = self.watcher.filter(|_| stamp::has_other_names(&metadata)) {
                    watcher.give_up("a file has hard links");
                }
                found.entries.push(Entry { path, size: metadata.len(), stamp: Stamp::settled(&metadata, self.now) });
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => found.skipped.push((path, Reason::Failed(error.kind().to_string()))),
        }
    }
}
