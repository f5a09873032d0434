//! What the tests share: throwaway projects, and the archives that describe them.

mod mcp;
mod project;
pub mod txtar;

pub use mcp::Mcp;
pub use project::{Project, Run};

use std::fs;
use std::path::{Path, PathBuf};

/// A path in this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The name and text of each file with this extension in a folder of this repository, by name.
pub fn data_files(folder: &str, extension: &str) -> Vec<(String, String)> {
    let mut files: Vec<_> = fs::read_dir(repository(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .map(|path| (path.file_name().unwrap().to_string_lossy().into_owned(), fs::read_to_string(&path).unwrap()))
        .collect();
    assert!(!files.is_empty(), "no .{extension} file in {folder}");
    files.sort();
    files
}
