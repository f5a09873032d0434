//! Runs git's plumbing so that a repository's settings can neither start a program nor reach the network.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Output, Stdio};
use std::sync::{Mutex, PoisonError};
use std::thread;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Error;
use crate::workspace::MAX_FILE_SIZE;

/// Plumbing has no pager, hooks, editor or signature display. These settings are the other ways to run a program.
const SETTINGS: [&str; 2] = ["core.fsmonitor=", "log.showSignature=false"];

/// The options that every command which compares files takes, so that it prints only ids and paths.
pub const RAW_DIFF: [&str; 5] = ["--raw", "-z", "--no-abbrev", "--no-ext-diff", "--no-textconv"];

/// Hooks export these, and they would point every command at one repository.
pub const LOCATIONS: [&str; 6] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_CONFIG"];

/// The name of a git object, under SHA-1 or SHA-256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ObjectId {
    bytes: [u8; 32],
    length: u8,
}

impl ObjectId {
    /// Nothing for text that is no id, or for the zeros by which git says "no object".
    pub fn parse(hex: &[u8]) -> Option<Self> {
        let hex = hex.trim_ascii();
        let digit = |byte: u8| char::from(byte).to_digit(16).map(|digit| digit as u8);
        let mut id = Self { bytes: [0; 32], length: matches!(hex.len(), 40 | 64).then_some(hex.len() as u8 / 2)? };
        for (byte, pair) in id.bytes.iter_mut().zip(hex.chunks_exact(2)) {
            *byte = digit(pair[0])? << 4 | digit(pair[1])?;
        }
        (id.bytes != [0; 32]).then_some(id)
    }
}

impl fmt::Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.bytes.iter().take(self.length.into()).try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

/// The git program, at the top of one work tree.
pub struct Git {
    top: PathBuf,
    idle_readers: Mutex<Vec<BlobReader>>,
}

impl Git {
    pub fn new(top: PathBuf) -> Self {
        Self { top, idle_readers: Mutex::default() }
    }

    pub fn top(&self) -> &Path {
        &self.top
    }

    /// The output of a command that has to succeed.
    pub fn run(&self, args: &[&str]) -> Result<Vec<u8>, Error> {
        self.feed(args, b"")
    }

    /// The same, with `input` on its standard input.
    pub fn feed(&self, args: &[&str], input: &[u8]) -> Result<Vec<u8>, Error> {
        let output = self.output(args, input)?;
        if output.status.success() { Ok(output.stdout) } else { Err(failure(&output)) }
    }

    /// The output of a command that says "no such thing" by exit code 1.
    pub fn ask(&self, args: &[&str]) -> Result<Option<Vec<u8>>, Error> {
        let output = self.output(args, b"")?;
        match output.status.code() {
            Some(0) => Ok(Some(output.stdout)),
            Some(1) => Ok(None),
            _ => Err(failure(&output)),
        }
    }

    /// Runs a command that looks at the work tree, where git would pass files through the configured filters.
    pub fn run_unfiltered(&self, args: &[&str]) -> Result<Vec<u8>, Error> {
        let names = self.ask(&["config", "-z", "--name-only", "--get-regexp", r"^filter\."])?.unwrap_or_default();
        let mut overrides = Vec::new();
        for name in records(&names) {
            // `-c` ends the name at the first `=`, so it could not switch such a filter off.
            let name = str::from_utf8(name).ok().filter(|name| !name.contains('='));
            let name = name.ok_or_else(|| Error::Git("a filter in git's settings has an unusable name".into()))?;
            overrides.extend(["-c".to_owned(), format!("{name}=")]);
        }
        self.run(&overrides.iter().map(String::as_str).chain(args.iter().copied()).collect::<Vec<_>>())
    }

    /// The commit that a user's text names, if any.
    pub fn commit(&self, name: &str) -> Result<Option<ObjectId>, Error> {
        // No ref starts with a dash, and git would read one as an option.
        if name.starts_with('-') || name.contains(char::is_control) {
            return Ok(None);
        }
        let found = self.ask(&["rev-parse", "--verify", "--quiet", &format!("{name}^{{commit}}")])?;
        Ok(found.and_then(|hex| ObjectId::parse(&hex)))
    }

    /// The last commit that two have in common, if any.
    pub fn merge_base(&self, one: ObjectId, other: ObjectId) -> Result<Option<ObjectId>, Error> {
        if one == other {
            return Ok(Some(one));
        }
        Ok(self.ask(&["merge-base", &one.to_string(), &other.to_string()])?.and_then(|hex| ObjectId::parse(&hex)))
    }

    /// The id that the one object which `args` describe would have. Nothing is written.
    pub fn hash(&self, args: &[&str]) -> Result<ObjectId, Error> {
        let hex = self.run(&[&["hash-object", "--no-filters"], args].concat())?;
        ObjectId::parse(&hex).ok_or_else(|| Error::Git("hash-object gave no id".into()))
    }

    /// The name and value of each setting whose name matches.
    pub fn settings(&self, pattern: &str) -> Result<Vec<(String, String)>, Error> {
        let listing = self.ask(&["config", "-z", "--type=path", "--get-regexp", pattern])?.unwrap_or_default();
        let setting = |record| {
            let (name, value) = str::from_utf8(record).ok()?.split_once('\n')?;
            Some((name.to_owned(), value.to_owned()))
        };
        Ok(records(&listing).filter_map(setting).collect())
    }

    /// The size of each blob.
    pub fn sizes(&self, blobs: impl Iterator<Item = ObjectId>) -> Result<FxHashMap<ObjectId, u64>, Error> {
        let ids: String = blobs.map(|id| format!("{id}\n")).collect();
        let listing = self.feed(&["cat-file", "--batch-check=%(objectname) %(objectsize)"], ids.as_bytes())?;
        let size = |line: &str| {
            line.split_once(' ').and_then(|(id, size)| ObjectId::parse(id.as_bytes()).zip(size.parse().ok()))
        };
        String::from_utf8_lossy(&listing).lines().map(size).collect::<Option<_>>().ok_or(Error::MissingObjects)
    }

    /// A blob as it is stored, unless it is larger than a source file may be.
    pub fn blob(&self, id: ObjectId) -> Result<Option<Vec<u8>>, Error> {
        let idle = || self.idle_readers.lock().unwrap_or_else(PoisonError::into_inner);
        let reader = idle().pop();
        let mut reader = reader.map_or_else(|| BlobReader::start(self), Ok)?;
        let blob = reader.read(id).map_err(|_| Error::MissingObjects)?;
        idle().push(reader);
        Ok(blob)
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.arg("-C").arg(&self.top).args(["--work-tree=.", "--no-pager", "--literal-pathspecs"]);
        command.args(SETTINGS.into_iter().flat_map(|setting| ["-c", setting])).args(args);
        for name in LOCATIONS {
            command.env_remove(name);
        }
        // A partial clone fetches what it lacks. Before git 2.45, only an empty list of protocols stops that.
        command.envs([("GIT_NO_LAZY_FETCH", "1"), ("GIT_ALLOW_PROTOCOL", "none"), ("GIT_OPTIONAL_LOCKS", "0")]);
        command.env("LC_ALL", "C").stdin(Stdio::piped()).stdout(Stdio::piped());
        command
    }

    fn output(&self, args: &[&str], input: &[u8]) -> Result<Output, Error> {
        let mut command = self.command(args);
        let mut child = command.env("GIT_FLUSH", "0").stderr(Stdio::piped()).spawn().map_err(Error::NoGit)?;
        let stdin = child.stdin.take();
        thread::scope(|scope| {
            // Writing fails only if git has ended, and then its status says why.
            scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
            child.wait_with_output().map_err(Error::NoGit)
        })
    }
}

/// The parts of `-z` output.
pub fn records(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|&byte| byte == 0).filter(|record| !record.is_empty())
}

fn failure(output: &Output) -> Error {
    let message = String::from_utf8_lossy(&output.stderr);
    if ["lazy fetch", "promisor", "unable to read"].iter().any(|sign| message.contains(sign)) {
        Error::MissingObjects
    } else {
        Error::Git(message.trim().trim_start_matches("fatal: ").to_owned())
    }
}

/// A running `git cat-file --batch`.
struct BlobReader {
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl BlobReader {
    fn start(git: &Git) -> Result<Self, Error> {
        let mut child = git.command(&["cat-file", "--batch"]).stderr(Stdio::null()).spawn().map_err(Error::NoGit)?;
        let (requests, replies) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        Ok(Self { child, requests, replies: BufReader::new(replies) })
    }

    fn read(&mut self, id: ObjectId) -> io::Result<Option<Vec<u8>>> {
        self.requests.write_all(format!("{id}\n").as_bytes())?;
        let mut header = String::new();
        self.replies.read_line(&mut header)?;
        let size = header.split_whitespace().nth(2).and_then(|size| size.parse::<u64>().ok());
        let size = size.ok_or(io::ErrorKind::NotFound)?;
        // A line break follows the content.
        if size > MAX_FILE_SIZE {
            return io::copy(&mut self.replies.by_ref().take(size + 1), &mut io::sink()).map(|_| None);
        }
        let mut content = vec![0; size as usize + 1];
        self.replies.read_exact(&mut content)?;
        content.pop();
        Ok(Some(content))
    }
}

impl Drop for BlobReader {
    fn drop(&mut self) {
        // It only reads, so nothing is lost, and either call fails only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
