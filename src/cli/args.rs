//! The command line's grammar.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};

use super::grammar;
use super::install::Setup;
use crate::engine::Request;
use crate::render::Format;

/// The rows of each answer that people are shown, unless they ask for more.
const TEXT_ROWS: usize = 100;
const PAGE_ROWS: usize = 10_000;

const EXAMPLES: &str = "\
Examples:
  tql query '#save | callers'
  tql query '.function | sort(by=complexity) | take(10)'
  tql query help

Exit codes: 0 it ran, 1 a `deny` rule has findings, 2 it could not run.";

/// Ask questions of a codebase's graph of symbols, calls and imports. With no command, starts the REPL.
#[derive(Parser)]
#[command(name = "tql", version, after_help = EXAMPLES)]
pub struct Cli {
    /// The project's root, or the URL of a git repository [default: the nearest folder above with tql.toml or .git]
    #[arg(short = 'C', long, value_name = "DIR", global = true, display_order = 100)]
    pub root: Option<PathBuf>,
    /// Update the clone of the URL that -C names
    #[arg(long, global = true, display_order = 100)]
    pub fetch: bool,
    /// Answer from the index as it is, without looking for changed files
    #[arg(long, global = true, display_order = 100)]
    pub frozen: bool,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run TQL text
    Query {
        /// One or more statements; the query `help` describes the language
        tql: String,
        #[command(flatten)]
        settings: Settings,
    },
    /// Run script files [default: the rules in .tql/]
    Run {
        files: Vec<PathBuf>,
        /// Accept the findings that this file lists
        #[arg(long, value_name = "FILE")]
        baseline: Option<PathBuf>,
        /// Write the current findings to the baseline
        #[arg(long, requires = "baseline", conflicts_with = "since")]
        update_baseline: bool,
        /// Count only findings that are new since the merge base with this git revision
        #[arg(long, value_name = "REF")]
        since: Option<String>,
        /// Fail on `tql: allow` comments that suppress no finding, instead of noting them
        #[arg(long)]
        deny_unused_allows: bool,
        #[command(flatten)]
        settings: Settings,
    },
    /// Test rules on the examples in .tqltest files [default: those in .tql/]
    Test { files: Vec<PathBuf> },
    /// Start the interactive prompt
    Repl(Settings),
    /// Serve coding agents over MCP, on standard input and output
    Mcp,
    /// Bring the index up to date now; every query does so by itself
    Index,
    /// Show what is indexed, and what was skipped and why
    Status(Settings),
    /// Import per-test coverage, so that `affected` selects tests exactly
    Import {
        /// LCOV with test names, or coverage.py's JSON with contexts
        file: PathBuf,
        /// The test file that produced the report, if the report names no tests
        #[arg(long, value_name = "PATH")]
        test: Option<String>,
    },
    /// Delete the project's index, and its clone if it has a URL
    Clean {
        /// Delete the indexes of all projects
        #[arg(long)]
        all: bool,
    },
    /// Add, list or remove tree-sitter grammars of your own
    #[command(subcommand)]
    Grammar(grammar::Action),
    /// Register the MCP server with coding agents
    Install(Setup),
    /// Remove what `install` added
    Uninstall(Setup),
    /// Check the index, git and the agents' settings
    Doctor,
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// How to run a request and show its answers.
#[derive(Args, Clone, Default)]
pub struct Settings {
    #[arg(short, long, value_enum, default_value_t)]
    pub format: Format,
    /// The most rows of each result, or 0 for all [default: 100 for text, 10000 for html, else all]
    #[arg(short = 'n', long, value_name = "N")]
    pub limit: Option<usize>,
    /// Bind $NAME to a value, which is never read as TQL
    #[arg(long = "arg", value_name = "NAME=VALUE", value_parser = binding)]
    pub args: Vec<(String, String)>,
    /// Answer for this git commit, branch or tag, without checking it out
    #[arg(long, value_name = "REV")]
    pub rev: Option<String>,
    /// Give up after this long, not counting indexing [default: 300]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

impl Settings {
    /// The request, within these settings.
    pub fn apply(&self, request: Request) -> Request {
        let default = match self.format {
            Format::Text => Some(TEXT_ROWS),
            Format::Html => Some(PAGE_ROWS),
            _ => None,
        };
        let limit = self.limit.or(default).filter(|&limit| limit > 0);
        Request {
            args: self.args.clone(),
            rev: self.rev.clone(),
            limit,
            timeout: self.timeout,
            illustrate: self.format == Format::Html,
            ..request
        }
    }
}

fn binding(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or("expected NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds")
}
