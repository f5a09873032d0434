//! The binary, as a command and as a warm MCP server.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

pub fn tql(root: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tql"));
    command.arg("-C").arg(root);
    command
}

pub struct Server {
    process: Child,
    replies: BufReader<ChildStdout>,
    requests: u32,
}

impl Server {
    pub fn start(root: &Path) -> Self {
        let mut process = tql(root).arg("mcp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut server = Self { replies: BufReader::new(process.stdout.take().unwrap()), process, requests: 0 };
        let client = json!({"name": "bench", "version": "1"});
        server.ask("initialize", json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}));
        server.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        server
    }

    pub fn query(&mut self, text: &str) -> Value {
        let result = self.ask("tools/call", json!({"name": "query", "arguments": {"tql": text}}));
        assert_ne!(result["isError"], true, "{result}");
        result
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.requests += 1;
        self.send(json!({"jsonrpc": "2.0", "id": self.requests, "method": method, "params": params}));
        let mut replies =
            (&mut self.replies).lines().map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
        replies.find(|reply| reply["id"] == self.requests).expect("the server ended")["result"].take()
    }

    fn send(&mut self, message: Value) {
        self.process.stdin.as_mut().unwrap().write_all(format!("{message}\n").as_bytes()).unwrap();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // `wait` closes the server's input, which ends it.
        self.process.wait().unwrap();
    }
}
