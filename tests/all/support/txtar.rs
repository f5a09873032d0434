//! The txtar format: a free header, then files that each start with a `-- path --` line.

/// The header, and each file's path and text.
pub fn parse(archive: &str) -> (String, Vec<(String, String)>) {
    let mut header = String::new();
    let mut files: Vec<(String, String)> = Vec::new();
    for line in archive.split_inclusive('\n') {
        match line.trim_end().strip_prefix("-- ").and_then(|rest| rest.strip_suffix(" --")) {
            Some(path) => files.push((path.to_owned(), String::new())),
            None => files.last_mut().map_or(&mut header, |(_, text)| text).push_str(line),
        }
    }
    (header, files)
}
