//! What `search` and `explore` cost on a warm MCP server, beside `git status` in the same repository.
//!
//! `cargo bench --bench reading -- FOLDER`
//!
//! The questions are the documentation of the project's most used functions. Each is asked once.

#[path = "support/server.rs"]
mod server;
mod support;

use std::process::Command;

use serde_json::Value;
use server::{Server, tql};
use support::{arguments, folder, median, time};

const ROUNDS: usize = 41;

fn main() {
    let [root] = &arguments()[..] else { return println!("usage: cargo bench --bench reading -- FOLDER") };
    let root = folder(root);
    let documented = format!(".function[doc]:not(:test) | sort(by=fan_in) | take({ROUNDS}) | select(doc)");
    let docs = tql(&root).args(["query", &documented, "--format", "jsonl"]).output().unwrap().stdout;
    let docs: Vec<Value> = serde_json::Deserializer::from_slice(&docs).into_iter().map(Result::unwrap).collect();
    let questions = docs.iter().map(|row| {
        let words = row["doc"].as_str().unwrap().split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.take(6).collect::<Vec<_>>().join(" ")
    });

    let mut server = Server::start(&root);
    let first = time(|| drop(server.query("search('first')")));
    let rounds: Vec<_> = questions
        .map(|question| {
            let mut status = Command::new("git");
            status.arg("-C").arg(&root).args(["status", "--short"]);
            [
                time(|| assert!(status.output().unwrap().status.success(), "the folder is no git repository")),
                time(|| drop(server.query(&format!("search('{question}') | take(20)")))),
                time(|| drop(server.query(&format!("explore('{question}')")))),
            ]
        })
        .collect();
    let [status, search, explore] = [0, 1, 2].map(|column| median(rounds.iter().map(|round| round[column])));
    for (what, time) in [("git status", status), ("first search", first), ("search", search), ("explore", explore)] {
        println!("{what:14} {time:>9.2?} {:6.2} times", time.div_duration_f64(status));
    }
}
