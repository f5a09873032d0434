//! The files of one repository that may differ from a commit, as far as git can tell without reading them.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Error;
use super::git::{ObjectId, RAW_DIFF, records};
use super::repository::Repository;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Missing,
    File,
    Link,
    Submodule,
}

/// A file that has another id, or one that git cannot vouch for by its size and times.
#[derive(Default)]
pub struct Suspect {
    pub old: Option<ObjectId>,
    pub old_mode: Mode,
    /// None where the new side is the work tree.
    pub new: Option<ObjectId>,
    pub new_mode: Mode,
}

impl Mode {
    fn parse(octal: &[u8]) -> Self {
        match octal {
            b"000000" => Self::Missing,
            b"120000" => Self::Link,
            b"160000" => Self::Submodule,
            _ => Self::File,
        }
    }
}

impl Suspect {
    pub fn is_submodule(&self) -> bool {
        [self.old_mode, self.new_mode].contains(&Mode::Submodule)
    }
}

/// Between `old` and `new`, or else the work tree with its untracked files. By their paths in the project.
pub fn suspects(
    repository: &Repository,
    old: ObjectId,
    new: Option<ObjectId>,
) -> Result<BTreeMap<String, Suspect>, Error> {
    let (git, scope, old) = (&repository.git, repository.scope(), old.to_string());
    let (changed, untracked) = match new.map(|new| new.to_string()) {
        Some(new) => {
            let options = ["-r", "--no-renames", &old, &new, "--", scope];
            (git.run(&[&["diff-tree"], &RAW_DIFF[..], &options].concat()), Ok(Vec::new()))
        }
        None => {
            // To see whether a submodule is dirty, git would run there under that repository's settings.
            let options = ["--no-renames", "--ignore-submodules=dirty", &old, "--", scope];
            rayon::join(
                || git.run_unfiltered(&[&["diff-index"], &RAW_DIFF[..], &options].concat()),
                || git.run(&["ls-files", "-z", "--others", "--exclude-standard", "--", scope]),
            )
        }
    };
    let (changed, untracked) = (changed?, untracked?);
    let project_path = |path: &[u8]| repository.project_path(&String::from_utf8_lossy(path));

    let mut files = BTreeMap::<String, Suspect>::new();
    for (entry, path) in records(&changed).tuples() {
        let fields = entry[1..].split(|&byte| byte == b' ').collect_tuple();
        if let Some(((old_mode, new_mode, old, blob, _), path)) = fields.zip(project_path(path)) {
            let (old_mode, new_mode) = (Mode::parse(old_mode), Mode::parse(new_mode));
            files.insert(
                path,
                Suspect { old: ObjectId::parse(old), old_mode, new: new.and(ObjectId::parse(blob)), new_mode },
            );
        }
    }
    // A trailing slash marks an inner repository.
    for path in records(&untracked).filter(|path| !path.ends_with(b"/")).filter_map(project_path) {
        files.entry(path).or_default().new_mode = Mode::File;
    }
    Ok(files)
}
