//! Paths relative to the root, with `/`. The root itself is the empty path.

pub fn folder_of(path: &str) -> &str {
    &path[..last_slash(path).unwrap_or(0)]
}

pub fn file_name(path: &str) -> &str {
    &path[last_slash(path).map_or(0, |slash| slash + 1)..]
}

/// Resolution asks millions of times, and on texts this short a loop is quicker than `rfind`.
fn last_slash(path: &str) -> Option<usize> {
    path.bytes().rposition(|byte| byte == b'/')
}

/// How many leading parts two paths have in common.
pub fn shared_depth(one: &str, other: &str) -> usize {
    let [one, other] = [one, other].map(|path| path.bytes().chain([b'/']));
    one.zip(other).take_while(|(a, b)| a == b).filter(|(byte, _)| *byte == b'/').count()
}

/// The folders that hold `path`, innermost first, down to the root.
pub fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder_of(path)), |folder| (!folder.is_empty()).then(|| folder_of(folder)))
}

/// Follows `relative` from `folder`. A path that leaves the root keeps its `..`, and so names no file.
pub fn join(folder: &str, relative: &str) -> String {
    let is_plain =
        |path: &str| path.as_bytes().split(|byte| *byte == b'/').all(|part| !matches!(part, b"" | b"." | b".."));
    match folder {
        "" if is_plain(relative) => return relative.to_owned(),
        _ if is_plain(folder) && is_plain(relative) => return [folder, "/", relative].concat(),
        _ => {}
    }
    let mut parts: Vec<&str> = Vec::new();
    for part in folder.split('/').chain(relative.split('/')) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// What is left of `path` within `folder`, if it is that folder or lies in it.
pub fn below<'p>(path: &'p str, folder: &str) -> Option<&'p str> {
    let rest = path.strip_prefix(folder)?;
    if folder.is_empty() || rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

pub fn is_within(path: &str, folder: &str) -> bool {
    below(path, folder).is_some()
}

/// Whether `path` is in a folder of sample data that `from` is not in.
pub fn is_fixture(path: &str, from: &str) -> bool {
    let mut own_parts = folder_of(path).split('/').skip(shared_depth(path, from));
    own_parts.any(|part| part.contains("fixture") || matches!(part, "testdata" | "test_data" | "__mocks__"))
}
