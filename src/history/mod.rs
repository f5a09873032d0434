//! Git history by symbol: which commits changed it, and what differs from a commit today.
//!
//! Versions of a file are compared symbol by symbol, never line by line, so lines that only moved are not changed.

mod base;
mod diff;
mod error;
mod git;
mod languages;
mod layout;
mod lfs;
mod log;
mod pairing;
mod recent;
mod repository;
mod reuse;
mod rev;
mod suspects;
mod timeline;
mod trace;
mod worktree;

pub use base::Fallback;
pub use error::Error;
pub use git::LOCATIONS;
pub use layout::{Part, Reading};
pub use log::Commit;
pub use pairing::pair;
pub use recent::{Edit, Recent, Summary, Witnesses};
pub use rev::{Repositories, Rev};
pub use timeline::{Depth, History, Question, Timeline, Timelines};
pub use worktree::{Edits, FileEdit, Side};
