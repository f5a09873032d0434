//! What a point query and an edit cost in a large project, beside a small one. Both go through the binary.
//!
//! `cargo bench --bench scale -- FOLDER FILE:LINE FOLDER FILE:LINE`
//!
//! Each `FILE:LINE` is a whole statement with a call, in a function's body. The query asks for the function's callers.
//! The edit repeats the statement, and the file is put back at the end. Indexes go to the usual cache, and are reused.

#[path = "support/server.rs"]
mod server;
mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;
use server::{Server, tql};
use support::{arguments, folder, median, time};

const ROUNDS: usize = 21;

fn main() {
    let [small, small_place, large, large_place] = &arguments()[..] else {
        return println!("usage: cargo bench --bench scale -- FOLDER FILE:LINE FOLDER FILE:LINE");
    };
    let (small, large) = (measure(&folder(small), small_place), measure(&folder(large), large_place));
    let rows = ["frozen query, whole process", "query with a scan, whole process", "edit to fresh answer, over MCP"];
    for ((what, small), large) in rows.into_iter().zip(small).zip(large) {
        println!("{what:34} {small:>9.2?} {large:>9.2?} {:6.2} times", large.div_duration_f64(small));
    }
}

fn measure(root: &Path, place: &str) -> [Duration; 3] {
    let function: Value = serde_json::from_slice(&query(root, &format!("at({place:?})"), &[])).expect("one function");
    let selector = format!("#{}", function["id"]);
    let point = format!("{selector} | callers | take(20)");
    let [frozen, scanned] =
        [&["--frozen"][..], &[]].map(|flags| median((0..ROUNDS).map(|_| time(|| drop(query(root, &point, flags))))));

    let (file, line) = place.rsplit_once(':').expect("FILE:LINE");
    let original = Original { text: fs::read_to_string(root.join(file)).unwrap(), path: root.join(file) };
    let mut lines: Vec<_> = original.text.split_inclusive('\n').collect();
    let line = line.parse::<usize>().expect("FILE:LINE") - 1;
    let mut server = Server::start(root);
    let count = format!("sites(from={selector}, min_confidence=0) | count");
    let mut answer = server.query(&count);
    let edits = (0..ROUNDS).map(|_| {
        lines.insert(line, lines[line]);
        time(|| {
            fs::write(&original.path, lines.concat()).unwrap();
            let before = std::mem::replace(&mut answer, server.query(&count));
            assert_ne!(answer, before, "the answer is stale, or the statement uses no name");
        })
    });
    [frozen, scanned, median(edits)]
}

fn query(root: &Path, text: &str, flags: &[&str]) -> Vec<u8> {
    let output = tql(root).args(["query", text, "--format", "jsonl"]).args(flags).output().unwrap();
    assert!(output.status.success(), "{text}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// Puts a file back when dropped.
struct Original {
    path: PathBuf,
    text: String,
}

impl Drop for Original {
    fn drop(&mut self) {
        fs::write(&self.path, &self.text).unwrap();
    }
}
