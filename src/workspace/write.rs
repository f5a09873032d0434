//! Writes a file that the user owns, such as a baseline or a client's settings.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Replaces the file at one stroke, or makes it and its folder. A link stays a link, and permissions stay as they were.
pub fn replace_file(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    if !path.exists() {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        return fs::write(path, bytes);
    }
    let target = dunce::canonicalize(path)?;
    let mut file = NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
    file.write_all(bytes.as_ref())?;
    file.as_file().set_permissions(target.metadata()?.permissions())?;
    file.as_file().sync_all()?;
    file.persist(&target)?;
    Ok(())
}
