//! What the benchmarks share.

use std::path::PathBuf;
use std::time::{Duration, Instant};

/// The arguments after `--`, without the flag that cargo adds.
pub fn arguments() -> Vec<String> {
    std::env::args().skip(1).filter(|argument| argument != "--bench").collect()
}

pub fn folder(argument: &str) -> PathBuf {
    dunce::canonicalize(argument).unwrap_or_else(|error| panic!("{argument}: {error}"))
}

pub fn time(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

pub fn median(times: impl IntoIterator<Item = Duration>) -> Duration {
    let mut times: Vec<_> = times.into_iter().collect();
    times.sort();
    times[times.len() / 2]
}
