//! Reading files safely, and turning their bytes into text.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

/// The largest file that tql reads, in bytes.
pub const MAX_FILE_SIZE: u64 = 32 << 20;

/// The text of the file at `path`, relative to `root`. Refuses a path or a link that leads out of the root.
pub fn read_text(root: &Path, path: impl AsRef<Path>) -> io::Result<String> {
    let real = dunce::canonicalize(root.join(path))?;
    if !real.starts_with(root) && !real.starts_with(dunce::canonicalize(root)?) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "outside the project's root"));
    }
    Ok(decode_text(&read_file(&real)?))
}

/// Reads UTF-8, or UTF-16 with a byte order mark. Other bytes become U+FFFD, and line ends stay as they are.
pub fn decode_text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// The bytes of a regular file of at most [`MAX_FILE_SIZE`], wherever it is.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    // Asked before opening, which would wait for ever on a pipe.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::new(ErrorKind::InvalidInput, "not a regular file"));
    }
    if metadata.len() > MAX_FILE_SIZE {
        return Err(io::Error::new(ErrorKind::FileTooLarge, format!("larger than {} MB", MAX_FILE_SIZE >> 20)));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    File::open(path)?.take(MAX_FILE_SIZE).read_to_end(&mut bytes)?;
    Ok(bytes)
}
