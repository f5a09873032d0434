//! Finds the file that an `#include` names, without knowing the build's include paths.

use std::sync::LazyLock;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::languages::paths::{file_name, folder_of, join, shared_depth};
use crate::languages::{Import, Located, Modules, Project};

/// More equally likely headers than this, such as one for each processor, are a choice that only the build can make.
const MAX_VARIANTS: usize = 4;

pub struct Includes;

impl Modules for Includes {
    fn locate(&self, project: &dyn Project, import: &Import) -> Vec<Located> {
        let angled = import.path.strip_prefix('<').and_then(|path| path.strip_suffix('>'));
        let written = angled.unwrap_or(import.path);
        if angled.is_none() {
            let beside = join(folder_of(import.from), written);
            if beside != import.from && project.has_file(&beside) {
                return vec![Located::File(beside)];
            }
        }
        let path = written.trim_start_matches("../").trim_start_matches("./");
        let mut files = project.files_ending(path);
        let root_of = |file: &str| file.len().saturating_sub(path.len() + 1);
        files.retain(|file| {
            // A project's own `time.h` replaces the system's only from a folder of public headers.
            let is_reachable = angled.is_none() || is_include_folder(&file[..root_of(file)]) || !is_system_header(path);
            *file != import.from && is_reachable
        });
        let best = files.into_iter().max_set_by_key(|file| likelihood(&file[..root_of(file)], import.from));
        match best.len() {
            0 => vec![Located::outside(&stem(path).replace('/', "."), stem(path.split('/').next().unwrap_or(path)))],
            1..=MAX_VARIANTS => best.into_iter().map(|file| Located::File(file.to_owned())).collect(),
            _ => Vec::new(),
        }
    }

    fn standard_home(&self, function: &str) -> Option<&'static str> {
        static HOMES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
            headers()
                .flat_map(|(header, functions)| functions.split_whitespace().map(move |name| (name, header)))
                .collect()
        });
        HOMES.get(function).copied()
    }

    fn is_header(&self, path: &str) -> bool {
        ![".c", ".cc", ".cpp", ".cxx", ".c++", ".m", ".mm", ".cu"].iter().any(|ending| path.ends_with(ending))
    }
}

/// How likely `root` is on the include path of `from`: first come the folders above it and their `include` folders.
fn likelihood(root: &str, from: &str) -> (bool, usize, bool) {
    let project = if is_include_folder(root) { folder_of(root) } else { root };
    let is_above = project.is_empty() || from.strip_prefix(project).is_some_and(|rest| rest.starts_with('/'));
    (is_above, shared_depth(root, from), is_include_folder(root))
}

fn is_include_folder(folder: &str) -> bool {
    matches!(file_name(folder), "include" | "Include" | "includes" | "inc")
}

fn stem(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}

fn is_system_header(path: &str) -> bool {
    static HEADERS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| headers().map(|(header, _)| header).collect());
    path.starts_with("sys/") || HEADERS.contains(stem(path))
}

/// Each header of the system, with the functions that it declares.
fn headers() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("system.txt").lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(':'))
}
