//! What a page shows of an answer besides its rows, as plain data.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Answer, Picture};

/// A chart of the rows, and the source that they lead to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Illustration {
    /// The query, as written.
    pub title: String,
    pub chart: Chart,
    /// Those of each row.
    pub excerpts: Vec<Vec<Excerpt>>,
    /// The lines of all excerpts, by their numbers. A long excerpt has only some of its lines here.
    pub listings: BTreeMap<Revision, BTreeMap<u32, String>>,
    /// For the project's one row of `health`, the same for each file.
    pub by_file: Option<Answer>,
}

/// The picture that suits the rows.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Chart {
    #[default]
    None,
    /// With the source of each node that has some.
    Graph(Picture, Vec<Option<Excerpt>>),
    Treemap(Vec<Tile>),
    /// The rows' `count` by `from` and `to`.
    Matrix,
    /// The rows' numbers by `commit` and `date`.
    Trend,
}

/// A file with its size and grade.
#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    pub file: String,
    pub lines: u32,
    pub grade: String,
}

/// A file as it is now, or as it was at a commit.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Revision {
    pub file: String,
    pub commit: Option<String>,
}

/// A stretch of source, with the one line that matters most.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Excerpt {
    /// What tells it from the other excerpts of its row.
    pub label: String,
    /// The category of `health` in which it is a fault.
    pub category: Option<String>,
    pub revision: Revision,
    pub first: u32,
    pub last: u32,
    pub marked: u32,
}
